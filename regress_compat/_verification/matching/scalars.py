"""Coefficients that are printed one by one, as in "a = 1.9143, b = 1.1333"."""

import re
from collections.abc import Sequence
from dataclasses import replace
from string import ascii_lowercase
from typing import NamedTuple

import numpy as np

from regress_compat._numerics.floats import Floats
from regress_compat._verification.calls import Outputs
from regress_compat._verification.matching import rows
from regress_compat._verification.matching.comparison import Piece, labelled_piece
from regress_compat._verification.matching.curve_values import CONSTANT
from regress_compat._verification.matching.curves import coefficients_of, curves_of
from regress_compat._verification.matching.predictors import NUMBERED, name_key
from regress_compat._verification.reading.equations import EquationFinder, PastedEquation
from regress_compat._verification.reading.expressions import (
    variables_in,
)
from regress_compat._verification.reading.printout import PrintedVariable

_NUMBERED = re.compile(r"(?P<stem>[a-dkpwαβθ]|beta|theta|coef|coeff)_?(?P<number>[0-9]{1,3})")
_INTERCEPT = ("intercept", "const", "constant", "截距", "常数项")
_SLOPE = ("slope", "斜率")
_RUN_INTO = r"[xXt]_?[0-9]*\b|e ?\^|exp|ln|lg|log|sin|cos"
_POWER_OF_X = re.compile(r"x(\^[0-9])?", re.IGNORECASE)
_SYMBOLS_OF_A_LINE = (("k", "b"), ("m", "b"), ("m", "c"))
"""The slope and the intercept in y = kx + b and its like."""

_RECOGNISABLE = 0.01
"""Scalars whose names say nothing are taken for coefficients only if one is this close to one."""


class _Coefficients(NamedTuple):
    """A fit's coefficients.

    Attributes
    ----------
    names
        A name for each, or none at all.
    constant
        The position of the constant, if the fit is linear and has one.
    slopes
        The positions of the others, in the order in which a paper numbers them from 1.
    predictors
        The names of the predictors, if they have any.
    """

    values: Floats
    names: list[str]
    constant: int | None
    slopes: list[int]
    predictors: list[str]


class ScalarCoefficients(NamedTuple):
    """Printed scalars, each with the position of the coefficient that it stands for."""

    positions: dict[PrintedVariable, int]
    note: str = ""

    def piece(self, outputs: Outputs) -> Piece:
        values = _coefficients(outputs).values
        entries = [
            (
                variable.title,
                variable.numbers[0],
                values[position] if position < len(values) else np.nan,
            )
            for variable, position in self.positions.items()
        ]
        piece = labelled_piece("the coefficients", entries)
        piece.notes = [self.note] if self.note else []
        return piece


def by_their_names(scalars: Sequence[PrintedVariable], outputs: Outputs) -> ScalarCoefficients:
    """The scalars whose names say which coefficient they are: b0, p1, slope, or a term's own."""
    fit = _coefficients(outputs)
    positions = _of_a_line(scalars, fit)
    numbered: dict[str, dict[PrintedVariable, int]] = {}
    for variable in scalars:
        word = variable.name.lower()
        parts = _NUMBERED.fullmatch(word)
        position = _position_of_term(variable.name, fit)
        if position is not None:
            positions[variable] = position
        elif word in _INTERCEPT and fit.constant is not None:
            positions[variable] = fit.constant
        elif word in _SLOPE and len(fit.slopes) == 1:
            positions[variable] = fit.slopes[0]
        elif parts:
            numbered.setdefault(parts["stem"], {})[variable] = int(parts["number"])

    for stem, numbers in numbered.items():
        order = _numbering(stem, set(numbers.values()), fit)
        for variable, number in numbers.items():
            if order:
                # A number that the fit does not have must be a difference, and not be skipped.
                positions[variable] = order.get(number, len(fit.values))
    return ScalarCoefficients(positions)


def by_their_labels(variables: Sequence[PrintedVariable], outputs: Outputs) -> ScalarCoefficients:
    """A list such as "x2 0.4  x1 1.9", if it has a number for each coefficient and a known label.

    The numbers with other labels stand for the other coefficients, in order.
    """
    if any(len(variable.numbers) != 1 for variable in variables):
        return ScalarCoefficients({})
    return label_positions(variables, outputs)


def label_positions(variables: Sequence[PrintedVariable], outputs: Outputs) -> ScalarCoefficients:
    """The coefficient of each labelled row, if there is a row for each and a known label."""
    if not variables or len(variables) != len(coefficients_of(outputs)[0]):
        return ScalarCoefficients({})
    labelled = [replace(variable, name=variable.label) for variable in variables]
    known = by_their_names(labelled, outputs).positions
    if not known:
        return ScalarCoefficients({})

    names = _coefficients(outputs).names or [""] * len(labelled)
    labels = [each.name for each in labelled]
    order = rows.completed([known.get(each) for each in labelled], labels, names)
    unknown = [each.name for each in labelled if each.name and each not in known]
    note = rows.taken_in_order(unknown) if len(unknown) > 1 else ""
    return ScalarCoefficients(dict(zip(labelled, order, strict=False)), note)


