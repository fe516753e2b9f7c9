"""Choosing for each figure between pyplot and the library."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from regress_compat._language import tree
from regress_compat._language.script import statements as st
from regress_compat._scripts.translation.code import PythonCode, call, names_in
from regress_compat._scripts.translation.idioms import waiting
from regress_compat._scripts.translation.idioms.plots.looks import word_of
from regress_compat._scripts.translation.idioms.plots.numbering import selects_figure
from regress_compat._scripts.translation.idioms.plots.state import (
    DRAWING_RULES,
    UNKNOWN_AXES,
    AxesState,
    change,
)
from regress_compat._scripts.translation.idioms.rules import NOTHING, CallSite
from regress_compat._scripts.translation.kinds import FIGURE, LINES

if TYPE_CHECKING:
    from regress_compat._scripts.translation.writer.program import ProgramWriter
    from regress_compat._scripts.translation.writer.scope import CodeScope

EVERY_FIGURE = "every figure"

_MOST_STATES = 16
_REACH_OTHER_FIGURES = ("close", "delete", "findobj", "groot")
_TAKE_NUMBER_OF_FIGURE = ("clf", "exportgraphics", "get", "print", "saveas", "set")
_TAKE_CURRENT_HANDLE = ("exportgraphics", "saveas", "set")
_HANDLE_OF = dict.fromkeys(["plot", "semilogx", "semilogy", "loglog"], LINES) | {"figure": FIGURE}
_SAME_WITHOUT_OUTPUT = names_in(
    """plot semilogx semilogy loglog plot3 line scatter scatter3 bar stem errorbar fill area mesh
    surf figure subplot title xlabel ylabel zlabel text legend refline xline yline
    plotAdded plotDiagnostics plotResiduals"""
)
_DRAW_POINTS = names_in(
    "plot semilogx semilogy loglog plot3 line scatter scatter3 stairs stem errorbar area"
)
_ONLY_ADD_TEXT = ("title", "xlabel", "ylabel", "text", "annotation", "sgtitle")
"""The library can do these on pyplot's axes too."""


def current_handle(scope: CodeScope, name: str, nodes: Sequence[tree.Node]) -> PythonCode | None:
    """pyplot's form of `gca` or `gcf` as a first argument. The library could not take it."""
    first = nodes[0].name if nodes and isinstance(nodes[0], tree.Name) else ""
    is_current = first in ("gca", "gcf") and not scope.is_set(first)
    if not (is_current and name in _TAKE_CURRENT_HANDLE) or _is_left_to_library(scope):
        return None
    return call(f"plt.{first}")


def pyplot_call(site: CallSite, node: tree.Node) -> PythonCode | None:
    """The statements for a drawing command, a line each, or None if the library must draw it."""
    scope = site.scope
    if _closes_nothing(site):
        return NOTHING
    scope.program.draws |= site.name not in ("close", "clf", "hold")
    # What an anonymous function draws may go into any figure.
    is_anywhere = bool(scope.given) or any(it.at_call == UNKNOWN_AXES for it in scope.flow.axes)
    is_anywhere = is_anywhere or _may_reach_window(site)
    if is_anywhere or (site.name == "figure" and not selects_figure(site)):
        scope.decisions.library_figures.add(EVERY_FIGURE)

    figures = {state.figure for state in scope.flow.axes}
    code = None if _is_left_to_library(scope) else _by_rule(site, node)
    if code is None and _only_adds_text(site):
        change(site, is_drawn=True)
    elif code is None:
        scope.decisions.library_figures |= {EVERY_FIGURE} if _reaches_others(site) else figures
        change(site)
    return code


def follow_call(scope: CodeScope, function: st.FunctionDefinition) -> None:
    """Hand the state of the axes to a function, and go on with the state that it leaves."""
    program = scope.program
    left = program.known.axes_after.get(function, frozenset())
    states: set[AxesState] = set()
    for state in scope.flow.axes:
        is_unknown = bool(scope.given) or state.is_spatial or state.at_call == UNKNOWN_AXES
        given = UNKNOWN_AXES if is_unknown else state._replace(at_call=None)
        note_axes_before(scope, function, given)
        after = [each for each in left if each.at_call == given and not is_unknown] or [state]
        states.update(each._replace(at_call=state.at_call) for each in after)
    scope.flow.axes = frozenset(states)


def note_axes_before(scope: CodeScope, function: st.FunctionDefinition, state: AxesState) -> None:
    scope.program.learnt.axes_before.setdefault(function, set()).add(state)


def axes_at_start(program: ProgramWriter, function: st.FunctionDefinition) -> frozenset[AxesState]:
    """The states in which a function is called. Each keeps what it was, to be handed back."""
    facts = (program.known, program.learnt)
    states = {state for each in facts for state in each.axes_before.get(function, ())}
    if not states or len(states) > _MOST_STATES:
        states = {UNKNOWN_AXES}
    return frozenset(state._replace(at_call=state) for state in states)


