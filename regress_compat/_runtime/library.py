"""`builtin`, which declares a function of `regress_compat.matlab` for scripts and for Python.

A function is written once, on a script's values:

    @builtin(outputs=2)
    def sort(A: Numbers, dim: Whole | None = None, *pairs: Value, nargout: int = 1) -> Any:
        ...
        return B, order

- Each argument is converted as its type in `parameters` says.
- Options work as in `public`: any letter case, "Name", value if there is `*pairs`, and [] for the
  default. A function with another `*name` reads its optional arguments for itself, and gets
  Python's keywords as name-value pairs after them.
- It returns one result, a tuple of several, or None. A result may be any array, a Python number or
  a bool. It is put into its form in `forms`, where a 1-D array is a column.
- If it has `nargout`, that is the number of outputs that are wanted: 0 for a bare statement.
- With `overloads="table"`, it takes the place of the function of that name when an argument is a
  table. Such functions are declared in `OVERLOADS_MODULE`, and are not listed by name.
- A trailing underscore, as in `max_`, is not part of the name.

The decorated name is the function for Python callers. Inside the library, `inner(sort)` gives the
function as it is written.
"""

import functools
import inspect
import typing
from collections.abc import Callable, Collection, Mapping, Sequence
from importlib import import_module
from itertools import combinations
from typing import Annotated, Any, TypeVar, cast

import numpy as np

from regress_compat._calling.arguments import Parameters
from regress_compat._calling.unpacking import warn_if_split
from regress_compat._containers.tables import Table
from regress_compat._errors import (
    PACKAGE,
    InputError,
    InputTypeError,
    RegressCompatError,
    quiet,
    running_function,
)
from regress_compat._inputs.conversion import as_floats, check_indexes
from regress_compat._inputs.frames import is_frame, is_pandas
from regress_compat._numerics.floats import FLOAT64
from regress_compat._runtime.exceptions import RefusedError
from regress_compat._runtime.parameters import text_or_none
from regress_compat._runtime.python_values import to_python, to_value, unshared, wants_flat_vectors
from regress_compat._values.forms import OperandError, Value, from_array, narrowed
from regress_compat._values.kinds import class_of

Function = TypeVar("Function", bound=Callable[..., Any])
Converter = Callable[[Value, str], Any]

ANY_NUMBER = 1000
"""For `outputs`, where a function gives as many as are wanted."""

OVERLOADS_MODULE = f"{PACKAGE}.matlab._tables.overloads"
"""It is imported when a function is first given a value of one of `_OVERLOADED_CLASSES`."""
_OVERLOADED_CLASSES = ("table", "categorical")
_COMMON_TYPES = frozenset([np.float64, np.ndarray, str, np.bool_])
_NUMBER = frozenset([np.float64])
_PAIR_THEIR_ROWS = frozenset(
    """corr corrcoef cov partialcorr ttest dot trapz cumtrapz interp1 spline pchip smooth max min
    atan2 hypot horzcat plot plot3 scatter scatter3 errorbar""".split()  # noqa: SIM905
)
"""These pair the rows of their first two arguments, so pandas objects must agree on them."""
_TAKE_ANY_ORDER = frozenset(
    """ttest2 ismember union intersect setdiff setxor vertcat conv pdist2 meshgrid ndgrid qqplot
    isequal isequaln""".split()  # noqa: SIM905
)
"""Any other function refuses two pandas objects that have the same rows in different orders."""
EXPAND_THEIR_ARRAYS = frozenset(
    """plus minus times rdivide ldivide power eq ne lt le gt ge and or xor mod rem hypot atan2 max
    min bsxfun normpdf normcdf norminv""".split()  # noqa: SIM905
)
"""These repeat a row down a matrix, or a column across it."""


