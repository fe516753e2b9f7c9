"""All that is compared of the two printouts."""

import re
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
from regress_compat._scripts.checking.ports.printing.answers import (
    texts_in,
    wrong_answers,
    wrong_lists,
    wrong_names,
)
from regress_compat._scripts.checking.ports.printing.blocks import (
    as_plain_rows,
    blocks_in,
    echoed_name,
)
from regress_compat._scripts.checking.ports.printing.branches import line_of_other_branch
from regress_compat._scripts.checking.ports.printing.columns import shifted_columns
from regress_compat._scripts.checking.ports.printing.labels import numbers_under_wrong_labels
from regress_compat._scripts.checking.ports.printing.leftovers import leftover_lines
from regress_compat._scripts.checking.ports.printing.lists import wrong_items
from regress_compat._scripts.checking.ports.printing.miscounts import Miscounts
from regress_compat._scripts.checking.ports.printing.numbers import (
    MOST_NUMBERS,
    PrintTolerance,
    numbers_in,
)
from regress_compat._scripts.checking.ports.printing.positions import BlockSearch
from regress_compat._scripts.checking.ports.printing.reworded import PrintedValues
from regress_compat._scripts.checking.ports.printing.rows import PrintedRows
from regress_compat._scripts.checking.ports.printing.sentences import PrintedSentences
from regress_compat._scripts.checking.ports.printing.stand_ins import StandIns
from regress_compat._scripts.checking.ports.printing.tidying import tidied
from regress_compat._scripts.checking.ports.rounding import TAIL_ERROR, has_distribution
from regress_compat._scripts.checking.script_outcome import ScriptOutcome

_MOST_SHOWN = 20
_LONGEST_SHOWN = 200
_FEW_DIGITS = re.compile(r"%[-+ \d]*\.(?:0?[fe]|[0-3]g)|(?:num|mat)2str\(.*, *[1-3] *\)")


class PrintoutComparison:
    """The printouts of a script and a port whose variables have been compared."""

    def __init__(
        self, script: ScriptOutcome, printed: str, variables: PortComparison, relative: float
    ) -> None:
        watcher = script.watcher
        assert isinstance(watcher, HistoryWatcher) and watcher.parsed is not None
        self._code = watcher.parsed.source.text
        is_excused = (
            variables.after_solver or variables.within_rounding or relative > USUAL_TOLERANCE
        )
        tolerance = PrintTolerance(
            relative=max(relative, SOLVER_TOLERANCE) if variables.after_solver else relative,
            absolute=TAIL_ERROR if has_distribution(watcher.all_calls) else 0.0,
            uncertain=_real_numbers([each.value for each in variables.within_rounding]),
            axes=variables.axes,
            has_exact_counts=not is_excused,
            rounds_to_whole=bool(_FEW_DIGITS.search(self._code)),
        )
        agreeing = {
            name: _real_numbers([each.value for each in watcher.history[name]])
            for name in variables.agreeing
        }
        printed = tidied(printed, script)
        self._agreeing = agreeing
        self._script = script
        self._printed = printed
        self._tolerance = tolerance
        self._sentences = PrintedSentences(script.pieces, printed, tolerance)
        self._miscounts = Miscounts(self._sentences.unpaired(), script.printed, printed, tolerance)
        self._values = PrintedValues(script.pieces, printed, agreeing, tolerance)

        self._ours = [line for line in whole_lines(script.pieces) if line.text]
        plain = whole_lines(list(map(as_plain_rows, script.pieces)))
        self._plain_lines = [line for line in plain if line.text]
        self._theirs = [line.strip() for line in printed.splitlines() if line.strip()]
        values = [each.value for each in chain(*watcher.history.values())]
        self._texts = set(texts_in(values))
        arrays = map(as_numbers, values)
        small = [each for each in arrays if each is not None and each.size <= MOST_NUMBERS]
        self._variables = [_real_numbers([each]) for each in small]

        blocks = blocks_in(script.pieces, self._code)
        self._with_numbers = [line for line in self._ours if numbers_in(line.text)]
        block_lines = {block.line for block in blocks}
        others = [(it.line, it.text) for it in self._with_numbers if it.line not in block_lines]
        self._search = BlockSearch(blocks, others, self._theirs, tolerance)
        self._found = block_lines.intersection(self._search.found)
        self._rows = PrintedRows(self._plain_lines, self._theirs, tolerance)
        reordered = self._rows.numbered_and_found() - self._found
        self._wanted = [it for it in blocks if it.name not in agreeing and it.line not in reordered]

    def first_difference(self) -> PrintedDifference | None:
        return next(filter(None, self._differences()), None)

    def _differences(self) -> Iterator[PrintedDifference | None]:
        """The surest come first. A block that was found is not suspected of a mere likeness."""
        ours, theirs, tolerance = self._ours, self._theirs, self._tolerance
        yield from self._sentences.in_same_words()
        yield from (it for it in self._sentences.in_other_words() if it.line not in self._found)
        yield line_of_other_branch(self._script, self._printed)
        yield from wrong_items(self._script, theirs, tolerance)
        yield self._values.first_difference()
        suspects = chain(self._miscounts.differences(), shifted_columns(ours, theirs, tolerance))
        yield from (each for each in suspects if each.line not in self._found)
        yield from numbers_under_wrong_labels(ours, theirs, tolerance)
        yield from wrong_answers(ours, theirs, self._code)
        yield from wrong_names(ours, theirs, self._texts, tolerance)
        yield from wrong_lists(ours, theirs, tolerance)
        yield from self._rows.differences(self._variables)
        yield from self._search.reshaped

        order = list(dict.fromkeys(each.line for each in self._with_numbers))
        stand_ins = StandIns(self._search, order, theirs, self._variables, tolerance)
        for block in self._wanted:
            is_found = block.line in self._found
            yield from stand_ins.longer_list(block) if is_found else stand_ins.differences(block)

    def notes(self) -> list[str]:
        """The lines that are not seen to be the same on both sides."""
        pieces = self._script.pieces
        wanted = {each.line for each in pieces if echoed_name(each) not in self._agreeing}
        echoes = {each.line for each in pieces} - wanted
        ours = self._plain_lines
        lacking, extra = leftover_lines(ours, self._theirs, self._search, echoes, self._tolerance)
        sides = {"script": lacking, "port": extra if wanted else []}
        return [
            f"only the {side} prints this, in these words and at this place, so compare it "
            f"yourself:\n{_listed(lines)}"
            for side, lines in sides.items()
            if lines
        ]


def _listed(lines: list[str]) -> str:
    shown = [f"    {line[:_LONGEST_SHOWN]}" for line in lines[:_MOST_SHOWN]]
    more = [f"    ... and {len(lines) - _MOST_SHOWN} more lines"] * (len(lines) > _MOST_SHOWN)
    return "\n".join([*shown, *more])


def _real_numbers(values: list[Plain]) -> NDArray[Any]:
    arrays = [each for each in map(as_numbers, values) if each is not None]
    return np.concatenate([np.empty(0), *[each.real.ravel() for each in arrays]])
