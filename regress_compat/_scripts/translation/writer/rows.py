"""Collecting the rows of a matrix in a list, where a loop adds one in each pass.

for k = 1:n                         B = []
    B(k, :) = polyfit(x, y, 2);     for k in range(1, n + 1):
end                                     B.append(polyfit(x, y, 2))
                                    B = np.array(B)
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from regress_compat._language import tree
from regress_compat._language.script import statements as st
from regress_compat._language.script.writing import written
from regress_compat._scripts.translation.kinds import EMPTY_LIST, ValueKind
from regress_compat._scripts.translation.recording import kind_of, root_name
from regress_compat._scripts.translation.writer.lists import counts_every_pass, may_be_list
from regress_compat._scripts.translation.writer.scope import CodeScope


class GrownMatrix(NamedTuple):
    """A variable that gets its rows from a loop, or with the axis 1 its columns."""

    name: str
    axis: int


class RowCollector:
    """Writes what goes before and after one statement, which may be such a loop."""

    def __init__(self, scope: CodeScope, body: Sequence[st.Statement], position: int) -> None:
        self.scope = scope
        self.body = body
        self.loop = body[position]
        self.matrices: list[GrownMatrix] = []
        self._count = ValueKind()

    def opening_lines(self) -> list[str]:
        scope = self.scope
        loop = self.loop
        if not isinstance(loop, st.For) or scope.is_general or not counts_every_pass(loop):
            return []
        for statement in loop.body:
            matrix = self._matrix_grown_by(statement, loop)
            if matrix is not None and self._starts_empty(matrix.name, loop):
                origins = scope.binding(matrix.name).origins
                scope.program.overwritten |= {node for node, _ in origins if node in self.body}
                scope.collecting[statement] = loop
                scope.bind(matrix.name, EMPTY_LIST)
                self.matrices.append(matrix)
        return [f"{scope.name_of(each.name)} = []" for each in self.matrices]

    def closing_lines(self) -> list[str]:
        scope = self.scope
        lines = []
        for name, axis in self.matrices:
            rows = scope.read(name)
            row = rows.kind.item or ValueKind()
            # Of a matrix with one row, MATLAB takes sums and means along that row.
            varies = row.varies or not self._count.is_steady or self._count.least < 2
            kind = ValueKind("float", "matrix", varies, row.least)
            scope.bind(name, replace(kind, may_be_complex=row.may_be_complex))
            # Such a sum is one number, and MATLAB fills a whole row with it.
            filled = f"np.broadcast_arrays(*{rows})" if row.varies else rows
            lines.append(f"{rows} = np.array({filled}){'.T' if axis else ''}")
        return lines

    def _matrix_grown_by(self, statement: st.Statement, loop: st.For) -> GrownMatrix | None:
        """For `A(k, :) = row;` or `A(:, k) = column;`, if nothing else in the loop names A."""
        if not isinstance(statement, st.Assignment) or statement.has_brackets or statement.prints:
            return None
        target = statement.targets[0]
        if not (isinstance(target, tree.Apply) and isinstance(target.target, tree.Name)):
            return None
        name = root_name(target)
        counter = loop.variable.name
        subscripts = list(map(written, target.arguments))
        uses = [it for it in tree.walk(loop) if isinstance(it, tree.Name) and it.name == name]
        seen = kind_of(self.scope.program.recording.forms(statement.value))
        is_line = subscripts in ([counter, ":"], [":", counter])
        if not (is_line and len(uses) == 1 and seen.is_vector and seen.element == "float"):
            return None
        is_free = may_be_list(self.scope, loop, name)
        return GrownMatrix(name, subscripts.index(counter)) if is_free else None

    def _starts_empty(self, name: str, loop: st.For) -> bool:
        """A `[]` from before stays what it is if the loop has no pass, so it must have one."""
        scope = self.scope
        assert isinstance(loop.values, tree.Range)
        self._count = scope.expressions.value(loop.values.operands[1]).kind
        held = scope.binding(name)
        is_empty = held.kind is not None and held.kind.is_empty and len(held.origins) == 1
        return not scope.is_set(name) or (is_empty and self._count.least >= 1)
