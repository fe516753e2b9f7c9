"""A change of origin and unit, u = (x − origin) / unit, and its effect on coefficients.

Far from the origin the coefficients of most curves are nearly dependent, and rounding them already
spoils the curve's values. So such a curve is fitted and evaluated in u. Its coefficients in x are
a function m of those in u, and their covariance factor is m′·F, where m′ is the Jacobian of m.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from regress_compat._numerics.floats import Floats
from regress_compat._numerics.inference.estimates import Estimates

Numbers = NDArray[Any]
"""Real or complex coefficients."""

_IMAGINARY_STEP = 1e-22
"""A relative step whose square is negligible even in a phase of 1e14."""
_CANCELLED = 1e-9
"""A sum this much smaller than its terms is rounding error."""


class Frame(NamedTuple):
    """The origin and the unit: two numbers, or for a surface two pairs."""

    origin: Any = 0.0
    unit: Any = 1.0

    @classmethod
    def spanning(cls, x: Floats) -> "Frame":
        """The frame in which x runs from −1 to 1."""
        lowest = float(x.min())
        highest = float(x.max())
        return cls((highest + lowest) / 2, (highest - lowest) / 2 or 1.0)

    def apply(self, x: Floats) -> Floats:
        u: Floats = x - self.origin
        u /= self.unit
        return u

    def inverse(self) -> "Frame":
        return Frame(-self.origin / self.unit, 1 / self.unit)


InX = Callable[[Numbers, Frame], Numbers]
"""From the coefficients of a curve in u to those of the same curve in x."""


def is_far_from_origin(x: Floats) -> bool:
    """Whether all of x lies within a factor of 3. Subtracting its middle is then exact."""
    lowest = float(x.min())
    highest = float(x.max())
    return 0 < lowest < highest <= 3 * lowest or 3 * highest <= lowest < highest < 0


def jacobian_of(in_x: InX, coefficients: Floats, frame: Frame) -> Floats:
    """m′, by complex steps: ∂m/∂b = Im m(b + ih) / h, which involves no subtraction."""
    steps = _IMAGINARY_STEP * np.where(coefficients == 0, 1.0, np.abs(coefficients))
    columns = [in_x(coefficients + 1j * step, frame).imag for step in np.diag(steps)]
    return np.transpose(columns) / steps


def estimates_in_x(estimates: Estimates, in_x: InX, frame: Frame) -> Estimates:
    """The estimates of the coefficients in x, from those in u. Use them for no prediction."""
    derivatives = jacobian_of(in_x, estimates.coefficients, frame)
    directions = estimates.open_directions
    if directions is not None:
        terms = np.abs(derivatives) @ np.abs(directions)
        directions = derivatives @ directions
        directions[np.abs(directions) <= _CANCELLED * terms] = 0.0
    return replace(
        estimates,
        coefficients=in_x(estimates.coefficients, frame),
        covariance_factor=derivatives @ estimates.covariance_factor,
        open_directions=directions,
    )


def polynomial_in_x(
    coefficients: Numbers, frame: Frame, powers: Sequence[tuple[int, ...]]
) -> Numbers:
    """`in_x` for a polynomial in one or two variables, whose terms have these powers.

    With each term, all those of lower powers must be present.
    """
    exponents = np.array(powers)
    origins = np.broadcast_to(frame.origin, exponents.shape[1])
    units = np.broadcast_to(frame.unit, exponents.shape[1])
    matrix = np.ones((len(powers), len(powers)))
    for degrees, origin, unit in zip(exponents.T, origins, units, strict=True):
        matrix *= expansions(int(degrees.max()), origin, unit)[np.ix_(degrees, degrees)]
    return matrix @ coefficients


def expansions(degree: int, origin: float, unit: float) -> Floats:
    """Column k holds the coefficients of 1, x, x², … in ((x − origin) / unit)ᵏ."""
    matrix = np.zeros((degree + 1, degree + 1))
    matrix[0, 0] = 1.0
    for k in range(degree):
        matrix[1:, k + 1] = matrix[:-1, k] / unit
        matrix[:, k + 1] -= matrix[:, k] * (origin / unit)
    return matrix
