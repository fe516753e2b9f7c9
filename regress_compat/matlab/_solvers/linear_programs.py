"""`linprog`, by HiGHS."""

from typing import Any

import numpy as np
from scipy import optimize

from regress_compat._errors import InputError
from regress_compat._numerics.floats import Floats
from regress_compat._runtime.library import builtin
from regress_compat._runtime.parameters import Reals
from regress_compat._values.forms import Value, is_array
from regress_compat.matlab._algebra.matrices import RealMatrix, check_finite
from regress_compat.matlab._solvers.arguments import SearchOptions, output_struct

_ENDINGS = {
    0: (1, "Optimal solution found."),
    1: (0, "The solver stopped at its limit of iterations."),
    2: (-2, "No feasible solution found."),
    3: (-3, "Problem is unbounded."),
    4: (-7, "The problem has no feasible solution, is unbounded, or is badly scaled."),
}
"""MATLAB's exit flag and a message, by SciPy's status."""
_TOLERANCES = {"primal_feasibility_tolerance": 1e-9, "dual_feasibility_tolerance": 1e-9}
_SCALING_ROUNDS = 50
_NO_BOUND = 1e20
"""People write this or more for infinity, and HiGHS takes it so."""


@builtin(outputs=5)
def linprog(
    f: Reals,
    A: RealMatrix,
    b: Reals,
    Aeq: RealMatrix | None = None,
    beq: Reals | None = None,
    lb: Reals | None = None,
    ub: Reals | None = None,
    options: Value = None,
    later_options: Value = None,
) -> Any:
    """Minimise fᵀ·x subject to A·x ≤ b, Aeq·x = beq and lb ≤ x ≤ ub.

    `x, fval, exitflag, output, lambda_ = linprog(f, A, b, Aeq, beq, lb, ub, options)`. Unless
    `exitflag` is 1, x is empty. Where several points are optimal, MATLAB may give another one.
    """
    if is_array(options):  # Older scripts give a start here, which MATLAB ignores too.
        options = None
    settings = SearchOptions(
        options if later_options is None else later_options, default_display="final"
    )
    costs = f.ravel("F")
    count = len(costs)
    if not count or not np.isfinite(costs).all():
        raise InputError("f must have a finite number for each unknown.")
    inequalities = _constraints(A, b, count, "A", "b")
    equalities = _constraints(Aeq, beq, count, "Aeq", "beq")
    bounds = np.column_stack([_bounds(lb, count, -np.inf), _bounds(ub, count, np.inf)])

    # HiGHS has absolute tolerances, and takes entries below 1e-9 for 0. So it gets the problem in
    # units that bring its numbers near 1.
    tableau = np.vstack([np.append(costs, 0.0), inequalities, equalities])
    row_units, x_units = _natural_units(tableau, bounds)
    tableau = tableau * np.append(x_units, 1.0) / row_units[:, None]
    split = 1 + len(inequalities)
    result = optimize.linprog(
        tableau[0, :-1],
        A_ub=tableau[1:split, :-1],
        b_ub=tableau[1:split, -1],
        A_eq=tableau[split:, :-1],
        b_eq=tableau[split:, -1],
        bounds=bounds / x_units[:, None],
        options=_TOLERANCES,
    )

    exitflag, message = _ENDINGS[result.status]
    settings.show_ending(message, succeeded=exitflag == 1)
    output = output_struct(iterations=result.nit, algorithm="dual-simplex-highs", message=message)
    if exitflag != 1:
        nothing = np.empty((0, 0))
        return nothing, nothing, exitflag, output, nothing
    cost_unit = row_units[0]
    multipliers = output_struct(
        lower=0.0 + result.lower.marginals * cost_unit / x_units,
        upper=0.0 - result.upper.marginals * cost_unit / x_units,
        eqlin=0.0 - result.eqlin.marginals * cost_unit / row_units[split:],
        ineqlin=0.0 - result.ineqlin.marginals * cost_unit / row_units[1:split],
    )
    return result.x * x_units + 0.0, result.fun * cost_unit, exitflag, output, multipliers


def _natural_units(tableau: Floats, bounds: Floats) -> tuple[Floats, Floats]:
    """A unit for each row of [fᵀ 0; A b], and one for each unknown.

    This is Curtis and Reid's scaling: log|aᵢⱼ| ≈ rᵢ + cⱼ, by least squares over nonzero entries.
    """
    if not tableau[:, -1].any():  # then only the bounds show the size of x
        sizes = np.abs(bounds, where=np.abs(bounds) < _NO_BOUND, out=np.zeros(bounds.shape))
        extra_rows = np.column_stack([np.eye(len(bounds)), sizes.max(axis=1)])
        entries = np.vstack([tableau, extra_rows[extra_rows[:, -1] > 0]])
    else:
        entries = tableau
    rows, columns = np.nonzero(entries)
    logs = np.log2(np.abs(entries[rows, columns]))

    def means(groups: Any, values: Floats, count: int) -> Floats:
        return np.bincount(groups, values, count) / np.bincount(groups, minlength=count).clip(1)

    of_columns = np.zeros(entries.shape[1])
    for _ in range(_SCALING_ROUNDS):
        of_rows = means(rows, logs - of_columns[columns], len(entries))
        of_columns = means(columns, logs - of_rows[rows], len(of_columns))
    of_b = of_columns[-1]
    return _as_units(of_rows[: len(tableau)] + of_b), _as_units(of_b - of_columns[:-1])


def _as_units(exponents: Floats) -> Floats:
    """Powers of 256. They round nothing, and leave an ordinary problem as it is."""
    return np.asarray(256.0 ** np.trunc(exponents / 8))


def _constraints(A: Any, b: Any, count: int, matrix_name: str, vector_name: str) -> Floats:
    """[A b]."""
    if A is None or not A.size:
        A = np.empty((0, count))
    b = np.empty(0) if b is None else b.ravel("F")
    if A.shape != (len(b), count):
        raise InputError(
            f"{matrix_name} must be {len(b)}×{count}, to match {vector_name} and f, "
            f"but it is {A.shape[0]}×{A.shape[1]}."
        )
    check_finite(A, matrix_name)
    check_finite(b, vector_name)
    return np.column_stack([A, b])


def _bounds(given: Any, count: int, default: float) -> Any:
    if given is None:
        return np.full(count, default)
    if given.size != count or np.isnan(given).any():
        raise InputError(f"lb and ub must be empty or have {count} numbers, as f has, and no NaN.")
    return given.ravel("F")
