"""A user's model function: what it is given, and what it must return."""

import math
import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

import numpy as np

from regress_compat._calling import function_files
from regress_compat._containers.coefficients import labels_fitted_by, with_labels
from regress_compat._errors import InputError, InputTypeError, RegressCompatError
from regress_compat._functions.nonlinear.hougen import hougen, hougen_rates
from regress_compat._inputs.arrays import as_vector, is_vector, size_of
from regress_compat._inputs.conversion import as_floats
from regress_compat._inputs.frames import is_frame, is_pandas, is_table
from regress_compat._inputs.labels import columns_as_fitted, in_order_of, labels_of
from regress_compat._inputs.missing import is_clean
from regress_compat._language.expression import (
    Expression,
    bind_expression,
    is_anonymous,
    variables_of,
)
from regress_compat._language.formula_function import FormulaFunction, bind_formula
from regress_compat._numerics.floats import FLOAT64, Floats
from regress_compat._numerics.nonlinear.pilot import RowNumbers
from regress_compat._numerics.nonlinear.problem import Predict

_DOMAIN_MESSAGES = re.compile(
    "math domain error|expected a .*(input|number|value).*, got"  # math, in old and new Pythons
    "|[Ss]ingular matrix|not positive definite|did not converge|infs or NaNs"
    "|interpolation range|must have different signs|float NaN to integer"
    "|must be (finite|positive|non-?negative|greater|less)"
)
"""How Python, NumPy and SciPy say that a number is outside a function's domain."""
_MATLAB_SYNTAX = re.compile(r"'numpy.ndarray' object is not callable|'bitwise_xor'|for \^:")
"""How Python complains of b(1) and of x^2."""
_SHAPE_HINTS = " Does it add a column to a row or a 1-D array? In MATLAB code, is a ./ written /?"


def as_function(name: str, value: Any, *, takes_data: bool = True) -> Callable[..., Any]:
    """A function, or MATLAB's text for one.

    The text is an anonymous function, "hougen", the code or the name of a function file, or a
    formula in x or in x1, x2, … If the function takes no data, then x in a formula stands for the
    coefficients.
    """
    if callable(value):
        return value
    if isinstance(value, str) and value.strip().removeprefix("@") == "hougen":
        return hougen
    if function_files.is_function_file(value):
        return function_files.read_function_file(value)
    if not isinstance(value, str):
        raise InputTypeError(
            f"{name} must be a function, but it is a {type(value).__name__}. "
            "Is the argument order right?"
        )
    return _from_text(value, takes_data)


@lru_cache(maxsize=64)
def _from_text(value: str, takes_data: bool) -> Callable[..., Any]:
    """An anonymous function or a formula. Reading it takes a tenth as long as a small fit."""
    text = value.strip()
    if text.startswith("@") or is_anonymous(text):
        return Expression(value)
    if not takes_data:
        return Expression(value, ["x"])

    body = re.sub(r"^\w+\s*~(?!=)", "", text)
    numbered = [each for each in variables_of(body) if re.fullmatch("x[1-9][0-9]{0,2}", each)]
    count = max((int(each[1:]) for each in numbered), default=0)
    return FormulaFunction(body, [f"x{j + 1}" for j in range(count)] or ["x"])


def as_start(name: str, value: Any) -> Floats:
    start = as_vector(name, value).copy()
    if not start.size or not all(map(math.isfinite, start.tolist())):
        raise InputError(
            f"{name} must hold a finite starting value for each coefficient, but it is {start}."
        )
    return start


def as_model_input(name: str, X: Any) -> Any:
    """X in the user's shape, as read-only float64.

    A pandas DataFrame stays one. Any other table, and whatever is not numbers, is passed on as is.
    """
    if _is_other_table(X):
        return X
    try:
        array = as_floats(name, X).view()
    except RegressCompatError as error:
        if isinstance(error, InputTypeError) and np.iscomplexobj(X):
            raise
        return X
    array.flags.writeable = False
    return type(X)(array, X.index, X.columns) if is_pandas(X) and X.ndim == 2 else array


def with_labels_of(X: Any, beta: Floats) -> Floats:
    """The coefficients, which remember the labels of X if it is a table."""
    if isinstance(X, np.ndarray) or not is_table(X):
        return beta
    return with_labels(beta, labels_of(X))


def in_fitted_order(X: Any, function: Callable[..., Any], beta: Any) -> Any:
    """New data with the columns of the table that beta was fitted to, if there was one.

    A table that lacks some of them is accepted only by a model that reads its columns by name.
    """
    fitted = labels_fitted_by(beta)
    if not fitted:
        return X
    try:
        return columns_as_fitted(fitted, X)
    except InputError:
        if is_table(X) and _ignores_order(function, X, as_start("beta", beta)):
            return X
        raise


def _ignores_order(function: Callable[..., Any], table: Any, beta: Floats) -> bool:
    labels = labels_of(table)
    rotated = in_order_of([*labels[1:], *labels[:1]], table)
    models = [ModelFunction(function, (as_model_input("X", X),), None) for X in (table, rotated)]
    return np.array_equal(models[0].first(beta), models[1].first(beta), equal_nan=True)


