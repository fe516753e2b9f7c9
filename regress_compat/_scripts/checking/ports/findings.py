"""Which of a script's values the port has, which differ, and which merely follow from those."""

import numpy as np

from regress_compat._language import tree
from regress_compat._language.script import statements as st
from regress_compat._scripts.checking.child.messages import MOST_VERSIONS, PortValue, PythonOutcome
from regress_compat._scripts.checking.comparing.numbers import Tolerance
from regress_compat._scripts.checking.comparing.origins import time_axes_in
from regress_compat._scripts.checking.comparing.plain import NotComparable, Plain, TableColumns
from regress_compat._scripts.checking.comparing.values import (
    PartMismatch,
    ValueComparison,
    compare_values,
    name_in,
)
from regress_compat._scripts.checking.ports import locating, rounding
from regress_compat._scripts.checking.ports.history import ScriptValue
from regress_compat._scripts.checking.ports.locating import EXACT, Finding
from regress_compat._scripts.checking.ports.pairing import ValuePair, pair_values
from regress_compat._scripts.checking.ports.repeating import StatementRepeater, is_real_array
from regress_compat._scripts.checking.ports.traps.by_value import both_numbers

USUAL_TOLERANCE = 1e-6
SOLVER_TOLERANCE = 1e-4
"""For what comes from an iteration, since two solvers stop at different points."""

SOLVERS = frozenset(
    """
    nlinfit fitnlm fit lsqcurvefit lsqnonlin robustfit glmfit fminsearch fminbnd fzero integral quad
    ode45 ode23 ode15s ode23s
    """.split()  # noqa: SIM905
)

_GIVING_POSITIONS = frozenset(["find", "max", "min", "sort", "sortrows", "unique", "ismember"])


