"""The names, formula, link and level in a display. Its numbers come from NumPy and SciPy."""

import numpy as np
import pytest
from data import with_constant, x, y, z
from scipy import optimize, stats

import regress_compat as rc
from regress_compat import verify

FITLM = (rc.fitlm, {"age": x, "size": z, "cost": y})
FIT = (rc.fit, x, y, "exp1")
HEADINGS = "Estimated Coefficients:\nEstimate SE tStat pValue\n________ __ _____ ______\n"

# Three of ten are cured without the drug, and eight of ten with it.
DRUG = [0] * 10 + [1] * 10
CURED = [1] * 3 + [0] * 7 + [1] * 8 + [0] * 2
LOGIT = "-0.8473 + 2.2336x"  # ln(3/7), and ln(8/2) less that
PROBIT = "-0.5244 + 1.3660x"  # Φ⁻¹(0.3), and Φ⁻¹(0.8) less that


def standard_errors(J, residuals):
    variance = residuals @ residuals / (J.shape[0] - J.shape[1])
    return np.sqrt(variance * np.diag(np.linalg.inv(J.T @ J)))


def table_rows(b, J, residuals):
    se = standard_errors(J, residuals)
    p = 2 * stats.t.sf(abs(b / se), len(J) - len(b))
    return [" ".join(f"{each:.5g}" for each in row) for row in zip(b, se, b / se, p, strict=True)]


def linear_rows(design):
    b = np.linalg.lstsq(design, y)[0]
    return table_rows(b, design, y - design @ b)


def table(names, rows):
    return HEADINGS + "".join(f"{name} {row}\n" for name, row in zip(names, rows, strict=True))


def exponential(x, y):
    """The coefficients, the Jacobian and the residuals of a·exp(b·x)."""

    def residuals(b):
        return b[0] * np.exp(b[1] * x) - y

    def jacobian(b):
        return np.column_stack([np.exp(b[1] * x), b[0] * x * np.exp(b[1] * x)])

    found = optimize.least_squares(
        residuals, [3, 0.2], jacobian, xtol=1e-15, ftol=1e-15, gtol=1e-15
    )
    return found.x, found.jac, found.fun


def curve_display(level=95, label=95, formula="f(x) = a*exp(b*x)", names="ab"):
    b, J, residuals = exponential(x, y)
    widths = stats.t.ppf(0.5 + level / 200, 4) * standard_errors(J, residuals)
    lines = ["General model Exp1:", formula, f"Coefficients (with {label}% confidence bounds):"]
    for name, value, width in zip(names, b, widths, strict=True):
        lines.append(f"{name} = {value:.4g} ({value - width:.4g}, {value + width:.4g})")
    return "\n".join(lines)


def causes_of(result):
    return [(cause.kind, cause.value) for cause in result.causes]


@pytest.mark.parametrize(
    ("age", "size"), [("age", "size"), ("Age", "SIZE"), ("x1", "x2"), ("years", "size")]
)
def test_rows_go_by_name_however_it_is_spelled(age, size):
    constant, first, second = linear_rows(with_constant(x, z))
    names = ["(Intercept)", size, age]
    assert verify(table(names, [constant, second, first]), *FITLM).compared == 12
    assert verify(table(names, [constant, second, first]), *FITLM)
    assert not verify(table(names, [constant, first, second]), *FITLM)


def test_a_product_in_either_order():
    constant, first, second, product = linear_rows(with_constant(x, z, x * z))
    names = ["(Intercept)", "x2:x1", "x1", "x2"]
    assert verify(table(names, [constant, product, first, second]), *FITLM, "interactions")
    assert not verify(table(names, [constant, first, second, product]), *FITLM, "interactions")


def test_names_that_cannot_be_checked():
    rows = linear_rows(with_constant(x, z))
    assert "named u, v" in verify(table(["(Intercept)", "u", "v"], rows), *FITLM).notes[0]
    assert not verify(table(["(Intercept)", "age", "age"], rows), *FITLM)
    assert not verify(table(["(Intercept)", "age", "cost"], rows), *FITLM)


def test_a_predictor_that_is_named_like_a_column():
    printed = table(["(Intercept)", "SE"], linear_rows(with_constant(x)))
    assert verify(printed, rc.fitlm, {"SE": x, "cost": y})


