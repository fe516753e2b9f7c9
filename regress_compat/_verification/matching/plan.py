"""Deciding what each part of a paste is compared with, and so how many outputs to ask for."""

import re
from collections import Counter
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from regress_compat._errors import InputError
from regress_compat._inputs.labels import labels_of
from regress_compat._verification.calls import Call, Outputs, with_all_outputs
from regress_compat._verification.matching import scalars
from regress_compat._verification.matching.arrays import NamedVariable, UnnamedVariable
from regress_compat._verification.matching.comparison import Pairing
from regress_compat._verification.matching.equations import PrintedEquation
from regress_compat._verification.matching.places import Place, is_model, place_of
from regress_compat._verification.matching.statistics import StatedStatistic, as_statistic
from regress_compat._verification.matching.steps import PrintedLog, printing_its_log
from regress_compat._verification.reading.equations import PastedEquation
from regress_compat._verification.reading.expressions import variables_in
from regress_compat._verification.reading.printout import PrintedVariable, Printout


class Plan(NamedTuple):
    """The outputs of the call that gave the printout, and what is compared with them or is not."""

    outputs: Outputs
    pairings: list[Pairing]
    skipped: list[str]


def make_plan(printout: Printout, call: Call) -> Plan:
    call = call.unwrapped()
    outputs = call.run()  # before it is normalised, so that an error in it names the function
    call = call.normalised()
    outputs = replace(outputs, call=call)
    if printout.log:
        call = printing_its_log(call, printout.log)
        outputs = call.run()

    called = _printed_outputs(printout, call)
    available = with_all_outputs(outputs) if call.leaves_nargout_open else outputs
    if called:
        available = replace(available, values=available.values[: len(called)])
    planner = _Planner(printout, outputs, available, called)
    planner.pair()

    count = len(called) or planner.outputs_needed(default=len(outputs.values))
    if call.declaration:
        count = min(count, len(available.values))
    if count != len(outputs.values) and call.leaves_nargout_open and not outputs.by_response:
        outputs = call.with_option("nargout", count).run()
    return Plan(outputs, planner.pairings, planner.skipped())


def _printed_outputs(printout: Printout, call: Call) -> tuple[str, ...]:
    """The names that the paste's own call gives to the outputs."""
    calls = {printed.outputs for printed in printout.calls if printed.function == call.name}
    if len(calls) > 1:
        raise InputError(
            f"the printout has {len(calls)} different calls of {call.name}. Paste one at a time."
        )
    if calls:
        return calls.pop()
    # A user's function may go by another name in MATLAB.
    return printout.calls[-1].outputs if printout.calls and not call.declaration else ()


