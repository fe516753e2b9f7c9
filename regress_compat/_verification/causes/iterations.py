"""Causes that only an iterative fit has: where it started, and where it stopped.

Near the optimum b, moving the coefficients by δ raises the sum of squares by ‖Jδ‖². MATLAB stops
when a step gains less than about 1e-6 of that sum. So a printout is of a fit that stopped just
short if some coefficients that round to the printed ones have a small ‖Jδ‖² beside the sum.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from regress_compat._numerics.floats import Floats
from regress_compat._verification.calls import Outputs, with_all_outputs
from regress_compat._verification.causes.search import Search
from regress_compat._verification.matching.comparison import Comparison
from regress_compat._verification.matching.curves import coefficients_of
from regress_compat._verification.result import Cause

_RELATIVE_EXCESS = 1e-5
"""Ten times MATLAB's tolerance, since slow steps leave more to gain than the last one gained."""

_ABSOLUTE_EXCESS = 1e-6
"""`lsqcurvefit`, `lsqnonlin` and `fit` also stop at this absolute tolerance, so with data in small
units they stop further off."""

_CLOSE = 0.03
"""No number of a fit that stopped just short is further off than this fraction. In MATLAB's
printouts in the project's fixtures, the most is 0.02."""

_SAME = 1e-5
"""Two fits that ran to the optimum agree to this fraction."""

_AMPLIFICATION = 30
"""Bounds and residuals move with the coefficients. They are allowed this many times the fraction
by which those miss: a loose guess, which still keeps a wrong statistic from passing."""

_START_OPTIONS = {
    "fit": "StartPoint",
    "fitnlm": "beta0",
    "nlinfit": "beta0",
    "lsqcurvefit": "x0",
    "lsqnonlin": "x0",
}


class _Optimum(NamedTuple):
    """An iterative fit. `J` is its Jacobian, or any matrix with the same JᵀJ."""

    coefficients: Floats
    J: Floats
    sse: float


class _PrintedCoefficients(NamedTuple):
    """The coefficients as printed. Those that are not have their fitted value, and no bound."""

    values: Floats
    tolerances: Floats


def stopped_short(search: Search) -> Iterator[Cause]:
    excess = _excess_if_just_short(search.comparison)
    if excess is not None:
        description = (
            "MATLAB stopped just short of the optimum: its coefficients fit almost as well as "
            "the computed ones, which are the more accurate."
        )
        yield Cause("stopped short", excess, description)


def is_just_short(comparison: Comparison) -> bool:
    """Whether the printout is this fit, stopped just before the optimum."""
    return _excess_if_just_short(comparison) is not None


def is_iterative(outputs: Outputs) -> bool:
    return _optimum(outputs) is not None


def another_start(search: Search) -> Iterator[Cause]:
    """Start from the printed coefficients, and see whether they are an optimum too."""
    comparison = search.comparison
    if comparison.misfits or not search.call.is_of(*_START_OPTIONS):
        return
    option = _START_OPTIONS[search.call.name]
    ours = _optimum(search.outputs)
    if ours is None:
        return
    start = _printed_coefficients(comparison, ours).values
    if np.allclose(start, ours.coefficients, rtol=_CLOSE, atol=0):
        return

    given = search.call.given(option)
    shape = start.shape if given is None else np.shape(given)
    refit = search.refit(search.call.with_option(option, start.reshape(shape)))
    theirs = _optimum(refit.outputs) if refit else None
    if not (refit and theirs) or not (refit.matches or is_just_short(refit)):
        return

    advice = f"{option}={start.tolist()} gives it."
    if not np.isclose(theirs.sse, ours.sse, rtol=_SAME, atol=0):
        description = (
            f"The printout is another local optimum, with a sum of squares of {theirs.sse:.6g} "
            f"against {ours.sse:.6g} here. {advice}"
        )
        yield Cause("start", start.tolist(), description)
    elif np.allclose(np.sort(theirs.coefficients), np.sort(ours.coefficients), rtol=1e-3, atol=0):
        description = f"The printout is the same fit, with its terms in another order. {advice}"
        yield Cause("order", start.tolist(), description)
    else:
        description = f"The printout is an equally good fit with other coefficients. {advice}"
        yield Cause("start", start.tolist(), description)


