"""Watching a script for what a comparison needs: lines, printed text, and what cannot repeat."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from regress_compat._containers.structs import Struct
from regress_compat._language import tree
from regress_compat._language.script import statements as st
from regress_compat._runtime.frames import CallStack, CodePlace, RunningFile, Variables
from regress_compat._runtime.session import Session
from regress_compat._scripts.checking.comparing.plain import NotComparable, Plain, plain_python
from regress_compat._scripts.checking.comparing.printed import PrintedPiece
from regress_compat._scripts.checking.comparing.rows import plain_rows
from regress_compat._scripts.observer import ScriptObserver
from regress_compat._values.forms import Value

_FROM_CLOCK = NotComparable("a time from the clock")
_FILE_IDENTIFIER = NotComparable("a file identifier")

_CLOCK_FUNCTIONS = ("tic", "toc", "clock", "cputime")
_SEEDING_FUNCTIONS = ("rng", "rand", "randn")


@dataclass(slots=True)
class RunningStatement:
    """A statement that has started. `before` has the workspace if it loads variables."""

    statement: st.Statement
    unrepeatable: NotComparable | None = None
    before: Variables | None = None


class RunWatcher(ScriptObserver):
    """It passes all that it hears on to another observer.

    Attributes
    ----------
    file, parsed
        The script itself.
    function_names
        The functions that it and the files that it called define.
    running
        The statements that have started and not finished, outermost first.
    line_of
        The line that last set each variable, in the order in which that happened.
    seeds
        As in `PythonJob`.
    """

    watches_steps = True

    def __init__(self, session: Session, other: ScriptObserver | None = None) -> None:
        self.file: RunningFile | None = None
        self.parsed: st.ParsedFile | None = None
        self.function_names: set[str] = set()
        self.line_of: dict[str, int] = {}
        self.pieces: list[PrintedPiece] = []
        self.seeds: list[int | None] = []
        self.workspace = session.variables
        self._stack = session.state(CallStack)
        self._other = other or ScriptObserver()
        self.running: list[RunningStatement] = []
        self._position = 0
        self._left_out: dict[int, NotComparable] = {}
        self._kept_alive: list[Value] = []
        self._watches_seeds = False
        self._about_to_show: Value | None = None

    @property
    def line(self) -> int:
        """The line of the script itself that is running, whatever it has called."""
        return self.file.line_of(self._position) if self.file else 0

    def plain(self, value: Value) -> Plain:
        return plain_python(value, self._left_out)

    def write(self, text: str) -> None:
        rows = "" if self._about_to_show is None else plain_rows(self._about_to_show, text)
        self._about_to_show = None
        self.pieces.append(PrintedPiece(text, self.line, self._is_timed(), rows))

    def before_disp(self, value: Value) -> None:
        self._about_to_show = value

    def assigned(self, name: str, statement: st.Statement) -> None:
        """A statement has set one of the script's own variables."""
        self.line_of.pop(name, None)
        self.line_of[name] = self.line

    def loaded(self, file: RunningFile, parsed: st.ParsedFile) -> None:
        if self.file is None:
            self.file = file
            self.parsed = parsed
        self.function_names.update(
            each.name for each in parsed.statements if isinstance(each, st.FunctionDefinition)
        )
        self._other.loaded(file, parsed)

    def printed(self, name: str, value: Value, place: CodePlace) -> None:
        self._about_to_show = value
        self._other.printed(name, value, place)

    def evaluated(self, node: tree.Node, values: Sequence[Value]) -> None:
        if self._left_out and self.running:
            self._follow_clock(node, values)
        self._other.evaluated(node, values)

    def follows_text(self, node: tree.Node) -> bool:
        return self._other.follows_text(node)

    def called(self, node: tree.Node, name: str) -> None:
        running = self.running[-1] if self.running else None
        if running is not None and name in _CLOCK_FUNCTIONS:
            running.unrepeatable = _FROM_CLOCK
        elif running is not None and name == "fopen":
            running.unrepeatable = _FILE_IDENTIFIER
        elif running is not None and name == "load":
            running.before = dict(self.workspace)
        elif name in _SEEDING_FUNCTIONS and not self._watches_seeds:
            self._watch_seeds()
        self._other.called(node, name)

    def started(self, statement: st.Statement, variables: Variables) -> None:
        if not self._stack.callers:
            self._position = statement.position
        self.running.append(RunningStatement(statement))
        self._other.started(statement, variables)

    def finished(self, statement: st.Statement, variables: Variables) -> None:
        running = self.running.pop()
        while running.statement is not statement:  # Those that an error cut short.
            running = self.running.pop()
        if not self._stack.callers:
            self._position = statement.position
        if running.unrepeatable and isinstance(statement, st.Assignment):
            for target in statement.targets:
                self._leave_out(_holder_of(target, variables), running.unrepeatable)
        if variables is self.workspace:
            for name in _names_set_by(running, variables):
                self.assigned(name, statement)
        self._other.finished(statement, variables)

    def _is_timed(self) -> bool:
        return bool(self.running) and self.running[-1].unrepeatable is _FROM_CLOCK

    def _follow_clock(self, node: tree.Node, values: Sequence[Value]) -> None:
        """Whatever a statement computes from a time is a time too."""
        if any(self._left_out.get(id(value)) is _FROM_CLOCK for value in values):
            self.running[-1].unrepeatable = _FROM_CLOCK

    def _leave_out(self, value: Value, reason: NotComparable) -> None:
        # NumPy has one object for every true, and one for every false.
        if value is not None and not isinstance(value, np.bool_):
            self._left_out[id(value)] = reason
            self._kept_alive.append(value)

    def _watch_seeds(self) -> None:
        from regress_compat._calling.randomness import current_stream

        stream = current_stream()
        restart = stream.restart

        def restart_and_record(seed: int) -> None:
            nodes = tree.walk(self.running[-1].statement)
            words = [each.text.lower() for each in nodes if isinstance(each, tree.Quoted)]
            is_by_chance = "shuffle" in words or self._is_timed()
            self.seeds.append(seed if is_by_chance else None)
            restart(seed)

        vars(stream)["restart"] = restart_and_record
        self._watches_seeds = True


def _holder_of(target: tree.Node, variables: Variables) -> Value | None:
    """The variable that an assignment has set, or the field, as in `result.times(k) = toc`."""
    root, links = tree.chain_of(target)
    value = variables.get(root.name) if isinstance(root, tree.Name) else None
    for link in links:
        is_field = isinstance(link, tree.Dot) and isinstance(link.field, str)
        if not (is_field and isinstance(value, Struct)):
            break
        value = vars(value).get(vars(link)["field"])
    return value


def _names_set_by(running: RunningStatement, variables: Variables) -> list[str]:
    statement = running.statement
    if isinstance(statement, st.Assignment):
        roots = [tree.chain_of(target)[0] for target in statement.targets]
        return [root.name for root in roots if isinstance(root, tree.Name)]
    if isinstance(statement, st.For) and statement.variable.name in variables:
        return [statement.variable.name]
    if running.before is not None:
        return [name for name, value in variables.items() if value is not running.before.get(name)]
    return []
