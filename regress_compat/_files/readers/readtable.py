"""`readtable`."""

import sys
from collections.abc import Sequence
from itertools import compress
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from regress_compat._calling.declaration import public
from regress_compat._containers.tables import Table
from regress_compat._files.cells import EMPTY, MISSING, NUMBER, TEXT, Cells, Integers, column_span
from regress_compat._files.layout.choice import Layout, find_layout, starts_with_numbered_names
from regress_compat._files.layout.heading import JUDGED_ROWS
from regress_compat._files.layout.losses import (
    WHOLE_NUMBER,
    has_long_numbers,
    loses_digits,
    warn_of_surroundings,
    warn_of_text,
)
from regress_compat._files.layout.names import check_commas, find_names, unique_names, valid_name
from regress_compat._files.layout.rows import are_readings
from regress_compat._files.missing_marks import MissingMarks, as_missing_marks
from regress_compat._files.readers.request import CellRange, FileName, Request, read_cells
from regress_compat._files.source import TABLE_SUFFIXES, find_file
from regress_compat._inputs.scalars import as_choice, as_switch

_LARGEST_INT64 = np.iinfo(np.int64).max


class NamedColumns(NamedTuple):
    """The columns of a file, before they become a table."""

    names: list[str]
    """As the file has them, with "" for a column that has none."""
    columns: list[NDArray[Any]]
    lines: Integers
    """The file's line, or the sheet's row, of each row."""
    left: int = 0
    """How many of the file's columns lie to the left of the first."""


@public("T")
def readtable(
    filename: FileName,
    *pairs: Any,
    ReadVariableNames: bool | None = None,
    ReadRowNames: bool = False,
    VariableNamingRule: str = "modify",
    PreserveVariableNames: bool | None = None,
    TextType: str = "char",
    Sheet: str | int | None = None,
    Range: CellRange | None = None,
    NumHeaderLines: int | None = None,
    HeaderLines: int | None = None,
    FileType: str | None = None,
    Delimiter: str | None = None,
    DecimalSeparator: Literal[".", ","] | None = None,
    Encoding: str | None = None,
    CommentStyle: str | None = None,
    TreatAsMissing: str | float | Sequence[str | float] | None = None,
    TreatAsEmpty: str | float | Sequence[str | float] | None = None,
    nargout: int = 1,
) -> Table:
    """Read the named columns of a text file or a sheet.

    ::

        T = readtable(filename)
        T = readtable(filename, Name=value)

    Parameters
    ----------
    filename : str or path
        The file. Its content tells its kind, so any extension will do.
    ReadVariableNames : bool, optional
        True takes the names from the first row even if it holds numbers. False names the columns
        Var1, Var2, … By default a header is used if there is one.
    ReadRowNames : bool, default False
        Whether the first column names the rows.
    VariableNamingRule : {"modify", "preserve"}, default "modify"
        Whether names are made into identifiers, as in MATLAB, or kept as they are written.
    PreserveVariableNames : bool, optional
        True is the older way to ask for "preserve".
    TextType : {"char", "string"}, default "char"
        Both give Python's strings.
    Sheet, Range, NumHeaderLines, HeaderLines, FileType
        As for `readmatrix`.
    Delimiter, DecimalSeparator, Encoding, CommentStyle
        As for `readmatrix`.
    TreatAsMissing, TreatAsEmpty : str, float or list, optional
        The texts or numbers that stand for a missing value in any column. The second is the
        option's older name.

    Returns
    -------
    T : Table
        A column of numbers holds floats, with NaN where one is missing. A column of text holds
        strings, with "" where one is missing. Whole numbers that are too long for floats keep
        their digits, as integers or else as strings.

    See Also
    --------
    readmatrix, Table, fitlm

    Examples
    --------
    >>> from pathlib import Path
    >>> _ = Path("sites.csv").write_text("site,mass (g)\\nRome,2.5\\nOslo,3\\n")
    >>> T = readtable("sites.csv")
    >>> list(T), T.mass_g_.tolist()
    (['site', 'mass_g_'], [2.5, 3.0])
    """
    rule = as_choice("VariableNamingRule", VariableNamingRule, ("modify", "preserve"))
    preserve = as_switch("PreserveVariableNames", PreserveVariableNames, rule == "preserve")
    as_choice("TextType", TextType, ("char", "string"))
    has_row_names = as_switch("ReadRowNames", ReadRowNames)
    if ReadVariableNames is not None:
        ReadVariableNames = as_switch("ReadVariableNames", ReadVariableNames)
    request = Request(
        Sheet=Sheet,
        Range=Range,
        HeaderLines=HeaderLines if NumHeaderLines is None else NumHeaderLines,
        FileType=FileType,
        Delimiter=Delimiter,
        DecimalSeparator=DecimalSeparator,
        Encoding=Encoding,
        CommentStyle=CommentStyle,
        TreatAsMissing=TreatAsEmpty if TreatAsMissing is None else TreatAsMissing,
    )

    names, columns, *_ = read_columns(
        filename, request, has_names=ReadVariableNames, has_row_names=has_row_names
    )
    row_names = None
    if has_row_names:
        row_names = columns.pop(0).tolist()
        del names[0]
    if not preserve:
        names = [valid_name(name) for name in names]
    return Table(dict(zip(unique_names(names), columns, strict=True)), row_names)


