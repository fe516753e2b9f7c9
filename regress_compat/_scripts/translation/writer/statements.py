"""Blocks, branches and loops."""

from collections.abc import Sequence
from dataclasses import replace

from regress_compat._language import tree
from regress_compat._language.script import statements as st
from regress_compat._scripts.translation.code import PythonCode, call, infix, listed, quoted
from regress_compat._scripts.translation.kinds import ANY, TRUTH
from regress_compat._scripts.translation.recording import is_code, root_name
from regress_compat._scripts.translation.writer.assignments import AssignmentWriter
from regress_compat._scripts.translation.writer.clearing import clear
from regress_compat._scripts.translation.writer.flow import joined_flows
from regress_compat._scripts.translation.writer.lines import (
    WrittenLine,
    comment_lines,
    comment_text,
)
from regress_compat._scripts.translation.writer.lists import lists_for
from regress_compat._scripts.translation.writer.loops import write_loop
from regress_compat._scripts.translation.writer.own_functions import script_named
from regress_compat._scripts.translation.writer.room import room_for
from regress_compat._scripts.translation.writer.rows import RowCollector
from regress_compat._scripts.translation.writer.scope import CodeScope
from regress_compat._scripts.translation.writer.shared import declare

RETURN = "return"
"""It stands for a function's `return` until the outputs are known."""

_NOT_ENTERED = "# Not checked: the run did not enter this block."


