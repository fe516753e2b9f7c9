"""Setting a printed equation beside the fit.

A linear fit is matched by term. Each term of the equation is evaluated at the data, and belongs to
the column of the design that has the same values. So the order and the spelling do not matter.

Any other fit, and a linear one that is written with brackets, is matched by form. The equation is
a function g(x; θ) of its own numbers θ. Newton's method solves g(x; θ) = f(x) at the data, from
the printed θ. A solution exists only if the equation has the form of the fitted curve f, and then
it holds the value that each printed number should have.
"""

from collections.abc import Mapping
from string import digits
from typing import NamedTuple

import numpy as np

from regress_compat._inputs.labels import labels_of
from regress_compat._numerics.floats import Floats
from regress_compat._verification.calls import Outputs
from regress_compat._verification.matching.comparison import Piece, labelled_piece, misfit_piece
from regress_compat._verification.matching.curve_values import CONSTANT, Curve
from regress_compat._verification.matching.curves import curves_of
from regress_compat._verification.matching.links import is_mean, name_of_link, states_link
from regress_compat._verification.matching.predictors import Binding, bindings, names_a_predictor
from regress_compat._verification.reading.digits import ROUNDING_NOISE, is_whole, tolerances_of
from regress_compat._verification.reading.equation_parser import Parser, Unreadable
from regress_compat._verification.reading.equations import PastedEquation
from regress_compat._verification.reading.expressions import (
    Constant,
    Node,
    PrintedName,
    constants_in,
    evaluate,
    is_operation,
    joined,
    operands_of,
    split_term,
    variables_in,
    walk,
)

TITLE = "the equation"

ANY_RESPONSE = ("y", "Y")
"""A paper may call any response so, whatever its name in the data."""

_SAME_COLUMN = 1e-9
"""Two ways to compute one term agree to this fraction. It leaves room for high powers."""

_SAME_CURVE = 1e-8
"""Two curves are the same if they differ by this fraction of their variation, plus rounding."""

_NEWTON_STEPS = 60
_HALVINGS = 20
_COMPLEX_STEP = 1e-20
"""g′(θ) = Im g(θ + ih)/h has no cancellation, so h can be far below the precision of θ."""


class PrintedEquation(NamedTuple):
    equation: PastedEquation
    response: int = 0

    def piece(self, outputs: Outputs) -> Piece:
        equation = self.equation
        if equation.right is None:
            return misfit_piece(TITLE, f"The equation {equation.text[:200]} could not be read.")

        if not outputs.by_response and _names_another_response(equation.left, outputs):
            misfit = f"The equation has {equation.left} on its left, which is not the response."
            return misfit_piece(TITLE, misfit)

        is_own_name = equation.left == getattr(outputs.value(0), "ResponseName", None)
        left = "" if is_own_name else equation.left
        curves = curves_of(outputs, self.response)
        if any(curve.link for curve in curves) and is_mean(equation.text.partition("=")[0]):
            left = "μ"
        pieces = [
            _beside(left, equation.right, curve)
            if curve.link is None
            else _beside_linear_predictor(left, equation.right, curve)
            for curve in curves
        ]
        if not pieces:
            return misfit_piece(
                TITLE,
                "The terms of the equation cannot be placed, since it is not known which term "
                f"each output of {outputs.call.name} belongs to. Paste the coefficients instead.",
            )
        return max(pieces, key=lambda piece: (not piece.misfit, piece.agrees.all()))


def _names_another_response(left: str, outputs: Outputs) -> bool:
    """Another column of the fit's table, or y2 for y1."""
    model = outputs.value(0)
    names = [model.ResponseName] if hasattr(model, "ResponseName") else []
    names = names or list(map(str, labels_of(outputs.call.response)))
    if left in (*ANY_RESPONSE, *names) or len(names) != 1:
        return False
    is_unused = left not in getattr(model, "PredictorNames", ())
    stems = [name.rstrip(digits) for name in (left, names[0]) if name[-1:].isdigit()]
    is_sibling = len(stems) == 2 and stems[0] == stems[1]
    return is_unused and (is_sibling or left in getattr(model, "VariableNames", ()))


