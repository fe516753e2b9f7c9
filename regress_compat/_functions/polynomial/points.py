"""`polyfit` for points in memory, and what it does about NaN and standardising."""

import math
from functools import partial
from typing import NamedTuple

import numpy as np

from regress_compat._display.positions import list_numbers
from regress_compat._errors import InputError, MissingDataWarning, warn
from regress_compat._inputs.missing import check_in_range, missing_rows
from regress_compat._numerics.floats import Floats, mean_and_deviation
from regress_compat._numerics.inference.variation import Variation
from regress_compat._numerics.polynomial.fitting import (
    Abscissas,
    FitErrors,
    PolynomialFit,
    Solver,
    describe_abscissas,
    fit_polynomial,
    solve_in_memory,
)
from regress_compat._numerics.polynomial.small import fit_small_polynomial

_LARGEST_POWER = 1e290
"""The package's limit on any input, as sums of larger numbers could overflow."""


class Standardising(NamedTuple):
    """MATLAB's `mu`: the fit is in (x − mean)/deviation."""

    mean: float
    deviation: float

    def apply(self, x: Floats) -> Floats:
        if self.deviation == 0:
            raise InputError(
                f"every x is {self.mean:g}, so x cannot be standardised. "
                "Ask for fewer than 3 outputs."
            )
        return x if self == AS_GIVEN else (x - self.mean) / self.deviation


AS_GIVEN = Standardising(0.0, 1.0)


def fit_points(x: Floats, y: Floats, degree: int, as_matlab: bool) -> PolynomialFit:
    """Fit points that may hold NaN."""
    general = partial(_fit_any_points, x, y, degree, as_matlab)
    return fit_small_polynomial(x, y, degree, general) or general()


def _fit_any_points(x: Floats, y: Floats, degree: int, as_matlab: bool) -> PolynomialFit:
    for name, values in [("x", x), ("y", y)]:
        missing = missing_rows(name, values, drops=False)
        if missing is not None:
            return fit_with_nan(name, np.flatnonzero(missing).tolist(), degree)
    solver = partial(solve_in_memory, x, y, degree)
    return fit_finite(describe_abscissas(x, degree), degree, solver, as_matlab)


def fit_standardised_points(
    x: Floats, y: Floats, degree: int, as_matlab: bool
) -> tuple[PolynomialFit, Standardising]:
    mu = Standardising(*mean_and_deviation(x))
    # If x holds NaN, standardising would spread it, and the warning could not name its place.
    is_complete = missing_rows("x", x, drops=False) is None
    return fit_points(mu.apply(x) if is_complete else x, y, degree, as_matlab), mu


def fit_finite(x: Abscissas, degree: int, solver: Solver, as_matlab: bool) -> PolynomialFit:
    """`fit_polynomial`, with checks that the powers and the coefficients are in range."""
    largest = np.float64(max(x.highest, -x.lowest))
    if not largest**degree < _LARGEST_POWER:
        raise InputError(
            f"x reaches {largest:g}, whose power {degree} is too large. Centre and scale x."
        )
    fit = fit_polynomial(x, degree, solver, as_matlab)
    check_in_range(fit.coefficients)
    return fit


def fit_with_nan(name: str, positions: list[int], degree: int) -> PolynomialFit:
    """Warn that the argument `name` has NaN at these positions, and give a fit that is all NaN."""
    message = (
        f"{name} is NaN at {list_numbers('point', positions)}, so every coefficient is NaN, as in "
        "MATLAB. To fit the others, leave out the points at which x + y is NaN."
    )
    warn(MissingDataWarning(message))
    size = degree + 1
    variation = Variation(math.nan, math.nan, math.nan)
    errors = FitErrors(variation, np.full((size, size), np.nan), None)
    return PolynomialFit(np.full(size, np.nan), size, math.nan, lambda: errors)
