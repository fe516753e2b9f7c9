"""Equations are matched by term, or by form if the fit is not linear."""

import numpy as np
import pandas as pd
import pytest
from data import X, hald, with_constant, x, y
from hypothesis import given, settings, strategies as st

import regress_compat as rc
from regress_compat import verify

LINE_FITS = {
    "regress": (rc.regress, y, X),
    "regress, ones last": (rc.regress, y, X[:, ::-1]),
    "polyfit": (rc.polyfit, x, y, 1),
    "fitlm": (rc.fitlm, x, y),
    "fit": (rc.fit, x, y, "poly1"),
    "fit, own model": (rc.fit, x, y, "b*x + a"),
    "mldivide": (rc.mldivide, X, y),
    "lscov": (rc.lscov, X, y),
    "glmfit": (rc.glmfit, x, y),
    "regstats": (rc.regstats, y, x),
    "ridge": (rc.ridge, y, x, 0, 0),
    "stepwisefit": (rc.stepwisefit, x, y),
    "stepwise": (rc.stepwise, x, y),
    "rstool": (rc.rstool, x, y),
    "polytool": (rc.polytool, x, y),
    "report": (rc.report, y, x),
    "nlinfit": (rc.nlinfit, x, y, lambda b, x: b[0] * x + b[1], [1, 1]),
    "nlinfit, text": (rc.nlinfit, x, y, "@(b,x) b(1) + b(2)*x", [1, 1]),
    "fitnlm": (rc.fitnlm, x, y, "y ~ b1 + b2*x", [1, 1]),
    "lsqcurvefit": (rc.lsqcurvefit, lambda b, x: b[0] + b[1] * x, [1, 1], x, y),
    "the user's own": (np.polyfit, x, y, 1),
}
RIGHT = [
    "y = 1.13 + 1.91x",
    "y=1.91*x+1.13",
    "ŷ = 1.1333 + 1.9143·x₁",
    "Y = 1.914 X_1 + 1.133 + ε",
    "y = -(-1.13 - 1.91x)",
    "y = x*1.91 - (-1.13)",
    "y = 1.13 + (1.91)(x)",
    r"$\hat{y} = 1.13 + 1.91 \cdot x_{1}$",
    "𝑦 = 1.13 + 1.91𝑥",
    "f(x) ≈ 1.91x + 1.13    (3)",
    "The line is y = 1.13 + 1.91x, where x is the dose.",
    "回归方程为y=1.13+1.91x，其中x为剂量",
    "y = 1.13\n + 1.91x",
    "y = 1.13 (1.52) + 1.91 (0.39) x",
    "1.91x + 1.13",
    "y = b0 + b1x = 1.13 + 1.91x",
    r"\begin{align} y &= 1.13 \\ &\quad + 1.91x \tag{3} \end{align}",
    "y \uf03d 1.13 \uf02b 1.91x",
    "ans =\n\n1.914*x + 1.133",
    "crop = 1.13 + 1.91 dose",
    "y = 191E-02x + 1.13;",
    "y = 7.83 + 1.91(x - 3.50)",
    "E(y|x) = 1.13 + 1.91x (1 ≤ x ≤ 6)",
    "y = 1.13 + 1.91*X(:,1);",
    "y = 1.13 + 1.91x (r = 0.93, n = 6)",
    "Yield = 1.91 x1 +1.13",
    "N(t) = 1.13 + 1.91t",
    "y = ax + b, a = 1.91, b = 1.13",
    "y = a + b*x\nb = 1.9143\na = 1.1333",
]
WRONG = [
    "y = 1.13x + 1.91",
    "y = 1.91 + 1.13x",
    "1.13x + 1.91",
    "1.91 + 1.13x",
    "y = -(1.13 + 1.91x)",
    "y = 1.13 - 1.91x",
    "y = 1.91x",
    "y = 1.13 + 1.91",
    "y = 1.13 + 1.91x²",
    "y = 1.13 + 1.91x2",
    "y = 1.13 + 1.91x 2",
    "y = 1.13 + 1.91/x",
    "y = 1.13 + 1.91ln(x)",
    "y = 1.13 + 1.91√x",
    "y = 1.13 + 1.91|x|",
    "y = 1.13 + 1.91x z",
    "y = 1.13 + 1.91x - 3x2",
    "y = 1.13 + 1.91x + x^2",
    "y = 1.13 + 1.91x\n- 0.5x^2",
    "y = 1.13 + 1.91x + 1.91x",
    "y = 1.13 + 1.91x + ...",
    "y = 1.13 + 1.91x/2",
    "y = (1.13 + 1.91)x",
    "y = 1/(1.13 + 1.91x)",
    "y = 1.13e^(1.91x)",
    "y = 1.13x^1.91",
    "x = 1.13 + 1.91y",
    "ln(y) = 1.13 + 1.91x",
    "1/y = 1.13 + 1.91x",
    "lny = 1.13 + 1.91x",
    "y = 1.13 + 1.91ex",
    "y = 1.13 + 1.91x)^2",
    "y = 1.13, 1.91x",
    "1.91 + 1.13x = y",
    "y = 1.13*x + 1.91; R2 = 0.857",
    "-y = 1.13 + 1.91x",
    "2y = 1.13 + 1.91x",
    "y - 5 = 1.13 + 1.91x",
    "y = a + bx, a = 1.91, b = 1.13",
]


