"""Numbers that both sides print in the same words. They may be in no variable at all."""

import re
from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal

from regress_compat._scripts.checking.comparing.printed import (
    PrintedDifference,
    PrintedPiece,
    lines_of,
)

_LETTER = re.compile(r"[^\W\d]")
_NUMBER = re.compile(r"(?<![\d.A-Za-z_^])-?\d+\.?\d*(?:e[-+]?\d{1,2})?")


def first_other_sentence(
    pieces: Sequence[PrintedPiece], printed: str, tolerance: float
) -> PrintedDifference | None:
    """The first line that the port prints as often, in the same words, but with other numbers."""
    differences = [
        PrintedDifference(line.line, line.text, other)
        for ours, theirs in _in_the_same_words(pieces, printed)
        if len(ours) == len(theirs)
        for line, other in zip(ours, theirs, strict=True)
        if not line.is_timed and not _have_same_numbers(line.text, other, tolerance)
    ]
    return min(differences, key=lambda each: each.line, default=None)


def unpaired_sentences(pieces: Sequence[PrintedPiece], printed: str) -> list[PrintedPiece]:
    """The lines that the port does not print as often in the same words, other than "x ="."""
    pairs = _in_the_same_words(pieces, printed)
    lines = [line for ours, theirs in pairs if len(ours) != len(theirs) for line in ours]
    return [line for line in lines if not line.text.endswith("=")]


def _in_the_same_words(
    pieces: Sequence[PrintedPiece], printed: str
) -> list[tuple[list[PrintedPiece], list[str]]]:
    """For each wording of the script's, its lines and the port's."""
    ours = defaultdict(list)
    for parts in lines_of(pieces):
        text = "".join(part.text for part in parts).strip()
        is_timed = any(part.is_timed for part in parts)
        ours[_words(text)].append(PrintedPiece(text, parts[-1].line, is_timed))
    theirs = defaultdict(list)
    for text in printed.splitlines():
        theirs[_words(text)].append(text.strip())
    return [(lines, theirs[words]) for words, lines in ours.items() if _LETTER.search(words)]


def _words(line: str) -> str:
    return "".join(_NUMBER.sub("#", line).split())


def _have_same_numbers(first: str, second: str, tolerance: float) -> bool:
    """Each may have been rounded to its last digit."""
    for texts in zip(_NUMBER.findall(first), _NUMBER.findall(second), strict=False):
        ours, theirs = map(Decimal, texts)
        unit = max(10.0 ** int(each.as_tuple().exponent) for each in (ours, theirs))
        slack = 0.5 if unit == 1 else 1.0  # Whole numbers are mostly counts.
        if float(abs(ours - theirs)) > slack * unit + tolerance * float(abs(ours)):
            return False
    return True
