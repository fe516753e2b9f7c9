"""Linear least squares: minimise Σ wᵢ(yᵢ − xᵢᵀb)² for one or several responses.

`solve` is the way in. It takes four steps, each of which has its own module:

1. reduce the rows to a triangle (`triangle`);
2. choose the columns to keep (`solving.rank`);
3. solve the triangular system (`solving.full_rank`);
4. refine the solution, if digits were lost (`solving.refine`).
"""

import math

import numpy as np

from regress_compat._numerics.floats import EPS, SQRT_EPS, Floats, row_norms
from regress_compat._numerics.inference.linear_estimates import LinearEstimates
from regress_compat._numerics.inference.variation import Variation, error_scale
from regress_compat._numerics.least_squares.rows import AnyRows, Rows
from regress_compat._numerics.least_squares.solving.basis import OrthonormalBasis
from regress_compat._numerics.least_squares.solving.error_bounds import (
    Refinement,
    refinement_needed,
)
from regress_compat._numerics.least_squares.solving.one_round import refine_in_one_round
from regress_compat._numerics.least_squares.solving.rank import choose_and_solve
from regress_compat._numerics.least_squares.solving.refine import (
    Coefficients,
    Refined,
    refine_plainly,
    refine_precisely,
    weighted_norms,
)
from regress_compat._numerics.least_squares.triangle import Triangle, householder, triangulate

_UNCENTRED_CONDITION = 1e3
"""Up to this condition number, leverages from uncentred rows keep 13 digits."""


class LinearSolution:
    """The solution for m responses on p columns. The data may be beyond memory.

    With weights, XᵀX and all sums of squares are weighted.

    Attributes
    ----------
    coefficients
        m × p, with zeros for the columns that were dropped. They are not finite if they are too
        large or too small for floats.
    precise
        The same with their further digits, and the means to compute residuals.
    columns
        Which columns were kept.
    covariance_factor
        F, p × rank, for which F Fᵀ = (XᵀX)⁻¹ on the kept columns.
    basis
        The orthonormal basis of the kept columns.
    """

    def __init__(
        self,
        rows: AnyRows,
        whole: Triangle,
        as_matlab: bool = False,
        precision: Floats | float = EPS,
        leverages: bool = False,
        thorough: bool = False,
    ) -> None:
        """`whole` is the reduction of `rows`. The other arguments are those of `solve`."""
        self._data = rows
        self._whole = whole
        self.count = rows.count
        self.width = rows.width

        self.columns, self._kept = choose_and_solve(rows, whole, as_matlab, precision)
        self.rank = len(self.columns.kept)
        self.degrees_of_freedom = self.count - self.rank

        b = self._kept.coefficients
        self.covariance_factor = self._kept.covariance_factor
        if self.rank < self.width:
            b = self._with_zeros(b.T).T
            self.covariance_factor = self._with_zeros(self.covariance_factor)
        if self._kept.underflows():
            b = np.full_like(b, np.nan)
        self.basis = self._orthonormal_basis()

        refined = self._refine(b, leverages, thorough)
        self.precise = refined.coefficients
        self.coefficients = refined.coefficients.high
        self._residuals = refined.residuals
        self._leverages = refined.leverages
        self._norms = None if refined.residual_norms is None else refined.residual_norms.tolist()

    def residual_norms(self) -> list[float]:
        """The square root of each response's residual sum of squares."""
        if self._norms is None:
            self._norms = self._measure_residuals().tolist()
        norms: list[float] = self._norms
        return norms

    def estimates(self, response: int = 0) -> LinearEstimates:
        """One response's coefficients, with all that their errors, tests and bands need."""
        estimates = LinearEstimates(
            self.coefficients[response],
            self.covariance_factor,
            error_scale(self.residual_norms()[response], self.degrees_of_freedom),
            self.degrees_of_freedom,
            spans_constant=self.has_constant(),
        )
        centring = self._whole.centring
        if self.basis.origin is not None and centring is not None:
            estimates.centred_factor = self.basis.factor
            estimates.anchor = centring.anchor
            estimates.shifts = self.basis.origin / centring.level
        return estimates

    def has_constant(self) -> bool:
        """Whether some combination of the kept columns is constant."""
        return self._kept.triangle.centring is not None or self._spans_ones()

    def _spans_ones(self) -> bool:
        """The same for a design with no constant column, such as a full set of dummies."""
        centred = self._whole.R
        if self.rank == self.width and len(centred) > self.width:
            # A constant combination is zero once centred, so it would leave a tiny pivot.
            pivots = centred.diagonal().tolist()
            lengths = row_norms(centred.T).tolist()
            if all(abs(a) > SQRT_EPS * b for a, b in zip(pivots, lengths, strict=True)):
                return False
        R, _ = self._whole.uncentred()
        ones = self._whole.ones()
        distance = householder([(R[:, self.columns.kept], ones[None])]).remainders[0]
        return bool(distance <= SQRT_EPS * math.hypot(*ones))

    def variation(self, response: int = 0) -> Variation:
        """How one response's variation about its mean divides."""
        is_centred = self._kept.triangle.centring is not None
        triangle = self._kept.triangle if is_centred else self._whole
        residual = self.residual_norms()[response]

        deviations = triangle.about_mean(response)
        deviations_length = math.hypot(*deviations.tolist())
        total = math.hypot(triangle.remainders[response], deviations_length)

        if not is_centred:
            # ŷ − ȳ = (y − ȳ) − (y − ŷ)
            R, projections = triangle.uncentred()
            residuals = projections[response] - R[:, : self.width] @ self.coefficients[response]
            explained = math.hypot(*(deviations - residuals).tolist())
        elif residual < deviations_length:
            # This does not cancel, and it gains from any refinement of the residuals.
            explained = total * math.sqrt(1 - (residual / total) ** 2)
        else:
            explained = deviations_length
        return Variation(total, explained, residual)

    def reduced_design(self) -> Floats:
        """A small matrix with the same XᵀX as the design."""
        R, _ = self._whole.uncentred()
        return R[:, : self.width]

    def whiten(self, X: Floats) -> Floats:
        """X · F, for rows X that hold the design's constant, if it has one."""
        return self.basis.whiten(X)

    def _refine(self, b: Floats, leverages: bool, thorough: bool) -> Refined:
        if thorough and self.rank:
            refinement = Refinement.DOUBLED
        else:
            refinement = refinement_needed(self._data, self._kept)

        if not refinement and self._data.is_small and self._looks_like_dummies():
            # Centring was done and undone. One plain round wins back the bits that this cost, so
            # that the coefficients of dummies are the means of their groups.
            refinement = Refinement.PLAIN

        if not refinement or not np.isfinite(b).all():
            # The remainders from XᵀX are differences of squares, which are too inexact to keep.
            norms = None if self._whole.from_gram else self._kept.triangle.remainders
            return Refined(Coefficients(b, np.zeros(b.shape), Refinement.NONE), norms)
        if refinement is Refinement.PLAIN:
            leverages_of = self.basis.leverages if leverages else None
            return refine_plainly(self._data, b, self.covariance_factor, leverages_of)
        rows = self._data
        refined = None
        if isinstance(rows, Rows) and rows.is_small and not thorough:
            refined = refine_in_one_round(rows, self._kept)
        return refined or refine_precisely(
            rows, self._kept, b, self.covariance_factor, refinement, thorough
        )

    def _looks_like_dummies(self) -> bool:
        """A rough but quick test that the design has no constant column, and yet spans one."""
        if self._kept.triangle.centring is not None or not self.rank:
            return False
        pivots = list(map(abs, self._whole.R.diagonal().tolist()))
        return bool(min(pivots) <= SQRT_EPS * max(pivots))

    def _orthonormal_basis(self) -> OrthonormalBasis:
        triangle = self._kept.triangle
        if self._kept.raw_condition <= _UNCENTRED_CONDITION or triangle.centring is None:
            return OrthonormalBasis(self.covariance_factor)
        assert triangle.inverse is not None
        return OrthonormalBasis(
            self._with_zeros(triangle.inverse), self._with_zeros(triangle.centring.origin)
        )

    def _measure_residuals(self) -> Floats:
        return np.hypot.reduce(self._data.each(self.precise.residual_norms_on))

    def _with_zeros(self, values: Floats) -> Floats:
        """From a row for each kept column, to a row for every column, with zeros for the others."""
        if self.rank == self.width:
            return np.ascontiguousarray(values)
        widened = np.zeros((self.width, *values.shape[1:]))
        widened[list(self.columns.kept)] = values
        return widened


