"""The plain forms. Each rule gives Python for the kinds for which that is right, or else None.

A rule must stay right when the data change: with more rows, other values, NaN, or a mask that picks
one row or none. Where a rule gives None, the general form is written.

    operators     + - * / ^, comparisons and logic
    indexing      reading, assigning and deleting elements, with `growth`
    joining       [a, b; c, d] and ranges
    rules         the table of the rules for functions, which these modules fill:
                  `elementwise`, `making`, `reductions`, `ordering`, `polynomials`, `statistics`,
                  `text`, `showing`, `files` and `streams`
    waiting       `pause`
    library       calls of `regress_compat.matlab`, where NumPy has no match
    fits          the package's functions and their results, with `tables`
    plots/        pyplot
"""

from regress_compat._scripts.translation.idioms import (  # noqa: F401
    elementwise,
    files,
    making,
    ordering,
    polynomials,
    reductions,
    showing,
    statistics,
    streams,
    tables,
    text,
)
