"""The flag that would give `regress-compat verify` the model of the printout."""

from collections.abc import Iterator
from copy import copy
from dataclasses import replace
from typing import Any, NamedTuple

from regress_compat._cli.selection import DataSelection
from regress_compat._cli.verify_call import choose_call, heading_of
from regress_compat._errors import RegressCompatError, collecting_warnings, quiet
from regress_compat._verification.matching.comparison import Comparison
from regress_compat._verification.matching.plan import make_plan
from regress_compat._verification.reading.reader import read_printout
from regress_compat._verification.result import Cause, Verification

_HIGHEST_DEGREE = 9
_MOST_CROSSED = 10
"""With more predictors, a model of all their products is slow to fit, and unlikely."""


class _Flag(NamedTuple):
    """As the user types it, and as the parser stores it."""

    text: str
    option: str
    value: Any


def with_flag_named(result: Verification, printed: str, selection: DataSelection) -> Verification:
    """A mismatch, with the flag that gives a match, or else the printout's form, if one does."""
    if result or (result.causes and not result.misfits):
        return result
    notes = []
    for flag in _flags(printed, selection):
        comparison = _compare_with(flag, printed, selection)
        if comparison is None or comparison.misfits:
            continue
        if comparison.matches:
            description = f"The printout is of another model; {flag.text} gives it."
            return replace(result, causes=[Cause("model", flag.value, description)])
        if result.misfits:
            notes.append(f"With {flag.text} the fit has the printout's form, but other numbers.")
    return replace(result, notes=[*result.notes, *notes[:1]])


def _flags(printed: str, selection: DataSelection) -> Iterator[_Flag]:
    options = selection.options
    if not options.no_constant:
        yield _Flag("--no-constant", "no_constant", True)
    if options.degree is None and not options.model:
        terms = heading_of(printed).formula
        if terms:
            yield _Flag(f'--model "{terms}"', "model", terms)
        if len(selection.predictors) == 1:
            highest = min(_HIGHEST_DEGREE, selection.file.height - 2)
            for degree in range(1, highest + 1):
                yield _Flag(f"--degree {degree}", "degree", degree)
        elif len(selection.predictors) <= _MOST_CROSSED:
            for name in ("interactions", "purequadratic", "quadratic"):
                yield _Flag(f"--model {name}", "model", name)


@quiet
def _compare_with(flag: _Flag, printed: str, selection: DataSelection) -> Comparison | None:
    """None if the flag does not suit the data or the printout."""
    options = copy(selection.options)
    setattr(options, flag.option, flag.value)
    try:
        with collecting_warnings():
            changed = DataSelection(options, selection.file)
            call = choose_call(printed, changed, changed.fit(changed.responses[0]))
            plan = make_plan(read_printout(printed), call)
            return Comparison(plan.pairings, plan.outputs)
    except RegressCompatError:
        return None
