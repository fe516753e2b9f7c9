"""Figures, subplots and `hold`."""

import re

from regress_compat._language.script import statements as st
from regress_compat._scripts.translation.code import PythonCode, call, quoted
from regress_compat._scripts.translation.idioms.plots.looks import (
    Option,
    a_colour,
    one_of,
    read_pairs,
    word_of,
)
from regress_compat._scripts.translation.idioms.plots.numbering import loop_that_counts, may_repeat
from regress_compat._scripts.translation.idioms.plots.state import (
    AxesState,
    Drawn,
    change,
    drawing,
    spatial_axes,
    states_at,
)
from regress_compat._scripts.translation.idioms.rules import CallSite
from regress_compat._scripts.translation.kinds import FIGURE

_LAYOUT = 'layout="constrained"'
"""Without it, the labels of one subplot run into the next."""

_PICTURE_NAME = re.compile(r"[^/\\:]+\.(png|jpe?g|tiff?|eps|pdf|svg)")


_DOTS_PER_INCH = 100


def _size_in_inches(position: PythonCode) -> str | None:
    """From the width and the height in pixels. Numbers up to 1 would be parts of the screen."""
    sizes = [each.literal for each in position.parts[2:]] if position.form == "listed" else []
    inches = [each / _DOTS_PER_INCH for each in sizes if isinstance(each, float) and each > 50]
    return f"({inches[0]:g}, {inches[1]:g})" if len(inches) == len(sizes) == 2 else None


_FIGURE_OPTIONS: dict[str, Option] = {
    "name": lambda code: code.text if word_of(code) else None,
    "color": a_colour,
    "position": _size_in_inches,
    "numbertitle": one_of("on", "off"),
}


@drawing("figure")
def figure(site: CallSite) -> Drawn:
    is_divided = site.scope.statement in site.scope.program.known.divided_figures
    # pyplot takes such options only for a figure that is new.
    is_new = not any(state.is_drawn or state.places for state in states_at(site))
    layout = [_LAYOUT] if is_divided and is_new else []
    if len(site.arguments) == 1 and site.kinds[0].element == "int":
        return [call("plt.figure", *site.arguments, *layout)]
    options = read_pairs(site.arguments, _FIGURE_OPTIONS)
    if options is None:
        return None
    arguments = []
    if "name" in options:
        # Given a name that it knows, pyplot goes back to that figure.
        names = site.scope.program.figure_names
        if options["name"] in names or may_repeat(site):
            return None
        names.add(options["name"])
        arguments.append(options["name"])
    if "color" in options:
        arguments.append(f"facecolor={options['color']}")
    if "position" in options:
        arguments.append(f"figsize={options['position']}")
    return [call("plt.figure", *arguments, *layout)]


def is_figure(code: PythonCode) -> bool:
    return code.text == "plt.gcf()" or code.kind == FIGURE


def set_of_figure(site: CallSite) -> Drawn:
    """`set(gcf, 'Color', 'w')`."""
    handle, *pairs = site.arguments
    options = read_pairs(pairs, {"color": a_colour, "position": _size_in_inches})
    if not options:
        return None
    change(site)
    methods = {"color": "set_facecolor", "position": "set_size_inches"}
    return [call(f"{handle}.{methods[name]}", value) for name, value in options.items()]


@drawing("close")
def close(site: CallSite) -> Drawn:
    """After one figure of several is closed, it is not known which is the current one."""
    states = states_at(site)
    is_only = not site.arguments and all(it.are_counted and not it.others for it in states)
    if not (is_only or list(map(word_of, site.arguments)) == ["all"]):
        return None
    site.scope.flow.axes = frozenset(AxesState(at_call=state.at_call) for state in states)
    return [call("plt.close") if is_only else call("plt.close", '"all"')]


