"""Making arrays, reshaping them, and asking for their sizes."""

import math
from collections.abc import Sequence
from dataclasses import replace

from regress_compat._scripts.translation.code import (
    PythonCode,
    as_floats,
    as_ints,
    call,
    infix,
    is_repeatable,
    listed,
    number,
)
from regress_compat._scripts.translation.general import one_for_each, with_outputs
from regress_compat._scripts.translation.idioms.indexing import length_of
from regress_compat._scripts.translation.idioms.rules import CallSite, rule
from regress_compat._scripts.translation.idioms.tables import length_of_table
from regress_compat._scripts.translation.kinds import TRUTH, ValueKind, whole_number

_FILLS = {
    # The name, then the code for one element, its element and its least value.
    "zeros": ("0.0", "float", 0),
    "ones": ("1.0", "float", 1),
    "true": ("True", "bool", 1),
    "false": ("False", "bool", 0),
    "nan": ("np.nan", "float", -math.inf),
    "inf": ("np.inf", "float", 1),
}


def size_of(arguments: Sequence[PythonCode]) -> tuple[str, ValueKind] | None:
    """NumPy's shape for MATLAB's `n`, `m, n`, `[m, n]` or `size(A)`, and the kind that it gives."""
    if len(arguments) == 1 and arguments[0].form == "size":
        like = arguments[0].parts[0]
        return f"{like.atom}.shape", ValueKind("float", like.kind.shape, like.kind.varies)
    sizes = (
        arguments[0].parts if len(arguments) == 1 and arguments[0].form == "listed" else arguments
    )
    if len(sizes) not in (1, 2) or not all(each.kind.is_number for each in sizes):
        return None
    rows = as_ints(sizes[0])
    columns = as_ints(sizes[-1])
    varies = not (rows.kind.is_steady and columns.kind.is_steady)
    if rows.literal == columns.literal == 1 or 0 in (rows.literal, columns.literal):
        return None
    if columns.literal == 1:
        return rows.text, ValueKind("float", "column", varies)
    if rows.literal == 1:
        return columns.text, ValueKind("float", "row", varies)
    return f"({rows}, {columns})", ValueKind("float", "matrix", varies)


@rule(*_FILLS, "NaN", "Inf")
def filled(site: CallSite) -> PythonCode | None:
    name = site.name.lower()
    fill, element, least = _FILLS[name]
    if not site.arguments:
        code = PythonCode(fill, ValueKind(element, "scalar", least=least, is_python=True))
        return replace(code, literal=math.inf) if name == "inf" else code
    size = size_of(site.arguments)
    if size is None:
        return None
    kind = replace(size[1], element=element, least=least)
    if element == "bool":
        return call("np.ones" if least else "np.zeros", size[0], "dtype=bool", kind=kind)
    if name in ("nan", "inf"):
        return call("np.full", size[0], fill, kind=kind)
    # A script's matrices lie by columns, and the order of a sum follows how they lie.
    is_by_columns = kind.is_matrix and site.scope.decisions.sums_to_last_bit
    return call(f"np.{name}", size[0], *['order="F"'] * is_by_columns, kind=kind)


@rule("eye")
def eye(site: CallSite) -> PythonCode | None:
    if len(site.arguments) not in (1, 2) or not all(kind.is_number for kind in site.kinds):
        return None
    varies = not all(kind.is_steady for kind in site.kinds)
    return call("np.eye", *map(as_ints, site.arguments), kind=ValueKind("float", "matrix", varies))


@rule("linspace")
def linspace(site: CallSite) -> PythonCode | None:
    if len(site.arguments) not in (2, 3) or not all(kind.is_number for kind in site.kinds):
        return None
    first, last, *rest = site.arguments
    count = as_ints(rest[0]) if rest else number(100)
    # Of one number, MATLAB gives the last and NumPy the first.
    if count.kind.least < 2:
        return None
    kind = ValueKind("float", "row", least=min(first.kind.least, last.kind.least))
    return call("np.linspace", first, last, count, kind=kind)


@rule("meshgrid", outputs=2)
def meshgrid(site: CallSite) -> PythonCode | None:
    if len(site.arguments) == 1 and is_repeatable(site.arguments[0]):
        site = replace(site, arguments=site.arguments * 2)
    if site.nargout != 2 or len(site.arguments) != 2:
        return None
    if not all(kind.is_vector and kind.element != "bool" for kind in site.kinds):
        return None
    varies = any(kind.varies for kind in site.kinds)
    outputs = [(ValueKind("float", "matrix", varies, kind.least), "{}") for kind in site.kinds]
    return with_outputs(call("np.meshgrid", *map(as_floats, site.arguments)).text, outputs)


