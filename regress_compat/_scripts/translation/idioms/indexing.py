"""Reading, assigning and deleting the elements of vectors and matrices."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from regress_compat._scripts.translation.code import (
    PythonCode,
    as_ints,
    bare,
    base_and_offset,
    call,
    listed,
    number,
    shifted,
)
from regress_compat._scripts.translation.kinds import (
    COMPLETE,
    GAPS,
    NUMBER,
    SHEET_OF_TEXTS,
    TEXT,
    ValueKind,
    whole_number,
)


class PlainSubscript(NamedTuple):
    """NumPy's subscript. Its `form` is "one", "slice", or "array" for positions and masks."""

    text: str
    form: str
    varies: bool = False


_ALL = PlainSubscript(":", "slice")


def length_of(A: PythonCode, axis: int | None) -> PythonCode | None:
    """The length along NumPy's axis, or for None the number of elements."""
    A, _ = base_and_offset(A)
    kind = A.kind
    if (kind.shape == "empty" or kind.element == "text") and axis is None:
        return call("len", A, kind=whole_number(least=0, varies=True))
    if kind.element == "list":  # It may be 0 × 0, so only the number of its items is plain.
        return call("len", A, kind=whole_number(least=0, varies=True)) if axis is None else None
    if not (kind.is_array or kind.element == "texts"):
        return None
    # A length that does not depend on the values is taken to be that of real data.
    count = whole_number(least=0 if kind.varies else 2, varies=kind.varies)
    if kind.shape != "matrix":
        is_along = axis is None or axis == (kind.shape == "row")
        return call("len", A, kind=count) if is_along else number(1)
    return A.then(".size" if axis is None else f".shape[{axis}]", count)


def end_in(A: PythonCode, position: int, count: int) -> PythonCode | None:
    if A.kind.is_number and A.text.isidentifier():
        return number(1)
    length = length_of(A, None if count == 1 else position) if count <= 2 else None
    return length if length is None or length.literal else replace(length, form="end")


def _one(k: PythonCode) -> PythonCode:
    if k.form == "next":
        return as_ints(k.parts[0])
    base, offset = base_and_offset(k)
    return number(offset - 1) if base.form == "end" and offset <= 0 else shifted(as_ints(k), -1)


def plain_subscript(k: PythonCode) -> PlainSubscript | None:
    kind = k.kind
    if k.form == "colon":
        return _ALL
    if kind.is_number:
        return None if kind.element == "bool" else PlainSubscript(_one(k).text, "one")
    if not kind.is_vector:
        return None
    if k.form == "range":
        sliced = _slice(*k.parts)
        if sliced is not None:
            return PlainSubscript(sliced, "slice", kind.varies)
    if kind.element == "bool":
        return PlainSubscript(k.text, "array", varies=True)
    if k.form == "listed" and k.parts:
        return PlainSubscript(f"[{listed(map(_one, k.parts))}]", "array")
    return PlainSubscript(shifted(as_ints(k), -1).text, "array", kind.varies)


def _slice(start: PythonCode, step: PythonCode, stop: PythonCode) -> str | None:
    if step.kind.element != "int" or not (step.kind.least >= 1 or step.literal):
        return None
    base, offset = base_and_offset(stop)
    if step.kind.least >= 1:
        first = "" if start.literal == 1 else _one(start).text
        if base.form == "end" and offset <= 0:
            last = str(offset or "")
        elif stop.kind.least < 0 and " - " in stop.text:
            last = f"max({as_ints(stop)}, 0)"  # Python would count a negative stop from the end.
        else:
            last = as_ints(stop).text
    elif start.kind.least >= 1 and isinstance(stop.literal, float) and stop.literal % 1 == 0:
        first = "" if start.form == "end" else _one(start).text
        last = "" if stop.literal == 1 else shifted(as_ints(stop), -2).text
    else:
        return None
    bounds = [first, last] if step.literal == 1 else [first, last, step.text]
    return " : ".join(bounds).strip() if " " in "".join(bounds) else ":".join(bounds)


def _region(A: PythonCode, subscripts: Sequence[PythonCode]) -> tuple[str, ValueKind] | None:
    """NumPy's subscripts for part of an array, and the kind of that part."""
    kind = A.kind
    if len(subscripts) == 1 and kind.shape != "matrix":
        subscripts = [_with_end_for_length(A, subscripts[0])]
    plain = [each for each in map(plain_subscript, subscripts) if each is not None]
    if len(plain) != len(subscripts) or len(plain) > 2 or not plain:
        return None
    if subscripts[0].kind.marks == COMPLETE:
        plain[0] = plain[0]._replace(varies=kind.varies)
    varies = any(each.varies or (kind.varies and each.form == "slice") for each in plain)
    if kind.shape != "matrix":
        along = plain[0] if len(plain) == 1 or kind.shape == "column" else plain[1]
        across = [each for each in plain if each is not along]
        if across and across[0].text not in (":", "0"):
            return None
        is_colon = [each.form for each in subscripts] == ["colon"]
        shape = "column" if is_colon else kind.shape
        return along.text, _part_kind(kind, "scalar" if along.form == "one" else shape, varies)
    if len(plain) == 1:
        return None
    rows, columns = plain
    text = f"{rows.text}, {columns.text}"
    if rows.form == columns.form == "array":
        text = f"np.ix_({text})"
    shape = {
        (True, True): "scalar",
        (True, False): "row",
        (False, True): "column",
        (False, False): "matrix",
    }[rows.form == "one", columns.form == "one"]
    varies = varies or (shape == "matrix" and _may_leave_one_row(subscripts[0]))
    return text, _part_kind(kind, shape, varies)


