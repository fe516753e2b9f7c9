"""Reading a paste. It goes by tokens, not by lines, since pastes often lose their line breaks."""

import re
from typing import Any, NamedTuple

import numpy as np

from regress_compat._errors import InputError
from regress_compat._inputs.pasted import DECIMAL, as_plain_text
from regress_compat._verification.reading import displays, step_log
from regress_compat._verification.reading.digits import FRACTION, NUMBER, read_numbers
from regress_compat._verification.reading.equations import EquationFinder, PastedEquation
from regress_compat._verification.reading.notation import in_plain_notation
from regress_compat._verification.reading.printout import PrintedCall, PrintedVariable, Printout

MAX_LENGTH = 2_000_000
_LONGEST_LABEL = 130
"""Enough for the product of two of MATLAB's longest names."""
_LONGEST_HEADER = 1000

_COUNT = r"[0-9]{1,9}+"
_NAME = r"[A-Za-zαβθ][A-Za-z0-9_]{0,62}+"
_SUBSCRIPTS = r"\([0-9:, ]{1,20}\)"
_PATH = rf"{_NAME}(?:\^2|(?:\.{_NAME}){{0,4}}+(?:{_SUBSCRIPTS})?+)'?"
_CALL = rf"(?P<names>\[[\w, ~]{{1,300}}+\]|(?<!\w){_NAME}) ?= ?(?P<function>{_NAME}) ?\("
_ALIAS = rf"(?<!\w)({_NAME}) ?= ?({_NAME}(?:\.{_NAME}){{0,4}}+\([0-9, ]{{1,20}}\))(?! ?[-+*/^.])"

_CODE_START = rf">> ?|(?={_CALL}|{_NAME} ?= ?(?:@|\[ ?{_NAME}\())"
_OUTPUT_START = (
    rf"(?<=\) )-?[0-9]|(?<=[^,(>] ){_PATH} ?= ?(?:[-.0-9]|struct with|包含|{displays.START})"
    r"|Initial columns"
)

_BOUND = rf"(?P<label>[pPF]|R\^?2|Rsquare|adjrsquare) ?(?P<relation>[<>]=?) ?(?P<bound>{NUMBER})"
_OF_WHOLE_FIT = re.compile(r"[nNr]|F(?:\(.*)?|(?i:(?:adj_?)?r(?:\^?2|sq|mse).*)")
"""The names of a whole fit's statistics. A p-value straight after one of them is the fit's too."""
_JOINING_WORDS = ("and", "with", "a", "an", "且")

_TOKENS = {
    "newline": r"\n",
    "warning": r"^ ?(?:Warning:|警告:|> ?In |> ?位置:|In \S++ (?:\(line|at )).*",
    "space": r"[ ,){}|&]",
    "bracket": r"\(",
    "log": step_log.LINE,
    "display": displays.START,
    "code": rf"(?:{_CODE_START})(?:(?!>>|{_OUTPUT_START}).)*+",
    "columns": rf"Columns? {_COUNT}(?: (?:through|and) {_COUNT})?:?|{_COUNT} ?至 ?{_COUNT} ?列"
    rf"|列 ?{_COUNT}(?: ?至 ?{_COUNT})?|第 ?{_COUNT} ?列|{_COUNT} ?列(?= ?$)",
    "size": rf"{_COUNT}[×x]{_COUNT}(?![.^])(?: (?:double|logical|single))?(?: array| 数组)?",
    "factor": r"1(?:\.0++)?e[+-][0-9]{1,3} ?\*|10\^?-?[0-9]{1,3} ?×",
    "kind": r"(?:struct with fields|包含以下字段的 ?struct):?|logical\b|single\b",
    "ellipsis": r"\.{3,}+|[…⋯⋮⋱]",
    "imaginary": rf"[+-] ?{DECIMAL}i\b",
    "percentage": rf"[+-]?{DECIMAL}%",
    "empty": r"\[ ?\](?!;)|(?:Empty matrix|空矩阵): ?[0-9]++(?:-by-|[×x])[0-9]++",
    "text": r"(?<=[:=] )'(?![-0-9. ]++\*? ?x)[^'\n]*+'",
    "number": rf"{FRACTION}|[+-]?[0-9]++(?:\.[0-9]++){{2,}}+|(?:- (?=[0-9]))?{NUMBER}",
    "bound": re.sub(r"\?P<\w+>", "?:", _BOUND),
    "headings": rf"(?:^|(?<=^ ))(?:{_NAME} ?= ?){{2,8}}+$",
    "heading": rf"(?:{_PATH}|截距|斜率) ?[=:]",
    "semicolon": r"\]'?;",
    "punctuation": r"[\[\];'.\\]",
    "word": r"[A-Za-zβ_][A-Za-z0-9_]*+(?:\^[0-9]++)?|.",
}
_TOKEN = re.compile(
    "|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _TOKENS.items()), re.MULTILINE
)
_PASSED_OVER = ("space", "bracket", "punctuation", "warning", "kind")
_MAY_START_EQUATION = ("heading", "code", "word", "number", "bracket")

