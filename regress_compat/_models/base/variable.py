"""One variable of a model, numeric or categorical."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from regress_compat._errors import InputError, InputTypeError, RegressCompatError
from regress_compat._inputs.arrays import as_vector, is_vector, size_of
from regress_compat._inputs.conversion import as_floats, as_reals, precision_of
from regress_compat._inputs.frames import (
    LARGEST_EXACT_INTEGER,
    CategoricalColumn,
    Categories,
    frame_columns,
    is_frame,
    is_missing_item,
    is_series,
    labels_of_rows,
    read_column,
)
from regress_compat._inputs.missing import missing_rows
from regress_compat._numerics.floats import EPS, Floats, Mask


@dataclass
class Variable:
    """A model's own copy of one column.

    Its values are checked when they are first used, so a table may have other columns of any kind.
    Levels come in a category's own order, sorted for numbers, and by first appearance for text.
    """

    name: str
    column: NDArray[Any] | Categories
    is_categorical: bool

    def __len__(self) -> int:
        return len(self.column.codes if isinstance(self.column, Categories) else self.column)

    @cached_property
    def holds_labels(self) -> bool:
        """Whether it holds text or categories, which cannot be used as numbers."""
        if isinstance(self.column, Categories) or self.column.dtype.kind in "UT":
            return True
        return self.column.dtype.kind == "O" and any(isinstance(v, str) for v in self.column)

    @cached_property
    def values(self) -> Floats:
        """The numbers or, if it is categorical, each row's position in `levels`. NaN is missing."""
        if self.is_categorical:
            return self._categories.codes
        return as_floats(f"variable {self.name!r}", _as_stored_vector(self.name, self.column))

    @cached_property
    def missing(self) -> Mask | None:
        return missing_rows(f"variable {self.name!r}", self.values)

    @property
    def levels(self) -> list[Any]:
        return self._categories.levels

    @cached_property
    def level_names(self) -> list[str]:
        """The levels as they appear in the names of coefficients. No two are the same."""
        names = [_name_of(level) for level in self.levels]
        if len(set(names)) == len(names):
            return names
        return [repr(level) for level in self.levels]

    @property
    def precision(self) -> float:
        """The relative rounding error with which its numbers were stored."""
        if self.is_categorical or isinstance(self.column, Categories):
            return EPS
        return float(precision_of(self.column, self.column))

    @property
    def class_name(self) -> str:
        """MATLAB's class for such a column. Text is a cell array."""
        if isinstance(self.column, Categories):
            return "categorical"
        if self.holds_labels:
            return "string" if self.column.dtype.kind == "T" else "cell"
        if _holds_booleans(self.column):
            return "logical"
        return "single" if self.column.dtype == np.float32 else "double"

    def range(self) -> list[Any]:
        """Its levels, or else its least and greatest values. Dates and the like have none."""
        try:
            values = self.values
        except RegressCompatError:
            return []
        if self.is_categorical:
            return list(self.levels)
        return [float(np.fmin.reduce(values)), float(np.fmax.reduce(values))]

    def as_given(self) -> NDArray[Any]:
        """A copy of the column, with None for missing text."""
        if isinstance(self.column, Categories):
            return CategoricalColumn.of(labels_of_rows(self.column), list(self.levels))
        if not self.holds_labels:
            return self.column.copy()
        return labels_of_rows(self._categories)

    def read_new(self, column: Any) -> Floats:
        """New values of this variable, coded as `values` is."""
        if not self.is_categorical:
            return as_vector(f"variable {self.name!r}", column)

        new = _as_categories(_as_stored_vector(self.name, column, exactly=True))
        codes = np.full(len(new.levels) + 1, np.nan)  # the last is for missing values
        positions = np.nan_to_num(new.codes, nan=len(new.levels)).astype(np.intp)
        for position in np.unique(positions[positions < len(new.levels)]):
            codes[position] = self._code_of(new.levels[position])
        return codes[positions]

    def unknown_level(self, level: Any) -> InputError:
        return InputError(
            f"{self.name} has the level {level!r}, on which the model was not fitted."
        )

    @cached_property
    def _categories(self) -> Categories:
        if self.holds_labels:
            return _as_categories(self.column)
        as_reals(f"variable {self.name!r}", self.column)  # refuses what is not a number
        return _as_categories(self.column, sort=True)

    @cached_property
    def _codes_by_level_or_name(self) -> dict[Any, int]:
        by_name = {name: code for code, name in enumerate(self.level_names)}
        return by_name | {level: code for code, level in enumerate(self.levels)}

    def _code_of(self, level: Any) -> int:
        """The code of a level. A number may be given as text, and text as a number."""
        if isinstance(level, float) and abs(level) > LARGEST_EXACT_INTEGER:
            alike = [own for own in self.levels if isinstance(own, int) and float(own) == level]
            if len(alike) > 1:
                raise InputError(
                    f"{self.name} is given as the float {level:.17g}, which could be any of "
                    f"{len(alike)} levels. Pass it as an integer, or as text."
                )
            level = alike[0] if alike else level

        codes = self._codes_by_level_or_name
        spellings = [level, _name_of(level)]
        if isinstance(level, str) and not level.isdigit():  # such as "76.0"
            with suppress(ValueError):
                spellings.append(_name_of(float(level)))
        for spelling in spellings:
            if spelling in codes:
                return codes[spelling]
        raise self.unknown_level(level)


