"""The fits that a stepwise search of a generalised linear model compares.

A model with the deviance D and the dispersion φ is tested against a smaller one, which has D₀ and
k more degrees of freedom. If φ is known, χ² = D₀ − D. If it is estimated, F = (D₀ − D) / (k·φ).
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from regress_compat._models.base.dataset import Dataset
from regress_compat._models.generalised.fitting import GeneralisedModelFit, fit_quietly, fit_terms
from regress_compat._models.generalised.method import GeneralisedMethod
from regress_compat._models.linear.term_fits import TermFit
from regress_compat._models.terms.criteria import LINEAR_CRITERIA, StepCriterion, deviance_criterion
from regress_compat._models.terms.stepping import StepOptions, StepsInfo, TermTest, choose_terms
from regress_compat._numerics.inference.distributions import f_tail
from regress_compat._numerics.inference.variation import criteria
from regress_compat._numerics.terms import Term, in_order, variables_in_any

_ROUNDING = 1e-13
"""Residuals under this share of y are those of a perfect fit, which no term can improve."""


def deviance_test(
    smaller_norm: float, larger_norm: float, df: int, scale: float, scale_df: float
) -> TermTest:
    """The test from √D₀, √D, k and √φ. `scale_df` is infinite if φ is known."""
    difference = np.float64(max(smaller_norm - larger_norm, 0.0))
    fall = float(difference / scale * (smaller_norm + larger_norm) / scale)
    F = fall / df
    return TermTest(fall if scale_df == math.inf else F, f_tail(F, df, scale_df))


def search_and_fit(
    data: Dataset, start: Sequence[Term], options: StepOptions, method: GeneralisedMethod
) -> tuple[GeneralisedModelFit, StepsInfo]:
    """The fit of the terms that a search ends with, and its `Steps`."""
    fitter = _GeneralisedFitter(data, method, options)
    terms, steps = choose_terms(data, start, options, fitter, method.stopping.as_matlab)
    return fit_terms(data, terms, method), steps


@dataclass
class _DevianceSummary:
    """What the search needs to know of one fit. `squares` serves the criteria of `stepwiselm`."""

    fitter: "_GeneralisedFitter"
    deviance_norm: float
    scale: float
    scale_df: float
    log_likelihood: float
    squares: TermFit

    @property
    def rank(self) -> int:
        return self.squares.rank

    @property
    def observations(self) -> int:
        return self.squares.observations

    def measure(self, criterion: str) -> float:
        if criterion == "Deviance":
            return self.deviance_norm * self.deviance_norm
        if criterion in ("AIC", "BIC"):
            return criteria(self.log_likelihood, self.observations, self.rank)[criterion]
        return self.squares.measure(criterion)

    def test_against(self, smaller: "_DevianceSummary") -> TermTest | None:
        """The test, or None if the extra term can add nothing."""
        if self.fitter.tests_squares:
            return self.squares.test_against(smaller.squares)
        df = smaller.squares.dfe - self.squares.dfe
        if df <= 0 or smaller.squares.residual_norm == 0:
            return None
        return deviance_test(
            smaller.deviance_norm, self.deviance_norm, df, self.scale, self.scale_df
        )


class _GeneralisedFitter:
    """Fits each set of terms once, on the rows that have its variables."""

    keeps_matlabs_log = False  # deviances of different rows make no test

    def __init__(self, data: Dataset, method: GeneralisedMethod, options: StepOptions) -> None:
        by_deviance = deviance_criterion(method.estimates_dispersion)
        self.criteria: Sequence[StepCriterion] = (by_deviance, *LINEAR_CRITERIA)
        self.link_name = method.link_name
        self.tests_squares = options.criterion_among(self.criteria).name == "SSE"
        self._data = data
        self._method = method
        self._summaries: dict[frozenset[Term], _DevianceSummary] = {}

    def fit(self, terms: Sequence[Term]) -> _DevianceSummary:
        key = frozenset(terms)
        if key not in self._summaries:
            self._summaries[key] = self._summary(self._data, in_order(terms))
        return self._summaries[key]

    def fits_with_each(
        self, terms: Sequence[Term], extras: Sequence[Term]
    ) -> list[_DevianceSummary]:
        return [self.fit([*terms, extra]) for extra in extras]

    def fits_without_each(
        self, terms: Sequence[Term], leaving: Sequence[Term]
    ) -> list[_DevianceSummary]:
        return [self.fit([term for term in terms if term != left]) for left in leaving]

    def fit_on_rows_of(self, terms: Sequence[Term], larger: Sequence[Term]) -> _DevianceSummary:
        rows = self._data.used(variables_in_any(larger))
        return self._summary(self._data.only_rows(rows), terms)

    def _summary(self, data: Dataset, terms: Sequence[Term]) -> _DevianceSummary:
        fit = fit_quietly(data, terms, self._method)
        is_perfect = (np.abs(fit.y - fit.solution.mu) <= _ROUNDING * np.abs(fit.y).max()).all()
        residual_norm = 0.0 if is_perfect else fit.variation.residual
        return _DevianceSummary(
            fitter=self,
            deviance_norm=fit.deviance_norm,
            scale=fit.estimates.scale,
            scale_df=fit.estimates.degrees_of_freedom,
            log_likelihood=fit.log_likelihood(fit.deviance_norm),
            squares=TermFit(residual_norm, fit.variation.total, len(fit.y), fit.estimates.rank),
        )