def _may_leave_one_row(rows: PythonCode) -> bool:
    """Whether a range that follows the size of the data leaves out two rows or more.

    MATLAB takes sums and means along a single row. Data for a fit have at least three.
    """
    if rows.form != "range":
        return False
    start, step, stop = rows.parts
    if start.kind.constant is not None and stop.kind.constant is not None:
        return False
    if step.literal == -1:
        return stop.literal != 1
    if step.literal != 1 or start.kind.constant is None:
        # The last few rows, as in end-4:end, are always as many.
        is_tail = (
            step.literal == 1 and base_and_offset(start)[0].text == base_and_offset(stop)[0].text
        )
        return not is_tail
    return start.kind.constant - 1 - base_and_offset(stop)[1] >= 2


def _with_end_for_length(x: PythonCode, k: PythonCode) -> PythonCode:
    """`x(2:length(x))` as `x(2:end)`."""
    if k.form != "range":
        return k
    base, offset = base_and_offset(k.parts[2])
    if base.text != f"len({x})" or offset > 0:
        return k
    return replace(k, parts=(*k.parts[:2], shifted(replace(base, form="end"), offset)))


def _part_kind(whole: ValueKind, shape: str, varies: bool) -> ValueKind:
    return whole.shaped(shape, varies=whole.element == "int" if shape == "scalar" else varies)


def read(A: PythonCode, subscripts: Sequence[PythonCode]) -> PythonCode | None:
    """`A(subscripts)`."""
    if A.kind.is_number and all(each.literal == 1 or each.form == "colon" for each in subscripts):
        return A
    is_one_element = all(each.kind.is_number and each.kind.element != "bool" for each in subscripts)
    if A.kind.is_number and A.kind.constant is not None and is_one_element:
        return A  # Any position but 1 would be an error.
    if A.kind.element in ("text", "texts") and len(subscripts) == 1:
        plain = plain_subscript(subscripts[0])
        forms = ("one", "slice") if A.kind.element == "text" else ("slice",)
        is_picked = subscripts[0].kind.is_vector and subscripts[0].kind.element == "int"
        if plain and plain.form == "array" and is_picked and A.kind.element == "texts":
            return _picked_texts(A, subscripts[0])
        is_plain = plain is not None and plain.form in forms and subscripts[0].form != "colon"
        return A.then(f"[{plain.text}]", A.kind) if plain and is_plain else None
    if not A.kind.is_array:
        return None
    if A.kind.shape == "matrix" and len(subscripts) == 1:
        return _read_down_columns(A, subscripts[0])
    region = _region(A, subscripts)
    if region is None:
        return None
    text, kind = region
    if text == ":":
        return PythonCode(A.text, kind, A.precedence, shares=A.shares)
    picked = _few_positions(subscripts[0]) if len(subscripts) == 1 else []
    if picked and A.text.isidentifier():
        elements = [A.then(f"[{_one(k)}]", kind.shaped("scalar")) for k in picked]
        return replace(A.view(f"[{text}]", kind), form="elements", parts=tuple(elements))
    is_copy = any(each.kind.is_array and each.form != "range" for each in subscripts)
    return A.then(f"[{text}]", kind) if is_copy else A.view(f"[{text}]", kind)


def _picked_texts(texts: PythonCode, positions: PythonCode) -> PythonCode | None:
    if not texts.text.isidentifier() or texts.text == "k" or positions.kind.varies:
        return None
    return PythonCode(f"[{texts}[k - 1] for k in {bare(positions)}]", texts.kind)


def _few_positions(k: PythonCode) -> Sequence[PythonCode]:
    """The positions in a short subscript whose length is fixed, such as 1:3."""
    if k.form == "listed":
        return k.parts if k.kind.element != "bool" else []
    bounds = [each.literal for each in k.parts if isinstance(each.literal, float)]
    if k.form != "range" or len(bounds) != 3 or bounds[1] != 1 or bounds[2] - bounds[0] > 8:
        return []
    return [number(each) for each in range(int(bounds[0]), int(bounds[2]) + 1)]


