"""Matrix products in up to twice the working precision, at the speed of BLAS.

This is Ozaki's error-free splitting. Each factor is cut into slices, A = A₀ + A₁ + …, so that

    A B = Σ Aᵢ Bⱼ.

All slices but the last have so few bits that BLAS multiplies and sums them with no rounding. Only
the smallest products are rounded, so each slice after the first adds about 21 bits of precision.
A result is a pair (high, low) of floats that stands for their sum.
"""

from functools import reduce
from typing import TypeAlias

import numpy as np

from regress_compat._numerics.floats import Floats, row_scales
from regress_compat._numerics.least_squares.rows import NARROW

Pair: TypeAlias = tuple[Floats, Floats]

_SIGNIFICAND_BITS = 53
_FEW_CELLS = 10_000
"""A slice of no more entries than this is multiplied in one product. It affects speed only."""
_SHORT_SUM = 512
"""A product of matrices adds up longer sums in parts, which rounds less than a row's does."""


def slice_bits(terms: int) -> int:
    """How many bits a slice may hold, if sums of this many products are to be exact."""
    return (_SIGNIFICAND_BITS - terms.bit_length()) // 2


def two_sum(a: Floats, b: Floats) -> Pair:
    """a + b as rounded, and the error of that rounding (Knuth's TwoSum)."""
    total = a + b
    b_part = total - a
    a_part = total - b_part
    return total, (a - a_part) + (b - b_part)


def add_pairs(a: Pair, b: Pair) -> Pair:
    high, error = two_sum(a[0], b[0])
    return high, error + (a[1] + b[1])


class SlicedMatrix:
    """An n × p matrix X, cut up for precise products with rows of coefficients or residuals."""

    def __init__(self, X: Floats, slices: int) -> None:
        # NumPy is slow along short rows, but long ones are not worth transposing.
        columns = X.T if X.shape[1] > NARROW else np.ascontiguousarray(X.T)
        scales = row_scales(columns)
        self._scales = scales.T
        self._bits = slice_bits(max(X.shape))
        self._slices = self._cut(columns / scales, slices)

    def residuals(self, Y: Floats, coefficients: Pair) -> Pair:
        """Y − coefficients · Xᵀ."""
        high, low = coefficients
        fitted, fitted_low = self._multiply(high * self._scales, low * self._scales, self._slices)
        difference, error = two_sum(Y, -fitted)
        return two_sum(difference, error - fitted_low)

    def moments(self, residuals: Pair) -> Pair:
        """residuals · X."""
        high, low = self._multiply(*residuals, [part.T for part in self._slices])
        return high * self._scales, low * self._scales

    def _multiply(self, high: Floats, low: Floats, right: list[Floats]) -> Pair:
        """(high + low) times the matrix whose slices are `right`."""
        count = len(right)
        scales = row_scales(high)
        left = self._cut(high / scales, count)
        left[-1] += low / scales

        # products[i][j] is left[j] · right[i]. It is exact if i + j < count − 1.
        stacked = np.concatenate(left)
        if len(high) == 1 and right[0].size > _FEW_CELLS and len(right[0]) <= _SHORT_SUM:
            stacked = stacked[:, None]  # BLAS is quicker a row at a time, as it then copies nothing
        products = [(stacked @ part).reshape(count, len(high), -1) for part in right]
        exact = [products[i][j] for i in range(count) for j in range(count - 1 - i)]
        rounded = [products[i][j] for i in range(count) for j in range(count - 1 - i, count)]

        total = exact[0]
        rest = reduce(np.add, rounded)
        for term in exact[1:]:
            total, error = two_sum(total, term)
            rest += error
        return total * scales, rest * scales

    def _cut(self, A: Floats, count: int) -> list[Floats]:
        """Slices that sum exactly to A, whose entries are at most 1. A itself becomes the last."""
        slices = []
        for k in range(1, count):
            # Adding and subtracting this number rounds to a multiple of 2^(−k·bits).
            shift = 1.5 * 2.0 ** (_SIGNIFICAND_BITS - 1 - k * self._bits)
            head = A + shift
            head -= shift
            A -= head
            slices.append(head)
        return [*slices, A]