def _excess_if_just_short(comparison: Comparison) -> float | None:
    """By what fraction the printed fit's sum of squares is larger, if it stopped just short."""
    if comparison.misfits or not _is_close(comparison, _CLOSE):
        return None
    optimum = _optimum(comparison.outputs)
    if optimum is None:
        return None
    printed = _printed_coefficients(comparison, optimum)
    is_printed = np.isfinite(printed.tolerances)
    gaps = printed.values - optimum.coefficients
    misses = np.maximum(np.abs(gaps) - printed.tolerances, 0)
    fractions = (_AMPLIFICATION * misses + 3 * printed.tolerances) / np.abs(optimum.coefficients)
    if not (is_printed.any() and _is_close(comparison, fractions[is_printed].max())):
        return None

    excess = _least_excess(optimum, gaps - printed.tolerances, gaps + printed.tolerances)
    has_absolute_test = comparison.outputs.call.is_of("lsqcurvefit", "lsqnonlin", "fit")
    is_absolutely_small = has_absolute_test and excess * optimum.sse <= _ABSOLUTE_EXCESS
    return excess if excess <= _RELATIVE_EXCESS or is_absolutely_small else None


def _least_excess(optimum: _Optimum, lower: Floats, upper: Floats) -> float:
    """The least ‖Jδ‖²/SSE with δ between the bounds."""
    from scipy.optimize import lsq_linear

    # The solver's tolerances are absolute, so it is given columns of unit length.
    J = optimum.J / np.sqrt(optimum.sse)
    lengths = np.linalg.norm(J, axis=0)
    lengths[lengths == 0] = 1.0
    R = np.linalg.qr(J / lengths, "r")
    solution = lsq_linear(R, np.zeros(len(R)), (lower * lengths, upper * lengths), "bvls")
    return 2 * float(solution.cost)


def _is_close(comparison: Comparison, fraction: float) -> bool:
    """Whether each number is close. A bound may be near 0, so its neighbours' sizes count too."""
    for piece in comparison.pieces:
        sizes = np.nan_to_num(np.abs(piece.computed))
        padded = np.pad(sizes, 1)
        nearby = np.maximum(padded[:-2], padded[2:])
        allowed = fraction * np.maximum(sizes, 0.1 * nearby) + piece.tolerances
        if not (piece.agrees | (np.abs(piece.computed - piece.printed) <= allowed)).all():
            return False
    return True


def _printed_coefficients(comparison: Comparison, optimum: _Optimum) -> _PrintedCoefficients:
    """A printed number is a coefficient if its computed value is one, whatever the layout.

    In an equation such as exp(-0.7x), the number may have the opposite sign.
    """
    values = optimum.coefficients.copy()
    tolerances = np.full(len(values), np.inf)
    for j, coefficient in enumerate(optimum.coefficients):
        is_it = np.isclose(np.abs(comparison.computed), abs(coefficient), rtol=1e-8, atol=0)
        found = np.flatnonzero(is_it & np.isfinite(comparison.printed))
        if len(found):
            sign = np.sign(coefficient * comparison.computed[found[0]])
            values[j] = sign * comparison.printed[found[0]]
            tolerances[j] = comparison.tolerances[found[0]]
    return _PrintedCoefficients(values, tolerances)


def _optimum(outputs: Outputs) -> _Optimum | None:
    """None if the outputs are not those of an iterative fit with some error left."""
    first = outputs.value(0)
    if hasattr(first, "Iterative"):
        return _from_covariance(outputs, first.CoefficientCovariance, first.MSE, first.SSE)
    if hasattr(first, "Dispersion"):
        covariance = first.CoefficientCovariance
        return _from_covariance(outputs, covariance, first.Dispersion, first.Deviance)
    if outputs.call.is_of("nlinfit", "lsqcurvefit", "lsqnonlin", "fit", "glmfit"):
        outputs = with_all_outputs(outputs)

    if outputs.named("J") is not None:
        return _checked(outputs, outputs.named("J"), np.nansum(outputs.named("R") ** 2))
    if outputs.named("jacobian") is not None:
        return _checked(outputs, outputs.named("jacobian"), outputs.named("resnorm"))
    if outputs.named("dev") is not None and outputs.named("stats") is not None:
        stats = outputs.named("stats")
        return _from_covariance(outputs, stats.covb, stats.s**2, outputs.named("dev"))

    output = outputs.named("output") if outputs.named("gof") is not None else None
    if output is None or not hasattr(output, "funcCount"):  # the model needs no iteration
        return None
    return _checked(outputs, output.Jacobian, outputs.named("gof").sse)


def _from_covariance(outputs: Outputs, covariance: Floats, mse: float, sse: float) -> Any:
    """With covariance = mse·LLᵀ, the inverse of L serves as J."""
    try:
        return _checked(outputs, np.linalg.inv(np.linalg.cholesky(covariance / mse)), sse)
    except np.linalg.LinAlgError:  # the data leave some coefficient open
        return None


def _checked(outputs: Outputs, J: Floats, sse: float) -> _Optimum | None:
    coefficients = coefficients_of(outputs)[0]
    J = J[np.isfinite(J).all(axis=1)]
    is_usable = len(J) > 0 and J.shape[1] == len(coefficients) and 0 < sse < np.inf
    return _Optimum(coefficients, J, float(sse)) if is_usable else None
