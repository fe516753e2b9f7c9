"""The numbers in printed text, and when two of them agree."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from regress_compat._scripts.checking.comparing.origins import TimeAxis, scale_of

_DIGITS = r"\d+\.?\d*(?:[eE][-+]?\d{1,3})?"

NUMBER = re.compile(rf"(?<![\d.A-Za-z_^])-?{_DIGITS}|(?<![A-Za-z])-?(?i:nan|inf)(?![A-Za-z])")
"""It leaves the digits of a label such as x3 or R^2."""

NUMBER_OR_LABEL = re.compile(rf"{NUMBER.pattern}|\d+")

_WORD = re.compile(r"[#\u4e00-\u9fff]|[^\W\d_\u4e00-\u9fff]+")

MOST_NUMBERS = 5000
"""Each number is looked for among all the others, so longer printouts are left out."""
SMALLEST_RESULT = 1e-10
"""Without the same words to go by, a smaller number cannot be told from a rounding error."""
SCALES = (1, 100, 0.01)
"""A fraction may be printed as a percentage."""
UNIT_SCALES = (*SCALES, 1e3, 1e-3, 1e6, 1e-6, 1e9, 1e-9, 1e12, 1e-12)
"""In other words, a result may also be in another unit."""
_LAST_DIGITS = 1e-12
"""Numbers that are printed in full differ by this much from rounding alone."""
_OF_COUNTS = 1e-10
"""A printed whole number with more digits than this allows for is a rounded result."""


class RoundedNumber(NamedTuple):
    """A number, the `unit` of its last digit, and whether it follows a minus, as in `x - 2`."""

    value: float
    unit: float
    is_subtracted: bool = False

    @property
    def readings(self) -> list["RoundedNumber"]:
        """The other side may print that minus as the number's sign."""
        return [self, RoundedNumber(-self.value, self.unit)] if self.is_subtracted else [self]

    def times(self, factor: float) -> "RoundedNumber":
        return RoundedNumber(self.value * factor, self.unit * factor)

    @property
    def rounding(self) -> float:
        """How far it may be from what was computed. Whole numbers are mostly counts."""
        return 0.5 if self.unit == 1 else self.unit

    @property
    def rounding_of_result(self) -> float:
        """A small count is no rounded result, as 1 would be for all from 0.5 to 1.5."""
        return 0.0 if self.is_count else self.rounding

    @property
    def is_count(self) -> bool:
        return self.unit == 1 and abs(self.value) < 100

    @property
    def is_result(self) -> bool:
        """Whole numbers are mostly counts and labels, and 0.05 or 2.5 are mostly settings."""
        size = abs(self.value)
        return size % 1 > 0 and size > SMALLEST_RESULT and size >= 100 * self.unit


def numbers_in(text: str, pattern: re.Pattern[str] = NUMBER) -> list[RoundedNumber]:
    numbers = []
    for match in pattern.finditer(text):
        written = match[0]
        digits, _, exponent = written.lower().partition("e")
        decimals = len(digits.partition(".")[2])
        unit = float(f"1e{int(exponent or 0) - decimals}")
        is_subtracted = text.endswith(("-", "- "), 0, match.start())
        numbers.append(RoundedNumber(float(written), unit, is_subtracted))
    return numbers


def counts_rows(column: list[float]) -> bool:
    """Whether it goes 0, 1, 2 and so on, or 1, 2, 3."""
    return len(column) > 1 and column[0] in (0, 1) and bool(np.all(np.diff(column) == 1))


def are_whole(numbers: Iterable[RoundedNumber]) -> bool:
    return all(each.value % 1 == 0 for each in numbers)


def wording_of(line: str, pattern: re.Pattern[str] = NUMBER) -> str:
    """A line without its blanks, and with # for each number."""
    return "".join(pattern.sub("#", line).split())


def words_of(line: str) -> list[str]:
    """Its words in lower case, and # for each number. Each Chinese character is a word."""
    return _WORD.findall(NUMBER.sub(" # ", line.replace("#", " ")).lower())


@dataclass(frozen=True)
class PrintTolerance:
    """How far a printed number may be off, besides the rounding of its last digit.

    Attributes
    ----------
    relative, absolute
        As a part of its size, and as it stands.
    uncertain
        The script's values that rounding errors are known to move. They are not compared.
    axes
        The script's years and timestamps. A number among them is judged by their span.
    has_exact_counts
        Whether two whole numbers must be equal, however large they are.
    rounds_to_whole
        Whether the script has a format that could print 11.5 as 12.
    """

    relative: float
    absolute: float = 0.0
    uncertain: NDArray[Any] = field(default_factory=lambda: np.empty(0))
    axes: tuple[TimeAxis, ...] = ()
    has_exact_counts: bool = False
    rounds_to_whole: bool = True

    def is_close(self, ours: RoundedNumber, values: Any, roundings: Any) -> Any:
        """For one of the port's numbers or for an array of them."""
        is_exact = self.has_exact_counts and ours.unit == 1
        relative = _OF_COUNTS if is_exact else self.relative
        allowed = np.maximum(ours.rounding, roundings) + relative * scale_of(ours.value, self.axes)
        return np.abs(values - ours.value) <= allowed + self.absolute

    def is_uncertain(self, ours: RoundedNumber) -> bool:
        is_shown = np.abs(self.uncertain - ours.value) <= ours.rounding
        return ours.unit < 1 and bool(is_shown.any())

    def are_same(self, ours: RoundedNumber, theirs: RoundedNumber) -> bool:
        """Whether the two are seen to be one number, and do not merely fail to disagree.

        With few digits, or a last one that is off by 1, they could be a tie in rounding or a fault.
        """
        error = abs(ours.value - theirs.value)
        if not error > _LAST_DIGITS * abs(ours.value):
            return self.agree(ours, theirs)
        have_digits = all(abs(each.value) >= 100 * each.unit for each in (ours, theirs))
        is_rounded = ours.unit not in (1, theirs.unit) and error <= (ours.unit + theirs.unit) / 2
        return have_digits and is_rounded

    def agree(self, ours: RoundedNumber, theirs: RoundedNumber) -> bool:
        if not np.isfinite([ours.value, theirs.value]).all():
            return str(ours.value) == str(theirs.value)
        return self.is_close(ours, theirs.value, theirs.rounding) or self.is_uncertain(ours)

    def all_agree(self, ours: Sequence[RoundedNumber], theirs: Sequence[RoundedNumber]) -> bool:
        return len(ours) == len(theirs) and all(map(self.agree, ours, theirs))


def are_twins(ours: str, theirs: str, tolerance: PrintTolerance) -> bool:
    """Whether two lines have the same words, and numbers that agree."""
    if wording_of(ours, NUMBER_OR_LABEL) != wording_of(theirs, NUMBER_OR_LABEL):
        return False
    numbers = [numbers_in(text, NUMBER_OR_LABEL) for text in (ours, theirs)]
    return all(map(tolerance.agree, *numbers))
