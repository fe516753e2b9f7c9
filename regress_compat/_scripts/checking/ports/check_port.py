"""`check_port`."""

import os
import re
from pathlib import Path

from regress_compat._calling.declaration import public
from regress_compat._errors import FileError, InputError, InputTypeError
from regress_compat._files.source import find_file
from regress_compat._files.text.encoding import decoded
from regress_compat._inputs.scalars import as_number
from regress_compat._scripts.checking.child.messages import PythonOutcome
from regress_compat._scripts.checking.comparing.plain import NotComparable, Plain
from regress_compat._scripts.checking.comparing.printed import PrintedDifference
from regress_compat._scripts.checking.comparing.values import as_numbers
from regress_compat._scripts.checking.ports.findings import (
    SOLVER_TOLERANCE,
    USUAL_TOLERANCE,
    PortComparison,
)
from regress_compat._scripts.checking.ports.history import HistoryWatcher
from regress_compat._scripts.checking.ports.locating import Finding
from regress_compat._scripts.checking.ports.printing.comparison import PrintoutComparison
from regress_compat._scripts.checking.ports.repeating import StatementRepeater
from regress_compat._scripts.checking.ports.result import PortCheck, PortDifference, error_text
from regress_compat._scripts.checking.ports.traps.diagnosis import trap_of_error, trap_of_finding
from regress_compat._scripts.checking.runs import SideBySide
from regress_compat._scripts.checking.script_outcome import ScriptOutcome
from regress_compat._scripts.running import script_source

_FILE_NAME = re.compile(r"[^\n=;#'\"]+\.(py|pyw|ipynb|m)", re.IGNORECASE)
_LONGEST_LINE = 160


@public()
def check_port(
    script: str | os.PathLike[str],
    port: str | os.PathLike[str],
    *,
    tolerance: float = USUAL_TOLERANCE,
) -> PortCheck:
    """Run a MATLAB script and its port to Python, and compare the variables of the same name.

    ::

        result = check_port("analysis.m", "analysis.py")

    **This runs the port, with all your rights. Check only Python that you would run yourself.**

    The port runs in a fresh process, in the script's folder. Neither prints or shows a figure, and
    what they write goes to a scratch folder. `input` is asked once, and the port gets the same
    answers. A vector may be a row, a column, a 1-D array or a list.

    Parameters
    ----------
    script : str or path
        A .m file, or MATLAB code.
    port : str or path
        A .py file, or Python code. Its variables are those of the top level, and of a main
        function that it calls.
    tolerance : float, default 1e-6
        How far a number may be off, as a part of its own size. Whole numbers must be equal. What
        comes from an iterative solver is allowed at least 1e-4.

    Returns
    -------
    PortCheck
        True if variables were compared and all of them agree. Print it to see the first line that
        differs, both values, the likely trap, and what could not be compared.

    Raises
    ------
    ScriptError
        If the script itself stops.

    See Also
    --------
    run_script, verify_script

    Examples
    --------
    >>> port = "import numpy as np; s = np.std([1, 2, 6])"
    >>> result = check_port("s = std([1 2 6]);", port)
    >>> print(result.differences[0])
    Line 1: s = std([1 2 6]);
    Port, line 1: import numpy as np; s = np.std([1, 2, 6])
      s is 2.6458, but in Python 2.1602.
      Likely trap: NumPy and SciPy divide by n, and MATLAB by n − 1. Add ddof=1.
    """
    tolerance = as_number("tolerance", tolerance)
    if not 0 <= tolerance < 1:
        raise InputError(f"tolerance must be at least 0 and below 1, but it is {tolerance:g}.")
    code, path = _read_port(port)
    with SideBySide(script_source(script)) as runs:
        outcome = runs.run_watched(HistoryWatcher)
        if outcome.error is not None:
            raise outcome.error
        assert isinstance(outcome.watcher, HistoryWatcher)
        outcome.watcher.close()
        python = runs.run_python(code, path, keeps_history=True)
        return _checked(outcome, outcome.watcher, python, code, tolerance)


