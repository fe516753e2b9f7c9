"""Telling the settings that stand above a table from its records.

    Pressure,4               site,a,b
    Delay,6                  A,1,2
    [Data]                   B,wet,dry
    P1,332.8                 C,3,4

A break is an empty line, a title or a row of words. At each break near the top, the signs that the
rows above are settings are counted, less the signs that they are a table. Two signs, or a mark such
as "[Data]", make them a preamble. With fewer they stay data, and the reader names the doubt.
"""

import re
from bisect import bisect
from collections.abc import Iterator
from itertools import pairwise
from statistics import median_low
from typing import NamedTuple

import numpy as np

from regress_compat._files.cells import NUMBER, TEXT, Cells
from regress_compat._files.layout.file_rows import FileRow, has_gap, read_rows
from regress_compat._files.layout.heading import MOST_HEADING_ROWS, Heading, read_heading
from regress_compat._files.layout.records import Records, are_years
from regress_compat._files.layout.rows import Role, are_readings, may_be_record

_USUAL_SETTINGS = 12
"""So many settings may stand above a table that is shorter than they are."""
_COMMON_SETTING = re.compile(
    r"(rows|columns|points|samples|run|table|version|year|gain|offset|rate|interval|range|speed"
    r"|wavelength|slit|temp|temperature|experiment|test|trial|figure|appendix"
    r"|样本数|温度|波长|实验|附件|表)\b.*",
    re.IGNORECASE,
)


class Preamble(NamedTuple):
    heading: Heading | None = None
    """The table's own heading, if the first numbers of the file are settings."""
    is_certain: bool = False
    """Whether those settings could not be data."""
    doubtful_line: int = 0
    """The line at which the table would start, if its first records were settings too."""


def find_preamble(cells: Cells, first_number: int) -> Preamble:
    """Judge the breaks from the lowest up, since a preamble may have several parts."""
    found = Preamble()
    window = cells.take(slice(first_number + MOST_HEADING_ROWS))
    if not (window.has_break() or _starts_with_setting(window, first_number)):
        return found

    numbered = np.flatnonzero((window.kinds == NUMBER).any(axis=1)).tolist()
    top = max(first_number - MOST_HEADING_ROWS, 0)
    words = np.setdiff1d(np.arange(top, numbered[-1]), numbered)
    marks = words[[row.opens_data for row in read_rows(cells, words)]]
    count = bisect(numbered, marks[0]) if len(marks) else 0
    if count:
        marked = _Break(cells, top, numbered[count - 1], numbered[count])
        if not marked.is_within_table():
            found = Preamble(marked.heading, not any(row.is_series for row in marked.numbered))
            top = marks[0] + 1
            numbered = numbered[count:]

    is_below_mark = bool(found.heading) or (not count and any(marks > top))
    for last, following in reversed(list(_breaks(cells, numbered))):
        split = _Break(cells, top, last, following)
        if split.is_within_table():
            continue
        if split.ends_settings() and not is_below_mark:  # there, all numbers are kept
            return found._replace(heading=split.heading, is_certain=split.is_certain())
        if split.may_end_settings() and not found.doubtful_line:
            found = found._replace(doubtful_line=split.next_row.line)
    return found


def _starts_with_setting(cells: Cells, first_number: int) -> bool:
    """Whether the first number has a key, or a word of its own while later rows have more."""
    if TEXT not in cells.kinds[first_number]:
        return False
    row = read_rows(cells, np.array([first_number]))[0]
    most_numbers = int((cells.kinds == NUMBER).sum(axis=1).max())
    return row.has_key or (row.is_setting and len(row.numbers) < most_numbers)


def _breaks(cells: Cells, numbered: list[int]) -> Iterator[tuple[int, int]]:
    """The places of the rows with numbers just above and below each break."""
    series_count = 0
    for count, (upper, lower) in enumerate(pairwise(read_rows(cells, np.array(numbered)))):
        series_count += upper.is_series
        if series_count > 1 + numbered[count] - numbered[0] - count:
            return  # these outnumber the rows of words, so a table has begun
        has_header = upper.is_setting and _may_name_years(lower)
        ends_keys = upper.has_plain_key and not lower.has_key
        if lower.line > upper.next_line or has_header or ends_keys:
            yield numbered[count], numbered[count + 1]


