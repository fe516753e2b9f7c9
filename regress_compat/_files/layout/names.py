"""The names of a table's columns."""

import re
from itertools import product

import numpy as np

from regress_compat._files.cells import BLANKS, EMPTY, NUMBER, TEXT, Cells, column_span
from regress_compat._files.layout.choice import Layout
from regress_compat._files.layout.file_rows import FileRow, phrases_in, read_rows
from regress_compat._files.layout.flush import flush_fields
from regress_compat._files.layout.heading import JUDGED_ROWS, MOST_HEADER_ROWS
from regress_compat._files.layout.printed import (
    SPREADS,
    as_printed,
    names_above,
    with_whole_phrases,
)
from regress_compat._files.layout.rows import are_units

_BLANKS_BEFORE_NAME = re.compile(r"\s+(?![(\[（])")
"""A unit in brackets stays with the name before it."""
_THOUSANDS = re.compile(r"(^|,)-?\d{1,3},\d{3}(\D|$)")
_DATE = re.compile(r"\d+([-/.])\d+\1\d+")
_MARKED_NAME = re.compile(r'[" ]+([^\s"]+)"?')


def find_names(layout: Layout, used: slice) -> list[str]:
    """A name or "" for each column of the file, or none if it has no header.

    `used` are the columns that hold data.
    """
    rows = _header_rows(layout)
    may_be_title = bool(rows) and len(rows[-1].phrases or rows[-1].filled) < 2
    if not rows or (may_be_title and rows[-1].line < layout.heading.lines[-1]):
        names = _name_beside_row_names(layout) or _names_beside_long_labels(layout, used)
        if names or not rows:
            return names
    if layout.body.separator == BLANKS:
        names = _names_between_blanks(layout, rows)
    else:
        names = _names_between_separators(layout, rows, used)
    has_empty_corner = layout.body.separator == BLANKS and not any(names[: used.start + 1])
    if names and len(layout.body) and not has_empty_corner:
        _warn_if_no_header(layout, rows, used)
    return names


def _warn_if_no_header(layout: Layout, rows: list[FileRow], used: slice) -> None:
    """Warn of names that could be a title, a unit, or a setting: "Lamp,off" above a break."""
    header = rows[-1]
    has_one_name = list(filter(None, header.texts[used])) == [header.texts[used.start]]
    is_title = header.is_sentence or has_one_name
    is_short = len(header.filled) < 3 and len(header.filled[0]) > 1
    follows_settings = len(header.phrases) == 1 and header.line - 1 in layout.heading.lines
    may_be_setting = is_short or follows_settings or header.is_sentence or header.has_key
    is_title &= used.stop - used.start > 1 or header.has_key
    is_setting = header.is_pair and (header.has_common_key or _has_value_for_name(layout, header))
    if is_title or is_setting or (may_be_setting and layout.is_header_divided):
        layout.body.source.warn(
            f"the names are taken from {layout.body.name_line(header.line)}, but it could be a "
            f"title or a setting. If it is, pass HeaderLines={header.line}."
        )
    elif len(rows) > 1 and _may_be_unit_of(header, rows[-2]):
        _warn_of_rival(layout.body, header, rows[-2])


def _has_value_for_name(layout: Layout, header: FileRow) -> bool:
    """Whether a pair ends with a date, or with digits while it leaves a column unnamed."""
    if _DATE.fullmatch(header.filled[1]):
        return True
    is_longer = np.count_nonzero(layout.body.kinds[:JUDGED_ROWS], axis=1) > 2
    has_digits = any(map(str.isdigit, header.filled[1]))
    return bool(header.texts[0]) and has_digits and bool(is_longer.all())


def _may_be_unit_of(header: FileRow, above: FileRow) -> bool:
    """Whether the header of a single column is like "m" or "[kg]"."""
    text = header.filled[0]
    return header.is_title and (text[0] in "([" or (len(text) == 1 and above.is_title))


def _names_between_separators(layout: Layout, rows: list[FileRow], used: slice) -> list[str]:
    def distinct_count(row: FileRow) -> int:
        return len(set(row.texts[used]) - {""})

    def is_rival(row: FileRow, best: FileRow) -> bool:
        pairs = zip(row.texts[used], best.texts[used], strict=True)
        fills_a_gap = any(text and not name for text, name in pairs)
        return distinct_count(row) == distinct_count(best) or (
            fills_a_gap and distinct_count(row) > 1 and row.line > best.line
        )

    # Of a row of groups and a row of names, the names are the more varied. A title above one
    # column looks just like a name, as does the last of some settings, and both come first.
    is_one_column = used.stop - used.start == 1
    has_units = rows[-1].line < layout.heading.lines[-1]
    follows_settings = rows[-1].is_pair and (has_units or NUMBER in layout.heading.kinds)
    best = max(reversed(rows) if is_one_column or follows_settings else rows, key=distinct_count)
    rivals = [row for row in rows if row is not best and is_rival(row, best)]
    if is_one_column:
        return best.texts
    doubted_lines = {doubt.line for doubt in layout.doubts}
    if rivals and doubted_lines.isdisjoint(row.line for row in rows):
        _warn_of_rival(layout.body, best, rivals[0])
    return _over_their_columns(layout, best)


