"""The whole file. It is written again and again, until what is known of it settles."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from itertools import takewhile
from typing import NamedTuple

from regress_compat._language import tree
from regress_compat._language.script import statements as st
from regress_compat._scripts.interpreter.files import CodeFile
from regress_compat._scripts.translation.code import PythonCode, quoted
from regress_compat._scripts.translation.idioms.plots.labels import FONT_SETTINGS
from regress_compat._scripts.translation.idioms.streams import RANDOM, SEED_SETTING
from regress_compat._scripts.translation.kinds import ValueKind
from regress_compat._scripts.translation.recording import Recording
from regress_compat._scripts.translation.writer.assignments import AssignmentWriter
from regress_compat._scripts.translation.writer.definitions import definition_lines
from regress_compat._scripts.translation.writer.expressions import ExpressionWriter
from regress_compat._scripts.translation.writer.facts import Decisions, Facts
from regress_compat._scripts.translation.writer.flow import Origin
from regress_compat._scripts.translation.writer.functions import FunctionWriter
from regress_compat._scripts.translation.writer.lines import (
    BLANK,
    WrittenLine,
    comment_lines,
    without_idle_formats,
)
from regress_compat._scripts.translation.writer.own_functions import OwnFunctions
from regress_compat._scripts.translation.writer.scope import CodeScope
from regress_compat._scripts.translation.writer.statements import BlockWriter

_MOST_PASSES = 60
"""After so many, every statement gets the general form, which settles at once."""


class UncheckedPlace(NamedTuple):
    file: str
    line: int


class ProgramWriter:
    """Writes the statements of a script that ran, with the functions that they call.

    Attributes
    ----------
    known, learnt
        The facts from the pass before, and from this one.
    literals
        The code for each matrix of numbers, which is made only once.
    sources
        The statements and functions from which each statement takes its values.
    overwritten
        Each `x = []` after which x is made anew, and each function that a model has as text.
        These are left out, unless something else reads them.
    open_scripts
        The script, and the other scripts within it that are being written.
    has_window
        Whether one of the package's windows may be open by now, beside pyplot's figures.
    own_states
        The random numbers or the stopwatch, if the code has Python's own.
    is_seeded, needs_seed
        Whether the script has set a seed by now, and whether it may draw a number before that.
    """

    def __init__(self, recording: Recording, body: Sequence[st.Statement]) -> None:
        self.recording = recording
        self.file: CodeFile = recording.files[0]
        self.body = body
        self.decisions = Decisions()
        self.literals: dict[tree.Node, PythonCode] = {}
        statements = [each for file in recording.files for each in file.statements]
        self.variable_names = st.assigned_names(*statements)
        self.variable_names.update(*recording.brought_in.values())
        self.runs_scripts = any(file.main_function is None for file in recording.files[1:])
        words = {it.text.lower() for it in tree.walk(*statements) if isinstance(it, tree.Quoted)}
        self.may_print_compactly = "compact" in words
        self.may_catch = any(isinstance(each, st.Try) for each in tree.walk(*statements))
        self.known = Facts()
        self._start_pass()

    def _start_pass(self) -> None:
        self.learnt = Facts()
        self.functions = OwnFunctions(self.recording, self.variable_names)
        self.sources: dict[tree.Node | None, set[tree.Node]] = defaultdict(set)
        self.unchecked: dict[tree.Node, UncheckedPlace] = {}
        self.start_as_brackets: dict[str, str] = {}
        self.open_scripts = [self.file]
        self.figure_names: set[str] = set()
        self.overwritten: set[tree.Node] = set()
        self.draws = False
        self.has_window = False
        self.needs_font = False
        self.own_states: set[str] = set()
        self.is_seeded = False
        self.needs_seed = False

    def lines(self) -> list[WrittenLine]:
        self.known = Facts()
        for count in range(2 * _MOST_PASSES):
            self.decisions.all_general |= count >= _MOST_PASSES
            decision_count = self.decisions.count()
            self._start_pass()
            lines = self._written_once()
            if self.decisions.count() > decision_count:
                # A decision changes how values are held, so what was found before it is void.
                self.known = Facts()
            elif self.learnt != self.known:
                self.known = self.learnt
            else:
                break
        return without_idle_formats(self._without_overwritten(lines))

    def _without_overwritten(self, lines: list[WrittenLine]) -> list[WrittenLine]:
        unread = self.overwritten.difference(*self.sources.values())
        return [
            WrittenLine(line.depth, comment=line.comment) if line.statement in unread else line
            for line in lines
            if line.statement not in unread or line.comment
        ]

    def new_scope(
        self,
        file: CodeFile,
        body: Sequence[st.Statement],
        definition: st.FunctionDefinition | None = None,
        key: Hashable = None,
    ) -> CodeScope:
        scope = CodeScope(self, file, body, definition, key)
        scope.expressions = ExpressionWriter(scope)
        scope.functions = FunctionWriter(scope)
        return scope

    def note_use(self, statement: st.Statement | None, origins: Iterable[Origin]) -> None:
        self.sources[statement].update(node for node, _ in origins)

    def note_inlined(self, statement: st.Statement | None, function: tree.Function) -> None:
        """A statement has the text of `f = @(x) ...`, and so does not read f."""
        sources = self.sources[statement]
        made = {each for each in sources if getattr(each, "value", None) is function}
        sources -= made
        self.overwritten |= made.intersection(self.body)

    def note_unchecked(self, node: tree.Node, file: CodeFile) -> None:
        self.unchecked[node] = UncheckedPlace(file.name, file.line_of(node.span.start))

    def _written_once(self) -> list[WrittenLine]:
        self.script = self.new_scope(self.file, self.body)
        block = BlockWriter(self.script)
        definitions = [each for each in self.body if isinstance(each, st.FunctionDefinition)]
        moved = {
            each for definition in definitions for each in _remarks_above(definition, self.body)
        }
        block.block([each for each in self.body if each not in moved])
        self._show_output(block)
        code = block.lines
        while code and code[-1].is_blank:
            code.pop()
        settings = self._functions()
        if self.draws and self.script.flow.is_reached:
            is_apart = code[-1].depth or not code[-1].code
            code += [*[BLANK] * bool(is_apart), WrittenLine(0, "plt.show()")]

        empties = self.start_as_brackets.items()
        settings[:0] = [WrittenLine(0, f"{name} = {text}") for name, text in empties]
        if self.needs_seed and RANDOM in self.own_states:
            settings[:0] = [WrittenLine(0, *SEED_SETTING), BLANK]
        if self.needs_font:
            settings[:0] = [*[WrittenLine(0, *each) for each in FONT_SETTINGS], BLANK]
        # The comments that open the script stay at the top, unless they are about its first line.
        opening = list(takewhile(lambda line: not line.code, code))
        while opening and not opening[-1].is_blank:
            opening.pop()
        return [*opening, *settings, BLANK, *code[len(opening) :]]

    def _show_output(self, block: BlockWriter) -> None:
        """A function file that is run prints its first output."""
        main = self.file.parsed.main_function
        has_ended = main is not None and self.body is main.body
        if main is not None and has_ended and main.outputs and self.script.is_set(main.outputs[0]):
            block.enter(main)
            writer = AssignmentWriter(self.script, main)
            writer.show(self.script.read(main.outputs[0]), "ans")
            block.add(writer.lines[0])

    def _functions(self) -> list[WrittenLine]:
        """Each function that is named, that ran, or that the script's own file holds."""
        functions = self.functions
        main = self.file.parsed.main_function
        is_inlined = main is not None and functions.has_run(main)
        lines: list[WrittenLine] = []
        named_by_text = []
        done = 0
        while True:
            if done == len(functions.names):
                for definition, file in functions.not_asked_for():
                    is_wanted = file is self.file or functions.has_run(definition)
                    if is_wanted and not (definition is main and is_inlined):
                        functions.add(definition, file, definition.name)
                        named_by_text += [definition] if functions.has_run(definition) else []
                        break
            if done == len(functions.names):
                return [*lines, *map(self._registering, named_by_text)]
            definition = list(functions.names)[done]
            for remark in _remarks_above(definition, functions.file_of[definition].statements):
                lines += comment_lines(remark, 0)
            lines += definition_lines(self, definition)
            done += 1

    def _registering(self, definition: st.FunctionDefinition) -> WrittenLine:
        """A function that ran although no code names it was called by its name as text."""
        kind = ValueKind("function", function=definition)
        handle = self.script.functions.as_handle(PythonCode(self.functions.names[definition], kind))
        return WrittenLine(0, f"exact.register({quoted(definition.name)}, {handle})")


def _remarks_above(statement: st.Statement, body: Sequence[st.Statement]) -> list[st.Comment]:
    """The comments that stand directly above a statement."""
    remarks: list[st.Comment] = []
    for each in reversed(body[: body.index(statement)] if statement in body else []):
        if not isinstance(each, st.Comment) or each.kind in ("inner", "trailing"):
            break
        remarks.insert(0, each)
    return remarks
