"""The base of every fitted model. It stands on `Estimates`, and assumes no kind of errors."""

import math
from abc import abstractmethod
from dataclasses import replace
from functools import cached_property
from typing import Any, Literal, overload

import numpy as np

from regress_compat._calling.declaration import public
from regress_compat._calling.stored import Stored
from regress_compat._containers.tables import Table
from regress_compat._errors import InputError, quiet
from regress_compat._inputs.arrays import as_vector, size_of
from regress_compat._inputs.conversion import as_floats
from regress_compat._inputs.labels import in_order_of
from regress_compat._inputs.scalars import as_alpha
from regress_compat._models.base import display, plots
from regress_compat._models.base.data_properties import DataProperties
from regress_compat._models.base.finished_fit import ModelFit
from regress_compat._models.base.plot_methods import PlotMethods
from regress_compat._models.base.points import PointReader, Points
from regress_compat._models.base.results import (
    CoefTestResult,
    DiagnosticsTable,
    InformationCriteria,
    ObservationTable,
)
from regress_compat._numerics.floats import Floats
from regress_compat._numerics.inference.estimates import Band, Estimates
from regress_compat._numerics.inference.variation import Variation, criteria


class FittedModel(PlotMethods, Stored, DataProperties):
    """The base of the fitted models. Their properties have MATLAB's names, and cannot be set.

    Attributes
    ----------
    Coefficients : Table
        Estimate, SE, tStat and pValue. Each subclass lists all its other properties.

    See Also
    --------
    LinearModel, NonLinearModel, GeneralizedLinearModel

    Examples
    --------
    >>> isinstance(fitlm([1, 2, 3, 4], [2, 5, 5, 8]), FittedModel)
    True
    """

    _ROWS = ("CoefficientNames",)

    def __init__(self, fit: ModelFit) -> None:
        super().__init__(fit.data, fit.predictors, fit.used)
        self._estimates = fit.shown_estimates()
        self._fitted_estimates = fit.estimates
        self._fitted_hypothesis = fit.fitted_hypothesis
        self._coefficient_names = fit.coefficient_names
        self._reader = PointReader(fit.data, fit.predictors)

    @cached_property
    @quiet
    def Coefficients(self) -> Table:
        """Estimate, SE, tStat and pValue, with a row for each coefficient."""
        columns = {
            "Estimate": self._estimates.coefficients.copy(),
            "SE": self._estimates.standard_errors(),
            "tStat": self._estimates.t_statistics(),
            "pValue": self._estimates.p_values(),
        }
        return Table(columns, self._coefficient_names)

    @cached_property
    @quiet
    def CoefficientCovariance(self) -> Floats:
        """The covariance matrix of the coefficients."""
        return self._estimates.covariance()

    @property
    def CoefficientNames(self) -> list[str]:
        """The name of each coefficient."""
        return list(self._coefficient_names)

    @property
    def NumCoefficients(self) -> int:
        """The number of coefficients."""
        return len(self._coefficient_names)

    @property
    def NumEstimatedCoefficients(self) -> int:
        """The number of coefficients that the data determine."""
        return self._estimates.rank

    @property
    def DFE(self) -> int:
        """The degrees of freedom of the errors: NumObservations − NumEstimatedCoefficients."""
        return self.NumObservations - self.NumEstimatedCoefficients

    @property
    def SSE(self) -> float:
        """The sum of squared errors."""
        return self._variation.residual * self._variation.residual

    @property
    def SSR(self) -> float:
        """The sum of squares of the fitted values about the mean of y."""
        return self._variation.explained * self._variation.explained

    @property
    def SST(self) -> float:
        """The sum of squares of y about its mean."""
        return self._variation.total * self._variation.total

    @property
    @abstractmethod
    def LogLikelihood(self) -> float:
        """The logarithm of the likelihood."""

    @property
    @abstractmethod
    def Residuals(self) -> ObservationTable:
        """The residuals of each kind."""

    @property
    @abstractmethod
    def Diagnostics(self) -> DiagnosticsTable:
        """How much each row matters to the fit."""

    @cached_property
    def ModelCriterion(self) -> InformationCriteria:
        """AIC, AICc, BIC and CAIC."""
        values = criteria(self.LogLikelihood, self.NumObservations, self.NumEstimatedCoefficients)
        return InformationCriteria(**values)

    @public("ypred")
    def feval(self, *Xnew: Any) -> Floats:
        """Predict the response, from one argument for each predictor.

        ::

            ypred = mdl.feval(x1, x2, ...)
            ypred = mdl.feval(Xnew)

        Parameters
        ----------
        *Xnew : array_like
            The values of each of `PredictorNames`, as scalars or as arrays of one shape; or one
            table or matrix, as for `predict`.

        Returns
        -------
        ypred : ndarray
            In the shape of the arguments. For vectors it is a column if the fitted y was one, and
            otherwise 1-D.

        See Also
        --------
        predict

        Examples
        --------
        >>> mdl = fitlm([[1, 0], [2, 1], [3, 0], [4, 1]], [2, 5, 6, 9])
        >>> mdl.feval([5, 6], 1).round(6)
        array([11., 13.])
        """
        points, shape = self._reader.read_arguments(Xnew)
        values = self._predict(points)
        if shape is None or len(shape) == 1:
            return self._data.shaped(values)
        return values.reshape(shape)[()]

    @public("ci")
    def coefCI(self, alpha: float = 0.05) -> Floats:
        """Confidence intervals for the coefficients.

        ::

            ci = mdl.coefCI(alpha)

        Parameters
        ----------
        alpha : float, default 0.05
            The significance level.

        Returns
        -------
        ci : ndarray, shape (p, 2)
            The lower and upper bounds.

        See Also
        --------
        coefTest, predict

        Examples
        --------
        >>> fitlm([1, 2, 3, 4], [2, 5, 5, 8]).coefCI(0.1)[1].round(2)
        array([0.56, 3.04])
        """
        return self._with_dfe(self._estimates).intervals(as_alpha(alpha))

    @overload
    def coefTest(self, H: Any = None, C: Any = None, *, nargout: Literal[1] = 1) -> float: ...
    @overload
    def coefTest(
        self, H: Any = None, C: Any = None, *, nargout: Literal[2, 3]
    ) -> CoefTestResult: ...
    @public(CoefTestResult)
    def coefTest(self, H: Any = None, C: Any = None, *, nargout: int = 1) -> Any:
        """Test the linear hypothesis H·β = C about the coefficients β.

        ::

            p = mdl.coefTest()
            p, F, r = mdl.coefTest(H, C, nargout=3)

        Parameters
        ----------
        H : array_like, shape (k, p), optional
            By default, all the coefficients are tested, except the intercept of a formula.
        C : array_like, shape (k,), default 0
            The values of the combinations under the hypothesis.
        nargout : {1, 2, 3}
            How many outputs to return.

        Returns
        -------
        p, F : float
            The p-value and the F statistic.
        r : int
            The number of independent rows of H.

        See Also
        --------
        coefCI, anova

        Examples
        --------
        >>> round(fitlm([1, 2, 3, 4], [2, 5, 5, 8]).coefTest([0, 1], 2), 4)
        0.6838
        """
        H = in_order_of(self._coefficient_names, H)
        H = self._default_hypothesis() if H is None else np.atleast_2d(as_floats("H", H))
        C = np.zeros(len(H)) if C is None else as_vector("C", C)
        is_finite = np.isfinite(H).all() and np.isfinite(C).all()
        if H.shape != (len(C), self.NumCoefficients) or not is_finite:
            raise InputError(
                f"H and C must be finite, and H must have {self.NumCoefficients} columns and a "
                f"row for each of the {len(C)} values of C, but it is {size_of(H)}."
            )
        test = self._with_dfe(self._fitted_estimates).wald_test(*self._fitted_hypothesis(H, C))
        if test is None:
            raise InputError(
                "the rows of H·β = C contradict each other, or test a coefficient fixed at 0."
            )
        return list(test)

    def __repr__(self) -> str:
        return self._display().text()

    def _displayed_numbers(self) -> list[tuple[str, float]]:
        """The numbers of the display with their labels, which `verify` compares with a paste."""
        return self._display().numbers()

    def _with_dfe(self, estimates: Estimates) -> Estimates:
        """MATLAB's coefCI and coefTest use t and F with DFE, even if the dispersion is known."""
        if estimates.degrees_of_freedom < math.inf:
            return estimates
        return replace(estimates, degrees_of_freedom=self.DFE)

    def _default_hypothesis(self) -> Floats:
        return np.eye(self.NumCoefficients)

    @abstractmethod
    def _predict(self, points: Points | None) -> Floats:
        """The predictions at some points, or at every row of the data."""

    @abstractmethod
    def _predict_with_bounds(self, points: Points | None, band: Band) -> tuple[Floats, Floats]:
        """The same, and their lower and upper bounds as two columns."""

    @property
    @abstractmethod
    def _variation(self) -> Variation: ...

    @abstractmethod
    def _fitted_values(self) -> Floats:
        """The fitted value of every row, as a 1-D array."""

    @abstractmethod
    def _display(self) -> display.ModelDisplay: ...

    @abstractmethod
    def _diagnostic_plots(self) -> plots.DiagnosticPlots: ...
