"""`x2fx` and `leverage`, and the limits on the size of any design."""

import math
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from regress_compat._calling.declaration import public
from regress_compat._calling.options import is_skipped
from regress_compat._errors import ConditioningWarning, InputError, warn
from regress_compat._fitting.linear import warn_of_unused_columns
from regress_compat._inputs.arrays import as_matrix, as_vector, is_column, size_of
from regress_compat._inputs.conversion import as_floats, as_reals, precision_of
from regress_compat._inputs.frames import frame_columns, is_series, is_table, read_column
from regress_compat._inputs.labels import column_names
from regress_compat._inputs.missing import complete_rows, missing_rows, refuse_tiny
from regress_compat._inputs.scalars import as_choice
from regress_compat._inputs.selection import as_positions
from regress_compat._numerics.floats import Floats, Mask
from regress_compat._numerics.least_squares.rows import Rows
from regress_compat._numerics.least_squares.solution import solve
from regress_compat._numerics.term_origins import TermOrigins
from regress_compat._numerics.terms import (
    Factor,
    Factors,
    Origins,
    Term,
    column_count,
    design_matrix,
    second_order,
    variables_in_any,
)

MOST_COLUMNS = 10_000
"""A fit holds several p × p matrices, and at this width each takes 800 MB."""

MOST_CELLS = 500_000_000
_MOST_GROWTH = 10
"""A design may take 4 GB, or more if that is at most `_MOST_GROWTH` times the size of its data."""

_MOST_LOST_DIGITS = 10
"""Of a float's 16 digits, this leaves a fit 6."""


class NamedModel(NamedTuple):
    """What a model has besides the constant and the linear terms."""

    products: bool
    squares: bool


MODELS = {
    "linear": NamedModel(products=False, squares=False),
    "interactions": NamedModel(products=True, squares=False),
    "quadratic": NamedModel(products=True, squares=True),
    "purequadratic": NamedModel(products=False, squares=True),
    "additive": NamedModel(products=False, squares=False),
}


@public("D")
def x2fx(
    X: ArrayLike,
    model: str | ArrayLike = "linear",
    categ: Any = None,
    catlevels: ArrayLike | None = None,
) -> Floats:
    """Make a design matrix from the columns of X.

    ::

        D = x2fx(X, model)
        D = x2fx(X, model, categ, catlevels)

    The columns are the constant, those of X, their products (1,2), (1,3), …, (2,3), …, and their
    squares, as far as the model has them.

    Parameters
    ----------
    X : array_like, shape (n, p)
        The predictors.
    model : str or array_like, default "linear"
        "linear", "interaction", "quadratic" or "purequadratic"; or a matrix of powers, with a row
        for each term and a column for each predictor.
    categ : mask, names or numbers from 1, optional
        The categorical columns. Each gets an indicator for every level but its last.
    catlevels : array_like, optional
        How many levels each of them has. Their values must then be level numbers from 1.

    Returns
    -------
    D : ndarray
        The design, with a row for each row of X.

    See Also
    --------
    leverage, regstats, fitlm

    Examples
    --------
    >>> x2fx([[2, 3]], "quadratic")
    array([[1., 2., 3., 6., 4., 9.]])
    """
    matrix = as_matrix("X", X)
    width = matrix.shape[1]
    factors = [Factor(column) for column in matrix.T]
    categorical = as_positions("categ", categ, width, column_names(X, width))

    if is_skipped(catlevels):
        for j in categorical:
            factors[j] = _by_distinct_values(_column_as_stored(X, j, matrix), matrix[:, j])
    else:
        level_counts = as_vector("catlevels", catlevels)
        if len(level_counts) != len(categorical):
            raise InputError(
                f"catlevels must have a value for each of the {len(categorical)} columns in "
                f"categ, but it has {len(level_counts)}."
            )
        for j, level_count in zip(categorical, level_counts, strict=True):
            factors[j] = _by_level_numbers(matrix[:, j], j, level_count)
    terms = read_terms(model, factors)
    _warn_of_rounded_powers(TermOrigins(terms, factors, None, always_present=()))
    return expand(factors, terms)


def _warn_of_rounded_powers(origins: TermOrigins) -> None:
    if origins.lost_digits > _MOST_LOST_DIGITS:
        message = (
            "X lies so far from zero that a fit to its powers or products may keep under 6 digits. "
            "Subtract each column's mean first, or use fitlm, which does."
        )
        warn(ConditioningWarning(message))


@public("h")
def leverage(data: ArrayLike, model: str | ArrayLike = "linear") -> Floats:
    """The leverage of each row: the diagonal of the hat matrix of ``x2fx(data, model)``.

    ::

        h = leverage(data)
        h = leverage(data, model)

    Parameters
    ----------
    data : array_like, shape (n, p)
        The predictors, with no column of ones.
    model : str or array_like, default "linear"
        The terms, as for `x2fx`.

    Returns
    -------
    h : ndarray, shape (n,) or (n, 1)
        The leverages, with NaN for a row that has a missing value. If `data` is one column of
        shape (n, 1), so are they.

    See Also
    --------
    x2fx, regstats

    Examples
    --------
    >>> leverage([1, 2, 3]).round(4)
    array([0.8333, 0.3333, 0.8333])
    """
    stored = as_reals("data", data)
    matrix = as_matrix("data", stored)
    design, origins = model_design(matrix, model, complete_rows(missing_rows("data", matrix)))
    used = complete_rows(missing_rows("the design", design))
    refuse_tiny("the design", design)

    no_response = np.zeros((1, len(design)))
    precision = float(np.max(precision_of(data, stored)))
    rows = Rows(design, no_response, used=used)
    fit = solve(rows, precision=origins.precision(precision), leverages=True)
    warn_of_unused_columns("the design", fit.columns, fit.width)
    return fit.leverages()[:, None] if is_column(stored) else fit.leverages()


