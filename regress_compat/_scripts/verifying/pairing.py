"""Finding the script's value for each variable of a paste."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import islice, pairwise
from typing import Any, NamedTuple

import numpy as np

from regress_compat._containers.tables import Table
from regress_compat._errors import InputError
from regress_compat._scripts.verifying.sentences import PLACEHOLDER, as_sentence_with_numbers
from regress_compat._scripts.verifying.transcript import ShownVariable
from regress_compat._values.forms import Value, to_matrix
from regress_compat._verification.matching.arrays import piece_beside
from regress_compat._verification.matching.comparison import Piece, misfit_piece
from regress_compat._verification.matching.displays import check_row_names
from regress_compat._verification.matching.places import is_model
from regress_compat._verification.reading.digits import PrintedNumber
from regress_compat._verification.reading.printout import PrintedVariable
from regress_compat._verification.reading.reader import read_printout

Evaluate = Callable[[str, dict[str, Value]], Value | None]
"""Gives the value of a name such as `S.normr` or `b(2)` among some variables, or None."""

_MOST_TRIED = 200
"""A paste may leave out this many showings of a variable in a row, as from a loop."""


class Showing(NamedTuple):
    """Something that the script showed. It has no name if it came from `disp` or `fprintf`."""

    name: str
    value: Value
    line: int = 0
    is_display: bool = False


class VariablePairer:
    """Takes the paste's variables in order, and uses up what the script showed.

    A name goes with the next showing of that name, or with a later one that agrees. If there is
    none, it goes with the variable at the end, which the user may have asked to see.

    Attributes
    ----------
    foreign
        The variables with a name that the script does not have, and bare numbers that it did not
        write.
    """

    def __init__(
        self, entries: Sequence[ShownVariable | str], final: dict[str, Value], evaluate: Evaluate
    ) -> None:
        self.pieces: list[Piece] = []
        self.skipped: list[str] = []
        self.foreign: list[PrintedVariable] = []
        self._final = final
        self._evaluate = evaluate
        self._shown: dict[str, list[Showing]] = defaultdict(list)
        for entry in entries:
            for showing in _showings_in(entry):
                self._shown[showing.name].append(showing)
        self._next: dict[str, int] = defaultdict(int)
        """For each name in the paste, the position of its next showing."""

    def pair(self, variable: PrintedVariable) -> None:
        if not variable.name:
            self._pair_unnamed(variable)
            return
        if variable.is_side_by_side:
            self._pair_side_by_side(variable)
            return
        root = re.split(r"[^\w]", variable.name)[0]
        if root not in self._shown and root not in self._final:
            self.foreign.append(variable)
            return

        found = self._take(variable, self._shown[root], variable.name)
        if found is None and root in self._final:
            found = self._beside(variable, Showing(root, self._final[root]))
            if found and len(self._shown[root]) > 1:
                found[0].notes.append(
                    f"The printout has {variable.name} after the last time that the run shows it, "
                    "so that was compared with its value at the end."
                )
        if found is None:
            self.skipped.append(variable.title)
            return
        self._keep(*found)

    def _pair_side_by_side(self, variable: PrintedVariable) -> None:
        """A name such as `[b bint]` goes with the variables as first shown, or else at the end."""
        first_shown = {name: each[0].value for name, each in self._shown.items() if name and each}
        joined = [
            self._evaluate(variable.name, variables)
            for variables in ({**self._final, **first_shown}, dict(self._final))
        ]
        showings = [Showing(variable.name, value) for value in joined if value is not None]
        self._next.pop(variable.name, None)
        found = self._take(variable, showings, variable.name)
        if found is None:
            message = (
                f"The printout has {variable.name} side by side, which the script cannot join."
            )
            self.pieces.append(misfit_piece(variable.name, message))
            return
        self._keep(*found)

    def _pair_unnamed(self, variable: PrintedVariable) -> None:
        showings = self._shown[""]
        if variable.is_display:
            shown = [each for group in self._shown.values() for each in group]
            showings = [each for each in shown if each.is_display]
        found = self._take(variable, showings, "a display" if variable.is_display else "")
        if found is None:
            self.foreign.append(variable)
            return
        self._keep(*found)

    def _keep(self, piece: Piece, rest: PrintedVariable | None) -> None:
        self.pieces.append(piece)
        if rest is not None:
            self._pair_unnamed(rest)

    def _take(
        self, variable: PrintedVariable, showings: list[Showing], key: str
    ) -> tuple[Piece, PrintedVariable | None] | None:
        first = None
        start = self._next[key]
        for position, showing in enumerate(islice(showings, start, start + _MOST_TRIED), start):
            found = self._beside(variable, showing)
            if found is None:
                continue
            if not found[0].misfit and found[0].agrees.all():
                self._next[key] = position + 1
                return found
            if first is None:
                first = found
                self._next[key] = position + 1
        return first

    def _beside(
        self, variable: PrintedVariable, showing: Showing
    ) -> tuple[Piece, PrintedVariable | None] | None:
        """The comparison, and any numbers after the variable's own. None if it has no numbers."""
        value = showing.value
        if variable.name not in ("", showing.name):
            value = self._evaluate(variable.name, {showing.name: value})
        computed = _as_computed(value)
        if computed is None:
            return None

        # What `disp` prints after a variable looks like more of its rows.
        rest = None
        is_array = isinstance(computed, np.ndarray) and not variable.is_display
        has_bare_numbers = self._next[""] < len(self._shown[""])
        if is_array and has_bare_numbers and 0 < computed.size < len(variable.numbers):
            bare = [PrintedNumber(each.text) for each in variable.numbers[computed.size :]]
            rest = PrintedVariable("", variable.line, bare)
            variable = replace(variable, numbers=variable.numbers[: computed.size])

        piece = piece_beside(variable, variable.name or showing.name or "disp", computed)
        check_row_names(piece, value)
        if showing.line:
            label = piece.label
            piece.label = lambda i: f"{label(i)} at line {showing.line}"
        return piece, rest


