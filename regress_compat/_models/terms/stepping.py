"""The stepwise search over a model's terms: its options, its rules, and its log.

A term may enter once its parts are in, and may leave unless it is part of another. The constant
never moves. The fits come from a `TermFitter`, so the search serves any kind of model.
"""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol, Self

import numpy as np

from regress_compat._containers.structs import Struct
from regress_compat._containers.tables import Table
from regress_compat._errors import InputError, MatlabDiffersWarning, RegressCompatWarning, warn
from regress_compat._inputs.scalars import as_choice, as_count, as_number
from regress_compat._models.base.dataset import Dataset
from regress_compat._models.terms.criteria import StepCriterion
from regress_compat._models.terms.design import read_model
from regress_compat._models.terms.formula import LinearFormula, term_name, write_formula
from regress_compat._models.terms.step_history import SearchLog
from regress_compat._numerics.selection.stepwise import Candidates, Move, Thresholds, search
from regress_compat._numerics.terms import (
    Term,
    containment,
    in_order,
    is_constant,
    variables_in,
    variables_in_any,
    with_power,
)


class StepsInfo(Struct):
    """The `Steps` of a model that `stepwiselm`, `stepwiseglm` or `step` chose.

    Attributes
    ----------
    Start, Lower, Upper : LinearFormula
        The first model, the terms that could not leave, and those that could enter.
    Criterion : str
        What the terms were judged by.
    PEnter, PRemove : float
        The thresholds.
    History : Table
        The start and each step: Action and TermName; DF, the number of estimated coefficients,
        and delDF, its change; and then the numbers that the log shows.

    See Also
    --------
    stepwiselm, step

    Examples
    --------
    >>> mdl = stepwiselm([1, 2, 3, 4], [2.1, 3.9, 6.2, 7.9], Verbose=0)
    >>> list(mdl.Steps.History.Action)
    ['Start', 'Add']
    """

    Start: LinearFormula
    Lower: LinearFormula
    Upper: LinearFormula
    Criterion: str
    PEnter: float
    PRemove: float
    History: Table


class StepOptions(NamedTuple):
    """The options of a search, as the user gave them. None is not given."""

    Criterion: Any = None
    PEnter: Any = None
    PRemove: Any = None
    Lower: Any = None
    Upper: Any = None
    NSteps: Any = math.inf
    Verbose: Any = 1

    def criterion_among(self, criteria: Sequence[StepCriterion]) -> StepCriterion:
        by_name = {criterion.name: criterion for criterion in criteria}
        return by_name[as_choice("Criterion", self.Criterion, by_name)]

    def continuing(self, steps: StepsInfo) -> "StepOptions":
        """These options, with those of an earlier search in place of the defaults."""
        options = self
        if self.Criterion is None and self.PEnter is None and self.PRemove is None:
            options = options._replace(
                Criterion=steps.Criterion, PEnter=steps.PEnter, PRemove=steps.PRemove
            )
        if self.Lower is None and steps.Lower.Terms:
            options = options._replace(Lower=steps.Lower.Terms)
        if self.Upper is None and steps.Upper.Terms:
            options = options._replace(Upper=steps.Upper.Terms)
        return options


class TermTest(NamedTuple):
    statistic: float
    p: float


class FitSummary(Protocol):
    """What the search needs to know of a fit."""

    @property
    def rank(self) -> int: ...
    @property
    def observations(self) -> int: ...
    def measure(self, criterion: str) -> float: ...
    def test_against(self, smaller: Self) -> TermTest | None: ...


class TermFitter(Protocol):
    """Fits a model, and its neighbours that have one term more or one term less.

    The first of its `criteria` is the default. With `keeps_matlabs_log`, MATLAB's tests of fits to
    different rows are the ones shown, provided that they lead to the right model.
    """

    criteria: Sequence[StepCriterion]
    link_name: str | float
    keeps_matlabs_log: bool

    def fit(self, terms: Sequence[Term]) -> FitSummary: ...
    def fit_on_rows_of(self, terms: Sequence[Term], larger: Sequence[Term]) -> FitSummary: ...
    def fits_with_each(
        self, terms: Sequence[Term], extras: Sequence[Term]
    ) -> Sequence[FitSummary]: ...
    def fits_without_each(
        self, terms: Sequence[Term], leaving: Sequence[Term]
    ) -> Sequence[FitSummary]: ...


