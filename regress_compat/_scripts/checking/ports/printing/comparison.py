"""All that is compared of the two printouts."""

from collections.abc import Iterator
from itertools import chain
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
from regress_compat._scripts.checking.ports.printing.blocks import blocks_in
from regress_compat._scripts.checking.ports.printing.branches import line_of_other_branch
from regress_compat._scripts.checking.ports.printing.columns import shifted_columns
from regress_compat._scripts.checking.ports.printing.labels import numbers_under_wrong_labels
from regress_compat._scripts.checking.ports.printing.miscounts import Miscounts
from regress_compat._scripts.checking.ports.printing.numbers import PrintTolerance, numbers_in
from regress_compat._scripts.checking.ports.printing.positions import BlockSearch
from regress_compat._scripts.checking.ports.printing.reworded import PrintedValues
from regress_compat._scripts.checking.ports.printing.sentences import PrintedSentences
from regress_compat._scripts.checking.ports.printing.stand_ins import StandIns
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

        self._ours = [line for line in whole_lines(script.pieces) if line.text]
        self._theirs = [line.strip() for line in printed.splitlines() if line.strip()]
        self._variables = [_real_numbers([it.value]) for it in chain(*watcher.history.values())]

        assert watcher.parsed is not None
        blocks = blocks_in(script.pieces, watcher.parsed.source.text)
        self._with_numbers = [line for line in self._ours if numbers_in(line.text)]
        block_lines = {block.line for block in blocks}
        others = [(it.line, it.text) for it in self._with_numbers if it.line not in block_lines]
        self._search = BlockSearch(blocks, others, self._theirs, tolerance)
        self._found = block_lines.intersection(self._search.found)
        self._lacking = [it for it in blocks if not (it.line in self._found or it.name in agreeing)]

    def first_difference(self) -> PrintedDifference | None:
        return next(filter(None, self._differences()), None)

    def _differences(self) -> Iterator[PrintedDifference | None]:
        """The surest come first. A block that was found is not suspected of a mere likeness."""
        ours, theirs, tolerance = self._ours, self._theirs, self._tolerance
        yield from self._sentences.in_same_words()
        yield from (it for it in self._sentences.in_other_words() if it.line not in self._found)
        yield line_of_other_branch(self._script, self._printed)
        yield self._values.first_difference()
        suspects = chain(self._miscounts.differences(), shifted_columns(ours, theirs, tolerance))
        yield from (each for each in suspects if each.line not in self._found)
        yield from numbers_under_wrong_labels(ours, theirs, tolerance)

        order = list(dict.fromkeys(each.line for each in self._with_numbers))
        stand_ins = StandIns(self._search, order, theirs, self._variables, tolerance)
        for block in self._lacking:
            yield from stand_ins.differences(block)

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
        noted = {each.line for each in lines} | {each.line for each in missing}
        places = [str(each.line) for each in self._lacking if each.line not in noted]
        if places:
            notes.append(
                "The port does not print the same numbers in the same order as these lines of the "
                f"script, so compare them yourself: {', '.join(places)}."
            )
        return notes


def _real_numbers(values: list[Plain]) -> NDArray[Any]:
    arrays = [each for each in map(as_numbers, values) if each is not None]
    return np.concatenate([np.empty(0), *[each.real.ravel() for each in arrays]])
