import io
import json
import subprocess
import sys

import numpy as np
import pytest
from data import FIXTURES, LINE, hald, with_constant
from numpy.testing import assert_allclose
from oracle import exact_coefficients

from regress_compat._cli.main import main

GRID = [str(FIXTURES / "datasets" / "grid.csv"), "--y", "y1", "--x", "x1:x8"]
HALD = str(FIXTURES / "datasets" / "hald.csv")
COURSE = "b =\n110.29651\n0.08284\n0.04828\n0.05297\n0.11993\n-0.02544\n0.12201\n0.12158\n-0.00123"
TABLE = "name,ones,产量,cost\nA,1,1,3\nB,1,2,4\nC,1,9,\nD,1,3,8\nE,1,4,8\nF,1,5,13\nG,1,6,11\n"


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "table.csv").write_text(TABLE, "gbk")
    (tmp_path / "course.txt").write_text(COURSE, "utf-16")

    def run(*arguments, status=0):
        assert main(arguments) == status
        return "".join(capsys.readouterr())

    return run


def fits(run, *arguments):
    return json.loads(run("fit", *arguments, "--format", "json"))["fits"]


def test_the_grid_through_the_interpreter():
    command = [sys.executable, "-m", "regress_compat", "fit", *GRID, "--exclude", "1"]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert "5861.52" in printed and "y1: left out row 1 (line 2 of the file), as asked." in printed


def test_defaults_say_what_they_leave_out(run):
    printed = run("fit", "table.csv", "--encoding", "gbk")
    assert "cost = 1.13333 + 1.91429*产量" in printed
    assert (
        "text are left out: name" in printed
        and "row 3 (line 4 of the file), for a missing value" in printed
    )
    (fit,) = fits(run, "table.csv", "--encoding", "gbk")
    assert fit["dropped"] == {"excluded": [], "missing": [3]}
    assert_allclose(fit["b"], LINE)


def test_models(run):
    X, heat = hald()
    for options, design in [
        ([], with_constant(X)),
        (["--x", "X2,4", "--no-constant"], X[:, [1, 3]]),
        (["--x", "1", "--degree", "2"], with_constant(X[:, 0], X[:, 0] ** 2)),
        (["--x", "1:2", "--model", "interactions"], with_constant(X[:, :2], X[:, 0] * X[:, 1])),
        (["--model", "x1 + x3^2"], with_constant(X[:, 0], X[:, 2], X[:, 2] ** 2)),
        (["--stepwise"], with_constant(X[:, [0, 3]])),
    ]:
        assert_allclose(fits(run, HALD, *options)[0]["b"], exact_coefficients(heat, design))
    assert [fit["response"] for fit in fits(run, GRID[0], "--x", "x1:x8", "--y", "y5:end")] == [
        "y5",
        "y6",
    ]


def test_variables_in_rows_and_predictions(run, tmp_path):
    (tmp_path / "rows.txt").write_text("1 2 3 4 5 6\n3 4 8 8 13 11\n")
    (tmp_path / "new.txt").write_text("0 10\n")
    (fit,) = fits(run, "rows.txt", "--transpose", "--predict", "new.txt")
    assert_allclose(fit["predictions"]["predicted"], [LINE[0], LINE[0] + 10 * LINE[1]])
    (tmp_path / "new.csv").write_text("x4,x3,x2,x1\n60,6,26,7\n")
    assert "78.4952" in run("fit", HALD, "--predict", "new.csv")


@pytest.mark.parametrize(
    ("style", "mark"), [("markdown", "| Model "), ("latex", r"\toprule"), ("matlab", "111.4792")]
)
def test_formats(run, style, mark):
    assert mark in run("fit", HALD, "--format", style)


def test_a_plot_never_replaces_an_input(run, tmp_path):
    (tmp_path / "data.svg").write_text("1 3\n2 4\n3 8\n4 8\n")
    assert "never overwritten" in run(
        "fit", "data.svg", "--plot", "./data.svg", "--force", status=2
    )
    run("fit", "data.svg", "--plot", "fit.png")
    assert "--force" in run("fit", "data.svg", "--plot", "fit.png", status=2)
    run("fit", "data.svg", "--plot", "fit.png", "--force")
    assert (tmp_path / "fit.png").read_bytes()[1:4] == b"PNG" and (
        tmp_path / "data.svg"
    ).read_text().startswith("1 3")


