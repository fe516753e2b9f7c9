"""Giving a value to a variable, or to a part of one."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from regress_compat._language import tree
from regress_compat._language.script import statements as st
from regress_compat._language.script.writing import written
from regress_compat._scripts.translation.code import (
    PythonCode,
    as_floats,
    bare,
    call,
    copied,
    listed,
    quoted,
)
from regress_compat._scripts.translation.general import (
    as_subscript,
    attribute_or_none,
)
from regress_compat._scripts.translation.idioms import growth, indexing, tables
from regress_compat._scripts.translation.kinds import (
    NOT_SET,
    VARYING,
    ValueKind,
    joined_least,
    whole_number,
)
from regress_compat._scripts.translation.recording import root_name
from regress_compat._scripts.translation.writer.chains import end_of, subscripts_in
from regress_compat._scripts.translation.writer.lists import appended
from regress_compat._scripts.translation.writer.properties import property_line
from regress_compat._scripts.translation.writer.scope import CodeScope


class StoreWriter:
    """Writes the stores of one statement. `lines` gets their code."""

    def __init__(self, scope: CodeScope, statement: st.Statement) -> None:
        self.scope = scope
        self.statement = statement
        self.expressions = scope.expressions
        self.program = scope.program
        self.lines: list[str] = []

    def store(self, target: tree.Node, value: PythonCode, is_deletion: bool = False) -> None:
        name = root_name(target)
        if isinstance(target, tree.Name):
            self.set_variable(name, value)
        else:
            self._store_in_part(name, target, value, is_deletion)
        kind = self.scope.binding(name).kind
        is_hidden = self.expressions.may_be_complex and (kind is None or kind.hides_complex)
        # A later statement, or another path, may leave such numbers in an exact value.
        if is_hidden or (kind is not None and kind.is_ever_complex):
            self.scope.decisions.hiding_complex.add((self.scope.definition, name))

    def _store_in_part(
        self, name: str, target: tree.Node, value: PythonCode, is_deletion: bool
    ) -> None:
        is_plain = isinstance(target, tree.Access) and isinstance(target.target, tree.Name)
        is_plain = is_plain and not self.scope.is_general
        is_done = False
        line = property_line(self.scope, target, value)
        if line is not None:
            self.lines.append(line)
            return
        if self.statement in self.scope.collecting:
            is_done = self._add_row(name, value)
        elif is_plain and isinstance(target, tree.Apply):
            is_done = self._set_elements(name, target, value, is_deletion)
        elif is_plain and isinstance(target, tree.Braces) and not is_deletion:
            is_done = self.statement in self.scope.appending and self._add_item(name, value)
        elif is_plain and isinstance(target, tree.Dot) and isinstance(target.field, str):
            is_done = self._set_column(name, target.field, value)
            is_done = is_done or self._set_field(name, target.field, value)
        elif not self.scope.is_general:
            is_done = self._set_within_field(name, target, value, is_deletion)
        if not is_done:
            self._set_part(name, target, value, is_deletion)

    def set_variable(self, name: str, value: PythonCode) -> None:
        scope = self.scope
        if (self.statement, name) in self.program.decisions.held_exactly:
            value = self.expressions.exact(value)
            value = value if value.kind.is_exact else value.of_kind(VARYING)
        value = self._as_stored(name, value)
        target = scope.name_of(name)
        if value.form == "lambda":
            parameters, body = value.parts
            self.lines += [f"def {target}({parameters}):", f"\treturn {body}"]
        elif value.text != target:
            self.lines.append(self._augmented(target, value) or f"{target} = {value}")
        scope.bind(name, value.kind)

    def _augmented(self, target: str, value: PythonCode) -> str | None:
        """`k += 1`. On an array that would change it in place."""
        sign, _, rest = value.text.removeprefix(f"{target} ").partition(" ")
        is_one_step = rest.replace(".", "").replace("_", "").isalnum() and sign in "+-*/"
        is_own = value.text.startswith(f"{target} ") and value.kind.is_number
        return f"{target} {sign}= {rest}" if is_own and is_one_step else None

    def _as_stored(self, name: str, value: PythonCode) -> PythonCode:
        """A value that the variable can keep: its own copy if need be, and floats if need be."""
        scope = self.scope
        kind = value.kind
        if kind.element == "int" and kind.is_array:
            is_data = value.form in ("range", "listed", "rows") and name not in scope.in_subscripts
            if is_data or name in scope.changed or kind.is_matrix:
                return as_floats(value)
        may_be_int = kind.is_number and (kind.element == "int" or kind.is_python)
        if may_be_int and self._may_grow_without_limit(value):
            scope.decisions.held_as_floats.add((scope.definition, name))
        is_whole = kind.is_number and kind.element == "int"
        if is_whole and (scope.definition, name) in scope.decisions.held_as_floats:
            return as_floats(value)
        if not value.is_typical and kind.element == "any":
            value = value.of_kind(VARYING)
        is_output = scope.definition is not None and name in scope.definition.outputs
        is_kept = name in scope.changed or is_output or name in scope.shared
        others = value.shares - {name}
        if kind.shape == "options" and others:  # Two variables hold these, so neither changes them.
            scope.decisions.captured |= {(scope.definition, each) for each in (name, *others)}
        return copied(value) if (others and is_kept) or others & scope.changed else value

    def _may_grow_without_limit(self, value: PythonCode) -> bool:
        """Whether a whole number may pass 2^53, beyond which Python's ints are more exact."""
        scope = self.scope
        statement = self.statement
        if not isinstance(statement, st.Assignment) or value.literal is not None:
            return False
        names = [each.name for each in tree.walk(statement.value) if isinstance(each, tree.Name)]
        if scope.definition is not None and scope.definition.name in names:
            return True
        loops = [loop.statement for loop in scope.loops]
        counters = {loop.variable.name for loop in loops if isinstance(loop, st.For)}
        carried = {name for loop in scope.loops for name in loop.assigned} - counters
        count = sum(name in carried for name in names)
        is_own = any(root_name(target) in names for target in statement.targets)
        if "*" in value.text:
            return count > 1 or (count == 1 and is_own)
        return count > 1 and "+" in value.text

    def old_value(self, name: str) -> PythonCode:
        """What a variable holds before a part of it is assigned."""
        scope = self.scope
        if not scope.is_set(name):
            return PythonCode("None", NOT_SET)
        scope.needs_none(name)
        code = scope.read(name)
        return code.of_kind(NOT_SET) if scope.binding(name).kind == NOT_SET else code

    def _set_elements(
        self, name: str, target: tree.Apply, value: PythonCode, is_deletion: bool
    ) -> bool:
        scope = self.scope
        recording = self.program.recording
        is_known = self.statement in recording.ran or self.statement in scope.rewrites
        kept_size = is_known and self.statement not in recording.resized
        has_room = kept_size or self.statement in scope.made_room_for
        is_in_place = has_room and not is_deletion and scope.may_change_in_place(name)
        old = scope.read(name) if is_in_place and scope.is_set(name) else self.old_value(name)
        subscripts = subscripts_in(self.expressions, target, partial(end_of, self.expressions, old))
        if any(each.form == "list" for each in subscripts):
            return False
        if is_deletion:
            # Without its only element, a column is 1 × 0, which a 1-D array would not say.
            may_turn = old.kind.shape == "column" and old.kind.varies and len(subscripts) == 1
            if may_turn and name in scope.sized_in_2d:
                return False
            rest = indexing.deleted(old, subscripts)
            if rest is not None:
                self.set_variable(name, rest)
            return rest is not None

        if self.statement in scope.made_room_for and value.kind.may_be_complex:
            scope.decisions.filled_with_complex.add((scope.definition, name))
        if old.kind.is_matrix and self._may_go_beyond(name, target, subscripts):
            is_in_place = self.statement in scope.made_room_for
        is_real = kept_size and not (self.expressions.may_be_complex or value.form == "list")
        if is_in_place and is_real and value.kind.element == "any":
            value = indexing.as_filling(old, subscripts, value) or value
        line = indexing.assigned(old, subscripts, value) if is_in_place else None
        if line is not None:
            self.lines.append(line)
            kind = replace(old.kind, least=joined_least(old.kind.least, value.kind.least), marks="")
            scope.bind(name, kind, scope.binding(name).origins)
            return True
        if not scope.is_set(name) and self._make_and_fill(name, subscripts, value):
            return True
        longer = growth.grown(old, subscripts, value, is_next=self.statement in scope.appending)
        longer = longer or self._with_new_lines(name, old, subscripts, value)
        places = list(map(written, target.arguments))
        if longer is None and len(places) == 2 and "end+1" in places:
            axis = places.index("end+1")
            longer = growth.extended(old, subscripts[1 - axis], value, axis)
        if longer is not None:
            self.set_variable(name, self._with_size_kept(old, longer))
        return longer is not None

    def _make_and_fill(
        self, name: str, subscripts: Sequence[PythonCode], value: PythonCode
    ) -> bool:
        """`rank(order) = 1:n`, where there is no such variable yet."""
        zeros = growth.zeros_for(subscripts)
        is_exact = (self.statement, name) in self.program.decisions.held_exactly
        if zeros is None or is_exact or name in self.scope.shared:
            return False
        line = indexing.assigned(
            PythonCode(self.scope.name_of(name), zeros.kind), subscripts, value
        )
        if line is not None:
            self.set_variable(name, zeros)
            self.lines.append(line)
        return line is not None

    def _may_go_beyond(
        self, name: str, target: tree.Apply, subscripts: Sequence[PythonCode]
    ) -> bool:
        """Whether a matrix is still being put together, and a place in it follows from the data."""
        scope = self.scope
        kinds = {each: scope.binding(each).kind for loop in scope.loops for each in loop.assigned}
        counters = {each for each, kind in kinds.items() if kind and kind.element == "int"}
        computed = [
            node
            for node, k in zip(target.arguments, subscripts, strict=True)
            if k.kind.is_number and k.kind.constant is None
        ]
        are_counted = all(counters & set(map(root_name, tree.walk(node))) for node in computed)
        origins = {node for node, _ in scope.binding(name).origins}
        return not are_counted and bool(origins & self.program.recording.resized)

    def _add_item(self, name: str, value: PythonCode) -> bool:
        """`c{k} = value`, where c is a list and k is known to be `end + 1`."""
        scope = self.scope
        is_ready = not scope.binding(name).may_be_unset
        added = appended(scope.read(name), value) if is_ready else None
        if added is None or not scope.may_change_in_place(name):
            return False
        line, kind = added
        self.lines.append(line)
        scope.bind(name, kind, scope.binding(name).origins)
        return True

    def _add_row(self, name: str, value: PythonCode) -> bool:
        """`A(k, :) = value`, where a list collects the rows. If it cannot, there is no list."""
        scope = self.scope
        is_row = value.kind.is_vector and value.kind.element != "bool" and not scope.is_general
        is_added = is_row and self._add_item(name, value)
        if not is_added:
            scope.decisions.held_exactly.add((scope.collecting[self.statement], name))
        return is_added

    def _with_new_lines(
        self, name: str, old: PythonCode, subscripts: Sequence[PythonCode], value: PythonCode
    ) -> PythonCode | None:
        """`A(3, :) = row`, where A is known to have two rows, and the same for columns."""
        scope = self.scope
        colons = [each.form == "colon" for each in subscripts]
        if colons not in ([False, True], [True, False]):
            return None
        axis = colons.index(False)
        held = scope.binding(name)
        sizes = [scope.lines_after.get(statement) for statement, _ in held.origins]
        if not scope.is_set(name) or (old.kind.is_empty and not held.may_be_unset):
            count = 0
        elif held.may_be_unset:
            return None
        elif old.kind.is_vector and old.kind.shape == ("row", "column")[axis]:
            count = 1
        elif len(sizes) == 1 and sizes[0] and sizes[0][0] == axis and old.kind.is_matrix:
            count = sizes[0][1]
        else:
            return None
        stacked = growth.stacked(old, count, subscripts[axis], value, axis)
        if stacked is not None and value.kind.is_vector:
            scope.lines_after[self.statement] = (axis, count + 1)
        return stacked

    def _set_column(self, name: str, field: str, value: PythonCode) -> bool:
        """`T.x = column`, where T is a table."""
        scope = self.scope
        held = scope.binding(name)
        is_table = held.kind is not None and held.kind.element == "table"
        if not (is_table and scope.may_change_in_place(name)) or held.may_be_unset:
            return False
        T = scope.read(name)
        column = copied(value) if (value.shares - {name}) & scope.changed else value
        line = tables.column_assigned(T, field, column)
        if line is not None:
            self.lines.append(line)
            scope.bind(name, T.kind, held.origins)
        return line is not None

    def _set_field(self, name: str, field: str, value: PythonCode) -> bool:
        """`s.a = value`, where s is one struct or a set of options."""
        scope = self.scope
        if attribute_or_none(field) != field:
            return False
        binding = scope.binding(name)
        is_new = not scope.is_set(name)
        is_struct = binding.kind is not None and binding.kind.element == "struct"
        is_option = binding.kind is not None and binding.kind.shape == "options"
        is_plain_value = value.kind.is_text or value.kind.is_number or value.kind.is_vector
        if is_option and is_plain_value and scope.may_change_in_place(name):
            given = copied(value) if value.shares else value
            self.lines.append(f"{scope.read(name)}.{field} = {bare(given)}")
            return True
        is_ready = is_new or (is_struct and not binding.may_be_unset)
        is_exact = (self.statement, name) in self.program.decisions.held_exactly
        if not is_ready or is_exact or not scope.may_change_in_place(name):
            return False
        old = ValueKind("struct") if is_new else scope.read(name).kind
        kind = value.kind
        if kind.element == "int" and kind.is_array:
            value = as_floats(value)
        elif not (kind.is_numeric or kind.element == "text"):
            value = self.expressions.exact(value)
        value = copied(value) if value.shares & scope.changed else value
        if is_new:
            self.lines.append(f"{scope.name_of(name)} = Struct()")
        self.lines.append(f"{scope.name_of(name)}.{field} = {value}")
        is_nested = value.kind.element in ("struct", "result")
        kind = ValueKind(varies=value.kind.varies) if is_nested else value.kind
        fields = tuple((dict(old.fields) | {field: replace(kind, constant=None)}).items())
        scope.bind(name, replace(old, fields=fields), binding.origins)
        return True

    def _set_within_field(
        self, name: str, target: tree.Node, value: PythonCode, is_deletion: bool
    ) -> bool:
        """`s.a(k) = value`. The field gets a new array, so that copies of s keep the old one."""
        first, *rest = tree.chain_of(target)[1]
        held = self.scope.binding(name)
        field = first.field if isinstance(first, tree.Dot) else None
        fields = dict(held.kind.fields) if held.kind and not held.may_be_unset else {}
        if not isinstance(field, str) or field not in fields:
            return False
        old = self.scope.read(name).then(f".{field}", fields[field])
        new = None
        if len(rest) == 1 and isinstance(rest[0], tree.Apply) and not is_deletion:
            ends = partial(end_of, self.expressions, old)
            new = growth.grown(old, subscripts_in(self.expressions, rest[0], ends), value)
        return self._set_field(name, field, new or self._updated(old, rest, value, is_deletion))

    def part(self, old: PythonCode, links: Sequence[tree.Access]) -> tuple[str, list[PythonCode]]:
        """The code for `exact.part`, and all the subscripts in it."""
        argument = self.expressions.argument
        text = f"exact.part({argument(old)})"
        every_subscript = []
        for link in links:
            if isinstance(link, tree.Dot):
                field = link.field
                key = quoted(field) if isinstance(field, str) else self.expressions.value(field)
                text += f".field({argument(key)})"
                continue
            assert isinstance(link, tree.Apply | tree.Braces)
            subscripts = subscripts_in(self.expressions, link, partial(_end_of_part, text))
            subscripts = list(map(as_subscript, subscripts))
            method = "index" if isinstance(link, tree.Apply) else "content"
            text += f".{method}({listed(map(argument, subscripts))})"
            every_subscript += subscripts
        return text, every_subscript

    def _set_part(self, name: str, target: tree.Node, value: PythonCode, is_deletion: bool) -> None:
        links = tree.chain_of(target)[1]
        self.set_variable(name, self._updated(self.old_value(name), links, value, is_deletion))

    def _updated(
        self, old: PythonCode, links: Sequence[tree.Access], value: PythonCode, is_deletion: bool
    ) -> PythonCode:
        """The general form of a whole value after an assignment to a part of it."""
        part, subscripts = self.part(old, links)
        argument = self.expressions.argument
        source = self.statement.value if isinstance(self.statement, st.Assignment) else None
        is_empty_text = isinstance(source, tree.Quoted) and not (source.text or source.is_string)
        is_one_link = len(links) == 1 and isinstance(links[0], tree.Apply)
        if is_deletion or (is_empty_text and isinstance(links[-1], tree.Apply)):
            text = f"{part}.delete()"
        elif is_one_link:
            arguments = listed(map(argument, [old, *subscripts]))
            text = f"exact.assign({arguments}, value={argument(value)})"
        else:
            text = f"{part}.assign({argument(value)})"

        kinds = [each.kind for each in (old, value, *subscripts)]
        is_table = old.kind.element == "table"
        varies = any(kind.varies and not kind.is_number for kind in kinds) or not value.is_typical
        # How much a mask deletes depends on the values in the data.
        varies = varies or (is_deletion and any(kind.element in ("bool", "any") for kind in kinds))
        code = PythonCode(text, ValueKind("table" if is_table else "any", varies=varies))
        if is_one_link and not is_deletion and not self.program.decisions.all_general:
            matrix = growth.as_grown_matrix(code, old, subscripts, value)
            code = code if matrix is None else self._with_size_kept(old, matrix)
        return code

    def _with_size_kept(self, old: PythonCode, new: PythonCode) -> PythonCode:
        """An array that an assignment did not resize in the run is as steady as it was."""
        recording = self.program.recording
        is_kept = self.statement in recording.ran and self.statement not in recording.resized
        is_same = is_kept and old.kind.shape == new.kind.shape
        return new.of_kind(replace(new.kind, varies=old.kind.varies)) if is_same else new


def _end_of_part(part: str, position: int, count: int) -> PythonCode:
    place = [position + 1, count] if count > 1 else []
    return call(f"{part}.end", *place, kind=whole_number(least=0, varies=True))
