"""Holding a script to a pasted session."""

import pytest
from data import ROOT

from regress_compat import InputError, ScriptError, run_script, verify_script
from regress_compat._cli.main import main

DATA = "x = (1:6)'; y = [3 4 8 8 13 11]';\n"
GRID = ROOT / "examples" / "grid.m"
PUBLISHED = ROOT / "examples" / "grid-published.txt"


def labels(result):
    return [difference.label for difference in result.differences]


def test_the_course_prints_the_published_figures(capsys):
    assert main(["verify", str(GRID), str(PUBLISHED)]) == 0
    assert capsys.readouterr().out == "Match: 38 of 38 printed numbers agree.\n"


@pytest.mark.parametrize("right", ["110.29651", "0.12463", "5861.51944", "140.8238", "0.0410"])
def test_any_wrong_digit_is_found(right):
    wrong = right[:-1] + str((int(right[-1]) + 2) % 10)
    result = verify_script(GRID, PUBLISHED.read_text().replace(right, wrong))
    assert [each.printed.text for each in result.differences] == [wrong]


def test_a_name_goes_with_its_showings_in_order():
    script = "for k = 1:3\n s = k / 7\nend"
    assert verify_script(script, "s = 0.1429 s = 0.2857 s = 0.4286").compared == 3
    assert verify_script(script, "s = 0.1429\ns = 0.4286")
    assert labels(verify_script(script, "s = 0.1429\ns = 0.2858\ns = 0.4286")) == ["s at line 2"]
    assert not verify_script(script, "s = 0.2857\ns = 0.1429")


def test_more_digits_than_the_script_shows():
    assert verify_script("a = 1/3", "a =\n   0.333333333333333")
    assert not verify_script("a = 1/3", "a =\n   0.333300000000000")
    assert verify_script("disp([1 2]/3)", "0.333333333333333   0.666666666666667")
    assert not verify_script("disp([1 2]/3)", "0.333300000000000   0.666700000000000")


def test_what_the_user_asked_to_see_afterwards():
    script = DATA + "[p,S] = polyfit(x, y, 1);"
    assert verify_script(script, ">> p\np =\n 1.9143 1.1333\n>> S.normr\nans =\n 3.2718")
    assert labels(verify_script(script, ">> p(2)\nans =\n 1.9143")) == ["p(2)"]


def test_structs_models_and_tables():
    script = DATA + "[p,S] = polyfit(x, y, 1)\nf = fit(x, y, 'poly1')\nT = table(x(1:2), y(1:2)/8)"
    printed = """
    S =
      struct with fields:
            R: [2×2 double]
           df: 4
        normr: 3.2718
    f =
         Linear model Poly1:
         f(x) = p1*x + p2
         Coefficients (with 95% confidence bounds):
           p1 =       1.914  (0.8285, 3)
           p2 =       1.133  (-3.095, 5.362)
    T =
      2×2 table
        Var1    Var2
        ____    _____
         1      0.375
         2        0.5
    """
    assert verify_script(script, printed).compared == 12
    assert verify_script(script, printed)
    for right, wrong in [("3.2718", "3.2719"), ("5.362", "5.363"), ("0.375", "0.376")]:
        assert len(verify_script(script, printed.replace(right, wrong)).differences) == 1


def test_text_and_bare_numbers():
    script = (
        "b = [1.5; 2.5]\ndisp([3.25 4.25])\nfprintf('斜率为%.2f, y=%.1f%+.1fx\\n', 1.234, 2, -3)"
    )
    printed = "b =\n 1.5000\n 2.5000\n\n 3.2500 4.2500\n斜率为1.23, y=2.0-3.0x\n"
    assert verify_script(script, printed).compared == 7
    assert verify_script(script, printed)
    for right, wrong in [("4.25", "4.26"), ("1.23", "1.24"), ("-3.0", "+3.0")]:
        assert len(verify_script(script, printed.replace(right, wrong)).differences) == 1


