"""Rewriting the notation of papers, LaTeX and the Curve Fitter into the one that is read."""

import re
import unicodedata

from regress_compat._verification.reading.digits import NUMBER

_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺", "0123456789-+")
_SUBSCRIPTS = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")
_COMBINING_HAT = "\u0302"
_SIGNS = str.maketrans(
    {"ŷ": "y", "Ŷ": "Y", _COMBINING_HAT: "", "≈": "=", "·": "*", "⋅": "*", "•": "*", "$": ""}
)
_SYMBOL_FONT = str.maketrans("\uf028\uf029\uf02b\uf02d\uf03d\uf0b4", "()+-=×")
"""The signs of MathType's equations, as they are copied from a PDF file."""
_MATHEMATICAL_LETTER = re.compile("[\U0001d400-\U0001d7ff]")
"""The italic and bold letters that Word's equations put on the clipboard."""

_FORMULA = r"(?=[^=\n]{0,200}[xX])(?: ?[-+]? ?[^\W\d][\w*^]{0,20}+(?= ?[-+=])){2,30}+ ?"
_NUMBERS_THEN_X = r"[-+*0-9. ]{1,60}+[xX]"

_GAP_AFTER_POINT = re.compile(r"(?<![0-9.])([0-9]++\.) (?=[0-9]++(?!\.))")
"""Text from a PDF file often has 0. 7194. NumPy's [1. 2. 3.] has a point after each number."""
_EQUATION_TO_X = r"[yY] ?=[^=\n]{0,2000}[xX](?!\w{0,62}+ ?[=:])"
_STATISTIC = r"(?:[Rr]\^?2|F) ?="
_EQUATION_OR_STATISTIC = re.compile(
    rf"(?<![A-Za-z])(?:{_EQUATION_TO_X}|{_STATISTIC})(?:(?!{_STATISTIC})[^=\n])*+"
)
_GROUPED_DECIMALS = re.compile(r"\.(?:[0-9]{3} (?=[0-9]))++[0-9]{1,3}+(?![0-9.])")
"""Journals group decimals in threes, as in 0.719 4. In an array these would be two numbers."""

_WITH_INTERVAL = re.compile(
    rf"(?<![A-Za-z])(?P<name>(?:β|beta|b(?![^\[\n]{{0,60}}\())_?(?P<index>[0-9]{{1,3}}))"
    rf"(?:[ |&]++(?P<estimate>{NUMBER})[ |&]*+| ?的置信区间[为是]?:? ?)"
    rf"[\[(] ?(?P<lower>{NUMBER})[ ,]++(?P<upper>{NUMBER}) ?[\])]"
)
"""A row of a textbook's table, β0 1.13 [-3.09, 5.36], or a sentence that gives the interval.

With round brackets, b1 is a row in the display of a curve.
"""

_R_SQUARED = r"R(?:\^?2|[- ]?squared?|[- ]?sq| ?方)"
_ADJUSTED_R_SQUARED = "|".join(
    [
        rf"(?:\badj(?:usted|\.)?[ -]|\badj\.|\bcorrected )(?:multiple )?{_R_SQUARED}",
        rf"(?:调整|校正|修正)后?的? ?{_R_SQUARED}",
        r"\badjusted coefficient of determination(?: \(?R\^?2\)?)?",
        r"(?:调整|校正|修正)后?的?(?:决定|判定|可决)系数 ?(?:R\^?2)?",
        rf"{_R_SQUARED}(?: ?\(adj(?:usted|\.)?\)|[ -]adj(?:usted|\.)?)",
        r"R\^2_?a(?:dj\.?|djusted)?|R_?a(?:dj)?\^2",
        r"(?:R[\u0304\u0305]|\\(?:bar|overline) ?\{?R\}?)\^?2",
    ]
)
"""Spellings that are not one name. R2adj is left as it is, since it may be a script's variable."""
_OTHER_KINDS = (
    r"pred(?:icted|ictive|iction)?|pseudo|partial|marginal|conditional|within|between|delta|test"
    r"|validat(?:ed|ion)|CV|McFadden|Nagelkerke|Snell|Tjur|uncent(?:ered|red)|incremental"
)
"""A statistic with one of these words before it is not the ordinary R² or F."""
_VALUE_FOLLOWS = r"(?= ?(?:[=:<>]|(?:of|is|was) -?[0-9.]))"
_NUMBER_FOLLOWS = r"(?= ?(?:[=:]|of|is|was) ?-?[0-9.])"

