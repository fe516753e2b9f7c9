"""A start for a long fit, from a fit to a sample of its rows.

Under the canonical link the likelihood has one maximum, and scoring is Newton's method, which
doubles its digits in each round. So the start does not change the result, and one that is already
near it saves about two rounds of six.

The start is then improved by bare Newton steps on all the rows. They keep nothing for each row, so
they read Q once and stay in the cache. They need no safeguards, since scoring checks the result.
"""

import math
from copy import copy

import numpy as np

from regress_compat._numerics.floats import Floats, length_of
from regress_compat._numerics.glm.likelihood import Likelihood
from regress_compat._numerics.glm.scoring import SETTLED, Iterate, Scoring, ScoringModel, score
from regress_compat._numerics.least_squares.reducing.products import upper_gram
from regress_compat._numerics.least_squares.triangle import cholesky_factor, invert_triangle

_STRIDE = 23
"""One row in so many is sampled. A prime seldom falls in step with groups that repeat."""
_LEAST_SAMPLE = 2000
"""On fewer rows, a round's calls take more time than its arithmetic."""
_ROWS_A_COLUMN = 100
"""A sample with fewer is too rough a guide."""
_MOST_ROUNDS = 8
"""A fit that needs more is nearly separated, or started far away."""
_SHORT = 0.05
"""A step of this share of a standard error leaves the Hessian the same to about four digits."""
_BLOCK_ROWS = 8000
"""Shorter runs of Q's columns defeat the prefetching. It affects speed only."""


def score_from_pilot(model: ScoringModel, guess: Floats) -> Scoring | None:
    """Scoring that converged from the sample's fit, or None if the usual start is to be used."""
    pilot = _fit_sample(model, guess)
    if pilot is None:
        return None
    start = _improved(model, pilot)
    scoring = score(model, model.eta_at(start), _MOST_ROUNDS, tolerance=0.0, c=start)
    return scoring if scoring.converged else None


def _fit_sample(model: ScoringModel, guess: Floats) -> Iterate | None:
    """The sample's fit, or None if it would gain nothing or is in doubt."""
    likelihood, design, offset = model
    family = likelihood.family
    count, width = design.Q.shape
    is_long = count // _STRIDE >= max(_LEAST_SAMPLE, _ROWS_A_COLUMN * width)
    if not is_long or likelihood.link is not family.link or likelihood.is_bounded:
        return None

    rows = slice(None, None, _STRIDE)
    weights = likelihood.weights
    if isinstance(weights, np.ndarray):
        weights = weights[rows]
    sampled_design = copy(design)
    sampled_design.Q = np.asfortranarray(design.Q[rows])
    sample = ScoringModel(
        Likelihood(likelihood.y[rows], weights, family, likelihood.link),
        sampled_design,
        None if offset is None else offset[rows],
    )
    last, converged, _ = score(sample, guess[rows], _MOST_ROUNDS, tolerance=0.0)
    return last if converged else None


def _improved(model: ScoringModel, pilot: Iterate) -> Floats:
    """Take Newton's steps while they shrink, until the next would be negligible.

    With the Hessian RᵀR, a step is R⁻¹R⁻ᵀ times the gradient. The Hessian is most of the work, so
    the first step uses the sample's, and a step after a short one keeps the last.
    """
    coordinates = pilot.coordinates
    inverse = pilot.inverse / math.sqrt(_STRIDE)
    last_length = math.inf
    for _ in range(_MOST_ROUNDS):
        needs_hessian = _SHORT < last_length < math.inf
        gradient, hessian = _derivatives(model, coordinates, needs_hessian)
        if needs_hessian:
            R = cholesky_factor(hessian)
            new_inverse = None if R is None else invert_triangle(R)
            if new_inverse is None:
                break
            inverse = new_inverse
        projection = gradient @ inverse
        length = length_of(projection)
        if not length < last_length:
            break
        coordinates = coordinates + inverse @ projection

        # Each step is in proportion to the square of the one before.
        if last_length < math.inf and length * (length / last_length) ** 2 < SETTLED / 4:
            break
        last_length = length
    return coordinates


def _derivatives(
    model: ScoringModel, coordinates: Floats, with_hessian: bool
) -> tuple[Floats, Floats]:
    """Qᵀw(y − μ), and the upper triangle of QᵀWQ or else zeros. Here W is w·μ′."""
    likelihood, design, offset = model
    count, width = design.Q.shape
    gradient = np.zeros(width)
    hessian = np.zeros((width, width))
    for start in range(0, count, _BLOCK_ROWS):
        rows = slice(start, start + _BLOCK_ROWS)
        Q = design.Q[rows]
        eta = Q @ coordinates
        if offset is not None:
            eta += offset[rows]
        mu, slopes = likelihood.means_and_slopes(eta)
        residuals = likelihood.y[rows] - mu
        if isinstance(likelihood.weights, np.ndarray):
            residuals *= likelihood.weights[rows]
            slopes = slopes * likelihood.weights[rows]
        gradient += residuals @ Q
        if with_hessian:
            hessian += upper_gram((Q.T * np.sqrt(slopes)).T)
    return gradient, hessian
