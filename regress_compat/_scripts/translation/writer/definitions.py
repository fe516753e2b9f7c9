"""`def`, for the functions of the script and of the files that it calls."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from regress_compat._language import tree
from regress_compat._language.script import statements as st
from regress_compat._language.syntax import IGNORED
from regress_compat._scripts.translation.code import PythonCode, as_floats, copied, listed
from regress_compat._scripts.translation.kinds import NOT_SET, VARYING, ValueKind
from regress_compat._scripts.translation.recording import is_code
from regress_compat._scripts.translation.writer.drawing import axes_at_start
from regress_compat._scripts.translation.writer.facts import Signature
from regress_compat._scripts.translation.writer.flow import HeldValue, joined_flows
from regress_compat._scripts.translation.writer.lines import WrittenLine
from regress_compat._scripts.translation.writer.names import parameter_names
from regress_compat._scripts.translation.writer.signatures import (
    note_results,
    reconcile,
    signatures_of,
)
from regress_compat._scripts.translation.writer.statements import RETURN, BlockWriter
from regress_compat._scripts.translation.writer.stores import StoreWriter

if TYPE_CHECKING:
    from regress_compat._scripts.translation.writer.program import ProgramWriter

_NOT_CALLED = "# Not checked: the run did not call this function."


def definition_lines(
    program: ProgramWriter, definition: st.FunctionDefinition
) -> list[WrittenLine]:
    signatures = signatures_of(program, definition)
    versions = []
    for signature in signatures:
        writer = DefinitionWriter(program, definition, signature)
        writer.scope.has_several_signatures = len(signatures) > 1
        versions.append(writer.lines())
    if any(each != versions[0] for each in versions):
        reconcile(program, definition, signatures)
    return versions[0]


class DefinitionWriter:
    """Writes a function for one signature."""

    def __init__(
        self, program: ProgramWriter, definition: st.FunctionDefinition, signature: Signature
    ) -> None:
        self.program = program
        self.definition = definition
        self.signature = signature
        key = (definition, tuple((kind.shape, kind.function) for kind in signature))
        self.scope = program.new_scope(
            program.functions.file_of[definition], definition.body, definition, key
        )
        self.block = BlockWriter(self.scope, depth=1)
        self.rules = [
            rule
            for block in definition.body
            if isinstance(block, st.ArgumentsBlock)
            for rule in block.body
            if isinstance(rule, st.ArgumentRule)
        ]

    def lines(self) -> list[WrittenLine]:
        definition = self.definition
        scope = self.scope
        block = self.block
        block.enter(definition)
        first = next((each for each in definition.body if is_code(each)), None)
        block.is_checked = first is None or first in self.program.recording.ran
        if not block.is_checked:
            self.program.note_unchecked(definition, scope.file)
            block.lines.append(WrittenLine(1, comment=_NOT_CALLED))

        # The help text stays at the top, above what the inputs need.
        remarks = definition.body[: definition.body.index(first)] if first else definition.body
        block.block([each for each in remarks if isinstance(each, st.Comment)])
        start = len(block.lines)
        scope.flow.axes = axes_at_start(self.program, definition)
        self._take_inputs()
        block.block(definition.body[len(remarks) :])
        block.enter(definition)
        ends_open = scope.flow.is_reached
        self.program.learnt.axes_after[definition] = joined_flows([scope.flow, *scope.exits]).axes
        scope.flow = joined_flows([scope.flow, *scope.exits])
        returning = self._returning()
        if ends_open and returning != RETURN:
            block.add(returning)

        body = [it._replace(code=returning) if it.code == RETURN else it for it in block.lines]
        codes = [line for line in body if line.code]
        if codes and codes[-1].code == RETURN and codes[-1].depth == 1:
            body.remove(codes.pop())
        assigned = {scope.shared[name] for name in scope.shared.keys() & scope.assigned}
        declared = sorted(assigned | scope.cleared_globals)
        if declared:
            body.insert(start, WrittenLine(1, f"global {listed(declared)}"))
        heading = f"def {self.program.functions.names[definition]}({self._parameters()}):"
        filler = [] if codes else [WrittenLine(1, "pass")]
        return [WrittenLine(0, heading, statement=definition), *body, *filler]

    def _inputs(self) -> list[str]:
        """Options that an `arguments` block names come as name-value pairs."""
        options = {rule.variable.name for rule in self.rules if rule.option}
        inputs = [name for name in self.definition.inputs if name not in options]
        return [*inputs, "varargin"] if options else inputs

    def _required_count(self) -> int:
        counts = self.program.known.fewest_arguments
        inputs = [name for name in self._inputs() if name != "varargin"]
        defaults = [it.variable.name for it in self.rules if it.default and not it.option]
        least = min(len(inputs) - len(defaults), counts.get(self.definition, len(inputs)))
        return 0 if "nargin" in self.scope.used and self.definition not in counts else least

    def _parameters(self) -> str:
        inputs = self._inputs()
        names = parameter_names(inputs, self.program.variable_names)
        for position in range(self._required_count(), len(names)):
            names[position] += "" if inputs[position] == "varargin" else "=None"
        if self.program.functions.counts_outputs(self.definition):
            names += ["nargout=1"] if "varargin" in inputs else ["*", "nargout=1"]
        return listed(names)

    def _take_inputs(self) -> None:
        scope = self.scope
        inputs = self._inputs()
        required = self._required_count()
        if "nargin" in scope.used:
            names = parameter_names(inputs, self.program.variable_names)
            self.block.add(f"nargin = {_argument_count(names, required)}")
        writer = StoreWriter(scope, self.definition)
        for position, name in enumerate(inputs):
            kind = self.signature[position] if position < len(self.signature) else NOT_SET
            if name == "varargin" and name in scope.used:
                writer.set_variable(name, PythonCode("exact.cells(varargin)", VARYING))
            elif name not in (IGNORED, "varargin"):
                writer.set_variable(name, self._own_copy(name, kind, position >= required))
                binding = scope.flow.variables[name]
                origins = binding.origins | {(self.definition, "")}
                scope.flow.variables[name] = HeldValue(binding.kind, origins, position >= required)
        for line in writer.lines:
            self.block.add(line)
        self._apply_rules()

    def _own_copy(self, name: str, kind: ValueKind, is_optional: bool) -> PythonCode:
        """An input that the function changes or gives back is copied."""
        code = PythonCode(self.scope.name_of(name), kind)
        is_changed = name in self.scope.changed or name in self.definition.outputs
        is_converted = (
            self.definition,
            name,
        ) in self.program.decisions.held_exactly and not kind.is_exact
        if is_optional and (is_converted or (is_changed and copied(code) is not code)):
            self.program.decisions.general_functions.add(self.definition)
        if not is_changed:
            return code
        return as_floats(code) if kind.element == "int" and kind.is_array else copied(code)

    def _apply_rules(self) -> None:
        """The defaults of an `arguments` block. Its checks are left to the caller's care."""
        scope = self.scope
        options = [rule for rule in self.rules if rule.option]
        for rule in self.rules:
            if rule.default is None or rule.option:
                continue
            self.block.add(f"if {scope.name_of(rule.variable.name)} is None:")
            before = scope.flow.copy()
            writer = StoreWriter(scope, rule)
            scope.statement = rule
            writer.set_variable(rule.variable.name, scope.expressions.value(rule.default))
            for line in writer.lines:
                self.block.add(f"\t{line}")
            scope.flow = joined_flows([before, scope.flow])
        if options:
            self.program.decisions.general_functions.add(self.definition)
            values = [f'"{it.option}": {self._default_text(it.default)}' for it in options]
            name = options[0].variable.name
            self.block.add(f"{scope.name_of(name)} = exact.options(varargin, {{{listed(values)}}})")
            scope.bind(name, VARYING)

    def _default_text(self, node: tree.Node | None) -> str:
        expressions = self.scope.expressions
        return "None" if node is None else expressions.argument(expressions.value(node))

    def _returning(self) -> str:
        scope = self.scope
        program = self.program
        codes = []
        for name in self.definition.outputs:
            scope.needs_none(name)
            code = scope.read(name) if scope.is_set(name) else PythonCode("None", VARYING)
            if name == "varargout":
                text = f'exact.contents({code}, ":")' if scope.is_set(name) else "()"
                code = PythonCode(text, VARYING, form="list")
            elif program.decisions.is_general(self.definition):
                code = scope.expressions.exact(code)
            codes.append(copied(code) if name in scope.shared else code)
        kinds = tuple(replace(each.kind, constant=None) for each in codes)
        note_results(program, self.definition, self.signature, kinds)
        if len(codes) == 1 and codes[0].form == "list":
            return f"return tuple({codes[0].text})"
        return f"return {listed(codes)}".rstrip()


def _argument_count(names: list[str], required: int) -> str:
    optional = [name for name in names[required:] if not name.startswith("*")]
    terms = [str(required)] if required or not names else []
    terms += [f"int({name} is not None)" for name in optional]
    return " + ".join([*terms, "len(varargin)"] if "*varargin" in names else terms)
