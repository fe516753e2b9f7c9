"""MATLAB's tables."""

import sys
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from regress_compat._calling.stored import Stored
from regress_compat._containers.table_keys import positions_of
from regress_compat._display.command_window import show_number
from regress_compat._display.grids import Grid, matlab_table
from regress_compat._display.text_tables import Rendered, render
from regress_compat._errors import InputError, InputTypeError, MissingPackageError
from regress_compat._inputs.arrays import is_column, is_vector, size_of
from regress_compat._inputs.conversion import as_floats, check_indexes
from regress_compat._inputs.frames import (
    LARGEST_EXACT_INTEGER,
    CategoricalColumn,
    Categories,
    fits_floats,
    frame_columns,
    is_frame,
    is_series,
    labels_of_rows,
    read_column,
)

_MOST_PRINTED = 200
_EDGE = 10
"""Of a table with more than `_MOST_PRINTED` rows, this many are printed from each end."""

_LARGEST_WRITTEN_OUT = 1e9
"""As in MATLAB, smaller whole numbers are printed with all their digits."""


class Table(Stored, Rendered, Mapping[str, NDArray[Any]]):
    """Named columns of one length.

    ::

        T = Table({"x": x, "y": y})
        T.y, T["y"]                  # a column, which can also be set or deleted
        T[rows], T[rows, columns]    # by masks, slices, names, or positions from 0
        np.asarray(T)                # the columns side by side

    A table is a mapping, so ``len`` counts its columns and ``list`` names them. Numbers are held
    as float64, except integers too long for floats to tell apart. Text is held as objects. So
    are categories, which keep their order.

    Parameters
    ----------
    columns : mapping or data frame
        The values of each column, by its name.
    rows : sequence of str, optional
        The names of the rows.
    blank : sequence of str, optional
        The columns in which NaN prints as nothing.

    Attributes
    ----------
    RowNames : list of str or None
        The names of the rows, if they have any.

    See Also
    --------
    readtable, Struct

    Examples
    --------
    >>> T = Table({"x": [1, 2, 3], "y": [2.5, 4.5, 6.5]})
    >>> T[T.x > 1].y
    array([4.5, 6.5])
    """

    RowNames: list[str] | None
    _columns: dict[str, Any]
    _blank: Sequence[str]
    _notes: dict[tuple[str, str], Any]
    """The `Properties` that a script has set, such as units."""

    def __init__(
        self,
        columns: Mapping[str, Any],
        rows: Sequence[str] | None = None,
        *,
        blank: Sequence[str] = (),
    ) -> None:
        labelled = frame_columns(columns) if is_frame(columns) else dict(columns).items()
        by_name = {str(label): column for label, column in labelled}
        check_indexes(columns=by_name)
        row_names = None if rows is None else list(rows)
        # These go past __setattr__, which would make columns of them.
        vars(self).update(_columns=by_name, _blank=blank, _notes={}, RowNames=row_names)

    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, str):
            return self._column(key)
        if isinstance(key, tuple) and len(key) == 2:
            return self._part(*key)
        return self._part(key, slice(None))

    def __setitem__(self, name: str, values: Any) -> None:
        if not isinstance(name, str):
            raise InputTypeError(
                "A table is set a column at a time, as in T['y'] = values or T.y[rows] = values."
            )
        column = _as_column(name, values)
        height = self._height() if self._columns else column.size
        if column.ndim and not (is_vector(column) and column.size == height):
            raise InputError(
                f"Column {name!r} must have {height} values, or one, but it is {size_of(column)}."
            )
        column = np.broadcast_to(column.ravel(), height, subok=True).copy()
        # Among columns of shape (n, 1), a 1-D one would make T.y - T.z a matrix.
        among_columns = bool(self._columns) and is_column(next(iter(self.values())))
        self._columns[name] = column[:, None] if among_columns else column

    def __delitem__(self, name: str) -> None:
        del self._columns[name]

    def __getattr__(self, name: str) -> NDArray[Any]:
        if name not in vars(self).get("_columns", ()):
            raise AttributeError(f"the table has no column {name!r}")
        return self[name]

    def __setattr__(self, name: str, values: Any) -> None:
        if name != "RowNames":
            self[name] = values
        elif values is None:
            vars(self)[name] = None
        elif len(values) == self._height():
            vars(self)[name] = [str(value) for value in values]
        else:
            raise InputError(
                f"RowNames must have {self._height()} names, but it has {len(values)}."
            )

    def __contains__(self, name: object) -> bool:
        return name in self._columns

    def __iter__(self) -> Iterator[str]:
        return iter(self._columns)

    def __len__(self) -> int:
        return len(self._columns)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Table):
            return False
        if list(self) != list(other) or self.RowNames != other.RowNames:
            return False
        return all(_are_equal(self[name], other[name]) for name in self)

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self._columns]

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        columns = list(self._flat().values())
        if dtype is None and any(column.dtype.kind not in "fiub" for column in columns):
            dtype = object
        return np.array(columns, dtype).T

    def __repr__(self) -> str:
        return matlab_table(self._grid(_MOST_PRINTED))

    def _repr_html_(self) -> str:
        return render([self._grid(_MOST_PRINTED)], "html")

    def to_pandas(self) -> Any:
        """The table as a pandas DataFrame.

        Returns
        -------
        pandas.DataFrame
            Indexed by the row names, if there are any. A column that is a matrix is split.

        See Also
        --------
        to_markdown, to_latex, to_html, to_docx, to_excel

        Examples
        --------
        >>> Table({"x": [1, 2]}).to_pandas().shape
        (2, 1)
        """
        try:
            import pandas
        except ImportError as error:
            raise MissingPackageError("to_pandas needs pandas. Run: pip install pandas") from error
        columns: dict[str, Any] = self._flat()
        for name, column in columns.items():
            if isinstance(column, CategoricalColumn):
                levels = column.coded().levels
                columns[name] = pandas.Categorical(column.tolist(), levels, column.is_ordinal)
            elif column.dtype.kind == "T":
                columns[name] = column.astype(object)
        return pandas.DataFrame(columns, index=self.RowNames)

    def _to_stored(self) -> dict[str, Any]:
        columns = {name: self._column(name) for name in self._shown_names()}
        stored = {"columns": columns, "rows": self.RowNames, "blank": list(self._blank)}
        categories = {
            name: (list(column.levels), column.is_ordinal)
            for name, column in columns.items()
            if isinstance(column, CategoricalColumn)
        }
        return stored | {"categories": categories} if categories else stored

    @classmethod
    def _from_stored(cls, data: dict[str, Any]) -> Self:
        columns = dict(data["columns"])
        for name, (levels, is_ordinal) in data.get("categories", {}).items():
            columns[name] = CategoricalColumn.of(columns[name], levels, is_ordinal)
        return cls(columns, data["rows"], blank=data["blank"])

    def _column(self, name: str) -> NDArray[Any]:
        """A column, converted when it is first read. A function in its place computes it."""
        if name not in self._columns:
            message = f"the table has no column {name!r}."
            if name in (self.RowNames or ()):
                message += f" For that row, write [{name!r}, :]."
            raise KeyError(message)
        column = self._columns[name]
        if not isinstance(column, np.ndarray):
            values = column() if callable(column) else column
            self._columns[name] = _as_column(name, values)
        return self._columns[name]

    def _shown_names(self) -> list[str]:
        """The columns that are printed and converted. A subclass may leave out a huge one."""
        return list(self._columns)

    def _height(self) -> int:
        return len(next(iter(self.values()), ()))

    def _part(self, row_key: Any, column_key: Any) -> Any:
        """A smaller table; or the values, if a single column is chosen."""
        names = list(self)
        rows = positions_of("row", row_key, self.RowNames, self._height())
        columns = positions_of("column", column_key, names, len(names))
        if not columns.ndim:
            return self._column(names[columns])[rows]

        rows = rows.reshape(-1)
        row_names = self.RowNames and [self.RowNames[i] for i in rows]
        chosen = {names[j]: self._column(names[j])[rows] for j in columns}
        return self._with(chosen, row_names)

    def _with(self, columns: dict[str, Any], rows: list[str] | None) -> "Table":
        """A part of this table, which is read and printed as the whole is."""
        return Table(columns, rows, blank=self._blank)

    def _flat(self) -> dict[str, NDArray[Any]]:
        """The shown columns, with each matrix split into vectors."""
        flat = {}
        for name in self._shown_names():
            column = self._column(name)
            if column.ndim < 2:
                flat[name] = column
            elif is_column(column):
                flat[name] = column[:, 0]
            else:
                flat |= {f"{name}_{j + 1}": part for j, part in enumerate(column.T)}
        return flat

    def _flat_with_row_names(self) -> dict[str, Any]:
        names: dict[str, Any] = {} if self.RowNames is None else {"": self.RowNames}
        return names | self._flat()

    def _blocks(self) -> list[Grid]:
        return [self._grid(sys.maxsize)]

    def _sheet_rows(self) -> list[list[Any]]:
        columns = self._flat_with_row_names()
        return [list(columns), *map(list, zip(*columns.values(), strict=True))]

    def _grid(self, most_rows: int) -> Grid:
        columns = self._flat_with_row_names()
        count = max(map(len, columns.values()), default=0)

        def cells(i: int) -> list[str]:
            return [_show_cell(values[i], name in self._blank) for name, values in columns.items()]

        if count <= most_rows:
            rows = [cells(i) for i in range(count)]
        else:
            rows = [cells(i) for i in range(_EDGE)]
            rows.append([":"] * len(columns))
            rows += [cells(i) for i in range(count - _EDGE, count)]
        return Grid(list(columns), rows, labels=int(self.RowNames is not None))


