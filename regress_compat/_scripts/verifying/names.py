"""Names in a paste that the run does not give: a text, a category, or the columns of a table."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from regress_compat._containers.structs import Struct
from regress_compat._containers.tables import Table
from regress_compat._inputs.frames import CategoricalColumn
from regress_compat._inputs.pasted import ASCII_SIGNS
from regress_compat._scripts.verifying.transcript import ShownVariable
from regress_compat._values.categorical import Categorical
from regress_compat._values.forms import Value
from regress_compat._values.kinds import class_of
from regress_compat._verification.matching.comparison import Piece, misfit_piece

_HEADING = re.compile(r"""\s*(\w+) ?=\s*((?:['"].*['"]\s*)?)""")
"""A live script shows a text in the line of its name."""
_WORD = re.compile(r"(?<![\w.])[^\W\d]\w*")
_QUOTED_OR_WORD = re.compile(rf"""(?<![\w)\]])(['"])([^'"]*)\1|({_WORD.pattern})""")


def other_names(pasted: Sequence[str], entries: Sequence[ShownVariable | str]) -> Iterator[Piece]:
    printed = "".join(each if isinstance(each, str) else each.text for each in entries)
    shown = [each for each in entries if isinstance(each, ShownVariable)]
    unquoted: dict[str, set[str]] = defaultdict(set)
    for each in shown:
        unquoted[each.name] |= _words_shown_bare(each.value)
    ours = _texts(printed.splitlines(), unquoted)
    chars = {each.name for each in shown if class_of(each.value) == "char"}
    for name, showings in _texts(_with_quotes(pasted, chars), unquoted).items():
        for texts in showings if ours[name] else []:
            if not any(_is_part_of(texts, each) for each in ours[name]):
                theirs, own = (", ".join(each[:10]) for each in (texts, ours[name][-1]))
                yield misfit_piece(
                    name, f"The printout's {name} has {theirs}, but the run's has {own}."
                )

    headers = [list(each.value) for each in shown if isinstance(each.value, Table)]
    for words in map(str.split, pasted):
        if words not in headers and sorted(words) in map(sorted, headers):
            line = " ".join(words)
            yield misfit_piece(line, f"The run's table has the columns {line} in another order.")


def _words_shown_bare(value: Value) -> set[str]:
    """Those that a value could show without quotes: its categories, or a table's true and false."""
    if isinstance(value, Categorical):
        return {word for name in value.categories for word in _WORD.findall(name)}
    if isinstance(value, CategoricalColumn):
        return {word for level in value.levels for word in _WORD.findall(str(level))}
    if isinstance(value, Table):
        return {"true", "false"}.union(*map(_words_shown_bare, value.values()))
    if isinstance(value, Struct):
        return set().union(*map(_words_shown_bare, vars(value).values()))
    return set()


def _with_quotes(lines: Sequence[str], chars: set[str]) -> Iterator[str]:
    """Old releases show a char array without quotes. `chars` are the names of such variables."""
    is_text = False
    for line in filter(str.strip, lines):
        is_bare = not re.search(r"['\"‘“]|[0-9][×x][0-9]", line)  # It is no size either.
        yield f"'{line}'" if is_text and is_bare else line
        heading = _HEADING.fullmatch(line)
        is_text = heading is not None and heading[1] in chars and not heading[2]


def _texts(lines: Iterable[str], unquoted: Mapping[str, set[str]]) -> dict[str, list[list[str]]]:
    """For each `name =`, the texts below it: those in quotes, and that name's `unquoted` words.

    A name may be shown many times.
    """
    sections: list[tuple[str, list[str]]] = [("", [])]
    for line in lines:
        heading = _HEADING.fullmatch(line.translate(ASCII_SIGNS))
        if heading or line.lstrip().startswith(">>"):
            sections.append((heading[1] if heading else "", []))
            line = heading[2] if heading else ""
        if not re.match(r"\s*(?:Warning|警告|%)", line):
            name, texts = sections[-1]
            for quote, text, word in _QUOTED_OR_WORD.findall(line.translate(ASCII_SIGNS)):
                if quote or word in unquoted.get(name, ()):
                    texts.append("".join(text.split()) or word)
    showings = defaultdict(list)
    for name, texts in sections:
        if name and texts:
            showings[name].append(texts)
    return showings


def _is_part_of(pasted: list[str], shown: list[str]) -> bool:
    """A paste may leave out rows, shorten a text with `…`, or go on with prose that has quotes."""
    rest = iter(shown)
    return all("…" in text or "..." in text or text in rest for text in pasted[: len(shown)])
