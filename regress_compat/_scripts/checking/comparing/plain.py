"""Plain data: the one form in which a script's values and Python's objects are compared.

    numbers, logicals       a NumPy array, with no dimensions for one number
    text                    a str, or `CharacterRows`
    cell, list              a list, and a list of rows for a matrix
    struct, dict            a dict
    table, data frame       `TableColumns`
    fitted model            `ModelNumbers`
    a missing item          None
    anything else           `NotComparable`

It is a copy, and it can be pickled without the classes that it came from.
"""

import dataclasses
from collections.abc import Callable, Mapping, Sequence
from numbers import Number
from types import SimpleNamespace
from typing import Any, NamedTuple

import numpy as np

from regress_compat._calling.settings import Settings
from regress_compat._calling.stored import Stored
from regress_compat._containers.structs import Struct, StructWithLazyFields
from regress_compat._containers.tables import Table
from regress_compat._inputs.frames import CategoricalColumn, frame_columns, is_frame
from regress_compat._scripts.checking.comparing.terms import terms_of
from regress_compat._values.forms import CHAR, check_size
from regress_compat._values.kinds import Container, FunctionHandle, ScriptObject, StringArray

Plain = Any


class NotComparable(NamedTuple):
    """`what` completes "it is ...", as in "a function"."""

    what: str


OPTIONS = NotComparable("a set of options")
"""A script holds some of these as structs. What they do shows in the fit that takes them."""


class CharacterRows(list[str]):
    """A matrix of characters. Its rows are padded with spaces."""


class SeveralOutputs(list[Plain]):
    """A tuple, which a function may have returned."""


class TableColumns(dict[str, Plain]):
    """A table's columns, by name."""


class ModelNumbers(dict[str, Plain]):
    """What a fitted model has estimated, by MATLAB's names, and the term of each estimate."""

    terms: Sequence[str] = ()

    def in_order_of(self, other: "ModelNumbers") -> "ModelNumbers":
        """The same with the other's order of terms, if it has just these terms."""
        are_alike = sorted(self.terms) == sorted(set(other.terms))
        if not (are_alike and "SE" in self and len(self.terms) == np.size(self["Estimate"])):
            return self
        order = [self.terms.index(term) for term in other.terms]
        return ModelNumbers(self | {key: np.ravel(self[key])[order] for key in ("Estimate", "SE")})


def plain_python(value: Any, left_out: Mapping[int, NotComparable] = {}) -> Plain:
    """Any object or script value as plain data. `left_out` has replacements, by an object's id."""
    # Each object is converted once, and is held here so that no other gets its id.
    seen: dict[int, tuple[Any, Plain]] = {}

    def convert(part: Any) -> Plain:
        if id(part) in left_out:
            return left_out[id(part)]
        if id(part) not in seen:
            seen[id(part)] = (part, NotComparable("a part of itself"))
            try:
                seen[id(part)] = (part, _converted(part, convert))
            except Exception:  # A port may hold anything.
                seen[id(part)] = (part, _unknown(part))
        return seen[id(part)][1]

    return convert(value)


def _converted(value: Any, inner: Callable[[Any], Plain]) -> Plain:
    if value is None:
        return None
    if isinstance(value, str):
        return str(value)
    if isinstance(value, np.generic | np.ndarray):
        return _from_array(value, inner)
    if isinstance(value, Number):
        return np.array(value, None if isinstance(value, bool | complex) else float)
    if isinstance(value, tuple):
        return SeveralOutputs(map(inner, value))
    if isinstance(value, range):
        check_size(len(value))
        return np.arange(value.start, value.stop, value.step, dtype=float)
    if isinstance(value, list) and value and set(map(type, value)) <= {int, float, np.float64}:
        return np.array(value, float)
    if isinstance(value, list):
        return [inner(each) for each in value]
    if isinstance(value, ScriptObject):
        return _from_script_object(value, inner)
    if isinstance(value, Container):
        if isinstance(value, StringArray) and value.items.size == 1:
            return value.items.flat[0]
        return _nested(value.items, inner)
    if isinstance(value, Table) or is_frame(value):
        return TableColumns({str(name): inner(each) for name, each in frame_columns(value)})
    if isinstance(value, Mapping):
        return {str(name): inner(each) for name, each in value.items()}
    if isinstance(value, StructWithLazyFields):
        return {name: inner(getattr(value, name)) for name in dir(value)}
    if isinstance(value, Struct | SimpleNamespace):
        return inner(vars(value))
    return _from_object(value, inner)


