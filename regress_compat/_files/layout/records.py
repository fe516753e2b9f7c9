"""What the records of a file have in common. A record is a row of data."""

import re
import unicodedata
from functools import cached_property
from itertools import compress, pairwise

import numpy as np

from regress_compat._files.cells import EMPTY, NUMBER, TEXT, Cells
from regress_compat._files.layout.file_rows import KEY, FileRow, label_pattern, read_rows
from regress_compat._numerics.floats import Floats

_SAMPLED_LABELS = 8
"""The records whose text is compared with a row's. This only bounds the time."""
_FIRST_YEAR = 1800
_LAST_YEAR = 2100
_LONGEST_STEP_IN_YEARS = 10
"""Yearbooks list every year, or every fifth or tenth."""

NAME_OF_LABELS = re.compile(
    r"name|id|label|sample|site|station|city|country|region|subject|species|item|group|month|date"
    r"|名称|姓名|地区|城市|样品|编号",
    re.IGNORECASE,
)
UNITS_LABEL = re.compile(r"units?|单位", re.IGNORECASE)


class Records:
    """What some rows that hold numbers have in common."""

    def __init__(self, cells: Cells) -> None:
        self.cells = cells
        number_counts = (cells.kinds == NUMBER).sum(axis=0).tolist()
        text_counts = (cells.kinds == TEXT).sum(axis=0).tolist()
        counts = list(zip(number_counts, text_counts, strict=True))

        self.is_numeric = [numbers >= max(texts, 1) for numbers, texts in counts]
        # A column of remarks or of side calculations is mostly empty, and need not have a name.
        most = max(number_counts)
        self.is_main = [numbers >= max(texts, most / 2) for numbers, texts in counts]
        self.is_used = [any(pair) for pair in counts]
        self.first_column = self.is_used.index(True)
        is_label = [texts > numbers and 2 * texts >= len(cells) for numbers, texts in counts]
        self.label_column = is_label.index(True) if any(is_label) else None

    @cached_property
    def lengths(self) -> set[int]:
        """How many cells the records fill."""
        return set(np.count_nonzero(self.cells.kinds, axis=1).tolist())

    def words_of(self, row: FileRow) -> list[str]:
        """The row's text in the columns of numbers."""
        cells = compress(zip(row.kinds, row.texts, strict=True), self.is_numeric)
        return [text for kind, text in cells if kind == TEXT]

    def are_named_by(self, row: FileRow) -> bool:
        """Whether the row has something above most of the main columns of numbers."""
        kinds = list(compress(row.kinds, self.is_main))
        return 2 * kinds.count(EMPTY) < len(kinds)

    def are_all_named_by(self, row: FileRow) -> bool:
        if EMPTY not in compress(row.kinds, self.is_main) or self.have_phrases_like(row):
            return True
        # Between blanks, an empty corner above the labels moves the names one column to the left.
        return self.label_column == 0 and len(row.phrases) == sum(self.is_main) > 1

    def are_headed_by(self, row: FileRow) -> bool:
        """Whether a row of words stands above the columns as names do, and not as a title."""
        if not row.is_between_blanks:
            return self.are_named_by(row)
        # Any sentence has words above the columns, but seldom just as many as there are columns.
        count = len(row.filled)
        unit_count = sum(word[0] in "([（" for word in row.filled[1:])
        may_lack_corner = self.label_column is not None and count > 1
        counts = [count, count - unit_count, count + may_lack_corner]
        return self.have_phrases_like(row) or not self.lengths.isdisjoint(counts)

    def have_phrases_like(self, row: FileRow) -> bool:
        """Whether wide gaps divide the row into as many parts as the records have."""
        count = len(row.phrases)
        return count > 1 and (count in self.lengths or count == self._phrase_count)

    @cached_property
    def _phrase_count(self) -> int:
        return max(len(row.phrases) for row in self.first_rows)

    def are_fully_headed_by(self, row: FileRow, below: FileRow) -> bool:
        """Whether each column of numbers has its own name in the row."""
        words = self.words_of(row)
        are_names = len(set(words)) == len(words) and not row.is_note_above(below)
        return are_names and self.are_headed_by(row) and self.are_all_named_by(row)

    def are_titled_by(self, row: FileRow) -> bool:
        """Whether the row is a section mark, or one text that is no label."""
        return row.is_section_mark or (row.is_title and not self.could_have_label_of(row))

    def are_spanned_by(self, row: FileRow) -> bool:
        """Whether the row has a cell in each main column, and none beyond the records."""
        return EMPTY not in compress(row.kinds, self.is_main) and self.have_columns_for(row)

    def are_filled_by(self, row: FileRow) -> bool:
        """Whether the row starts as a record does, and has cells in just the same columns."""
        starts_alike = bool(self.label_of(row)) or row.kinds[self.first_column] == NUMBER
        return starts_alike and self.are_spanned_by(row)

    def have_columns_for(self, row: FileRow) -> bool:
        return all(compress(self.is_used, row.kinds))

    def is_keyed_note(self, row: FileRow) -> bool:
        """Whether the row has a key that marks it as a note, and is not just one of the labels."""
        if not row.has_key:
            return False
        may_be_label = self.label_of(row) == row.filled[0] and self.have_columns_for(row)
        return not may_be_label or row.has_plain_key

    def label_of(self, row: FileRow) -> str:
        return "" if self.label_column is None else row.texts[self.label_column]

    @cached_property
    def first_rows(self) -> list[FileRow]:
        return read_rows(self.cells, slice(_SAMPLED_LABELS))

    @cached_property
    def _labels(self) -> dict[int, str]:
        """The first labels, by their lines."""
        return {row.line: self.label_of(row) for row in self.first_rows if self.label_of(row)}

    def share_a_word_with(self, row: FileRow) -> bool:
        """Whether a record has the same word in the same column, as with "yes" or "control"."""
        columns = [j for j, kind in enumerate(row.kinds) if kind == TEXT]
        return any(other.texts[j] == row.texts[j] for other in self.first_rows for j in columns)

    @property
    def have_keys(self) -> bool:
        """Whether the labels themselves are written like the keys of notes: "left:,1,2"."""
        labels = self._labels.values()
        return 2 * sum(bool(KEY.fullmatch(label)) for label in labels) > len(labels)

    def _other_labels(self, row: FileRow) -> list[str]:
        return [label for line, label in self._labels.items() if line != row.line]

    def include_label_of(self, row: FileRow) -> bool:
        """Whether the row's label belongs to the records' series, as S9 does to S10 and S11."""
        label = self.label_of(row)
        if not label:
            return False
        labels = self._other_labels(row)
        if label_pattern(label) in map(label_pattern, labels):
            return True
        series = [each for _, each in sorted((self._labels | {row.line: label}).items())]
        are_letters = all(len(each) == 1 and each.isupper() for each in series)
        return len(series) > 1 and are_letters and series == sorted(set(series))

    def exclude_label_of(self, row: FileRow) -> bool:
        """Whether the records' labels are codes or dates, and the row's label is not one."""
        labels = self._other_labels(row)
        are_codes = all(re.search("^[!-~]$|0", label_pattern(label)) for label in labels)
        return bool(labels) and are_codes and not self.include_label_of(row)

    def could_have_label_of(self, row: FileRow) -> bool:
        return self.start_labels_like(row) and not self.exclude_label_of(row)

    def start_labels_like(self, row: FileRow) -> bool:
        """Whether the row's label starts as one of theirs does: with a capital, or in Chinese."""
        label = self.label_of(row)
        if not label or UNITS_LABEL.fullmatch(label) or NAME_OF_LABELS.fullmatch(label):
            return False
        others = self._other_labels(row)
        blank_count = max((other.count(" ") for other in others), default=0)
        if label.count(" ") > 2 * blank_count and (row.is_title or row.is_pair):
            return False  # "Raw data" or "Checked by,Li"
        starts = {unicodedata.category(other[0]) for other in others}
        return unicodedata.category(label[0]) in starts

    def numbers_under(self, row: FileRow) -> Floats:
        """Those of the later records, in the columns where the row has numbers."""
        is_below = self.cells.lines > row.line
        return self.cells.numbers[is_below][:, np.equal(row.kinds, NUMBER)]

    def hold_years_under(self, row: FileRow) -> bool:
        """Whether most numbers below those of the row are of the size of years."""
        values = self.numbers_under(row)
        values = values[~np.isnan(values)]
        is_near = (values >= _FIRST_YEAR) & (values <= _LAST_YEAR)
        return bool(2 * is_near.sum() >= len(values))


def are_years(numbers: list[float]) -> bool:
    if not all(_FIRST_YEAR <= number <= _LAST_YEAR and number.is_integer() for number in numbers):
        return False
    steps = sorted(abs(after - before) for before, after in pairwise(numbers))
    return not steps or 0 < steps[len(steps) // 2] <= _LONGEST_STEP_IN_YEARS
