"""What one row is, judged by its own cells and by the records below it.

`Records` describes the first rows of data: which columns hold numbers, and how their labels are
written. `classify` compares a row with that description.
"""

import re
from enum import Enum, auto
from itertools import compress, pairwise

import numpy as np

from regress_compat._files.cells import BLANKS, EMPTY, MISSING, NUMBER, TEXT
from regress_compat._files.layout.file_rows import UNIT, FileRow, read_rows
from regress_compat._files.layout.records import NAME_OF_LABELS, UNITS_LABEL, Records, are_years

_READING = re.compile(
    r"[<>≤≥＜＞~≈]=? ?(\d[\d.,]*|LO[DQ]|M?DL)|\d[\d.,]*[%*L]|N\.?D\.?|BDL|BQL|trace|not \w+"
    r"|missing|lost|broken|fail(ed)?|err|(?-i:ERROR)|none|nil|absent|unknown|no data"
    r"|over(flow)?|OVRFLW|saturated|pending|spil(t|led)|excluded|skipped"
    r"|[nk]\.[a-z]\.|未检出|未测|缺测|缺失|痕量|丢失|无",
    re.IGNORECASE,
)
"""What people write in a column of numbers where they have no plain number."""
_NAME_BEFORE_UNIT = r"[^\W\d]+[(\[（]|([A-Z][a-z]{3,}|[\u4e00-\u9fff]{2,})([%℃]|/[^\u4e00-\u9fff])"
_UNIT = re.compile(rf"[(\[（].*[)\]）]|(?!{_NAME_BEFORE_UNIT})({UNIT})")
"""A unit alone, and not a name with its unit, as "T(°C)", "Yield%" and "Depth/m" are."""
_TIME_LABEL = re.compile(r"years?|yr|time|t|x|jahr|année|año|年份?|年度|时间", re.IGNORECASE)
"""Years after such a label are a variable that is written along a row."""


class Role(Enum):
    RECORD = auto()
    """A row of data."""
    EMPTY_RECORD = auto()
    """A row of data without numbers, unless a header follows it: "Rome,n/a,ND"."""
    NAMES = auto()
    """Words above the columns of numbers."""
    NUMBERED_NAMES = auto()
    """Names of which some are numbers: "city,2019,2020"."""
    UNITS = auto()
    NOTE = auto()
    """A title, a remark or a ruled line."""


def classify(row: FileRow, records: Records, *, under_header: bool) -> Role:
    """The role of a row. Under a header, a row is data unless it is plainly something else."""
    if row.numbers:
        return _classify_with_numbers(row, records, under_header)
    if _is_ruled_line(row) or (row.is_section_mark and not _may_name_one_column(row, records)):
        return Role.NOTE
    if records.include_label_of(row):
        return Role.RECORD if under_header else Role.EMPTY_RECORD

    words = records.words_of(row)
    if not words:
        return _classify_beside_numbers(row, records, under_header)
    return _classify_words(row, words, records, under_header)


def _may_name_one_column(row: FileRow, records: Records) -> bool:
    """Above a single column, a mark such as "data" is its name."""
    is_word = " ".join(row.filled).isalpha() and row.filled != ["XYDATA"]
    return is_word and sum(records.is_used) == 1


def _classify_beside_numbers(row: FileRow, records: Records, under_header: bool) -> Role:
    """The role of a row that has no words in the columns of numbers."""
    if under_header and _has_units_above_labels(row, records):
        return Role.UNITS
    if records.have_phrases_like(row) and not (under_header or MISSING in row.kinds):
        return Role.NAMES  # long labels have pushed the numbers beyond these words
    has_marks = MISSING in compress(row.kinds, records.is_numeric)
    # Only the first line is more likely a title than a label without values.
    may_be_record = under_header or (row.line > 1 and records.could_have_label_of(row))
    is_record = has_marks or (may_be_record and not row.has_key)
    return Role.EMPTY_RECORD if is_record else Role.NOTE


def _classify_words(row: FileRow, words: list[str], records: Records, under_header: bool) -> Role:
    """The role of a row that has these words in the columns of numbers."""
    if under_header and words == ["error"]:  # at the top, this is more likely a name
        return Role.EMPTY_RECORD
    may_be_labelled = records.have_keys or not _is_key_and_word(row)
    if are_readings(words) and may_be_labelled and (under_header or _cannot_be_names(row, records)):
        return Role.EMPTY_RECORD
    if _is_key_and_word(row) and not (under_header and records.have_keys):
        return Role.NOTE
    is_title = len(row.filled) == 1 and row.kinds[records.first_column] == TEXT
    if is_title and not records.are_named_by(row):
        return Role.NOTE
    unit_count = sum(bool(_UNIT.fullmatch(word)) for word in words)
    if 2 * unit_count > len(words):
        return Role.UNITS

    if not under_header or row.is_comment:
        return Role.NAMES
    marks = compress(row.texts, np.equal(row.kinds, MISSING) & records.is_numeric)
    is_like_records = repeats_a_reading(row, records) or records.share_a_word_with(row)
    is_like_records |= any(len(mark) > 1 for mark in marks)  # a lone dash may be a unit
    return Role.EMPTY_RECORD if is_like_records else Role.NAMES


