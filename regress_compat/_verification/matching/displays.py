"""Setting a printed display beside a model, or beside the rows of a table."""

from typing import Any

import numpy as np

from regress_compat._containers.tables import Table
from regress_compat._verification.matching import rows
from regress_compat._verification.matching.comparison import Piece
from regress_compat._verification.matching.headings import check_heading
from regress_compat._verification.reading.displays import COLUMNS, DisplayHeading, row_name_of
from regress_compat._verification.reading.printout import PrintedVariable


def beside_model(variable: PrintedVariable, model: Any) -> Piece:
    heading = variable.heading
    names = _coefficient_names(model)
    shown = _shown_numbers(variable, model)
    printed_rows = _printed_rows(variable, shown, names)
    own_rows = rows.in_own_names(printed_rows, model)
    positions = [rows.position_of(row, names) for row in own_rows]
    order = [names[j] for j in rows.completed(positions, own_rows, names)]
    shown = _in_order(shown, order, heading)
    if heading.has_adjusted_first:
        shown = _with_adjusted_first(shown)

    count = len(variable.numbers)
    computed = np.array([number for _, number in shown[:count]], float)
    piece = Piece(variable, computed, label=lambda i: shown[i][0])
    piece.misfit = _misfit_of_rows(own_rows, positions, model)
    if not piece.misfit:
        coefficients = dict(zip(printed_rows, order, strict=False))
        piece.misfit, piece.notes = check_heading(heading, model, coefficients)
    if not piece.misfit and count != len(shown):
        piece.misfit = f"The display has {count} numbers, but the model's has {len(shown)}."
        piece.is_cut_short = 0 < count < len(shown)

    unknown = [row for row, at in zip(printed_rows, positions, strict=True) if at is None]
    if unknown and not piece.misfit:
        piece.notes.append(rows.taken_in_order(unknown))
    return piece


def check_row_names(piece: Piece, table: Any) -> None:
    """The numbers of a table go by their order, so a row may not have the name of another."""
    if piece.misfit or not (isinstance(table, Table) and table.RowNames):
        return
    own = list(map(row_name_of, table.RowNames))
    printed = piece.variable.row_names
    known = [name for name in printed if name in own]
    remaining = iter(own)
    is_in_order = all(name in remaining for name in known)
    pairs = list(zip(printed, own, strict=True)) if len(printed) == len(own) else []
    renamed = [name for name, own_name in pairs if name != own_name]
    if not is_in_order or not set(renamed).isdisjoint(own):
        theirs, ours = (", ".join(names[:10]) for names in (printed, table.RowNames))
        piece.misfit = f"The printed table has the rows {theirs}, but the computed one has {ours}."
    elif renamed:
        listed = ", ".join(renamed[:10])
        piece.notes.append(f"The table has no row named {listed}, so these go by their order.")


def _coefficient_names(model: Any) -> list[str]:
    labels = [label for label, _ in model._displayed_numbers()]
    if hasattr(model, "coeffnames"):
        return [name for name in model.coeffnames() if name in labels]  # a spline shows none
    return [_row_of(label) for label in labels if label.endswith(" Estimate")]


def _shown_numbers(variable: PrintedVariable, model: Any) -> list[tuple[str, float]]:
    """The model's labelled numbers: at the printed level, and only the table if that is all."""
    heading = variable.heading
    shown = list(model._displayed_numbers())
    if not hasattr(model, "coeffnames"):
        columns = heading.columns or COLUMNS
        table = [(label, value) for label, value in shown if label.rpartition(" ")[2] in columns]
        is_table_alone = not heading.kind and len(variable.numbers) == len(table)
        return table if is_table_alone else shown

    if heading.level is None or not any(label.endswith(" lower") for label, _ in shown):
        return shown
    bounds = {}
    for name, (lower, upper) in zip(
        model.coeffnames(), model.confint(heading.level).T, strict=True
    ):
        bounds[f"{name} lower"] = lower
        bounds[f"{name} upper"] = upper
    return [(label, bounds.get(label, value)) for label, value in shown]


def _row_of(label: str) -> str:
    """x1 for "x1 Estimate", and a for both "a" and "a lower"."""
    return label.rpartition(" ")[0] or label


def _printed_rows(
    variable: PrintedVariable, shown: list[tuple[str, float]], names: list[str]
) -> list[str]:
    """The words before the coefficients. A curve's mean and deviation come before these."""
    first = next((i for i, (label, _) in enumerate(shown) if _row_of(label) in names), 0)
    return variable.row_names[first : first + len(names)]


def _in_order(
    shown: list[tuple[str, float]], order: list[str], heading: DisplayHeading
) -> list[tuple[str, float]]:
    """The labelled numbers, with the rows and the columns in the order of the paste."""
    row_ranks = {name: rank for rank, name in enumerate(order)}
    columns = heading.columns if len(heading.columns) == len(COLUMNS) or not heading.kind else ()
    column_ranks = {name: rank for rank, name in enumerate(columns)}

    def rank_of(entry: tuple[str, float]) -> tuple[int, int]:
        label = entry[0]
        return row_ranks[_row_of(label)], column_ranks.get(label.rpartition(" ")[2], 0)

    table = iter(sorted((each for each in shown if _row_of(each[0]) in row_ranks), key=rank_of))
    return [next(table) if _row_of(each[0]) in row_ranks else each for each in shown]


def _with_adjusted_first(shown: list[tuple[str, float]]) -> list[tuple[str, float]]:
    labels = [label for label, _ in shown]
    if "Rsquared.Ordinary" not in labels:
        return shown
    i = labels.index("Rsquared.Ordinary")
    return [*shown[:i], shown[i + 1], shown[i], *shown[i + 2 :]]


def _misfit_of_rows(own_rows: list[str], positions: list[int | None], model: Any) -> str:
    for row, position in zip(own_rows, positions, strict=True):
        if position is None and rows.is_left_out(row, model):
            return f"The display has a row for {row}, but the model has no such term."
        if position is not None and positions.count(position) > 1:
            return f"The display has more than one row for {row}."
    return ""