@pytest.mark.parametrize("printed", RIGHT)
def test_ways_to_write_a_line(printed):
    for name, call in LINE_FITS.items():
        result = verify(printed, *call)
        assert result and result.compared >= 2, (name, result)


@pytest.mark.parametrize("printed", WRONG)
def test_a_wrong_line_never_matches(printed, monkeypatch):
    monkeypatch.setattr("regress_compat._verification.causes.search.MAX_SECONDS", -1.0)
    for name, call in LINE_FITS.items():
        assert not verify(printed, *call), name


@pytest.mark.parametrize(
    ("printed", "words"),
    [
        ("y = 1.13 + 1.91x - 3x2", "has x2, which cannot be placed"),
        ("y = 1.91x", "lacks the constant"),
        ("y = 1.13 + 1.91u + 2.5v", "u cannot be placed"),
        ("y = 1.13 + 1.91x + ?", "could not be read"),
        ("ln y = 1.13 + 1.91x", "left side ln y cannot be placed"),
    ],
)
def test_what_cannot_be_placed_is_named(printed, words):
    result = verify(printed, rc.regress, y, X)
    assert words in result.misfits[0] and not result.causes


@pytest.mark.parametrize("layout", ["y = {} + {}x", "{} + {}x", "Yield = {} + {}*x"])
def test_whole_coefficients(layout):
    assert verify(layout.format(1, 2), rc.polyfit, x, 1 + 2 * x, 1)
    assert not verify(layout.format(2, 1), rc.polyfit, x, 1 + 2 * x, 1)


def test_differences_are_labelled_by_term():
    result = verify("y = 1.97x + 1.13", rc.regress, y, X)
    assert [(each.label, round(each.computed, 4)) for each in result.differences] == [("x", 1.9143)]
    assert [cause.kind for cause in verify("y = 1.13x + 1.91", rc.regress, y, X).causes] == [
        "order"
    ]
    assert [cause.value for cause in verify("y = 2.40x", rc.polyfit, x, y, 1).causes] == [6]


def test_outputs_of_unknown_terms_are_not_guessed():
    result = verify("y = 1.13 + 1.91x", lambda: [1.1333, 1.9143])
    assert not result and "cannot be placed" in result.misfits[0]


SPELLINGS = [
    ["", "x1", "x2", "x1x2", "x1²", "x2²"],
    ["", "*x_1", "*x_2", "*x_2*x_1", "*x_1^2", "*x_2^2"],
    ["", " X1", " X2", " X1:X2", " X1·X1", " X2.^2"],
    ["", " u", " v", " u×v", " u²", " v**2"],
]


@settings(max_examples=25)
@given(st.permutations(range(6)), st.permutations(range(6)), st.sampled_from(SPELLINGS))
def test_a_surface_in_any_order(term_order, other_order, spelling):
    ingredients, heat = hald()
    u, v = ingredients[:, :2].T
    design = with_constant(u, v, u * v, u**2, v**2)
    b = np.linalg.lstsq(design, heat)[0]
    columns = pd.DataFrame(design, columns=["one", "u", "v", "uv", "uu", "vv"])
    table = {"u": u, "v": v, "y": heat}

    def written(order):
        pairs = zip(order, term_order, strict=True)
        return "y = " + " ".join(f"{b[j]:+.4e}{spelling[k]}" for j, k in pairs)

    for call in [
        (rc.regress, heat, columns),
        (rc.fitlm, table, "quadratic"),
        (rc.rstool, columns[["u", "v"]], heat, "quadratic"),
        (rc.fit, columns[["u", "v"]], heat, "poly22"),
    ]:
        assert verify(written(term_order), *call), call[0]
        assert other_order == term_order or not verify(written(other_order), *call), call[0]


