"""`LinearModel`."""

import math
from functools import cached_property
from typing import Any, Literal, Self, overload

import numpy as np

from regress_compat._calling.declaration import public
from regress_compat._containers.tables import Table
from regress_compat._errors import InputError
from regress_compat._functions.diagnostics.dwtest import DwtestResult, durbin_watson_test
from regress_compat._inputs.scalars import as_choice
from regress_compat._models.base.display import Wording
from regress_compat._models.base.least_squares import LeastSquaresModel
from regress_compat._models.base.old_names import SameAs
from regress_compat._models.base.points import Points
from regress_compat._models.base.results import NullModelTest
from regress_compat._models.linear import anova
from regress_compat._models.linear.fitting import LinearModelFit, fit_terms, restore_fit
from regress_compat._models.linear.plot_methods import LinearPlotMethods
from regress_compat._models.linear.term_fits import LeastSquaresFitter
from regress_compat._models.terms.methods import TermMethods
from regress_compat._models.terms.stepping import StepOptions, StepsInfo, choose_terms
from regress_compat._numerics.floats import Floats
from regress_compat._numerics.terms import Term


class LinearModel(LinearPlotMethods, TermMethods, LeastSquaresModel):
    """A fitted linear model, from `fitlm` or `stepwiselm`. It is read-only: changes give a new one.

    Attributes
    ----------
    Formula : LinearFormula
    Coefficients, VariableInfo : Table
        The first has Estimate, SE, tStat and pValue, with a row for each coefficient.
    CoefficientCovariance : ndarray
    CoefficientNames, PredictorNames, VariableNames, ObservationNames : list of str
    ResponseName : str
    NumCoefficients, NumEstimatedCoefficients, NumPredictors, NumVariables : int
    NumObservations, DFE : int
        The rows that are neither missing nor excluded, and the degrees of freedom of the errors.
    RMSE, MSE, SSE, SSR, SST, LogLikelihood : float
    Rsquared : ModelRsquared
    ModelCriterion : InformationCriteria
    ModelFitVsNullModel : NullModelTest
    Fitted : ndarray
    Residuals, ObservationInfo, Variables : ObservationTable
    Diagnostics : DiagnosticsTable
    Robust : RobustInfo or None
    Steps : StepsInfo or None

    See Also
    --------
    fitlm, stepwiselm, NonLinearModel

    Examples
    --------
    >>> mdl = fitlm([1, 2, 3, 4], [2, 5, 5, 8])
    >>> mdl.Formula, mdl.DFE
    (y ~ 1 + x1, 2)
    """

    _WORDING = Wording("Linear regression model", "R-squared: {},  Adjusted R-Squared: {}")
    fit = SameAs("fitlm")
    stepwise = SameAs("stepwiselm")

    def __init__(self, fit: LinearModelFit, steps: StepsInfo | None = None) -> None:
        super().__init__(fit)
        self._finished = fit
        self._design = fit.design
        self._fit = fit.solution
        self._steps = steps

    @public("tbl")
    def anova(self, anovatype: str = "components", sstype: str | int = "h") -> Table:
        """The analysis of variance.

        ::

            tbl = mdl.anova()
            tbl = mdl.anova("summary")
            tbl = mdl.anova("components", sstype)

        Parameters
        ----------
        anovatype : {"components", "summary"}
            A row for each term; or rows for the whole model, with any lack of fit.
        sstype : {"h", 1, 2, 3}
            What a term is adjusted for: "h", the terms that do not contain it; 1, those before it;
            2, as "h", except that a power does not contain its base; 3, all the others.

        Returns
        -------
        tbl : Table
            SumSq, DF, MeanSq, F and pValue.

        See Also
        --------
        coefTest

        Examples
        --------
        >>> fitlm([1, 2, 3, 4], [2, 5, 5, 8]).anova().SumSq.round(6)
        array([16.2,  1.8])
        """
        if as_choice("anovatype", anovatype, ("components", "summary")) == "summary":
            return anova.summary(self._finished)
        return anova.components(self._finished, sstype)

    @overload
    def dwtest(
        self, Method: str | None = ..., Tail: str = ..., *pairs: Any, nargout: Literal[1] = 1
    ) -> float: ...
    @overload
    def dwtest(
        self, Method: str | None = ..., Tail: str = ..., *pairs: Any, nargout: Literal[2]
    ) -> DwtestResult: ...
    @public(DwtestResult, text=["Method", "Tail"])
    def dwtest(
        self, Method: str | None = None, Tail: str = "both", *pairs: Any, nargout: int = 1
    ) -> Any:
        """The Durbin-Watson test for autocorrelation. As in MATLAB, it ignores any weights.

        ::

            p, d = mdl.dwtest(Method, Tail, nargout=2)

        Parameters
        ----------
        Method : {"exact", "approximate"}, optional
            The default is "exact" below 400 rows.
        Tail : {"both", "right", "left"}
            "right" tests for positive autocorrelation, and "left" for negative.
        nargout : {1, 2}
            How many outputs to return.

        Returns
        -------
        p, d : float
            The p-value and the statistic.

        See Also
        --------
        plotResiduals

        Examples
        --------
        >>> round(fitlm([1, 2, 3, 4], [2, 5, 5, 8]).dwtest(nargout=2).d, 6)
        3.4
        """
        Q = self._basis if self._weights is None else np.linalg.qr(self._basis).Q
        return durbin_watson_test(self._residuals, Q, Method, Tail)

    def _to_stored(self) -> dict[str, Any]:
        return self._finished.to_plain() | {"steps": self._steps}

    @classmethod
    def _from_stored(cls, data: dict[str, Any]) -> Self:
        return cls(restore_fit(data), data["steps"])

    def _with_terms(self, terms: list[Term]) -> Self:
        fit = self._finished
        return type(self)(fit_terms(self._data, terms, fit.weighting, fit.as_matlab))

    def _after_search(self, options: StepOptions) -> Self:
        if self.Robust is not None:
            raise InputError(
                "a robust fit cannot be stepped. Choose the terms first, then fit them robustly."
            )
        fitter = LeastSquaresFitter(self._data)
        as_matlab = self._finished.as_matlab
        terms, steps = choose_terms(self._data, self._design.terms, options, fitter, as_matlab)
        return type(self)(fit_terms(self._data, terms, None, as_matlab), steps)

    def _design_matrix(self) -> Floats:
        """The columns to which the coefficients belong."""
        return self._design.matrix(about_zero=True)

    @cached_property
    def _basis(self) -> Floats:
        return self._fit.whiten(np.asarray(self._fit.rows.X[self._rows]))

    def _predict(self, points: Points | None) -> Floats:
        return self._finished.predict(points)[0]

    def _predict_with_gradients(self, points: Points | None) -> tuple[Floats, Floats]:
        return self._finished.predict(points)

    def _fitted_values(self) -> Floats:
        return self._finished.fitted_values()

    def _r_squared(self) -> float:
        return self._variation.r_squared(self._estimates.spans_constant)

    def _test_against_null(self) -> NullModelTest:
        if not self._estimates.spans_constant or self.NumEstimatedCoefficients < 2:
            return NullModelTest(Fstat=math.nan, Pvalue=math.nan, NullModel="none")
        F, p = self._variation.f_test(self.NumEstimatedCoefficients - 1, self.DFE)
        return NullModelTest(Fstat=F, Pvalue=p, NullModel="constant")
