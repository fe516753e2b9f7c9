"""From a model's specification to its terms, and from the terms to named columns."""

import re
from collections.abc import Collection, Iterable, Sequence
from typing import Any

import numpy as np

from regress_compat._calling.options import matches
from regress_compat._errors import InputError, NoConstantWarning, RegressCompatWarning, warn
from regress_compat._functions.diagnostics.x2fx import MODELS, check_size, check_width, named_terms
from regress_compat._inputs.arrays import size_of
from regress_compat._inputs.conversion import as_floats
from regress_compat._inputs.labels import in_order_of, labels_of
from regress_compat._inputs.missing import is_clean, missing_rows
from regress_compat._models.base.dataset import Dataset
from regress_compat._models.base.points import Points
from regress_compat._models.terms.formula import as_specification, power_name
from regress_compat._models.terms.parser import is_formula, read_formula
from regress_compat._numerics.floats import EPS, Floats, Mask
from regress_compat._numerics.least_squares.rows import Rows
from regress_compat._numerics.term_origins import TermOrigins
from regress_compat._numerics.terms import (
    ColumnPart,
    Factor,
    Term,
    column_count,
    columns_of,
    constant_term,
    design_matrix,
    in_order,
    is_constant,
    variables_in,
    variables_in_any,
    with_power,
)

MODEL_NAMES = ("constant", *MODELS)
_MOST_POWER_IN_MATRIX = 99
_DATE = re.compile(r"\d{1,4}([-/.])\d\d?\1\d{1,4}")

_IDENTIFIER_LEVELS = 1000
_IDENTIFIER_SHARE = 0.9
"""A category with more levels than this, and more than this share of the rows, is an identifier.

Its fit would take minutes and explain nothing. Two rows to a level, as in paired data, still fit.
"""


def is_model_name(text: str) -> bool:
    """Whether this is "linear", "poly21" or another name of a model."""
    return len(matches(text, MODEL_NAMES)) == 1 or bool(re.fullmatch("poly[0-9]+", text.lower()))


def read_model(option: str, spec: Any, data: Dataset, intercept: bool = True) -> list[Term]:
    """The terms of a model's name, formula or matrix of powers. `intercept` is for a name."""
    spec = as_specification(spec)
    if isinstance(spec, str) and is_model_name(spec):
        terms = in_order(_without_powers_of_categories(_terms_of_name(spec, data), data))
        return terms if intercept else [term for term in terms if not is_constant(term)]
    if isinstance(spec, str) and not is_formula(spec):
        raise InputError(
            f"{option} must be 'constant', 'linear', 'interactions', 'purequadratic', "
            "'quadratic', 'polyijk', a formula such as 'y ~ x1 + x2', or a matrix of powers, "
            f"but it is {spec!r}."
        )
    return read_listed_terms(option, spec, data)


def read_listed_terms(option: str, spec: Any, data: Dataset) -> list[Term]:
    """The terms of a formula in MATLAB's order, or those of a matrix in the order of its rows."""
    if isinstance(spec, str):
        return read_formula(spec, data)
    return _without_powers_of_categories(_terms_of_matrix(option, spec, data), data)


def _without_powers_of_categories(terms: list[Term], data: Dataset) -> list[Term]:
    """The square of an indicator is that indicator. A term that is then repeated counts once."""
    for j, variable in enumerate(data.variables):
        if variable.is_categorical:
            terms = [with_power(term, j, min(term[j], 1)) for term in terms]
    return list(dict.fromkeys(terms))


def _terms_of_name(name: str, data: Dataset) -> list[Term]:
    count = len(data.variables)
    if name.lower().startswith("poly"):
        return _terms_of_polynomial(name, data)
    (name,) = matches(name, MODEL_NAMES)
    if name == "constant":
        return [constant_term(count)]
    return named_terms(name, data.predictors, count)


def _terms_of_polynomial(name: str, data: Dataset) -> list[Term]:
    """Each digit is a predictor's highest power, and the largest is the highest degree."""
    degrees = [int(digit) for digit in name.lower().removeprefix("poly")]
    if len(degrees) != len(data.predictors):
        raise InputError(
            f"{name!r} must have a digit for each of the {len(data.predictors)} predictors."
        )
    terms = [constant_term(len(data.variables))]
    for j, degree in zip(data.predictors, degrees, strict=True):
        raised = (with_power(term, j, power) for term in terms for power in range(degree + 1))
        terms = [term for term in raised if sum(term) <= max(degrees)]
        check_width(len(terms))
    return terms


