"""`regstats`."""

import inspect
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from regress_compat._calling.declaration import public
from regress_compat._errors import InputError
from regress_compat._fitting.linear import fit_linear
from regress_compat._functions.diagnostics.dwtest import durbin_watson_test
from regress_compat._functions.diagnostics.regstats_structs import (
    RegstatsDwstat,
    RegstatsFstat,
    RegstatsStats,
    RegstatsTstat,
)
from regress_compat._functions.diagnostics.x2fx import model_design
from regress_compat._inputs.labels import as_names
from regress_compat._inputs.missing import missing_rows, restore_rows
from regress_compat._inputs.regression import RegressionData, read_data
from regress_compat._inputs.scalars import as_choice, as_switch
from regress_compat._numerics.floats import EPS, Floats
from regress_compat._numerics.inference.influence import Influence
from regress_compat._numerics.inference.variation import adjusted_r_squared
from regress_compat._numerics.least_squares.solution import LinearFit
from regress_compat._numerics.term_origins import TermOrigins

_FIELDS = [
    name for name in inspect.get_annotations(RegstatsStats) if name not in ("_FORMULAS", "source")
]


@public("stats")
def regstats(
    y: ArrayLike,
    X: ArrayLike,
    model: str | ArrayLike = "linear",
    whichstats: str | Sequence[str] = "all",
    *,
    as_matlab: bool = False,
) -> RegstatsStats:
    """Fit a linear model, and give its diagnostics.

    ::

        stats = regstats(y, X)
        stats = regstats(y, X, model)
        stats = regstats(y, X, model, whichstats)

    Parameters
    ----------
    y : array_like
        The response, a vector of n values. Rows with a NaN are left out.
    X : array_like
        The predictors, with no column of ones. The design is `x2fx(X, model)`.
    model : {"linear", "interaction", "quadratic", "purequadratic"} or array_like
        The terms, by name or as a matrix of powers.
    whichstats : str or list of str, default "all"
        The fields to compute.
    as_matlab : bool, default False
        Keep just the columns that MATLAB keeps, as for `regress`.

    Returns
    -------
    stats : RegstatsStats
        A struct with these fields.

        - The fit: `beta`, `covb`, `yhat`, `r`, `mse`, `rsquare`, `adjrsquare`, `Q` and `R`.
        - Each row's influence: `leverage`, `hatmat`, `s2_i`, `beta_i`, `standres`, `studres`,
          `dfbetas`, `dffit`, `dffits`, `covratio` and `cookd`.
        - Tests: `tstat`, `fstat` and `dwstat`.

    See Also
    --------
    regress, fitlm, x2fx, leverage, dwtest

    Examples
    --------
    >>> round(regstats([1, 3, 2, 5], [1, 2, 3, 4], "linear", "rsquare").rsquare, 4)
    0.6914
    """
    names = as_names("whichstats", whichstats) or ["all"]
    asked = {as_choice("whichstats", name, ["all", *_FIELDS]) for name in names}
    wanted = [name for name in _FIELDS if name in asked or "all" in asked]

    as_matlab = as_switch("as_matlab", as_matlab)
    given = read_data(X, y, "y, X")
    data, origins = _with_design(given, model, about_zero=as_matlab)
    about_zero = _with_design(given, model, about_zero=True)[0].X if origins else None
    fit = fit_linear(
        data.rows(),
        "stats:regstats:RankDefDesignMat",
        as_matlab=as_matlab,
        precision=origins.precision(data.precision),
        about_zero=about_zero,
    )

    formulas = _Formulas(fit, data if about_zero is None else data._replace(X=about_zero), origins)
    fields = {name: getattr(formulas, name)() for name in wanted if name != "hatmat"}
    pending = {"hatmat": (formulas.basis, data.used)} if "hatmat" in wanted else {}
    return RegstatsStats(pending, source="regstats", **fields)


def _with_design(
    data: RegressionData, model: Any, *, about_zero: bool
) -> tuple[RegressionData, TermOrigins]:
    """The data with the model's design in place of the predictors."""
    X = np.asarray(data.X, np.float64)
    design, origins = model_design(X, model, data.used, about_zero=about_zero)
    if missing_rows("the design", design if data.used is None else design[data.used]) is not None:
        raise InputError("the model raises a negative value of X to a fractional power.")
    if isinstance(data.precision, float):
        return data._replace(X=design), origins

    # Only the terms that hold a float32 predictor are as coarse as that. NaN finds them.
    probe = np.where(data.precision > EPS, np.nan, 1.0)
    probed, _ = model_design(probe[None], model)
    precision = np.where(np.isnan(probed[0]), data.precision.max(), EPS)
    return data._replace(X=design, precision=precision), origins