def _beside_linear_predictor(left: str, right: Node, curve: Curve) -> Piece:
    assert curve.link is not None
    link = name_of_link(curve.link)
    is_link = states_link(left, curve.link)
    if is_link is False:
        misfit = f"The equation does not give {left} as the fit does, which has {link}."
        return misfit_piece(TITLE, misfit)

    piece = _beside(left if names_a_predictor(left, curve) else "", right, curve)
    if is_link is None and not piece.misfit and not states_link("mu", curve.link):
        piece.notes.append(f"The equation is taken to give the linear predictor, with {link}.")
    return piece


def _beside(left: str, right: Node, curve: Curve) -> Piece:
    names = variables_in(right)
    # The y of a surface's formula is a predictor, but many papers keep y for the response.
    if names_a_predictor(left, curve) and (left != "y" or left in names):
        return misfit_piece(TITLE, f"The equation has {left} on its left, but that is a predictor.")
    left_tree = _parsed(left or "y")

    by_term = []
    if curve.design is not None and isinstance(left_tree, PrintedName):
        for binding in bindings(names, curve):
            by_term.append(_with_notes(_by_term(right, binding, curve), binding, curve))
            if not by_term[-1].misfit:
                return by_term[-1]
        if _is_plain_sum(right):
            return max(by_term, key=lambda piece: len(piece.computed))

    target = _at_fitted_values(left_tree, curve.values)
    misfit = ""
    for binding in bindings(names, curve):
        unknown = [name for name in names if name not in binding.values]
        if unknown:
            misfit = misfit or _describe_unknown(unknown[0], curve)
            continue
        piece = None if target is None else _by_form(right, binding.values, target)
        if piece:
            return _with_notes(piece, binding, curve)
        misfit = "No values near the equation's numbers make it the fitted curve."

    if not isinstance(left_tree, PrintedName):
        misfit = (
            f"The left side {left} cannot be placed: the equation does not give {left} of the "
            f"fitted values. If the call's response is already {left}, write y on the left."
        )
    return misfit_piece(TITLE, misfit)


def _with_notes(piece: Piece, binding: Binding, curve: Curve) -> Piece:
    piece.notes += [note for note in (binding.note, curve.note) if note and not piece.misfit]
    return piece


def _parsed(left: str) -> Node | None:
    try:
        return Parser(left, 0).expression()
    except Unreadable:
        return PrintedName(left) if left.isidentifier() else None


def _at_fitted_values(left: Node | None, values: Floats) -> Floats | None:
    """A left side such as y, ln(y) or 1/y. None if it cannot be evaluated."""
    names = variables_in(left) if left else []
    return evaluate(left, {names[0]: values}, {}) if left and len(names) == 1 else None


def _is_plain_sum(tree: Node) -> bool:
    """Whether each term is one number times powers and functions of the predictors."""
    for term in operands_of(tree, "+"):
        for factor in split_term(term)[1]:
            if constants_in(factor) or any(is_operation(node, "+") for node in walk(factor)):
                return False
    return True


def _describe_unknown(name: str, curve: Curve) -> str:
    count = curve.predictors.shape[1]
    if curve.labels:
        known = f"The predictors are {', '.join(curve.labels[:20])}."
    elif count > 1:
        known = f"The predictors are x1 to x{count}. To give them other names, pass a table."
    else:
        known = "The fit has one predictor, x." if count else "The fit has no predictor."
    return f"The equation's {name} cannot be placed. {known}"