def _read_port(port: str | os.PathLike[str]) -> tuple[str, Path | None]:
    if not isinstance(port, str | os.PathLike):
        kind = type(port).__name__
        raise InputTypeError(f"port must be the path of a .py file or code, but it is a {kind}.")
    if isinstance(port, str) and not _FILE_NAME.fullmatch(port):
        return port, None
    path = Path(find_file(port).path)
    if path.suffix.lower() == ".m":
        raise FileError(f"the port must be Python, but it is {path.name}. Name the .m file first.")
    if path.suffix.lower() == ".ipynb":
        raise FileError(f"{path.name} is a notebook. Export it as a .py file, and check that.")
    return decoded(path.read_bytes()), path


def _checked(
    script: ScriptOutcome,
    watcher: HistoryWatcher,
    python: PythonOutcome,
    code: str,
    tolerance: float,
) -> PortCheck:
    assert watcher.parsed is not None
    script_lines = watcher.parsed.source.text.split("\n")
    port_lines = re.split(r"\r\n|\r|\n", code)
    repeater = StatementRepeater(script)
    comparison = PortComparison(dict(watcher.history), python, tolerance, repeater)
    differences = [
        _difference(finding, script_lines, port_lines, repeater) for finding in comparison.causes
    ]

    notes = _notes(comparison, script)
    if not (differences or python.failure):
        printouts = PrintoutComparison(script, python.printed, comparison, tolerance)
        printed = printouts.first_difference()
        if printed is None:
            notes += printouts.notes()
        else:
            differences = [_printed_difference(printed, script_lines)]

    error = None
    if python.failure is not None:
        port_line, message = python.failure
        trap = trap_of_error(message, watcher.history)
        error = error_text(port_line, _text_of(port_lines, port_line), message, trap)
    return PortCheck(
        agreeing=comparison.agreeing,
        differences=differences,
        following=comparison.following,
        not_compared=comparison.not_compared,
        error=error,
        notes=notes,
    )


def _printed_difference(printed: PrintedDifference, script_lines: list[str]) -> PortDifference:
    line, expected, actual = printed
    description = str(printed)
    if expected is None:
        description = f"the Python prints {actual!r}, and the script does not"
    elif actual is None:
        description = f"the script prints {expected!r}, and the Python does not"
    text = _text_of(script_lines, line)
    return PortDifference("", line, text, None, "", expected, actual, description, None)


def _difference(
    finding: Finding, script_lines: list[str], port_lines: list[str], repeater: StatementRepeater
) -> PortDifference:
    port_code = _text_of(port_lines, finding.theirs.line)
    description = str(finding.mismatch)
    if finding.pass_number is not None:
        description = f"At its assignment {finding.pass_number} in the loop, {description}"
    elif finding.ours.is_from_loop:
        description = f"After the loop, {description}"
    return PortDifference(
        name=finding.ours.name,
        line=finding.ours.line,
        code=_text_of(script_lines, finding.ours.line),
        port_line=finding.theirs.line,
        port_code=port_code,
        expected=_for_user(finding.mismatch.expected),
        actual=_for_user(finding.mismatch.actual),
        description=description,
        trap=trap_of_finding(finding, port_code, repeater),
    )


def _text_of(lines: list[str], number: int | None) -> str:
    text = lines[number - 1].strip() if number and number <= len(lines) else ""
    return text if len(text) <= _LONGEST_LINE else f"{text[:_LONGEST_LINE]} ..."


def _for_user(value: Plain) -> Plain:
    """Plain data in Python's own classes. A list of numbers becomes an array."""
    if isinstance(value, NotComparable):
        return value.what
    if isinstance(value, dict):
        return {name: _for_user(each) for name, each in value.items()}
    if not isinstance(value, list):
        return value
    numbers = as_numbers(value)
    return [_for_user(each) for each in value] if numbers is None else numbers


def _notes(comparison: PortComparison, script: ScriptOutcome) -> list[str]:
    notes = []
    if comparison.after_solver:
        names = ", ".join(dict.fromkeys(comparison.after_solver))
        notes.append(f"as results of a solver, these agree only to {SOLVER_TOLERANCE:g}: {names}.")
    if comparison.within_rounding:
        names = ", ".join(dict.fromkeys(each.name for each in comparison.within_rounding))
        notes.append(f"these differ, but by no more than rounding errors can explain: {names}.")
    warnings = [
        "the script warns: " + each.removeprefix("Warning: ").partition("\n")[0]
        for each in script.warnings
        if each.startswith("Warning: ")
    ]
    return notes + list(dict.fromkeys(warnings))
