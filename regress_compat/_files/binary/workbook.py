"""A sheet of a workbook as cells."""

import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple
from xml.etree import ElementTree

import numpy as np
from numpy.typing import NDArray
from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    PasswordError,
    SheetTypeEnum,
)

from regress_compat._files.binary.times import (
    find_times,
    may_be_inexact,
    serial_number,
    stored_serial_number,
    without_formats,
)
from regress_compat._files.cells import EMPTY, MISSING, NUMBER, TEXT, CellOrigin, Cells
from regress_compat._files.notation import Notation, find_notation
from regress_compat._files.source import MAX_BYTES, MAX_CELLS, Source, check_size
from regress_compat._inputs.scalars import as_count
from regress_compat._writing.columns import column_number

_FILLED_CELL = re.compile(rb'<c r="([A-Z]{1,3})[0-9]+"[^>/]*><[^/]')
_UNSAVED_FORMULA = re.compile(
    rb'<c r="([A-Z0-9]+)"(?![^>]*t="str")[^>]*><f[^>]*>(?:[^<]*</f>)?(?:<v ?/>|<v></v>)?</c>'
)
_DIGITS = re.compile(rb"[0-9]+")
_SIGNS_OF_DAMAGE = (
    CalamineError,
    OSError,
    EOFError,
    RuntimeError,
    zipfile.BadZipFile,
    zlib.error,
    ElementTree.ParseError,
)
_types_of = np.frompyfunc(type, 1, 1)


class _Sheet(NamedTuple):
    name: str
    values: NDArray[np.object_]
    all_names: list[str]
    """The names of the workbook's worksheets."""


def read_sheet(
    source: Source,
    sheet: Any,
    decimal: str = "",
    *,
    as_stored: bool = False,
    serial_dates: bool = False,
) -> Cells:
    """The cells from A1 to the last that is used.

    A date counts as text, and text that spells a number as that number. With `as_stored` text
    is text, and with `serial_dates` a date is a number. A time is always a number.
    """
    loaded = _load(source, sheet)
    values = loaded.values
    is_float = np.asarray(_types_of(values)) == float  # noqa: E721
    numbers = np.where(is_float, values, np.nan).astype(np.float64)
    kinds = is_float.astype(np.uint8)  # False is EMPTY, True is NUMBER

    is_other = ~is_float & (values != "")
    rows, columns = is_other.nonzero()
    _replace_times(source, loaded, rows, columns, with_dates=serial_dates)
    others = values[is_other].tolist()
    notation = None if as_stored else _notation_of(source, rows + 1, others, decimal)
    if others:
        meanings = [_meaning(value, notation) for value in others]
        kinds[is_other], numbers[is_other] = zip(*meanings, strict=True)

    if sheet is None and len(loaded.all_names) > 1 and NUMBER not in kinds:
        source.warn(
            "the first sheet has no numbers. To read another, give its name as the Sheet: "
            f"{_listed(loaded.all_names)}."
        )

    def fetch_rows(lines: list[int]) -> Iterator[list[Any]]:
        for line in lines:
            row = values[line - 1].tolist()
            yield [value.value if type(value) is CellError else value for value in row]

    return Cells(CellOrigin(source, fetch_rows), numbers, kinds, np.arange(1, len(values) + 1))


def _notation_of(source: Source, rows: NDArray[np.intp], values: list[Any], mark: str) -> Notation:
    if mark:
        return Notation(mark, grouped=True)
    cells = zip(rows.tolist(), values, strict=True)
    texts = ((row, [value]) for row, value in cells if isinstance(value, str))
    return find_notation(source, texts, "row")


def _meaning(value: Any, notation: Notation | None) -> tuple[int, float]:
    """A cell's kind and number. Without a notation, text is never a number."""
    if isinstance(value, str):
        if notation:
            return notation.read(value)
        return (TEXT if value.strip() else EMPTY), np.nan
    if isinstance(value, int | float):
        return NUMBER, float(value)
    return (MISSING if isinstance(value, CellError) else TEXT), np.nan


def _replace_times(
    source: Source,
    sheet: _Sheet,
    rows: NDArray[np.intp],
    columns: NDArray[np.intp],
    *,
    with_dates: bool,
) -> None:
    """Put back the numbers that calamine has turned into times, among the cells at these places."""
    places = find_times(sheet.values, rows, columns, with_dates=with_dates)
    if not any(may_be_inexact(sheet.values[place]) for place in places):
        for place in places:
            sheet.values[place] = serial_number(sheet.values[place])
        return

    with _reporting_damage(source):
        stored = _values_without_formats(source, sheet.name)
    for place in places:
        sheet.values[place] = stored_serial_number(sheet.values[place], stored[place])


def sheet_names(source: Source) -> list[str]:
    with _reporting_damage(source), _open(source) as workbook:
        return _worksheet_names(workbook)


def _worksheet_names(workbook: CalamineWorkbook) -> list[str]:
    return [each.name for each in workbook.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]


