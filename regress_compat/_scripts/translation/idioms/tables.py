"""Making a table, and reading its parts."""

from collections.abc import Sequence

from regress_compat._containers.tables import Table
from regress_compat._scripts.translation.code import PythonCode, as_floats, call, listed, quoted
from regress_compat._scripts.translation.general import attribute_or_none
from regress_compat._scripts.translation.idioms.indexing import length_of, plain_subscript
from regress_compat._scripts.translation.idioms.rules import CallSite, rule
from regress_compat._scripts.translation.kinds import ANY, ValueKind, whole_number


def table_column(T: PythonCode, name: str, seen: ValueKind) -> PythonCode | None:
    """`T.name`, where that holds numbers."""
    if T.kind.element != "table" or not seen.is_real or seen.shape not in ("scalar", "column"):
        return None
    kind = ValueKind(seen.element, "column", T.kind.varies or seen.varies)
    return T.view(_column_named(name), kind)


def _column_named(name: str) -> str:
    is_attribute = attribute_or_none(name) == name and not hasattr(Table, name)
    return f".{name}" if is_attribute else f"[{quoted(name)}]"


def column_assigned(T: PythonCode, name: str, value: PythonCode) -> str | None:
    """The statement for `T.name = value`."""
    kind = value.kind
    if not kind.is_vector or kind.shape != "column" or kind.may_be_complex or name == "Properties":
        return None
    return f"{T}{_column_named(name)} = {as_floats(value) if kind.element == 'int' else value}"


def length_of_table(site: CallSite, axis: int) -> PythonCode | None:
    """A `Table` is a mapping, so its `len` counts the columns."""
    T = site.arguments[0]
    count = whole_number(least=0 if T.kind.varies else 1, varies=T.kind.varies)
    if axis == 1:
        return call("len", T, kind=count)
    name = site.first_column
    return call("len", T.atom + _column_named(name), kind=count) if name else None


@rule("height", "width")
def height_or_width(site: CallSite) -> PythonCode | None:
    if len(site.arguments) != 1:
        return None
    axis = int(site.name == "width")
    is_table = site.kinds[0].element == "table"
    return length_of_table(site, axis) if is_table else length_of(site.arguments[0], axis)


@rule("table", "array2table")
def table(site: CallSite) -> PythonCode | None:
    """A table of numbers, whose variables have names."""
    given = list(site.arguments)
    options = {}
    while len(given) > 2 and given[-2].literal in ("VariableNames", "RowNames"):
        options[given[-2].literal] = given[-1]
        del given[-2:]
    if not given or any(each.kind.element != "texts" for each in options.values()):
        return None
    kinds = [each.kind for each in given]
    if any(kind.element not in ("float", "int") or kind.may_be_complex for kind in kinds):
        return None
    # A table does not copy its columns.
    given = [it.then(".copy()", it.kind) if it.shares & site.scope.changed else it for it in given]
    columns = _named_columns(site, list(map(as_floats, given)), options.get("VariableNames"))
    rows = [f"rows={options['RowNames']}"] if "RowNames" in options else []
    kind = ValueKind("table", varies=any(each.varies for each in kinds))
    return None if columns is None else call("Table", columns, *rows, kind=kind)


def _named_columns(site: CallSite, given: list[PythonCode], names: PythonCode | None) -> str | None:
    if site.name == "array2table":
        is_plain = names is not None and len(given) == 1 and given[0].kind.is_matrix
        return f"dict(zip({names}, {given[0].atom}.T, strict=True))" if is_plain else None
    keys = names.parts if names else [quoted(name) for name in site.names[: len(given)] if name]
    are_columns = all(each.kind.shape == "column" for each in given)
    if not are_columns or len({key.text for key in keys}) != len(given):
        return None
    entries = [f"{key}: {column}" for key, column in zip(keys, given, strict=True)]
    return f"{{{listed(entries)}}}"


@rule("table2array")
def table2array(site: CallSite) -> PythonCode | None:
    seen = site.seen[0] if site.seen else ANY
    if [kind.element for kind in site.kinds] != ["table"] or seen.element != "float":
        return None
    kind = ValueKind("float", seen.shape, site.kinds[0].varies)
    numbers = call("np.array", *site.arguments, "dtype=float", kind=kind)
    if seen.shape == "column" and not kind.varies:
        return numbers.then(".ravel()", kind)
    return numbers if seen.is_matrix else None


def variable_names(T: PythonCode) -> PythonCode | None:
    """`T.Properties.VariableNames`."""
    return call("list", T, kind=ValueKind("texts", "row")) if T.kind.element == "table" else None


def _key(subscript: PythonCode) -> tuple[str, bool] | None:
    """A subscript that keeps a table a table, and whether the number of what it picks varies."""
    if subscript.kind.element in ("texts", "strings"):
        return subscript.text, False
    if subscript.kind.is_text and subscript.form != "colon":
        return f"[{subscript}]", False
    plain = plain_subscript(subscript)
    if plain is None:
        return None
    return f"[{plain.text}]" if plain.form == "one" else plain.text, plain.varies


def table_part(T: PythonCode, subscripts: Sequence[PythonCode]) -> PythonCode | None:
    """`T(rows, columns)`."""
    keys = [key for key in map(_key, subscripts) if key is not None]
    if T.kind.element != "table" or not len(keys) == len(subscripts) == 2:
        return None
    (rows, rows_vary), (columns, columns_vary) = keys
    kind = ValueKind("table", varies=T.kind.varies or rows_vary or columns_vary)
    return T if rows == columns == ":" else T.then(f"[{rows}, {columns}]", kind)


def table_numbers(
    T: PythonCode, subscripts: Sequence[PythonCode], seen: ValueKind
) -> PythonCode | None:
    """`T{rows, columns}`, where that is a matrix or one whole column."""
    part = table_part(T, subscripts)
    if part is None or seen.element != "float":
        return None
    rows, columns = subscripts
    if rows.form == "colon" and columns.form != "colon" and isinstance(columns.literal, str):
        return table_column(T, columns.literal, seen)
    kind = ValueKind("float", seen.shape, part.kind.varies)
    numbers = call("np.array", part, "dtype=float", kind=kind)
    if seen.shape == "column" and columns.kind.is_number and not rows.kind.is_number:
        return numbers.then(".ravel()", kind)
    return numbers if seen.is_matrix else None
