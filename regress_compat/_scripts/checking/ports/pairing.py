"""Pairing the values that a script gave one variable with those that the port gave it.

A port may join two steps or split one, so the two lists need not be equally long. The last values
are always a pair. Earlier ones that agree are too, and the rest are paired between those.
"""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from regress_compat._language import tree
from regress_compat._language.script import statements as st
from regress_compat._scripts.checking.child.messages import PortValue
from regress_compat._scripts.checking.ports.history import ScriptValue

_FARTHEST = 12
"""An earlier value is looked for so many steps before and after the place where it should be."""

_MAKERS = ("zeros", "ones", "nan", "NaN", "inf", "Inf", "true", "false", "cell", "struct")


class ValuePair(NamedTuple):
    """`theirs` is None if the port has no such value.

    A value `is_result` unless it is only a step towards the variable's next value.
    """

    ours: ScriptValue
    theirs: PortValue | None
    is_result: bool


Agrees = Callable[[ScriptValue, PortValue], bool]


def pair_values(
    ours: Sequence[ScriptValue], theirs: Sequence[PortValue], agrees: Agrees
) -> list[ValuePair]:
    """A pair for each of the script's values, in order."""
    results = {each for each, following in pairwise(ours) if _is_result(each, following)}
    partners = {ours[-1]: theirs[-1]}

    unpaired: list[ScriptValue] = []
    start = 0
    for value in ours[:-1]:
        places = [*range(start, start + _FARTHEST), *range(max(start - _FARTHEST, 0), start)]
        found = next((k for k in places if k < len(theirs) and agrees(value, theirs[k])), None)
        if found is None:
            unpaired.append(value)
            continue
        partners[value] = theirs[found]
        if start <= found < len(theirs) - 1:
            partners |= _between(unpaired, theirs[start:found], results, ours, agrees)
            unpaired = []
            start = found + 1
    partners |= _between(unpaired, theirs[start:-1], results, ours, agrees)

    results.add(ours[-1])
    return [ValuePair(each, partners.get(each), each in results) for each in ours]


def _between(
    ours: list[ScriptValue],
    theirs: Sequence[PortValue],
    results: set[ScriptValue],
    all_ours: Sequence[ScriptValue],
    agrees: Agrees,
) -> dict[ScriptValue, PortValue]:
    """Pairs among values that agree with nothing. The steps of a result may have been joined."""
    if not ours:
        return {}
    theirs = [each for each in theirs if not any(agrees(value, each) for value in all_ours)]
    # If the port has no fewer steps, each of the script's should be among them.
    pairs = dict(zip(ours, theirs, strict=False)) if len(ours) <= len(theirs) else {}
    if len(ours) != len(theirs):
        last_first = [each for each in reversed(ours) if each in results]
        pairs |= dict(zip(last_first, reversed(theirs), strict=False))
    return {
        value: partner
        for value, partner in pairs.items()
        if not (_is_placeholder(value) or _is_growing(value, partner))
    }


def _is_growing(value: ScriptValue, partner: PortValue) -> bool:
    """Whether the script fills an array element by element, which the port made at full size."""
    match value.statement:
        case st.Assignment(targets=[tree.Apply()], prints=False):
            full_size = partner.value.size if isinstance(partner.value, np.ndarray) else 0
            return full_size > (_size_of(value) or 0)
    return False


def _is_result(value: ScriptValue, following: ScriptValue) -> bool:
    if value.is_counter:
        return False
    if value.is_shown:
        return True
    is_constant = not value.sources and _size_of(value) == 1
    return not (value in following.sources or is_constant or _is_placeholder(value))


def _size_of(value: ScriptValue) -> int | None:
    return value.value.size if isinstance(value.value, np.ndarray) else None


def _is_placeholder(value: ScriptValue) -> bool:
    """Whether it makes room, as `zeros(n, 1)` and `[]` do. A port may start with any other."""
    if value.is_from_loop or value.is_shown:
        return False
    match value.statement:
        case st.Assignment(value=tree.Apply(target=tree.Name(name=name))) if name in _MAKERS:
            return True
    return _size_of(value) == 0