class Builtin:
    """A declared function. Scripts use `call`."""

    def __init__(
        self, function: Callable[..., Any], name: str, outputs: int, text: Collection[str]
    ) -> None:
        self.function = function
        self.name = name
        self.most_outputs = outputs
        self.may_be_overloaded = True
        signature = inspect.signature(function)
        self._parameters = Parameters(signature, text, data=())
        self.takes_nargout = self._parameters.has_nargout
        self._converters = {
            each.name: _converter_of(each.annotation) for each in signature.parameters.values()
        }
        variadic = [
            each for each in signature.parameters.values() if each.kind == each.VAR_POSITIONAL
        ]
        self._rest = variadic[0].name if variadic and not self._parameters.takes_pairs else None
        names = [*self._parameters.positional, *([self._rest] if self._rest else [])]
        self._in_order = [(self._converters[each], each) for each in names]
        self._converts = any(convert is not _unchanged for convert, _ in self._in_order)

    def call(
        self, arguments: Sequence[Value], nargout: int, keywords: Mapping[str, Value] = {}
    ) -> list[Value]:
        """The results of a call: at least `nargout` of them, or perhaps none if that is 0."""
        if self.may_be_overloaded and not _COMMON_TYPES.issuperset(map(type, arguments)):
            overload = _overload_for(self.name, arguments)
            if overload is not None:
                return overload.call(arguments, nargout, keywords)
        token = running_function.set(self.name)
        try:
            if nargout > self.most_outputs:
                raise RefusedError(
                    f"it gives at most {self.most_outputs} outputs here, but {nargout} are wanted."
                )
            by_name: dict[str, Any] = {}
            if keywords or not self._is_by_position(arguments):
                arguments, by_name = self._normalised(arguments, keywords)
            if self._converts:
                arguments = self._converted(arguments)
            for name, value in by_name.items():
                by_name[name] = self._converters[name](value, name)
            if self.takes_nargout:
                by_name["nargout"] = nargout
            returned = self.function(*arguments, **by_name)
            if type(returned) is tuple:
                return list(map(_as_value, returned))
            return [] if returned is None else [_as_value(returned)]
        except OperandError as error:
            raise _attributed(InputError(f"{error}."), self.name) from None
        except RegressCompatError as error:
            raise _attributed(error, self.name) from error.__cause__
        finally:
            running_function.reset(token)

    def with_frames_as_numbers(self, values: list[Value], given: Sequence[Any]) -> list[Value]:
        """Where only numbers will do, a data frame from Python stands for its numbers."""
        if _overload_for(self.name, values) is not None:
            return values
        converted = list(values)
        for position, (convert, name) in enumerate(self._in_order[: len(given)]):
            try:
                if is_frame(given[position]):
                    convert(values[position], name)
            except InputTypeError:
                converted[position] = from_array(np.asarray(as_floats(name, given[position])))
        return converted

    def _is_by_position(self, arguments: Sequence[Value]) -> bool:
        """Whether the arguments fit as they stand. One number is no option's name, and not []."""
        count = self._parameters.required_count
        if len(arguments) == count or (len(arguments) > count and self._rest is not None):
            return True
        fits = count < len(arguments) <= len(self._in_order)
        return fits and _NUMBER.issuperset(map(type, arguments[count:]))

    def _normalised(
        self, arguments: Sequence[Value], keywords: Mapping[str, Value]
    ) -> tuple[Sequence[Value], dict[str, Any]]:
        """The arguments that go by position, and those that go by their exact names."""
        count = self._parameters.required_count
        if len(arguments) < count:
            missing = self._parameters.positional[len(arguments)]
            raise InputError(f"the argument {missing} is missing.")
        if self._rest is not None:
            return [*arguments, *(each for pair in keywords.items() for each in pair)], {}
        given = [*arguments[:count], *map(_as_option, arguments[count:])]
        try:
            return self._parameters.normalise(given, keywords)
        except InputError as error:  # MATLAB may well have this form.
            raise RefusedError(str(error)) from None

    def _converted(self, arguments: Sequence[Value]) -> list[Any]:
        converted = []
        last = len(self._in_order) - 1  # Only `*rest` takes more than one argument.
        for position, value in enumerate(arguments):
            convert, name = self._in_order[position if position < last else last]
            converted.append(convert(value, name))
        return converted


LIBRARY: dict[str, Builtin] = {}
"""The functions that have been imported so far, by MATLAB's name."""

FOR_PYTHON: dict[str, Callable[..., Any]] = {}
"""The same functions as Python calls them."""

_OVERLOADS: dict[tuple[str, str], Builtin] = {}
"""By the function's name and the class of value."""


def _overload_for(name: str, arguments: Sequence[Value]) -> Builtin | None:
    classes = {class_of(each) for each in arguments}
    for class_name in _OVERLOADED_CLASSES:
        if class_name in classes:
            import_module(OVERLOADS_MODULE)
            if (name, class_name) in _OVERLOADS:
                return _OVERLOADS[name, class_name]
    return None


def builtin(
    *, outputs: int = 1, text: Collection[str] = (), name: str = "", overloads: str = ""
) -> Callable[[Function], Function]:
    """Declare a function of the library.

    Parameters
    ----------
    outputs
        The most outputs that it gives, which may be 0 or `ANY_NUMBER`.
    text
        The optional positional parameters that may be text, as in `public`.
    name
        MATLAB's name, if it is not the function's own.
    overloads
        The class of value for which it takes the place of the function of that name.
    """

    def decorate(function: Function) -> Function:
        declared = Builtin(function, name or function.__name__.removesuffix("_"), outputs, text)
        if overloads:
            declared.may_be_overloaded = False
            _OVERLOADS[declared.name, overloads] = declared
            return function
        wrapper: Any = functools.wraps(function)(quiet(_python_caller(declared)))
        wrapper.__module__ = f"{PACKAGE}.matlab"
        wrapper.__name__ = wrapper.__qualname__ = declared.name
        LIBRARY[declared.name] = declared
        FOR_PYTHON[declared.name] = wrapper
        return cast(Function, wrapper)

    return decorate