def _load(source: Source, sheet: Any) -> _Sheet:
    with _reporting_damage(source), _open(source) as workbook:
        names = _worksheet_names(workbook)
        name = _sheet_name(source, names, sheet)
        if source.is_zip:
            xml = _xml_of(source, name)
            _check_before_loading(source, xml)
            _warn_of_unsaved_formulas(source, xml)
        try:
            values = _values_of(source, workbook.get_sheet_by_name(name, load_merged_cells=False))
        except OverflowError:  # a number that is formatted as a duration, and too large for one
            values = _values_without_formats(source, name)
    return _Sheet(name, values, names)


def _open(source: Source) -> CalamineWorkbook:
    """The workbook, whatever its extension."""
    try:
        with open(source.path, "rb") as file:
            return CalamineWorkbook.from_filelike(file)
    except CalamineError:
        # Only when it goes by the extension does calamine say why a file cannot be opened.
        return CalamineWorkbook.from_path(source.path)


def _values_of(source: Source, sheet: CalamineSheet) -> NDArray[np.object_]:
    if not sheet.end:
        return np.empty((0, 0), object)
    last_row, last_column = sheet.end
    check_size(source, last_row + 1, last_column + 1)
    return np.array(sheet.to_python(skip_empty_area=False, preserve_errors=True), object, ndmin=2)


def _values_without_formats(source: Source, name: str) -> NDArray[np.object_]:
    with CalamineWorkbook.from_filelike(without_formats(source)) as workbook:
        return _values_of(source, workbook.get_sheet_by_name(name, load_merged_cells=False))


@contextmanager
def _reporting_damage(source: Source) -> Iterator[None]:
    try:
        yield
    except PasswordError:
        raise source.error(
            "the workbook is protected by a password. Save a copy without it."
        ) from None
    except _SIGNS_OF_DAMAGE as error:
        if "limit exceeded" in str(error):
            raise source.error(
                f"a sheet spans more than the limit of {MAX_CELLS:,} cells."
            ) from None
        raise source.error(
            f"this is not a workbook, or it is damaged, or it needs a password ({error})."
        ) from None


def _sheet_name(source: Source, names: list[str], sheet: Any) -> str:
    """The worksheet with this name or number. A chart on a sheet of its own is not counted."""
    if not names:
        raise source.error("the workbook has no worksheet.")
    if isinstance(sheet, str):
        alike = [name for name in names if name.strip().casefold() == sheet.strip().casefold()]
        if alike:
            return sheet if sheet in alike else alike[0]
        number = int(sheet) if re.fullmatch("[0-9]{1,9}", sheet) else 0
    else:
        number = 1 if sheet is None else as_count("the sheet's number", sheet, 1)
    if not 1 <= number <= len(names):
        raise source.error(f"there is no worksheet {sheet!r}. The sheets are {_listed(names)}.")
    return names[number - 1]


def _listed(names: list[str]) -> str:
    return ", ".join(map(repr, names))


def _xml_of(source: Source, name: str) -> bytes:
    """That of a sheet of an .xlsx file. Other kinds have none."""
    with zipfile.ZipFile(source.path) as archive:
        size = sum(part.file_size for part in archive.infolist())
        if size > MAX_BYTES:
            raise source.error(
                f"the workbook unpacks to {size:,} bytes, and the limit is {MAX_BYTES:,}."
            )
        try:
            return archive.read(part_of(archive, name))
        except KeyError:
            return b""


def _warn_of_unsaved_formulas(source: Source, xml: bytes) -> None:
    """A program such as openpyxl writes formulas without computing them."""
    formula = b"</f>" in xml and _UNSAVED_FORMULA.search(xml)
    if formula:
        source.warn(
            f"the formula in {formula[1].decode()} has no saved value, so it and any like it are "
            "read as empty. Open the workbook in a spreadsheet program, and save it."
        )


def _check_before_loading(source: Source, xml: bytes) -> None:
    """A sheet is loaded as a full rectangle, so a far cell in a tiny file can take gigabytes."""
    columns = set(_FILLED_CELL.findall(xml))
    if columns:
        last_cell = len(xml)
        while not _FILLED_CELL.match(xml, last_cell):
            last_cell = xml.rindex(b'<c r="', 0, last_cell)
        height = int(next(_DIGITS.finditer(xml, last_cell))[0])
        width = max(column_number(letters.decode()) for letters in columns)
        check_size(source, height, width)


def part_of(archive: zipfile.ZipFile, name: str) -> str:
    """The path of a sheet's XML within an .xlsx file."""
    workbook = ElementTree.fromstring(archive.read("xl/workbook.xml"))
    link_ids = {
        sheet.get("name"): value
        for sheet in workbook.iterfind(".//{*}sheet")
        for key, value in sheet.items()
        if key.endswith("}id")
    }
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    targets = {link.get("Id"): link.get("Target", "") for link in links}
    target = targets[link_ids[name]]
    return target[1:] if target.startswith("/") else f"xl/{target}"
