"""The numbers of a finished fit, which a model class wraps."""

import math
from dataclasses import dataclass

import numpy as np

from regress_compat._models.base.dataset import Dataset
from regress_compat._models.base.results import RobustInfo
from regress_compat._numerics.floats import Floats, Mask, length_of
from regress_compat._numerics.inference.estimates import Estimates
from regress_compat._numerics.inference.variation import Variation


@dataclass
class ModelFit:
    """A finished fit of any kind.

    Attributes
    ----------
    predictors
        The positions, among the variables, of those that the model uses.
    used
        A mask of the rows that were fitted, or None if all were.
    estimates
        Those in the columns that were fitted, from which predictions are made.
    """

    data: Dataset
    predictors: list[int]
    used: Mask | None
    estimates: Estimates
    coefficient_names: list[str]

    @property
    def rows(self) -> Mask | slice:
        """An index for the rows in use."""
        return slice(None) if self.used is None else self.used

    def shown_estimates(self) -> Estimates:
        """Those of the coefficients that the user sees."""
        return self.estimates

    def fitted_hypothesis(self, H: Floats, c: Floats) -> tuple[Floats, Floats]:
        """H·b = c for the coefficients that the user sees, as a hypothesis about `estimates`."""
        return H, c


@dataclass
class LeastSquaresFit(ModelFit):
    """A finished fit by least squares, plain or robust.

    Attributes
    ----------
    residuals
        y less its fitted values, on the rows in use.
    weights
        Those of the rows in use, or None if all are 1. They leave out the robust weights.
    """

    residuals: Floats
    weights: Floats | None
    variation: Variation
    robust: RobustInfo | None


def weighted_norm(values: Floats, weights: Floats | None) -> float:
    """√(Σ w·v²), without overflow."""
    weighted = values if weights is None else values * np.sqrt(weights)
    return length_of(weighted)


def robust_variation(
    y: Floats, fitted: Floats, weights: Floats | None, scale: float, dfe: int
) -> Variation:
    """As in MATLAB, SSE comes from the robust scale, and the total is SSE + SSR."""
    explained = weighted_norm(fitted - np.average(y, weights=weights), weights)
    residual = scale * math.sqrt(dfe)
    return Variation(math.hypot(explained, residual), explained, residual)
