"""Least-squares fits of many sets of terms, which share one pass over the data.

The F test of a model against a smaller one, with ν and ν₀ degrees of freedom, is

    F = ((SSE₀ − SSE) / (ν₀ − ν)) / (SSE / ν).
"""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from regress_compat._models.base.dataset import Dataset
from regress_compat._models.base.finished_fit import weighted_norm
from regress_compat._models.terms.criteria import LINEAR_CRITERIA, StepCriterion
from regress_compat._models.terms.design import Design
from regress_compat._models.terms.stepping import TermTest
from regress_compat._numerics.floats import Floats
from regress_compat._numerics.inference.distributions import f_tail
from regress_compat._numerics.inference.variation import (
    adjusted_r_squared,
    criteria,
    log_likelihood,
)
from regress_compat._numerics.least_squares.about_means import reduce_data
from regress_compat._numerics.selection.subsets import Subset
from regress_compat._numerics.terms import Term, in_order, variables_in_any


class TermFit(NamedTuple):
    """What a stepwise search needs to know of one fit. The norms are roots of sums of squares."""

    residual_norm: float
    total_norm: float
    observations: int
    rank: int

    @property
    def dfe(self) -> int:
        return self.observations - self.rank

    def measure(self, criterion: str) -> float:
        """The value of a criterion other than SSE."""
        n = self.observations
        if criterion in ("AIC", "BIC"):
            return criteria(log_likelihood(self.residual_norm, n), n, self.rank)[criterion]
        ratio = self.residual_norm / self.total_norm if self.total_norm else math.nan
        r_squared = 1 - ratio * ratio
        return r_squared if criterion == "Rsquared" else adjusted_r_squared(r_squared, n, self.dfe)

    def test_against(self, smaller: "TermFit") -> TermTest | None:
        """The F test, or None if the extra term can add nothing."""
        df = smaller.dfe - self.dfe
        if df <= 0 or smaller.residual_norm == 0:
            return None
        if self.dfe <= 0:
            return TermTest(math.nan, math.nan)
        ratio = smaller.residual_norm / self.residual_norm if self.residual_norm else math.inf
        F = max(ratio - 1, 0.0) * (ratio + 1) * self.dfe / df
        return TermTest(F, f_tail(F, df, self.dfe))


class ReducedDesign:
    """A design reduced to a few rows. If it has a constant, so has every fit of its terms."""

    def __init__(self, design: Design, y: Floats | None = None) -> None:
        self.design = design
        self._has_constant = design.has_constant
        rows = design.rows(y)
        self._observations = rows.count
        self.empty = Subset.empty(rows, reduce_data(rows, self._has_constant), design.precision())
        self._total_norm = self.empty.residual_norm if self._has_constant else _total_norm(design)
        self._latest = self.empty

    def covers(self, terms: Iterable[Term], always_present: Sequence[Term]) -> bool:
        """Whether it has these terms, about the origins that suit the fits to come."""
        design = self.design
        if not all(term in design.columns for term in terms):
            return False
        if not design.origins.are_wanted:
            return True
        wanted = design.origins_for(always_present).of_terms
        return all(wanted.get(term) == design.origins.of_terms.get(term) for term in terms)

    def columns(self, terms: Iterable[Term]) -> list[int]:
        """Those of the terms other than the constant, which the reduction has taken out."""
        return self.design.varying_columns(terms)

    def subset(self, terms: Iterable[Term]) -> Subset:
        """The factorisation for these terms, made by updating the one that was last asked for."""
        wanted = self.columns(terms)
        kept = set(self._latest.kept)
        leaving = kept.difference(wanted)
        if leaving:
            self._latest = self._latest.without_columns(leaving)
        entering = [column for column in wanted if column not in kept]
        if entering:
            self._latest = self._latest.with_columns(entering)
        return self._latest

    def fit(self, terms: Sequence[Term]) -> TermFit:
        subset = self.subset(terms)
        return self._summary(subset.residual_norm, subset.rank)

    def fits_with_each(self, terms: Sequence[Term], extras: Sequence[Term]) -> list[TermFit]:
        subset = self.subset(terms)
        fits = {}
        singles = [term for term in extras if len(self.design.columns[term]) == 1]
        norms = subset.if_added(self.columns(singles)).residual_norms.tolist()
        for term, norm in zip(singles, norms, strict=True):
            if not math.isnan(norm):
                fits[term] = self._summary(norm, subset.rank + 1)
        for term in extras:
            if term not in fits:
                larger = subset.with_columns(self.design.columns[term])
                fits[term] = self._summary(larger.residual_norm, larger.rank)
        return [fits[term] for term in extras]

    def fits_without_each(self, terms: Sequence[Term], leaving: Sequence[Term]) -> list[TermFit]:
        subset = self.subset(terms)
        norms = dict(zip(subset.kept, subset.residual_norms_without_each().tolist(), strict=True))
        dependent = [column for column in self.columns(terms) if column not in norms]

        fits = []
        for term in leaving:
            columns = self.design.columns[term]
            if len(columns) == 1 and not dependent:
                fits.append(self._summary(norms[columns[0]], subset.rank - 1))
                continue
            # Columns that depended on this term may take its place.
            lost_rank = sum(column in norms for column in columns)
            substitutes = [column for column in dependent if column not in columns]
            rest = subset.lost_without(columns).with_columns(substitutes)
            fits.append(self._summary(rest.residual_norm, subset.rank - lost_rank + rest.rank))
        return fits

    def _summary(self, residual_norm: float, rank: int) -> TermFit:
        rank += self._has_constant
        return TermFit(residual_norm, self._total_norm, self._observations, rank)


