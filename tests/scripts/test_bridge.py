"""The package's functions in scripts: MATLAB's sizes, models as functions, and fitted objects."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import curve_fit

import regress_compat
from regress_compat import ScriptError, run_script
from regress_compat._scripts.bridge import package_function

DATA = """
x = (1:8)'; z = [2 7 1 8 2 8 1 9]'; y = [2.9 5.2 6.8 9.4 10.7 13.5 14.6 17.8]';
X = [ones(8,1) x z]; model = @(b,x) b(1)*x.^b(2);
"""
x = np.arange(1.0, 9)
z = np.array([2.0, 7, 1, 8, 2, 8, 1, 9])
y = np.array([2.9, 5.2, 6.8, 9.4, 10.7, 13.5, 14.6, 17.8])
LINEAR = np.linalg.lstsq(np.column_stack([np.ones(8), x, z]), y)[0]
POWER = curve_fit(lambda x, a, b: a * x**b, x, y, [1, 1], xtol=1e-14, ftol=1e-14)[0]


def value_of(code, name="v"):
    return run_script(DATA + code)[name]


def test_every_function_is_found():
    functions = {name for name in dir(regress_compat) if name[0].islower()}
    assert {name for name in functions if not package_function(name)} == {"restore_result"}


@pytest.mark.parametrize(
    ("code", "size"),
    [
        ("v = regress(y, X);", (3, 1)),
        ("[~,v] = regress(y, X);", (3, 2)),
        ("[~,~,v] = regress(y, X);", (8, 1)),
        ("[~,~,~,~,v] = regress(y, X);", (1, 4)),
        ("v = polyfit(x, y, 2);", (1, 3)),
        ("[~,~,v] = polyfit(x', y', 2);", (2, 1)),
        ("v = polyval([1 2], x);", (8, 1)),
        ("v = polyval([1; 2], x');", (1, 8)),
        ("v = polyval(3, X);", (8, 3)),
        ("[p,S] = polyfit(x, y, 1); [~,v] = polyconf(p, x', S);", (1, 8)),
        ("v = nlinfit(x, y, model, [1 1]);", (1, 2)),
        ("v = nlinfit(x', y', model, [1; 1]);", (2, 1)),
        ("[~,~,v] = nlinfit(x', y', model, [1 1]);", (8, 2)),
        ("v = lsqcurvefit(model, [1; 1], x, y);", (2, 1)),
        ("[~,~,v] = lsqcurvefit(model, [1 1], x', y');", (1, 8)),
        ("v = lsqlin(X, y);", (3, 1)),
        ("v = robustfit(x', y');", (2, 1)),
        ("v = glmfit(x, y);", (2, 1)),
        ("v = ridge(y, [x z], [0 1 2]);", (2, 3)),
        ("[~,~,~,v] = stepwisefit([x z], y, 'display', 'off');", (1, 2)),
        ("s = regstats(y, [x z]); v = s.tstat.pval;", (3, 1)),
        ("m = fitlm([x z], y); v = m.Coefficients.Estimate;", (3, 1)),
        ("m = fitlm([x z], y); v = m.Residuals.Raw;", (8, 1)),
        ("m = fitlm([x z], y); v = predict(m, [1 2; 3 4; 5 6]);", (3, 1)),
        ("m = fitlm([x z], y); v = m.coefCI;", (3, 2)),
        ("m = fitlm([x z], y); v = ones(size(m.CoefficientNames));", (1, 3)),
        ("f = fit(x, y, 'poly1'); v = coeffvalues(f);", (1, 2)),
        ("f = fit(x, y, 'poly1'); v = f(1:5);", (5, 1)),
        ("f = fit(x, y, 'poly1'); v = feval(f, [1 2; 3 4]);", (4, 1)),
        ("f = fit([x z], y, 'poly11'); v = f([1 2 3; 4 5 6], ones(2,3));", (2, 3)),
        ("f = fit([x z], y, 'poly11'); v = f(x', z');", (1, 8)),
        ("f = fit([x z], y, 'poly11'); v = feval(f, [x z]);", (8, 1)),
        ("m = fitlm([x z], y); v = feval(m, x', 2);", (1, 8)),
        ("m = fitlm([x z], y); v = m.feval([x z]);", (8, 1)),
        ("m = fitnlm(x, y, model, [1 1]); v = feval(m, x');", (1, 8)),
        ("[~,~,v] = lsqnonlin(@(b) model(b, x') - y', [1; 1]);", (1, 8)),
        ("[b,r,J] = nlinfit(x, y, model, [1 1]); v = nlpredci(model, 1:5, b, r, J);", (1, 5)),
        ("[b,r,J] = nlinfit(x', y', model, [1 1]); [~,v] = nlpredci(model, x', b, r, J);", (1, 8)),
        ("[~,~,v] = lsqnonlin(@(b) model(b, x) - y, [1 1]);", (8, 1)),
        ("[b,r,J] = nlinfit(x', y', model, [1 1]); [~,v] = nlpredci(model, x, b, r, J);", (8, 1)),
        ("f = fit([x z], y, 'poly11'); v = f(x', z');", (1, 8)),
        ("f = fit([x z], y, 'poly11'); v = feval(f, x', 2);", (1, 8)),
        ("v = tinv(0.975, [3; 4]);", (2, 1)),
    ],
)
def test_outputs_have_matlabs_size(code, size):
    assert value_of(code).shape == size


@pytest.mark.parametrize(
    "code",
    [
        "v = regress(y, X);",
        "m = LinearModel.fit([x z], y); v = m.Coefficients.Estimate;",
        "m = fitlm(table(x, z, y), 'y ~ x + z'); v = m.Coefficients{:,1};",
        "m = fitlm([x z; 9 9], [y; 99], 'Exclude', 9); v = m.Coefficients.Estimate;",
        'm = fitlm([x z], y, VarNames=["a" "b" "c"]); v = m.Coefficients.Estimate;',
        "m = fitlm(x, y); m = fitlm([x z], y, 'y ~ x1').addTerms('x2'); v = m.Coefficients.(1);",
        "v = lsqnonlin(@(b) X*b - y, zeros(3,1));",
        "v = lsqnonlin(@(b) b*X' - y', zeros(1,3));",
        "v = lsqnonlin(@(b) deal(X*b - y, X), zeros(3,1), [], [], optimset('Jacobian', 'on'));",
        "v = nlinfit(X, y, @(b,X) X*b, [1; 1; 1]);",
        "v = lsqcurvefit(@(b,c) b(1) + b(2)*c{1} + b(3)*c{2}, [1 1 1], {x, z}, y);",
        "s.c = {X, y}; v = lsqnonlin(@(b,s) s.c{1}*b - s.c{2}, [1; 1; 1], [], [], [], s);",
    ],
)
def test_each_form_of_a_linear_fit(code):
    assert_allclose(value_of(code).ravel(), LINEAR, rtol=1e-6)


@pytest.mark.parametrize(
    "code",
    [
        "v = nlinfit(x, y, model, [1 1]);",
        "v = nlinfit(x, y, 'curve', [1 1]);\nfunction y = curve(b, x)\ny = b(1)*x.^b(2);\nend",
        "v = nlinfit(x, y, inline('b(1)*x.^b(2)', 'b', 'x'), [1 1]);",
        "o = statset('nlinfit'); o.MaxIter = 500; v = nlinfit(x, y, model, [1 1], o);",
        "v = nlinfit(x, y, model, [1 1], struct('MaxIter', 500));",
        "v = lsqcurvefit(@(b,x,k) b(1)*x.^(k*b(2)), [1 1], x, y, [], [], [], 1);",
        "m = fitnlm(table(x, y), model, [1 1]); v = m.Coefficients.Estimate;",
        "f = fit(x, y, fittype(@(a,c,x) a*x.^c), 'StartPoint', [1 1]); v = [f.a f.c];",
    ],
)
def test_each_form_of_a_model(code):
    assert_allclose(value_of(code).ravel(), POWER, rtol=1e-4)


def test_a_formula_is_text_and_its_terms_a_matrix():
    workspace = run_script(DATA + "f = fitlm([x z], y).Formula; text = char(f); terms = f.Terms;")
    assert workspace.text == "y ~ 1 + x1 + x2"
    assert workspace.terms.tolist() == [[0, 0, 0], [1, 0, 0], [0, 1, 0]]


def test_advice_is_in_a_scripts_terms(capsys):
    run_script(DATA + "polyfit(x + 2000, y, 6);")
    assert "centre and scale x with 3 outputs of polyfit." in capsys.readouterr().err
    with pytest.raises(ScriptError) as caught:
        run_script(DATA + "[v, delta] = polyval([1 2], x, y);")
    assert caught.value.reason.endswith("from [p, S] = polyfit(x, y, n), but it is an array.")


def test_statset_and_optimset_give_structs():
    workspace = run_script(
        DATA
        + """
        y(4) = 30; o = statset('nlinfit'); o.Robust = 'on'; o.WgtFun = "cauchy";
        changed = nlinfit(x, y, model, [1 1], o);
        named = nlinfit(x, y, model, [1 1], statset('RobustWgtFun', 'cauchy'));
        p = optimset('Maxfun', 900, 'LargeScale', 'off'); p.Display = "off"; p.Jacobian = 'on';
        v = lsqnonlin(@(b) deal(X*b - y, X), zeros(3,1), [], [], p) - X\\y;
        w = nlinfit(X, y, @(b,X) X*b, ones(3,1), p) - X\\y;
        facts = [isstruct(o), isfield(p, 'TolX'), isempty(p.TolX), numel(fieldnames(o)), ...
            p.MaxFunEvals, optimget(p, 'MaxFunEvals'), statget(o, 'TolBnd', 7), ...
            isstruct(optimoptions('lsqnonlin'))];
        """
    )
    assert_allclose(workspace.changed, workspace.named)
    assert_allclose(workspace.changed[0], POWER, 0.2)
    assert_allclose([workspace.v, workspace.w], 0, atol=1e-6)
    assert workspace.facts.tolist() == [[1, 1, 1, 20, 900, 900, 7, 0]]


def test_options_are_copied():
    code = "a = statset('MaxIter', 5); b = a; b.MaxIter = 9; v = [a.MaxIter b.MaxIter];"
    assert value_of(code).tolist() == [[5, 9]]


@pytest.mark.filterwarnings("ignore")
def test_a_struct_keeps_its_digits_until_it_is_changed():
    """On years, the triangle R alone has lost the digits of a cubic's bounds."""
    code = """
    [p,S] = polyfit(x + 2000, y, 3); [~,far] = polyval(p, 2004, S);
    [q,T] = polyfit(x, y, 3); [~,near] = polyval(q, 4, T);
    T.normr = 2 * T.normr; [~,doubled] = polyval(q, 4, T);
    """
    workspace = run_script(DATA + code)
    assert workspace.far == pytest.approx(workspace.near, rel=1e-8)
    assert workspace.doubled == pytest.approx(2 * workspace.near, rel=1e-8)


