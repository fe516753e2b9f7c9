"""A name with its subscripts and fields, such as `s(2).name{k}`, which may be a call."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from regress_compat._language import tree
from regress_compat._scripts.translation.code import PythonCode, call, quoted
from regress_compat._scripts.translation.general import (
    as_subscript,
    attribute_or_none,
    exact_call,
    output_of_exact,
    with_outputs,
)
from regress_compat._scripts.translation.idioms import fits, indexing, tables
from regress_compat._scripts.translation.kinds import VARYING, ValueKind, whole_number
from regress_compat._scripts.translation.recording import SeenForm
from regress_compat._scripts.translation.writer.calls import function_call

if TYPE_CHECKING:
    from regress_compat._scripts.translation.writer.expressions import ExpressionWriter


class ChainWriter:
    def __init__(self, expressions: ExpressionWriter, node: tree.Node) -> None:
        root, self.links = tree.chain_of(node)
        assert isinstance(root, tree.Name)
        self.root = root
        self.node = node
        self.expressions = expressions
        self.scope = expressions.scope
        self.recording = expressions.recording
        self._nargout = 1
        self._may_be_list = False

    def code(self, nargout: int, *, may_be_list: bool = False) -> PythonCode:
        """The chain's value or outputs. If it `may_be_list`, that can be a comma list."""
        self._nargout = nargout
        self._may_be_list = may_be_list
        done = 0
        if self.is_variable():
            code = self.scope.read(self.root.name)
            variable = (self.scope.definition, self.root.name)
            is_hidden = code.kind.hides_complex and variable in self.scope.decisions.hiding_complex
            self.expressions.may_be_complex |= is_hidden or code.kind.is_ever_complex
        else:
            name = self.root.name
            dotted = f"{name}.{self._field_at(0)}"
            if self._field_at(0) and self.scope.file.may_know(dotted) and name[0].isupper():
                name = dotted
                done = 1
            code, done = self._called(name, [], done)
        while done < len(self.links):
            link = self.links[done]
            code = self.expressions.as_seen(link.target, code)
            of_table = self._two_links_of_table(code, done)
            if of_table is not None:
                code = of_table
                done += 2
            elif self._is_method(done):
                code, done = self._called(self._field_at(done), [code], done + 1)
            else:
                code = self._follow(code, link)
                done += 1
        return code if code.outputs else self.expressions.as_seen(self.node, code)

    def is_variable(self) -> bool:
        name = self.root.name
        calls = self.recording.calls
        nodes = [self.root, *self.links[:2]]
        is_called = any(calls.get(each, "").partition(".")[0] == name for each in nodes[:2])
        if is_called or (name not in self.scope.given and not self.scope.is_set(name)):
            # In the first pass, what a loop assigns further down is not known yet.
            is_in_loop = any(name in loop.assigned for loop in self.scope.loops)
            is_later = is_in_loop and not self.scope.file.may_know(name)
            return not is_called and (is_later or bool(self.recording.counts(self.root)))
        return True

    def _field_at(self, position: int) -> str:
        link = self.links[position] if position < len(self.links) else None
        return link.field if isinstance(link, tree.Dot) and isinstance(link.field, str) else ""

    def _two_links_of_table(self, T: PythonCode, position: int) -> PythonCode | None:
        """`T.Properties.VariableNames`, and `T.x('row')`, which picks a row by its name."""
        name = self._field_at(position)
        following = self.links[position + 1] if position + 1 < len(self.links) else None
        if not name or following is None:
            return None
        if (name, self._field_at(position + 1)) == ("Properties", "VariableNames"):
            return self.expressions.plain(following, lambda: tables.variable_names(T))
        is_table = self.recording.forms(self.links[position].target) == {SeenForm("table")}
        if not (is_table and isinstance(following, tree.Apply) and len(following.arguments) == 1):
            return None
        elements = {form.element for form in self.recording.forms(following.arguments[0])}
        is_colon = isinstance(following.arguments[0], tree.Colon)
        if is_colon or not elements & {"text", "texts", "string"}:
            return None
        keys = [self.expressions.value(following.arguments[0]), quoted(name)]
        return self._listed("content", following, T.of_kind(ValueKind("table")), keys)

    def _is_method(self, position: int) -> bool:
        name = self._field_at(position)
        nodes = self.links[position : position + 2]
        return bool(name) and any(self.recording.calls.get(each) == name for each in nodes)

    def _called(self, name: str, first: list[PythonCode], done: int) -> tuple[PythonCode, int]:
        """A call with the arguments in the next link, if it has any, and the links used."""
        nodes: list[tree.Node] = []
        following = self.links[done] if done < len(self.links) else None
        if isinstance(following, tree.Apply):
            nodes = following.arguments
            done += 1
        node = self.links[done - 1] if done else self.root
        return function_call(self.expressions, node, name, first, nodes, self._wanted(node)), done

    def _wanted(self, node: tree.Node) -> int:
        return self._nargout if node is self.node else 1

    def _follow(self, owner: PythonCode, link: tree.Access) -> PythonCode:
        expressions = self.expressions
        if isinstance(link, tree.Dot):
            return self._field(owner, link)
        assert isinstance(link, tree.Apply | tree.Braces)
        if owner.kind.element == "function" and isinstance(link, tree.Apply):
            arguments = expressions.parts(link.arguments)
            return self.scope.functions.call(owner, arguments, link, self._wanted(link))
        subscripts = subscripts_in(expressions, link, partial(end_of, expressions, owner))
        if isinstance(link, tree.Braces):
            plain = expressions.plain(link, lambda: indexing.read_item(owner, subscripts))
            seen = expressions.seen(link)[0]
            plain = plain or expressions.plain(
                link, lambda: tables.table_numbers(owner, subscripts, seen)
            )
            return plain or self._listed("content", link, owner, subscripts)
        if self._wanted(link) <= 1 and not any(each.form == "list" for each in subscripts):
            plain = expressions.plain(link, lambda: indexing.read(owner, subscripts))
            plain = plain or expressions.plain(
                link, lambda: fits.evaluated_curve(owner, subscripts)
            )
            plain = plain or expressions.plain(link, lambda: tables.table_part(owner, subscripts))
            if plain is not None:
                return plain
        if len(subscripts) > 1 and (owner.kind.is_array or owner.kind.element == "table"):
            subscripts = list(map(as_subscript, subscripts))
        return self._indexed(link, owner, subscripts)

    def _indexed(
        self, link: tree.Access, owner: PythonCode, subscripts: list[PythonCode]
    ) -> PythonCode:
        nargout = self._wanted(link)
        counts = self.recording.counts(link)
        seen = self.expressions.seen(link, nargout or int(counts != {0}))
        keywords = [f"nargout={nargout}"] if len(seen) != 1 else []
        arguments = [self.scope.functions.as_handle(each) for each in (owner, *subscripts)]
        are_numbers = all(
            each.kind.is_number and each.kind.element != "bool" for each in subscripts
        )
        if self.scope.decisions.all_general:
            seen = [VARYING] * len(seen)
        elif are_numbers and subscripts and len(seen) == 1 and seen[0].is_number:
            return exact_call("index", arguments, seen).of_kind(seen[0])
        return exact_call("index", arguments, seen, *keywords)

    def _field(self, owner: PythonCode, link: tree.Dot) -> PythonCode:
        expressions = self.expressions
        if not isinstance(link.field, str):
            return self._listed("field", link, owner, [expressions.value(link.field)])
        name = link.field
        seen = expressions.seen(link)[0]
        plain = expressions.plain(link, lambda: fits.read_field(owner, name, seen))
        plain = plain or expressions.plain(link, lambda: tables.table_column(owner, name, seen))
        if plain is None and owner.kind.element == "struct" and attribute_or_none(name) == name:
            plain = expressions.plain(link, lambda: _own_field(owner, name, seen))
        return plain or self._listed("field", link, owner, [quoted(name)])

    def _listed(
        self, function: str, link: tree.Access, owner: PythonCode, keys: list[PythonCode]
    ) -> PythonCode:
        """The contents of cells or a field, of which there may be any number."""
        arguments = [self.scope.functions.as_handle(each) for each in (owner, *keys)]
        is_single = all(each.kind.is_number and each.kind.element != "bool" for each in keys)
        if function == "field":
            is_single = self.recording.counts(link) == {1} and owner.kind != VARYING
        is_single = is_single or owner.kind.element in ("table", "struct", "result")
        if link is self.node and (self._nargout > 1 or (self._may_be_list and not is_single)):
            code = call(f"exact.{function}s", *map(self.expressions.argument, arguments))
            return replace(code, kind=VARYING, form="list")
        seen = [VARYING] if self.scope.decisions.all_general else self.expressions.seen(link)
        return exact_call(function, arguments, seen, like="contents")


