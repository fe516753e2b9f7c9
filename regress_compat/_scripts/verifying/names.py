"""Names in a paste that the run does not give: a text variable, or the columns of a table."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from regress_compat._containers.tables import Table
from regress_compat._inputs.pasted import ASCII_SIGNS
from regress_compat._scripts.verifying.transcript import ShownVariable
from regress_compat._verification.matching.comparison import Piece, misfit_piece

_HEADING = re.compile(r"\s*(\w+) ?=\s*")
_QUOTED = re.compile(r"""(?<![\w)\]])(['"])([^'"]*)\1""")


def other_names(pasted: Sequence[str], entries: Sequence[ShownVariable | str]) -> Iterator[Piece]:
    printed = "".join(each if isinstance(each, str) else each.text for each in entries)
    ours = _quoted_texts(printed.splitlines())
    for name, showings in _quoted_texts(pasted).items():
        for texts in showings if ours[name] else []:
            if not any(_is_part_of(texts, each) for each in ours[name]):
                theirs, own = (", ".join(each[:10]) for each in (texts, ours[name][-1]))
                yield misfit_piece(
                    name, f"The printout's {name} has {theirs}, but the run's has {own}."
                )

    tables = [it.value for it in entries if isinstance(it, ShownVariable)]
    headers = [list(table) for table in tables if isinstance(table, Table)]
    for words in map(str.split, pasted):
        if words not in headers and sorted(words) in map(sorted, headers):
            line = " ".join(words)
            yield misfit_piece(line, f"The run's table has the columns {line} in another order.")


def _quoted_texts(lines: Sequence[str]) -> dict[str, list[list[str]]]:
    """For each `name =`, the texts in quotes below it. A name may be shown many times."""
    sections: list[tuple[str, list[str]]] = [("", [])]
    for line in lines:
        heading = _HEADING.fullmatch(line)
        if heading or line.lstrip().startswith(">>"):
            sections.append((heading[1] if heading else "", []))
        elif not re.match(r"\s*(?:Warning|警告|%)", line):
            texts = _QUOTED.findall(line.translate(ASCII_SIGNS))
            sections[-1][1].extend("".join(text.split()) for _, text in texts)
    showings = defaultdict(list)
    for name, texts in sections:
        if name and texts:
            showings[name].append(texts)
    return showings


def _is_part_of(pasted: list[str], shown: list[str]) -> bool:
    """A paste may leave out rows, shorten a text with `…`, or go on with prose that has quotes."""
    rest = iter(shown)
    return all("…" in text or "..." in text or text in rest for text in pasted[: len(shown)])
