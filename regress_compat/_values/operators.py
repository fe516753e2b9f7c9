"""The operators of model text, and the record that describes an operator or a built-in function.

They take only real numbers and logicals, and refuse a few forms that in a model are sure to be
slips. `script_operators` has the operators for every kind of value.
"""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal

import numpy as np

from regress_compat._values import matrix_operators
from regress_compat._values.forms import (
    OperandError,
    Value,
    from_array,
    size_text,
    to_double,
    to_logical,
    to_matrix,
    too_large,
)
from regress_compat._values.indexing import index
from regress_compat._values.joining import join_arrays
from regress_compat._values.matrix_operators import transpose
from regress_compat._values.ranges import make_range

MISSING_DOT = "/ with a vector below it solves a system; for each element write ./"
MOST_FROM_TEXT = 20_000_000
"""The largest array that model text may make from little: 160 MB. A fit makes it many times."""
_MOST_GROWTH = 50
"""Large data may still grow by this factor, as a column does into a design matrix."""


@dataclass(frozen=True, eq=False)
class Operation:
    """An operator or a built-in function.

    Attributes
    ----------
    name
        Its name or symbol, by which the rules of differentiation know it.
    function
        From the values of its operands to a value.
    size
        "elementwise" if the result has the size of the operands, which the compiler expands to
        one size; "scalar" if it is always 1 × 1; and else "any".
    gives
        "double" if it computes with doubles, in which case logical operands are converted first;
        "logical"; or "either", if the type of the result follows that of the operands.
    """

    name: str
    function: Callable[..., Any]
    size: Literal["elementwise", "scalar", "any"] = "any"
    gives: Literal["double", "logical", "either"] = "double"


def check_growth(count: float, *sources: Value) -> None:
    """Refuse to make an array of `count` elements that is far larger than its sources."""
    if count <= MOST_FROM_TEXT:
        return
    largest_source = max((source.size for source in sources), default=0)
    if count > _MOST_GROWTH * min(largest_source, MOST_FROM_TEXT):
        raise too_large(count, MOST_FROM_TEXT)


def _multiply(a: Value, b: Value) -> Value:
    if a.ndim and b.ndim == 2 and to_matrix(a).shape[1] == len(b):
        check_growth(len(a) * b.shape[1], a, b)
    return matrix_operators.multiply(a, b)


def _right_divide(a: Value, b: Value) -> Value:
    # MATLAB divides a column by a column, and gets an n × n matrix that nobody meant.
    if b.ndim == 1:
        raise OperandError(MISSING_DOT)
    return matrix_operators.right_divide(a, b)


def _matrix_power(a: Value, b: Value) -> Value:
    if a.ndim == 0 and b.ndim == 0:
        return a**b
    if not (matrix_operators.is_square(a) and matrix_operators.is_whole_power(b)):
        raise OperandError(
            "^ takes scalars, or a square matrix and a whole power; for each element write .^"
        )
    return matrix_operators.matrix_power(a, b)


def _range(*operands: Value) -> Value:
    if all(operand.size for operand in operands) and any(operand.ndim for operand in operands):
        raise OperandError("the start, step and end of a range must each be one number")
    return make_range(*operands, most=MOST_FROM_TEXT)


def _join(axis: int, *parts: Value) -> Value:
    if len(parts) <= 1:
        return parts[0] if parts else np.empty((0, 0))
    return from_array(join_arrays([to_matrix(part) for part in parts], axis))


def _condition(value: Value) -> Value:
    if value.ndim != 0:
        raise OperandError(
            f"&& and || take single values, but this is {size_text(value)}; "
            "for each element write & or |"
        )
    return to_logical(value)


def _and_then(left: Value, right: Callable[[], Value]) -> Value:
    return _condition(left) and _condition(right())


def _or_else(left: Value, right: Callable[[], Value]) -> Value:
    return _condition(left) or _condition(right())


def arithmetic(name: str, function: Callable[..., Any]) -> Operation:
    return Operation(name, function, size="elementwise")


def predicate(name: str, function: Callable[..., Any]) -> Operation:
    return Operation(name, function, size="elementwise", gives="logical")


def _by_name(*operations: Operation) -> dict[str, Operation]:
    return {operation.name: operation for operation in operations}


TO_DOUBLE = Operation("double", to_double, size="elementwise")
RANGE = Operation(":", _range)
INDEX = Operation("index", index, gives="either")
JOIN_ROW = Operation("horzcat", partial(_join, 1), gives="either")
JOIN_ROWS = Operation("vertcat", partial(_join, 0), gives="either")

UNARY = {
    "+": TO_DOUBLE,
    "-": arithmetic("uminus", operator.neg),
    "~": predicate("not", lambda a: ~to_logical(a)),
    "'": Operation("transpose", transpose, gives="either"),
}
SHORT_CIRCUIT = _by_name(
    Operation("&&", _and_then, size="scalar", gives="logical"),
    Operation("||", _or_else, size="scalar", gives="logical"),
)
"""These get their right operand as a function, and call it only if they need it."""

BINARY = SHORT_CIRCUIT | _by_name(
    arithmetic("+", operator.add),
    arithmetic("-", operator.sub),
    arithmetic(".*", operator.mul),
    arithmetic("./", operator.truediv),
    arithmetic(".\\", lambda a, b: b / a),
    arithmetic(".^", operator.pow),
    Operation("*", _multiply),
    Operation("/", _right_divide),
    Operation("\\", matrix_operators.left_divide),
    Operation("^", _matrix_power),
    predicate("<", operator.lt),
    predicate("<=", operator.le),
    predicate(">", operator.gt),
    predicate(">=", operator.ge),
    predicate("==", operator.eq),
    predicate("~=", operator.ne),
    predicate("&", lambda a, b: to_logical(a) & to_logical(b)),
    predicate("|", lambda a, b: to_logical(a) | to_logical(b)),
)
