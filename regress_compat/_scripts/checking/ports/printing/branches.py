"""A line that the script has but did not print. A port that prints it took another branch."""

import re
from collections.abc import Sequence

from regress_compat._language import tree
from regress_compat._language.script import statements as st
from regress_compat._scripts.checking.comparing.printed import PrintedDifference
from regress_compat._scripts.checking.ports.printing.numbers import (
    NUMBER_OR_LABEL,
    wording_of,
    words_of,
)
from regress_compat._scripts.checking.script_outcome import ScriptOutcome
from regress_compat._scripts.printable import lines_printed_by

_NEGATION = re.compile(r" (not?|non|t|cannot|never|fail\w*|false|if|[不未无非没否]) ")
"""Words that may turn a verdict round. The t is that of "isn't"."""


def line_of_other_branch(script: ScriptOutcome, printed: str) -> PrintedDifference | None:
    return _in_same_words(script, printed) or _with_more_words(script, printed)


def _in_same_words(script: ScriptOutcome, printed: str) -> PrintedDifference | None:
    watcher = script.watcher
    assert watcher.parsed is not None and watcher.file is not None
    ours = _wording(script.printed)
    theirs = {_wording(line): line.strip() for line in printed.splitlines()}
    for node in tree.walk(*watcher.parsed.statements):
        for wording in map(_wording, lines_printed_by(node)):
            has_words = any(each.isalpha() for each in wording)
            if has_words and wording in theirs and wording not in ours:
                line = watcher.file.line_of(node.span.start)
                return PrintedDifference(line, None, theirs[wording])
    return None


def _with_more_words(script: ScriptOutcome, printed: str) -> PrintedDifference | None:
    """A line that ends in the verdict of another branch, where the script's own verdict lacks."""
    watcher = script.watcher
    assert watcher.parsed is not None and watcher.file is not None
    ours = {_phrase(line) for line in script.printed.splitlines()}
    theirs = [line.strip() for line in printed.splitlines()]
    for statement in tree.walk(*watcher.parsed.statements):
        nodes = tree.walk(statement) if isinstance(statement, st.If | st.Switch) else []
        verdicts = {_phrase(text): node for node in nodes for text in lines_printed_by(node)}
        worded = [each for each in verdicts if each.strip(" #")]
        given = [each for each in worded if each in ours]
        others = [each for each in worded if each not in ours]
        for other in others if given else []:
            wrong = [line for line in theirs if _ends_in(line, other, given)]
            rest = [_phrase(line) for line in theirs if line not in wrong]
            if wrong and not any(verdict in line for verdict in given for line in rest):
                line = watcher.file.line_of(verdicts[other].span.start)
                return PrintedDifference(line, None, wrong[0])
    return None


def _ends_in(line: str, verdict: str, given: Sequence[str]) -> bool:
    """Whether a line ends in a verdict, and does not deny it, ask about it or give another."""
    phrase = _phrase(line)
    if not phrase.endswith(verdict) or line.endswith((":", "?", "：", "？")):
        return False
    opening = f"{phrase.removesuffix(verdict)} "
    has_other = any(each in (opening if each in verdict else phrase) for each in given)
    return not (has_other or _NEGATION.search(opening))


def _phrase(line: str) -> str:
    """With a blank on each side of every word, so that only whole words are found in it."""
    return f" {' '.join(words_of(line))} "


def _wording(text: str) -> str:
    return wording_of(text, NUMBER_OR_LABEL)
