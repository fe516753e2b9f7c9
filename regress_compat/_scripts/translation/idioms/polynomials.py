"""Polynomials, as vectors of coefficients with the highest power first."""

from regress_compat._scripts.translation.code import PythonCode, as_floats, bare, call
from regress_compat._scripts.translation.idioms.rules import CallSite, rule
from regress_compat._scripts.translation.idioms.statistics import is_surely_real
from regress_compat._scripts.translation.kinds import ValueKind


def _are_polynomials(kinds: list[ValueKind]) -> bool:
    """NumPy refuses a vector without elements."""
    are_vectors = all(kind.is_vector and is_surely_real(kind) for kind in kinds)
    return are_vectors and all(kind.has_elements or not kind.varies for kind in kinds)


@rule("polyint")
def polyint(site: CallSite) -> PythonCode | None:
    p = site.only_argument()
    if p is None or not _are_polynomials(site.kinds):
        return None
    kind = ValueKind("float", "row", p.kind.varies, has_elements=True)
    return call("np.polyint", bare(p), kind=kind)


@rule("conv")
def conv(site: CallSite) -> PythonCode | None:
    """Of a row and a column, MATLAB's result lies as the longer one does."""
    shapes = {kind.shape for kind in site.kinds}
    if len(site.kinds) != 2 or len(shapes) > 1 or not _are_polynomials(site.kinds):
        return None
    varies = any(kind.varies for kind in site.kinds)
    kind = ValueKind("float", shapes.pop(), varies, has_elements=True)
    return call("np.convolve", *map(as_floats, site.arguments), kind=kind)