def read_columns(
    filename: Any,
    request: Request,
    *,
    has_names: bool | None = None,
    has_row_names: bool = False,
    in_rows: bool = False,
) -> NamedColumns:
    """The columns of a file. If `has_names` is None, the file itself shows whether it has any.

    `in_rows` says that the variables lie along the rows, so "season,2019,2020" is one of them.
    """
    source = find_file(filename, TABLE_SUFFIXES)
    in_range = read_cells(source, request, skips_empty_rows=True)
    cells = in_range.without_empty_rows()
    layout = _table_layout(cells, request, has_names)
    if in_rows and any(row.numbers and row.texts[0] for row in layout.name_rows[-1:]):
        layout = find_layout(cells.take(slice(len(layout.heading) - 1, None)), seek_heading=False)
    body = layout.body if len(cells) == len(in_range) else _with_gaps(layout, in_range)
    used = column_span((body if len(body) else layout.heading).kinds != EMPTY)
    names = [] if has_names is False else find_names(layout, used)
    warn_of_surroundings(layout, last_row_is_names=bool(names and has_names))

    # An empty outer column is kept if it has a name.
    named = [j for j, name in enumerate(names) if name]
    if named:
        used = slice(min(used.start, named[0]), max(used.stop, named[-1] + 1))
    body = body.take(columns=used)
    if not body.width:
        raise source.error("there are no data.")
    padded_names = names[used] + [""] * body.width
    columns = _columns(body, has_row_names, as_missing_marks(request.TreatAsMissing))
    return NamedColumns(padded_names[: body.width], columns, body.lines, body.left)


def _with_gaps(layout: Layout, in_range: Cells) -> Cells:
    """The body, with the records that are empty only within the range. So two ranges align."""
    is_below_heading = in_range.lines > layout.heading.lines.max(initial=0)
    is_above_footer = in_range.lines < layout.footer.lines.min(initial=sys.maxsize)
    return in_range.take(np.flatnonzero(is_below_heading & is_above_footer))


def _table_layout(cells: Cells, request: Request, has_names: bool | None) -> Layout:
    is_placed = request.first_given("HeaderLines", "Range") is not None
    is_all_data = has_names is False and NUMBER not in cells.kinds
    layout = find_layout(cells, seek_heading=not (is_placed or is_all_data))
    check_commas(layout)
    if len(layout.body) and not layout.name_rows and has_names is not False:
        if (is_placed and _starts_with_names(cells)) or (has_names and not len(layout.heading)):
            layout = layout.with_first_row_as_names()
        if request.Range is not None:
            _warn_of_numbered_names(layout)
    return layout


def _starts_with_names(cells: Cells) -> bool:
    """Whether the first row has words and no number, and is not a record such as "Rome,NA"."""
    first = cells.kinds[0]
    has_numbers = (cells.kinds[:JUDGED_ROWS] == NUMBER).any(axis=0)
    words = list(compress(cells.texts(0), has_numbers & (first == TEXT)))
    is_empty_record = MISSING in first[has_numbers] and are_readings(words)
    return NUMBER not in first and TEXT in first and not is_empty_record


def _warn_of_numbered_names(layout: Layout) -> None:
    """Within a range, no heading is sought."""
    body = layout.body
    is_headed = bool(layout.name_rows)
    if NUMBER in body.kinds[:1] and starts_with_numbered_names(body, under_header=is_headed):
        remedy = "leave it out of the Range" if is_headed else "pass ReadVariableNames=True"
        body.source.warn(
            f"{body.name_row(0)} is read as data, but it could be a header of numbers. "
            f"If it is, {remedy}."
        )


def _columns(body: Cells, has_row_names: bool, marks: MissingMarks) -> list[NDArray[Any]]:
    """A column is text if it has some text, and no less than it has numbers."""
    columns = list(body.numbers.T.copy())
    kinds = body.kinds.T.copy()
    is_text = kinds == TEXT
    is_text_column = np.zeros(body.width, bool)
    if is_text.any():
        number_counts = np.count_nonzero(kinds == NUMBER, axis=1)
        is_text_column = np.count_nonzero(is_text, axis=1) >= np.maximum(number_counts, 1)
    is_text_column[0] |= has_row_names

    wanted = is_text_column.copy()
    if has_long_numbers(body.numbers):
        wanted |= [has_long_numbers(column) for column in columns]
    for j, texts in body.column_texts(np.flatnonzero(wanted).tolist()).items():
        if marks.texts and not (has_row_names and j == 0):
            texts[[marks.covers(text) for text in texts]] = ""
        if is_text_column[j]:
            columns[j] = texts
        else:
            columns[j] = _with_all_digits(columns[j], texts.tolist())
    warn_of_text(body, np.array([column.dtype != object for column in columns]))
    return columns


def _with_all_digits(floats: NDArray[Any], texts: list[str]) -> NDArray[Any]:
    """A column with long numbers: integers if all fit, or else text if floats would lose digits."""
    if all(map(WHOLE_NUMBER.fullmatch, texts)):
        integers = [int(text) for text in texts]
        if max(map(abs, integers)) <= _LARGEST_INT64:
            return np.array(integers, np.int64)
    are_measurements = any("." in text or "," in text for text in texts)
    if not are_measurements and any(map(loses_digits, texts)):
        return np.array(texts, object)
    return floats
