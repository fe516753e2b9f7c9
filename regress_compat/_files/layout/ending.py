"""Where the data end: records without numbers may follow the last number, and notes precede it."""

import re

import numpy as np

from regress_compat._files.cells import BLANKS, NUMBER, TEXT, Cells, row_span
from regress_compat._files.layout.doubts import Doubt
from regress_compat._files.layout.file_rows import SMALL_WORD, FileRow, read_rows
from regress_compat._files.layout.heading import MOST_HEADING_ROWS, Heading
from regress_compat._files.layout.preamble import Preamble, signs_of_setting
from regress_compat._files.layout.records import Records
from regress_compat._files.layout.rows import Role, are_readings, classify

_VALUE_IN_WORDS = re.compile(f"(?!end){SMALL_WORD.pattern}")
"""Just below a single column, "spilt" is a value, while "Notes" and "end" are not."""


def find_end(
    cells: Cells, stop: int, heading: Heading, preamble: Preamble
) -> tuple[int, list[Doubt]]:
    """The place just past the data, and any doubt of it. `stop` is just past the last number."""
    stop = _above_footnotes(cells, stop, heading)
    place, are_notes = _find_notes(cells, stop, heading, has_preamble=bool(preamble.heading))
    if are_notes and not preamble.doubtful_line:
        end = place
        treatment = "left out as notes, though they hold numbers. If they are data, give a Range"
    else:
        end = end_of_records(cells, stop, heading.records)
        if place == stop < end:
            place = _first_doubtful_record(cells, stop, end, heading.records)
        if place == end:
            return end, []
        last = cells.name_row(place - 1)
        treatment = f"read as data, but they could be notes. If they are, end the Range at {last}"

    message = f"{cells.name_row(place)} and those after it are {treatment}."
    return end, [Doubt(int(cells.lines[place]), message)]


def _above_footnotes(cells: Cells, stop: int, heading: Heading) -> int:
    """The place past the last number, but for those that blanks have split from footnotes."""
    while cells.separator == BLANKS and stop - 1 > heading.start:
        row = read_rows(cells, slice(stop - 1, stop))[0]
        if not _is_footnote(row, heading.records):
            break
        stop = row_span(cells.kinds[: stop - 1] == NUMBER).stop
    return stop


def _is_footnote(row: FileRow, records: Records) -> bool:
    """Below records without labels, any sentence is one."""
    is_sentence = row.is_sentence and row.kinds.count(TEXT) > 2 and records.label_column is None
    return (row.is_footnote or is_sentence) and not records.include_label_of(row)


def _first_doubtful_record(cells: Cells, stop: int, end: int, records: Records) -> int:
    """The first of the records without numbers that could be a note, or else their end."""
    rows = read_rows(cells, slice(stop, min(end, stop + MOST_HEADING_ROWS)))
    for place, row in enumerate(rows, stop):
        label = records.label_of(row)
        is_lone_label = row.filled == [label] and len(label) > 1
        has_no_separator = cells.unsplit([place]) == [label]
        is_unlike = " " in label or not records.could_have_label_of(row)
        may_be_remark = is_lone_label and (has_no_separator or is_unlike)
        is_split_phrase = len(row.phrases) == 1 and len(row.filled) > 1
        may_be_remark |= is_split_phrase and not records.words_of(row)
        if (may_be_remark or cells.follows_a_gap(place)) and not records.include_label_of(row):
            return place
    return end


def _find_notes(cells: Cells, stop: int, heading: Heading, has_preamble: bool) -> tuple[int, bool]:
    """Where notes with numbers may start, and whether they surely do.

    That is at a section mark, or at a break below which all rows are unlike the records.
    """
    found = (stop, False)
    top = max(stop - MOST_HEADING_ROWS, heading.start + 1)
    if TEXT not in cells.kinds[stop - 1] or not cells.take(slice(top - 1, stop)).has_break():
        return found
    records = heading.records
    signs = 2
    have_keys = not records.have_keys
    for place, row in reversed(list(enumerate(read_rows(cells, slice(top, stop)), top))):
        if row.is_section_mark:
            return place, signs > 1 and stop - place <= place - heading.start
        if row.numbers:
            if row.is_series or row.starts_with_number or records.include_label_of(row):
                break
            signs = min(signs, signs_of_setting(row, records))
            have_keys &= records.is_keyed_note(row)
        is_break = records.are_titled_by(row) or cells.follows_a_gap(place)
        if is_break and (signs or (has_preamble and place == stop - 1)):
            found = (place, have_keys)
    return found


def end_of_records(cells: Cells, stop: int, records: Records) -> int:
    """Where the data end. `stop` is just past the last number, but empty records may follow."""
    if stop == len(cells):
        return stop
    # A long tail is data but for its end, so only that is looked at.
    first = max(stop, len(cells) - MOST_HEADING_ROWS)
    stop = first
    for place, row in enumerate(read_rows(cells, slice(first, None)), first):
        touches = place == stop and not cells.follows_a_gap(place)
        is_bare = row.is_title and not cells.ends_with_separator(place)
        is_note = is_bare and not (touches or records.include_label_of(row))
        if not is_note and _is_last_record(row, records, touches):
            stop = place + 1
    return stop


def _is_last_record(row: FileRow, records: Records, touches_data: bool) -> bool:
    """Whether a row below the last number is a record whose numbers are missing."""
    if records.include_label_of(row):
        return True
    if row.is_section_mark or _is_footnote(row, records):
        return False
    if row.has_key and TEXT in row.kinds and not are_readings(row.filled[1:2] or [""]):
        return False
    role = classify(row, records, under_header=True)
    is_label_alone = len(row.filled) == 1 and bool(records.label_of(row))
    if is_label_alone:
        is_word = any(map(str.isalnum, row.filled[0]))
        return records.could_have_label_of(row) or (touches_data and is_word)
    if row.is_title and sum(records.is_used) == 1 and _VALUE_IN_WORDS.fullmatch(row.filled[0]):
        return touches_data
    if role is Role.EMPTY_RECORD:
        return touches_data or any(row.kinds[j] for j in np.flatnonzero(records.is_numeric))
    fits = records.could_have_label_of(row) and records.are_filled_by(row)
    return fits or (touches_data and len(row.filled) > 1)