def _name_beside_row_names(layout: Layout) -> list[str]:
    """One word above two columns is a title, unless R's quotes or an indent mark it as a name."""
    for line in layout.heading.unsplit(slice(-1, None)):
        name = _MARKED_NAME.fullmatch(line.rstrip())
        if name and not layout.body.left and _has_row_names(layout.first_table, 1):
            return ["", name[1]]
    return []


def _names_beside_long_labels(layout: Layout, used: slice) -> list[str]:
    """Split at blanks, a header with an empty corner may stand above no numbers, like a title."""
    for row in read_rows(layout.heading, slice(-1, None)):
        if len(row.phrases) > 1 and not used.start:
            return _names_by_position(layout, row, used.stop)
    return []


def _header_rows(layout: Layout) -> list[FileRow]:
    """The last rows that could name the columns, from below any note among them."""
    rows: list[FileRow] = []
    for row in reversed(layout.name_rows):
        if rows and (row.is_note_above(rows[0]) or rows[0].line > row.next_line):
            break
        rows.insert(0, row)
    return rows[-MOST_HEADER_ROWS:]


def _warn_of_rival(body: Cells, chosen: FileRow, rival: FileRow) -> None:
    body.source.warn(
        f"the names are taken from {body.name_line(chosen.line)}, but "
        f"{body.name_line(rival.line)} could hold them too. If it does, pass "
        f"HeaderLines={rival.line - 1}."
    )


def _over_their_columns(layout: Layout, header: FileRow) -> list[str]:
    """The names, moved one to the right if the header leaves out a column of row names."""
    table = layout.first_table
    if table.separator is None or table.left or not len(table):
        return header.texts
    name_count = len(next(iter(table.origin.fetch_rows([header.line]))))
    if name_count >= table.width:
        return header.texts
    if _has_row_names(table, name_count):
        _warn_of_row_names(layout, header)
        return ["", *header.texts]
    if 2 * np.count_nonzero(table.kinds[:, name_count]) > len(table):
        table.source.warn(
            f"{table.name_line(header.line)} has {name_count} names, but the rows have more "
            "fields. The names are given to the first columns. Check that they belong there."
        )
    return header.texts


def _names_between_blanks(layout: Layout, rows: list[FileRow]) -> list[str]:
    """The names in the last row that can be split into one for each column."""
    table = layout.first_table if len(layout.body) else layout.heading
    used = column_span(table.kinds != EMPTY)
    count = used.stop - used.start
    is_filled = table.kinds[:JUDGED_ROWS, used] != EMPTY
    usual_count = np.count_nonzero(2 * is_filled.sum(axis=0) >= len(is_filled))
    follows_names = len(rows) > 1 and (rows[-1].is_comment or len(rows[-2].phrases) > 1)
    follows_names |= len(rows) > 1 and count == 1 and len(rows[-1].filled[0]) > 1
    if follows_names and are_units(rows[-1].filled):  # here "%" is a unit, and no comment sign
        rows = rows[:-1]
    is_title = [row.has_key or row.is_sentence for row in rows]
    for row, may_be_title in zip(reversed(rows), reversed(is_title), strict=True):
        placed = _names_by_position(layout, row, count)
        if placed:
            return [""] * used.start + placed
        ways = _ways_to_split(layout, row)
        for names in ways:
            # A remark at the end of some rows adds a column that has no name.
            if len(names) == count or (len(names) == usual_count and not may_be_title):
                if len(names) < count:
                    _warn_of_split_labels(layout, row, names)
                return [""] * used.start + names
        may_be_short = row is rows[-1] and not (may_be_title or table.left)
        if may_be_short and _has_row_names(table, len(ways[0])):
            _warn_of_row_names(layout, row)
            return ["", *ways[0]]

    if not is_title[-1]:
        table.source.warn(
            f"{table.name_line(rows[-1].line)} has {len(rows[-1].filled)} words, but there are "
            f"{count} columns, so it is taken for a title. If it holds names, put each in quotes."
        )
    return []


def _ways_to_split(layout: Layout, row: FileRow) -> list[list[str]]:
    words = row.filled[1:] if row.is_comment else row.filled
    line = _line_of(layout, row).strip().removeprefix("# ").removeprefix("% ")
    if '"' in line:
        return [words]
    return [_BLANKS_BEFORE_NAME.split(" ".join(words)), phrases_in(line)]


