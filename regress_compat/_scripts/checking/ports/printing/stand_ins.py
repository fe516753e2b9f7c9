"""What a port prints instead of a block of numbers that it lacks.

It is a run of unused lines with as many numbers: in the block's place, or else a list anywhere.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from numpy.typing import NDArray

from regress_compat._scripts.checking.comparing.printed import PrintedDifference
from regress_compat._scripts.checking.ports.printing.blocks import NumberBlock, has_words, is_list
from regress_compat._scripts.checking.ports.printing.likeness import is_among
from regress_compat._scripts.checking.ports.printing.numbers import (
    NUMBER,
    PrintTolerance,
    RoundedNumber,
    are_whole,
    counts_rows,
    numbers_in,
    words_of,
)
from regress_compat._scripts.checking.ports.printing.positions import BlockSearch

_LONGEST_LABEL = 5
"""In words."""
_BRACKETS = re.compile(r"\[([^][]*)\]")


class PortsNumber(NamedTuple):
    """A number, the place of its line among the port's, and whether that line is a list or row."""

    number: RoundedNumber
    place: int
    is_listed: bool


Run = Sequence[PortsNumber]


class StandIns:
    """`order` has the script's lines as they first printed numbers, and `variables` its values."""

    def __init__(
        self,
        search: BlockSearch,
        order: Sequence[int],
        theirs: Sequence[str],
        variables: Sequence[NDArray[Any]],
        tolerance: PrintTolerance,
    ) -> None:
        self._found = search.found
        self._order = order
        self._theirs = theirs
        self._variables = variables
        self._tolerance = tolerance
        self._agree = tolerance.all_agree
        unused = set(search.unused)
        self._left = [each for each in _without_row_numbers(theirs) if each.place in unused]

    def differences(self, block: NumberBlock) -> Iterator[PrintedDifference]:
        for run in self._runs(block, len(block.numbers)):
            if self._may_replace(block, run) and not self._shows_variable(block, run):
                yield from self._wrong_numbers(block, run)
        if len(block.rows) > 1:
            yield from self._without_an_end(block, block.numbers)
        if len(block.rows[0]) > 1 and counts_rows([row[0].value for row in block.rows]):
            yield from self._without_an_end(block, [it for row in block.rows for it in row[1:]])

    def _without_an_end(
        self, block: NumberBlock, numbers: Sequence[RoundedNumber]
    ) -> Iterator[PrintedDifference]:
        """A range that lost its end, or its start. `numbers` may lack those that count the rows."""
        if self._listed_run(block, numbers):
            return
        width = len(numbers) // len(block.rows)
        for part, text in (numbers[:-width], block.texts[-1]), (numbers[width:], block.texts[0]):
            run = self._listed_run(block, part)
            if run:
                is_one_line = len(set(block.texts)) == 1
                theirs = self._theirs[run[0].place] if is_one_line else None
                yield PrintedDifference(block.line, text, theirs)

    def _listed_run(self, block: NumberBlock, numbers: Sequence[RoundedNumber]) -> Run:
        """A list of just these numbers, or none."""
        runs = (run for run in self._runs(block, len(numbers)) if run[0].is_listed)
        return next((run for run in runs if self._agree(numbers, [it.number for it in run])), [])

    def longer_list(self, block: NumberBlock) -> Iterator[PrintedDifference]:
        """For a vector that was found, but in brackets that hold more."""
        places = sorted(set(self._found[block.line]))
        others = {k for line, each in self._found.items() if line != block.line for k in each}
        text = " ".join(self._theirs[k] for k in places)
        lists = _BRACKETS.findall(text)
        if len(block.rows) > 1 == len(block.rows[0]) == len(lists) and others.isdisjoint(places):
            run = [PortsNumber(each, places[0], True) for each in numbers_in(lists[0])]
            if len(run) > len(block.rows) and not self._is_variable(run):
                yield PrintedDifference(block.line, block.texts[0], text)

    def _runs(self, block: NumberBlock, size: int) -> Iterator[Run]:
        gap = self._gap_of(block)
        in_gap = [each for each in self._left if each.place in gap]
        if len(in_gap) == size:
            yield in_gap
        places = [each.place for each in self._left]
        starts = {k for k in range(len(places)) if k == 0 or places[k] != places[k - 1]}
        for start in sorted(starts):
            run = self._left[start : start + size]
            is_whole = start + size in starts or start + size == len(places)
            if is_whole and (size > 1 or run[0].place in gap) and all(it.is_listed for it in run):
                yield run

    def _gap_of(self, block: NumberBlock) -> range:
        """The port's lines between what the script printed just before the block and just after."""
        position = self._order.index(block.line)
        before = [self._found[it] for it in self._order[:position] if self._found.get(it)]
        after = [self._found[it] for it in self._order[position:] if self._found.get(it)]
        first = max(before[-1]) if before else 0
        return range(first, min(after[0]) if after else len(self._theirs))

    def _may_replace(self, block: NumberBlock, run: Run) -> bool:
        """A line with words is not replaced by other words in its language, nor by other kinds."""
        ours = block.texts[0]
        theirs = self._theirs[run[0].place]
        if not has_words(ours):
            # Numbers with a label each may be in any order, and a table's heading is no list.
            is_reordered = self._agree(sorted(block.numbers), sorted(it.number for it in run))
            label = NUMBER.split(theirs)[0]
            return (run[0].is_listed or not is_reordered) and len(label.split()) <= _LONGEST_LABEL
        if are_whole(block.numbers) != are_whole([each.number for each in run]):
            return False
        shared = set(words_of(ours)).intersection(words_of(theirs)) - {"#"}
        return bool(shared) or ours.isascii() != theirs.isascii() or not has_words(theirs)

    def _shows_variable(self, block: NumberBlock, run: Run) -> bool:
        """A port may show any variable besides. But not the block's numbers in another order."""
        theirs = [each.number for each in run]
        return self._is_variable(run) and not self._agree(sorted(block.numbers), sorted(theirs))

    def _is_variable(self, run: Run) -> bool:
        theirs = [each.number for each in run]
        same_size = (each for each in self._variables if len(each) == len(theirs))
        exact = ([RoundedNumber(value, 0.0) for value in each] for each in same_size)
        return any(self._agree(each, theirs) for each in exact)

    def _wrong_numbers(self, block: NumberBlock, run: Run) -> Iterator[PrintedDifference]:
        for number, text, theirs in zip(block.numbers, block.texts, run, strict=True):
            if not is_among(number, [theirs.number], self._tolerance, has_unit=has_words(text)):
                yield PrintedDifference(block.line, text, self._theirs[theirs.place])


def _without_row_numbers(lines: Sequence[str]) -> list[PortsNumber]:
    """The numbers of all lines, but for those with which a loop or pandas counts the rows."""
    numbers: list[PortsNumber] = []
    for _, group in groupby(enumerate(lines), key=lambda pair: words_of(pair[1])):
        rows = {place: numbers_in(text) for place, text in group}
        firsts = [row[0].value for row in rows.values() if len(row) > 1]
        is_numbered = len(firsts) == len(rows) and counts_rows(firsts)
        if is_numbered and _is_heading(lines, min(rows) - 1):
            numbers = [each for each in numbers if each.place != min(rows) - 1]
        for place, row in rows.items():
            is_listed = is_numbered or is_list(lines[place])
            numbers += [PortsNumber(number, place, is_listed) for number in row[is_numbered:]]
    return numbers


def _is_heading(lines: Sequence[str], place: int) -> bool:
    """pandas calls the columns 0, 1 and so on, if they have no names."""
    names = lines[place].split() if place >= 0 else []
    return names == [str(k) for k in range(len(names))]
