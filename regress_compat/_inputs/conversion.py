"""Turning whatever users pass into an array of real numbers, with NaN for what is missing.

`name` is the argument's name, for error messages.
"""

import numbers
import sys
from collections.abc import Iterable, Mapping
from datetime import date
from decimal import Decimal
from typing import Any

import numpy as np

from regress_compat._errors import InputError, InputTypeError, RegressCompatError
from regress_compat._inputs.frames import (
    Categories,
    frame_columns,
    has_index,
    is_dask,
    is_frame,
    is_pandas,
    is_series,
    read_column,
)
from regress_compat._numerics.floats import EPS, FLOAT64, Floats, Reals

_REAL_KINDS = "fiub"
"""NumPy's letters for floats, integers, unsigned integers and booleans."""

_OTHER_KINDS = {
    "c": "complex numbers",
    "U": "text",
    "S": "text",
    "T": "text",
    "M": "dates",
    "m": "durations",
}
_REMEDIES = {
    "complex numbers": "Pass its real part or its magnitude, if that is what you mean.",
    "text": "Convert it to numbers first; code a category as columns of 0 and 1.",
    "categories": "Code a category as columns of 0 and 1.",
    "dates": "Convert them to numbers first, such as days since the first date.",
    "durations": "Convert them to numbers first, such as seconds.",
    "a sparse matrix": "Pass its .toarray().",
}
_PRECISION_BY_BYTES = {2: 2.0**-10, 4: 2.0**-23}
"""The spacing of float16 and of float32 at 1."""


def as_reals(name: str, value: Any) -> Reals:
    """An array of booleans, integers or floats. It may be the caller's own, so never change it."""
    array = value if type(value) is np.ndarray else _as_array(name, value)
    kind = array.dtype.kind
    if kind in _REAL_KINDS:
        return array
    if kind == "O":
        floats = [_from_object(name, item) for item in array.flat]
        return np.array(floats, np.float64).reshape(array.shape)
    raise _not_numbers(name, _OTHER_KINDS.get(kind, f"values of type {array.dtype}"))


def as_floats(name: str, value: Any) -> Floats:
    """An array of float64, of any shape."""
    if type(value) is np.ndarray and value.dtype is FLOAT64:
        return value
    return np.asarray(as_reals(name, value), np.float64)


def precision_of(value: Any, array: Reals) -> Floats | float:
    """The relative rounding error with which `value`, now `array`, was stored.

    A frame or a series has one for each column.
    """
    if array is value:
        return _precision(array.dtype)
    if is_pandas(value):
        return np.array([_precision(dtype) for dtype in _pandas_dtypes(value)])
    if is_frame(value):
        columns = [read_column(column) for _, column in frame_columns(value)]
        return np.array([_precision(np.asarray(column).dtype) for column in columns])
    return _precision(array.dtype)


def check_indexes(**arguments: Any) -> None:
    """Refuse pandas objects whose rows are labelled differently. Pairing them would be a guess.

    Those in a dictionary of columns count too.
    """
    indexes = {}
    for name, value in arguments.items():
        if has_index(value):
            indexes[name] = value.index
        elif isinstance(value, dict):
            for label, column in value.items():
                if has_index(column):
                    indexes[f"{name}[{label!r}]"] = column.index
    if len(indexes) < 2:
        return
    for name, index in indexes.items():
        indexes[name] = index.compute() if is_dask(index) else index

    first, *others = indexes
    for other in others:
        same_length = len(indexes[other]) == len(indexes[first])
        if same_length and not indexes[other].equals(indexes[first]):
            raise InputError(
                f"the indexes of {first} and {other} disagree, so their rows may not belong "
                f"together. Align them, as in {first}.loc[{other}.index], or pass "
                f"{first}.to_numpy() to pair the rows by position."
            )


def _as_array(name: str, value: Any) -> Reals:
    """An array of any type."""
    if isinstance(value, list | tuple):
        return _from_sequence(name, value)
    if isinstance(value, np.ma.MaskedArray):
        data = as_reals(name, np.asarray(value.data))
        return np.where(np.ma.getmaskarray(value), np.nan, data)
    if value is None:
        raise InputTypeError(f"{name} must hold numbers, but it is None.")
    if is_pandas(value) and all(_is_numpy_real(dtype) for dtype in _pandas_dtypes(value)):
        return value.to_numpy(np.float64)  # in one step, and with no copy if it can
    if is_series(value):
        return _from_series(name, value)
    if is_frame(value):
        return _from_columns(name, frame_columns(value))
    if isinstance(value, Mapping) and not hasattr(value, "__array__"):
        check_indexes(**{name: dict(value)})
        return _from_columns(name, value.items())
    return _from_sequence(name, value)


def _from_sequence(name: str, rows: Any) -> Reals:
    if isinstance(rows, list | tuple) and _holds_masked(rows):
        rows = [as_reals(name, row) for row in rows]
    try:
        return np.asarray(rows)
    except RegressCompatError:
        raise
    except ValueError:
        raise InputError(f"the rows of {name} must all have the same length.") from None


def _holds_masked(rows: list[Any] | tuple[Any, ...]) -> bool:
    """Whether NumPy would lose a mask in stacking these rows."""
    if not rows or type(rows[0]) in (float, int):
        return False
    return any(issubclass(kind, np.ma.MaskedArray) for kind in set(map(type, rows)))


def _from_series(name: str, series: Any) -> Reals:
    column = read_column(series)
    if isinstance(column, Categories):
        raise _not_numbers(name, "categories")
    return column


def _from_columns(name: str, labelled_columns: Iterable[tuple[Any, Any]]) -> Floats:
    columns = [as_floats(f"{name}[{label!r}]", column) for label, column in labelled_columns]
    if len({column.size for column in columns}) != 1:
        raise InputError(f"{name} must have at least one column, and all of the same length.")
    return np.array([column.reshape(-1) for column in columns]).T


def _from_object(name: str, item: Any) -> float:
    if isinstance(item, numbers.Real | Decimal | np.bool_):
        try:
            return float(item)
        except OverflowError:
            message = f"{name} holds a number too large for floating point. Rescale it."
            raise InputError(message) from None
    if item is None or item is getattr(sys.modules.get("pandas"), "NA", None):
        return np.nan
    if hasattr(item, "toarray"):
        raise _not_numbers(name, "a sparse matrix")
    kind = "M" if isinstance(item, date) else np.dtype(type(item)).kind
    raise _not_numbers(name, _OTHER_KINDS.get(kind, f"a {type(item).__name__}"))


def _not_numbers(name: str, found: str) -> InputTypeError:
    remedy = _REMEDIES.get(found, "Pass a list, an array or a data frame.")
    return InputTypeError(f"{name} must hold real numbers, but it holds {found}. {remedy}")


def _pandas_dtypes(value: Any) -> list[Any]:
    return [value.dtype] if value.ndim == 1 else value.dtypes.tolist()


def _is_numpy_real(dtype: Any) -> bool:
    return isinstance(dtype, np.dtype) and dtype.kind in _REAL_KINDS


def _precision(dtype: Any) -> float:
    dtype = getattr(dtype, "subtype", dtype)  # a sparse column's values
    return _PRECISION_BY_BYTES.get(dtype.itemsize, EPS) if dtype.kind == "f" else EPS
