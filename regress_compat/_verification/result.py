"""What `verify` returns."""

from dataclasses import dataclass
from typing import Any

from regress_compat._calling.stored import Stored
from regress_compat._display.command_window import show_number
from regress_compat._display.grids import Grid
from regress_compat._display.text_tables import Block, Rendered
from regress_compat._verification.reading.digits import PrintedNumber, is_whole, written_like

_MOST_LISTED = 20


@dataclass(frozen=True)
class Difference(Stored):
    """A printed number that does not match.

    Attributes
    ----------
    label : str
        Its name, with MATLAB's subscripts as in ``bint(2,1)``, or its term in an equation.
    printed : PrintedNumber
        The number in the paste.
    computed : float
        The value that the call gives.

    See Also
    --------
    Verification

    Examples
    --------
    >>> difference = verify("p = 2.0000 1.5000", polyfit, [1, 2], [3, 5], 1).differences[0]
    >>> difference.label, difference.printed.text, round(difference.computed, 4)
    ('p(2)', '1.5000', 1.0)
    """

    label: str
    printed: PrintedNumber
    computed: float


@dataclass(frozen=True)
class Cause(Stored):
    """Something that accounts for every difference from a printout.

    Attributes
    ----------
    kind : str
        Such as "alpha", "row" or "typo". The manual's page on `verify` lists them all.
    value
        The alpha, the number of the row, the label of the mistyped number, and so on.
    description : str
        A sentence that says it.

    See Also
    --------
    Verification

    Examples
    --------
    >>> cause = verify("p = 2.0000 1.5000", polyfit, [1, 2], [3, 5], 1).causes[0]
    >>> cause.kind, cause.value
    ('typo', 'p(2)')
    """

    kind: str
    value: Any
    description: str

    def __str__(self) -> str:
        return self.description


@dataclass(frozen=True, repr=False)
class Verification(Rendered, Stored):
    """The outcome of `verify`. It is true if numbers were compared and all of them match.

    Printing it shows the differences and their causes.

    Attributes
    ----------
    compared : int
        How many printed numbers were compared.
    differences : list of Difference
        Those that do not match.
    misfits : list of str
        A sentence for each variable of the wrong size, each term, formula, link or bound that
        is not the fit's, and a step log that takes another path.
    causes : list of Cause
        Whatever would make everything match.
    skipped : list of str
        What the paste has that is no output of the function, and was not compared.
    notes : list of str
        The function's warnings, how doubtful names were taken, entries that were not printed,
        and the limits that the search for causes met.

    See Also
    --------
    verify

    Examples
    --------
    >>> result = verify("y = 2.00x + 1.00", polyfit, [1, 2], [3, 5], 1)
    >>> bool(result), result.compared
    (True, 2)
    """

    compared: int
    differences: list[Difference]
    misfits: list[str]
    causes: list[Cause]
    skipped: list[str]
    notes: list[str]

    def __bool__(self) -> bool:
        return self.compared > 0 and not (self.differences or self.misfits)

    def _blocks(self) -> list[Block]:
        blocks: list[Block] = [self._verdict(), *self.misfits]
        if self.differences:
            rows = [_row(difference) for difference in self.differences[:_MOST_LISTED]]
            blocks.append(Grid(["", "Printed", "Computed", "Difference"], rows))
        if len(self.differences) > _MOST_LISTED:
            blocks.append(f"The other {len(self.differences) - _MOST_LISTED} are in .differences.")

        opening = "Possible cause" if len(self.causes) > 1 else "Cause"
        blocks += [f"{opening}: {cause}" for cause in self.causes]
        if not (self or self.causes):
            blocks.append("No cause was found.")

        if self.skipped:
            ending = ", ..." if len(self.skipped) > _MOST_LISTED else "."
            blocks.append(f"Not compared: {', '.join(self.skipped[:_MOST_LISTED])}{ending}")
        return blocks + [f"Note: {note}" for note in self.notes]

    def _verdict(self) -> str:
        count = len(self.differences)
        if self and self.skipped:
            return (
                f"Partial match: {self.compared} of {self.compared} printed numbers agree, "
                "and others were not compared."
            )
        if self:
            return f"Match: {self.compared} of {self.compared} printed numbers agree."
        if not count:
            return "Mismatch: the printout does not have the form of the result."
        verb = "differs" if count == 1 else "differ"
        return f"Mismatch: {count} of {self.compared} printed numbers {verb}."


def _row(difference: Difference) -> list[str]:
    printed = difference.printed
    computed = written_like(printed, difference.computed, more_decimals=2)
    if is_whole(printed) and not printed.power:  # 0 may differ from 7e-10, and 2 from 2.001
        computed = show_number(difference.computed, ".12g" if printed.value else ".5g")
    return [
        difference.label,
        str(printed),
        computed,
        show_number(difference.computed - printed.value, ".2g"),
    ]
