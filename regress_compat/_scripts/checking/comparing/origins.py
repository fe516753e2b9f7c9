"""Years and timestamps, whose errors count beside their span and not beside their size."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

_YEARS = (1800, 2200)
_FAR = 1000
"""Any other series counts as timestamps if it lies this many times its span from 0."""
_EARLIEST_DAY = 10_000
"""With a span under 1, it must also be as large as the numbers of days in Excel and MATLAB."""
_NOISE = 1e-13
"""A series that varies by less than this part of its size is constant."""
_MOST_AXES = 100
_SPANS = 10
"""A result is on an axis's scale within so many spans of it, as a forecast is."""


class TimeAxis(NamedTuple):
    middle: float
    span: float


def time_axes_in(arrays: Iterable[NDArray[Any]]) -> tuple[TimeAxis, ...]:
    """The vectors and columns of years or timestamps, or as far from 0, like map coordinates."""
    axes = set()
    for array in arrays:
        if array.dtype.kind != "f" or array.ndim > 2 or array.size < 3:
            continue
        series = array.reshape(1, -1) if array.size in array.shape else array.T
        lowest = np.fmin.reduce(series, axis=1)
        highest = np.fmax.reduce(series, axis=1)
        for k in np.flatnonzero((lowest > 0) & (lowest < highest) & (highest < 2 * lowest)):
            first, last = float(lowest[k]), float(highest[k])
            are_years = _YEARS[0] <= first and last <= _YEARS[1] and not (series[k] % 1 > 0).any()
            is_far = first > max(_FAR * (last - first), _EARLIEST_DAY if last - first < 1 else 0)
            if are_years or (is_far and last - first > _NOISE * first):
                axes.add(TimeAxis((first + last) / 2, last - first))
    return tuple(sorted(axes)[:_MOST_AXES])


def scale_of(values: Any, axes: tuple[TimeAxis, ...]) -> Any:
    """The size of each value, or if that is smaller the reach of an axis that it lies on.

    A forecast beyond every axis is judged by its distance from the nearest.
    """
    size = np.abs(values)
    reach = np.zeros(np.shape(values))
    nearest = size
    for middle, span in axes:
        distance = np.abs(values - middle)
        reach = np.maximum(reach, _SPANS * span * (distance <= _SPANS * span))
        nearest = np.where(distance < size / _SPANS, np.minimum(nearest, distance), nearest)
    return np.where(reach > 0, np.minimum(size, reach), nearest)
