import pickle
import sys
import warnings
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Barrier

import numpy as np
import pytest
from data import X, x, y

from regress_compat import (
    InputError,
    InputTypeError,
    NoConstantWarning,
    Struct,
    mldivide,
    nlinfit,
    polyfit,
    regress,
    regress_each,
    stepwisefit,
    verify,
)
from regress_compat._containers.tables import Table

CARBON = [0.10, 0.11, 0.12, 0.13, 0.14, 0.15, 0.16, 0.17, 0.18, 0.20, 0.21, 0.23]
ALLOY = (
    [42, 41.5, 45, 45.5, 45, 47.5, 49, 55, 50, 55, 55.5, 60.5],
    np.column_stack([np.ones(12), CARBON]),
)
SEXTIC = np.arange(1, 11), [1, 5, 10, 3, 6, 32, 52, 6, 15, 60], 6
P = "p = 0.0103 -0.2254 1.3680 0.7959 -29.4813 78.0417 -50.4333\n"


@pytest.mark.parametrize(
    ("printed", "count"),
    [
        ("b =\n 27.0269\n 140.6194\nbint =\n 22.3226 31.7313\n 111.7842 169.4546", 6),
        ("B = 2×1 27.0269 140.6194 stats = 0.9219 118.0670 0.0000", 5),
        (
            ">> [c, ci, ~, ~, s] = regress(y, X)\n"
            "ci = 22.3226 31.7313 111.7842 169.4546\ns = 0.92 118.07 0 3.11",
            8,
        ),
        ("[stats, b] = regress(y, X)\nstats = 27.0269 140.6194", 2),
        (
            ">> bint'\nans = 22.3226 111.7842 31.7313 169.4546\n"
            ">> stats(1:2)\nans = 0.9219 118.067",
            6,
        ),
        ("bint(:,2) = 31.7313 169.4546, b(2,1) = 140.62", 3),
        ("β0 = 27.03, β1 = 140.62, R² = 0.9219, F = 118", 4),
        ("27.0269 140.6194", 2),
        ("beta = 27.0269 140.6194", 2),
        ("const 27.0269 [22.3226, 31.7313]\nx1 140.6194 [111.7842, 169.4546]", 6),
        ("系数 27.0269 140.6194 统计量 0.9219 118.0670 0.0000 3.1095", 6),
        ("r = 12×1\n 0.9111\n -0.9951\n ⋮", 2),
        ("r = 0.9111 -0.9951 ... 1.1306", 3),
        ("bint = 2×2\n22.3226 ⋯\n111.7842", 2),
    ],
)
def test_ways_to_print_one_fit(printed, count):
    result = verify(printed, regress, *ALLOY)
    assert result and (result.compared, result.skipped, result.causes) == (count, [], [])


@pytest.mark.parametrize(
    "printed",
    [
        "b = 27.0269 140.6195",
        "b = 27 140.6194",
        "b = 27.0269",
        "b = 27.0269 140.6194 0",
        "b = 3×1 27.0269 140.6194",
        "b = 27.0269 NaN",
        "b = 27.0269 Inf",
        "b = 27.0269 140.6194 b = 27.0269 1.5",
        "bint = 22.3226 111.7842 31.7313 169.4546",
        "stats = 0.9219 118.0670 1.0e-05",
        "stats = 0 118.0670 0",
    ],
)
def test_what_must_not_pass(printed):
    assert not verify(printed, regress, *ALLOY)


def test_zeros_are_exact():
    assert not verify("b = 0 0", regress, y * 1e-7, X)
    assert verify("r = 0 0 0 0 0 0", regress, x / 3, X)


def test_what_the_printout_leaves_out_is_said():
    assert verify("r = 12×1 0.9111 -0.9951", regress, *ALLOY).notes == [
        "The printout leaves out 10 of the entries of r."
    ]


def test_output_kept_in_the_comments_of_a_script():
    result = verify(
        "alpha = 0.05;\nb = regress(y, X, alpha)\n% b =\n%  27.0269\n% 140.6194", regress, *ALLOY
    )
    assert result and (result.compared, result.skipped) == (2, ["alpha"])