def inner(function: Function) -> Function:
    """A declared function as it is written, with no conversion of its arguments or results."""
    return cast(Function, LIBRARY[function.__name__].function)


def _python_caller(declared: Builtin) -> Callable[..., Any]:
    # A function with any number of outputs may be split on purpose, as in `m, n = size(A)`.
    count = 0 if declared.most_outputs == ANY_NUMBER else declared.most_outputs
    output_names = [f"output {number + 1}" for number in range(count)]

    def call(*arguments: Any, **keywords: Any) -> Any:
        is_easily_split = count > 1 and "nargout" not in keywords
        nargout = keywords.pop("nargout", min(declared.most_outputs, 1))
        if declared.name in _PAIR_THEIR_ROWS:
            check_indexes(**dict(zip(("x", "y"), arguments, strict=False)))
        if len(arguments) > 1 and declared.name not in _TAKE_ANY_ORDER:
            _refuse_reordered_rows(arguments)
        values = [to_value(each) for each in arguments]
        if declared.name in EXPAND_THEIR_ARRAYS:
            _refuse_vector_beside_square(arguments, values, declared.name)
        if Table in map(type, values):
            values = declared.with_frames_as_numbers(values, arguments)
        options = {name: to_value(each) for name, each in keywords.items()}
        results = declared.call(values, nargout, options)
        flat = wants_flat_vectors(arguments)
        results = [to_python(unshared(each, values), flat=flat) for each in results[:nargout]]
        if nargout > 1:
            return tuple(results)
        if is_easily_split and results and not running_function.get():
            warn_if_split(results[0], output_names)
        return results[0] if results else None

    return call


def _refuse_reordered_rows(arguments: Sequence[Any]) -> None:
    labelled = [(f"argument{k}", each) for k, each in enumerate(arguments, 1) if is_pandas(each)]
    for (name, first), (other, second) in combinations(labelled, 2):
        if len(first) == len(second) and first.index.isin(second.index).all():
            check_indexes(**{name: first, other: second})


def _refuse_vector_beside_square(given: Sequence[Any], values: list[Value], name: str) -> None:
    """The sums of a square matrix's columns come as a 1-D array, which would count as a column."""
    shapes = [each.shape for each in values if isinstance(each, np.ndarray)]
    lengths = [len(each) for each in given if getattr(each, "ndim", 0) == 1]
    if any(n > 1 and (n, n) in shapes for n in lengths):
        message = (
            "beside a square matrix, a 1-D array could be a row or a column. "
            "Give v[None, :] for a row, or v[:, None] for a column."
        )
        raise _attributed(InputError(message), name)


def declare(function: Callable[..., Any], name: str, docstring: str, outputs: int = 1) -> None:
    """Declare one of a family of functions that are made from a table."""
    function.__doc__ = docstring
    builtin(name=name, outputs=outputs)(function)


def _converter_of(annotation: Any) -> Converter:
    """The converter in `Whole` or `Whole | None`, or one that changes nothing."""
    for candidate in (annotation, *typing.get_args(annotation)):
        if typing.get_origin(candidate) is Annotated:
            return candidate.__metadata__[0]
    return _unchanged


def _unchanged(value: Value, name: str) -> Value:
    return value


def _as_option(value: Value) -> Value:
    """One string becomes a str, so that "Name" is read as 'Name' is."""
    text = text_or_none(value)
    return value if text is None else text


def _attributed(error: RegressCompatError, name: str) -> RegressCompatError:
    error.attribute_to(name)
    return error


def _as_value(result: Any) -> Value:
    kind = type(result)
    if kind is np.float64 or kind is str or kind is np.bool_:
        return result
    if kind is np.ndarray and (result.dtype is FLOAT64 or result.dtype.kind == "b"):
        return from_array(result)
    if kind is int or kind is float:
        return np.float64(result)
    if kind is bool:
        return np.True_ if result else np.False_
    if not isinstance(result, np.ndarray | np.generic | int | float | complex):
        return result
    array = np.asarray(result)
    if array.dtype.kind in "iuf" and array.dtype != np.float64:
        array = array.astype(np.float64)
    return from_array(narrowed(array))
