"""The order in which causes are tried."""

from collections.abc import Callable, Iterator

from regress_compat._verification.causes import (
    iterations,
    left_out,
    models,
    options,
    rounded,
    search as searching,
    slips,
)
from regress_compat._verification.causes.robust import robust_fit
from regress_compat._verification.causes.search import Search
from regress_compat._verification.result import Cause


def _typo(search: Search) -> Iterator[Cause]:
    """An iteration that stops short can change a single digit too. Then both are named."""
    for typo in slips.typo(search):
        yield from iterations.stopped_short(search)
        yield typo


def _one_unit_off(search: Search) -> Iterator[Cause]:
    """Almost any change to an iterative fit can turn a last digit, so the plainest cause wins."""
    differs = ~search.comparison.agrees
    if (abs(search.comparison.gaps()[differs]) <= 3).all():  # a tolerance is half a unit
        for stopped in iterations.stopped_short(search):
            yield from list(options.switches(search)) or [stopped]


_STAGES: list[list[Callable[[Search], Iterator[Cause]]]] = [
    [_one_unit_off],
    # A change to the call that gives every digit, or a plain fault of the print.
    [
        options.switches,
        options.more_outputs,
        options.another_alpha,
        options.column_of_ones,
        models.constant_term,
        models.another_link,
        models.another_level,
        iterations.another_start,
        _typo,
        slips.cut_short,
        rounded.rounded_for_matlab,
        left_out.row_left_out,
        robust_fit,
    ],
    # The rest can imitate those above, and each can imitate those before it.
    [slips.another_order],
    [slips.arithmetic],
    [iterations.stopped_short],
    [left_out.row_left_out_and_stopped_short],
    [rounded.rounded_for_print],
    [slips.last_digit],
]


def explain(search: Search) -> list[Cause]:
    """All the causes of the first stage that has any."""
    causes: list[Cause] = []
    for stage in _STAGES:
        causes = [cause for find in stage for cause in find(search)]
        if causes:
            break
    if search.out_of_time:
        seconds = searching.MAX_SECONDS
        search.notes.append(f"The search for causes was stopped after {seconds:g} seconds.")
    return causes
