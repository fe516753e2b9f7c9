"""Lines, points, bars, surfaces, and the plots of fits."""

from collections.abc import Sequence
from dataclasses import replace

from regress_compat._scripts.translation.code import PythonCode, bare, call, listed, quoted
from regress_compat._scripts.translation.idioms.fits import package_call
from regress_compat._scripts.translation.idioms.plots.labels import entry_of, label_of
from regress_compat._scripts.translation.idioms.plots.looks import (
    LINE_OPTIONS,
    a_colour,
    a_number,
    keywords,
    line_spec,
    properties_in_spec,
    read_pairs,
    word_of,
)
from regress_compat._scripts.translation.idioms.plots.state import (
    Drawn,
    adding_plot,
    change,
    drawing,
    in_space,
    replacing,
    states_at,
)
from regress_compat._scripts.translation.idioms.rules import CallSite

_SCATTER_OPTIONS = {
    "linewidth": a_number,
    "markeredgecolor": a_colour,
    "markerfacecolor": a_colour,
}


def _take_numbers(rest: list[PythonCode], most: int) -> list[PythonCode]:
    """Remove the leading arguments that hold numbers, and give them."""
    taken: list[PythonCode] = []
    while rest and rest[0].kind.is_real and len(taken) < most:
        taken.append(rest.pop(0))
    return taken


def _are_points(coordinates: Sequence[PythonCode]) -> bool:
    kinds = [each.kind for each in coordinates]
    return all(kind.is_vector for kind in kinds) or all(kind.is_number for kind in kinds)


def _positions(y: PythonCode) -> str:
    return f"np.arange(1, len({y}) + 1)"


def _coordinates(given: Sequence[PythonCode], count: int) -> list[str] | None:
    """Those of one line, or of a line for each column of a matrix."""
    kinds = [each.kind for each in given]
    # If a mask leaves one row of a matrix that has no x, MATLAB draws that as one line.
    has_columns = count == 2 and kinds[-1].is_matrix and not (kinds[-1].varies and len(given) == 1)
    if count == 2 and len(given) == 1:
        return [_positions(given[0]), bare(given[0])] if kinds[0].is_vector or has_columns else None
    is_plain = _are_points(given) or (has_columns and kinds[0].shape == "column")
    return list(map(bare, given)) if is_plain and len(given) == count else None


def _line_options(site: CallSite, pairs: Sequence[PythonCode]) -> dict[str, str] | None:
    options = read_pairs(pairs, LINE_OPTIONS | {"displayname": lambda it: entry_of(site, it)})
    if options and "displayname" in options:
        options["label"] = options.pop("displayname")
    return options


def _lines(site: CallSite, count: int = 2) -> list[str] | None:
    """pyplot's arguments for `x1, y1, spec1, x2, y2, ..., Name, value`."""
    rest = list(site.arguments)
    series = []
    while rest and rest[0].kind.is_real:
        coordinates = _coordinates(_take_numbers(rest, count), count)
        if coordinates is None:
            return None
        is_spec = bool(rest) and bool(line_spec(rest[0]) or _computed_spec(site, rest[0]))
        series.append((coordinates, rest.pop(0) if is_spec else quoted("")))
    options = _line_options(site, rest)
    if not series or options is None or (len(series) > 1 and site.name in ("plot3", "stairs")):
        return None
    arguments = []
    for coordinates, spec in series:
        format = _format(site, spec, options)
        if format is None or (len(series) > 1 and "label" in options):
            return None
        arguments += coordinates if format.literal == "" else [*coordinates, format.text]
    return [*arguments, *keywords(options)]


def _computed_spec(site: CallSite, code: PythonCode) -> set[str] | None:
    """The properties that text such as `markers{k}` could set, if it was a line spec in the run."""
    is_computed = code.kind.is_text and code.literal is None and code.form != "pieces"
    return properties_in_spec(site.computed_characters) if is_computed else None


def _format(site: CallSite, spec: PythonCode, options: dict[str, str]) -> PythonCode | None:
    """pyplot's format for a line spec. It warns of a property that is given twice."""
    computed = _computed_spec(site, spec)
    if computed is not None:
        return None if computed & options.keys() else spec
    parts = line_spec(spec) or {}
    if parts.keys() & options.keys() - {"color"}:
        return None
    return quoted("".join(part for name, part in parts.items() if name not in options))


