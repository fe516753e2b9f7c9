"""The stages joined: from the text of a function to closures for its value and its Jacobian.

A text is compiled for the kinds of value that it is given, and each result is cached, since scripts
fit one model over and over.
"""

import math
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from regress_compat._errors import InputError, quiet
from regress_compat._language import tree
from regress_compat._language.compiler import Evaluate, Frame, compile_steps
from regress_compat._language.derivatives import Differentiator, expand_to, is_differentiable
from regress_compat._language.graph import MOST_DEPTH, Graph, GraphStep
from regress_compat._language.lexer import Scanner
from regress_compat._language.parser import IGNORED, parse_function, parse_matrix
from regress_compat._language.resolver import Resolver, Scope
from regress_compat._language.reuse import ReusableParts
from regress_compat._language.source import EXPRESSION, PASTED_MATRIX, SourceText
from regress_compat._numerics.floats import Floats
from regress_compat._values.forms import Value, choose, from_array
from regress_compat._values.operators import BINARY, arithmetic

_CACHE_SIZE = 128
"""More models than a script or a search over models is likely to go round."""

Shape = tuple[int, ...]


class Definition(NamedTuple):
    """A function as text. `Expression` explains the fields."""

    text: str
    arguments: tuple[str, ...] | None
    workspace: tuple[str, ...]
    scalars: tuple[str, ...]
    vectorize: bool


class Kind(NamedTuple):
    """What is known of a variable when a function is compiled. `GraphStep` explains the fields."""

    is_scalar: bool = False
    may_be_logical: bool = False
    varies: bool = False


FREE = Kind(varies=True)
FREE_SCALAR = Kind(is_scalar=True, varies=True)
_FIXED_KINDS = {
    (is_scalar, is_logical): Kind(is_scalar, is_logical)
    for is_scalar in (False, True)
    for is_logical in (False, True)
}


def kinds_of(fixed: Sequence[Value]) -> tuple[Kind, ...]:
    return tuple([_FIXED_KINDS[value.ndim == 0, value.dtype.kind == "b"] for value in fixed])


def evaluate_matrix(text: str) -> Value:
    """The value of text that has no variables and stands as if in square brackets."""
    scanner = Scanner(text, PASTED_MATRIX)
    root = Resolver(Graph(), scanner.source).resolve(parse_matrix(scanner), Scope({}))
    (evaluate,) = compile_steps([root], scanner.source)
    return evaluate([{}, {}])


@lru_cache(_CACHE_SIZE)
def parse(definition: Definition) -> tree.Function:
    """The tree of a function, whose names have been checked."""
    function = parse_function(Scanner(definition.text, EXPRESSION), definition.arguments)
    names = [name for name in function.arguments if name != IGNORED]
    if len(set(names)) < len(names):
        raise InputError(f"the arguments must have different names, but they are {names}.")
    variable_count = len(function.arguments) + len(definition.workspace)
    Program(definition, function, [Kind()] * variable_count)  # It refuses an unknown name.
    return function


class Program:
    """A function's graph for given kinds of variable, with closures that are made on first use."""

    @quiet
    def __init__(
        self, definition: Definition, function: tree.Function, kinds: Sequence[Kind]
    ) -> None:
        self.source = SourceText(definition.text, EXPRESSION)
        self.graph = Graph()
        self.variables: list[GraphStep] = []
        by_name: dict[str, GraphStep] = {}
        for slot, name in enumerate([*function.arguments, *definition.workspace]):
            kind = kinds[slot]
            variable = GraphStep(
                slot=slot,
                is_scalar=kind.is_scalar or name in definition.scalars,
                may_be_logical=kind.may_be_logical,
                varies=kind.varies,
            )
            self.variables.append(variable)
            by_name.setdefault(name, variable)  # An argument hides the workspace.

        scope = Scope(by_name, definition.scalars, definition.vectorize)
        self._root = Resolver(self.graph, self.source).resolve(function.body, scope)
        self.root_as_double = self.graph.as_double(self._root)

    @cached_property
    def value(self) -> Evaluate:
        return compile_steps([self._root], self.source)[0]

    @cached_property
    def value_as_double(self) -> Evaluate:
        return compile_steps([self.root_as_double], self.source)[0]

    @cached_property
    def reusable_parts(self) -> ReusableParts:
        takes_vector = sum(variable.varies for variable in self.variables) == 1
        return ReusableParts(self.root_as_double, self.source, takes_vector)

    @cached_property
    def is_differentiable(self) -> bool:
        return is_differentiable(self.root_as_double)


