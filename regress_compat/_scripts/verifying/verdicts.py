"""Pasted lines that the script can print, but did not: another verdict, or another name."""

import re

from regress_compat._scripts.verifying.sentences import as_sentence_with_numbers
from regress_compat._scripts.verifying.transcript import BLANK
from regress_compat._verification.matching.comparison import Piece, misfit_piece
from regress_compat._verification.reading.step_log import StepLog, read_log

_NUMBER = re.compile(r"[-+]?\d[\d.]*(?:[eE][-+]?\d+)?")
_FEWEST_LETTERS = 2


def other_verdicts(pasted: list[str], printable: list[str], written: list[str]) -> list[Piece]:
    worded = {each for each in printable if any(map(str.isalpha, _wording(each)))}
    not_printed = {_wording(each.replace(BLANK, " 0 ")) for each in worded}
    not_printed -= set(map(_wording, written))

    own = set(map(_without_results, written))
    with_names = [each for each in worded if _was_given_names(each, own)]

    def is_other(line: str) -> bool:
        has_form = any(_values_in(_without_results(line), each) for each in with_names)
        return _wording(line) in not_printed or (has_form and _without_results(line) not in own)

    return [
        misfit_piece(line, f"The printout has {line!r}, but this run did not print that line.")
        for line in filter(is_other, map(str.strip, pasted))
    ]


def other_steps(log: StepLog, written: list[str]) -> list[Piece]:
    """`log` has what is left of a search's log, once the lines in the run's words are compared."""
    own = _statements_of(read_log("\n".join(written)))
    return [
        misfit_piece(statement, f"In the printout {statement}, but not in this run.")
        for statement in _statements_of(log)
        if statement not in own
    ]


def _statements_of(log: StepLog) -> list[str]:
    """Such as "step 1 adds x2". It does not matter which of several logs says so."""
    worded = {subject: entry for subject, entry in log.items() if entry.words}
    return [f"{subject.partition(' (')[0]} {entry.words}" for subject, entry in worded.items()]


def _wording(text: str) -> str:
    return "".join(_NUMBER.sub("#", text).split())


def _without_results(line: str) -> str:
    """The line without blanks, and with # for each number. The digits of x2 stay."""
    sentence = as_sentence_with_numbers(line)
    return sentence.wording if sentence else "".join(line.split())


def _was_given_names(form: str, lines: set[str]) -> bool:
    """Whether the run put something other than numbers into a form with words of its own."""
    if BLANK not in form or sum(map(str.isalpha, form)) < _FEWEST_LETTERS:
        return False
    return any(char.isalnum() for line in lines for char in _values_in(line, form))


def _values_in(line: str, form: str) -> str:
    """What stands in the blanks of a form, or "" if the line does not have that form."""
    first, *middle, last = map(_without_results, form.split(BLANK))
    if not (line.startswith(first) and line[len(first) :].endswith(last)):
        return ""
    values = ""
    rest = line[len(first) :].removesuffix(last)
    for words in filter(None, middle):
        value, found, rest = rest.partition(words)
        if not found:
            return ""
        values += value
    return values + rest
