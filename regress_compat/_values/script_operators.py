"""The operators of scripts, on values of every kind."""

import operator
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from regress_compat._errors import running_function
from regress_compat._numerics.floats import FLOAT64
from regress_compat._values import matrix_operators
from regress_compat._values.forms import (
    OperandError,
    Value,
    check_size,
    expanded,
    from_array,
    is_array,
    is_real,
    is_real_vector,
    narrowed,
    on_each_pair,
    to_double,
    to_logical,
)
from regress_compat._values.kinds import (
    Cell,
    Container,
    StringArray,
    StructArray,
    described,
    items_of,
    like,
)
from regress_compat._values.operators import MISSING_DOT
from regress_compat._values.strings import texts_of, to_strings

BinaryFunction = Callable[[Value, Value], Value]

COMPARISONS: dict[str, BinaryFunction] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "~=": operator.ne,
}

_NONLINEAR_FITS = ("nlinfit", "fitnlm", "lsqcurvefit", "lsqnonlin", "fit", "nlintool")


def power(base: Value, exponent: Value) -> Value:
    """`.^` of doubles. A negative base to a fractional power is complex."""
    is_square = exponent.ndim == 0 and exponent == 2
    # On some processors `**` misses by a bit in an array, so that 10.^-5 would not be 1e-5.
    result = base * base if is_square else np.float_power(base, exponent)
    if result.dtype.kind == "c":
        return result
    if exponent.ndim == 0 and exponent.is_integer():
        return result
    is_complex = (base < 0) & (exponent > np.floor(exponent))
    if not np.count_nonzero(is_complex):
        return result
    # (−a)^p = a^p · e^(iπp)
    return np.where(is_complex, np.abs(base) ** exponent * np.exp(1j * np.pi * exponent), result)[
        ()
    ]


def _matrix_power(a: Value, b: Value) -> Value:
    if a.ndim == 0 and b.ndim == 0:
        return power(a, b)
    return matrix_operators.matrix_power(a, b)


def _by_real_parts(compare: BinaryFunction, a: Value, b: Value) -> Value:
    return compare(a.real, b.real)


def _elementwise(
    symbol: str, on_reals: BinaryFunction, on_doubles: BinaryFunction | None = None
) -> BinaryFunction:
    """An operator on each pair of elements. `on_doubles` is for complex ones, if they differ."""
    general = _binary(symbol, partial(on_each_pair, on_doubles or on_reals))

    def operate(a: Value, b: Value) -> Value:
        are_real = getattr(a, "dtype", None) is FLOAT64 is getattr(b, "dtype", None)
        if are_real and (a.ndim == 0 or b.ndim == 0 or a.shape == b.shape):
            return on_reals(a, b)
        return general(a, b)

    return operate


def _right_divide(a: Value, b: Value) -> Value:
    """In a fit's model, a number over a column is a missing dot. It would give a row."""
    if a.size == 1 and b.ndim == 1 and len(b) > 1 and running_function.get() in _NONLINEAR_FITS:
        raise OperandError(MISSING_DOT)
    return matrix_operators.right_divide(a, b)


def _binary(symbol: str, on_doubles: BinaryFunction) -> BinaryFunction:
    def operate(a: Value, b: Value) -> Value:
        if getattr(a, "dtype", None) is FLOAT64 is getattr(b, "dtype", None):
            result = on_doubles(a, b)
            return result if result.dtype is FLOAT64 else narrowed(result)
        if is_array(a) and is_array(b):
            return narrowed(on_doubles(to_double(a), to_double(b)))
        return _on_other_kinds(symbol, a, b)

    return operate


def _power(symbol: str, on_doubles: BinaryFunction) -> BinaryFunction:
    general = _binary(symbol, on_doubles)

    def operate(base: Value, exponent: Value) -> Value:
        if type(base) is np.float64 is type(exponent) and base >= 0.0:
            return base**exponent
        return general(base, exponent)

    return operate


def _logical(symbol: str, function: BinaryFunction) -> BinaryFunction:
    def operate(a: Value, b: Value) -> Value:
        if type(a) is np.bool_ and type(b) is np.bool_:
            return function(a, b)
        return on_each_pair(function, truths_of(a, symbol), truths_of(b, symbol))

    return operate