@drawing("plot", "semilogx", "semilogy", "loglog")
def plot(site: CallSite) -> Drawn:
    if site.name == "plot" and site.arguments and site.kinds[0].element == "result":
        return _plot_of_fit(site)
    arguments = _lines(site)
    # With hold on, MATLAB keeps the scales that the axes have, as pyplot's `plot` does.
    states = states_at(site)
    keeps_scales = any(state.is_held and state.scaled_by != site.name for state in states)
    sets_scales = site.name != "plot" and not all(state.is_held for state in states)
    if arguments is None or (keeps_scales and sets_scales):
        return None
    drawn = replacing(site, call("plt.plot" if keeps_scales else f"plt.{site.name}", *arguments))
    if sets_scales:
        change(site, scaled_by=site.name)
    return drawn


@drawing("stairs")
def stairs(site: CallSite) -> Drawn:
    arguments = _lines(site)
    if arguments is None:
        return None
    return replacing(site, call("plt.step", *arguments, 'where="post"'))


def _x_and_y(rest: list[PythonCode]) -> list[str] | None:
    """Remove the leading `x, y` or `y` of one series, and give pyplot's x and y."""
    given = _take_numbers(rest, 2)
    return _coordinates(given, 2) if given and _are_points(given) else None


@drawing("stem", "area")
def stem_or_area(site: CallSite) -> Drawn:
    rest = list(site.arguments)
    points = _x_and_y(rest)
    if points is None or rest:
        return None
    function = "plt.stem" if site.name == "stem" else "plt.fill_between"
    return replacing(site, call(function, *points), has_own_order=site.name == "stem")


@drawing("fill")
def fill(site: CallSite) -> Drawn:
    """One polygon in one colour. Other numbers would be places in MATLAB's colormap."""
    if len(site.arguments) < 3 or not _are_points(site.arguments[:2]):
        return None
    x, y, colour, *pairs = site.arguments
    options = read_pairs(pairs, {"edgecolor": a_colour, "facealpha": a_number})
    is_colour = word_of(colour) or (colour.form == "listed" and len(colour.parts) == 3)
    if options is None or not (is_colour and a_colour(colour)):
        return None
    look = {name.removeprefix("face"): value for name, value in options.items()}
    face = f"facecolor={a_colour(colour)}"
    return replacing(site, call("plt.fill", bare(x), bare(y), face, *keywords(look)))


@drawing("errorbar")
def errorbar(site: CallSite) -> Drawn:
    """`errorbar(x, y, e)`. pyplot refuses a negative length."""
    rest = list(site.arguments)
    given = _take_numbers(rest, 3)
    spec = line_spec(rest[0]) if rest else None
    options = _line_options(site, rest[bool(spec) :])
    if len(given) < 3 or not _are_points(given) or options is None:
        return None
    x, y, lengths = given
    yerr = bare(lengths) if lengths.kind.least >= 0 else f"np.abs({bare(lengths)})"
    look = {"yerr": yerr, "capsize": "3"}
    look |= {"fmt": quoted("".join(spec.values())).text} if spec else {}
    drawn = call("plt.errorbar", bare(x), bare(y), *keywords(look | options))
    return replacing(site, drawn, has_own_order=True)


@drawing("refline")
def refline(site: CallSite) -> Drawn:
    """A line from one x limit to the other."""
    if len(site.kinds) != 2 or not all(kind.is_number for kind in site.kinds):
        return None
    if any(state.is_spatial for state in states_at(site)):
        return None
    heights = call("np.polyval", f"[{listed(site.arguments)}]", "plt.xlim()")
    return adding_plot(site, call("plt.plot", "plt.xlim()", heights, "scalex=False"))


@drawing("line")
def line(site: CallSite) -> Drawn:
    """It never replaces a plot."""
    rest = list(site.arguments)
    points = _take_numbers(rest, 3)
    options = _line_options(site, rest)
    is_flat = len(points) == 2 and not any(state.is_spatial for state in states_at(site))
    if not (is_flat and _are_points(points)) or options is None:
        return None
    return adding_plot(site, call("plt.plot", *map(bare, points), *keywords(options)))


@drawing("xline", "yline")
def constant_line(site: CallSite) -> Drawn:
    if not site.arguments or any(state.is_spatial for state in states_at(site)):
        return None
    value, *rest = site.arguments
    spec = (line_spec(rest[0]) if rest else None) or {}
    options = _line_options(site, rest[bool(spec) :])
    if not value.kind.is_number or options is None:
        return None
    look = {name: quoted(part).text for name, part in ({"color": "k"} | spec).items()}
    function = "plt.axvline" if site.name == "xline" else "plt.axhline"
    return adding_plot(site, call(function, value, *keywords(look | options)))


@drawing("plot3")
def plot3(site: CallSite) -> Drawn:
    arguments = _lines(site, 3)
    return None if arguments is None else in_space(site, "plot", *arguments)


