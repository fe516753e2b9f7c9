"""The start of a nonlinear fit for which the user gives none."""

import math
from functools import partial

import numpy as np

from regress_compat._models.curves.library import LibraryModel
from regress_compat._models.curves.solvers.task import CurveTask
from regress_compat._numerics.floats import Floats
from regress_compat._numerics.frame import Frame
from regress_compat._numerics.starts.custom.search import OutOfRangeError, search_start
from regress_compat._numerics.starts.custom.structure import ProbedModel
from regress_compat._numerics.starts.library import arranging
from regress_compat._numerics.starts.sample import Sample

_MOST_POINTS = 10_000
"""So many random points show how much the bounds change a term."""


def find_start(task: CurveTask) -> Floats:
    """A start in the solver's frame."""
    library = task.equation.library
    guesses = []
    if library is not None:
        start = _library_start(task, library)
        lower, upper = task.bounds
        if ((lower <= start) & (start <= upper)).all():
            return start
        if library.term_size:
            start, is_same_curve = _arranged(task, library, start)
            if is_same_curve:
                return start
        guesses.append(start.clip(lower, upper))

    try:
        return search_start(
            partial(_forgiving_model, task), task.u, task.y, task.weights, task.bounds, guesses
        )
    except OutOfRangeError:
        raise task.out_of_range() from None


def with_small_phases(library: LibraryModel, coefficients: Floats) -> Floats:
    """The same curve with each phase between −π and π."""
    turned = coefficients.copy()
    for name in library.phases:
        position = library.coefficients.index(name)
        turned[position] = math.remainder(turned[position], 2 * math.pi)
    return turned


def _library_start(task: CurveTask, library: LibraryModel) -> Floats:
    assert library.start is not None
    roots = None if task.weights is None else np.sqrt(task.weights / task.weights.max())
    u = task.u[:, 0]
    if library.in_x is None:
        return library.start(Sample(u, task.y, roots), Frame())

    # The search is made with x and y both between −1 and 1. `origin` is where u is 0.
    origin = 0.0 if task.frame is None else task.frame.origin
    if library.in_logarithm:
        u = np.log(u)
        origin = 0.0 if task.frame is None else math.log(task.frame.unit)
    frame = Frame.spanning(u)
    unit = max(float(task.y.max()), -float(task.y.min())) or 1.0
    sample = Sample(frame.apply(u), task.y / unit, roots)

    start = library.in_x(library.start(sample, Frame(origin + frame.origin, frame.unit)), frame)
    start[[name in library.amplitudes for name in library.coefficients]] *= unit
    if not np.isfinite(start).all():
        raise task.out_of_range()
    return with_small_phases(library, start)


def _arranged(task: CurveTask, library: LibraryModel, start: Floats) -> tuple[Floats, bool]:
    """The terms in the order that suits the bounds, and whether they then meet them unchanged."""
    points = Sample(task.u, task.y, None).random_part(_MOST_POINTS).t
    forms = arranging.forms_of_sine if library.phases else arranging.as_it_is
    predict = _forgiving_model(task, points).predict
    return arranging.arranged(start.reshape(-1, library.term_size), task.bounds, forms, predict)


def _forgiving_model(task: CurveTask, points: Floats) -> ProbedModel:
    """The model, with NaN for any failure.

    The search makes up coefficients and points that the model was not written for. A model that
    fails everywhere still raises its own error, when the fit begins.
    """
    model, jacobian = task.equation.with_jacobian_at(points, task.problem)

    def predict(coefficients: Floats) -> Floats:
        try:
            return model(coefficients).copy()
        except Exception:
            return np.full(len(points), np.nan)

    return ProbedModel(predict, jacobian)
