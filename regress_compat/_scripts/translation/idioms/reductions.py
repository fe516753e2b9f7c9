"""Sums, means and their kin, which MATLAB takes down the columns."""

import math
from dataclasses import replace
from typing import NamedTuple

from regress_compat._scripts.translation.code import (
    PythonCode,
    as_floats,
    bare,
    call,
    infix,
    is_repeatable,
    shifted,
)
from regress_compat._scripts.translation.general import one_for_each
from regress_compat._scripts.translation.idioms.elementwise import on_pairs
from regress_compat._scripts.translation.idioms.rules import CallSite, rule
from regress_compat._scripts.translation.idioms.statistics import is_surely_real
from regress_compat._scripts.translation.kinds import NUMBER, TRUTH, ValueKind, whole_number

_ORDERS_OF_NORM: dict[object, list[str]] = {
    2: [],
    1: ["1"],
    math.inf: ["np.inf"],
    "inf": ["np.inf"],
}


class Direction(NamedTuple):
    """NumPy's keyword for the direction, if it needs one, and the shape of a reduction along it."""

    keywords: list[str]
    shape: str


def direction_of(A: PythonCode, dimension: list[PythonCode]) -> Direction | None:
    kind = A.kind
    if not (kind.is_array and kind.is_real) or len(dimension) > 1:
        return None
    given = dimension[0].literal if dimension else "default"
    if given == "all":
        return Direction([], "scalar")
    if kind.is_vector:
        is_along = given in ("default", 1 if kind.shape == "column" else 2)
        return Direction([], "scalar") if is_along else None
    # If a mask leaves one row, MATLAB goes along that row.
    if given == 1 or (given == "default" and not kind.varies):
        return Direction(["axis=0"], "row")
    return Direction(["axis=1"], "column") if given == 2 else None


def _reduced(
    function: str, A: PythonCode, direction: Direction, least: float, *keywords: str
) -> PythonCode:
    varies = A.kind.varies and direction.shape != "scalar"
    kind = ValueKind("float", direction.shape, varies, least)
    return call(function, A, *direction.keywords, *keywords, kind=kind)


@rule("sum", "mean", "prod", "median")
def total(site: CallSite) -> PythonCode | None:
    direction = direction_of(site.arguments[0], site.arguments[1:]) if site.arguments else None
    if direction is None:
        return None
    A = site.arguments[0]
    least = 0 if A.kind.least >= 0 else -math.inf
    if A.kind.element == "bool" and site.name == "sum":
        count = _reduced("np.sum", A, direction, 0)
        return count.of_kind(replace(count.kind, element="int", varies=count.kind.is_number))
    if A.kind.element == "bool" and site.name != "mean":
        return None
    return _reduced(f"np.{site.name}", A if site.name == "mean" else as_floats(A), direction, least)


@rule("std", "var")
def spread(site: CallSite) -> PythonCode | None:
    """Of one number, MATLAB gives 0 and NumPy NaN. Of equal decimals, NumPy gives noise."""
    if not site.arguments:
        return None
    A, *rest = site.arguments
    direction = direction_of(A, rest[1:])
    weight = rest[0].literal if rest and not rest[0].kind.is_empty else 0
    if direction is None or weight not in (0, 1):
        return None
    if site.name == "std" and is_surely_real(A.kind):
        kind = _reduced("std", A, direction, 0).kind
        dimension = rest[1:] if A.kind.is_matrix else []
        options = [int(weight or 0), *dimension] if weight or dimension else []
        return call("std", bare(A), *options, kind=replace(kind, is_python=kind.is_number))
    if A.kind.varies:
        return None
    return _reduced(f"np.{site.name}", A, direction, 0, *([] if weight else ["ddof=1"]))


@rule("max", "min", outputs=2)
def extreme(site: CallSite) -> PythonCode | None:
    """MATLAB leaves out NaN, and gives [] where there are no numbers."""
    if any(kind.may_be_complex for kind in site.kinds):
        return None
    if len(site.arguments) == 2:
        return _extreme_of_pairs(site) if site.nargout < 2 else None
    if not site.arguments or site.kinds[0].element == "bool":
        return None
    if site.kinds[0].varies and not site.kinds[0].has_elements:
        return None
    A, *rest = site.arguments
    direction = direction_of(A, rest[1:])
    if direction is None or (rest and not rest[0].kind.is_empty):
        return None
    code = _reduced(f"np.nan{site.name}", as_floats(A), direction, A.kind.least)
    if site.nargout == 2:
        return _with_position(A, code, direction)
    return replace(code, form="extreme", parts=(A,)) if A.kind.is_vector else code