def test_a_variable_that_the_script_lacks_is_no_match():
    result = verify_script("a = 1.5", "a = 1.5000\nq = 2.5000")
    assert not result
    assert "no such variable" in result.misfits[0]
    assert not verify_script("a = [1.5 2.5]", "a = 1.5000")
    assert not verify_script("a = 1.5", "a = 1.5000 2.5000")


def test_nothing_to_compare_is_an_error():
    with pytest.raises(InputError, match="no numbers"):
        verify_script("a = 1", "hello")
    with pytest.raises(InputError, match="nothing that can be compared"):
        verify_script("a = 1;", "1.5 2.5")
    with pytest.raises(ScriptError):
        verify_script("a = b", "a = 1")


def test_it_changes_no_file_and_prints_nothing(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "kept.txt").write_text("1\n")
    script = tmp_path / "writes.m"
    script.write_text("writematrix(2.5, 'kept.txt'); save new.mat\na = load('kept.txt')")
    assert verify_script(script, "a = 2.5000")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["kept.txt", "writes.m"]
    assert (tmp_path / "kept.txt").read_text() == "1\n"
    assert capsys.readouterr().out == ""


def test_exit_status(tmp_path, capsys):
    script = tmp_path / "a.m"
    script.write_text("a = 1/3")
    printed = tmp_path / "printed.txt"
    printed.write_text("a = 0.3334")
    assert main(["verify", str(script), str(printed)]) == 1
    assert main(["verify", str(script), str(printed), "--degree", "2"]) == 2
    assert "--degree is for a data file" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("script", "printed", "right", "wrong"),
    [
        ("fprintf('y = %.2f + %.2f*x\\n', 1, 2.5)", "y = 1.00 + 2.50*x", "+", "-"),
        ("fprintf('y = %.2f + %.2f*x\\n', 1, -2.5)", "y = 1.00 - 2.50*x", "-", "+"),
        (
            "fprintf('系数为 %.1f\\n', [1.5 2.5])",
            "系数为 1.5\n系数为 2.5",
            "1.5",
            "2.5\n系数为 1.5",
        ),
        ("fprintf('系数为 %.2f\\n', 1.25)", "系数为 1. 25", "25", "26"),
        ("q = sprintf('R2=%.4f', 2/3)", "q =\n\n    'R2=0.6667'", "67", "68"),
        ("c = {'a', 1/3}", "c =\n  1×2 cell 数组\n    {'a'}    {[0.3333]}", "33]", "34]"),
        ("w = [1.5+2.5i; 0.5-1i]", "w =\n 1.5000 + 2.5000i\n 0.5000 - 1.0000i", "-", "+"),
        ("u = [1.5; 2.5]; disp(table(u))", "  u\n  ___\n\n  1.5\n  2.5", "2.5", "2.6"),
        ("q = sprintf('R2=%.4f', 2/3)", "q =\n\nR2=0.6667", "67", "68"),
        ("c = {'a', 1/3}", "c =\n    'a'    [0.3333]", "33]", "34]"),
        ("s.v = 1/4, s.v = 1/8; disp(s)", "s =\n v: 0.2500\n\n v: 0.1250", "0.25", "0.26"),
        ("tic; a = 1/4\ntoc", "a = 0.2500\nElapsed time is 7.123456 seconds.", "25", "26"),
        ("tic; a = 1/4\ntoc", "a = 0.2500\n历时 7.123456 秒。", "25", "26"),
        ("b = [1; 2]/4, c = [1 2; 3 4]/8", "b =   c =\n.25 .125 .25\n.5 .375 .5", "375", "376"),
    ],
)
def test_each_form_is_compared(script, printed, right, wrong):
    result = verify_script(script, printed)
    assert result
    assert not result.skipped
    assert verify_script(script, printed.replace(right, wrong)).differences


def test_variables_side_by_side_must_fit_together():
    result = verify_script("b = [1.5; 2.5], c = 3.5", "b =  c =\n1.5 3.5\n2.5 3.5")
    assert "side by side" in result.misfits[0]


