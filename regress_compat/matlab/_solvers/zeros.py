"""`fzero`, for one equation."""

import math
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np

from regress_compat._errors import InputError
from regress_compat._numerics.floats import EPS
from regress_compat._runtime.library import builtin
from regress_compat._values.forms import Value
from regress_compat.matlab._algebra.matrices import RealVector, check_finite
from regress_compat.matlab._solvers.arguments import (
    Formula,
    ScalarFunction,
    SearchOptions,
    output_struct,
)

_SMALL_UNITS = 1e-6
"""In an interval this near 0, MATLAB's absolute tolerance would cost the root over six digits."""
_SMALLEST = 1e-300
"""With a tolerance of 0, the search for a root at 0 ends here."""


class SamplePoint(NamedTuple):
    """A point and the function's value there."""

    x: float
    f: float


@builtin(outputs=4)
def fzero(fun: Formula, x0: RealVector, options: Value = None, *extra: Value) -> Any:
    """A point at which a function of one number changes its sign.

    `x, fval, exitflag, output = fzero(fun, x0, options)`. x0 is a guess, or an interval with a
    change of sign. The options are TolX, Display and FunValCheck. `exitflag` is 1, or −5 at a
    pole. If the search around a guess meets NaN or Inf (−3), a complex value (−4) or no change of
    sign (−6), x is NaN. Further arguments are passed on to `fun`.

    Examples
    --------
    >>> round(float(matlab.fzero(np.cos, [1, 2])), 4)
    1.5708
    """
    if len(x0) not in (1, 2):
        raise InputError(f"x0 must be a guess or an interval, but it has {len(x0)} numbers.")
    check_finite(x0, "x0")
    settings = SearchOptions(options)
    f = ScalarFunction(fun, extra, settings)
    ends = [SamplePoint(x, f(x)) for x in x0]
    if not all(_is_usable(end.f) for end in ends):
        raise InputError("the function must be finite and real at x0.")
    if len(ends) == 2 and _have_one_sign(*ends):
        raise InputError("the function's values at the two ends of x0 must differ in sign.")

    a, b = ends if len(ends) == 2 else _widen(f, ends[0])
    search_calls = f.calls
    exitflag, message = _failure_of_search(a, b)
    best = SamplePoint(math.nan, math.nan)
    if exitflag == 1:
        settings.show_iteration("\n Func-count    x          f(x)             Procedure")
        size = max(abs(a.x), abs(b.x))
        tolerance = settings.tolerance("TolX", EPS * size if size < _SMALL_UNITS else EPS)
        for best, procedure in narrow_down(f.real, a, b, tolerance):
            line = f"{f.calls:5d} {best.x:15.6g} {best.f:13.6g}        {procedure}"
            settings.show_iteration(line)
        if not abs(best.f) <= max(abs(a.f), abs(b.f)):
            exitflag = -5
            message = f"The function changes its sign at x = {best.x:g}, but that may be a pole."

    settings.show_ending(message, succeeded=exitflag == 1)
    output = output_struct(
        intervaliterations=search_calls // 2 if len(ends) == 1 else 0,
        iterations=f.calls - search_calls,
        funcCount=f.calls,
        algorithm="bisection, interpolation",
        message=message,
    )
    return best.x, best.f, exitflag, output


def narrow_down(
    f: Callable[[Any], float], a: SamplePoint, b: SamplePoint, tolerance: float
) -> Iterator[tuple[SamplePoint, str]]:
    """The best points of Brent's search (1973) between a and b, and how each was found.

    b is the best point, a is the one before it, and the sign changes between b and c.
    """
    c = a
    step = step_before = b.x - a.x
    procedure = "initial"
    while True:
        if (b.f > 0) == (c.f > 0):
            c = a
            step = step_before = b.x - a.x
        if abs(c.f) < abs(b.f):
            a = b
            b = c
            c = a
        yield b, procedure

        least_step = max(2 * tolerance * max(abs(b.x), 1), EPS * abs(b.x), _SMALLEST)
        half = (c.x - b.x) / 2
        if abs(half) <= least_step or b.f == 0:
            return

        procedure = "bisection"
        if abs(step_before) >= least_step and abs(a.f) > abs(b.f):
            # Take the interpolated step if it stays well inside and the steps shrink fast enough.
            proposed = _interpolated_step(a, b, c)
            longest = min(1.5 * abs(half) - least_step / 2, abs(step_before) / 2)
            if proposed * half >= 0 and abs(proposed) < longest:
                procedure = "interpolation"
                step_before = step
                step = proposed
        if procedure == "bisection":
            step = step_before = half

        a = b
        x = np.float64(b.x + (step if abs(step) > least_step else math.copysign(least_step, half)))
        b = SamplePoint(x, f(x))


def _interpolated_step(a: SamplePoint, b: SamplePoint, c: SamplePoint) -> float:
    """From b to the zero of the secant, or of the parabola x(f) through three different points."""
    s = b.f / a.f
    if a.x == c.x:
        return (c.x - b.x) * s / (s - 1)
    q = a.f / c.f
    r = b.f / c.f
    return -s * ((c.x - b.x) * q * (q - r) - (b.x - a.x) * (r - 1)) / ((q - 1) * (r - 1) * (s - 1))


def _widen(f: ScalarFunction, guess: SamplePoint) -> tuple[SamplePoint, SamplePoint]:
    """Widen an interval by √2 at a time, until the sign changes or an end cannot be used."""
    ends = [guess, guess]
    half_width = guess.x / 50 or 1 / 50
    while _have_one_sign(*ends):
        half_width *= math.sqrt(2)
        for side, x in enumerate([guess.x - half_width, guess.x + half_width]):
            ends[side] = SamplePoint(x, f(x))
            if not (math.isfinite(x) and _is_usable(ends[side].f) and _have_one_sign(*ends)):
                return ends[0], ends[1]
    return ends[0], ends[1]


def _failure_of_search(a: SamplePoint, b: SamplePoint) -> tuple[int, str]:
    """The exit flag, which is 1 if the interval can be used, and the message."""
    advice = "fzero found no change of sign. Try another guess, or give an interval."
    for end in (a, b):
        if not math.isfinite(end.x):
            return -6, f"Exiting: {advice}"
        if not _is_usable(end.f):
            exitflag = -4 if isinstance(end.f, complex) else -3
            return exitflag, f"Exiting: the function is {end.f:g} at {end.x:g}, and {advice}"
    return 1, f"Zero found in the interval [{a.x:g}, {b.x:g}]"


def _is_usable(value: Any) -> bool:
    return not isinstance(value, complex) and math.isfinite(value)


def _have_one_sign(a: SamplePoint, b: SamplePoint) -> bool:
    return (a.f > 0 and b.f > 0) or (a.f < 0 and b.f < 0)