class LinearFit(LinearSolution):
    """A solution whose data are in memory, so that it can give a value for each row."""

    _data: Rows

    @property
    def rows(self) -> Rows:
        return self._data

    def residuals(self) -> Floats:
        """Y less its fitted values, m × n and unweighted, with NaN for the rows not in use."""
        if self._residuals is None:
            self._residuals = self.precise.residuals_on(self._data)
        return self._residuals

    def leverages(self) -> Floats:
        """The diagonal of the hat matrix, with NaN for the rows not in use."""
        if self._leverages is None:
            (self._leverages,) = self._data.map(self.basis.leverages)
        return self._leverages

    def orthonormal(self) -> Floats:
        """Q, an orthonormal basis of the weighted design, on the rows in use."""
        return self.basis.on(self._data)

    def _measure_residuals(self) -> Floats:
        return weighted_norms(self._data, self.residuals())


def solve(
    rows: Rows,
    *,
    as_matlab: bool = False,
    precision: Floats | float = EPS,
    leverages: bool = False,
    thorough: bool = False,
) -> LinearFit:
    """Fit finite data.

    Parameters
    ----------
    as_matlab
        Keep just the columns that MATLAB keeps.
    precision
        The relative rounding error with which X, or each column of it, was stored.
    leverages
        Whether they will be asked for. Saying so here can save a pass over the data.
    thorough
        Refine to twice the precision, whatever the error estimate says.
    """
    whole = triangulate(rows, seek_dependence=True)
    return LinearFit(rows, whole, as_matlab, precision, leverages, thorough)
