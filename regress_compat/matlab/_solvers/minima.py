"""`fminsearch` and `fminbnd`, which try the same points as MATLAB's and stop where they do."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from regress_compat._errors import InputError, RegressCompatWarning, warn
from regress_compat._numerics.floats import Floats
from regress_compat._runtime.library import builtin
from regress_compat._runtime.parameters import Real, Reals
from regress_compat._values.forms import Value, check_size, from_array
from regress_compat.matlab._solvers.arguments import (
    Formula,
    ScalarFunction,
    SearchOptions,
    output_struct,
)

_RELATIVE_START_STEP = 0.05
_START_STEP_FROM_ZERO = 0.00025
_USUAL_TOLERANCE = 1e-4
_TOO_ROUGH = 0.01
"""MATLAB's TolX is absolute. Where it is above this part of x, it is taken as relative instead."""
_FAR = 1e3
"""An interval this many widths from 0 is of timestamps, and is searched from its own start."""
_GOLDEN_SECTION = (3 - math.sqrt(5)) / 2


@builtin(outputs=4)
def fminsearch(fun: Formula, x0: Reals, options: Value = None, *extra: Value) -> Any:
    """A local minimum of a function of several numbers, by Nelder and Mead's simplex.

    `x, fval, exitflag, output = fminsearch(fun, x0, options)`. The options are TolX and TolFun,
    both 1e-4, MaxIter and MaxFunEvals, both 200 for each unknown, Display and FunValCheck.
    `exitflag` is 1, or 0 if a limit was reached. Further arguments are passed on to `fun`.

    Examples
    --------
    >>> matlab.fminsearch(lambda x: (x[0] - 1) ** 2 + (x[1] - 2) ** 2, [0, 0]).round(3)
    array([1., 2.])
    """
    if not x0.size:
        raise InputError("x0 must not be empty.")
    settings = SearchOptions(options)
    step_tolerance = settings.tolerance("TolX", _USUAL_TOLERANCE)
    step_tolerances = np.full(x0.size, step_tolerance)
    value_tolerance = settings.tolerance("TolFun", 1e-4)
    most_iterations = settings.limit("MaxIter", 200 * x0.size)
    most_calls = settings.limit("MaxFunEvals", 200 * x0.size)
    f = ScalarFunction(fun, extra, settings)

    def shaped(point: Floats) -> Value:
        return from_array(point.reshape(x0.shape, order="F").copy())

    simplex = _Simplex(_infinite_where_complex(f, shaped), x0.ravel("F"))
    iterations = 1
    settings.show_iteration("\n Iteration   Func-count     min f(x)         Procedure")
    settings.show_iteration(f"{0:6d} {1:12d} {simplex.start_value:16.6g}")
    procedure = "initial simplex"
    while True:
        best = simplex.values[0]
        settings.show_iteration(f"{iterations:6d} {f.calls:12d} {best:16.6g}         {procedure}")
        is_at_limit = f.calls >= most_calls or iterations >= most_iterations
        has_converged = simplex.is_within(step_tolerances, value_tolerance)
        if has_converged and not settings.is_given("TolX"):
            has_converged = not _tighten(step_tolerances, simplex, x0.ravel("F"))
        if is_at_limit or has_converged:
            break
        procedure = simplex.move()
        iterations += 1

    if is_at_limit:
        message = _limit_message(f.calls >= most_calls, best)
    else:
        message = (
            f"{_converged_message(step_tolerance)}\n and F(X) satisfies the convergence criteria "
            f"using OPTIONS.TolFun of {value_tolerance:e}"
        )
    settings.show_ending(message, succeeded=not is_at_limit)
    algorithm = "Nelder-Mead simplex direct search"
    output = output_struct(
        iterations=iterations, funcCount=f.calls, algorithm=algorithm, message=message
    )
    return shaped(simplex.points[0]), best, int(not is_at_limit), output


