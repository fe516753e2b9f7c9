"""What a call fitted, in one form for every function, so that an equation can be held to it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import permutations
from typing import Any

import numpy as np

from regress_compat._functions.generalised.links import as_link
from regress_compat._functions.nonlinear.intervals import nlpredci
from regress_compat._inputs.arrays import is_vector
from regress_compat._inputs.labels import labels_of
from regress_compat._inputs.scalars import as_choice
from regress_compat._numerics.floats import Floats
from regress_compat._numerics.glm.families import FAMILIES
from regress_compat._numerics.glm.links import Link
from regress_compat._verification.calls import Call, Outputs
from regress_compat._verification.matching.curve_values import (
    CONSTANT,
    Curve,
    as_columns,
    as_normalised,
    of_design,
    of_polynomial,
    of_surface,
    of_values,
    power_name,
    sample_rows,
    text_labels,
    trial_points,
    with_ones_first,
)
from regress_compat._verification.matching.links import states_link
from regress_compat._verification.matching.places import as_numbers
from regress_compat._windows.base import Window

_POSITION_OF_X = dict.fromkeys(["regress", "regress_each", "regstats", "ridge"], 1) | dict.fromkeys(
    ["mldivide", "lscov", "lsqlin", "lsqnonneg", "robustfit", "glmfit", "plsregress"], 0
)
"""The functions that fit a design as it is given, and where they take it."""


def curves_of(outputs: Outputs, response: int = 0) -> list[Curve]:
    """The fit in each way that an equation may state it. None, if the outputs are not a fit."""
    first = outputs.value(0, response)
    if isinstance(first, Window):
        first = getattr(first, "fittedmodel", first)  # that of cftool
    else:
        first = getattr(first, "model", first)  # that of a report
    if hasattr(first, "Link"):
        return _with_means(_of_model(first), as_link(first.Link))
    if outputs.call.is_of("glmfit"):
        return _with_means(_of_function(outputs, response), _link_of_glmfit(outputs.call))
    if hasattr(first, "CoefficientNames"):
        return _of_model(first)
    if hasattr(first, "coeffvalues"):
        return _of_curve_fit(first, outputs.call)
    if outputs.call.declaration:
        return _of_function(outputs, response)
    return _of_users_function(as_numbers(first), outputs.call)


def coefficients_of(outputs: Outputs) -> tuple[Floats, list[str]]:
    """The estimates in the first output, and their names if they have any."""
    first = outputs.value(0)
    if hasattr(first, "CoefficientNames"):
        return np.ravel(first.Coefficients["Estimate"]), list(first.CoefficientNames)
    if hasattr(first, "coeffvalues") and first.category() in ("library", "custom"):
        return np.ravel(first.coeffvalues()), list(first.coeffnames())
    values = as_numbers(getattr(first, "beta", first))
    return (values.ravel() if values is not None and is_vector(values) else np.empty(0)), []


def possible_designs(call: Call, arrays: Sequence[Floats]) -> Iterator[tuple[Floats, Floats]]:
    """The designs and responses that two data arguments, each with a row for a case, could mean."""
    given = [value for slot, value in call.arguments.items() if slot != "nargout"]
    degrees = [n for n in given if isinstance(n, int) and 0 < n <= 20]
    for X, y in permutations(arrays, 2):
        if y.shape[1] != 1 or len(X) != len(y):
            continue
        if X.shape[1] == 1 and degrees:
            yield np.vander(X[:, 0], degrees[0] + 1), y[:, 0]
        yield X, y[:, 0]
        yield with_ones_first(X), y[:, 0]


def _with_means(curves: list[Curve], link: Link) -> list[Curve]:
    """A generalised model is stated by its linear predictor, or by its mean."""
    if states_link("mu", link):  # the mean is then linear too, and is matched by term
        means = curves
    else:
        means = [Curve(each.predictors, each.labels, link.inverse(each.values)) for each in curves]
    return [replace(each, link=link) for each in curves] + means


def _link_of_glmfit(call: Call) -> Link:
    link = call.given("Link")
    distribution = as_choice("distr", call.given("distr") or "normal", FAMILIES)
    return FAMILIES[distribution].link if link is None else as_link(link)


def _of_function(outputs: Outputs, response: int) -> list[Curve]:
    call = outputs.call
    first = outputs.value(0, response)
    X = call.argument_at(0)
    match call.name:
        case "polyfit":
            return of_polynomial(X, np.ravel(first), outputs.named("mu"))
        case "polytool":
            return of_polynomial(X, np.ravel(first.beta), None)
        case "stepwise":
            return of_design(X, np.append(first.stats.intercept, first.beta))
        case "stepwisefit" if outputs.named("stats") is not None:
            kept = np.where(np.ravel(outputs.named("inmodel")), np.ravel(first), 0.0)
            return of_design(X, np.append(outputs.named("stats").intercept, kept))
        case "rstool":
            return of_surface(X, call.argument_at(2), _column(first.beta, response))
        case "regstats" if hasattr(first, "beta"):
            return of_surface(call.argument_at(1), call.argument_at(2), np.ravel(first.beta))
        case "nlinfit":
            return _of_model_function(call.argument_at(2), X, first, call.argument_at(1))
        case "nlintool":
            return _of_model_function(call.argument_at(2), X, first.beta, call.argument_at(1))
        case "lsqcurvefit":
            return _of_model_function(X, call.argument_at(2), first, call.argument_at(3))
        case "fit_linearized" if callable(first):
            x = as_columns(X)
            return [] if x is None else of_values(x, labels_of(X), first(x[:, 0]))
        case "plsregress":
            first = outputs.named("BETA")
        case "ridge" if call.argument_at(3) not in (0, False):
            return []  # these coefficients belong to standardised predictors
    if call.name not in _POSITION_OF_X or as_numbers(first) is None:
        return []
    return of_design(call.argument_at(_POSITION_OF_X[call.name]), _column(first, response))


def _of_users_function(b: Floats | None, call: Call) -> list[Curve]:
    """The design among the arguments, if there is one, whose least-squares solution is b."""
    if b is None or not is_vector(b):
        return []
    given = list(call.arguments.values())
    arrays = [array for array in map(as_columns, given) if array is not None and len(array) > 1]
    for X, y in possible_designs(call, arrays[:2]):
        used = np.isfinite(X).all(axis=1) & np.isfinite(y)
        if X.shape[1] != b.size or not used.any():
            continue
        # The residuals of a least-squares fit are orthogonal to every column.
        residuals = y[used] - X[used] @ b.ravel()
        scales = np.abs(X[used]).T @ np.abs(y[used])
        if (np.abs(X[used].T @ residuals) <= 1e-7 * scales).all():
            tables = [each for each in given if len(labels_of(each)) == X.shape[1] > 1]
            return of_design(tables[0] if tables else X, b.ravel())
    return []


def _of_model(model: Any) -> list[Curve]:
    """A `NonLinearModel` at its own data, or a `LinearModel` from the names of its terms."""
    if not hasattr(model, "addTerms"):
        labels = list(model.PredictorNames)
        columns = [as_columns(model.Variables[name]) for name in labels]
        numeric = [column for column in columns if column is not None]
        if len(numeric) < len(labels):
            return []
        return of_values(np.hstack(numeric), labels, model.Fitted)

    names = list(model.CoefficientNames)
    powers = [_powers_in(name) for name in names]
    used = dict.fromkeys(label for term in powers for label in term)
    labels = [label for label in model.PredictorNames if label in used]
    labels += [label for label in used if label not in labels]  # the levels of categories

    points = trial_points(len(labels))
    if hasattr(model, "Link"):  # far from the data, the mean may be 0 or 1 to the last digit
        ranges = dict(zip(model.VariableNames, model.VariableInfo.Range, strict=True))
        low, high = np.reshape([ranges.get(label, [0, 1]) for label in labels], (-1, 2)).T
        points = low + (high - low) * (points - 1) / 2
    design = np.ones((len(points), len(names)))
    for j, term in enumerate(powers):
        for label, power in term.items():
            design[:, j] *= points[:, labels.index(label)] ** power
    b = np.ravel(model.Coefficients["Estimate"])
    terms = [name if term else CONSTANT for name, term in zip(names, powers, strict=True)]
    return [Curve(points, labels, design @ b, design, b, terms)]


def _powers_in(term: str) -> dict[str, int]:
    """{"x1": 1, "x2": 2} for "x1:x2^2"."""
    if term == "(Intercept)":
        return {}
    factors = re.findall(r"([^:]+?)(?:\^([0-9]+))?(?::|$)", term)
    return {name: int(power or 1) for name, power in factors}


def _of_curve_fit(f: Any, call: Call) -> list[Curve]:
    """What `fit` returns. A polynomial in raw x is matched by term, and the rest by their form."""
    given = call.argument_at(0)
    shown = dict(f._displayed_numbers())
    names = list(f.coeffnames())
    mu = [value for label, value in shown.items() if label.startswith(("mean of", "std of"))]
    powers = range(len(names) - 1, -1, -1)
    terms = [f"p{j}*{power_name('x', power)}" for j, power in enumerate(powers, 1)]
    polynomial = "+".join(terms).removesuffix(f"*{CONSTANT}")
    if f.formula().replace(" ", "") == polynomial:
        return of_polynomial(given, np.ravel(f.coeffvalues()), np.array(mu) if mu else None)

    variables = re.search(r"\(([^()]*)\) =", str(f))
    own_labels = variables[1].split(",") if variables else ["x"]
    X = as_columns(given)
    if X is None or X.shape[1] != len(own_labels):
        X = trial_points(len(own_labels))
    X = X[sample_rows(X)]
    labels = text_labels(labels_of(given), X.shape[1]) or own_labels
    values = f(*X.T)
    curves = of_values(X, labels, values)
    if mu:
        Z = (X - mu[::2]) / mu[1::2]
        curves += [as_normalised(curve) for curve in of_values(Z, labels, values)]
    return curves


def _of_model_function(function: Any, given: Any, beta: Any, y: Any) -> list[Curve]:
    """The values of a model that is a function or MATLAB's text, by way of `nlpredci`."""
    X = as_columns(given)
    arguments = (function, given, np.ravel(beta), np.zeros(np.size(y) + np.size(beta)))
    predicted = Call(nlpredci, arguments, {"Covar": np.eye(np.size(beta))}).attempt()
    if X is None or predicted is None:
        return []
    return of_values(X, labels_of(given), predicted.value(0))


def _column(coefficients: Any, response: int) -> Floats:
    """The coefficients of one response, from a vector or from a matrix with a column for each."""
    array = np.asarray(coefficients, float)
    return array.ravel() if is_vector(array) else array[:, min(response, array.shape[1] - 1)]