def are_units(words: list[str]) -> bool:
    return all(map(_UNIT.fullmatch, words))


def are_readings(words: list[str]) -> bool:
    return all(map(_READING.fullmatch, words))


def may_be_record(row: FileRow, records: Records) -> bool:
    """Whether a row of words repeats one, or has a mark such as "n/a" or "ND" among them."""
    words = records.words_of(row)
    has_mark = MISSING in row.kinds or any(map(_READING.fullmatch, words))
    has_repeats = len(set(words)) < len(words) and records.could_have_label_of(row)
    return has_mark or has_repeats or repeats_a_reading(row, records)


def repeats_a_reading(row: FileRow, records: Records) -> bool:
    """Names differ from each other, so "Rome,wet,wet" is more likely a record.

    But ",score,score" and "unit,head,head" do not start as records do.
    """
    words = records.words_of(row)
    first = row.texts[records.first_column]
    starts_as_record = bool(first) and not UNITS_LABEL.fullmatch(first)
    return starts_as_record and len(words) > 1 and len(set(words)) == 1


def _cannot_be_names(row: FileRow, records: Records) -> bool:
    """Readings may be names too, as in "age,<18,>65" and "5%,10%"."""
    words = records.words_of(row)
    has_repeats = len(set(words)) < len(words)
    may_be_classes = len(words) > 1 and bool(re.search(r"\d", "".join(words)))
    is_labelled_alike = records.could_have_label_of(row) and not may_be_classes
    return has_repeats or is_labelled_alike or not (records.label_of(row) or "%" in "".join(words))


def _has_units_above_labels(row: FileRow, records: Records) -> bool:
    """Whether the row is ",-" above labels, or units that blanks have moved into their columns."""
    if records.label_column is None:
        return False
    return row.filled == ["-"] or (row.is_between_blanks and are_units(row.filled))


def _is_key_and_word(row: FileRow) -> bool:
    """Whether the row is like "Mode:,auto" or "Mode = auto", and not like "Time:,Load:"."""
    signs = [text.endswith((":", "=")) for text in row.filled]
    return signs in ([True, False], [False, True, False])


def _is_ruled_line(row: FileRow) -> bool:
    text = "".join(row.texts)
    is_missing_mark = row.filled == ["--"]
    return len(text) > 1 and not is_missing_mark and not text.strip("-–—=_+:*")


def _classify_with_numbers(row: FileRow, records: Records, under_header: bool) -> Role:
    if records.include_label_of(row):
        return Role.RECORD
    if _numbers_are_names(row, records, under_header):
        return Role.NUMBERED_NAMES
    starts_with_label = records.label_column == 0 and records.start_labels_like(row)
    if not (under_header and starts_with_label) and _numbers_are_within_names(row, records):
        return Role.NUMBERED_NAMES

    words = records.words_of(row)
    if _is_note_with_numbers(row, records, under_header):
        return Role.NOTE
    if are_readings(words):
        return Role.RECORD
    has_fractions = not all(number.is_integer() for number in row.numbers)
    if under_header or len(words) < len(row.numbers):
        return Role.RECORD
    if has_fractions and (row.starts_with_number or records.label_of(row)):
        return Role.RECORD
    if row.starts_with_number and not row.is_between_blanks:  # "1,wet", but not "2024 survey"
        return Role.RECORD
    is_alike = records.are_filled_by(row) and not records.exclude_label_of(row)
    if row.is_between_blanks and not row.starts_with_number:  # "New York 12", not "Run 3 of 12"
        is_alike = records.could_have_label_of(row) and TEXT not in row.kinds[len(words) + 1 :]
        is_alike |= (
            records.have_phrases_like(row) and row.phrases[1:] == row.filled[-len(row.numbers) :]
        )
    if is_alike and not are_years(row.numbers):
        return Role.RECORD
    return Role.NUMBERED_NAMES if records.are_named_by(row) else Role.NOTE


def _is_note_with_numbers(row: FileRow, records: Records, under_header: bool) -> bool:
    """Whether a key makes a row a note. "left:,1,2" may still be a record."""
    if not records.is_keyed_note(row):
        return False
    words = records.words_of(row)
    if records.cells.separator == BLANKS and (words or row.is_comment):
        return True
    return bool(words) or not (under_header or records.have_keys)


