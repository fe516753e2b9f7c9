"""Names that a script has worked out and prints after a label, as in `Best supplier: C`."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from regress_compat._scripts.checking.comparing.printed import PrintedDifference, PrintedPiece
from regress_compat._scripts.checking.ports.printing.numbers import numbers_in

_LABEL_END = re.compile("[:=：]")
_NAME = re.compile(r"\w+")
_PYTHONS_OWN = frozenset(["np", "str_", "dtype", "object", "array", "index", "and"])


def wrong_answers(
    ours: Sequence[PrintedPiece], theirs: Sequence[str], code: str
) -> Iterator[PrintedDifference]:
    """A line that the script's `code` has as it is counts as wording, which a port may change."""
    line_of = {line.text: line.line for line in ours}
    their_answers = _by_label(theirs)
    for label, lines in _by_label(line.text for line in ours).items():
        others = their_answers[label]
        for line, other in zip(lines, others, strict=True) if len(lines) == len(others) else []:
            if line not in code and _names_in(line) != _names_in(other):
                yield PrintedDifference(line_of[line], line, other)


def _by_label(lines: Iterable[str]) -> dict[str, list[str]]:
    answers = defaultdict(list)
    for text in lines:
        label, *rest = _LABEL_END.split(text)
        if len(rest) == 1 and _names_in(text) and not numbers_in(rest[0]):
            answers[label.strip().lower()].append(text)
    return answers


def _names_in(text: str) -> list[str]:
    names = _NAME.findall(_LABEL_END.split(text)[-1].lower())
    return [name for name in names if name not in _PYTHONS_OWN]
