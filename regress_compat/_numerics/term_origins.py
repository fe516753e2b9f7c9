"""Powers and products of variables that lie far from zero, such as years and timestamps.

Rounding t² spoils the curvature that a fit must find in it. So such a column is made from
u = (t − origin) / unit instead. That is the same model if it has the lower terms too, since

    u² = (t² − 2·origin·t + origin²) / unit².

In all, (columns in u) = (columns in t) · M. The coefficients in t are then M times those in u, and
so is their covariance factor. Predictions stay in u, where nothing cancels.
"""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import product
from typing import Any

import numpy as np

from regress_compat._numerics.floats import Floats, Mask
from regress_compat._numerics.frame import Frame, expansions
from regress_compat._numerics.inference.estimates import Estimates
from regress_compat._numerics.terms import (
    ColumnPart,
    Factors,
    Origins,
    Term,
    column_count,
    columns_of,
    variables_in,
    variables_in_any,
    with_power,
)

_MOST_LOST_DIGITS = 6
"""Columns stay as they are if rounding leaves each of them 10 digits of its own."""


class TermOrigins:
    """The origins from which the variables of each term are measured. It is false if all are 0.

    Attributes
    ----------
    lost_digits
        The most that a column would lose about zero.
    of_terms
        For each term that has any, the origins and units by the positions of its variables.
    """

    def __init__(
        self,
        terms: Sequence[Term],
        factors: Factors,
        used: Mask | None,
        always_present: Collection[Term] | None = None,
    ) -> None:
        """If only some of the terms will be fitted, `always_present` are those in every fit."""
        self._terms = terms
        self._factors = factors
        products = [term for term in terms if sum(term) > 1]
        self._frames = _frames_off_zero(variables_in_any(products), factors, used)
        self.lost_digits = max(map(self._digits_lost_by, products)) if self._frames else 0.0
        self.of_terms: Origins = {}
        if not self.are_wanted:
            return
        present = set(terms if always_present is None else always_present)
        origins = {term: self._origins_of(term, present) for term in terms}
        self.of_terms = {term: found for term, found in origins.items() if found}

    def __bool__(self) -> bool:
        return bool(self.of_terms)

    @property
    def are_wanted(self) -> bool:
        return self.lost_digits > _MOST_LOST_DIGITS

    def precision(self, stored: Floats | float) -> Floats | float:
        """The relative rounding error of each column. Beside u, that of t is the larger."""
        if not self:
            return stored
        growth = [1 + sum(map(self._distance, self.of_terms.get(term, ()))) for term in self._terms]
        counts = [column_count(term, self._factors) for term in self._terms]
        return stored * np.repeat(growth, counts)

    def expansion(self) -> Floats:
        """M. Its column k holds the coefficients that make column k in u from those in t."""
        in_t = [parts for term in self._terms for parts in columns_of(term, self._factors)]
        places = {parts: place for place, parts in enumerate(in_t)}
        in_u = [
            parts
            for term in self._terms
            for parts in columns_of(term, self._factors, self.of_terms)
        ]
        M = np.eye(len(in_u))
        for k, parts in enumerate(in_u):
            if any(part.origin for part in parts):
                for lower_parts, coefficient in _multiplied_out(parts):
                    M[places[lower_parts], k] = coefficient
        return M

    def about_zero(self, estimates: Estimates) -> Estimates:
        """The estimates in t, from those in u. Use them for no prediction."""
        if not self:
            return estimates
        M = self.expansion()
        return Estimates(
            M @ estimates.coefficients,
            M @ estimates.covariance_factor,
            estimates.scale,
            estimates.degrees_of_freedom,
            spans_constant=estimates.spans_constant,
        )

    def hypothesis_in_u(self, H: Floats, c: Floats) -> tuple[Floats, Floats]:
        """H·b = c in t is (H·M)·b = c in u."""
        if not self:
            return H, c
        equations = H @ self.expansion()
        tested = np.flatnonzero(equations.any(axis=0))
        if not len(tested) == len(H) == np.linalg.matrix_rank(H):
            return equations, c
        # These equations fix each coefficient that they hold. Their rows are nearly parallel.
        values: Any = np.linalg.solve(equations[:, tested], c)
        return np.eye(H.shape[1])[tested], values

    def _distance(self, j: int) -> float:
        """How many half-ranges the middle of a variable lies from zero."""
        origin, half_range = self._frames[j]
        return float(abs(origin) / half_range)

    def _digits_lost_by(self, term: Term) -> float:
        """By how many digits a term's column exceeds what it adds to the lower terms."""
        return sum(term[j] * math.log10(self._distance(j)) for j in self._frames if term[j])

    def _origins_of(self, term: Term, present: set[Term]) -> dict[int, tuple[float, float]]:
        """A variable gets an origin if the model has every term that this brings in."""
        origins = {}
        brought_in = [term]
        for j in variables_in(term):
            if j not in self._frames or term[j] < 0 or term[j] % 1:
                continue
            powers = range(int(term[j]))
            lower = [with_power(each, j, power) for each in brought_in for power in powers]
            if present.issuperset(lower):
                middle, half_range = self._frames[j]
                origins[j] = (middle, 2.0 ** round(math.log2(half_range)))  # it divides exactly
                brought_in += lower
        return origins


def _frames_off_zero(variables: list[int], factors: Factors, used: Mask | None) -> dict[int, Frame]:
    """The middle and the half-range of each numeric variable that varies and keeps its sign."""
    frames = {}
    for j in variables:
        values = factors[j].values if used is None else factors[j].values[used]
        if factors[j].coded_levels is not None or not len(values):
            continue
        lowest = float(np.fmin.reduce(values))
        highest = float(np.fmax.reduce(values))
        if 0 < lowest < highest or lowest < highest < 0:
            frames[j] = Frame((highest + lowest) / 2, (highest - lowest) / 2)
    return frames


def _multiplied_out(parts: Sequence[ColumnPart]) -> Iterator[tuple[tuple[ColumnPart, ...], float]]:
    """The columns in t, with their coefficients, whose sum is a column in u."""
    for chosen in product(*(_binomial_terms(part).items() for part in parts)):
        lower_parts = tuple(part for part, _ in chosen if part.power)
        yield lower_parts, math.prod(coefficient for _, coefficient in chosen)


def _binomial_terms(part: ColumnPart) -> Mapping[ColumnPart, float]:
    """The coefficient of each power of t in uⁿ."""
    if not part.origin:
        return {part: 1.0}
    n = int(part.power)
    coefficients = expansions(n, part.origin, part.unit)[:, n]
    return {ColumnPart(part.variable, k, None): each for k, each in enumerate(coefficients)}