def _from_array(value: Any, inner: Callable[[Any], Plain]) -> Plain:
    array = np.asarray(value)
    if isinstance(value, np.ma.MaskedArray):
        array = np.where(np.ma.getmaskarray(value), np.nan, array)
    if isinstance(value, CategoricalColumn):
        return _nested(array, inner)
    if array.dtype.kind in "bc":
        return array.copy()
    if array.dtype.kind in "iuf":
        return array.astype(float)
    if array.dtype == CHAR and array.ndim == 2:
        rows = CharacterRows("".join(row) for row in array.tolist())
        return rows if len(rows) > 1 else "".join(rows)
    if array.dtype.kind in "UTO":
        return _nested(array.astype(object), inner) if array.ndim else inner(array.item())
    return _unknown(value)


def _nested(items: Any, inner: Callable[[Any], Plain]) -> list[Plain]:
    if items.size == 0 or items.size == max(items.shape):
        return [inner(each) for each in items.flat]
    return _rows(items, inner)


def _rows(items: Any, inner: Callable[[Any], Plain]) -> list[Plain]:
    return [inner(each) if items.ndim == 1 else _rows(each, inner) for each in items]


def _from_script_object(value: ScriptObject, inner: Callable[[Any], Plain]) -> Plain:
    if hasattr(value, "wrapped"):
        return inner(value.wrapped)
    is_graphics = value.class_name.startswith("matlab.graphics")
    return NotComparable("a graphics handle" if is_graphics else f"of class {value.class_name}")


def _from_object(value: Any, inner: Callable[[Any], Plain]) -> Plain:
    numbers = _model_numbers(value)
    if numbers:
        model = ModelNumbers({name: inner(each) for name, each in numbers.items()})
        model.terms = terms_of(value)
        return model
    if isinstance(value, Settings):
        return OPTIONS
    if hasattr(value, "__array__") and not isinstance(value, type):
        return inner(np.asarray(value))
    if isinstance(value, FunctionHandle) or callable(value):
        return NotComparable("a function")
    if dataclasses.is_dataclass(value) or type(value).__module__ == "__main__":
        return inner(vars(value))
    return _unknown(value)


def _model_numbers(model: Any) -> dict[str, Any]:
    """The estimates of a model of this package, of statsmodels or of scikit-learn."""
    if isinstance(model, type):
        return {}
    if isinstance(model, Stored) and hasattr(model, "CoefficientCovariance"):
        table = model.Coefficients  # type: ignore[attr-defined]
        degrees = model.DFE  # type: ignore[attr-defined]
        return {"Estimate": table["Estimate"], "SE": table["SE"], "DFE": degrees}
    if isinstance(model, Stored) and hasattr(model, "coeffvalues"):
        shown = model._displayed_numbers()  # type: ignore[attr-defined]
        frame = [value for label, value in shown if label.startswith(("mean of", "std of"))]
        return {"Estimate": model.coeffvalues()} | ({"Normalize": frame} if frame else {})
    library = type(model).__module__.partition(".")[0]
    if library == "statsmodels" and hasattr(model, "bse"):
        return {"Estimate": model.params, "SE": model.bse, "DFE": model.df_resid}
    if library == "sklearn" and hasattr(model, "coef_"):
        constant = np.ravel(model.intercept_ if model.fit_intercept else [])
        return {"Estimate": np.concatenate([constant, np.ravel(model.coef_)])}
    return {}


def _unknown(value: Any) -> NotComparable:
    return NotComparable(f"of class {getattr(value, '_matlab_class', type(value).__name__)}")
