"""`fsolve`, for several equations."""

from collections.abc import Callable
from typing import Any

import numpy as np

from regress_compat._errors import InputError
from regress_compat._numerics.floats import EPS, Floats
from regress_compat._runtime.library import builtin
from regress_compat._runtime.parameters import Reals, as_reals
from regress_compat._values.forms import Value, from_array
from regress_compat.matlab._solvers.arguments import (
    Formula,
    SearchOptions,
    numbers_from,
    output_struct,
)

_SOLVED = 1e-8
"""An equation counts as solved if so small a relative change of x would account for its error."""
_USUAL_STEP = EPS**0.5
_STRAIGHT = 1e-3
"""Over a good difference step, the slope changes by less than this part."""
_MOST_SHRINKINGS = 20

Equations = Callable[[Floats], Floats]


@builtin(outputs=5)
def fsolve(fun: Formula, x0: Reals, options: Value = None, *extra: Value) -> Any:
    """Solve the equations fun(x) = 0 from a guess, by a trust-region method.

    `x, fval, exitflag, output, jacobian = fsolve(fun, x0, options)`. `exitflag` is 1, 0 at the
    limit MaxIter, or −2 if the search ends at no solution. The path is not MATLAB's: a solution is
    found to full precision, and where there are several it may be another one.
    """
    settings = SearchOptions(options, default_display="final")
    calls = 0

    def values_at(x: Floats) -> Floats:
        nonlocal calls
        calls += 1
        values = numbers_from(fun, from_array(x.reshape(x0.shape, order="F").copy()), *extra)
        return as_reals(values, "the function's value")

    def f(x: Floats) -> Floats:
        return values_at(x).ravel("F")

    start = x0.ravel("F")
    first_values = values_at(start)
    if not all(each.size and np.isfinite(each).all() for each in (start, first_values)):
        raise InputError("x0, and the function's value there, must be finite and not empty.")

    search = _RootSearch(f, start, max(settings.limit("MaxIter", 400), 1))
    result = search.run(np.ones(first_values.size))
    if not result.is_solved and first_values.size > 1:
        # An equation in small units may be drowned by the rounding errors of the others.
        balanced = search.run(result.allowed)
        result = balanced if balanced.is_solved else result

    if result.is_solved:
        exitflag = 1
        message = "Equation solved."
    else:
        exitflag = -2 if result.status else 0
        message = "No solution found. The function is not zero at x. Try another x0."
    settings.show_ending(message, succeeded=exitflag == 1)
    output = output_struct(iterations=result.njev - 1, funcCount=calls, message=message)
    fval = result.fun.reshape(first_values.shape, order="F")
    return result.x.reshape(x0.shape, order="F"), fval, exitflag, output, result.jac


class _RootSearch:
    """An unknown with a difference step of its own is measured from near its start."""

    def __init__(self, f: Equations, start: Floats, limit: int) -> None:
        self._f = f
        self._start = start
        self._limit = limit
        self._own_steps = _own_steps(f, start)
        self._has_own = self._own_steps > 0
        self._origin = np.where(self._has_own, start - self._own_steps / _STRAIGHT**2, 0.0)

    def run(self, units: Floats) -> Any:
        """SciPy's result for the equations f(x) / units = 0, with `allowed` and `is_solved`."""
        from scipy.optimize import least_squares

        units = np.where(units > 0, units, 1)
        result = least_squares(
            lambda u: self._f(self._origin + u) / units,
            self._start - self._origin,
            lambda u: self._jacobian(self._origin + u) / units[:, None],
            x_scale="jac",
            ftol=1e-15,
            xtol=1e-15,
            gtol=None,
            max_nfev=self._limit,
        )
        result.x += self._origin
        result.fun *= units
        result.jac *= units[:, None]

        x_errors = np.where(self._has_own, self._own_steps, _SOLVED * np.abs(result.x) + EPS)
        result.allowed = np.abs(result.jac) @ x_errors + EPS * np.abs(self._f(self._start))
        result.is_solved = bool(np.all(np.abs(result.fun) <= result.allowed))
        return result

    def _jacobian(self, x: Floats) -> Floats:
        steps = np.where(self._has_own, self._own_steps, _usual_steps(x))
        here = self._f(x)
        slopes = [_slope(self._f, x, here, j, step) for j, step in enumerate(steps)]
        if not np.isfinite(slopes).all():
            raise InputError(f"the function is not finite next to x = {x}. Try another x0.")
        return np.column_stack(slopes)


def _usual_steps(x: Floats) -> Floats:
    return np.copysign(_USUAL_STEP * np.maximum(np.abs(x), 1), x)


def _own_steps(f: Equations, x: Floats) -> Floats:
    """A shorter step for each unknown whose usual one is too long, and 0 for the others.

    That is so for timestamps and tiny units, where the size of x says nothing of how f bends.
    """
    here = f(x)
    own_steps = np.zeros(len(x))
    for j, usual in enumerate(np.abs(_usual_steps(x))):
        steps = usual / 10.0 ** np.arange(_MOST_SHRINKINGS)
        least = 4 * np.spacing(abs(x[j]))
        for step in steps[steps >= 2 * least]:
            whole = _slope(f, x, here, j, step)
            half = _slope(f, x, here, j, step / 2)
            is_straight = np.abs(whole - half) <= _STRAIGHT * np.abs(half)
            is_flat = np.abs(whole) * step <= _STRAIGHT**2 * np.abs(here)
            if np.all(np.isfinite(whole) & (is_straight | is_flat)):
                if step < usual and half.any():
                    own_steps[j] = max(step * _STRAIGHT, least)
                break
        else:
            # At a turning point the slope shrinks with the step. That of noise would grow.
            usual_slope = np.abs(_slope(f, x, here, j, usual))
            own_steps[j] = least * np.any(np.abs(whole) < _STRAIGHT * usual_slope)
    return own_steps


def _slope(f: Equations, x: Floats, here: Floats, j: int, step: float) -> Floats:
    """A forward difference in the j-th unknown. `here` is f(x)."""
    moved = x.copy()
    moved[j] += step
    return (f(moved) - here) / (moved[j] - x[j])
