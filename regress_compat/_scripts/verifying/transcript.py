"""What a script printed, with the exact values behind each variable that it showed."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from regress_compat._language import tree
from regress_compat._language.script.statements import ParsedFile
from regress_compat._runtime.frames import CodePlace, RunningFile
from regress_compat._scripts.observer import ScriptObserver
from regress_compat._scripts.printable import assigned_values, lines_printed_by
from regress_compat._values.forms import Value, to_matrix
from regress_compat._verification.matching.places import is_model

BLANK = "\0"


class ShownVariable(NamedTuple):
    """What a statement without a semicolon printed."""

    name: str
    value: Value
    line: int
    text: str = ""


@dataclass
class Transcript(ScriptObserver):
    """It observes a run, and its `write` stands for the command window.

    Attributes
    ----------
    entries
        In order: each variable that was shown, and the pieces of any other text.
    code
        The lines of the script and of the files that it called.
    printable
        The lines that this code can print, with `BLANK` for each value.
    """

    entries: list[ShownVariable | str] = field(default_factory=list)
    code: list[str] = field(default_factory=list)
    printable: list[str] = field(default_factory=list)
    _display_is_next: bool = False
    _exact_text: str = ""

    def loaded(self, file: RunningFile, parsed: ParsedFile) -> None:
        self.code += parsed.source.text.splitlines()
        assigned = assigned_values(parsed.statements)
        for node in tree.walk(*parsed.statements):
            self.printable += lines_printed_by(node, BLANK, assigned)

    def printed(self, name: str, value: Value, place: CodePlace) -> None:
        self.entries.append(ShownVariable(name, value, place.line))
        self._display_is_next = True

    def before_disp(self, value: Value) -> None:
        """Real numbers are kept with all their digits, since the paste's format may be longer.

        A model is kept whole, so that its formula is compared too.
        """
        if is_model(getattr(value, "wrapped", None)):
            self.entries.append(ShownVariable("the model", value, 0))
            self._display_is_next = True
        is_real = isinstance(value, np.ndarray | np.float64) and value.dtype == np.float64
        if is_real and value.ndim <= 2:
            rows = to_matrix(value).tolist()
            self._exact_text = "".join(f" {' '.join(map(repr, row))}\n" for row in rows)

    def write(self, text: str) -> None:
        shown = self.entries[-1] if self._display_is_next else None
        if isinstance(shown, ShownVariable):
            self.entries[-1] = shown._replace(text=text)
        else:
            self.entries.append(self._exact_text or text)
        self._display_is_next = False
        self._exact_text = ""

    def merged(self) -> list[ShownVariable | str]:
        """The entries, with neighbouring pieces of text joined."""
        entries: list[ShownVariable | str] = []
        pieces: list[str] = []
        for entry in self.entries:
            if isinstance(entry, str):
                pieces.append(entry)
                continue
            entries += ["".join(pieces), entry]
            pieces = []
        return [entry for entry in [*entries, "".join(pieces)] if entry]
