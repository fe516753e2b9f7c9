"""Finding the row that was left out.

Where there are too many rows to refit without each, a linear fit points out the likely ones. Let
row i have the predictors x, the residual r and the leverage h, and let d = r/(1 − h). Without it,

    the coefficients change by −(XᵀX)⁻¹x·d,    and the sum of squared errors by −r·d.
"""

from collections.abc import Callable, Iterator

import numpy as np

from regress_compat._numerics.floats import Floats
from regress_compat._numerics.least_squares.rows import Rows
from regress_compat._numerics.least_squares.solution import solve
from regress_compat._verification.causes.iterations import is_iterative, is_just_short
from regress_compat._verification.causes.search import Search, without_row
from regress_compat._verification.matching.comparison import Comparison
from regress_compat._verification.matching.curves import possible_designs
from regress_compat._verification.result import Cause

_MOST_NAMED = 5
_MOST_RANKED = 20
"""With few printed digits several rows rank alike, so more than the first is tried."""


def row_left_out(search: Search) -> Iterator[Cause]:
    for row in _rows_that(search, lambda refit: refit.matches):
        yield Cause("row", row, f"Row {row} (counting from 1) was left out.")


def row_left_out_and_stopped_short(search: Search) -> Iterator[Cause]:
    """Two programs seldom end an iteration at the same last digits."""
    if not is_iterative(search.outputs):
        return
    for row in _rows_that(search, is_just_short):
        description = (
            f"Row {row} (counting from 1) was left out. Without it only last digits differ, "
            "which depend on where the iteration stops."
        )
        yield Cause("row", row, description)


def _rows_that(search: Search, explains: Callable[[Comparison], bool]) -> Iterator[int]:
    """The rows, from 1, without which the fit passes a test."""
    rows = range(search.count) if search.count <= search.refits else _likely_rows(search)
    named = 0
    for row in rows:
        if search.out_of_time or named == _MOST_NAMED:
            return
        data = {slot: without_row(value, row) for slot, value in search.data.items()}
        refit = search.refit(search.call.with_arguments(data))
        if refit is not None and explains(refit):
            named += 1
            yield row + 1


def _likely_rows(search: Search) -> list[int]:
    """The best by the formulas, and in any case the two ends, where headers and test points are."""
    arrays = [array.reshape(search.count, -1) for array in search.fitted_data().values()]
    rankings = (_ranking(search, X, y) for X, y in possible_designs(search.call, arrays))
    ranked = next(filter(None, rankings), [])

    most = min(search.refits, _MOST_RANKED) if ranked else search.refits
    from_ends = [row for step in range(most) for row in (step, search.count - 1 - step)]
    rows = list(dict.fromkeys([*ranked[:1], *from_ends[:2], *ranked, *from_ends]))[:most]
    which = "likeliest" if ranked else "first and last"
    search.notes.append(
        f"Of the {search.count:,} rows, only the {len(rows)} {which} were tried "
        "as the one left out."
    )
    return rows


def _ranking(search: Search, X: Floats, y: Floats) -> list[int]:
    """The rows whose absence comes closest to the printout. None, if this is not the call's fit."""
    complete = np.flatnonzero(np.isfinite(y) & np.isfinite(X).all(axis=1))
    if len(complete) < X.shape[1] + 2 or search.out_of_time:
        return []
    if len(complete) < len(y):
        X = X[complete]
        y = y[complete]

    comparison = search.comparison
    distances = np.zeros(len(y))
    for with_all_rows, without_each in _statistics(X, y):
        found = np.flatnonzero(np.isclose(comparison.computed, with_all_rows, rtol=1e-8, atol=0))
        if len(found):
            gaps = without_each - comparison.printed[found[0]]
            distances += (gaps / comparison.tolerances[found[0]]) ** 2
    return complete[np.argsort(distances)[:_MOST_RANKED]].tolist() if distances.any() else []


def _statistics(X: Floats, y: Floats) -> Iterator[tuple[float, Floats]]:
    """Each coefficient, then ‖r‖, s², R² and F: with all the rows, and without each."""
    fit = solve(Rows(X, y[None]), leverages=True)
    n = len(y)
    r = fit.residuals()[0]
    d = r / (1 - fit.leverages())
    inverse = fit.covariance_factor @ fit.covariance_factor.T  # (XᵀX)⁻¹
    for b, inverse_row in zip(fit.coefficients[0], inverse, strict=True):
        yield b, b - (X @ inverse_row) * d

    # In each of these, the first entry is for all the rows.
    offsets = y - y.mean()
    sse = r @ r - np.append(0.0, r * d)
    sst = offsets @ offsets - np.append(0.0, offsets**2 * n / (n - 1))
    dfe = fit.degrees_of_freedom - np.append(0, np.ones(n))
    variance = sse / dfe
    F = (sst - sse) / (fit.rank - 1) / variance
    for statistic in (np.sqrt(sse), variance, 1 - sse / sst, F):
        yield statistic[0], statistic[1:]
