"""Line specs, colours and name-value pairs, as pyplot takes them."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence

from regress_compat._display.line_specs import LETTER_OF_NAME, LINE_STYLES
from regress_compat._scripts.translation.code import PythonCode, bare, quoted

_SPEC_PART = re.compile(
    r"(?P<linestyle>--|-\.|-|:)|(?P<color>[bgrcmykw])|(?P<marker>[o+*.xsd^v<>ph])"
)
_MARKER_WORD = re.compile("square|diamond|pentagram|hexagram")

Option = Callable[[PythonCode], str | None]
"""It gives pyplot's value for MATLAB's, or None if it cannot."""


def word_of(code: PythonCode) -> str:
    """Text that is written out, in lower case. It is "" for anything else."""
    return code.literal.lower() if isinstance(code.literal, str) else ""


def line_spec(code: PythonCode) -> dict[str, str] | None:
    """The parts of a line spec, by pyplot's names for them."""
    text = word_of(code).replace(" ", "")
    text = _MARKER_WORD.sub(lambda word: word[0][0], LETTER_OF_NAME.get(text, text))
    parts = {str(part.lastgroup): part[0] for part in _SPEC_PART.finditer(text)}
    return parts if text and "".join(parts.values()) == text else None


def properties_in_spec(characters: Iterable[str]) -> set[str] | None:
    """What a line spec of these characters could set, or None if one has no place in a spec."""
    matches = [_SPEC_PART.fullmatch(each) for each in characters]
    return {str(each.lastgroup) for each in matches if each} if matches and all(matches) else None


def a_number(code: PythonCode) -> str | None:
    return code.text if code.kind.is_number else None


def a_colour(code: PythonCode) -> str | None:
    word = word_of(code)
    is_named = word in (*LETTER_OF_NAME, *LETTER_OF_NAME.values(), "none")
    if is_named or re.fullmatch("#[0-9a-f]{6}", word):
        return quoted(word).text
    return bare(code) if code.kind.is_vector else None


def a_font(code: PythonCode) -> str | None:
    """With a second choice, for the characters that the font lacks."""
    return f'[{code}, "sans-serif"]' if word_of(code) else None


def one_of(*words: str) -> Option:
    return lambda code: quoted(word_of(code)).text if word_of(code) in words else None


LINE_OPTIONS: dict[str, Option] = {
    "color": a_colour,
    "linestyle": one_of(*LINE_STYLES),
    "linewidth": a_number,
    "marker": one_of(*"o+*.xsd^v<>ph", "none"),
    "markeredgecolor": a_colour,
    "markerfacecolor": a_colour,
    "markersize": a_number,
}


def read_pairs(pairs: Sequence[PythonCode], known: Mapping[str, Option]) -> dict[str, str] | None:
    """pyplot's values by the names in lower case, or None if any pair has no plain form."""
    if len(pairs) % 2:
        return None
    values = {}
    for name, given in zip(map(word_of, pairs[::2]), pairs[1::2], strict=True):
        value = known[name](given) if name in known else None
        if value is None:
            return None
        values[name] = value
    return values


def keywords(values: Mapping[str, str]) -> list[str]:
    return [f"{name}={value}" for name, value in values.items()]