class _Rules(NamedTuple):
    """The checked options, and whether a term is judged by two fits to the same rows."""

    criterion: StepCriterion
    thresholds: Thresholds
    lower: list[Term]
    upper: list[Term]
    most_steps: int
    verbosity: int
    same_rows: bool = False


def choose_terms(
    data: Dataset, start: Sequence[Term], options: StepOptions, fitter: TermFitter, as_matlab: bool
) -> tuple[list[Term], StepsInfo]:
    """The terms that a search ends with, and its `Steps`.

    MATLAB fits each model to the rows that have its variables. A term with missing values then
    gains or loses by the rows that it drops, so the search is also made on equal rows.
    """
    rules = _read_rules(data, start, options, fitter.criteria)
    variables = [data.variables[j] for j in variables_in_any([*start, *rules.upper])]
    if as_matlab or all(variable.missing is None for variable in variables):
        return _search(data, start, rules, fitter)

    silent = rules._replace(verbosity=0)
    matlab_terms, matlab_steps = _search(data, start, silent, fitter)
    terms, steps = _search(data, start, silent._replace(same_rows=True), fitter)
    same_rows = terms != matlab_terms or not fitter.keeps_matlabs_log
    if rules.verbosity:
        _search(data, start, rules._replace(same_rows=same_rows), fitter)
    if not same_rows:
        return matlab_terms, matlab_steps

    if terms != matlab_terms or (rules.verbosity and steps.History != matlab_steps.History):
        message = (
            "some predictors have missing values, so each term was judged by two fits to the "
            "same rows. MATLAB compares fits to different rows, which misjudges the terms that "
            "drop rows. Pass as_matlab=True for its search."
        )
        warn(MatlabDiffersWarning(message))
    return terms, steps


def _search(
    data: Dataset, start: Sequence[Term], rules: _Rules, fitter: TermFitter
) -> tuple[list[Term], StepsInfo]:
    criterion = rules.criterion

    def formula_of(terms: Sequence[Term]) -> LinearFormula:
        return write_formula(terms, data.names, data.response, fitter.link_name)

    selection = _TermSelection(start, rules, fitter, formula_of(start))

    enter, remove = rules.thresholds
    for_scores = Thresholds(criterion.sign * enter, criterion.sign * remove)
    for move in search(selection, for_scores, rules.most_steps):
        selection.log.record(move, selection.fit.rank, selection.measure())

    steps = StepsInfo(
        Start=formula_of(start),
        Lower=formula_of(rules.lower),
        Upper=formula_of(rules.upper),
        Criterion=criterion.name,
        PEnter=enter,
        PRemove=remove,
        History=selection.log.finish(),
    )
    return selection.model, steps


def _read_rules(
    data: Dataset, start: Sequence[Term], options: StepOptions, criteria: Sequence[StepCriterion]
) -> _Rules:
    criterion = options.criterion_among(criteria)
    enter, remove = criterion.default_thresholds
    if options.PEnter is not None:
        enter = as_number("PEnter", options.PEnter)
    if options.PRemove is not None:
        remove = as_number("PRemove", options.PRemove)
    if not criterion.sign * enter <= criterion.sign * remove:
        order = "at most" if criterion.higher_is_better else "at least"
        raise InputError(
            f"PRemove ({remove:g}) must be {order} PEnter ({enter:g}), "
            "or terms would go in and out."
        )

    intercept = any(map(is_constant, start))
    lower_spec = "constant" if options.Lower is None else options.Lower
    upper_spec = "interactions" if options.Upper is None else options.Upper
    lower = read_model("Lower", lower_spec, data, intercept)
    upper = read_model("Upper", upper_spec, data, intercept)
    absent = [term for term in lower if not is_constant(term) and term not in start]
    if absent:
        message = (
            "Lower keeps terms in but does not add them, and the start lacks "
            f"{term_name(absent[0], data.names)}. To force it in, start with it."
        )
        warn(RegressCompatWarning(message))

    return _Rules(
        criterion=criterion,
        thresholds=Thresholds(enter, remove),
        lower=lower,
        upper=upper,
        most_steps=as_count("NSteps", options.NSteps),
        verbosity=as_count("Verbose", options.Verbose, 0, 2),
    )


