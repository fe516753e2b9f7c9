"""Finding each of a script's blocks of numbers in what its port prints, in the same order.

Whatever is found is struck off, so that one of the port's numbers never serves twice.
"""

from collections.abc import Sequence
from itertools import product

import numpy as np
from numpy.typing import NDArray

from regress_compat._scripts.checking.comparing.printed import PrintedDifference
from regress_compat._scripts.checking.ports.printing.blocks import NumberBlock, has_words
from regress_compat._scripts.checking.ports.printing.likeness import MOST_LINES, has_numbers_of
from regress_compat._scripts.checking.ports.printing.numbers import (
    MOST_NUMBERS,
    SCALES,
    PrintTolerance,
    RoundedNumber,
    counts_rows,
    numbers_in,
)

_MOST_ADDED_COLUMNS = 8
"""A port may print a block as part of a wider table."""

Mask = NDArray[np.bool_]


class BlockSearch:
    """Making one looks for all the blocks, and for the numbers of the script's other lines.

    Attributes
    ----------
    found
        For each line of the script whose output was found, where that is among the port's lines.
    doubtful
        Those of them whose numbers were not all seen to be the same.
    reshaped
        A difference for each table whose numbers the port has in rows of another length.
    unused
        The places of the port's lines that have numbers, of which none was struck off.
    """

    def __init__(
        self,
        blocks: Sequence[NumberBlock],
        sentences: Sequence[tuple[int, str]],
        theirs: Sequence[str],
        tolerance: PrintTolerance,
    ) -> None:
        self.found: dict[int, list[int]] = {}
        self.doubtful: set[int] = set()
        self.reshaped: list[PrintedDifference] = []
        self.unused: list[int] = []
        self._partly_used: set[int] = set()
        by_line = list(map(numbers_in, theirs))
        numbers = [number for each in by_line for number in each]
        count = max(len(numbers), sum(len(block.numbers) for block in blocks))
        if not blocks or count > MOST_NUMBERS or len(sentences) > MOST_LINES:
            return

        self._tolerance = tolerance
        self._theirs = theirs
        self._numbers = numbers
        self._line_of = np.repeat(np.arange(len(theirs)), list(map(len, by_line)))
        self._values = np.array([each.value for each in numbers])
        self._roundings = np.array([each.rounding_of_result for each in numbers])
        self._is_left = np.ones(len(numbers), dtype=bool)
        self._strike_sentences(sentences, theirs)
        # The largest go first, since a small block may be found in a large one by chance.
        for block in sorted(blocks, key=lambda block: -len(block.numbers)):
            self._strike_block(block)
            self._strike_row_numbers(block.line)
        self.unused = np.setdiff1d(self._line_of, self._line_of[~self._is_left]).tolist()
        self._partly_used = set(self._line_of[self._is_left].tolist())

    def found_alone(self, line: int) -> list[int]:
        """The port's lines with that line's numbers. None if those have any of their own too."""
        places = self.found.get(line, [])
        return sorted(set(places)) if self._partly_used.isdisjoint(places) else []

    def _strike_sentences(
        self, sentences: Sequence[tuple[int, str]], theirs: Sequence[str]
    ) -> None:
        """The numbers of a sentence may be in any order, in the shortest line that has them."""
        worded = [k for k, text in enumerate(theirs) if has_words(text)]
        worded.sort(key=lambda k: len(numbers_in(theirs[k])))
        for line, sentence in sentences:
            twins = (k for k in worded if has_numbers_of(sentence, theirs[k], self._tolerance))
            twin = next(twins, None)
            if twin is None:
                continue
            worded.remove(twin)
            for number in numbers_in(sentence):
                is_there = self._places_of(number, 1) & (self._line_of == twin)
                self._strike(line, np.flatnonzero(is_there)[:1])

    def _strike_block(self, block: NumberBlock) -> None:
        height = len(block.rows)
        width = len(block.rows[0])
        strides = list(range(width, width + _MOST_ADDED_COLUMNS + 1))
        if 1 < width != height:
            strides.append(1)  # One column after another. Of a square, that is the transpose.
        # The same digits go first, since 0.4 would stand for 0.4240 too.
        for scale, is_rounded in product(SCALES, (False, True)):
            places = np.array(
                [[self._places_of(it, scale, is_rounded) for it in row] for row in block.rows]
            )
            for stride in strides:
                starts = _starts_of_columns(places, stride)
                if starts is not None:
                    found = np.add.outer(stride * np.arange(height), starts).ravel()
                    self._strike(block.line, found)
                    theirs = [self._numbers[k].times(scale) for k in found]
                    if not all(map(self._tolerance.are_same, block.numbers, theirs)):
                        self.doubtful.add(block.line)
                    if stride == width > 1:
                        self._check_row_lengths(block, found)
                    return

    def _check_row_lengths(self, block: NumberBlock, found: NDArray[np.intp]) -> None:
        """NumPy wraps a long row or list, and only the first of its lines then has a bracket."""
        places, counts = np.unique(self._line_of[found], return_counts=True)
        lines = [self._theirs[k] for k in places]
        is_wrapped = "[" in lines[0] and not all("[" in line for line in lines)
        width = len(block.rows[0])
        is_table = len(lines) > 1 and counts[0] > 1 and len(set(counts)) == 1
        if is_table and counts[0] != width and not (is_wrapped or any(map(has_words, lines))):
            self.reshaped.append(PrintedDifference(block.line, block.texts[0], lines[0]))

    def _strike_row_numbers(self, line: int) -> None:
        """Else any small count would be found among them."""
        places = np.flatnonzero(np.isin(self._line_of, self.found.get(line, [])))
        firsts = places[np.diff(self._line_of[places], prepend=-1) > 0]
        if counts_rows(self._values[firsts].tolist()):
            self._is_left[firsts] = False

    def _strike(self, line: int, places: NDArray[np.intp]) -> None:
        self._is_left[places] = False
        self.found.setdefault(line, []).extend(self._line_of[places].tolist())

    def _places_of(self, number: RoundedNumber, scale: float, is_rounded: bool = True) -> Mask:
        """Where the port has that number among those left. `is_rounded` allows fewer digits."""
        if self._tolerance.is_uncertain(number):
            return self._is_left.copy()
        if not np.isfinite(number.value):
            return self._is_left & np.isclose(self._values, number.value, equal_nan=True)
        values = self._values * scale
        if number.is_count:
            return self._is_left & (values == number.value)
        roundings = self._roundings * scale if is_rounded else 0.0
        return self._is_left & self._tolerance.is_close(number, values, roundings)


def _starts_of_columns(places: Mask, stride: int) -> list[int] | None:
    """Where each column starts, if its entries are `stride` apart and the rows stay together.

    `places[i, j, k]` says whether the port's k-th number is the entry (i, j).
    """
    height, width, count = places.shape
    room = count - stride * (height - 1)
    if room <= 0:
        return None
    can_start = np.ones((width, room), dtype=bool)
    for row in range(height):
        can_start &= places[row, :, row * stride : row * stride + room]

    for first in np.flatnonzero(can_start[0]).tolist():
        starts = [first]
        end = room if stride == 1 else first + stride
        for column in can_start[1:]:
            later = np.flatnonzero(column[starts[-1] + 1 : end])
            starts += (starts[-1] + 1 + later[:1]).tolist()
        if len(starts) == width:
            return starts
    return None
