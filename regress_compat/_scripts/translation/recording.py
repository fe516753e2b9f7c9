"""What each expression was in a run. It keeps each distinct form once, however long a loop runs."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from regress_compat._containers.structs import Struct
from regress_compat._containers.tables import Table
from regress_compat._language import tree
from regress_compat._language.script import statements as st
from regress_compat._runtime.frames import RunningFile, Variables
from regress_compat._runtime.parameters import text_or_none
from regress_compat._runtime.python_values import WrappedObject
from regress_compat._runtime.session import current_session
from regress_compat._scripts.observer import ScriptObserver
from regress_compat._scripts.translation.kinds import ANY, VARYING, ValueKind
from regress_compat._values.forms import Value
from regress_compat._values.kinds import Cell, StringArray, is_brackets, shape_of

_MOST_LISTED = 40
"""Of a longer comma list only so many values are looked at."""
_MOST_TEXTS = 200
"""A longer cell array is not searched for items that are not text."""
_ELEMENT_OF_TYPE = {"f": "float", "b": "bool", "c": "complex"}


class SeenForm(NamedTuple):
    """The element and the shape of one value, in the words of `kinds`."""

    element: str
    shape: str = "any"


_NUMBER = SeenForm("float", "scalar")
_ONE_NUMBER = (_NUMBER,)


def form_of(value: Value) -> SeenForm:
    if type(value) is np.float64:
        return _NUMBER
    if isinstance(value, np.ndarray | np.generic):
        is_numbers = value.dtype.kind in _ELEMENT_OF_TYPE and value.ndim <= 2
        if not is_numbers:
            return SeenForm("any")
        return SeenForm(_ELEMENT_OF_TYPE[value.dtype.kind], _shape_name(shape_of(value)))
    for kind, element in ((str, "text"), (Struct, "struct"), (Table, "table")):
        if isinstance(value, kind):
            return SeenForm(element)
    if isinstance(value, StringArray) and value.items.size == 1:
        return SeenForm("string" if value.items.flat[0] is not None else "any")
    if isinstance(value, Cell) and 1 < value.items.size <= _MOST_TEXTS:
        shape = _shape_name(value.items.shape)
        if shape in ("row", "column") and all(type(each) is str for each in value.items.flat):
            return SeenForm("texts", shape)
    return SeenForm("result" if isinstance(value, WrappedObject) else "any")


def _shape_name(shape: tuple[int, ...]) -> str:
    if shape == (1, 1):
        return "scalar"
    if shape == (0, 0):
        return "brackets"
    if len(shape) > 2:
        return "any"
    if shape[0] == 1:
        return "row"
    return "column" if shape[1] == 1 else "matrix"


def kind_of(forms: set[SeenForm]) -> ValueKind:
    """The kind that covers these forms. A vector may have had one element, or none."""
    if len(forms) == 1:
        return ValueKind(*next(iter(forms)))
    elements = {form.element for form in forms}
    shapes = {form.shape for form in forms} - {"scalar"}
    if len(elements) == 1 and shapes in ({"row"}, {"column"}):
        return ValueKind(elements.pop(), shapes.pop(), varies=True)
    return VARYING if forms else ANY


class Recording(ScriptObserver):
    """Watches a run.

    Attributes
    ----------
    files
        The script, and then the files that it called.
    calls
        The name of the function that a node called.
    formulas
        The anonymous function that each call of `inline` first made of its text.
    ran
        The statements that were started.
    resized
        The assignments to a part that made a variable, or changed its size or class.
    owners
        The classes of the variable in which an assignment set a field.
    idle_loops
        The `for` loops that had no values when they last ran.
    brought_in
        The variables that each `load` without an output made.
    outermost
        The last statement to start that is inside no other, and the variables before it.
    pieces_before
        How many pieces of text had been printed by then.
    """

    watches_steps = True

    def __init__(self) -> None:
        self.files: list[Any] = []
        self.calls: dict[tree.Node, str] = {}
        self.formulas: dict[tree.Node, tree.Function] = {}
        self.ran: set[st.Statement] = set()
        self.resized: set[st.Statement] = set()
        self.owners: dict[st.Statement, set[str]] = defaultdict(set)
        self.idle_loops: set[st.Statement] = set()
        self.brought_in: dict[tree.Node, dict[str, set[SeenForm]]] = {}
        self.outermost: tuple[st.Statement, Variables] | None = None
        self.pieces_before = 0
        self._piece_count = 0
        self._last_call: tree.Node | None = None
        self._results: dict[tree.Node, set[tuple[SeenForm, ...]]] = defaultdict(set)
        self._inputs: dict[tuple[tree.Node, str], set[SeenForm]] = defaultdict(set)
        self._characters: dict[tree.Node, set[str]] = defaultdict(set)
        self._first_columns: dict[tree.Node, set[str]] = defaultdict(set)
        self._outermost_statements: set[st.Statement] = set()
        self._function_starting_at: dict[st.Statement, st.FunctionDefinition] = {}
        self._part_of: dict[st.Statement, str] = {}
        self._owner_of: dict[st.Statement, str] = {}
        self._loads: set[st.Statement] = set()
        self._before: dict[st.Statement, Any] = {}

    def counts(self, node: tree.Node) -> set[int]:
        """How many values a node gave. It is empty if the node never ran."""
        return {len(forms) for forms in self._results.get(node, ())}

    def forms(self, node: tree.Node, position: int = 0) -> set[SeenForm]:
        results = self._results.get(node, ())
        return {forms[position] for forms in results if position < len(forms)}

    def first_column(self, *nodes: tree.Node) -> str:
        """The name of the first variable of the tables that nodes gave, or "" if it varied."""
        names = {name for node in nodes for name in self._first_columns.get(node, ())}
        return names.pop() if len(names) == 1 else ""

    def computed_characters(self, *nodes: tree.Node) -> frozenset[str]:
        """The characters of the text that variables and functions gave within these nodes."""
        chains = [it for it in tree.walk(*nodes) if isinstance(it, tree.Name | tree.Access)]
        return frozenset().union(*(self._characters.get(each, ()) for each in chains))

    def input_forms(self, function: tree.Node, name: str) -> set[SeenForm]:
        """What a named or an anonymous function was given for one of its inputs."""
        if not isinstance(function, tree.Function):
            return self._inputs.get((function, name), set())
        uses = [each for each in tree.walk(function.body) if getattr(each, "name", "") == name]
        return {form for each in uses for form in self.forms(each)}

    def loaded(self, file: RunningFile, parsed: st.ParsedFile) -> None:
        if not self.files:
            self._count_pieces()
            main = parsed.main_function
            self._outermost_statements = set(main.body if main else parsed.statements)
        self.files.append(file)
        for node in tree.walk(*parsed.statements):
            if isinstance(node, st.FunctionDefinition):
                code = [each for each in node.body if is_code(each)]
                self._function_starting_at.update(dict.fromkeys(code[:1], node))
            elif isinstance(node, st.Assignment) and isinstance(node.targets[0], tree.Apply):
                self._part_of[node] = root_name(node.targets[0])
            elif isinstance(node, st.Assignment) and isinstance(node.targets[0], tree.Dot):
                self._owner_of[node] = root_name(node.targets[0])
            elif isinstance(node, st.ExpressionStatement) and root_name(node.expression) == "load":
                self._loads.add(node)

    def evaluated(self, node: tree.Node, values: Sequence[Value]) -> None:
        if len(values) == 1 and type(values[0]) is np.float64:
            self._results[node].add(_ONE_NUMBER)
        else:
            self._results[node].add(tuple(map(form_of, values[:_MOST_LISTED])))
            if len(values) == 1 and isinstance(values[0], str | StringArray):
                self._characters[node].update(text_or_none(values[0]) or "")
            elif len(values) == 1 and form_of(values[0]).element == "texts":
                self._characters[node].update(*values[0].items.flat)
            elif len(values) == 1 and isinstance(values[0], Table):
                self._first_columns[node].add(next(iter(values[0]), ""))

    def _count_pieces(self) -> None:
        session = current_session()
        write = session.write

        def count_and_write(text: str) -> None:
            self._piece_count += 1
            write(text)

        session.write = count_and_write

    def called(self, node: tree.Node, name: str) -> None:
        self.calls[node] = name
        self._last_call = node

    def follows_text(self, node: tree.Node) -> bool:
        call = self._last_call
        if call is None or self.calls[call] != "inline" or not isinstance(node, tree.Function):
            return False
        return self.formulas.setdefault(call, node) is node

    def started(self, statement: st.Statement, variables: Variables) -> None:
        self.ran.add(statement)
        if statement in self._outermost_statements:
            # A simple statement that fails has changed nothing, so it needs no copy.
            is_simple = isinstance(statement, st.Assignment)
            self.outermost = (statement, variables if is_simple else dict(variables))
            self.pieces_before = self._piece_count
        if statement in self._function_starting_at:
            function = self._function_starting_at[statement]
            for name in variables.keys() & function.inputs:
                self._inputs[function, name].add(form_of(variables[name]))
        if statement in self._part_of:
            self._before[statement] = _layout_of(variables.get(self._part_of[statement]))
        elif statement in self._owner_of:
            owner = variables.get(self._owner_of[statement])
            self.owners[statement].add(getattr(owner, "class_name", ""))
        elif statement in self._loads:
            self._before[statement] = dict(variables)

    def finished(self, statement: st.Statement, variables: Variables) -> None:
        if statement in self._part_of:
            if _layout_of(variables.get(self._part_of[statement])) != self._before[statement]:
                self.resized.add(statement)
        elif statement in self._loads:
            made = self.brought_in.setdefault(statement, {})
            for name, value in variables.items():
                if self._before[statement].get(name) is not value:
                    made.setdefault(name, set()).add(form_of(value))
        elif isinstance(statement, st.For):
            self.idle_loops.discard(statement)
            if is_brackets(variables.get(statement.variable.name)):
                self.idle_loops.add(statement)


def _layout_of(value: Value | None) -> Any:
    return (value.shape, value.dtype) if isinstance(value, np.ndarray | np.generic) else None


def is_code(statement: st.Statement) -> bool:
    """Whether a statement is run in its turn."""
    others = (st.Comment, st.BlankLines, st.FunctionDefinition, st.ArgumentsBlock)
    return not isinstance(statement, others)


def root_name(node: tree.Node) -> str:
    """The name that a chain starts with, or "" for any other node."""
    root, _ = tree.chain_of(node)
    return root.name if isinstance(root, tree.Name) else ""