def test_verify(run, monkeypatch):
    assert "Match: 9 of 9" in run("verify", *GRID, "course.txt", "--exclude", "1")
    assert "Cause: Row 1 " in run("verify", *GRID, "course.txt", status=1)
    monkeypatch.setattr("sys.stdin", io.StringIO("p =\n\n    1.9143    1.1333"))
    assert "Match" in run(
        "verify", "table.csv", "-", "--encoding", "gbk", "--degree", "1", "--exclude", "3"
    )
    monkeypatch.setattr("sys.stdin", io.StringIO("nothing here"))
    assert run("verify", HALD, "-", status=2).startswith("error: ")


@pytest.fixture
def verify_paste(run, tmp_path):
    """The file's cost is 1 + 2·age − 3·size, plus residuals that are orthogonal to each term."""
    rows = ["age,size,cost", "0,0,1.1", "1,0,2.9", "0,1,-2.1", "1,1,0.1"]
    (tmp_path / "named.csv").write_text("\n".join(rows))
    (tmp_path / "square.csv").write_text("dose,gain\n0,1\n1,6\n2,17\n3,34")  # 3x² + 2x + 1

    def verify_paste(printed, *flags, file="named.csv", status=0):
        (tmp_path / "paste.txt").write_text(printed, "utf-8")
        return run("verify", file, "paste.txt", *flags, status=status)

    return verify_paste


@pytest.mark.parametrize(
    "layout",
    [
        "Intercept 1.00\nsize {size}\nage {age}",
        "Intercept 1.00\nx2 {size}\nx1 {age}",
        "Intercept,1.00\nsize,{size}\nage,{age}",
        "Intercept 1.00\nsize (cm) {size}\nage (years) {age}",
        "Intercept 1.00\nSizes {size}\nAges {age}",
        "Intercept size age\n1.00 {size} {age}",
        "intercept = 1.00, Size = {size}, Age = {age}",
        "cost = 1.00 + {size} size + {age} age",
        "Estimate SE\n________ __\n(Intercept) 1 0.17321\nsize {size} 0.2\nage {age} 0.2",
    ],
)
def test_verify_goes_by_the_names_of_the_columns(verify_paste, layout):
    assert "\nMatch" in verify_paste(layout.format(age="2.00", size="-3.00"))
    assert "Mismatch: 2 of" in verify_paste(layout.format(age="-3.00", size="2.00"), status=1)


def test_verify_names_its_fit_and_what_it_did_not_compare(verify_paste):
    printed = verify_paste("y = 1.00 + 2.00x1 - 3.00x2, measured in 1998")
    assert "Fitted with regress: cost ~ 1 + age + size" in printed
    assert "Partial match" in printed and "Not compared: the number 1998 at line 1." in printed


@pytest.mark.parametrize(
    ("printed", "file", "hint"),
    [
        ("p = 3.0000 2.0000 1.0000", "square.csv", "--degree 2 gives it"),
        ("gain = 1.0 + 2.0 dose + 3.0 dose²", "square.csv", "--degree 2 gives it"),
        ("p = 3.0000 2.5000 1.0000", "square.csv", "With --degree 2 the fit has the printout's"),
        ("y = 1.10 + 1.80x1 - 3.20x2 + 0.40x1x2", "named.csv", "--model interactions gives it"),
        ("b = 2.6667 -2.3333", "named.csv", "--no-constant gives it"),
    ],
)
def test_verify_names_the_flag_for_another_model(verify_paste, printed, file, hint):
    assert hint in verify_paste(printed, file=file, status=1)


