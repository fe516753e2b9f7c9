"""Integrals of a script's functions."""

from collections.abc import Callable
from typing import Any

import numpy as np

from regress_compat._errors import ConvergenceWarning, InputError, warn
from regress_compat._inputs.scalars import as_positive, as_switch
from regress_compat._numerics.calculus.quadrature import adaptive_integral, where_not_zero
from regress_compat._numerics.floats import EPS, Floats
from regress_compat._runtime.exceptions import RefusedError
from regress_compat._runtime.library import builtin, inner
from regress_compat._runtime.parameters import Real, Text, as_real, described
from regress_compat._values.forms import Value, from_array
from regress_compat._values.kinds import FunctionHandle, shape_of
from regress_compat.matlab._solvers.arguments import Formula, numbers_from


@builtin()
def integral(
    fun: Formula,
    xmin: Real,
    xmax: Real,
    *pairs: Value,
    AbsTol: Real = 1e-10,
    RelTol: Real = 1e-6,
    ArrayValued: Value = False,
) -> Any:
    """The integral of a function between limits that may be infinite.

    `integral(fun, xmin, xmax)`, with the options AbsTol, RelTol and ArrayValued. `fun` is given a
    vector and must give a value for each element, unless ArrayValued is true.

    Examples
    --------
    >>> round(float(matlab.integral(lambda x: np.exp(-x**2), 0, np.inf)), 6)
    0.886227
    """
    if not as_switch("ArrayValued", ArrayValued):
        return _integrate(lambda x: _elementwise(fun, x[np.newaxis]).T, xmin, xmax, AbsTol, RelTol)

    def values_at(points: Floats) -> Any:
        values = [numbers_from(fun, x) for x in points]
        if len({each.shape for each in values}) > 1:
            raise InputError("the function's values must all have one size.")
        return np.array(values)

    return _integrate(values_at, xmin, xmax, AbsTol, RelTol)


@builtin()
def quadgk(
    fun: Formula, a: Real, b: Real, *pairs: Value, AbsTol: Real = 1e-10, RelTol: Real = 1e-6
) -> Any:
    """The same as `integral`: `quadgk(fun, a, b)`, with the options AbsTol and RelTol."""
    return inner(integral)(fun, a, b, AbsTol=AbsTol, RelTol=RelTol)


@builtin()
def quad(fun: Formula, a: Real, b: Real, *rest: Value) -> Any:
    """The integral to an absolute tolerance, 1e-6 by default: `quad(fun, a, b, tol, [], ...)`.

    Further arguments are passed on to `fun`. The method is that of `integral`, so the digits beyond
    the tolerance are better than MATLAB's.
    """
    has_tolerance = bool(rest) and 0 not in shape_of(rest[0])
    tolerance = as_real(rest[0], "tol") if has_tolerance else 1e-6
    if len(rest) > 1 and np.any(rest[1]):
        raise RefusedError("the argument trace is not supported. Pass [].")
    bound = FunctionHandle(fun.text, lambda given, count: fun.call([*given, *rest[2:]], count))
    return inner(integral)(bound, a, b, AbsTol=tolerance, RelTol=0.0)


@builtin()
def quadl(fun: Formula, a: Real, b: Real, *rest: Value) -> Any:
    """The same as `quad`: `quadl(fun, a, b, tol, [], ...)`."""
    return inner(quad)(fun, a, b, *rest)


@builtin()
def integral2(
    fun: Formula,
    xmin: Real,
    xmax: Real,
    ymin: Value,
    ymax: Value,
    *pairs: Value,
    AbsTol: Real = 1e-10,
    RelTol: Real = 1e-6,
    Method: Text = "auto",
) -> Any:
    """The integral of fun(x, y) over a region: `integral2(fun, xmin, xmax, ymin, ymax)`.

    ymin and ymax are numbers, or functions of x. The options are AbsTol and RelTol. Every Method
    integrates over y and then over x.
    """

    def limit(given: Value, x: Any) -> float:
        value = numbers_from(given, x) if isinstance(given, FunctionHandle) else given
        return as_real(value, "each limit of y")

    def over_y(x: Any) -> Any:
        def values_at(y: Floats) -> Any:
            return _elementwise(fun, np.full((1, len(y)), x), y[np.newaxis]).T

        return _integrate(values_at, limit(ymin, x), limit(ymax, x), AbsTol / 10, RelTol / 10)

    return _integrate(lambda xs: np.array([over_y(x) for x in xs]), xmin, xmax, AbsTol, RelTol)


@builtin()
def dblquad(fun: Formula, xmin: Real, xmax: Real, ymin: Real, ymax: Real, tol: Real = 1e-6) -> Any:
    """The integral over a rectangle: `dblquad(fun, xmin, xmax, ymin, ymax, tol)`.

    `fun` is given a vector x and one number y.
    """

    def over_x(y: Any) -> Any:
        return inner(quad)(fun, xmin, xmax, np.float64(tol), np.empty((0, 0)), y)

    return _integrate(lambda ys: np.array([over_x(y) for y in ys]), ymin, ymax, tol, 0.0)


def _elementwise(fun: FunctionHandle, *rows: Floats) -> Any:
    values = numbers_from(fun, *map(from_array, rows))
    if values.size != rows[0].size:
        raise InputError(
            f"the function must give a value for each of {rows[0].size} points, but it gave "
            f"{described(values)}. Write it with .*, ./ and .^, or set 'ArrayValued' to true."
        )
    return values.reshape(1, -1)


def _integrate(
    f: Callable[[Floats], Any], a: float, b: float, absolute: float, relative: float
) -> Any:
    """The integral of f, whose values for a vector of points run along their first axis."""
    absolute = as_positive("AbsTol", absolute, or_zero=True)
    relative = max(as_positive("RelTol", relative, or_zero=True), 100 * EPS)
    total, doubt = adaptive_integral(f, a, b, absolute, relative)
    if not np.any(total) and np.isinf(b - a) and (ends := where_not_zero(f, a, b)):
        total, doubt = adaptive_integral(f, *ends, absolute, relative)
    if doubt:
        warn(ConvergenceWarning(f"the tolerance was not met: {doubt}. The integral may not exist."))
    return total