@builtin(outputs=4)
def fminbnd(fun: Formula, x1: Real, x2: Real, options: Value = None, *extra: Value) -> Any:
    """A local minimum of a function of one number between x1 and x2, by Brent's method.

    `x, fval, exitflag, output = fminbnd(fun, x1, x2, options)`. The options are TolX, 1e-4,
    MaxIter and MaxFunEvals, both 500, Display and FunValCheck. `exitflag` is 1, 0 if a limit was
    reached, or −2 if x1 > x2. Further arguments are passed on to `fun`.
    """
    from scipy.optimize import fminbound

    if not math.isfinite(x2 - x1):
        raise InputError("the bounds x1 and x2 must be finite.")
    settings = SearchOptions(options)
    tolerance = settings.tolerance("TolX", _USUAL_TOLERANCE)
    width = x2 - x1
    if 0 < _TOO_ROUGH * width < tolerance and not settings.is_given("TolX"):
        tolerance *= width
        _warn_of_tiny_units()
    # The search also stops at 1.5e-8 of x, which for a timestamp would be half a minute.
    origin = x1 if abs(x1) > _FAR * width else 0.0
    most_calls = settings.limit("MaxFunEvals", 500)
    limit = min(most_calls, settings.limit("MaxIter", 500) + 1)
    f = ScalarFunction(fun, extra, settings)
    tried: dict[float, float] = {}

    def objective(offset: float) -> Any:
        x = origin + offset
        value = f.real(np.float64(x))
        if settings.shows_iterations:
            procedure = _name_of_step(x, tried, x1, x2)
            settings.show_iteration(f"{f.calls:5d} {x:14.6g} {value:12.6g}        {procedure}")
            tried[x] = value
        return value

    if x1 > x2:
        x = fval = np.empty((0, 0))
        exitflag = -2
        message = "Exiting due to infeasibility: the lower bound exceeds the upper bound."
    else:
        settings.show_iteration("\n Func-count     x          f(x)         Procedure")
        ends = (x1 - origin, x2 - origin)
        offset, fval, status, _ = fminbound(objective, *ends, (), tolerance, limit, True, disp=0)
        x = origin + offset
        exitflag = int(status != 1)
        message = _converged_message(tolerance)
        if not exitflag:
            message = _limit_message(f.calls >= most_calls, fval)

    settings.show_ending(message, succeeded=exitflag == 1)
    algorithm = "golden section search, parabolic interpolation"
    output = output_struct(
        iterations=max(f.calls - 1, 0), funcCount=f.calls, algorithm=algorithm, message=message
    )
    return x, fval, exitflag, output


class _Simplex:
    """n + 1 points with the best first, moved as in Lagarias, Reeds, Wright and Wright (1998)."""

    def __init__(self, f: Callable[[Floats], Any], start: Floats) -> None:
        check_size(len(start) ** 2)
        self._f = f
        self.points = np.tile(start, (len(start) + 1, 1))
        moved = np.where(start == 0, _START_STEP_FROM_ZERO, (1 + _RELATIVE_START_STEP) * start)
        np.fill_diagonal(self.points[1:], moved)
        self.values = np.array([f(point) for point in self.points])
        self.start_value = self.values[0]
        self._sort()

    def is_within(self, step_tolerances: Floats, value_tolerance: float) -> bool:
        """Whether the points and their values agree to these tolerances, or to their rounding."""
        value_spread = np.fmax.reduce(np.abs(self.values[1:] - self.values[0]))
        if not value_spread <= max(value_tolerance, 10 * np.spacing(abs(self.values[0]))):
            return False
        rounding = np.spacing(abs(self.points[0].max()))
        return bool(np.all(self.spreads() <= np.maximum(step_tolerances, 10 * rounding)))

    def spreads(self) -> Floats:
        """For each unknown, how far the points lie from the best."""
        return np.abs(self.points[1:] - self.points[0]).max(axis=0)

    def move(self) -> str:
        """Replace the worst point or shrink, and say which was done."""
        centroid = self.points[:-1].sum(axis=0) / (len(self.points) - 1)

        def beyond_centroid(factor: float) -> tuple[Floats, float]:
            point = (1 + factor) * centroid - factor * self.points[-1]
            return point, self._f(point)

        reflected, reflected_value = beyond_centroid(1)
        if reflected_value < self.values[0]:
            point, value = beyond_centroid(2)
            if value < reflected_value:
                return self._replace_worst(point, value, "expand")
        if reflected_value < self.values[0] or reflected_value < self.values[-2]:
            return self._replace_worst(reflected, reflected_value, "reflect")

        if reflected_value < self.values[-1]:
            point, value = beyond_centroid(0.5)
            if value <= reflected_value:
                return self._replace_worst(point, value, "contract outside")
        else:
            point, value = beyond_centroid(-0.5)
            if value < self.values[-1]:
                return self._replace_worst(point, value, "contract inside")

        self.points[1:] = self.points[0] + 0.5 * (self.points[1:] - self.points[0])
        self.values[1:] = [self._f(point) for point in self.points[1:]]
        self._sort()
        return "shrink"

    def _replace_worst(self, point: Floats, value: float, procedure: str) -> str:
        self.points[-1] = point
        self.values[-1] = value
        self._sort()
        return procedure

    def _sort(self) -> None:
        order = self.values.argsort(kind="stable")
        self.points = self.points[order]
        self.values = self.values[order]