_UNIT = re.compile(r"(?<=\w) (?!\(Intercept)[(\[][^()\[\]\n]{1,20}[)\]]$")
_TIMES_X = re.compile(r"[xX](?![A-Za-z])")
_COMMENT = re.compile(r"(?<![0-9])%(?![)\]]).*|^ ?#.*", re.MULTILINE)
_COMMENT_MARKS = re.compile(r"^ ?[%#]++", re.MULTILINE)
_HEADING_LINE = re.compile(rf"^ ?{_NAME} ?= ?$", re.MULTILINE)


class NoNumbersError(InputError):
    """A paste has no numbers."""


def read_printout(printed: Any) -> Printout:
    """Read a paste. Comments are left out, unless the printout is in them."""
    text = in_plain_notation(as_plain_text("printed", printed, MAX_LENGTH))
    uncommented = _COMMENT_MARKS.sub("", text)
    is_in_comments = _HEADING_LINE.search(uncommented) and not _HEADING_LINE.search(text)
    versions = [uncommented, text] if is_in_comments else [text, uncommented]

    readings = []
    for version in dict.fromkeys(versions):
        printout = _Reader(_COMMENT.sub("", version)).read()
        if printout.has_known_form():
            return printout
        readings.append(printout)
    for printout in readings:
        if printout.percentages or any(variable.numbers for variable in printout.variables):
            return printout

    message = "the printout holds no numbers to compare."
    if readings[-1].script_names:
        message += " What has a semicolon after it is taken for a line of the script."
    raise NoNumbersError(message)


class _ColumnBlock(NamedTuple):
    """What stands under a heading such as "Columns 1 through 7"."""

    width: int
    first_number: int


