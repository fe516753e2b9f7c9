"""What a paper says of a whole fit, beyond the outputs: adjusted R², F(3, 20), and p < 0.05."""

import operator
import re
from typing import Any, NamedTuple

import numpy as np

from regress_compat._numerics.inference.distributions import f_tail
from regress_compat._numerics.inference.variation import adjusted_r_squared
from regress_compat._verification.calls import Outputs
from regress_compat._verification.matching.comparison import Piece, labelled_piece, misfit_piece
from regress_compat._verification.matching.places import R_SQUARED, Place
from regress_compat._verification.reading.digits import PrintedNumber
from regress_compat._verification.reading.printout import PrintedVariable

_ADJUSTED = re.compile(
    r"adj(?:usted)?_?r(?:2|sq|square|squared)|r(?:2|sq|square|squared)_?a(?:dj)?"
)
_F = re.compile(r"F(?:\((?P<df1>[0-9]+), ?(?P<df2>[0-9]+)\))?")
_RELATIONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}

_FIELDS = {
    "R²": ["Rsquared.Ordinary", "rsquare", "r_squared"],
    "adjusted R²": ["Rsquared.Adjusted", "adjrsquare", "adj_r_squared"],
    "F": ["ModelFitVsNullModel.Fstat", "fstat.f", "fstat"],
    "p": ["ModelFitVsNullModel.Pvalue", "fstat.pval", "pval"],
    "df1": ["fstat.dfr", "df0"],
    "df2": ["DFE", "fstat.dfe", "dfe"],
}
"""Where the models and the structs keep each statistic. F has df1 and df2 degrees of freedom."""


class StatedStatistic(NamedTuple):
    """A statistic or a bound on it. `output` is the last output that it needs."""

    variable: PrintedVariable
    output: int
    response: int = 0

    def piece(self, outputs: Outputs) -> Piece:
        known = _statistics(outputs, self.output, self.response)
        entries = [
            (name, number, known.get(name, np.nan))
            for name, number in _claims(self.variable).items()
        ]
        title = self.variable.title
        if not self.variable.relation:
            return labelled_piece(title, entries)

        name, bound, value = entries[0]
        if _RELATIONS[self.variable.relation](value, bound.value):
            return labelled_piece(title, [(title, bound, bound.value)])
        return misfit_piece(
            title, f"The printout has {title}, but the fit's {name} is {value:.5g}."
        )


def as_statistic(
    variable: PrintedVariable, outputs: Outputs, response: int
) -> StatedStatistic | None:
    """None if the variable states no statistic, or one that the outputs do not give."""
    claims = _claims(variable)
    for output in range(len(outputs.values) if claims else 0):
        if claims.keys() <= _statistics(outputs, output, response).keys():
            return StatedStatistic(variable, output, response)
    return None


def _claims(variable: PrintedVariable) -> dict[str, PrintedNumber]:
    """The printed number for each statistic that a variable states."""
    if len(variable.numbers) != 1:
        return {}
    number = variable.numbers[0]
    if variable.is_percentage:
        number = PrintedNumber(number.text, -2)
    name = variable.label if variable.relation else variable.name
    word = name.lower().removeprefix("gof.")
    test = _F.fullmatch(name)
    if test:
        degrees = {key: PrintedNumber(text) for key, text in test.groupdict().items() if text}
        return {"F": number} | degrees
    if _ADJUSTED.fullmatch(word):
        return {"adjusted R²": number}
    if word in R_SQUARED:
        return {"R²": number}
    return {"p": number} if word == "p" and variable.is_of_whole_fit else {}


def _statistics(outputs: Outputs, output: int, response: int) -> dict[str, float]:
    name = outputs.names[output] if output < len(outputs.names) else ""
    value = outputs.value(output, response)
    if value is None:
        return {}
    if outputs.call.is_of("regress", "regress_each"):
        return _of_regress(outputs.value(2, response), value) if name == "stats" else {}
    if outputs.call.is_of("polyfit") and name == "S":
        return _from_r_squared(value.rsquared, len(value.R) - 1, value.df)

    within = ("model",) if hasattr(value, "model") else ()  # that of a report
    found = {}
    for statistic, paths in _FIELDS.items():
        for path in paths:
            number = Place(output, (*within, *path.split(".")), response=response).find(outputs)
            if number is not None and np.size(number) == 1:
                found[statistic] = float(number.item())
    if hasattr(value, "ModelFitVsNullModel") or within:
        found |= _numerator_degrees(getattr(value, "model", value))
    return found


def _numerator_degrees(model: Any) -> dict[str, float]:
    """A model is tested against a constant, which takes one degree of freedom, or against zero."""
    test = getattr(model, "ModelFitVsNullModel", None)
    if test is None:
        return {}
    return {"df1": model.NumObservations - model.DFE - (test.NullModel == "constant")}


def _of_regress(residuals: Any, stats: Any) -> dict[str, float]:
    """s² = SSE/df2, which gives df2 whatever the rank of the design."""
    r_squared, F, p, variance = np.ravel(stats)
    df2 = np.round(np.nansum(np.square(residuals)) / variance)
    count = np.count_nonzero(np.isfinite(residuals))
    if not np.isfinite(df2):
        return {}
    return _from_r_squared(r_squared, count - 1 - df2, df2) | {"F": F, "p": p}


def _from_r_squared(r_squared: float, df1: float, df2: float) -> dict[str, float]:
    """The statistics of a least-squares fit with a constant."""
    unexplained = (1 - np.float64(r_squared)) / df2
    F = np.float64(r_squared) / df1 / unexplained
    return {
        "R²": r_squared,
        "adjusted R²": adjusted_r_squared(r_squared, int(df1 + df2) + 1, df2),
        "F": F,
        "p": f_tail(F, df1, df2),
        "df1": df1,
        "df2": df2,
    }
