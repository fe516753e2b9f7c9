"""What `translate` gives."""

from dataclasses import dataclass, field

from regress_compat._errors import PublicClass

_MOST_LISTED = 8


@dataclass(frozen=True, repr=False)
class Translation(PublicClass):
    """A script as Python, and how that was checked. `print` gives the report.

    It is true only if the script ran to its end, and the Python gave all that the script gave.

    Attributes
    ----------
    code : str
        The Python.
    agreeing : list of str
        The variables that have the same value on both sides.
    differences : list of str
        A sentence for each variable or printed line that differs.
    not_compared : dict
        Why each other variable was left out, such as a function or a time from the clock.
    printed_lines : int
        How many lines the script printed.
    not_checked : list of str
        The branches that the run did not enter, and the functions that it did not call.
    stopped : str
        Why the script stopped, or "".
    statements, plain_statements : int
        How many statements give code, and how many of those are plain: they use neither
        `regress_compat.exact` nor `regress_compat.matlab`, except to print a value.
    layout_statements : int
        How many of the plain statements print with `matlab.display` or `matlab.disp`.

    See Also
    --------
    translate

    Examples
    --------
    >>> translate("x = 1:3; y = x.^2;").agreeing
    ['x', 'y']
    """

    code: str
    agreeing: list[str] = field(default_factory=list)
    differences: list[str] = field(default_factory=list)
    not_compared: dict[str, str] = field(default_factory=dict)
    printed_lines: int = 0
    not_checked: list[str] = field(default_factory=list)
    stopped: str = ""
    statements: int = 0
    plain_statements: int = 0
    layout_statements: int = 0

    def __bool__(self) -> bool:
        return not (self.stopped or self.differences)

    def __repr__(self) -> str:
        lines = []
        if self.stopped:
            lines += ["The script stopped, so the translation is not complete.", self.stopped]
            lines.append("From that statement on, the MATLAB code is kept as comments.")
        if self.differences:
            lines.append("The Python does not agree with the script:")
            lines += [f"  {each}" for each in self.differences[:_MOST_LISTED]]
        if self.statements:
            lines.append(self._count_of_agreeing())
            lines.append(self._count_of_plain())
        left_out = [f"{name} ({reason})" for name, reason in self.not_compared.items()]
        if left_out:
            lines.append(f"Not compared: {_listed(left_out)}.")
        if self.not_checked:
            lines.append(f"Not checked, as the run did not get there: {_listed(self.not_checked)}.")
        return "\n".join(lines) or "The script has no statements."

    def _count_of_plain(self) -> str:
        count = f"{self.plain_statements} of {_counted(self.statements, 'statement')}"
        sentence = f"Plain Python, without regress_compat.exact or regress_compat.matlab: {count}"
        if not self.layout_statements:
            return f"{sentence}."
        return (
            f"{sentence}, counting {self.layout_statements} that call matlab only to print a value."
        )

    def _count_of_agreeing(self) -> str:
        variables = _counted(len(self.agreeing), "variable")
        if self.differences:
            return f"The same on both sides: {variables}."
        part = " before that statement" if self.stopped else ""
        printed = _counted(self.printed_lines, "printed line")
        return f"The Python agrees with the script{part}: {variables} and {printed}."


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def _listed(items: list[str]) -> str:
    rest = [f"and {len(items) - _MOST_LISTED} more"] if len(items) > _MOST_LISTED else []
    return ", ".join([*items[:_MOST_LISTED], *rest])
