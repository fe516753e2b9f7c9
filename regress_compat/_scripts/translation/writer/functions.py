"""Calls of the script's own functions, and anonymous functions."""

from __future__ import annotations

import itertools
from dataclasses import replace

from regress_compat._language import tree
from regress_compat._language.script import statements as st
from regress_compat._language.script.writing import written
from regress_compat._scripts.translation.code import (
    Precedence,
    PythonCode,
    as_floats,
    call,
    listed,
    quoted,
)
from regress_compat._scripts.translation.general import output_of_exact, trusted_kinds, with_outputs
from regress_compat._scripts.translation.idioms.plots.state import UNKNOWN_AXES
from regress_compat._scripts.translation.kinds import VARYING, ValueKind
from regress_compat._scripts.translation.writer.drawing import follow_call, note_axes_before
from regress_compat._scripts.translation.writer.facts import OwnFunction, Signature
from regress_compat._scripts.translation.writer.names import parameter_names, python_name
from regress_compat._scripts.translation.writer.scope import CodeScope
from regress_compat._scripts.translation.writer.signatures import (
    add_signature,
    as_matrix,
    merged_signature,
    note_results,
    reconcile,
    signatures_of,
    signatures_seen,
)


class FunctionWriter:
    def __init__(self, scope: CodeScope) -> None:
        self.scope = scope
        self.program = scope.program

    def own(self, name: str) -> PythonCode | None:
        """The script's own function of this name, if there is one."""
        definition = self.program.functions.named(name, self.scope.file)
        if definition is None:
            return None
        kind = ValueKind("function", function=definition)
        return PythonCode(self.program.functions.names[definition], kind)

    def named_handle(self, name: str) -> PythonCode:
        own = self.own(name)
        return own or PythonCode(f"exact.handle({quoted(name)})", literal=name, form="handle")

    def named_by_text(self, code: PythonCode) -> PythonCode:
        """The function that some text names, or else that text."""
        is_name = isinstance(code.literal, str) and code.kind.is_text
        return (self.own(str(code.literal)) if is_name else None) or code

    def _note_call(self, function: OwnFunction, signature: Signature) -> None:
        # The body must not depend on the value that one call happens to pass.
        kinds = tuple(replace(kind, constant=None) for kind in signature)
        add_signature(self.program.learnt.signatures.setdefault(function, []), kinds)
        fewest = self.program.learnt.fewest_arguments
        fewest[function] = min(len(kinds), fewest.get(function, len(kinds)))
        self.program.note_use(self.scope.statement, [(function, "")])

    def call(
        self, code: PythonCode, arguments: list[PythonCode], node: tree.Node, nargout: int
    ) -> PythonCode:
        function = code.kind.function
        assert isinstance(function, OwnFunction)
        program = self.program
        expressions = self.scope.expressions
        is_named = isinstance(function, st.FunctionDefinition)
        available = len(function.outputs) if isinstance(function, st.FunctionDefinition) else 1
        has_list = any(each.form == "list" for each in arguments)
        if has_list:
            program.learnt.fewest_arguments[function] = 0
        if has_list or (nargout > 1 and not is_named) or self.scope.is_general:
            program.decisions.general_functions.add(function)
        arguments = [self._as_input(function, k, each) for k, each in enumerate(arguments)]
        self._note_call(function, tuple(each.kind for each in arguments))
        if isinstance(function, st.FunctionDefinition):
            follow_call(self.scope, function)
        counts = expressions.recording.counts(node)
        count = nargout or int(counts == {1} or (not counts and available > 0))
        seen = expressions.seen(node, count)

        if program.decisions.is_general(function):
            texts = [expressions.exact(each) for each in arguments]
            kinds = trusted_kinds("", arguments, seen)
            forms = [output_of_exact(kind if kind.is_text else VARYING) for kind in kinds]
        else:
            texts = arguments
            results = self._results(function, tuple(each.kind for each in arguments)) or seen
            forms = [(kind, "{}") for kind in [*results, *[VARYING] * count][:count]]
        keywords = (
            [f"nargout={nargout}"]
            if program.functions.counts_outputs(function) and nargout != 1
            else []
        )
        text = call(code.atom, *texts, *keywords).text
        if not is_named or (available == 1 and not _has_varargout(function)):
            return with_outputs(text, forms)
        if count == 1:
            return with_outputs(f"{text}[0]", forms)
        is_whole = count == available and not _has_varargout(function)
        return with_outputs(text if is_whole or not count else f"{text}[:{count}]", forms)

    def _as_input(self, function: OwnFunction, position: int, code: PythonCode) -> PythonCode:
        kind = code.kind
        if kind.element == "int" and kind.is_array:
            code = as_floats(code)
        is_matrix = (function, position) in self.program.decisions.matrix_inputs
        if is_matrix and kind.is_vector and kind.shape == "row":
            return code.view("[None, :]", as_matrix(code.kind))
        return code

    def _results(self, function: OwnFunction, signature: Signature) -> Signature | None:
        for inputs, outputs in self.program.known.results.get(function, {}).items():
            if merged_signature(inputs, signature) is not None:
                return outputs
        return None

    def pass_on(self, code: PythonCode) -> None:
        """Note that a function is given to a fit or a solver, which calls it with 1-D vectors."""
        function = code.kind.function
        if not isinstance(function, OwnFunction):
            return
        self._note_unseen_calls(function)
        signatures = signatures_seen(self.program, function)
        if isinstance(function, st.FunctionDefinition) and len(function.outputs) != 1:
            self.program.decisions.general_statements.add(self.scope.statement)
        if self.program.decisions.is_general(function) and signatures:
            self.program.decisions.general_statements.add(self.scope.statement)
        for signature in signatures:
            self._note_call(function, signature)

    def _note_unseen_calls(self, function: OwnFunction) -> None:
        if isinstance(function, st.FunctionDefinition):
            note_axes_before(self.scope, function, UNKNOWN_AXES)

    def as_handle(self, code: PythonCode) -> PythonCode:
        """A function as an exact value. Any other code stays as it is."""
        function = code.kind.function
        if not isinstance(function, OwnFunction):
            return code
        program = self.program
        self._note_unseen_calls(function)
        signatures = signatures_seen(program, function)
        for signature in signatures:
            self._note_call(function, signature)
        results = [self._results(function, each) or () for each in signatures]
        orientation = _orientation(signatures, results)
        if orientation is None:
            program.decisions.general_functions.add(function)
        keywords = []
        if not program.decisions.is_general(function):
            rows = {k for each in signatures for k, kind in enumerate(each) if kind.shape == "row"}
            keywords += [f"takes_rows={sorted(rows)}"] if rows else []
            keywords += [orientation] if orientation else []
        return call("exact.function", code, quoted(handle_text(function)), *keywords)

    def as_shown(self, code: PythonCode) -> PythonCode:
        """A function as a value that is only printed."""
        assert isinstance(code.kind.function, OwnFunction)
        return call("exact.function", code, quoted(handle_text(code.kind.function)))

    def anonymous(self, node: tree.Function) -> PythonCode:
        """A lambda. Its `parts` are its parameters and its body, for a `def`."""
        program = self.program
        if self.scope.is_general or program.functions.counts_outputs(node):
            program.decisions.general_functions.add(node)
        signatures = signatures_of(program, node)
        had_several = self.scope.has_several_signatures
        self.scope.has_several_signatures |= len(signatures) > 1
        bodies = [self._body(node, signature) for signature in signatures]
        self.scope.has_several_signatures = had_several
        if len(set(bodies)) > 1:
            reconcile(program, node, signatures)
        names = parameter_names(node.arguments, program.variable_names)
        keywords = ["nargout=1"] if program.functions.counts_outputs(node) else []
        keywords += [f"{name}={name}" for name in self._captured(node)]
        star = ["*"] if keywords and "varargin" not in node.arguments else []
        parameters = listed([*names, *star, *keywords])
        return PythonCode(
            f"lambda {parameters}: {bodies[0]}" if parameters else f"lambda: {bodies[0]}",
            ValueKind("function", function=node),
            Precedence.LAMBDA,
            form="lambda",
            parts=(PythonCode(parameters), PythonCode(bodies[0])),
        )

    def of_formula(self, node: tree.Node, arguments: list[PythonCode]) -> PythonCode | None:
        """A lambda for `inline('...')`. Not if it is shown, for that is in another layout."""
        function = self.program.recording.formulas.get(node)
        is_written_out = all(isinstance(each.literal, str) for each in arguments)
        is_shown = getattr(self.scope.statement, "prints", False)
        if function is None or not is_written_out or is_shown or self.scope.is_general:
            return None
        # A formula does not see the script's variables, and a lambda would.
        names = {each.name for each in tree.walk(function.body) if isinstance(each, tree.Name)}
        is_closed = names.difference(function.arguments).isdisjoint(self.program.variable_names)
        return self.anonymous(function) if is_closed else None

    def _body(self, node: tree.Function, signature: Signature) -> str:
        scope = self.scope
        program = self.program
        outer = scope.given
        scope.given = dict(outer)
        for name, kind in itertools.zip_longest(node.arguments, signature[: len(node.arguments)]):
            text = (
                "exact.cells(varargin)"
                if name == "varargin"
                else python_name(name, program.variable_names)
            )
            scope.given[name] = PythonCode(text, kind or VARYING, shares=frozenset([name]))
        if program.functions.counts_outputs(node):
            code = PythonCode(scope.expressions.with_any_outputs(node.body, "nargout"), VARYING)
        else:
            code = scope.expressions.value(node.body)
        scope.given = outer

        if program.decisions.is_general(node):
            code = scope.expressions.exact(code)
        if code.shares and code.kind.is_array:
            code = code.then(".copy()", code.kind)
        note_results(program, node, signature, (replace(code.kind, constant=None),))
        return code.text

    def _captured(self, node: tree.Function) -> list[str]:
        """The variables whose present values must be kept, since they may change later."""
        scope = self.scope
        used = [each.name for each in tree.walk(node.body) if isinstance(each, tree.Name)]
        names = []
        for name in dict.fromkeys(used):
            if name in node.arguments or name in scope.given or not scope.is_set(name):
                continue
            is_later = any(
                each.span.stop > node.span.start for each in scope.assigned.get(name, ())
            )
            is_in_loop = any(name in loop.assigned for loop in scope.loops)
            if is_later or is_in_loop or name in scope.shared or self.program.runs_scripts:
                names.append(scope.name_of(name))
                if name in scope.changed:
                    self.program.decisions.captured.add((scope.definition, name))
        return names


def _orientation(signatures: list[Signature], results: list[Signature]) -> str | None:
    """The keyword that tells `exact.function` when a 1-D result is a row, or None if none can."""
    outputs = [kind for each in results for kind in each]
    shapes = {kind.shape for kind in outputs}
    if not signatures or any(not (kind.is_exact or kind.is_vector) for kind in outputs):
        return None
    if "row" not in shapes:
        return ""
    if not shapes & {"column", "any"}:
        return "gives_rows=True"
    for position in range(min(map(len, signatures))):
        if all(
            (kind.shape == "row") == (inputs[position].shape == "row")
            for inputs, kinds in zip(signatures, results, strict=True)
            for kind in kinds
            if kind.shape != "scalar"
        ):
            return f"lies_like={position}"
    return None


def _has_varargout(function: OwnFunction) -> bool:
    return isinstance(function, st.FunctionDefinition) and "varargout" in function.outputs


def handle_text(function: OwnFunction) -> str:
    return written(function) if isinstance(function, tree.Function) else f"@{function.name}"
