"""The traps that show in the two values alone."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from regress_compat._scripts.checking.comparing.numbers import Tolerance, agree, largest, oriented
from regress_compat._scripts.checking.comparing.values import PartMismatch, as_numbers

_CLOSE = Tolerance(1e-6)
_EACH_CLOSE = Tolerance(1e-6, may_be_noise=False)
_ROUGHLY = Tolerance(1e-3, is_of_column=True)
_LARGEST_INT32 = 2**31 - 1


def both_numbers(mismatch: PartMismatch) -> tuple[NDArray[Any], NDArray[Any]] | None:
    """The two values as oriented arrays, if both are real and not empty."""
    arrays = [as_numbers(mismatch.expected), as_numbers(mismatch.actual)]
    real = [each for each in arrays if each is not None and each.dtype.kind != "c" and each.size]
    return (oriented(real[0] + 0.0), oriented(real[1] + 0.0)) if len(real) == 2 else None


def trap_of_arrangement(ours: NDArray[Any], theirs: NDArray[Any]) -> str | None:
    """The same numbers in other places, or with some missing."""
    if agree(ours, theirs, _CLOSE):  # Years and timestamps differ by less than this.
        return None
    if ours.ndim == 2 and agree(ours.T, theirs, _CLOSE):
        return "transpose"
    if agree(ours[:-1], theirs, _CLOSE) or agree(ours[..., :-1], theirs, _CLOSE):
        return "range end"
    if agree(ours[1:], theirs, _CLOSE):
        return "first row lost"
    if ours.size != theirs.size:
        return None
    if agree(ours[::-1], theirs, _CLOSE):
        return "reversed"
    if len(ours) > 2 and _is_shifted(ours, theirs):
        return "index off by one"
    if agree(np.sort(ours, axis=None), np.sort(theirs, axis=None), _EACH_CLOSE):
        return "order by rows" if _is_by_rows(ours, theirs) else "other order"
    return None


def trap_of_sizes(ours: NDArray[Any], theirs: NDArray[Any], counts: set[int]) -> str | None:
    """Other numbers in the same places. `counts` has the numbers of observations that may be n."""
    if ours.shape != theirs.shape:
        return None
    is_whole = np.array_equal(theirs, np.round(theirs))
    if is_whole and largest(ours) > _LARGEST_INT32 and _has_wrapped(ours, theirs):
        return "overflow"
    if is_whole and np.array_equal(np.trunc(ours), theirs):
        return "integer array"
    for n in sorted(counts - {0, 1}):
        if any(agree(ours * ((n - 1) / n) ** power, theirs, _CLOSE) for power in (0.5, 1, -0.5)):
            return "n for n - 1"
    if ours.size > 1 and agree(ours * np.sign(np.sum(ours * theirs, axis=0)), theirs, _CLOSE):
        return "sign"
    if agree_roughly(ours, theirs):
        return "few digits"
    place = np.argmax(np.abs(ours))
    factor = theirs.flat[place] / ours.flat[place]
    is_scaled = np.unique(ours[ours != 0]).size > 1 and agree(ours * factor, theirs, _CLOSE)
    return "factor" if is_scaled and factor != 0 else None


def agree_roughly(ours: NDArray[Any], theirs: NDArray[Any]) -> bool:
    return agree(ours, theirs, _ROUGHLY)


def _is_shifted(ours: NDArray[Any], theirs: NDArray[Any]) -> bool:
    is_later = agree(ours[1:], theirs[:-1], _CLOSE)
    return np.unique(ours).size > 2 and (is_later or agree(ours[:-1], theirs[1:], _CLOSE))


def _is_by_rows(ours: NDArray[Any], theirs: NDArray[Any]) -> bool:
    """Whether some matrix gives ours down its columns, and theirs along its rows."""
    heights = [m for m in range(2, min(ours.size, 1000)) if ours.size % m == 0]
    matrices = (ours.reshape(m, -1, order="F") for m in heights)
    return any(agree(matrix.ravel(), theirs.ravel(), _CLOSE) for matrix in matrices)


def _has_wrapped(ours: NDArray[Any], theirs: NDArray[Any]) -> bool:
    is_small = np.abs(ours) <= _LARGEST_INT32
    return np.array_equal(ours[is_small], theirs[is_small]) and largest(theirs) < largest(ours)
