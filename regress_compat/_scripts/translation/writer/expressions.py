"""Numbers, text, operators and brackets."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from regress_compat._language import tree
from regress_compat._language.script import statements as st
from regress_compat._scripts.translation.code import (
    PythonCode,
    call,
    infix,
    listed,
    number,
    number_text,
    quoted,
)
from regress_compat._scripts.translation.general import (
    as_argument,
    as_exact,
    exact_call,
    may_give_complex,
)
from regress_compat._scripts.translation.idioms import joining, operators
from regress_compat._scripts.translation.kinds import TEXT, TRUTH, TURNED, VARYING, ValueKind
from regress_compat._scripts.translation.recording import kind_of
from regress_compat._scripts.translation.writer.chains import ChainWriter
from regress_compat._scripts.translation.writer.gaps import marked_by
from regress_compat._scripts.translation.writer.lines import comment_text
from regress_compat._scripts.translation.writer.scope import CodeScope
from regress_compat.matlab._arithmetic.operators import BINARY_SYMBOLS

_BINARY_NAMES = {symbol: name for name, symbol in BINARY_SYMBOLS.items()} | {
    "&": "and_",
    "|": "or_",
}
_UNARY_NAMES = {"-": "uminus", "+": "uplus", "~": "not_", "'": "ctranspose", ".'": "transpose"}
_MANY = 99
"""Stands for a number of outputs that is known only as the Python runs."""
_MOST_LISTED = 20
"""The elements of a longer vector of numbers are not looked at one by one."""


class ExpressionWriter:
    """Writes the expressions of one scope.

    Attributes
    ----------
    ends
        What gives the code for `end`, for each subscript that is being written.
    inner_comments
        The comments within the current statement that no row of a matrix has taken.
    may_be_complex
        Whether other data could make a value complex that has just been written.
    """

    def __init__(self, scope: CodeScope) -> None:
        self.scope = scope
        self.recording = scope.program.recording
        self.ends: list[Callable[[], PythonCode]] = []
        self.inner_comments: list[st.Comment] = []
        self.may_be_complex = False

    def seen(self, node: tree.Node, count: int = 1) -> list[ValueKind]:
        """The kinds of a node's first values in the run."""
        return [kind_of(self.recording.forms(node, position)) for position in range(count)]

    def value(self, node: tree.Node, nargout: int = 1, *, may_be_list: bool = False) -> PythonCode:
        """The value or the outputs of a node, or if it `may_be_list` perhaps a comma list."""
        was_complex = self.may_be_complex
        self.may_be_complex = False
        if isinstance(node, tree.Name | tree.Access):
            code = ChainWriter(self, node).code(nargout, may_be_list=may_be_list)
        else:
            code = self.as_seen(node, self._code(node))
        if code.kind.element == "bool" and code.kind.is_array:
            code = replace(code, kind=replace(code.kind, marks=marked_by(node, self.scope)))
        # What is computed from a value that may be complex may be complex too.
        if self.may_be_complex and code.kind.element == "float" and code.form != "real":
            code = code.of_kind(replace(code.kind, may_be_complex=True))
        if self.may_be_complex and code.outputs and code.form != "real":
            outputs = [
                (replace(kind, may_be_complex=kind.element == "float"), template)
                for kind, template in code.outputs
            ]
            # Such outputs are not written one by one, since their parts lack this note.
            form = "" if code.form == "each" else code.form
            code = replace(code, outputs=tuple(outputs), form=form)
        is_hidden = self.may_be_complex and code.kind.hides_complex and code.form != "real"
        self.may_be_complex = was_complex or is_hidden or code.kind.is_ever_complex
        return code

    def parts(self, nodes: Sequence[tree.Node]) -> list[PythonCode]:
        """Arguments or elements, of which each may be a comma list."""
        codes = []
        for node in nodes:
            if isinstance(node, tree.NamedArgument):
                codes += [quoted(node.name), self.value(node.value)]
            else:
                codes.append(self.value(node, may_be_list=True))
        return codes

    def with_any_outputs(self, node: tree.Node, count: str) -> str:
        """A call for as many outputs as the code `count` says."""
        was_general = self.scope.is_general
        self.scope.is_general = True
        is_chain = isinstance(node, tree.Name | tree.Access)
        code = ChainWriter(self, node).code(_MANY) if is_chain else self.value(node)
        self.scope.is_general = was_general
        text = code.text.replace(f"nargout={_MANY}", f"nargout={count}").removesuffix(f"[:{_MANY}]")
        return f"tuple({text})" if code.form == "list" else text

    def plain(self, node: tree.Node, rule: Callable[[], PythonCode | None]) -> PythonCode | None:
        """What a rule gives, unless the statement must be general or the run says otherwise."""
        code = None if self.scope.is_general else rule()
        if code is None or code.outputs or not code.kind.is_numeric:
            return code
        forms = self.recording.forms(node)
        # The run does not tell apart the calls of a function with a number and with a vector.
        is_mixed = self.scope.has_several_signatures and any(it.shape == "scalar" for it in forms)
        is_scalar = code.kind.shape == "scalar" and not is_mixed
        for form in forms:
            # MATLAB makes a result real if its imaginary parts are zero, and NumPy does not.
            is_other_type = (form.element == "complex") != (code.kind.element == "complex")
            if is_other_type or (is_scalar and form.shape != "scalar") or form.shape == "any":
                return None
        return code

    def as_seen(self, node: tree.Node, code: PythonCode) -> PythonCode:
        """Code, with a note of whether its value had the shape of its kind throughout the run."""
        kind = code.kind
        others = {form.shape for form in self.recording.forms(node)} - {kind.shape}
        if not (kind.is_array and others):
            return code
        # A function may be called with a row in one place, and with a column in another.
        varies = kind.varies or others != {TURNED.get(kind.shape)}
        return replace(code, kind=replace(kind, varies=varies), is_typical=False)

    def general(
        self, function: str, node: tree.Node, arguments: Sequence[PythonCode]
    ) -> PythonCode:
        exact = [self.scope.functions.as_handle(each) for each in arguments]
        seen = [VARYING] if self.scope.decisions.all_general else self.seen(node)
        self.may_be_complex |= may_give_complex(function, arguments)
        return exact_call(function, exact, seen)

    def exact(self, code: PythonCode) -> PythonCode:
        """Any value, a function too, as `regress_compat.exact` holds it."""
        return as_exact(self.scope.functions.as_handle(code))

    def argument(self, code: PythonCode) -> str:
        return as_argument(self.scope.functions.as_handle(code))

    def condition(self, node: tree.Node, *, skips: bool = True) -> PythonCode:
        """A truth value. In `if` and `while`, & and | too may skip their right side."""
        if isinstance(node, tree.Bracketed):
            return self.condition(node.inner, skips=skips)
        symbol = node.operator if isinstance(node, tree.Binary) else ""
        if symbol in ("&&", "||") or (skips and symbol in ("&", "|")):
            assert isinstance(node, tree.Binary)
            return self._either_or_both(node)
        code = self.value(node)
        if code.form == "exists":
            return code.parts[0]
        if isinstance(code.literal, float):
            return PythonCode(str(bool(code.literal)), TRUTH)
        if code.kind.is_number and (code.kind.element == "bool" or not self.scope.is_general):
            return operators.as_truths(code)
        return call("exact.is_true", self.argument(code), kind=TRUTH)

    def _either_or_both(self, node: tree.Binary) -> PythonCode:
        skips = len(node.operator) == 1
        left = self.condition(node.left, skips=skips)
        right = self.condition(node.right, skips=skips)
        if node.operator == "|" and "exact.is_true" in left.text and "exact.is_true" in right.text:
            # Two arrays may be true together in every element, though neither is alone.
            right = call("exact.is_true", self.argument(self._binary(node)), kind=TRUTH)
        return infix(left, "or" if "|" in node.operator else "and", right, TRUTH)

    def _code(self, node: tree.Node) -> PythonCode:
        match node:
            case tree.Number() if isinstance(node.value, complex):
                kind = ValueKind("complex", "scalar", is_python=True)
                return PythonCode(f"{number_text(node.text[:-1])}j", kind)
            case tree.Number():
                return number(node.value.real, node.text)
            case tree.NumberRows():
                return self._numbers([node], {})
            case tree.Quoted():
                return quoted(node.text, ValueKind("string") if node.is_string else TEXT)
            case tree.Colon():
                return PythonCode('":"', TEXT, form="colon")
            case tree.Bracketed():
                return self.value(node.inner)
            case tree.Binary() if node.operator in ("&&", "||"):
                return self.condition(node)
            case tree.Binary():
                return self._binary(node)
            case tree.Unary():
                a = self.value(node.operand)
                plain = self.plain(node, lambda: operators.unary(node.operator, a))
                return plain or self.general(_UNARY_NAMES[node.operator], node, [a])
            case tree.Range():
                return self._range(node)
            case tree.Matrix():
                return self._matrix(node)
            case tree.CellRows():
                return self._cells(node)
            case tree.NamedHandle():
                return self.scope.functions.named_handle(node.name)
            case tree.Function():
                return self.scope.functions.anonymous(node)
        return self.ends[-1]() if self.ends else PythonCode('exact.call("end")')

    def _binary(self, node: tree.Binary) -> PythonCode:
        a = self.value(node.left)
        b = self.value(node.right)
        to_last_bit = self.scope.decisions.powers_to_last_bit
        plain = self.plain(node, lambda: operators.binary(node.operator, a, b, to_last_bit))
        return plain or self.general(_BINARY_NAMES[node.operator], node, [a, b])

    def _range(self, node: tree.Range) -> PythonCode:
        operands = [self.value(each) for each in node.operands]
        plain = self.plain(node, lambda: joining.plain_range(operands))
        return plain or self.general("colon", node, operands)

    def _matrix(self, node: tree.Matrix) -> PythonCode:
        if not node.rows:
            return PythonCode("np.array([])", ValueKind("float", "empty"), form="brackets")
        firsts = [row.elements[0] for row in node.rows if len(row.elements) == 1]
        blocks = [each for each in firsts if isinstance(each, tree.NumberRows)]
        if len(blocks) == len(node.rows) and len({each.values.shape[1] for each in blocks}) == 1:
            return self._numbers(blocks, self._row_comments(node))

        rows = [self._rows_of(row) for row in node.rows]
        grid = [each for row in rows for each in row]
        are_scalars = all(_is_one_number(each) for row in grid for each in row)
        if are_scalars and len(grid) > 1 and len({len(row) for row in grid}) == 1:
            table = self.plain(node, lambda: joining.scalar_table(grid, self._row_comments(node)))
            if table is not None:
                return table
        joined_rows = []
        for row, lines in zip(node.rows, rows, strict=True):
            # The run tells of a block of numbers only as a whole.
            told = row if len(lines) == 1 else tree.Row(row.span, [])
            joined_rows += [self.as_seen(told, self._joined(told, each, 1)) for each in lines]
        return self._joined(node, joined_rows, 0)

    def _rows_of(self, row: tree.Row) -> list[list[PythonCode]]:
        first = row.elements[0]
        if len(row.elements) > 1 or not isinstance(first, tree.NumberRows):
            return [self.parts(row.elements)]
        pairs = zip(first.values.tolist(), first.words(), strict=True)
        return [list(map(number, values, words)) for values, words in pairs]

    def _joined(self, node: tree.Node, parts: list[PythonCode], axis: int) -> PythonCode:
        if len(parts) == 1 and parts[0].form != "list":
            return parts[0]
        function = "horzcat" if axis else "vertcat"
        kinds = [each.kind for each in parts]
        across = "column" if axis else "row"
        may_be_brackets = any(kind.is_empty or kind.may_be_brackets for kind in kinds)
        filled = [kind for kind in kinds if not kind.is_empty]
        is_stack = all(kind.element in ("float", "int") for kind in filled) and all(
            kind.shape in (across, "matrix") for kind in filled
        )
        if may_be_brackets and filled and is_stack:
            plain = self.plain(node, lambda: joining.with_further_line(parts, axis))
            return plain or self._stacked(function, parts)
        plain = self.plain(node, lambda: joining.joined(parts, axis))
        return plain or self.general(function, node, parts)

    def _stacked(self, function: str, parts: list[PythonCode]) -> PythonCode:
        """Rows or columns that are added to a matrix, which may still be []."""
        kind = ValueKind("float", "matrix", varies=True)
        stacked = call(f"exact.{function}", *map(as_argument, parts))
        return call("exact.matrix", stacked, kind=kind)

    def _numbers(self, blocks: Sequence[tree.NumberRows], comments: dict[int, str]) -> PythonCode:
        """Numbers as they were written. There may be many thousands."""
        known = self.scope.program.literals
        if blocks[0] in known:
            return known[blocks[0]]
        rows = [list(map(number_text, row)) for block in blocks for row in block.words()]
        values = np.concatenate([block.values for block in blocks])
        if values.size == 1:
            return number(values.item(), rows[0][0])
        has_floats = not all(word.lstrip("-").isdigit() for row in rows for word in row)
        kind = ValueKind("float" if has_floats else "int", least=float(values.min()))
        code = joining.number_table(rows, comments, kind, has_floats)
        if code.form == "listed" and values.size <= _MOST_LISTED:
            words = [word for row in rows for word in row]
            code = replace(code, parts=tuple(map(number, values.ravel().tolist(), words)))
        known[blocks[0]] = code
        return code

    def _row_comments(self, node: tree.Matrix) -> dict[int, str]:
        """Take the comments that follow the rows of a matrix, by the number of the row."""
        comments: dict[int, str] = {}
        waiting = [it for it in self.inner_comments if it.span.start > node.rows[0].span.start]
        waiting = [each for each in reversed(waiting) if each.span.start < node.span.stop]
        if len(node.rows) == 1 or not waiting:
            return comments
        taken = set(waiting)
        self.inner_comments = [each for each in self.inner_comments if each not in taken]
        count = 0
        stops = [*(row.span.start for row in node.rows[1:]), node.span.stop]
        for row, stop in zip(node.rows, stops, strict=True):
            first = row.elements[0]
            count += len(first.values) if isinstance(first, tree.NumberRows) else 1
            texts = []
            while waiting and waiting[-1].span.start < stop:
                texts.append(comment_text(waiting.pop().text))
            if any(texts):
                comments[count - 1] = "  ".join(filter(None, texts))
        return comments

    def _cells(self, node: tree.CellRows) -> PythonCode:
        rows = [self.parts(row.elements) for row in node.rows]
        plain = self.plain(node, lambda: joining.listed_texts(rows))
        if plain is not None:
            return plain
        elements = [each for row in rows for each in row]
        varies = any(
            not it.is_typical or (it.kind.varies and not it.kind.is_number) for it in elements
        )
        texts = [f"[{listed(map(self.argument, row))}]" for row in rows]
        return PythonCode(f"exact.cells({listed(texts)})", ValueKind(varies=varies))


def _is_one_number(code: PythonCode) -> bool:
    return code.kind.is_numeric and code.kind.shape == "scalar" and code.form != "list"
