"""The general form, which is right for any value, and how far the run tells what it gives."""

import re
from collections.abc import Sequence
from dataclasses import replace
from keyword import iskeyword

from regress_compat._scripts.translation.code import (
    PythonCode,
    bare,
    call,
    listed,
    names_in,
    quoted,
)
from regress_compat._scripts.translation.kinds import ANY, BRACKETS, VARYING, ValueKind

OutputForm = tuple[ValueKind, str]
"""The kind of an output, and the code that makes it so from "{}"."""

SIZED_BY_VALUES = names_in(
    """find nonzeros unique union intersect setdiff setxor rmmissing roots factor primes null orth
    rref tabulate accumarray dummyvar histcounts repelem colon strfind findstr strmatch regexp
    regexpi strsplit split splitlines sscanf fscanf textscan str2num categories
    countcats grp2idx dir who double dec2bin"""
)
"""The size of what these give depends on the values in their arguments."""

_SIZED_BY_ARGUMENTS = names_in(
    """zeros ones true false Inf inf NaN nan eye rand randn randi randperm normrnd unifrnd exprnd
    lognrnd unidrnd mvnrnd linspace logspace repmat reshape cell strings magic hilb nchoosek maxk
    mink"""
)
_COMPLEX_FOR_SOME_REALS = names_in(
    "sqrt log log2 log10 log1p power mpower asin acos acosh atanh roots sqrtm"
)
_EMPTY_FOR_EMPTY = frozenset(["max", "min", "nanmax", "nanmin", "range", "diff"])
_ALWAYS_ONE_VALUE = names_in(
    """numel length ndims height width nnz isempty isscalar isvector isrow iscolumn ismatrix isequal
    isa isnumeric ischar isstring iscell isstruct islogical isreal norm det rank trace cond exist
    toc fopen feof"""
)


def attribute_or_none(name: str) -> str | None:
    """A MATLAB name as an attribute of one of the package's modules or results."""
    if not re.fullmatch(r"[A-Za-z]\w*", name, re.ASCII):
        return None
    return f"{name}_" if iskeyword(name) else name


def as_exact(code: PythonCode) -> PythonCode:
    """A value that is not a function, as `regress_compat.exact` must get it."""
    kind = code.kind
    unknown = ValueKind(varies=kind.varies or not code.is_typical)
    if code.form == "flattened":
        return code.parts[0]
    if kind.shape == "empty":
        return PythonCode("np.empty((0, 0))", BRACKETS, form="brackets")
    if kind.is_exact:
        return code
    if kind.element == "string":
        return call("exact.string", code)
    if kind.element == "strings":
        return call("exact.string", as_exact(code.of_kind(replace(kind, element="texts"))))
    if kind.element == "struct":
        rows = [quoted(name) for name, field in kind.fields if not field.is_exact]
        return call("exact.row", code, *rows, kind=unknown)
    if kind.element == "list":
        has_rows = kind.item is not None and kind.item.shape == "row"
        items = f"[each[None, :] for each in {code}]" if has_rows else code
        return call("exact.cells", items, kind=unknown)
    if kind.element == "sheet":
        return call("exact.cells", f"*{code.atom}.tolist()", kind=unknown)
    if kind.element == "texts":
        return call("exact.row", code, kind=unknown)
    return code.view("[None, :]", unknown)


def as_argument(code: PythonCode) -> str:
    """The same as an argument, where a list may stand for an array."""
    if code.kind.is_empty and (code.form == "brackets" or code.text.isidentifier()):
        return "[]" if code.form == "brackets" or code.kind.shape == "empty" else code.text
    if code.form == "listed":
        return f"[{bare(code)}]" if code.kind.shape == "row" else bare(code)
    return str(as_exact(code))


def as_subscript(code: PythonCode) -> PythonCode:
    """A subscript whose orientation does not matter, as in `A(i, j)`, needs no second dimension."""
    is_row = code.kind.is_vector and code.kind.shape == "row"
    if not is_row or code.form == "flattened":
        return code
    return code.of_kind(replace(code.kind, shape="column"))


