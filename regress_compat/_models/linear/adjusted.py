"""The adjusted response: a linear model's prediction, averaged over the other predictors.

With some predictors held at the values s, and the others at those of each fitted row cᵢ in turn,

    g(s) = (1/n) Σᵢ f(s, cᵢ).

A column of the design is a product of a part in s and a part in c. So g(s) = d(s)ᵀb, where d(s) is
the part in s times the mean of the part in c, and the rows are read only once.
"""

from collections.abc import Mapping

import numpy as np

from regress_compat._models.linear.fitting import LinearModelFit
from regress_compat._numerics.floats import Floats
from regress_compat._numerics.terms import columns_of, part_values


def averaged_design(fit: LinearModelFit, held: Mapping[int, Floats]) -> Floats:
    """d(s), with a row for each point s. `held` has the values of some variables, by position."""
    design = fit.design
    of_rows = {
        j: factor._replace(values=factor.values[fit.rows]) for j, factor in design.factors.items()
    }
    at_points = {j: design.factors[j]._replace(values=values) for j, values in held.items()}
    count = len(next(iter(held.values())))

    columns = []
    for term in design.terms:
        for parts in columns_of(term, design.factors, design.origins.of_terms):
            in_s = np.ones(count)
            in_c = np.ones(1)
            for part in parts:
                if part.variable in held:
                    in_s = in_s * part_values(part, at_points)
                else:
                    in_c = in_c * part_values(part, of_rows)
            columns.append(in_s * in_c.mean())
    return np.transpose(columns)


def adjusted_response(fit: LinearModelFit, held: Mapping[int, Floats]) -> Floats:
    return averaged_design(fit, held) @ fit.estimates.coefficients