def _show_cell(value: Any, nan_is_blank: bool) -> str:
    if isinstance(value, np.bool_):
        return str(value).lower()
    if not isinstance(value, float | np.floating):
        return str(value)
    if nan_is_blank and np.isnan(value):
        return ""
    number = float(value)
    is_whole = number.is_integer() and abs(number) < _LARGEST_WRITTEN_OUT
    return show_number(number, ".0f" if is_whole else ".5g")


def _are_equal(first: NDArray[Any], second: NDArray[Any]) -> bool:
    both_floats = first.dtype.kind == second.dtype.kind == "f"
    return np.array_equal(first, second, equal_nan=both_floats)


def _as_column(name: str, values: Any) -> NDArray[Any]:
    """Numbers as floats and text as objects, so that a value set later is never cut to fit."""
    if isinstance(values, CategoricalColumn):
        return values
    if is_series(values):
        values = read_column(values)
    if isinstance(values, Categories):
        return CategoricalColumn.of(labels_of_rows(values), values.levels)
    if np.ma.isMaskedArray(values):
        return as_floats(name, values)

    column = np.asarray(values)
    kind = column.dtype.kind
    if kind == "f" and isinstance(values, list | tuple) and any(map(_is_long_integer, values)):
        return np.array(values, object)  # a NaN among them would make floats of them all
    if kind == "f" or (kind in "iu" and fits_floats(column)):
        return as_floats(name, column)
    return np.array(values, object) if kind in "UT" else column


def _is_long_integer(value: object) -> bool:
    return isinstance(value, int) and abs(value) > LARGEST_EXACT_INTEGER
