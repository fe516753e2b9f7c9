"""The rows, columns and model that a command's options choose."""

from argparse import Namespace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from regress_compat._cli.data import DataFile, find_name, find_positions, listed, read_data
from regress_compat._errors import InputError
from regress_compat._models.linear.fitlm import fitlm
from regress_compat._models.linear.model import LinearModel
from regress_compat._models.terms.design import is_model_name
from regress_compat._numerics.floats import Floats

_HIGHEST_DEGREE = 30
_HIGHEST_DEGREE_OF_SEVERAL = 9
"""A model such as "poly23" has one digit for each predictor."""
_LISTED_MODELS = ("linear", "interactions", "purequadratic", "quadratic")


class FitlmCall(NamedTuple):
    """The arguments with which `fitlm` gives the model."""

    table: dict[str, NDArray[Any]]
    specification: Any
    options: dict[str, Any]


class DataSelection:
    """The chosen responses, predictors and rows, with notes that tell the user of the choice."""

    def __init__(self, options: Namespace, file: DataFile | None = None) -> None:
        """`file` is the data file, if it has been read already."""
        self.options = options
        self.notes: list[str] = []
        self.file = read_data(options) if file is None else file
        if not self.file.height:
            raise InputError(f"{options.file} has a header, but no rows of data.")
        self._formula = self._read_formula()

        self.responses = self._choose_responses()
        self.predictors = self._choose_predictors()
        self._check_columns()
        self.excluded = np.zeros(self.file.height, bool)
        if options.exclude is not None:
            self.excluded[find_positions("--exclude", options.exclude, (), self.file.height)] = True

    def fitlm_call(self, response: str) -> FitlmCall:
        table = {name: self.file.columns[name] for name in (*self.predictors, response)}
        options: dict[str, Any] = {"Exclude": self.excluded if self.excluded.any() else None}
        has_constant = not self.options.no_constant

        if self._formula:
            formula = self._formula if "~" in self._formula else f"`{response}` ~ {self._formula}"
            return FitlmCall(table, formula if has_constant else f"{formula} - 1", options)
        specification = self._polynomial() or self.options.model or "linear"
        if isinstance(specification, str):
            options["Intercept"] = has_constant
        return FitlmCall(table, specification, options)

    def fit(self, response: str) -> LinearModel:
        call = self.fitlm_call(response)
        return fitlm(call.table, call.specification, **call.options)

    def regress_arguments(self, model: LinearModel) -> tuple[Floats, Floats]:
        """y and X as a script would hand them to `regress`: without the excluded rows."""
        y = self.file.columns[model.ResponseName]
        return y[~self.excluded], model._design_matrix()[~self.excluded]

    def dropped_rows(self, model: LinearModel) -> dict[str, list[int]]:
        """The rows that a model left out, counted from 1, by the reason."""
        is_missing = model.ObservationInfo["Missing"] & ~self.excluded
        return {
            "excluded": (np.flatnonzero(self.excluded) + 1).tolist(),
            "missing": (np.flatnonzero(is_missing) + 1).tolist(),
        }

    def describe_dropped_rows(self, model: LinearModel) -> list[str]:
        reasons = {"excluded": "as asked", "missing": "for a missing value"}
        return [
            f"{model.ResponseName}: left out {self._name_rows(rows)}, {reasons[reason]}."
            for reason, rows in self.dropped_rows(model).items()
            if rows
        ]

    def _name_rows(self, rows: list[int]) -> str:
        plural = "s" if len(rows) > 1 else ""
        named = f"row{plural} {listed(rows)}"
        if not len(self.file.lines):
            return named
        lines = [self.file.lines[row - 1] for row in rows]
        return f"{named} (line{plural} {listed(lines)} of the file)"

    def _read_formula(self) -> str:
        """The terms or the formula in --model, or "" if it names a kind of model."""
        model = (self.options.model or "").strip()
        column = find_name(model, self.file.names)
        if column is None:
            return "" if is_model_name(model) else model
        if model.lower() in _LISTED_MODELS:
            raise InputError(
                f"--model {model} could mean the model or the column of that name. For the column "
                f"write '`{column}`', and for the model write its terms."
            )
        return f"`{column}`"

    def _polynomial(self) -> Any:
        """The terms of --degree, if it is given."""
        degree = self.options.degree
        if degree is None:
            return None
        count = len(self.predictors)
        if not 0 <= degree <= (_HIGHEST_DEGREE if count == 1 else _HIGHEST_DEGREE_OF_SEVERAL):
            raise InputError(
                f"--degree must be from 0 to {_HIGHEST_DEGREE_OF_SEVERAL}, or to {_HIGHEST_DEGREE} "
                f"with one predictor, but it is {degree}."
            )
        if degree == 0 and self.options.no_constant:
            raise InputError("--degree 0 with --no-constant leaves no term to fit.")
        if count > 1:
            return "poly" + str(degree) * count
        lowest = 1 if self.options.no_constant else 0
        # Without the response's zeros, as many powers as there are rows would be taken for y.
        return [[power, 0] for power in range(lowest, degree + 1)]

    def _named_columns(self, flag: str, text: str) -> list[str]:
        names = self.file.names
        return [names[j] for j in find_positions(flag, text, names, len(names))]

    def _choose_responses(self) -> list[str]:
        given = None if self.options.y is None else self._named_columns("--y", self.options.y)
        before_tilde, tilde, _ = self._formula.partition("~")
        if tilde:
            response = before_tilde.strip().strip("`")
            if response not in self.file.names:
                raise InputError(
                    f"--model: the response {response!r} is not a column's name "
                    f"({listed(self.file.names)})."
                )
            if given not in (None, [response]):
                raise InputError(f"--model has the response {response!r}, but --y names another.")
            return [response]
        return given or [name for name in self.file.names if not self._is_margin(name)][-1:]

    def _choose_predictors(self) -> list[str]:
        if self.options.x is None:
            chosen = self._default_predictors()
        else:
            chosen = self._named_columns("--x", self.options.x)
        both = [name for name in chosen if name in self.responses]
        if both:
            raise InputError(
                f"column {both[0]!r} is both a response and a predictor. Choose with --y and --x."
            )

        if not self.options.no_constant:
            for name in list(filter(self._is_all_ones, chosen)):
                self.notes.append(f"Column {name} is all ones, and is taken as the constant.")
                chosen.remove(name)
        return chosen

    def _default_predictors(self) -> list[str]:
        """The columns that hold numbers about the observations. A formula may use text too."""
        chosen = [name for name in self.file.names if name not in self.responses]
        if self._starts_with_index() and self.file.names[0] in chosen:
            self.notes.append(
                "The first column has no name and numbers the rows, so it is left out."
            )
            del chosen[0]

        empty = [name for name in chosen if self._is_empty(name) or self._is_margin(name)]
        if empty:
            self.notes.append(f"Empty or nearly empty columns are left out: {listed(empty)}.")
        chosen = [name for name in chosen if name not in empty]

        text = [] if self._formula else list(filter(self.file.is_text, chosen))
        if text:
            self.notes.append(
                f"Columns of text are left out: {listed(text)}. "
                "To use one as categories, name it in --x."
            )
        return [name for name in chosen if name not in text]

    def _check_columns(self) -> None:
        for name in self.responses:
            if self.file.is_text(name):
                raise InputError(
                    f"the response, column {name!r}, holds text. Choose another with --y."
                )
        for name in (*self.predictors, *self.responses):
            if self._is_empty(name):
                raise InputError(f"column {name!r} is empty. Choose others with --y and --x.")
        if not self.predictors:
            raise InputError(
                f"{self.options.file} has no column of numbers to predict {self.responses[0]!r} "
                "from. Dates count as text, so turn them into numbers. "
                "If the variables are in rows, add --transpose."
            )

    def _is_empty(self, name: str) -> bool:
        return not self.file.is_text(name) and not self.file.count_numbers(name)

    def _is_margin(self, name: str) -> bool:
        """Whether a column beside a named table has no name and few entries: a side note."""
        if not self.file.has_header or name not in self.file.unnamed:
            return False
        column = self.file.columns[name]
        count = sum(map(bool, column)) if self.file.is_text(name) else self.file.count_numbers(name)
        return 2 * count < self.file.height

    def _is_all_ones(self, name: str) -> bool:
        return self.file.height > 1 and bool((self.file.columns[name] == 1).all())

    def _starts_with_index(self) -> bool:
        """Whether the first column is the index that pandas and R save: whole numbers, no name."""
        name = self.file.names[0]
        is_unnamed = name in self.file.unnamed or name == "Unnamed: 0"
        if not (is_unnamed and self.file.has_header and len(self.file.names) > 2):
            return False
        column = self.file.columns[name]
        if self.file.is_text(name) or not (column % 1 == 0).all():
            return False
        # Sorting or filtering a data frame leaves its row numbers distinct, but not in a run.
        return len(np.unique(column)) == len(column)
