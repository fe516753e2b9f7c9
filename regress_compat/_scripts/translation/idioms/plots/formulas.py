"""The plot of an anonymous function."""

from dataclasses import replace

from regress_compat._language import tree
from regress_compat._scripts.translation.code import PythonCode, call
from regress_compat._scripts.translation.idioms.plots.looks import line_spec, word_of
from regress_compat._scripts.translation.idioms.plots.series import plot
from regress_compat._scripts.translation.idioms.plots.state import Drawn, drawing
from regress_compat._scripts.translation.idioms.rules import CallSite
from regress_compat._scripts.translation.kinds import NUMBER, ValueKind
from regress_compat._scripts.translation.recording import SeenForm

_POINT_COUNT = 601


@drawing("fplot")
def fplot(site: CallSite) -> Drawn:
    """`fplot(f, [low high], ...)`. MATLAB puts a marker on only a few of the points."""
    if len(site.arguments) < 2:
        return None
    f, limits, *looks = site.arguments
    function = f.kind.function
    if not isinstance(function, tree.Function) or len(function.arguments) != 1:
        return None
    has_marker = any("marker" in (line_spec(it) or word_of(it)) for it in looks)
    if limits.form != "listed" or len(limits.parts) != 2 or has_marker:
        return None

    scope = site.scope
    points = PythonCode(
        scope.spare_name("points"), ValueKind("float", "row", least=limits.kind.least)
    )
    lines = [f"{points} = {call('np.linspace', *limits.parts, _POINT_COUNT)}"]
    if f.form == "lambda":
        parameters, body = f.parts
        f = PythonCode(scope.spare_name("curve"), f.kind)
        lines[:0] = [f"def {f}({parameters}):", f"\treturn {body}"]
    heights = _heights(site, f, function, points)
    drawn = heights and plot(replace(site, name="plot", arguments=[points, heights, *looks]))
    return [*map(PythonCode, lines), *drawn] if drawn else None


def _heights(
    site: CallSite, f: PythonCode, function: tree.Function, points: PythonCode
) -> PythonCode | None:
    """A function that cannot take a vector, such as `@(x) x^2`, gets the points one by one."""
    scope = site.scope
    forms = scope.program.recording.forms(function.body)
    kind = ValueKind("float", "row")
    if forms == {SeenForm("float", "scalar")}:
        point = PythonCode(scope.spare_name("point"), NUMBER)
        height = scope.functions.call(f, [point], function.body, 1)
        heights = PythonCode(f"[{height} for {point} in {points}]", kind)
        return None if height.kind.may_be_complex else heights
    if SeenForm("float", "row") not in forms or any(each.element != "float" for each in forms):
        return None
    heights = scope.functions.call(f, [points], function.body, 1)
    if heights.kind.may_be_complex:
        return None
    return heights if heights.kind.is_vector else call("np.ravel", heights, kind=kind)
