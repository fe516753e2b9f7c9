"""Finding out whether the printout is of a robust fit and the call is not, or the reverse."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from regress_compat._containers.structs import Struct
from regress_compat._functions.diagnostics.x2fx import x2fx
from regress_compat._functions.linear.robustfit import robustfit
from regress_compat._functions.nonlinear.statset import statset
from regress_compat._models.linear.fitlm import fitlm
from regress_compat._numerics.floats import Floats
from regress_compat._report.listing import Report
from regress_compat._report.report import report
from regress_compat._verification.calls import Call
from regress_compat._verification.causes.iterations import is_just_short
from regress_compat._verification.causes.search import Search
from regress_compat._verification.matching.comparison import Comparison
from regress_compat._verification.matching.curves import coefficients_of, possible_designs
from regress_compat._verification.result import Cause

_WEIGHT_FUNCTIONS = [
    "bisquare",
    "huber",
    "cauchy",
    "fair",
    "logistic",
    "andrews",
    "talwar",
    "welsch",
]
"""The default first. Only the first that explains the printout is named."""

_MUCH_CLOSER = 0.1
"""MATLAB's robust `fit` stops reweighting early, so its digits cannot be met. It is recognised if
the robust fit leaves at most this fraction of the plain fit's gaps in the coefficients."""


_REACH = 30
"""Other weight functions move a fit about as far as the default does. If the printout is this many
times further off, they are not tried. The margin is wide, since a refit costs only time."""


def robust_fit(search: Search) -> Iterator[Cause]:
    if is_just_short(search.comparison):  # with weights of 1, a robust fit only stops elsewhere
        return
    for value, how, comparison in _alternatives(search):
        kind = "plain" if value is None else "robust"
        opening = f"The printout is of a {kind} fit"
        if comparison and comparison.matches:
            yield Cause("robust", value, f"{opening}; {how} gives it.")
            return
        if comparison and search.call.is_of("fit") and _is_much_closer(comparison, search):
            ending = "MATLAB stops reweighting earlier, so the last digits differ."
            yield Cause("robust", value, f"{opening}; {how} comes close to it. {ending}")
            return
        if comparison and value == "bisquare" and _is_out_of_reach(comparison, search):
            return


def _alternatives(search: Search) -> Iterator[tuple[str | None, str, Comparison | None]]:
    """Each other kind of fit: its weight function, how to ask for it, and its comparison."""
    call = search.call
    if call.is_of("fit"):
        for method in ("Bisquare", "LAR", None):
            setting = method or "off"
            yield method, f'Robust="{setting}"', search.refit(call.with_option("Robust", setting))
    elif call.is_of("fitlm"):
        for name in (*_WEIGHT_FUNCTIONS, None):
            setting = name or "off"
            yield (
                name,
                f'RobustOpts="{setting}"',
                search.refit(call.with_option("RobustOpts", setting)),
            )
    elif call.is_of("nlinfit", "fitnlm"):
        given = call.given("options")
        for name in _WEIGHT_FUNCTIONS:
            options = Call(statset, (given,) if given else (), {"RobustWgtFun": name}).attempt()
            refit = search.refit(call.with_option("options", options.value(0))) if options else None
            yield name, f'statset(RobustWgtFun="{name}") as the options', refit
    elif call.is_of("robustfit"):
        for name in _WEIGHT_FUNCTIONS:
            yield name, f'wfun="{name}"', search.refit(call.with_option("wfun", name))
        yield None, 'wfun="ols"', search.refit(call.with_option("wfun", "ols"))
    elif call.is_of("report"):
        for name in _WEIGHT_FUNCTIONS:
            yield name, f'fitlm with RobustOpts="{name}"', _with_robust_model(search, name)
    elif call.is_of("regress", "polyfit", "mldivide", "lscov", "regstats", "glmfit"):
        for name in _WEIGHT_FUNCTIONS:
            yield name, f'robustfit with wfun="{name}"', _with_robustfit(search, name)


def _with_robust_model(search: Search, weight_function: str) -> Comparison | None:
    """The comparison with the report of a robust model that has the same terms and data."""
    listing = search.outputs.value(0)
    if search.outputs.by_response or not isinstance(listing, Report):
        return None
    model = listing.model
    options = {
        "CategoricalVars": model.VariableInfo.IsCategorical,
        "Weights": model.ObservationInfo.Weights,
        "Exclude": model.ObservationInfo.Excluded,
        "RobustOpts": weight_function,
    }
    robust = Call(fitlm, (model.Variables, str(model.Formula)), options).attempt()
    return search.refit(Call(report, (robust.value(0), listing.alpha), {})) if robust else None


def _with_robustfit(search: Search, weight_function: str) -> Comparison | None:
    """The comparison with a robust fit of the same design, laid out as the call's own outputs."""
    design = _design_of(search)
    if design is None or search.out_of_time:
        return None
    robust = Call(robustfit, (*design, weight_function, None, "off"), {}).attempt()
    if robust is None:
        return None

    b, stats = robust.values
    values: tuple[object, ...] = (b,)
    if search.call.is_of("glmfit"):
        values = (b, np.nan, stats)
    elif search.call.is_of("regstats"):
        tstat = Struct(beta=b, se=stats.se, t=stats.t, pval=stats.p, dfe=stats.dfe)
        values = (Struct(beta=b, covb=stats.covb, r=stats.resid, tstat=tstat),)
    return Comparison(search.pairings, replace(search.outputs, values=values))


def _design_of(search: Search) -> tuple[Floats, Floats] | None:
    """The design and the response that the call fitted."""
    call = search.call
    arrays = [array.reshape(search.count, -1) for array in search.fitted_data().values()]
    if call.is_of("regress", "regstats"):
        arrays.reverse()
    if call.is_of("regstats") and len(arrays) == 2:
        return x2fx(arrays[0], call.argument_at(2)), arrays[1]
    count = len(coefficients_of(search.outputs)[0])
    designs = (each for each in possible_designs(call, arrays) if each[0].shape[1] == count)
    return next(designs, None)


def _is_out_of_reach(robust: Comparison, search: Search) -> bool:
    plain = search.comparison
    if robust.misfits or plain.misfits or len(robust.printed) != len(plain.printed):
        return False
    moved = np.nansum(np.abs(robust.gaps() - plain.gaps()))
    # If nothing moved, the call is itself the robust fit.
    return bool(moved > 0 and np.nansum(np.abs(plain.gaps())) > _REACH * moved)


def _is_much_closer(robust: Comparison, search: Search) -> bool:
    plain = search.comparison
    if robust.misfits or plain.misfits or len(robust.printed) != len(plain.printed):
        return False
    b = coefficients_of(search.outputs)[0]
    is_coefficient = np.isclose(plain.computed[:, None], b, rtol=1e-8, atol=0).any(axis=1)
    before = np.abs(plain.gaps())
    after = np.abs(robust.gaps())
    # With one wrong number, some refit could come closer by chance.
    if np.count_nonzero(before[is_coefficient] > 1) < 2:
        return False
    is_closer = after[is_coefficient].sum() <= _MUCH_CLOSER * before[is_coefficient].sum()
    return bool(is_closer and np.nansum(after) < np.nansum(before))
