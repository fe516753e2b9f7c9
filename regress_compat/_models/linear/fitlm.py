"""`fitlm` and `stepwiselm`."""

import math
from typing import Any

from numpy.typing import ArrayLike

from regress_compat._calling.declaration import public
from regress_compat._inputs.scalars import as_switch
from regress_compat._models.base.reading import DataOptions
from regress_compat._models.linear.fitting import fit_terms
from regress_compat._models.linear.model import LinearModel
from regress_compat._models.linear.robust_options import read_robust_options
from regress_compat._models.linear.term_fits import LeastSquaresFitter
from regress_compat._models.terms.arguments import read_data_and_terms, takes_response_name
from regress_compat._models.terms.stepping import StepOptions, choose_terms


@takes_response_name
@public("mdl", text=["y", "modelspec"])
def fitlm(
    X: Any,
    y: Any = None,
    modelspec: Any = None,
    *pairs: Any,
    Weights: ArrayLike | str | None = None,
    Exclude: Any = None,
    VarNames: Any = None,
    PredictorVars: Any = None,
    ResponseVar: Any = None,
    CategoricalVars: Any = None,
    DummyVarCoding: str = "reference",
    Intercept: bool | None = None,
    RobustOpts: Any = "off",
    as_matlab: bool = False,
) -> LinearModel:
    """Fit a linear regression model.

    ::

        mdl = fitlm(X, y)
        mdl = fitlm(X, y, modelspec)
        mdl = fitlm(tbl)
        mdl = fitlm(tbl, modelspec)
        mdl = fitlm(tbl, ResponseVarName, modelspec)

    Text, booleans and categories are categorical. A row is left out if it lacks one of the model's
    own variables.

    Parameters
    ----------
    X : array_like or table
        The predictors, with no column of ones. A table is a data frame of any library, or a
        mapping of names to columns. If there is no `y`, its last column is the response.
    y : array_like, optional
        The response.
    modelspec : str or array_like, default "linear"
        "constant", "linear", "interactions", "purequadratic", "quadratic" or "polyijk"; a formula
        such as "y ~ x1*x2 + x3^2"; or a matrix of powers, with a row for each term in order.
    Weights : array_like or str, optional
        Inverse variances, up to a factor; or the name of the variable that holds them. A row of
        weight 0 still counts as an observation.
    Exclude : mask, names or numbers from 1, optional
        The rows to leave out.
    VarNames : list of str, optional
        Names for the columns of X, and last for y.
    PredictorVars, ResponseVar, CategoricalVars : mask, names or numbers from 1, optional
        The variables that may predict, the response, and the numbers that stand for categories.
    DummyVarCoding : {"reference", "referencelast", "effects", "full"}
        The columns of a category: one for each level but the first; for each but the last; the
        same, with −1 in the rows of the last; or one for every level.
    Intercept : bool, default True
        Whether a named model has a constant.
    RobustOpts : str, callable or dict, default "off"
        "on", a weight function as for `robustfit`, or a dictionary with `RobustWgtFun` and `Tune`.
    as_matlab : bool, default False
        Whether to give MATLAB's answer even where it is wrong.

    Returns
    -------
    mdl : LinearModel

    See Also
    --------
    stepwiselm, fitnlm, regress, predict

    Examples
    --------
    >>> fitlm({"x": [1, 2, 3, 4], "y": [6, 11, 18, 27]}, "y ~ x^2").Coefficients.Estimate
    array([3., 2., 1.])
    """
    options = DataOptions(
        Weights, Exclude, VarNames, PredictorVars, ResponseVar, CategoricalVars, DummyVarCoding
    )
    data, terms = read_data_and_terms(X, y, modelspec, options, Intercept, "linear")
    weighting = read_robust_options(RobustOpts)
    return LinearModel(fit_terms(data, terms, weighting, as_switch("as_matlab", as_matlab)))


@takes_response_name
@public("mdl", text=["y", "modelspec"])
def stepwiselm(
    X: Any,
    y: Any = None,
    modelspec: Any = None,
    *pairs: Any,
    Weights: ArrayLike | str | None = None,
    Exclude: Any = None,
    VarNames: Any = None,
    PredictorVars: Any = None,
    ResponseVar: Any = None,
    CategoricalVars: Any = None,
    DummyVarCoding: str = "reference",
    Intercept: bool | None = None,
    Criterion: str = "SSE",
    PEnter: float | None = None,
    PRemove: float | None = None,
    Lower: Any = "constant",
    Upper: Any = "interactions",
    NSteps: float = math.inf,
    Verbose: int = 1,
    as_matlab: bool = False,
) -> LinearModel:
    """Choose the terms of a linear regression model step by step.

    ::

        mdl = stepwiselm(X, y)
        mdl = stepwiselm(X, y, modelspec)
        mdl = stepwiselm(tbl, modelspec)

    Each step adds the best term that qualifies or, if there is none, removes the worst. A product
    or a power enters only after its parts, and leaves before them.

    Parameters
    ----------
    X, y
        The data, as for `fitlm`.
    modelspec : str or array_like, default "constant"
        The model to start from, in any form that `fitlm` takes.
    Weights, Exclude, VarNames, PredictorVars, ResponseVar, CategoricalVars, DummyVarCoding
        As for `fitlm`.
    Intercept, as_matlab
        As for `fitlm`.
    Criterion : {"SSE", "AIC", "BIC", "Rsquared", "AdjRsquared"}
        What a term is judged by. "SSE" means the p-value of its F test.
    PEnter, PRemove : float, optional
        The thresholds for entering and leaving. For "SSE" they are 0.05 and 0.10.
    Lower, Upper : str or array_like, default "constant" and "interactions"
        The terms that may not leave, and those that may enter.
    NSteps : int, optional
        The most steps to take.
    Verbose : {1, 0, 2}
        0 is silent, 1 prints each step, and 2 prints each candidate too.

    Returns
    -------
    mdl : LinearModel
        Its `Steps` has the history of the search.

    See Also
    --------
    fitlm, step, stepwisefit

    Examples
    --------
    >>> X = [[1, 5], [2, 3], [3, 8], [4, 1], [5, 9]]
    >>> stepwiselm(X, [11, 7, 17, 3, 19.2], Verbose=0).Formula
    y ~ 1 + x2
    """
    as_matlab = as_switch("as_matlab", as_matlab)
    options = DataOptions(
        Weights, Exclude, VarNames, PredictorVars, ResponseVar, CategoricalVars, DummyVarCoding
    )
    data, start = read_data_and_terms(
        X, y, modelspec, options, Intercept, "constant", bounds=(Upper, Lower)
    )
    step_options = StepOptions(Criterion, PEnter, PRemove, Lower, Upper, NSteps, Verbose)
    fitter = LeastSquaresFitter(data)
    terms, steps = choose_terms(data, start, step_options, fitter, as_matlab)
    return LinearModel(fit_terms(data, terms, None, as_matlab), steps)
