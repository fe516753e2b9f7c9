"""A row of a file, and what its own cells show."""

import re
from itertools import pairwise, takewhile
from typing import NamedTuple

from regress_compat._files.cells import (
    BLANKS,
    EMPTY,
    MISSING,
    NUMBER,
    TEXT,
    Cells,
    Integers,
    as_text,
)

KEY = re.compile(r"(?!#N/A|#[A-Z/0]+[!?])[#%!].*|\D{1,30}[:：=].*")
"""The first cell of a comment, or of a note such as "Source: a survey" or "Gain =, 1.5"."""
_PLAIN_KEY = re.compile(r"[#%!](\D.*)?|.*[:：=]")
UNIT = (
    r"\S{0,6}[/%‰°℃²³^·]\S{0,8}|[-–—]+"
    r"|[pnuµμmcdhkMG]?(m|g|s|L|l|M|mol|Pa|N|J|W|Wh|V|A|Hz|K|Ω|bar|cal|eV|B)[23]?"
    r"|(?i:sec|min|h|hr|d|days?|yr|years|ha|C|F|deg ?[CF]?|rad|rpm|pp[mb]|psi|atm|in|ft|lb|mph"
    r"|a\.?u\.?|counts|USD|EUR)|[$€£¥]|[万亿千]?(元|吨|人|米|克|个|件)|秒|分钟|小时|天"
)
SMALL_WORD = re.compile(r"[a-zß-ÿ]([a-zß-ÿ]*|\.[\w.]+)")
"""Such as "spilt" or "n.b.", which people write in place of a number."""
_COMMON_KEY = re.compile(
    r"operator|analyst|author|instrument|device|project|title|操作员|仪器", re.IGNORECASE
)
_SECTION_MARK = re.compile(
    rf"(?!\[({UNIT})\])\[[^\d\]]{{3,}}\]|<\w+>|\$[A-Z]+|[*#=<>-]{{2,}} ?\w.*"
    r"|(?i:results|measurements|readings|end[ _]of[ _]header):?"
)
_SETTINGS_MARK = re.compile(
    r"\W*(\w+ )?(header|settings|setup|parameters|conditions|metadata|info(rmation)?)\W*",
    re.IGNORECASE,
)
_DATA_MARK = re.compile(
    r"(?!.*\bend)(\W+[\w ]*(data|begin|spectrum)[\w ]*\W+"
    r"|\W*((xy|raw )?data|data points|measured (data|values)|begin( data)?|数据)\W*"
    r"|data: [\w ]+)",
    re.IGNORECASE,
)
_FOOTNOTE = re.compile(
    r"(\*+|[†‡©]|\(c\)|copyright\b) ?\w.*|.*©.*|end of .*|EOF|page \d+( of \d+)?"
    r"|(data |last )?(generated|exported|created|printed|downloaded|updated|checked|compiled)\W.*"
    r"|(sources?|notes?|注|备注|(数据|资料)?来源) ?[:：].*|n ?= ?\d+",
    re.IGNORECASE,
)
_LONGEST_MARK = 100
_SENTENCE = re.compile(
    r"[A-Z][a-z]+( [a-z]{2,}| \d+)+|.* (the|of|by|and|for|from|with|der|und|de) .*"
    r"|.* (?i:report|export)|\w.*[,:] .*|.* (v\d|\d\d:\d\d).*"
    r"|.*\b(Table|Figure|Appendix) \w{1,3}|表 ?\d+ .*"
)