@lru_cache(_CACHE_SIZE)
def program_for(definition: Definition, kinds: tuple[Kind, ...]) -> Program:
    return Program(definition, parse(definition), kinds)


def _product_where_zero_wins(a: Value, b: Value) -> Value:
    return choose((a == 0) | (b == 0), 0.0, a * b)


_ZERO_WINS = {BINARY[".*"]: arithmetic(".*", _product_where_zero_wins)}


class Jacobian:
    """The derivatives of a function by its first arguments, which have the given shapes.

    The chain rule gives 0·Inf where the data put a part of the model at a singular point, as x = 0
    does in sqrt(b*x) and exp(-b/x). The model does not move with the coefficient there, so such an
    entry is worked out again with 0·Inf = 0.

    That would be wrong if the coefficient itself were at the singular point, as in cos(sqrt(b)*x)
    at b = 0. So NaN is left in the row of a coefficient that is 0, and in a row that is all NaN.
    """

    @quiet
    def __init__(
        self, definition: Definition, shapes: Sequence[Shape], fixed: Sequence[Kind]
    ) -> None:
        # Where it can, this is the program that gives the values, so that their parts are its own.
        arguments = zip(parse(definition).arguments, shapes, strict=False)
        free = [
            FREE_SCALAR if shape == () and name not in definition.scalars else FREE
            for name, shape in arguments
        ]
        program = program_for(definition, (*free, *fixed))
        self._source = program.source
        self._free_count = len(shapes)
        self._steps = _derivative_steps(program, shapes)
        self._value, *self._rows = compile_steps(
            [program.root_as_double, *self._steps],
            self._source,
            remembered=program.reusable_parts.uses,
        )

    @cached_property
    def _rows_where_zero_wins(self) -> list[Evaluate]:
        return compile_steps(self._steps, self._source, replaced=_ZERO_WINS)

    def __call__(self, frame: Frame) -> Floats:
        """A row for each coefficient, and a column for each element of the function's value."""
        value = self._value(frame)
        jacobian = np.empty((len(self._rows), value.size))
        for k, row in enumerate(self._rows):
            jacobian[k] = _flattened(row(frame), value)

        entries = jacobian.ravel()
        if math.isnan(entries.dot(entries)):
            self._remove_singularities(jacobian, value, frame)
        return jacobian

    def _remove_singularities(self, jacobian: Floats, value: Value, frame: Frame) -> None:
        coefficients = np.concatenate([each.ravel("F") for each in frame[: self._free_count]])
        undefined = np.isnan(jacobian)
        removable = undefined.any(axis=1) & ~undefined.all(axis=1) & (coefficients != 0)
        has_value = ~np.isnan(value.ravel("F"))
        for k in np.flatnonzero(removable):
            row = _flattened(self._rows_where_zero_wins[k](frame), value)
            np.copyto(jacobian[k], row, where=undefined[k] & has_value)


def _derivative_steps(program: Program, shapes: Sequence[Shape]) -> list[GraphStep]:
    """The derivative by each element of the first variables; NaN if that cannot be had."""
    unknown = program.graph.constant(np.float64(np.nan))
    differentiator = Differentiator(program.graph, program.root_as_double)
    steps = []
    for variable, shape in zip(program.variables, shapes, strict=False):
        for unit_vector in np.eye(np.prod(shape, dtype=int)):
            step = unknown
            if program.is_differentiable:
                direction = from_array(unit_vector.reshape(shape, order="F"))
                step = differentiator.derivative(variable, direction)
            steps.append(step if step.depth <= MOST_DEPTH else unknown)
    return steps


def _flattened(derivative: Value, value: Value) -> Value:
    """A derivative in a form that fills one row of the Jacobian."""
    if value.ndim < 2:
        return derivative
    return expand_to(derivative, value).ravel("F")


@lru_cache(_CACHE_SIZE)
def jacobian_for(
    definition: Definition, shapes: tuple[Shape, ...], fixed: tuple[Kind, ...]
) -> Jacobian:
    return Jacobian(definition, shapes, fixed)