def test_a_curve_shows_under_its_own_name(capsys):
    run_script(DATA + "growth = fit(x, y, 'poly1')")
    assert "     Linear model Poly1:\n     growth(x) = p1*x + p2\n" in capsys.readouterr().out


@pytest.mark.parametrize(
    "code",
    [
        "m = fitlm(x, y); m.('_finished')",
        "m = fitlm(x, y); m.('__class__')",
        "o = optimoptions('lsqlin'); o.build",
        "o = optimoptions('lsqlin'); o.given",
        "o = optimoptions('lsqlin'); o.('__dict__')",
        "f = fittype('exp1'); f.('_equation')",
        "LinearModel.mro()",
        "restore_result(2, 1, 1)",
    ],
)
def test_pythons_attributes_are_out_of_reach(code):
    with pytest.raises(ScriptError, match=r"no property|not a variable|field name"):
        run_script(DATA + code)


def test_an_error_in_a_model_names_its_own_line():
    with pytest.raises(ScriptError) as raised:
        run_script("nlinfit(1:3, 1:3, @curve, 1)\nfunction y = curve(b, x)\ny = b(2)*x;\nend")
    assert raised.value.line == 3


def test_the_library_takes_fits_from_python(capsys):
    line = regress_compat.fit([1, 2, 3], [1, 3, 5], "poly1", nargout=1)
    assert regress_compat.matlab.fzero(line, 2) == pytest.approx(0.5)
    regress_compat.matlab.display(regress_compat.fitlm(x, y), "mdl")
    assert capsys.readouterr().out.startswith("\nmdl = \n\n\nLinear regression model:")


@pytest.mark.parametrize("function", ["polyval", "polyconf"])
def test_a_third_argument_that_is_no_struct_is_ignored(function, capsys):
    assert value_of(f"v = {function}([2 1], 3, 5);") == 7
    assert "S is not the struct from polyfit, so it is ignored." in capsys.readouterr().err


@pytest.mark.parametrize(
    "call",
    [
        "lsqcurvefit(@(b,x) b(1) + b(2){}x, [1 1], x, y)",
        "nlinfit(x, y, @(b,x) b(1) + b(2){}x, [1 1])",
        "coeffvalues(fit(x, y, @(a,b,x) a + b{}x, 'StartPoint', [1 1]))",
    ],
)
def test_a_missing_dot_in_a_model_is_refused(call):
    script = f"x = (1:6)'; y = 2 + 6./x; row = 1/x; b = {call};"
    assert np.ravel(run_script(script.format("./")).b) == pytest.approx([2, 6])
    with pytest.raises(ScriptError, match=r"write \./"):
        run_script(script.format("/"))
