"""A line that the script has but did not print. A port that prints it took another branch."""

from collections.abc import Iterator

from regress_compat._errors import RegressCompatError
from regress_compat._language import tree
from regress_compat._runtime.printf import parse_template
from regress_compat._scripts.checking.comparing.printed import PrintedDifference
from regress_compat._scripts.checking.ports.printing.numbers import NUMBER_OR_LABEL, wording_of
from regress_compat._scripts.checking.script_outcome import ScriptOutcome


def line_of_other_branch(script: ScriptOutcome, printed: str) -> PrintedDifference | None:
    watcher = script.watcher
    assert watcher.parsed is not None and watcher.file is not None
    ours = _wording(script.printed)
    theirs = {_wording(line): line.strip() for line in printed.splitlines()}
    for node in tree.walk(*watcher.parsed.statements):
        for wording in map(_wording, _lines_printed_by(node)):
            has_words = any(each.isalpha() for each in wording)
            if has_words and wording in theirs and wording not in ours:
                line = watcher.file.line_of(node.span.start)
                return PrintedDifference(line, None, theirs[wording])
    return None


def _wording(text: str) -> str:
    return wording_of(text, NUMBER_OR_LABEL)


def _lines_printed_by(node: tree.Node) -> Iterator[str]:
    """The text of a `disp` or an `fprintf`, with 0 for each value that is put in."""
    if not (isinstance(node, tree.Apply) and isinstance(node.target, tree.Name) and node.arguments):
        return
    first = node.arguments[0]
    if node.target.name == "disp":
        parts = first.rows[0].elements if isinstance(first, tree.Matrix) and first.rows else [first]
        yield "".join(each.text if isinstance(each, tree.Quoted) else " 0 " for each in parts)
    elif node.target.name == "fprintf" and isinstance(first, tree.Quoted):
        try:
            template = parse_template(first.text)
        except RegressCompatError:
            return
        filled = "".join(f"{each.before} 0 " for each in template.conversions)
        yield from (filled + template.ending).splitlines()
