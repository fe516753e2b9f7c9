"""Telling rounding errors from differences.

The residuals of an exact fit are about 1e-16, and another order of sums changes every digit. But a
capacitance may be as small, and is no error. Size cannot tell them apart, so the statement is run
again with its inputs changed a little, which shows how far rounding can move each result.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from regress_compat._runtime.frames import Variables
from regress_compat._scripts.checking.comparing.numbers import (
    ROUNDING,
    Tolerance,
    differing,
    largest,
    oriented,
)
from regress_compat._scripts.checking.comparing.plain import Plain
from regress_compat._scripts.checking.comparing.values import as_numbers
from regress_compat._scripts.checking.ports.history import ScriptValue
from regress_compat._scripts.checking.ports.repeating import StatementRepeater, is_real_array
from regress_compat._values.forms import Value

_NUDGE = 1e-8
"""So far are the inputs moved. It is well above rounding, so that the effect can be measured."""

_INPUT_ERROR = 2e-14
"""What an input may be off by in either language: about a hundred roundings."""

_ACCUMULATED = 1e-10
"""An input of the port's that is as close as this differs only by its rounding errors."""

TAIL_ERROR = 2e-15
"""What `1 - fcdf(...)` may be off by, however small it is. A survival function does better."""

_STEP_BELOW_ONE = 2.0**-53


def is_within_rounding(
    value: ScriptValue,
    actual: Plain,
    ports_inputs: Variables,
    tolerance: Tolerance,
    repeater: StatementRepeater,
) -> bool:
    """Whether rounding errors in a statement's inputs could have given the port's value.

    `ports_inputs` has the inputs that are known to have such errors, as the port has them.
    """
    numbers = as_numbers(actual)
    if numbers is None or not is_real_array(value.value):
        return False
    numbers = oriented(numbers)
    if oriented(value.value).shape != numbers.shape:
        return False
    with np.errstate(all="ignore"):
        allowed = _error_of_tails(value) + _error_of_ports_p_value(value, numbers)
        if repeater.can_repeat(value):
            allowed += _possible_error(value, repeater)
            allowed += 2 * _effect_of(value, ports_inputs, repeater) if ports_inputs else 0.0
        is_close = np.abs(numbers - oriented(value.value)) <= allowed
    return bool(np.all(is_close | ~differing(oriented(value.value), numbers, tolerance)))


def as_rounded_input(ours: Value, theirs: Plain, *, is_known: bool) -> Value | None:
    """The port's value in the shape of the script's, if it is the same but for rounding."""
    numbers = as_numbers(theirs)
    if not is_real_array(ours) or numbers is None or numbers.size != ours.size:
        return None
    shaped = (numbers + 0.0).reshape(ours.shape)
    is_close = largest(shaped - ours) <= _ACCUMULATED * largest(ours)
    return shaped[()] if is_known or is_close else None


def has_distribution(calls: set[str]) -> bool:
    return any(name.endswith("cdf") for name in calls)


def _error_of_tails(value: ScriptValue) -> NDArray[Any]:
    """A probability that was taken from 1 is a whole number of the steps between floats there."""
    is_from_one = oriented(value.value) % _STEP_BELOW_ONE == 0
    return np.where(is_from_one & has_distribution(value.calls), TAIL_ERROR, 0.0)


def _error_of_ports_p_value(value: ScriptValue, numbers: NDArray[Any]) -> NDArray[Any]:
    """The port may take the third of the four `stats` of `regress` from 1."""
    allowed = np.zeros(numbers.shape)
    if "regress" in value.calls and numbers.shape == (4,) and value.value.shape == (1, 4):
        allowed[2] = TAIL_ERROR
    return allowed


def _possible_error(value: ScriptValue, repeater: StatementRepeater) -> NDArray[Any]:
    """How far rounding can move each entry. Inputs are nudged singly, as some are subscripts."""
    total = np.zeros(oriented(value.value).shape)
    generator = np.random.default_rng(0)
    for name, given in sorted((value.inputs or {}).items()):
        for _ in range(3 if is_real_array(given) else 0):
            direction = given * generator.uniform(-1, 1, given.shape)
            effect = _effect_of(value, {name: given + _NUDGE * direction}, repeater)
            larger = _effect_of(value, {name: given + 100 * _NUDGE * direction}, repeater)
            is_smooth = larger > 10 * effect
            total += np.where(is_smooth, effect * (_INPUT_ERROR / _NUDGE), 0.0)
            # An effect that does not grow with the nudge is a jump, as from `round` or a change of
            # rank. If it is tiny, it is the rounding error itself, as in sum(x - mean(x)).
            is_tiny = effect <= 100 * _INPUT_ERROR * max(largest(given), 1.0)
            total += np.where(~is_smooth & is_tiny, 10 * effect, 0.0)
            # So small a nudge upsets only a computed zero, such as the least eigenvalue of XᵀX.
            is_zero = effect > 0.01 * np.abs(oriented(value.value))
            total = np.maximum(total, ROUNDING * largest(value.value) * is_zero)
    return total


def _effect_of(value: ScriptValue, changed: Variables, repeater: StatementRepeater) -> Any:
    expected = oriented(value.value)
    result = repeater.repeat(value, changed=changed)
    if not is_real_array(result) or oriented(result).shape != expected.shape:
        return np.zeros(expected.shape)
    return np.abs(oriented(result) - expected)
