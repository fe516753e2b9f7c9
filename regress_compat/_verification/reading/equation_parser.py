"""Parsing mathematics as papers and Excel write it, which MATLAB's grammar does not allow.

    sum     = term {("+" | "-") term}
    term    = {"+" | "-"} factor {["*" | "/"] factor}
    factor  = atom ["^" {"+" | "-"} factor]
    atom    = number | name | function atom | "e^" term | "(" sum ")"

An equation stands among prose, so the parser must find its end. It ends only at something that is
known not to be mathematics. Any other word is read as a factor, and any other sign is an error,
since to stop early could make a wrong equation look right.
"""

import re
from typing import NamedTuple

from regress_compat._verification.reading.digits import read_number
from regress_compat._verification.reading.expressions import (
    FUNCTIONS,
    PI,
    Constant,
    Node,
    PrintedName,
    PrintedOperation,
    joined,
    negated,
)

MOST_NESTED = 30

_DIGITS = r"(?:[0-9]++(?:\.[0-9]++)?+|\.[0-9]++)"
_NUMBER = rf"{_DIGITS}(?:[eE][+-]?[0-9]++(?!\.[0-9]|E))?+"
_LATIN = r"[A-Za-zα-ω][A-Za-z0-9_]{0,62}+"
_CHINESE = r"[\u4e00-\u9fff]{1,30}+[0-9]*+"
_PROSE = (
    r"(?i:where|with|and|for|which|when|while|is|was|has|gives|in|on|if|so|the|here|adj|adjusted"
    r"|columns?|nan|inf)\b|其中|式中"
)
_LABEL = (
    rf"(?:{_LATIN}|{_CHINESE})(?:\.{_LATIN})*+(?:\^2|\([\w, ]{{1,20}}\))? ?(?:[=<>]|:(?![^\W\d]))"
)
_SPREAD = rf"\(±? ?{_NUMBER}\)(?= ?[-+*xX])"

_ENDINGS = [
    r"\Z|[\n;。、…'\"`|&]|>>|[,.](?![0-9*^/])|\*\*(?! ?[-(\w])",  # punctuation
    _PROSE,
    rf"(?<![0-9*]){_LABEL}|R\^?2 ?=",  # the name of the next value
    rf"\( ?(?:{_PROSE}|[^()\n=<>≤≥]{{1,30}}+[=<>≤≥])",  # a remark in brackets
    r"[(\[] ?F\([0-9, ]{3,20}\) ?=",  # or an F test
    r"(?<=[\w)] )\([0-9][0-9.-]{0,7}\)(?! ?[-+*/^(\w])",  # the number of the equation
]
_TOKENS = {
    # Standard errors, and the error term of the model.
    "aside": rf"± ?{_NUMBER}|(?<=[\w)] ){_SPREAD}|(?<=[0-9])\(± ?{_NUMBER}\)"
    rf"|(?<=[0-9]){_SPREAD}"
    r"|\+ ?(?:[εϵ]|e|error|epsilon)(?:_?i)?\b(?! ?[-^(*/])",
    # A line break within an equation: after an operator, or before one that is followed by a term.
    "wrap": rf"(?<=[-+*/]) ?(?:\.\.\.)?\n|(?:\.\.\. ?)\n|\n(?= ?(?:\+|- |-{_NUMBER} ?\*?[xX]))",
    "end": "|".join(_ENDINGS),
    "number": _NUMBER,
    # Text copied from Excel loses its superscripts: 2.5e0.3x and 2.9x0.81.
    "e^": r"e ?(?:\.?\^|\*\*)|e(?=-?[0-9]++(?:\.[0-9]|E)|x\b)",
    "x^": r"x(?=[0-9]++\.[0-9])",
    "^": r"\.?\^|\*\*",
    "*": r"\.?\*|×|:(?=[^\W\d])",
    "/": r"\.?/|÷",
    "sign": r"[+-]",
    "(": r"[(\[{]",
    ")": r"[)\]}]",
    # Names that are run together, as in x1x2, xy, xe^x and lnx, are cut apart.
    "name": r"[xX]_?[0-9]++(?=[xX]_?[0-9])|x(?=[xy]\b)|[xt](?=e\^|(?:exp|ln|log|sin|cos)\()"
    rf"|(?:ln|lg|log|sin|cos)(?=[xXyY]_?[0-9]*+\b)|[xX]\((?::, ?)?[0-9]{{1,4}}\)"
    rf"|√|{_LATIN}|{_CHINESE}",
    "unknown": r".",
}
_KINDS = list(_TOKENS)
_TOKEN = re.compile(" ?+(?:" + "|".join(f"({pattern})" for pattern in _TOKENS.values()) + ")")
_BRACKET_THEN_OPERATOR = re.compile(r" ?[)\]] ?[+*/^]")
_OTHER_SPELLINGS = {"√": "sqrt", "π": PI}