def test_a_table_with_prose_after_it():
    printed = table(["(Intercept)", "x1"], linear_rows(with_constant(x)))
    for prose, count in [("cost = 1.13 + 1.91x", 10), ("R² = 0.857", 9)]:
        result = verify(printed + prose, rc.fitlm, x, y)
        assert result and result.compared == count


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("1 + age", "1 + age*size"),
        ("cost ~", "log(cost) ~"),
        ("cost ~", "age ~"),
        ("model:", "model (robust fit):"),
        ("constant model", "zero model"),
        ("R-squared: 0.857, Adjusted R-Squared:", "Adjusted R-Squared: 0.857, R-squared:"),
    ],
)
def test_the_words_of_a_linear_display(right, wrong):
    printed = f"""Linear regression model:
        cost ~ 1 + age
        {table(["(Intercept)", "age"], linear_rows(with_constant(x)))}
        Number of observations: 6, Error degrees of freedom: 4
        Root Mean Squared Error: 1.64
        R-squared: 0.857, Adjusted R-Squared: 0.821
        F-statistic vs. constant model: 24, p-value = 0.00807"""
    assert verify(printed, *FITLM, "cost ~ age")
    assert not verify(printed.replace(right, wrong), *FITLM, "cost ~ age")


def test_a_table_is_not_taken_for_the_outputs_of_regress():
    design = with_constant(x, z)
    printed = table(["(Intercept)", "x1", "x2"], linear_rows(design))
    assert "display of a model" in verify(printed, rc.regress, y, design).misfits[0]


def test_labelled_rows_with_intervals():
    rows = ["1.1333 -3.0950 5.3617", "1.9143 0.8285 3.0000"]
    call = (rc.regress, y, with_constant(x))
    assert verify(f"Slope {rows[1]}\nIntercept {rows[0]}", *call)
    assert not verify(f"Slope {rows[0]}\nIntercept {rows[1]}", *call)


@pytest.mark.parametrize("formula", [(), ("cost ~ age + size",)])
def test_a_model_without_its_constant(formula):
    printed = table(["age", "size"], linear_rows(np.column_stack([x, z])))
    assert causes_of(verify(printed, *FITLM, *formula)) == [("ones", None)]


@pytest.mark.parametrize("level", [90, 95, 99])
@pytest.mark.parametrize("label", [90, 95, 99])
def test_bounds_are_compared_at_the_printed_level(level, label):
    result = verify(curve_display(level, label), *FIT)
    assert bool(result) == (level == label)
    assert causes_of(result) == ([] if result else [("alpha", (100 - level) / 100)])


@pytest.mark.parametrize(
    ("formula", "names", "is_right"),
    [
        ("f(x) = exp(x*b)\n * a", "ab", True),
        ("growth(t) = A*exp(k*t)", "Ak", True),
        ("growth(t) = k*exp(A*t)", "Ak", False),
        ("f(x) = a*exp(-b*x)", "ab", False),
        ("f(x) = a*x^b", "ab", False),
        ("f(x) = a*exp(b*x) + 1", "ab", False),
    ],
)
def test_the_formula_of_a_curve(formula, names, is_right):
    printed = curve_display(formula=formula, names=names)
    assert bool(verify(printed, *FIT)) == is_right
    assert bool(verify(printed.replace("\n", " "), *FIT)) == is_right


def nonlinear_display(x, y, formula="b1*exp(b2*x)"):
    b, J, residuals = exponential(x, y)
    count = len(x)
    mse = residuals @ residuals / (count - 2)
    unexplained = residuals @ residuals / np.sum((y - y.mean()) ** 2)
    F = np.sum((y + residuals) ** 2) / 2 / mse
    return f"""Nonlinear regression model:
        y ~ {formula}
        {table(["b1", "b2"], table_rows(b, J, residuals))}
        Number of observations: {count}, Error degrees of freedom: {count - 2}
        Root Mean Squared Error: {mse**0.5:.3g}
        R-Squared: {1 - unexplained:.3g}
        Adjusted R-Squared {1 - unexplained * (count - 1) / (count - 2):.3g}
        F-statistic vs. zero model: {F:.3g}, p-value = {stats.f.sf(F, 2, count - 2):.3g}"""


def test_the_formula_of_a_nonlinear_model():
    call = (rc.fitnlm, x, y, "y ~ b1*exp(b2*x1)", [3, 0.2])
    assert not verify(nonlinear_display(x, y), *call).misfits
    assert "formula" in verify(nonlinear_display(x, y, "b1*exp(-b2*x)"), *call).misfits[0]


