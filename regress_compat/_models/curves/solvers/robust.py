"""The rounds of a robust fit, for linear and nonlinear models.

Both methods reweight the rows. Bisquare weights reject outliers. The weights 1/|r| turn the sum of
squares into Σ|r|, and so lead to the least absolute residuals (LAR). The residuals that are scored
are those times the roots of the user's weights, which have one variance.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from regress_compat._fitting.robust import warn_of_robust_fit
from regress_compat._models.curves.solvers.task import CurveSolution, CurveTask
from regress_compat._numerics.floats import Floats, Mask
from regress_compat._numerics.robust.iteration import (
    RobustFit,
    RobustPolicy,
    RobustProblem,
    Round,
    fit_robustly,
)
from regress_compat._numerics.robust.least_absolute import smaller_residuals
from regress_compat._numerics.robust.weights import WEIGHTINGS, Weighting

_MOST_ROUNDS = 400
"""MATLAB's default for MaxIter in `fit`."""
_TOLERANCE = 1e-7
"""The relative change in the coefficients at which the rounds may end."""
_SMALLEST_SCORE = 1e-6
"""LAR fits some rows exactly. This floor on |r|/σ keeps their weights finite."""


class RobustCurveSolution(NamedTuple):
    """A robust fit, and the number of weighted fits that it took."""

    fit: RobustFit
    rounds: int


def reweight(
    task: CurveTask,
    plain: CurveSolution,
    first: Round,
    refit: Callable[[Round, Floats], Round],
    solution_at: Callable[[Round], CurveSolution] | None = None,
) -> RobustCurveSolution:
    """Go on from a plain fit. `refit` gets the product of the robust and the user's weights.

    A nonlinear model's Jacobian changes, and `solution_at` gives it for a round.
    """
    if task.robust == "LAR":
        weighting = Weighting(_least_absolute, 1.0)
        leverages = np.zeros(len(task.y))
    else:
        weighting = WEIGHTINGS["bisquare"]
        whitened = _whitened(plain)
        leverages = np.vecdot(whitened, whitened)
    rounds = 1

    def next_round(last: Round, weights: Floats) -> Round:
        nonlocal rounds
        rounds += 1
        return refit(last, weights if task.weights is None else weights * task.weights)

    rank = plain.estimates.rank
    problem = RobustProblem(task.weigh(task.y), next_round, weighting, leverages, rank)
    policy = RobustPolicy(task.as_matlab, _MOST_ROUNDS, _TOLERANCE)
    fit = fit_robustly(problem, first, policy)

    is_inexact_lar = task.robust == "LAR" and fit.scales.mad > 0
    if is_inexact_lar and not task.as_matlab:
        # Reweighting may have stalled, so start it again from the minimum of the linearised model.
        local = solution_at(fit.last) if solution_at else plain
        best = smaller_residuals(_whitened(local), fit.residuals)
        if best is not None:
            restart = next_round(fit.last, _least_absolute(best / fit.scales.mad))
            rival = fit_robustly(problem, restart, policy)
            fit = min(fit, rival, key=lambda each: np.abs(each.residuals).sum())
    return RobustCurveSolution(fit, rounds)


def finish(task: CurveTask, solution: CurveSolution, outcome: RobustCurveSolution) -> CurveSolution:
    """Give the warnings, and give the solution at the robust coefficients the robust scale."""
    fit = outcome.fit
    estimates = solution.estimates
    if task.robust == "bisquare":
        estimates = replace(estimates, scale=fit.scales.final)
    warn_of_robust_fit(fit, "curvefit:fit:iterationLimitReached")
    return solution._replace(estimates=estimates, rounds=outcome.rounds, settled=fit.settled)


def best_of(outcomes: list[RobustCurveSolution]) -> RobustCurveSolution:
    """The fit that leaves the least, if no residual counts for more than an outlier's threshold."""
    scale = min(outcome.fit.scales.mad for outcome in outcomes)
    threshold = WEIGHTINGS["bisquare"].tune * scale or np.finfo(float).tiny

    def loss(outcome: RobustCurveSolution) -> float:
        return float(np.sum(np.minimum(np.abs(outcome.fit.residuals) / threshold, 1.0) ** 2))

    return min(outcomes, key=loss)


def wild_rows(task: CurveTask) -> Mask:
    """The rows whose y is further from its neighbours' than the whole curve is high.

    A nonlinear model can spend a term on such a row, and no reweighting then takes the term back.
    """
    order = np.argsort(task.x[:, 0], kind="stable")
    y = task.y[order]
    is_wild = np.zeros(len(y), bool)
    if len(y) >= 5:
        medians = np.median(np.lib.stride_tricks.sliding_window_view(y, 5), axis=1)
        is_wild[order] = np.abs(y - np.pad(medians, 2, mode="edge")) > np.ptp(medians)
    return is_wild


def _whitened(solution: CurveSolution) -> Floats:
    """An orthonormal basis of the Jacobian's directions, with a row for each observation."""
    return solution.jacobian.T @ solution.estimates.covariance_factor


def _least_absolute(u: Floats) -> Floats:
    return 1 / np.maximum(np.abs(u), _SMALLEST_SCORE)