class Unreadable(Exception):
    """The text is not an expression."""


class _Token(NamedTuple):
    kind: str
    text: str
    start: int
    end: int


class Parser:
    """Reads one expression from a position in a text.

    Attributes
    ----------
    position
        The end of what has been read.
    asides
        The standard errors that were passed over.
    has_variable
        Whether a variable has been met.
    """

    def __init__(self, text: str, start: int) -> None:
        self.text = text
        self.position = start
        self.asides: list[str] = []
        self.has_variable = False
        self._depth = 0
        self._last_kind = ""
        self._next = self._look_ahead()

    def expression(self) -> Node:
        tree = self._sum()
        if self._next.kind not in ("end", ")") and not self._is_at_chinese_prose():
            raise Unreadable
        if _BRACKET_THEN_OPERATOR.match(self.text, self.position):
            raise Unreadable  # the bracket was opened before the place where reading began
        return tree

    def _sum(self) -> Node:
        terms = [self._term()]
        while self._next.kind == "sign":
            terms.append(self._term())
        return joined("+", terms)

    def _term(self) -> Node:
        is_negative = self._signs()
        factors = [self._factor()]
        while self._next.kind in ("*", "/") or self._is_at_implied_product():
            operator = self._take().kind if self._next.kind in ("*", "/") else "*"
            factor = self._signed_factor()
            factors.append(PrintedOperation("1/", (factor,)) if operator == "/" else factor)
        product = joined("*", factors)
        return negated(product) if is_negative else product

    def _signed_factor(self) -> Node:
        is_negative = self._signs()
        factor = self._factor()
        return negated(factor) if is_negative else factor

    def _factor(self) -> Node:
        self._depth += 1
        if self._depth > MOST_NESTED:
            raise Unreadable

        is_excel_power = self._next.kind == "x^"
        factor = self._atom()
        # Text copied from a PDF file may have "x 2" for x².
        is_spaced_power = self._last_kind == "name" and re.fullmatch("[2-9]", self._next.text)
        if self._next.kind == "^":
            self._take()
            factor = PrintedOperation("^", (factor, self._signed_factor()))
        elif is_excel_power or is_spaced_power:
            factor = PrintedOperation("^", (factor, self._atom()))
        self._depth -= 1
        return factor

    def _atom(self) -> Node:
        if self._next.kind not in ("number", "name", "x^", "e^", "("):
            raise Unreadable
        token = self._take()
        if token.kind == "number":
            return Constant(read_number(token.text))
        if token.kind == "(":
            inside = self._sum()
            if self._next.kind != ")":
                raise Unreadable
            self._take()
            return inside
        if token.kind == "e^":
            exponent = self._atom() if self._next.kind == "(" else self._term()
            return PrintedOperation("exp", (exponent,))

        name = _OTHER_SPELLINGS.get(token.text, token.text)
        if name.lower() in FUNCTIONS:
            argument = self._atom() if self._next.kind == "(" else self._factor()
            return PrintedOperation(name.lower(), (argument,))
        self.has_variable = True
        return PrintedName(name)

    def _signs(self) -> bool:
        """Read any signs, and say whether they amount to a minus."""
        is_negative = False
        while self._next.kind == "sign":
            is_negative ^= self._take().text == "-"
        return is_negative

    def _is_at_implied_product(self) -> bool:
        return self._next.kind in ("name", "x^", "e^", "(") and not self._is_at_chinese_prose()

    def _is_at_chinese_prose(self) -> bool:
        """Chinese has no spaces, so its words are a name only where they follow a number."""
        return self._last_kind != "number" and bool(re.fullmatch(_CHINESE, self._next.text))

    def _take(self) -> _Token:
        token = self._next
        self.position = token.end
        self._last_kind = token.kind
        self._next = self._look_ahead()
        return token

    def _look_ahead(self) -> _Token:
        while True:
            found = _TOKEN.match(self.text, self.position)
            assert found and found.lastindex  # "end" and "unknown" leave nothing unmatched
            group = found.lastindex
            token = _Token(_KINDS[group - 1], found[group], found.start(group), found.end())
            if token.kind not in ("aside", "wrap"):
                return token
            if token.kind == "aside" and re.search("[0-9]", token.text):
                self.asides.append(token.text)
            self.position = token.end


def read_expression(text: str) -> Node | None:
    """The tree of a whole text, or None if it is not one expression."""
    try:
        parser = Parser(text, 0)
        tree = parser.expression()
    except Unreadable:
        return None
    return None if text[parser.position :].strip() else tree