def check_start(values: Floats, name: str) -> None:
    """Refuse a start at which the model is not finite."""
    if is_clean(values) or np.isfinite(values).all():
        return
    row = int(np.argmin(np.isfinite(values)))
    found = {math.inf: "Inf", -math.inf: "-Inf"}.get(values[row], "NaN or a complex number")
    raise InputError(
        f"the model gives {found} at row {row + 1} (counting from 1) for {name}. "
        "Check that row's data, or start from other values."
    )


class ModelFunction:
    """`function(beta, *data)` as a vector of a fixed length.

    The first call must succeed. After it, a complex value or a domain error counts as NaN, so that
    a trial step outside the model's domain is rejected. Any other error is the user's to see.

    Attributes
    ----------
    shape
        The shape that the values must have, or None until the first call has shown it.
    """

    def __init__(
        self, function: Callable[..., Any], data: tuple[Any, ...], shape: tuple[int, ...] | None
    ) -> None:
        self.data = data
        self.shape = shape
        self._flat_shape = None if shape is None else (math.prod(shape),)
        self._text = function if isinstance(function, Expression | FormulaFunction) else None
        self._call = hougen_rates if function is hougen else function
        self._differentiate: Callable[..., Floats] | None = None
        if isinstance(function, Expression):
            self._call, self._differentiate = bind_expression(function, *data)
        elif isinstance(function, FormulaFunction):
            self._call, self._differentiate = bind_formula(function, *data)
        self._unbound_data = data if self._text is None else ()

    def first(self, beta: Floats) -> Floats:
        """The values at the start, with a hint if the model fails in a way that ports often do."""
        try:
            values = self._call(beta.copy(), *self._unbound_data)
        except IndexError as error:
            raise InputError(
                f"the model raised IndexError ({error}). It is given {beta.size} coefficients, and "
                "Python counts from 0: MATLAB's b(1) is b[0], and x(:,1) is x[:, 0]."
            ) from error
        except TypeError as error:
            if not _MATLAB_SYNTAX.search(str(error)):
                raise
            raise InputTypeError(
                f"the model raised TypeError ({error}). In Python, MATLAB's b(1) is b[0] and x.^2 "
                "is x**2. Or pass the model as MATLAB's text, such as '@(b,x) b(1)*x.^2'."
            ) from error
        if self.shape is None:
            self.shape = np.shape(values)
            self._flat_shape = (math.prod(self.shape),)
        return self._as_vector(values).copy()

    def predict(self, beta: Floats) -> Floats:
        """The values at a trial point, which are NaN outside the model's domain."""
        try:
            values = self._call(beta, *self._unbound_data)
        except (ArithmeticError, ValueError) as error:
            if self._flat_shape is None or not _is_domain_error(error):
                raise
            return np.full(self._flat_shape, np.nan)
        is_floats = type(values) is np.ndarray and values.dtype is FLOAT64
        return values if is_floats and values.shape == self._flat_shape else self._as_vector(values)

    __call__ = predict

    @property
    def jacobian(self) -> Predict | None:
        """The exact derivatives of a model given as text, with a row for each coefficient."""
        return None if self._text is None else self._exact_jacobian

    @property
    def can_be_sampled(self) -> bool:
        """Whether `on_rows` may be called. A Python function only ever gets the user's own data."""
        if self._text is None or len(self.data) != 1 or not isinstance(self.data[0], np.ndarray):
            return False
        return self.data[0].shape[:1] == self._flat_shape

    def on_rows(self, rows: RowNumbers) -> tuple[Predict, Predict | None]:
        """`predict` and `jacobian` for some rows of the data."""
        assert self._text is not None
        X = self.data[0][rows]
        model = ModelFunction(self._text, (X,), (len(X),))
        return model.predict, model.jacobian

    def _exact_jacobian(self, beta: Floats) -> Floats:
        """NaN asks for differences."""
        assert self._flat_shape is not None
        if self._differentiate is None:
            return np.full((len(beta), *self._flat_shape), np.nan)
        return self._differentiate(beta)

    def _as_vector(self, values: Any) -> Floats:
        if type(values) is np.ndarray and values.dtype is FLOAT64 and values.shape == self.shape:
            return values.ravel("F")

        assert self.shape is not None
        if np.iscomplexobj(values):
            values = np.where(np.imag(values) == 0, np.real(values), np.nan)
        array = as_floats("the model's result", values)
        count = math.prod(self.shape)
        wants_vector = len(self.shape) < 2 or count in self.shape
        if array.shape == self.shape or (wants_vector and is_vector(array) and array.size == count):
            return array.ravel("F")

        found = f"has {array.size}" if array.ndim == 1 else f"is {size_of(array)}"
        hint = _SHAPE_HINTS if array.shape == (count, count) else ""
        wanted = f"{count} values" if wants_vector else f"{' × '.join(map(str, self.shape))} values"
        raise InputError(
            f"the model must return {wanted}, one for each observation, but its result "
            f"{found}.{hint}"
        )


def _is_other_table(X: Any) -> bool:
    """Whether X is a table of any kind but pandas."""
    if isinstance(X, np.ndarray):
        return False
    return isinstance(X, Mapping) or (is_frame(X) and not is_pandas(X))


def _is_domain_error(error: Exception) -> bool:
    """Whether an error stands for what NumPy would give as NaN or Inf."""
    if isinstance(error, RegressCompatError):
        return False
    return isinstance(error, ArithmeticError) or bool(_DOMAIN_MESSAGES.search(str(error)))
