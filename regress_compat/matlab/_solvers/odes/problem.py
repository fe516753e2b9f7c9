"""The problem M·y′ = f(t, y), and what all the methods share: error norm and step limits."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from regress_compat._errors import InputError
from regress_compat._inputs.scalars import as_positive
from regress_compat._numerics.floats import EPS, SQRT_EPS, Floats
from regress_compat._runtime.parameters import as_reals, described
from regress_compat._values.forms import Value, check_size, from_array
from regress_compat._values.kinds import FunctionHandle
from regress_compat.matlab._algebra.matrices import as_real_vector, check_finite
from regress_compat.matlab._solvers.arguments import numbers_from


class OdeStep(NamedTuple):
    """An accepted step. Within it, y = Σₖ polynomial[k]·sᵏ, where s goes from 0 to 1."""

    start: float
    end: float
    y: Floats
    polynomial: Floats

    def at(self, times: Any) -> Floats:
        """A row for each time."""
        s = (np.asarray(times) - self.start) / (self.end - self.start)
        return s[..., np.newaxis] ** np.arange(len(self.polynomial)) @ self.polynomial


class StepTooSmallError(Exception):
    """No step that the arithmetic can resolve meets the tolerance."""


USUAL_ABSOLUTE = np.float64(1e-6)
"""The default of AbsTol."""


class OdeProblem:
    """The equations, the span and the tolerances.

    Attributes
    ----------
    singular_mass
        M if it is singular, so that some equations are algebraic, or None. Any other M is divided
        out in `slope`.
    threshold
        AbsTol/RelTol. The error of a component smaller than this is measured against this.
    largest
        The size of the largest component so far, as long as that is tiny.
    """

    def __init__(
        self,
        function: FunctionHandle,
        times: Floats,
        y0: Any,
        options: Mapping[str, Value],
        extra: Sequence[Value],
    ) -> None:
        check_finite(times, "tspan")
        gaps = np.diff(times)
        if not len(gaps) or not ((gaps > 0).all() or (gaps < 0).all()):
            raise InputError("tspan must have two or more times, which all rise or all fall.")
        if not y0.size:
            raise InputError("y0 must not be empty.")
        self._function = function
        self._extra = extra
        self.times = times
        self.y0 = y0.ravel("F")
        self.largest = np.abs(y0).max()
        self.direction = math.copysign(1, gaps[0])

        self.tolerance = max(as_positive("RelTol", options.get("RelTol", 1e-3)), 100 * EPS)
        absolute = as_real_vector(options.get("AbsTol", USUAL_ABSOLUTE), "AbsTol")
        if len(absolute) not in (1, y0.size) or not (absolute > 0).all():
            raise InputError(f"AbsTol must be one positive number, or {y0.size} of them.")
        self._absolute = absolute
        self.threshold = absolute / self.tolerance

        span = abs(times[-1] - times[0])
        self._longest = as_positive("MaxStep", np.fmin(options.get("MaxStep", 0.1 * span), span))
        self._initial_step = options.get("InitialStep")
        self._read_mass(options.get("Mass"))

    def call(self, function: FunctionHandle, t: float, y: Any, count: int) -> list[Value]:
        return function.call([np.float64(t), from_array(y.copy()), *self._extra], count)

    def slope(self, t: float, y: Any) -> Any:
        """y′, or M·y′ if M is singular."""
        given = numbers_from(self._function, np.float64(t), from_array(y.copy()), *self._extra)
        if given.size != len(y):
            raise InputError(
                f"the function must give a column of {len(y)} derivatives, one for each element "
                f"of y0, but it gave {described(given)}."
            )
        f = given.ravel("F").copy()
        if self._mass_function is not None:
            return self._divided_by_mass(t, y, f)
        return f if self._inverse_mass is None else self._inverse_mass @ f

    def real_slope(self, t: float, y: Any) -> Floats:
        f = self.slope(t, y)
        if np.iscomplexobj(f) or np.iscomplexobj(y):
            raise InputError(
                f"the equations are complex at t = {t:g}. Only ode45 and ode23 allow it."
            )
        return f

    def jacobian(self, t: float, y: Floats, f: Floats) -> Floats:
        """∂f/∂y by forward differences, with a longer step where rounding hides the change."""
        check_size(len(y) ** 2)
        J = np.empty((len(y), len(y)))
        is_large = np.abs(y) > np.maximum(self._absolute, 1e-4 * np.abs(y).max())
        for j, size in enumerate(np.maximum(np.abs(y), self._absolute)):
            is_hidden = np.ones(len(y), bool)
            for fraction in (SQRT_EPS, EPS**0.25, 0.1):
                moved = y.copy()
                moved[j] += math.copysign(fraction * size, f[j])
                change = self.real_slope(t, moved) - f
                J[is_hidden, j] = change[is_hidden] / (moved[j] - y[j])
                is_hidden &= np.abs(change) < EPS**0.75 * np.abs(f)
                # Rows that a fair step leaves alone, while others change, do not depend on yⱼ.
                if not is_hidden.any() or (is_large[j] and not is_hidden.all()):
                    break
        return J

    def time_derivative(self, t: float, y: Floats, f: Floats, size: float) -> Floats:
        """∂f/∂t by a difference within a step of this size."""
        scale = max(abs(t), abs(t + self.direction * size))
        later = t + self.direction * min(SQRT_EPS * scale, size)
        return (self.real_slope(later, y) - f) / (later - t)

    def weights(self, y: Any, y_new: Any) -> Floats:
        """What turns errors into relative errors."""
        return 1 / np.maximum(np.maximum(np.abs(y), np.abs(y_new)), self.threshold)

    def first_size(self, rate: float) -> float:
        """The size of the first step, which is 1/rate unless something limits it."""
        if self._initial_step is not None:
            return as_positive("InitialStep", self._initial_step)
        size = min(self._longest, abs(self.times[1] - self.times[0]))
        return max(1 / rate if size * rate > 1 else size, least_size(self.times[0]))

    def next_step(self, t: float, size: float) -> tuple[float, float]:
        """The size within its limits, and the step's end, which may stretch to the last time."""
        size = max(min(self._longest, size), least_size(t))
        remaining = abs(self.times[-1] - t)
        if 1.1 * size >= remaining:
            return remaining, self.times[-1]
        return size, t + self.direction * size

    def shorter_step(self, t: float, size: float, factor: float) -> tuple[float, float]:
        """The size and the end of the next try after a failure."""
        if size <= least_size(t):
            raise StepTooSmallError
        size = max(least_size(t), factor * size)
        return size, t + self.direction * size

    def _read_mass(self, mass: Value) -> None:
        self._mass_function = mass if isinstance(mass, FunctionHandle) else None
        self._inverse_mass = None
        self.singular_mass = None
        if mass is None or self._mass_function is not None:
            return
        M = self._as_mass(mass)
        row_sizes = np.abs(M).max(axis=1, keepdims=True)
        if row_sizes.all() and np.linalg.matrix_rank(M / row_sizes) == len(M):
            self._inverse_mass = np.linalg.inv(M)
        else:
            self.singular_mass = M

    def _divided_by_mass(self, t: float, y: Any, f: Any) -> Any:
        assert self._mass_function is not None
        if self._mass_function.argument_count == 1:
            mass = self._mass_function.call([np.float64(t)], 1)[0]
        else:
            mass = self.call(self._mass_function, t, y, 1)[0]
        try:
            return np.linalg.solve(self._as_mass(mass), f)
        except np.linalg.LinAlgError:
            raise InputError("a singular Mass must be a constant matrix, not a function.") from None

    def _as_mass(self, value: Value) -> Floats:
        M = as_reals(value, "Mass")
        count = len(self.y0)
        if M.shape != (count, count):
            raise InputError(f"Mass must be {count}×{count}, but it is {described(value)}.")
        check_finite(M, "Mass")
        return M


def least_size(t: float) -> float:
    return 16 * math.ulp(t)


def weighted_norm(values: Any, weights: Floats) -> Any:
    return (np.abs(values) * weights).max()
