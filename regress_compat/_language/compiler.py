"""From steps to closures.

Each step becomes a function of a frame, which calls the functions of its operands. A frame is a
list: the values of the variables, and then two dictionaries of results that are remembered.

    frame[-2]   for this call: steps that are used more than once
    frame[-1]   for all calls with the same data: steps that do not vary, such as log(x)
"""

import math
from collections import Counter
from collections.abc import Callable, Collection, Mapping
from operator import itemgetter
from typing import Any

from regress_compat._errors import InputError
from regress_compat._language.graph import EVERY_POSITION, GraphStep, in_order
from regress_compat._language.source import SourceText
from regress_compat._values.forms import OperandError, Value, expanded_shape, from_array, to_matrix
from regress_compat._values.operators import (
    INDEX,
    JOIN_ROW,
    JOIN_ROWS,
    MOST_FROM_TEXT,
    SHORT_CIRCUIT,
    Operation,
    check_growth,
)

Frame = list[Any]
Evaluate = Callable[[Frame], Value]
Locate = Callable[[OperandError], InputError]

FOR_THIS_CALL = -2
_FOR_ALL_CALLS = -1


def compile_steps(
    roots: list[GraphStep],
    source: SourceText,
    replaced: Mapping[Operation, Operation] | None = None,
    remembered: Collection[GraphStep] = (),
) -> list[Evaluate]:
    """A closure for each root. Those that are given one frame share their work.

    Each operation in `replaced` is carried out by the one that it maps to. The results of the
    steps in `remembered` are kept in the frame, or taken from there.
    """
    steps = in_order(roots)
    use_counts = Counter(roots)
    used_in_each_call = set(roots) if any(root.varies for root in roots) else set()
    for step in steps:
        use_counts.update(step.operands)
        if step.varies:
            used_in_each_call.update(step.operands)

    closures: dict[GraphStep, Evaluate] = {}
    for step in steps:
        if step.operation is None:
            closures[step] = _leaf(step)
            continue
        operation = (replaced or {}).get(step.operation, step.operation)
        operands = [closures[operand] for operand in step.operands]
        closure = _operation(step, operation, operands, _locator(step, source))

        shortcut = _index_shortcut(step, closure)
        if shortcut is not None:
            closure = shortcut
        elif step in used_in_each_call and not step.varies:
            closure = _remembered(step, closure, _FOR_ALL_CALLS)
        elif use_counts[step] > 1 or step in remembered:
            closure = _remembered(step, closure, FOR_THIS_CALL)
        closures[step] = closure
    return [closures[root] for root in roots]


def _leaf(step: GraphStep) -> Evaluate:
    if step.slot is not None:
        return itemgetter(step.slot)
    constant = step.constant
    return lambda _: constant


def _remembered(step: GraphStep, evaluate: Evaluate, store: int) -> Evaluate:
    def look_up(frame: Frame) -> Value:
        results = frame[store]
        if step not in results:
            results[step] = evaluate(frame)
        return results[step]

    return look_up


def _locator(step: GraphStep, source: SourceText) -> Locate:
    def locate(error: OperandError) -> InputError:
        culprit = step if error.culprit is None else step.operands[error.culprit]
        return source.error(str(error), culprit.position)

    return locate


def _operation(
    step: GraphStep, operation: Operation, operands: list[Evaluate], locate: Locate
) -> Evaluate:
    function = operation.function
    if operation.name in SHORT_CIRCUIT:
        left, right = operands
        return _call(function, [left, lambda frame: lambda: right(frame)], locate)
    if operation in (JOIN_ROW, JOIN_ROWS):
        return _join(function, operands, locate)
    if operation.size != "elementwise":
        return _call(function, operands, locate)
    if len(operands) == 2 and not any(operand.is_scalar for operand in step.operands):
        return _expanding(function, operands, locate)
    if operation.gives == "logical":
        return _call(function, operands, locate)

    # This is most of a typical model. It cannot fail, so it needs no checks.
    if len(operands) == 1:
        (operand,) = operands
        return lambda frame: function(operand(frame))
    left, right = operands
    return lambda frame: function(left(frame), right(frame))


def _call(function: Callable[..., Value], operands: list[Evaluate], locate: Locate) -> Evaluate:
    def call(frame: Frame) -> Value:
        try:
            return function(*[operand(frame) for operand in operands])
        except OperandError as error:
            raise locate(error) from None

    return call


def _expanding(
    function: Callable[..., Value], operands: list[Evaluate], locate: Locate
) -> Evaluate:
    """An elementwise operation on two values whose sizes may differ."""
    evaluate_left, evaluate_right = operands

    def call(frame: Frame) -> Value:
        left = evaluate_left(frame)
        right = evaluate_right(frame)
        try:
            if left.shape == right.shape or left.ndim == 0 or right.ndim == 0:
                return function(left, right)
            check_growth(math.prod(expanded_shape(left, right)), left, right)
            return from_array(function(to_matrix(left), to_matrix(right)))
        except OperandError as error:
            raise locate(error) from None

    return call


def _join(function: Callable[..., Value], operands: list[Evaluate], locate: Locate) -> Evaluate:
    """A concatenation. It stops as soon as its parts are too large, before it makes the rest."""

    def call(frame: Frame) -> Value:
        parts = []
        total = 0
        try:
            for operand in operands:
                parts.append(operand(frame))
                total += parts[-1].size
                if total > MOST_FROM_TEXT:
                    check_growth(total, *frame[:FOR_THIS_CALL])
            return function(*parts)
        except OperandError as error:
            raise locate(error) from None

    return call


def _index_shortcut(step: GraphStep, general: Evaluate) -> Evaluate | None:
    """A closure for b(k) or x(:,k) with a literal k, which most models are full of.

    It is many times quicker than the general one, which it calls in any unusual case.
    """
    if step.operation is not INDEX:
        return None
    array, *subscripts = step.operands
    last = subscripts[-1]
    slot = array.slot
    if slot is None or not is_position(last):
        return None
    k = int(last.constant) - 1

    def element(frame: Frame) -> Value:
        value = frame[slot]
        if value.ndim == 1 and k < len(value):
            return value[k]
        return general(frame)

    def column(frame: Frame) -> Value:
        value = frame[slot]
        if value.ndim == 2 and k < value.shape[1] and len(value) != 1:
            return value[:, k]
        return general(frame)

    if len(subscripts) == 1:
        return element
    return column if subscripts[0] is EVERY_POSITION else None


def is_position(step: GraphStep) -> bool:
    """Whether a step is a constant whole number of at least 1."""
    number = step.constant
    return isinstance(number, float) and number >= 1 and number.is_integer()