def _own_field(owner: PythonCode, name: str, seen: ValueKind) -> PythonCode:
    kind = dict(owner.kind.fields).get(name)
    if kind is not None:
        return owner.view(f".{name}", kind)
    form = output_of_exact(VARYING if owner.kind.varies and not seen.is_text else seen)
    code = with_outputs(f"{owner.atom}.{name}", [form], is_exact=True)
    return code if code.kind.is_number else replace(code, shares=frozenset([""]))


def end_of(
    expressions: ExpressionWriter, owner: PythonCode, position: int, count: int
) -> PythonCode:
    plain = None if expressions.scope.is_general else indexing.end_in(owner, position, count)
    place = [position + 1, count] if count > 1 else []
    kind = whole_number(least=0, varies=owner.kind.varies)
    general = call("exact.end", expressions.argument(owner), *place, kind=kind)
    return plain or (replace(general, form="end") if owner.kind.element == "table" else general)


def subscripts_in(
    expressions: ExpressionWriter,
    link: tree.Apply | tree.Braces,
    end: Callable[[int, int], PythonCode],
) -> list[PythonCode]:
    """What is inside the brackets. `end` is given a position from 0, and how many there are."""
    subscripts = []
    for position, node in enumerate(link.arguments):
        expressions.ends.append(partial(end, position, len(link.arguments)))
        subscripts += expressions.parts([node])
        expressions.ends.pop()
    return subscripts
