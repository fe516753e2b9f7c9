"""The least absolute residuals of a linear model, as a linear program.

Reweighting by 1/|r| crawls along a nearly flat edge of Σ|r|, and can seem to have settled there.
The minimum of Σ|r − Q·s| over the steps s has the dual

    maximise rᵀd,    where Qᵀd = 0 and −1 ≤ d ≤ 1,

whose multipliers are s. Near the minimum, a large residual keeps its sign, which is then its d.
"""

import numpy as np

from regress_compat._numerics.floats import Floats

_FREE_ROWS = 3000
"""So many of the smallest residuals may change their signs. This bounds the time."""
_LEAST_GAIN = 1e-7
"""A smaller fall in Σ|r| is a tie, and among ties the reweighted fit is nearest to MATLAB's."""


def smaller_residuals(Q: Floats, residuals: Floats) -> Floats | None:
    """The residuals at the minimum, or None if these are as good. Q has orthonormal columns."""
    from scipy.optimize import linprog

    sizes = np.abs(residuals)
    typical = np.median(sizes) or sizes.mean()
    if not typical > 0:
        return None
    free, fixed = np.split(np.argsort(sizes), [_FREE_ROWS])
    pull = np.sign(residuals[fixed]) @ Q[fixed]
    dual = linprog(-residuals[free] / typical, A_eq=Q[free].T, b_eq=-pull, bounds=(-1, 1))
    if not dual.success:
        return None
    best: Floats = residuals + typical * (Q @ dual.eqlin.marginals)
    gain = np.sum(sizes - np.abs(best))
    return best if gain > _LEAST_GAIN * typical * min(len(sizes), _FREE_ROWS) else None
