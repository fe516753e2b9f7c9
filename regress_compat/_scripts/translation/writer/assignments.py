"""`target = value`, and the statements that only call or print something."""

import re
from collections.abc import Sequence
from dataclasses import replace

from regress_compat._language import tree
from regress_compat._language.script import statements as st
from regress_compat._scripts.translation.code import (
    PythonCode,
    call,
    listed,
    quoted,
)
from regress_compat._scripts.translation.general import (
    attribute_or_none,
    output_of_exact,
)
from regress_compat._scripts.translation.idioms import files
from regress_compat._scripts.translation.idioms.files import with_local_name
from regress_compat._scripts.translation.idioms.rules import CallSite
from regress_compat._scripts.translation.idioms.showing import displayed
from regress_compat._scripts.translation.kinds import (
    ANY,
    TEXT,
    VARYING,
)
from regress_compat._scripts.translation.recording import kind_of, root_name
from regress_compat._scripts.translation.writer.chains import ChainWriter
from regress_compat._scripts.translation.writer.lists import empty_list
from regress_compat._scripts.translation.writer.scope import is_empty_brackets
from regress_compat._scripts.translation.writer.stores import StoreWriter


class AssignmentWriter(StoreWriter):
    """Writes one statement that has no block."""

    def assignment(self, statement: st.Assignment) -> None:
        targets = statement.targets
        is_listed = statement.has_brackets and any(map(self._may_take_several, targets))
        if is_listed:
            self._to_comma_lists(statement)
        elif len(targets) > 1:
            self._several(targets, self.expressions.value(statement.value, len(targets)))
        elif not isinstance(targets[0], tree.Ignored):
            is_deletion = is_empty_brackets(statement.value) and not statement.has_brackets
            value = empty_list(self.scope, statement) or self._first_value(statement.value)
            if value.form == "statements":  # A plot whose handle is never used.
                self.lines += value.text.splitlines()
            else:
                self.store(targets[0], value, is_deletion)
        else:
            self.lines.append(f"_ = {self.expressions.value(statement.value)}")
        if statement.prints:
            for name in filter(None, map(root_name, targets)):
                self.show(self.scope.read(name), name)

    def _first_value(self, node: tree.Node) -> PythonCode:
        """An assignment takes the first value of a comma list."""
        if self.program.recording.counts(node) <= {1}:
            return self.expressions.value(node)
        code = self.expressions.parts([node])[0]
        return PythonCode(f"{code.text}[0]", VARYING) if code.form == "list" else code

    def expression(self, statement: st.ExpressionStatement) -> None:
        """A variable alone is shown under its name. Any other value is `ans`."""
        node = statement.expression
        is_chain = isinstance(node, tree.Name | tree.Access)
        chain = ChainWriter(self.expressions, node) if is_chain else None
        if chain is not None and isinstance(node, tree.Name) and chain.is_variable():
            if statement.prints:
                self.show(self.scope.read(node.name), node.name)
            return
        code = chain.code(0, may_be_list=True) if chain else self.expressions.value(node)
        counts = self.program.recording.counts(node)
        if code.form == "list":
            shown = 'matlab.display(ans, "ans")' if statement.prints else "pass"
            self.lines += [f"for ans in {code.text}:", f"\t{shown}"]
            self.scope.bind("ans", VARYING)
        elif counts == {0} or not code.text or (not counts and code.kind == ANY and chain):
            self.lines += code.text.splitlines()
        elif counts == {0, 1} and statement.prints:
            self.lines.append(f"exact.show({code})")
        elif "ans" in self.scope.used or not (statement.prints or code.text.endswith(")")):
            self.set_variable("ans", code)
            if statement.prints:
                self.show(self.scope.read("ans"), "ans")
        elif statement.prints:
            self.show(code, "ans")
        else:
            self.lines.append(code.text)

    def show(self, code: PythonCode, name: str) -> None:
        if code.kind.element == "function":
            code = self.scope.functions.as_shown(code)
        self.lines.append(displayed(self.scope, code, name).text)

    def _several(self, targets: Sequence[tree.Node], call_code: PythonCode) -> None:
        """`[a, ~, c(2)] = f(x)`."""
        scope = self.scope
        if call_code.form == "each" and self._one_by_one(targets, call_code.parts):
            return
        forms = call_code.outputs or [(VARYING, "{}")] * len(targets)
        names = []
        for position, target in enumerate(targets, start=1):
            if not isinstance(target, tree.Name):
                is_kept = isinstance(target, tree.Access)
                names.append(scope.spare_name(f"output{position}") if is_kept else "_")
            elif scope.is_unread(target.name) or target.name in map(root_name, targets[position:]):
                names.append("_")
            else:
                names.append(scope.name_of(target.name))
        is_list = call_code.form == "list"
        self.lines.append(
            f"{listed(names)} = {call_code.text}" + (f"[:{len(names)}]" if is_list else "")
        )
        for target, name, (kind, template) in zip(targets, names, forms, strict=True):
            if name != "_":
                self.store(target, PythonCode(template.replace("{}", name), kind))

    def _one_by_one(self, targets: Sequence[tree.Node], values: Sequence[PythonCode]) -> bool:
        """A line for each output, unless one would change what another reads."""
        pairs = zip(targets, values, strict=True)
        kept = [(target, value) for target, value in pairs if not isinstance(target, tree.Ignored)]
        read = {name for value in values for name in re.findall(r"\w+", value.text)}
        names = [self.scope.name_of(root_name(target)) for target, _ in kept]
        are_names = len(kept) == 1 or all(isinstance(target, tree.Name) for target, _ in kept)
        changing = [name for name in names if name in read]
        if not are_names or len(set(names)) < len(names) or len(changing) > 1:
            return False
        for name, (target, value) in zip(names, kept, strict=True):
            if name not in changing:
                self.store(target, value)
        for name in changing:
            self.store(*kept[names.index(name)])
        return True

    def _may_take_several(self, target: tree.Node) -> bool:
        """Whether a target in square brackets is a comma list, as `c{1:2}` and `s.name` can be."""
        if not isinstance(target, tree.Braces | tree.Dot):
            return False
        assert isinstance(self.statement, st.Assignment)
        counts = self.program.recording.counts(self.statement.value)
        return counts != {len(self.statement.targets)} or len(self.statement.targets) == 1

    def _whole_part(self, target: tree.Node) -> str:
        return self.part(self.old_value(root_name(target)), tree.chain_of(target)[1])[0]

    def _to_comma_lists(self, statement: st.Assignment) -> None:
        """`[a, c{1:n}] = f(x)`, where the number of outputs is known only as it runs."""
        scope = self.scope
        counts = [
            f"{self._whole_part(each)}.count()" if isinstance(each, tree.Access) else "1"
            for each in statement.targets
        ]
        values = scope.spare_name("outputs")
        given = self.expressions.with_any_outputs(statement.value, " + ".join(counts))
        self.lines.append(f"{values} = exact.outputs({given})")
        for target in statement.targets:
            name = root_name(target)
            if isinstance(target, tree.Access):
                part = self._whole_part(target)
                self.set_variable(name, PythonCode(f"{part}.assign_each({values})", VARYING))
            elif name:
                self.set_variable(name, call("next", values, kind=VARYING))
            else:
                self.lines.append(f"next({values})")

    def loaded(self, statement: st.ExpressionStatement) -> None:
        """`load file`, which makes variables."""
        scope = self.scope
        made = self.program.recording.brought_in[statement]
        kinds = {name: kind_of(forms) for name, forms in made.items()}
        nodes = (
            statement.expression.arguments if isinstance(statement.expression, tree.Apply) else []
        )
        arguments = list(map(with_local_name, self.expressions.parts(nodes)))
        arguments = [each.of_kind(TEXT) if each.kind.is_text else each for each in arguments]
        code = files.loaded(CallSite("load", arguments, 1, list(kinds.values()), scope))
        if code.kind.element != "struct":
            self.set_variable(next(iter(kinds)), code)
            return
        holder = scope.spare_name("saved")
        self.lines.append(f"{holder} = {code}")
        for name, kind in kinds.items():
            is_attribute = attribute_or_none(name) == name
            text = f"{holder}.{name}" if is_attribute else f"vars({holder})[{quoted(name)}]"
            if code.form == "saved":
                text += {"scalar": ".item()", "row": ".ravel()", "column": ".ravel()"}.get(
                    kind.shape, ""
                )
                kind = replace(kind, is_python=kind.is_number)
            elif code.form != "flat":
                kind, template = output_of_exact(
                    VARYING if self.program.decisions.all_general else kind
                )
                text = template.replace("{}", text)
            self.set_variable(name, PythonCode(text, kind))
