"""The lines that a script's code can print, whether or not a run reaches them."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from regress_compat._errors import RegressCompatError
from regress_compat._language import tree
from regress_compat._language.script import statements as st
from regress_compat._runtime.printf import parse_template

Assigned = Mapping[str, Sequence[tree.Node]]
"""For each variable, the expressions that are assigned to it."""


def assigned_values(statements: Sequence[st.Statement]) -> Assigned:
    values = defaultdict(list)
    for node in tree.walk(*statements):
        if isinstance(node, st.Assignment) and isinstance(node.targets[0], tree.Name):
            values[node.targets[0].name].append(node.value)
    return values


def lines_printed_by(
    node: tree.Node, value: str = " 0 ", assigned: Assigned | None = None
) -> Iterator[str]:
    """The text of a `disp` or an `fprintf`, with `value` for each one that is put in.

    Of a variable that is shown alone, it gives each text that is `assigned` to it.
    """
    name, arguments = _call_in(node)
    if name == "fprintf" and arguments:
        yield from _filled_in(arguments[0], value).splitlines()
    elif name == "disp" and arguments:
        shown = arguments[0]
        variable = shown.target if isinstance(shown, tree.Braces) else shown
        sources = (assigned or {}).get(variable.name, ()) if isinstance(variable, tree.Name) else ()
        for source in (shown, *sources):
            for text in _texts_of(source, value):
                yield from text.splitlines()


def _texts_of(node: tree.Node, value: str) -> list[str]:
    """That of an expression, or those of a cell array's items."""
    if isinstance(node, tree.CellRows):
        items = [item for row in node.rows for item in row.elements]
        return [item.text for item in items if isinstance(item, tree.Quoted)]
    name, arguments = _call_in(node)
    if name == "sprintf" and arguments:
        return [_filled_in(arguments[0], value)]
    parts = arguments if name == "strcat" else [node]
    if isinstance(node, tree.Matrix) and node.rows:
        parts = node.rows[0].elements
    return ["".join(each.text if isinstance(each, tree.Quoted) else value for each in parts)]


def _call_in(node: tree.Node) -> tuple[str, list[tree.Node]]:
    """The function's name and the arguments. The name is "" for any other node."""
    if isinstance(node, tree.Apply) and isinstance(node.target, tree.Name):
        return node.target.name, node.arguments
    return "", []


def _filled_in(format_: tree.Node, value: str) -> str:
    if not isinstance(format_, tree.Quoted):
        return ""
    try:
        template = parse_template(format_.text)
    except RegressCompatError:
        return ""
    return "".join(f"{each.before}{value}" for each in template.conversions) + template.ending