def _names_by_position(layout: Layout, row: FileRow, count: int) -> list[str]:
    """The names above their columns, if the table is printed so.

    Either the first column has no name, or the names are flush, which a title seldom is.
    """
    line = _line_of(layout, row)
    if not len(layout.first_table) or count < 2 or row.is_comment:
        return []
    records = layout.first_table.unsplit(slice(JUDGED_ROWS))
    flush = flush_fields(line, records)
    is_indented = line[0].isspace()
    may_be_chance = count == 2 and len(row.phrases) == 1 and not is_indented
    if flush and len(flush[0]) == count and not may_be_chance:
        return flush[0]
    if not is_indented:
        return []
    joined = list(map(with_whole_phrases, records))
    fitting = []
    for lines, spread in product([records, joined], SPREADS):
        names = names_above(spread(line), list(map(spread, lines)))
        if len(names) == count and not names[0] and all(names[1:]):
            fitting.append(names)
    # The wrong width for Chinese characters can push the last name beyond the table.
    return max(fitting, key=lambda names: len("".join(names)), default=[])


def _warn_of_split_labels(layout: Layout, header: FileRow, names: list[str]) -> None:
    """Warn if the names stand above all of the table, although some column is left without one."""
    if len(header.phrases) < 2:
        return
    records = layout.first_table.unsplit(slice(JUDGED_ROWS))
    joined = [as_printed(with_whole_phrases(line)) for line in records]
    placed = names_above(as_printed(_line_of(layout, header)), joined)
    if placed == names:
        layout.body.source.warn(
            f"the rows have more fields than {layout.body.name_line(header.line)} has names, so "
            "values may be under the wrong names. Put labels of several words in quotes."
        )


def _line_of(layout: Layout, row: FileRow) -> str:
    return layout.heading.unsplit(np.flatnonzero(layout.heading.lines == row.line))[0]


def _has_row_names(table: Cells, name_count: int) -> bool:
    """Whether every row has one field more than there are names, and starts with its own label.

    R's write.table saves a data frame so.
    """
    sample = table.take(slice(JUDGED_ROWS))
    if column_span(sample.kinds != EMPTY).stop != name_count + 1:
        return False
    rows = list(sample.origin.fetch_rows(sample.lines.tolist()))
    has_last_column = 2 * np.count_nonzero(sample.kinds[:, name_count]) > len(sample)
    if not has_last_column or any(len(row) <= name_count for row in rows):
        return False
    is_label = (sample.kinds[:, 0] == TEXT) | (sample.numbers[:, 0] % 1 == 0)
    return bool(is_label.all()) and len({row[0] for row in rows}) == len(rows)


def _warn_of_row_names(layout: Layout, header: FileRow) -> None:
    """R puts names in quotes, or one space before them. Else the last name may be missing."""
    line = _line_of(layout, header)
    if not (line.startswith('"') or (line.startswith(" ") and len(header.phrases) < 2)):
        layout.body.source.warn(
            f"{layout.body.name_line(header.line)} has one name fewer than there are columns, so "
            "the first column is taken for row names. If another name is missing, add it."
        )


def check_commas(layout: Layout) -> None:
    """Refuse rows that are longer than their header, as commas inside numbers or text make them."""
    body = layout.first_table
    if body.separator != "," or not layout.name_rows or not len(body):
        return
    header = layout.name_rows[-1]
    if layout.heading.lines[-1] + body.spacing < body.lines[0] or len(header.filled) < 2:
        return
    heading_rows = body.origin.fetch_rows(layout.heading.lines[-JUDGED_ROWS:].tolist())
    name_count = max(map(len, heading_rows)) - body.left
    beyond = body.kinds[:, name_count:]
    if not beyond.any():
        return

    if _has_row_names(body, name_count) and not _commas_may_be_in_numbers(body):
        return
    raise body.source.error(
        f"{body.name_row(int(beyond.any(axis=1).argmax()))} has more fields than the "
        f"{name_count} of the header in {body.name_line(header.line)}. A number or a text that "
        "holds a comma must be in quotes. If the header is at fault, pass "
        f"HeaderLines={layout.heading.lines[-1]}."
        + "".join(f" Also, {doubt.message}" for doubt in layout.doubts)
    )


def _commas_may_be_in_numbers(table: Cells) -> bool:
    """Whether the commas could group thousands or mark decimals. R's quotes rule that out."""
    lines = table.unsplit(slice(JUDGED_ROWS))
    if lines[0].startswith('"'):
        return False
    return all(map(_THOUSANDS.search, lines)) or not any("." in line for line in lines)


def valid_name(name: str) -> str:
    """MATLAB's `makeValidName`, except that letters of every script are valid.

    So "par 1 (kg/L)" becomes par1_kg_L_.
    """
    if name.isidentifier() and name[0].isalpha():
        return name
    name = re.sub(r"\s+([a-z]?)", lambda match: match[1].upper(), name)
    name = "".join(character if f"x{character}".isidentifier() else "_" for character in name)
    return name if not name or name[0].isalpha() else f"x{name}"


def unique_names(names: list[str]) -> list[str]:
    """Var1, Var2, … for empty names, and x_1, x_2, … for repeats of x."""
    names = [name or f"Var{j + 1}" for j, name in enumerate(names)]
    taken = set(names)
    repeats: dict[str, int] = {}
    for j, name in enumerate(names):
        if name not in repeats:
            repeats[name] = 0
            continue
        while names[j] in taken:
            repeats[name] += 1
            names[j] = f"{name}_{repeats[name]}"
        taken.add(names[j])
    return names
