"""Keeping values in their columns when blanks separate them.

Splitting at blanks moves values to the left past an empty cell, and to the right past a label of
two words:

    site        a     b
    Rome     10.1  20.2
    Oslo           20.4
    New York 10.5  20.6

So if the rows of data differ in length, they are split again, in the first way that fits them
all: at the edges of the names, by position, at every single space, or after the words that they
start with.
"""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from typing import TypeAlias

import numpy as np

from regress_compat._files.cells import NUMBER, TEXT, Cells, Integers
from regress_compat._files.layout.choice import find_layout
from regress_compat._files.layout.file_rows import FileRow, read_rows
from regress_compat._files.layout.flush import flush_fields
from regress_compat._files.layout.heading import JUDGED_ROWS
from regress_compat._files.layout.printed import (
    FIELD,
    JOINT,
    SPREADS,
    as_printed,
    column_starts,
    with_whole_phrases,
)
from regress_compat._files.text.parser import FieldParser

Fields: TypeAlias = dict[int, list[str]]
"""The fields of some lines, by the numbers of the lines."""

_REST_OF_LABEL = re.compile(r"[^\s.]+( [^\s.]+)*  ")
"""Words or whole numbers, up to a wider gap."""
_WIDE_GAP = re.compile(r"^ |\t|  \S")
_START_OF_LABEL = r'^ *(?![-+.]?\d[-+.,\deE]* )[^\s"]|(?<=  )[^\W\d]'
"""In the first column anything but a number, as in "1st plot". Elsewhere a letter."""
_LONG_LABEL = re.compile(rf'({_START_OF_LABEL})[^\s"]*( [^\s".]+)+(?=  |$)')
"""Words, perhaps with whole numbers, that wider gaps set apart."""
_SUSPICIOUS_GAP = 1.5
"""An empty cell about doubles the usual gap, so the limit is halfway to that."""


def realign(cells: Cells, parser: FieldParser, has_spare_blanks: bool) -> Cells:
    """The cells with each value in the column where it was written."""
    if not has_spare_blanks and TEXT not in cells.kinds:
        return cells
    layout = find_layout(cells)
    header = layout.name_rows[-1] if layout.name_rows else None
    body = len(layout.heading) + np.arange(len(layout.body))
    numbered = body[(layout.body.kinds == NUMBER).any(axis=1)]
    if not len(numbered):
        return cells
    sample = _under_flush_names(cells, body[:JUDGED_ROWS], header)
    if sample:
        has_long_labels = any(" " in value for row in sample.values() for value in row)
        if not (has_long_labels or np.ptp(_lengths(layout.body))):
            return cells  # splitting at blanks gave the same fields
        flush = _under_flush_names(cells, body, header)
        if flush:
            return _with_fields(cells, flush, parser)
    if _has_numbered_labels(cells.take(numbered), header):
        for spread in SPREADS:
            fields = _by_position(cells, body, header, partial(_with_whole_labels, spread))
            if fields:
                return _with_fields(cells, fields, parser)
    if not _may_be_shifted(cells, body, header, has_spare_blanks):
        return cells

    # A subheading or a summary need not line up, so fewer and fewer rows are tried.
    first_table = body[: len(layout.first_table)]
    selections = [body, numbered, first_table, np.intersect1d(numbered, first_table)]
    selections = list({rows.tobytes(): rows for rows in selections if len(rows)}.values())
    if has_spare_blanks or header:
        for rows, spread in product(selections, SPREADS):
            fields = _by_position(cells, rows, header, spread)
            if fields:
                return _with_fields(cells, fields, parser)

    for rows in selections:
        fields = _at_single_spaces(cells.take(rows))
        if fields:
            return _with_fields(cells, fields, parser)
        fields = _after_labels(cells.take(rows))
        if fields:
            cells = _with_fields(cells, fields, parser)
            break
    _warn_of_doubtful_row(cells.take(selections[-1]))
    return cells


def _lengths(data: Cells) -> Integers:
    return np.count_nonzero(data.kinds, axis=1)


