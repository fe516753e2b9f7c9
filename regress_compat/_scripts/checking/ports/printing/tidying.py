"""A port's printout, with its numbers in the form in which the script's are read."""

import re

from regress_compat._scripts.checking.ports.printing.blocks import has_words
from regress_compat._scripts.checking.ports.printing.numbers import MOST_NUMBERS, wording_of
from regress_compat._scripts.checking.script_outcome import ScriptOutcome

_WITH_THOUSANDS = re.compile(r"(?<![\d.,])\d{1,3}(?:,\d{3})+(?!\d)")
_TRUTH = re.compile(r"\b(?:True|False)\b")
_DEGREES_OF_FREEDOM = re.compile(r"(?<=\b[Ft])\(\d+(?:, ?\d+)?\)")
_DATA_FRAME = re.compile(
    r"^(?P<heading> +[^\W\d].*\n)(?P<rows>(?:\d{1,9} .*\n?){2,})", re.MULTILINE
)
"""pandas has no heading above its index."""
_INDEX = re.compile(r"^\d+", re.MULTILINE)


def tidied(printed: str, script: ScriptOutcome) -> str:
    laid_out = [piece for piece in dict.fromkeys(script.pieces) if piece.rows]
    for piece in laid_out[:MOST_NUMBERS]:
        printed = printed.replace(piece.text, piece.rows)
    wordings = set(map(wording_of, script.printed.splitlines()))
    printed = "\n".join(_with_logicals_as_digits(line, wordings) for line in printed.splitlines())
    printed = _DATA_FRAME.sub(_without_shuffled_index, printed)
    if not _DEGREES_OF_FREEDOM.search(script.printed):
        printed = _DEGREES_OF_FREEDOM.sub("", printed)
    if not _WITH_THOUSANDS.search(script.printed):
        printed = _WITH_THOUSANDS.sub(lambda match: match[0].replace(",", ""), printed)
    return printed


def _with_logicals_as_digits(line: str, wordings: set[str]) -> str:
    """The line with 1 for True and 0 for False, if it then has one of the script's wordings."""
    changed = _TRUTH.sub(lambda match: "1" if match[0] == "True" else "0", line)
    return changed if has_words(changed) and wording_of(changed) in wordings else line


def _without_shuffled_index(frame: re.Match[str]) -> str:
    """A sorted data frame shows where each row was, counting from 0. That is no result."""
    index = list(map(int, _INDEX.findall(frame["rows"])))
    has_index = len(frame["rows"].partition("\n")[0].split()) == len(frame["heading"].split()) + 1
    is_shuffled = index != sorted(index) == list(range(len(index)))
    if not (has_index and is_shuffled):
        return frame[0]
    return frame["heading"] + _INDEX.sub("", frame["rows"])