class _Formulas:
    """A method for each field of `RegstatsStats`, under the field's name."""

    def __init__(self, fit: LinearFit, data: RegressionData, origins: TermOrigins) -> None:
        self.fit = fit
        self.data = data
        self.shaped = data.shaped
        self.used = slice(None) if data.used is None else data.used
        self.dfe = fit.degrees_of_freedom
        self.estimates = origins.about_zero(fit.estimates())
        self.variation = fit.variation()

    @cached_property
    def basis(self) -> Floats:
        """X F, the orthonormal basis of the design on the rows in use."""
        return self.fit.orthonormal()

    @cached_property
    def influence(self) -> Influence:
        fit = self.fit
        scale = self.estimates.scale
        return Influence(fit.residuals()[0], fit.leverages(), scale, self.dfe, fit.rank)

    @cached_property
    def factors(self) -> tuple[Floats, Floats]:
        """The basis, rotated so that the design is Q times an upper triangular R; and that R."""
        rotation, R = np.linalg.qr(self.basis.T @ self.data.X[self.used])
        return self.basis @ rotation, R

    def Q(self) -> Floats:
        return restore_rows(self.factors[0], self.data.used)

    def R(self) -> Floats:
        return self.factors[1]

    def beta(self) -> Floats:
        return self.shaped(self.estimates.coefficients)

    def covb(self) -> Floats:
        return self.estimates.covariance()

    def yhat(self) -> Floats:
        return self.shaped(self.data.y - self.fit.residuals()[0])

    def r(self) -> Floats:
        return self.shaped(self.fit.residuals()[0])

    def mse(self) -> float:
        return self.estimates.scale * self.estimates.scale

    def rsquare(self) -> float:
        return self.variation.r_squared(self.estimates.spans_constant)

    def adjrsquare(self) -> float:
        return adjusted_r_squared(self.rsquare(), self.fit.count, self.dfe)

    def leverage(self) -> Floats:
        return self.shaped(self.fit.leverages())

    def s2_i(self) -> Floats:
        return self.shaped(self.influence.variances_without())

    def beta_i(self) -> Floats:
        Q = restore_rows(self.basis, self.data.used)
        changes = self.influence.changes_in_coefficients(self.estimates.covariance_factor, Q)
        return (self.estimates.coefficients - changes).T

    def standres(self) -> Floats:
        return self.shaped(self.influence.standardized)

    def studres(self) -> Floats:
        return self.shaped(self.influence.studentized())

    def dfbetas(self) -> Floats:
        Q = restore_rows(self.basis, self.data.used)
        return self.influence.scaled_changes_in_coefficients(self.estimates.covariance_factor, Q).T

    def dffit(self) -> Floats:
        return self.shaped(self.influence.changes_in_fit())

    def dffits(self) -> Floats:
        return self.shaped(self.influence.scaled_changes_in_fit())

    def covratio(self) -> Floats:
        return self.shaped(self.influence.covariance_ratios())

    def cookd(self) -> Floats:
        return self.shaped(self.influence.cooks_distances())

    def tstat(self) -> RegstatsTstat:
        return RegstatsTstat(
            beta=self.beta(),
            se=self.shaped(self.estimates.standard_errors()),
            t=self.shaped(self.estimates.t_statistics()),
            pval=self.shaped(self.estimates.p_values()),
            dfe=self.dfe,
        )

    def fstat(self) -> RegstatsFstat:
        _, explained, residual = self.variation
        dfr = self.fit.rank - 1
        f, pval = self.variation.f_test(dfr, self.dfe)
        sse = residual * residual
        ssr = explained * explained
        return RegstatsFstat(sse=sse, dfe=self.dfe, dfr=dfr, ssr=ssr, f=f, pval=pval)

    def dwstat(self) -> RegstatsDwstat:
        residuals = self.fit.residuals()[0, self.used]
        pval, dw = durbin_watson_test(residuals, self.basis, Method=None, Tail="both")
        return RegstatsDwstat(dw=dw, pval=pval)
