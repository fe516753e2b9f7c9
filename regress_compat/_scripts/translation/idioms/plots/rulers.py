"""Limits, ticks, grids, and the other properties of the current axes."""

import re
from collections.abc import Callable
from dataclasses import replace

from regress_compat._scripts.translation.code import PythonCode, bare, call, listed, quoted
from regress_compat._scripts.translation.idioms.plots.figures import (
    is_figure,
    set_of_figure,
    subplot,
)
from regress_compat._scripts.translation.idioms.plots.looks import (
    LINE_OPTIONS,
    Option,
    a_colour,
    a_font,
    a_number,
    keywords,
    one_of,
    read_pairs,
    word_of,
)
from regress_compat._scripts.translation.idioms.plots.state import (
    Drawn,
    adding,
    change,
    drawing,
    spatial_axes,
    states_at,
)
from regress_compat._scripts.translation.idioms.rules import CallSite
from regress_compat._scripts.translation.kinds import LINES

_AXIS_STYLES = {
    "equal": 'plt.axis("equal")',
    "tight": "plt.autoscale(tight=True)",
    "off": 'plt.axis("off")',
    "on": 'plt.axis("on")',
    "auto": "plt.autoscale()",
    "square": "plt.gca().set_box_aspect(1)",
}
_PLAIN_LABEL = re.compile(r"[A-Za-z0-9 .,:%()/+-]*")


def _limits(count: int) -> Callable[[PythonCode], str | None]:
    def limits(code: PythonCode) -> str | None:
        if code.form != "listed" or len(code.parts) != count:
            return None
        # To MATLAB an infinite limit is an automatic one.
        ends = ["None" if each.text.lstrip("-") == "np.inf" else each.text for each in code.parts]
        return None if "inf" in listed(ends) else f"[{listed(ends)}]"

    return limits


def _ticks(code: PythonCode) -> str | None:
    if code.form == "brackets":
        return "[]"
    return bare(code) if code.kind.is_vector else None


def _tick_labels(code: PythonCode) -> str | None:
    """Those that need neither TeX nor a font for Chinese."""
    texts = [each.literal for each in code.parts] if code.form == "texts" else [None]
    are_plain = all(isinstance(each, str) and _PLAIN_LABEL.fullmatch(each) for each in texts)
    return code.text if are_plain else None


def _switch(code: PythonCode) -> str | None:
    return {"on": "True", "off": "False"}.get(word_of(code))


_PROPERTIES: dict[str, tuple[Option, str]] = {
    # MATLAB's name, then what reads the value, and the statement for it.
    "fontsize": (a_number, "plt.tick_params(labelsize={})"),
    "fontweight": (
        one_of("bold", "normal"),
        "plt.setp(plt.gca().get_xticklabels() + plt.gca().get_yticklabels(), fontweight={})",
    ),
    "linewidth": (a_number, "plt.gca().spines[:].set_linewidth({})"),
    "xlim": (_limits(2), "plt.xlim({})"),
    "ylim": (_limits(2), "plt.ylim({})"),
    "xscale": (one_of("linear", "log"), "plt.xscale({})"),
    "yscale": (one_of("linear", "log"), "plt.yscale({})"),
    "xtick": (_ticks, "plt.xticks({})"),
    "ytick": (_ticks, "plt.yticks({})"),
    "xticklabel": (_tick_labels, "plt.gca().set_xticklabels({})"),
    "yticklabel": (_tick_labels, "plt.gca().set_yticklabels({})"),
    "xticklabelrotation": (a_number, 'plt.tick_params("x", labelrotation={})'),
    "fontname": (
        a_font,
        "plt.setp(plt.gca().get_xticklabels() + plt.gca().get_yticklabels(), fontfamily={})",
    ),
    "color": (a_colour, "plt.gca().set_facecolor({})"),
    "box": (_switch, 'plt.gca().spines[["top", "right"]].set_visible({})'),
    "tickdir": (one_of("in", "out"), "plt.tick_params(direction={})"),
    "xgrid": (_switch, 'plt.grid({}, axis="x")'),
    "ygrid": (_switch, 'plt.grid({}, axis="y")'),
}


def _is_flat(site: CallSite) -> bool:
    return not any(state.is_spatial for state in states_at(site))


@drawing("set")
def set_properties(site: CallSite) -> Drawn:
    if not site.arguments:
        return None
    handle, *pairs = site.arguments
    if is_figure(handle):
        return set_of_figure(site)
    if handle.kind == LINES:
        look = read_pairs(pairs, LINE_OPTIONS)
        return [call("plt.setp", handle, *keywords(look))] if look else None
    return _set_of_axes(site, pairs) if handle.text == "plt.gca()" else None


