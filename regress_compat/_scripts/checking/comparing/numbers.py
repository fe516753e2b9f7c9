"""When two arrays of numbers agree.

There is no absolute tolerance, so the units of a variable never change the verdict.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from regress_compat._scripts.checking.comparing.origins import TimeAxis, scale_of

ROUNDING = 1e-13
"""An entry may be off by this part of the largest one near it, as a computed zero is."""

_LARGEST_COUNT = 1e13
"""Above this, floats are so far apart that a number may be whole by chance."""

SHORTEST_SERIES = 6
"""A shorter column may be of coefficients, each with its own unit."""


class Tolerance(NamedTuple):
    """How far an entry may be off.

    Attributes
    ----------
    relative
        As a part of the entry's own size.
    is_of_column
        Or else of the median size in its column, if that is larger. Residuals need this.
    may_be_noise
        Whether an entry that is tiny beside its neighbours may be the rounding error of a zero.
    axes
        The script's years and timestamps. An entry among them is judged by their span.
    """

    relative: float
    is_of_column: bool = False
    may_be_noise: bool = True
    axes: tuple[TimeAxis, ...] = ()


def oriented(array: NDArray[Any]) -> NDArray[Any]:
    """A row, a column and a 1-D array all become 1-D. So do one number and any empty array."""
    if array.size == 0 or array.size == max(array.shape, default=1):
        return array.ravel()
    while array.shape[-1] == 1:
        array = array[..., 0]
    return array


def differing(expected: NDArray[Any], actual: NDArray[Any], tolerance: Tolerance) -> NDArray[Any]:
    """A mask of the entries that differ, for two oriented arrays of one shape."""
    expected = expected + 0.0  # Logicals become numbers.
    actual = actual + 0.0
    with np.errstate(all="ignore"):
        is_same = (expected == actual) | (np.isnan(expected) & np.isnan(actual))
        if is_same.all() or (_are_whole(expected) and _are_whole(actual)):
            return ~is_same
        error = np.abs(actual - expected)
        is_close = error <= _allowed_error(expected, tolerance)
        is_off_by_one = (error == 1) & (np.abs(expected) < _LARGEST_COUNT / 100)
    return ~is_same & (is_off_by_one | ~is_close)


def agree(expected: NDArray[Any], actual: NDArray[Any], tolerance: Tolerance) -> bool:
    expected = oriented(expected)
    actual = oriented(actual)
    return expected.shape == actual.shape and not differing(expected, actual, tolerance).any()


def largest(array: NDArray[Any]) -> float:
    """The size of the largest finite entry, or 0."""
    sizes = np.abs(array + 0.0)
    return float(np.max(sizes, initial=0.0, where=np.isfinite(sizes)))


def _are_whole(array: NDArray[Any]) -> bool:
    """Counts, positions and timestamps must be exact, however large they are."""
    finite = array[np.isfinite(array)]
    return bool(np.all(finite == np.round(finite))) and largest(finite) < _LARGEST_COUNT


def _allowed_error(expected: NDArray[Any], tolerance: Tolerance) -> NDArray[Any]:
    is_finite = np.isfinite(expected)
    size = np.where(is_finite, np.abs(expected), 0.0)
    scale = size
    if tolerance.is_of_column and len(expected) >= SHORTEST_SERIES:
        scale = np.maximum(size, np.median(size, axis=0))
    elif len(expected) > 2 and expected.dtype.kind == "f":
        # Years and timestamps are far from 0. What counts there is how much they vary.
        highest = np.max(expected, axis=0, initial=-np.inf, where=is_finite)
        lowest = np.min(expected, axis=0, initial=np.inf, where=is_finite)
        spread = highest - lowest
        scale = np.where(spread > 1e3 * ROUNDING * size, np.minimum(size, spread), size)

    on_axes = scale_of(np.where(is_finite, expected, 0.0), tolerance.axes)
    is_time = on_axes < size
    scale = np.where(is_time, np.minimum(scale, on_axes), scale)

    # Columns may have different units, and so may rows. A timestamp has a unit of its own.
    neighbours = np.where(is_time, 0.0, size)
    nearby = neighbours.max(axis=0)
    if size.ndim > 1:
        nearby = np.minimum(nearby, neighbours.max(axis=1, keepdims=True))
    nearby = np.maximum(nearby, size)
    may_be_zero = (size == 0) | tolerance.may_be_noise
    return tolerance.relative * scale + ROUNDING * nearby * may_be_zero
