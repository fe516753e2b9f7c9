"""A loop whose lines have names or marks in them, such as `Ann passed` and `2019 +`.

If the port prints any of them in the same words, it must print them all, in their order.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from regress_compat._language import tree
from regress_compat._language.script import statements as st
from regress_compat._scripts.checking.comparing.printed import PrintedDifference, whole_lines
from regress_compat._scripts.checking.ports.printing.likeness import MOST_LINES
from regress_compat._scripts.checking.ports.printing.numbers import (
    NUMBER_OR_LABEL,
    PrintTolerance,
    are_twins,
    numbers_in,
    wording_of,
    words_of,
)
from regress_compat._scripts.checking.script_outcome import ScriptOutcome


def wrong_items(
    script: ScriptOutcome, theirs: Sequence[str], tolerance: PrintTolerance
) -> Iterator[PrintedDifference]:
    pieces = script.pieces
    ours = [line for line in whole_lines(pieces) if line.text]
    if max(len(ours), len(theirs)) > MOST_LINES:
        return
    by_place = defaultdict(list)
    for line in ours:
        by_place[line.line].append(line.text)
    timed = {piece.line for piece in pieces if piece.is_timed}
    paragraphs = {piece.line for piece in pieces if "\n" in piece.text.strip()}
    in_loops = _lines_in_loops(script) - paragraphs

    for place, items in by_place.items():
        # One `fprintf` repeats its format too, if it is given more values.
        is_loop = place in in_loops or (place in paragraphs and _shared_words(items) - {"#"})
        are_alike = len({len(numbers_in(each)) for each in items}) == 1
        if place in timed or not (is_loop and are_alike) or len(set(map(_wording, items))) < 2:
            continue
        others = {_wording(line.text) for line in ours if line.line != place}
        if not others.isdisjoint(map(_wording, items)):
            continue
        kin = _kin_of(items, [text for text in theirs if _wording(text) not in others])
        for item, other in zip_longest(items, kin) if kin else []:
            is_said_again = item is None and other in kin[: len(items)]
            if not (is_said_again or (item and other and are_twins(item, other, tolerance))):
                yield PrintedDifference(place, item, other)


def _lines_in_loops(script: ScriptOutcome) -> set[int]:
    watcher = script.watcher
    assert watcher.parsed is not None and watcher.file is not None
    loops = [
        it for it in tree.walk(*watcher.parsed.statements) if isinstance(it, st.For | st.While)
    ]
    inside = [it for it in tree.walk(*loops) if isinstance(it, st.Statement)]
    return {watcher.file.line_of(each.span.start) for each in inside}


def _kin_of(items: Sequence[str], theirs: Sequence[str]) -> list[str]:
    """The port's lines in the words of an item, and neighbours that differ only by a name."""
    wordings = set(map(_wording, items))
    places = [k for k, text in enumerate(theirs) if _wording(text) in wordings]
    near = range(max(places[0] - 1, 0), min(places[-1] + 2, len(theirs))) if places else []
    return [theirs[k] for k in near if k in places or _has_form_of(theirs[k], items)]


def _has_form_of(text: str, items: Sequence[str]) -> bool:
    """As many words and numbers as an item, and all the words that the items share."""
    shared = _shared_words(items)
    sizes = {(len(words_of(each)), len(numbers_in(each))) for each in items}
    has_size = (len(words_of(text)), len(numbers_in(text))) in sizes
    return bool(shared - {"#"}) and shared <= set(words_of(text)) and has_size


def _shared_words(items: Sequence[str]) -> set[str]:
    return set.intersection(*(set(words_of(each)) for each in items))


def _wording(text: str) -> str:
    return wording_of(text, NUMBER_OR_LABEL)
