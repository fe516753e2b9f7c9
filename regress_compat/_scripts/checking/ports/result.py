"""What `check_port` returns."""

import textwrap
from collections import defaultdict
from dataclasses import dataclass
from typing import Any

import numpy as np

from regress_compat._calling.stored import Stored
from regress_compat._scripts.checking.comparing.numbers import oriented
from regress_compat._scripts.checking.comparing.wording import number_text, summary
from regress_compat._scripts.checking.ports.traps.advice import ADVICE

_MOST_EXPLAINED = 5
_MOST_NAMES = 20
_MOST_ROWS = 4
_MOST_COLUMNS = 6
_WIDTH = 100


@dataclass(frozen=True)
class PortDifference(Stored):
    """A line of a script whose result is another in the port.

    Attributes
    ----------
    name : str
        The variable, or "" for a number that is only printed.
    line, code : int, str
        The script's line, and its text.
    port_line, port_code : int or None, str
        The port's line that gave its value, if one did.
    expected, actual
        The script's value and the port's, of the part that differs.
    description : str
        How they differ.
    trap : str or None
        The likely trap, such as "order by rows". The manual's page on translating lists them all.

    See Also
    --------
    PortCheck

    Examples
    --------
    >>> difference = check_port("x = 0:2:6;", "x = range(0, 6, 2)").differences[0]
    >>> difference.name, difference.line, difference.trap
    ('x', 1, 'range end')
    """

    name: str
    line: int
    code: str
    port_line: int | None
    port_code: str
    expected: Any
    actual: Any
    description: str
    trap: str | None

    def __str__(self) -> str:
        lines = [f"Line {self.line}: {self.code}"] if self.line else []
        if self.port_line:
            lines.append(f"Port, line {self.port_line}: {self.port_code}")
        lines.append(f"  {self.description}.")
        if isinstance(self.expected, np.ndarray) and _has_several(self.expected, self.actual):
            ours = _first_rows(self.expected)
            theirs = _first_rows(self.actual)
            if ours != theirs:
                lines += _labelled("MATLAB", ours) + _labelled("Python", theirs)
        return "\n".join(lines + _advice(self.trap))


@dataclass(frozen=True, repr=False)
class PortCheck(Stored):
    """The outcome of `check_port`.

    It is true if the port ran to its end, variables were compared, and all of those agree.
    Printing it shows the lines that differ, and what could not be compared.

    Attributes
    ----------
    agreeing : list of str
        The variables that agree.
    differences : list of PortDifference
        In the script's order, each difference that follows from no other.
    following : list of str
        The other variables that differ. They are computed from one of those.
    not_compared : dict
        Why each of the remaining variables, or part of one, could not be compared.
    error : str or None
        If the port stopped: where, and why.
    notes : list of str
        Where a looser tolerance was needed, the script's warnings, and text that one side lacks.

    See Also
    --------
    check_port

    Examples
    --------
    >>> result = check_port("a = 2; b = a^3;", "a = 2; cube = a**3")
    >>> bool(result), result.agreeing, list(result.not_compared)
    (True, ['a'], ['b'])
    """

    agreeing: list[str]
    differences: list[PortDifference]
    following: list[str]
    not_compared: dict[str, str]
    error: str | None
    notes: list[str]

    def __bool__(self) -> bool:
        return bool(self.agreeing) and not (self.differences or self.error)

    def __repr__(self) -> str:
        blocks = [self._verdict(), *map(str, self.differences[:_MOST_EXPLAINED])]
        if self.error:
            blocks.append(self.error)

        lines = []
        others = [f"{each.name} (line {each.line})" for each in self.differences[_MOST_EXPLAINED:]]
        if others:
            lines.append(f"These differ too: {_listed(others)}.")
        if self.following:
            lines.append(
                f"Computed from what differs, and so different: {_listed(self.following)}."
            )
        by_reason = defaultdict(list)
        for name, reason in self.not_compared.items():
            by_reason[reason].append(name)
        lines += [f"Not compared: {_listed(names)} ({why})." for why, names in by_reason.items()]
        lines += [f"Note: {note}" for note in self.notes]
        ending = "\n".join(map(_wrapped, lines))
        return "\n\n".join(block for block in [*blocks, ending] if block)

    def _verdict(self) -> str:
        count = len(self.agreeing)
        agreeing = "1 variable agrees" if count == 1 else f"{count} variables agree"
        if self.differences:
            line = self.differences[0].line
            return f"Mismatch{f' from line {line} on' if line else ''}. {agreeing}."
        if self.error:
            return f"Not finished. {agreeing} so far."
        if not self.agreeing:
            return "Nothing could be compared. Give the port's variables the script's names."
        lacking = f", but {len(self.not_compared)} could not be compared" * bool(self.not_compared)
        advice = " Read the notes before you rely on it." * bool(self.notes)
        return f"Match: {agreeing}{lacking}.{advice}"


def error_text(line: int | None, code: str, message: str, trap: str | None) -> str:
    heading = f"The port stopped at its line {line}: {code}" if line else "The port was stopped."
    return "\n".join([heading, textwrap.indent(message, "  "), *_advice(trap)])


def _advice(trap: str | None) -> list[str]:
    if trap is None:
        return []
    text = f"Likely trap: {ADVICE[trap]}"
    return textwrap.wrap(text, _WIDTH, initial_indent="  ", subsequent_indent="  ")


def _wrapped(text: str) -> str:
    """Only its first line is prose."""
    first, *quoted = text.split("\n")
    return "\n".join([textwrap.fill(first, _WIDTH, subsequent_indent="  "), *quoted])


def _listed(names: list[str]) -> str:
    more = f" and {len(names) - _MOST_NAMES} more" if len(names) > _MOST_NAMES else ""
    return ", ".join(names[:_MOST_NAMES]) + more


def _has_several(*values: Any) -> bool:
    return any(isinstance(each, np.ndarray) and each.size > 1 for each in values)


def _first_rows(value: Any) -> list[str]:
    """The first rows and columns of an array."""
    if not isinstance(value, np.ndarray) or value.size == 0 or oriented(value).ndim > 2:
        return [f"  {summary(value)}"]
    matrix = np.atleast_2d(oriented(value))
    ending = "  ..." if matrix.shape[1] > _MOST_COLUMNS else ""
    rows = [
        "".join(f" {number_text(each):>11}" for each in row) + ending
        for row in matrix[:_MOST_ROWS, :_MOST_COLUMNS]
    ]
    return [*rows, f"{'...':>12}"] if len(matrix) > _MOST_ROWS else rows


def _labelled(label: str, rows: list[str]) -> list[str]:
    return [f"    {label if k == 0 else '':6}{row}" for k, row in enumerate(rows)]
