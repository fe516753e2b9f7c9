"""Data in groups: counts, dummy variables, and the one-way analysis of variance."""

from typing import Any

import numpy as np

from regress_compat._containers.structs import Struct
from regress_compat._errors import InputError
from regress_compat._inputs.scalars import as_switch
from regress_compat._numerics.floats import Floats
from regress_compat._numerics.inference.distributions import f_tail
from regress_compat._runtime.library import builtin, inner
from regress_compat._runtime.parameters import Text
from regress_compat._runtime.python_values import to_value
from regress_compat._runtime.session import current_session
from regress_compat._values.forms import Value, check_size, from_array
from regress_compat._values.kinds import Cell, class_of, object_array
from regress_compat.matlab._algebra.matrices import (
    RealMatrix,
    as_real_matrix,
    as_real_vector,
    as_row,
)
from regress_compat.matlab._calls import call_builtin
from regress_compat.matlab._statistics.pictures import draw_anova


@builtin()
def dummyvar(group: Value) -> Any:
    """A column of zeros and ones for each of the groups 1, 2, …: `dummyvar(group)`.

    Each column of a matrix gives its own set. NaN gives a row of NaN there. The groups may also be
    text, or a cell array of several vectors of groups.
    """
    if class_of(group) in ("cell", "string"):
        if all(isinstance(each, str | None) for each in group.elements()):
            return inner(dummyvar)(call_builtin("grp2idx", [group])[0])
        sets = [call_builtin("dummyvar", [each])[0] for each in group.elements()]
        return call_builtin("horzcat", sets)[0]
    group = as_real_matrix(group, "group")
    columns = group.T if len(group) == 1 else group
    present = columns[~np.isnan(columns)]
    if not ((present >= 1) & (present % 1 == 0)).all():
        raise InputError("the groups must be positive whole numbers. Try categorical(group).")
    counts = np.fmax.reduce(columns, axis=0, initial=0)
    check_size(len(columns) * counts.sum(), columns)
    sets = [
        np.where(np.isnan(column), np.nan, column == np.arange(1, count + 1)[:, np.newaxis]).T
        for column, count in zip(columns.T, counts, strict=True)
    ]
    return np.hstack(sets) if sets else columns


@builtin()
def tabulate(x: Value, *, nargout: int = 1) -> Any:
    """Each value with its count and its percentage: `tabulate(x)`. With no output it is printed.

    Positive whole numbers are listed from 1, whether they occur or not. Text gives a cell array.
    """
    if class_of(x) == "double":
        numbers = as_real_vector(x, "x")
        values, codes = np.unique(numbers[~np.isnan(numbers)], return_inverse=True)
        if len(values) and ((values >= 1) & (values % 1 == 0)).all():
            check_size(3 * values[-1])
            codes = values[codes].astype(np.intp) - 1
            values = np.arange(1, values[-1] + 1)
        names = [f"{value:.0f}" if value % 1 == 0 else f"{value:g}" for value in values]
    else:
        codes, names = codes_and_names(x)
    counts = np.bincount(codes[codes >= 0], minlength=len(names))
    percents = 100 * counts / counts.sum()

    if not nargout:
        width = max([5, *map(len, names)])
        lines = [f"  {'Value':>{width}}    Count   Percent\n"]
        for name, count, percent in zip(names, counts, percents, strict=True):
            lines.append(f"  {name:>{width}}    {count:5d}    {percent:6.2f}%\n")
        current_session().write("".join(lines))
        return None
    if class_of(x) == "double":
        return np.column_stack([values, counts, percents])
    return Cell(object_array([*names, *counts.astype(float), *percents], (len(names), 3)))


@builtin(outputs=3)
def anova1(y: RealMatrix, group: Value = None, displayopt: Text = "on") -> Any:
    """Test whether groups have one mean: `p, tbl, stats = anova1(y, group, displayopt)`.

    The groups are the columns of y, or `group` has one for each element or column. NaN is left out.
    Figures show the table and a box plot, unless `displayopt` is "off".

    Examples
    --------
    >>> round(float(matlab.anova1([[1, 4], [2, 5], [3, 6]], [], "off")), 4)
    0.0213
    """
    is_by_column = 1 not in y.shape or group is None
    codes, names = codes_and_names(np.arange(1.0, y.shape[1] + 1) if group is None else group)
    if len(codes) != (y.shape[1] if is_by_column else y.size):
        raise InputError("group must have an element for each of a vector y, or for each column.")
    values = y.ravel("F")
    if is_by_column:
        codes = np.repeat(codes, len(y))
    is_usable = ~np.isnan(values) & (codes >= 0)
    if not is_usable.any():
        raise InputError("y has no values that belong to a group.")
    values = values[is_usable]
    used, codes = np.unique(codes[is_usable], return_inverse=True)
    names = [names[code] for code in used]

    grand_mean = values.mean()
    offsets = values - grand_mean
    counts = np.bincount(codes).astype(np.float64)
    means = np.bincount(codes, offsets) / counts
    squares = np.array(
        [counts @ (means - offsets.mean()) ** 2, ((offsets - means[codes]) ** 2).sum()]
    )
    degrees = np.array([len(used) - 1.0, len(values) - len(used)])
    is_balanced = is_by_column and is_usable.all() and len(used) == y.shape[1]
    rows = _table_rows("Columns" if is_balanced else "Groups", squares, degrees)
    if as_switch("displayopt", displayopt):
        order = np.argsort(codes, kind="stable")
        draw_anova(rows, values[order], [names[code] for code in codes[order]])

    labels: Value = Cell(object_array(names, (-1, 1)))
    if group is None and is_balanced:
        labels = from_array(np.array([list(name.ljust(len(names[-1]))) for name in names]))
    stats = Struct(
        gnames=labels,
        n=from_array(as_row(counts)),
        source="anova1",
        means=from_array(as_row(grand_mean + means)),
        df=degrees[1],
        s=np.sqrt(squares[1] / degrees[1]),
    )
    cells = [to_value(each) for column in zip(*rows, strict=True) for each in column]
    return rows[1][-1], Cell(object_array(cells, (4, 6))), stats


def _table_rows(source: str, squares: Floats, degrees: Floats) -> list[list[Any]]:
    between, within = squares / degrees
    F = between / within
    return [
        ["Source", "SS", "df", "MS", "F", "Prob>F"],
        [source, squares[0], degrees[0], between, F, f_tail(F, *degrees)],
        ["Error", squares[1], degrees[1], within, None, None],
        ["Total", squares.sum(), degrees.sum(), None, None, None],
    ]


def codes_and_names(group: Value) -> tuple[Any, list[str]]:
    """Each element's group from 0, or −1 if it has none, and the groups' names."""
    numbers, names = call_builtin("grp2idx", [group], 2)
    return np.nan_to_num(np.ravel(numbers)).astype(np.intp) - 1, names.elements()