class LeastSquaresFitter:
    """The fits for a stepwise search. As in MATLAB, each uses the rows that have its variables.

    Models that lack the same rows share a reduced design, for as long as it has their terms.
    """

    criteria: Sequence[StepCriterion] = LINEAR_CRITERIA
    link_name: str | float = "identity"
    keeps_matlabs_log = True

    def __init__(self, data: Dataset) -> None:
        self._data = data
        self._reductions: dict[frozenset[int], ReducedDesign] = {}

    def fit(self, terms: Sequence[Term]) -> TermFit:
        return self._reduced(terms, terms).fit(terms)

    def fit_on_rows_of(self, terms: Sequence[Term], larger: Sequence[Term]) -> TermFit:
        return self._reduced(larger, terms).fit(terms)

    def fits_with_each(self, terms: Sequence[Term], extras: Sequence[Term]) -> list[TermFit]:
        incomplete = self._incomplete(terms)
        groups: dict[frozenset[int], list[Term]] = {}
        for term in extras:
            groups.setdefault(incomplete | self._incomplete([term]), []).append(term)

        fits: dict[Term, TermFit] = {}
        for group in groups.values():
            reduced = self._reduced([*terms, *group], terms)
            fits.update(zip(group, reduced.fits_with_each(terms, group), strict=True))
        return [fits[term] for term in extras]

    def fits_without_each(self, terms: Sequence[Term], leaving: Sequence[Term]) -> list[TermFit]:
        staying = list(set(terms).difference(leaving))
        fits = self._reduced(terms, staying).fits_without_each(terms, leaving)
        for j in self._incomplete(terms):
            # If its only term leaves, the rows that lack this variable come back.
            users = [term for term in terms if term[j]]
            if len(users) == 1 and users[0] in leaving:
                fits[leaving.index(users[0])] = self.fit([term for term in terms if not term[j]])
        return fits

    def _incomplete(self, terms: Sequence[Term]) -> frozenset[int]:
        """The variables of these terms that have missing values."""
        variables = self._data.variables
        return frozenset(j for j in variables_in_any(terms) if variables[j].missing is not None)

    def _reduced(self, terms: Sequence[Term], always_present: Sequence[Term]) -> ReducedDesign:
        key = self._incomplete(terms)
        if key not in self._reductions or not self._reductions[key].covers(terms, always_present):
            design = Design(self._data, in_order(terms), always_present=always_present)
            self._reductions[key] = ReducedDesign(design)
        return self._reductions[key]


def _total_norm(design: Design) -> float:
    """The root of the sum of squares of y about its mean."""
    rows = slice(None) if design.used is None else design.used
    y = design.data.y[rows]
    weights = None if design.data.weights is None else design.data.weights[rows]
    return weighted_norm(y - np.average(y, weights=weights), weights)
