"""Telling a fitted equation from the other things in a paste that have an equals sign."""

import re
from dataclasses import dataclass, field

from regress_compat._verification.reading.digits import is_whole
from regress_compat._verification.reading.equation_parser import Parser, Unreadable
from regress_compat._verification.reading.expressions import (
    FUNCTIONS,
    Node,
    constants_in,
    variables_in,
)

MOST_CHARACTERS = 20_000
"""A longer equation is not read. This allows about a thousand terms."""

_BRACKETS = r"\((?:[^=()\n]|\([^=()\n]{1,30}+\)){1,30}+\)"
"""They may hold one more pair, as in ln(p/(1-p))."""
_FUNCTION = r"(?:ln|lg|log|(?i:logit|probit|(?:c|comp)?loglog))"
_LEFT_SIDE = re.compile(
    r"(?!\*|[\u4e00-\u9fff]{1,40}+[A-Za-z])"  # Chinese prose runs straight into the equation
    rf"(?P<left>(?:{_FUNCTION} )?(?:[^\s=,;:<>(]| [-+*/] |{_BRACKETS}){{1,40}}+) ?=(?!=) ?"
)
_HAT = re.compile(r"(?:\^|_?hat|'|_i)$")
_EXPECTATION = re.compile(r"E[(\[]([yY])(?:\|[\w, ]+)?[)\]]")
_WITH_ARGUMENTS = re.compile(r"(?P<name>\w+)\([xXt][\w, ]*\)")
_RESPONSE = re.compile(r"(?:1/|ln ?|lg ?|log ?)?\(?[yY]_?[0-9]{0,3}\)?")
_SIZE = re.compile(r"[0-9]++x[0-9]++(?! ?[-+*^.])")
_RUN_INTO_NUMBER = re.compile(r"[0-9](?![eE][+-]?[0-9]++(?!\.[0-9]))[^\W\d]")
_OPERATOR = re.compile(r"(?<![0-9][eE])(?:\+|(?<=[\w)])-)| - |[*×] ?[^\W\d]")
_IMPLIED_PRODUCT = re.compile(r"[0-9][xX]|[0-9] ?(?:e\^|exp|ln)")
_SPACED_PRODUCT = re.compile(r"[0-9] [xX]_?[0-9]*+\b")
"""Without a left side this is no sign of an equation, as a table's rows may have run together."""
_DECIMAL = re.compile(r"[0-9]\.[0-9]|[0-9][eE][+-][0-9]")
_TIMES_X = re.compile(r"[0-9] ?\*? ?[xX]_?[0-9]*+\b")
_ENDS_IN_X = re.compile(r"^[a-z]?[xX]_?[0-9]*$")
_IMAGINARY = re.compile(r"(?<![\w.])[0-9.]++i\b")
_REST_OF_LINE = re.compile(r"[^\n]{0,500}")


@dataclass(eq=False)
class PastedEquation:
    """An equation in a paste.

    Attributes
    ----------
    text
        All of it, as written.
    left
        Its left side without a hat or arguments, or "" if it has none.
    right
        Its right side, or None if that could not be read.
    is_code
        Whether it could be a line of a script: it is in MATLAB's notation, with a semicolon.
    asides
        The standard errors that stand among its terms.
    """

    text: str
    left: str
    right: Node | None
    is_code: bool = False
    asides: list[str] = field(default_factory=list)

    @property
    def is_formula(self) -> bool:
        """Whether it has symbols in the place of numbers, as y = a*x + b does."""
        return self.right is not None and not constants_in(self.right)

    @property
    def has_only_whole_numbers(self) -> bool:
        """Whether it may be a formula too, as y = a/(1 + bx) is."""
        constants = constants_in(self.right) if self.right else []
        return bool(constants) and all(is_whole(each.number) for each in constants)


class EquationFinder:
    """Looks for equations at positions of one text, which must come in increasing order."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._read_until = 0

    def at(self, start: int, *, needs_left_side: bool) -> PastedEquation | None:
        """The equation that starts here, if one does."""
        left_side = _LEFT_SIDE.match(self._text, start)
        if not left_side and (needs_left_side or start < self._read_until):
            return None  # the second test keeps the time linear in the length of the text
        left = _undecorated(left_side["left"]) if left_side else ""
        right_start = left_side.end() if left_side else start
        if _SIZE.match(self._text, right_start):
            return None

        parser = Parser(self._text, right_start)
        right: Node | None
        try:
            right = parser.expression()
        except Unreadable:
            right = None
        self._read_until = parser.position

        written_right = self._text[right_start : parser.position]
        if not _is_equation(left, written_right, right, parser.has_variable):
            return None

        rest = _REST_OF_LINE.match(self._text, parser.position)
        assert rest
        text = self._text[start : parser.position]
        if len(text) > MOST_CHARACTERS:
            right = None
        elif right is None:
            text += rest[0]
        ends_as_code = rest[0].startswith(";") or (right is None and rest[0].rstrip().endswith(";"))
        without_names = re.sub(r"\b[^\W\d]\w*", " ", text)
        is_code = ends_as_code and not _RUN_INTO_NUMBER.search(without_names)  # as in 1.9x
        return PastedEquation(text, left, right, is_code, parser.asides)


def _undecorated(left: str) -> str:
    """y for y_hat, for E(y|x) and for f(x). A function such as ln(x) is kept."""
    call = _WITH_ARGUMENTS.fullmatch(left)
    if _EXPECTATION.fullmatch(left) or (call and call["name"].lower() not in FUNCTIONS):
        return "y"
    return _HAT.sub("", left)


def _is_formula_in_x(tree: Node) -> bool:
    return not constants_in(tree) and any(map(_ENDS_IN_X.search, variables_in(tree)))


def _is_equation(left: str, right: str, tree: Node | None, has_variable: bool) -> bool:
    """Whether these are an equation's sides, and not a value with its unit, a row, or a call."""
    names_response = _RESPONSE.fullmatch(left)
    if _IMAGINARY.search(right):
        return False
    if not has_variable:
        return bool(names_response) and " + " in f"{right} "
    if tree is not None and (names_response or (left and _is_formula_in_x(tree))):
        return True

    has_operator = _OPERATOR.search(right) or _IMPLIED_PRODUCT.search(right)
    is_mathematics = names_response or has_operator or (left and _SPACED_PRODUCT.search(right))
    # A script's lines mostly have whole numbers, so those count only in a sum with x.
    is_sum_in_x = _OPERATOR.search(right) and _TIMES_X.search(right)
    return bool(is_mathematics and (_DECIMAL.search(right) or is_sum_in_x))