@rule("repmat")
def repmat(site: CallSite) -> PythonCode | None:
    size = size_of(site.arguments[1:]) if len(site.arguments) > 1 else None
    if size is None or not site.kinds[0].is_real or site.arguments[1].form == "size":
        return None
    A = site.arguments[0]
    counts, copies = size
    kind = A.kind.shaped("matrix", varies=copies.varies or (A.kind.is_array and A.kind.varies))
    if A.kind.is_number:
        filling = replace(kind, element="float", shape=copies.shape)
        is_plain = A.kind.element != "bool"
        return call("np.full", counts, A, "dtype=float", kind=filling) if is_plain else None
    if A.kind.shape == copies.shape != "matrix":
        return call("np.tile", A, counts, kind=replace(kind, shape=copies.shape))
    counts = {"row": f"(1, {counts})", "column": f"({counts}, 1)"}.get(copies.shape, counts)
    block = A.view("[:, None]", kind) if A.kind.shape == "column" else A
    return call("np.tile", block, counts, kind=kind)


@rule("reshape")
def reshape(site: CallSite) -> PythonCode | None:
    sizes = [number(-1) if each.kind.is_empty else each for each in site.arguments[1:]]
    size = size_of(sizes) if sizes else None
    if size is None or not site.kinds[0].is_array or (len(sizes) == 1 and sizes[0].kind.is_number):
        return None
    A = site.arguments[0]
    kind = A.kind.shaped(size[1].shape, varies=A.kind.varies or size[1].varies)
    return A.view(f'.reshape({size[0]}, order="F")', kind)


@rule("fliplr", "flipud", "flip")
def flipped(site: CallSite) -> PythonCode | None:
    A = site.only_argument()
    if A is None or not A.kind.is_array:
        return None
    if A.kind.is_matrix:
        return (
            None
            if site.name == "flip"
            else replace(call(f"np.{site.name}", A, kind=A.kind), shares=A.shares)
        )
    is_along = site.name != ("fliplr" if A.kind.shape == "column" else "flipud")
    return A.view("[::-1]", A.kind) if is_along else None


@rule("diag")
def diag(site: CallSite) -> PythonCode | None:
    if len(site.arguments) not in (1, 2):
        return None
    A, *offset = site.arguments
    are_whole = all(each.kind.is_number and each.kind.element == "int" for each in offset)
    if not (A.kind.is_array and A.kind.is_real and are_whole) or A.kind.varies:
        return None
    if A.kind.is_vector:
        varies = not all(each.kind.is_steady for each in offset)
        return call("np.diag", A, *offset, kind=ValueKind(A.kind.element, "matrix", varies))
    if offset:  # Such a diagonal may have one element, or none.
        return None
    # NumPy gives the diagonal as a view that cannot be changed.
    return replace(call("np.diag", A, kind=A.kind.shaped("column")), shares=A.shares | {""})


@rule("size", outputs=2)
def size(site: CallSite) -> PythonCode | None:
    dimensions = [each.literal for each in site.arguments[1:]]
    if dimensions in ([1], [2]) and site.kinds[0].element == "table":
        return length_of_table(site, int(dimensions == [2]))
    if not site.arguments or not site.kinds[0].is_array:
        return None
    A, *rest = site.arguments
    if rest:
        is_plain = len(rest) == 1 and rest[0].literal in (1, 2) and site.nargout <= 1
        return length_of(A, int(rest[0].literal == 2)) if is_plain else None
    lengths = [each for each in (length_of(A, 0), length_of(A, 1)) if each is not None]
    text = f"{A.atom}.shape" if A.kind.is_matrix else f"({listed(lengths)})"
    if site.nargout == 2 and A.kind.is_vector:
        return one_for_each(*lengths)
    if site.nargout == 2:
        return with_outputs(text, [(each.kind, "{}") for each in lengths])
    items = text if A.kind.is_matrix else f"[{listed(lengths)}]"
    code = call("np.array", items, kind=ValueKind("int", "row", least=0))
    return replace(code, form="size", parts=(A,))


@rule("length", "numel")
def length(site: CallSite) -> PythonCode | None:
    if len(site.arguments) != 1:
        return None
    A = site.arguments[0]
    if A.kind.element == "text":
        return call("len", A, kind=whole_number(least=0, varies=True))
    count = length_of(A, None)
    if count is None or A.kind.element in ("texts", "list"):
        return count
    if site.name == "numel":
        return A.then(".size", count.kind)
    if A.kind.shape != "matrix":
        return count
    return None if A.kind.varies else call("max", f"{A.atom}.shape", kind=count.kind)


@rule("isempty")
def isempty(site: CallSite) -> PythonCode | None:
    if len(site.arguments) != 1:
        return None
    A = site.arguments[0]
    if not (A.kind.is_array or A.kind.is_empty):
        return None
    count = A.then(".size", whole_number())
    return replace(infix(count, "==", number(0), TRUTH), form="is empty", parts=(count,))
