"""Causes that lie in the model: its constant, its link, or the level of its bounds."""

from collections.abc import Iterator
from dataclasses import replace

from regress_compat._numerics.glm.links import LINKS
from regress_compat._verification.causes.search import Search
from regress_compat._verification.matching.arrays import NamedVariable
from regress_compat._verification.matching.comparison import Comparison, Pairing
from regress_compat._verification.result import Cause

_USUAL_LEVELS = (0.95, 0.9, 0.99, 0.999, 0.98, 0.975, 0.85, 0.8, 0.68, 0.5)


def constant_term(search: Search) -> Iterator[Cause]:
    """For the functions that add the column of ones themselves."""
    call = search.call
    if call.is_of("fitlm", "fitglm"):
        without = [call.with_option("Intercept", False)]
        with_one = call.with_option("Intercept", True)
        for slot, value in call.arguments.items():
            if isinstance(value, str) and "~" in value:
                without.append(call.with_arguments({slot: f"{value} - 1"}))
    elif call.is_of("glmfit", "robustfit"):
        option = "Constant" if call.is_of("glmfit") else "const"
        without = [call.with_option(option, "off")]
        with_one = call.with_option(option, "on")
    else:
        return

    if any(map(search.explains, without)):
        yield Cause("ones", None, "The model had no constant.")
    elif search.explains(with_one):
        yield Cause("ones", "first", "The model had a constant.")


def another_link(search: Search) -> Iterator[Cause]:
    if not search.call.is_of("glmfit", "fitglm"):
        return
    for name in LINKS:
        if search.explains(search.call.with_option("Link", name)):
            yield Cause("link", name, f'The printout has the {name} link; Link="{name}" gives it.')
            return


def another_level(search: Search) -> Iterator[Cause]:
    """The bounds in the display of a curve are not of the level that its heading states."""
    if all(piece.variable.heading.level is None for piece in search.comparison.pieces):
        return
    for level in _USUAL_LEVELS:
        pairings = [_at_level(pairing, level) for pairing in search.pairings]
        if Comparison(pairings, search.outputs).matches:
            description = f"The bounds are {100 * level:g}% bounds, whatever their heading says."
            yield Cause("alpha", round(1 - level, 3), description)
            return


def _at_level(pairing: Pairing, level: float) -> Pairing:
    if not isinstance(pairing, NamedVariable):
        return pairing
    heading = pairing.variable.heading._replace(level=level)
    return pairing._replace(variable=replace(pairing.variable, heading=heading))
