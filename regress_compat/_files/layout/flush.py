"""Tables whose names are flush with their columns, as R and pandas print them.

          site Dry weight RH %
    1 Fiat 128       27.3    4
    2  Valiant        8.1   61

One blank may be all that divides two columns, so the blanks of one line show nothing. But the
edges that all lines share show where each name and each label ends.
"""

import re
from collections.abc import Iterator
from itertools import pairwise, product

import numpy as np

from regress_compat._files.layout.printed import JOINT, SPREADS, with_whole_phrases

_VALUE = re.compile(r'[^\s"]+|[^\W\d][^\s"]*( (\d+|[^\W\d][^\s"]*))+')
"""One word, or a label: a word with further words or whole numbers."""
_NAME = re.compile(r'(?![(\[%]\S* )[^\s"]+( [^\s"]+)*')
"""Words, of which the first is not a unit such as "(Hz)". That ends the name before it."""
_LONGEST_LABEL = 200


def flush_fields(header: str, records: list[str]) -> list[list[str]]:
    """The names, and then the values of each record. There are none unless all cells are filled.

    A first column of row names has the name "".
    """
    lines = [header, *records]
    if not any("  " in line or line.startswith(" ") for line in lines):
        return []  # nothing is padded, so what lines up does so by chance
    if max(map(len, lines)) > 2 * len(header) + _LONGEST_LABEL:
        return []  # a line runs on far beyond the names
    # If wide gaps set all the columns apart, a single blank divides nothing.
    joined = list(map(with_whole_phrases, lines))
    for texts, spread in product([joined, lines], SPREADS):
        printed = list(map(spread, texts))
        for edges in _possible_edges(printed):
            rows = [_cut(line, edges) for line in printed]
            if _is_table(rows):
                return rows
    return []


def _possible_edges(lines: list[str]) -> Iterator[list[int]]:
    """Where to cut if the first line, the header, is flush right, and where if it is flush left."""
    width = max(map(len, lines)) + 1
    characters = np.array([line.ljust(width) for line in lines]).view(np.uint32)
    is_filled = characters.reshape(len(lines), width) != ord(" ")
    in_header = is_filled[0]
    in_records = is_filled[1:].any(axis=0)

    # A block is a stretch between two places at which all lines are blank.
    changes = np.flatnonzero(np.diff(in_header | in_records, prepend=False)).tolist()
    blocks = list(map(slice, changes[::2], changes[1::2]))
    named = [block for block in blocks if in_header[block].any()]
    columns = [block for block in named if in_records[block].any()]
    if not columns:
        return
    first_edges = [0] if named[0] == blocks[0] else [0, named[0].start]
    in_both = in_header & in_records
    if columns[-1] == blocks[-1] and all(in_both[block.stop - 1] for block in columns):
        yield first_edges + [block.stop for block in columns]
    if columns[0] == named[0] and all(in_both[block.start] for block in columns):
        yield first_edges + [block.start for block in columns[1:]] + [width]


def _cut(line: str, edges: list[int]) -> list[str]:
    parts = (line[start:stop] for start, stop in pairwise(edges))
    return [part.replace("\0", "").replace(JOINT, " ").strip() for part in parts]


def _is_table(rows: list[list[str]]) -> bool:
    names, *records = rows
    has_names = len(names) > 1 and all(_NAME.fullmatch(name) for name in names if name)
    return has_names and all(_VALUE.fullmatch(value) for record in records for value in record)
