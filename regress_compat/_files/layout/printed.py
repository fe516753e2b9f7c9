"""Where text stands in its line, for tables that are printed in columns."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable

import numpy as np

_WORDS = r"[^\W\d]\S*(?: (?:[^\W\d]|[(\[（%])\S*)+"
FIELD = re.compile(rf'"[^"]*"(?!\S)|{_WORDS}(?=  )|(?<=  ){_WORDS}$|[^\W\d]\S* [(\[（]\S+|\S+')
"""Text in quotes, words that a wider gap sets apart, or anything between blanks with its unit."""
JOINT = "\ue000"
"""Stands for a space within a field. It is a character for private use, so no text has it."""
_PHRASE = re.compile(r"\S+( \S+)*")
_WORD = re.compile(r"\S+( [(\[（]\S+)?")
_WIDE_CHARACTER = re.compile(r"[\u2e80-\ud7a3\uff01-\uff60]")


def as_printed(line: str) -> str:
    """The line without tabs, and with a NUL after each character that takes two places."""
    return _WIDE_CHARACTER.sub("\\g<0>\0", line).expandtabs()


SPREADS: tuple[Callable[[str], str], ...] = (as_printed, str.expandtabs)
"""Some programs pad a Chinese character as two places, and some as one."""


def with_whole_phrases(line: str) -> str:
    """The line with its single spaces as joints, so that only wider gaps divide it."""
    return re.sub(r"(?<=\S) (?=\S)", JOINT, line)


def column_spans(lines: list[str]) -> list[range]:
    """The places that each column takes. Between two columns, all lines are blank."""
    is_used = np.zeros(max(map(len, lines)) + 2, bool)
    for start, stop in {match.span() for line in lines for match in FIELD.finditer(line)}:
        is_used[start + 1 : stop + 1] = True
    edges = np.flatnonzero(is_used[1:] != is_used[:-1]).tolist()
    return [range(start, stop) for start, stop in zip(edges[::2], edges[1::2], strict=True)]


def column_starts(lines: list[str]) -> list[int]:
    return [span.start for span in column_spans(lines)]


def names_above(header: str, lines: list[str]) -> list[str]:
    """The text above each column. There is none unless all of it has a clear place."""
    spans = column_spans(lines)
    starts = [span.start for span in spans]
    stops = [span.stop for span in spans]

    def columns_below(text: re.Match[str]) -> range:
        return range(bisect_right(stops, text.start()), bisect_left(starts, text.end()))

    names = [""] * len(spans)
    for phrase in _PHRASE.finditer(header):
        if phrase.start() >= stops[-1]:  # the names of empty columns
            break
        is_one_name = len(columns_below(phrase)) == 1
        for part in [phrase] if is_one_name else _WORD.finditer(header, *phrase.span()):
            columns = columns_below(part)
            if len(columns) != 1:
                return []
            names[columns[0]] += " " + part[0].replace("\0", "")
    return [name.strip().strip('"') for name in names]