class _Break:
    """The rows down to one that holds numbers, and the heading of the table that would follow."""

    def __init__(self, cells: Cells, top: int, last: int, next_number: int) -> None:
        self.above = read_rows(cells, slice(top, last + 1))
        self.numbered = [row for row in self.above if row.numbers]
        self.have_own_keys = all(row.is_setting for row in self.numbered)
        self.ends_with_empty_field = cells.ends_with_separator(last)
        self.heading = read_heading(cells, last + 1, next_number)
        self.records = self.heading.records
        self.row_signs = [signs_of_setting(row, self.records) for row in self.numbered]
        self.is_short = len(self.numbered) <= max(len(self.records.cells), _USUAL_SETTINGS)

        below = [*self.heading.rows, self.heading.first_record]
        names = filter(self.records.are_headed_by, self.heading.name_rows)
        self.headers = [row for row in names if not may_be_record(row, self.records)]
        self.next_row = below[0]
        down_to_table = below[: below.index((self.headers or below)[-1]) + 1]
        self.has_gap = has_gap([self.above[-1], *down_to_table])
        self.has_title = any(map(self.records.are_titled_by, below))

    def is_within_table(self) -> bool:
        """Whether records or their header are above. Two words may as well be a key and value."""
        records = self.records
        if all(len(row.filled) == 1 and row.numbers[0].is_integer() for row in self.numbered):
            return records.are_filled_by(self.numbered[0])  # or else they are counts or years
        if _may_name_years(self.above[-1]) and not self.headers:
            return True
        for row, below in pairwise(self.above):
            is_short = len(row.filled) < 3 and bool(row.kinds[records.first_column])
            is_short |= len(row.phrases) == 1 and self.have_own_keys and sum(records.is_main) > 1
            has_long_names = records.have_phrases_like(row) and records.have_columns_for(below)
            has_columns = has_long_names or records.have_columns_for(row)
            may_be_header = has_columns and not (is_short or row.is_sentence)
            if may_be_header and not row.numbers and records.are_fully_headed_by(row, below):
                return True
        signs = zip(self.numbered, self.row_signs, strict=True)
        fit = [row.is_series and not count for row, count in signs]
        return any(map(all, pairwise(fit))) or any(
            _is_record(row, records) for row in self.numbered
        )

    def ends_settings(self) -> bool:
        series_size = sum(len(row.numbers) for row in self.numbered if row.is_series)
        is_larger = int((self.records.cells.kinds == NUMBER).sum()) > max(series_size, 2)
        have_keys = all(map(self.records.is_keyed_note, self.numbered))
        is_break = self.has_gap or self.has_title or bool(self.headers) or have_keys
        signs = self._signs() - self._signs_of_own_header() - 2 * self._is_series()
        return is_break and (have_keys or (self.is_short and is_larger)) and signs >= 2

    def may_end_settings(self) -> bool:
        """Whether there is any sign, if only an empty line. Under a sure header it takes three."""
        if not self.is_short or any(row.starts_with_number for row in self.numbered):
            return False
        signs_of_header = self._signs_of_own_header()
        is_set_apart = self.has_gap or (self.next_row.is_title and not signs_of_header)
        is_break = self.has_gap or bool(self.heading.rows) or not signs_of_header
        return is_break and self._signs() + is_set_apart > (2 if signs_of_header == 2 else 0)

    def is_certain(self) -> bool:
        """Whether the settings are comments, or plainly out of place above a header."""
        is_one_setting = len(self.numbered) == 1 and self.numbered[0].is_setting
        is_plain_line = is_one_setting and self._signs() + self.has_gap > 3
        are_known = all(
            self.records.is_keyed_note(row) or (_is_common_setting(row) and signs > 1)
            for row, signs in zip(self.numbered, self.row_signs, strict=True)
        )
        are_remarks = all(row.is_remark for row in self.numbered)
        is_out_of_place = bool(self.headers) and (is_plain_line or are_known)
        return are_remarks or (is_out_of_place and not self._may_end_with_names())

    def _may_end_with_names(self) -> bool:
        """Whether the last row has no key, and units just below it: "Run 1" above "kg"."""
        has_units = self.heading.roles == [Role.UNITS] and not self.has_gap
        return has_units and not self.above[-1].has_key

    def _signs(self) -> int:
        """Those of the last row and of most others, of a list as a whole, and of the break."""
        signs = min(self.row_signs[-1], median_low(self.row_signs))
        # "Lamp,off" counts, unless it could be the header of a first table.
        rows = self.above[self.above.index(self.numbered[0]) :] if self.headers else self.above
        pairs = [row for row in [*rows, *self.heading.rows] if row.is_pair]
        if signs and (self._is_list() or not all(map(self.records.are_spanned_by, pairs))):
            signs += 1
        signs += any(row.opens_settings for row in self.above)
        return signs + self.has_title + self._signs_of_header()

    def _is_list(self) -> bool:
        """Whether an empty line sets apart rows that hold far fewer numbers than records would."""
        first = self.above.index(self.numbered[0])
        rows = [row for i, row in enumerate(self.above) if i >= first or row.is_pair]
        missing_count = len(rows) * sum(self.records.is_main) - len(self.numbered)
        is_narrow = len(rows) > 1 and missing_count >= 2 and not self.ends_with_empty_field
        is_narrow &= not all(map(self.records.have_phrases_like, self.numbered))
        is_unlike = is_narrow or all(row.ends_with_unit for row in self.numbered)
        is_apart = has_gap([self.above[-1], self.next_row]) or (self.has_gap and not self.headers)
        return is_apart and self.have_own_keys and is_unlike and not self._is_series()

    def _signs_of_header(self) -> int:
        """Units count twice. Words that could be a labelled record count only if set apart."""
        if not self.headers:
            return 0
        header = self.headers[-1]
        has_units = Role.UNITS in self.heading.roles[1:] or header.filled[-1].endswith(")")
        if not self.has_gap and self.records.could_have_label_of(header):
            return 2 * has_units
        is_wider = len(header.filled) > median_low(len(row.filled) for row in self.above)
        return 2 * has_units + 1 + (is_wider or self.records.exclude_label_of(header))

    def _signs_of_own_header(self) -> int:
        """Two for "site,v" above "Rome,8", and one for "Mode,auto" above "Scans,8"."""
        headed = [
            (row, below) for row, below in pairwise(self.above) if row.names_columns_of(below)
        ]
        for row, below in headed:
            is_other_case = row.filled[0].islower() and not below.filled[0].islower()
            if is_other_case or below.starts_with_number or not row.is_pair:
                return 2
        # A list of settings has pairs of words here and there, and a table has one at its top.
        is_alone = len(headed) == sum(row.is_pair for row in self.above) == 1
        is_alone = is_alone and headed[0][1] is self.numbered[0]
        return is_alone and bool(self.headers or self.records.are_spanned_by(headed[0][0]))

    def _is_series(self) -> bool:
        """Whether the keys repeat as labels do, such as "S1" and "S2" or "Run A" and "Run B"."""
        stems = [row.stem for row in self.numbered]
        neighbours = [row.stem for row in [*self.above[-2:-1], self.next_row]]
        return 2 * len(set(stems)) <= len(stems) or stems[-1] in neighbours


