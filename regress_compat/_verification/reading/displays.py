"""The display of a model or a table: its numbers, and what it states in words."""

import re
from typing import NamedTuple

from regress_compat._verification.reading.digits import NUMBER, PrintedNumber, read_numbers

_WITH_BOUNDS = r"(?<!\S)\w{1,63}+ ?= ?[^\s(]{1,30}+ \([^\s,]{1,30}+, ?[^\s)]{1,30}+\)"
"""A curve's coefficient, as in "a = 2.9 (2.7, 3.1)"."""

START = (
    r"(?:Linear|Nonlinear|Generalized linear) regression model"
    r"|(?:Linear|General) model\b"
    r"|(?:Estimated )?Coefficients ?[(:]"
    r"|(?:非|广义)?线性回归模型|线性模型|常规模型|估计系数|系数 ?\(置信"
    rf"|(?<!\S)\w{{1,63}}+\([A-Za-z][\w, ]{{0,99}}+\) ?=(?=[^=:]{{1,999}}?{_WITH_BOUNDS})"
    r"|[0-9]{1,9}[×x][0-9]{1,9} table\b"
    r"|(?:^|(?<=^ ))[A-Za-z][\w ]{0,300}+\n ?__"  # a table's headings, over their rules
)

_NEXT_VALUE = r"\n|struct with|包含|[0-9]{1,9}×|[A-Za-z]\w{0,62}+:"
_END = re.compile(
    r"(?:p-value|p 值) ?= ?\S+"  # the last number of a linear model
    r"|(?=>>)"
    rf"|(?<![^ \n])(?=[A-Za-z][\w.]{{0,62}}+ ?= ?(?:{_NEXT_VALUE}))"
    r"|(?<![^ \n])(?=y ?= ?-?[0-9]|1\. (?:Adding|Removing) )"  # an equation or a step log
    r"|(?<![^ \n])(?=\w{1,63}+ ?= ?-?[0-9.]++ ?[-+] ?[0-9.]++ ?\*?[^\W\d])"  # another equation
    r"|(?<![^ \n])(?=(?:R\^2|adjrsquare|F\([0-9, ]{3,20}\)) ?=)"  # a paper's statistics
)
_FORMULA_END = re.compile(rf"Coefficients|系数|where \w{{1,63}} is normalized|其中|{_WITH_BOUNDS}")
_FORMULA_LINE = re.compile(r"^[^\n~]*+~.*|^ ?\w++\([\w, ]*+\) ?=.*", re.MULTILINE)
_DEVIANCE_TABLE = re.compile(r"Deviance\s++DFE")
_FORMULA_AS_ROW_NAME = re.compile(r"(?<!\S)\S++ ~ \S++(?: \+ \S++)*+")
_SEPARATORS = re.compile(r"[\s,;=()\[\]]++|:(?=[\s0-9-])")
_NUMBER = re.compile(NUMBER)

COLUMNS = ("Estimate", "SE", "tStat", "pValue")

_KINDS = {
    "nonlinear": r"Nonlinear regression model|非线性回归模型",
    "generalised": r"Generalized linear regression model|广义线性回归模型",
    "linear": r"Linear regression model|线性回归模型",
    "curve": r"(?:Linear|General) model\b|线性模型|常规模型|confidence bounds|置信边界",
}
_COLUMN_HEADINGS = re.compile(rf"\b(?:(?:{'|'.join(COLUMNS)})\b[\s|&]*+)++")
_LEVEL = re.compile(r"(?:Coefficients|系数) ?\([^()0-9]{0,20}+([0-9]{1,3}(?:\.[0-9]{1,9})?) ?%")
_ADJUSTED_FIRST = re.compile(r"adjrsquare: \S++\s++[Rr]-?[Ss]quare")
_DISTRIBUTION = re.compile(r"(?:Distribution|分布) ?= ?([A-Za-z]*+)")
_FORMULA = re.compile(
    r"(?<![^\s:])(?:(?P<left>[^\s~:]{1,200}+) ?~|\w{1,63}+\([\w, ]{1,999}+\) ?=)(?P<right>.*)",
    re.DOTALL,
)
_AFTER_FORMULA = re.compile(rf"Estimated|估计|Distribution|分布|{_FORMULA_END.pattern}|\Z")


class DisplayHeading(NamedTuple):
    """What a display states in words. Whatever it does not state is empty.

    Attributes
    ----------
    kind
        The kind of model: "linear", "generalised", "nonlinear" or "curve".
    left, formula
        The two sides of the formula. That of a curve has no left side.
    null_model
        What the last line tests the model against: "constant" or "zero".
    has_adjusted_first
        Whether the adjusted R² comes before the ordinary one.
    level
        The confidence level of a curve's bounds, such as 0.95.
    columns
        Those of `COLUMNS` that the table has, in the order printed.
    """

    kind: str = ""
    left: str = ""
    formula: str = ""
    distribution: str = ""
    null_model: str = ""
    is_robust: bool = False
    has_adjusted_first: bool = False
    level: float | None = None
    columns: tuple[str, ...] = ()

    @property
    def is_of_model(self) -> bool:
        """Whether it is a model's display, or at least its table of coefficients."""
        return bool(self.kind) or ("Estimate" in self.columns and len(self.columns) > 1)


class Display(NamedTuple):
    """The numbers in the order printed, and the word that stands before each run of them."""

    numbers: list[PrintedNumber]
    row_names: list[str]


def find_end(text: str, start: int) -> int:
    """Where the display that is under way at `start` ends."""
    end = _END.search(text, start)
    return end.end() if end else len(text)


def read_heading(text: str) -> DisplayHeading:
    kind = next((kind for kind, title in _KINDS.items() if re.search(title, text)), "")
    end = _AFTER_FORMULA.search(text)
    assert end  # it matches at the end of any text
    formula = _FORMULA.search(text[: end.start()]) if end[0] else None
    distribution = _DISTRIBUTION.search(text)
    null_model = re.search(r"vs\. (constant|zero) model", text)
    headings = max(_COLUMN_HEADINGS.findall(text), key=len, default="")  # a row may be named SE
    percentage = _LEVEL.search(text)
    return DisplayHeading(
        kind=kind,
        left=(formula["left"] or "") if formula else "",
        formula=" ".join(formula["right"].split()) if formula else "",
        distribution=distribution[1] if distribution else "",
        null_model=null_model[1] if null_model else "",
        is_robust="(robust fit)" in text,
        has_adjusted_first=bool(_ADJUSTED_FIRST.search(text)),
        level=float(percentage[1]) / 100 if percentage else None,
        columns=tuple(dict.fromkeys(re.findall(r"\w+", headings))),
    )


def row_name_of(name: str) -> str:
    """A coefficient's name as `read_display` finds it, such as Intercept for (Intercept)."""
    words = [word for word in _SEPARATORS.split(name) if word]
    return words[-1] if words else name


def read_display(text: str) -> Display:
    """x1, Year_76, x2^2 and 95% are words, not numbers."""
    if _DEVIANCE_TABLE.search(text):
        text = _FORMULA_AS_ROW_NAME.sub("", text)
    formula_end = _FORMULA_END.search(text)
    body = text[formula_end.start() :] if formula_end else _FORMULA_LINE.sub("", text)

    display = Display([], [])
    last_word = ""
    for word in _SEPARATORS.split(body):
        if not _NUMBER.fullmatch(word):
            last_word = word
            continue
        display.numbers.extend(read_numbers(word))
        if last_word:
            display.row_names.append(last_word)
        last_word = ""
    return display
