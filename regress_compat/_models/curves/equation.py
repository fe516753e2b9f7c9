"""A model for `fit` in any of its forms, as one thing that can be evaluated."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np

from regress_compat._errors import InputError
from regress_compat._functions.nonlinear.model_function import ModelFunction
from regress_compat._inputs.arrays import size_of
from regress_compat._language.binding import BoundModel, for_each_row
from regress_compat._language.expression import (
    Expression,
    acts_on_each_row,
    bind_expression,
)
from regress_compat._language.partial_derivatives import partial_derivative
from regress_compat._models.curves.interpolants.kinds import InterpolantKind
from regress_compat._models.curves.library import LibraryModel
from regress_compat._numerics.floats import Floats
from regress_compat._numerics.frame import InX
from regress_compat._numerics.nonlinear.problem import Predict

Names = tuple[str, ...]

_one_by_one = attrgetter("flat")
_BLOCK = 1 << 15
"""Rows are evaluated so many at a time, so that a formula's temporary arrays stay in the cache."""


class Roles(NamedTuple):
    """The names that the user gave to each role. An empty one is left to the model."""

    coefficients: Names = ()
    problem: Names = ()
    independent: Names = ()

    def in_order(self) -> list[str]:
        """The arguments of the model's function."""
        return [*self.coefficients, *self.problem, *self.independent]


@dataclass(frozen=True)
class Equation:
    """A model.

    Attributes
    ----------
    formula, roles
        The text to show, and all the names.
    function
        It takes the coefficients, the problem parameters and the independent variables.
    terms
        Those of a linear model, which take the last two kinds of argument. Each has its text
        as `body`.
    in_x
        How the coefficients follow a change of origin or unit, if that is known.
    name, library
        Those of a library model.
    interpolant
        The kind of an interpolant or a smoother, which has no `function`.
    """

    formula: str
    roles: Roles
    function: Callable[..., Any]
    terms: Sequence[Any] = ()
    in_x: InX | None = None
    name: str = ""
    library: LibraryModel | None = None
    interpolant: InterpolantKind | None = None

    @property
    def method(self) -> str:
        """MATLAB's name for the way in which it is fitted."""
        if self.interpolant:
            return self.interpolant.method
        return "LinearLeastSquares" if self.terms else "NonlinearLeastSquares"

    def heading(self) -> str:
        """The first line of MATLAB's display."""
        if self.interpolant:
            return f"{self.interpolant.heading}:"
        kind = "Linear model" if self.terms else "General model"
        return f"{kind} {self.name}:" if self.name else f"{kind}:"

    def at(self, points: Floats, problem: Floats) -> ModelFunction:
        """The model at these points, one a row, as a function of the coefficients."""
        return self.with_jacobian_at(points, problem)[0]

    def with_jacobian_at(
        self, points: Floats, problem: Floats
    ) -> tuple[ModelFunction, Predict | None]:
        """The same, and its exact Jacobian (p × n) if the model is text that has one."""
        parts = [self._bound_to(block, problem) for block in self._blocks(points)]
        shape = (len(points),)
        model = ModelFunction(_joined([part.values for part in parts], shape), (), shape)
        jacobians = [part.jacobian for part in parts if part.jacobian]
        if not jacobians:
            return model, None
        return model, _joined(jacobians, (len(self.roles.coefficients), *shape))

    def derivative(self, points: Floats, constants: Floats, orders: Sequence[int]) -> Floats | None:
        """The exact derivative by the variables, if the model is text that has one."""
        if not isinstance(self.function, Expression):
            return None
        values = partial_derivative(self.function, _fixed_arguments(points, constants), orders)
        return None if values is None else np.full(len(points), values)

    def design(self, points: Floats, problem: Floats) -> Floats:
        """The columns of a linear model, n × p."""
        fixed = _fixed_arguments(points, problem)
        columns = np.empty((len(self.terms), len(points)))
        for column, term in zip(columns, self.terms, strict=True):
            values = (
                term.bind(*fixed)() if isinstance(term, Expression) else np.squeeze(term(*fixed))
            )
            if values.shape not in ((), column.shape):
                raise InputError(
                    f"the term {term.body!r} must give a column of {len(column)} values, "
                    f"but it gives {size_of(values)}."
                )
            column[:] = values
        return columns.T

    def _blocks(self, points: Floats) -> list[Floats]:
        """Only text can show that it ignores the other rows, which x − mean(x) does not."""
        if len(points) <= _BLOCK or not isinstance(self.function, Expression):
            return [points]
        if not acts_on_each_row(self.function, points.shape[1]):
            return [points]
        return [points[first : first + _BLOCK] for first in range(0, len(points), _BLOCK)]

    def _bound_to(self, points: Floats, problem: Floats) -> BoundModel:
        function = self.function
        fixed = _fixed_arguments(points, problem)
        if isinstance(function, Expression):
            bound = bind_expression(function, *fixed)
        else:
            bound = BoundModel(lambda *coefficients: function(*coefficients, *fixed), None)
        return for_each_row(bound, len(points), _one_by_one)


def _fixed_arguments(points: Floats, problem: Floats) -> list[Any]:
    """The problem parameters and the variables, which the model must not change."""
    variables = np.ascontiguousarray(points.T).view()
    variables.flags.writeable = False
    return [*problem.flat, *variables]


def _joined(parts: list[Predict], shape: tuple[int, ...]) -> Predict:
    """The function whose result is those of the blocks, side by side."""
    if len(parts) == 1:
        return parts[0]

    def whole(coefficients: Floats) -> Floats:
        result = np.empty(shape)
        for number, part in enumerate(parts):
            result[..., number * _BLOCK : (number + 1) * _BLOCK] = part(coefficients)
        return result

    return whole
