"""What may be data in a file's heading, or a heading in its data."""

import re
from collections.abc import Iterator
from itertools import compress
from typing import NamedTuple

import numpy as np

from regress_compat._files.cells import MISSING, NUMBER, Cells
from regress_compat._files.layout.file_rows import SMALL_WORD, FileRow
from regress_compat._files.layout.heading import Heading
from regress_compat._files.layout.rows import (
    Role,
    are_readings,
    has_years_for_names,
    may_be_heading,
    repeats_a_reading,
)

_SHORT_NAME = re.compile(r"[^\W\d]+( ?\d+)?|.*[)\]）]")
"""One word, perhaps with a number, or anything with a unit in brackets."""


class Doubt(NamedTuple):
    """A warning that a line may have been taken for the wrong thing."""

    line: int
    message: str


def doubts_of_heading(cells: Cells, heading: Heading, doubtful_line: int) -> Iterator[Doubt]:
    first = heading.first_record
    if _may_be_title(first, heading):
        doubtful_line = max(doubtful_line, first.next_line)
    if doubtful_line > first.line:
        yield Doubt(
            first.line,
            f"the rows above {cells.name_line(doubtful_line)} are read as data, but they could be "
            f"notes or settings. If they are, pass HeaderLines={doubtful_line - 1}.",
        )
    for row in heading.rows:
        if row.numbers and not row.is_remark:
            place = int(cells.lines.searchsorted(row.line))
            yield doubt_of_number(cells, place, "a heading")
            return

    record = _possible_value(heading) or _possible_record(heading)
    if record:
        yield Doubt(
            record.line,
            f"{cells.name_line(record.line)} has no numbers, so it is left out as part of the "
            f"heading. If it is data, {_remedy(heading, record.line)}.",
        )
    is_headed = heading.name_rows or first.line != heading.records.cells.lines[0]
    may_be_names = not is_headed and may_be_heading(first, heading.records)
    may_be_names |= has_years_for_names(first, heading.records)
    if not doubtful_line and (may_be_names or _may_be_last_setting(first, heading)):
        yield Doubt(
            first.line,
            f"{cells.name_line(first.line)} is read as data, but it could be a setting, a title "
            f"or a header of numbers. If it is, pass HeaderLines={first.line}.",
        )


def _may_be_last_setting(first: FileRow, heading: Heading) -> bool:
    """Whether the first record is "Gain,2" below "Lamp,off", and most others are longer."""
    is_pair = len(first.filled) == 2 and first.is_setting
    is_placed = bool(heading.rows) and heading.rows[-1].is_pair
    if first.is_between_blanks:  # there "Table 1" falls into two cells, and a footnote into many
        follows_setting = is_placed and heading.rows[-1].has_common_key
        is_placed = follows_setting or (first.is_sentence and len(heading.records.cells) > 3)
    lengths = np.count_nonzero(heading.records.cells.kinds[1:], axis=1)
    is_unlike = len(lengths) > 1 and not heading.records.include_label_of(first)
    return is_pair and is_placed and is_unlike and bool(np.median(lengths) > 2)


def _may_be_title(first: FileRow, heading: Heading) -> bool:
    """Whether the first record has no values, with no header above that cannot be a setting."""
    records = heading.records
    has_values = any(compress(first.kinds, records.is_numeric))
    if (has_values and not first.is_title) or records.include_label_of(first):
        return False
    if not heading.name_rows:
        return True
    header = heading.name_rows[-1]
    could_be_label = records.could_have_label_of
    return header.is_pair and (could_be_label(header) or not could_be_label(first))


def _possible_record(heading: Heading) -> FileRow | None:
    """The first row of the heading that has what a record has, but for its numbers."""
    records = heading.records
    line_below_header = None
    for row, role in zip(heading.rows, heading.roles, strict=True):
        follows_header = row.line == line_below_header
        is_note = row.is_note_above(heading.first_record)
        is_names = role is Role.NAMES and records.are_headed_by(row) and not is_note
        words = records.words_of(row)
        is_last = row is heading.rows[-1]
        if is_names and (are_readings(words) or (is_last and repeats_a_reading(row, records))):
            return row
        may_be_values = words == ["error"] or records.share_a_word_with(row)
        if is_names and is_last and may_be_values and records.start_labels_like(row):
            return row
        if role is Role.NOTE:
            is_placed = row.next_line == heading.first_record.line
            is_placed &= not (is_note or row.is_section_mark)
        else:
            is_placed = follows_header
        is_other_label = records.exclude_label_of(row) and not is_names
        if is_placed and records.start_labels_like(row) and not is_other_label:
            return row
        if follows_header or (is_names and records.are_all_named_by(row)):
            line_below_header = row.next_line
    return None


def _possible_value(heading: Heading) -> FileRow | None:
    """Small words between the header and the first record, such as "faulty", may be values."""
    if len(heading.rows) < 2 or heading.roles[-1] is Role.UNITS:
        return None
    above, row = heading.rows[-2:]
    records = heading.records
    words = records.words_of(row)
    touch = row.line == above.next_line and row.next_line == heading.first_record.line
    if touch and row.is_between_blanks and MISSING in row.kinds and len(row.phrases) > 1:
        return row  # blanks have split its words, and moved "NA" out of its column
    small_words = [text for text in row.filled if len(text) > 1 and SMALL_WORD.fullmatch(text)]
    is_like_names = len(row.filled) == len(small_words) > 1
    if not (touch and words) or words != small_words or is_like_names:
        return None

    if sum(records.is_used) == 1:  # here the word may also be the name, below a title
        follows_header = bool(_SHORT_NAME.fullmatch(" ".join(above.filled)))
    else:
        follows_header = len(above.filled) > 1 and records.are_fully_headed_by(above, row)
    follows_header |= heading.roles[-2] is Role.UNITS
    return row if follows_header else None


def _remedy(heading: Heading, line: int) -> str:
    has_names_above = any(row.line < line for row in heading.name_rows)
    if has_names_above:
        return "write NaN in place of its words"
    return f"pass HeaderLines={line - 1}"


def doubt_of_number(cells: Cells, row: int, taken_for: str) -> Doubt:
    line = int(cells.lines[row])
    column = int((cells.kinds[row] == NUMBER).argmax())
    return Doubt(
        line,
        f"{cells.name_cell(row, column)} is left out, as its row was taken for {taken_for}. "
        f"If it is data, pass HeaderLines={line - 1}.",
    )