def _terms_of_matrix(option: str, spec: Any, data: Dataset) -> list[Term]:
    count = len(data.variables)
    given = np.atleast_2d(as_floats(option, _in_order(spec, data)))
    powers = given
    if given.shape[1:] == (count - 1,):  # the response's column may be left out
        powers = np.insert(given, data.response, 0, axis=1)

    are_whole = np.isin(powers, range(_MOST_POWER_IN_MATRIX + 1)).all()
    if powers.shape[1:] != (count,) or powers[:, data.response].any() or not are_whole:
        raise InputError(
            f"as a matrix, {option} must hold whole powers, with a column for each of the {count} "
            f"variables and zeros in the response's, but it is {size_of(given)}."
        )
    return [tuple(row) for row in powers.astype(int).tolist()]


def _in_order(spec: Any, data: Dataset) -> Any:
    """A table of powers goes by the names of the variables."""
    response = data.names[data.response]
    names = [name for name in data.names if name != response or name in labels_of(spec)]
    return in_order_of(names, spec)


def _coded(codes: Floats, levels: list[int], coding: str) -> Factor:
    if coding == "full":
        return Factor(codes, levels)
    if coding == "reference":
        return Factor(codes, levels[1:])
    return Factor(codes, levels[:-1], levels[-1] if coding == "effects" else None)


