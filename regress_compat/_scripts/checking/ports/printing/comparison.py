"""All that is compared of the two printouts."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from regress_compat._scripts.checking.comparing.plain import Plain
from regress_compat._scripts.checking.comparing.printed import PrintedDifference, whole_lines
from regress_compat._scripts.checking.comparing.values import as_numbers
from regress_compat._scripts.checking.ports.findings import (
    SOLVER_TOLERANCE,
    USUAL_TOLERANCE,
    PortComparison,
)
from regress_compat._scripts.checking.ports.history import HistoryWatcher
from regress_compat._scripts.checking.ports.printing.branches import line_of_other_branch
from regress_compat._scripts.checking.ports.printing.columns import shifted_columns
from regress_compat._scripts.checking.ports.printing.labels import numbers_under_wrong_labels
from regress_compat._scripts.checking.ports.printing.miscounts import Miscounts
from regress_compat._scripts.checking.ports.printing.numbers import PrintTolerance
from regress_compat._scripts.checking.ports.printing.reworded import PrintedValues
from regress_compat._scripts.checking.ports.printing.sentences import PrintedSentences
from regress_compat._scripts.checking.ports.rounding import TAIL_ERROR, has_distribution
from regress_compat._scripts.checking.script_outcome import ScriptOutcome


class PrintoutComparison:
    """The printouts of a script and a port whose variables have been compared."""

    def __init__(
        self, script: ScriptOutcome, printed: str, variables: PortComparison, relative: float
    ) -> None:
        watcher = script.watcher
        assert isinstance(watcher, HistoryWatcher)
        is_excused = (
            variables.after_solver or variables.within_rounding or relative > USUAL_TOLERANCE
        )
        tolerance = PrintTolerance(
            relative=max(relative, SOLVER_TOLERANCE) if variables.after_solver else relative,
            absolute=TAIL_ERROR if has_distribution(watcher.all_calls) else 0.0,
            uncertain=_real_numbers([each.value for each in variables.within_rounding]),
            axes=variables.axes,
            has_exact_counts=not is_excused,
        )
        agreeing = {
            name: _real_numbers([each.value for each in watcher.history[name]])
            for name in variables.agreeing
        }
        self._script = script
        self._printed = printed
        self._tolerance = tolerance
        self._sentences = PrintedSentences(script.pieces, printed, tolerance)
        self._miscounts = Miscounts(self._sentences.unpaired(), script.printed, printed, tolerance)
        self._values = PrintedValues(script.pieces, printed, agreeing, tolerance)

    def first_difference(self) -> PrintedDifference | None:
        ours = [line for line in whole_lines(self._script.pieces) if line.text]
        theirs = [line.strip() for line in self._printed.splitlines() if line.strip()]
        return (
            self._sentences.first_difference()
            or line_of_other_branch(self._script, self._printed)
            or self._values.first_difference()
            or next(self._miscounts.differences(), None)
            or next(shifted_columns(ours, theirs, self._tolerance), None)
            or next(numbers_under_wrong_labels(ours, theirs, self._tolerance), None)
        )

    def notes(self) -> list[str]:
        """What the script prints that could not be found in the port's text."""
        notes = []
        lines = self._sentences.unpaired()
        if lines:
            notes.append(
                f"The port does not print {len(lines)} of the script's lines in the same words, or "
                f"as often, so compare them yourself. The first is {lines[0].text[:80]!r}."
            )
        missing = self._values.missing
        if missing:
            notes.append(
                f"The port does not print {len(missing)} of the script's numbers. The first is "
                f"{missing[0].number.value:g}, from line {missing[0].line}."
            )
        return notes


def _real_numbers(values: list[Plain]) -> NDArray[Any]:
    arrays = [each for each in map(as_numbers, values) if each is not None]
    return np.concatenate([np.empty(0), *[each.real.ravel() for each in arrays]])
