"""Assignments that may make an array larger."""

from collections.abc import Sequence
from dataclasses import replace

from regress_compat._scripts.translation.code import (
    PythonCode,
    as_floats,
    bare,
    base_and_offset,
    call,
    listed,
)
from regress_compat._scripts.translation.idioms.joining import (
    joined,
    scalar_table,
    with_further_line,
)
from regress_compat._scripts.translation.kinds import NOT_SET, ValueKind


def _is_new_or_float(A: ValueKind) -> bool:
    return A == NOT_SET or A.is_empty or A.element in ("float", "int")


def grown(
    A: PythonCode, subscripts: Sequence[PythonCode], value: PythonCode, *, is_next: bool = False
) -> PythonCode | None:
    """A vector after `A(k) = value`. With `is_next`, k is known to be `end + 1`."""
    kind = A.kind
    if len(subscripts) != 1 or not _is_new_or_float(kind) or kind.shape in ("matrix", "brackets"):
        return None
    k = subscripts[0]
    is_numbers = value.kind.element in ("float", "int") and value.kind.shape != "matrix"
    if not (is_numbers and value.kind.is_real and (k.kind.is_number or k.kind.is_vector)):
        return None
    shape = "column" if kind.shape == "column" else "row"
    has_elements = k.kind.is_number and k.kind.element != "bool"
    may_be_complex = kind.may_be_complex or value.kind.may_be_complex
    result = ValueKind(
        "float", shape, True, has_elements=has_elements, may_be_complex=may_be_complex
    )
    base, offset = base_and_offset(k)
    if is_next and value.kind.is_number and kind == NOT_SET:
        first = as_floats(scalar_table([[value]], {}))
        return PythonCode(first.text, result)
    if (is_next or (base.form == "end" and offset == 1)) and value.kind.is_number:
        return call("np.append", as_floats(A), value, kind=result)
    return call("exact.grown", A, bare(k), bare(value), kind=result)


def zeros_for(subscripts: Sequence[PythonCode]) -> PythonCode | None:
    """A row that is long enough for the positions in a variable."""
    k = subscripts[0] if len(subscripts) == 1 else None
    if k is None or not (k.text.isidentifier() and k.kind.is_vector and k.kind.element == "int"):
        return None
    kind = ValueKind("float", "row", varies=True, has_elements=True)
    return None if k.kind.varies else call("np.zeros", f"{k}.max()", kind=kind)


def extended(A: PythonCode, across: PythonCode, value: PythonCode, axis: int) -> PythonCode | None:
    """A after `A(end + 1, across) = value`. The axis 1 is for `A(across, end + 1)`."""
    kind = A.kind
    if kind.element not in ("float", "int") or value.kind.element not in ("float", "int"):
        return None
    shape = ("column", "row")[axis]
    if value.kind.is_number and across.literal == 1 and kind.shape in (shape, "empty"):
        longer = grown(A, [across], value, is_next=True)
        return longer and longer.of_kind(replace(longer.kind, shape=shape))
    if across.form != "colon" or not value.kind.is_vector:
        return None
    if not kind.is_matrix or kind.may_be_brackets:
        return with_further_line([A, value], axis)
    line = value.of_kind(replace(value.kind, shape=("row", "column")[axis]))
    larger = joined([as_floats(A), line], axis)
    may_be_complex = kind.may_be_complex or value.kind.may_be_complex
    return larger and larger.of_kind(replace(larger.kind, may_be_complex=may_be_complex))


def as_grown_matrix(
    code: PythonCode, A: PythonCode, subscripts: Sequence[PythonCode], value: PythonCode
) -> PythonCode | None:
    """The exact result of `A(i, j) = value` as a matrix, if it is sure to be one."""
    is_new = A.kind == NOT_SET or A.kind.is_empty
    are_floats = value.kind.is_real and value.kind.element != "bool" and _is_new_or_float(A.kind)
    if len(subscripts) != 2 or not are_floats or not (is_new or A.kind.is_matrix):
        return None
    may_be_complex = A.kind.may_be_complex or value.kind.may_be_complex
    kind = ValueKind("float", "matrix", varies=True, may_be_complex=may_be_complex)
    return call("exact.matrix", code, kind=kind)


def stacked(
    A: PythonCode, count: int, k: PythonCode, value: PythonCode, axis: int
) -> PythonCode | None:
    """A after `A(k, :) = value`, where it has `count` rows. The axis 1 is for columns."""
    is_one = k.literal == count + 1 and value.kind.is_vector
    is_block = k.form == "range" and [each.literal for each in k.parts[:2]] == [count + 1, 1]
    are_floats = _is_new_or_float(A.kind) and value.kind.element in ("float", "int")
    if not (are_floats and (is_one or (is_block and value.kind.is_matrix))):
        return None
    parts = [as_floats(A), value] if count else [as_floats(value)]
    may_be_complex = A.kind.may_be_complex or value.kind.may_be_complex
    # Of a matrix with one row, MATLAB takes sums and means along that row.
    varies = value.kind.varies or not count
    kind = ValueKind("float", "matrix", varies, may_be_complex=may_be_complex)
    if not count and is_one:
        return parts[0].view("[:, None]" if axis else "[None, :]", kind)
    return call("np.column_stack" if axis else "np.vstack", f"[{listed(parts)}]", kind=kind)
