"""The package's own functions, and the models and structs that they give."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from regress_compat._calling.declaration import Declaration, declaration_of
from regress_compat._calling.outputs import Output
from regress_compat._language import tree
from regress_compat._language.script import statements as st
from regress_compat._language.script.writing import written
from regress_compat._scripts.bridge import package_function
from regress_compat._scripts.translation.code import (
    PythonCode,
    as_floats,
    bare,
    call,
    names_in,
    quoted,
)
from regress_compat._scripts.translation.general import (
    OutputForm,
    as_argument,
    attribute_or_none,
    trusted_kinds,
    with_outputs,
)
from regress_compat._scripts.translation.idioms.rules import CallSite
from regress_compat._scripts.translation.kinds import ValueKind, whole_number
from regress_compat._scripts.translation.recording import root_name

_MAY_BE_ONE_ROW = frozenset(["A", "Aeq", "H", "C", "Xnew", "modelspec", "model"])
"""For these parameters a row is a matrix with one row, which a 1-D array would not say."""
_TAKE_ONE_OBSERVATION = frozenset(["predict", "feval", "nlpredci", "glmval", "x2fx", "hougen"])

_VECTOR_OUTPUTS = names_in(
    """b r x beta R residual se pval stdx mu h ypred Ypred yhat delta dylo dyhi coeffvals
    XOut YOut ZOut WOut"""
)
"""The outputs that are 1-D arrays, even of one element."""

_GIVE_MODELS = names_in(
    """fitlm fitglm fitnlm stepwiselm stepwiseglm LinearModel.fit LinearModel.stepwise
    NonLinearModel.fit addTerms removeTerms step"""
)

_COUNTS = names_in("NumCoefficients NumEstimatedCoefficients NumPredictors NumVariables")

_SHOW_THE_FUNCTION = frozenset(["fitnlm", "NonLinearModel.fit", "fittype", "fit"])
"""These show the text of an anonymous function, which a Python function lacks."""
_ONLY_COMPUTE = ("predict", "feval", "coefCI", "coefTest", "plotResiduals")
_IN_MODEL_TEXT = names_in("exp log log10 sqrt abs sin cos tan atan tanh pi")


def declaration_named(name: str) -> Declaration | None:
    return declaration_of(getattr(package_function(name), "function", None))


def package_call(site: CallSite, *keywords: str) -> PythonCode | None:
    declaration = declaration_named(site.name)
    if declaration is None or site.name.partition(".")[0] in site.scope.program.variable_names:
        return None
    if site.name in ("fit", "fittype"):
        site = replace(site, arguments=[_as_model_text(each, site) for each in site.arguments])
    if not all(_suits(each, site) for each in site.arguments):
        return None
    outputs = _outputs(site, declaration)
    if outputs is None:
        return None
    parameters = declaration.parameters
    positional, pairs = split_pairs(site.arguments, declaration)
    names = [*parameters.positional, *[""] * len(positional)]
    texts = [
        _argument(each, site.name, name) for each, name in zip(positional, names, strict=False)
    ]
    texts += [f"{name}={_argument(each, site.name, name)}" for name, each in pairs.items()]
    count = max(site.nargout, 1)
    default = parameters.defaults.get("nargout", 1)
    is_open_count = default is None and len(positional) > 2
    if parameters.has_nargout and (count > 1 or is_open_count or default not in (1, None)):
        texts.append(f"nargout={count}")
    for each in site.arguments:
        site.scope.functions.pass_on(each)
    return replace(with_outputs(call(site.name, *texts, *keywords).text, outputs), form="real")


def _as_model_text(code: PythonCode, site: CallSite) -> PythonCode:
    """An anonymous function as text, if it needs nothing of the script."""
    function = code.kind.function
    if not isinstance(function, tree.Function):
        return code
    names = {each.name for each in tree.walk(function.body) if isinstance(each, tree.Name)}
    others = names.difference(function.arguments)
    is_closed = others <= _IN_MODEL_TEXT and others.isdisjoint(site.scope.program.variable_names)
    has_own = any(site.scope.functions.own(name) for name in others & _IN_MODEL_TEXT)
    if not is_closed or has_own:
        return code
    site.scope.program.note_inlined(site.scope.statement, function)
    return quoted(written(function))


def _may_be_shown(site: CallSite) -> bool:
    """False for `m = fitnlm(...);`, where the script only takes fields and predictions of m."""
    statement = site.scope.statement
    if site.name in ("fit", "fittype") or not isinstance(statement, st.Assignment):
        return True
    name = getattr(statement.targets[0], "name", "")
    if not name or site.scope.definition is not None:
        return True
    uses = 0
    for node in tree.walk(*site.scope.program.body):
        uses += isinstance(node, tree.Name) and node.name == name
        if isinstance(node, tree.Dot) and node.field != "Formula":
            uses -= getattr(node.target, "name", "") == name
        elif isinstance(node, tree.Apply) and root_name(node) in _ONLY_COMPUTE and node.arguments:
            uses -= getattr(node.arguments[0], "name", "") == name
    return statement.prints or uses > len(site.scope.assigned[name])


def _suits(code: PythonCode, site: CallSite) -> bool:
    kind = code.kind
    if kind.element == "function":
        is_anonymous = isinstance(kind.function, tree.Function)
        return not (is_anonymous and site.name in _SHOW_THE_FUNCTION and _may_be_shown(site))
    if code.form == "handle":
        return declaration_named(str(code.literal)) is not None
    is_plain = kind.is_real or kind.is_empty or kind.is_text
    return code.form != "list" and (is_plain or kind.element in ("texts", "table", "result"))


def split_pairs(
    arguments: Sequence[PythonCode], declaration: Declaration
) -> tuple[list[PythonCode], Mapping[str, PythonCode]]:
    """The arguments before the name-value pairs, and those pairs as keywords."""
    parameters = declaration.parameters
    by_lower_case = {name.lower(): name for name in parameters.defaults if name != "nargout"}
    positional = list(arguments)
    pairs: dict[str, PythonCode] = {}
    while len(positional) >= parameters.required_count + 2 and parameters.takes_pairs:
        name = by_lower_case.get(str(positional[-2].literal).lower())
        if name is None or name in pairs or name in parameters.positional[: len(positional) - 2]:
            break
        pairs = {name: positional[-1]} | pairs
        del positional[-2:]
    return positional, pairs


def _argument(code: PythonCode, function: str, parameter: str) -> str:
    kind = code.kind
    if code.form == "handle":
        return str(code.literal)
    if kind.may_seem_complex:  # The package refuses a complex array, whatever its values.
        code = call("np.real_if_close", bare(code), kind=kind)
    is_observation = function in _TAKE_ONE_OBSERVATION and parameter not in ("beta", "R", "b")
    is_one_row = kind.shape == "row" and (parameter in _MAY_BE_ONE_ROW or is_observation)
    if kind.is_empty or (is_one_row and kind.is_real):
        return as_argument(code)
    # The package refuses NumPy's ints as the numbers of rows, since those mostly count from 0.
    is_option = parameter not in ("x", "y", "X", "Y", "xdata", "ydata")
    if kind.element == "int" and kind.is_array and is_option and code.form != "listed":
        return as_floats(code).text
    return bare(code)


def _outputs(site: CallSite, declaration: Declaration) -> list[OutputForm] | None:
    if site.name == "polyval" and len(site.arguments) > 1 and site.nargout <= 1:
        x = site.kinds[1]
        return [(ValueKind("float", x.shape, x.varies), "{}")] if x.is_real else None
    if site.name in ("statset", "optimset", "optimoptions", "fitoptions") and site.seen:
        return [(ValueKind("result", "options"), "{}")]
    # The number of coefficients does not depend on the rows that are picked.
    arguments = [each.of_kind(replace(each.kind, varies=False)) for each in site.arguments]
    kinds = trusted_kinds(site.name, arguments, site.seen)
    varies = any(kind.varies and kind.is_array for kind in site.kinds)
    may_be_2d = any(kind.element == "result" and kind.varies for kind in site.kinds)
    declared = [*declaration.outputs, *[Output("", is_row=False)] * len(kinds)]
    outputs = []
    for kind, output in zip(kinds, declared, strict=False):
        is_coefficients = output.name in ("b", "x", "beta", "p", "bint", "stats")
        sized = replace(kind, varies=True) if varies and not is_coefficients else kind
        is_vector = output.is_row or bool(output.like) or output.name in _VECTOR_OUTPUTS
        if kind.is_number and is_vector:
            is_array = output.name in _VECTOR_OUTPUTS or site.name == "polyfit"
            outputs.append((replace(kind, is_python=True), "{}.item()" if is_array else "{}"))
        else:
            is_1d = (is_vector or not kind.is_array) and not may_be_2d
            form = plain_part(sized if kind.is_array else kind, is_1d)
            if form is None:
                return None
            outputs.append(form)
    if site.name == "polyfit" and outputs[0][0].is_array and not site.kinds[-1].is_steady:
        outputs[0] = (replace(outputs[0][0], varies=True, has_elements=True), outputs[0][1])
    if outputs and outputs[0][0].element == "result":
        outputs[0] = (replace(outputs[0][0], shape=_sort_of_result(site)), "{}")
    return outputs


def _sort_of_result(site: CallSite) -> str:
    if site.name == "fit" and site.kinds[0].is_vector:
        return "curve"
    return "model" if site.name in _GIVE_MODELS else "any"


def plain_part(kind: ValueKind, is_1d: bool) -> OutputForm | None:
    """How something that the package gives is held, if the run tells what it is."""
    if kind.element in ("struct", "result"):
        return ValueKind("result", varies=not is_1d), "{}"
    if kind.is_number:
        return replace(kind, is_python=True), "{}"
    if kind.is_vector:
        return kind, "{}" if is_1d else "{}.ravel()"
    return (kind, "{}") if kind.is_matrix or kind.element in ("text", "texts", "table") else None


def read_field(owner: PythonCode, name: str, seen: ValueKind) -> PythonCode | None:
    """`owner.name`, for one of the package's results."""
    attribute = attribute_or_none(name)
    form = plain_part(seen, not owner.kind.varies) if owner.kind.element == "result" else None
    if form is None or attribute is None:
        return None
    if seen.is_number and name in _COUNTS:
        return owner.then(f".{attribute}", whole_number(least=0))
    code = with_outputs(f"{owner.atom}.{attribute}", [form])
    return code if code.kind.is_number else replace(code, shares=frozenset([""]))


def evaluated_curve(curve: PythonCode, points: Sequence[PythonCode]) -> PythonCode | None:
    """`curve(x)`, which is a column."""
    if curve.kind.element != "result" or len(points) != 1:
        return None
    x = points[0].kind
    if not (x.is_vector or x.is_number):
        return None
    kind = ValueKind("float", "column" if x.is_vector else "scalar", x.varies)
    return call(curve.atom, bare(points[0]), kind=kind)
