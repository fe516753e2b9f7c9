"""From a reader's options to the cells that they ask for."""

from os import PathLike
from typing import Any, NamedTuple, TypeAlias

from regress_compat._errors import InputError
from regress_compat._files.cells import Cells
from regress_compat._files.missing_marks import as_missing_marks
from regress_compat._files.ranges import as_range
from regress_compat._files.source import Source
from regress_compat._files.text.reading import TextOptions, read_text
from regress_compat._inputs.scalars import as_choice, as_count

FileName: TypeAlias = str | PathLike[str]
CellRange: TypeAlias = str | list[int] | tuple[int, ...]

SEPARATOR_NAMES = {
    "comma": ",",
    "space": " ",
    "tab": "\t",
    "\\t": "\t",
    "semi": ";",
    "semicolon": ";",
    "bar": "|",
}
_COMMENT_NAMES = {"matlab": "%", "shell": "#", "c++": "//"}
_FILE_TYPES = ("auto", "text", "delimitedtext", "spreadsheet")
_MARKUP_OPENINGS = (b"<html", b"<!doctype", b"<?xml", b"<table", b"%pdf")


class Request(NamedTuple):
    """The options that say how to read a file, as the caller gave them. None is the default."""

    Sheet: Any = None
    Range: Any = None
    HeaderLines: Any = None
    FileType: Any = None
    Delimiter: Any = None
    DecimalSeparator: Any = None
    Encoding: Any = None
    CommentStyle: Any = None
    TreatAsMissing: Any = None

    def first_given(self, *names: str) -> str | None:
        return next((name for name in names if getattr(self, name) is not None), None)


def read_cells(
    source: Source,
    request: Request,
    *,
    as_stored: bool = False,
    serial_dates: bool = False,
    skips_empty_rows: bool = False,
) -> Cells:
    """The cells of a text file or a sheet. `as_stored` reads as `xlsread` does.

    A row counts as empty only if it has nothing outside the range either.
    """
    options = text_options(request)
    marks = as_missing_marks(request.TreatAsMissing)
    area = None if request.Range is None else as_range(request.Range, lone_cell=as_stored)
    file_type = as_choice("FileType", request.FileType, _FILE_TYPES)

    if file_type == "spreadsheet" or (file_type == "auto" and source.is_workbook):
        from regress_compat._files.binary.workbook import read_sheet

        refuse_options(source, request, "a workbook", "Delimiter", "Encoding", "CommentStyle")
        cells = read_sheet(
            source, request.Sheet, options.decimal, as_stored=as_stored, serial_dates=serial_dates
        )
        cells = cells.take(slice(options.skipped_lines, None))
    else:
        if file_type == "auto":
            _check_is_text(source)
        refuse_options(source, request, "text", "Sheet")
        if area:
            options = options._replace(skipped_lines=max(options.skipped_lines, area.top - 1))
        cells = read_text(source, options)
    marks.erase_from(cells)
    cells = cells.without_empty_rows() if skips_empty_rows else cells
    return area.of(cells) if area else cells


def refuse_options(source: Source, request: Request, kind_of_file: str, *names: str) -> None:
    name = request.first_given(*names)
    if name:
        raise source.error(f"{name} does not apply, as the file is {kind_of_file}.")


def _check_is_text(source: Source) -> None:
    if source.is_mat:
        raise source.error("this is a MAT-file. Read it with load.")
    opening = source.start.lower().lstrip(b"\xef\xbb\xbf \r\n")
    if opening.startswith(_MARKUP_OPENINGS):
        raise source.error("this is a web page, XML or PDF. Save its table as .csv or .xlsx.")


def text_options(request: Request) -> TextOptions:
    decimal = _as_string("DecimalSeparator", request.DecimalSeparator)
    if decimal:
        as_choice("DecimalSeparator", decimal, (".", ","))
    comment = _as_string("CommentStyle", request.CommentStyle)
    header_lines = 0 if request.HeaderLines is None else request.HeaderLines
    return TextOptions(
        separator=_as_separator(request.Delimiter),
        decimal=decimal,
        encoding=_as_encoding(request.Encoding),
        comment=_COMMENT_NAMES.get(comment.lower(), comment),
        skipped_lines=as_count("the number of header lines", header_lines),
    )


def _as_string(name: str, value: Any) -> str:
    if value is None:
        return ""
    if not isinstance(value, str):
        raise InputError(f"{name} must be a string, but it is {value!r}.")
    return value


def _as_separator(value: Any) -> str:
    separator = _as_string("Delimiter", value)
    separator = SEPARATOR_NAMES.get(separator.lower(), separator)
    if len(separator) > 1 or separator.isalnum() or separator in tuple('".+-\r\n\0'):
        raise InputError(
            f"Delimiter must be one character that no number holds, but it is {separator!r}."
        )
    return separator


def _as_encoding(value: Any) -> str:
    encoding = _as_string("Encoding", value)
    try:
        "".encode(encoding or "utf-8")
    except (LookupError, ValueError):
        raise InputError(
            f"Encoding {encoding!r} is unknown. Try 'utf-8', 'utf-16' or 'gbk'."
        ) from None
    return encoding