def read_variable(name: str, column: Any, *, is_categorical: bool = False) -> Variable:
    """A copy of a column. Text, booleans and categories are categorical without being asked."""
    stored = _as_stored_vector(name, column, exactly=is_categorical)
    variable = Variable(name, stored if isinstance(stored, Categories) else stored.copy(), False)
    variable.is_categorical = is_categorical or variable.holds_labels or _holds_booleans(stored)
    return variable


def read_table_variable(name: str, column: Any, *, is_categorical: bool) -> Variable:
    """A table's variable may be a matrix of numbers, so long as the model does not use it."""
    is_matrix = isinstance(column, np.ndarray) and column.ndim == 2 and not is_vector(column)
    if is_matrix and column.dtype.kind in "iuf" and not is_categorical:
        return Variable(name, column.copy(), False)
    return read_variable(name, column, is_categorical=is_categorical)


def as_stored(name: str, value: Any, *, exactly: bool = False) -> NDArray[Any] | Categories:
    """Data of any shape, which may hold text. `exactly` keeps a list's integers from rounding."""
    if type(value) is np.ndarray:
        return value.astype(str) if value.dtype.kind == "S" else value
    if is_series(value):
        return read_column(value)
    if is_frame(value):
        columns = frame_columns(value)
        return read_column(columns[0][1]) if len(columns) == 1 else as_reals(name, value)
    if isinstance(value, np.ma.MaskedArray):
        gap: Any = np.nan if value.dtype.kind == "f" else None
        return np.where(np.ma.getmaskarray(value), gap, value.data)
    is_one_level = exactly and not (np.iterable(value) or isinstance(value, np.generic))
    if not (is_one_level or isinstance(value, list | tuple | str)):
        return as_reals(name, value)

    if not (exactly or _starts_with_boolean(value)):
        with suppress(InputTypeError):  # if it is not text, it is refused when it is used
            return as_reals(name, value)
    return np.array(value, object)


def _as_stored_vector(name: str, column: Any, *, exactly: bool = False) -> Any:
    stored = as_stored(f"variable {name!r}", column, exactly=exactly)
    if isinstance(stored, Categories):
        return stored
    if not is_vector(stored):
        raise InputError(f"variable {name!r} must be a vector, but it is {size_of(stored)}.")
    return stored.reshape(-1)


def _as_categories(column: NDArray[Any] | Categories, *, sort: bool = False) -> Categories:
    """The levels of objects come by first appearance unless `sort`. Plain numbers are sorted."""
    if isinstance(column, Categories):
        return column
    if column.dtype.kind in "fiub":
        return _numeric_categories(column)

    items = column.tolist()
    levels = [item for item in dict.fromkeys(items) if not is_missing_item(item)]
    if sort:
        levels.sort()
    code_of = {level: float(code) for code, level in enumerate(levels)}
    return Categories(np.array([code_of.get(item, np.nan) for item in items]), levels)


def _numeric_categories(numbers: NDArray[Any]) -> Categories:
    present = ~np.isnan(numbers)
    levels, positions = np.unique(numbers[present], return_inverse=True)
    codes = np.full(len(numbers), np.nan)
    codes[present] = positions
    if levels.dtype.kind == "f":
        # By way of text, float32's 0.1 becomes the 0.1 that a user would type.
        levels = levels.astype(str).astype(np.float64)
    return Categories(codes, levels.tolist())


def _holds_booleans(column: NDArray[Any]) -> bool:
    return _starts_with_boolean(column) if column.dtype.kind == "O" else column.dtype.kind == "b"


def _starts_with_boolean(items: Iterable[Any]) -> bool:
    """Whether the first item that is not missing is True or False."""
    first = next((item for item in items if not is_missing_item(item)), None)
    return isinstance(first, bool | np.bool_)


def _name_of(level: Any) -> str:
    if not isinstance(level, float | bool | np.floating | np.bool_):
        return str(level)
    number = float(level)
    if number.is_integer() and abs(number) <= LARGEST_EXACT_INTEGER:
        return str(int(number))
    return f"{number:.12g}"