def test_what_cannot_be_compared_is_listed():
    printed = "a = 0.2500\nb = [1 3];\n>> a*2\nans = 0.5000"
    result = verify_script("a = 1/4; b = [1 2];", printed)
    assert result
    assert result.skipped == ["ans at line 4", "b (it has a semicolon)"]


def test_a_table_from_a_book():
    printed = "b = 1.5000\nβ0 1.5 [1.25, 1.75]"
    assert verify_script("b = 1.5", printed).skipped == ["β0 at line 2", "bint(1,:) at line 2"]
    assert verify_script("b = 1.5, bint = [1.25 1.75]", printed)
    assert not verify_script("b = 1.5, bint = [1.25 1.85]", printed)


def test_a_tiny_value_is_not_shown_as_zero():
    assert "7.25e-10" in str(verify_script("c = 7.25e-10", "c = 0"))


LINE = DATA + "[B, ci] = regress(y, [ones(6, 1) x])\n"
COEFFICIENTS = "B =\n 1.1333\n 1.9143\n"


@pytest.mark.parametrize(
    ("script", "matlabs", "kind", "value"),
    [
        (LINE, LINE.replace("x])", "x], 0.1)"), "alpha", 0.1),
        (LINE, LINE.replace("[B", "x(2) = []; y(2) = [];\n[B").replace("s(6", "s(5"), "row", 2),
        (LINE, LINE.replace("ones(6, 1) x", "x ones(6, 1)"), "ones", "last"),
        (
            DATA + "m = fitlm(x, y)",
            DATA + "m = fitlm(x, y, 'RobustOpts', 'on')",
            "robust",
            "bisquare",
        ),
        (DATA + "disp(polyfit(x, y, 1))", DATA + "disp(polyfit(x(2:6), y(2:6), 1))", "row", 1),
    ],
)
def test_the_cause_is_found_in_the_fit(script, matlabs, kind, value, capsys):
    run_script(matlabs)
    (cause,) = verify_script(script, capsys.readouterr().out).causes
    assert (cause.kind, cause.value) == (kind, value)
    assert cause.description.endswith("at line 2.")


def test_a_cause_is_found_for_a_model_in_a_local_function():
    script = """
    x = 2:16;
    y = [6.42 8.2 9.58 9.5 9.7 10 9.93 9.99 10.49 10.59 10.6 10.8 10.6 10.9 10.76];
    b = lsqcurvefit(@volume, [8 2], x, y)
    function y = volume(b, x)
        y = b(1) * exp(b(2) ./ x);
    end"""
    assert verify_script(script, "b = 11.6036 -1.0640").causes[0].kind == "stopped short"


def test_differences_beyond_the_fit_are_not_claimed():
    script = DATA + "p = polyfit(x, y, 1), next = polyval(p, 7)"
    result = verify_script(script, "p = 2.4000 0.0000\nnext = 16.8000")
    assert result.causes[0].value == 6
    assert "not run again" in result.notes[0]


def test_slips_in_the_print_need_no_fit():
    assert verify_script("a = 1/7", "a = 0.1249").causes[0].kind == "typo"
    assert verify_script("a = [1 2 3]/7", "a = 0.1429 0.2857").causes[0].kind == "incomplete"
    assert "random numbers" in verify_script("a = rand(1, 2)", "a = 0.1576 0.9706").notes[0]


@pytest.mark.parametrize(
    ("words", "right", "wrong"),
    [
        ("所以 y = 1.133 + 1.914x", "1.914", "1.194"),
        ("β0 = 1.133, β1 = 1.914", "1.133", "1.733"),
        ("R2 = 0.8570, F = 23.9626", "0.8570", "0.9570"),
        ("The statistics are\n 0.8570 23.9626 0.0081 2.6762", "23.9", "28.9"),
    ],
)
def test_what_a_book_says_of_the_fit_is_compared(words, right, wrong):
    script = LINE + "q = polyfit(y, x, 1);"
    result = verify_script(script, COEFFICIENTS + words)
    assert str(result).startswith("Match")
    result = verify_script(script, COEFFICIENTS + words.replace(right, wrong))
    assert [each.printed.text[: len(wrong)] for each in result.differences] == [wrong]


