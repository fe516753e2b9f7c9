"""Titles, legends and text."""

import re
from collections.abc import Sequence
from unicodedata import east_asian_width

from regress_compat._scripts.translation.code import PythonCode, call, listed, quoted
from regress_compat._scripts.translation.idioms.plots.looks import (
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
    drawing,
    spatial_axes,
    states_at,
)
from regress_compat._scripts.translation.idioms.rules import CallSite
from regress_compat._scripts.translation.idioms.text import from_pieces, joined_text

FONT_SETTINGS = [
    ("", "# The first of these fonts that is installed draws the labels."),
    (
        'plt.rcParams["font.sans-serif"] = ["Microsoft YaHei", "PingFang SC", "Noto Sans CJK SC", '
        '"SimHei", "WenQuanYi Micro Hei", "WenQuanYi Zen Hei", "DejaVu Sans"]',
        "",
    ),
    ('plt.rcParams["axes.unicode_minus"] = False', ""),
]
"""The code and the comment of each line that Chinese labels need."""

_TEX = re.compile(r"[\\_^{}$]")
_UPRIGHT = re.compile(r"\\mathregular\{([A-Za-z0-9+\-*/=.,()α-ω])\}")

_LOCATIONS = {
    "northeast": "upper right",
    "northwest": "upper left",
    "southeast": "lower right",
    "southwest": "lower left",
    "north": "upper center",
    "south": "lower center",
    "east": "center right",
    "west": "center left",
    "best": "best",
}
_AT_RIGHT = {
    # Beside the axes: the legend's corner, and the height at which that is.
    "bestoutside": ("upper left", 1),
    "northeastoutside": ("upper left", 1),
    "eastoutside": ("center left", 0.5),
    "southeastoutside": ("lower left", 0),
}
_NUMBERED_LOCATIONS = ("best", "northeast", "northwest", "southwest", "southeast")
"""Older scripts give the location as a last number."""

_TEXT_OPTIONS: dict[str, Option] = {
    "color": a_colour,
    "fontsize": a_number,
    "fontweight": one_of("bold", "normal"),
    "fontangle": one_of("italic", "normal"),
    "fontname": a_font,
    "backgroundcolor": a_colour,
    "verticalalignment": one_of("top", "bottom", "baseline"),
    "horizontalalignment": one_of("left", "center", "right"),
    "interpreter": one_of("tex", "latex", "none"),
    "rotation": a_number,
}
_PYPLOTS_NAME = {"fontangle": "fontstyle", "fontname": "fontfamily", "numcolumns": "ncols"}
_LEGEND_OPTIONS: dict[str, Option] = {
    "fontsize": a_number,
    "interpreter": _TEXT_OPTIONS["interpreter"],
    "location": lambda code: word_of(code) if word_of(code) in _LOCATIONS | _AT_RIGHT else None,
    "numcolumns": a_number,
    "box": one_of("on", "off"),
}
_OTHER_LEGEND_WORDS = re.compile(
    "off|show|hide|toggle|boxon|boxoff|orientation|position|units|autoupdate|loc.*|"
    "font.*|(text|edge)?color|linewidth"
)


def label_of(site: CallSite, text: PythonCode, interpreter: str = "tex") -> str | None:
    """Text as matplotlib must get it to show what MATLAB shows."""
    if text.form == "texts":  # A line for each.
        lines = [piece for line in text.parts for piece in (quoted("\n"), line)]
        text = joined_text(lines[1:])
    if not text.kind.is_text:
        return None
    _note_font(site, text)
    pieces = list(text.parts) if text.form == "pieces" else [text]
    for position, piece in enumerate(pieces):
        if isinstance(piece.literal, str):
            is_last = position == len(pieces) - 1
            is_open = not is_last and piece.literal.endswith(("_", "^"))
            typeset = None if is_open else _typeset(piece.literal, interpreter)
            if typeset is None:
                return None
            pieces[position] = quoted(typeset)
        elif piece.kind.is_text and _computes_tex(site):
            return None
    if isinstance(text.literal, str):
        written = str(pieces[0].literal)
        is_raw = "\\" in written and written.isprintable() and not re.search(r'"|\\$', written)
        return f'r"{written}"' if is_raw else quoted(written).text
    return from_pieces(pieces).text if text.form == "pieces" else text.text


def entry_of(site: CallSite, text: PythonCode, interpreter: str = "tex") -> str | None:
    """The label of a plot. If its TeX is known only as the Python runs, it is typeset then."""
    label = label_of(site, text, interpreter)
    if label is None and text.kind.is_text and text.literal is None:
        return _typeset_later("exact.typeset", text, interpreter)
    return label


def _typeset_later(function: str, text: PythonCode, interpreter: str) -> str:
    return call(function, text, *[quoted(interpreter)] * (interpreter != "tex")).text


def _computes_tex(site: CallSite) -> bool:
    return any(map(_TEX.match, site.computed_characters))


def _note_font(site: CallSite, text: PythonCode) -> None:
    widths = set(map(east_asian_width, {*text.text, *site.computed_characters}))
    site.scope.program.needs_font |= bool(widths & {"W", "F"})