@pytest.mark.parametrize(
    ("printed", "function"),
    [
        ("General model Exp1:\nf(x) = a*exp(b*x)\nCoefficients:\na = 2.5\nb = 0.3", "fit"),
        ("Nonlinear regression model:\ny ~ b1*x\nEstimated Coefficients:\nb1 2.5", "fitnlm"),
        ("Generalized linear regression model:\nEstimated Coefficients:\nx1 2.5", "fitglm"),
        (">> b = robustfit(X, y)\nb = 1.0000 2.0000 -3.0000", "robustfit"),
    ],
)
def test_verify_says_which_models_it_cannot_check(verify_paste, printed, function):
    assert f"verify(printed, {function}, ...)" in verify_paste(printed, status=2)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["nowhere.csv"], "no file"),
        ([HALD, "--y", "cost"], "not a column's name (x1, x2, x3, x4, heat)"),
        ([HALD, "--x", "0"], "from 1 to 5"),
        ([HALD, "--x", "x3:x1"], "backwards"),
        ([HALD, "--x", "1:5"], "both a response and a predictor"),
        ([HALD, "--exclude", "14"], "from 1 to 13"),
        ([HALD, "--exclude", "1:end"], "nothing to fit"),
        ([HALD, "--alpha", "5"], "between 0 and 1"),
        ([HALD, "--model", "cubic"], "'cubic'"),
        ([HALD, "--sheet", "2"], "--sheet does not apply"),
        ([HALD, "--predict", "table.csv"], "lack the variable 'x1'"),
        ([HALD, "--plot", "no/such/folder.png"], "there is no folder"),
        (["table.csv", "--y", "1"], "holds text"),
    ],
)
def test_mistakes_get_one_message(run, arguments, message):
    printed = run("fit", *arguments, status=2)
    assert printed.startswith("error: ") and message in printed


def test_json_has_no_nan(run, tmp_path):
    np.savetxt(tmp_path / "two.txt", [[1, 3], [2, 5]])
    assert fits(run, "two.txt")[0]["se"] == [None, None]


def test_a_saved_index_is_no_predictor_and_an_empty_column_is_named(run, tmp_path):
    (tmp_path / "frame.csv").write_text(",x,y\n0,1,3\n1,4,9\n2,2,5\n3,8,18\n")
    printed = run("fit", "frame.csv")
    assert "numbers the rows" in printed and "Var1" not in printed
    (tmp_path / "empty.csv").write_text("x,y,notes\n1,3,\n4,9,\n2,5,\n")
    assert "'notes' is empty" in run("fit", "empty.csv", status=2)


def test_repeated_options_add_up(run):
    (result,) = fits(run, HALD, "--x", "1", "--x", "2", "--exclude", "1", "--exclude", "3")
    assert len(result["b"]) == 3 and result["dropped"]["excluded"] == [1, 3]


def test_a_file_to_predict_for_that_could_mislead(run, tmp_path):
    (tmp_path / "new.csv").write_text("1,2\n,\n3,4\n")
    assert "the first is line 2" in run("fit", HALD, "--x", "1,2", "--predict", "new.csv")
    assert "needs a header" in run("fit", HALD, "--x", "2,1", "--predict", "new.csv", status=2)


def names_fitted(run, tmp_path, content, *arguments):
    (tmp_path / "data.csv").write_text(content, "utf-8")
    (fit,) = fits(run, "data.csv", *arguments)
    return [*fit["names"][1:], fit["response"]]


@pytest.mark.parametrize(
    "content",
    [
        "x,,y\n1,,3\n4,,9\n2,,5\n8,,18\n",
        "x,later,y\n1,,3\n4,,9\n2,,5\n8,,18\n",
        "x,y,,\n1,3,,7\n4,9,,\n2,5,,\n8,18,,\n",
        ",x,y\n7,1,3\n2,4,9\n30,2,5\n4,8,18\n",
        '"x" "y"\n"1" 1 3\n"2" 4 9\n"3" 2 5\n"4" 8 18\n',
    ],
)
def test_empty_columns_side_notes_and_indexes_are_not_fitted(run, tmp_path, content):
    assert names_fitted(run, tmp_path, content) == ["x", "y"]


@pytest.mark.parametrize("name", ["a", "c", "i", "Q", "poly2", "body mass", "产量"])
def test_a_model_may_be_one_column(run, tmp_path, name):
    content = f"{name},other,y\n1,5,3\n4,2,9\n2,7,5\n8,1,18\n3,3,6\n"
    assert names_fitted(run, tmp_path, content, "--model", name.lower()) == [name, "y"]


