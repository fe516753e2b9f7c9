"""Fitting a model that has coefficients: from the options to the outputs of `fit`."""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from regress_compat._errors import InputError
from regress_compat._models.curves.fittype import FitType
from regress_compat._models.curves.observations import CurveData
from regress_compat._models.curves.options.reading import (
    read_bounds,
    read_policy,
    read_robust,
    read_start,
)
from regress_compat._models.curves.options.settings import FitOptions
from regress_compat._models.curves.results.curve_fit import CurveFit
from regress_compat._models.curves.results.display import CurveDisplay
from regress_compat._models.curves.results.fitted import FittedCurve
from regress_compat._models.curves.solvers.linear import (
    fit_linear_curve,
    warn_of_dependence,
    without_idle_bounds,
)
from regress_compat._models.curves.solvers.nonlinear import fit_nonlinear_curve
from regress_compat._models.curves.solvers.start import with_small_phases
from regress_compat._models.curves.solvers.task import CurveSolution, CurveTask, choose_frame
from regress_compat._models.curves.statistics import (
    goodness_of_fit,
    solver_report,
)
from regress_compat._numerics.floats import Floats
from regress_compat._numerics.frame import estimates_in_x
from regress_compat._numerics.inference.estimates import Estimates


def fit_coefficients(
    model: FitType, data: CurveData, settings: FitOptions, problem: Floats, as_matlab: bool
) -> list[Any]:
    task = _task(model, data, settings, problem, as_matlab)
    if task.equation.terms:
        task = without_idle_bounds(task)
        solution = fit_linear_curve(task)
    else:
        start = read_start(settings.StartPoint, model.coefficients)
        solution = fit_nonlinear_curve(task, start, read_policy(settings))
    if as_matlab:
        solution = _with_matlabs_degrees_of_freedom(task, solution)
    return _outputs(model, data, task, solution, has_own_start=settings.StartPoint is None)


def _task(
    model: FitType, data: CurveData, settings: FitOptions, problem: Floats, as_matlab: bool
) -> CurveTask:
    robust = read_robust(settings.Robust)
    bounds = read_bounds(settings, model._equation)
    needed = max(int(np.count_nonzero(bounds[0] < bounds[1])), 1) + bool(robust)
    if len(data.y) < needed:
        raise InputError(f"this fit needs at least {needed} points, but it has {len(data.y)}.")

    is_normalized = data.normalization is not None
    x = data.points if data.normalization is None else data.normalization.apply(data.points)
    frame = None if is_normalized else choose_frame(model._equation, x, bounds)
    return CurveTask(
        equation=model._equation,
        problem=problem,
        x=x,
        frame=frame,
        u=x if frame is None else frame.apply(x),
        y=data.y,
        weights=data.weights,
        used=data.used,
        bounds=bounds,
        robust=robust,
        as_matlab=as_matlab,
        is_normalized=is_normalized,
    )


def _with_matlabs_degrees_of_freedom(task: CurveTask, solution: CurveSolution) -> CurveSolution:
    """MATLAB subtracts every coefficient that is not on a bound, determined or not."""
    estimates = solution.estimates
    dfe = len(task.y) - int(np.count_nonzero(~solution.at_bound))
    ratio = estimates.degrees_of_freedom / dfe if dfe else math.nan
    scale = estimates.scale * math.sqrt(ratio)
    return solution._replace(estimates=replace(estimates, scale=scale, degrees_of_freedom=dfe))


def _outputs(
    model: FitType, data: CurveData, task: CurveTask, solution: CurveSolution, has_own_start: bool
) -> list[Any]:
    equation = task.equation
    reported = _reported_estimates(task, solution.estimates, has_own_start)
    curve = FittedCurve(
        equation, task.problem, data.normalization or task.frame, solution.estimates
    )
    jacobian = solution.jacobian
    if task.frame is not None:
        jacobian = task.weigh(_jacobian_in_x(task, reported.coefficients))
    if equation.terms:
        warn_of_dependence(task, reported, jacobian)

    f = CurveFit(model, CurveDisplay(curve, reported, solution.at_bound, data.normalization), data)
    gof = goodness_of_fit(task, solution)
    return [f, gof, solver_report(task, solution, jacobian, data.is_column)]


def _reported_estimates(task: CurveTask, estimates: Estimates, has_own_start: bool) -> Estimates:
    """The estimates of the coefficients in x."""
    if task.frame is None or task.equation.in_x is None:
        return estimates
    coefficients = task.in_x(estimates.coefficients)
    if has_own_start and task.equation.library:
        coefficients = with_small_phases(task.equation.library, coefficients)
    moved = estimates_in_x(estimates, task.equation.in_x, task.frame)
    return replace(moved, coefficients=coefficients)


def _jacobian_in_x(task: CurveTask, coefficients: Floats) -> Floats:
    if task.equation.terms:
        return task.equation.design(task.x, task.problem).T
    _, jacobian = task.equation.with_jacobian_at(task.x, task.problem)
    assert jacobian is not None  # only library models and polynomials are fitted in another frame
    return jacobian(coefficients)
