"""The ODE solvers as they are called, and the results that they gather from a method's steps."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np

from regress_compat._containers.structs import Struct
from regress_compat._errors import (
    ConvergenceWarning,
    InputError,
    InputTypeError,
    RegressCompatWarning,
    warn,
)
from regress_compat._inputs.scalars import as_count
from regress_compat._numerics.floats import Floats
from regress_compat._numerics.interpolation.piecewise import piece_of
from regress_compat._runtime.library import builtin
from regress_compat._runtime.parameters import Numbers, as_function, as_numbers
from regress_compat._values.forms import Value, check_size, from_array
from regress_compat._values.kinds import FunctionHandle
from regress_compat.matlab._algebra.matrices import RealVector, as_real_vector, as_row
from regress_compat.matlab._calls import call_builtin
from regress_compat.matlab._solvers.arguments import Formula
from regress_compat.matlab._solvers.odes.events import EventLog
from regress_compat.matlab._solvers.odes.multistep import multistep_steps
from regress_compat.matlab._solvers.odes.one_step import (
    BOGACKI_SHAMPINE,
    DORMAND_PRINCE,
    rosenbrock_steps,
    runge_kutta_steps,
)
from regress_compat.matlab._solvers.odes.options import supported_options
from regress_compat.matlab._solvers.odes.problem import (
    USUAL_ABSOLUTE,
    OdeProblem,
    OdeStep,
    StepTooSmallError,
)

_TINY = 1e-4
"""If all of y stays below this, the default AbsTol is over 1% of it."""

_METHODS: dict[str, Callable[[OdeProblem], Iterator[OdeStep]]] = {
    "ode45": partial(runge_kutta_steps, DORMAND_PRINCE),
    "ode23": partial(runge_kutta_steps, BOGACKI_SHAMPINE),
    "ode23s": rosenbrock_steps,
    "ode15s": multistep_steps,
}


@builtin(outputs=5)
def ode45(odefun: Formula, tspan: RealVector, y0: Numbers, *rest: Value, nargout: int = 1) -> Any:
    """Solve y′ = odefun(t, y) by the Dormand–Prince pair, with MATLAB's steps.

    `t, y = ode45(odefun, tspan, y0, options)` has a row of y for each t: the times in tspan if it
    has more than two, and otherwise four in each step. Three more outputs are the events' times,
    states and numbers. One output is a struct for `deval`, and with none the solution is plotted.
    The options come from `odeset`, and further arguments are passed on to `odefun`.

    Examples
    --------
    >>> t, y = matlab.ode45(lambda t, y: -y, [0, 1, 2], 1, nargout=2)
    >>> y.round(4)
    array([1.    , 0.3679, 0.1353])
    """
    return _solve("ode45", odefun, tspan, y0, rest, nargout)


@builtin(outputs=5)
def ode23(odefun: Formula, tspan: RealVector, y0: Numbers, *rest: Value, nargout: int = 1) -> Any:
    """Solve y′ = odefun(t, y) by the Bogacki–Shampine pair. It is called as `ode45` is."""
    return _solve("ode23", odefun, tspan, y0, rest, nargout)


@builtin(outputs=5)
def ode23s(odefun: Formula, tspan: RealVector, y0: Numbers, *rest: Value, nargout: int = 1) -> Any:
    """Solve stiff equations by a Rosenbrock formula of order 2. It is called as `ode45` is."""
    return _solve("ode23s", odefun, tspan, y0, rest, nargout)


@builtin(outputs=5)
def ode15s(odefun: Formula, tspan: RealVector, y0: Numbers, *rest: Value, nargout: int = 1) -> Any:
    """Solve stiff equations by formulas of orders 1 to 5. It is called as `ode45` is.

    A constant Mass may be singular, if the algebraic equations that result have the index 1.
    """
    return _solve("ode15s", odefun, tspan, y0, rest, nargout)


@builtin()
def deval(sol: Value, x: Value, idx: RealVector | None = None) -> Any:
    """The solution of an ODE, with a column for each time: `deval(sol, x)`, `deval(sol, x, idx)`.

    `idx` chooses components. The first two arguments may come in either order.
    """
    solution, given = (x, sol) if isinstance(x, Struct) else (sol, x)
    if not hasattr(getattr(solution, "idata", None), "polynomials"):
        raise InputTypeError("sol must be the one output of a solver, as in sol = ode45(...).")
    times = as_real_vector(given, "x")
    mesh = as_real_vector(solution.x, "sol.x")
    if not ((mesh.min() <= times) & (times <= mesh.max())).all():
        raise InputError(f"the solution is known only from {mesh[0]:g} to {mesh[-1]:g}.")

    widths = as_real_vector(solution.idata.widths, "the widths")
    polynomials = np.atleast_3d(as_numbers(solution.idata.polynomials, "the polynomials"))
    if idx is not None:
        count = polynomials.shape[2]
        polynomials = polynomials[:, :, [as_count("idx", each, 1, count) - 1 for each in idx]]
    direction = np.sign(widths[0])
    steps = piece_of(direction * mesh, direction * times)
    s = (times - mesh[steps]) / widths[steps]
    powers = s[:, np.newaxis] ** np.arange(polynomials.shape[1])
    return np.einsum("tk,tkj->jt", powers, polynomials[steps])


def _solve(
    name: str, odefun: FunctionHandle, tspan: Floats, y0: Any, rest: Sequence[Value], nargout: int
) -> Any:
    options = supported_options(rest[0] if rest else None)
    problem = OdeProblem(odefun, tspan, y0, options, extra=rest[1:])
    result, events = _run(name, problem, options, as_struct=nargout == 1)
    if "AbsTol" not in options and 0 < problem.largest < _TINY:
        message = (
            "y is so small that MATLAB's AbsTol of 1e-6 would allow any error, so it is taken as "
            "relative to y. To take MATLAB's steps, give that AbsTol."
        )
        warn(RegressCompatWarning(message))
        options = {**options, "AbsTol": USUAL_ABSOLUTE * problem.largest}
        problem = OdeProblem(odefun, tspan, y0, options, extra=rest[1:])
        result, events = _run(name, problem, options, as_struct=nargout == 1)
    if nargout == 1:
        return result

    t, y = result
    if nargout == 0:
        call_builtin("plot", [from_array(t), from_array(y), "-o"], 0)
        return None
    if not events.times:
        return t, y, *[np.empty((0, 0))] * 3
    return t, y, np.array(events.times), np.array(events.states), np.array(events.numbers)


def _run(
    name: str, problem: OdeProblem, options: Mapping[str, Value], *, as_struct: bool
) -> tuple[Any, EventLog]:
    """The struct for `deval`, or else t and y."""
    if problem.singular_mass is not None and name != "ode15s":
        raise InputError("the Mass matrix is singular. Use ode15s.")
    watched = as_function(options["Events"], "Events") if "Events" in options else None
    events = EventLog(watched, problem)
    steps = _until_stopped(_METHODS[name](problem), problem, events)
    if as_struct:
        return _solution_struct(name, problem, list(steps), events if watched else None), events
    refine = as_count("Refine", options.get("Refine", 4 if name == "ode45" else 1), 1, 10_000)
    return _tabulated(problem, steps, refine), events


def _until_stopped(
    steps: Iterator[OdeStep], problem: OdeProblem, events: EventLog
) -> Iterator[tuple[OdeStep, float | None]]:
    """Each step, with the time within it at which an event ends the solution, if one does."""
    t = problem.times[0]
    try:
        for step in steps:
            if problem.largest < _TINY:
                problem.largest = max(problem.largest, np.abs(step.y).max())
            stop = events.stopping_time(step)
            yield step, stop
            if stop is not None:
                return
            t = step.end
    except StepTooSmallError:
        message = (
            f"the solution stops at t = {t:e}, where even the shortest step misses the tolerances. "
            "It may grow without limit there."
        )
        warn(ConvergenceWarning(message, "MATLAB:ode45:IntegrationTolNotMet"))


def _tabulated(
    problem: OdeProblem, steps: Iterator[tuple[OdeStep, float | None]], refine: int
) -> tuple[Floats, Floats]:
    """The times of the output, and a row of y for each."""
    fractions = np.arange(1, refine + 1) / refine
    ascending = problem.direction * problem.times
    times = [problem.times[:1]]
    rows = []
    count = 1
    for step, stop in steps:
        end = step.end if stop is None else stop
        if len(problem.times) == 2:
            t = step.start + (end - step.start) * fractions
            t[-1] = end
        else:
            t = problem.times[count : np.searchsorted(ascending, problem.direction * end, "right")]
            if stop is not None and stop not in t:
                t = np.append(t, stop)
        if not len(t):
            continue
        y = step.at(t)
        y[t == step.end] = step.y
        times.append(t)
        rows.append(y)
        count += len(t)
        check_size(count * len(step.y))
    return np.concatenate(times), np.vstack([problem.y0, *rows])


def _solution_struct(
    name: str,
    problem: OdeProblem,
    steps: Sequence[tuple[OdeStep, float | None]],
    events: EventLog | None,
) -> Struct:
    if not steps:
        raise InputError("not even the first step could be taken. Check the function at y0.")
    times = [step.end if stop is None else stop for step, stop in steps]
    states = [step.y if stop is None else step.at(stop) for step, stop in steps]
    solution = Struct(
        solver=name,
        x=as_row([problem.times[0], *times]),
        y=np.array([problem.y0, *states]).T,
    )
    if events is not None:
        solution.xe = from_array(as_row(events.times))
        solution.ye = from_array(np.reshape(events.states, (-1, len(problem.y0))).T)
        solution.ie = from_array(as_row(np.array(events.numbers, float)))
    solution.idata = Struct(
        widths=from_array(np.array([step.end - step.start for step, _ in steps])),
        polynomials=from_array(np.array([step.polynomial for step, _ in steps])),
    )
    return solution
