"""The variables of the script or of one function, and what each holds at the current statement."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from regress_compat._language import tree
from regress_compat._language.script import statements as st, writing
from regress_compat._scripts.translation.code import PythonCode
from regress_compat._scripts.translation.kinds import NOT_SET, VARYING, ValueKind
from regress_compat._scripts.translation.recording import is_code, root_name
from regress_compat._scripts.translation.writer.flow import (
    UNSET,
    Flow,
    HeldValue,
    Origin,
    joined_bindings,
)
from regress_compat._scripts.translation.writer.names import python_name

if TYPE_CHECKING:
    from regress_compat._scripts.interpreter.files import CodeFile
    from regress_compat._scripts.translation.writer.expressions import ExpressionWriter
    from regress_compat._scripts.translation.writer.functions import FunctionWriter
    from regress_compat._scripts.translation.writer.program import ProgramWriter

_TAKE_HANDLES = ("legend", "set", "saveas", "exportgraphics")


@dataclass
class OpenLoop:
    """A loop that is being written, with what is known at its `break`s and `continue`s."""

    statement: st.Statement
    assigned: set[str]
    breaks: list[Flow] = field(default_factory=list)
    continues: list[Flow] = field(default_factory=list)


class CodeScope:
    """The script, or one function for one set of kinds of its inputs.

    Attributes
    ----------
    key
        Tells it from the others in the facts.
    made_room_for, appending
        The statements that fill an array which was made for them, and those that add to its end.
    collecting
        The statements that add a row to a list, each with the loop after which that is a matrix.
    rewrites
        The assignments to a part that has just been read, and so is there even if they never ran.
    lines_after
        The axis along which a statement has added to a matrix, and the length that this gave.
    assigned
        Where each variable is given a value.
    changed
        The variables of which a part is assigned. These must share their memory with no other.
    used, used_as_values
        The names that are read, and those that are read other than as the handle of a command.
    sized_in_2d
        The names that are given two subscripts, or to `size`.
    shared
        The Python name of each global or persistent variable.
    guesses
        What those held in the run, for the first pass, in which nothing else is known of them.
    given
        The code for each input of an anonymous function that is being written.
    """

    expressions: ExpressionWriter
    functions: FunctionWriter

    def __init__(
        self,
        program: ProgramWriter,
        file: CodeFile,
        body: Sequence[st.Statement],
        definition: st.FunctionDefinition | None = None,
        key: Hashable = None,
    ) -> None:
        self.program = program
        self.decisions = program.decisions
        self.file = file
        self.definition = definition
        self.key = key
        self.flow = Flow()
        self.loops: list[OpenLoop] = []
        self.exits: list[Flow] = []
        self.shared: dict[str, str] = {}
        self.cleared_globals: set[str] = set()
        self.guesses: dict[str, HeldValue] = {}
        self.given: dict[str, PythonCode] = {}
        self.statement: st.Statement | None = None
        self.is_general = False
        self.has_several_signatures = False
        self.flows_in_try: list[Flow] | None = None
        self.made_room_for: set[st.Statement] = set()
        self.appending: set[st.Statement] = set()
        self.collecting: dict[st.Statement, st.For] = {}
        self.rewrites: set[tree.Node] = set()
        self.lines_after: dict[tree.Node, tuple[int, int]] = {}
        self.assigned: dict[str, list[tree.Node]] = defaultdict(list)
        self.changed: set[str] = set()
        self.used: set[str] = set()
        self.used_as_values: set[str] = set()
        self.in_subscripts: set[str] = set()
        self.sized_in_2d: set[str] = set()
        self.survey(body)

    def survey(self, body: Sequence[st.Statement]) -> None:
        """Note what some statements assign and read."""
        code = [each for each in body if not isinstance(each, st.FunctionDefinition)]
        written = set()
        nodes = list(tree.walk(*code))
        for node in nodes:
            targets = node.targets if isinstance(node, st.Assignment) else []
            if isinstance(node, st.For | st.Try) and node.variable is not None:
                targets = [node.variable]
            for target in targets:
                self.assigned[root_name(target)].append(node)
                is_deletion = is_empty_brackets(getattr(node, "value", None))
                if isinstance(target, tree.Access) and not (
                    is_deletion and type(target) is tree.Apply
                ):
                    self.changed.add(root_name(target))
                if isinstance(target, tree.Name) and not getattr(node, "prints", False):
                    written.add(target)
            for name in self.program.recording.brought_in.get(node, ()):
                self.assigned[name].append(node)
        listed = {each for node in nodes for each in _handles_in(node)}
        for node in nodes:
            self.rewrites.update(_rewrites_in(node))
            self.sized_in_2d.update(_sized_in_2d(node))
            if isinstance(node, tree.Name) and node not in written:
                self.used.add(node.name)
                self.used_as_values.update([] if node in listed else [node.name])
            if isinstance(node, tree.Apply) and self._is_indexing(node):
                self.in_subscripts.update(getattr(each, "name", "") for each in node.arguments)

    def _is_indexing(self, node: tree.Apply) -> bool:
        recording = self.program.recording
        elements = {form.element for form in recording.forms(node.target)}
        return node not in recording.calls and elements <= {"float", "bool"}

    def name_of(self, variable: str) -> str:
        name = self.shared.get(variable) or python_name(variable, self.program.variable_names)
        # By Python's custom, a variable that is never read starts with an underscore.
        return f"_{name}" if self.is_unread(variable) else name

    def spare_name(self, name: str) -> str:
        """A name for a value that the script has none for."""
        while name in self.program.variable_names or name in self.assigned:
            name += "_"
        return name

    def is_unread(self, name: str) -> bool:
        """Whether a function sets a variable and never uses it."""
        if self.definition is None or name in self.shared or "save" in self.used:
            return False
        return name not in self.used and name not in self.definition.outputs

    def binding(self, name: str) -> HeldValue:
        if name in self.shared:
            return self.program.known.shared.get(self.shared[name], self.guesses.get(name, UNSET))
        return self.flow.variables.get(name, UNSET)

    def is_set(self, name: str) -> bool:
        """Whether a variable may have a value here."""
        return name in self.given or name in self.shared or name in self.flow.variables

    def read(self, name: str) -> PythonCode:
        if name in self.given:
            return self.given[name]
        binding = self.binding(name)
        self.program.note_use(self.statement, binding.origins)
        if binding.origins == {(self.statement, name)}:  # Only this statement ever sets it.
            self.needs_none(name)
        if binding.kind is None:
            self.decisions.held_exactly |= binding.origins
        kind = VARYING if binding.kind in (None, NOT_SET) else binding.kind
        assert kind is not None
        is_array = kind.shape != "scalar" and not kind.is_text
        return PythonCode(self.name_of(name), kind, shares=frozenset([name] if is_array else []))

    def bind(self, name: str, kind: ValueKind, origins: Iterable[Origin] = ()) -> None:
        """Note that the current statement gives a variable a value."""
        assert self.statement is not None
        binding = HeldValue(kind, frozenset([(self.statement, name), *origins]))
        if name not in self.shared:
            self.flow.variables[name] = binding
            if self.flows_in_try is not None:
                self.flows_in_try.append(self.flow.copy())
            return
        shared = self.program.learnt.shared
        key = self.shared[name]
        shared[key] = joined_bindings(shared.get(key, binding), binding)

    def needs_none(self, name: str) -> None:
        """Have a variable be None for as long as it is not set."""
        if self.binding(name).may_be_unset and name not in self.shared:
            self.decisions.start_as_none.add((self.definition, name))

    def starts_as_none(self, name: str) -> bool:
        return (self.definition, name) in self.decisions.start_as_none

    def may_change_in_place(self, name: str) -> bool:
        return name not in self.shared and (self.definition, name) not in self.decisions.captured


def _rewrites_in(node: tree.Node) -> Iterator[st.Assignment]:
    """Those that set what their own value or their `if` reads, as in `if x(k) > 9, x(k) = 9`."""
    if isinstance(node, st.Assignment) and _reads_target(node.value, node):
        yield node
    if isinstance(node, st.If):
        for branch in node.branches:
            first = next(filter(is_code, branch.body), None)
            # After ||, a part of the test may not have been read.
            is_simple = getattr(branch.test, "operator", "") not in ("|", "||")
            test = branch.test if is_simple else None
            if test and isinstance(first, st.Assignment) and _reads_target(test, first):
                yield first


def _reads_target(node: tree.Node, assignment: st.Assignment) -> bool:
    target = assignment.targets[0]
    if not isinstance(target, tree.Apply):
        return False
    name = root_name(target)
    parts = [it for it in tree.walk(node) if isinstance(it, tree.Apply) and root_name(it) == name]
    return any(writing.written(part) == writing.written(target) for part in parts)


def _sized_in_2d(node: tree.Node) -> list[str]:
    """The x in `x(end + 1, 1)` or `size(x, 1)`."""
    if not (isinstance(node, tree.Apply) and node.arguments):
        return []
    if root_name(node) == "size":
        return [root_name(node.arguments[0])]
    return [root_name(node)] if len(node.arguments) == 2 else []


def _handles_in(node: tree.Node) -> Sequence[tree.Node]:
    """The handles in `set(h, ...)`, `legend([h1 h2], ...)` and their kin."""
    if not (isinstance(node, tree.Apply) and root_name(node) in _TAKE_HANDLES and node.arguments):
        return []
    first = node.arguments[0]
    if isinstance(first, tree.Matrix) and len(first.rows) == 1:
        return first.rows[0].elements
    return [first]


def is_empty_brackets(node: tree.Node | None) -> bool:
    return isinstance(node, tree.Matrix) and not node.rows