def _with_position(A: PythonCode, value: PythonCode, direction: Direction) -> PythonCode | None:
    """Where all is NaN, MATLAB gives the position 1, and np.nanargmax an error."""
    if not is_repeatable(A) or (A.kind.is_matrix and not direction.keywords):
        return None
    spread_out = value.then("[:, None]", value.kind) if direction.shape == "column" else value
    is_extreme = infix(A, "==", spread_out, A.kind)
    kind = ValueKind("int", direction.shape, value.kind.varies or A.kind.is_vector, least=0)
    position = call("np.argmax", is_extreme, *direction.keywords, kind=kind)
    return one_for_each(value, shifted(position, 1))


def _extreme_of_pairs(site: CallSite) -> PythonCode | None:
    choose = max if site.name == "max" else min
    least = choose(kind.least for kind in site.kinds)
    if all(kind.is_number and kind.element == "int" for kind in site.kinds):
        varies = any(kind.varies for kind in site.kinds)
        return call(site.name, *site.arguments, kind=whole_number(least=least, varies=varies))
    floats = [as_floats(each) if each.kind.is_array else each for each in site.arguments]
    code = on_pairs(f"np.f{site.name}", replace(site, arguments=floats))
    return code and code.of_kind(replace(code.kind, least=least))


@rule("any", "all")
def truth(site: CallSite) -> PythonCode | None:
    if not site.arguments or site.kinds[0].element != "bool":
        return None
    direction = direction_of(site.arguments[0], site.arguments[1:])
    if direction is None:
        return None
    code = _reduced(f"np.{site.name}", site.arguments[0], direction, 0)
    return code.of_kind(TRUTH if code.kind.is_number else replace(code.kind, element="bool"))


@rule("corrcoef", "corr")
def correlation(site: CallSite) -> PythonCode | None:
    """The package's own, since NumPy's is noise for a column of equal decimals.

    If a mask leaves one row, MATLAB takes that for one variable.
    """
    if any(kind.varies or not is_surely_real(kind) for kind in site.kinds):
        return None
    shapes = [kind.shape for kind in site.kinds]
    are_vectors = len(shapes) == 2 and all(kind.is_vector for kind in site.kinds)
    if not (are_vectors or shapes == ["matrix"]) or "corrcoef" in site.scope.program.variable_names:
        return None
    R = call("corrcoef", *site.arguments, "nargout=1", kind=ValueKind("float", "matrix"))
    if site.name == "corrcoef" or not are_vectors:
        return R
    return R.then("[0, 1]", NUMBER) if shapes == ["column", "column"] else None


@rule("cumsum", "cumprod")
def along(site: CallSite) -> PythonCode | None:
    direction = direction_of(site.arguments[0], site.arguments[1:]) if site.arguments else None
    if direction is None:
        return None
    A = as_floats(site.arguments[0])
    kind = replace(A.kind, least=0 if A.kind.least >= 0 else -math.inf)
    return call(f"np.{site.name}", A, *direction.keywords, kind=kind)


@rule("trapz")
def trapz(site: CallSite) -> PythonCode | None:
    are_vectors = all(kind.is_vector and kind.element != "bool" for kind in site.kinds)
    if len(site.kinds) not in (1, 2) or not are_vectors:
        return None
    may_be_complex = any(kind.may_be_complex for kind in site.kinds)
    kind = replace(NUMBER, may_be_complex=may_be_complex)
    return call("np.trapezoid", *reversed(site.arguments), kind=kind)


@rule("diff")
def diff(site: CallSite) -> PythonCode | None:
    A = site.only_argument()
    direction = None if A is None else direction_of(A, [])
    if A is None or direction is None:
        return None
    kind = ValueKind("float", A.kind.shape, A.kind.varies)
    return call("np.diff", as_floats(A), *direction.keywords, kind=kind)


@rule("nonzeros")
def nonzeros(site: CallSite) -> PythonCode | None:
    A = site.only_argument()
    if A is None or not (A.kind.is_array and is_surely_real(A.kind)):
        return None
    kind = ValueKind("float", "column", varies=True, least=A.kind.least)
    return call("nonzeros", A, kind=kind)


@rule("nnz")
def nnz(site: CallSite) -> PythonCode | None:
    A = site.only_argument()
    return A and call("np.count_nonzero", A, kind=whole_number(least=0, varies=True))


@rule("norm")
def norm(site: CallSite) -> PythonCode | None:
    if len(site.arguments) not in (1, 2) or not site.kinds[0].is_vector:
        return None
    x, *rest = site.arguments
    order = rest[0].literal if rest else 2
    # Of no numbers, NumPy finds no largest.
    if order not in _ORDERS_OF_NORM or (order not in (1, 2) and x.kind.varies):
        return None
    return call("np.linalg.norm", x, *_ORDERS_OF_NORM[order], kind=replace(NUMBER, least=0))
