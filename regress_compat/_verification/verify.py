"""`verify`."""

from collections.abc import Callable
from typing import Any

from regress_compat._calling.declaration import public
from regress_compat._errors import InputError, InputTypeError, collecting_warnings
from regress_compat._inputs.pasted import as_plain_text
from regress_compat._verification.calls import Call
from regress_compat._verification.causes.explain import explain
from regress_compat._verification.causes.search import Search
from regress_compat._verification.matching.comparison import Comparison, notes_in
from regress_compat._verification.matching.plan import Plan, make_plan
from regress_compat._verification.reading.reader import MAX_LENGTH, read_printout
from regress_compat._verification.rereading import check_best_reading
from regress_compat._verification.result import Verification


@public()
def verify(
    printed: str, function: Callable[..., Any], /, *args: Any, **kwargs: Any
) -> Verification:
    """Check text that was pasted from MATLAB or a paper against a call, to the last digit.

    ::

        result = verify(printed, function, *args, **kwargs)

    The names in the paste say which outputs to compute. If the paste includes MATLAB's call, they
    may be any names. On a mismatch, the call is varied to find the cause.

    Parameters
    ----------
    printed : str
        Variables as MATLAB prints them, the display of a model, a step log, or a fitted equation
        whose terms may come in any order.
    function : callable
        Any function or method of the package, or your own. It may be called many times.
    *args, **kwargs
        Its arguments.

    Returns
    -------
    Verification
        True if numbers were compared and all of them match. Print it to see what differs and why.

    See Also
    --------
    Verification, report

    Examples
    --------
    >>> x, y = [1, 2, 3, 4, 5, 6], [3, 4, 8, 8, 13, 11]
    >>> verify("p = 1.9143  1.1333", polyfit, x, y, 1)
    Match: 2 of 2 printed numbers agree.
    >>> verify("y = 1.13 + 1.91x", polyfit, x, y, 1)
    Match: 2 of 2 printed numbers agree.
    >>> print(verify("p = 2.4000  0.0000", polyfit, x, y, 1).causes[0])
    Row 6 (counting from 1) was left out.
    """
    if not callable(function):
        raise InputTypeError(
            "the second argument must be the function itself, as in "
            f"verify(printed, regress, y, X), but it is a {type(function).__name__}."
        )
    text = as_plain_text("printed", printed, MAX_LENGTH)
    call = Call(function, args, kwargs)
    with collecting_warnings():  # a model computes some of its properties when they are read
        return check_best_reading(text, lambda each: _check(make_plan(read_printout(each), call)))


def _check(plan: Plan) -> Verification:
    comparison = Comparison(plan.pairings, plan.outputs)
    if all(value is None for value in plan.outputs.values):
        raise InputError(
            f"{plan.outputs.call.name} returned no numbers to compare with those printed."
        )

    notes = list(plan.outputs.warnings)
    notes += notes_in(comparison.pieces)
    causes = []
    if not comparison.matches:
        search = Search(plan.pairings, comparison)
        causes = explain(search)
        notes += search.notes
    return Verification(
        compared=comparison.count,
        differences=list(comparison.differences()),
        misfits=comparison.misfits,
        causes=causes,
        skipped=plan.skipped,
        notes=list(dict.fromkeys(notes)),
    )
