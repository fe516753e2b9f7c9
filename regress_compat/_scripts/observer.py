"""Watching a script as it runs."""

from collections.abc import Sequence

from regress_compat._language.script.statements import ParsedFile, Statement
from regress_compat._language.tree import Node
from regress_compat._runtime.frames import CodePlace, RunningFile, Variables
from regress_compat._values.forms import Value


class ScriptObserver:
    """A subclass overrides what it wants to learn.

    It may keep the values that it is given: an assignment copies whatever is held elsewhere too.
    Statements and expressions are reported only if `watches_steps`, which slows the script.
    """

    watches_steps = False

    def loaded(self, file: RunningFile, parsed: ParsedFile) -> None:
        """The script, or a file that it calls, has been parsed."""

    def printed(self, name: str, value: Value, place: CodePlace) -> None:
        """A statement without a semicolon is about to print `name = value`."""

    def evaluated(self, node: Node, values: Sequence[Value]) -> None:
        """An expression, or the first part of a chain such as `s.a(2)`, has given these values.

        There may be several or none, from a call or a comma list. The name of a function that is
        called with arguments has no value of its own, and nor has the target of an assignment.
        """

    def called(self, node: Node, name: str) -> None:
        """The node is about to call the function or method of this name, and not to index."""

    def follows_text(self, node: Node) -> bool:
        """Text is about to run as this expression, as for `inline`. Is it to be watched too?"""
        return False

    def started(self, statement: Statement, variables: Variables) -> None:
        """A statement is about to run in this workspace."""

    def finished(self, statement: Statement, variables: Variables) -> None:
        """A statement has run without an error."""
