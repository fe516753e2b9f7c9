"""Which figure `figure` makes the current one: a new one, or one that the script goes back to."""

import itertools

from regress_compat._language import tree
from regress_compat._language.script import statements as st
from regress_compat._scripts.translation.code import PythonCode
from regress_compat._scripts.translation.idioms.plots.looks import word_of
from regress_compat._scripts.translation.idioms.plots.state import AxesState, states_at
from regress_compat._scripts.translation.idioms.rules import CallSite

_MOST_KEPT = 4
"""With more states than these, the earlier figures are forgotten, or the states would multiply."""


def selects_figure(site: CallSite) -> bool:
    """Whether it is known which figure `figure` selects. If it is, that becomes the current one."""
    states = [_after_figure(site, state) for state in states_at(site)]
    known = {state for state in states if state is not None}
    if len(known) > _MOST_KEPT:
        known = {state._replace(others=frozenset(), are_counted=False) for state in known}
    if None not in states:
        site.scope.flow.axes = frozenset(known)
    return None not in states


def _after_figure(site: CallSite, state: AxesState) -> AxesState | None:
    numbered = {each.number: each for each in state.others}
    if state.has_figure and state.number is not None:
        numbered[state.number] = state._replace(others=frozenset(), at_call=None)
    new = AxesState(site.scope.statement, has_figure=True, number=None)

    if not site.arguments or word_of(site.arguments[0]):
        # MATLAB takes the lowest number that is free, and pyplot the one after the highest.
        lowest = next(each for each in itertools.count(1) if each not in numbered)
        is_known = state.are_counted and lowest > len(numbered) and not may_repeat(site)
        selected = new._replace(number=lowest) if is_known else new
    elif site.kinds[0].constant is None:
        is_only = not state.has_figure or (state.figure is new.figure and not numbered)
        if not (is_only and loop_that_counts(site, site.arguments[0])):
            return None
        selected = new
    else:
        number = site.kinds[0].constant
        if number not in numbered and not state.are_counted:
            return None
        selected = numbered.pop(number, new._replace(number=number))
    are_counted = state.are_counted and selected.number is not None
    others = frozenset(numbered.values())
    return selected._replace(others=others, are_counted=are_counted, at_call=state.at_call)


def may_repeat(site: CallSite) -> bool:
    return bool(site.scope.loops) or site.scope.definition is not None


def loop_that_counts(site: CallSite, counter: PythonCode) -> st.For | None:
    """The only open loop, if it gives this variable another value for each call."""
    loops = [each.statement for each in site.scope.loops]
    loop = loops[0] if len(loops) == 1 and site.scope.definition is None else None
    if not (isinstance(loop, st.For) and isinstance(loop.values, tree.Range)):
        return None
    name = loop.variable.name
    calls = [each for each in tree.walk(*loop.body) if getattr(each, "name", "") == site.name]
    is_counter = counter.text == name and name not in st.assigned_names(*loop.body)
    return loop if is_counter and len(calls) == 1 else None