class PortComparison:
    """Making one compares all the values.

    Attributes
    ----------
    causes
        The findings that follow from no other, in the script's order.
    following
        The other variables that differ.
    after_solver, within_rounding
        The variables that needed the looser tolerance, or a study of their rounding errors.
    axes
        The script's years and timestamps.
    """

    def __init__(
        self,
        history: dict[str, list[ScriptValue]],
        python: PythonOutcome,
        tolerance: float,
        repeater: StatementRepeater,
    ) -> None:
        self.not_compared: dict[str, str] = {}
        self.after_solver: list[str] = []
        self.within_rounding: list[ScriptValue] = []
        self._history = history
        self._python = python
        self._tolerance = tolerance
        self._repeater = repeater
        self._agreeing: dict[ScriptValue, Plain] = {}
        self._findings: dict[ScriptValue, Finding] = {}
        self._iterated = _from_solvers(history)
        first_values = [values[0].value for values in history.values()]
        self.axes = time_axes_in(filter(is_real_array, first_values))

        pairs = [pair for name in history for pair in self._pairs_of(name)]
        pairs.sort(key=lambda pair: pair.ours.time)
        for pair in pairs:
            self._judge(pair)
        results = [pair.ours for pair in pairs if pair.is_result and pair.ours in self._findings]
        self.causes, self.following = self._causes_of(results)
        differing = {each.name for each in results} | {each.ours.name for each in self.causes}
        agreeing = [pair.ours.name for pair in pairs if pair.ours in self._agreeing]
        compared = [name for name in agreeing if name not in self.not_compared]
        self.agreeing = [name for name in dict.fromkeys(compared) if name not in differing]

    def _pairs_of(self, name: str) -> list[ValuePair]:
        ours = self._history[name]
        theirs = self._ports_values(name)
        if not theirs:
            self.not_compared[name] = self._why_missing(ours[-1])
            return []
        if name == "df" and isinstance(theirs[-1].value, TableColumns) and _is_number(ours[-1]):
            self.not_compared[name] = "in the port it is a data frame"
            return []
        if max(len(ours), len(theirs)) >= MOST_VERSIONS:
            return [ValuePair(ours[-1], theirs[-1], is_result=True)]
        if self._python.failure:
            # Its last value need not be meant as the script's last.
            reached = [k for k, each in enumerate(ours, 1) if self._agrees(each, theirs[-1])]
            ours = ours[: reached[-1] if reached else len(theirs)]
        return pair_values(ours, theirs, self._agrees)

    def _ports_values(self, name: str) -> list[PortValue]:
        python = self._python
        ports_name = name_in(python.variables, name, self._history)
        if ports_name is None:
            return python.history.get(name, [])
        values = python.history.get(ports_name, [])
        last = python.variables[ports_name]
        is_changed = not values or compare_values(name, values[-1].value, last, EXACT).mismatch
        # A port that stopped may be in the middle of a loop.
        return [*values, PortValue(None, last)] if is_changed and not python.failure else values

    def _why_missing(self, ours: ScriptValue) -> str:
        if isinstance(ours.value, NotComparable):
            return f"it is {ours.value.what}"
        if self._python.failure:
            return "the port stopped without setting it"
        others = [name for name in self._python.variables if name not in self._history]
        for name in others if not ours.is_counter and len(others) < MOST_VERSIONS else ():
            if self._agrees(ours, PortValue(None, self._python.variables[name])):
                return f"the port has no such name, but its {name} has this value"
        return "the port has no such name"

    def _tolerance_of(self, ours: ScriptValue) -> Tolerance:
        if ours not in self._iterated:
            return Tolerance(self._tolerance, axes=self.axes)
        is_estimate = bool(ours.calls & SOLVERS) and is_first_output(ours)
        relative = max(self._tolerance, SOLVER_TOLERANCE)
        return Tolerance(relative, is_of_column=not is_estimate, axes=self.axes)

    def _compared(self, ours: ScriptValue, theirs: PortValue) -> ValueComparison:
        return compare_values(ours.name, ours.value, theirs.value, self._tolerance_of(ours))

    def _agrees(self, ours: ScriptValue, theirs: PortValue) -> bool:
        return self._compared(ours, theirs).agrees

    def _judge(self, pair: ValuePair) -> None:
        ours, theirs, is_result = pair
        is_last = ours is self._history[ours.name][-1]
        if theirs is None:
            if is_result and not isinstance(ours.value, NotComparable):
                reason = "the port does not give it that name"
                self.not_compared[f"{ours.name} of line {ours.line}"] = reason
            return
        if ours.is_counter:
            if is_last:
                self.not_compared[ours.name] = "it counts a loop"
            return

        if locating.is_vectorised(ours, theirs, self._tolerance_of(ours)):
            self.not_compared[ours.name] = (
                "the port has the values of all the loop's passes at once"
            )
            return

        comparison = self._compared(ours, theirs)
        if is_last:
            self.not_compared |= comparison.skipped
        hidden = None
        if comparison.agrees:
            hidden = self._wrong_pass(ours, theirs) or self._wrong_small_entry(ours, theirs)
        if hidden is not None:
            self._findings[ours] = hidden
        elif comparison.agrees:
            self._agreeing[ours] = theirs.value
            self._note_tolerance(ours, theirs)
        elif comparison.mismatch is not None and self._is_rounding(ours, theirs):
            self._agreeing[ours] = theirs.value
            self.within_rounding.append(ours)
        elif comparison.mismatch is not None:
            self._findings[ours] = self._finding(ours, theirs, comparison.mismatch)

    def _wrong_pass(self, ours: ScriptValue, theirs: PortValue) -> Finding | None:
        """A loop may end with the right value, and yet have printed wrong ones on its way."""
        tolerance = self._tolerance_of(ours)
        if not locating.lacks_a_pass(ours, theirs, tolerance):
            return None
        finding = locating.first_other_pass(ours, theirs, tolerance)
        return (
            None if finding is None or self._is_rounding(finding.ours, finding.theirs) else finding
        )

    def _wrong_small_entry(self, ours: ScriptValue, theirs: PortValue) -> Finding | None:
        """An entry that is tiny beside the rest counts, wherever it can be told from noise."""
        has_inputs = any(map(is_real_array, (ours.inputs or {}).values()))
        can_be_studied = has_inputs and self._repeater.can_repeat(ours)
        if not (is_real_array(ours.value) and (can_be_studied or _is_written_out(ours.statement))):
            return None
        if rounding.has_distribution(ours.calls):  # A port may take a tail from 1.
            return None
        strict = self._tolerance_of(ours)._replace(may_be_noise=False)
        mismatch = compare_values(ours.name, ours.value, theirs.value, strict).mismatch
        if mismatch is None or self._is_rounding(ours, theirs, strict):
            return None
        return Finding(ours, theirs, mismatch, strict)

    def _note_tolerance(self, ours: ScriptValue, theirs: PortValue) -> None:
        usual = Tolerance(self._tolerance, axes=self.axes)
        if ours in self._iterated and compare_values("", ours.value, theirs.value, usual).mismatch:
            self.after_solver.append(ours.name)

    def _is_rounding(
        self, ours: ScriptValue, theirs: PortValue, tolerance: Tolerance | None = None
    ) -> bool:
        if any(source in self._findings for source in ours.sources):
            return False
        inputs = {}
        for source in ours.sources:
            rounded = rounding.as_rounded_input(
                (ours.inputs or {}).get(source.name),
                self._agreeing.get(source),
                is_known=source in self.within_rounding,
            )
            if rounded is not None:
                inputs[source.name] = rounded
        tolerance = tolerance or self._tolerance_of(ours)
        return rounding.is_within_rounding(ours, theirs.value, inputs, tolerance, self._repeater)

    def _finding(self, ours: ScriptValue, theirs: PortValue, mismatch: PartMismatch) -> Finding:
        tolerance = self._tolerance_of(ours)
        values = self._ports_values(ours.name)
        earlier = next((each for each in reversed(values) if self._agrees(ours, each)), None)
        in_pass = locating.first_other_pass(ours, theirs, tolerance)
        if in_pass is not None and earlier is None:
            return in_pass
        if earlier is None:
            right = list(self._agreeing.values())
            theirs = theirs._replace(line=locating.ports_line_of(values, theirs, mismatch, right))
            ours = locating.setter_of(ours, mismatch, self._agreeing)
        return Finding(ours, theirs, mismatch, tolerance, earlier=earlier)

    def _causes_of(self, results: list[ScriptValue]) -> tuple[list[Finding], list[str]]:
        """Go back from each result that differs, as far as values that agree."""
        reached = set(results)
        waiting = list(results)
        while waiting:
            sources = set(waiting.pop().sources) - reached
            sources = {each for each in sources if each not in self._agreeing}
            reached |= sources
            waiting += sources

        causes = []
        affected: set[ScriptValue] = set()
        wrong_statements: set[st.Statement] = set()
        following = []
        for value in sorted(reached, key=self._time_of):
            finding = self._findings.get(value)
            is_sibling = value.statement in wrong_statements and _has_several_outputs(value)
            if is_sibling or affected.intersection(value.sources):
                affected.add(value)
                following += [value.name] if finding else []
            elif finding is not None:
                causes.append(finding)
                # Positions from 0 may be used rightly, so they explain no later difference.
                if not counts_from_zero(finding):
                    affected.add(value)
                    wrong_statements.add(value.statement)
        named = {finding.ours.name for finding in causes}
        return causes, [name for name in dict.fromkeys(following) if name not in named]

    def _time_of(self, value: ScriptValue) -> int:
        """When it first differed. A loop that differs only late comes after its own passes."""
        finding = self._findings.get(value)
        if finding is not None and finding.pass_number is not None:
            return finding.ours.time
        return value.end_time


