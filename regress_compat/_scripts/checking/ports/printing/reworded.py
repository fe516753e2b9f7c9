"""Numbers that a port prints in other words than its script, or in none.

A port may print less than its script, or more. But if it lacks some of the script's numbers, and
has just as many that the script lacks, then those stand in their place and are wrong.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from regress_compat._scripts.checking.comparing.printed import (
    PrintedDifference,
    PrintedPiece,
    whole_lines,
)
from regress_compat._scripts.checking.ports.printing.blocks import (
    as_plain_rows,
    echoed_name,
)
from regress_compat._scripts.checking.ports.printing.numbers import (
    MOST_NUMBERS,
    SCALES,
    UNIT_SCALES,
    PrintTolerance,
    RoundedNumber,
    numbers_in,
)


class ShownNumber(NamedTuple):
    """A number, the text of its line, and the script's line that printed it, or 0."""

    number: RoundedNumber
    text: str
    line: int = 0


class PrintedValues:
    """The numbers that each side prints and the other does not.

    `agreeing` has the numbers in the variables that agree. Those need not be printed.
    """

    def __init__(
        self,
        pieces: Sequence[PrintedPiece],
        printed: str,
        agreeing: Mapping[str, NDArray[Any]],
        tolerance: PrintTolerance,
    ) -> None:
        self._agreeing = agreeing
        self._tolerance = tolerance
        self._missing: list[ShownNumber] = []
        self._stray: list[ShownNumber] = []
        ours = list(_scripts_numbers(pieces))
        lines = [line.strip() for line in printed.splitlines()]
        theirs = [ShownNumber(number, line) for line in lines for number in numbers_in(line)]
        if max(len(ours), len(theirs)) > MOST_NUMBERS:
            return
        wanted = _scripts_numbers([each for each in pieces if self._is_wanted(each)])
        lacking = self._not_among(list(wanted), theirs)
        self._missing = [each for each in lacking if not tolerance.is_uncertain(each.number)]
        self._stray = self._not_among(theirs, ours)

    def first_difference(self) -> PrintedDifference | None:
        if not self._missing:
            return None
        values = list(self._agreeing.values())
        every = np.concatenate([np.empty(0), *values])
        single = np.array([each[0] for each in values if each.size == 1])
        # The port may show any variable besides, but it may also pick the wrong entry of one.
        in_no_variable = [each for each in self._stray if not self._is_in(each.number, every)]
        not_alone = [
            each
            for each in self._stray
            if len(numbers_in(each.text)) > 1 or not self._is_in(each.number, single)
        ]
        for stray in (in_no_variable, not_alone):
            if len(stray) == len(self._missing):
                return PrintedDifference(
                    self._missing[0].line, self._missing[0].text, stray[0].text
                )
        return None

    def _is_wanted(self, piece: PrintedPiece) -> bool:
        return not (piece.is_timed or echoed_name(piece) in self._agreeing)

    def _not_among(
        self, shown: Sequence[ShownNumber], others: Sequence[ShownNumber]
    ) -> list[ShownNumber]:
        numbers = [reading for each in others for reading in each.number.readings]
        values = np.array([each.value for each in numbers])
        roundings = np.array([each.rounding_of_result for each in numbers])
        return [
            each
            for each in shown
            if each.number.is_result and not self._is_in(each.number, values, roundings)
        ]

    def _is_in(self, number: RoundedNumber, values: NDArray[Any], roundings: Any = 0.0) -> bool:
        is_close = self._tolerance.is_close
        cases = product(number.readings, SCALES)
        if any(is_close(each, values * k, roundings * k).any() for each, k in cases):
            return True
        has_digits = np.abs(values) >= 100 * roundings
        in_unit = (is_close(number, values * k, roundings * k) & has_digits for k in UNIT_SCALES)
        return any(each.any() for each in in_unit)


def _scripts_numbers(pieces: Sequence[PrintedPiece]) -> Iterator[ShownNumber]:
    for text, line, *_ in whole_lines(list(map(as_plain_rows, pieces))):
        yield from (ShownNumber(number, text, line) for number in numbers_in(text))
