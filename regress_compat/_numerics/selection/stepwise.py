"""The stepwise search, for any kind of model.

Each step adds the best term that qualifies. Only if there is none does it remove the worst term.
The model says which terms could move and scores them, so the search knows nothing of fitting.
"""

from collections.abc import Hashable, Iterator, Sequence
from typing import Any, NamedTuple, Protocol

import numpy as np

from regress_compat._numerics.floats import Floats

_TIE = 1e-10


class Candidates(NamedTuple):
    """Terms that could move.

    Attributes
    ----------
    terms
        Whatever the model knows them by.
    scores
        Lower for a more useful term, as a p-value is. A term whose score is NaN does not move.
    statistics
        Higher for a more useful term. They settle ties, as between p-values that underflow to 0.
    """

    terms: Sequence[Any]
    scores: Floats
    statistics: Floats


class Thresholds(NamedTuple):
    """A term enters with a score below `enter`, and leaves with a score above `remove`."""

    enter: float
    remove: float


class Move(NamedTuple):
    """One step of the search."""

    adding: bool
    term: Any
    score: float
    statistic: float


class Selection(Protocol):
    """A model that terms can enter and leave."""

    def terms(self) -> frozenset[Hashable]: ...
    def candidates_to_add(self) -> Candidates: ...
    def candidates_to_remove(self) -> Candidates: ...
    def apply(self, move: Move) -> None: ...


def next_move(selection: Selection, thresholds: Thresholds) -> Move | None:
    """The step to take, or None if no term qualifies."""
    terms, scores, statistics = selection.candidates_to_add()
    if (scores < thresholds.enter).any():
        best = _lowest(scores, -statistics)
        return Move(True, terms[best], float(scores[best]), float(statistics[best]))

    terms, scores, statistics = selection.candidates_to_remove()
    if (scores > thresholds.remove).any():
        worst = _lowest(-scores, statistics)
        return Move(False, terms[worst], float(scores[worst]), float(statistics[worst]))
    return None


def _lowest(scores: Floats, tie_breaks: Floats) -> int:
    """Of terms that differ only by rounding, as copies of a column do, the first."""
    lowest = np.lexsort((tie_breaks, scores))[0]
    is_tied = np.abs(scores - scores[lowest]) <= _TIE * abs(scores[lowest])
    is_tied &= np.abs(tie_breaks - tie_breaks[lowest]) <= _TIE * abs(tie_breaks[lowest])
    is_tied[lowest] = True
    return int(np.argmax(is_tied))


def search(selection: Selection, thresholds: Thresholds, most_steps: int) -> Iterator[Move]:
    """Take steps, yielding each, until none qualifies or one leads back to an earlier model."""
    visited = {selection.terms()}
    for _ in range(most_steps):
        move = next_move(selection, thresholds)
        if move is None:
            return
        terms = selection.terms() ^ {move.term}
        if terms in visited:
            return
        visited.add(terms)
        selection.apply(move)
        yield move
