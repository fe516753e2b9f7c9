"""Between Python's objects and a script's values."""

import inspect
from collections.abc import Callable, Iterator, Mapping, Sequence
from keyword import iskeyword
from numbers import Number
from pathlib import PurePath
from typing import Any

import numpy as np

from regress_compat._calling.settings import Settings
from regress_compat._calling.stored import Stored
from regress_compat._containers.structs import Struct, StructWithLazyFields
from regress_compat._containers.tables import Table
from regress_compat._errors import InputTypeError
from regress_compat._inputs.conversion import as_floats
from regress_compat._inputs.frames import is_frame, is_missing_item
from regress_compat._numerics.floats import FLOAT64
from regress_compat._values.forms import CHAR, Value, from_array, narrowed, to_matrix
from regress_compat._values.kinds import (
    Cell,
    Container,
    FunctionHandle,
    ScriptObject,
    StringArray,
    object_array,
)


class WrappedObject(ScriptObject):
    """A fitted model or another of the package's objects, as a value."""

    def __init__(self, wrapped: Any) -> None:
        self.wrapped = wrapped
        self.class_name = getattr(wrapped, "_matlab_class", type(wrapped).__name__)

    def apply(self, arguments: Sequence[Value], nargout: int) -> list[Value]:
        if not callable(self.wrapped):
            return super().apply(arguments, nargout)
        points = [to_python(each, flat=False) for each in arguments]
        if self.class_name == "cfit":  # A curve takes any array as one column.
            points = [np.reshape(each, (-1, 1), order="F") for each in points]
        values = self.wrapped(*points)
        if self.class_name == "sfit" and len(points) == 2:  # A surface keeps its arguments' size.
            values = np.reshape(values, np.broadcast(*points).shape)
        return [to_value(values)]

    def shown(self, name: str | None) -> str:
        if hasattr(self.wrapped, "_text_named"):
            return f"{self.wrapped._text_named(name or 'ans')}\n"
        if hasattr(self.wrapped, "CoefficientNames"):
            return f"\n{self.wrapped!r}\n"
        return repr(self.wrapped)


def to_value(given: Any) -> Value:
    """A Python object as a value. A 1-D array or a list is a column, and None is []."""
    if type(given) is np.ndarray and given.dtype is FLOAT64:
        return from_array(given)
    if type(given) is float or type(given) is np.float64:
        return np.float64(given)
    if isinstance(given, Container | FunctionHandle | ScriptObject | Table):
        return given
    if isinstance(given, str | PurePath):
        return str(given)
    if given is None or (isinstance(given, list | tuple) and not given):
        return np.empty((0, 0))
    if isinstance(given, Settings):
        given = given.given
    if isinstance(given, Struct) and type(given) is not Struct:
        return Struct(
            **{name: _field_value(each, is_row) for name, each, is_row in matlab_fields(given)}
        )
    if isinstance(given, Struct | Mapping):
        fields = vars(given) if isinstance(given, Struct) else given
        return Struct(**{name: to_value(each) for name, each in fields.items()})
    is_function = callable(given) and not hasattr(given, "_matlab_class")
    if isinstance(given, Stored) and not (is_function or isinstance(given, np.ndarray)):
        return WrappedObject(given)
    if is_frame(given):
        return Table(given)
    if callable(given):
        return _handle_of(given)
    if isinstance(given, list | tuple) and _holds_text(given):
        return _cell_of(given, (-1, 1))
    if isinstance(given, Number | Sequence) or hasattr(given, "__array__"):
        return _array_value(given)
    raise InputTypeError(f"a {type(given).__name__} has no counterpart in MATLAB.")


def matlab_fields(result: Struct) -> Iterator[tuple[str, Any, bool]]:
    """The fields of one of the package's structs in MATLAB's order: name, value, and if a row."""
    names = dir(result) if isinstance(result, StructWithLazyFields) else list(vars(result))
    declared = list(inspect.get_annotations(type(result)))
    names.sort(key=lambda name: declared.index(name) if name in declared else len(declared))
    for name in names:
        matlab_name = name[:-1] if iskeyword(name[:-1]) and name.endswith("_") else name
        yield matlab_name, getattr(result, name), name in result._ROWS