def _read_down_columns(A: PythonCode, k: PythonCode) -> PythonCode | None:
    kind = A.kind
    column = A.view('.ravel(order="F")', kind.shaped("column", varies=kind.varies))
    if k.form == "colon":
        return column
    if k.form == "end" or k.literal == 1:
        return A.then(f"[{_one(k)}, {_one(k)}]", kind.shaped("scalar"))
    if k.kind.is_number and k.kind.element != "bool":
        return A.then(f".T.flat[{_one(k)}]", kind.shaped("scalar"))
    if kind.varies:
        return None
    if k.kind.is_matrix and k.kind.element == "bool":
        return A.then(f".T[{k.atom}.T]", kind.shaped("column", varies=True))
    if k.kind.is_vector:
        return read(column.of_kind(kind.shaped(k.kind.shape)), [k])
    return None


def read_item(items: PythonCode, subscripts: Sequence[PythonCode]) -> PythonCode | None:
    """`items{k}`, of a cell array that is held as a list, or of the text of a sheet."""
    if items.kind == SHEET_OF_TEXTS:
        places = [each for each in map(plain_subscript, subscripts) if each and each.form == "one"]
        is_one = len(places) == len(subscripts) == 2
        return items.then(f"[{listed(each.text for each in places)}]", TEXT) if is_one else None
    kind = TEXT if items.kind.element == "texts" else items.kind.item
    region = None if kind is None else _region(items, subscripts)
    if kind is None or region is None or region[1].shape != "scalar":
        return None
    subscript = f"[{region[0]}]"
    return items.then(subscript, kind) if kind.is_text else items.view(subscript, kind)


def assigned(A: PythonCode, subscripts: Sequence[PythonCode], value: PythonCode) -> str | None:
    """The statement for `A(subscripts) = value`, where that does not make A grow."""
    kind = A.kind
    suits = kind.element == "float" or kind.element == value.kind.element == "bool"
    if not (kind.is_array and value.kind.is_real and suits):
        return None
    # An array of floats would drop an imaginary part, and a complex one would never become real.
    if value.kind.may_be_complex or kind.may_be_complex:
        return None
    if kind.is_matrix and len(subscripts) == 1 and value.kind.is_number:
        k = subscripts[0]
        if k.kind.is_number and k.kind.element != "bool" and not _is_past_end(k):
            return f"{A}.T.flat[{_one(k)}] = {value}"
        is_mask = k.kind.is_matrix and k.kind.element == "bool"
        return f"{A}[{k}] = {value}" if is_mask else None
    region = _region(A, subscripts)
    if region is None or any(map(_is_past_end, subscripts)):
        return None
    text, part = region
    if value.kind.is_number:
        # Where MATLAB would grow the array, NumPy would silently fill less.
        is_open = any(k.form == "range" and not k.parts[2].kind.is_steady for k in subscripts)
        return None if is_open else f"{A}[{text}] = {value}"
    fits = part.is_array and part.is_matrix == value.kind.is_matrix
    return f"{A}[{text}] = {value}" if fits else None


def as_filling(
    A: PythonCode, subscripts: Sequence[PythonCode], value: PythonCode
) -> PythonCode | None:
    """An exact value of real numbers, as one element, a row or a column of A takes it.

    Whatever its size, it either fits there or is an error in both languages.
    """
    region = _region(A, subscripts) if A.kind.is_real and A.kind.is_array else None
    if region is None or region[1].is_matrix or A.kind.element != "float":
        return None
    flat = call("np.ravel", value, kind=ValueKind("float", "column", varies=True))
    return flat if region[1].is_vector else flat.then(".item()", NUMBER)


def _is_past_end(k: PythonCode) -> bool:
    base, offset = base_and_offset(k.parts[2] if k.form == "range" else k)
    return base.form == "end" and offset > 0


def deleted(A: PythonCode, subscripts: Sequence[PythonCode]) -> PythonCode | None:
    """A after `A(subscripts) = []`."""
    kind = A.kind
    chosen = [(axis, k) for axis, k in enumerate(subscripts) if k.form != "colon"]
    if not kind.is_array or len(chosen) != 1 or len(subscripts) > 2:
        return None
    axis, k = chosen[0]
    plain = plain_subscript(k)
    is_along = len(subscripts) == 1 or axis == (kind.shape == "row")
    if plain is None or not (len(subscripts) == 2 if kind.is_matrix else is_along):
        return None
    drops_gaps = axis == 0 and k.kind.marks == GAPS
    may_leave_one_row = kind.is_matrix and axis == 0 and plain.form == "slice"
    varies = kind.varies or may_leave_one_row or (plain.varies and not drops_gaps)
    result = replace(kind, varies=varies, has_elements=False, is_whole_result=False)
    positions = f"np.s_[{plain.text}]" if plain.form == "slice" else plain.text
    keywords = [f"axis={axis}"] if kind.is_matrix else []
    return call("np.delete", A, positions, *keywords, kind=result)
