"""The search for a start for a user's own model.

1. The model's structure is learnt from its values. Its linear coefficients need no search.
2. If x is far from 0 and the model can follow the origin, the search is made with x moved to 0.
3. Short fits are made from starts like MATLAB's, and from the best of many draws on the scales of
   the data. Later rounds draw a few coefficients of the best fit again, on the scales of its
   residuals, and so find a second line or wave.
4. Of the fits that are equally good, the nearest to MATLAB's starts is kept.
"""

import math
from collections.abc import Sequence

import numpy as np

from regress_compat._numerics.floats import Floats
from regress_compat._numerics.frame import is_far_from_origin
from regress_compat._numerics.inference.durbin_watson import durbin_watson
from regress_compat._numerics.nonlinear.problem import Bounds
from regress_compat._numerics.starts.custom.draws import DataScales, Draws, scales_of
from regress_compat._numerics.starts.custom.preference import (
    nearest_equivalent,
    preferred,
    without_aliases,
)
from regress_compat._numerics.starts.custom.projected import InLogarithms, ProjectedModel
from regress_compat._numerics.starts.custom.structure import ModelAt, Motion, analyse, motion_of
from regress_compat._numerics.starts.projection import ROUGH, Candidate
from regress_compat._numerics.starts.sample import (
    SHORT_RECORD,
    Positions,
    Sample,
    bin_edges,
    random_rows,
)

# These were chosen by experiment on the problems of benchmarks/starts.py.
_MATLAB_STARTS = 4
_DRAWS_PER_COEFFICIENT = 60
_MOST_DRAWS = 300
_REFINED_DRAWS = 6
_MOST_ROUNDS = 6
_FINALISTS = 3

_TIGHT = 1e-12
_FAR_FROM_ONE = 100.0
"""A coefficient of no known dimension that is beyond this factor of 1 is refined as a logarithm."""
_POOR_FIT = 0.2
"""A fit that leaves over this share of y's variation calls for draws of any size as well."""


class OutOfRangeError(Exception):
    """The best curve has coefficients that floating-point numbers cannot hold."""


def search_start(
    model_at: ModelAt,
    points: Floats,
    y: Floats,
    weights: Floats | None,
    bounds: Bounds,
    guesses: Sequence[Floats] = (),
) -> Floats:
    """The best coefficients found. If the model is finite at none, the first that were tried.

    `points` has a row for each y. `model_at` gives NaN wherever the model fails, and `guesses` are
    further starts to try.
    """
    # The roots also scale y to about 1, so that no sum of squares overflows or underflows.
    roots = np.ones(len(y)) if weights is None else np.sqrt(weights / weights.max())
    whole = Sample(points, y, roots / (float(np.abs(y).max()) or 1.0))
    search = _Search(model_at, whole, bounds)

    motion = None if guesses else search.motion()
    if motion is None:
        return search.coefficients(search.finalists(guesses)[0])

    origin = float(points.min())
    nearby = _Search(model_at, whole._replace(t=points - origin), bounds)
    finalists = nearby.finalists(())
    for candidate in finalists:
        moved = motion.moved(nearby.coefficients(candidate), origin)
        result = search.on_all.verify(moved[~search.structure.is_linear])
        if not nearby.on_all.is_materially_worse(result, finalists[0]):
            return search.coefficients(nearest_equivalent(search.on_all, result))

    # The probes can mislead, as when the model has a kink that only the real x reach.
    result = search.finalists(())[0]
    if nearby.on_all.is_materially_worse(result, finalists[0]):
        raise OutOfRangeError
    return search.coefficients(result)


