"""The fits that a script has made. They are kept only in a session that asks for its `FitLog`."""

from collections import deque
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from regress_compat._runtime.frames import script_stack
from regress_compat._runtime.session import current_session

FITS = {
    *("regress", "regstats", "robustfit", "ridge", "lscov", "polyfit", "stepwisefit", "glmfit"),
    *("fitlm", "stepwiselm", "fitglm", "stepwiseglm", "fitnlm", "fit"),
    *("nlinfit", "lsqcurvefit", "lsqnonlin", "lsqlin", "lsqnonneg", "plsregress"),
}
_MOST_KEPT = 30
"""A loop may make thousands of fits. The last ones are kept."""


class LoggedFit(NamedTuple):
    function: Callable[..., Any]
    arguments: Sequence[Any]
    keywords: Mapping[str, Any]
    line: int


class FitLog:
    def __init__(self) -> None:
        self.fits: deque[LoggedFit] = deque(maxlen=_MOST_KEPT)


def log_if_fit(
    function: Callable[..., Any], arguments: Sequence[Any], keywords: Mapping[str, Any]
) -> None:
    session = current_session()
    if session.has_state(FitLog) and function.__name__ in FITS:
        place = script_stack().place
        assert place is not None
        session.state(FitLog).fits.append(LoggedFit(function, arguments, keywords, place.line))
