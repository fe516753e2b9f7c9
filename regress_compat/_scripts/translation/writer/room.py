"""Making an array at its full size, where the script grows it one element at a time.

x(1) = a;                       x = np.zeros(max(n + 1, 1))
for k = 1:n                     x[0] = a
    x(k + 1) = 2 * x(k);        for k in range(1, n + 1):
end                                 x[k] = 2 * x[k - 1]
"""

from collections.abc import Iterator, Sequence, Set as AbstractSet
from typing import NamedTuple

from regress_compat._language import tree
from regress_compat._language.script import statements as st
from regress_compat._language.script.writing import written
from regress_compat._scripts.translation.code import (
    PythonCode,
    as_ints,
    base_and_offset,
    call,
    listed,
    number,
    shifted,
)
from regress_compat._scripts.translation.kinds import ValueKind, whole_number
from regress_compat._scripts.translation.recording import SeenForm, is_code, root_name
from regress_compat._scripts.translation.writer.scope import CodeScope

_USE_THE_WORKSPACE = ("clear", "clearvars", "load", "save", "exist", "who", "whos", "input")
_STEADY_FUNCTIONS = ("length", "numel", "size", "height", "width", "floor", "ceil", "round")
_MOST_LOOKED_AHEAD = 60


class Span(NamedTuple):
    """The positions that a subscript goes through. `first` is None if it is not written out."""

    first: float | None
    last: PythonCode


class Fill(NamedTuple):
    """`x(subscripts) = value;`, and the loops around it."""

    statement: st.Assignment
    name: str
    subscripts: Sequence[tree.Node]
    loops: tuple[st.For, ...]


def room_for(scope: CodeScope, body: Sequence[st.Statement], start: int) -> list[str]:
    """The lines that make the new arrays which the statements from `start` fill."""
    if scope.is_general or scope.program.runs_scripts:
        return []
    names = dict.fromkeys(each.name for each in _fills(scope, body[start]))
    following = body[start : start + _MOST_LOOKED_AHEAD] if names else []
    lines = []
    for name in names:
        held = scope.binding(name)
        is_empty = held.kind is not None and held.kind.shape == "empty" and not held.may_be_unset
        if name not in scope.shared and (is_empty or not scope.is_set(name)):
            made = RoomMaker(scope, name).lines(list(filter(is_code, following)))
            if made:
                scope.program.overwritten |= {node for node, _ in held.origins if node in body}
            lines += made
    return lines


