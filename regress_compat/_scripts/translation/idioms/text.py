"""Printing, and putting text together, with f-strings."""

import re
from collections.abc import Sequence
from dataclasses import replace

from regress_compat._errors import RegressCompatError
from regress_compat._runtime.printf import Conversion, parse_template
from regress_compat._scripts.translation.code import (
    Precedence,
    PythonCode,
    call,
    escaped,
    infix,
    quoted,
)
from regress_compat._scripts.translation.idioms.rules import CallSite, rule
from regress_compat._scripts.translation.kinds import ANY, TEXT, TRUTH

_NOT_IN_BRACES = re.compile(r'["\\#{}\x01]|lambda')
"""What Python 3.11 does not take in a field of an f-string."""


def from_pieces(pieces: Sequence[PythonCode]) -> PythonCode:
    """Text from literals and from fields, whose text is what stands between the braces."""
    literals = [each.literal for each in pieces if isinstance(each.literal, str)]
    if len(literals) == len(pieces):
        return quoted("".join(literals))
    texts = [
        escaped(each.literal).replace("{", "{{").replace("}", "}}")
        if isinstance(each.literal, str)
        else f"{{{each.text}}}"
        for each in pieces
    ]
    return PythonCode(f'f"{"".join(texts)}"', TEXT, form="pieces", parts=tuple(pieces))


def _pieces_of(text: PythonCode) -> Sequence[PythonCode] | None:
    if isinstance(text.literal, str):
        return [text]
    if text.form == "pieces":
        return text.parts
    return None if _NOT_IN_BRACES.search(text.text) else [text]


def joined_text(parts: Sequence[PythonCode]) -> PythonCode:
    pieces = [_pieces_of(each) for each in parts]
    if None not in pieces:
        return from_pieces([piece for each in pieces for piece in each or ()])
    return PythonCode(
        " + ".join(each.within(Precedence.SUM) for each in parts), TEXT, Precedence.SUM
    )


def _field(conversion: Conversion, value: PythonCode) -> Sequence[PythonCode] | None:
    if conversion.position:
        return None
    letter = conversion.letter
    kind = value.kind
    if letter == "s" and kind.is_text and not (conversion.width or conversion.precision):
        return _pieces_of(value)
    is_whole = letter in "di" and kind.element == "int" and conversion.precision is None
    suits = kind.is_text if letter == "s" else kind.is_number and (is_whole or letter in "feEgG")
    has_star = "*" in (conversion.width, conversion.precision)
    if not suits or has_star or _NOT_IN_BRACES.search(value.text):
        return None
    flags = set(conversion.flags)
    if "#" in flags or flags >= {"-", "0"} or (letter == "s" and flags - {"-"}):
        return None

    side = ">" if letter == "s" and conversion.width else ""
    side = "<" if "-" in flags and conversion.width else side
    sign = "+" if "+" in flags else "".join(flags & {" "})
    zeros = "0" if "0" in flags and conversion.width else ""
    precision = "" if conversion.precision is None else f".{conversion.precision or 0}"
    spec = f"{side}{sign}{zeros}{conversion.width}{precision}{letter.strip('dis')}"
    text = value.within(Precedence.BIT_OR)
    return [PythonCode(f"{text}:{spec}" if spec else text)]


def _formatted(arguments: Sequence[PythonCode]) -> PythonCode | None:
    """The text of `sprintf`, where each field has one number or one text."""
    if not arguments or not isinstance(arguments[0].literal, str):
        return None
    try:
        template = parse_template(arguments[0].literal)
    except RegressCompatError:
        return None
    values = [
        value
        for each in arguments[1:]
        for value in (each.parts if each.form in ("listed", "elements") and each.parts else [each])
    ]
    if template.is_cut_short or len(template.conversions) != len(values):
        return None
    pieces: list[PythonCode] = []
    for conversion, value in zip(template.conversions, values, strict=True):
        field = _field(conversion, value)
        if field is None:
            return None
        pieces += [quoted(conversion.before), *field]
    return from_pieces([*pieces, quoted(template.ending)])


