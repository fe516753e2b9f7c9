"""Reading the data arguments of `fitlm` and its kin: a table, or X and y, and their options."""

from collections.abc import Hashable
from typing import Any, NamedTuple

import numpy as np

from regress_compat._containers.tables import Table
from regress_compat._errors import InputError, InputTypeError
from regress_compat._functions.generalised.data import has_trials
from regress_compat._inputs.arrays import as_design, is_vector
from regress_compat._inputs.conversion import as_floats, check_indexes
from regress_compat._inputs.frames import (
    CategoricalColumn,
    Categories,
    frame_columns,
    in_memory,
    is_pandas,
    is_series,
    is_table,
)
from regress_compat._inputs.labels import as_names, labels_of
from regress_compat._inputs.missing import missing_rows
from regress_compat._inputs.scalars import as_choice
from regress_compat._inputs.selection import as_mask, as_positions
from regress_compat._inputs.weights import as_row_values, as_weights
from regress_compat._models.base.dataset import CODINGS, Dataset
from regress_compat._models.base.response import prepare_response
from regress_compat._models.base.variable import (
    Variable,
    as_stored,
    read_table_variable,
    read_variable,
)
from regress_compat._numerics.floats import Floats

_VALUES_OF_ROWS = ("Weights", "Offset", "BinomialSize")
"""These options give a value for each row, or the name of the variable that holds those."""


class DataOptions(NamedTuple):
    """The options that say how the data are used, as the user gave them. None is not given."""

    Weights: Any = None
    Exclude: Any = None
    VarNames: Any = None
    PredictorVars: Any = None
    ResponseVar: Any = None
    CategoricalVars: Any = None
    DummyVarCoding: Any = None
    Offset: Any = None
    BinomialSize: Any = None
    is_binomial: bool = False


def is_response(X: Any, second: Any, is_binomial: bool = False) -> bool:
    """Whether the second argument is y. After a table it may be the model instead."""
    is_model = second is None or isinstance(second, str) or callable(second)
    if not is_table(X):
        if is_model:
            raise InputTypeError(
                "expected X and y, or a table (a data frame or a mapping of columns) that holds "
                "both."
            )
        return True
    if is_model:
        return False

    # What is left is y or a matrix of powers, which may have a single row or column.
    values = as_stored("y", second)
    if isinstance(values, Categories) or is_series(second):
        return True
    columns = frame_columns(X)
    if not columns:
        return False
    if not is_vector(values):
        is_paired = is_binomial and has_trials(values, X)
        return is_paired and len(values) == len(read_variable("X", columns[0][1]))
    could_be_powers = np.atleast_2d(values).shape[1] in (len(columns), len(columns) - 1)
    return not could_be_powers or values.size == len(read_variable("X", columns[0][1]))


def read_dataset(X: Any, y: Any, options: DataOptions, response: str | None = None) -> Dataset:
    """The checked data. `y` is None if X is a table that holds it.

    `response` is the name of the response, if a formula gives it.
    """
    y = in_memory(y)
    row_values = {name: getattr(options, name) for name in _VALUES_OF_ROWS}
    check_indexes(X=X, y=y, Exclude=options.Exclude, **row_values)
    labels, columns = _split(X, y, options)

    chooser = _Chooser(_names(labels, options.VarNames, response, y is not None), y is not None)
    reserved = set()
    for option, value in row_values.items():
        if isinstance(value, str):
            position = chooser.choose(option, value)[0]
            row_values[option] = columns[position]
            reserved.add(position)
    response_position = chooser.response(response, options.ResponseVar, reserved)
    if _is_paired(columns[response_position], X, options):
        if options.BinomialSize is not None:
            raise InputError("the trials are given twice: in the response, and as BinomialSize.")
        both = as_floats("the response", columns[response_position])
        columns[response_position] = both[:, 0]
        row_values["BinomialSize"] = both[:, 1]

    predictors = set(range(len(columns)))
    if options.PredictorVars is not None:
        predictors = set(chooser.choose("PredictorVars", options.PredictorVars))
    categorical = set(chooser.choose("CategoricalVars", options.CategoricalVars))

    variables = []
    for j, name in enumerate(chooser.names):
        read = read_variable if j == response_position else read_table_variable
        variables.append(read(name, columns[j], is_categorical=j in categorical))
    is_listed = response_position in categorical
    prepare_response(variables[response_position], options.is_binomial, is_listed)
    _check_against_response(variables, variables[response_position])

    count = len(variables[response_position])
    row_names = _row_names(X)
    excluded = options.Exclude
    return Dataset(
        variables=variables,
        labels=labels,
        response=response_position,
        predictors=sorted(predictors - {response_position} - reserved),
        weights=_read_sizes("Weights", row_values["Weights"], count),
        excluded=None if excluded is None else as_mask("Exclude", excluded, count, row_names),
        row_names=row_names,
        y_is_column=_is_column(columns[response_position]),
        coding=as_choice("DummyVarCoding", options.DummyVarCoding, CODINGS),
        offset=read_offset(row_values["Offset"], count),
        trials=_read_sizes("BinomialSize", row_values["BinomialSize"], count),
    )