class _Search:
    """A search on some of the rows, whose finalists are then judged on all."""

    def __init__(self, model_at: ModelAt, whole: Sample, bounds: Bounds) -> None:
        self._model_at = model_at
        self._bounds = bounds
        part = whole
        if len(whole.y) > SHORT_RECORD and _is_pointwise(model_at, whole.t, len(bounds[0])):
            part = whole.take(_telling_rows(whole))

        self.structure = analyse(model_at, part.t, len(bounds[0]))
        is_linear = self.structure.is_linear
        self.on_all = ProjectedModel(model_at(whole.t), whole, self.structure, bounds)
        self._on_part = ProjectedModel(model_at(part.t), part, self.structure, bounds)
        self._draws = Draws(self.structure, part.y, bounds)

        powers = self.structure.x_powers[:, ~is_linear]
        self._lacks_dimension = np.isnan(powers).any(axis=0) | (powers == 0).all(axis=0)

    def motion(self) -> Motion | None:
        """How the coefficients follow the origin, if moving it helps and keeps their bounds."""
        points = self._on_part.sample.t
        if points.shape[1] > 1 or not is_far_from_origin(points):
            return None
        is_bounded = np.isfinite(self._bounds).any(axis=0)
        if self.structure.speeds[0].round(3)[is_bounded].any():
            return None
        return motion_of(self._model_at, points, self.structure)

    def coefficients(self, candidate: Candidate) -> Floats:
        coefficients = self.on_all.coefficients(candidate.shape)
        if math.isfinite(candidate.sum_of_squares):
            return coefficients
        return self._draws.like_matlabs(1)[0]

    def finalists(self, guesses: Sequence[Floats]) -> list[Candidate]:
        """The best few distinct fits to all the rows, with the preferred one first."""
        found = self._optima(guesses)
        spacings = np.array([_least_distance(x) for x in self.on_all.sample.t.T])
        finalists: list[Candidate] = []
        while found and len(finalists) < _FINALISTS:
            best = preferred(self._on_part, found)
            slowest = without_aliases(self._on_part, best, spacings)
            finalists.append(self.on_all.with_rounding(slowest.shape))
            found = [each for each in found if not self._on_part.is_as_good(each, best)]
        finalists.sort(key=lambda candidate: candidate.sum_of_squares)
        polished = self._refine(self.on_all, finalists[0].shape, _TIGHT)
        return [_best([polished, finalists[0]]), *finalists[1:]]

    def _optima(self, guesses: Sequence[Floats]) -> list[Candidate]:
        is_shape = ~self.structure.is_linear
        size = int(is_shape.sum())
        if not size:
            return [self._on_part.judge(np.empty(0))]
        starts = [*guesses, *self._draws.like_matlabs(_MATLAB_STARTS)]
        found = [self._refine(self._on_part, start[is_shape], ROUGH) for start in starts]

        count = min(_DRAWS_PER_COEFFICIENT * size, _MOST_DRAWS)
        scales = self._scales(self.on_all.sample.y)
        found += self._refine_best(self._draws.on_scales(count, scales)[:, is_shape])
        if self._is_poor(_best(found)):
            for decades in (4, 30):  # physical constants in a model reach 1e-23 and 1e23
                found += self._refine_best(self._draws.of_any_size(count, decades)[:, is_shape])

        # The rounds end when two in a row have found nothing better.
        failures = 0
        for _ in range(min(size + 1, _MOST_ROUNDS)):
            best = _best(found)
            found += self._refine_best(self._variations(best, scales, count))
            failures = failures + 1 if self._on_part.is_as_good(best, _best(found)) else 0
            if failures == min(size, 2):
                break

        # With gaps in x, a wave of another frequency fits fairly well, but leaves smooth residuals.
        if self._has_smooth_residuals(_best(found)):
            drawn = self._draws.on_scales(count, scales, of_waves=True)
            found += self._refine_best(drawn[:, is_shape])
        return found

    def _variations(self, best: Candidate, scales: list[DataScales], count: int) -> Floats:
        """Shapes that keep some entries of the best one, and draw the others again."""
        is_shape = ~self.structure.is_linear
        drawn = self._draws.on_scales(count, scales)[:, is_shape]
        if not math.isfinite(best.sum_of_squares):
            return drawn

        residuals = self._residuals(best)
        if np.isfinite(residuals).all():
            half = count // 2
            drawn[:half] = self._draws.on_scales(half, self._scales(residuals))[:, is_shape]

        # Each row draws at least two entries again, since a term seldom has only one.
        ranks = self._draws.generator.random(drawn.shape).argsort(axis=1)
        changed = self._draws.generator.integers(2, 5, (count, 1))
        return np.where(ranks < changed, drawn, best.shape)

    def _residuals(self, candidate: Candidate) -> Floats:
        whole = self.on_all.sample
        assert whole.roots is not None
        return whole.y - self.on_all.project(candidate.shape).fitted / whole.roots

    def _has_smooth_residuals(self, candidate: Candidate) -> bool:
        """Whether Durbin and Watson's statistic, which is near 2 for noise, is below 1."""
        if not math.isfinite(candidate.sum_of_squares):
            return False
        in_order = self._residuals(candidate)[np.argsort(self.on_all.sample.t[:, 0])]
        return durbin_watson(in_order) < 1

    def _scales(self, response: Floats) -> list[DataScales]:
        whole = self.on_all.sample
        assert whole.roots is not None
        unit = float(np.abs(response).max()) or 1.0
        roots = whole.roots / whole.roots.max()
        return [scales_of(Sample(x, response / unit, roots)) for x in whole.t.T]

    def _refine_best(self, shapes: Floats) -> list[Candidate]:
        """Short fits from the best of these shapes, and from two more for variety."""
        judged = [self._on_part.judge(shape) for shape in shapes]
        finite = [each for each in judged if math.isfinite(each.sum_of_squares)]
        finite.sort(key=lambda candidate: candidate.sum_of_squares)

        # A term that is flat on the data gives many draws the very same sum of squares.
        distinct = finite[:1]
        for candidate in finite[1:]:
            if not self._on_part.is_as_good(candidate, distinct[-1]):
                distinct.append(candidate)
        chosen = distinct[:_REFINED_DRAWS] + distinct[2 * _REFINED_DRAWS :: _REFINED_DRAWS][:2]
        return [self._refine(self._on_part, each.shape, ROUGH) for each in chosen]

    def _refine(self, model: ProjectedModel, shape: Floats, tolerance: float) -> Candidate:
        is_extreme = (shape > _FAR_FROM_ONE) | ((shape > 0) & (shape < 1 / _FAR_FROM_ONE))
        as_logarithm = self._lacks_dimension & is_extreme
        if as_logarithm.any():
            shape = InLogarithms(model, as_logarithm).refine_plain(shape, tolerance).shape
        return model.with_rounding(model.refine(shape, model.shape_bounds, tolerance).shape)

    def _is_poor(self, candidate: Candidate) -> bool:
        part = self._on_part.sample
        deviations = part.weigh(part.y - part.y.mean())
        return not candidate.sum_of_squares <= _POOR_FIT * deviations.dot(deviations)


