"""Each value that a script gives its variables, with the line and the values that it came from."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, field
from itertools import count

from regress_compat._language import tree
from regress_compat._language.script import statements as st
from regress_compat._runtime.frames import CodePlace, Variables
from regress_compat._runtime.session import Session
from regress_compat._scripts.checking.child.messages import MOST_PASSES, MOST_VERSIONS
from regress_compat._scripts.checking.comparing.plain import Plain
from regress_compat._scripts.checking.watcher import RunWatcher
from regress_compat._values.forms import Value


@dataclass(eq=False)
class ScriptValue:
    """What a variable held after a statement, or after a whole loop.

    Attributes
    ----------
    time
        It orders the values as the script computed them. A loop's is that of its first pass.
    calls
        The functions that ran for it, at any depth.
    sources
        The values that it was computed from, or that decided whether it would be.
    inputs
        The variables that the statement read, if it can be run again with them.
    passes
        In a loop, its first values.
    """

    name: str
    time: int
    line: int
    statement: st.Statement
    value: Plain = None
    calls: set[str] = field(default_factory=set)
    sources: list[ScriptValue] = field(default_factory=list, repr=False)
    inputs: Variables | None = None
    passes: list[ScriptValue] = field(default_factory=list)
    is_shown: bool = False
    loop_end: int | None = None

    @property
    def is_from_loop(self) -> bool:
        return self.loop_end is not None

    @property
    def end_time(self) -> int:
        return self.time if self.loop_end is None else self.loop_end

    @property
    def is_counter(self) -> bool:
        return isinstance(self.statement, st.For)


class HistoryWatcher(RunWatcher):
    """After the run, `close` completes `history`, which lists each variable's values in order.

    `all_calls` has the name of every function that ran.
    """

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.history: dict[str, list[ScriptValue]] = defaultdict(list)
        self.all_calls: set[str] = set()
        self._clock = count()
        self._calls: set[str] = set()
        self._inputs: Variables | None = None
        self._sources: list[ScriptValue] = []
        self._reads: dict[st.Statement, tuple[str, ...]] = {}
        self._loop: st.Statement | None = None
        self._in_loop: dict[str, ScriptValue] = {}
        self._read_in_loop: dict[str, set[str]] = defaultdict(set)
        self._seen_in_loop: set[tuple[str, st.Statement]] = set()

    def called(self, node: tree.Node, name: str) -> None:
        self._calls.add(name)
        self.all_calls.add(name)
        super().called(node, name)

    def printed(self, name: str, value: Value, place: CodePlace) -> None:
        super().printed(name, value, place)
        if self.history.get(name) and value is self.workspace.get(name):
            self.history[name][-1].is_shown = True

    def started(self, statement: st.Statement, variables: Variables) -> None:
        super().started(statement, variables)
        if variables is not self.workspace:
            return
        if self._loop is not None and all(
            each.statement is not self._loop for each in self.running
        ):
            self._end_loop()
        if self._loop is None and isinstance(statement, st.For | st.While):
            self._loop = statement
        self._calls = set()
        self._inputs = None
        if isinstance(statement, st.Assignment) and self._is_worth_keeping(statement):
            reads = self._read_by(statement)
            self._inputs = {name: variables[name] for name in reads if name in variables}
        if self._loop is None:
            self._sources = self._latest(self._read_here(statement))

    def assigned(self, name: str, statement: st.Statement) -> None:
        super().assigned(name, statement)
        if self._loop is None:
            new = self._new_value(name, statement)
            new.sources = self._sources
            self._add(new)
            return

        if name not in self._in_loop:
            self._in_loop[name] = ScriptValue(name, next(self._clock), self.line, statement)
        whole = self._in_loop[name]
        if (name, statement) not in self._seen_in_loop:
            self._seen_in_loop.add((name, statement))
            self._read_in_loop[name].update(self._read_here(statement))
            whole.calls |= self._calls
            whole.line = self.line
            whole.statement = statement
        whole.inputs = self._inputs if statement is whole.statement else None
        if self._inputs is not None and len(whole.passes) < MOST_PASSES:
            whole.passes.append(self._new_value(name, statement))
            whole.passes[-1].value = self.plain(self.workspace[name])

    def close(self) -> None:
        self._end_loop()
        for name, value in self.workspace.items():
            # A function may have set a global variable since.
            if self.history.get(name):
                self.history[name][-1].value = self.plain(value)
        for name in set(self.workspace) - set(self.history) - {"ans"}:
            assert self.parsed is not None
            self._add(ScriptValue(name, next(self._clock), 0, self.parsed.statements[0]))

    def _is_worth_keeping(self, statement: st.Assignment) -> bool:
        """To keep an array is to make the next assignment to a part of it copy the whole."""
        for target in statement.targets:
            root, links = tree.chain_of(target)
            name = root.name if isinstance(root, tree.Name) else ""
            passes = self._in_loop[name].passes if name in self._in_loop else []
            if self._loop is not None and (links or len(passes) >= MOST_PASSES):
                return False
            if len(self.history.get(name, ())) >= MOST_VERSIONS:
                return False
        return True

    def _new_value(self, name: str, statement: st.Statement) -> ScriptValue:
        new = ScriptValue(name, next(self._clock), self.line, statement)
        new.calls = self._calls
        new.inputs = self._inputs
        new.is_shown = getattr(statement, "prints", False)
        return new

    def _add(self, new: ScriptValue) -> None:
        values = self.history[new.name]
        if len(values) >= MOST_VERSIONS:
            values.pop()  # `close` gives the last one its value.
        else:
            new.value = self.plain(self.workspace[new.name])
        values.append(new)

    def _end_loop(self) -> None:
        kept = {name: each for name, each in self._in_loop.items() if name in self.workspace}
        for name, whole in kept.items():
            reads = self._read_in_loop[name]
            whole.sources = self._latest(reads) + [kept[each] for each in reads if each in kept]
            whole.loop_end = next(self._clock)
        for whole in kept.values():
            self._add(whole)
        self._loop = None
        self._in_loop.clear()
        self._read_in_loop.clear()
        self._seen_in_loop.clear()

    def _latest(self, names: set[str]) -> list[ScriptValue]:
        return [self.history[name][-1] for name in sorted(names) if self.history.get(name)]

    def _read_here(self, statement: st.Statement) -> set[str]:
        """The names in a statement, and in the headings of the blocks around it."""
        statements = [statement, *[each.statement for each in self.running]]
        counters = {each.variable.name for each in statements if isinstance(each, st.For)}
        return {name for each in statements for name in self._read_by(each)} - counters

    def _read_by(self, statement: st.Statement) -> tuple[str, ...]:
        if statement not in self._reads:
            nodes = tree.walk(*_expressions_of(statement))
            self._reads[statement] = tuple({n.name for n in nodes if isinstance(n, tree.Name)})
        return self._reads[statement]


def _expressions_of(statement: st.Statement) -> list[tree.Node]:
    """What a statement itself evaluates, without the statements inside it."""
    match statement:
        case st.Assignment():
            parts = [each for each in statement.targets if isinstance(each, tree.Access)]
            return [statement.value, *parts]
        case st.If():
            return [branch.test for branch in statement.branches if branch.test]
    return [
        each
        for each in tree.children_of(statement)
        if not isinstance(each, st.Statement | st.Branch)
    ]