def end_displays(pasted: list[str], entries: Sequence[ShownVariable | str]) -> None:
    """Put a prompt after a table or curve, as what `disp` prints next looks like more of it."""
    for shown, following in pairwise(entries):
        if not (isinstance(shown, ShownVariable) and _is_display(shown.value)):
            continue
        rows = [line.split() for line in shown.text.splitlines() if line.strip()]
        if not (rows and isinstance(following, str)):
            continue
        places = [k for k, line in enumerate(pasted) if line.strip()]
        for place, after in pairwise(places):
            if pasted[place].split() == rows[-1] and pasted[after].split() not in rows:
                pasted[place] += "\n>>"


def _showings_in(entry: ShownVariable | str) -> list[Showing]:
    if isinstance(entry, ShownVariable):
        return [Showing(entry.name, entry.value, entry.line, _is_display(entry.value))]
    lines = [PLACEHOLDER if as_sentence_with_numbers(each) else each for each in entry.splitlines()]
    try:
        variables = read_printout("\n".join(lines)).variables
    except InputError:  # it has no numbers that could be compared
        return []
    return [
        Showing(each.name, each.values, is_display=each.is_display)
        for each in variables
        if each.numbers
    ]


def _is_display(value: Value) -> bool:
    return isinstance(value, Table) or is_model(getattr(value, "wrapped", None))


def _as_computed(value: Value) -> Any:
    """A model, or an array of real numbers. None for any other value."""
    wrapped = getattr(value, "wrapped", None)
    if is_model(wrapped):
        return wrapped
    if isinstance(value, Table):
        # A table shows its logicals as the words true and false.
        columns = [to_matrix(it) for it in value.values() if _is_real(it) and it.dtype != bool]
        return np.hstack(columns) if columns else None
    if not _is_real(value) or np.ndim(value) > 2:
        return None
    return to_matrix(value).astype(np.float64)


def _is_real(value: Any) -> bool:
    return isinstance(value, np.ndarray | np.generic) and value.dtype.kind in "fb"
