"""Norms and condition numbers."""

from typing import Any

import numpy as np
from scipy import linalg

from regress_compat._errors import InputError
from regress_compat._inputs.scalars import as_choice
from regress_compat._numerics.floats import row_norms
from regress_compat._runtime.library import builtin, inner
from regress_compat._runtime.parameters import Numbers, Real, Whole, as_real, text_or_none
from regress_compat._values.forms import Value
from regress_compat.matlab._algebra.inverses import inv
from regress_compat.matlab._algebra.matrices import Matrix, Square, as_square, check_finite
from regress_compat.matlab._arrays.dimensions import reduce_along


@builtin()
def norm(A: Matrix, p: Value = 2.0) -> Any:
    """The norm of a vector or a matrix: `norm(A)`, `norm(A, p)`, `norm(A, "fro")`.

    For a matrix, p is 1, 2 or Inf, and the default is its largest singular value.
    """
    order = _read_order(p)
    if order == 0:
        raise InputError("p must not be 0. nnz(A) counts the elements that are not zero.")
    if not A.size:
        return 0.0
    if order == "fro" or (order == 2 and 1 in A.shape):
        return _length(A.ravel())
    if 1 in A.shape:
        return _column_norms(A.reshape(-1, 1), order)
    if order not in (1, 2, np.inf):
        raise InputError(f"for a matrix, p must be 1, 2, Inf or 'fro', but it is {order:g}.")
    if not np.isfinite(A).all():
        return np.abs(A).max()
    return np.linalg.norm(A, order)


def _length(x: Any) -> Any:
    """NumPy's, so that a translation has the same bits, unless its squares leave the range."""
    length = np.linalg.norm(x)
    return length if 1e-140 < length < 1e140 else _column_norms(x[:, None], 2.0)


@builtin()
def vecnorm(A: Numbers, p: Real = 2.0, dim: Whole | None = None) -> Any:
    """The norm of each column: `vecnorm(A)`, `vecnorm(A, p, dim)`."""
    if not p > 0:
        raise InputError(f"p must be positive, but it is {p:g}.")
    return reduce_along(lambda columns: _column_norms(columns, p), A, dim)


@builtin()
def cond(A: Matrix, p: Value = 2.0) -> Any:
    """The condition number: `cond(A)`, and for a square matrix `cond(A, p)`."""
    if not A.size:
        return 0.0
    if _read_order(p) != 2:
        return inner(norm)(A, p) * inner(norm)(inner(inv)(as_square(A, "A")), p)
    check_finite(A)
    s = np.linalg.svd(A, compute_uv=False)
    return s[0] / s[-1] if s[-1] else np.inf


@builtin()
def rcond(A: Square) -> Any:
    """An estimate of 1/cond(A, 1), which is 0 for a singular matrix: `rcond(A)`."""
    if not A.size:
        return np.inf
    if not np.isfinite(A).all():
        return np.nan if np.isnan(A).any() else 0.0
    factorise, estimate = linalg.get_lapack_funcs(("getrf", "gecon"), [A])
    factors, _, has_zero_pivot = factorise(A)
    return 0.0 if has_zero_pivot else estimate(factors, np.linalg.norm(A, 1))[0]


def _read_order(p: Value) -> Any:
    """A number, or "fro"."""
    text = text_or_none(p)
    if text is None:
        return p if type(p) is float else as_real(p, "p")
    return np.inf if as_choice("p", text, ("fro", "inf")) == "inf" else "fro"


def _column_norms(columns: Any, p: float) -> Any:
    sizes = np.abs(columns)
    if p == 2:
        norms = row_norms(sizes.T)
        if np.count_nonzero(np.isfinite(norms)) == len(norms):
            return norms
    largest = sizes.max(axis=0, initial=0)
    if p == np.inf:
        return largest
    if p == -np.inf:
        return sizes.min(axis=0, initial=np.inf)
    if p == 1:
        return sizes.sum(axis=0)
    if p != 2:
        norms = largest * ((sizes / largest) ** p).sum(axis=0) ** (1 / p)
    return np.where(np.isfinite(largest) & (largest > 0), norms, largest)