def test_columns_that_were_made_from_others():
    u, v = hald()[0][:, :2].T
    heat = hald()[1]
    design = with_constant(u, u**2, v)
    b = np.linalg.lstsq(design, heat)[0]
    assert verify("y = {:.3f} {:+.3f}x1 {:+.3f}x1² {:+.3f}x2".format(*b), rc.regress, heat, design)
    assert verify("y = {:.3f} {:+.3f}x1 {:+.3f}x2 {:+.3f}x3".format(*b), rc.regress, heat, design)
    assert not verify(
        "y = {:.3f} {:+.3f}x1 {:+.3f}x2² {:+.3f}x2".format(*b), rc.regress, heat, design
    )

    design = with_constant(np.log(u), u)
    b = np.linalg.lstsq(design, heat)[0]
    assert verify("y = {:.3f} {:+.3f}lnx {:+.3f}x".format(*b), rc.regress, heat, design)
    assert not verify("y = {:.3f} {:+.3f}x {:+.3f}ln(x)".format(*b), rc.regress, heat, design)


def test_a_selected_model_has_only_its_own_columns():
    for function in (rc.stepwisefit, rc.stepwiselm, rc.stepwise):
        assert verify("y = 103.10 - 0.614x4 + 1.440x1", function, *hald())
        assert not verify("y = 103.10 - 0.614x2 + 1.440x1", function, *hald())


def test_named_predictors():
    ingredients, heat = hald()
    table = {"铝酸盐": ingredients[:, 0], "Silicate": ingredients[:, 1], "heat": heat}
    assert verify("heat = 0.662 silicate + 1.468铝酸盐 + 52.58", rc.fitlm, table)
    assert not verify("heat = 1.468 Silicate + 0.662铝酸盐 + 52.58", rc.fitlm, table)
    assert not verify("y = 1.13 + 1.91 height", rc.fitlm, {"dose": x, "y": y})


def test_each_response_has_its_equation():
    responses = np.column_stack([y, 2 * x + 1])
    assert verify("y2 = 2.00x + 1.00\ny1 = 1.13 + 1.91x", rc.regress_each, responses, X)
    assert not verify("y1 = 2.00x + 1.00\ny2 = 1.13 + 1.91x", rc.regress_each, responses, X)


T = np.arange(1.0, 13)


@pytest.mark.parametrize(
    ("values", "model", "right", "wrong"),
    [
        (2.5 * np.exp(0.3 * T), "exp1", "y = 2.500e0.300x", "y = 0.300e2.500x"),
        (2.5 * np.exp(-0.3 * T), "exp1", "y = 2.50e^{-0.30t}", "y = 2.50e^{0.30t}"),
        (2.5 * np.exp(0.3 * T), "exp1", "ln y = 0.916 + 0.300x", "y = 0.916 + 0.300x"),
        (2.5 * np.exp(0.3 * T), "exp1", "y = 11.20 exp(0.30(x - 5))", "y = 11.20 exp(0.30(x - 4))"),
        (2.9 * T**0.81, "power1", "y = 2.90x0.81", "y = 2.90e0.81x"),
        (2.9 * T**0.81 + 4, "power2", "y = 4.00 + 2.90x^0.81", "y = 2.90x^0.81"),
        (9 * T / (3 + T), "a*x/(b+x)", r"v = \frac{9.00x}{x + 3.00}", "v = 9.00x/3.00 + x"),
        (
            3 * np.exp(-T) + 2 * np.exp(-0.1 * T),
            "exp2",
            "y = 2.00exp(-0.10x) + 3.00exp(-1.00x)",
            "y = 3.00exp(-0.10x) + 2.00exp(-1.00x)",
        ),
    ],
)
def test_curves(values, model, right, wrong):
    assert verify(right, rc.fit, T, values, model)
    assert not verify(wrong, rc.fit, T, values, model)


