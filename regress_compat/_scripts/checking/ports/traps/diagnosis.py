"""The likely trap behind a difference, or behind the error with which a port stopped."""

import re

import numpy as np

from regress_compat._language import tree
from regress_compat._language.script import statements as st
from regress_compat._scripts.checking.comparing.plain import SeveralOutputs
from regress_compat._scripts.checking.comparing.values import compare_values
from regress_compat._scripts.checking.ports.findings import (
    SOLVERS,
    counts_from_zero,
    is_first_output,
)
from regress_compat._scripts.checking.ports.history import ScriptValue
from regress_compat._scripts.checking.ports.locating import Finding
from regress_compat._scripts.checking.ports.repeating import StatementRepeater, draws_random_numbers
from regress_compat._scripts.checking.ports.traps import by_value
from regress_compat._scripts.checking.ports.traps.rewrites import rewritten_statements

_BY_FUNCTION = {
    "prctile": "percentile rule",
    "quantile": "percentile rule",
    "iqr": "percentile rule",
    "interp1": "interpolation",
    "round": "halves to even",
    **dict.fromkeys(SOLVERS, "solver"),
}
"""If nothing else explains a difference, a call of one of these does."""

_BY_ERROR = {
    r"for \^|bitwise_xor": "exclusive or",
    r"could not be broadcast|non-broadcastable": "broadcasting",
    r"^IndexError: .*(out of bounds|out of range)": "index off by one",
    r"not enough values to unpack|cannot unpack|without that nargout": "too few outputs",
    r"too many values to unpack": "too few outputs",
    r"'(tuple|\w+Result)'|inhomogeneous shape|multiply sequence": "all outputs",
    r"Integers to negative integer powers|Cannot cast ufunc": "integer array",
}


def trap_of_finding(finding: Finding, ports_line: str, repeater: StatementRepeater) -> str | None:
    with np.errstate(all="ignore"):
        return (
            _from_circumstances(finding, ports_line)
            or _by_repeating(finding, repeater)
            or _from_numbers(finding)
            or _from_calls(finding)
        )


def trap_of_error(message: str, history: dict[str, list[ScriptValue]]) -> str | None:
    unknown = re.match(r"NameError: name '(\w+)'", message)
    if unknown:
        is_loaded = any(_is_load_command(each) for each in history.get(unknown[1], ()))
        return "load" if is_loaded else None
    return next((trap for pattern, trap in _BY_ERROR.items() if re.search(pattern, message)), None)


def _is_load_command(value: ScriptValue) -> bool:
    return "load" in value.calls and isinstance(value.statement, st.ExpressionStatement)


def _from_circumstances(finding: Finding, ports_line: str) -> str | None:
    ours = finding.ours
    actual = finding.theirs.value
    code = re.sub(r"""("|').*?\1|#.*""", "", ports_line)
    if finding.earlier is not None:
        return "shared array" if finding.theirs.line is None else "changed later"
    if draws_random_numbers(ours.calls):
        return "random numbers"
    if _is_load_command(ours) and isinstance(actual, dict):
        return "load"
    if isinstance(actual, SeveralOutputs) and len(actual) > 1:
        has_ours = any(_gives(finding, ours.value, each) for each in actual)
        return "all outputs" if has_ours else None
    if finding.pass_number is None and 0 < len(finding.theirs.passes) == len(ours.passes) - 1:
        return "range end"
    if _has_power(ours.statement) and "^" in code:
        return "exclusive or"
    return "too few outputs" if _is_unpacked(finding) else None


def _gives(finding: Finding, expected: object, actual: object) -> bool:
    return compare_values("", expected, actual, finding.tolerance).agrees


def _has_power(statement: st.Statement) -> bool:
    return any(type(each) is tree.Binary and "^" in each.operator for each in tree.walk(statement))


def _is_unpacked(finding: Finding) -> bool:
    """Whether `p, S = f(...)` has given `p` the first entry of what it should have had."""
    count = len(getattr(finding.ours.statement, "targets", ()))
    numbers = by_value.both_numbers(finding.mismatch)
    if numbers is None or count < 2 or len(numbers[0]) != count:
        return False
    return _gives(finding, np.asarray(numbers[0][0]), numbers[1])


def _by_repeating(finding: Finding, repeater: StatementRepeater) -> str | None:
    ours = finding.ours
    if not repeater.can_repeat(ours):
        return None
    for trap, text in rewritten_statements(ours.statement, repeater.text_of, ours.inputs or {}):
        result = repeater.repeat(ours, text)
        if result is not None and _gives(finding, result, finding.theirs.value):
            return trap
    return None


def _from_numbers(finding: Finding) -> str | None:
    numbers = by_value.both_numbers(finding.mismatch)
    if numbers is None:
        return None
    ours, theirs = numbers
    if counts_from_zero(finding):
        return "position from 0"
    calls = finding.ours.calls
    if calls & {"max", "min"} and np.isnan(theirs).sum() > np.isnan(ours).sum():
        return "NaN kept"
    if ours.ndim == 1 and theirs.shape == (ours.size, ours.size):
        return "broadcasting"

    arrays = [each.value for each in finding.ours.sources if isinstance(each.value, np.ndarray)]
    counts = {length for array in [ours, *arrays] for length in array.shape}
    trap = by_value.trap_of_arrangement(ours, theirs) or by_value.trap_of_sizes(
        ours, theirs, counts
    )
    if calls & {"fitlm", "regress"} and ours.shape == (theirs.size + 1,):
        return "no constant"
    return None if trap == "few digits" and calls & set(_BY_FUNCTION) else trap


def _from_calls(finding: Finding) -> str | None:
    calls = finding.ours.calls
    numbers = by_value.both_numbers(finding.mismatch)
    if numbers and not is_first_output(finding.ours) and not by_value.agree_roughly(*numbers):
        calls = calls - SOLVERS  # The estimates do not differ, so the solver is not at fault.
    return next((trap for name, trap in _BY_FUNCTION.items() if name in calls), None)