@rule("sprintf")
def sprintf(site: CallSite) -> PythonCode | None:
    return _formatted(site.arguments) if site.kinds[:1] == [TEXT] else None


@rule("fprintf", outputs=0)
def fprintf(site: CallSite) -> PythonCode | None:
    is_to_screen = len(site.arguments) > 1 and site.arguments[0].literal == 1
    arguments = site.arguments[is_to_screen:]
    text = _formatted(arguments)
    if text is not None:
        return _printed(text)
    # The format is used again for each number of a vector. For none, it is still printed once.
    kind = arguments[1].kind if len(arguments) == 2 else ANY
    is_filled = kind.has_elements or not kind.varies
    if not (kind.is_vector and kind.element == "int" and is_filled):
        return None
    each = PythonCode(site.scope.spare_name("value"), kind.shaped("scalar"))
    text = _formatted([arguments[0], each])
    return text and PythonCode(f"for {each} in {arguments[1]}:\n\t{_printed(text)}")


def _printed(text: PythonCode) -> PythonCode:
    *pieces, last = text.parts or [text]
    assert isinstance(last.literal, str)
    if not last.literal.endswith("\n"):
        return call("print", text, 'end=""')
    line = from_pieces([*pieces, quoted(last.literal[:-1])])
    return call("print") if line.literal == "" else call("print", line)


@rule("num2str", "int2str")
def num2str(site: CallSite) -> PythonCode | None:
    if site.name == "num2str" and len(site.arguments) == 2:
        return _with_precision(*site.arguments)
    value = site.only_argument()
    if value is None or not (value.kind.is_number and value.kind.element == "int"):
        return None
    if _NOT_IN_BRACES.search(value.text):
        return call("str", value, kind=TEXT)
    field = PythonCode(value.within(Precedence.BIT_OR))
    return replace(call("str", value, kind=TEXT), form="pieces", parts=(field,))


def _with_precision(value: PythonCode, precision: PythonCode) -> PythonCode | None:
    """`num2str(x, 4)` or `num2str(x, '%.2f')`. Blanks at the sides go, so a width is idle."""
    given = precision.literal
    template = f"%.{given:.0f}g" if isinstance(given, float) else given or ""
    match = re.fullmatch(r"%(?:0|[1-9]\d*)?((?:\.\d+)?[feg]|d)", template)
    return _formatted([quoted(f"%{match[1]}"), value]) if match and value.kind.is_number else None


@rule("char")
def char(site: CallSite) -> PythonCode | None:
    return site.arguments[0] if site.kinds == [TEXT] else None


@rule("error", outputs=0)
def error(site: CallSite) -> PythonCode | None:
    """Only the library's error has what `catch` reads. A first word like a:b is an identifier."""
    first = site.arguments[0].literal if site.arguments else None
    if not isinstance(first, str) or re.fullmatch(r"\S+:\S+|", first):
        return None
    if site.scope.program.may_catch or site.scope.given:
        return None
    message = _formatted(site.arguments)
    return message and PythonCode(f"raise {call('ValueError', message)}")


@rule("strcmp")
def strcmp(site: CallSite) -> PythonCode | None:
    if len(site.arguments) != 2 or not all(kind.is_text for kind in site.kinds):
        return None
    return infix(site.arguments[0], "==", site.arguments[1], TRUTH)


@rule("input")
def input_(site: CallSite) -> PythonCode | None:
    prompt = site.arguments[0] if site.arguments else None
    if prompt is None or not isinstance(prompt.literal, str):
        return None
    shown = quoted(prompt.literal.replace("\\n", "\n").replace("\\\\", "\\"))
    if [each.literal for each in site.arguments[1:]] == ["s"]:
        return call("input", shown, kind=TEXT)
    if len(site.arguments) > 1 or not (site.seen and site.seen[0].is_number):
        return None
    return call("float", call("input", shown), kind=replace(site.seen[0], is_python=True))