@drawing("clf")
def clf(site: CallSite) -> Drawn:
    if site.arguments:
        return None
    cleared = [state.with_new_axes() for state in states_at(site)]
    site.scope.flow.axes = frozenset(cleared)
    return [call("plt.clf")]


@drawing("hold")
def hold(site: CallSite) -> Drawn:
    words = list(map(word_of, site.arguments))
    were_held = {state.is_held for state in states_at(site)}
    if not words and len(were_held) == 1:
        words = ["off" if were_held.pop() else "on"]
    if words not in (["on"], ["all"], ["off"]):
        return None
    change(site, is_held=words != ["off"])
    return []


def subplot(site: CallSite) -> Drawn:
    """A subplot that is new, and lies in the same grid as the others."""
    place = _place_of(site)
    if place is None:
        return None
    states = states_at(site)
    is_counted = isinstance(place[2], st.For)
    for state in states:
        is_other_grid = any(used[:2] != place[:2] for used in state.places)
        if is_counted:
            may_be_used = bool(state.places - {place})
        else:
            may_be_used = any(used == place or isinstance(used[2], st.For) for used in state.places)
        if may_be_used or is_other_grid or (state.is_drawn and not state.places):
            return None
    site.scope.flow.axes = frozenset(
        state.with_new_axes(state.places | {place}) for state in states
    )
    change(site, subplot=site.scope.statement)
    site.scope.program.learnt.divided_figures.update(state.figure for state in states)
    has_figure = any(state.has_figure for state in states)
    opening = [] if has_figure else [call("plt.figure", _LAYOUT)]
    if site.scope.statement not in site.scope.program.known.spatial_subplots:
        return [*opening, call("plt.subplot", *site.arguments)]
    change(site, is_spatial=True)
    axes = call("plt.subplot", *site.arguments, 'projection="3d"')
    return [*opening, PythonCode(f"{spatial_axes(site)} = {axes}")]


def _place_of(site: CallSite) -> tuple[object, ...] | None:
    """The rows, the columns, and the position or else the loop that counts the positions."""
    if not all(kind.is_number and kind.element == "int" for kind in site.kinds):
        return None
    numbers = [kind.constant for kind in site.kinds]
    if len(numbers) == 1 and 110 < (numbers[0] or 0) < 1000:
        return tuple(float(digit) for digit in f"{numbers[0]:.0f}")
    if len(numbers) != 3 or None in numbers[:2]:
        return None
    position = numbers[2] or loop_that_counts(site, site.arguments[2])
    return None if position is None else (*numbers[:2], position)


@drawing("drawnow")
def drawnow(site: CallSite) -> Drawn:
    return None if site.arguments else [call("plt.draw")]


@drawing("saveas", "exportgraphics")
def save_figure(site: CallSite) -> Drawn:
    if len(site.arguments) != 2 or not is_figure(site.arguments[0]):
        return None
    handle, name = site.arguments
    owner = handle if handle.kind == FIGURE else "plt"
    return [call(f"{owner}.savefig", name)] if _PICTURE_NAME.fullmatch(word_of(name)) else None


@drawing("print")
def print_figure(site: CallSite) -> Drawn:
    """`print -dpng -r300 name`. The renderer changes only the looks."""
    texts = [each.literal for each in site.arguments if isinstance(each.literal, str)]
    names = [each for each in texts if not each.startswith("-")]
    options = " ".join(sorted(set(texts) - {*names, "-painters", "-vector"}))
    match = re.fullmatch(r"-d(png|pdf|svg|eps)c?(?: -r([1-9]\d*))?", options)
    if match is None or len(names) != 1 or len(texts) < len(site.arguments):
        return None
    suffix, resolution = match.groups()
    name = names[0] if "." in names[0] else f"{names[0]}.{suffix}"
    if not (_PICTURE_NAME.fullmatch(name) and name.endswith(suffix)):
        return None
    return [call("plt.savefig", quoted(name), *[f"dpi={resolution}"] * bool(resolution))]
