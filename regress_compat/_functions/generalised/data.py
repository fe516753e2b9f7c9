"""The data of a generalised linear model, as users give them."""

from typing import Any, NamedTuple

import numpy as np

from regress_compat._calling.options import is_skipped
from regress_compat._errors import InputError
from regress_compat._inputs.conversion import as_floats, check_indexes
from regress_compat._inputs.frames import is_table
from regress_compat._inputs.labels import labels_of
from regress_compat._inputs.missing import complete_rows, missing_rows
from regress_compat._inputs.regression import RegressionData, read_data
from regress_compat._inputs.weights import as_row_values, as_weights
from regress_compat._numerics.floats import Floats, Mask


class GeneralisedData(NamedTuple):
    """X and y, and a value for each row of each of the others that was given.

    Binomial y is a proportion. `regression.used` also leaves out the rows of weight 0.
    `labels` are the names of the columns of X, if it was a table.
    """

    regression: RegressionData
    trials: Floats | None
    offset: Floats | None
    weights: Floats | None
    labels: list[str]

    def in_use(self, values: Floats) -> Floats:
        used = self.regression.used
        return values if used is None else values[used]

    def in_use_or_1(self, values: Floats | None) -> Floats | float:
        return 1.0 if values is None else self.in_use(values)


def read_generalised_data(
    X: Any, y: Any, distribution: str, offset: Any, weights: Any, has_constant: bool
) -> GeneralisedData:
    check_indexes(X=X, y=y, Offset=offset, Weights=weights)
    response = as_floats("y", y)
    trials = None
    if distribution == "binomial" and has_trials(response, X):
        trials = as_weights("the second column of y", response[:, 1], len(response))
        _refuse_successes_without_trials(response[:, 0], trials)
        response = response[:, 0] / trials  # 0 of 0 gives NaN, which leaves the row out
    elif distribution == "binomial" and response.ndim == 2 and len(response) == 2 < len(response.T):
        raise InputError("successes and trials must be the columns of y. Transpose it.")

    if is_skipped(X):
        X = np.empty((response.size, 0))
    regression = read_data(X, response, "X, y", may_be_empty=True)
    if has_constant:
        regression = regression.with_constant()
    if not regression.X.shape[1]:
        raise InputError("the model has no coefficients to estimate.")
    check_response(regression.y, distribution)

    count = len(regression.y)
    left_out: list[Mask | None] = []
    if offset is not None:
        offset = as_row_values("Offset", offset, count)
        left_out.append(missing_rows("Offset", offset))
    if weights is not None:
        weights = as_weights("Weights", weights, count)
        is_positive = weights > 0
        left_out.append(None if is_positive.all() else ~is_positive)
    if left_out:
        incomplete = None if regression.used is None else ~regression.used
        regression = regression._replace(used=complete_rows(incomplete, *left_out))
    labels = labels_of(X) if is_table(X) else []
    has_names = all(isinstance(label, str) for label in labels)
    return GeneralisedData(regression, trials, offset, weights, labels if has_names else [])


def _refuse_successes_without_trials(successes: Floats, trials: Floats) -> None:
    is_impossible = (successes > 0) & (trials == 0)
    if is_impossible.any():
        row = int(is_impossible.argmax())
        raise InputError(
            f"row {row + 1} (counting from 1) of y has {successes[row]:g} successes in 0 trials. "
            "The second column must count all the trials, and not the failures."
        )


def has_trials(response: Any, X: Any) -> bool:
    """Whether y has two columns, and is not just a row of two responses beside two values of X."""
    if np.shape(response)[1:] != (2,):
        return False
    return len(response) > 1 or np.size(X) != 2


def check_response(y: Floats, distribution: str) -> None:
    if distribution == "normal":
        return
    if distribution == "binomial":
        is_wrong = (y < 0) | (y > 1)
        expected = "between 0 and 1, or successes and trials in two columns"
    elif distribution == "poisson":
        is_wrong = y < 0
        expected = "at least 0"
    else:
        is_wrong = y <= 0
        expected = "positive"

    if is_wrong.any():
        row = int(is_wrong.argmax())
        raise InputError(
            f"{distribution} y must be {expected}, "
            f"but row {row + 1} (counting from 1) gives {y[row]:g}."
        )
