"""The lines of each side that have no twin on the other, in the same order.

No rule can judge every printout. So whatever is not seen to be the same is shown to the user.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Sequence

from regress_compat._scripts.checking.comparing.printed import PrintedPiece
from regress_compat._scripts.checking.ports.printing.blocks import is_heading
from regress_compat._scripts.checking.ports.printing.numbers import (
    NUMBER,
    NUMBER_OR_LABEL,
    PrintTolerance,
    numbers_in,
    wording_of,
)
from regress_compat._scripts.checking.ports.printing.positions import BlockSearch

_MOST_TRIED = 50
"""Of the port's next lines in the same words."""


def leftover_lines(
    ours: Sequence[PrintedPiece],
    theirs: Sequence[str],
    search: BlockSearch,
    echoes: Collection[int],
    tolerance: PrintTolerance,
) -> tuple[list[str], list[str]]:
    """`echoes` are the script's lines that show a variable which agrees. A port may omit those."""
    places = defaultdict(list)
    for place, text in enumerate(theirs):
        places[wording_of(text, NUMBER_OR_LABEL)].append(place)

    lacking = []
    marked = {k for k, text in enumerate(theirs) if not _is_bare(NUMBER.split(text)[-1])}
    used = {place for line in echoes for place in search.found_alone(line)}
    position = 0
    for piece in ours:
        alike = places[wording_of(piece.text, NUMBER_OR_LABEL)]
        start = bisect_left(alike, position)
        twins = (
            k for k in alike[start : start + _MOST_TRIED] if _is_same(piece, theirs[k], tolerance)
        )
        twin = next(twins, None)
        block = search.found_alone(piece.line)
        is_doubtful = piece.line in search.doubtful or not marked.isdisjoint(block)
        if is_doubtful or not _is_bare(piece.text):
            block = []
        if block and (used.issuperset(block) or block[0] >= position - 1):
            used.update(block)
            position = max(position, block[0] + 1)
        elif twin is not None:
            used.add(twin)
            position = twin + 1
        elif piece.line not in echoes and _says_something(piece.text):
            lacking.append(piece.text)
    extra = [text for k, text in enumerate(theirs) if k not in used and _says_something(text)]
    return lacking, extra


def _is_same(ours: PrintedPiece, theirs: str, tolerance: PrintTolerance) -> bool:
    """For two lines in the same words."""
    numbers = [numbers_in(text, NUMBER_OR_LABEL) for text in (ours.text, theirs)]
    return ours.is_timed or all(map(tolerance.are_same, *numbers))


def _is_bare(text: str) -> bool:
    """Whether it has only numbers, brackets and commas, and so no word or mark."""
    return not NUMBER.sub("", text).strip(" \t,[]()")


def _says_something(text: str) -> bool:
    return any(map(str.isalnum, text)) and not is_heading(text)
