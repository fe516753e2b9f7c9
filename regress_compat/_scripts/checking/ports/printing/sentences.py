"""Lines that both sides print in the same words."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import zip_longest

from regress_compat._scripts.checking.comparing.printed import (
    PrintedDifference,
    PrintedPiece,
    whole_lines,
)
from regress_compat._scripts.checking.ports.printing.blocks import is_heading
from regress_compat._scripts.checking.ports.printing.likeness import lines_that_are_alike
from regress_compat._scripts.checking.ports.printing.numbers import (
    NUMBER,
    NUMBER_OR_LABEL,
    PrintTolerance,
    numbers_in,
    wording_of,
)

_LETTER = re.compile(r"[^\W\d]")
_FOURTH_DIGIT = 0.01
"""Unless it is given a format, MATLAB prints at least this much of a number below 100."""


class PrintedSentences:
    """The lines of both sides that have words."""

    def __init__(
        self, pieces: Sequence[PrintedPiece], printed: str, tolerance: PrintTolerance
    ) -> None:
        self._tolerance = tolerance
        self._ours = [line for line in whole_lines(pieces) if _is_sentence(line.text)]
        self._theirs = [line.strip() for line in printed.splitlines() if _is_sentence(line)]

    def in_same_words(self) -> list[PrintedDifference]:
        differences = [*self._with_other_numbers(), *self._with_other_labels()]
        return sorted(differences, key=lambda each: each.line)

    def unpaired(self) -> list[PrintedPiece]:
        """The script's lines that the port does not print as often in the same words."""
        groups = _by_wording(self._ours, self._theirs, NUMBER)
        return [line for ours, theirs in groups if len(ours) != len(theirs) for line in ours]

    def _with_other_numbers(self) -> Iterator[PrintedDifference]:
        for ours, theirs in _by_wording(self._ours, self._theirs, NUMBER):
            if len(ours) == len(theirs):
                yield from self._line_by_line(ours, theirs, NUMBER)

    def _with_other_labels(self) -> Iterator[PrintedDifference]:
        """Such as x2 for x3, or a loop that prints a line too few or too many."""
        unpaired = set(self.unpaired())
        for ours, theirs in _by_wording(self._ours, self._theirs, NUMBER_OR_LABEL):
            is_from_loop = len(ours) > 1 and len({each.line for each in ours}) == 1
            has_numbers = bool(NUMBER_OR_LABEL.search(ours[0].text))
            is_as_often = len(ours) == len(theirs)
            if not (theirs and has_numbers) or (is_as_often and unpaired.isdisjoint(ours)):
                continue
            if is_as_often or is_from_loop:
                yield from self._line_by_line(ours, theirs, NUMBER_OR_LABEL)
            elif len(ours) == 1:
                yield from self._among_several(ours[0], theirs)

    def in_other_words(self) -> Iterator[PrintedDifference]:
        wordings = {wording_of(line.text) for line in self._ours}
        theirs = [text for text in self._theirs if wording_of(text) not in wordings]
        their_wordings = set(map(wording_of, self._theirs))
        ours = [line for line in self._ours if wording_of(line.text) not in their_wordings]
        return lines_that_are_alike(ours, theirs, self._tolerance)

    def _line_by_line(
        self, ours: Sequence[PrintedPiece], theirs: Sequence[str], pattern: re.Pattern[str]
    ) -> Iterator[PrintedDifference]:
        for line, other in zip_longest(ours, theirs):
            if line is None:
                # A port may say again what it has said.
                if other not in theirs[: len(ours)]:
                    yield PrintedDifference(ours[-1].line, None, other)
            elif other is None or not self._agree(line, other, pattern):
                yield PrintedDifference(line.line, line.text, other)

    def _among_several(
        self, line: PrintedPiece, theirs: Sequence[str]
    ) -> Iterator[PrintedDifference]:
        if not any(self._agree(line, other, NUMBER_OR_LABEL) for other in theirs):
            yield PrintedDifference(line.line, line.text, theirs[0])

    def _agree(self, line: PrintedPiece, other: str, pattern: re.Pattern[str]) -> bool:
        if line.is_timed or line.text == other:
            return True
        ours = numbers_in(line.text, pattern)
        theirs = numbers_in(other, pattern)
        if not self._tolerance.rounds_to_whole:
            ours = [it._replace(unit=_FOURTH_DIGIT) if it.is_count else it for it in ours]
        return all(map(self._tolerance.agree, ours, theirs))


def _is_sentence(line: str) -> bool:
    return bool(_LETTER.search(wording_of(line))) and not is_heading(line)


def _by_wording(
    ours: Sequence[PrintedPiece], theirs: Sequence[str], pattern: re.Pattern[str]
) -> list[tuple[list[PrintedPiece], list[str]]]:
    return list(lines_by(partial(wording_of, pattern=pattern), ours, theirs).values())


def lines_by(
    key: Callable[[str], str], ours: Sequence[PrintedPiece], theirs: Sequence[str]
) -> dict[str, tuple[list[PrintedPiece], list[str]]]:
    """For each key that a line of the script has, its lines and the port's."""
    our_lines = defaultdict(list)
    for line in ours:
        our_lines[key(line.text)].append(line)
    their_lines = defaultdict(list)
    for text in theirs:
        their_lines[key(text)].append(text)
    return {shared: (lines, their_lines[shared]) for shared, lines in our_lines.items()}
