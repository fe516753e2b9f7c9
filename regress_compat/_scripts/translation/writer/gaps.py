"""Masks of the gaps in data, and of the rows without any.

Most masks may pick one row or none, and then `max` or `mean` has no plain form. But the rows
without gaps are data like any other, so they are taken to be as many as real data have.
"""

from regress_compat._language import tree
from regress_compat._scripts.translation.kinds import COMPLETE, GAPS
from regress_compat._scripts.translation.writer.scope import CodeScope

_OF_FUNCTION = {"isnan": GAPS, "ismissing": GAPS, "isinf": GAPS, "isfinite": COMPLETE}
_KEPT_BY = {"any": GAPS, "|": GAPS, "all": COMPLETE, "&": COMPLETE}
_OPPOSITE = {GAPS: COMPLETE, COMPLETE: GAPS}


def marked_by(node: tree.Node, scope: CodeScope) -> str:
    """`GAPS`, `COMPLETE`, or "" for any other value."""
    match node:
        case tree.Bracketed():
            return marked_by(node.inner, scope)
        case tree.Name() if node.name not in scope.given:
            kind = scope.binding(node.name).kind
            return kind.marks if kind else ""
        case tree.Unary(operator="~" | "!"):
            return _OPPOSITE.get(marked_by(node.operand, scope), "")
        case tree.Binary(operator="&" | "|"):
            sides = {marked_by(each, scope) for each in (node.left, node.right)}
            return sides.pop() if sides == {_KEPT_BY[node.operator]} else ""
        case tree.Apply(target=tree.Name(name=name), arguments=[first, *_]):
            if scope.is_set(name):
                return ""
            inner = marked_by(first, scope) if name in _KEPT_BY else ""
            return inner if inner == _KEPT_BY.get(name) else _OF_FUNCTION.get(name, "")
    return ""
