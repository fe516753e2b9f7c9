"""What the current axes may hold, and the table of the rules for drawing commands.

MATLAB replaces a plot unless `hold` is on, and pyplot never does. So the rules follow the state of
the axes along every path through the script.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from regress_compat._language.tree import Node
from regress_compat._scripts.translation.code import PythonCode, call
from regress_compat._scripts.translation.idioms.rules import CallSite


class AxesState(NamedTuple):
    """What the current figure and its current axes may be like.

    Attributes
    ----------
    figure
        The statement that opened the figure, or None if a plot did.
    places, subplot
        The subplots that have been used, and the statement that made the current one.
    has_own_order
        pyplot would list the plots in a legend in another order than MATLAB.
    are_named
        Each plot has a DisplayName.
    scaled_by
        The command that set the scales, such as "semilogy".
    ticked
        The axes, "x" or "y", whose ticks the script has placed.
    number, others
        The figure's number if it is known, and the other open figures whose numbers are.
    are_counted
        The number of every open figure is known.
    at_call
        Inside a function, the state in which that was called.
    """

    figure: Node | None = None
    has_figure: bool = False
    places: frozenset[tuple[object, ...]] = frozenset()
    subplot: Node | None = None
    is_held: bool = False
    is_drawn: bool = False
    is_boxed: bool = True
    is_spatial: bool = False
    has_own_order: bool = False
    are_named: bool = True
    scaled_by: str = "plot"
    ticked: frozenset[str] = frozenset()
    number: float | None = 1
    others: frozenset["AxesState"] = frozenset()
    are_counted: bool = True
    at_call: "AxesState | None" = None

    def with_new_axes(self, places: frozenset[tuple[object, ...]] = frozenset()) -> "AxesState":
        """The same figure, after `clf` or `subplot`."""
        new = AxesState(self.figure, has_figure=True, places=places, at_call=self.at_call)
        return new._replace(number=self.number, others=self.others, are_counted=self.are_counted)


UNKNOWN_AXES = AxesState(number=None, are_counted=False, is_spatial=True)
"""The state in a function that a solver calls, or that could not name the 3-D axes it gets."""

Drawn = list[PythonCode] | None
"""The statements for a command, or None if it has no plain form."""

DrawingRule = Callable[[CallSite], Drawn]

DRAWING_RULES: dict[str, DrawingRule] = {}


def drawing(*names: str) -> Callable[[DrawingRule], DrawingRule]:
    def register(function: DrawingRule) -> DrawingRule:
        DRAWING_RULES.update(dict.fromkeys(names, function))
        return function

    return register


def states_at(site: CallSite) -> frozenset[AxesState]:
    return site.scope.flow.axes


def change(site: CallSite, **changes: Any) -> None:
    changed = [state._replace(has_figure=True, **changes) for state in states_at(site)]
    site.scope.flow.axes = frozenset(changed)


def adding(site: CallSite, *statements: PythonCode) -> Drawn:
    """Something that leaves the plots as they are, such as a label."""
    change(site, is_drawn=True)
    return list(statements)


def adding_plot(site: CallSite, *statements: PythonCode) -> Drawn:
    """Statements of which the last draws something that a legend would list."""
    if " label=" not in statements[-1].text:
        change(site, are_named=False)
    return adding(site, *statements)


def replacing(site: CallSite, plot: PythonCode, *, has_own_order: bool = False) -> Drawn:
    """A flat plot, which replaces what is there unless `hold` is on."""
    states = states_at(site)
    must_clear = any(state.is_drawn and not state.is_held for state in states)
    must_keep = any(state.is_drawn and state.is_held for state in states)
    if (must_clear and must_keep) or any(state.is_spatial for state in states):
        return None
    if has_own_order or must_clear:
        change(site, has_own_order=has_own_order)
    if must_clear:
        change(site, scaled_by="plot", ticked=frozenset(), are_named=True)
    return adding_plot(site, *[call("plt.cla")] * must_clear, plot)


def spatial_axes(site: CallSite) -> str:
    """The name of the variable that holds the current axes, if they are 3-D."""
    return site.scope.spare_name("ax")


def in_space(site: CallSite, method: str, *arguments: object) -> Drawn:
    """A 3-D plot. It must be the first thing in its axes, or be held on to another."""
    states = states_at(site)
    axes = spatial_axes(site)
    plot = call(f"{axes}.{method}", *arguments)
    if all(state.subplot and not state.is_drawn for state in states) and not site.scope.definition:
        site.scope.program.learnt.spatial_subplots.update(state.subplot for state in states)
        change(site, is_spatial=True)
        return adding_plot(site, plot)
    if all(state.is_spatial and state.is_held for state in states):
        return adding_plot(site, plot)
    if any(state.is_drawn or state.places for state in states) or site.scope.definition:
        return None
    change(site, is_spatial=True)
    return adding_plot(site, PythonCode(f'{axes} = plt.axes(projection="3d")'), plot)
