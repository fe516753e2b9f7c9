"""The values of a fitted curve and their bounds, computed in the frame in which it was fitted."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from regress_compat._models.curves.equation import Equation
from regress_compat._numerics.floats import Floats
from regress_compat._numerics.frame import Frame
from regress_compat._numerics.inference.estimates import Band, Estimates
from regress_compat._numerics.nonlinear.gradients import gradients_of


class FittedCurve(NamedTuple):
    """A model with its problem parameters, and the estimates of its coefficients in `frame`.

    The methods take points in the user's x, one a row.
    """

    equation: Equation
    problem: Floats
    frame: Frame | None
    estimates: Estimates

    def values(self, points: Floats) -> Floats:
        model = self.equation.at(self.in_frame(points), self.problem)
        return model.first(self.estimates.coefficients)

    def exact_derivative(self, points: Floats, orders: Sequence[int]) -> Floats | None:
        """The derivative of these orders by the variables, if the model's text has one."""
        constants = np.append(self.estimates.coefficients, self.problem)
        in_u = self.equation.derivative(self.in_frame(points), constants, orders)
        if in_u is None or self.frame is None:
            return in_u
        return in_u / float(np.prod(np.power(self.frame.unit, orders)))

    def gradients(self, points: Floats) -> Floats:
        """The derivatives of the values by the coefficients, n × p."""
        u = self.in_frame(points)
        if self.equation.terms:
            return self.equation.design(u, self.problem)
        coefficients = self.estimates.coefficients
        model, jacobian = self.equation.with_jacobian_at(u, self.problem)
        values = model.first(coefficients)
        return gradients_of(model, coefficients, values, jacobian, self.estimates)

    def half_widths(self, points: Floats, band: Band) -> Floats:
        unit_errors = self.estimates.unit_errors_at(self.gradients(points))
        return self.estimates.half_widths(unit_errors, band)

    def in_frame(self, points: Floats) -> Floats:
        return points if self.frame is None else self.frame.apply(points)
