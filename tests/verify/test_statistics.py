"""What a paper says of a whole fit, after its equation.

For y on x: SST = 74.83 and SSE = 10.70, so R² = 0.8570, adjusted R² = 1 − 0.1430·5/4 = 0.8212,
and F(1, 4) = 23.96, with p = 0.0081.
"""

import pytest
from data import X, x, y

import regress_compat as rc
from regress_compat import verify

EQUATION = "y = 1.13 + 1.91x"
REGRESS = (rc.regress, y, X)
CALLS = [
    REGRESS,
    (rc.polyfit, x, y, 1),
    (rc.fitlm, x, y),
    (rc.regstats, y, x),
    (rc.report, y, x),
]


@pytest.mark.parametrize(
    "name",
    [
        "adjusted R² =",
        "Adjusted R-squared:",
        "adj. R2 =",
        "with an adjusted R² of",
        "R²adj =",
        "R2_adj =",
        "adjR2 =",
        "R-Sq(adj) =",
        "R̄² =",
        r"\bar{R}^2 =",
        "R^2_{adj} =",
        "调整后的R² =",
        "调整后的决定系数为",
    ],
)
def test_the_spellings_of_adjusted_r_squared(name):
    assert verify(f"{EQUATION}, {name} 0.821", *REGRESS).compared == 3
    assert verify(f"{EQUATION}, {name} 0.821", *REGRESS)
    assert not verify(f"{EQUATION}, {name} 0.857", *REGRESS)


@pytest.mark.parametrize("layout", ["R² = {} (adjusted)", "adjusted multiple R² = {}"])
def test_adjusted_in_other_places(layout):
    assert verify(f"{EQUATION}, {layout.format(0.821)}", *REGRESS)
    assert not verify(f"{EQUATION}, {layout.format(0.857)}", *REGRESS)


@pytest.mark.parametrize("call", CALLS)
@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("adjusted R² = 0.821", "adjusted R² = 0.857"),
        ("F(1, 4) = 23.96", "F(2, 4) = 23.96"),
        ("F_{1,4} = 23.96", "F_{1,5} = 23.96"),
        ("F = 23.96", "F = 32.96"),
        ("F值为23.96", "F值为32.96"),
        ("其中R^2为0.857", "其中R^2为0.875"),
        ("决定系数为0.857", "决定系数为0.875"),
        ("拟合优度R²约为0.86", "拟合优度R²约为0.68"),
        ("the coefficient of determination is 0.857", "the coefficient of determination is 0.9999"),
        ("R² = 0.857, p < 0.01", "R² = 0.857, p > 0.05"),
        ("P ≤ .01", "P ≤ .008"),
        ("p-value < 0.05", "p-value < 0.001"),
        ("R² > 0.85", "R² > 0.9"),
    ],
)
def test_a_statistic_of_each_kind_of_fit(call, right, wrong):
    result = verify(f"{EQUATION} ({right}).", *call)
    assert result and not result.skipped, result
    assert not verify(f"{EQUATION} ({wrong}).", *call)


@pytest.mark.parametrize("name", ["predicted R²", "pseudo-R²", "ΔR²", "partial F"])
def test_another_kind_of_statistic_is_not_taken_for_the_ordinary_one(name):
    result = verify(f"{EQUATION}, {name} = 0.857", *REGRESS)
    assert result.compared == 2 and result.skipped


def test_a_bound_in_another_sentence_may_be_about_one_term():
    result = verify(f"{EQUATION} (p < 0.01). The constant is not significant (p > 0.05).", *REGRESS)
    assert result and result.compared == 3
    assert result.skipped == ["p > 0.05"]


def test_an_f_test_in_square_brackets():
    assert verify(f"{EQUATION} [F(1, 4) = 23.96]", *REGRESS)


def test_a_bound_alone_is_not_taken_for_an_output():
    with pytest.raises(rc.InputError, match=r"only p < 0\.05"):
        verify("p < 0.05", *REGRESS)


@pytest.mark.parametrize("before", ["b = 1.1333 1.9143", "y = 1.13 + 1.91x,"])
@pytest.mark.parametrize(("percentage", "is_right"), [("0.81", True), ("45", False)])
def test_a_p_value_as_a_percentage(before, percentage, is_right):
    design = [[1, k] for k in range(1, 7)]
    result = verify(f"{before} p = {percentage}%", rc.regress, [3, 4, 8, 8, 13, 11], design)
    assert bool(result) == is_right and not result.skipped
