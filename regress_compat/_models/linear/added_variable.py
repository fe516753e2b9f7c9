"""The added variable plot of some of a linear model's coefficients.

The chosen columns X₁ enter the fit in one direction only: x = X₁u, where u = b₁/‖b₁‖, or 1 for a
single coefficient. With r_x the residuals of x on the other columns, and r those of the model,

    adjusted x = mean(x) + r_x,    adjusted y = mean(y) + slope·r_x + r,    slope = uᵀb₁.

By the Frisch-Waugh theorem, slope·r_x + r are the residuals of y on the other columns. Means and
residuals are weighted as the fit is. With no constant, r_x is first shifted to a mean of 0.
"""

from typing import TYPE_CHECKING, Any

import numpy as np

from regress_compat._display.axes import axes_for
from regress_compat._display.fit_plots import Series, draw_fit
from regress_compat._display.labels import name_axes
from regress_compat._display.line_options import Look
from regress_compat._errors import InputError
from regress_compat._inputs.selection import as_mask
from regress_compat._models.base.finished_fit import weighted_norm
from regress_compat._models.base.plots import GRID_POINTS
from regress_compat._models.linear.fitting import LinearModelFit
from regress_compat._numerics.floats import Floats, Mask
from regress_compat._numerics.inference.distributions import intervals
from regress_compat._numerics.inference.estimates import Band
from regress_compat._numerics.least_squares.rows import Rows
from regress_compat._numerics.least_squares.solution import solve

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def plot_added_variable(fit: LinearModelFit, coef: Any, ax: "Axes | None", look: Look) -> "Axes":
    is_chosen = _chosen_coefficients(fit, coef)
    # The whole model is the same about any origins, and keeps its digits about those of the fit.
    estimates = fit.estimates if coef is None else fit.shown_estimates()
    is_estimated = estimates.covariance_factor.any(axis=1)
    if not (is_chosen & is_estimated).any():
        raise InputError(
            "there is nothing to plot: the other columns of the design already account for "
            "these, so their coefficients are fixed at 0."
        )
    X = fit.design.matrix(about_zero=coef is not None)[fit.rows]
    b = estimates.coefficients
    u = _direction(b, is_chosen & is_estimated)
    slope = u @ b
    x = X @ u
    ones = np.ones(len(x))
    r_x, r_ones = _residuals_on(X[:, is_estimated & ~is_chosen], np.array([x, ones]), fit.weights)

    centre = np.average(X, axis=0, weights=fit.weights)
    r_x_mean = np.average(r_x, weights=fit.weights)
    x_mean = centre @ u
    y_mean = centre @ b
    offsets = r_x - r_x_mean
    data = Series(x_mean + offsets, y_mean + slope * offsets + fit.residuals, "Adjusted data")
    steps = np.linspace(offsets.min(), offsets.max(), GRID_POINTS)
    line = Series(x_mean + steps, y_mean + slope * steps, f"Fit: y = {slope:.6g}*x")

    # The line is a + slope·r_x, where a is the mean of the fit of y on the other columns alone.
    # The errors of a and of the slope are independent.
    a_error = weighted_norm(ones - r_ones, fit.weights) / weighted_norm(ones, fit.weights) ** 2
    slope_errors = (steps + r_x_mean) / weighted_norm(r_x, fit.weights)
    half_widths = fit.estimates.half_widths(np.hypot(a_error, slope_errors), Band())

    ax = axes_for(ax)
    draw_fit(ax, data, line, look, intervals(line.y, half_widths))
    name = _name_of(fit, coef, is_chosen)
    response = fit.data.names[fit.data.response]
    name_axes(ax, f"Added variable plot for {name}", f"Adjusted {name}", f"Adjusted {response}")
    return ax


def _chosen_coefficients(fit: LinearModelFit, coef: Any) -> Mask:
    names = fit.coefficient_names
    if coef is not None:
        return as_mask("coef", coef, len(names), names)
    varying = fit.design.varying_columns(fit.design.terms)
    if not varying:
        raise InputError("the model has only a constant, so there is no added variable to plot.")
    return np.isin(np.arange(len(names)), varying)


def _direction(b: Floats, is_chosen: Mask) -> Floats:
    """u, with a 0 for each other coefficient. If all of b₁ is 0, any direction will do."""
    u = np.where(is_chosen, b, 0.0)
    if np.count_nonzero(is_chosen) == 1 or not u.any():
        u = is_chosen.astype(float)
    return u / weighted_norm(u, None)


def _residuals_on(X: Floats, responses: Floats, weights: Floats | None) -> Floats:
    if not X.shape[1]:
        return responses
    return solve(Rows(X, responses, weights)).residuals()


def _name_of(fit: LinearModelFit, coef: Any, is_chosen: Mask) -> str:
    if coef is None:
        return "whole model"
    if np.count_nonzero(is_chosen) == 1:
        return fit.coefficient_names[int(is_chosen.argmax())]
    return "specified terms"
