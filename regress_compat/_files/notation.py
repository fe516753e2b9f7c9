"""How a cell writes a number: its decimal mark, its groups of thousands, or that it is missing."""

import math
import re
from collections.abc import Iterable
from enum import Enum, auto
from typing import NamedTuple

from regress_compat._files.cells import EMPTY, MISSING, NUMBER, TEXT
from regress_compat._files.source import Source

_MISSING_MARK = re.compile(
    r"NA|na|<NA>|[nN]/[aA]|n\.a\.|null|NULL|None|[-–—]{1,3}|[?./]|\.\.|#(N/A|NAME\?|[A-Z/0]+!)"
)
# Full-width digits, dashes, Fortran's exponent, and the spaces that group thousands.
_TO_ASCII = str.maketrans(
    "０１２３４５６７８９．＋－−–Dd’\xa0\u2009\u202f", "0123456789.+---Ee''''"
)
_EXPONENT = r"([eE][-+]?[0-9]+)?"
_PLAIN = {
    ".": re.compile(rf"[-+]?(([0-9]+(\.[0-9]*)?|\.[0-9]+){_EXPONENT}|(?ai:nan|inf|infinity))"),
    ",": re.compile(rf"[-+]?(([0-9]+(,[0-9]*)?|,[0-9]+){_EXPONENT}|(?ai:nan|inf|infinity))"),
}
_GROUPED = {
    ".": re.compile(r"[-+]?[1-9][0-9]{0,2}([,'][0-9]{3})+(\.[0-9]*)?"),
    ",": re.compile(r"[-+]?[1-9][0-9]{0,2}(([.'][0-9]{3})+(,[0-9]+)?|( [0-9]{3})+,[0-9]+)"),
}
_MAY_BE_VALUE = re.compile(
    rf"([-+]?([0-9.,' ]*([eEdD][-+]?[0-9]+)?|(?i:nan|inf|infinity))|{_MISSING_MARK.pattern})"
)
"""ASCII text that this does not match is text in every notation."""
_UNGROUP = {".": str.maketrans("", "", ",'"), ",": str.maketrans(",", ".", ".' ")}
_OTHER_MARK = {".": ",", ",": "."}
_REMEDY = "Pass DecimalSeparator='.' or DecimalSeparator=','."


class Notation(NamedTuple):
    """The decimal mark, and whether the other mark may stand between thousands."""

    decimal: str = "."
    grouped: bool = False

    def value(self, field: str) -> float | None:
        """The number that a field spells, if it spells one."""
        field = field.strip()
        if not field.isascii() or "D" in field or "d" in field:
            field = field.translate(_TO_ASCII)
        if _PLAIN[self.decimal].fullmatch(field):
            return float(field.replace(",", "."))
        may_be_grouped = self.grouped or _OTHER_MARK[self.decimal] not in field
        if may_be_grouped and _GROUPED[self.decimal].fullmatch(field):
            return float(field.translate(_UNGROUP[self.decimal]))
        return None

    def read(self, field: str) -> tuple[int, float]:
        """A field's kind and its value."""
        field = field.strip()
        if not field:
            return EMPTY, math.nan
        value = self.value(field)
        if value is not None:
            return NUMBER, value
        kind = MISSING if _MISSING_MARK.fullmatch(field) else TEXT
        return kind, math.nan


_WITH_POINT = Notation(".", grouped=True)
_WITH_COMMA = Notation(",", grouped=True)


def is_number(field: str) -> bool:
    """Whether a field is a number in either notation."""
    field = field.strip()
    if field != field.strip(","):  # such a comma is more likely a separator
        return False
    return _WITH_POINT.value(field) is not None or _WITH_COMMA.value(field) is not None


def may_be_value(field: str) -> bool:
    """A quick test that rules out most labels. It is true of every field that is not TEXT."""
    return not field.isascii() or bool(_MAY_BE_VALUE.fullmatch(field.strip()))


class _Clue(Enum):
    """What one number shows of the notation."""

    DECIMAL_POINT = auto()  # 12.5 or 1,234.5
    DECIMAL_COMMA = auto()  # 12,5
    GROUPING_POINT = auto()  # 1.234,5
    UNCLEAR_POINT = auto()  # 1.234
    UNCLEAR_COMMA = auto()  # 1,234


def find_notation(
    source: Source, rows: Iterable[tuple[int, list[str]]], noun: str = "line"
) -> Notation:
    """The notation that some rows of fields show. Each comes with the number of its line."""
    examples: dict[_Clue, str] = {}
    points_can_tell = True
    for line, fields in rows:
        if not points_can_tell and "," not in "".join(fields):
            continue
        for field in fields:
            if ("," in field or (points_can_tell and "." in field)) and is_number(field):
                examples.setdefault(_clue(field), f"{field.strip()!r} in {noun} {line}")
                points_can_tell = _Clue.DECIMAL_POINT not in examples

    with_comma = examples.get(_Clue.DECIMAL_COMMA) or examples.get(_Clue.GROUPING_POINT)
    with_point = examples.get(_Clue.DECIMAL_POINT)
    if with_comma:
        points_group = _Clue.GROUPING_POINT in examples
        if not points_group:
            with_point = with_point or examples.get(_Clue.UNCLEAR_POINT)
        if with_point:
            raise source.error(
                f"{with_comma} has a decimal comma, but {with_point} has a decimal point. {_REMEDY}"
            )
        return Notation(",", grouped=points_group)

    if _Clue.UNCLEAR_COMMA in examples and not with_point:
        raise source.error(
            f"the comma of {examples[_Clue.UNCLEAR_COMMA]} may mark decimals or thousands. "
            f"{_REMEDY}"
        )
    return Notation(".", grouped=bool(with_point))


def _clue(number: str) -> _Clue:
    if _WITH_COMMA.value(number) is None:
        return _Clue.DECIMAL_POINT
    if _WITH_POINT.value(number) is not None:
        return _Clue.UNCLEAR_COMMA if "," in number else _Clue.UNCLEAR_POINT
    return _Clue.GROUPING_POINT if "." in number else _Clue.DECIMAL_COMMA