def _typeset(text: str, interpreter: str) -> str | None:
    if not _TEX.search(text):
        return text
    from regress_compat.matlab._drawing.notation.tex import typeset

    converted = None if "\n" in text else typeset(text, interpreter)
    # The library sets each letter upright, which is more than anyone would write.
    return converted and _UPRIGHT.sub(r"\1", converted)


def _text_arguments(site: CallSite, arguments: Sequence[PythonCode]) -> list[str] | None:
    """pyplot's arguments for `text, Name, value, ...`."""
    options = read_pairs(arguments[1:], _TEXT_OPTIONS)
    if not arguments or options is None:
        return None
    text = label_of(site, arguments[0], _take_interpreter(options))
    renamed = {_PYPLOTS_NAME.get(name, name): value for name, value in options.items()}
    return None if text is None else [text, *keywords(renamed)]


def _take_interpreter(options: dict[str, str]) -> str:
    return options.pop("interpreter", "tex").strip('"')


@drawing("xlabel", "ylabel", "title")
def label(site: CallSite) -> Drawn:
    arguments = _text_arguments(site, site.arguments)
    return None if arguments is None else adding(site, call(f"plt.{site.name}", *arguments))


@drawing("zlabel")
def zlabel(site: CallSite) -> Drawn:
    arguments = _text_arguments(site, site.arguments)
    if arguments is None or not all(state.is_spatial for state in states_at(site)):
        return None
    return [call(f"{spatial_axes(site)}.set_zlabel", *arguments)]


@drawing("sgtitle", "suptitle")
def title_of_figure(site: CallSite) -> Drawn:
    arguments = _text_arguments(site, site.arguments)
    is_open = all(state.has_figure for state in states_at(site))
    return [call("plt.suptitle", *arguments)] if arguments and is_open else None


@drawing("text")
def text(site: CallSite) -> Drawn:
    arguments = _text_arguments(site, site.arguments[2:])
    is_flat = not any(state.is_spatial for state in states_at(site))
    if arguments is None or not (is_flat and all(kind.is_number for kind in site.kinds[:2])):
        return None
    return adding(site, call("plt.text", *site.arguments[:2], *arguments))


@drawing("legend")
def legend(site: CallSite) -> Drawn:
    given = list(site.arguments)
    lines = [given.pop(0)] if given and given[0].kind.element == "lines" else []
    ends_in_pair = len(given) > 1 and word_of(given[-2]) in _LEGEND_OPTIONS
    if given and given[-1].literal in range(len(_NUMBERED_LOCATIONS)) and not ends_in_pair:
        given[-1:] = map(quoted, ["location", _NUMBERED_LOCATIONS[int(given[-1].literal or 0)]])
    given = given[1:] if given and word_of(given[0]) == "show" else given
    words = list(map(word_of, given))
    count = next((k for k, word in enumerate(words) if word in _LEGEND_OPTIONS), len(given))
    options = read_pairs(given[count:], _LEGEND_OPTIONS)
    has_own_order = not lines and any(state.has_own_order for state in states_at(site))
    if options is None or has_own_order or any(map(_OTHER_LEGEND_WORDS.fullmatch, words[:count])):
        return None
    interpreter = _take_interpreter(options)
    seen = site.seen_arguments[len(lines) :][:1]
    is_list = count == 1 and [kind.element for kind in seen] == ["texts"] and not given[0].parts
    labels = (_listed_labels if is_list else _labels)(site, given[:count], interpreter)
    # Given no labels, MATLAB makes up a name for a plot that has none.
    are_named = not lines and all(state.are_named for state in states_at(site))
    if labels is None or not (count or are_named):
        return None
    location = options.pop("location", "")
    options |= _place_of_legend(location)
    if "box" in options:
        options["frameon"] = str(options.pop("box") == '"on"')
    renamed = {_PYPLOTS_NAME.get(name, name): value for name, value in options.items()}
    drawn = call("plt.legend", *lines, *[labels] * bool(count), *keywords(renamed))
    # A figure with subplots makes room by itself.
    needs_room = location in _AT_RIGHT and not any(state.places for state in states_at(site))
    return adding(site, drawn, *[call("plt.gcf().set_layout_engine", quoted("tight"))] * needs_room)


def _place_of_legend(location: str) -> dict[str, str]:
    if location in _AT_RIGHT:
        corner, height = _AT_RIGHT[location]
        return {"loc": quoted(corner).text, "bbox_to_anchor": f"(1, {height})"}
    return {"loc": quoted(_LOCATIONS[location]).text} if location else {}


def _labels(site: CallSite, given: Sequence[PythonCode], interpreter: str) -> str | None:
    """The list for labels that are written one by one."""
    texts = given[0].parts if len(given) == 1 and given[0].form == "texts" else given
    labels = [entry_of(site, each, interpreter) for each in texts]
    # MATLAB leaves a plot with an empty label out.
    return None if None in labels or '""' in labels else f"[{listed(labels)}]"


def _listed_labels(site: CallSite, given: Sequence[PythonCode], interpreter: str) -> str:
    """The list for a cell array of labels that the script has put together."""
    labels = given[0]
    _note_font(site, labels)
    if labels.kind.element in ("texts", "list") and not _computes_tex(site):
        return labels.text
    return _typeset_later("exact.typeset_each", labels, interpreter)
