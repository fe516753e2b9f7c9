"""The statistics of the package and of SciPy, for the arguments that they read as a script does."""

from regress_compat._scripts.translation.code import PythonCode, bare, call
from regress_compat._scripts.translation.general import with_outputs
from regress_compat._scripts.translation.idioms.rules import CallSite, rule
from regress_compat._scripts.translation.kinds import ValueKind

_PARAMETER_COUNTS = {"tcdf": (1,), "tinv": (1,), "fcdf": (2,), "finv": (2,), "norminv": (0, 2)}
_SCIPY_NAMES = {
    # MATLAB's name, then SciPy's law and method, and how many parameters there may be.
    "normpdf": ("norm", "pdf", (0, 2)),
    "normcdf": ("norm", "cdf", (0, 2)),
    "chi2cdf": ("chi2", "cdf", (1,)),
    "chi2inv": ("chi2", "ppf", (1,)),
}


def is_surely_real(kind: ValueKind) -> bool:
    return kind.is_real and kind.element != "bool" and not kind.may_be_complex


@rule(*_PARAMETER_COUNTS)
def distribution(site: CallSite) -> PythonCode | None:
    """Of numbers or an array, with one number for each parameter."""
    kinds = site.kinds
    if site.name.endswith("cdf") and kinds and site.arguments[-1].literal == "upper":
        kinds = kinds[:-1]
    if len(kinds) - 1 not in _PARAMETER_COUNTS[site.name] or not all(map(is_surely_real, kinds)):
        return None
    x, *parameters = kinds
    if not all(each.is_number for each in parameters):
        return None
    kind = ValueKind("float", x.shape, x.varies and x.is_array, is_python=x.is_number)
    return call(site.name, *map(bare, site.arguments), kind=kind)


@rule(*_SCIPY_NAMES)
def distribution_of_scipy(site: CallSite) -> PythonCode | None:
    """Where the spread or the degrees of freedom are 0, SciPy gives NaN and MATLAB a limit."""
    law, method, counts = _SCIPY_NAMES[site.name]
    scope = site.scope
    if len(site.kinds) - 1 not in counts or not all(map(is_surely_real, site.kinds)):
        return None
    x, *parameters = site.kinds
    if not all(each.is_number for each in parameters) or (parameters and parameters[-1].least <= 0):
        return None
    if law in scope.program.variable_names or scope.functions.own(law):
        return None
    kind = ValueKind("float", x.shape, x.varies and x.is_array, least=0)
    return call(f"{law}.{method}", *map(bare, site.arguments), kind=kind)


@rule("zscore", outputs=3)
def zscore(site: CallSite) -> PythonCode | None:
    """If a mask leaves one row, MATLAB goes along that row."""
    X = site.only_argument()
    if X is None or not (X.kind.is_array and is_surely_real(X.kind)) or X.kind.varies:
        return None
    scores = ValueKind("float", X.kind.shape)
    if site.nargout < 2:
        return call("zscore", bare(X), kind=scores)
    if not X.kind.is_matrix:
        return None
    outputs = [(kind, "{}") for kind in (scores, *[ValueKind("float", "row")] * 2)]
    text = call("zscore", X, f"nargout={site.nargout}").text
    return with_outputs(text, outputs[: site.nargout])