def _by_term(tree: Node, binding: Binding, curve: Curve) -> Piece:
    """If a term cannot be placed, the piece has those that could, and a misfit."""
    assert curve.design is not None
    design = curve.design
    b = curve.coefficients
    entries = []
    misfits = []
    is_taken = np.zeros(len(b), bool)

    for term in operands_of(tree, "+"):
        coefficient, factors = split_term(term)
        product = joined("*", factors)
        label = str(product) if factors else CONSTANT
        unknown = [name for name in variables_in(product) if name not in binding.values]
        if unknown:
            misfits.append(_describe_unknown(unknown[0], curve))
            continue

        values = np.reshape(evaluate(product, binding.values, {}), (-1, 1))
        is_same = np.isclose(values, design, rtol=_SAME_COLUMN, atol=0).all(axis=0)
        free = np.flatnonzero(is_same & ~is_taken)
        if not is_same.any():
            misfits.append(
                f"The equation has {label}, which cannot be placed: the fit has no such term."
            )
        elif not len(free):
            misfits.append(f"The equation has {label} twice.")
        else:
            # Of equal columns, any may stand for the term.
            column = free[np.argmin(np.abs(b[free] - coefficient.number.value))]
            is_taken[column] = True
            entries.append((label, coefficient.number, b[column]))

    # An equation may leave out a term whose coefficient is 0 but for rounding.
    effects = np.abs(b) * np.abs(design).max(axis=0, initial=0)
    for column in np.flatnonzero(~is_taken & ~(effects <= ROUNDING_NOISE * effects.sum())):
        misfits.append(f"The equation lacks {curve.terms[column]}, which the fit has.")

    piece = labelled_piece(TITLE, entries)
    piece.misfit = misfits[0] if misfits else ""
    return piece


def _by_form(tree: Node, variables: Mapping[str, Floats], target: Floats) -> Piece | None:
    """Whole numbers, such as the 1995 in exp(0.08(x − 1995)), are exact unless they cannot be."""
    constants = constants_in(tree)
    with_decimals = [each for each in constants if not is_whole(each.number)]
    for free in (with_decimals, constants):
        values = _solve(tree, variables, target, free) if free else None
        if values is None:
            continue
        solution = dict(zip(free, values, strict=True))
        entries = []
        notes = []
        for constant, value in solution.items():
            label = f"number {constants.index(constant) + 1} of the equation"
            moved = evaluate(tree, variables, solution | {constant: value + constant.number.value})
            if constant.number.value and _is_same_curve(target - moved, target):
                notes.append(f"At these data {label} has no effect, so it is not compared.")
            else:
                entries.append((label, constant.number, value))
        piece = labelled_piece(TITLE, entries)
        piece.notes += notes
        return piece
    return None


def _solve(
    tree: Node, variables: Mapping[str, Floats], target: Floats, free: list[Constant]
) -> Floats | None:
    """The values of the free numbers that make the tree equal the target, if some are found."""
    theta = np.array([constant.number.value for constant in free])
    tolerances = tolerances_of([constant.number for constant in free])

    def gaps_at(values: Floats) -> Floats:
        return target - evaluate(tree, variables, dict(zip(free, values, strict=True)))

    gaps = gaps_at(theta)
    for _ in range(_NEWTON_STEPS):
        # Steps are measured in tolerances. So if several θ would do, the nearest is taken.
        moved = theta + np.diag(1j * _COMPLEX_STEP * tolerances)
        J = np.column_stack([-gaps_at(values).imag / _COMPLEX_STEP for values in moved])
        if not (np.isfinite(J).all() and np.isfinite(gaps).all()):
            return None
        step = tolerances * np.linalg.lstsq(J, gaps)[0]

        trials = (theta + step / 2**halving for halving in range(_HALVINGS))
        length = np.linalg.norm(gaps)
        better = next((each for each in trials if np.linalg.norm(gaps_at(each)) < length), None)
        if better is None:
            break
        theta = better
        gaps = gaps_at(theta)

    return theta if _is_same_curve(gaps, target) else None


def _is_same_curve(gaps: Floats, target: Floats) -> bool:
    allowed = _SAME_CURVE * np.ptp(target) + ROUNDING_NOISE * np.abs(target).max()
    return bool(np.abs(gaps).max() <= allowed)
