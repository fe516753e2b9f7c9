"""The rows of a printed table: whether each has the same rank, class or count beside its result.

The rows are paired by a column of results, so the port may sort them as it likes, and have more.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, product, takewhile
from typing import Any

import numpy as np
from numpy.typing import NDArray

from regress_compat._scripts.checking.comparing.printed import PrintedDifference, PrintedPiece
from regress_compat._scripts.checking.ports.printing.columns import FEWEST_ROWS, Column
from regress_compat._scripts.checking.ports.printing.likeness import MOST_LINES
from regress_compat._scripts.checking.ports.printing.numbers import (
    PrintTolerance,
    RoundedNumber,
    are_whole,
    counts_rows,
    numbers_in,
    words_of,
)


class PrintedRows:
    """Each of the script's tables, beside its rows in each of the port's tables that has them."""

    def __init__(
        self, ours: Sequence[PrintedPiece], theirs: Sequence[str], tolerance: PrintTolerance
    ) -> None:
        self._tolerance = tolerance
        self._tables: list[tuple[int, list[str], list[list[str]]]] = []
        if max(len(ours), len(theirs)) > MOST_LINES:
            return
        by_place = defaultdict(list)
        for line in ours:
            if not line.is_timed:
                by_place[line.line].append(line.text)
        their_tables = _tables_in(theirs)
        for place, lines in by_place.items():
            for rows in _tables_in(lines):
                twins = (_in_order_of(rows, table, tolerance) for table in their_tables)
                self._tables.append((place, rows, list(filter(None, twins))))

    def numbered_and_found(self) -> set[int]:
        """The script's lines whose table the port has whole. Its ranks then tell the order."""
        return {
            place
            for place, rows, twins in self._tables
            if any(counts_rows(_values_of(column)) for column in _columns_of(rows))
            and any(not _not_among(rows, twin, self._tolerance) for twin in twins)
        }

    def differences(self, variables: Sequence[NDArray[Any]]) -> Iterator[PrintedDifference]:
        """`variables` has the script's values, any of which the port may show as a column."""
        for place, rows, twins in self._tables:
            wrong = [_wrong_row(rows, twin, variables, self._tolerance) for twin in twins]
            if wrong and wrong[0] is not None and None not in wrong:
                yield PrintedDifference(place, rows[wrong[0]], twins[0][wrong[0]])


def _tables_in(lines: Sequence[str]) -> list[list[str]]:
    """Runs of lines with as many numbers, and those among them that have the same words."""
    tables = []
    for _, group in groupby(lines, key=lambda text: len(numbers_in(text))):
        run = list(group)
        parts = [list(part) for _, part in groupby(run, key=words_of)]
        tables += [run, *parts] if len(parts) > 1 else [run]
    return [rows for rows in tables if len(rows) >= FEWEST_ROWS]


def _columns_of(rows: Sequence[str]) -> list[Column]:
    return list(zip(*map(numbers_in, rows), strict=True))


def _values_of(column: Column) -> list[float]:
    return [each.value for each in column]


def _in_order_of(rows: list[str], theirs: list[str], tolerance: PrintTolerance) -> list[str] | None:
    """The port's rows in the script's order, if the two tables share a column of results."""
    if len(theirs) < len(rows):
        return None
    for column, other in product(_columns_of(rows), _columns_of(theirs)):
        values = _values_of(column)
        if counts_rows(sorted(values)) or len(set(values)) < len(values):
            continue
        places = (_only_place_of(number, other, tolerance) for number in column)
        found = list(takewhile(lambda place: place >= 0, places))
        if len(set(found)) == len(rows):
            return [theirs[place] for place in found]
    return None


def _only_place_of(number: RoundedNumber, column: Column, tolerance: PrintTolerance) -> int:
    """The nearest entry, if it agrees and no other is equal to it. Otherwise -1."""
    values = _values_of(column)
    place = int(np.argmin(np.abs(np.nan_to_num(values) - np.nan_to_num(number.value))))
    is_found = tolerance.agree(number, column[place]) and values.count(values[place]) == 1
    return place if is_found else -1


def _not_among(rows: list[str], others: list[str], tolerance: PrintTolerance) -> list[Column]:
    """The columns of one table that the other lacks."""
    columns = _columns_of(others)
    return [it for it in _columns_of(rows) if not any(tolerance.all_agree(it, k) for k in columns)]


def _wrong_row(
    rows: list[str], theirs: list[str], variables: Sequence[NDArray[Any]], tolerance: PrintTolerance
) -> int | None:
    """The first row in which a column that only the port has stands for one that it lacks."""
    lacking = _not_among(rows, theirs, tolerance)
    stray = _not_among(theirs, rows, tolerance)
    for column, other in product(lacking, stray):
        if _stands_for(column, other, variables, tolerance):
            return list(map(tolerance.agree, column, other)).index(False)
    return None


def _stands_for(
    ours: Column, theirs: Column, variables: Sequence[NDArray[Any]], tolerance: PrintTolerance
) -> bool:
    """The same numbers in other rows, or whole numbers that are in no variable."""
    if counts_rows(_values_of(ours)) or counts_rows(_values_of(theirs)):
        return False
    if tolerance.all_agree(sorted(ours), sorted(theirs)):
        return True
    if not (are_whole(ours) and are_whole(theirs)):
        return False
    shown = set(_values_of(theirs))
    long_enough = (each for each in variables if len(each) >= len(theirs))
    return not any(shown.issubset(each.tolist()) for each in long_enough)
