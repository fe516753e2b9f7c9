"""Lines of words and numbers, such as `fprintf` writes.

Two lines correspond if they are the same but for their numbers, with their signs, and spaces.
"""

import re
from collections import defaultdict, deque
from typing import NamedTuple

from regress_compat._inputs.pasted import ASCII_SIGNS
from regress_compat._verification.matching.comparison import Piece, labelled_piece, misfit_piece
from regress_compat._verification.reading.digits import NUMBER, read_number
from regress_compat._verification.reading.notation import without_gaps_in_numbers

PLACEHOLDER = "text"
"""This takes the place of a line that has been compared. Like any word, it ends a variable."""

_WHOLE_POWER = r"(?<=\^)[0-9](?![0-9.])"
_NUMBER = re.compile(rf"(?<![A-Za-z0-9_.])(?!{_WHOLE_POWER}){NUMBER}|(?<=[A-Za-z0-9])[+-]{NUMBER}")
"""The digits of x1 and R^2 belong to the wording."""
_PART_OF_A_MATRIX = re.compile(r"(?:Columns?#(?:through#)?|#\*|[#,;\[\]]*)")
_SIGNS_OF_A_TERM = re.compile(r"[+-] *+[+-]?(?=\.?[0-9])")
_WITHOUT_RESULTS = re.compile(
    r"\s*+(?:(?:Elapsed time is|时间已过|历时) ?[0-9.]++ ?(?:seconds|秒)[.。]?"
    r"|[0-9]++[×x][0-9]++ (?:cell|string|char) ?(?:array|数组))\s*+"
)
"""The time from `toc` differs in each run, and the heading of an array gives only its size."""
_LABEL_LENGTH = 40


class Sentence(NamedTuple):
    wording: str
    numbers: list[str]


def as_sentence_with_numbers(line: str) -> Sentence | None:
    """None for a line that has no number, or no word."""
    line = without_gaps_in_numbers(line.translate(ASCII_SIGNS))
    line = _SIGNS_OF_A_TERM.sub(_as_one_sign, line)
    numbers = _NUMBER.findall(line)
    wording = "".join(_NUMBER.sub("#", line).split())
    if not numbers or _PART_OF_A_MATRIX.fullmatch(wording):
        return None
    # Old releases show text without quotes, and cells without braces.
    return Sentence(re.sub("[{}']", "", wording), numbers)


def wordings_in(text: str) -> set[str]:
    sentences = map(as_sentence_with_numbers, text.splitlines())
    return {sentence.wording for sentence in sentences if sentence}


def _as_one_sign(signs: re.Match[str]) -> str:
    """The sign belongs to the number, so that "+ -3" is "- 3" and differs from "+ 3"."""
    return "-" if signs[0].count("-") == 1 else "+"


def compare_sentences(pasted: list[str], written: list[str]) -> list[Piece]:
    """Compare each pasted line with the next of the same wording that the script wrote.

    Those lines of `pasted` are replaced by `PLACEHOLDER`.
    """
    by_wording: dict[str, deque[Sentence]] = defaultdict(deque)
    for each in filter(None, map(as_sentence_with_numbers, written)):
        by_wording[each.wording].append(each)

    from_loops = {wording for wording, lines in by_wording.items() if len(lines) > 1}
    used_up: set[str] = set()
    pieces = []
    for position, line in enumerate(pasted):
        if _WITHOUT_RESULTS.fullmatch(line):
            pasted[position] = PLACEHOLDER
            continue
        sentence = as_sentence_with_numbers(line)
        if sentence is None or sentence.wording not in by_wording:
            continue
        candidates = by_wording[sentence.wording]
        pasted[position] = PLACEHOLDER
        # A book may repeat a line that was written once, but not a pass of a loop.
        if sentence == candidates[-1] and sentence.wording in used_up:
            message = f"The printout has {line.strip()!r} after the run's last such line."
            pieces.append(misfit_piece(line.strip(), message))
            continue
        # A paste may leave out some passes of a loop.
        if sentence in candidates:
            while candidates[0] != sentence:
                candidates.popleft()
        pieces.append(_piece(line, sentence, candidates[0]))
        if len(candidates) > 1:
            candidates.popleft()
        elif sentence.wording in from_loops:  # the last stays, for any further lines of the paste
            used_up.add(sentence.wording)
    return pieces


def _piece(line: str, pasted: Sentence, written: Sentence) -> Piece:
    label = " ".join(line.split())[:_LABEL_LENGTH]
    entries = [
        (label, read_number(printed), float(computed))
        for printed, computed in zip(pasted.numbers, written.numbers, strict=True)
    ]
    return labelled_piece(label, entries)
