"""The call that `regress-compat verify` holds a printout to."""

import re
from typing import Any

from regress_compat._cli.selection import DataSelection
from regress_compat._errors import InputError
from regress_compat._functions.linear.regress import regress
from regress_compat._functions.polynomial.polyfit import polyfit
from regress_compat._models.linear.fitlm import fitlm
from regress_compat._models.linear.model import LinearModel
from regress_compat._numerics.floats import Floats
from regress_compat._verification.calls import Call
from regress_compat._verification.reading.displays import DisplayHeading, read_heading

_FUNCTION_OF_DISPLAY = {"curve": "fit", "nonlinear": "fitnlm", "generalised": "fitglm"}
_OWN_CALL = re.compile(r"\b(?:regress|polyfit|fitlm) ?\(")
_OTHER_CALL = re.compile(r"= ?(fit|fitnlm|fitglm|glmfit|nlinfit|lsqcurvefit|robustfit) ?\(")


def refuse_other_models(printed: str) -> None:
    """A straight line would differ from these, and say nothing about the printout."""
    function = _FUNCTION_OF_DISPLAY.get(heading_of(printed).kind)
    other_call = _OTHER_CALL.search(printed)
    if other_call and not _OWN_CALL.search(printed):
        function = other_call[1]
    if function:
        raise InputError(
            f"the printout is of {function}, but with a data file this command checks only "
            "regress, polyfit and fitlm. Give it the MATLAB script in place of the data, "
            f"or call verify(printed, {function}, ...) in Python."
        )


def choose_call(printed: str, selection: DataSelection, model: LinearModel) -> Call:
    options = selection.options
    function = options.function or _judge_function(printed, options.degree)
    if function == "regress":
        y, X = selection.regress_arguments(model)
        design = _with_names(X, list(model.CoefficientNames), selection)
        return Call(regress, (y, design, options.alpha), {})
    if function == "fitlm":
        call = selection.fitlm_call(model.ResponseName)
        return Call(fitlm, (call.table, call.specification), call.options)

    if len(selection.predictors) > 1 or options.model or options.no_constant:
        raise InputError("polyfit takes one predictor and a --degree.")
    kept = ~selection.excluded
    column = selection.file.columns[selection.predictors[0]][kept]
    x = _with_names(column[:, None], selection.predictors, selection)
    y = selection.file.columns[model.ResponseName][kept]
    return Call(polyfit, (x, y, 1 if options.degree is None else options.degree), {})


def heading_of(printed: str) -> DisplayHeading:
    return read_heading(re.sub(r"[^\S\n]+", " ", printed))


def _with_names(X: Floats, names: list[str], selection: DataSelection) -> Any:
    """The columns as a table, so that the printout can name them, if the file does."""
    return dict(zip(names, X.T, strict=True)) if selection.file.has_header else X


def _judge_function(printed: str, degree: int | None) -> str:
    if heading_of(printed).is_of_model or "regression model" in printed:
        return "fitlm"
    prints_a_polynomial = degree is not None and re.search(r"\bp\s*=", printed)
    return "polyfit" if "polyfit" in printed or prints_a_polynomial else "regress"
