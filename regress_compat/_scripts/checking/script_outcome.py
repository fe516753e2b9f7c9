"""A run of a script that nobody sees, except for its questions."""

import copy
import sys
import time
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import Self

from regress_compat._runtime.frames import Variables
from regress_compat._runtime.session import Session
from regress_compat._scripts.checking.comparing.plain import Plain
from regress_compat._scripts.checking.watcher import RunWatcher
from regress_compat._scripts.errors import ScriptError
from regress_compat._scripts.running import run_in_session
from regress_compat.matlab._drawing import showing

_LINES_BEFORE_QUESTION = 25
"""A question may follow a menu, so it is shown with this much of what was printed before it."""


class ScriptOutcome:
    """Making one runs the script. What it writes goes to the scratch folder.

    Attributes
    ----------
    variables
        Its workspace at the end, or when it stopped with the `error`.
    answers
        The lines that it read.
    """

    def __init__(
        self, source: Path | str, scratch: Path, make_watcher: Callable[[Session], RunWatcher]
    ) -> None:
        self.warnings: list[str] = []
        self.answers: list[str] = []
        self.error: ScriptError | None = None
        self.session = Session(scratch=scratch, write_error=self.warnings.append)
        self.variables = self.session.variables
        self.watcher = make_watcher(self.session)
        self.session.write = self.watcher.write
        self.session.before_disp = self.watcher.before_disp
        self._read_line = self.session.read_line
        self.session.read_line = self._ask
        self._pieces_shown = 0

        start = time.monotonic()
        try:
            with showing.discarding_figures():
                run_in_session(source, self.session, self.watcher)
        except ScriptError as error:
            self.error = error
        self.seconds = time.monotonic() - start
        self.pieces = list(self.watcher.pieces)

    @property
    def printed(self) -> str:
        return "".join(piece.text for piece in self.pieces)

    @cached_property
    def plain_variables(self) -> dict[str, Plain]:
        """The variables but `ans`, in the order in which they were last set."""
        names = dict.fromkeys([*self.watcher.line_of, *self.variables])
        return {
            name: self.watcher.plain(self.variables[name])
            for name in names
            if name in self.variables and name != "ans"
        }

    def rewound(self, variables: Variables, piece_count: int) -> Self:
        """The outcome as it was at an earlier point, when so many `pieces` had been printed."""
        earlier = copy.copy(self)
        vars(earlier).pop("plain_variables", None)
        earlier.variables = variables
        earlier.pieces = self.pieces[:piece_count]
        return earlier

    def _ask(self) -> str:
        pieces = self.watcher.pieces
        unseen = "".join(piece.text for piece in pieces[self._pieces_shown :])
        self._pieces_shown = len(pieces)
        if sys.stdin is not None and sys.stdin.isatty():
            sys.stderr.write("".join(unseen.splitlines(keepends=True)[-_LINES_BEFORE_QUESTION:]))
            sys.stderr.flush()
        line = self._read_line()
        self.answers.append(line.rstrip("\r\n") + "\n")
        return line
