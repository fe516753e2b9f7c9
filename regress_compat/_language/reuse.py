"""Evaluating a model again after one of its coefficients has changed.

A finite difference moves one coefficient at a time. In b1*exp(-b2*x) + b3*exp(-b4*x), a move of b2
leaves the second term as it was, and a move of b1 leaves both exponentials. Such parts are kept
from the last point at which several coefficients changed. The values are the same to the last bit.
The exact Jacobian at that point starts from them too.
"""

from typing import NamedTuple

from regress_compat._language.compiler import FOR_THIS_CALL, Frame, compile_steps, is_position
from regress_compat._language.graph import GraphStep, in_order
from regress_compat._language.source import SourceText
from regress_compat._values.forms import Value
from regress_compat._values.operators import INDEX

_ANY = frozenset([-1])
"""Stands for a use of the coefficients as a whole, as in sum(b)."""


class _Base(NamedTuple):
    """The last point at which everything was computed."""

    coefficients: list[float]
    results: dict[GraphStep, Value]


_NO_BASE = _Base([], {})


class ReusableParts:
    """A compiled function, and the coefficients that each of its parts worth keeping depends on."""

    def __init__(self, root: GraphStep, source: SourceText, takes_vector: bool) -> None:
        uses = _coefficients_used(root, takes_vector)
        self.uses: dict[GraphStep, frozenset[int]] = {}
        for step in uses:
            for part in step.operands:
                # A part is worth keeping if the next operation brings in a further coefficient.
                is_array_result = part.varies and not part.is_scalar and not uses[part] & _ANY
                if is_array_result and uses[part] < uses[step]:
                    self.uses[part] = uses[part]
        (self.evaluate,) = compile_steps([root], source, remembered=self.uses)


class Reevaluator:
    """Evaluates a function on fixed data. Its first `free_count` arguments are the coefficients."""

    def __init__(self, parts: ReusableParts, free_count: int) -> None:
        self._parts = parts
        self._free_count = free_count
        self._base = _NO_BASE

    def __call__(self, frame: Frame) -> Value:
        coefficients = self._coefficients(frame)
        results = frame[FOR_THIS_CALL]
        base = self._base
        moved = _only_difference(coefficients, base.coefficients)
        if moved is None:
            self._base = base = _NO_BASE  # so that the new parts can use the same memory
            value = self._parts.evaluate(frame)
            self._base = _Base(coefficients, results)
            return value

        for part, used in self._parts.uses.items():
            if moved not in used and part in base.results:
                results[part] = base.results[part]
        return self._parts.evaluate(frame)

    def recall(self, frame: Frame) -> None:
        """Put the parts that were kept into a frame, if it is at the same point."""
        base = self._base
        if self._coefficients(frame) == base.coefficients:
            kept = self._parts.uses.keys() & base.results.keys()
            frame[FOR_THIS_CALL] = {part: base.results[part] for part in kept}

    def _coefficients(self, frame: Frame) -> list[float]:
        free = frame[: self._free_count]
        return free[0].ravel("F").tolist() if len(free) == 1 else free


def _only_difference(first: list[float], second: list[float]) -> int | None:
    """The position at which two points differ, if there is just one."""
    if len(first) != len(second):
        return None
    positions = [j for j, number in enumerate(first) if number != second[j]]
    return positions[0] if len(positions) == 1 else None


def _coefficients_used(root: GraphStep, takes_vector: bool) -> dict[GraphStep, frozenset[int]]:
    """The positions, from 0, of the coefficients that each step depends on."""
    uses: dict[GraphStep, frozenset[int]] = {}
    for step in in_order([root]):
        if not step.varies:
            uses[step] = frozenset()
        elif step.slot is not None:
            is_one = step.is_scalar and not takes_vector
            uses[step] = frozenset([step.slot]) if is_one else _ANY
        elif takes_vector and _picks_one_coefficient(step):
            uses[step] = frozenset([int(step.operands[1].constant) - 1])
        else:
            uses[step] = frozenset().union(*(uses[operand] for operand in step.operands))
    return uses


def _picks_one_coefficient(step: GraphStep) -> bool:
    """Whether a step that varies is b(k), with a literal k."""
    if step.operation is not INDEX or len(step.operands) != 2:
        return False
    array, subscript = step.operands
    return array.slot is not None and is_position(subscript)