_REWRITES = [
    # LaTeX
    (r"\\(?:begin|end|tag|label)\{[^{}]{1,40}\}|\\q?quad\b|\\nonumber\b|&(?= ?=)", " "),
    (r"\\\\[\s&]{0,40}+(?=[-+])", " "),
    (r"\\\\(?=\s|$)", "\n"),
    (r"\\(?:hat|widehat|mathrm|text|operatorname) ?\{([^{}]{1,63})\}", r"\1"),
    (r"\\(?:hat|widehat) |\\(?:left|right)\b ?|\\[,;!()\[\]]", ""),
    (r"\\times(?![a-z])", "×"),
    (r"\\cdot(?![a-z])", "*"),
    (r"\\approx(?![a-z])", "="),
    (r"\\pm(?![a-z])", "±"),
    (r"\\beta(?![a-z])", "β"),
    (r"\\(?:var)?epsilon(?![a-z])", "ε"),
    (r"\\(?=(?:ln|lg|log|exp|sin|cos|tan|sqrt|pi)(?![a-z]))", ""),
    (r"_\{(\w{1,20})\}", r"_\1"),
    (r"\^\{([0-9]{1,3})\}", r"^\1"),
    (r"\\d?frac ?\{([^{}]{1,200})\} ?\{((?:[^{}]|\{[^{}]{1,99}\}){1,200})\}", r"(\1)/(\2)"),
    (r" ++", " "),
    # 1.2 × 10^-3 becomes 1.2e-3. In "0.5x10-3.2x11", x10 is a predictor.
    (r"(?<=[0-9]) ?[×x*] ?10\^[({] ?([+-]?[0-9]{1,3}) ?[)}]", r"e\1"),
    (r"(?<=[0-9]) ?[×x*] ?10(?:\^|(?=-))([+-]?[0-9]{1,3}+)(?!\.[0-9])", r"e\1"),
    (r"(?i)\b(slope|intercept) (?:is|was|of)(?= -?[0-9])", r"\1 ="),
    (r"(斜率|截距)约?[为是]?(?= ?-?[0-9])", r"\1 ="),
    # y = b0 + b1x = 1.1 + 1.9x loses its middle part.
    (rf"(?<![\w.])([yY] ?=){_FORMULA}=(?={_NUMBERS_THEN_X})", r"\1"),
    # Statistics in prose
    (r"≤|⩽|\\leq?(?![a-z])", "<="),
    (r"≥|⩾|\\geq?(?![a-z])", ">="),
    (r"\b([pP])[- ]?(?:value|值)(?= ?[<>])", r"\1"),
    (r"\bF(?:_?\{|\[| \(|_?(?=[0-9]))([0-9]++), ?([0-9]++)[})\]]?(?= ?=)", r"F(\1,\2)"),
    (
        r"(R(?:\^?2| ?方)|系数|拟合优度|(?<![A-Za-z])F) ?(?:统计量)?值?约?[为是](?= ?-?[0-9.])",
        r"\1 =",
    ),
    (rf"(?i)(?<![A-Za-z])(?:{_ADJUSTED_R_SQUARED}){_VALUE_FOLLOWS}", "adjrsquare"),
    (rf"(?i)\b({_OTHER_KINDS})(?:'s|\.)?[ -]{_R_SQUARED}{_VALUE_FOLLOWS}", r"\1_R2"),
    (rf"(?i)\b({_OTHER_KINDS})[ -]F(?= ?[=(])", r"\1_F"),
    (rf"(?i)\b{_R_SQUARED}( ?[=:] ?[0-9.]++%?) ?\(adj(?:usted|\.)?\)", r"adjrsquare\1"),
    (
        rf"(?i)(?:(?:决定|判定|可决)系数|拟合优度|coefficient of determination){_NUMBER_FOLLOWS}",
        " R2",
    ),
    (rf"Δ ?{_R_SQUARED}", "delta_R2"),
    (r"\b(R\^?2|adjrsquare|\w{2,20}_R2)(?: value)? (?:of|is|was)(?= -?[0-9.])", r"\1 ="),
    (r"\bPr?\(\w{1,63} ?= ?1(?: ?\|[\w, ]{1,63})?\)", "p"),
    # R², also as a percentage
    (r"(?im)(?<!adjusted )\bR[- ]squared(?= ?[=:] ?[0-9.]++%? ?$)", "Rsquare"),
    (r"(?i)(R(?:\^?2|square) ?[=:] ?[0-9]++(?:\.[0-9]++)?+) ?%", r"\1e-2"),
    # The Curve Fitter's words for the struct `gof`
    (r"Goodness of fit:|拟合优度:", "gof ="),
    (r"R-square:|R 方:", "rsquare:"),
]
"""Patterns and their replacements, in the order in which they are applied."""


def in_plain_notation(text: str) -> str:
    """The text with single spaces, x^2 for x², x1 for x₁, and 1.2e-3 for 1.2 × 10⁻³."""
    text = _MATHEMATICAL_LETTER.sub(lambda letter: unicodedata.normalize("NFKC", letter[0]), text)
    text = text.translate(_SIGNS).translate(_SYMBOL_FONT).translate(_SUBSCRIPTS)
    text = re.sub("[⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺]++", lambda run: f"^{run[0].translate(_SUPERSCRIPTS)}", text)
    for pattern, replacement in _REWRITES:
        text = re.sub(pattern, replacement, text)
    return _with_named_intervals(without_gaps_in_numbers(text))


def without_gaps_in_numbers(text: str) -> str:
    """The text with 0.7194 for "0. 7194" and, in an equation, R² or F, for "0.719 4"."""

    def ungrouped(part: re.Match[str]) -> str:
        return _GROUPED_DECIMALS.sub(lambda decimals: decimals[0].replace(" ", ""), part[0])

    return _EQUATION_OR_STATISTIC.sub(ungrouped, _GAP_AFTER_POINT.sub(r"\1", text))


def _with_named_intervals(text: str) -> str:
    """The text with each coefficient's interval as a row of `bint`."""
    counts_from_zero = re.search(r"(?<![A-Za-z])(?:β|beta|b)_?0(?![0-9])", text)

    def named(row: re.Match[str]) -> str:
        position = int(row["index"]) + (1 if counts_from_zero else 0)
        estimate = f"{row['name']} = {row['estimate']} " if row["estimate"] else ""
        return f"{estimate}bint({position},:) = {row['lower']} {row['upper']}"

    return _WITH_INTERVAL.sub(named, text)
