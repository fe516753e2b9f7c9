"""Where the data start and end.

`rows` classifies a row, `heading` applies that from the top down to the first record, and
`preamble` decides whether the first numbers come before the table. The data then run from the
first record to the last, whatever lies between. A choice that could be wrong comes with a `Doubt`.
"""

from dataclasses import replace
from itertools import compress
from typing import NamedTuple

import numpy as np

from regress_compat._files.cells import BLANKS, NUMBER, TEXT, Cells, row_span
from regress_compat._files.layout.doubts import Doubt, doubt_of_number, doubts_of_heading
from regress_compat._files.layout.ending import end_of_records, find_end
from regress_compat._files.layout.file_rows import FileRow, read_rows
from regress_compat._files.layout.heading import (
    JUDGED_ROWS,
    MOST_HEADER_ROWS,
    MOST_HEADING_ROWS,
    Heading,
    read_heading,
)
from regress_compat._files.layout.preamble import Preamble, find_preamble
from regress_compat._files.layout.rows import Role, are_readings, may_be_heading


class Layout(NamedTuple):
    """Three parts with the same columns and no empty row."""

    heading: Cells
    body: Cells
    footer: Cells
    name_rows: list[FileRow]
    """The rows of the heading that could name the columns."""
    doubts: list[Doubt]
    first_table: Cells
    """The body down to the header of another table, such as a summary, if it has one."""
    is_header_divided: bool = False

    def with_first_row_as_names(self) -> "Layout":
        body = self.body.take(slice(1, None))
        return self._replace(
            heading=self.body.take(slice(1)),
            body=body,
            name_rows=read_rows(self.body, slice(1)),
            doubts=[],
            first_table=_first_table(body),
        )


def find_layout(cells: Cells, *, seek_heading: bool = True) -> Layout:
    cells = _with_spacing(cells.without_empty_rows())
    is_number = cells.kinds == NUMBER
    numbered = row_span(is_number)
    if not numbered.stop:
        return _layout_of_text(cells, _first_wide_row(cells) if seek_heading else None)
    if is_number[0].all() and is_number[-1, 0] and not _counts(cells):
        return _split(cells, 0, len(cells), [], [])

    first = numbered.start
    if not seek_heading:
        records = read_heading(cells, first, first).records
        return _split(cells, 0, end_of_records(cells, numbered.stop, records), [], [])

    preamble = find_preamble(cells, first)
    if preamble.heading and _has_units_below_numbered_names(cells, first):
        preamble = Preamble()
    heading = preamble.heading or read_heading(cells, 0, first)
    header = _header_of_rows_of_words(cells, first, numbered.stop - first)
    if header is not None and not preamble.heading and not _ends_as_a_header(heading):
        return _layout_of_text(cells, header)

    doubts = list(doubts_of_heading(cells, heading, preamble.doubtful_line))
    if preamble.heading and not preamble.is_certain:
        doubts.insert(0, doubt_of_number(cells, first, "a note above the table"))
    stop, doubts_below = find_end(cells, numbered.stop, heading, preamble)
    layout = _split(cells, heading.start, stop, heading.name_rows, doubts + doubts_below)
    return layout._replace(is_header_divided=heading.is_header_divided)


def starts_with_numbered_names(cells: Cells, *, under_header: bool) -> bool:
    """Whether the first row, which holds a number, could be like "city,2019,2020"."""
    if under_header and cells.kinds[0, 0]:  # a second row of names leaves the corner empty
        return False
    heading = read_heading(cells, 0, 0)
    if heading.rows:
        return heading.roles[0] is Role.NUMBERED_NAMES
    return not under_header and may_be_heading(heading.first_record, heading.records)


def _has_units_below_numbered_names(cells: Cells, first_number: int) -> bool:
    """Whether the first number is in a header like "Run 1  Run 2" or "Site,2018,2019"."""
    heading = read_heading(cells, 0, first_number)
    if heading.roles[-2:] != [Role.NUMBERED_NAMES, Role.UNITS]:
        return False
    names, units = heading.rows[-2:]
    records = heading.records
    has_several_numbers = len(names.numbers) > 1 and records.are_spanned_by(names)
    is_header = has_several_numbers or records.have_phrases_like(names)
    return is_header and units.line == names.next_line


