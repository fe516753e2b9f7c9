"""Sorting and searching."""

from dataclasses import replace

from regress_compat._scripts.translation.code import (
    PythonCode,
    as_floats,
    call,
    is_repeatable,
    shifted,
)
from regress_compat._scripts.translation.general import one_for_each
from regress_compat._scripts.translation.idioms.reductions import direction_of
from regress_compat._scripts.translation.idioms.rules import CallSite, rule
from regress_compat._scripts.translation.idioms.statistics import is_surely_real
from regress_compat._scripts.translation.kinds import ValueKind

_ENDS_OF_FIND: list[list[object]] = [[], [1], [1, "first"], [1, "last"]]


@rule("sort", outputs=2)
def sort(site: CallSite) -> PythonCode | None:
    """Equal numbers keep their order. NaN counts as the largest."""
    given = list(site.arguments)
    order = given.pop().literal if len(given) > 1 and given[-1].kind.is_text else "ascend"
    direction = direction_of(given[0], given[1:]) if given else None
    if direction is None or order not in ("ascend", "descend"):
        return None
    if given[0].kind.element == "bool" or given[0].kind.may_be_complex:
        return None
    A = as_floats(given[0])
    # Of equal numbers, only 0 and −0 can be told apart.
    stable = [] if A.kind.least >= 0 or order == "descend" else ['kind="stable"']
    values = call("np.sort", A, *direction.keywords, *stable, kind=A.kind)
    if order == "descend":
        values = values.then("[:, ::-1]" if direction.shape == "column" else "[::-1]", A.kind)
    if site.nargout < 2:
        return values
    if not is_repeatable(A):
        return None
    positions = _sorted_positions(A, *direction.keywords, is_descending=order == "descend")
    return one_for_each(values, shifted(positions, 1))


def _sorted_positions(A: PythonCode, *keywords: str, is_descending: bool) -> PythonCode:
    """They count from 0."""
    kind = replace(A.kind, element="int", least=0)
    if is_descending:
        return call("np.lexsort", f"(-{A.atom}, ~np.isnan({A}))", *keywords, kind=kind)
    return call("np.argsort", A, *keywords, 'kind="stable"', kind=kind)


@rule("sortrows", outputs=2)
def sortrows(site: CallSite) -> PythonCode | None:
    """Of a matrix, by one column. A negative number means that it descends."""
    if len(site.arguments) != 2 or not isinstance(site.arguments[1].literal, float):
        return None
    A, signed = site.arguments[0], site.arguments[1].literal
    if not (A.kind.is_matrix and is_surely_real(A.kind) and is_repeatable(A)):
        return None
    if A.kind.may_be_brackets or signed % 1 or not signed:
        return None
    column = A.then(f"[:, {abs(int(signed)) - 1}]", A.kind.shaped("column", varies=A.kind.varies))
    positions = _sorted_positions(column, is_descending=signed < 0)
    rows = A.then(f"[{positions}]", A.kind)
    return one_for_each(rows, shifted(positions, 1)) if site.nargout == 2 else rows


@rule("unique")
def unique(site: CallSite) -> PythonCode | None:
    """To MATLAB, no NaN is equal to another."""
    x = site.only_argument()
    if x is None or not (x.kind.is_vector and is_surely_real(x.kind)):
        return None
    has_elements = x.kind.has_elements or not x.kind.varies
    kind = replace(x.kind.shaped(x.kind.shape, varies=True), has_elements=has_elements)
    return call("np.unique", x, "equal_nan=False", kind=kind)


@rule("find")
def find(site: CallSite) -> PythonCode | None:
    if not site.arguments or [each.literal for each in site.arguments[1:]] not in _ENDS_OF_FIND:
        return None
    mask = site.arguments[0]
    if not (mask.kind.is_vector or (mask.kind.is_matrix and not mask.kind.varies)):
        return None
    shape = "column" if mask.kind.is_matrix else mask.kind.shape
    searched = mask.view(".T", mask.kind) if mask.kind.is_matrix else mask
    kind = ValueKind("int", shape, varies=True, least=0)
    found = call("np.flatnonzero", searched, kind=kind)
    if len(site.arguments) > 1:
        is_last = site.arguments[-1].literal == "last"
        if mask.form == "has true":
            return shifted(
                found.then("[-1]" if is_last else "[0]", kind.shaped("scalar", varies=True)), 1
            )
        found = found.then("[-1:]" if is_last else "[:1]", kind)
    return shifted(found, 1)
