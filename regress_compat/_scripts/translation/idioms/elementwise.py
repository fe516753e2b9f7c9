"""Constants, and functions of each element."""

import math
from dataclasses import replace

from regress_compat._scripts.translation.code import (
    PythonCode,
    as_floats,
    call,
    infix,
    names_in,
    number,
)
from regress_compat._scripts.translation.idioms.operators import broadcast, truths_like
from regress_compat._scripts.translation.idioms.rules import CallSite, rule
from regress_compat._scripts.translation.kinds import ValueKind

_SAME_NAME = names_in("""exp expm1 sin cos tan sinh cosh tanh floor ceil sign deg2rad rad2deg""")
_NUMPY_NAME = {name: name for name in _SAME_NAME} | {
    "atan": "arctan",
    "asinh": "arcsinh",
    "fix": "trunc",
}
_NEVER_NEGATIVE = ("exp", "cosh", "sqrt")
_ROUNDINGS = ("floor", "ceil", "fix")
_KEEP_SIGN = (*_ROUNDINGS, "sign")


@rule("pi")
def pi(site: CallSite) -> PythonCode | None:
    kind = ValueKind("float", "scalar", least=math.pi, constant=math.pi, is_python=True)
    return None if site.arguments else PythonCode("np.pi", kind)


@rule("eps")
def eps(site: CallSite) -> PythonCode | None:
    kind = ValueKind("float", "scalar", least=2.0**-52, constant=2.0**-52)
    return None if site.arguments else PythonCode("np.finfo(float).eps", kind)


def _floats_like(kind: ValueKind, least: float = -math.inf) -> ValueKind:
    return ValueKind("float", kind.shape, kind.varies, least)


@rule(*_NUMPY_NAME)
def of_each_element(site: CallSite) -> PythonCode | None:
    x = site.only_argument()
    if x is None or x.kind.element == "bool":
        return None
    if site.name in _ROUNDINGS and x.kind.may_be_complex:
        return None
    if site.name in _KEEP_SIGN and x.kind.element == "int":
        x = as_floats(x)
    is_positive = site.name in _NEVER_NEGATIVE or (site.name in _KEEP_SIGN and x.kind.least >= 0)
    kind = _floats_like(x.kind, 0 if is_positive else -math.inf)
    return call(f"np.{_NUMPY_NAME[site.name]}", x, kind=kind)


@rule("round")
def rounded(site: CallSite) -> PythonCode | None:
    """`np.round` takes a half to the even number. Just below 0.5, adding 0.5 would give 1."""
    x = site.only_argument()
    if x is None or x.kind.may_be_complex:
        return None
    if x.kind.element == "int":
        return x
    if x.kind.least < 0.5:
        return None
    kind = _floats_like(x.kind, least=1)
    return call("np.floor", infix(x, "+", number(0.5, "0.5"), kind), kind=kind)


@rule("sqrt", "log", "log2", "log10")
def complex_if_negative(site: CallSite) -> PythonCode | None:
    """Those of `np.emath` give MATLAB's complex numbers, where NumPy's usual ones give NaN."""
    x = site.only_argument()
    if x is None or x.kind.element == "bool":
        return None
    module = "np" if x.kind.least >= 0 else "np.emath"
    is_positive = x.kind.least >= (0 if site.name == "sqrt" else 1)
    kind = _floats_like(x.kind, 0 if is_positive else -math.inf)
    if x.kind.least < 0:
        kind = replace(kind, may_be_complex=True, is_whole_result=not x.kind.may_seem_complex)
    return call(f"{module}.{site.name}", x, kind=kind)


@rule("abs")
def absolute(site: CallSite) -> PythonCode | None:
    if len(site.arguments) != 1 or not site.kinds[0].is_numeric:
        return None
    x = site.arguments[0]
    if x.kind.element == "bool":
        return None
    element = "int" if x.kind.element == "int" else "float"
    kind = replace(x.kind, element=element, least=0, constant=None, may_be_complex=False)
    return replace(call("abs" if kind.shape == "scalar" else "np.abs", x, kind=kind), form="real")


@rule("isnan", "isinf", "isfinite")
def test_each_element(site: CallSite) -> PythonCode | None:
    x = site.only_argument()
    return None if x is None else call(f"np.{site.name}", x, kind=truths_like(x.kind))


@rule("double")
def double(site: CallSite) -> PythonCode | None:
    x = site.only_argument()
    return None if x is None else as_floats(x)


@rule("mod", "rem")
def remainder(site: CallSite) -> PythonCode | None:
    """MATLAB has rules of its own for a divisor that is 0 or a fraction."""
    if len(site.arguments) != 2 or not all(kind.is_real for kind in site.kinds):
        return None
    x, divisor = site.arguments
    if x.kind.may_be_complex:
        return None
    is_count = divisor.kind.element == "int" and divisor.kind.least >= 1
    if not (is_count and divisor.kind.is_number) or x.kind.element == "bool":
        return None
    if site.name == "rem" and x.kind.least < 0:
        return call("np.fmod", as_floats(x), divisor, kind=_floats_like(x.kind))
    return infix(x, "%", divisor, replace(x.kind, least=0, constant=None))


@rule("atan2", "hypot")
def of_each_pair(site: CallSite) -> PythonCode | None:
    return on_pairs("np.arctan2" if site.name == "atan2" else "np.hypot", site)


def on_pairs(function: str, site: CallSite) -> PythonCode | None:
    if len(site.arguments) != 2 or any(kind.element not in ("float", "int") for kind in site.kinds):
        return None
    if not all(kind.is_real for kind in site.kinds):
        return None
    a, b, kind = broadcast(*site.arguments)
    return call(function, a, b, kind=kind)