class Design:
    """The columns of some terms, on the rows that have those terms' variables.

    A category has the levels that occur on those rows. The data's `coding` makes columns of them.

    Attributes
    ----------
    variables
        The positions of the variables that the terms use.
    used
        A mask of the rows in use, or None if that is all of them.
    columns
        The positions of each term's columns.
    origins
        What the terms subtract from years, timestamps and the like, before they multiply them.
    """

    def __init__(
        self,
        data: Dataset,
        terms: Sequence[Term],
        *,
        sum_to_zero: bool = False,
        as_matlab: bool = False,
        always_present: Collection[Term] | None = None,
    ) -> None:
        """With `sum_to_zero`, the effects of a category's levels are measured from their mean.

        `always_present` is as for `TermOrigins`. MATLAB subtracts no origins.
        """
        self.data = data
        self.terms = terms
        self.variables = variables_in_any(terms)
        self.used = data.used(self.variables)

        self._fitted_levels: dict[int, list[int]] = {}
        self.factors: dict[int, Factor] = {}
        for j in self.variables:
            values = data.variables[j].values
            self.factors[j] = Factor(values)
            if data.variables[j].is_categorical:
                self._fitted_levels[j] = self._levels_in_use(j)
                coding = "effects" if sum_to_zero else data.coding
                self.factors[j] = _coded(values, self._fitted_levels[j], coding)

        self.columns: dict[Term, range] = {}
        self.width = 0
        for term in terms:
            end = self.width + column_count(term, self.factors)
            self.columns[term] = range(self.width, end)
            self.width = end
        check_size(terms, self.factors, data.count, self.width, lambda j: repr(data.names[j]))
        self.origins = self.origins_for(() if as_matlab else always_present)

    def origins_for(self, always_present: Collection[Term] | None) -> TermOrigins:
        return TermOrigins(self.terms, self.factors, self.used, always_present)

    @property
    def has_constant(self) -> bool:
        return constant_term(len(self.data.variables)) in self.columns

    def varying_columns(self, terms: Iterable[Term]) -> list[int]:
        """The columns of these terms, other than the constant."""
        return [column for term in terms if any(term) for column in self.columns[term]]

    def matrix(self, *, about_zero: bool = False) -> Floats:
        """The columns, on every row of the data. `about_zero` leaves the origins in."""
        if not self.width:
            raise InputError("the model has no coefficients to estimate.")
        origins = None if about_zero else self.origins.of_terms
        matrix = design_matrix(self.terms, self.factors, self.data.count, origins)
        has_products = max(map(sum, self.terms)) > 1
        if has_products and not is_clean(matrix):
            missing_rows("the design", matrix)  # refuses a product that has overflowed
        return matrix

    def matlabs_matrix(self) -> Floats | None:
        """The columns that MATLAB would make, if they are other than ours."""
        return self.matrix(about_zero=True) if self.origins else None

    def rows(self, y: Floats | None = None) -> Rows:
        """The least-squares problem of the response, or of another y."""
        response = self.data.y if y is None else y
        return Rows(self.matrix(), response[None], self.data.weights, self.used)

    def precision(self) -> Floats | float:
        """The relative rounding error of each column: that of its most coarsely stored variable."""
        stored = {j: self.data.variables[j].precision for j in self.variables}
        if max(stored.values(), default=EPS) <= EPS:
            return self.origins.precision(EPS)
        precision = np.empty(self.width)
        for term, columns in self.columns.items():
            precision[columns] = max((stored[j] for j in variables_in(term)), default=EPS)
        return self.origins.precision(precision)

    def at(self, points: Points) -> Floats:
        """The design at new points. A level on which the model was not fitted is refused."""
        for j in self._fitted_levels:
            unknown = points.values[j][self._has_unknown_level(j, points.values[j])]
            if unknown.size:
                variable = self.data.variables[j]
                raise variable.unknown_level(variable.levels[int(unknown[0])])
        factors = {j: self.factors[j]._replace(values=points.values[j]) for j in self.variables}
        return design_matrix(self.terms, factors, points.size, self.origins.of_terms)

    def rows_with_unknown_levels(self) -> Mask:
        """The rows of the data with a level that no row in use has."""
        unknown = np.zeros(self.data.count, bool)
        for j in self._fitted_levels:
            unknown |= self._has_unknown_level(j, self.factors[j].values)
        return unknown

    def names(self) -> list[str]:
        """The name of each column, such as Weight:Year_76."""
        names = []
        for term in self.terms:
            for parts in columns_of(term, self.factors):
                names.append(":".join(map(self._name_of, parts)) or "(Intercept)")
        return names

    def warn_of_base_levels(self) -> None:
        """With no constant, MATLAB still gives a category's first level no column."""
        alone = [variables_in(term)[0] for term in self.terms if sum(term) == 1]
        categories = [j for j in alone if self.data.variables[j].is_categorical]
        if categories and self.data.coding == "reference":
            message = (
                f"with no constant, the first level of {self.data.names[categories[0]]} is held "
                "at 0. To fit every level, keep the constant."
            )
            warn(NoConstantWarning(message))

    def warn_of_dates(self) -> None:
        """The readers give dates as text, and text is a category."""
        for j, levels in self._fitted_levels.items():
            variable = self.data.variables[j]
            is_one_for_each_row = len(levels) > _IDENTIFIER_SHARE * self.data.count
            if is_one_for_each_row and all(_DATE.match(variable.level_names[k]) for k in levels):
                message = (
                    f"{variable.name} holds dates as text, so each date gets its own coefficient. "
                    "For a trend, convert them to numbers first, such as days since the first."
                )
                warn(RegressCompatWarning(message))

    def _name_of(self, part: ColumnPart) -> str:
        variable = self.data.variables[part.variable]
        if part.level is None:
            return power_name(variable.name, part.power)
        return f"{variable.name}_{variable.level_names[part.level]}"

    def _has_unknown_level(self, j: int, codes: Floats) -> Mask:
        return ~np.isnan(codes) & ~np.isin(codes, self._fitted_levels[j])

    def _levels_in_use(self, j: int) -> list[int]:
        variable = self.data.variables[j]
        codes = variable.values if self.used is None else variable.values[self.used]
        levels = np.flatnonzero(np.bincount(codes.astype(np.intp)))
        if len(levels) > max(_IDENTIFIER_LEVELS, _IDENTIFIER_SHARE * len(codes)):
            raise InputError(
                f"the categorical variable {variable.name!r} has {len(levels):,} levels in "
                f"{len(codes):,} rows, so the design would have a column for nearly every row. "
                "If it is an identifier, leave it out with a formula or PredictorVars."
            )
        return list(map(int, levels))