def _may_be_shifted(
    cells: Cells, rows: Integers, header: FileRow | None, has_spare_blanks: bool
) -> bool:
    """False if short rows are only cut off at their ends. Most ragged files are of that kind."""
    data = cells.take(rows)
    if cells.kinds.all():  # Then a long label can only have pushed a value in among remarks.
        last = data.kinds[:, -1]
        return bool(TEXT in last and NUMBER in last and np.ptp(_count_leading_words(data)))
    lengths = _lengths(data)
    if header and len(header.filled) > lengths.max() != len(header.phrases):
        return True
    has_number = (data.kinds == NUMBER).any(axis=1)
    word_counts = _count_leading_words(data)
    is_short = lengths < lengths.max()
    if np.ptp(word_counts if is_short.any() else word_counts[has_number]):
        return True
    if not has_spare_blanks or not any(map(_WIDE_GAP.search, data.unsplit(is_short.nonzero()[0]))):
        return False

    sample = np.union1d(rows[is_short], rows[~is_short][:JUDGED_ROWS])
    fields = _by_position(cells, sample, header, as_printed)
    return not fields or list(fields.values()) != list(cells.values(sample))


def _under_flush_names(cells: Cells, rows: Integers, header: FileRow | None) -> Fields:
    if not header:
        return {}
    line = cells.unsplit(np.flatnonzero(cells.lines == header.line))[0]
    records = flush_fields(line, cells.unsplit(rows))[1:]
    return dict(zip(cells.lines[rows].tolist(), records, strict=True)) if records else {}


def _by_position(
    cells: Cells, rows: Integers, header: FileRow | None, spread: Callable[[str], str]
) -> Fields | None:
    """The fields, if the lines are printed in columns. `spread` puts characters in their places."""
    data = cells.take(rows)
    lines = dict(zip(data.lines.tolist(), map(spread, data.unsplit()), strict=True))
    headers = _ways_to_divide(cells, header, spread) if header else []
    # A line without a wide gap has no empty cell, so it may be left as it is.
    spaced_out = {number: line for number, line in lines.items() if "  " in line}

    for chosen in (lines, spaced_out):
        if 2 * len(chosen) <= len(lines):
            break
        # A header that lines up with the rows also shows the columns that are wholly empty.
        for line, name_count in headers:
            starts = column_starts([*chosen.values(), line])
            fields = _split_at(starts, chosen) if len(starts) == name_count else None
            if fields:
                return fields
        fields = _split_at(column_starts(list(chosen.values())), chosen)
        if fields and any(map(all, fields.values())):  # a full row shows that the columns are real
            return fields
    return None


def _ways_to_divide(
    cells: Cells, header: FileRow, spread: Callable[[str], str]
) -> list[tuple[str, int]]:
    """The header's line with its count of names: between wide gaps, and else between all blanks."""
    line = spread(cells.unsplit(np.flatnonzero(cells.lines == header.line))[0])
    ways = [(with_whole_phrases(line), len(header.phrases))]
    if len(FIELD.findall(line)) == len(header.filled):
        ways.append((line, len(header.filled)))
    return ways


def _split_at(starts: list[int], lines: dict[int, str]) -> Fields | None:
    """The fields, unless two of a line fall into one column."""
    rows = {}
    for number, line in lines.items():
        row = [""] * len(starts)
        for field in FIELD.finditer(line):
            column = bisect_right(starts, field.start()) - 1
            text = field[0].strip('"').replace("\0", "").replace(JOINT, " ")
            if not row[column]:
                row[column] = text
            elif _continues_label(row[column], field):
                row[column] += f" {text}"
            else:
                return None
        rows[number] = row
    return rows


def _continues_label(before: str, field: re.Match[str]) -> bool:
    """Whether a field is a further part of a label, such as "New York" or "Plot 4 north"."""
    is_label = field[0][0].isalpha() or _REST_OF_LABEL.match(field.string, field.start())
    follows_wide_gap = field.string.endswith("  ", 0, field.start())
    return before[0].isalpha() and bool(is_label) and not follows_wide_gap


