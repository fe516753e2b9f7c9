"""Breaking a long line of Python at its brackets and operators.

A comma before a closing square bracket asks for a line for each item, as a matrix has for its rows.
A comment between `COMMENT_START` and `COMMENT_END` goes to the end of its item's line.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from regress_compat._display.grids import width

WIDTH = 88
INDENT = "    "
COMMENT_START = "\x01"
COMMENT_END = "\x02"

_STRING = r'"(?:[^"\\]++|\\.)*+"'
_ONE_STRING = re.compile(f"f?{_STRING}")
_WORD = re.compile(r"(?=.)(?:\\[^n]|[^\\ ])*+(?:\\n| +)?")
_WORD_OF_TEMPLATE = re.compile(r"(?=.)(?:\{\{|\{[^}]*\}|\\[^n]|[^\\ ])*+(?:\\n| +)?")
"""A word with what ends it. A field of an f-string is never cut."""
_COMMENT = f"{COMMENT_START}[^{COMMENT_END}]*{COMMENT_END}"
_BRACKET = re.compile(rf"{_STRING}|{_COMMENT}|[][(){{}}]")
_TEXTS = re.compile(f"{_STRING}|{_COMMENT}")
_OPENING = re.compile(r"[^=]*? [-+*]?= |(?:return|if|elif|while) ")
_OPERATORS = [re.compile(each) for each in (" or ", " and ", r" [|&] ", " [-+] ", " [*/@] ")]
_NUMBERS = re.compile(r"(?:-?(?:[\d.][\d.e+-]*|np\.nan|np\.inf)(?:, |\Z))++")
_MANY_NAMES = re.compile(r"(?:\w+, ){8,}\w+")
_MANY_TEXTS = re.compile(r'(?:"[^",\\]*", ){4,}"[^",\\]*"')
_MOST_DEPTH = 30


class BracketPair(NamedTuple):
    opening: int
    closing: int


def laid_out(text: str, depth: int) -> list[str]:
    """The lines of a statement, or of the heading of a block."""
    if _fits(text, depth):
        return [INDENT * depth + text]
    opening = _OPENING.match(_outline(text))
    if opening and not _asks_for_lines(text):
        ending = ":" if text.endswith(":") else ""
        value = text[opening.end() : len(text) - len(ending)]
        if len(_operands(value)) > 1:
            first = f"{INDENT * depth}{text[: opening.end()]}("
            return [first, *_item_lines(value, depth + 1), f"{INDENT * depth}){ending}"]
    return _broken_at_bracket(text, depth)


def _fits(text: str, depth: int) -> bool:
    room = WIDTH - len(INDENT) * depth
    is_short = len(text) <= room and _width(text) <= room
    return (is_short or depth > _MOST_DEPTH) and not _asks_for_lines(text)


def _width(text: str) -> int:
    return len(text) if text.isascii() else width(text)


def _asks_for_lines(text: str) -> bool:
    return ",]" in text and ",]" in _TEXTS.sub("", text)


def _pairs(text: str) -> Iterator[BracketPair]:
    """The brackets that are inside no others."""
    level = 0
    opening = 0
    for match in _BRACKET.finditer(text):
        if match[0] in "([{":
            opening = opening if level else match.start()
            level += 1
        elif match[0] in ")]}":
            level -= 1
            if not level:
                yield BracketPair(opening, match.start())


def _outline(text: str) -> str:
    """The text with whatever is inside brackets or quotes blotted out."""
    pieces = []
    done = 0
    for opening, closing in _pairs(text):
        pieces += [text[done : opening + 1], "_" * (closing - opening - 1)]
        done = closing
    pieces.append(text[done:])
    return _TEXTS.sub(lambda match: "_" * len(match[0]), "".join(pieces))


def _operands(text: str) -> list[str]:
    """The text, cut before each of its loosest operators."""
    outline = _outline(text)
    for operator in _OPERATORS:
        cuts = [match.start() for match in operator.finditer(outline)]
        if cuts:
            return [text[a:b].strip() for a, b in zip([0, *cuts], [*cuts, None], strict=True)]
    return [text]


def _items(text: str) -> list[str]:
    outline = _outline(text)
    # The commas between a lambda's parameters part no items.
    outline = re.sub(r"lambda [^:]*:", lambda match: "_" * len(match[0]), outline)
    cuts = [match.start() for match in re.finditer(",", outline)]
    pieces = [text[a + 1 : b].strip() for a, b in zip([-1, *cuts], [*cuts, None], strict=True)]
    return [piece for piece in pieces if piece]


def _item_lines(text: str, depth: int) -> list[str]:
    """The lines of something that is inside brackets, and so may break anywhere."""
    if _fits(text, depth):
        return [INDENT * depth + text]
    if _is_long_string(text, depth):
        return _string_lines(text, depth)
    lines = []
    for operand in _operands(text):
        fits = _fits(operand, depth)
        if not fits and operand != text and len(_operands(operand)) > 1:
            lines += _item_lines(operand, depth)
        else:
            lines += [INDENT * depth + operand] if fits else _broken_at_bracket(operand, depth)
    return lines


def _is_long_string(text: str, depth: int) -> bool:
    return bool(_ONE_STRING.fullmatch(text)) and not _fits(text, depth)


def _string_lines(text: str, depth: int) -> list[str]:
    """A long string as several, which Python joins. Each ends in a line break or a blank."""
    prefix, _, content = text[:-1].partition('"')
    room = WIDTH - len(INDENT) * depth - len('f"",')
    pieces = [""]
    for word in (_WORD_OF_TEMPLATE if prefix else _WORD).findall(content):
        ends_line = pieces[-1].endswith("\\n") and word != "\\n"
        if pieces[-1] and (ends_line or _width(pieces[-1] + word) > room):
            pieces.append("")
        pieces[-1] += word
    prefixes = [prefix if re.search("[{}]", piece) else "" for piece in pieces]
    return [f'{INDENT * depth}{f}"{piece}"' for f, piece in zip(prefixes, pieces, strict=True)]


def _broken_at_bracket(text: str, depth: int) -> list[str]:
    pairs = [pair for pair in _pairs(text) if pair.closing > pair.opening + 1]
    if not pairs:
        return [INDENT * depth + text]
    asking = [pair for pair in pairs if _asks_for_lines(text[pair.opening : pair.closing + 1])]
    opening, closing = max(asking or pairs, key=lambda pair: pair.closing - pair.opening)
    # In np.array([...], dtype=float) it is the list that is broken.
    if text.startswith("([", opening):
        inner_closing = opening + 1 + next(_pairs(text[opening + 1 :])).closing
        if text[inner_closing + 1 : closing] in ("", ", dtype=float"):
            opening += 1
            closing = inner_closing

    body = _body_lines(text[opening + 1 : closing], depth + 1, is_list=text[opening] == "[")
    rest = text[closing + 1 :]
    ending = _broken_at_bracket(rest, depth) if not _fits(rest, depth) else [INDENT * depth + rest]
    ending[0] = INDENT * depth + text[closing] + ending[0][len(INDENT) * depth :]
    return [INDENT * depth + text[: opening + 1], *body, *ending]


def _body_lines(body: str, depth: int, *, is_list: bool) -> list[str]:
    if _fits(body, depth) and not body.endswith(","):
        return [INDENT * depth + body]
    if any(each.fullmatch(body) for each in (_NUMBERS, _MANY_NAMES, _MANY_TEXTS)):
        return _filled(body.split(", "), depth)
    items = _items(body)
    if is_list:
        # A string in several pieces would look like items that lack their commas.
        items = [f"({each})" if _is_long_string(each, depth) else each for each in items]
    if len(items) == 1 and not body.endswith(","):
        return _item_lines(items[0], depth)
    lines = []
    for item in items:
        code, _, comment = item.partition(COMMENT_START)
        if not item.endswith(COMMENT_END):
            code = item
            comment = ""
        lines += _item_lines(code, depth)
        lines[-1] += f",  {comment[:-1]}" if comment else ","
    return lines


def _filled(words: list[str], depth: int) -> list[str]:
    lines = [INDENT * depth + words[0] + ","]
    for word in words[1:]:
        if _width(lines[-1]) + _width(word) + 2 > WIDTH:
            lines.append(f"{INDENT * depth}{word},")
        else:
            lines[-1] += f" {word},"
    return lines
