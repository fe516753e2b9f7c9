"""Model terms, and the design matrices that they make.

A term is a tuple with the power of each variable. Among the variables (a, b, c), the constant is
(0, 0, 0), the product a:c is (1, 0, 1), and b² is (0, 2, 0).
"""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations, compress, product
from typing import NamedTuple, TypeAlias

import numpy as np

from regress_compat._numerics.floats import Floats, Mask

Term: TypeAlias = tuple[float, ...]
Origins: TypeAlias = Mapping[Term, Mapping[int, tuple[float, float]]]
"""The origin and the unit in which some terms take their variables. `term_origins` chooses."""


class Factor(NamedTuple):
    """A variable as the design uses it.

    Attributes
    ----------
    values
        Its numbers or, if it is categorical, the code of each row's level. NaN is missing.
    coded_levels
        The codes of the levels that get a column of 0 and 1. None for a numeric variable.
    contrast_level
        If given, rows of this level get −1 in all those columns, so that the effects sum to zero.
    """

    values: Floats
    coded_levels: Sequence[int] | None = None
    contrast_level: int | None = None


Factors: TypeAlias = Mapping[int, Factor] | Sequence[Factor]
"""The factor of each variable, by the variable's position in a term."""


class ColumnPart(NamedTuple):
    """One of the vectors whose product is a column: a variable's power, or a level's indicator."""

    variable: int
    power: float
    level: int | None
    origin: float = 0.0
    unit: float = 1.0


def constant_term(count: int) -> Term:
    return (0,) * count


def is_constant(term: Term) -> bool:
    return not any(term)


def product_of(variables: Iterable[int], count: int) -> Term:
    """The product of some of `count` variables. A repeated variable gets a higher power."""
    powers = [0] * count
    for variable in variables:
        powers[variable] += 1
    return tuple(powers)


def variables_in(term: Term) -> list[int]:
    return list(compress(range(len(term)), term))


def variables_in_any(terms: Iterable[Term]) -> list[int]:
    return [j for j, powers in enumerate(zip(*terms, strict=True)) if any(powers)]


def with_power(term: Term, variable: int, power: float) -> Term:
    return (*term[:variable], power, *term[variable + 1 :])


def second_order(
    variables: Sequence[int], count: int, *, products: bool, squares: bool
) -> list[Term]:
    """The constant, the linear terms, the products of pairs, and the squares, in that order."""
    terms = [constant_term(count)]
    terms += [product_of([j], count) for j in variables]
    if products:
        terms += [product_of(pair, count) for pair in combinations(variables, 2)]
    if squares:
        terms += [product_of([j, j], count) for j in variables]
    return terms


def in_order(terms: Iterable[Term]) -> list[Term]:
    """MATLAB's order: by degree, products before powers, and then as the variables come."""
    by_variables = sorted(set(terms), reverse=True)
    return sorted(by_variables, key=lambda term: (sum(term), max(term, default=0)))


def containment(terms: Sequence[Term], *, same_powers: bool = False) -> Mask:
    """A matrix whose entry [i, k] says whether term k contains term i, as a:b contains a and a:b.

    a² contains a, unless `same_powers` is set.
    """
    compare = np.equal if same_powers else np.greater_equal
    contains = np.ones((len(terms), len(terms)), bool)
    for powers in np.array(terms).T:
        has_variable = powers > 0
        contains[has_variable] &= compare(powers, powers[has_variable, None])
    return contains


def columns_of(
    term: Term, factors: Factors, origins: Origins | None = None
) -> Iterator[tuple[ColumnPart, ...]]:
    """The parts of each column of a term. As in MATLAB, the first variable varies fastest."""
    own_origins = origins.get(term, {}) if origins else {}
    choices = []
    for j in reversed(variables_in(term)):
        frame = own_origins.get(j, (0.0, 1.0))
        choices.append([ColumnPart(j, term[j], level, *frame) for level in _levels(factors[j])])
    return (parts[::-1] for parts in product(*choices))


def column_count(term: Term, factors: Factors) -> int:
    return math.prod(len(_levels(factors[j])) for j in variables_in(term))


def design_matrix(
    terms: Sequence[Term], factors: Factors, row_count: int, origins: Origins | None = None
) -> Floats:
    """The columns of each term in turn. A missing value spreads to the columns that use it."""
    all_parts = [parts for term in terms for parts in columns_of(term, factors, origins)]
    columns = np.empty((len(all_parts), row_count))
    for column, parts in zip(columns, all_parts, strict=True):
        column[:] = part_values(parts[0], factors) if parts else 1.0
        for part in parts[1:]:
            column *= part_values(part, factors)
    return columns.T


def _levels(factor: Factor) -> Sequence[int | None]:
    return [None] if factor.coded_levels is None else factor.coded_levels


def part_values(part: ColumnPart, factors: Factors) -> Floats:
    factor = factors[part.variable]
    if part.level is None:
        values = (factor.values - part.origin) / part.unit if part.origin else factor.values
        return values if part.power == 1 else values**part.power

    indicator = 0 * factor.values  # 0, or NaN where the level is missing
    indicator += factor.values == part.level
    if factor.contrast_level is not None:
        indicator -= factor.values == factor.contrast_level
    return indicator