def trusted_kinds(
    name: str, arguments: Sequence[PythonCode], seen: Sequence[ValueKind]
) -> list[ValueKind]:
    """The kinds of a function's outputs for any data, from those that the run had."""
    kinds = [each.kind for each in arguments]
    is_doubtful = any(not each.is_typical or each.kind == VARYING for each in arguments)
    has_varying_size = _have_varying_size(kinds)
    is_sized = _is_sized_by_values(name, kinds)
    may_lose_elements = _may_give_nothing(name, kinds)

    def trusted(kind: ValueKind) -> ValueKind:
        is_length = name == "size" and (len(seen) > 1 or len(kinds) > 1)
        if kind.is_text or (kind.is_number and (is_length or name in _ALWAYS_ONE_VALUE)):
            return kind
        if is_doubtful:
            return replace(kind, varies=True) if kind.element in ("result", "table") else VARYING
        if not (is_sized or has_varying_size):
            return ANY if kind.is_empty else kind
        if kind.shape == "scalar":
            return VARYING if is_sized or may_lose_elements else kind
        return VARYING if kind.is_empty else replace(kind, varies=True)

    if may_give_complex(name, arguments):
        seen = [replace(kind, may_be_complex=kind.element == "float") for kind in seen]
    return [trusted(kind) for kind in seen]


def may_give_complex(name: str, arguments: Sequence[PythonCode]) -> bool:
    """Whether a function gives complex numbers for some real ones. A whole power does not."""
    is_whole_power = name in ("power", "mpower") and arguments[-1].kind.element == "int"
    return name in _COMPLEX_FOR_SOME_REALS and not is_whole_power


def _have_varying_size(kinds: Sequence[ValueKind]) -> bool:
    return any(kind.varies and kind.shape != "scalar" for kind in kinds)


def _is_sized_by_values(name: str, kinds: Sequence[ValueKind]) -> bool:
    """Whether other values in the data could give a function's output another size."""
    if name in _SIZED_BY_ARGUMENTS:
        return any(kind.is_number and not kind.is_steady for kind in kinds)
    if name in ("horzcat", "vertcat", "cat"):
        return _have_varying_size(kinds)
    if name in ("index", "contents"):
        return any(kind.element == "bool" or kind.varies for kind in kinds[1:] if kind.is_array)
    return name in SIZED_BY_VALUES


def _may_give_nothing(name: str, kinds: Sequence[ValueKind]) -> bool:
    """Whether what was one number could be empty, as the `max` of an empty vector is."""
    if any(kind.varies and kind.element == "any" for kind in kinds):
        return True
    may_be_empty = any(kind.varies and kind.is_array and not kind.has_elements for kind in kinds)
    return may_be_empty and name in _EMPTY_FOR_EMPTY


def output_of_exact(kind: ValueKind) -> OutputForm:
    """How an exact value, which is known to be of a kind, is held as that kind."""
    if kind.element in ("string", "texts", "function") or kind.is_empty:
        return ValueKind(varies=kind.varies), "{}"
    if kind.element == "result":
        return replace(kind, varies=True), "{}"  # Its vectors may be 2-D.
    if kind.shape == "row" or (kind.shape == "column" and kind.varies):
        return kind, "np.ravel({})" if kind.varies else "{}.ravel()"
    return kind, "{}"


def with_outputs(text: str, outputs: Sequence[OutputForm], *, is_exact: bool = False) -> PythonCode:
    """The code of a call that gives these outputs."""
    if len(outputs) != 1:
        return PythonCode(text, outputs=tuple(outputs))
    kind, template = outputs[0]
    if template == "{}":
        return PythonCode(text, kind)
    code = PythonCode(template.replace("{}", text), kind)
    if not is_exact:
        return code
    original = PythonCode(text, ValueKind(varies=kind.varies))
    return replace(code, form="flattened", parts=(original,))


def one_for_each(*values: PythonCode) -> PythonCode:
    """The outputs of a call, where each has an expression of its own."""
    code = with_outputs(f"({listed(values)})", [(each.kind, "{}") for each in values])
    return replace(code, form="each", parts=values)


def exact_call(
    function: str,
    arguments: Sequence[PythonCode],
    seen: Sequence[ValueKind],
    *keywords: str,
    like: str = "",
) -> PythonCode:
    """A call of `exact.function`, whose outputs were of these kinds in the run.

    `like` names the function by whose rule the size of the outputs may change.
    """
    text = f"exact.{function}({listed([*map(as_argument, arguments), *keywords])})"
    kinds = trusted_kinds(like or function, arguments, seen)
    return with_outputs(text, [output_of_exact(kind) for kind in kinds], is_exact=True)
