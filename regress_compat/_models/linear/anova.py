"""Analysis of variance for a linear model.

A term's sum of squares is the fall in SSE when it joins some of the other terms. `sstype` says
which: 1, those before it; "h", those that do not contain it; 2, likewise, except that a power does
not contain its base; 3, all the others, with the effects of each category summing to zero.

The terms are fitted to the model's fitted values. Such fits differ in SSE as fits to y do, and they
serve a robust model too.
"""

import math
from dataclasses import replace
from itertools import compress
from typing import NamedTuple

import numpy as np

from regress_compat._containers.tables import Table
from regress_compat._inputs.scalars import as_choice
from regress_compat._models.base.finished_fit import weighted_norm
from regress_compat._models.linear.fitting import LinearModelFit
from regress_compat._models.linear.term_fits import ReducedDesign
from regress_compat._models.terms.design import Design
from regress_compat._models.terms.formula import term_name
from regress_compat._numerics.floats import Floats
from regress_compat._numerics.inference.distributions import f_tail
from regress_compat._numerics.least_squares.solution import solve
from regress_compat._numerics.selection.subsets import Subset
from regress_compat._numerics.terms import Term, containment, is_constant


class _Source(NamedTuple):
    """A source of variation: the root of its sum of squares, and its degrees of freedom."""

    norm: float
    df: int


class _Line(NamedTuple):
    name: str
    source: _Source
    tested_against: _Source | None = None


def components(fit: LinearModelFit, sstype: str | float) -> Table:
    """A row for each term, and one for the error."""
    if isinstance(sstype, int | float | np.number):
        sstype = f"{sstype:g}"
    sstype = as_choice("sstype", sstype, ("h", "1", "2", "3"))
    design = fit.design
    if sstype == "3":
        design = Design(design.data, design.terms, sum_to_zero=True, as_matlab=fit.as_matlab)
    fitted = fit.fitted_values()
    terms = [term for term in design.terms if not is_constant(term)]

    if design.origins and sstype != "h":
        sources = [_tested_about_zero(fit, fitted, term, sstype) for term in terms]
    else:
        sources = _adjusted_sources(ReducedDesign(design, fitted), terms, sstype)

    error = _error(fit)
    names = design.data.names
    lines = [
        _Line(term_name(term, names), source, error)
        for term, source in zip(terms, sources, strict=True)
    ]
    return _table([*lines, _Line("Error", error)])


def summary(fit: LinearModelFit) -> Table:
    """The model as a whole. Without a constant, the total is taken about zero."""
    design = fit.design
    reduced = ReducedDesign(design, fit.fitted_values())
    linear_columns = reduced.columns(term for term in design.terms if sum(term) < 2)
    other_columns = reduced.columns(term for term in design.terms if sum(term) >= 2)
    whole = reduced.empty.with_columns(linear_columns + other_columns)

    model = _explained_by(whole.kept, whole)
    if design.has_constant:
        model = model._replace(norm=fit.variation.explained)
    error = _error(fit)
    total = _Source(math.hypot(model.norm, error.norm), model.df + error.df)
    lines = [_Line("Total", total), _Line("Model", model, error)]

    linear = _explained_by(linear_columns, whole)
    nonlinear = _explained_by(other_columns, whole)
    if linear.df and nonlinear.df:
        lines += [_Line(". Linear", linear, error), _Line(". Nonlinear", nonlinear, error)]
    lines.append(_Line("Residual", error))
    if fit.robust is None:
        lines += _lack_of_fit(fit, error)
    return _table(lines)


def _adjusted_sources(reduced: ReducedDesign, terms: list[Term], sstype: str) -> list[_Source]:
    """What each term explains beyond the terms that it is adjusted for."""
    whole = reduced.subset(terms)
    if sstype == "1":
        return [_explained_by(reduced.columns([term]), whole) for term in terms]

    dependent = sorted(set(reduced.columns(terms)) - set(whole.kept))
    if sstype == "3":
        set_aside = np.eye(len(terms), dtype=bool)
    else:
        set_aside = containment(terms, same_powers=sstype == "2")

    sources = []
    for term, is_set_aside in zip(terms, set_aside, strict=True):
        aside = set(reduced.columns(compress(terms, is_set_aside)))
        substitutes = [column for column in dependent if column not in aside]
        own = reduced.columns([term])
        regained = whole.lost_without(aside).with_columns(substitutes + own)
        sources.append(_explained_by(own, regained))
    return sources


