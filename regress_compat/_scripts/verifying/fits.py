"""Holding parts of a paste to the script's fits, as `verify` holds a paste to one call.

A book states its results in words too: an equation, β0, R². The script has no such variables, but
its fits do.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from regress_compat._errors import InputError
from regress_compat._scripts.bridge.fit_log import LoggedFit
from regress_compat._values.forms import Value
from regress_compat._verification.calls import Call
from regress_compat._verification.matching.comparison import (
    Comparison,
    Pairing,
    Piece,
    misfit_piece,
)
from regress_compat._verification.matching.equations import ANY_RESPONSE
from regress_compat._verification.matching.plan import make_plan
from regress_compat._verification.reading.digits import is_whole
from regress_compat._verification.reading.equations import PastedEquation
from regress_compat._verification.reading.printout import PrintedVariable, Printout

_NOT_FROM_THE_SCRIPT = re.compile(r"ans|[αβθ]\w*|bint\([0-9]+,:\)")
"""The answer to what the user typed afterwards, and the entries of a book's own table."""

_MOST_TRIES = 500
"""Each try of a part of the paste on a fit runs that fit again."""


class StatedResult(NamedTuple):
    """What a book says of a fit, beside that fit's values. `skipped` is what has no place in it."""

    fit: "ScriptFit"
    pairings: list[Pairing]
    comparison: Comparison
    skipped: list[str]


class ScriptFit:
    """One of the script's fits. It is run again, so this must be used in the script's context."""

    def __init__(self, logged: LoggedFit) -> None:
        self.call = Call(logged.function, tuple(logged.arguments), logged.keywords)
        self.title = f"{self.call.name} at line {logged.line}"

    def beside(self, printout: Printout) -> StatedResult | None:
        """None if no figure agrees, since the printout may then be of anything else."""
        try:
            plan = make_plan(printout, replace(self.call, kwargs={}))
        except InputError:
            return None
        comparison = Comparison(plan.pairings, plan.outputs)
        if comparison.misfits and not printout.equations:
            return None
        if not any(map(_has_a_figure_that_agrees, comparison.pieces)):
            return None
        return StatedResult(self, plan.pairings, comparison, plan.skipped)

    def names_of_response(self, variables: Mapping[str, Value]) -> set[str]:
        """The one in its formula, or else the variables that hold its values."""
        texts = [each for each in self.call.args if isinstance(each, str)]
        in_formulas = {each.partition("~")[0].strip() for each in texts if "~" in each}
        y = self.call.response
        if in_formulas or not isinstance(y, np.ndarray):
            return in_formulas
        arrays = {name: it for name, it in variables.items() if isinstance(it, np.ndarray)}
        return {name for name, it in arrays.items() if np.array_equal(it.ravel(), y.ravel())}


def _has_a_figure_that_agrees(piece: Piece) -> bool:
    """Whole numbers and zeros agree too easily by chance."""
    agreeing = (piece.variable.numbers[i] for i in np.flatnonzero(piece.agrees))
    return any(number.value and not is_whole(number) for number in agreeing)


class ResultsInWords:
    """The parts of a paste that the script did not show, each beside the fit that suits it best.

    Attributes
    ----------
    misfits
        One for each variable that neither the script nor a fit has, and for each equation that
        names another response.
    """

    def __init__(
        self,
        fits: Sequence[ScriptFit],
        variables: Sequence[PrintedVariable],
        equations: Sequence[PastedEquation],
        workspace: Mapping[str, Value],
    ) -> None:
        self.statements: list[StatedResult] = []
        self.misfits: list[Piece] = []
        self.skipped: list[str] = []
        self._fits = fits
        self._responses = {fit: fit.names_of_response(workspace) for fit in fits if equations}
        self._tries_left = _MOST_TRIES

        equations = [each for each in equations if not each.is_code]
        # What follows the only equation, as R² and p < 0.05 do, is of the same fit.
        following = [each for each in variables if each.is_of_whole_fit and len(equations) == 1]
        for equation in equations:
            statement = self._place_equation(equation, following)
            if statement is not None:
                variables = [each for each in variables if each not in following]
                self.skipped += [it.title for it in following if it.title in statement.skipped]

        for group in _groups(variables):
            statement = self._place(Printout("", variables=group), fits)
            for variable in group:
                if statement is None or variable.title in statement.skipped:
                    self._leave_out(variable)

    def _place_equation(
        self, equation: PastedEquation, following: list[PrintedVariable]
    ) -> StatedResult | None:
        """If its left side is the response of some fits, it must not be that of another one's."""
        names = self._responses
        others = [fit for fit in self._fits if names[fit] and equation.left not in names[fit]]
        if equation.left in ANY_RESPONSE or not any(equation.left in it for it in names.values()):
            others = []
        suitable = [fit for fit in self._fits if fit not in others]
        statement = self._place(Printout("", following, [equation]), suitable)
        if statement is not None:
            return statement
        found = self._place(Printout("", equations=[replace(equation, left="y")]), others)
        if found is None:
            self.skipped.append(equation.text.strip())
            return None
        title = found.fit.title
        message = f"The equation for {equation.left} is that of the {title}, of another response."
        self.misfits.append(misfit_piece(equation.left, message))
        return None

    def _place(self, printout: Printout, fits: Sequence[ScriptFit]) -> StatedResult | None:
        self._tries_left -= len(fits)
        if self._tries_left < 0:
            return None
        statements = filter(None, (fit.beside(printout) for fit in fits))
        best = max(statements, key=_merit, default=None)
        if best:
            self.statements.append(best)
        return best

    def _leave_out(self, variable: PrintedVariable) -> None:
        if not variable.name:
            self.skipped.append(variable.title)
        elif variable.is_percentage or _NOT_FROM_THE_SCRIPT.fullmatch(variable.name):
            self.skipped.append(f"{variable.name} at line {variable.line}")
        else:
            message = f"The printout has {variable.name}, but the script has no such variable."
            self.misfits.append(misfit_piece(variable.name, message))


def _merit(statement: StatedResult) -> tuple[bool, int]:
    comparison = statement.comparison
    return not comparison.misfits, int(comparison.agrees.sum())


def _groups(variables: Sequence[PrintedVariable]) -> list[list[PrintedVariable]]:
    """β0, β1 and R² are of one fit, until a name comes again. Bare numbers stand alone."""
    groups: list[dict[str, PrintedVariable]] = []
    for variable in filter(attrgetter("name"), variables):
        if not groups or variable.name in groups[-1]:
            groups.append({})
        groups[-1][variable.name] = variable
    bare = [[variable] for variable in variables if not variable.name]
    return [list(group.values()) for group in groups] + bare
