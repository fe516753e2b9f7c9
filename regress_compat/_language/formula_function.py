"""A formula of named coefficients, such as "b1*exp(b2*x)", as a model function."""

import re
from collections.abc import Callable, Collection, Sequence
from typing import Any, Self

from regress_compat._calling.stored import Stored
from regress_compat._errors import InputError, quiet
from regress_compat._inputs.arrays import as_vector, size_of
from regress_compat._inputs.conversion import as_floats, as_reals
from regress_compat._language.binding import BoundModel, for_each_row
from regress_compat._language.expression import (
    Expression,
    bind_expression,
    oriented_like,
    variables_of,
)
from regress_compat._numerics.floats import Floats


class FormulaFunction(Stored):
    """A formula of named coefficients and columns, as a function `f(beta, X)`.

    `fitnlm` and `nlinfit` make one from text such as "b1*exp(b2*x)". In it, `*`, `/` and `^` act on
    each element.

    Parameters
    ----------
    text : str
        The formula, without its response.
    columns : sequence of str
        The names of all the columns of X.
    order : sequence of str, optional
        The coefficients in the order wanted. By default they are sorted, with b2 before b10.

    Attributes
    ----------
    coefficients : list of str
        The names that are not columns. One name that is indexed, as in "b(1)*x", stands for all.
    columns : list of str
        The columns that the formula uses.
    positions : list of int
        Where they are in X, counting from 0.
    expression : Expression
        The formula as a function of its coefficients and then its columns.

    See Also
    --------
    Expression, fitnlm

    Examples
    --------
    >>> f = FormulaFunction("a + b*t^2", ["t"])
    >>> f([1, 2], [1, 2, 3])
    array([ 3.,  9., 19.])
    """

    coefficients: list[str]
    columns: list[str]
    positions: list[int]
    expression: Expression

    def __init__(self, text: str, columns: Sequence[str], order: Sequence[str] = ()) -> None:
        is_indexed = variables_of(text)
        self.coefficients = _coefficients_in_order(is_indexed.keys(), columns, order)
        self.columns = [name for name in columns if name in is_indexed]
        self.positions = [columns.index(name) for name in self.columns]

        scalars = [name for name in self.coefficients if not is_indexed[name]]
        self._takes_vector = len(self.coefficients) == 1 and not scalars
        # Among several coefficients, one with brackets after it is an unknown function.
        first = self.coefficients if self._takes_vector else scalars
        self.expression = Expression(text, [*first, *self.columns], None, scalars, vectorize=True)

    @quiet
    def __call__(self, beta: Any, X: Any) -> Any:
        values = self.bind(X)(as_vector("beta", beta))
        return oriented_like([as_reals("beta", beta), as_reals("X", X)], values)

    def bind(self, X: Any) -> Callable[[Floats], Any]:
        """Fix the data, for quick repeated calls such as a fit makes.

        Parameters
        ----------
        X : array_like
            A row for each observation.

        Returns
        -------
        function
            From a 1-D array of coefficients to a value for each observation.

        See Also
        --------
        FormulaFunction.bind_jacobian, Expression.bind

        Examples
        --------
        >>> FormulaFunction("a*t", ["t"]).bind([1, 2])(np.array([3.0]))
        array([3., 6.])
        """
        return bind_formula(self, X).values

    def bind_jacobian(self, X: Any) -> Callable[[Floats], Floats] | None:
        """Fix the data, and get the exact derivatives by the coefficients.

        Parameters
        ----------
        X : array_like
            A row for each observation.

        Returns
        -------
        function or None
            As from `Expression.bind_jacobian`, with a column for each observation.

        See Also
        --------
        FormulaFunction.bind

        Examples
        --------
        >>> FormulaFunction("a*t", ["t"]).bind_jacobian([1, 2])(np.array([3.0]))
        array([[1., 2.]])
        """
        return bind_formula(self, X).jacobian

    def __repr__(self) -> str:
        return repr(self.expression)

    def _to_stored(self) -> dict[str, Any]:
        """The four attributes, and `takes_vector`: whether the one coefficient is indexed."""
        return {name.lstrip("_"): value for name, value in vars(self).items()}

    @classmethod
    def _from_stored(cls, data: dict[str, Any]) -> Self:
        attributes = dict(data)
        attributes["_takes_vector"] = attributes.pop("takes_vector")
        return super()._from_stored(attributes)

    def _as_matrix(self, X: Any) -> Floats:
        matrix = as_floats("X", X)
        is_row_of_one_predictor = self.positions == [0] and matrix.shape[:1] == (1,)
        if matrix.ndim < 2 or is_row_of_one_predictor:
            matrix = matrix.reshape(-1, 1)
        if max(self.positions, default=0) >= matrix.shape[1]:
            raise InputError(f"the formula uses {self.columns[-1]}, but X is {size_of(matrix)}.")
        return matrix

    def _as_arguments(self, beta: Floats) -> Any:
        if self._takes_vector:
            return (beta,)
        if len(beta) != len(self.coefficients):
            listed = ", ".join(self.coefficients)
            raise InputError(
                f"the formula has the coefficients {listed}, but {len(beta)} values are given."
            )
        return beta.flat  # which is quicker to unpack than the array


def bind_formula(formula: FormulaFunction, X: Any) -> BoundModel:
    """The functions of `bind` and `bind_jacobian`, which share their work."""
    matrix = formula._as_matrix(X)
    bound = bind_expression(formula.expression, *[matrix[:, j] for j in formula.positions])
    return for_each_row(bound, len(matrix), formula._as_arguments)


def _coefficients_in_order(
    variables: Collection[str], columns: Sequence[str], order: Sequence[str]
) -> list[str]:
    """The variables that are not columns. An `order` of other names only relabels them."""
    coefficients = sorted(set(variables) - set(columns), key=_natural_key)
    if set(order) == set(coefficients):
        return list(dict.fromkeys(order))
    for given, own in zip(order, coefficients, strict=False):
        if given != own and given in variables:
            listed = ", ".join(coefficients)
            raise InputError(
                f"CoefficientNames must be the formula's own ({listed}) in any order, or all new."
            )
    return coefficients


def _natural_key(name: str) -> list[str]:
    """A key that sorts b2 before b10."""
    return [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", name)]