@pytest.mark.parametrize("row", [1, 3, 5, 6])
def test_a_row_left_out_of_an_iterative_fit(row):
    printed = nonlinear_display(np.delete(x, row - 1), np.delete(y, row - 1))
    result = verify(printed, rc.fitnlm, x, y, "y ~ b1*exp(b2*x1)", [3, 0.2])
    assert causes_of(result) == [("row", row)]


def test_last_digits_are_not_blamed_on_a_robust_fit():
    times = np.arange(1, 15) / 2
    early = [2.856, 3.296, 3.475, 4.551, 5.115, 6.615, 7.405]
    sizes = np.array([*early, 8.291, 9.911, 11.068, 13.438, 15.122, 17.805, 19.899])
    printed = nonlinear_display(times, sizes)
    result = verify(printed, rc.fitnlm, times, sizes, "y ~ b1*exp(b2*x1)", [2, 0.3])
    assert result or {cause.kind for cause in result.causes} <= {"arithmetic", "stopped short"}


@pytest.mark.parametrize(
    ("left", "link"),
    [
        ("logit(p)", "logit"),
        ("Logit P", "logit"),
        ("logit(P(Y=1))", "logit"),
        ("log(odds)", "logit"),
        ("ln(p/1-p)", "logit"),
        ("probit(p)", "probit"),
        ("Φ⁻¹(p)", "probit"),
        ("cloglog(p)", "comploglog"),
        ("p", "identity"),
        ("p(x)", "identity"),
        ("P(cured)", "identity"),
    ],
)
@pytest.mark.parametrize(("fitted", "right"), [("logit", LOGIT), ("probit", PROBIT)])
def test_the_link_of_an_equation(left, link, fitted, right):
    result = verify(f"{left} = {right}", rc.glmfit, DRUG, CURED, "binomial", Link=fitted)
    assert bool(result) == (link == fitted)


def test_another_link_is_named():
    result = verify(f"probit(p) = {PROBIT}", rc.glmfit, DRUG, CURED, "binomial")
    assert causes_of(result) == [("link", "probit")]


@pytest.mark.parametrize(
    ("left", "distribution", "is_right"),
    [
        ("logit(y)", "Binomial", True),
        ("probit(y)", "Binomial", False),
        ("logit(y)", "Normal", False),
    ],
)
def test_the_link_and_the_distribution_of_a_display(left, distribution, is_right):
    # The variance of a log odds is 1/cured + 1/others, and χ² is the fall in the deviance.
    printed = f"""Generalized linear regression model:
        {left} ~ 1 + x1
        Distribution = {distribution}
        {HEADINGS}
        (Intercept) -0.8473 0.69007 -1.2279 0.2195
        x1 2.2336 1.0494 2.1285 0.0333
        20 observations, 18 error degrees of freedom
        Dispersion: 1
        Chi^2-statistic vs. constant model: 5.3, p-value = 0.0213"""
    assert bool(verify(printed, rc.fitglm, DRUG, CURED, Distribution="binomial")) == is_right


@pytest.mark.parametrize(("formula", "is_right"), [("p1*x + p2", True), ("p1 + p2*x", False)])
def test_a_curves_formula_and_bounds_need_no_heading(formula, is_right):
    line = stats.linregress(x, y)
    t = stats.t.ppf(0.975, len(x) - 2)
    rows = [
        f"{name} = {value:.4g} ({value - t * error:.4g}, {value + t * error:.4g})"
        for name, value, error in [
            ("p1", line.slope, line.stderr),
            ("p2", line.intercept, line.intercept_stderr),
        ]
    ]
    printed = f"f(x) = {formula} {' '.join(rows)}"
    assert bool(verify(printed, rc.fit, x, y, "poly1")) is is_right


def test_a_percent_sign_in_a_name_starts_no_comment():
    printed = table(["(Intercept)", "RH (%)"], linear_rows(with_constant(x)))
    result = verify(printed, rc.fitlm, {"RH (%)": x, "cost": y})
    assert result and result.compared == 8


@pytest.mark.parametrize(("left", "is_right"), [("cost", True), ("y", True), ("size", False)])
def test_the_response_on_the_left_of_an_equation(left, is_right):
    slope, constant = np.polyfit(x, y, 1)
    printed = f"{left} = {constant:.3f} {slope:+.3f} age"
    assert bool(verify(printed, *FITLM, "cost ~ age")) == is_right


def test_a_response_whose_label_is_a_number():
    response = pytest.importorskip("pandas").Series(y, name=0)
    slope, constant = np.polyfit(x, y, 1)
    assert verify(f"cost = {constant:.3f} {slope:+.3f}x", rc.polyfit, x, response, 1)
