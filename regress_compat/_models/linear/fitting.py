"""The numbers of a linear model: its least-squares fit, and the robust fit that may follow."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from regress_compat._errors import RegressCompatWarning, quiet, warn
from regress_compat._fitting.linear import fit_linear
from regress_compat._fitting.robust import as_weighting, fit_linear_robustly
from regress_compat._inputs.missing import restore_rows
from regress_compat._models.base.dataset import Dataset
from regress_compat._models.base.finished_fit import LeastSquaresFit, robust_variation
from regress_compat._models.base.points import Points
from regress_compat._models.base.results import RobustInfo
from regress_compat._models.terms.design import Design
from regress_compat._models.terms.design_fit import DesignFit
from regress_compat._numerics.floats import Floats
from regress_compat._numerics.least_squares.rows import Rows
from regress_compat._numerics.least_squares.solution import LinearFit, solve
from regress_compat._numerics.robust.weights import Weighting
from regress_compat._numerics.terms import Term

_MOST_MEAN_WEIGHT = 4.0
"""A mean weight beyond this, or below its inverse, halves or doubles a robust fit's errors."""


class RobustOutcome(NamedTuple):
    """What the robust iteration found. The residuals and weights are those of the rows in use."""

    coefficients: Floats
    scale: float
    residuals: Floats
    weights: Floats


@dataclass
class LinearModelFit(DesignFit, LeastSquaresFit):
    """A finished fit of a design, with all that it takes to fit other terms in the same way."""

    design: Design
    solution: LinearFit
    """The least-squares fit, from which a robust fit starts."""
    as_matlab: bool
    weighting: Weighting | None = None
    outcome: RobustOutcome | None = None

    def predict(self, points: Points | None) -> tuple[Floats, Floats]:
        """The predictions and the design, at some points or at every row of the data."""
        X = np.asarray(self.solution.rows.X[:]) if points is None else self.design.at(points)
        values = X @ self.estimates.coefficients
        if points is None and self.used is not None:
            values[self.design.rows_with_unknown_levels()] = np.nan
        return values, X

    def fitted_values(self) -> Floats:
        """For every row. y − r keeps digits that X·b would lose, where y lies near the fit."""
        if self.robust is not None:
            fitted = self.predict(None)[0]
            y = self.data.y[self.rows]
            fitted[self.rows] = _robust_fitted(fitted[self.rows], y, self.residuals)
            return fitted
        fitted = self.data.y - self.solution.residuals()[0]
        unfitted = np.isnan(fitted)
        if self.data.weights is not None:
            unfitted |= self.data.weights == 0
        return np.where(unfitted, self.predict(None)[0], fitted) if unfitted.any() else fitted

    def solution_about_zero(self) -> LinearFit:
        """That of MATLAB's own columns, whose collinearity a report describes."""
        X = self.design.matlabs_matrix()
        if X is None:
            return self.solution
        return solve(Rows(X, self.data.y[None], self.data.weights, self.used))

    def to_plain(self) -> dict[str, Any]:
        """The "data", "terms", "as_matlab" and "robust".

        The last is None, or has the weight "function", the "tune", and the "outcome" by its fields.
        """
        robust = None
        if self.weighting is not None and self.outcome is not None:
            robust = {
                "function": self.weighting.source,
                "tune": self.weighting.tune,
                "outcome": self.outcome._asdict(),
            }
        return {
            "data": self.data.to_plain(),
            "terms": list(self.design.terms),
            "as_matlab": self.as_matlab,
            "robust": robust,
        }


def fit_terms(
    data: Dataset, terms: Sequence[Term], weighting: Weighting | None, as_matlab: bool
) -> LinearModelFit:
    """Fit these terms, robustly if there is a weighting, and give the warnings that apply."""
    design = Design(data, terms, as_matlab=as_matlab)
    solution = fit_linear(
        design.rows(),
        "stats:LinearModel:RankDefDesignMat",
        name="the design",
        as_matlab=as_matlab,
        precision=design.precision(),
        about_zero=design.matlabs_matrix(),
    )
    fit = _describe(design, solution, as_matlab)
    design.warn_of_dates()
    if not fit.estimates.spans_constant:
        design.warn_of_base_levels()
    if weighting is None:
        return fit

    if fit.weights is not None and not as_matlab:
        _warn_of_size_of_weights(fit.weights)
    robust = fit_linear_robustly(solution, weighting, as_matlab)
    outcome = RobustOutcome(
        robust.last.coefficients, robust.scales.final, robust.residuals, robust.weights
    )
    return _made_robust(fit, weighting, outcome)


@quiet
def restore_fit(plain: dict[str, Any]) -> LinearModelFit:
    """The fit that `to_plain` described. Least squares is solved again, with no warnings."""
    design = Design(Dataset.from_plain(plain["data"]), plain["terms"], as_matlab=plain["as_matlab"])
    solution = solve(design.rows(), as_matlab=plain["as_matlab"], precision=design.precision())
    fit = _describe(design, solution, plain["as_matlab"])
    robust = plain["robust"]
    if robust is None:
        return fit
    weighting = as_weighting("RobustOpts", robust["function"], robust["tune"])
    return _made_robust(fit, weighting, RobustOutcome(**robust["outcome"]))


def _describe(design: Design, solution: LinearFit, as_matlab: bool) -> LinearModelFit:
    data = design.data
    rows = slice(None) if design.used is None else design.used
    return LinearModelFit(
        data=data,
        predictors=design.variables,
        used=design.used,
        estimates=solution.estimates(),
        coefficient_names=design.names(),
        residuals=solution.residuals()[0][rows],
        weights=None if data.weights is None else data.weights[rows],
        variation=solution.variation(),
        robust=None,
        design=design,
        solution=solution,
        as_matlab=as_matlab,
    )


def _made_robust(
    fit: LinearModelFit, weighting: Weighting, outcome: RobustOutcome
) -> LinearModelFit:
    """As in MATLAB, the covariance factor stays that of least squares, with the robust scale."""
    rows = fit.rows
    products = np.asarray(fit.solution.rows.X[rows]) @ outcome.coefficients
    fitted = _robust_fitted(products, fit.data.y[rows], outcome.residuals)
    dfe = fit.solution.degrees_of_freedom
    all_weights = fit.data.shaped(restore_rows(outcome.weights.copy(), fit.used, 0.0))
    return replace(
        fit,
        estimates=replace(fit.estimates, coefficients=outcome.coefficients, scale=outcome.scale),
        residuals=outcome.residuals,
        variation=robust_variation(fit.data.y[rows], fitted, fit.weights, outcome.scale, dfe),
        robust=RobustInfo(RobustWgtFun=weighting.source, Tune=weighting.tune, Weights=all_weights),
        weighting=weighting,
        outcome=outcome,
    )


def _robust_fitted(products: Floats, y: Floats, residuals: Floats) -> Floats:
    """y − r, which keeps its digits on timestamps; but X·b at an outlier, where it does not."""
    return np.where(np.abs(residuals) < np.abs(products), y - residuals, products)


def _warn_of_size_of_weights(weights: Floats) -> None:
    """MATLAB's robust scale s is that of the raw residuals, but the covariance is s²·(XᵀWX)⁻¹."""
    mean = float(weights[weights > 0].mean())
    if not 1 / _MOST_MEAN_WEIGHT <= mean <= _MOST_MEAN_WEIGHT:
        message = (
            "the scale of a robust fit ignores Weights, as in MATLAB, so its standard errors and "
            f"p-values depend on their size. Their mean is {mean:.3g}: divide them by it."
        )
        warn(RegressCompatWarning(message))