class _TermSelection:
    """The terms that are in the model now, and their fit."""

    def __init__(
        self, start: Sequence[Term], rules: _Rules, fitter: TermFitter, formula: LinearFormula
    ) -> None:
        self.model = list(start)
        self.fit = fitter.fit(self.model)
        self._criterion = rules.criterion
        self._same_rows = rules.same_rows
        self._fitter = fitter
        self.log = SearchLog(
            rules.criterion, rules.verbosity, formula, self.fit.rank, self.measure()
        )
        self._lower = set(rules.lower)
        self._last_moved: Term | None = None

        upper = set(rules.upper)
        self._prerequisites = {
            term: _parts_of(term) & upper for term in rules.upper if not is_constant(term)
        }

    def terms(self) -> frozenset[Term]:
        return frozenset(self.model)

    def measure(self) -> float:
        criterion = self._criterion
        return self.fit.measure(criterion.name) if criterion.has_measure else math.nan

    def candidates_to_add(self) -> Candidates:
        inside = self.terms()
        terms = [
            term
            for term, prerequisites in self._prerequisites.items()
            if term not in inside and prerequisites <= inside and term != self._last_moved
        ]
        fits = self._fitter.fits_with_each(self.model, terms)
        judgements = [
            self._judge(term, fit, self.fit) for term, fit in zip(terms, fits, strict=True)
        ]
        return self._candidates(terms, judgements, adding=True)

    def candidates_to_remove(self) -> Candidates:
        is_part_of_another = containment(self.model).sum(axis=1) > 1
        terms = []
        for term, is_part in zip(self.model, is_part_of_another, strict=True):
            stays = is_part or is_constant(term) or term in self._lower or term == self._last_moved
            if not stays and len(self.model) > 1:
                terms.append(term)
        fits = self._fitter.fits_without_each(self.model, terms)
        judgements = [
            self._judge(term, self.fit, fit) for term, fit in zip(terms, fits, strict=True)
        ]
        return self._candidates(terms, judgements, adding=False)

    def apply(self, move: Move) -> None:
        self.model = in_order(self.terms() ^ {move.term})
        self.fit = self._fitter.fit(self.model)
        self._last_moved = move.term

    def _judge(self, term: Term, larger: FitSummary, smaller: FitSummary) -> tuple[float, float]:
        """The score of the term by which two fits differ, and its test statistic."""
        criterion = self._criterion
        if self._same_rows and larger.observations != smaller.observations:
            others = in_order(self.terms() - {term})
            smaller = self._fitter.fit_on_rows_of(others, [*others, term])
        test = larger.test_against(smaller)
        if test is None:  # it adds nothing, so it never enters and is the first to leave
            return (1.0 if criterion.statistic else math.inf), 0.0
        if criterion.statistic or math.isnan(test.p):
            return test.p, test.statistic
        change = larger.measure(criterion.name) - smaller.measure(criterion.name)
        return criterion.sign * change, test.statistic

    def _candidates(
        self, terms: list[Term], judgements: list[tuple[float, float]], adding: bool
    ) -> Candidates:
        scores, statistics = np.reshape(judgements, (-1, 2)).T
        candidates = Candidates(terms, scores, statistics)
        self.log.show_candidates(candidates, adding)
        return candidates


def _parts_of(term: Term) -> set[Term]:
    """The terms, other than the constant, that have one power less."""
    if sum(term) < 2:
        return set()
    return {with_power(term, j, term[j] - 1) for j in variables_in(term)}