def _best(candidates: list[Candidate]) -> Candidate:
    return min(candidates, key=lambda candidate: candidate.sum_of_squares)


def _least_distance(x: Floats) -> float:
    return float(np.diff(np.unique(x)).min(initial=math.inf))


def _is_pointwise(model_at: ModelAt, points: Floats, count: int) -> bool:
    """Whether the value at a row is the same without the other rows. In x − mean(x) it is not."""
    rows = random_rows(len(points), SHORT_RECORD)
    probe = np.linspace(0.4, 0.9, count)
    harmless = np.random.default_rng(0).uniform(0.5, 2.5, points.shape)
    for at in (harmless, points):
        among_all = model_at(at).predict(probe)[rows]
        alone = model_at(at[rows]).predict(probe)
        if not np.allclose(alone, among_all, rtol=1e-12, atol=0, equal_nan=True):
            return False
    return True


def _telling_rows(whole: Sample) -> Positions:
    """Random rows, and for a curve also those at which y has fine detail."""
    rows = random_rows(len(whole.y), SHORT_RECORD // 2)
    if whole.t.shape[1] > 1:
        return np.union1d(rows, [whole.y.argmin(), whole.y.argmax()])
    assert whole.roots is not None
    order = np.argsort(whole.t[:, 0], kind="stable")
    y = whole.y / (float(np.abs(whole.y).max()) or 1.0)
    curve = Sample(whole.t[:, 0], y, whole.roots / whole.roots.max()).take(order)
    return np.union1d(rows, order[bin_edges(curve)])