def test_an_equation_of_something_else_makes_the_match_partial():
    result = verify_script(LINE, COEFFICIENTS + "y = 7.25 + 0.35x")
    assert str(result).startswith("Partial match")
    assert result.skipped == ["y = 7.25 + 0.35x"]


def test_the_scripts_own_data_in_the_paste_are_passed_over():
    assert str(verify_script(LINE, LINE + COEFFICIENTS)).startswith("Match")
    assert verify_script(LINE, LINE.replace("13", "18") + COEFFICIENTS).skipped


def test_a_paste_from_a_book_is_read_again():
    assert verify_script(LINE, "B =\n 1,1333\n第5章 回归分析 123\n 1,9143").compared == 2


def test_a_pasted_listing_is_told_from_output_that_looks_like_it():
    script = "n = 2; k = 1:3;\nA = [1.5 2.5\n3.5 4.5\n5.5 6.5]\nc = 0.25"
    printed = script.replace(" = ", "=") + "\nA =\n1.5 2.5\n3.5 4.5\n5.5 6.5"
    assert str(verify_script(script, printed)) == "Match: 7 of 7 printed numbers agree."
    assert not verify_script(script, printed.removesuffix("5") + "6")


@pytest.mark.parametrize(
    ("verdicts", "is_right"),
    [
        ("上升\nx1 is significant", True),
        ("下降\nx1 is significant", False),
        ("上升\nx1 is not significant", False),
    ],
)
def test_the_verdict_of_another_branch_is_a_mismatch(verdicts, is_right):
    script = """
        p = polyfit(1:6, [3 4 8 8 13 11], 1);
        if p(1) > 0, disp('上升'), else, disp('下降'), end
        if p(1) > 1, fprintf('x%d is significant\\n', 1)
        else, fprintf('x%d is not significant\\n', 1), end
        fprintf('slope %.2f\\n', p(1))
    """
    assert bool(verify_script(script, f"{verdicts}\nslope 1.91")) == is_right


@pytest.mark.parametrize("shown", ["T = table(x, y)", "f = fit(x, y, 'poly1')"])
def test_bare_numbers_after_a_display_are_no_part_of_it(shown, capsys):
    script = f"x = (1:4)'; y = [3 4 8 8]';\n{shown}\nfprintf('%d %.2f\\n', 2020, 1.25)"
    run_script(script)
    printed = capsys.readouterr().out
    assert verify_script(script, printed)
    assert len(verify_script(script, printed.replace("1.25", "1.75")).differences) == 1


NAMED = """city = {'Rome'; 'Oslo'; 'Rome'; 'Oslo'}; a = [1; 2; 4; 7]; b = [3; 5; 4; 9];
T = table(city, a, b)
best = city{2}
fprintf('Best city: %s, with %.1f\\n', city{2}, 1.5); fprintf('x%d is removed\\n', 3)
m = fitlm(T)"""


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("{'Rome'}", "{'Oslo'}"),
        ("a    b", "b    a"),
        ("    'Oslo'", "    'Rome'"),
        ("city: Oslo", "city: Rome"),
        ("x3 is", "x2 is"),
        ("city_Oslo", "city_Rome"),
    ],
)
def test_names_in_a_paste_are_compared(right, wrong, capsys):
    run_script(NAMED)
    printed = capsys.readouterr().out
    assert verify_script(NAMED, printed)
    assert not verify_script(NAMED, printed.replace(right, wrong, 1))


@pytest.mark.parametrize("wrong", ["Adding x2", "Removing x1"])
def test_a_step_that_the_run_did_not_take(wrong, capsys):
    script = "X = [1:8; 3 1 4 1 5 9 2 6]'; y = [3 4 8 8 13 11 16 17]'; m = stepwiselm(X, y); n = 8"
    run_script(script)
    printed = capsys.readouterr().out
    assert verify_script(script, printed)
    assert not verify_script(script, printed.replace("Adding x1", wrong))