def model_design(
    matrix: Floats, model: Any, used: Mask | None = None, *, about_zero: bool = False
) -> tuple[Floats, TermOrigins]:
    """The design of a model of numeric columns, about origins that suit the rows in use."""
    factors = [Factor(column) for column in matrix.T]
    terms = read_terms(model, factors)
    origins = TermOrigins(terms, factors, used, always_present=() if about_zero else None)
    return expand(factors, terms, origins.of_terms), origins


def read_terms(model: Any, factors: list[Factor]) -> list[Term]:
    """The terms of a named model, or of a matrix of powers."""
    width = len(factors)
    if isinstance(model, str) or is_skipped(model):
        terms = named_terms(as_choice("model", model, MODELS), range(width), width)
        categorical = [j for j, factor in enumerate(factors) if factor.coded_levels is not None]
        return [term for term in terms if all(term[j] < 2 for j in categorical)]

    powers = as_floats("model", model)
    if powers.ndim < 2 and width in (1, powers.size):
        powers = powers.reshape(-1, width)
    if powers.shape[1:] != (width,) or not np.isfinite(powers).all():
        raise InputError(
            f"a matrix of powers must be finite and have {width} columns, "
            f"but it is {size_of(powers)}."
        )
    return [tuple(row) for row in powers.tolist()]


def named_terms(name: str, variables: Sequence[int], count: int) -> list[Term]:
    """The terms of one of the `MODELS`, in some of `count` variables."""
    products, squares = MODELS[name]
    check_width(math.comb(len(variables), 2) if products else len(variables))
    return second_order(variables, count, products=products, squares=squares)


def expand(factors: list[Factor], terms: list[Term], origins: Origins | None = None) -> Floats:
    """The design of these terms."""
    row_count = len(factors[0].values)
    width = sum(column_count(term, factors) for term in terms)
    check_size(terms, factors, row_count, width, name_of=lambda j: f"column {j + 1}")
    return design_matrix(terms, factors, row_count, origins)


def check_width(width: int) -> None:
    """Refuse a model with too many terms, before they are listed."""
    if width > MOST_COLUMNS:
        raise InputError(
            f"the model would have {width:,} columns or more; the limit is {MOST_COLUMNS:,}."
        )


def check_size(
    terms: Sequence[Term],
    factors: Factors,
    row_count: int,
    width: int,
    name_of: Callable[[int], str],
) -> None:
    """Refuse a design that is too large to hold, and name the variable that is most to blame."""
    if width <= MOST_COLUMNS and row_count * width <= MOST_CELLS:
        return
    variables = variables_in_any(terms)
    if width <= min(MOST_COLUMNS, _MOST_GROWTH * len(variables)):
        return

    message = (
        f"the design would have {row_count:,} rows and {width:,} columns; "
        f"the limit is {MOST_COLUMNS:,} columns and {MOST_CELLS:,} values."
    )
    column_counts = {j: len(factors[j].coded_levels or ()) for j in variables}
    if not any(column_counts.values()):
        raise InputError(f"{message} Choose a model with fewer terms.")
    widest = max(variables, key=column_counts.__getitem__)
    raise InputError(
        f"{message} The categorical variable {name_of(widest)} has "
        f"{column_counts[widest] + 1:,} levels. Leave it out, or merge some of its levels."
    )


def _column_as_stored(X: Any, j: int, matrix: Floats) -> Any:
    """Column j before it became floats, which cannot tell long identifiers apart."""
    if is_table(X):
        return _column_as_stored(frame_columns(X)[j][1], 0, matrix[:, j : j + 1])
    if is_series(X):
        return read_column(X)
    stored = np.array(X, object) if isinstance(X, list | tuple) else np.asarray(X)
    return stored.reshape(matrix.shape)[:, j]


def _by_distinct_values(stored: Any, floats: Floats) -> Factor:
    present = ~np.isnan(floats)
    levels, positions = np.unique(stored[present], return_inverse=True)
    codes = np.full(len(floats), np.nan)
    codes[present] = positions
    return Factor(codes, coded_levels=range(len(levels) - 1))


def _by_level_numbers(values: Floats, column: int, level_count: float) -> Factor:
    present = values[~np.isnan(values)]
    is_allowed = 1 <= level_count <= MOST_COLUMNS
    if not (is_allowed and np.isin(present, np.arange(1, level_count + 1)).all()):
        raise InputError(
            f"with catlevels, column {column + 1} must hold whole numbers "
            f"from 1 to {level_count:g}."
        )
    return Factor(values - 1, coded_levels=range(int(level_count) - 1))
