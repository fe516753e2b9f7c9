"""Comparing what a script printed with what Python printed."""

import re
from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

_NUMBER = re.compile(r"\s*-?\d+\.?\d*(e[-+]?\d+)?\s*")


class PrintedPiece(NamedTuple):
    """What one statement wrote, with its line in the script, and whether it rests on the clock.

    A matrix that is not shown as it is has its plain `rows` too.
    """

    text: str
    line: int
    is_timed: bool
    rows: str = ""


class PrintedDifference(NamedTuple):
    """The first line of output that differs. A side that has already ended has None.

    Attributes
    ----------
    line
        The line of the script that printed the first character that differs, or its last that
        printed, or 0.
    """

    line: int
    expected: str | None
    actual: str | None

    def __str__(self) -> str:
        ours = "nothing more" if self.expected is None else repr(self.expected)
        theirs = "nothing more" if self.actual is None else repr(self.actual)
        return f"the script prints {ours}, but the Python prints {theirs}"


def compare_printed(pieces: Sequence[PrintedPiece], printed: str) -> PrintedDifference | None:
    """Every character must agree, except in the numbers that come from the clock."""
    if "".join(piece.text for piece in pieces) == printed:
        return None
    last_line = 0
    for parts, actual in zip_longest(lines_of(pieces), printed.splitlines(keepends=True)):
        if parts is None:
            return PrintedDifference(last_line, None, actual)
        expected = "".join(part.text for part in parts)
        last_line = parts[-1].line
        is_timed = actual is not None and any(part.is_timed for part in parts)
        if expected != actual and not (is_timed and _masked(expected) == _masked(actual)):
            return PrintedDifference(_line_at_fault(parts, actual or ""), expected, actual)
    return None


def lines_of(pieces: Sequence[PrintedPiece]) -> list[list[PrintedPiece]]:
    """The parts of each line of output."""
    lines: list[list[PrintedPiece]] = [[]]
    for piece in pieces:
        for text in piece.text.splitlines(keepends=True):
            lines[-1].append(piece._replace(text=text))
            if text.splitlines() != [text]:
                lines.append([])
    return [line for line in lines if line]


def whole_lines(pieces: Sequence[PrintedPiece]) -> list[PrintedPiece]:
    """Each line of output without its margins, and with the script's line that ended it."""
    lines = []
    for parts in lines_of(pieces):
        text = "".join(part.text for part in parts).strip()
        lines.append(PrintedPiece(text, parts[-1].line, any(part.is_timed for part in parts)))
    return lines


def _masked(line: str) -> str:
    return _NUMBER.sub("#", line)


def _line_at_fault(parts: Sequence[PrintedPiece], actual: str) -> int:
    start = 0
    for part in parts:
        if not actual.startswith(part.text, start):
            return part.line
        start += len(part.text)
    return parts[-1].line