@pytest.mark.filterwarnings("ignore::regress_compat.ConditioningWarning")
def test_a_polynomial_in_years_raw_or_normalised():
    years = np.arange(2001.0, 2013)
    values = np.sqrt(T)
    raw = "y = {:.6e}x3 {:+.6e}x2 {:+.6e}x {:+.6e}".format(*rc.polyfit(years, values, 3))
    z = (years - years.mean()) / years.std(ddof=1)
    normalised = "y = {:.4f}x³ {:+.4f}x² {:+.4f}x {:+.4f}".format(*np.polyfit(z, values, 3))
    assert verify(raw, rc.fit, years, values, "poly3")
    assert verify(raw, rc.fit, years, values, "poly3", Normalize="on")
    assert "normalised" in verify(normalised, rc.polyfit, years, values, 3, nargout=3).notes[-1]
    assert not verify(normalised, rc.polyfit, years, values, 3)


@pytest.mark.parametrize("call", ["regress", "polyfit", "fitlm", "fit", "report"])
@pytest.mark.parametrize(
    "layout",
    ["{}\nR² = {}", "{}, R² = {}", "{} R2 = {}", "It is {} (R2 = {})", "{}\nR-squared: {}"],
)
def test_an_equation_with_its_r_squared(call, layout):
    for right, wrong in [("0.857", "0.95"), ("85.7%", "12.3%")]:
        result = verify(layout.format("y = 1.91x + 1.13", right), *LINE_FITS[call])
        assert result and result.compared == 3
        assert not verify(layout.format("y = 1.91x + 1.13", wrong), *LINE_FITS[call])


def test_lines_of_a_script_are_no_equations():
    script = "y = 2.5*x + 1.5;\nw = 0.5*x + randn(6,1);\nhalf = 1.96*r + 0.5\nb = 1.1333 1.9143"
    result = verify(script, rc.regress, y, X)
    assert result and result.compared == 2 and len(result.skipped) == 3


def test_a_predictor_that_is_named_like_an_output():
    table = {"a": [0, 1, 0], "b": [0, 0, 1]}
    assert verify("y = 1.0 + 2.0*a + 5.0*b", rc.glmfit, table, [1, 3, 6])
    assert not verify("y = 1.0 + 2.0*b + 5.0*a", rc.glmfit, table, [1, 3, 6])


@pytest.mark.parametrize("function", ["glmfit", "fitglm"])
@pytest.mark.parametrize(
    ("printed", "is_right"),
    [
        ("logit(p) = -2356.19 + 1.1766x", True),
        ("ln(p/(1-p)) = -2356.19 + 1.1766x", True),
        ("ln(p/1-p) = -2356.19 + 1.1766x", True),
        ("ln((1-p)/p) = 2356.19 - 1.1766x", True),
        ("p = 1/(1 + exp(2356.19 - 1.1766x))", True),
        ("p = exp(-2356.19 + 1.1766x)/(1 + exp(-2356.19 + 1.1766x))", True),
        ("ln((1-p)/p) = -2356.19 + 1.1766x", False),
        ("ln(p) = -2356.19 + 1.1766x", False),
        ("p = 1/(1 + exp(-2356.19 + 1.1766x))", False),
        ("p = 1/(1 + exp(2356.19 - 1.1866x))", False),
    ],
)
def test_a_generalised_model_is_stated_by_its_link_or_by_its_mean(function, printed, is_right):
    years = [2001, 2002, 2003, 2004]
    cured = [[1, 10], [4, 10], [6, 9], [9, 11]]
    options = {"distr" if function == "glmfit" else "Distribution": "binomial"}
    assert bool(verify(printed, getattr(rc, function), years, cured, **options)) == is_right


def test_an_extra_term_that_is_tiny_at_the_data_is_not_said_to_agree():
    tiny = 1e-6 * np.arange(1, 7)
    values = [3, 4, 8, 8, 13, 11]
    equation = "y = 1.13 + 1.91e6x + 2.75x^3"
    assert not verify(equation, rc.glmfit, tiny, values, "normal")

    result = verify(equation, rc.nlinfit, tiny, values, "b1 + b2*x", [1, 1e6])
    assert result.compared == 2
    assert "number 3 of the equation has no effect" in result.notes[-1]