class _Planner:
    """Moves variables from `unpaired` to `pairings`, by one rule after another.

    Names are looked up in `outputs`, which are all that the call can give. Coefficients are taken
    from `default_outputs`, since `polyfit` changes them when it is asked for more.
    """

    def __init__(
        self,
        printout: Printout,
        default_outputs: Outputs,
        outputs: Outputs,
        called: tuple[str, ...],
    ) -> None:
        self.printout = printout
        self.default_outputs = default_outputs
        self.outputs = outputs
        self.called = called
        self.pairings: list[Pairing] = []
        self.unpaired = dict.fromkeys(printout.variables)  # a set that keeps its order
        self.equations = [each for each in printout.equations if not self._is_code(each)]

    def pair(self) -> None:
        if self.printout.log:
            self.pairings.append(PrintedLog(self.printout.log))
        self._fill_in_formula()
        self._pair_equations()
        self._pair_labelled_numbers()
        if self._pair_display_without_heading():
            return

        places = self._places()
        statistics = self._take_statistics(places)
        self._pair_scalars(places)
        for variable, place in places.items():
            # Beside an equation, a scalar r is the correlation, and not the residuals.
            is_namesake = self.equations and self._is_scalar_for_array(variable, place)
            if variable in self.unpaired and not is_namesake:
                self._add(NamedVariable(variable, place), variable)
        for variable in [each for each in self.unpaired if each.is_side_by_side]:
            self._add(UnnamedVariable(variable), variable)
        self.pairings += statistics
        if not any(_has_numbers(pairing) for pairing in self.pairings):
            self._pair_unknown_names()

    def outputs_needed(self, default: int) -> int:
        """The fewest outputs that cover the names. What has no place needs the default outputs."""
        return max(_outputs_needed_by(pairing, default) for pairing in self.pairings)

    def skipped(self) -> list[str]:
        printout = self.printout
        code = printout.script_names + [
            each.left for each in printout.equations if self._is_code(each)
        ]
        skipped = [variable.title for variable in self.unpaired if variable.numbers]
        skipped += printout.percentages
        skipped += [f"{name} (a line of the script)" for name in code]
        skipped += [f"{aside} in the equation" for each in self.equations for aside in each.asides]
        return list(dict.fromkeys(skipped))

    def _add(self, pairing: Pairing, *variables: PrintedVariable) -> None:
        self.pairings.append(pairing)
        for variable in variables:
            self.unpaired.pop(variable, None)

    @cached_property
    def _is_from_script(self) -> bool:
        """A paper may end an equation with a semicolon too, but it has no calls and no arrays."""
        has_arrays = any(len(variable.numbers) > 1 for variable in self.printout.variables)
        return has_arrays or bool(self.printout.calls)

    def _is_code(self, equation: PastedEquation) -> bool:
        """Whether it computes with an output, as in ci = b + 1.96*se, or stands in a script."""
        if equation.is_code and (equation.right is None or self._is_from_script):
            return True
        names = variables_in(equation.right) if equation.right else []
        # A predictor may be named like an output, such as b.
        arguments = self.outputs.call.arguments.values()
        predictors = ["x", *(label for each in arguments for label in labels_of(each))]
        outputs = (*self.called, *self.outputs.names)
        return any(name in outputs for name in names if name not in predictors)

    def _fill_in_formula(self) -> None:
        may_be_formulas = [each for each in self.equations if each.has_only_whole_numbers]
        for formula in self.printout.formulas + may_be_formulas:
            if formula.is_code and self._is_from_script:
                continue
            equation, used = scalars.filled_in(formula, self._scalars())
            if used:
                self.equations = [each for each in self.equations if each is not formula]
                self._add(PrintedEquation(equation), *used)

    def _pair_equations(self) -> None:
        """With several responses, y2 is the second, and otherwise each equation is the next."""
        for position, equation in enumerate(self.equations):
            numbered = re.fullmatch(r"[yY]_?([1-9][0-9]*)", equation.left)
            response = int(numbered[1]) - 1 if numbered else position
            self.pairings.append(PrintedEquation(equation, response))

    def _pair_labelled_numbers(self) -> None:
        unnamed = [each for each in self.unpaired if _is_bare(each)]
        polynomial = scalars.as_polynomial(unnamed)
        labelled = unnamed[0].under_their_names() if len(unnamed) == 1 else unnamed
        pairing = scalars.by_their_labels(labelled, self.default_outputs)
        if polynomial:
            self._add(PrintedEquation(polynomial), *unnamed)
        elif pairing.positions:
            self._add(pairing, *unnamed)

    def _pair_display_without_heading(self) -> bool:
        model = self.outputs.value(0)
        if not is_model(model) or self.pairings or any(each.is_display for each in self.unpaired):
            return False
        display = self.printout.as_display()
        is_whole = len(display.numbers) == len(model._displayed_numbers())
        if not display.numbers or not (is_whole or self._has_no_known_name()):
            return False
        self._add(NamedVariable(display, Place(0)), *self.unpaired)
        return True

    def _has_no_known_name(self) -> bool:
        named = scalars.by_their_names(self._scalars(), self.default_outputs).positions
        ordered = scalars.by_their_order(self._scalars(), self.default_outputs).positions
        return not (self._places() or named or ordered)

    def _places(self) -> dict[PrintedVariable, Place]:
        """With several responses, each repeat of a name is the next."""
        places = {}
        repeats: Counter[str] = Counter()
        for variable in self.unpaired:
            name = variable.name
            alias = self.printout.aliases.get(name) if len(variable.numbers) == 1 else None
            place = alias and place_of(variable, alias, self.outputs, self.called)
            place = place or place_of(variable, name, self.outputs, self.called)
            if place:
                places[variable] = place._replace(response=repeats[name])
                repeats[name] += 1
        return places

    def _take_statistics(self, places: dict[PrintedVariable, Place]) -> list[StatedStatistic]:
        """Those that are neither an output nor a coefficient. A repeat is the next response's."""
        coefficients = scalars.by_their_names(self._scalars(), self.default_outputs).positions
        statistics = []
        repeats: Counter[str] = Counter()
        for variable in list(self.unpaired):
            place = places.get(variable)
            if variable in coefficients or (
                place and not self._is_scalar_for_array(variable, place)
            ):
                continue
            name = variable.name or variable.label
            statistic = as_statistic(variable, self.outputs, repeats[name])
            if statistic:
                statistics.append(statistic)
                repeats[name] += 1
                del self.unpaired[variable]
        return statistics

    def _scalars(self) -> list[PrintedVariable]:
        named = [each for each in self.unpaired if each.name and not each.is_percentage]
        return [each for each in named if len(each.numbers) == 1]

    def _is_scalar_for_array(self, variable: PrintedVariable, place: Place) -> bool:
        return len(variable.numbers) == 1 and np.size(place.find(self.outputs)) != 1

    def _pair_scalars(self, places: dict[PrintedVariable, Place]) -> None:
        """A scalar counts here if it has no place, or one that holds more, as in y = ax + b."""
        free = [
            each
            for each in self._scalars()
            if each not in places or self._is_scalar_for_array(each, places[each])
        ]
        if not free:
            return
        pairing = scalars.by_their_names(free, self.default_outputs)
        has_coefficients = self.equations or any(
            place[:2] == (0, ()) for variable, place in places.items() if variable not in free
        )
        if not (pairing.positions or has_coefficients):
            pairing = scalars.by_their_order(free, self.default_outputs)
        if pairing.positions:
            self._add(pairing, *pairing.positions)

    def _pair_unknown_names(self) -> None:
        variables = [each for each in self.unpaired if each.numbers and not each.relation]
        variables = [each for each in variables if not each.is_percentage] or variables
        named = [variable for variable in variables if variable.name]
        named = [variable for variable in named if variable.name == "ans"] or named

        if len(named) == 1:
            self._add(UnnamedVariable(named[0]), named[0])
        elif named and not self.outputs.names and len(named) == len(self.outputs.values):
            for output, variable in enumerate(named):
                self._add(NamedVariable(variable, Place(output)), variable)
        elif named:
            raise InputError(self._describe_unknown_names(named))
        elif len(variables) == 1:
            self._add(UnnamedVariable(variables[0]), variables[0])
        elif variables:
            ordered = self._in_order_of_labels(variables)
            numbers = [number for variable in ordered for number in variable.numbers]
            self._add(UnnamedVariable(PrintedVariable("", variables[0].line, numbers)), *variables)
        elif any(variable.relation for variable in self.unpaired):
            bounds = ", ".join(variable.title for variable in self.unpaired)
            raise InputError(f"the printout has only {bounds}. Paste the equation too.")
        elif self.printout.percentages:
            raise InputError("the printout has only percentages. Put a name and = before each.")
        else:
            raise InputError("the printout holds no numbers to compare, only lines of a script.")

    def _in_order_of_labels(self, rows: list[PrintedVariable]) -> list[PrintedVariable]:
        """Rows such as "x2 0.41 0.12 0.70", in the order of their coefficients."""
        positions = scalars.label_positions(rows, self.default_outputs).positions
        if not positions:
            return rows
        by_position = dict(zip(positions.values(), rows, strict=True))
        return [by_position[position] for position in sorted(by_position)]

    def _describe_unknown_names(self, variables: list[PrintedVariable]) -> str:
        names = [variable.name for variable in variables]
        function = self.outputs.call.name
        count = len(self.outputs.values)
        unnamed = "one output" if count == 1 else f"{count} outputs without names"
        return (
            f"the printout has {', '.join(names[:10])}, but {function} returns "
            f"{', '.join(self.outputs.names) or unnamed}. Paste the call too, as in "
            f"[{names[0]}, {names[1]}] = {function}(...), or only one variable."
        )


def _is_bare(variable: PrintedVariable) -> bool:
    return not (variable.name or variable.is_display or variable.relation)


def _outputs_needed_by(pairing: Pairing, default: int) -> int:
    if isinstance(pairing, StatedStatistic):
        return pairing.output + 1
    return pairing.place.output + 1 if isinstance(pairing, NamedVariable) else default


def _has_numbers(pairing: Pairing) -> bool:
    """A variable may be printed as its size alone, as in `R: [3×3 double]`."""
    return not isinstance(pairing, NamedVariable) or bool(pairing.variable.numbers)
