"""What a paste holds once it has been read."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from regress_compat._numerics.floats import Floats
from regress_compat._verification.reading.digits import (
    SHORT_DIGITS,
    PrintedNumber,
    tolerances_of,
    values_of,
)
from regress_compat._verification.reading.displays import DisplayHeading, read_display, read_heading
from regress_compat._verification.reading.equations import PastedEquation
from regress_compat._verification.reading.step_log import StepLog

_DISPLAY_DIGITS = 3
"""The fewest significant digits in the display of a model: those of its RMSE, R² and F."""

_MOST_QUOTED = 3


@dataclass(eq=False)
class PrintedVariable:
    """Numbers under one name, such as `b`, `S.normr` or `stats(1)`, or under none.

    Attributes
    ----------
    line
        Where it starts in the paste, counting from 1.
    numbers
        In reading order, row by row.
    size
        The rows and columns that a live script or a struct says it has.
    width
        The length of its first row.
    ellipsis_at
        The count of numbers before an ellipsis, if it has one.
    is_display
        Whether it is the display of a model or a table, whose rows are `row_names`.
    heading
        What a display states in words.
    label
        The word just before its first number, as in "Slope 1.9".
    words_above
        Those of the line before it, which may name its numbers.
    relation
        For a bound such as p < 0.05, its sign. The variable then has a label and no name.
    is_of_whole_fit
        Whether it comes straight after an equation, R² or F, and so is not about one term.
    is_percentage
        Whether its number has a % after it.
    """

    name: str
    line: int
    numbers: list[PrintedNumber] = field(default_factory=list)
    size: tuple[int, int] | None = None
    width: int = 0
    ellipsis_at: int | None = None
    is_display: bool = False
    row_names: list[str] = field(default_factory=list)
    heading: DisplayHeading = field(default_factory=DisplayHeading)
    label: str = ""
    words_above: list[str] = field(default_factory=list)
    relation: str = ""
    is_of_whole_fit: bool = False
    is_percentage: bool = False

    @cached_property
    def values(self) -> Floats:
        return values_of(self.numbers)

    @cached_property
    def tolerances(self) -> Floats:
        return tolerances_of(self.numbers, _DISPLAY_DIGITS if self.is_display else SHORT_DIGITS)

    @property
    def title(self) -> str:
        if self.name:
            return self.name
        if self.relation:
            return f"{self.label} {self.relation} {self.numbers[0]}"
        if self.is_display:
            return f"the display at line {self.line}"
        quoted = [str(number) for number in self.numbers[:_MOST_QUOTED]]
        if len(self.numbers) > _MOST_QUOTED:
            quoted.append("...")
        noun = "number" if len(self.numbers) == 1 else "numbers"
        return " ".join(["the", noun, *quoted, f"at line {self.line}"])

    @property
    def is_side_by_side(self) -> bool:
        """Whether it is several variables next to each other, with a name such as `[b bint]`."""
        return self.name.startswith("[")

    def under_their_names(self) -> list["PrintedVariable"]:
        """A labelled variable for each number, if each has a word above it. Otherwise itself."""
        if len(self.numbers) < 2 or len(self.words_above) != len(self.numbers):
            return [self]
        pairs = zip(self.words_above, self.numbers, strict=True)
        return [PrintedVariable("", self.line, [number], label=word) for word, number in pairs]

    def read_as_display(self, text: str) -> None:
        self.numbers, self.row_names = read_display(text)
        self.heading = read_heading(text)
        self.is_display = True


class PrintedCall(NamedTuple):
    """`[outputs] = function(...)`."""

    function: str
    outputs: tuple[str, ...]


@dataclass
class Printout:
    """A paste.

    Attributes
    ----------
    text
        All of it, in plain notation and without comments.
    formulas
        Equations with symbols for their coefficients, such as y = a*x + b.
    aliases
        For each line of the script such as `a = p(1)`, the name and what it stands for.
    script_names
        What the script sets and, with a semicolon, does not print.
    percentages
        Those that have no name, each with its line. They are not compared.
    """

    text: str
    variables: list[PrintedVariable] = field(default_factory=list)
    equations: list[PastedEquation] = field(default_factory=list)
    formulas: list[PastedEquation] = field(default_factory=list)
    log: StepLog = field(default_factory=dict)
    calls: list[PrintedCall] = field(default_factory=list)
    aliases: dict[str, str] = field(default_factory=dict)
    script_names: list[str] = field(default_factory=list)
    percentages: list[str] = field(default_factory=list)

    def has_known_form(self) -> bool:
        """Whether it has more than bare numbers."""
        has_names = any(each.numbers and (each.name or each.is_display) for each in self.variables)
        return has_names or bool(self.equations or self.log)

    def as_display(self) -> PrintedVariable:
        """The whole paste, taken for the display of a model."""
        variable = PrintedVariable("", 1)
        variable.read_as_display(self.text)
        return variable