CITIES = "c = categorical({'Rome'; 'Oslo'; 'New York'}); v = [1.5; 2.5; 3.5];"
FIT = "a = (1:6)'; b = [3 1 4 1 5 9]'; y = [2 3 5 4 7 11]'; m = fitlm(table(a, b, y));"


@pytest.mark.parametrize(
    ("script", "first", "second"),
    [
        (f"{FIT} m.Coefficients", " a ", " b "),
        (f"{FIT} tests = anova(m)", " a ", " b "),
        ("T = table([1; 2], [3.5; 4], 'RowNames', {'Rome', 'Oslo'})", "Rome", "Oslo"),
        (f"{CITIES} T = table(c, v)", "Rome", "Oslo"),
        (f"{CITIES} T = table(v, c)", "Oslo", "New York"),
        (f"{CITIES} s.best = c(1); s.worst = c(2); s.v = 3.5", "Rome", "Oslo"),
        (f"{CITIES} v, best = c(1), worst = c(2)", "Rome", "Oslo"),
        (f"{CITIES} T = table(v, v > 2)", "true", "false"),
    ],
)
def test_names_that_are_shown_without_quotes_keep_their_places(script, first, second, capsys):
    run_script(script)
    printed = capsys.readouterr().out
    swapped = printed.replace(first, "\0").replace(second, first).replace("\0", second)
    assert verify_script(script, printed)
    assert verify_script(script, swapped).misfits


@pytest.mark.parametrize(
    ("script", "right", "wrong"),
    [
        ("mape = 4.44", "mape = 4.44%", "mape = 9.99%"),
        ("mape = -0.0444", "mape: -4.44%", "mape: 4.44%"),
        ("k = find([1 5] > 9)", "k =\n []", "k =\n 2"),
        ("k = find([1 5] > 9)", "k =\n Empty matrix: 1-by-0", "k =\n 2"),
        ("k = find([1 5] > 3)", "k =\n 2", "k =\n []"),
        ("k = find([1; 5; 2; 7] > 3)", "k =\n 2\n 4", "k =\n 2\n 3\n 4"),
        ("k = find([1; 5] > 3)", "k =\n 2", "k =\n 1\n 2\n 3\n 2"),
        ("best = 'B'", "best =\n\nB", "best =\n\nC"),
        ("best = 'B'", "best = 'B'", "best = 'C'"),
        ("fprintf('at %.2f\\n', (1:3) / 7)", "at 0.14\nat 0.43", "at 0.43\nat 0.43"),
        ("z = roots([1 2 5])", "z =\n -1 + 2i\n -1 - 2i", "z =\n -1 - 2i\n -1 - 2i"),
    ],
)
def test_a_right_number_does_not_carry_a_wrong_part(script, right, wrong):
    result = verify_script(f"{script}\na = 1.5", f"{right}\na =\n 1.5000")
    assert result and not result.skipped
    assert not verify_script(f"{script}\na = 1.5", f"{wrong}\na =\n 1.5000")


@pytest.mark.parametrize("line", ["Max error = 9.99%", "最大误差：10%", "It is off by 9.99%."])
def test_a_percentage_that_is_not_compared_is_listed(line):
    result = verify_script("a = 1.5", f"a = 1.5000\n{line}\nwith 95% confidence")
    assert result and len(result.skipped) == 1


def test_rows_of_another_length_get_a_note():
    result = verify_script("A = [1 2 3; 4 5 6]", "A =\n 1 2\n 3 4\n 5 6")
    assert "A is 2 × 3, but is printed with 2 numbers in its first line" in result.notes[0]


