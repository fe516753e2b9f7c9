"""Writing a cell array as a list, where the script only ever adds to its end.

for k = 1:n                         fits = []
    fits{k} = polyfit(x, y, k);     for k in range(1, n + 1):
end                                     fits.append(polyfit(x, y, k))
"""

from dataclasses import replace

from regress_compat._language import tree
from regress_compat._language.script import statements as st
from regress_compat._language.script.writing import written
from regress_compat._scripts.translation.code import PythonCode, as_floats
from regress_compat._scripts.translation.kinds import EMPTY_LIST, ValueKind, list_of
from regress_compat._scripts.translation.recording import root_name
from regress_compat._scripts.translation.writer.scope import CodeScope


def lists_for(scope: CodeScope, loop: st.Statement) -> list[str]:
    """The lines that make the new lists to which each pass of a loop adds an item."""
    if not isinstance(loop, st.For) or scope.is_general or not counts_every_pass(loop):
        return []
    lines = []
    for statement in loop.body:
        name = _cell_set_at(statement, loop.variable.name)
        is_new = bool(name) and not scope.is_set(name) and scope.assigned[name] == [statement]
        if is_new and may_be_list(scope, loop, name):
            scope.appending.add(statement)
            scope.bind(name, EMPTY_LIST)
            lines.append(f"{scope.name_of(name)} = []")
    return lines


def empty_list(scope: CodeScope, statement: st.Assignment) -> PythonCode | None:
    """`c = {}`, if all that follows is `c{end + 1} = value`."""
    target = statement.targets[0]
    if not isinstance(target, tree.Name) or scope.is_general:
        return None
    additions = [each for each in scope.assigned[target.name] if each is not statement]
    only_grows = all(_cell_set_at(each, "end+1") for each in additions)
    if not (additions and only_grows and written(statement.value) == "{}"):
        return None
    if not may_be_list(scope, statement, target.name):
        return None
    scope.appending.update(each for each in additions if isinstance(each, st.Statement))
    return PythonCode("[]", EMPTY_LIST)


def appended(old: PythonCode, value: PythonCode) -> tuple[str, ValueKind] | None:
    """The statement that adds an item, and the kind of the list after it."""
    if old.kind.element != "list" or not (value.kind.is_real or value.kind.element == "text"):
        return None
    if value.kind.is_array:
        value = as_floats(value) if value.kind.element == "int" else value
        value = value.then(".copy()", value.kind) if value.shares else value
    kind = list_of(old.kind, replace(value.kind, constant=None))
    return None if kind is None else (f"{old}.append({value})", kind)


def counts_every_pass(loop: st.For) -> bool:
    """Whether its variable goes 1, 2, 3, and no pass ends early."""
    values = loop.values
    if not isinstance(values, tree.Range) or len(values.operands) != 2:
        return False
    may_skip = any(isinstance(each, st.Jump) for each in tree.walk(*loop.body))
    keeps_count = loop.variable.name not in st.assigned_names(*loop.body)
    return written(values.operands[0]) == "1" and keeps_count and not may_skip


def _cell_set_at(statement: tree.Node, subscript: str) -> str:
    """The name in `name{subscript} = value`, or "" for any other statement."""
    if not isinstance(statement, st.Assignment) or statement.has_brackets:
        return ""
    target = statement.targets[0]
    if not (isinstance(target, tree.Braces) and isinstance(target.target, tree.Name)):
        return ""
    return root_name(target) if list(map(written, target.arguments)) == [subscript] else ""


def may_be_list(scope: CodeScope, statement: st.Statement, name: str) -> bool:
    is_exact = (statement, name) in scope.decisions.held_exactly
    return scope.may_change_in_place(name) and not (is_exact or scope.program.runs_scripts)