class _Reader:
    """Has a method `on_<kind>` for each kind of token that is not passed over."""

    def __init__(self, text: str) -> None:
        self.printout = Printout(text)
        self.equations = EquationFinder(text)
        self.log_lines: list[str] = []
        self.position = 0
        self.line = 1
        self.struct = ""  # the struct whose fields are being listed
        self.asked_for = ""  # what the last prompt asked to see, which then prints as `ans`
        self.is_about_fit = False  # whether an equation or a whole fit's statistic came last

        # The variable that is being read, its common factor, and its blocks of columns.
        self.current: PrintedVariable | None = None
        self.power = 0
        self.blocks: list[_ColumnBlock] = []

    def read(self) -> Printout:
        text = self.printout.text
        while self.position < len(text):
            token = _TOKEN.match(text, self.position)
            assert token  # "word" and "newline" leave nothing unmatched
            if token.lastgroup in _MAY_START_EQUATION and self.read_equation(token):
                continue
            self.position = max(token.end(), self.position + 1)
            if token.lastgroup not in _PASSED_OVER:
                getattr(self, f"on_{token.lastgroup}")(token[0])
        self.close()
        self.printout.log = step_log.read_log("\n".join(self.log_lines))
        self.printout.aliases = dict(re.findall(_ALIAS, text))
        return self.printout

    def read_equation(self, token: re.Match[str]) -> bool:
        """Read the equation that starts at this token, if one does."""
        is_within_numbers = token.lastgroup in ("number", "bracket") and self.has_numbers()
        starts_line = "\n" in self.printout.text[max(self.position - 2, 0) : self.position]
        if token[0].startswith(">>") or (is_within_numbers and not starts_line):
            return False
        needs_left_side = token.lastgroup not in ("number", "bracket") and token[0] != "-"
        equation = self.equations.at(self.position, needs_left_side=needs_left_side)
        if equation is None:
            return False
        if equation.is_formula:
            self.printout.formulas.append(equation)
            return False

        self.close()
        self.printout.equations.append(equation)
        self.is_about_fit = True
        self.position += len(equation.text)
        self.line += equation.text.count("\n")
        return True

    def has_numbers(self) -> bool:
        return bool(self.current and self.current.numbers)

    def open(self) -> PrintedVariable:
        """The variable that is being read, or else a new one."""
        if self.current is None:
            self.current = PrintedVariable(self.asked_for, self.line)
            self.asked_for = ""
        return self.current

    def open_empty(self) -> PrintedVariable:
        """The variable that is being read if it has no numbers yet, or else a new one."""
        if self.has_numbers():
            self.close()
        return self.open()

    def close(self) -> None:
        if self.current and (self.current.numbers or self.current.size):
            if self.blocks:
                _join_blocks(self.current, self.blocks)
            self.printout.variables.append(self.current)
        self.current = None
        self.power = 0
        self.blocks = []

    def on_word(self, word: str) -> None:
        self.close()
        if word.isalnum() and word not in _JOINING_WORDS:
            self.is_about_fit = False

    on_text = on_word

    def on_percentage(self, text: str) -> None:
        """A whole one without a name is mostly a level, as in "95% confidence"."""
        if self.current and self.current.name and not self.current.numbers:
            self.current.numbers = read_numbers(text.removesuffix("%"))
            self.current.is_percentage = True
        elif "." in text or self.printout.text.endswith((":", ": "), 0, self.position - len(text)):
            self.printout.percentages.append(f"{text} at line {self.line}")
        self.close()

    def on_empty(self, _: str) -> None:
        if self.current and self.current.name and not (self.current.numbers or self.current.size):
            self.current.size = (0, 0)
        self.close()

    def on_bound(self, text: str) -> None:
        self.close()
        parts = re.fullmatch(_BOUND, text)
        assert parts
        variable = PrintedVariable("", self.line, read_numbers(parts["bound"]))
        variable.label = parts["label"]
        variable.relation = parts["relation"]
        variable.is_of_whole_fit = self.is_about_fit
        self.printout.variables.append(variable)

    def on_newline(self, _: str) -> None:
        self.line += 1
        if self.current and not self.current.width:
            self.current.width = len(self.current.numbers)

    def on_log(self, lines: str) -> None:
        self.close()
        self.log_lines.append(lines)
        self.line += lines.count("\n")

    def on_code(self, code: str) -> None:
        self.close()
        for call in re.finditer(_CALL, code):
            outputs = tuple(re.findall(r"\w+|~", call["names"]))
            self.printout.calls.append(PrintedCall(call["function"], outputs))
        asked = re.fullmatch(rf">> ?(?:disp\(({_PATH})\);?|({_PATH})) ?", code)
        self.asked_for = (asked[1] or asked[2]) if asked else ""
        self.struct = ""

    def on_heading(self, heading: str) -> None:
        """`name =` starts a variable. `name:` starts a field, if an empty variable came before."""
        previous = self.current
        if heading.endswith("="):
            self.struct = ""
        elif previous and not (self.struct or previous.numbers or previous.size):
            self.struct = previous.name
        self.close()

        name = heading[:-1].strip()
        if name == "ans" and self.asked_for:
            name = self.asked_for
        if self.struct:
            name = f"{self.struct}.{name}"
        self.current = PrintedVariable(name, self.line, is_of_whole_fit=self.is_about_fit)
        self.is_about_fit = bool(_OF_WHOLE_FIT.fullmatch(name))
        self.asked_for = ""

    def on_headings(self, headings: str) -> None:
        """Books save space with `b =  bint =` over the two side by side, which is `[b bint]`."""
        self.close()
        self.struct = ""
        self.asked_for = ""
        self.current = PrintedVariable(f"[{' '.join(re.findall(_NAME, headings))}]", self.line)

    def on_size(self, size: str) -> None:
        rows, columns = map(int, re.findall("[0-9]+", size))
        self.open_empty().size = (rows, columns)

    def on_factor(self, factor: str) -> None:
        self.open_empty()
        self.power = int(re.sub(r"^(?:[0-9.]+e|10\^?)|[ *×]", "", factor))

    def on_columns(self, heading: str) -> None:
        ends = [int(end) for end in re.findall("[0-9]+", heading)]
        self.blocks.append(_ColumnBlock(ends[-1] - ends[0] + 1, len(self.open().numbers)))

    def on_ellipsis(self, _: str) -> None:
        if self.current and self.current.ellipsis_at is None:
            self.current.ellipsis_at = len(self.current.numbers)

    def on_number(self, number: str) -> None:
        if "." in number and _TIMES_X.match(self.printout.text, self.position):
            # This is a coefficient, and without its equation it must not pass for an output.
            self.printout.equations.append(PastedEquation(f"with {number}x", "", None))
        if self.current is None:
            start = self.position - len(number)
            before = self.printout.text[max(start - _LONGEST_HEADER, 0) : start]
            self.open().label = _last_word(before[-_LONGEST_LABEL:])
            self.open().words_above = _words_above(before)
        self.open().numbers += read_numbers(number.replace(" ", ""), self.power)

    def on_imaginary(self, _: str) -> None:
        raise InputError(
            f"line {self.line} of the printout has a complex number; only real ones are compared."
        )

    def on_semicolon(self, _: str) -> None:
        if self.current and self.current.name and self.current.numbers:
            self.printout.script_names.append(self.current.name)
            self.current = None
            self.close()

    def on_display(self, start: str) -> None:
        variable = self.open_empty()
        begin = self.position - len(start)
        self.position = displays.find_end(self.printout.text, self.position)
        display = self.printout.text[begin : self.position]
        variable.read_as_display(display)
        self.line += display.count("\n")
        self.blocks = []
        self.close()