def _numbers_are_names(row: FileRow, records: Records, under_header: bool) -> bool:
    """Whether a row is the top edge of a two-way table, with a corner that is not a number."""
    if len(row.numbers) < 2 or row.line == records.cells.lines[-1]:
        return False
    corner = records.first_column
    corner_kind = row.kinds[corner]
    if corner_kind == NUMBER or _TIME_LABEL.fullmatch(row.texts[corner]):
        return False
    kinds_below = records.cells.kinds[records.cells.lines > row.line, corner]

    if are_years(row.numbers) and not records.hold_years_under(row):
        if corner_kind != TEXT:
            return bool(kinds_below[0] != EMPTY)
        # Between blanks, what passes for a header above may well be a title.
        return not under_header or records.cells.separator == BLANKS
    if corner_kind == EMPTY and kinds_below.any() and _numbers_replicates(row, records):
        return True
    if under_header:
        return False
    if corner_kind == TEXT:  # "sample,400,500,600" above "S1,…"
        return are_evenly_spaced(row.numbers) and records.exclude_label_of(row)
    if records.label_column is not None:  # ",0.1,1,10" above "Rome,…"
        is_rising = all(before < after for before, after in pairwise(row.numbers))
        return is_rising and bool((kinds_below == TEXT).all())
    # What pandas writes for a frame without names: ",0,1,2" above "0,…"
    return row.numbers == list(range(len(row.numbers))) and bool(kinds_below.all())


def _numbers_are_within_names(row: FileRow, records: Records) -> bool:
    """Whether wide gaps set names such as "Run 1" above the columns."""
    start_with_words = all(phrase[0].isalpha() for phrase in row.phrases)
    is_reading = any(map(_READING.fullmatch, row.phrases)) or MISSING in row.kinds
    is_reading |= not np.isfinite(row.numbers).all()  # NaN and Inf start as words do
    return start_with_words and not (is_reading or row.has_key) and records.have_phrases_like(row)


def _numbers_replicates(row: FileRow, records: Records) -> bool:
    """Whether the row counts 1, 2, 3, perhaps anew for each group, above numbers that cannot."""
    counts_on = all(after in (1, before + 1) for before, after in pairwise([0, *row.numbers]))
    below = records.numbers_under(row)
    is_no_count = (below % 1 > 0) | (below < 0) | (below > 2 * len(row.numbers))
    return counts_on and row.numbers[1] == 2 and bool(is_no_count[:, 0].any())


def are_evenly_spaced(numbers: list[float]) -> bool:
    steps = {round(after - before, 9) for before, after in pairwise(numbers)}
    return len(numbers) > 2 and len(steps) == 1 and 0 not in steps


def _is_whole_above_fractions(row: FileRow, records: Records) -> bool:
    """Whether the row's numbers are written as counts or years, and all below them are not."""
    are_counts = all(map(str.isdigit, compress(row.texts, np.equal(row.kinds, NUMBER))))
    below = records.numbers_under(row)
    return are_counts and min(row.numbers) > 0 and not (below % 1 == 0).any()


def has_years_for_names(row: FileRow, records: Records) -> bool:
    """Whether a record is like "Site,2018", or has years above numbers that are not."""
    if NAME_OF_LABELS.fullmatch(records.label_of(row)) and not records.include_label_of(row):
        return bool(row.numbers) and are_years(row.numbers)
    if not row.numbers or row.line == records.cells.lines[-1] or not are_years(row.numbers):
        return False
    if len(row.numbers) == 1 and not _is_whole_above_fractions(row, records):
        return False
    is_variable = bool(_TIME_LABEL.fullmatch(records.label_of(row)))
    return TEXT in row.kinds and not (is_variable or records.hold_years_under(row))


def may_be_heading(row: FileRow, records: Records) -> bool:
    """Whether a first record could as well be a setting, a title or a header of numbers."""
    label = records.label_of(row)
    is_key_and_value = row.is_setting and row.filled[1:] == [label]
    if len(records.cells) < 3 or (records.include_label_of(row) and not is_key_and_value):
        return False
    last = read_rows(records.cells, slice(-1, None))[0]
    is_code = ["0" in each.stem[0] for each in (row, last)]
    has_other_form = len(row.filled) != len(last.filled) or is_code == [False, True]
    if row.is_setting and has_other_form:
        return True  # "Table 3 results", or "Delay,6" above "P1,5"
    if NAME_OF_LABELS.fullmatch(label):
        return True  # "Site,2018" above "Rome,1.5"
    if row.numbers and not row.starts_with_number and _is_whole_above_fractions(row, records):
        return True
    if len(row.numbers) < 2:
        is_year = bool(row.numbers) and are_years(row.numbers)
        return is_year and TEXT in last.kinds and not records.hold_years_under(row)
    if label:
        is_series = are_evenly_spaced(row.numbers) or (
            are_years(row.numbers) and abs(row.numbers[1] - row.numbers[0]) == 1
        )
        return is_series and not _TIME_LABEL.fullmatch(label)
    # What pandas writes for a frame without names or index: "0,1,2" above fractions.
    counts_columns = len(row.numbers) > 2 and row.numbers == list(range(len(row.kinds)))
    return counts_columns and bool((records.cells.numbers[1:] % 1 > 0).any(axis=0).all())
