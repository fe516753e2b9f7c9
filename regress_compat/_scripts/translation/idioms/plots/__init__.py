"""Drawing with pyplot.

Figures are not compared, so these rules must be right as they stand: the same data, in the same
axes, with the same labels. Only the looks may be pyplot's. A figure is drawn with pyplot if every
one of its commands has a rule. Otherwise all of them call `regress_compat.matlab`, which keeps
MATLAB's state as it runs. Only a label can be left to the library by itself.

    state     what the current axes may hold, and the table of the rules
    looks     line specs, colours and name-value pairs
    figures   figures, subplots and hold, with their `numbering`
    series    lines, points, bars, surfaces and the plots of fits
    formulas  the plot of an anonymous function
    labels    titles, legends and text
    rulers    limits, ticks and grids
"""

from regress_compat._scripts.translation.idioms.plots import (  # noqa: F401
    figures,
    formulas,
    labels,
    rulers,
    series,
)