def _last_word(text: str) -> str:
    """The word that ends a text, apart from a unit and a table's marks, as in "temp (K) |"."""
    without_unit = _UNIT.sub("", text.rstrip(" |&,;"))
    return re.split("[ \n,;]", without_unit)[-1].strip("()|*\"'`")


def _words_above(text: str) -> list[str]:
    """The words of the line before the last one of a text. A table's rules do not count."""
    lines = text.split("\n")[:-1]
    above = next((line for line in reversed(lines) if line.strip(" |-_:")), "")
    return [word.strip("()") for word in re.findall(r"[^\s|&,;\\]+", above)]


def _join_blocks(variable: PrintedVariable, blocks: list[_ColumnBlock]) -> None:
    """Put blocks of columns side by side."""
    numbers = variable.numbers
    widths = [block.width for block in blocks]
    starts = [block.first_number for block in blocks]
    lengths = np.diff(starts, append=len(numbers)).tolist()
    rows = len(numbers) // sum(widths) if min(widths) > 0 else 0
    if not rows or starts[0] or lengths != [rows * width for width in widths]:
        subject = f"the numbers of {variable.name}" if variable.name else variable.title
        raise InputError(
            f"{subject} do not fill the columns that its headings name. "
            "Is part of it missing from the paste?"
        )

    variable.numbers = []
    for row in range(rows):
        for width, start in blocks:
            variable.numbers += numbers[start + row * width : start + (row + 1) * width]
    variable.width = sum(widths)
