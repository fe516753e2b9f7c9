"""`[a, b; c, d]`, cell arrays of text, and ranges."""

import math
from collections.abc import Sequence
from dataclasses import replace

from regress_compat._scripts.translation.code import (
    Precedence,
    PythonCode,
    as_floats,
    as_ints,
    bare,
    call,
    is_repeatable,
    listed,
    number,
    shifted,
)
from regress_compat._scripts.translation.idioms.text import joined_text
from regress_compat._scripts.translation.kinds import LINES, ValueKind, are_whole_results
from regress_compat._scripts.translation.layout import COMMENT_END, COMMENT_START


def _element_of(kinds: Sequence[ValueKind]) -> str:
    elements = {kind.element for kind in kinds}
    return next(each for each in ("complex", "float", "int", "bool") if each in elements)


def _is_surely_float(code: PythonCode) -> bool:
    """A number of Python's own may be an int on one path through the script."""
    kind = code.kind
    is_fraction = kind.constant is not None and kind.constant % 1 > 0
    return kind.element != "int" and (not kind.is_python or code.literal is not None or is_fraction)


def number_table(
    rows: Sequence[Sequence[str]], comments: dict[int, str], kind: ValueKind, has_floats: bool
) -> PythonCode:
    """A matrix of single numbers, row by row as it was written, with the rows' comments."""
    is_column = len(rows[0]) == 1
    if len(rows) == 1:
        items = list(rows[0])
    else:
        items = [row[0] if is_column else f"[{listed(row)}]" for row in rows]
    for position, comment in comments.items():
        items[position] += COMMENT_START + comment + COMMENT_END
    is_vector = len(rows) == 1 or is_column
    body = listed(items) if is_vector and not comments else f"{listed(items)},"
    shape = "matrix"
    if is_vector:
        shape = "column" if is_column else "row"
    option = ", dtype=float" if kind.element == "float" and not has_floats else ""
    form = "listed" if is_vector else "rows"
    return PythonCode(f"np.array([{body}]{option})", replace(kind, shape=shape), form=form)


def scalar_table(rows: Sequence[Sequence[PythonCode]], comments: dict[int, str]) -> PythonCode:
    elements = [each for row in rows for each in row]
    kinds = [each.kind for each in elements]
    kind = ValueKind(_element_of(kinds), least=min(each.least for each in kinds))
    has_floats = any(each.kind.element == "float" and _is_surely_float(each) for each in elements)
    texts = [[each.text for each in row] for row in rows]
    table = number_table(texts, comments, kind, has_floats)
    return replace(table, parts=tuple(elements)) if table.form == "listed" else table


def joined(parts: Sequence[PythonCode], axis: int) -> PythonCode | None:
    """`[a; b]` along the axis 0, or `[a, b]` along the axis 1."""
    if any(each.form == "list" for each in parts):
        return None
    if len(parts) == 1:
        return parts[0]
    if all(each.kind.is_numeric or each.kind.shape == "empty" for each in parts):
        return _joined_numbers(parts, axis)
    return _joined_others(parts, axis)


def _joined_others(parts: Sequence[PythonCode], axis: int) -> PythonCode | None:
    """Characters, strings or the lines of a plot."""
    elements = {each.kind.element for each in parts}
    if axis == 1 and elements == {"text"}:
        return joined_text(parts)
    if all(each.kind == LINES for each in parts):
        return PythonCode(" + ".join(map(str, parts)), LINES, Precedence.SUM)
    if elements == {"string"}:
        kind = ValueKind("strings", "row" if axis == 1 else "column")
        return PythonCode(f"[{listed(parts)}]", kind, form="texts", parts=tuple(parts))
    return None


def _joined_numbers(parts: Sequence[PythonCode], axis: int) -> PythonCode | None:
    """Numbers and vectors end to end, or else vectors and matrices side by side."""
    shapes = {each.kind.shape for each in parts}
    along = "row" if axis == 1 else "column"
    if shapes <= {"empty"}:
        return None
    if shapes == {"scalar"}:
        return scalar_table([parts] if axis == 1 else [[each] for each in parts], {})

    kind = _kind_of_joined([each.kind for each in parts])
    if kind.element == "float" and not any(map(_is_surely_float, parts)):
        parts = [as_floats(each) if each.kind.is_array else each for each in parts]
    end_to_end = {"scalar", along, "empty"}
    if shapes <= end_to_end:
        has_elements = "scalar" in shapes or any(each.kind.has_elements for each in parts)
        return _joined_vectors(parts, replace(kind, shape=along, has_elements=has_elements))
    if shapes & end_to_end:
        return None
    function = "np.column_stack" if axis == 1 else "np.vstack"
    return call(function, f"[{listed(map(bare, parts))}]", kind=kind)


