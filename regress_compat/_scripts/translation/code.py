"""A piece of Python, with the kind of its value, and ways to put such pieces together."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import IntEnum

from regress_compat._scripts.translation.kinds import ANY, TEXT, ValueKind, whole_number

_LARGEST_INT = 2**53
_OTHER_CALL = re.compile(r"(?<![\w.])(?!np\.(?!random)|abs\(|colon\(|len\(|\w+\.ravel\()[\w.]+\(")
_LONGEST_REPEATED = 30
_RAVEL = '.ravel(order="F")'
_ESCAPES = {"\\": "\\\\", '"': '\\"', "\n": "\\n", "\t": "\\t", "\r": "\\r"}


class Precedence(IntEnum):
    LAMBDA = 0
    OR = 1
    AND = 2
    NOT = 3
    COMPARISON = 4
    BIT_OR = 5
    BIT_AND = 6
    SUM = 7
    PRODUCT = 8
    SIGN = 9
    POWER = 10
    ATOM = 11


_PRECEDENCE_OF = {
    "or": Precedence.OR,
    "and": Precedence.AND,
    "|": Precedence.BIT_OR,
    "&": Precedence.BIT_AND,
    **dict.fromkeys(["<", "<=", ">", ">=", "==", "!=", "in"], Precedence.COMPARISON),
    **dict.fromkeys("+-", Precedence.SUM),
    **dict.fromkeys("*/@%", Precedence.PRODUCT),
}


@dataclass(frozen=True)
class PythonCode:
    """An expression.

    Attributes
    ----------
    literal
        The number or text, if that is all that was written.
    shares
        The variables whose memory the value may share.
    is_typical
        Whether the value had the shape of its kind throughout the run. Only then does the run
        tell the shape of what is computed from it.
    form, parts
        How it was made, where a rule can do better by knowing that:

            range       the start, step and stop
            shifted     a whole number, and the literal that is added to it
            next        a float to which 1 is added
            listed      the numbers of a short vector; "elements" for a few that are picked from one
            each        the outputs of a call, where each has an expression of its own
            texts       those of a cell or string array
            pieces      the literals and fields of an f-string
            flattened   the exact value that it was made from
            size        the array; "is empty" has its size, "exists" the test,
                        "extreme" the vector, and "has true" is `x == max(x)`
            lambda      the parameters and the body

        These have no parts: "rows" (a matrix of numbers), "brackets", "end", "colon", "handle",
        "real" (never complex), "own state" (see `streams`), "statements" (lines that give no
        value), and "list" (a comma list, whose text is a Python list).
    outputs
        For a call with several outputs, the kind of each, and the code that makes it so from "{}".
    """

    text: str
    kind: ValueKind = ANY
    precedence: Precedence = Precedence.ATOM
    literal: float | str | None = None
    shares: frozenset[str] = frozenset()
    is_typical: bool = True
    form: str = ""
    parts: tuple["PythonCode", ...] = ()
    outputs: tuple[tuple[ValueKind, str], ...] = ()

    def __str__(self) -> str:
        return f"*{self.text}" if self.form == "list" else self.text

    def within(self, precedence: int) -> str:
        """The text, in brackets if it binds less tightly than this."""
        return self.text if self.precedence >= precedence else f"({self.text})"

    @property
    def atom(self) -> str:
        """The text, ready for a subscript or an attribute."""
        if isinstance(self.literal, float):
            return f"({self.text})"
        return self.within(Precedence.ATOM)

    def of_kind(self, kind: ValueKind) -> "PythonCode":
        return replace(self, kind=kind)

    def view(self, suffix: str, kind: ValueKind) -> "PythonCode":
        """This with a subscript or an attribute, which may share its memory."""
        shares = frozenset() if kind.shape == "scalar" else self.shares
        return PythonCode(self.atom + suffix, kind, shares=shares)

    def then(self, suffix: str, kind: ValueKind) -> "PythonCode":
        """This with a subscript or a method that gives a new value."""
        return PythonCode(self.atom + suffix, kind)


def names_in(text: str) -> frozenset[str]:
    return frozenset(text.split())


def listed(items: Iterable[object]) -> str:
    return ", ".join(map(str, items))


def call(function: str, *arguments: object, kind: ValueKind = ANY) -> PythonCode:
    return PythonCode(f"{function}({listed(arguments)})", kind)


def infix(left: PythonCode, symbol: str, right: PythonCode, kind: ValueKind) -> PythonCode:
    if symbol == "**":
        base = left.within(Precedence.ATOM)
        exponent = right.within(Precedence.SIGN)
        space = "" if f"{base}{exponent}".replace(".", "").replace("_", "").isalnum() else " "
        return PythonCode(f"{base}{space}**{space}{exponent}", kind, Precedence.POWER)
    precedence = _PRECEDENCE_OF[symbol]
    # Python would chain a < b < c, and `a or b and c` is easier to read with brackets.
    is_chained = precedence == Precedence.COMPARISON
    is_mixed = symbol == "or" and Precedence.AND in (left.precedence, right.precedence)
    first = left.within(precedence + is_chained)
    second = right.within(precedence + 1)
    if is_mixed:
        first = f"({left})" if left.precedence == Precedence.AND else first
        second = right.within(Precedence.NOT)
    return PythonCode(f"{first} {symbol} {second}", kind, precedence)


def number(value: float, written: str = "") -> PythonCode:
    """A literal. It is an int if it is whole, and is not written with a point or an exponent."""
    text = number_text(written) if written else repr(int(value))
    if not math.isfinite(value):
        text = "np.inf" if value > 0 else "-np.inf"
    is_int = text.lstrip("-").isdigit()
    kind = ValueKind("int" if is_int else "float", "scalar", False, value, value, is_python=True)
    precedence = Precedence.SIGN if text.startswith("-") else Precedence.ATOM
    return PythonCode(text, kind, precedence, literal=float(value))


def number_text(written: str) -> str:
    """A real number of MATLAB's, as Python writes it."""
    sign = "-" if written.startswith("-") else ""
    digits = written.lstrip("+-").lower()
    if digits in ("inf", "nan"):
        return f"{sign}np.{digits}"
    if digits.isdigit():
        whole = digits.lstrip("0") or "0"
        is_exact = len(whole) <= 16 and int(whole) <= _LARGEST_INT and sign + whole != "-0"
        return sign + whole if is_exact else f"{sign}{whole}.0"
    digits = digits.replace("d", "e")
    digits = f"0{digits}" if digits.startswith(".") else digits
    return sign + (f"{digits}0" if digits.endswith(".") else digits.replace(".e", "e"))