@pytest.mark.parametrize(
    ("model", "right", "wrong"),
    [
        ("'y ~ a + b'", "1 + a + b", "1 + a + b^2"),
        ("'y ~ a + b'", "1 + a + b", "1 + a + log(b)"),
        ("'y ~ a + b'", "1 + a + b", "1 + a + c"),
        ("'y ~ a + b'", "1 + a + b", "a + b"),
        ("'y ~ a - 1'", "~ a", "~ 1 + a"),
        ("'y ~ a'", "y ~", "b ~"),
        ("'y ~ a + b^2'", "b + b^2", "b + b^3"),
        ("'y ~ a + b^2'", "b + b^2", "b + a^2"),
    ],
)
@pytest.mark.parametrize("ending", ["", "; disp(m); disp(1.25)"])
def test_the_formula_of_a_display_suits_its_rows(model, right, wrong, ending, capsys):
    script = f"{FIT} m = fitlm(table(a, b, y), {model}){ending}"
    run_script(script)
    printed = capsys.readouterr().out
    assert verify_script(script, printed)
    assert verify_script(script, printed.replace(right, wrong, 1)).misfits


def test_the_initial_columns_of_a_search(capsys):
    script = f"{FIT} stepwisefit([a b], y);"
    run_script(script)
    printed = capsys.readouterr().out
    assert verify_script(script, printed)
    assert verify_script(script, printed.replace("none", "1 2")).misfits


def test_a_percentage_beside_sentences_is_listed():
    result = verify_script("fprintf('slope %.2f\\n', 2.5)", "slope 2.50\nMAPE 9.99%")
    assert result.skipped == ["9.99% at line 2"]


def test_the_last_pass_of_a_loop_pasted_twice_gets_a_note():
    result = verify_script("for k = 1:2, p = k / 4, end", "p = 0.5000\np = 0.5000")
    assert "after the last time" in result.notes[0]


@pytest.mark.parametrize(
    "fits",
    [
        "regress(sales, [x.^0 x]); regress(cost, [x.^0 x]);",
        "polyfit(x, sales, 1); polyfit(x, cost, 1);",
        "T = table(x, sales, cost); fitlm(T, 'sales ~ x'); fitlm(T, 'cost ~ x');",
    ],
)
def test_an_equation_is_of_the_response_that_it_names(fits):
    script = f"x = (1:6)'; sales = [3 4 8 8 13 11]'; cost = [9 7 8 4 3 1]'; {fits}"
    printed = "{} = 1.133 + 1.914x\n{} = 10.933 - 1.600x"
    for names in ("sales", "cost"), ("y", "y"):
        result = verify_script(script, printed.format(*names))
        assert result and result.compared == 4
    assert len(verify_script(script, printed.format("cost", "sales")).misfits) == 2


@pytest.mark.parametrize(
    "shown",
    [
        "disp(sprintf('Best model: %s', names{1}))",
        "message = ['Best model: ' names{1}]; disp(message)",
        "disp(strcat('Best model:', names{1}))",
        "disp(names{1})",
        "if 1 > 0, word = 'linear'; else, word = 'cubic'; end; disp(word)",
    ],
)
def test_a_name_that_reaches_disp_indirectly(shown, capsys):
    script = f"names = {{'linear', 'cubic'}}; a = 1.5\n{shown}"
    run_script(script)
    printed = capsys.readouterr().out
    assert verify_script(script, printed)
    assert verify_script(script, printed.replace("linear", "cubic")).misfits


@pytest.mark.parametrize(
    ("ending", "is_right"),
    [
        (" + 1.9143x, R2 = 0.857, n = 6, p < 0.05", True),
        (" + 1.9143x, R2 = 0.875", False),
        (" + 1.9143x, p > 0.05", False),
        (" + 1.9143x^2", False),
        (" + 1.9143x + 0.5x^2", False),
    ],
)
def test_an_equation_with_a_right_figure_is_held_to_the_fit(ending, is_right):
    result = verify_script(f"{DATA}polyfit(x, y, 1); a = 1.5", f"a = 1.5\ny = 1.1333{ending}")
    assert bool(result) == is_right
    assert "no such variable" not in str(result)
