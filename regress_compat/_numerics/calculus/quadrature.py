"""Integrals, by Shampine's vectorised adaptive Gauss–Kronrod method (2008).

A change of variable makes the interval finite, and weakens any singularity at its ends. It starts
in ten parts, and those whose error is more than their share of the tolerance are halved.
"""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from regress_compat._numerics.floats import Floats

# The 15-point Kronrod rule on [−1, 1], from one end to the middle. Every other node is Gauss's.
_HALF_RULE = np.array(
    [
        # node, Kronrod's weight, Gauss's weight
        [-0.9914553711208126, 0.02293532201052922, 0.0],
        [-0.9491079123427585, 0.06309209262997855, 0.1294849661688697],
        [-0.8648644233597691, 0.1047900103222502, 0.0],
        [-0.7415311855993944, 0.1406532597155259, 0.2797053914892767],
        [-0.5860872354676911, 0.1690047266392679, 0.0],
        [-0.4058451513773972, 0.1903505780647854, 0.3818300505051189],
        [-0.2077849550078985, 0.2044329400752989, 0.0],
        [0.0, 0.2094821410847278, 0.4179591836734694],
    ]
)
_NODES, _KRONROD, _GAUSS = np.vstack([_HALF_RULE, _HALF_RULE[-2::-1] * [-1, 1, 1]]).T
_FIRST_PARTS = 10
_MOST_PARTS = 16_384
_ROUGHEST = 1e-4
"""The absolute tolerance is at most this part of the size of the integral."""
_MOST_PARTS_FOR_NOISE = 200
_NARROWEST_FOR_NOISE = 1e-7
"""If that takes more parts than this, or narrower ones, the function may be mere noise."""
_DISTANCES = np.logspace(-30, 30, 3001)
_MOST_VALUES = 50_000_000
"""The most that the function is asked for in one call."""


class Integral(NamedTuple):
    """The value, and why it may not meet the tolerance, if there is a reason."""

    total: Any
    doubt: str = ""


def adaptive_integral(
    f: Callable[[Floats], Any], a: float, b: float, absolute: Any, relative: float
) -> Integral:
    """The integral of f, whose values for a vector of points run along their first axis."""
    if a > b:
        backwards = adaptive_integral(f, b, a, absolute, relative)
        return backwards._replace(total=-backwards.total)
    if not a < b:  # The limits are equal, or NaN.
        return Integral(np.full(f(np.array([a, b])).shape[1:], b - a))

    edges = np.linspace(-1, 1, _FIRST_PARTS + 1)
    middles = (edges[:-1] + edges[1:]) / 2
    half_width = 1 / _FIRST_PARTS
    finished: Any = 0.0
    finished_error: Any = 0.0
    total: Any = None
    while True:
        x, slopes = _substitution((middles[:, np.newaxis] + half_width * _NODES).ravel(), a, b)
        if total is not None and not (a < x[0] and x[-1] < b and (np.diff(x) > 0).all()):
            return Integral(total, "the function may have a singularity")
        values = f(x)
        shape = values.shape[1:]
        scaled = (values.reshape(len(x), -1).T * slopes).reshape(-1, len(middles), len(_NODES))
        parts = half_width * scaled @ _KRONROD
        errors = half_width * scaled @ (_KRONROD - _GAUSS)
        flat_total = finished + parts.sum(axis=1)
        total = flat_total.reshape(shape)
        if not np.isfinite(total).all():
            return Integral(total, "the function gave Inf or NaN")

        # In tiny units, any guess would meet the absolute tolerance.
        size = np.abs(finished) + np.abs(parts).sum(axis=1)
        may_be_noise = len(middles) > _MOST_PARTS_FOR_NOISE or half_width < _NARROWEST_FOR_NOISE
        floor = absolute if may_be_noise else np.minimum(absolute, _ROUGHEST * size.max())
        tolerance = np.maximum(floor, relative * np.abs(flat_total))
        is_done = (np.abs(errors) <= half_width * tolerance[:, np.newaxis]).all(axis=0)
        finished = finished + parts[:, is_done].sum(axis=1)
        finished_error = finished_error + errors[:, is_done].sum(axis=1)
        error = np.abs(finished_error) + np.abs(errors[:, ~is_done]).sum(axis=1)
        if is_done.all() or (error <= tolerance).all():
            return Integral(total)

        half_width /= 2
        middles = (middles[~is_done, np.newaxis] + [-half_width, half_width]).ravel()
        if len(middles) > min(_MOST_PARTS, _MOST_VALUES / (len(_NODES) * total.size)):
            return Integral(total, f"the error may be {error.max():.1e}")


def where_not_zero(f: Callable[[Floats], Any], a: float, b: float) -> tuple[float, float] | None:
    """Finite limits for an infinite interval, if f is 0 beyond them at distances of every size.

    A density of molecular energies, or of years, is 0 at all of the method's first points.
    """
    lower, upper = sorted([a, b])
    origin = next(filter(math.isfinite, (a, b)), 0.0)
    x = np.unique(origin + np.concatenate([-_DISTANCES, _DISTANCES]))
    x = x[(lower < x) & (x < upper)]
    with np.errstate(all="ignore"):
        has_value = (np.abs(f(x)).reshape(len(x), -1) > 0).any(axis=1)
    places = np.flatnonzero(has_value)
    edges = [lower, *x.tolist(), upper]
    ends = (edges[places[0]], edges[places[-1] + 2]) if len(places) else (a, b)
    if not np.isfinite(ends).all():
        return None
    return ends if a < b else (ends[1], ends[0])


def _substitution(t: Floats, a: float, b: float) -> tuple[Floats, Floats]:
    """x(t), which goes from a to b as t goes from −1 to 1, and dx/dt."""
    if math.isinf(a) and math.isinf(b):
        return t / (1 - t * t), (1 + t * t) / (1 - t * t) ** 2
    if math.isinf(b):
        return a + ((1 + t) / (1 - t)) ** 2, 4 * (1 + t) / (1 - t) ** 3
    if math.isinf(a):
        return b - ((1 - t) / (1 + t)) ** 2, 4 * (1 - t) / (1 + t) ** 3
    # x = (a + b)/2 + (b − a)·t·(3 − t²)/4, measured from the nearer end to keep its digits.
    from_end = (b - a) / 4 * (1 - np.abs(t)) ** 2 * (2 + np.abs(t))
    return np.where(t < 0, a + from_end, b - from_end), 3 * (b - a) / 4 * (1 - t) * (1 + t)
