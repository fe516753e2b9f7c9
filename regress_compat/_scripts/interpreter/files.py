"""A script's files, and what a name means in each.

A name that is no variable means the first of these that exists: a function of the same file, a
method of an argument, a file beside the script, a function of the library, one of the package.
"""

import os
import re
from bisect import bisect_left
from collections.abc import Collection, Sequence
from contextlib import suppress
from functools import cached_property, partial
from pathlib import Path

from regress_compat._errors import FileError
from regress_compat._files.text.encoding import decoded
from regress_compat._language import tree
from regress_compat._language.script import statements as st
from regress_compat._language.script.parser import normalised, parse_expression, parse_script
from regress_compat._language.source import SCRIPT, ScriptSyntaxError, SourceText
from regress_compat._names import MODULE_OF
from regress_compat._runtime.exceptions import RefusedError, ThrownError, give_warning
from regress_compat._runtime.frames import CallStack, CodePlace, SharedValues, Variables
from regress_compat._runtime.session import Session
from regress_compat._scripts.errors import as_sentence, error_at
from regress_compat._scripts.interpreter.argument_rules import compile_rules
from regress_compat._scripts.interpreter.assignments import Execute
from regress_compat._scripts.interpreter.expressions import ExpressionCompiler
from regress_compat._scripts.interpreter.functions import DefinedFunction, nested_call
from regress_compat._scripts.interpreter.library import library_function
from regress_compat._scripts.interpreter.statements import StatementCompiler
from regress_compat._scripts.interpreter.unknown import unknown_name
from regress_compat._scripts.observer import ScriptObserver
from regress_compat._scripts.refusals import ADVICE_OF, refusal
from regress_compat._values.forms import Value
from regress_compat._values.kinds import FunctionHandle, ScriptObject
from regress_compat.matlab._index import MODULE_OF_BUILTIN


class ScriptRun:
    """What the files of one run share."""

    def __init__(self, session: Session, observer: ScriptObserver) -> None:
        self.session = session
        self.observer = observer
        self.stack = session.state(CallStack)
        self.files: dict[Path | None, CodeFile] = {}
        self.folders: list[Path] = [session.folder] if session.folder else []
        self._listings: dict[Path, dict[str, Path]] = {}

    def load(self, path: Path) -> "CodeFile":
        if path not in self.files:
            self.files[path] = CodeFile(self, path, read_code(path), self.session.variables)
        return self.files[path]

    def listing(self, folder: Path) -> dict[str, Path]:
        """The .m files in a folder, by the name that calls each."""
        if folder not in self._listings:
            self._listings[folder] = {}
            with suppress(OSError):
                names = [name for name in os.listdir(folder) if name.endswith((".m", ".M"))]
                self._listings[folder] = {name[:-2]: folder / name for name in names}
        return self._listings[folder]


def read_code(path: Path) -> str:
    if path.suffix.lower() in (".mlx", ".mat", ".p", ".slx", ".fig"):
        raise FileError(f"{path.name} is not text. In MATLAB, save the code as a .m file.")
    if path.stat().st_size > 4 * SCRIPT.most_characters:
        raise FileError(f"{path.name} has over {SCRIPT.most_characters:,} characters, the limit.")
    return decoded(path.read_bytes())