def _tighten(tolerances: Floats, simplex: _Simplex, start: Floats) -> bool:
    """Make the tolerance relative for each unknown that is still known only roughly. Is any?"""
    sizes = np.maximum(np.abs(start), np.abs(simplex.points[0]))
    is_usual = tolerances == _USUAL_TOLERANCE
    has_size = (start != 0) | (sizes > 3 * _USUAL_TOLERANCE)
    is_rough = is_usual & has_size & (simplex.spreads() > _TOO_ROUGH * sizes)
    if not is_rough.any():
        return False
    if is_usual.all():
        _warn_of_tiny_units()
    tolerances *= np.where(is_usual & has_size, np.minimum(sizes, 1), 1)
    return True


def _warn_of_tiny_units() -> None:
    message = (
        "x is so small that MATLAB's TolX of 1e-4 would end the search too soon, so it goes on. "
        "To stop where MATLAB does, give that TolX."
    )
    warn(RegressCompatWarning(message))


def _infinite_where_complex(
    f: ScalarFunction, shaped: Callable[[Floats], Value]
) -> Callable[[Floats], Any]:
    """f, which must be real at the start. Elsewhere a complex value is the worst there is."""
    has_warned = False

    def real_valued(point: Floats) -> Any:
        nonlocal has_warned
        value = f(shaped(point)) if f.calls else f.real(shaped(point))
        if not isinstance(value, complex):
            return value
        if not has_warned:
            has_warned = True
            message = (
                "the function is complex at some points. Unlike MATLAB's, this search avoids them."
            )
            warn(RegressCompatWarning(message))
        return np.inf

    return real_valued


def _name_of_step(x: float, tried: dict[float, float], lower: float, upper: float) -> str:
    """A golden step goes from the best point into the wider of the gaps beside it."""
    if not tried:
        return "initial"
    best = min(reversed(tried), key=tried.__getitem__)
    left = max((point for point in tried if point < best), default=lower)
    right = min((point for point in tried if point > best), default=upper)
    wider_gap = max(left - best, right - best, key=abs)
    is_golden = math.isclose(x - best, _GOLDEN_SECTION * wider_gap, rel_tol=1e-6)
    return "golden" if is_golden else "parabolic"


def _converged_message(tolerance: float) -> str:
    return (
        "Optimization terminated:\n the current x satisfies the termination criteria using "
        f"OPTIONS.TolX of {tolerance:e}"
    )


def _limit_message(is_of_calls: bool, value: float) -> str:
    what = "function evaluations" if is_of_calls else "iterations"
    option = "MaxFunEvals" if is_of_calls else "MaxIter"
    return (
        f"Exiting: Maximum number of {what} has been exceeded\n"
        f"         - increase {option} option.\n"
        f"         Current function value: {value:f}"
    )
