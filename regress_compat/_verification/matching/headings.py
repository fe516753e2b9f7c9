"""Whether what a display states in words, such as its formula and link, is true of a model."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from regress_compat._errors import InputError
from regress_compat._functions.generalised.links import as_link
from regress_compat._models.terms.parser import read_formula
from regress_compat._numerics.glm.links import LINKS
from regress_compat._verification.matching.formulas import is_same_formula
from regress_compat._verification.matching.links import name_of_link, states_link
from regress_compat._verification.matching.predictors import name_key
from regress_compat._verification.reading.displays import DisplayHeading

_FACTOR = re.compile(r"([^\W\d]\w*+)(?:\^([0-9]{1,3}))?")
_PLAIN_FORMULA = re.compile(r"[\w +*:^()]++")
"""A long one is shown as `[Linear formula with 9 terms in 4 predictors]`."""


def check_heading(
    heading: DisplayHeading, model: Any, coefficients: Mapping[str, str]
) -> tuple[str, list[str]]:
    """The first misfit, if there is one, and notes.

    `coefficients` has the model's name for each printed one.
    """
    misfit = (
        _misfit_of_method(heading, model)
        or _misfit_of_distribution(heading, model)
        or _misfit_of_left_side(heading, model)
    )
    own = _formula_of(model)
    if misfit or not (own and heading.formula):
        return misfit, []

    if hasattr(model, "addTerms"):
        is_same: bool | None = _is_models_formula(heading.formula, model, coefficients)
    else:
        is_same = is_same_formula(heading.formula, own, coefficients)
    if is_same is None:
        return "", ["The formula of the display could not be compared with the model's."]
    if is_same:
        return "", []
    return f"The display has the formula {heading.formula[:200]}, but the model's is {own}.", []


def _misfit_of_method(heading: DisplayHeading, model: Any) -> str:
    test = getattr(model, "ModelFitVsNullModel", None)
    if test is None:
        return ""
    if heading.is_robust and not model.Robust:
        return "The display is of a robust fit, but the model is not."
    if heading.null_model and test.NullModel not in (heading.null_model, "none"):
        return (
            f"The display tests against the {heading.null_model} model, "
            f"but the model is tested against the {test.NullModel} one."
        )
    return ""


def _misfit_of_distribution(heading: DisplayHeading, model: Any) -> str:
    if not (heading.distribution and hasattr(model, "Distribution")):
        return ""
    own = model.Distribution.Name
    if name_key(own).startswith(name_key(heading.distribution)):
        return ""
    return f"The display has the {heading.distribution} distribution, but the model has the {own}."


def _misfit_of_left_side(heading: DisplayHeading, model: Any) -> str:
    """The response may have any name, but not another variable's, and not within another link."""
    left = heading.left
    if not (left and hasattr(model, "ResponseName")):
        return ""
    if name_key(left) in map(name_key, model.PredictorNames) and left != model.ResponseName:
        return f"The display has the response {left}, but that is a predictor of the model."
    if left in getattr(model, "VariableNames", ()) and left != model.ResponseName:
        return f"The display has the response {left}, but the model has {model.ResponseName}."

    is_generalised = hasattr(model, "Link")
    # A response without a name of its own may hold log(y) already.
    is_of_response = model.ResponseName != "y" and left.endswith(f"({model.ResponseName})")
    link = as_link(model.Link) if is_generalised else LINKS["identity"]
    if "(" in left and (is_generalised or is_of_response) and states_link(left, link) is False:
        own = name_of_link(link) if is_generalised else f"{model.ResponseName} itself"
        return f"The display has {left} on the left of its formula, but the model has {own}."
    return ""


def _formula_of(model: Any) -> str:
    """The right side of the formula. A spline has none."""
    if hasattr(model, "Formula"):
        return str(model.Formula).partition("~")[2].strip()
    has_formula = hasattr(model, "coeffvalues") and model.category() in ("library", "custom")
    return model.formula() if has_formula else ""


def _is_models_formula(formula: str, model: Any, coefficients: Mapping[str, str]) -> bool:
    """It may be in the model's names, or in those of the printed rows."""
    if not _PLAIN_FORMULA.fullmatch(formula):
        return not _has_other_terms(formula, model)
    own = list(model.CoefficientNames)
    has_constant = "1" in re.split(r" ?\+ ?", formula)
    has_factors = _has_factors_of(formula, own) or _has_factors_of(formula, list(coefficients))
    is_like_rows = has_factors and has_constant == ("(Intercept)" in own)
    return is_like_rows and not _has_other_terms(formula, model)


def _has_factors_of(formula: str, terms: Sequence[str]) -> bool:
    """Whether each name in it is in these terms, with the same highest power."""
    in_rows = _highest_powers(" ".join(terms))
    for name, power in _highest_powers(formula).items():
        has_levels = any(each.startswith(f"{name}_") for each in in_rows)
        if in_rows.get(name) != power and not has_levels:
            return False
    return True


def _highest_powers(terms: str) -> dict[str, int]:
    factors = [(name.lower(), int(power or 1)) for name, power in _FACTOR.findall(terms)]
    return dict(sorted(factors))


def _has_other_terms(formula: str, model: Any) -> bool:
    """A formula in other names than the model's is judged by its rows alone."""
    try:
        printed = read_formula(formula, model._data)
    except InputError:
        return False
    return _products(printed) != _products(model.Formula.Terms)


def _products(terms: Iterable[Iterable[float]]) -> set[tuple[bool, ...]]:
    """Which variables each term has, apart from the constant."""
    return {tuple(map(bool, term)) for term in terms if any(term)}