def _from_solvers(history: dict[str, list[ScriptValue]]) -> set[ScriptValue]:
    iterated: set[ScriptValue] = set()
    values = [value for values in history.values() for value in values]
    for value in sorted(values, key=lambda value: value.time):
        if value.calls & SOLVERS or iterated.intersection(value.sources):
            iterated.add(value)
    return iterated


def counts_from_zero(finding: Finding) -> bool:
    """Whether the script has positions, and the port has each of them less 1."""
    numbers = both_numbers(finding.mismatch)
    if numbers is None:
        return False
    ours, theirs = numbers
    is_in_loop = finding.ours.is_from_loop or finding.pass_number is not None
    may_be_positions = ours.size > 1 or is_in_loop or bool(finding.ours.calls & _GIVING_POSITIONS)
    are_whole = bool(np.all((ours >= 1) & (ours == np.round(ours))))
    return may_be_positions and are_whole and np.array_equal(ours - 1, theirs)


def _is_written_out(statement: st.Statement) -> bool:
    """Whether it gives a variable numbers in brackets, which no rounding has touched."""
    if not (isinstance(statement, st.Assignment) and isinstance(statement.value, tree.Matrix)):
        return False
    computing = tree.Binary | tree.Range | tree.Name
    return not any(isinstance(node, computing) for node in tree.walk(statement.value))


def _is_number(value: ScriptValue) -> bool:
    return is_real_array(value.value) and value.value.size == 1


def _has_several_outputs(value: ScriptValue) -> bool:
    return isinstance(value.statement, st.Assignment) and len(value.statement.targets) > 1


def is_first_output(value: ScriptValue) -> bool:
    match value.statement:
        case st.Assignment(targets=[tree.Name(name=name), *_]):
            return name == value.name
    return False
