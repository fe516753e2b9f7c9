"""Lines that a port prints in nearly the script's words, or with some of the same results."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from regress_compat._scripts.checking.comparing.printed import PrintedDifference, PrintedPiece
from regress_compat._scripts.checking.ports.printing.numbers import (
    SCALES,
    SMALLEST_RESULT,
    UNIT_SCALES,
    PrintTolerance,
    RoundedNumber,
    numbers_in,
    wording_of,
)

MOST_LINES = 200
"""Each line is compared with all the others, so longer printouts are left out."""
_LEAST_LIKENESS = 0.7
"""The part of their characters that two wordings must share."""


def lines_that_are_alike(
    ours: Sequence[PrintedPiece], theirs: Sequence[str], tolerance: PrintTolerance
) -> Iterator[PrintedDifference]:
    """Of lines that have no twin in the same words, those that are alike but for a number."""
    if max(len(ours), len(theirs)) > MOST_LINES:
        return
    ours = [line for line in ours if not line.is_timed]
    ours = [line for line in ours if numbers_in(line.text)]
    wrong = [
        it for it in theirs if not any(has_numbers_of(line.text, it, tolerance) for line in ours)
    ]
    for line in ours:
        if not any(has_numbers_of(line.text, other, tolerance) for other in theirs):
            alike = [other for other in wrong if _are_alike(line.text, other, tolerance)]
            yield from (PrintedDifference(line.line, line.text, other) for other in alike[:1])


def has_numbers_of(ours: str, theirs: str, tolerance: PrintTolerance) -> bool:
    """Whether a line has all the numbers of the script's, in any order."""
    others = numbers_in(theirs)
    return all(is_among(number, others, tolerance) for number in numbers_in(ours))


def _are_alike(ours: str, theirs: str, tolerance: PrintTolerance) -> bool:
    numbers = numbers_in(ours)
    others = numbers_in(theirs)
    if len(numbers) != len(others):
        return False
    likeness = SequenceMatcher(None, wording_of(ours).lower(), wording_of(theirs).lower()).ratio()
    shares_result = any(it.is_result and is_among(it, others, tolerance) for it in numbers)
    return shares_result or likeness >= _LEAST_LIKENESS


def is_among(
    number: RoundedNumber,
    others: Sequence[RoundedNumber],
    tolerance: PrintTolerance,
    *,
    has_unit: bool = True,
) -> bool:
    has_digits = abs(number.value) >= 100 * number.unit
    scales = UNIT_SCALES if has_unit and has_digits else SCALES
    if 0 < abs(number.value) < SMALLEST_RESULT:
        return any(abs(each.value) < max(SMALLEST_RESULT, each.unit) for each in others)
    others = [reading for each in others for reading in each.readings]
    scaled = [it.times(k) for it in others for k in scales]
    coarsest = max(1, abs(number.value) / 10) if has_digits else 1
    precise = [each for each in scaled if each.unit <= coarsest and each.value]
    return any(tolerance.agree(it, each) for it in number.readings for each in [*others, *precise])