def _field_value(field: Any, is_row: bool) -> Value:
    return to_value(field[np.newaxis] if is_row and getattr(field, "ndim", 0) == 1 else field)


def _holds_text(items: Sequence[Any]) -> bool:
    return any(issubclass(kind, str) for kind in set(map(type, items)))


def _cell_of(items: Sequence[Any], shape: tuple[int, ...]) -> Cell:
    """In a vector of texts, a gap such as None or NaN becomes MATLAB's missing text, ''."""
    is_text = all(isinstance(each, str) or is_missing_item(each) for each in items)
    if is_text and 1 in shape:
        items = [each if isinstance(each, str) else "" for each in items]
    return Cell(object_array([to_value(each) for each in items], shape))


def _array_value(given: Any) -> Value:
    try:
        array = np.asarray(given)
    except ValueError:  # Parts of different lengths.
        return Cell(object_array([to_value(each) for each in given], (-1, 1)))
    if array.dtype.kind == "U" and not isinstance(given, np.ndarray):
        array = np.asarray(given, object)  # NumPy has made text of any numbers too.
    if array.dtype == CHAR or array.dtype == bool:
        return from_array(array)
    if array.dtype.kind == "c":
        return from_array(narrowed(array.astype(np.complex128, copy=False)))
    if array.dtype.kind in "UO" and any(isinstance(each, str) for each in array.flat):
        shape = array.shape if array.ndim > 1 else (-1, 1)
        return _cell_of(array.ravel("F").tolist(), shape)
    if type(given) is list and array.ndim == 1 and array.dtype is FLOAT64:
        return from_array(array)
    return from_array(np.asarray(as_floats("an argument", given)))


def _handle_of(function: Callable[..., Any]) -> FunctionHandle:
    def call(arguments: Sequence[Value], nargout: int) -> list[Value]:
        result = function(*[to_python(each) for each in arguments])
        return [to_value(each) for each in (result if isinstance(result, tuple) else [result])]

    return FunctionHandle(f"@{getattr(function, '__name__', 'function')}", call)


def wants_flat_vectors(arguments: Sequence[Any]) -> bool:
    """A caller who gives a row or a column as a 2-D array gets MATLAB's sizes back."""
    return not any(isinstance(each, np.ndarray) and _is_vector(each) for each in arguments)


def unshared(result: Value, arguments: Sequence[Value]) -> Value:
    """A result that a Python caller can change without changing an argument."""
    if not isinstance(result, np.ndarray):
        return result
    arrays = [each for each in arguments if isinstance(each, np.ndarray)]
    is_shared = any(np.may_share_memory(result, array) for array in arrays)
    # What is taken from a cell array, a struct or a table may still be held there.
    is_shared = is_shared or any(isinstance(each, Container | Struct | Table) for each in arguments)
    return result.copy() if is_shared or not result.flags.writeable else result


def to_python(value: Value, *, flat: bool = True) -> Any:
    """A value for Python. Vectors are 1-D if `flat`, and otherwise have MATLAB's size."""
    if isinstance(value, np.ndarray):
        matrix = to_matrix(value)
        return matrix.ravel() if flat and _is_vector(matrix) else matrix
    if isinstance(value, Struct):
        return Struct(**{name: to_python(each, flat=flat) for name, each in vars(value).items()})
    if isinstance(value, StringArray) and value.items.size == 1:
        return value.items.flat[0]
    if isinstance(value, Cell | StringArray) and flat and _is_vector(value.items):
        return [to_python(each) for each in value.elements()]
    if isinstance(value, Cell) and flat and value.items.ndim == 2:
        return [[to_python(each) for each in row] for row in value.items]
    if isinstance(value, FunctionHandle):
        return _callable_of(value, flat)
    return value.wrapped if isinstance(value, WrappedObject) else value


def _is_vector(matrix: Any) -> bool:
    return matrix.ndim == 2 and 1 in matrix.shape


def _callable_of(handle: FunctionHandle, flat: bool) -> Callable[..., Any]:
    def function(*arguments: Any) -> Any:
        return to_python(handle.call([to_value(each) for each in arguments], 1)[0], flat=flat)

    return function
