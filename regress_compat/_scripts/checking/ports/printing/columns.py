"""A column of a printed table that the port has one row early or late, in whatever words."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import product

from regress_compat._scripts.checking.comparing.printed import PrintedDifference, PrintedPiece
from regress_compat._scripts.checking.ports.printing.likeness import MOST_LINES
from regress_compat._scripts.checking.ports.printing.numbers import (
    PrintTolerance,
    RoundedNumber,
    counts_rows,
    numbers_in,
    words_of,
)

FEWEST_ROWS = 3

Column = Sequence[RoundedNumber]


def shifted_columns(
    ours: Sequence[PrintedPiece], theirs: Sequence[str], tolerance: PrintTolerance
) -> Iterator[PrintedDifference]:
    if max(len(ours), len(theirs)) > MOST_LINES:
        return
    line_of = {line.text: line.line for line in ours}
    our_columns = _columns((line.line, line.text) for line in ours if not line.is_timed)
    their_columns = _columns((0, text) for text in theirs)
    lacking = _not_among(our_columns, their_columns, tolerance)
    stray = _not_among(their_columns, our_columns, tolerance)
    for (column, rows), (other, their_rows) in product(lacking, stray):
        if _is_shifted(column, other, tolerance) and not _is_picked_from(rows, other, tolerance):
            row = list(map(tolerance.agree, column, other)).index(False)
            yield PrintedDifference(line_of[rows[row]], rows[row], their_rows[row])


def _columns(lines: Iterable[tuple[int, str]]) -> list[tuple[Column, list[str]]]:
    """Lines from one place and in the same words are a table. Each column comes with its rows."""
    tables = defaultdict(list)
    for place, text in lines:
        tables[place, *words_of(text)].append(text)
    long_enough = [rows for rows in tables.values() if len(rows) >= FEWEST_ROWS]
    return [
        (column, rows)
        for rows in long_enough
        for column in zip(*map(numbers_in, rows), strict=False)
    ]


def _not_among(
    columns: list[tuple[Column, list[str]]],
    others: list[tuple[Column, list[str]]],
    tolerance: PrintTolerance,
) -> list[tuple[Column, list[str]]]:
    return [
        (column, rows)
        for column, rows in columns
        if not any(tolerance.all_agree(column, other) for other, _ in others)
    ]


def _is_picked_from(rows: list[str], theirs: Column, tolerance: PrintTolerance) -> bool:
    """Whether a column is part of a wider table, as the pairs of a correlation matrix are."""
    numbers = numbers_in(" ".join(rows))
    is_square = len(numbers) == len(rows) ** 2
    return is_square and all(any(tolerance.agree(it, each) for it in numbers) for each in theirs)


def _is_shifted(ours: Column, theirs: Column, tolerance: PrintTolerance) -> bool:
    """A port may number its lines from 0, or sort them. Neither is a shift."""
    values = [each.value for each in ours]
    if counts_rows(values) or len(set(values)) < FEWEST_ROWS:
        return False
    rising = sorted(ours)
    if tolerance.all_agree(rising, theirs) or tolerance.all_agree(rising[::-1], theirs):
        return False
    return tolerance.all_agree(ours[1:], theirs[:-1]) or tolerance.all_agree(ours[:-1], theirs[1:])
