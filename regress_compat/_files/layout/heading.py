"""The rows from some point down to the first record, each with its role."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from regress_compat._files.cells import NUMBER, Cells
from regress_compat._files.layout.file_rows import FileRow, has_gap, read_rows
from regress_compat._files.layout.records import UNITS_LABEL, Records
from regress_compat._files.layout.rows import Role, classify

JUDGED_ROWS = 400
"""The rows from which the columns are described. This bounds the time, as does the next."""
MOST_HEADING_ROWS = 100
"""The rows that are classified at the top, just above the first number, and below it."""
MOST_HEADER_ROWS = 3
"""A header has at most a row of groups, one of names and one of units."""

_NAMING_ROLES = (Role.NAMES, Role.NUMBERED_NAMES, Role.UNITS)


class Heading(NamedTuple):
    records: Records
    start: int
    """The place of the first record among all the rows."""
    rows: list[FileRow]
    roles: list[Role]
    first_record: FileRow

    @property
    def name_rows(self) -> list[FileRow]:
        """The rows that could name the columns.

        A row of units below names could not, nor could remarks just below those, as Origin and
        Campbell's loggers write them.
        """
        found: list[FileRow] = []
        line_of_remarks = None
        for row, role in zip(self.rows, self.roles, strict=True):
            if role is Role.UNITS and found and self._could_have_units(found[-1], row):
                # With a label, as in "Units,mm", the row may be one of a list of notes.
                is_labelled = UNITS_LABEL.fullmatch(self.records.label_of(row))
                line_of_remarks = None if is_labelled else row.next_line
            elif role in _NAMING_ROLES and row.line != line_of_remarks:
                found.append(row)
        return found

    @property
    def is_header_divided(self) -> bool:
        """Whether an empty line or a title stands between the names and the first record."""
        place = self.rows.index(self.name_rows[-1]) if self.name_rows else len(self.rows)
        return has_gap([*self.rows[place:], self.first_record]) or Role.NOTE in self.roles[place:]

    def _could_have_units(self, names: FileRow, units: FileRow) -> bool:
        """Names such as "V,A" look like units, so what stands above must be a full header."""
        text = "".join(units.texts)
        is_one_letter = len(text) == 1 and text.isalpha() and names.is_title
        if names.is_note_above(units) or is_one_letter or units.line > names.next_line:
            return False
        return self.records.are_headed_by(names) and self.records.are_all_named_by(names)


def read_heading(cells: Cells, top: int, first_number: int) -> Heading:
    """Classify the rows from `top` on. `first_number` is the first of them that holds a number."""
    sample = cells.take(slice(first_number, first_number + JUDGED_ROWS))
    has_number = (sample.kinds == NUMBER).any(axis=1)
    records = Records(sample if has_number.all() else sample.take(np.flatnonzero(has_number)))

    places = _places_to_classify(top, first_number, len(cells))
    rows: list[FileRow] = []
    roles: list[Role] = []
    under_header = False
    for row in _read_as_needed(cells, places, first_number):
        rows.append(row)
        role = classify(row, records, under_header=under_header)
        if role is Role.RECORD:
            break
        roles.append(role)
        is_short_pair = row.is_pair and min(records.lengths) > 2
        under_header |= role in _NAMING_ROLES and records.are_headed_by(row) and not is_short_pair
        under_header &= not (row.opens_data and len(rows[-2:][0].filled) < 3)
    else:  # no row is plainly a record, so every number is kept
        del roles[places.index(first_number) :]

    count = _length_of_heading(rows, roles, records)
    for i in range(count):
        if _is_key_and_value(rows[i : count + 1], roles[i + 1 : count], records, top > 0):
            roles[i] = Role.NOTE
    start = places[count - 1] + 1 if count else top
    return Heading(records, start, rows[:count], roles[:count], first_record=rows[count])


def _is_key_and_value(
    rows: list[FileRow], roles_between: list[Role], records: Records, follows_settings: bool
) -> bool:
    """Whether the first row is a setting such as "Lamp,off". The last is the first record."""
    row = rows[0]
    if row.numbers or (len(row.filled) > 2 and not row.is_between_blanks):
        return False
    is_divided = has_gap(rows) or Role.NOTE in roles_between
    if row.is_title and row.has_key and is_divided:
        return True
    if any(each.opens_data or (follows_settings and each.is_section_mark) for each in rows[1:]):
        return True
    has_long_names = len(row.phrases) > 1 or row.filled[-1].endswith((")", "]"))
    fits = records.are_spanned_by(row) or (has_long_names and records.are_headed_by(row))
    return is_divided and not fits


def _length_of_heading(rows: list[FileRow], roles: list[Role], records: Records) -> int:
    """How many rows are left once the records without numbers are taken off the end.

    Words under a full header are such a record if their label fits the others: "Ann,sick,away".
    """
    count = _count_above_empty_records(roles)
    length = count
    for i in reversed(range(1, count)):
        is_words = roles[i] in (Role.NAMES, Role.EMPTY_RECORD)
        if not (is_words and records.start_labels_like(rows[i])):
            break
        has_units = i > 1 and roles[i - 1] is Role.UNITS
        header = rows[i - 1 - has_units]
        if records.are_titled_by(header) or not records.are_fully_headed_by(header, rows[i]):
            continue
        # Two words such as "Station,Oslo" may be a setting, so the row below must fit closely.
        is_sure = has_units or (len(header.filled) > 2 and not header.is_sentence)
        is_close = rows[i].line == header.next_line and not records.exclude_label_of(rows[i])
        if is_sure or is_close:
            length = i
    return _count_above_empty_records(roles[:length])


def _count_above_empty_records(roles: list[Role]) -> int:
    return max((i + 1 for i, role in enumerate(roles) if role is not Role.EMPTY_RECORD), default=0)


def _places_to_classify(top: int, first_number: int, row_count: int) -> list[int]:
    """The first rows, and those around the first number. A long stretch between them is skipped."""
    near_number = max(top, first_number - MOST_HEADING_ROWS)
    at_top = range(top, min(top + MOST_HEADING_ROWS, near_number))
    return [*at_top, *range(near_number, min(first_number + MOST_HEADING_ROWS, row_count))]


def _read_as_needed(cells: Cells, places: list[int], first_number: int) -> Iterator[FileRow]:
    """The first number is nearly always in a record, so the rows below it are seldom read."""
    count = places.index(first_number) + 1
    yield from read_rows(cells, np.array(places[:count]))
    yield from read_rows(cells, np.array(places[count:], np.intp))