def as_polynomial(variables: Sequence[PrintedVariable]) -> PastedEquation | None:
    """The equation that a list such as "const 1.1  x 1.9  x^2 0.3" stands for, if it is one."""
    labels = [each.label for each in variables if each.label.lower() not in _INTERCEPT]
    is_list = all(len(variable.numbers) == 1 for variable in variables)
    if not (is_list and len(labels) > 1 and all(map(_POWER_OF_X.fullmatch, labels))):
        return None
    terms = [
        each.numbers[0].text + (f"*{each.label}" if each.label in labels else "")
        for each in variables
    ]
    return EquationFinder("y = " + " + ".join(terms)).at(0, needs_left_side=True)


def by_their_order(scalars: Sequence[PrintedVariable], outputs: Outputs) -> ScalarCoefficients:
    """Scalars named a, b, c, … or else all of them as printed, if there is one for each."""
    values = _coefficients(outputs).values
    count = len(values)
    by_name = {variable.name.lower(): variable for variable in scalars}
    letters = ascii_lowercase[:count]
    if count < 2:
        return ScalarCoefficients({})

    if len(letters) == count and set(letters) <= set(by_name):
        ordered = [by_name[letter] for letter in letters]
    elif len(scalars) == count and _is_any_recognisable(scalars, values):
        ordered = list(scalars)
    else:
        return ScalarCoefficients({})
    listed = ", ".join(variable.title for variable in ordered)
    note = f"{listed} are taken to be the coefficients, in the order of the output."
    return ScalarCoefficients({variable: j for j, variable in enumerate(ordered)}, note)


def filled_in(
    formula: PastedEquation, scalars: Sequence[PrintedVariable]
) -> tuple[PastedEquation, list[PrintedVariable]]:
    """A formula such as y = ax + b with the printed scalars put in, and those that it uses."""
    by_name = {each.name: each for each in scalars if each.name not in ("x", "t")}
    symbols = "|".join(map(re.escape, by_name))
    # A symbol may run into what it multiplies, as in ax, ae^(bx) and ab^x.
    pattern = rf"(?:(?<![A-Za-z_])|(?<=\b[a-d]))({symbols})(?=\b|{_RUN_INTO}|(?:{symbols})\b)"
    used = []

    def value_of(symbol: re.Match[str]) -> str:
        used.append(by_name[symbol[1]])
        return f"({used[-1].numbers[0].text})"

    written = formula.text.partition("=")[2]
    written = re.sub(pattern, value_of, written) if by_name else written
    filled = EquationFinder(f"y = {written}").at(0, needs_left_side=True)
    if filled is None or filled.right is None:
        return formula, []

    names = variables_in(filled.right)
    are_predictors = all(re.fullmatch(r"[xX]_?[0-9]*", name) for name in names)
    return replace(formula, right=filled.right), used if are_predictors or len(names) == 1 else []


def _coefficients(outputs: Outputs) -> _Coefficients:
    values, names = coefficients_of(outputs)
    linear = [curve for curve in curves_of(outputs) if curve.design is not None]
    if not linear:
        return _Coefficients(values, names, None, [], [])

    curve = linear[0]
    terms = curve.terms
    constant = terms.index(CONSTANT) if CONSTANT in terms else None
    slopes = [j for j in range(len(terms)) if j != constant]
    if curve.is_polynomial:
        slopes.reverse()
    return _Coefficients(curve.coefficients, terms, constant, slopes, curve.labels)


def _position_of_term(name: str, fit: _Coefficients) -> int | None:
    """x2 is the second predictor, unless the predictors' own names are of that form."""
    position = rows.position_of(name, fit.names)
    keys = [name_key(predictor) for predictor in fit.predictors]
    if position is not None or any(map(NUMBERED.fullmatch, keys)):
        return position
    numbered = {f"x{number}": each for number, each in enumerate(fit.predictors, 1)}
    predictor = numbered.get(name_key(name))
    return rows.position_of(predictor, fit.names) if predictor else None


def _of_a_line(
    scalars: Sequence[PrintedVariable], fit: _Coefficients
) -> dict[PrintedVariable, int]:
    """The positions of k and b, if both are printed and the fit is a straight line."""
    if fit.constant is None or len(fit.slopes) != 1:
        return {}
    by_name = {variable.name.lower(): variable for variable in scalars}
    for slope, intercept in _SYMBOLS_OF_A_LINE:
        if slope in by_name and intercept in by_name and "a" not in by_name:
            return {by_name[slope]: fit.slopes[0], by_name[intercept]: fit.constant}
    return {}


def _numbering(stem: str, numbers: set[int], fit: _Coefficients) -> dict[int, int]:
    """The position that each number stands for, or nothing if that cannot be told.

    b0 is the constant wherever the output has it. b1 to bp, with no b0, are b(1) to b(p).
    """
    count = len(fit.values)
    if 0 not in numbers and (stem == "p" or numbers >= set(range(1, count + 1))):
        return {position + 1: position for position in range(count)}
    if fit.constant is None:
        return {position: position for position in range(count)} if 0 in numbers else {}
    if 0 in numbers or numbers == set(range(1, count)):
        return dict(enumerate([fit.constant, *fit.slopes]))
    return {}


def _is_any_recognisable(scalars: Sequence[PrintedVariable], values: Floats) -> bool:
    printed = np.array([variable.values[0] for variable in scalars])
    return bool(np.isclose(printed[:, None], values, rtol=_RECOGNISABLE, atol=0).any())