class RoomMaker:
    """Follows the statements that fill one array, for as long as nothing asks for its size.

    Attributes
    ----------
    spans
        Those of the subscripts of each statement that fills it.
    changed
        The variables that are set after the array is made, and so cannot give its size.
    """

    def __init__(self, scope: CodeScope, name: str) -> None:
        self.scope = scope
        self.name = name
        self.spans: dict[st.Statement, list[Span]] = {}
        self.changed: set[str] = set()
        self.has_several_in_loop = False

    def lines(self, statements: Sequence[st.Statement]) -> list[str]:
        scope = self.scope
        for statement in statements:
            if not self._follow(statement) or (self._is_matrix() and statement not in self.spans):
                break
            if statement in self.spans and getattr(statement, "prints", False):
                break
        is_single = list(self.spans) == statements[:1]
        if not self.spans or (is_single and self._is_matrix()):
            return []
        # A vector of floats would drop an imaginary part, which np.append keeps.
        may_be_complex = (scope.definition, self.name) in scope.decisions.filled_with_complex
        if self._is_in_order() and (is_single or may_be_complex or scope.is_set(self.name)):
            scope.appending.update(self.spans)
            if scope.is_set(self.name) or statements[0] in self.spans:
                return []
            return [self._made("np.array([])", ValueKind("float", "empty"))]
        scope.made_room_for.update(self.spans)
        return [self._zeros([_largest(each) for each in zip(*self.spans.values(), strict=True)])]

    def _follow(self, statement: st.Statement) -> bool:
        """Note what a statement fills. False if it could tell that the array is made early."""
        fills = [each for each in _fills(self.scope, statement) if each.name == self.name]
        rewrites = {each for fill in fills for each in self._rewrites_of(fill)}
        fills = [each for each in fills if each.statement not in rewrites]
        if not self._only_reads_elements(statement, {it.statement for it in fills} | rewrites):
            return False
        spans: dict[st.Statement, list[Span]] = {it.statement: self._spans_of(it) for it in fills}
        counts = {len(each) for each in [*spans.values(), *self.spans.values()]}
        is_matrix = counts == {2} and len({fill.loops for fill in fills}) == 1
        if counts != {1} and not (is_matrix and self._may_fill_matrix(fills[0], spans)):
            return False
        self.spans |= spans
        self.has_several_in_loop |= len(fills) > 1
        self.changed |= st.assigned_names(statement)
        return True

    def _may_fill_matrix(self, fill: Fill, spans: dict[st.Statement, list[Span]]) -> bool:
        """One loop may, or any statements whose positions are written out."""
        if fill.loops:
            return not self.spans
        return all(span.first is not None for span in spans[fill.statement])

    def _rewrites_of(self, fill: Fill) -> list[tree.Node]:
        """What sets the same element again in the same pass, as a sum that starts from 0 does."""
        body = fill.loops[-1].body if fill.loops else []
        if fill.statement not in body:
            return []
        later = body[body.index(fill.statement) + 1 :]
        place = [written(fill.statement.targets[0])]
        assignments = [each for each in tree.walk(*later) if isinstance(each, st.Assignment)]
        return [each for each in assignments if list(map(written, each.targets)) == place]

    def _only_reads_elements(self, statement: st.Statement, fills: AbstractSet[tree.Node]) -> bool:
        nodes = list(tree.walk(statement))
        if any(isinstance(it, st.Jump) or root_name(it) in _USE_THE_WORKSPACE for it in nodes):
            return False
        writes = set(self.scope.assigned[self.name]).intersection(nodes)
        uses = [it for it in nodes if isinstance(it, tree.Name) and it.name == self.name]
        links = [it for it in nodes if isinstance(it, tree.Apply) and it.target in uses]
        asks_size = any(isinstance(it, tree.End | tree.Colon) for it in tree.walk(*links))
        # A place in a matrix that one subscript names depends on the number of rows.
        has_other_count = len({len(link.arguments) for link in links}) > 1
        functions = [it for it in nodes if isinstance(it, tree.Function)]
        is_kept = any(it in uses for it in tree.walk(*functions))
        only_fills = writes == fills and len(uses) == len(links)
        return only_fills and not (asks_size or has_other_count or is_kept)

    def _spans_of(self, fill: Fill) -> list[Span]:
        """One for each subscript, or none if they cannot all be told beforehand."""
        changed = self.changed | {self.name} | st.assigned_names(*fill.loops[:1])
        unused = {loop.variable.name: loop for loop in fill.loops}
        spans = []
        for subscript in fill.subscripts:
            counter, offset = _counter_and_offset(subscript)
            if counter in unused:
                loop = unused.pop(counter)
                is_outermost = loop is fill.loops[0]
                before = self.changed | {self.name} if is_outermost else changed
                spans.append(self._span(loop.values, offset, before))
            else:
                spans.append(self._span(subscript, 0, changed))
        known = [each for each in spans if each is not None]
        return known if len(known) == len(spans) and not unused else []

    def _span(self, node: tree.Node, offset: int, changed: set[str]) -> Span | None:
        scope = self.scope
        names = {each.name for each in tree.walk(node) if isinstance(each, tree.Name)}
        has_call = any(not (scope.is_set(it) or it in _STEADY_FUNCTIONS) for it in names)
        if has_call or names & (changed | scope.shared.keys()):
            return None
        ends = node.operands if isinstance(node, tree.Range) else [node]
        codes = [scope.expressions.value(each) for each in ends]
        are_numbers = all(each.kind.is_number and each.kind.element != "bool" for each in codes)
        if len(codes) > 2 or not are_numbers:
            return None
        first = codes[0].literal + offset if isinstance(codes[0].literal, float) else None
        # A range with no values must not make the array longer.
        # If there is no array yet, MATLAB would then have none at all.
        is_first_fill = not (self.spans or scope.is_set(self.name))
        leaves_gap = first is not None and first > self._sure_length() + 1 + is_first_fill
        if len(codes) == 2 and (first is None or first % 1 or leaves_gap):
            return None
        return Span(first, shifted(as_ints(codes[-1]), offset))

    def _sure_length(self) -> float:
        return max([0, *(spans[0].last.kind.least for spans in self.spans.values())])

    def _is_matrix(self) -> bool:
        return any(len(spans) == 2 for spans in self.spans.values())

    def _is_in_order(self) -> bool:
        """Whether each element that is set is the next one."""
        length: object = 0.0
        for span, *others in self.spans.values():
            if others or span.first is None or span.first - 1 != length:
                return False
            length = span.last.literal
        return not self.has_several_in_loop

    def _zeros(self, sizes: Sequence[PythonCode]) -> str:
        varies = not all(each.kind.is_steady for each in sizes)
        if len(sizes) == 1 or sizes[0].literal == 1:
            return self._made(f"np.zeros({sizes[-1]})", ValueKind("float", "row", varies))
        if sizes[1].literal == 1:
            return self._made(f"np.zeros({sizes[0]})", ValueKind("float", "column", varies))
        return self._made(f"np.zeros(({listed(sizes)}))", ValueKind("float", "matrix", varies))

    def _made(self, text: str, kind: ValueKind) -> str:
        self.scope.bind(self.name, kind)
        return f"{self.scope.name_of(self.name)} = {text}"