def test_a_formula_names_the_response(run):
    assert fits(run, HALD, "--model", "x1 ~ heat")[0]["response"] == "x1"
    assert "--y names another" in run("fit", HALD, "--model", "x1 ~ x2", "--y", "x3", status=2)


def test_a_column_named_like_a_model(run, tmp_path):
    (tmp_path / "data.csv").write_text("linear,y\n1,3\n4,9\n2,6\n")
    assert "the model or the column" in run("fit", "data.csv", "--model", "linear", status=2)
    assert len(fits(run, "data.csv", "--model", "`linear`")[0]["b"]) == 2


def test_standard_input_may_be_absent_or_in_any_encoding(run, monkeypatch):
    monkeypatch.setattr("sys.stdin", None)
    assert "no standard input" in run("verify", HALD, "-", status=2)
    for encoding in "utf-16", "gbk":
        piped = io.BytesIO(f"% 回归系数\r\n{COURSE}".encode(encoding))
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(piped, "utf-8"))
        assert "Match: 9 of 9" in run("verify", *GRID, "-", "--exclude", "1")


def test_messages_name_flags_and_no_function(run, tmp_path):
    (tmp_path / "marks.csv").write_text("1;1,234\n2;5,678\n3;6,789\n")
    assert "Pass --decimal '.' or --decimal ','" in run("fit", "marks.csv", status=2)
    (tmp_path / "years.csv").write_text("id,2019,2020\nA,1,3\nB,4,9\nC,2,6\n")
    assert "pass --header-lines 0." in run("fit", "years.csv")
    assert fits(run, "years.csv", "--header-lines", "0")[0]["observations"] == 4
    assert "fitlm" not in run("fit", HALD, "--model", "x9", status=2)
    (tmp_path / "twice.csv").write_text("a,b,y\n1,1,3\n4,4,9\n2,2,6\n5,5,9\n")
    printed = run("fit", "twice.csv")
    assert "warning: " in printed and "fitlm" not in printed


def test_years_along_a_row_are_a_variable(run, tmp_path):
    (tmp_path / "rows.csv").write_text("season,2019,2020,2021\nsales,1.5,2.5,3.5\n")
    assert_allclose(fits(run, "rows.csv", "--transpose")[0]["b"], [-2017.5, 1])


def test_a_polynomial_through_every_row_keeps_its_response(run, tmp_path):
    (tmp_path / "three.csv").write_text("temp,yld\n1,3\n2,5\n3,9\n")
    assert_allclose(fits(run, "three.csv", "--degree", "2")[0]["b"], [3, -1, 1])


def test_a_symbol_stands_for_the_only_predictor(run, tmp_path):
    (tmp_path / "three.csv").write_text("temp,yld\n1,3.1\n2,4.9\n3,7.2\n")
    (tmp_path / "paper.txt").write_text("yld = 0.967 + 2.05 T")
    assert "T is taken to be the only predictor" in run("verify", "three.csv", "paper.txt")


@pytest.mark.parametrize(("left", "status"), [("y1", 0), ("y", 0), ("y2", 2)])
@pytest.mark.parametrize(
    "form",
    [
        "{} = 1.133 + 1.914x",
        "Linear regression model:\n {} ~ 1 + x\nEstimated Coefficients:\n"
        "Estimate SE tStat pValue\n"
        "(Intercept) 1.1333 1.5229 0.74417 0.49811\nx 1.9143 0.39106 4.8952 0.008072\n"
        "Number of observations: 6, Error degrees of freedom: 4\nRoot Mean Squared Error: 1.64\n"
        "R-squared: 0.857, Adjusted R-Squared: 0.821\n"
        "F-statistic vs. constant model: 24, p-value = 0.00807",
    ],
)
def test_a_printout_of_another_column_is_refused(form, left, status, tmp_path):
    data = tmp_path / "two.csv"
    data.write_text("x,y1,y2\n1,3,9\n2,4,7\n3,8,8\n4,8,4\n5,13,3\n6,11,1\n")
    paste = tmp_path / "paste.txt"
    paste.write_text(form.format(left))
    assert main(["verify", str(data), str(paste), "--y", "y1", "--x", "x"]) == status