@drawing("scatter", "scatter3")
def scatter(site: CallSite) -> Drawn:
    count = 3 if site.name == "scatter3" else 2
    if count == 2 and [kind.element for kind in site.kinds[:1]] == ["table"]:
        return _scatter_of_table(site)
    rest = [each for each in site.arguments if word_of(each) != "filled"]
    points = _take_numbers(rest, count)
    if len(points) < count or not _are_points(points):
        return None
    look = {}
    if rest and (rest[0].kind.is_number or rest[0].kind.is_vector):
        look["s"] = bare(rest.pop(0))
    elif rest and rest[0].form == "brackets":
        del rest[0]
    # Other numbers here would be places in MATLAB's colormap.
    if rest and rest[0].form == "listed" and len(rest[0].parts) == 3:
        look["color"] = bare(rest.pop(0))
    while rest and line_spec(rest[0]):
        spec = line_spec(rest.pop(0)) or {}
        look |= {name: quoted(part).text for name, part in spec.items() if name != "linestyle"}
    options = read_pairs(rest, _SCATTER_OPTIONS)
    if options is None:
        return None
    look |= {name.removeprefix("marker"): value for name, value in options.items()}
    arguments = [*map(bare, points), *keywords(look)]
    if count == 3:
        return in_space(site, "scatter", *arguments)
    return replacing(site, call("plt.scatter", *arguments))


def _scatter_of_table(site: CallSite) -> Drawn:
    """`scatter(T, 'x', 'y')`, which also names the axes."""
    T, *names = site.arguments
    are_plain = all(str(each.literal).isalnum() and word_of(each) for each in names)
    if len(names) != 2 or not are_plain or any(state.is_held for state in states_at(site)):
        return None
    drawn = replacing(site, call("plt.scatter", *[f"{T.atom}[{each}]" for each in names]))
    labels = [label_of(site, each) for each in names]
    return drawn and [*drawn, call("plt.xlabel", labels[0]), call("plt.ylabel", labels[1])]


@drawing("bar")
def bar(site: CallSite) -> Drawn:
    """One series, at positions that are 1 apart. MATLAB's width follows the positions."""
    rest = list(site.arguments)
    given = _take_numbers(rest, 3)
    has_width = len(given) > 1 and given[-1].kind.is_number
    width = [f"width={given.pop()}"] if has_width else []
    if len(given) not in (1, 2) or not all(each.kind.is_vector for each in given) or len(rest) > 1:
        return None
    if len(given) == 2 and not (given[0].form == "range" and given[0].parts[1].literal == 1):
        return None
    if rest and not (word_of(rest[0]) and a_colour(rest[0])):
        return None
    x = given[0] if len(given) == 2 else _positions(given[0])
    colour = [f"color={a_colour(each)}" for each in rest]
    drawn = call("plt.bar", x, bare(given[-1]), *width, *colour)
    return replacing(site, drawn, has_own_order=True)


@drawing("mesh", "surf")
def surface(site: CallSite) -> Drawn:
    if len(site.arguments) != 3 or not site.kinds[2].is_matrix:
        return None
    x, y, z = site.arguments
    if x.kind.is_vector and y.kind.is_vector:
        y = y.view("[:, None]", y.kind)
    elif not (x.kind.is_matrix and y.kind.is_matrix):
        return None
    if site.name == "mesh":
        return in_space(site, "plot_wireframe", x, y, z, "linewidth=0.5")
    return in_space(site, "plot_surface", x, y, z, 'cmap="viridis"')


def _plot_of_fit(site: CallSite) -> Drawn:
    """`plot(model)` and `plot(curve, x, y)`."""
    fit, *rest = site.arguments
    points = _take_numbers(rest, 2)
    options = read_pairs(rest, LINE_OPTIONS)
    is_curve = fit.kind.shape == "curve" and len(points) == 2 and _are_points(points)
    is_model = fit.kind.shape == "model" and not points
    if options is None or not (is_curve or is_model):
        return None
    drawn = call(f"{fit.atom}.plot", *map(bare, points), *keywords(options))
    if site.nargout:
        # These are the new lines only if the axes had none.
        if is_model or any(state.is_held and state.is_drawn for state in states_at(site)):
            return None
        drawn = call("list", f"{drawn}.lines")
    return replacing(site, drawn, has_own_order=is_model)


@drawing("rcoplot", "plotResiduals", "plotDiagnostics", "plotAdded")
def package_plot(site: CallSite) -> Drawn:
    own = list(site.arguments)
    pairs: list[PythonCode] = []
    while len(own) > 2 and word_of(own[-2]) in LINE_OPTIONS:
        pairs[:0] = own[-2:]
        del own[-2:]
    options = read_pairs(pairs, LINE_OPTIONS)
    if options is None:
        return None
    drawn = package_call(replace(site, arguments=own), *keywords(options), "ax=plt.gca()")
    return None if drawn is None else replacing(site, drawn, has_own_order=True)
