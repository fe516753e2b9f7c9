"""The numbers of a generalised linear model: the fit of `glmfit`, on the columns of some terms."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

import numpy as np

from regress_compat._errors import quiet
from regress_compat._fitting.linear import fit_linear
from regress_compat._functions.generalised.data import GeneralisedData
from regress_compat._functions.generalised.fitting import (
    fit_data,
    read_start,
    row_deviances,
    warn_of_ending,
)
from regress_compat._inputs.arrays import as_vector
from regress_compat._inputs.labels import in_order_of
from regress_compat._inputs.regression import RegressionData
from regress_compat._models.base.dataset import Dataset
from regress_compat._models.base.finished_fit import ModelFit, weighted_norm
from regress_compat._models.generalised.method import GeneralisedMethod
from regress_compat._models.terms.design import Design
from regress_compat._models.terms.design_fit import DesignFit
from regress_compat._numerics.floats import Floats
from regress_compat._numerics.glm.families import NORMAL
from regress_compat._numerics.glm.fitting import GeneralisedFit
from regress_compat._numerics.glm.log_likelihood import log_likelihood_of
from regress_compat._numerics.inference.estimates import Estimates
from regress_compat._numerics.inference.variation import Variation, error_scale
from regress_compat._numerics.least_squares.solution import LinearFit, solve
from regress_compat._numerics.terms import Term, constant_term


@dataclass
class GeneralisedModelFit(DesignFit, ModelFit):
    """A finished fit of a design. Its vectors have a value for each row in use.

    Attributes
    ----------
    problem
        The design matrix and the response of every row, as `glmfit` takes them.
    start
        The starting coefficients, if the user gave any.
    """

    design: Design
    method: GeneralisedMethod
    problem: GeneralisedData
    solution: GeneralisedFit
    start: Floats | None

    @cached_property
    def y(self) -> Floats:
        """The response. Binomial y is a proportion."""
        return self.problem.in_use(self.problem.regression.y)

    @property
    def trials(self) -> Floats | float:
        return self.problem.in_use_or_1(self.data.trials)

    @cached_property
    def weights(self) -> Floats:
        return np.ones(len(self.y)) * self.problem.in_use_or_1(self.data.weights)

    @property
    def dfe(self) -> int:
        return len(self.y) - self.estimates.rank

    @cached_property
    def deviances(self) -> Floats:
        """Each row's deviance for a weight of 1."""
        return row_deviances(self.solution, self.problem, self.method.family)

    @cached_property
    def deviance(self) -> float:
        return float(self.weights @ self.deviances)

    @property
    def deviance_norm(self) -> float:
        """√deviance. Tests use it, since a normal y in extreme units has no square in floats."""
        return self.variation.residual if self.method.family is NORMAL else math.sqrt(self.deviance)

    @cached_property
    def null_deviance_norm(self) -> float:
        """That of a constant, on the same rows and with the same offset."""
        family = self.method.family
        link = self.method.link
        mean = np.average(self.y, weights=self.weights * self.trials, keepdims=True)
        is_in_range = all(low < mean[0] < high for low, high in (family.means, link.means))
        if self.data.offset is not None or not (is_in_range and np.isfinite(link.forward(mean))):
            constant = [constant_term(len(self.data.variables))]
            return fit_quietly(self.data.only_rows(self.used), constant, self.method).deviance_norm
        if family is NORMAL:
            return self.variation.total
        deviances = np.maximum(family.deviance(self.y, mean), 0.0)
        return math.sqrt((self.weights * self.trials) @ deviances)

    def log_likelihood(self, deviance_norm: float) -> float:
        """That of a model of the same rows whose deviance has this root."""
        trials = None if self.data.trials is None else self.problem.in_use(self.data.trials)
        return log_likelihood_of(self.method.family, deviance_norm, self.y, trials, self.weights)

    def pearson_residuals(self) -> Floats:
        return self.method.family.pearson_residuals(self.y, self.solution.mu, self.trials)

    @cached_property
    def variation(self) -> Variation:
        """The sums of squares on the scale of the response, which for binomial y is counts."""
        observed = self.y * self.trials
        fitted = self.solution.mu * self.trials
        mean = np.average(observed, weights=self.weights)
        return Variation(
            total=weighted_norm(observed - mean, self.weights),
            explained=weighted_norm(fitted - mean, self.weights),
            residual=weighted_norm(observed - fitted, self.weights),
        )

    def to_plain(self) -> dict[str, Any]:
        return {
            "data": self.data.to_plain(),
            "terms": list(self.design.terms),
            "method": self.method.to_plain(),
            "start": self.start,
        }


def fit_terms(
    data: Dataset, terms: Sequence[Term], method: GeneralisedMethod, B0: Any = None
) -> GeneralisedModelFit:
    """Fit these terms, and give the warnings that apply."""
    design = Design(data, terms, as_matlab=method.stopping.as_matlab)
    solver = partial(
        fit_linear,
        identifier="stats:LinearModel:RankDefDesignMat",
        name="the design",
        about_zero=design.matlabs_matrix(),
    )
    fit = _fit(design, method, B0, solver)
    warn_of_ending(fit.solution, fit.problem, gives_errors=True, names=fit.coefficient_names)
    design.warn_of_dates()
    if not fit.estimates.spans_constant:
        fit.design.warn_of_base_levels()
    return fit


@quiet
def fit_quietly(
    data: Dataset, terms: Sequence[Term], method: GeneralisedMethod, B0: Any = None
) -> GeneralisedModelFit:
    """The same with no warnings, for a fit that the user does not see or has seen before."""
    return _fit(Design(data, terms, as_matlab=method.stopping.as_matlab), method, B0, solve)


def restore_fit(plain: dict[str, Any]) -> GeneralisedModelFit:
    """The fit that `to_plain` described, which is made again."""
    method = GeneralisedMethod.from_plain(plain["method"])
    return fit_quietly(Dataset.from_plain(plain["data"]), plain["terms"], method, plain["start"])


def proportions_of(data: Dataset) -> Floats:
    """y, over its trials if there are any."""
    return data.y if data.trials is None else data.y / data.trials


def _fit(
    design: Design, method: GeneralisedMethod, B0: Any, solver: Callable[..., LinearFit]
) -> GeneralisedModelFit:
    data = design.data
    names = design.names()
    y = proportions_of(data)
    regression = RegressionData(design.matrix(), y, design.used, design.precision(), False)
    problem = GeneralisedData(regression, data.trials, data.offset, data.weights, [])
    start = None if B0 is None else as_vector("B0", in_order_of(names, B0)).copy()
    first_eta = None
    if start is not None:
        about_zero = regression._replace(X=design.matrix(about_zero=True))
        first_eta = read_start(start, problem._replace(regression=about_zero))
    solution, linear = fit_data(
        problem, method.family, method.link, first_eta, method.stopping, solver
    )

    estimates = Estimates(
        solution.coefficients,
        solution.covariance_factor,
        scale=1.0,
        degrees_of_freedom=math.inf,
        spans_constant=linear.has_constant(),
    )
    fit = GeneralisedModelFit(
        data=data,
        predictors=design.variables,
        used=design.used,
        estimates=estimates,
        coefficient_names=names,
        design=design,
        method=method,
        problem=problem,
        solution=solution,
        start=start,
    )
    if method.estimates_dispersion:
        # The dispersion is Pearson's χ² over its degrees of freedom.
        scale = error_scale(weighted_norm(fit.pearson_residuals(), fit.weights), fit.dfe)
        fit.estimates = replace(estimates, scale=scale, degrees_of_freedom=fit.dfe)
    return fit