def escaped(text: str) -> str:
    """Text as it stands between double quotes."""
    return "".join(
        _ESCAPES.get(each) or (each if each.isprintable() else ascii(each)[1:-1]) for each in text
    )


def quoted(text: str, kind: ValueKind = TEXT) -> PythonCode:
    return PythonCode(f'"{escaped(text)}"', kind, literal=text)


def shifted(code: PythonCode, offset: int) -> PythonCode:
    """A whole number, or an array of them, plus a literal. k + 1 − 1 is written as k."""
    if isinstance(code.literal, float):
        return number(code.literal + offset)
    known = code.kind
    constant = None if known.constant is None else known.constant + offset
    kind = replace(known, least=known.least + offset, constant=constant)
    base, total = base_and_offset(code)
    total += offset
    if isinstance(base.literal, float):
        return number(base.literal + total)
    if total == 0:
        return replace(base, kind=kind)
    result = infix(base, "+" if total > 0 else "-", number(abs(total)), kind)
    return replace(result, form="shifted", parts=(base, number(total)))


def base_and_offset(code: PythonCode) -> tuple[PythonCode, int]:
    if code.form != "shifted":
        return code, 0
    return code.parts[0], int(code.parts[1].text)


def as_ints(code: PythonCode) -> PythonCode:
    """Numbers that must be whole, as positions and sizes are, as ints."""
    kind = code.kind
    if kind.element == "int":
        return code
    if isinstance(code.literal, float) and code.literal.is_integer():
        return number(code.literal)
    if kind.shape != "scalar":
        return code.then(".astype(int)", replace(kind, element="int"))
    least = math.floor(kind.least) if math.isfinite(kind.least) else -math.inf
    return call("int", code, kind=whole_number(least=least, varies=not kind.is_steady))


def as_floats(code: PythonCode) -> PythonCode:
    """Whole numbers or logicals as floats, which neither overflow nor cut off what is put in."""
    if code.kind.element not in ("int", "bool"):
        return code
    kind = replace(code.kind, element="float")
    if isinstance(code.literal, float) and code.kind.element == "int":
        return number(code.literal, f"{code.text}.0")
    if kind.shape == "scalar":
        return call("float", code, kind=replace(kind, is_python=True))
    if code.form in ("range", "listed", "rows"):
        return replace(code, text=f"{code.text[:-1]}, dtype=float)", kind=kind)
    return code.then(".astype(float)", kind)


def copied(value: PythonCode) -> PythonCode:
    """A value that shares no memory that the Python may change in place."""
    if value.kind.element == "struct":
        return call("Struct", f"**vars({value})", kind=value.kind)
    if value.kind.element == "table":
        return value.then("[:, :]", value.kind)
    if value.kind.is_array and value.precedence == Precedence.ATOM and value.text.endswith(_RAVEL):
        return PythonCode(value.text.removesuffix(_RAVEL) + '.flatten(order="F")', value.kind)
    if value.kind.is_array or value.kind.element == "list":
        return value.then(".copy()", value.kind)
    is_unknown = value.kind.element == "any" and value.text.endswith("[None, :]")
    return value.then(".copy()", value.kind) if is_unknown else value


def is_repeatable(code: PythonCode) -> bool:
    """Whether code is short, and calls nothing that could give another value the next time."""
    return len(code.text) <= _LONGEST_REPEATED and not _OTHER_CALL.search(code.text)


def bare(code: PythonCode) -> str:
    """The text for a place where a list is as good as an array."""
    if code.form != "listed":
        return str(code)
    return code.text[code.text.index("[") : code.text.rindex("]") + 1]
