"""Setting a property of an object that is changed in place: a plot, or import options."""

from regress_compat._language import tree
from regress_compat._language.script import statements as st
from regress_compat._scripts.translation.code import PythonCode, bare
from regress_compat._scripts.translation.general import as_argument
from regress_compat._scripts.translation.recording import root_name
from regress_compat._scripts.translation.writer.scope import CodeScope


def property_line(scope: CodeScope, target: tree.Node, value: PythonCode) -> str | None:
    """The statement for `target = value`, if the target is such a property."""
    assert scope.statement is not None
    classes = scope.program.recording.owners.get(scope.statement, {""})
    if scope.is_general:
        return None
    if all(each.startswith("matlab.graphics") for each in classes):
        return _of_plot(scope, target, value)
    if all(each.endswith("ImportOptions") for each in classes):
        return _of_import_options(scope, target, value)
    return None


def _of_plot(scope: CodeScope, target: tree.Node, value: PythonCode) -> str | None:
    """`h.LineWidth = 2` and `h(2).LineWidth = 2`."""
    *links, last = tree.chain_of(target)[1]
    assert isinstance(last, tree.Dot)
    is_plain = value.kind.is_real or value.kind.element == "text"
    if not (isinstance(last.field, str) and is_plain) or len(links) > 1:
        return None
    owner = scope.read(root_name(target)).text
    if links:
        nodes = links[0].arguments if isinstance(links[0], tree.Apply) else []
        if len(nodes) != 1 or not isinstance(nodes[0], tree.Number):
            return None
        owner += f"[{nodes[0].value.real - 1:.0f}]"
    # A row of three is one colour, and a column of three is not.
    text = as_argument(value) if last.field == "CData" else bare(value)
    return f"{owner}.{last.field} = {text}"


def _of_import_options(scope: CodeScope, target: tree.Node, value: PythonCode) -> str | None:
    """`opts.Delimiter = ","`, as MATLAB's Import Tool writes it."""
    if not (isinstance(target, tree.Dot) and isinstance(target.target, tree.Name)):
        return None
    name = target.target.name
    is_plain = value.literal is not None or value.form in ("listed", "texts")
    if not (is_plain and isinstance(target.field, str)) or _may_be_copied(scope, name):
        return None
    return f"{scope.read(name)}.{target.field} = {bare(value)}"


def _may_be_copied(scope: CodeScope, name: str) -> bool:
    """Whether another variable, or a caller, could hold the same object."""
    assignments = [it for it in tree.walk(*scope.program.body) if isinstance(it, st.Assignment)]
    copies = [it for it in assignments if isinstance(it.value, tree.Name)]
    names = {root_name(node) for it in copies for node in (it.value, *it.targets)}
    return name in names or scope.definition is not None
