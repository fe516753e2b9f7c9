"""A table whose rows the port prints with another rank, class or count beside the same result.

The rows are paired by a column of results, so the port may sort them as it likes.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from regress_compat._scripts.checking.comparing.printed import PrintedDifference, PrintedPiece
from regress_compat._scripts.checking.ports.printing.columns import FEWEST_ROWS, Column
from regress_compat._scripts.checking.ports.printing.likeness import MOST_LINES
from regress_compat._scripts.checking.ports.printing.numbers import (
    PrintTolerance,
    are_whole,
    counts_rows,
    numbers_in,
    words_of,
)


def wrong_rows(
    ours: Sequence[PrintedPiece],
    theirs: Sequence[str],
    variables: Sequence[NDArray[Any]],
    tolerance: PrintTolerance,
) -> Iterator[PrintedDifference]:
    """`variables` has the script's values, any of which the port may show as a further column."""
    if max(len(ours), len(theirs)) > MOST_LINES:
        return
    by_place = defaultdict(list)
    for line in ours:
        if not line.is_timed:
            by_place[line.line].append(line.text)
    our_tables = [(place, rows) for place in by_place for rows in _tables_in(by_place[place])]
    their_tables = _tables_in(theirs)

    for place, rows in our_tables:
        same_height = [table for table in their_tables if len(table) == len(rows)]
        twins = filter(None, (_in_order_of(rows, table, tolerance) for table in same_height))
        wrong = [(twin, _wrong_row(rows, twin, variables, tolerance)) for twin in twins]
        if wrong and all(row is not None for _, row in wrong):
            twin, row = wrong[0]
            assert row is not None
            yield PrintedDifference(place, rows[row], twin[row])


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
    for column, other in product(_columns_of(rows), _columns_of(theirs)):
        values = _values_of(column)
        if counts_rows(sorted(values)) or len(set(values)) < len(values):
            continue
        if tolerance.all_agree(sorted(column), sorted(other)):
            rising = [text for _, text in sorted(zip(other, theirs, strict=True))]
            by_value = dict(zip(sorted(column), rising, strict=True))
            return [by_value[number] for number in column]
    return None


def _wrong_row(
    rows: list[str], theirs: list[str], variables: Sequence[NDArray[Any]], tolerance: PrintTolerance
) -> int | None:
    """The first row in which a column that only the port has stands for one that it lacks."""
    columns = _columns_of(rows)
    others = _columns_of(theirs)
    lacking = [it for it in columns if not any(tolerance.all_agree(it, each) for each in others)]
    stray = [it for it in others if not any(tolerance.all_agree(each, it) for each in columns)]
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
    return not tolerance.is_one_of(sorted(theirs), map(np.sort, variables))