def _with_spacing(cells: Cells) -> Cells:
    """If an empty line follows every row, it divides nothing."""
    steps = np.diff(cells.lines[:JUDGED_ROWS])
    return replace(cells, spacing=2) if len(steps) > 1 and steps.min() == 2 else cells


def _split(
    cells: Cells, start: int, stop: int, names: list[FileRow], doubts: list[Doubt]
) -> Layout:
    body = cells.take(slice(start, stop))
    return Layout(
        heading=cells.take(slice(start)),
        body=body,
        footer=cells.take(slice(stop, None)),
        name_rows=names,
        doubts=doubts,
        first_table=_first_table(body),
    )


def _first_table(body: Cells) -> Cells:
    """Another table starts at distinct words that follow an empty row and stand above numbers."""
    if not len(body) or body.lines[-1] - body.lines[0] < len(body):
        return body
    after_gaps = np.flatnonzero(np.diff(body.lines[:-1]) > body.spacing) + 1
    after_gaps = after_gaps[~(body.kinds[after_gaps] == NUMBER).any(axis=1)]
    is_name = (body.kinds[after_gaps] == TEXT) & (body.kinds[after_gaps + 1] == NUMBER)
    candidates = after_gaps[is_name.sum(axis=1) > 1][:MOST_HEADING_ROWS]
    for place, row in zip(candidates, read_rows(body, candidates), strict=True):
        words = list(compress(row.texts, body.kinds[place + 1] == NUMBER))
        if len(set(words)) > 1 and not are_readings(words):
            return body.take(slice(place))
    return body


def _counts(cells: Cells) -> bool:
    """Whether the first row starts 0, 1, 2, as a header of column numbers would."""
    return cells.numbers[0, :3].tolist() == [0, 1, 2]


def _layout_of_text(cells: Cells, header: int | None) -> Layout:
    """The layout of a table that is mostly text: all below its header is data."""
    if header is None:
        return _split(cells, 0, len(cells), [], [])
    return _split(cells, header + 1, len(cells), read_rows(cells, slice(header, header + 1)), [])


def _first_wide_row(cells: Cells) -> int | None:
    """The first row with several cells, or else the very first: a title has only one."""
    if not len(cells):
        return None
    return int((np.count_nonzero(cells.kinds, axis=1) > 1).argmax())


def _header_of_rows_of_words(cells: Cells, first_number: int, rows_of_numbers: int) -> int | None:
    """The header above a run of equally long rows of words, if the run is too long for a header.

    Such a run is the start of a table whose first number comes late.
    """
    if first_number <= max(MOST_HEADER_ROWS, rows_of_numbers) or cells.separator == BLANKS:
        return None
    if rows_of_numbers > 1 and TEXT not in cells.kinds[first_number:]:
        return None  # the words do not go on beside the numbers
    lengths = np.count_nonzero(cells.kinds[:first_number], axis=1)
    follows_on = ~cells.follows_a_gap(np.arange(1, first_number)) & (lengths[:-1] > 1)
    breaks = np.flatnonzero(~follows_on)
    header = int(breaks[-1]) + 1 if len(breaks) else 0
    if first_number - header <= max(MOST_HEADER_ROWS, rows_of_numbers):
        return None
    if lengths[header] < lengths[-1] or read_rows(cells, slice(header, header + 1))[0].has_key:
        return None
    return header


def _ends_as_a_header(heading: Heading) -> bool:
    """Whether the last rows of the heading have units, a note, or another kind of label."""
    last = slice(-MOST_HEADER_ROWS, None)
    has_other_label = any(map(heading.records.exclude_label_of, heading.rows[last]))
    return has_other_label or not {Role.UNITS, Role.NOTE}.isdisjoint(heading.roles[last])
