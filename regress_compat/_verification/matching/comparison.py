"""Printed numbers beside computed ones."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Protocol

import numpy as np

from regress_compat._numerics.floats import Floats, Mask
from regress_compat._verification.calls import Outputs
from regress_compat._verification.reading.digits import PrintedNumber, last_unit
from regress_compat._verification.reading.printout import PrintedVariable
from regress_compat._verification.result import Difference

_CLEARLY_OTHER = 1e-4


@dataclass
class Piece:
    """The numbers of one variable, equation or log, with a computed value for the first of them.

    Attributes
    ----------
    label
        Gives the name of the number at a position.
    misfit
        What keeps the two from being compared, such as a wrong size. Empty if nothing does.
    is_cut_short
        Whether the misfit is only that the paste ends early.
    """

    variable: PrintedVariable
    computed: Floats
    label: Callable[[int], str] = str
    misfit: str = ""
    is_cut_short: bool = False
    notes: list[str] = field(default_factory=list)

    @property
    def printed(self) -> Floats:
        return self.variable.values[: len(self.computed)]

    @property
    def tolerances(self) -> Floats:
        return self.variable.tolerances[: len(self.computed)]

    @cached_property
    def agrees(self) -> Mask:
        printed = self.printed
        computed = self.computed
        is_close = (np.abs(computed - printed) <= self.tolerances) & np.isfinite(printed)
        return is_close | (computed == printed) | (np.isnan(computed) & np.isnan(printed))


def labelled_piece(title: str, entries: Sequence[tuple[str, PrintedNumber, float]]) -> Piece:
    """A piece from the label, the printed number and the computed value of each entry."""
    labels = [label for label, _, _ in entries]
    variable = PrintedVariable(title, 0, [number for _, number, _ in entries])
    return Piece(variable, np.array([value for _, _, value in entries], float), labels.__getitem__)


def misfit_piece(title: str, misfit: str) -> Piece:
    return Piece(PrintedVariable(title, 0), np.empty(0), misfit=misfit)


class Pairing(Protocol):
    """Something printed that knows where to find its values among a call's outputs."""

    def piece(self, outputs: Outputs) -> Piece: ...


class Comparison:
    """Every printed number that has a computed one, as parallel vectors."""

    def __init__(self, pairings: Sequence[Pairing], outputs: Outputs) -> None:
        self.outputs = outputs
        self.pieces = [pairing.piece(outputs) for pairing in pairings]
        self.misfits = [piece.misfit for piece in self.pieces if piece.misfit]
        self.printed = np.concatenate([piece.printed for piece in self.pieces])
        self.computed = np.concatenate([piece.computed for piece in self.pieces])
        self.tolerances = np.concatenate([piece.tolerances for piece in self.pieces])
        self.agrees = np.concatenate([piece.agrees for piece in self.pieces])

    @property
    def matches(self) -> bool:
        return bool(len(self.agrees) and self.agrees.all() and not self.misfits)

    @property
    def count(self) -> int:
        return count_in(self.pieces)

    def gaps(self) -> Floats:
        """Computed less printed, in units of each number's tolerance."""
        return (self.computed - self.printed) / self.tolerances

    def differences(self) -> Iterator[Difference]:
        return differences_in(self.pieces)


def count_in(pieces: Sequence[Piece]) -> int:
    """How many numbers were compared. Those of a misfit were not."""
    return sum(len(piece.computed) for piece in pieces if not piece.misfit)


def notes_in(pieces: Sequence[Piece]) -> Iterator[str]:
    """Their own, and one for each number of `format long` that agrees only as noise would."""
    for piece in pieces:
        yield from piece.notes
        gaps = np.abs(piece.computed - piece.printed)
        is_loose = piece.agrees & (gaps > _CLEARLY_OTHER * np.abs(piece.computed))
        places = [] if piece.misfit else np.flatnonzero(is_loose).tolist()
        loose = [i for i in places if gaps[i] > last_unit(piece.variable.numbers[i])]
        for i in loose[:1]:
            yield (
                f"{piece.label(i)} is printed as {piece.printed[i]:.5g} and computed as "
                f"{piece.computed[i]:.5g}. Beside the larger numbers that may be rounding noise, "
                "so it was passed. If it is a real result in small units, it differs."
            )


def differences_in(pieces: Sequence[Piece]) -> Iterator[Difference]:
    for piece in pieces:
        if piece.misfit:
            continue
        for i in np.flatnonzero(~piece.agrees).tolist():
            number = piece.variable.numbers[i]
            yield Difference(piece.label(i), number, float(piece.computed[i]))
