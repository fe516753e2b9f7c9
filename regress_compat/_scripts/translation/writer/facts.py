"""What one pass over a script hands on to the next."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from typing import Any

from regress_compat._language import tree
from regress_compat._language.script import statements as st
from regress_compat._scripts.translation.idioms.plots.state import AxesState
from regress_compat._scripts.translation.kinds import ValueKind
from regress_compat._scripts.translation.writer.flow import Flow, HeldValue, Origin

Signature = tuple[ValueKind, ...]
"""The kinds of a call's arguments, or of its outputs."""

OwnFunction = tree.Function | st.FunctionDefinition

ScopedName = tuple[st.FunctionDefinition | None, str]
"""A variable of a function, or of the script."""


@dataclass
class Facts:
    """What a pass finds out. Each pass finds them afresh, until two passes agree.

    Attributes
    ----------
    loop_ends
        What the body of each loop leaves for its next turn.
    signatures, fewest_arguments, results
        What each function is called with, and what it gives for each signature.
    shared
        What each global or persistent variable may hold.
    global_names
        The Python name of each global variable.
    divided_figures, spatial_subplots
        The figures that have subplots, and the subplots that get a 3-D plot.
    axes_before, axes_after
        What the axes may hold when each function is called, and when it returns.
    """

    loop_ends: dict[Hashable, Flow] = field(default_factory=dict)
    signatures: dict[OwnFunction, list[Signature]] = field(default_factory=dict)
    fewest_arguments: dict[OwnFunction, int] = field(default_factory=dict)
    results: dict[OwnFunction, dict[Signature, Signature]] = field(default_factory=dict)
    shared: dict[str, HeldValue] = field(default_factory=dict)
    global_names: dict[str, str] = field(default_factory=dict)
    divided_figures: set[tree.Node | None] = field(default_factory=set)
    spatial_subplots: set[tree.Node | None] = field(default_factory=set)
    axes_before: dict[OwnFunction, set[AxesState]] = field(default_factory=dict)
    axes_after: dict[OwnFunction, frozenset[AxesState]] = field(default_factory=dict)


@dataclass
class Decisions:
    """Where a plainer form has turned out not to do. These stand for all later passes.

    Attributes
    ----------
    held_exactly
        The assignments that store an exact value, since another path stores one of another kind.
    start_as_none
        The variables that must be None until they are set.
    held_as_floats
        The variables whose whole numbers may grow too large for Python's ints to act as doubles.
    filled_with_complex
        The vectors that are filled with numbers which would be complex for other data.
    hiding_complex
        The variables that may have such numbers inside an exact value, a struct or a table.
    captured
        The variables that an anonymous function keeps, and so must not change in place.
    matrix_inputs
        The inputs of functions, by position, that get a row as a matrix with one row.
    library_figures
        The figures with a command that pyplot has no plain form for.
    library_states
        The random numbers, the stopwatch or the pauses, if a call of theirs has no plain form.
    general_statements, general_functions
        These get the general form. If `all_general`, everything does.
    powers_to_last_bit, sums_to_last_bit
        Powers, or sums and their kin, are computed just as the script computes them.
    """

    held_exactly: set[Origin] = field(default_factory=set)
    start_as_none: set[ScopedName] = field(default_factory=set)
    held_as_floats: set[ScopedName] = field(default_factory=set)
    filled_with_complex: set[ScopedName] = field(default_factory=set)
    hiding_complex: set[ScopedName] = field(default_factory=set)
    captured: set[ScopedName] = field(default_factory=set)
    matrix_inputs: set[tuple[OwnFunction, int]] = field(default_factory=set)
    library_figures: set[Hashable] = field(default_factory=set)
    library_states: set[str] = field(default_factory=set)
    general_statements: set[tree.Node | None] = field(default_factory=set)
    general_functions: set[tree.Node] = field(default_factory=set)
    all_general: bool = False
    powers_to_last_bit: bool = False
    sums_to_last_bit: bool = False

    def count(self) -> int:
        sets: Iterable[Any] = vars(self).values()
        return sum(len(each) for each in sets if isinstance(each, set))

    def is_general(self, function: OwnFunction) -> bool:
        return self.all_general or function in self.general_functions