def _fills(
    scope: CodeScope, statement: st.Statement, loops: tuple[st.For, ...] = ()
) -> Iterator[Fill]:
    """Those that are made in every pass of their loops."""
    if isinstance(statement, st.For):
        is_counting = isinstance(statement.values, tree.Range)
        if is_counting and statement.variable.name not in st.assigned_names(*statement.body):
            for inner in statement.body:
                yield from _fills(scope, inner, (*loops, statement))
    elif isinstance(statement, st.If) and loops and statement.branches[-1].test is None:
        branches = [
            [fill for inner in branch.body for fill in _fills(scope, inner, loops)]
            for branch in statement.branches
        ]
        in_all = set.intersection(*({_place_of(fill) for fill in each} for each in branches))
        yield from (fill for each in branches for fill in each if _place_of(fill) in in_all)
    elif isinstance(statement, st.Assignment) and not statement.has_brackets:
        target = statement.targets[0]
        if not (isinstance(target, tree.Apply) and isinstance(target.target, tree.Name)):
            return
        is_exact = (statement, target.target.name) in scope.decisions.held_exactly
        forms = scope.program.recording.forms(statement.value)
        is_number = forms == {SeenForm("float", "scalar")} or type(statement.value) is tree.Number
        has_range = any(isinstance(each, tree.Range) for each in target.arguments)
        if is_number and not ((statement.prints and loops) or is_exact or has_range):
            yield Fill(statement, target.target.name, target.arguments, loops)


def _place_of(fill: Fill) -> tuple[object, ...]:
    return fill.name, fill.loops, *map(written, fill.subscripts)


def _counter_and_offset(node: tree.Node) -> tuple[str, int]:
    """The name and the number in `k`, `k + 2` or `k - 2`."""
    if not (isinstance(node, tree.Binary) and node.operator in ("+", "-")):
        return getattr(node, "name", ""), 0
    if not (isinstance(node.right, tree.Number) and node.right.text.isdigit()):
        return "", 0
    return getattr(node.left, "name", ""), int(node.operator + node.right.text)


def _largest(spans: Sequence[Span]) -> PythonCode:
    """The largest of the last positions, without those that cannot be it."""
    by_base: dict[str, PythonCode] = {}
    for last in sorted((span.last for span in spans), key=_offset_of):
        by_base["" if last.literal is not None else base_and_offset(last)[0].text] = last
    fixed = by_base.pop("", number(0))
    others = list(by_base.values())
    may_be_negative = any(each.kind.least < 0 and " - " in each.text for each in others)
    is_reached = any(each.kind.least >= fixed.kind.least for each in others)
    if not others or (not is_reached and (fixed.literal or may_be_negative)):
        others.append(fixed)
    if len(others) == 1:
        return others[0]
    varies = not all(each.kind.is_steady for each in others)
    return call("max", *others, kind=whole_number(least=fixed.kind.least, varies=varies))


def _offset_of(code: PythonCode) -> float:
    return code.literal if isinstance(code.literal, float) else base_and_offset(code)[1]
