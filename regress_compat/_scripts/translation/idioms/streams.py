"""Random numbers, the stopwatch and `pause off`, which keep a state from one call to the next.

Python's own state and the library's know nothing of each other. So if one call of a family has no
plain form, none gets one.
"""

from dataclasses import replace

from regress_compat._scripts.translation.code import PythonCode, as_ints, call, infix, quoted
from regress_compat._scripts.translation.idioms.library import group_of, with_size_spelt_out
from regress_compat._scripts.translation.idioms.making import size_of
from regress_compat._scripts.translation.idioms.rules import CallSite, rule
from regress_compat._scripts.translation.idioms.text import from_pieces
from regress_compat._scripts.translation.kinds import NUMBER

RANDOM = "random numbers"
STOPWATCH = "stopwatch"
PAUSES = "pauses"

_FIRST_SEED = 5489
"""MATLAB starts with this seed, and takes it for 0. Its `rand` is then NumPy's older generator."""

SEED_SETTING = (f"np.random.seed({_FIRST_SEED})", "# With this seed, rand gives MATLAB's numbers.")
"""The code and the comment of the line that starts the stream."""

_ALSO_RANDOM = ("random", "lasso", "kmeans", "cvpartition", "crossval", "dividerand")


def note_state(site: CallSite, code: PythonCode) -> None:
    """Leave a whole family to the library, if this call of it is left there."""
    if code.form == "own state":
        return
    if group_of(site.name) == "_random" or site.name in _ALSO_RANDOM:
        site.scope.decisions.library_states.add(RANDOM)
    elif site.name in ("tic", "toc"):
        site.scope.decisions.library_states.add(STOPWATCH)
    elif site.name == "pause" and not all(kind.is_number for kind in site.kinds):
        site.scope.decisions.library_states.add(PAUSES)


def _with_own_state(site: CallSite, family: str, code: PythonCode) -> PythonCode | None:
    if family in site.scope.decisions.library_states:
        return None
    site.scope.program.own_states.add(family)
    return replace(code, form="own state")


@rule("rng", outputs=0)
def rng(site: CallSite) -> PythonCode | None:
    words = [each.literal for each in site.arguments]
    if not words or words[1:] not in ([], ["twister"]):
        return None
    seed = 0.0 if words[0] == "default" else words[0]
    if not (isinstance(seed, float) and seed.is_integer()):
        return None
    program = site.scope.program
    program.is_seeded |= site.scope.statement in program.body
    return _with_own_state(site, RANDOM, call("np.random.seed", int(seed) or _FIRST_SEED))


@rule("rand")
def rand(site: CallSite) -> PythonCode | None:
    """MATLAB fills a matrix down its columns."""
    sizes = with_size_spelt_out(site).arguments
    if all(each.literal == 1 for each in sizes):
        code = call("np.random.rand", kind=replace(NUMBER, least=0, is_python=True))
    else:
        size = size_of(sizes) if all(each.kind.is_number for each in sizes) else None
        if size is None:
            return None
        kind = replace(size[1], least=0)
        code = call("np.random.rand", size[0], kind=kind)
        if kind.is_matrix:
            code = call("np.random.rand", as_ints(sizes[-1]), as_ints(sizes[0])).then(".T", kind)
    program = site.scope.program
    program.needs_seed |= not program.is_seeded or site.scope.definition is not None
    return _with_own_state(site, RANDOM, code)


@rule("tic")
def tic(site: CallSite) -> PythonCode | None:
    if site.arguments or site.nargout or site.scope.definition is not None:
        return None
    start = site.scope.spare_name("start_time")
    return _with_own_state(site, STOPWATCH, PythonCode(f"{start} = perf_counter()"))


@rule("toc")
def toc(site: CallSite) -> PythonCode | None:
    if site.arguments or site.scope.definition is not None:
        return None
    start = PythonCode(site.scope.spare_name("start_time"))
    code = infix(call("perf_counter"), "-", start, replace(NUMBER, least=0))
    if not site.nargout:
        pieces = [quoted("Elapsed time is "), PythonCode(f"{code}:f"), quoted(" seconds.")]
        code = call("print", from_pieces(pieces))
    return _with_own_state(site, STOPWATCH, code)
