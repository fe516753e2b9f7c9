"""`for` and `while`."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from regress_compat._language import tree
from regress_compat._language.script import statements as st
from regress_compat._scripts.translation.code import PythonCode, bare, call, copied
from regress_compat._scripts.translation.idioms import joining
from regress_compat._scripts.translation.kinds import (
    BRACKETS,
    VARYING,
    ValueKind,
    coarse_least,
    whole_number,
)
from regress_compat._scripts.translation.recording import SeenForm
from regress_compat._scripts.translation.writer.flow import Flow, HeldValue, joined_flows
from regress_compat._scripts.translation.writer.scope import CodeScope, OpenLoop

if TYPE_CHECKING:
    from regress_compat._scripts.translation.writer.statements import BlockWriter


def write_loop(writer: BlockWriter, statement: st.For | st.While) -> None:
    """At the top of a loop, a variable is as before the loop, or as at the end of its body."""
    scope = writer.scope
    program = scope.program
    has_pass = False
    if isinstance(statement, st.For):
        sequence = scope.expressions.value(statement.values)
        values, kind = _values_of(scope, statement, sequence)
        has_pass = _is_never_empty(sequence) and statement not in program.recording.idle_loops
        if statement in program.recording.idle_loops and scope.definition is None:
            # After a loop with no values, MATLAB leaves [] in its variable.
            writer.add(f"{scope.name_of(statement.variable.name)} = np.empty((0, 0))")
            scope.bind(statement.variable.name, BRACKETS)

    key = (scope.key, statement)
    at_end = program.known.loop_ends.get(key)
    if at_end is not None:
        later = Flow(scope.flow.variables | at_end.variables, at_end.axes)
        for name in at_end.cleared:
            later.variables.pop(name, None)
        scope.flow = replace(joined_flows([scope.flow, later]), is_reached=scope.flow.is_reached)
    at_top = scope.flow.copy()
    loop = OpenLoop(statement, st.assigned_names(statement))
    scope.loops.append(loop)
    if isinstance(statement, st.For):
        name = statement.variable.name
        writer.add(f"for {scope.name_of(name)} in {values}:")
        scope.bind(name, kind)
    else:
        writer.add(f"while {scope.expressions.condition(statement.condition)}:")
    writer.indented(statement.body)
    scope.loops.pop()

    ending = joined_flows([scope.flow, *loop.continues])
    if ending.is_reached:
        variables = ending.variables
        changes = {
            name: it for name, it in variables.items() if it is not at_top.variables.get(name)
        }
        # What was widened at the top must stay so, or the passes would go round in a circle.
        kept = {
            name: variables[name]
            for name in (at_end.variables if at_end else ())
            if name in variables
        }
        cleared = frozenset(at_top.variables.keys() - variables.keys())
        carried = kept | {name: _with_coarse_bound(held) for name, held in changes.items()}
        program.learnt.loop_ends[key] = Flow(carried, ending.axes, cleared=cleared)
    is_endless = isinstance(statement, st.While) and isinstance(statement.condition, tree.Number)
    ends = [ending] if has_pass else [at_top, ending]
    scope.flow = joined_flows(loop.breaks if is_endless and loop.breaks else [*ends, *loop.breaks])


def _with_coarse_bound(held: HeldValue) -> HeldValue:
    if held.kind is None:
        return held
    return held._replace(kind=replace(held.kind, least=coarse_least(held.kind.least)))


def _is_never_empty(values: PythonCode) -> bool:
    if values.form != "range":
        return values.form == "listed"
    start, step, stop = (each.kind for each in values.parts)
    return step.least > 0 and start.constant is not None and start.constant <= stop.least


def _values_of(scope: CodeScope, statement: st.For, code: PythonCode) -> tuple[str, ValueKind]:
    """What Python's loop goes through, and the kind of each value."""
    expressions = scope.expressions
    node = statement.values
    kind = code.kind
    if not scope.is_general and kind.is_vector and kind.shape == "row":
        arguments = joining.counted(*code.parts) if code.form == "range" else None
        if arguments is not None:
            return call("range", *arguments).text, whole_number(least=kind.least, varies=True)
        element = kind.shaped("scalar", varies=True)
        if code.form == "listed" and kind.element == "int":
            return bare(code), replace(element, is_python=True)
        if "np.inf" not in code.text:
            return (copied(code) if code.shares & scope.changed else code).text, element
    is_changed = {statement.variable.name, *code.shares} & scope.changed
    if kind.is_matrix and not (scope.is_general or is_changed):
        columns = code.text.removesuffix(".T") if code.atom.endswith(".T") else f"{code.atom}.T"
        return columns, kind.shaped("column", varies=kind.varies)
    if isinstance(node, tree.Range):
        operands = [expressions.value(each) for each in node.operands]
        are_numbers = all(
            scope.program.recording.forms(it) <= {SeenForm("float", "scalar")}
            for it in node.operands
        )
        counting = call("exact.counting", *map(expressions.argument, operands)).text
        is_number = are_numbers and not scope.decisions.all_general
        return counting, ValueKind("float", "scalar") if is_number else VARYING
    return call("exact.columns", expressions.argument(code)).text, VARYING