def read_offset(Offset: Any, count: int) -> Floats | None:
    if Offset is None:
        return None
    offset = as_row_values("Offset", Offset, count).copy()
    missing_rows("Offset", offset)  # refuses Inf, such as the logarithm of an exposure of 0
    return offset


def _read_sizes(option: str, value: Any, count: int) -> Floats | None:
    return None if value is None else as_weights(option, value, count).copy()


class _Chooser(NamedTuple):
    """Finds the variables that options choose. `has_y` says that y was given apart, and is last."""

    names: list[str]
    has_y: bool

    def choose(self, option: str, value: Any) -> list[int]:
        count = len(self.names)
        items = value.ravel() if isinstance(value, np.ndarray) else value
        is_mask = np.iterable(items) and all(isinstance(item, bool | np.bool_) for item in items)
        if self.has_y and is_mask and len(items) < count:  # a mask of the columns of X alone
            count -= 1
        return as_positions(option, value, count, self.names)

    def response(self, in_formula: str | None, ResponseVar: Any, reserved: set[int]) -> int:
        """By default, the last variable that is not `reserved` for the weights or the like."""
        chosen = self.choose("ResponseVar", ResponseVar)
        if len(chosen) > 1:
            raise InputError(f"ResponseVar must choose one variable, but it chooses {len(chosen)}.")
        if in_formula is not None:
            named = self.choose("the formula", in_formula)
            if chosen not in ([], named):
                raise InputError(
                    f"ResponseVar contradicts the formula, whose response is {in_formula!r}."
                )
            chosen = named

        last = len(self.names) - 1
        if not chosen:
            return last if self.has_y else max(set(range(last + 1)) - reserved, default=last)
        if self.has_y and chosen != [last]:
            raise InputError(
                f"the response is y, named {self.names[last]!r}, not {self.names[chosen[0]]!r}."
            )
        return chosen[0]


def _split(X: Any, y: Any, options: DataOptions) -> tuple[list[Hashable], list[Any]]:
    """The label, or None, and the values of each column of X, and last of y if it is given."""
    if is_table(X):
        labelled = frame_columns(X)
        labels = [label for label, _ in labelled]
        columns = [column for _, column in labelled]
    elif is_series(X):
        labels = labels_of(X) or [None]
        columns = [X]
    else:
        matrix: Any = X
        if not isinstance(X, CategoricalColumn):
            matrix = as_stored("X", X, exactly=options.CategoricalVars is not None)
        count = len(y) if _is_paired(y, X, options) else len(read_variable("y", y))
        columns = list(as_design("X", matrix, count).T)
        labels = [None] * len(columns)

    if y is not None:
        labels.append(next(iter(labels_of(y)), None))
        columns.append(y)
    return labels, columns


def _is_paired(y: Any, X: Any, options: DataOptions) -> bool:
    """Whether a response has two columns, with the successes and the trials."""
    return options.is_binomial and has_trials(y, X)


def _names(labels: list[Hashable], VarNames: Any, response: str | None, has_y: bool) -> list[str]:
    """`VarNames`, or else the labels that are text, with x1, x2, … and y for the others."""
    names = as_names("VarNames", VarNames, len(labels))
    if not names:
        names = [label if isinstance(label, str) else f"x{j + 1}" for j, label in enumerate(labels)]
        if has_y and not isinstance(labels[-1], str):
            names[-1] = "y"
        if has_y and response and response not in names:
            names[-1] = response

    if not names:
        raise InputError("the table has no variables, so there is nothing to fit.")
    if len(set(names)) < len(names):
        raise InputError(
            f"the variables must have different names, but they are {names}. "
            "Rename one, or name them all with VarNames."
        )
    return names


def _check_against_response(variables: list[Variable], response: Variable) -> None:
    if not len(response):
        raise InputError(f"the response {response.name!r} is empty, so there is nothing to fit.")
    for variable in variables:
        if len(variable) != len(response):
            raise InputError(
                f"the variables must have the same number of rows, but {variable.name!r} has "
                f"{len(variable)} and {response.name!r} has {len(response)}."
            )


def _is_column(y: Any) -> bool:
    if isinstance(y, list | tuple):  # without converting all of it again
        return np.shape(y[0]) == (1,)
    return np.shape(y)[1:] == (1,)


def _row_names(X: Any) -> list[str] | None:
    if isinstance(X, Table):
        return X.RowNames
    return list(X.index) if is_pandas(X) and X.index.inferred_type == "string" else None
