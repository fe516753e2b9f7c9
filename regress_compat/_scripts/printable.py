"""The lines that a script's code can print, whether or not a run reaches them."""

from collections.abc import Iterator

from regress_compat._errors import RegressCompatError
from regress_compat._language import tree
from regress_compat._runtime.printf import parse_template


def lines_printed_by(node: tree.Node, value: str = " 0 ") -> Iterator[str]:
    """The text of a `disp` or an `fprintf`, with `value` for each one that is put in."""
    if not (isinstance(node, tree.Apply) and isinstance(node.target, tree.Name) and node.arguments):
        return
    first = node.arguments[0]
    if node.target.name == "disp":
        parts = first.rows[0].elements if isinstance(first, tree.Matrix) and first.rows else [first]
        yield "".join(each.text if isinstance(each, tree.Quoted) else value for each in parts)
    elif node.target.name == "fprintf" and isinstance(first, tree.Quoted):
        try:
            template = parse_template(first.text)
        except RegressCompatError:
            return
        filled = "".join(f"{each.before}{value}" for each in template.conversions)
        yield from (filled + template.ending).splitlines()
