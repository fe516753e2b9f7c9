"""Names and lists that a script has worked out and prints in a line, as in `Best supplier: C`."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence

from regress_compat._scripts.checking.comparing.plain import Plain
from regress_compat._scripts.checking.comparing.printed import PrintedDifference, PrintedPiece
from regress_compat._scripts.checking.ports.printing.blocks import has_words
from regress_compat._scripts.checking.ports.printing.likeness import MOST_LINES, has_numbers_of
from regress_compat._scripts.checking.ports.printing.numbers import (
    MOST_NUMBERS,
    NUMBER,
    PrintTolerance,
    are_twins,
    numbers_in,
    wording_of,
)
from regress_compat._scripts.checking.ports.printing.sentences import lines_by

_LABEL_END = re.compile("[:=：]")
_NAME = re.compile(r"\w+")
_PYTHONS_OWN = frozenset(["np", "str_", "dtype", "object", "array", "index", "and"])


def wrong_answers(
    ours: Sequence[PrintedPiece], theirs: Sequence[str], code: str
) -> Iterator[PrintedDifference]:
    """A line that the script's `code` has as it is counts as wording, which a port may change."""
    for line, other in _paired_by(_label_of_names, ours, theirs):
        if line.text not in code and _names_in(line.text) != _names_in(other):
            yield PrintedDifference(line.line, line.text, other)


def wrong_lists(
    ours: Sequence[PrintedPiece], theirs: Sequence[str], tolerance: PrintTolerance
) -> Iterator[PrintedDifference]:
    """Lists under the same label, of which each has a number that the other lacks."""
    for line, other in _paired_by(_label_of_list, ours, theirs):
        is_part = has_numbers_of(line.text, other, tolerance)
        if not (line.is_timed or is_part or has_numbers_of(other, line.text, tolerance)):
            yield PrintedDifference(line.line, line.text, other)


def wrong_names(
    ours: Sequence[PrintedPiece],
    theirs: Sequence[str],
    texts: Collection[str],
    tolerance: PrintTolerance,
) -> Iterator[PrintedDifference]:
    """Lines that are the same but for a name, as in `B wins with 9.25`. Both are among `texts`."""
    names = sorted(filter(has_words, texts), key=len, reverse=True)
    if not 1 < len(names) <= MOST_NUMBERS or max(len(ours), len(theirs)) > MOST_LINES:
        return
    any_name = re.compile(rf"(?<![A-Za-z_])(?:{'|'.join(map(re.escape, names))})(?![A-Za-z_])")

    def wording(text: str) -> str:
        rest = any_name.sub("@", text)
        is_ranking = not set(rest).isdisjoint("<>→")
        return wording_of(rest) if rest != text and (has_words(rest) or is_ranking) else ""

    for line, other in _paired_by(wording, ours, theirs):
        is_same_else = are_twins(any_name.sub("@", line.text), any_name.sub("@", other), tolerance)
        if is_same_else and any_name.findall(line.text) != any_name.findall(other):
            yield PrintedDifference(line.line, line.text, other)


def texts_in(value: Plain) -> Iterator[str]:
    """Those that a variable holds, in cells, fields and columns too."""
    if isinstance(value, str):
        yield value.strip()
    elif isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from texts_in(item)


def _paired_by(
    key: Callable[[str], str], ours: Sequence[PrintedPiece], theirs: Sequence[str]
) -> Iterator[tuple[PrintedPiece, str]]:
    """In order, the lines whose key both sides have equally often. A key of "" pairs nothing."""
    for shared, (lines, others) in lines_by(key, ours, theirs).items():
        if shared and len(lines) == len(others):
            yield from zip(lines, others, strict=True)


def _label_of_names(text: str) -> str:
    label, *rest = _LABEL_END.split(text)
    has_names = len(rest) == 1 and _names_in(text) and not numbers_in(rest[0])
    return label.strip().lower() if has_names else ""


def _label_of_list(text: str) -> str:
    label, *rest = _LABEL_END.split(text)
    if len(rest) != 1 or has_words(rest[0]) or NUMBER.search(label):
        return ""
    return label.strip().lower() if 1 < len(numbers_in(rest[0])) <= MOST_LINES else ""


def _names_in(text: str) -> list[str]:
    names = _NAME.findall(_LABEL_END.split(text)[-1].lower())
    return [name for name in names if name not in _PYTHONS_OWN]
