"""Causes that lie in the call: another option, more outputs, or the column of ones."""

from collections.abc import Iterator

import numpy as np
from scipy import special

from regress_compat._numerics.floats import Floats
from regress_compat._verification.causes.search import Search
from regress_compat._verification.result import Cause

_RINT = 'The printout\'s release has one degree of freedom {} in rint; pass rint_df="{}".'
_SWITCHES = [
    Cause("as_matlab", True, "MATLAB's answer is not the best fit here; as_matlab=True gives it."),
    Cause("as_matlab", False, "The printout has the best fit, which as_matlab=False gives."),
    Cause("rint_df", "n-p-1", _RINT.format("less", "n-p-1")),
    Cause("rint_df", "n-p", _RINT.format("more", "n-p")),
]
"""Each cause's kind is the name of an option, and its value is the setting to try."""

_ALPHA_LOGITS = special.logit([1e-10, 1 - 1e-4])
"""The range of the search for alpha. On this scale a bound moves almost evenly."""


def switches(search: Search) -> Iterator[Cause]:
    call = search.call
    for cause in _SWITCHES:
        if call.takes(cause.kind) and search.explains(call.with_option(cause.kind, cause.value)):
            yield cause


def more_outputs(search: Search) -> Iterator[Cause]:
    """`polyfit` changes its first output when it is asked for its third."""
    most = len(search.outputs.names)
    has_more = most > len(search.outputs.values) and search.call.takes("nargout")
    if has_more and search.explains(search.call.with_option("nargout", most)):
        description = f"MATLAB's call took all {most} outputs, which changes these; "
        yield Cause("nargout", most, f"{description}pass nargout={most}.")


def another_alpha(search: Search) -> Iterator[Cause]:
    """Solve for the alpha that gives the most sensitive number, and round it as far as can be."""
    comparison = search.comparison
    if comparison.misfits or not search.call.takes("alpha"):
        return

    def gaps_at(logit: float) -> Floats:
        gaps = search.gaps_of(search.call.with_option("alpha", float(special.expit(logit))))
        return np.zeros(len(comparison.printed)) if gaps is None else np.nan_to_num(gaps)

    low, high = map(gaps_at, _ALPHA_LOGITS)
    crosses = np.sign(low) * np.sign(high) < 0
    can_agree = crosses | comparison.agrees | (np.abs(high) <= 1)
    if not (can_agree.all() and crosses.any()):
        return
    from scipy.optimize import brentq

    most_sensitive = np.argmax(np.where(crosses, np.abs(low - high), 0))
    logit = brentq(lambda at: gaps_at(at)[most_sensitive], *_ALPHA_LOGITS, maxiter=30, disp=False)
    roundings = (float(f"{special.expit(logit):.{digits}g}") for digits in range(1, 9))
    for alpha in dict.fromkeys(roundings):
        if search.explains(search.call.with_option("alpha", alpha)):
            level = 100 * (1 - alpha)
            yield Cause(
                "alpha", alpha, f"alpha was {alpha:.8g}, which gives {level:.8g}% intervals."
            )
            return


def column_of_ones(search: Search) -> Iterator[Cause]:
    call = search.call
    for slot, array in search.fitted_data().items():
        name = call.name_of(slot)
        matrix = array.reshape(search.count, -1)
        is_ones = (matrix == 1).all(axis=0)
        others = matrix[:, ~is_ones]

        for position in dict.fromkeys([0, others.shape[1]]):
            if search.explains(call.with_arguments({slot: np.insert(others, position, 1.0, 1)})):
                which = "last" if position else "first"
                yield Cause("ones", which, f"{name} had a column of ones as its {which} column.")
                break
        if is_ones.any() and search.explains(search.with_columns(slot, ~is_ones)):
            yield Cause("ones", None, f"{name} had no column of ones.")