def _kind_of_joined(kinds: Sequence[ValueKind]) -> ValueKind:
    """As a matrix. A `[]` among the parts may have grown in another run."""
    varies = any(kind.is_empty or (kind.varies and kind.shape != "scalar") for kind in kinds)
    least = min(kind.least for kind in kinds if kind.is_numeric)
    kind = ValueKind(_element_of(kinds), "matrix", varies, least)
    return replace(kind, is_whole_result=are_whole_results(*kinds))


def _joined_vectors(parts: Sequence[PythonCode], kind: ValueKind) -> PythonCode:
    if len(parts) == 2 and parts[1].kind.shape == "scalar":
        return call("np.append", *parts, kind=kind)
    pieces: list[str] = []
    numbers: list[PythonCode] = []
    for part in [*parts, None]:
        if part is not None and part.kind.shape == "scalar":
            numbers.append(part)
            continue
        pieces += [f"[{listed(numbers)}]"] if numbers else []
        pieces += [] if part is None else [bare(part)]
        numbers = []
    return call("np.concatenate", f"[{listed(pieces)}]", kind=kind)


def with_further_line(parts: Sequence[PythonCode], axis: int) -> PythonCode | None:
    """`[A; row]` or `[A, column]`, where A may still be [], and so lack the other length."""
    if len(parts) != 2 or not (parts[0].kind.is_matrix or parts[0].kind.shape == "brackets"):
        return None
    A, line = parts
    is_listed = line.form == "listed" and bool(line.parts)
    if not line.kind.is_vector or line.kind.varies or not (is_listed or is_repeatable(line)):
        return None
    may_be_complex = A.kind.may_be_complex or line.kind.may_be_complex
    kind = ValueKind("float", "matrix", varies=True, may_be_complex=may_be_complex)
    length = len(line.parts) if is_listed else f"len({line})"
    shape = f"{length}, -1" if axis else f"-1, {length}"
    function = "np.column_stack" if axis else "np.vstack"
    return call(function, f"[{A.atom}.reshape({shape}), {bare(line)}]", kind=kind)


def listed_texts(rows: Sequence[Sequence[PythonCode]]) -> PythonCode | None:
    """A cell array that is a vector of texts."""
    elements = [each for row in rows for each in row]
    is_vector = len(rows) == 1 or len(rows) == len(elements)
    are_texts = all(each.kind.element == "text" and each.form != "list" for each in elements)
    if not (elements and is_vector and are_texts):
        return None
    kind = ValueKind("texts", "row" if len(rows) == 1 else "column")
    return PythonCode(f"[{listed(elements)}]", kind, form="texts", parts=tuple(elements))


def counted(start: PythonCode, step: PythonCode, stop: PythonCode) -> list[PythonCode] | None:
    """The arguments of `range` for a range of whole numbers, if that is sure to be one."""
    if not all(each.kind.is_number and each.kind.element != "bool" for each in (start, step, stop)):
        return None
    start, step = [as_ints(each) if _is_whole_literal(each) else each for each in (start, step)]
    is_up = step.kind.least >= 1
    if start.kind.element != "int" or step.kind.element != "int" or not (is_up or step.literal):
        return None
    # int() rounds towards zero, which is down wherever such a range is not empty.
    may_be_rounded = is_up and start.kind.least >= 1 and stop.literal != math.inf
    if not (stop.kind.element == "int" or _is_whole_literal(stop) or may_be_rounded):
        return None
    after = shifted(as_ints(stop), 1 if is_up else -1)
    if step.literal != 1:
        return [start, after, step]
    return [after] if start.literal == 0 else [start, after]


def _is_whole_literal(code: PythonCode) -> bool:
    return isinstance(code.literal, float) and code.literal % 1 == 0 and abs(code.literal) < 2**53


def least_in_range(start: PythonCode, step: PythonCode, stop: PythonCode) -> float:
    if step.kind.least >= 0:
        return start.kind.least
    return min(start.kind.least, stop.kind.least) if step.literal is None else stop.kind.least


def with_step(operands: Sequence[PythonCode]) -> tuple[PythonCode, PythonCode, PythonCode]:
    return operands[0], operands[1] if len(operands) == 3 else number(1), operands[-1]


def _first_element(code: PythonCode) -> PythonCode:
    """A range takes only this of a vector, as in the common slip `1:size(x)`."""
    if not code.kind.is_vector or code.kind.varies:
        return code
    return code.then("[0]", code.kind.shaped("scalar", varies=True))


def plain_range(operands: Sequence[PythonCode]) -> PythonCode | None:
    operands = list(map(_first_element, operands))
    if not all(each.kind.is_number and each.kind.element != "bool" for each in operands):
        return None
    parts = with_step(operands)
    varies = not all(each.kind.is_steady for each in parts)
    kind = ValueKind("float", "row", varies, least_in_range(*parts))
    arguments = counted(*parts)
    if arguments is not None:
        code = call("np.arange", *arguments, kind=replace(kind, element="int"))
        return replace(code, form="range", parts=parts)
    # np.arange may gain or lose the last number by rounding.
    return replace(call("colon", *operands, kind=kind), form="range", parts=parts)
