"""Lines that have the script's words or results, but too many numbers or too few."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from regress_compat._scripts.checking.comparing.printed import PrintedDifference, PrintedPiece
from regress_compat._scripts.checking.ports.printing.likeness import (
    MOST_LINES,
    has_numbers_of,
    is_among,
)
from regress_compat._scripts.checking.ports.printing.numbers import (
    NUMBER,
    NUMBER_OR_LABEL,
    PrintTolerance,
    RoundedNumber,
    numbers_in,
    wording_of,
    words_of,
)

_LIST = re.compile(r"\[[\[\]\d\s.,e+-]*\]")
_LIST_OR_NUMBER = re.compile(f"{_LIST.pattern}|{NUMBER.pattern}")


class Miscounts:
    """The script's lines that have no twin in the same words, against all that the port prints."""

    def __init__(
        self, ours: Sequence[PrintedPiece], script: str, printed: str, tolerance: PrintTolerance
    ) -> None:
        self._ours = [line for line in ours if not line.is_timed]
        self._script = script.splitlines()
        # NumPy spreads a long list over several lines.
        unbroken = _LIST.sub(lambda match: " ".join(match[0].split()), printed)
        self._theirs = [line.strip() for line in unbroken.splitlines() if line.strip()]
        self._tolerance = tolerance

    def differences(self) -> Iterator[PrintedDifference]:
        if max(len(self._script), len(self._theirs)) > MOST_LINES:
            return
        loops = defaultdict(list)
        for line in self._ours:
            loops[line.line, wording_of(line.text, NUMBER_OR_LABEL)].append(line)
            twins = [text for text in self._theirs if _has_words_of(text, line.text)]
            if twins and all(self._is_wrong(line.text, twin) for twin in twins):
                yield PrintedDifference(line.line, line.text, twins[0])
        for lines in loops.values():
            yield from self._pass_more_or_less(lines)

    def _is_wrong(self, ours: str, theirs: str) -> bool:
        return self._has_wrong_list(ours, theirs) or self._has_wrong_terms(ours, theirs)

    def _has_wrong_list(self, ours: str, theirs: str) -> bool:
        """Such as `n = [7 2 11]` for `n = 24`."""
        numbers = numbers_in(ours)
        places = _LIST_OR_NUMBER.findall(theirs)
        if len(places) != len(numbers):
            return False
        pairs = zip(numbers, places, strict=True)
        return any(
            place.startswith("[") and not self._is_listed(number, place) for number, place in pairs
        )

    def _is_listed(self, number: RoundedNumber, text: str) -> bool:
        entries = numbers_in(text)
        if number.is_count and len(entries) > 1:  # One of many would round to any small count.
            return any(each.value == number.value for each in entries)
        return is_among(number, entries, self._tolerance)

    def _has_wrong_terms(self, ours: str, theirs: str) -> bool:
        """An equation with a term too many, or without one of the script's coefficients."""
        count = _count_of_terms(ours)
        results = [each for each in _coefficients(ours) if each.is_result]
        shared = [
            each for each in results if is_among(each, _coefficients(theirs), self._tolerance)
        ]
        if count < 2 or not shared:
            return False
        anywhere = _coefficients("\n".join(self._theirs))
        lacks_one = not all(is_among(each, anywhere, self._tolerance) for each in results)
        has_more = len(numbers_in(theirs)) > len(numbers_in(ours))
        return lacks_one or (has_more and _count_of_terms(theirs) > count)

    def _pass_more_or_less(self, lines: Sequence[PrintedPiece]) -> Iterator[PrintedDifference]:
        """A loop in other words that ends one pass early or late, or starts so."""
        loops = defaultdict(list)
        for text in self._theirs:
            loops[wording_of(text, NUMBER_OR_LABEL)].append(text)
        ours = [line.text for line in lines]
        for wording, theirs in loops.items():
            if abs(len(theirs) - len(ours)) != 1 or not any(map(str.isalpha, wording)):
                continue
            shorter, longer = sorted([ours, theirs], key=len)
            odd = self._odd_one(shorter, longer)
            if odd is None:
                continue
            if longer is ours and not self._is_printed(odd, self._theirs):
                yield PrintedDifference(lines[0].line, odd, None)
            elif longer is theirs and not self._is_printed(odd, self._script):
                yield PrintedDifference(lines[0].line, None, odd)

    def _odd_one(self, shorter: list[str], longer: list[str]) -> str | None:
        """The last or the first line, if the results in all the others agree."""
        has_results = any(each.value % 1 for each in numbers_in("\n".join(shorter)))
        if len(shorter) < 2 or not has_results:
            return None
        for odd, others in (longer[-1], longer[:-1]), (longer[0], longer[1:]):
            if all(map(self._is_printed, shorter, ([each] for each in others))):
                return odd
        return None

    def _is_printed(self, text: str, lines: Sequence[str]) -> bool:
        return any(has_numbers_of(text, line, self._tolerance) for line in lines)


def _has_words_of(theirs: str, ours: str) -> bool:
    """Whether a line has each of another's words."""
    return set(words_of(ours)) <= set(words_of(_LIST.sub(" 0 ", theirs)))


def _count_of_terms(text: str) -> int:
    """How often the same word follows a number, as x does in `2 x1 + 3 x2`."""
    factors = [word for before, word in pairwise(words_of(text)) if before == "#" != word]
    return max(Counter(factors).values(), default=0)


def _coefficients(text: str) -> list[RoundedNumber]:
    """The numbers of an equation, each with the sign of its term."""
    return [each.readings[-1] for each in numbers_in(text.replace("−", "-"))]