def test_the_report_and_its_pickle():
    result = pickle.loads(pickle.dumps(verify("n = 12\nb = 27.0269 140.6294", regress, *ALLOY)))
    assert not result and result.differences[0].printed.value == 140.6294
    lines = [" ".join(line.split()) for line in str(result).splitlines() if line.strip("-")]
    assert lines == [
        "Mismatch: 1 of 2 printed numbers differs.",
        "Printed Computed Difference",
        f"b(2) 140.6294 {np.polyfit(CARBON, ALLOY[0], 1)[0]:.6f} -0.01",
        "Cause: One digit is mistyped in b(2): 140.6294 should be 140.6194.",
        "Not compared: n.",
    ]
    assert b"regress_compat._" not in pickle.dumps(result)


def test_outputs_beyond_the_default_and_struct_fields():
    struct = "S = struct with fields:\n R: [7×7 double]\n df: 3\n normr: 26.8533"
    assert verify(P + struct, polyfit, *SEXTIC).compared == 9
    assert verify(P + struct, polyfit, *SEXTIC) and verify(
        "normr = 26.8533", partial(polyfit, n=6), *SEXTIC[:2]
    )
    assert verify(P + struct.replace("7×7", "6×6"), polyfit, *SEXTIC).misfits == [
        "S.R is printed as 6 × 6, but the computed one is 7 × 7."
    ]
    assert verify("mu = 5.5000 3.0277", polyfit, *SEXTIC)
    assert not verify("[p, S, mu] = polyfit(x, y, 6)\n" + P, polyfit, *SEXTIC)


def test_format_long_and_a_nonlinear_fit():
    assert verify("x = 1.133333333333336 1.914285714285713", mldivide, X, y)
    assert not verify("x = 1.133333334333333 1.914285714285714", mldivide, X, y)
    data = (
        np.arange(1.0, 11),
        [0, 4, 8, 17, 29, 34, 54, 62, 80, 99],
        lambda b, x: b[0] * x ** b[1],
        [1, 2],
    )
    assert verify("beta = 1.2032 1.9133", nlinfit, *data)


def test_a_repeated_name_is_the_next_response():
    responses = np.column_stack([y, 2 * x + 1])
    assert verify("b = 1.1333 1.9143 b = 1.0000 2.0000", regress_each, responses, X).compared == 4
    assert verify("b = 1.1333 1.9143 b = 1.0000 2.0000", regress_each, responses, X)
    assert (
        len(verify("b = 1.1333 1.9143 b = 1.1333 1.9143", regress_each, responses, X).differences)
        == 2
    )


def test_a_users_own_function():
    assert verify("m = 3.5000\ntop = 6", lambda v: (v.mean(), v.max()), x)
    assert verify("[~, top] = ends(x)\ntop = 6", lambda v: (v.min(), v.max()), x)
    assert (
        verify("s = mean: 3.5000 top: 6", lambda v: {"top": v.max(), "mean": v.mean()}, x).compared
        == 2
    )
    assert verify(
        "s.inner.top = 6", lambda printed: Struct(inner=Struct(top=printed.max())), printed=x
    )


class Model:
    RMSE = 4.1296
    Coefficients = Table(
        {"Estimate": [49.2376, -0.00861193], "SE": [1.64111, np.nan]}, ["(Intercept)", "x1"]
    )

    def _displayed_numbers(self):
        return [
            ("(Intercept) Estimate", 49.2376),
            ("Year_76 Estimate", -0.00861193),
            ("n", 94),
            ("F", 259.3),
            ("p", 1.6434e-28),
        ]


DISPLAY = """mdl =
Linear regression model:
    MPG ~ 1 + Year + x1^2

Estimated Coefficients:
                    Estimate
                   __________

    (Intercept)        49.238
    Year_76:x1^2   -0.0086119

Number of observations: 94
F-statistic vs. constant model: 259, p-value = 1.64e-28
"""


