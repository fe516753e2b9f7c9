"""Nonlinear models."""

from contextlib import suppress
from dataclasses import replace

import numpy as np

from regress_compat._errors import ConvergenceWarning, InputError, warn
from regress_compat._functions.nonlinear.model_function import check_start
from regress_compat._functions.nonlinear.outcome import warn_of_outcome
from regress_compat._inputs.missing import (
    check_in_range,
    check_sum_of_squares,
    is_clean,
    restore_rows,
)
from regress_compat._models.curves.solvers import robust
from regress_compat._models.curves.solvers.drift import with_drift_noticed
from regress_compat._models.curves.solvers.plateau import at_edge_of_plateau, moved_to
from regress_compat._models.curves.solvers.rounding import (
    vanishing_terms,
    with_spare_terms_at_zero,
    without_terms,
)
from regress_compat._models.curves.solvers.start import find_start
from regress_compat._models.curves.solvers.task import CurveSolution, CurveTask
from regress_compat._numerics.floats import Floats, Mask
from regress_compat._numerics.nonlinear.minimise import minimise
from regress_compat._numerics.nonlinear.pilot import RowNumbers
from regress_compat._numerics.nonlinear.problem import Minimum, Policy, Predict, Problem
from regress_compat._numerics.robust.iteration import Round

_MOST_ITERATIONS = 400
"""MATLAB's default for MaxIter in `fit`."""


def fit_nonlinear_curve(task: CurveTask, start: Floats | None, policy: Policy) -> CurveSolution:
    """Fit from the user's start, which is in x, or from one that is searched for."""
    if start is not None:
        start = task.in_u(start.clip(*task.bounds))
    elif task.equation.library:
        policy = _after_library_search(policy)
    solver = _Solver(task, policy)
    solution = solver.fit_robustly(start) if task.robust else solver.fit(start)

    assert solution.minimum is not None
    task.in_x(solution.estimates.coefficients)  # an error about their range comes before warnings
    if solution.is_cut_short:
        message = (
            "the fit stopped short of the optimum, whose coefficients are beyond the range of "
            f"floating-point numbers at these x. {task.advice_on_range()}"
        )
        warn(ConvergenceWarning(message))
    else:
        warn_of_outcome(solution.minimum, task.equation.roles.coefficients, task.used)
    return solution


def _after_library_search(policy: Policy) -> Policy:
    """The search has tried other starts, and has ended near an optimum unless a term drifts."""
    tolerances = policy.tolerances
    if not policy.obey_limit:
        tolerances = tolerances._replace(iterations=_MOST_ITERATIONS)
    return policy._replace(tolerances=tolerances, restarts=False)


class _Solver:
    def __init__(self, task: CurveTask, policy: Policy) -> None:
        self._task = task
        self._policy = policy
        self._model, self._jacobian = task.equation.with_jacobian_at(task.u, task.problem)

    def fit(self, start: Floats | None) -> CurveSolution:
        task = self._task
        first = find_start(task) if start is None else start
        minimum = self._first_minimum(first, task.weights, is_own_start=start is None)
        if task.is_in_range(minimum.coefficients) or not task.is_in_range(first):
            return _solution(with_drift_noticed(with_spare_terms_at_zero(task, minimum)))

        # A spare exponential has run out of range, so fit again with that range as the domain.
        def predict(coefficients: Floats) -> Floats:
            values = self._model(coefficients)
            return values if task.is_in_range(coefficients) else values * np.nan

        problem = minimum.problem._replace(predict=predict)
        minimum = minimise(problem, self._policy._replace(observe=None))
        minimum = minimum._replace(ending="stall", culprits=None)
        return _solution(minimum)._replace(is_cut_short=True)

    def fit_robustly(self, start: Floats | None) -> CurveSolution:
        """Reweight from the least-squares fit, and also from one without any wild rows."""
        task = self._task
        is_tame = ~robust.wild_rows(task)
        if is_tame.all() or is_tame.sum() <= len(task.bounds[0]):
            outcome = self._reweight(start, np.ones(len(task.y), bool))
        else:
            outcomes = [self._reweight(start, is_tame)]
            with suppress(InputError):  # the wild rows may drive a coefficient out of range
                outcomes.append(self._reweight(start, np.ones(len(task.y), bool)))
            outcome = robust.best_of(outcomes)
        minimum = with_drift_noticed(outcome.fit.last.details)
        return robust.finish(task, self._solution_at(minimum), outcome)

    def _first_minimum(self, start: Floats, weights: Floats | None, is_own_start: bool) -> Minimum:
        task = self._task
        values = self._model.first(start)
        if not (is_clean(values) or np.isfinite(values).all()):
            if task.equation.library and is_own_start:
                raise task.out_of_range()
            check_start(restore_rows(values, task.used, 0.0), "the starting values")
        problem = Problem(
            self._model, task.y, start, self._jacobian, weights, task.bounds, at_start=values
        )
        minimum = minimise(problem, self._policy, self._on_rows if self._jacobian else None)
        vanishing = vanishing_terms(task, minimum)
        if vanishing.any():
            problem = without_terms(problem._replace(start=minimum.coefficients), vanishing)
            minimum = minimise(problem, self._policy._replace(observe=None))
        check_in_range(minimum.coefficients)
        check_sum_of_squares(minimum.sum_of_squares)
        return at_edge_of_plateau(minimum)

    def _on_rows(self, rows: RowNumbers) -> tuple[Predict, Predict | None]:
        task = self._task
        return task.equation.with_jacobian_at(task.u[rows], task.problem)

    def _reweight(self, start: Floats | None, rows: Mask) -> robust.RobustCurveSolution:
        """The robust fit that begins with the least-squares fit of these rows."""
        task = self._task
        weights = None if task.weights is None else task.weights[rows]
        is_own_start = start is None
        if start is None:
            part = replace(task, x=task.x[rows], u=task.u[rows], y=task.y[rows], weights=weights)
            start = find_start(part)
        minimum = self._first_minimum(start, task.weigh(rows.astype(float)) ** 2, is_own_start)
        plain = self._solution_at(minimum)
        policy = self._policy._replace(restarts=False, observe=None)

        def refit(last: Round, weights: Floats) -> Round:
            problem = minimum.problem._replace(
                start=last.coefficients, weights=weights, at_start=None
            )
            return as_round(minimise(problem, policy))

        def as_round(minimum: Minimum) -> Round:
            fitted = task.weigh(self._model(minimum.coefficients).copy())
            terms = float(column_sizes @ np.abs(minimum.coefficients))
            term_size = max(terms, float(np.abs(fitted).max()))
            return Round(minimum.coefficients, fitted, term_size, minimum)

        def solution_at(fit: Round) -> CurveSolution:
            return self._solution_at(fit.details)

        column_sizes = np.abs(plain.jacobian).max(axis=1)
        return robust.reweight(task, plain, as_round(minimum), refit, solution_at)

    def _solution_at(self, minimum: Minimum) -> CurveSolution:
        """The solution at a minimum for other weights. Its errors are for the user's weights."""
        problem = minimum.problem._replace(weights=self._task.weights)
        return _solution(moved_to(minimum._replace(problem=problem), minimum.coefficients))


def _solution(minimum: Minimum) -> CurveSolution:
    estimates = minimum.estimates()
    return CurveSolution(estimates, minimum.residuals, minimum.jacobian, minimum.at_bound, minimum)
