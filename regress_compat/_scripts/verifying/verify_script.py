"""`verify_script`."""

import os
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import numpy as np

from regress_compat._calling.declaration import public
from regress_compat._errors import InputError, collecting_warnings
from regress_compat._inputs.pasted import as_plain_text
from regress_compat._numerics.random_stream import RandomStream
from regress_compat._runtime.session import Session
from regress_compat._scripts.bridge.fit_log import FitLog
from regress_compat._scripts.errors import ScriptError
from regress_compat._scripts.running import run_in_session, script_context, script_source
from regress_compat._scripts.verifying.causes import find_causes
from regress_compat._scripts.verifying.fits import ResultsInWords, ScriptFit
from regress_compat._scripts.verifying.listing import remove_listing
from regress_compat._scripts.verifying.names import other_names
from regress_compat._scripts.verifying.pairing import VariablePairer, end_displays
from regress_compat._scripts.verifying.sentences import compare_sentences, wordings_in
from regress_compat._scripts.verifying.transcript import ShownVariable, Transcript
from regress_compat._scripts.verifying.verdicts import other_steps, other_verdicts
from regress_compat._scripts.workspace import as_variables
from regress_compat._values.forms import Value
from regress_compat._values.kinds import class_of
from regress_compat._verification.matching.comparison import count_in, differences_in, notes_in
from regress_compat._verification.reading.printout import Printout
from regress_compat._verification.reading.reader import MAX_LENGTH, NoNumbersError, read_printout
from regress_compat._verification.rereading import check_best_reading
from regress_compat._verification.result import Cause, Verification
from regress_compat.matlab._drawing import showing

_RANDOM_NUMBERS = (
    "The script draws random numbers. Unless it calls rng first, they are those of a newly started "
    "MATLAB, and the printout may have had others."
)


@public()
def verify_script(
    path_or_text: str | os.PathLike[str], printed: str, /, **variables: Any
) -> Verification:
    """Run a MATLAB script, and check a pasted session against it, to the last printed digit.

    ::

        result = verify_script("analysis.m", printed)

    The variables are compared in the order printed, and so are the numbers in what `disp` and
    `fprintf` wrote. A fitted equation, β0 or R² is compared with the script's fits. On a mismatch
    it looks for the cause. The script prints nothing, shows no figure and changes no file.

    Parameters
    ----------
    path_or_text : str or path
        A .m file, or MATLAB code.
    printed : str
        What MATLAB printed, whole or in part. It may also have variables that the script only sets.
    **variables
        The variables that the script starts with.

    Returns
    -------
    Verification
        True if numbers were compared and all of them match. Print it to see what differs.

    Raises
    ------
    ScriptError
        If the script stops.

    See Also
    --------
    run_script, verify

    Examples
    --------
    >>> verify_script("p = polyfit(1:6, [3 4 8 8 13 11], 1)", "p = 1.9143  1.1333")
    Match: 2 of 2 printed numbers agree.
    """
    text = as_plain_text("printed", printed, MAX_LENGTH)
    transcript = Transcript()
    warnings: list[str] = []
    session = Session(
        write=transcript.write,
        write_error=warnings.append,
        before_disp=transcript.before_disp,
        variables=as_variables(variables),
    )
    log = session.state(FitLog)
    with TemporaryDirectory() as scratch, showing.discarding_figures():
        session.scratch = Path(scratch)
        run_in_session(script_source(path_or_text), session, transcript)

        notes = [" ".join(warning.split()) for warning in warnings]
        fits = list(map(ScriptFit, log.fits))
        entries = transcript.merged()
        run = _Run(transcript.code, transcript.printable, entries, session.variables, fits, notes)
        has_random_numbers = session.has_state(RandomStream)
        # A fit that is run again may call the script's functions.
        with script_context(session), collecting_warnings():
            result = check_best_reading(text, partial(_check, run))
    if has_random_numbers and not (result or result.causes):
        result.notes.append(_RANDOM_NUMBERS)
    return result


class _Run(NamedTuple):
    """A finished run of the script. `entries` are what it showed."""

    code: list[str]
    printable: list[str]
    entries: list[ShownVariable | str]
    variables: dict[str, Value]
    fits: list[ScriptFit]
    warnings: list[str]


def _check(run: _Run, text: str) -> Verification:
    pasted = text.splitlines()
    written = _lines_of_text(run.entries)
    remove_listing(pasted, run.code, written)
    sentences = compare_sentences(pasted, written)
    sentences += other_verdicts(pasted, run.printable, written)
    sentences += other_names(text.splitlines(), run.entries)
    end_displays(pasted, run.entries)
    try:
        printout = read_printout("\n".join(pasted))
    except NoNumbersError:
        if not sentences:
            raise
        printout = Printout("")

    sentences += other_steps(printout.log, written)
    pairer = VariablePairer(run.entries, run.variables, _evaluate)
    for variable in printout.variables:
        pairer.pair(variable)
    stated = ResultsInWords(run.fits, pairer.foreign, printout.equations, run.variables)
    shown = [*pairer.pieces, *sentences, *stated.misfits]
    pieces = [*shown, *(piece for each in stated.statements for piece in each.comparison.pieces)]

    skipped = [*pairer.skipped, *stated.skipped, *printout.percentages]
    skipped += [subject for subject, entry in printout.log.items() if entry.numbers]
    skipped += [f"{name} (it has a semicolon)" for name in printout.script_names]
    if not pieces:
        what = ", ".join(skipped[:5]) or "the printout"
        raise InputError(f"the script shows nothing that can be compared with {what}.")

    differences = list(differences_in(pieces))
    misfits = [piece.misfit for piece in pieces if piece.misfit]
    notes = [*run.warnings, *notes_in(pieces)]
    causes: list[Cause] = []
    if differences or misfits:
        causes, limits = find_causes(shown, stated.statements, run.fits)
        notes += limits
    return Verification(
        compared=count_in(pieces),
        differences=differences,
        misfits=misfits,
        causes=causes,
        skipped=list(dict.fromkeys(skipped)),
        notes=list(dict.fromkeys(notes)),
    )


def _lines_of_text(entries: list[ShownVariable | str]) -> list[str]:
    """What is compared line by line, since it has no array of real numbers behind it."""
    wordings = wordings_in("\n".join(entry for entry in entries if isinstance(entry, str)))
    lines = []
    for entry in entries:
        if isinstance(entry, str):
            lines += entry.splitlines()
        elif _is_compared_as_text(entry, wordings):
            lines += entry.text.splitlines()
    return lines


def _is_compared_as_text(shown: ShownVariable, wordings: set[str]) -> bool:
    kind = class_of(shown.value)
    if kind == "struct":  # its lines may look like those that `disp` wrote for another
        return not wordings.isdisjoint(wordings_in(shown.text))
    if kind == "double":  # under a common factor, a line does not tell its own values
        return np.iscomplexobj(shown.value) and "*" not in shown.text
    return kind in ("char", "string", "cell")


def _evaluate(name: str, variables: dict[str, Value]) -> Value | None:
    session = Session(variables=variables)
    try:
        run_in_session(f"ans = {name};", session)
    except ScriptError:
        return None
    return session.variables["ans"]
