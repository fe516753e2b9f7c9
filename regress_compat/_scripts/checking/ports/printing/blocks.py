"""Numbers that a script prints with no words, as `disp` does. Their order is all their meaning."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from regress_compat._scripts.checking.comparing.printed import PrintedPiece, whole_lines
from regress_compat._scripts.checking.ports.printing.numbers import (
    NUMBER,
    RoundedNumber,
    numbers_in,
)

_ECHO = re.compile(r"\s*(\w+) =\s*\n")
_HEADING = re.compile(r".*=|Columns? \d+.*")
_SEPARATORS = re.compile(r"[][()\s,;，、]*")


class NumberBlock(NamedTuple):
    """What one line of a script printed in that way, in all passes of a loop.

    Attributes
    ----------
    texts
        For each number, the printed line that has it.
    rows
        A vector, or rows of several lengths, is held as one column.
    name
        The variable that a statement without a semicolon showed, or "".
    """

    line: int
    texts: list[str]
    rows: list[list[RoundedNumber]]
    name: str

    @property
    def numbers(self) -> list[RoundedNumber]:
        return [number for row in self.rows for number in row]


def blocks_in(pieces: Sequence[PrintedPiece], code: str) -> list[NumberBlock]:
    """A single line of text with a number or a list counts too, unless `code` has it as it is."""
    names = {piece.line: echoed_name(piece) for piece in pieces}
    by_place = defaultdict(list)
    for line in whole_lines(list(map(as_plain_rows, pieces))):
        if numbers_in(line.text) and not line.is_timed:
            by_place[line.line].append(line.text)

    blocks = []
    for place, printed in by_place.items():
        lines = [text for text in printed if not has_words(text)]
        if len(printed) == 1 and printed[0] not in code:
            is_simple = is_list(printed[0]) or len(numbers_in(printed[0])) == 1
            lines = printed if is_simple else lines
        if not lines:
            continue
        rows = list(map(numbers_in, lines))
        texts = [text for text, row in zip(lines, rows, strict=True) for _ in row]
        if len(rows) == 1 or len(set(map(len, rows))) > 1:
            rows = [[number] for row in rows for number in row]
        blocks.append(NumberBlock(place, texts, rows, names[place]))
    return blocks


def has_words(text: str) -> bool:
    return any(map(str.isalpha, NUMBER.sub(" ", text)))


def is_heading(text: str) -> bool:
    """Whether it is what the command window prints above a value."""
    return _HEADING.fullmatch(text.strip()) is not None


def is_list(text: str) -> bool:
    """Whether it has no words, or else brackets or several numbers with no word between them."""
    between = NUMBER.split(text.replace("np.float64", "").replace("np.int64", ""))[1:-1]
    if not between:
        return "[" in text or not has_words(text)
    return _SEPARATORS.fullmatch("".join(between)) is not None or not has_words(text)


def echoed_name(piece: PrintedPiece) -> str:
    echo = _ECHO.match(piece.text)
    return echo[1] if echo else ""


def as_plain_rows(piece: PrintedPiece) -> PrintedPiece:
    return piece._replace(text=piece.rows) if piece.rows else piece
