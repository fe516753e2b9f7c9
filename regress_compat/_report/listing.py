"""`Report`: the numbers of a regression's listing. `listing_text.py` writes them out."""

import math
from typing import Any, Self

import numpy as np

from regress_compat._calling.read_only import ReadOnly
from regress_compat._calling.stored import Stored
from regress_compat._containers.tables import Table
from regress_compat._display.pictures import Picture
from regress_compat._display.text_tables import Block, Rendered
from regress_compat._models.linear.model import LinearModel
from regress_compat._numerics.floats import Floats, length_of, row_norms
from regress_compat._numerics.inference.estimates import Band
from regress_compat._numerics.inference.variation import Variation, adjusted_r_squared
from regress_compat._numerics.least_squares.about_means import reduce_data
from regress_compat._report.base import ReportOfModel
from regress_compat._report.equations import INTERCEPT, digits_needed, write_sum
from regress_compat._report.listing_text import write_listing


class Report(ReportOfModel, Rendered, ReadOnly):
    """The listing of one response, which `report` returns.

    Print it, or call `to_markdown`, `to_latex`, `to_html`, `to_docx` or `to_excel`.

    Attributes
    ----------
    model : LinearModel
        The fitted model.
    alpha : float
        The significance level.
    equation : str
        The fitted equation.
    anova, estimates, collinearity : Table
        The three tables.
    F, p : float
        The test of the whole regression.
    r_squared, adj_r_squared, root_mse, dependent_mean, coeff_var : float
        The statistics of the fit. With no intercept, sums of squares are taken about zero.
    names : list of str
        The names of the coefficients.
    b, se, t, pvalues, vif : ndarray
        Each coefficient's estimate, standard error, t, p-value and variance inflation.
    bint : ndarray, shape (p, 2)
        The confidence bounds of the coefficients.
    condition_indices : ndarray
        Those of the columns scaled to unit length, the constant included.
    r, r_critical : float or None
        With one predictor, the correlation and the size that makes it significant.
    outliers : list of int
        The rows, counting from 1, whose interval in `regress` excludes zero.

    See Also
    --------
    report, Reports, LinearModel

    Examples
    --------
    >>> listing = report([3, 4, 8, 8, 13, 11], [1, 2, 3, 4, 5, 6])
    >>> round(listing.r, 4), round(listing.r_critical, 4)
    (0.9257, 0.8114)
    """

    model: LinearModel
    alpha: float
    equation: str
    anova: Table
    estimates: Table
    collinearity: Table
    F: float
    p: float
    r_squared: float
    adj_r_squared: float
    root_mse: float
    dependent_mean: float
    coeff_var: float
    names: list[str]
    b: Floats
    se: Floats
    t: Floats
    pvalues: Floats
    vif: Floats
    bint: Floats
    condition_indices: Floats
    r: float | None
    r_critical: float | None
    outliers: list[int]

    def __init__(self, model: LinearModel, alpha: float) -> None:
        self.model = model
        self.alpha = alpha
        names = model.CoefficientNames
        self.names = ["Intercept" if name == INTERCEPT else name for name in names]
        self.b, self.se, self.t, self.pvalues = model.Coefficients.values()
        self.bint = model._estimates.intervals(alpha)
        digits = digits_needed(model._estimates, model.NumObservations, model._variation.total)
        self.equation = f"{model.ResponseName} = {write_sum(names, self.b.tolist(), digits)}"

        solution = model._finished.solution_about_zero()
        reduced = reduce_data(solution.rows)
        design = solution.reduced_design()  # a small matrix with the same XᵀX as the data
        self._unit_errors = row_norms(model._estimates.covariance_factor)
        self.root_mse = model.RMSE
        self.dependent_mean = float(reduced.y_means[0])
        self.coeff_var = float(100 * self.root_mse / reduced.y_means[0])
        self._analyse_variance(design)
        self._measure_collinearity(design, reduced.lengths, row_norms(reduced.X.T))
        self._tabulate_estimates()
        self._test_correlation_and_rows()

    def _analyse_variance(self, design: Floats) -> None:
        model = self.model
        has_constant = model._estimates.spans_constant
        variation = model._variation
        if not has_constant:
            explained = length_of(design @ self.b)
            total = math.hypot(explained, variation.residual)
            variation = Variation(total, explained, variation.residual)

        model_df = model.NumEstimatedCoefficients - int(has_constant)
        total_df = model_df + model.DFE
        self.F, self.p = variation.f_test(model_df, model.DFE)
        self.r_squared = variation.r_squared()
        self.adj_r_squared = adjusted_r_squared(self.r_squared, total_df + 1, model.DFE)

        freedoms = np.array([model_df, model.DFE, total_df])
        sums = np.square([variation.explained, variation.residual, variation.total])
        columns = {
            "DF": freedoms,
            "Sum of Squares": sums,
            "Mean Square": np.append(sums[:2] / freedoms[:2], np.nan),
            "F Value": [self.F, np.nan, np.nan],
            "Pr > F": [self.p, np.nan, np.nan],
        }
        rows = ["Model", "Error", "Corrected Total" if has_constant else "Uncorrected Total"]
        self.anova = Table(columns, rows, blank=("Mean Square", "F Value", "Pr > F"))

    def _measure_collinearity(self, design: Floats, lengths: Floats, centred: Floats) -> None:
        """`lengths` are those of the design's columns, and `centred` those about their means."""
        # A column's variance inflation is its entry of (XᵀX)⁻¹ times its sum of squares.
        unit_errors = self._unit_errors
        is_intercept = np.array([name == INTERCEPT for name in self.model.CoefficientNames])
        inflations = (unit_errors * (centred if is_intercept.any() else lengths)) ** 2
        self.vif = np.where(unit_errors > 0, inflations, np.inf)
        self.vif[is_intercept] = 0.0

        rank = self.model._fit.rank
        unit_columns = design / np.where(lengths > 0, lengths, 1)
        singular_values = np.zeros(len(self.b))
        singular_values[:rank] = np.linalg.svd(unit_columns, compute_uv=False)[:rank]
        self.condition_indices = singular_values[0] / singular_values
        self.collinearity = Table(
            {"Eigenvalue": singular_values**2, "Condition Index": self.condition_indices}
        )

    def _tabulate_estimates(self) -> None:
        level = f"{100 * (1 - self.alpha):g}%"
        columns = {
            "DF": (self._unit_errors > 0).astype(int),
            "Parameter Estimate": self.b,
            "Standard Error": self.se,
            "t Value": self.t,
            "Pr > |t|": self.pvalues,
            f"Lower {level}": self.bint[:, 0],
            f"Upper {level}": self.bint[:, 1],
            "Variance Inflation": self.vif,
        }
        self.estimates = Table(columns, self.names)

    def _test_correlation_and_rows(self) -> None:
        model = self.model
        t = model._estimates.critical_value(Band(self.alpha))
        is_outlier = np.abs(model.Residuals["Studentized"].ravel()) > t
        self.outliers = (np.flatnonzero(is_outlier) + 1).tolist()

        self.r = None
        self.r_critical = None
        names = model.CoefficientNames
        if len(names) == 2 and INTERCEPT in names and not model.Robust:
            slope = self.b[1 - names.index(INTERCEPT)]
            self.r = math.copysign(math.sqrt(self.r_squared), slope)
            self.r_critical = t / math.sqrt(t * t + model.DFE)  # from t = r·√(dfe/(1 − r²))

    def _blocks(self) -> list[Block]:
        return write_listing(self)


class Reports(Rendered, Stored, list[Report]):
    """A list with the `Report` of each response. It prints and converts as one listing.

    See Also
    --------
    report, Report

    Examples
    --------
    >>> [each.equation for each in report([[1, 2], [2, 4], [3, 6]], [1, 2, 3], intercept=False)]
    ['y1 = 1*x1', 'y2 = 2*x1']
    """

    def _blocks(self) -> list[Block]:
        return [block for each in self for block in each._blocks()]

    def _pictures(self) -> list[Picture]:
        return [picture for each in self for picture in each._pictures()]

    def _to_stored(self) -> dict[str, Any]:
        return {"reports": list(self)}

    @classmethod
    def _from_stored(cls, data: dict[str, Any]) -> Self:
        return cls(data["reports"])