def truths_of(value: Value, symbol: str) -> Value:
    """The operand of a logical operator as logicals."""
    if isinstance(value, (np.ndarray, np.generic)) and value.dtype.kind == "b":
        return value
    return to_logical(_doubles_of(value, symbol))


def _doubles_of(value: Value, symbol: str) -> Value:
    if not is_array(value):
        raise OperandError(f"{symbol} takes numbers, but this is {described(value)}")
    return to_double(value)


def _on_other_kinds(symbol: str, a: Value, b: Value) -> Value:
    for each in (a, b):
        if isinstance(each, Container) and not isinstance(each, Cell | StringArray | StructArray):
            return each.operate(symbol, a, b)
    if isinstance(a, StringArray) or isinstance(b, StringArray):
        if symbol == "+":
            join = np.frompyfunc(_joined, 2, 1)
            return StringArray(join(*expanded(to_strings(a).items, to_strings(b).items)))
        first = texts_of(a)
        second = texts_of(b)
        if symbol in COMPARISONS and first is not None and second is not None:
            compare = np.frompyfunc(partial(_compare_texts, symbol), 2, 1)
            return from_array(compare(*expanded(first, second)).astype(bool))

    message = f"{symbol} cannot be used on {described(a)} and {described(b)}"
    if isinstance(a, Cell) or isinstance(b, Cell):
        message += "; braces, as in c{k}, give a cell's contents, and strcmp compares texts"
    raise OperandError(message)


def _joined(first: str | None, second: str | None) -> str | None:
    if first is None or second is None:
        return None
    check_size(len(first) + len(second))
    return first + second


def _compare_texts(symbol: str, first: str | None, second: str | None) -> bool:
    """A missing string is like NaN: it differs from everything."""
    if first is None or second is None:
        return symbol == "~="
    return COMPARISONS[symbol](first, second)


def transposed(value: Value) -> Value:
    """`value.'`."""
    if type(value) is np.float64:
        return value
    if is_real_vector(value):
        return value[np.newaxis] if value.ndim == 1 else value[0]
    items: Any = items_of(value)
    if items.ndim > 2:
        raise OperandError(f"{described(value)} cannot be transposed; use permute")
    return like(value, items.T)


def _conjugate_transpose(value: Value) -> Value:
    result = transposed(value)
    is_complex = isinstance(result, (np.ndarray, np.generic)) and result.dtype.kind == "c"
    return result.conj() if is_complex else result


def _negative(value: Value) -> Value:
    return -value if is_real(value) else -_doubles_of(value, "-")


def _negation(value: Value) -> Value:
    """Of one logical, NumPy's ^ takes a twentieth of the time of its ~."""
    return value ^ np.True_ if type(value) is np.bool_ else ~truths_of(value, "~")


def _left_quotient(a: Value, b: Value) -> Value:
    return b / a


BINARY_FUNCTIONS: dict[str, BinaryFunction] = {
    "+": _elementwise("+", operator.add),
    "-": _elementwise("-", operator.sub),
    ".*": _elementwise(".*", operator.mul),
    "./": _elementwise("./", operator.truediv),
    ".\\": _elementwise(".\\", _left_quotient),
    ".^": _power(".^", partial(on_each_pair, power)),
    "*": _binary("*", matrix_operators.multiply),
    "/": _binary("/", _right_divide),
    "\\": _binary("\\", matrix_operators.left_divide),
    "^": _power("^", _matrix_power),
    "==": _elementwise("==", operator.eq),
    "~=": _elementwise("~=", operator.ne),
    "&": _logical("&", operator.and_),
    "|": _logical("|", operator.or_),
}
for _symbol in ("<", "<=", ">", ">="):
    _compare = COMPARISONS[_symbol]
    BINARY_FUNCTIONS[_symbol] = _elementwise(_symbol, _compare, partial(_by_real_parts, _compare))

UNARY_FUNCTIONS: dict[str, Callable[[Value], Value]] = {
    "+": lambda value: _doubles_of(value, "+"),
    "-": _negative,
    "~": _negation,
    "'": _conjugate_transpose,
    ".'": transposed,
}