class BlockWriter:
    """Writes the statements of one scope into `lines`."""

    def __init__(self, scope: CodeScope, depth: int = 0) -> None:
        self.scope = scope
        self.program = scope.program
        self.expressions = scope.expressions
        self.lines: list[WrittenLine] = []
        self.depth = depth
        self.is_checked = True
        self._outermost_depth = depth
        self._in_try = False

    def add(self, code: str) -> None:
        """A line for the current statement. A tab at its start indents it."""
        depth = self.depth + code.startswith("\t")
        self.lines.append(WrittenLine(depth, code.lstrip("\t"), statement=self.scope.statement))

    def block(self, body: Sequence[st.Statement]) -> None:
        start = len(self.lines)
        for position, statement in enumerate(body):
            if isinstance(statement, st.Comment):
                self._comment(statement, start if position else len(self.lines) - 1)
            elif isinstance(statement, st.BlankLines):
                self.lines.append(WrittenLine(0))
            elif is_code(statement):
                self.enter(statement)
                arrays = room_for(self.scope, body, position)
                rows = RowCollector(self.scope, body, position)
                for line in [*arrays, *lists_for(self.scope, statement), *rows.opening_lines()]:
                    self.add(line)
                start = len(self.lines)
                self.expressions.inner_comments = _inner_comments(body, position + 1)
                self._statement(statement, start)
                for line in rows.closing_lines():
                    self.add(line)

    def indented(self, body: Sequence[st.Statement]) -> None:
        """The block under the heading that has just been written."""
        heading = self.scope.statement
        was_checked = self.is_checked
        self.depth += 1
        start = len(self.lines)
        first = next((each for each in body if is_code(each)), None)
        if was_checked and first is not None and first not in self.program.recording.ran:
            self.is_checked = False
            self.program.note_unchecked(first, self.scope.file)
        self.block(body)
        if self.is_checked != was_checked:
            self.lines.insert(start, WrittenLine(self.depth, comment=_NOT_ENTERED))
        self.enter(heading)
        if not any(line.code for line in self.lines[start:]):
            self.add("pass")
        self.depth -= 1
        self.is_checked = was_checked

    def enter(self, statement: st.Statement | None) -> None:
        scope = self.scope
        scope.statement = statement
        self.expressions.may_be_complex = False
        # Inside `try`, an error of MATLAB's must be an error in Python too.
        is_chosen = (
            statement in self.program.decisions.general_statements
            or self.program.decisions.all_general
        )
        scope.is_general = is_chosen or self._in_try

    def _comment(self, comment: st.Comment, line_before: int) -> None:
        """A comment that follows code goes to the first line of that code."""
        if comment.kind == "inner":
            return
        lines = self.lines
        if 0 <= line_before < len(lines) - 1 and lines[line_before].code == "plt.cla()":
            line_before += 1
        has_line = 0 <= line_before < len(lines) and lines[line_before].code
        if comment.kind == "trailing" and has_line and not lines[line_before].comment:
            lines[line_before] = lines[line_before]._replace(comment=comment_text(comment.text))
        else:
            lines += comment_lines(comment, self.depth)

    def _statement(self, statement: st.Statement, start: int) -> None:
        expressions = self.expressions
        if isinstance(statement, st.Assignment | st.ExpressionStatement):
            self._simple(statement)
            comments = [
                it for each in expressions.inner_comments for it in comment_lines(each, self.depth)
            ]
            self.lines += comments
            return
        is_outermost = self.depth == self._outermost_depth
        was_set = set(self.scope.flow.variables) if is_outermost else set()
        self._compound(statement)
        if is_outermost:
            names = sorted(self.scope.flow.variables.keys() - was_set)
            unset = [name for name in names if self.scope.starts_as_none(name)]
            lines = [f"{self.scope.name_of(name)} = None" for name in unset]
            self.lines[start:start] = [WrittenLine(self.depth, each) for each in lines]

    def _compound(self, statement: st.Statement) -> None:
        match statement:
            case st.If():
                self._branches(statement, statement.branches, None)
            case st.Switch():
                self._switch(statement)
            case st.For() | st.While():
                write_loop(self, statement)
            case st.Try():
                self._try(statement)
            case st.Jump():
                self._jump(statement.keyword)
            case st.SharedVariables():
                declare(self.scope, statement)
            case st.Unsupported():
                self.add(f"exact.call({quoted(statement.name)})")

    def _simple(self, statement: st.Assignment | st.ExpressionStatement) -> None:
        writer = AssignmentWriter(self.scope, statement)
        if isinstance(statement, st.Assignment):
            writer.assignment(statement)
        elif self._is_about_workspace(statement):
            return
        elif self.program.recording.brought_in.get(statement):
            writer.loaded(statement)
        else:
            writer.expression(statement)
        for line in writer.lines:
            self.add(line)

    def _is_about_workspace(self, statement: st.ExpressionStatement) -> bool:
        """Write `clear`, or another script that is run in this workspace."""
        scope = self.scope
        node = statement.expression
        name = root_name(node)
        nodes = node.arguments if isinstance(node, tree.Apply) else []
        words = [each.text for each in nodes if isinstance(each, tree.Quoted)]
        if not name or scope.is_set(name) or len(words) < len(nodes):
            return False
        if name in ("clear", "clearvars"):
            for line in clear(scope, words, is_in_block=self.depth > self._outermost_depth):
                self.add(line)
            return True
        called = words[0].removesuffix(".m") if name == "run" and words else name
        file = script_named(called, scope.file) if name == "run" or not nodes else None
        if file is None or file in self.program.open_scripts:
            return False
        outer = scope.file
        scope.file = file
        scope.survey(file.statements)
        self.program.open_scripts.append(file)
        self.lines.append(WrittenLine(self.depth, comment=comment_text(f"From {file.name}:")))
        self.block(file.statements)
        self.program.open_scripts.pop()
        scope.file = outer
        return True

    def _branches(
        self, statement: st.Statement, branches: Sequence[st.Branch], subject: PythonCode | None
    ) -> None:
        scope = self.scope
        ends = []
        for position, branch in enumerate(branches):
            if branch.test is None:
                self.add("else:" if position else "if True:")
            else:
                test = (
                    self._case(subject, branch.test)
                    if subject
                    else self.expressions.condition(branch.test)
                )
                self.add(f"{'elif' if position else 'if'} {test}:")
            before = scope.flow
            scope.flow = before.copy()
            self.indented(branch.body)
            ends.append(scope.flow)
            scope.flow = before
        has_else = bool(branches) and branches[-1].test is None
        scope.flow = joined_flows(ends if has_else else [*ends, scope.flow])

    def _switch(self, statement: st.Switch) -> None:
        subject = self.expressions.value(statement.subject)
        if not subject.text.isidentifier():
            name = self.scope.spare_name("choice")
            self.add(f"{name} = {subject}")
            subject = PythonCode(name, subject.kind)
        self.block(statement.remarks)
        branches = sorted(statement.branches, key=lambda branch: branch.test is None)
        self._branches(statement, branches, subject)

    def _case(self, subject: PythonCode, node: tree.Node) -> PythonCode:
        expressions = self.expressions
        nodes = [node]
        if isinstance(node, tree.CellRows) and len(node.rows) == 1:
            nodes = node.rows[0].elements
        cases = expressions.parts(nodes)
        kinds = [each.kind for each in (subject, *cases)]
        are_alike = all(kind.is_number for kind in kinds) or all(kind.is_text for kind in kinds)
        if self.scope.is_general or not are_alike:
            arguments = map(expressions.argument, (subject, expressions.value(node)))
            return call("exact.matches_case", *arguments, kind=TRUTH)
        if len(cases) == 1 and subject.text == "True" and cases[0].kind.element == "bool":
            return cases[0]
        if len(cases) == 1:
            return infix(subject, "==", cases[0], TRUTH)
        return infix(subject, "in", PythonCode(f"({listed(cases)})"), TRUTH)

    def _try(self, statement: st.Try) -> None:
        scope = self.scope
        before = scope.flow.copy()
        outer_flows = scope.flows_in_try
        scope.flows_in_try = [before]
        was_in_try = self._in_try
        self.add("try:")
        self._in_try = True
        self.indented(statement.body)
        self._in_try = was_in_try
        self.enter(statement)
        after_body = scope.flow
        # The error may come after any of the assignments.
        scope.flow = replace(joined_flows(scope.flows_in_try), is_reached=before.is_reached)
        scope.flows_in_try = None if outer_flows is None else outer_flows + scope.flows_in_try
        if statement.variable is None or scope.is_unread(statement.variable.name):
            self.add("except exact.ERRORS:")
        else:
            error = scope.spare_name("error")
            self.add(f"except exact.ERRORS as {error}:")
            self.add(f"\t{scope.name_of(statement.variable.name)} = exact.caught({error})")
            scope.bind(statement.variable.name, ANY)
        self.indented(statement.handler)
        scope.flow = joined_flows([after_body, scope.flow])

    def _jump(self, keyword: str) -> None:
        scope = self.scope
        if keyword != "return" and scope.loops:
            loop = scope.loops[-1]
            (loop.breaks if keyword == "break" else loop.continues).append(scope.flow)
            self.add(keyword)
        elif scope.definition is not None:
            scope.exits.append(scope.flow)
            self.add(RETURN)
        else:
            if self.program.draws:
                self.add("plt.show()")
            self.add("raise SystemExit")
        scope.flow = replace(scope.flow.copy(), is_reached=False)


def _inner_comments(body: Sequence[st.Statement], start: int) -> list[st.Comment]:
    comments = []
    for position in range(start, len(body)):
        remark = body[position]
        if not (isinstance(remark, st.Comment) and remark.kind in ("inner", "trailing")):
            break
        if remark.kind == "inner":
            comments.append(remark)
    return comments
