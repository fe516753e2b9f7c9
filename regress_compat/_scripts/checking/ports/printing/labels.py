"""Numbers under the same label, in lines that the port prints with more of them or fewer.

`R2 = 0.91, n = 24` has the labels `R2` and `n`, and so has `n: 24; R2: 0.91; F: 17.2`.
In an equation, a coefficient's label is the term after it.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from regress_compat._scripts.checking.comparing.printed import PrintedDifference, PrintedPiece
from regress_compat._scripts.checking.ports.printing.blocks import has_words
from regress_compat._scripts.checking.ports.printing.likeness import MOST_LINES, is_among
from regress_compat._scripts.checking.ports.printing.numbers import (
    NUMBER,
    PrintTolerance,
    RoundedNumber,
    numbers_in,
)

_PUNCTUATION = re.compile(r"[\s:=,;|()：，；（）]")
_EQUATION = re.compile(r"= *-?\d[^=,;]*[^e]([+−]|-) *-?\d")
_TERM = re.compile(r"[ .*]*([A-Za-z][\w^]*)?")
_CLAUSE_END = re.compile(r"[,;|，；]|(?<=\w) {2,}(?=\w)")
_LONGEST_SYMBOL = 2
"""In a label as short as this, the case counts: R is not r."""


class LabelledNumber(NamedTuple):
    """A number, the text of its line, the labels in that line, and whether = or : precedes it."""

    number: RoundedNumber
    text: str
    labels: list[str]
    is_stated: bool


def numbers_under_wrong_labels(
    ours: Sequence[PrintedPiece], theirs: Sequence[str], tolerance: PrintTolerance
) -> Iterator[PrintedDifference]:
    """Where both sides print a label equally often, they must print the same numbers under it."""
    if max(len(ours), len(theirs)) > MOST_LINES:
        return
    ours = _with_headings(ours)
    line_of = {line.text: line.line for line in ours}
    their_lines = _with_headings([PrintedPiece(text, 0, False) for text in theirs])
    their_fields = _by_label(line.text for line in their_lines)
    for label, fields in _by_label(line.text for line in ours if not line.is_timed).items():
        others = their_fields[label]
        if len(fields) != len(others):
            continue
        numbers = [each.number for each in others]
        for field, other in zip(fields, others, strict=True):
            if _are_twins(label, field, other) and not is_among(field.number, numbers, tolerance):
                yield PrintedDifference(line_of[field.text], field.text, other.text)


def _with_headings(lines: Sequence[PrintedPiece]) -> list[PrintedPiece]:
    """A line of words is the label of a number that stands alone below it."""
    joined = list(lines)
    for k, (above, line) in enumerate(pairwise(lines), 1):
        is_last = k + 1 == len(lines) or has_words(lines[k + 1].text)
        if NUMBER.fullmatch(line.text) and is_last and not numbers_in(above.text):
            joined[k] = line._replace(text=f"{above.text.rstrip(':=： ')}: {line.text}")
    return joined


def _by_label(lines: Iterable[str]) -> dict[str, list[LabelledNumber]]:
    fields = defaultdict(list)
    for text in lines:
        with_carets = text.replace("**", "^")
        labels = _labels_in(with_carets)
        befores = NUMBER.split(with_carets)
        for label, number, before in zip(labels, numbers_in(with_carets), befores, strict=False):
            is_stated = before.rstrip().endswith(("=", ":", "："))
            fields[label].append(LabelledNumber(number, text, labels, is_stated))
    return fields


def _labels_in(text: str) -> list[str]:
    """One for each number. An equation has one more, which is its left side."""
    pieces = NUMBER.split(text)
    labels = list(map(_label, pieces[:-1]))
    if not _EQUATION.search(text) or text.count("=") > 1:
        return labels
    left = _label(text.partition("=")[0])
    first = len(numbers_in(text.partition("=")[0]))
    terms = [match[1] or "1" for match in map(_TERM.match, pieces[first + 1 :]) if match]
    return [*labels[:first], *[f"{left}={term}" for term in terms], left]


def _label(text: str) -> str:
    """What stands before a number, back to a comma. It is "" if that has no letter."""
    text = _CLAUSE_END.split(text)[-1]
    label = _PUNCTUATION.sub("", text) if any(map(str.isalpha, text)) else ""
    return label.lower() if len(label) > _LONGEST_SYMBOL else label


def _are_twins(label: str, ours: LabelledNumber, theirs: LabelledNumber) -> bool:
    """One word, such as "and", may be shared by chance. Not so two, an opening or `n =`."""
    shared = set(ours.labels).intersection(theirs.labels) - {""}
    opens_both = ours.labels[0] == theirs.labels[0] == label
    are_results = ours.number.is_result and theirs.number.is_result
    is_stated = ours.is_stated and theirs.is_stated
    return label in shared and (len(shared) > 1 or (opens_both and are_results) or is_stated)