def _has_numbered_labels(data: Cells, header: FileRow | None) -> bool:
    """Whether wide gaps show that "Plot 1" is one label, although every row may have such."""
    fullest = read_rows(data, np.array([_lengths(data).argmax()]))[0]
    labels = list(filter(_LONG_LABEL.fullmatch, fullest.phrases))
    if len(fullest.phrases) < 2 or not labels:
        return False
    if header and len(header.phrases) == 1 and len(header.filled) != len(fullest.filled):
        header = None  # it is a title
    if header and len(header.phrases) != len(fullest.phrases) - 1:  # else it may name no labels
        return len(header.phrases) == len(fullest.phrases)
    first_word = labels[0].split()[0]
    return all(first_word in row for row in data.values(slice(JUDGED_ROWS)))


def _with_whole_labels(spread: Callable[[str], str], line: str) -> str:
    return _LONG_LABEL.sub(lambda label: with_whole_phrases(label[0]), spread(line))


def _at_single_spaces(data: Cells) -> Fields | None:
    """The fields, if one space ends each of them, even an empty one."""
    rows = [line.split(" ") for line in data.unsplit()]
    lengths = _lengths(data)
    is_indented = not all(row[0] for row in rows)
    if {len(row) for row in rows} == {lengths.max()} and np.ptp(lengths) and not is_indented:
        return dict(zip(data.lines.tolist(), rows, strict=True))
    return None


def _after_labels(data: Cells) -> Fields | None:
    """The fields, if some rows are too long by just the further words of their labels."""
    lengths = _lengths(data)
    word_counts = _count_leading_words(data)
    fewest = word_counts.min()
    surplus = np.maximum(lengths - lengths[word_counts == fewest].max(), 0)
    if not (fewest and surplus.any()) or (surplus > word_counts - fewest).any():
        return None
    rows = zip(data.lines.tolist(), data.values(), surplus, lengths, strict=True)
    return {
        line: [" ".join(row[: extra + 1]), *row[extra + 1 : length]]
        for line, row, extra, length in rows
    }


def _count_leading_words(data: Cells) -> Integers:
    return np.logical_and.accumulate(data.kinds == TEXT, axis=1).sum(axis=1)


def _with_fields(cells: Cells, fields: Fields, parser: FieldParser) -> Cells:
    """The cells with some lines split into these fields."""
    all_lines = cells.lines.tolist()
    other_lines = [line for line in all_lines if line not in fields]
    new_rows = fields | dict(zip(other_lines, cells.origin.fetch_rows(other_lines), strict=True))

    def fetch_rows(wanted: list[int]) -> Iterator[list[str]]:
        return (new_rows[line] for line in wanted)

    numbers, kinds, _ = parser.by_field(list(fetch_rows(all_lines)))
    origin = cells.origin._replace(fetch_rows=fetch_rows, known_texts=())
    return Cells(origin, numbers, kinds, cells.lines)


def _warn_of_doubtful_row(data: Cells) -> None:
    """Warn if a short row has a wide gap in it, or if labels may have pushed values along."""
    lines = data.unsplit()
    lengths = _lengths(data)
    is_short = lengths < lengths.max()
    if not is_short.any():
        return
    gaps = np.array([max(map(len, re.findall(" +", line.rstrip())), default=0) for line in lines])
    is_doubtful = is_short & (gaps > _SUSPICIOUS_GAP * gaps[~is_short].max())
    is_indented = np.array([line[0].isspace() for line in lines])
    if not is_indented[~is_short].any():
        is_doubtful |= is_indented
    word_counts = _count_leading_words(data)
    if word_counts.all():
        is_longer = lengths > lengths[word_counts == word_counts.min()].min()
        is_doubtful |= is_longer & (word_counts > word_counts.min())
    if is_doubtful.any():
        data.source.warn(
            f"the fields of {data.name_row(int(is_doubtful.argmax()))} do not line up with those "
            "of the other rows, so they may be in the wrong columns. Write NaN for a missing "
            "value and put labels in quotes, or save the file with commas."
        )
