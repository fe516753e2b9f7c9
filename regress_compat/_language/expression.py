"""MATLAB text as a Python function."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import lru_cache
from typing import Any, Self

import numpy as np

from regress_compat._calling.stored import Stored
from regress_compat._errors import InputError, quiet
from regress_compat._inputs.arrays import is_column, size_of
from regress_compat._inputs.conversion import as_reals, check_indexes
from regress_compat._inputs.frames import has_index
from regress_compat._language.binding import BoundModel, bind_definition
from regress_compat._language.builtins import CONSTANTS, FUNCTIONS
from regress_compat._language.graph import is_pointwise
from regress_compat._language.lexer import Scanner
from regress_compat._language.parser import skip_assignment
from regress_compat._language.program import (
    FREE,
    FREE_SCALAR,
    Definition,
    kinds_of,
    parse,
    program_for,
)
from regress_compat._language.source import EXPRESSION
from regress_compat._numerics.floats import FLOAT64, Floats
from regress_compat._values.forms import Value, from_array


class Expression(Stored):
    """A function that was written as MATLAB text. `inline` and `str2func` make one.

    Call it as `f(b, x)`. A 1-D array counts as a column, and booleans are logical. A result that
    is a column is n × 1 if the data came so, and else 1-D.

    Parameters
    ----------
    text : str
        The expression.
    arguments : sequence of str, optional
        The names of the arguments. Without them, the text starts with them: "@(b,x) ...".
    workspace : mapping, optional
        The values of its other variables. They are copied.
    scalars : collection of str, optional
        The arguments that are always single numbers.
    vectorize : bool, default False
        Whether `*`, `/` and `^` act on each element.

    Attributes
    ----------
    arguments : list of str
        The names of the arguments.
    body : str
        The text without its list of arguments.

    See Also
    --------
    inline, str2func, FormulaFunction

    Examples
    --------
    >>> f = Expression("@(x) mean(x(x > 0))")
    >>> float(f([-1, 2, 4]))
    3.0
    """

    arguments: list[str]
    body: str

    def __init__(
        self,
        text: str,
        arguments: Sequence[str] | None = None,
        workspace: Mapping[str, Any] | None = None,
        scalars: Collection[str] = (),
        vectorize: bool = False,
    ) -> None:
        workspace = workspace or {}
        self._definition = Definition(
            text=text,
            arguments=None if arguments is None else tuple(arguments),
            workspace=tuple(workspace),
            scalars=tuple(scalars),
            vectorize=vectorize,
        )
        function = parse(self._definition)
        self.arguments = list(function.arguments)
        self.body = function.body_text
        self._workspace = [array.copy() for array in _as_arrays(workspace, workspace.values())]
        for array in self._workspace:
            array.flags.writeable = False

    @quiet
    def __call__(self, *values: Any) -> Any:
        if len(values) != len(self.arguments):
            raise self._miscounted(len(values))
        arrays = _as_arrays(self.arguments, values) + self._workspace
        variables = list(map(from_array, arrays))
        result = program_for(self._definition, kinds_of(variables)).value([*variables, {}, {}])
        if result.ndim and not result.flags.writeable:  # It is the function's own array.
            result = result.copy()
        return oriented_like(arrays, result)

    def bind(self, *last: Any) -> Callable[..., Any]:
        """Fix the last arguments, for quick repeated calls such as a fit makes.

        What depends on the fixed arguments alone is computed once, so do not change them later.

        Parameters
        ----------
        *last : array_like
            The values of the last arguments.

        Returns
        -------
        function
            A function of the other arguments, which must be NumPy floats: one array, or several
            scalars. It gives floats, and a column is 1-D. It does not silence NumPy's warnings.

        See Also
        --------
        Expression.bind_jacobian

        Examples
        --------
        >>> line = str2func("@(b,x) b(1) + b(2)*x").bind([1, 2, 3])
        >>> line(np.array([10.0, 2.0]))
        array([12., 14., 16.])
        """
        return bind_expression(self, *last).values

    def bind_jacobian(self, *last: Any) -> Callable[..., Floats] | None:
        """Fix the last arguments, and get the exact derivatives by the others.

        Parameters
        ----------
        *last : array_like
            The values of the last arguments.

        Returns
        -------
        function or None
            A function that is called like the one from `bind`. It gives a row for each coefficient
            and a column for each value, with Inf or NaN where a derivative cannot be had. It is
            None if the text cannot be differentiated.

        See Also
        --------
        Expression.bind

        Examples
        --------
        >>> jacobian = str2func("@(b,x) b(1)*x.^b(2)").bind_jacobian([0, 1, 2])
        >>> jacobian(np.array([3.0, 2.0])).round(4)
        array([[0.    , 1.    , 4.    ],
               [0.    , 0.    , 8.3178]])
        """
        return bind_expression(self, *last).jacobian

    def __repr__(self) -> str:
        return f"@({','.join(self.arguments)}){self.body}"

    def _to_stored(self) -> dict[str, Any]:
        """The arguments of the constructor."""
        workspace = dict(zip(self._definition.workspace, self._workspace, strict=True))
        return self._definition._asdict() | {"workspace": workspace}

    @classmethod
    def _from_stored(cls, data: dict[str, Any]) -> Self:
        return cls(**data)

    def _fixed_values(self, last: Sequence[Any]) -> list[Value]:
        free_count = len(self.arguments) - len(last)
        if free_count < 0:
            raise self._miscounted(len(last))
        arrays = _as_arrays(self.arguments[free_count:], last) + self._workspace
        return list(map(from_array, arrays))

    def _miscounted(self, count: int) -> InputError:
        return InputError(f"{self!r} takes {len(self.arguments)} arguments, but is given {count}.")


def bind_expression(expression: Expression, *last: Any) -> BoundModel:
    """The functions of `Expression.bind` and `Expression.bind_jacobian`, which share their work."""
    fixed = expression._fixed_values(last)
    free_count = len(expression.arguments) - len(last)

    def miscounted(count: int) -> InputError:
        return expression._miscounted(count + len(last))

    return bind_definition(expression._definition, free_count, fixed, miscounted)


def _as_arrays(names: Collection[str], values: Collection[Any]) -> list[Any]:
    if any(map(has_index, values)):
        check_indexes(**dict(zip(names, values, strict=True)))
    return list(map(_as_array, names, values))


def _as_array(name: str, value: Any) -> Any:
    """An array of doubles or logicals, with at most two dimensions."""
    if type(value) is np.ndarray and value.dtype is FLOAT64 and value.ndim <= 2:
        return value
    array = as_reals(name, value)
    if array.ndim > 2:
        raise InputError(
            f"{name} must be a scalar, a vector or a matrix, but it is {size_of(array)}."
        )
    is_logical = array.dtype == bool or (_holds_booleans(value) and not np.isnan(array).any())
    return array.astype(bool if is_logical else FLOAT64, copy=False)


def _holds_booleans(value: Any) -> bool:
    """Whether a series, a frame or the like holds booleans, which `as_reals` may make numbers."""
    if isinstance(value, list | tuple | float | int):
        return False
    elements = np.asarray(value)
    if elements.dtype == object:
        return all(isinstance(element, bool | np.bool_) for element in elements.flat)
    return elements.dtype == bool


def oriented_like(arguments: list[Any], result: Value) -> Any:
    """A 1-D result as n × 1 if the arguments came so. Any other result as it is.

    Vectors of the result's own length decide, so a column of coefficients does not turn 1-D data.
    """
    column_lengths = [len(array) for array in arguments if is_column(array) and len(array) != 1]
    if result.ndim != 1 or not column_lengths:
        return result
    has_flat_data = any(array.shape == result.shape for array in arguments)
    if has_flat_data and len(result) not in column_lengths:
        return result
    return result[:, np.newaxis]


def acts_on_each_row(expression: Expression, column_count: int) -> bool:
    """Whether a function of scalars and then so many columns may be given a few rows at a time."""
    if any(array.size > 1 for array in expression._workspace):
        return False
    kinds = (FREE_SCALAR,) * (len(expression.arguments) - column_count) + (FREE,) * column_count
    kinds += kinds_of(list(map(from_array, expression._workspace)))
    return is_pointwise(program_for(expression._definition, kinds).root_as_double)


def is_anonymous(text: str) -> bool:
    """Whether this is "@(b,x) ...", or the line "f = @(b,x) ..." of a script."""
    scanner = Scanner(text, EXPRESSION)
    skip_assignment(scanner)
    return scanner.next.is_symbol("@")


@lru_cache(maxsize=64)
def variables_of(text: str) -> Mapping[str, bool]:
    """The names in a text that are not functions or constants, and whether each is ever indexed."""
    scanner = Scanner(text, EXPRESSION)
    is_indexed: dict[str, bool] = {}
    while scanner.next.kind != "end":
        token = scanner.take()
        has_brackets = scanner.next.is_symbol("(")
        built_in = FUNCTIONS if has_brackets else CONSTANTS
        # ln is no variable, so that its user is told to write log.
        if token.kind == "name" and token.text not in built_in and token.text not in ("end", "ln"):
            is_indexed[token.text] = has_brackets or is_indexed.get(token.text, False)
    return is_indexed