def plain_pause(site: CallSite) -> PythonCode | None:
    """`pause`, unless the library has a figure to show."""
    scope = site.scope
    if scope.is_general or scope.given or site.nargout or _is_left_to_library(scope):
        return None
    shows_figure = any(state.has_figure for state in scope.flow.axes)
    return waiting.pause(site, shows_figure=shows_figure)


def note_window(scope: CodeScope) -> bool:
    """Note that one of the package's windows opens. False if pyplot could draw into it."""
    scope.program.has_window = True
    may_repeat = scope.loops or scope.definition is not None
    return not (may_repeat or any(state.has_figure for state in scope.flow.axes))


def _may_reach_window(site: CallSite) -> bool:
    """To pyplot, a window of the package's is a figure like any other, and has a number."""
    if not site.scope.program.has_window:
        return False
    if site.name == "figure":
        return any(kind.is_real for kind in site.kinds[:1])
    have_figures = {state.has_figure for state in site.scope.flow.axes}
    if site.name == "close":
        return bool(site.arguments) or have_figures != {True}
    return len(have_figures) > 1


def _opening(site: CallSite) -> list[PythonCode]:
    """A new figure, where pyplot's current one could be a window of the package's."""
    has_figure = any(state.has_figure for state in site.scope.flow.axes)
    opens_its_own = site.name in ("figure", "subplot")
    is_needed = site.scope.program.has_window and not (has_figure or opens_its_own)
    return [call("plt.figure")] * is_needed


def _only_adds_text(site: CallSite) -> bool:
    is_flat = not any(state.is_spatial for state in site.scope.flow.axes)
    has_handle = any(kind.element in ("any", "lines", "figure") for kind in site.kinds[:1])
    is_own = site.name in _ONLY_ADD_TEXT and not _opening(site)
    return is_own and is_flat and not (site.nargout or has_handle)


def _closes_nothing(site: CallSite) -> bool:
    """Many scripts start with `close all`."""
    scope = site.scope
    words = list(map(word_of, site.arguments))
    is_closing = (
        scope.definition is None and site.name in ("close", "clf") and words in ([], ["all"])
    )
    has_figure = any(state.has_figure for state in scope.flow.axes)
    may_have_drawn = scope.program.draws or scope.program.functions.names or scope.loops
    return is_closing and not (site.nargout or has_figure or may_have_drawn)


def _is_left_to_library(scope: CodeScope) -> bool:
    figures = {EVERY_FIGURE, *(state.figure for state in scope.flow.axes)}
    return bool(figures & scope.decisions.library_figures)


def _reaches_others(site: CallSite) -> bool:
    """Whether the library may have to work on a figure that is not the current one."""
    is_by_number = site.name in _TAKE_NUMBER_OF_FIGURE and any(k.is_real for k in site.kinds[:1])
    has_handle = any(kind in (LINES, FIGURE) for kind in site.kinds)
    return site.name in _REACH_OTHER_FIGURES or is_by_number or has_handle


def _by_rule(site: CallSite, node: tree.Node) -> PythonCode | None:
    scope = site.scope
    has_list = any(each.form == "list" for each in site.arguments)
    if site.name not in DRAWING_RULES or has_list or len(scope.flow.axes) > _MOST_STATES:
        return None
    name = _variable_for_handle(site, node)
    is_unused = bool(name) and name not in scope.used and site.name in _SAME_WITHOUT_OUTPUT
    is_kept = bool(name) and name not in scope.used_as_values and site.name in _HANDLE_OF
    if site.nargout and not (is_unused or is_kept):
        return None
    opening = _opening(site)
    site = replace(site, arguments=_as_seen(site))
    statements = DRAWING_RULES[site.name](replace(site, nargout=0, seen=[]) if is_unused else site)
    if statements is None or (scope.is_general and statements):
        return None
    statements = [*opening, *statements]
    if is_kept and not is_unused:
        return statements[0].of_kind(_HANDLE_OF[site.name]) if len(statements) == 1 else None
    return PythonCode("\n".join(map(str, statements)), form="statements")


def _as_seen(site: CallSite) -> list[PythonCode]:
    """The arguments, where each exact value that was a vector or a text in the run is a plain one.

    Whichever way such a vector lies, and however long it is, it gives the same line.
    """
    arguments = list(site.arguments)
    for position, seen in enumerate(site.seen_arguments):
        code = arguments[position]
        if code.kind.element != "any":
            continue
        if seen.is_vector and site.name in _DRAW_POINTS:
            arguments[position] = call("np.ravel", code, kind=replace(seen, varies=True))
        elif seen.is_number or seen.element == "text":
            arguments[position] = code.of_kind(seen)
    return arguments


def _variable_for_handle(site: CallSite, node: tree.Node) -> str:
    """The h in `h = plot(...);`, or "" for any other statement."""
    statement = site.scope.statement
    if not isinstance(statement, st.Assignment) or statement.value is not node:
        return ""
    target = statement.targets[0]
    return target.name if site.nargout == 1 and isinstance(target, tree.Name) else ""