def test_the_display_of_a_model():
    for paste in (DISPLAY, DISPLAY.replace("\n", " "), DISPLAY.partition("Coefficients:")[2]):
        result = verify(paste, Model)
        assert result and result.compared == 5
    assert verify(DISPLAY + ">> mdl.RMSE\nans = 4.1296", Model).compared == 6
    assert verify(
        ">> mdl.Coefficients\nans =\n2×2 table\nEstimate SE\n"
        "(Intercept) 49.238 1.6411\nx1 -0.0086119",
        Model,
    )
    assert [each.label for each in verify(DISPLAY.replace("6119", "6219"), Model).differences] == [
        "Year_76 Estimate"
    ]
    assert not verify(DISPLAY.partition("Number")[0], Model)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: verify("u = 1.5 v = 2.5", regress, y, X), InputError, "Paste the call too"),
        (
            lambda: verify("b=regress(y,X)\nc=regress(z,X)\nb = 1", regress, y, X),
            InputError,
            "2 different calls",
        ),
        (lambda: verify("b = 1.5", regress(y, X)), InputTypeError, "function itself"),
        (lambda: verify("b = 1.5", lambda: None), InputError, "returned no numbers"),
        (lambda: verify("b = 1.5", regress, y[1:], X), InputError, "regress: y has 5 rows"),
    ],
)
def test_bad_input(call, error, message):
    with pytest.raises(error, match=message):
        call()


def test_a_field_of_something_subscripted_is_not_compared():
    result = verify("b = 1.1333 1.9143\nfits(1) =\n struct with fields:\n rmse: 7", regress, y, X)
    assert result.compared == 2
    assert result.skipped == ["fits(1).rmse"]


def test_two_subscripts_follow_the_orientation_of_an_output():
    assert verify("b(1,:) = 1.1333", regress, y, X) and verify("b(2,1) = 1.9143", regress, y, X)
    assert verify("p(1,:) = 1.9143 1.1333", polyfit, x, y, 1)


def test_rows_of_a_display_go_by_their_names():
    intercept = "    (Intercept)        49.238\n"
    year = "    Year_76:x1^2   -0.0086119\n"
    year = year.replace(":x1^2", "")
    paste = DISPLAY.replace(":x1^2", "")
    assert verify(paste.replace(intercept + year, year + intercept), Model)
    renamed = paste.replace("(Intercept)", "@").replace("Year_76", "(Intercept)")
    assert not verify(renamed.replace("@", "Year_76"), Model)


def test_other_threads_still_print_and_warn(capsys):
    inside = Barrier(2, timeout=30)
    done = Barrier(2, timeout=30)

    def waiting():
        inside.wait()
        done.wait()
        return stepwisefit(x, y, nargout=1)

    stdout = sys.stdout
    filters = warnings.filters
    with ThreadPoolExecutor(1) as pool:
        checking = pool.submit(verify, "1.9143", waiting)
        inside.wait()
        untouched = sys.stdout is stdout and warnings.filters is filters
        with pytest.warns(NoConstantWarning):
            regress(y, x)
        stepwisefit(x, -y)
        done.wait()
        assert checking.result() and not checking.result().notes and untouched
    assert capsys.readouterr().out.count("Initial columns") == 1


@pytest.mark.parametrize(
    ("slope", "is_noted"), [("0.000000000005000", False), ("-0.000000000005000", True)]
)
def test_a_small_entry_that_passes_only_as_noise_is_named(slope, is_noted):
    t = 1.7e12 + 2e6 * np.arange(8)
    result = verify(f"p =\n 1.0e+05 *\n {slope} -8.500000000000000", polyfit, t, np.arange(8), 1)
    assert result
    assert any("small units" in note for note in result.notes) == is_noted


def test_standard_errors_may_follow_without_a_space():
    assert verify("y = 1.133(1.576) + 1.914(0.405)x", polyfit, range(1, 7), [3, 4, 8, 8, 13, 11], 1)