def _tested_about_zero(fit: LinearModelFit, fitted: Floats, term: Term, sstype: str) -> _Source:
    """What a term explains where that depends on the origins, so that each term needs a fit.

    The sum of squares is k·F, from the Wald test of the term's k coefficients at a scale of 1.
    """
    terms = list(fit.design.terms)
    place = terms.index(term)
    if sstype == "1":
        terms = [each for k, each in enumerate(terms) if k <= place or is_constant(each)]
    elif sstype == "2":
        contains_it = containment(terms, same_powers=True)[place]
        terms = [*compress(terms, ~contains_it), term]
    design = Design(fit.data.only_rows(fit.used), terms, sum_to_zero=sstype == "3")
    solution = solve(design.rows(fitted), precision=design.precision())
    H = np.eye(design.width)[design.columns[term]]
    hypothesis = design.origins.hypothesis_in_u(H, np.zeros(len(H)))
    test = replace(solution.estimates(), scale=1.0).wald_test(*hypothesis)
    if test is None or not test.rank:
        return _Source(0.0, 0)
    return _Source(math.sqrt(test.rank * test.F), test.rank)


def _explained_by(columns: list[int], subset: Subset) -> _Source:
    """What these columns explain, beyond those that entered the fit before them."""
    chosen = set(columns)
    is_chosen = np.array([column in chosen for column in subset.kept], bool)
    projections = subset.projections()[is_chosen]
    return _Source(math.hypot(*projections), len(projections))


def _error(fit: LinearModelFit) -> _Source:
    return _Source(fit.variation.residual, fit.solution.degrees_of_freedom)


def _lack_of_fit(fit: LinearModelFit, error: _Source) -> list[_Line]:
    """The error split in two, if some rows have the same predictors."""
    pure = _pure_error(fit)
    if not 0 < pure.df < error.df:
        return []
    # √(a² − b²) as √(a − b)·√(a + b), which cannot overflow.
    norm = math.sqrt(max(error.norm - pure.norm, 0.0)) * math.sqrt(error.norm + pure.norm)
    lack = _Source(norm, error.df - pure.df)
    return [_Line(". Lack of fit", lack, pure), _Line(". Pure error", pure)]


def _pure_error(fit: LinearModelFit) -> _Source:
    """The variation among rows that have the same predictors, and so the same fitted value."""
    residuals = fit.residuals
    groups = np.zeros(len(residuals), np.intp)
    for factor in fit.design.factors.values():
        levels, codes = np.unique(factor.values[fit.rows], return_inverse=True)
        _, groups = np.unique(groups * len(levels) + codes, return_inverse=True)

    weights = np.ones(len(residuals)) if fit.weights is None else fit.weights
    totals = np.bincount(groups, weights)
    means = np.bincount(groups, weights * residuals) / np.where(totals > 0, totals, 1.0)
    return _Source(weighted_norm(residuals - means[groups], weights), len(residuals) - len(means))


def _table(lines: list[_Line]) -> Table:
    sums = np.square([line.source.norm for line in lines])
    dfs = np.array([line.source.df for line in lines], np.float64)
    F = np.full(len(lines), np.nan)
    p = np.full(len(lines), np.nan)
    for row, (_, source, error) in enumerate(lines):
        if error is not None:
            F[row] = np.divide(source.norm, error.norm) ** 2 * error.df / dfs[row]
            p[row] = f_tail(F[row], source.df, error.df)

    columns = {"SumSq": sums, "DF": dfs, "MeanSq": sums / dfs, "F": F, "pValue": p}
    return Table(columns, [line.name for line in lines], blank=("F", "pValue"))