class FileRow(NamedTuple):
    line: int
    next_line: int
    """Where a row just below would be. Text in quotes may take several lines."""
    kinds: list[int]
    texts: list[str]
    numbers: list[float]
    """The values of the cells that are numbers."""
    is_prose: bool
    """Whether commas split the row and a space follows each, as in a sentence."""
    is_between_blanks: bool
    phrases: list[str]
    """If blanks split the row, what the wider gaps set apart: "Dry weight" is one phrase."""

    @property
    def filled(self) -> list[str]:
        return [text for text in self.texts if text]

    @property
    def starts_with_number(self) -> bool:
        return next(filter(None, self.kinds)) == NUMBER

    @property
    def is_title(self) -> bool:
        return len(self.filled) == 1 and TEXT in self.kinds

    @property
    def is_pair(self) -> bool:
        """Whether the row is two words, which may be two names or a key and its value."""
        return len(self.filled) == 2 == self.kinds.count(TEXT)

    @property
    def is_sentence(self) -> bool:
        """Whether blanks have split a title such as "Second run" into the row's cells."""
        return len(self.phrases) == 1 and bool(_SENTENCE.fullmatch(self.phrases[0]))

    @property
    def is_section_mark(self) -> bool:
        """Whether the row is like "[Setup]" or "*** End of header ***"."""
        return self.opens_data or self._is_all(_SECTION_MARK)

    @property
    def opens_settings(self) -> bool:
        return self._is_all(_SETTINGS_MARK)

    @property
    def is_footnote(self) -> bool:
        """Whether the row is like "* estimated" or "Exported by Logger 2"."""
        is_one_text = self.is_title or len(self.phrases) == 1
        return is_one_text and bool(_FOOTNOTE.fullmatch(" ".join(self.filled)[:_LONGEST_MARK]))

    @property
    def opens_data(self) -> bool:
        """Whether the row says that the data begin, as "[Data]" and "XYDATA" do."""
        return self._is_all(_DATA_MARK)

    def _is_all(self, pattern: re.Pattern[str]) -> bool:
        """Whether the row is just this text, which blanks may have split."""
        has_value = bool(self.numbers) or (len(self.phrases) > 1 and MISSING in self.kinds)
        is_one_text = self.is_title or (self.is_between_blanks and not has_value)
        return is_one_text and bool(pattern.fullmatch(" ".join(self.filled)[:_LONGEST_MARK]))

    @property
    def is_comment(self) -> bool:
        """Whether a comment sign stands alone in the first cell, as it does between blanks."""
        return self.texts[0] in ("#", "%")

    @property
    def is_remark(self) -> bool:
        """Whether the row is a comment with words, and so not a record that was switched off."""
        return self.is_comment and TEXT in self.kinds[1:]

    @property
    def has_key(self) -> bool:
        """Whether the row is marked as a note, by a colon or by a comment sign."""
        # Blanks split a key such as "Scan rate = 5" into several cells.
        words = takewhile(lambda cell: cell[0] == TEXT, zip(self.kinds, self.texts, strict=True))
        ends_later = any(text.endswith((":", "=")) for _, text in words)
        return ends_later or any(map(KEY.fullmatch, self.filled[:1]))

    @property
    def has_plain_key(self) -> bool:
        """Whether it has a key that is no label, as "pH=7", "A:B" and "#3" may be."""
        return self.has_key and any(map(_PLAIN_KEY.fullmatch, self.filled[:3]))

    @property
    def has_common_key(self) -> bool:
        """Whether it starts with a word such as "Operator", which needs no colon."""
        return any(map(_COMMON_KEY.fullmatch, self.filled[:1]))

    def is_note_above(self, row: "FileRow") -> bool:
        """Whether it has a key, or is written as a sentence while the row below is not."""
        return self.has_key or self.has_common_key or (self.is_prose and not row.is_prose)

    @property
    def is_setting(self) -> bool:
        """Whether each number follows a word of its own: "Gain,1.5" or "Run 3 of 12"."""
        kinds = [EMPTY, *filter(None, self.kinds)]
        return all(before == TEXT for before, kind in pairwise(kinds) if kind == NUMBER)

    @property
    def ends_with_unit(self) -> bool:
        """Whether the row is like "Delay,6,ms"."""
        return self.is_setting and bool(re.fullmatch(UNIT, self.filled[-1]))

    @property
    def is_series(self) -> bool:
        """Whether the numbers follow each other as in a record, with no key before them."""
        return not (self.is_setting or self.has_key)

    @property
    def stem(self) -> tuple[str, int]:
        """What the first cells of a series share, as "Run A" and "Run B" do."""
        first = self.filled[self.is_remark]
        return label_pattern(first).partition(" ")[0], first.count(" ")

    def names_columns_of(self, row: "FileRow") -> bool:
        """Whether it has only words, and one above each number of a row just below."""
        is_close = row.line <= self.next_line + 1
        if self.numbers or self.is_note_above(row) or not (row.numbers and is_close):
            return False
        if self.is_between_blanks:
            return len(self.filled) in (len(row.filled), max(len(row.numbers), 2))
        pairs = zip(self.kinds, row.kinds, strict=True)
        return all(above == TEXT for above, kind in pairs if kind == NUMBER)


def has_gap(rows: list[FileRow]) -> bool:
    return any(below.line > above.next_line for above, below in pairwise(rows))


def read_rows(cells: Cells, rows: slice | Integers) -> list[FileRow]:
    part = cells.take(rows)
    is_between_blanks = cells.separator == BLANKS
    unsplit = part.unsplit() if is_between_blanks else []
    found = []
    for i, values in enumerate(part.values()):
        kinds = part.kinds[i]
        later = [value for value in values[1:] if value] if cells.separator == "," else []
        line = int(part.lines[i])
        texts = [as_text(value) for value in values]
        row = FileRow(
            line=line,
            next_line=line + cells.spacing + "".join(texts).count("\n"),
            kinds=kinds.tolist(),
            texts=texts,
            numbers=part.numbers[i, kinds == NUMBER].tolist(),
            is_prose=bool(later) and all(value.startswith(" ") for value in later),
            is_between_blanks=is_between_blanks,
            phrases=phrases_in(unsplit[i]) if unsplit else [],
        )
        found.append(row)
    return found


def phrases_in(line: str) -> list[str]:
    return re.split(r"\s{2,}|\t", line.strip())


def label_pattern(label: str) -> str:
    """The label with 0 for each number in it, so that S9 and S10 are alike, as are A1 and B2."""
    return re.sub(r"^[A-Z]0$", "A0", re.sub(r"\d+", "0", label))