def _is_record(row: FileRow, records: Records) -> bool:
    """Whether the row continues the records' labels, or has no key and fits their columns."""
    has_key = not (row.starts_with_number or are_readings(row.filled[:1]))
    is_title = row.is_between_blanks and not are_readings(records.words_of(row))
    fits = not (has_key or is_title) and records.have_columns_for(row)
    return fits or records.include_label_of(row)


def signs_of_setting(row: FileRow, records: Records) -> int:
    """Other columns than the records fill, another kind of first cell, and a usual name or unit."""
    if records.is_keyed_note(row) and not records.have_keys:
        return 2
    if _is_lone_year(row) and not records.are_filled_by(row):
        return 2
    words = records.words_of(row)
    has_mere_gaps = row.is_series and not words and records.have_columns_for(row)
    has_long_label = records.label_column is not None and records.have_phrases_like(row)
    is_misfit = not (has_mere_gaps or has_long_label or records.are_filled_by(row))
    is_misfit |= row.is_sentence and len(words) > 1
    has_other_start = (is_misfit and not are_readings(words)) or records.exclude_label_of(row)
    has_unit = row.ends_with_unit and (row.filled[-1] in words or not records.have_columns_for(row))
    first_label = records.label_of(records.first_rows[0])
    has_usual_name = _is_common_setting(row) and not _COMMON_SETTING.fullmatch(first_label)
    return is_misfit + has_other_start + (has_unit or has_usual_name)


def _is_common_setting(row: FileRow) -> bool:
    has_common_key = row.is_setting and bool(_COMMON_SETTING.fullmatch(row.filled[0]))
    return has_common_key or _is_lone_year(row)


def _may_name_years(row: FileRow) -> bool:
    return len(row.numbers) > 1 and not row.starts_with_number and are_years(row.numbers)


def _is_lone_year(row: FileRow) -> bool:
    return len(row.filled) == 1 and are_years(row.numbers)
