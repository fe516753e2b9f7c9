"""`disp`, and what a statement without a semicolon prints.

How the command window lays numbers out depends on their values. So only the library can do that.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from regress_compat._scripts.translation.code import PythonCode, bare, call, quoted
from regress_compat._scripts.translation.general import as_argument
from regress_compat._scripts.translation.idioms.rules import CallSite, rule
from regress_compat._scripts.translation.idioms.text import from_pieces
from regress_compat._scripts.translation.kinds import ValueKind

if TYPE_CHECKING:
    from regress_compat._scripts.translation.writer.scope import CodeScope


def displayed(scope: CodeScope, value: PythonCode, name: str) -> PythonCode:
    """The statement that shows a value, which is not a function, under its name."""
    if not (scope.is_general or scope.program.may_print_compactly):
        if _is_named_model(value):
            return call("print", from_pieces([quoted(f"\n{name} = \n\n\n"), value]))
        text = value.literal if value.kind.element == "text" else None
        if isinstance(text, str) and text and text.isprintable():
            return call("print", quoted(f"\n{name} =\n\n    '{text}'\n"))
    # The general form reads a struct of the package's just as a script does.
    module = "exact" if scope.is_general and value.kind.element == "result" else "matlab"
    return _by_library(f"{module}.display", value, quoted(name))


@rule("disp", outputs=0)
def disp(site: CallSite) -> PythonCode | None:
    if len(site.arguments) != 1 or site.kinds[0].element == "function":
        return None
    value = site.arguments[0]
    # Empty text prints nothing at all.
    if value.kind.is_text and any(each.literal for each in (value, *value.parts)):
        return call("print", value)
    if _is_named_model(value):
        return call("print", from_pieces([quoted("\n"), value]))
    return _by_library("matlab.disp", value)


def _is_named_model(value: PythonCode) -> bool:
    return value.kind.shape == "model" and value.text.isidentifier()


def _by_library(function: str, value: PythonCode, *name: PythonCode) -> PythonCode:
    is_row = value.kind.shape == "row" and value.kind.element not in ("strings", "list")
    if is_row or _has_only_rows(value.kind):
        return call(function, bare(value), *name, "row=True")
    return call(function, as_argument(value), *name)


def _has_only_rows(kind: ValueKind) -> bool:
    """Whether this is a struct whose vectors are all rows, and whose other fields are simple."""
    others = [field for _, field in kind.fields if not (field.is_vector and field.shape == "row")]
    are_simple = all(field.is_number or field.element == "text" for field in others)
    return kind.element == "struct" and len(others) < len(kind.fields) and are_simple