@drawing("axes")
def axes(site: CallSite) -> Drawn:
    """`axes('FontSize', 14)`, in a figure that has none yet."""
    if any(state.is_drawn or state.places or state.is_held for state in states_at(site)):
        return None
    return _set_of_axes(site, site.arguments)


@drawing("subplot")
def subplot_with_properties(site: CallSite) -> Drawn:
    """`subplot(2, 1, 1)`, or `subplot(2, 1, 1, 'FontSize', 14)`."""
    pairs = site.arguments[3:]
    opening = subplot(replace(site, arguments=site.arguments[:3]))
    settings = _set_of_axes(site, pairs) if pairs else []
    return None if opening is None or settings is None else [*opening, *settings]


@drawing("xlim", "ylim", "xticks", "yticks", "xticklabels", "yticklabels")
def set_one_property(site: CallSite) -> Drawn:
    return _set_of_axes(site, [quoted(site.name.removesuffix("s")), *site.arguments])


def _set_of_axes(site: CallSite, pairs: list[PythonCode]) -> Drawn:
    values = read_pairs(pairs, {name: option for name, (option, _) in _PROPERTIES.items()})
    if not values or not (_is_flat(site) or values.keys() <= {"xlim", "ylim", "fontsize"}):
        return None
    for name in values:
        # pyplot chooses other ticks than MATLAB, so only those that were placed can be labelled.
        ticked = frozenset.intersection(*[state.ticked for state in states_at(site)])
        if name.endswith("ticklabel") and name[0] not in ticked:
            return None
        if name == "box":
            change(site, is_boxed=values[name] == "True")
        if name.endswith("tick"):
            change(site, ticked=ticked | {name[0]})
    statements = [_PROPERTIES[name][1].format(value) for name, value in values.items()]
    return adding(site, *map(PythonCode, statements))


@drawing("axis")
def axis(site: CallSite) -> Drawn:
    if list(map(word_of, site.arguments)) == ["vis3d"] and not _is_flat(site):
        return []  # matplotlib never rescales 3-D axes as they turn.
    if len(site.arguments) != 1 or not _is_flat(site):
        return None
    word = word_of(site.arguments[0])
    if word in _AXIS_STYLES:
        return adding(site, PythonCode(_AXIS_STYLES[word]))
    limits = _limits(4)(site.arguments[0])
    return None if limits is None else adding(site, call("plt.axis", limits))


@drawing("grid")
def grid(site: CallSite) -> Drawn:
    words = list(map(word_of, site.arguments))
    if words == ["minor"] and _is_flat(site):
        return adding(site, call("plt.minorticks_on"), call("plt.grid", 'which="minor"'))
    if words not in ([], ["on"], ["off"]) or not (words or _is_flat(site)):
        return None
    return adding(site, call("plt.grid", *[each == "on" for each in words]))


@drawing("box")
def box(site: CallSite) -> Drawn:
    words = list(map(word_of, site.arguments))
    if words not in (["on"], ["off"]) or not _is_flat(site):
        return None
    is_boxed = words == ["on"]
    if is_boxed and all(state.is_boxed for state in states_at(site)):
        return adding(site)
    change(site, is_boxed=is_boxed)
    return adding(site, call('plt.gca().spines[["top", "right"]].set_visible', is_boxed))


@drawing("view")
def view(site: CallSite) -> Drawn:
    """MATLAB counts the azimuth from the negative y axis, and matplotlib from the x axis."""
    angles = [each.literal for each in site.arguments if isinstance(each.literal, float)]
    is_spatial = all(state.is_spatial for state in states_at(site))
    if is_spatial and angles == [3] and len(site.arguments) == 1:
        return [call(f"{spatial_axes(site)}.view_init")]
    if not (is_spatial and len(angles) == len(site.arguments) == 2):
        return None
    azimuth, elevation = angles
    arguments = listed([f"elev={elevation:g}", f"azim={azimuth - 90:g}"])
    return [call(f"{spatial_axes(site)}.view_init", arguments)]


@drawing("shading")
def shading(site: CallSite) -> Drawn:
    """matplotlib draws a surface without the lines between its faces."""
    is_spatial = all(state.is_spatial for state in states_at(site))
    return (
        [] if is_spatial and list(map(word_of, site.arguments)) in (["interp"], ["flat"]) else None
    )
