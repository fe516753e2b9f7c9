"""Writing the Python, checking it, and falling back to the general form where it differs."""

from collections import Counter
from typing import NamedTuple

from regress_compat._language import tree
from regress_compat._language.script import statements as st
from regress_compat._scripts.checking.agreement import Agreement, compare_runs
from regress_compat._scripts.checking.runs import SideBySide
from regress_compat._scripts.checking.script_outcome import ScriptOutcome
from regress_compat._scripts.running import script_context
from regress_compat._scripts.translation.recording import Recording
from regress_compat._scripts.translation.result import Translation
from regress_compat._scripts.translation.stopping import part_that_ran, rest_as_comments
from regress_compat._scripts.translation.writer.lines import WrittenLine, as_file
from regress_compat._scripts.translation.writer.names import USED_BY_THE_OUTPUT
from regress_compat._scripts.translation.writer.program import ProgramWriter

_MOST_ATTEMPTS = 13
"""The last attempt has the general form throughout."""
_MOST_STEPS_BACK = 2
"""A fault is looked for in a statement, then so many steps back, and then in all that feed it."""


class Attempt(NamedTuple):
    """The code, the statement behind each of its lines, and how it fared."""

    code: str
    statement_at: list[st.Statement | None]
    lines: list[WrittenLine]
    agreement: Agreement


def checked_translation(runs: SideBySide) -> Translation:
    recording = Recording()
    script = runs.run_script(recording)
    stopped = str(script.error) if script.error else ""
    body, script, rest = part_that_ran(script, recording)
    ending = rest_as_comments(rest, script.error) if script.error else ""
    if not recording.files:
        return Translation(ending, stopped=stopped)

    program = ProgramWriter(recording, body)
    attempt = _best_attempt(program, runs, script)
    agreement = attempt.agreement
    statements = {line.statement for line in attempt.lines if line.code} - {None}
    not_plain = {line.statement for line in attempt.lines if not line.is_plain}
    with_layout = {line.statement for line in attempt.lines if line.prints_in_layout}
    differences = _differences(agreement)
    unchecked = dict.fromkeys(program.unchecked.values())
    warning = "# NOT CHECKED: this does not agree with the script.\n" if differences else ""
    return Translation(
        code="\n".join(filter(None, [attempt.code, warning, ending])),
        agreeing=agreement.agreeing,
        differences=differences,
        not_compared=agreement.not_compared,
        printed_lines=agreement.printed_lines,
        not_checked=[f"line {line} of {file}" for file, line in unchecked],
        stopped=stopped,
        statements=len(statements),
        plain_statements=len(statements - not_plain),
        layout_statements=len((statements - not_plain) & with_layout),
    )


def _best_attempt(program: ProgramWriter, runs: SideBySide, script: ScriptOutcome) -> Attempt:
    decisions = program.decisions
    attempt = _attempt(program, runs, script)
    failures: Counter[frozenset[tree.Node]] = Counter()
    for count in range(2, _MOST_ATTEMPTS + 1):
        if attempt.agreement or decisions.all_general:
            break
        suspects = frozenset(_suspects(attempt, program))
        if not (attempt.agreement.failure or decisions.sums_to_last_bit):
            # The last bit of a power or a sum can show in print, and move where a fit stops.
            decisions.sums_to_last_bit = decisions.powers_to_last_bit
            decisions.powers_to_last_bit = True
        elif program.own_states - decisions.library_states:
            # A function of the package's may draw from the library's stream.
            decisions.library_states |= program.own_states
        elif count < _MOST_ATTEMPTS and _fall_back(program, suspects, failures[suspects]):
            failures[suspects] += 1
        else:
            decisions.all_general = True
        attempt = _attempt(program, runs, script, attempt)
    return attempt


def _attempt(
    program: ProgramWriter, runs: SideBySide, script: ScriptOutcome, last: Attempt | None = None
) -> Attempt:
    with script_context(script.session):
        lines = program.lines()
        own_names = {*program.functions.names.values(), *program.variable_names}
        texts = as_file(lines, own_names - USED_BY_THE_OUTPUT)
    code = "".join(f"{text}\n" for text, _ in texts)
    if last is not None and code == last.code:
        return last
    statement_at = [statement for _, statement in texts]
    return Attempt(code, statement_at, lines, compare_runs(script, runs.run_python(code)))


def _suspects(attempt: Attempt, program: ProgramWriter) -> list[tree.Node]:
    """The statements at which the Python is first seen to go wrong."""
    agreement = attempt.agreement
    if agreement.failure is not None:
        line = agreement.failure.line or 0
        return [each for each in attempt.statement_at[line - 1 : line] if each is not None]
    lines = [each.line for each in agreement.mismatches[:1]]
    lines += [agreement.printed_difference.line] if agreement.printed_difference else []
    written = set(attempt.statement_at)
    nodes = [each for each in tree.walk(*program.body) if each in written]
    return [each for each in nodes if program.file.line_of(each.position) == min(lines)]


def _fall_back(program: ProgramWriter, suspects: frozenset[tree.Node], steps: int) -> bool:
    """Give the general form to the suspects and what feeds them. False if all have it already."""
    decisions = program.decisions
    chosen = set(suspects)
    newest = set(suspects)
    taken = 0
    while newest and (
        taken < steps or steps > _MOST_STEPS_BACK or chosen <= decisions.general_statements
    ):
        newest = {each for node in newest for each in _sources_of(program, node)} - chosen
        chosen |= newest
        taken += 1
    is_new = not chosen <= decisions.general_statements
    decisions.general_statements |= chosen
    decisions.general_functions |= chosen
    return is_new


def _sources_of(program: ProgramWriter, node: tree.Node) -> set[tree.Node]:
    """What a statement reads. A block depends on all the statements inside it."""
    inner = {each for each in tree.walk(node) if isinstance(each, st.Statement)}
    return program.sources.get(node, set()) | inner


def _differences(agreement: Agreement) -> list[str]:
    failure = agreement.failure
    if failure is not None:
        place = "" if failure.line is None else f" at its line {failure.line}"
        return [f"the Python stops{place}: {failure.message}"]
    printed = [agreement.printed_difference] if agreement.printed_difference else []
    return [str(each) for each in (*agreement.mismatches, *printed)]