class CodeFile:
    """A script or a function file. `frames.RunningFile` explains what the library uses of it."""

    def __init__(
        self, run: ScriptRun, path: Path | None, text: str, variables: Collection[str] = ()
    ) -> None:
        self.run = run
        self.path = path
        self.source = SourceText(normalised(text), SCRIPT)
        try:
            self.parsed = parse_script(text, variables)
        except ScriptSyntaxError as error:
            callers = [each for each in (run.stack.place, *reversed(run.stack.callers)) if each]
            places = [CodePlace(self, error.position), *callers]
            raise error_at(places, as_sentence(str(error))) from None
        self.statements = self.parsed.statements
        self.expressions = ExpressionCompiler(self)
        self.functions: dict[str, DefinedFunction] = {}
        self._parents: dict[st.FunctionDefinition, st.FunctionDefinition] = {}
        self._define(self.statements, None)
        self.found: dict[str, FunctionHandle | None] = {}
        run.observer.loaded(self, self.parsed)

    def _define(self, body: list[st.Statement], parent: st.FunctionDefinition | None) -> None:
        for each in body:
            if isinstance(each, st.FunctionDefinition):
                self.functions.setdefault(each.name, DefinedFunction(self, each))
                if parent is not None:
                    self._parents[each] = parent
                self._define(each.body, each)

    @property
    def name(self) -> str:
        return self.path.name if self.path else "the script"

    @cached_property
    def _line_breaks(self) -> list[int]:
        return [match.start() for match in re.finditer("\n", self.source.text)]

    def line_of(self, position: int) -> int:
        return bisect_left(self._line_breaks, position) + 1

    def excerpt(self, position: int) -> str:
        return self.source.excerpt(position)

    @property
    def main_function(self) -> DefinedFunction | None:
        definition = self.parsed.main_function
        return None if definition is None else self.functions[definition.name]

    @cached_property
    def script(self) -> Execute:
        """The statements outside the functions."""
        return StatementCompiler(self.expressions).block(self.statements)

    def compile_function(
        self,
        definition: st.FunctionDefinition,
        rules: Sequence[st.ArgumentRule],
        persistent: SharedValues,
    ) -> Execute:
        self.run.stack.place = CodePlace(self, definition.position)
        self._check_nested(definition)
        expressions = self.expressions.inside(definition.name, definition.inputs)
        body = StatementCompiler(expressions, persistent).block(definition.body)
        if not rules:
            return body
        check_arguments = compile_rules(expressions, rules)
        return lambda variables: check_arguments(variables) or body(variables)

    def _check_nested(self, definition: st.FunctionDefinition) -> None:
        """A nested function that shares no variable is as good as a local one."""
        used = {each.name for each in tree.walk(definition) if isinstance(each, tree.Name)}
        used -= {*definition.inputs, *definition.outputs}
        parent = self._parents.get(definition)
        while parent is not None:
            code = [each for each in parent.body if not isinstance(each, st.FunctionDefinition)]
            mentioned = {each.name for each in tree.walk(*code) if isinstance(each, tree.Name)}
            variables = st.assigned_names(*code) | (mentioned & st.assigned_names(definition))
            shared = sorted(used & (variables | {*parent.inputs, *parent.outputs}))
            if shared:
                raise RefusedError(
                    f"Nested functions that share variables are not supported: {definition.name} "
                    f"shares {', '.join(shared)} with {parent.name}. Move it after the end of "
                    f"{parent.name}, and pass them as arguments, as in @(x) f(x, {shared[0]})."
                )
            parent = self._parents.get(parent)

    def evaluate(self, text: str, variables: Variables) -> Value:
        place = self.run.stack.place
        try:
            node = parse_expression(text)
        except ScriptSyntaxError as error:
            raise ThrownError(f"In the text {text[:60]!r}: {error}") from None
        # Errors in this code are shown at the line that gave its text.
        for each in tree.walk(node):
            each.span = each.span._replace(caret=place.position if place else 0)
        compiler = ExpressionCompiler(self)
        if not self.run.observer.follows_text(node):
            compiler.watcher = None
        return compiler.value(node)(variables)

    def run_file(self, path: Path) -> None:
        self.run.load(path).call([], 0)

    def call(self, arguments: Sequence[Value], nargout: int) -> list[Value]:
        """Run the file, as another one that names it does."""
        main = self.main_function
        if main is not None:
            return main.call(arguments, nargout)
        if arguments or nargout:
            raise ThrownError(
                f"{self.name} is a script and not a function, so it takes no arguments and gives "
                "no value."
            )
        variables = self.run.session.variables
        nested_call(self.run.stack, lambda file, given: file.script(given), self, variables)
        return []

    def add_folders(self, folders: list[Path], at_end: bool) -> None:
        position = len(self.run.folders) if at_end else 1  # The script's own folder stays first.
        self.run.folders[position:position] = folders
        self._forget_functions()

    def remove_folders(self, folders: list[Path]) -> None:
        self.run.folders[1:] = [each for each in self.run.folders[1:] if each not in folders]
        self._forget_functions()

    def _forget_functions(self) -> None:
        for file in self.run.files.values():
            file.found.clear()

    def _folders(self) -> list[Path]:
        if self.path is None:
            return self.run.folders
        return [self.path.parent / "private", *self.run.folders, self.path.parent]

    def function_file(self, name: str) -> Path | None:
        listings = map(self.run.listing, self._folders())
        return next((listing[name] for listing in listings if name in listing), None)

    def own_names(self) -> list[str]:
        """The user's functions and scripts that can be called from here."""
        beside = [name for folder in self._folders() for name in self.run.listing(folder)]
        return [*self.functions, *beside]

    def may_know(self, name: str) -> bool:
        """Whether a name is listed anywhere. This imports and reads nothing."""
        is_listed = name in MODULE_OF_BUILTIN or name.partition(".")[0] in MODULE_OF
        return is_listed or name in self.functions or self.function_file(name) is not None

    def find(self, name: str) -> FunctionHandle | None:
        if name not in self.found:
            self.found[name] = self._look_up(name)
        return self.found[name]

    def _look_up(self, name: str) -> FunctionHandle | None:
        if name in self.functions:
            return self.functions[name].handle
        path = self.function_file(name)
        if path is None:
            return _provided_function(name)
        file = self.run.load(path)
        main = file.main_function
        if main is not None:
            return FunctionHandle(f"@{name}", main.call, main.handle.argument_count)
        return FunctionHandle(f"@{name}", partial(self._call_script, file, name))

    def _call_script(
        self, file: "CodeFile", name: str, arguments: Sequence[Value], nargout: int
    ) -> list[Value]:
        """A script that was saved as regress.m still means the function when it calls regress."""
        hidden = _provided_function(name) if arguments or nargout else None
        if hidden is None:
            return file.call(arguments, nargout)
        give_warning(
            f"{file.name} is a script with the name of the function {name}. The function is "
            "called here, but MATLAB would stop, so rename the file."
        )
        self.found[name] = hidden
        return hidden.call(arguments, nargout)

    def function_for(self, name: str, arguments: Sequence[Value]) -> FunctionHandle:
        """The function that a call means."""
        for argument in arguments:
            if isinstance(argument, ScriptObject) and name not in self.functions:
                method = argument.method(name)
                if method is not None:
                    return method
        function = self.found.get(name) or self.find(name)
        if function is not None:
            return function
        raise refusal(name) if name in ADVICE_OF else unknown_name(name, self)

    def handle(self, name: str) -> FunctionHandle:
        function = self.find(name)
        if function is not None and function is not library_function(name):
            return function

        def call(arguments: Sequence[Value], nargout: int) -> list[Value]:
            return self.function_for(name, arguments).call(arguments, nargout)

        return FunctionHandle(f"@{name}", call)


def _provided_function(name: str) -> FunctionHandle | None:
    """A function of the library, or else of the package."""
    function = library_function(name)
    module = MODULE_OF.get(name.partition(".")[0])
    # Those that run scripts or Python would do so outside this script's limits.
    if function is None and module and not module.startswith(("_scripts", "_verification")):
        from regress_compat._scripts.bridge import package_function

        return package_function(name)
    return function
