"""What the plain forms look like, and that they hold for other data."""

import ast

import numpy as np
import pytest
from scipy.io import savemat

import regress_compat

DATA = "A = load('data.txt'); x = A(:,1); y = A(:,2); n = length(x);\n"
ROWS = np.array([[1, 2.5, 3], [2, 4.5, 1], [3, 5, 4], [4, 8.5, 2], [5, 9, 7]])


def save(rows):
    np.savetxt("data.txt", rows)


def test_the_standard(here):
    save(ROWS)
    code = here.translated(
        "% Sales against price\n"
        "data = load('data.txt');\n"
        "price = data(2:end,1);  sales = data(2:end,end);\n"
        "X = [ones(length(price),1) price price.^2];\n"
        "[b,bint,r,rint] = regress(sales,X);\n"
        "odd = find(rint(:,1) > 0);      % unusually good weeks\n"
        "best = -b(2)/(2*b(3));\n"
        "fprintf('Best price %.2f, in %d weeks\\n', best, numel(price))\n"
        "plot(price, sales, 'o', price, X*b, 'r-'), xlabel('Price')\n"
    )
    assert code.splitlines() == [
        "import matplotlib.pyplot as plt",
        "import numpy as np",
        "from regress_compat import load, regress",
        "",
        "# Sales against price",
        'data = load("data.txt")',
        "price = data[1:, 0]",
        "sales = data[1:, -1]",
        "X = np.column_stack([np.ones(len(price)), price, price**2])",
        "b, bint, r, rint = regress(sales, X, nargout=4)",
        "odd = np.flatnonzero(rint[:, 0] > 0) + 1  # unusually good weeks",
        "best = -b[1] / (2 * b[2])",
        'print(f"Best price {best:.2f}, in {price.size} weeks")',
        'plt.plot(price, sales, "o", price, X @ b, "r-")',
        'plt.xlabel("Price")',
        "plt.show()",
    ]


@pytest.mark.parametrize(
    ("script", "line"),
    [
        ("z = x(end-2:end);", "z = x[-3:]"),
        ("for k = 2:n, d = x(k) - x(k-1); end", "    d = x[k - 1] - x[k - 2]"),
        ("for k = 1:n, z(k) = x(k)^2; end", "z = np.zeros(n)"),
        ("r = x'; z = r(1:end) * r(:);", "z = r @ r"),
        ("f(1) = n; f(2) = 2 * n;", "f = np.zeros(2)"),
        ("z = x' * y;", "z = x @ y"),
        ("Z = A ./ x;", "Z = A / x[:, None]"),
        ("z = std(A);", "z = std(A)"),
        ("z = A(y > 3, :);", "z = A[y > 3, :]"),
        ("z = x; z(1) = 0;", "z = x.copy()"),
        ("z = x;", "z = x"),
        ("z = sqrt(sum(x.^2));", "z = np.sqrt(np.sum(x**2))"),
        ("z = log(x);", "z = np.emath.log(x)"),
        ("b = A \\ y;", "b = mldivide(A, y)"),
        ("f = @(t) 2 * t; z = f(x);", "def f(t):"),
        ("f = @(t) exp(t - 1) / 2; z = f(x); w = f(3);", "    return np.exp(t - 1) / 2"),
        ("z = g(x) + g(2);\nfunction y = g(t)\ny = 1 + sin(t);\nend", "    y = 1 + np.sin(t)"),
        ("z = randn(size(x));", "z = matlab.randn(len(x), 1)"),
        ("z = sum(A, 'all');", "z = np.sum(A)"),
        ("for k = 1:n, if k > 9, z(k) = 1; else, z(k) = 0; end, end", "        z[k - 1] = 1"),
        ("z = x(2:length(x)) - x(1:length(x)-1);", "z = x[1:] - x[:-1]"),
        ("lambda = 1;", "lambda_ = 1"),
        ("disp(['n = ' num2str(n)])", 'print(f"n = {n}")'),
        ("%% 拟合\nz = 1;", "# %% 拟合"),
        ("if n > 99, z = 1; end", "    # Not checked: the run did not enter this block."),
        ("z(1) = 1; for k = 1:n, z(k+1) = z(k) + y(k); end", "z = np.zeros(n + 1)"),
        ("for i = 1:n, for j = 1:3, Z(i,j) = i / j; end, end", "Z = np.zeros((n, 3))"),
        ("for k = 1:n, z(k) = log(y(k)); end", "    z = np.append(z, np.emath.log(y[k - 1]))"),
        ("Z(1,:) = x; Z(2,:) = y; Z(3,:) = x;", "Z = np.vstack([Z, x])"),
        ("Z = x; Z(:,2) = y;", "Z = np.column_stack([Z, y])"),
        ("[y, order] = sort(y);", 'order = np.argsort(y, kind="stable") + 1'),
        ("[top, k] = max(y);", "k = np.argmax(y == np.nanmax(y)) + 1"),
        ("[r, c] = size(y);", "r = len(y)"),
        ("R = corrcoef(A);", "R = corrcoef(A, nargout=1)"),
        ("T = table(x, y); m = fitlm(T);", 'T = Table({"x": x, "y": y})'),
        ("m = fitlm(x, y)", r'print(f"\nm = \n\n\n{m}")'),
        ("format compact; m = fitlm(x, y)", 'matlab.display(m, "m")'),
        ("h = plot(x, y); h.LineWidth = 2;", "h.LineWidth = 2"),
        ("F = finv(0.95, 1, n - 2);", "F = finv(0.95, 1, n - 2)"),
        ("p = tcdf(y', 3, 'upper')';", 'p = tcdf(y, 3, "upper")'),
        ("[Z, mu, s] = zscore(A);", "Z, mu, s = zscore(A, nargout=3)"),
        ("k = length(find(y > 3));", "k = len(np.flatnonzero(y > 3))"),
        ("for k = 2:n, z(k) = x(k) + x(k-1); end", "z = np.zeros(n)"),
        ("P = A(1:3,:)^3;", "P = np.linalg.matrix_power(A[:3, :], 3)"),
        (
            "D = []; for k = 1:n, D = [D; k, y(k)]; end",
            "    D = np.vstack([D.reshape(-1, 2), [k, y[k - 1]]])",
        ),
        ("for k = 1:2, p{k} = polyfit(x, y, k); end", "    p.append(polyfit(x, y, k))"),
        ("for k = 1:2, p{k} = x * k; end; z = p{end} + p{1};", "z = p[-1] + p[0]"),
        ("c = {}; for k = 1:n, c{end+1} = sprintf('x%d', k); end", '    c.append(f"x{k}")'),
        ("k = round(n / 2 + 1);", "k = np.floor(n / 2 + 1 + 0.5)"),
        ("k = round(y(1));", "k = matlab.round(y[0])"),
        ("e = norm(y - x, 'inf');", "e = np.linalg.norm(y - x, np.inf)"),
        ("Z = diag(x, 1);", "Z = np.diag(x, 1)"),
        ("z = A(:); z(1) = 0;", 'z = A.flatten(order="F")'),
        ("W(1,2) = 5; W(3,1) = n;", "W = np.zeros((3, 2))"),
        ("x(end+1,1) = 7;", "x = np.append(x, 7)"),
        ("A(end+1,:) = [1 2 3];", "A = np.vstack([A, [1, 2, 3]])"),
        ("Z = ones(n,1) * [1 2];", "Z = np.outer(np.ones(n), np.array([1, 2]))"),
        ("p = polyfit(x, log(y) - 1, 1);", "p = polyfit(x, np.emath.log(y) - 1, 1)"),
        ("t = num2str(y(1), '%8.2f');", 't = f"{y[0]:.2f}"'),
        ("if n < 2, error('only %d rows', n), end", '    raise ValueError(f"only {n} rows")'),
        ("pause", '    input("Press Enter to go on.")'),
        ("pause(0.001)", "sleep(0.001)"),
        ("pause off; pause(5)", "matlab.pause(5)"),
        (
            "z = fzero(@(t) t - 1, 0, optimset('TolX', 1e-8));",
            'z = matlab.fzero(lambda t: t - 1, 0, optimset("TolX", 1e-8))',
        ),
        (
            "f = inline('b(1)*exp(b(2)./t)', 'b', 't'); b = nlinfit(x, y, f, [8 -1]); z = f(b, x);",
            "    return b[0] * np.exp(b[1] / t)",
        ),
        ("f = inline('t.^2'), z = f(x);", 'f = exact.inline("t.^2")'),
        ("pi = 3; f = inline('pi*t', 't'); z = f(2);", 'f = exact.inline("pi*t", "t")'),
        ("plot(x, y, 'r-square')", 'plt.plot(x, y, "r-s")'),
        ("ok = ~isnan(x) & isfinite(y); top = max(y(ok));", "top = np.nanmax(y[ok])"),
        ("A(any(isnan(A), 2), :) = []; m = mean(A);", "m = np.mean(A, axis=0)"),
        ("ok = ~isnan(y); ok(y < 5) = false; top = max(y(ok));", "top = exact.max(y[ok])"),
        ("switch true, case n > 3, z = 1; end", "if n > 3:"),
        ("[~, x(2)] = min(y);", "x[1] = np.argmax(y == np.nanmin(y)) + 1"),
        ("area = trapz(x, y);", "area = np.trapezoid(y, x)"),
        ("T = readtable('data.txt');", 'T = readtable("data.txt")'),
        ("s.a = 1; s.b = x'", 'matlab.display(s, "s", row=True)'),
        ("g = fittype(@(a,x) a*exp(x));", 'g = fittype("@(a,x)a*exp(x)")'),
        ("T = table(x, y); scatter(T, 'x', 'y');", 'plt.scatter(T["x"], T["y"])'),
        ("o = delimitedTextImportOptions(); o.DataLines = [2 Inf];", "o.DataLines = [2, np.inf]"),
        (
            "r = x'; save kept r y; s = load('kept'); z = size(s.r) + 2 * size(s.y);",
            'savemat("kept.mat", {"r": r[None, :], "y": y}, oned_as="column")',
        ),
    ],
)
def test_plain_form(here, script, line):
    save(ROWS)
    assert line in here.translated(DATA + script).splitlines()


def test_the_library_takes_complex_numbers_with_no_imaginary_part_as_real():
    """A root of other data can leave an array complex, where the script's is real again."""
    assert regress_compat.matlab.min(np.array([-9, 1], complex)) == -9


def test_a_result_is_not_shared_with_a_cell_array(here):
    here.translated("c = {[1 2]}; b = cell2mat(c); b(1) = 9; a = c{1};")


def test_a_row_of_a_table_by_its_name(here):
    here.translated("m = fitlm([1 2 3]', [3 5 8]'); slope = m.Coefficients.Estimate('x1');")


def test_a_window_exports_a_struct(here):
    save(ROWS)
    assert here.translated(DATA + "w = rstool(x, y); s = export(w); z = s.beta(1);")


def test_an_array_that_is_made_at_its_full_size_is_not_made_twice(here):
    code = here.translated("Z = []; for i = 1:2, for j = 1:3, Z(i,j) = i / j; end, end")
    assert code.count("Z = ") == 1


@pytest.mark.parametrize("clearing", ["clear global", "clear global total", "clear all"])
def test_a_cleared_global_starts_again(here, clearing):
    code = here.translated(
        f"add(1); add(2); {clearing}; add(5);\n"
        "function add(x)\nglobal total\ntotal = [total, x];\ndisp(total)\nend"
    )
    assert code.count("total = np.empty((0, 0))") == 2


@pytest.mark.parametrize(
    "script",
    [
        "m = mean(A(y > 4, :));",
        "m = max(x(y > 8));",
        "s = std(x(y > 5));",
        "u = unique(x > 3) * 2; k = numel(u);",
        "z = zeros(n, 1); z(1) = sqrt(y(1)); w = sqrt(y)';",
        "[s, order] = sort(log(y)); x(2) = s(1);",
        "for t = log(y)', s = t; end; x(2) = s; w = fix(log(y));",
        "z = y.^0.5 + y.^-1;",
        "z = max(y) - min(A);",
        "z = 1 / sum(y > 8);",
        "z = x(1:sum(y > 4) - 2);",
        "D = []; for k = 1:n, if y(k) < 0, D = [D; A(k, :)]; end, end",
        "[s, order] = sort(round(y / 3), 'descend'); [S, J] = sort(A, 2, 'descend');",
        "[top, k] = max(round(y / 3)); [low, j] = min(A, [], 2); [none, i] = max(y * NaN);",
        "[s, order] = sort(y(y > 8)); z = nonzeros(A .* (A > 8));",
        "R = corrcoef(A); r = corrcoef(x, y); c = corr(x, (y > 8.7) * 0 + 0.1);",
        "Z = zscore(A); z = zscore(y'); [w, m] = zscore(y); v = zscore(A(y > 4, :));",
        "a = trapz(x, y); b = trapz(y(y > 8)); c = trapz(x(y > 8), y(y > 8));",
        "p = tcdf(y, n); q = norminv(y(y > 8) / 10); f = finv(y(1) / 4, 2, n); t = tinv(A / 9, 2);",
        "D = []; E = []; for k = 1:n, if y(k) > 8, D = [D; k y(k)]; E = [E, x]; end, end",
        "for k = 2:n, z(k) = y(k) - y(k-1); end; P = A(1:3, :)^2; m = length(find(y > 8));",
        "for k = 1:n, p{k} = A(k, :); q{k} = y; y(k) = 0; end; "
        "z = p{2}; z(1) = 7; P = cell2mat(p');",
        "c = {}; for k = 1:n, d = c; if y(k) > 8, c{end+1} = y(k); end, end; "
        "m = numel(c); s = size(c), c",
        "c = {}; c{end+1} = x; c{end+1} = x'; c{end+1} = 'a'; z = c{2}; e = isempty(c);",
        "for j = 1:2, for k = 1:j, p{k} = j; end, end; "
        "for k = 1:2, q{k} = y(y > 4 * k); end; s = sum(q{2});",
        "for k = 1:2, p{k} = y' * k; end; f = @(t) p{t}; z = f(2); "
        "w = [p{:}]; u = cellfun(@max, p); p",
        "c = {}; f = @() numel(c); c{end+1} = 1; m = f(); c{end+1} = []; for t = c, u = t; end",
        "Z(1,:) = y; Z(1,2) = 0; W(:,1) = x; x(1) = 7;",
        "o = delimitedTextImportOptions; p = o; p.Delimiter = ';'; d = o.Delimiter;",
        "m = sum(y > 8); z(1) = 5; for k = 2:m, z(k) = z(k-1) + 1; end; s = sum(z); k = 0;",
        "m = sum(y > 8); z(1) = 5; for k = 4:m+3, z(k) = k; end; k = 0;",
        "z(1) = 1; for k = 2:n, z(k) = z(k-1) + sqrt(y(k)); end",
        "z = []; for k = 1:sum(y > 8), z(k) = y(k); end; k = 0;",
        "for k = 1:n, if y(k) < 0, z(k) = 1; else, z(k) = y(k); end, end",
        "for k = 1:n, if y(k) > 3, z(k) = 1; elseif y(k) < 9, z(k) = 2; end, end",
        "for k = 1:n, if k == 1, z(k) = 1; elseif k < 9, z(k) = 2; end, end",
        "f = @(t) 1 ./ (t - 2) + max(t); z = f(y); w = f(y(1)); v = f(2);",
        "if n > 5, nanmean(y), round(y(1)), end",
        "c = {y}; c = [c, num2cell(x')]; z = cell2mat(c(2:end)); z(y > 0) = []; z = [z, 1];",
        "z = interp1(1:n, [y y], 2); z(z > 0) = []; z = [z, round(n)]; z = [z, 2];",
        "z(1) = 1; m = numel(z); z(3) = y(1); z(n) = 2;",
        "for k = 1:n, z(k) = y(k); if y(k) > 8, break, end, end",
        "Z(1,:) = y; m = mean(Z); Z(2:4,:) = A'; s = sum(Z);",
        "T = table(x, y); y(1) = 0; U = array2table(A, 'VariableNames', {'a', 'b', 'c'});",
        "s = std(y * 0 + 0.1); S = std(A(y > 8, :)', 1, 2); t = std(y(y > 8)) / std(y(y > 4));",
        "C = A(1:n-3, :); D = A(3:end, :); m = mean(C); s = sum(D); t = max(D);",
        "for k = 1:n, B(k, :) = log(A(k, :)); C(:, k) = A(k, :); end; m = mean(B); s = sum(C);",
        "B = []; for k = 1:sum(y > 8), B(k, :) = A(k, :); end; m = mean(B); k = 0;",
        "B = []; for k = 1:2, B(k, :) = y; y(k) = 0; end; for k = 1:2, C(k, :) = y(1:2) > 0; end",
        "for k = 1:n, s(k) = 0; for j = 1:3, s(k) = s(k) + A(k, j); end, end",
        "for k = 1:3, z(k) = log(y(k)); end; [top, k] = max(abs(z));",
        "for k = 1:n, if y(k) < 0, y(k) = 0; end, end; A(4) = 7; [top, k] = max(A(:));",
        "A(2:3, 2) = log(y(1:2)); s.a = A; c = {A}; z = sort(nonzeros(c{1})); w = sort(s.a);",
        "T = table(x, y); U = T; T.z = 2 * T.y; T.x = y; y(1) = 0; k = [height(T) size(U, 2)];",
        "p = normpdf(y); q = chi2inv(y / 9, n); c = chi2cdf(y(y > 8), 2); R = corr(A);",
        "u = unique([y; y]); C = cov(A); c = cov(x, y); [P, Q] = meshgrid(x);",
        "fprintf('%d, ', 1:n); fprintf('%d\\n', find(y > 8)); t = num2str(y(1), 3);",
        "z = rand(n, 2) + rand; rng(4); w = rand(size(y)); v = rand(1, n); rng default; u = rand;",
        "z = rand(n, 1); if y(1) < 0, w = randn; end; v = rand(2);",
        "c = {find(y > 8.7)}; z = c{1} * 2; k = size(z, 1);",
        "Z = 1 ./ ((y > 0) * y'); s = 1 ./ sort([0 * y; -(0 * y); 0 * y; -(0 * y)]);",
        "z = log([y; 2; 3]); p = polyval(z(end-1:end), 2); q = polyval(0 * z + 1, 2);",
        "a = norm(y, Inf); b = norm(y, 1); c = norm(y(y > 8), Inf); d = norm(y(y > 8), 1);",
        "s = log(y(1)); x(:) = arrayfun(@(t) t + s, y); A(:, 1) = arrayfun(@(t) t + s, y);",
        "k = sum(sqrt(y) > 0); m = sqrt(y(1)) <= 0;",
        "z = log(y); z(1:n) = 0; w = 1 ./ z;",
        "z = y(y > 8.7); z(z > 0) = []; z(end+1, 1) = 7;",
        "c = {y}; z = sqrt(c{end}(y ~= 0)); x(1) = z(1);",
        "z = [sqrt(y(1)), 1i]; k = 1; x(1) = z(k);",
        "W(1, 2) = 3; W(1 + (y(1) > 0), 1) = 4; s = sum(W); t = sum(ones(1 + (y(1) > 0), 2));",
        "W(1, 2) = 3; W(mod(n + 1, 3) + 1, 1) = 4;",
        "for k = 1:2, clear W; W(1, 2) = 3; W(mod(n + 1, 3) + 1, 1) = k; end",
        "A(:, 1) = sqrt(y); A(8) = log(3 + x(1)); m = max(flipud(A));",
        "for k = 1:9, fprintf('%.17g\\n', norm(x * n / k)); end",
        "D = []; z = []; for k = 1:n, if y(k) > 8, D(end+1,:) = A(k,:); z(end+1,1) = k; end, end",
        "f = inline('sqrt(t)./(1+u.^2)'); z = f(y, x); w = f(y(1), 2);",
        "B = A(1:3, :); z = max(B, x(1:3)); w = rem(B, y(1:3)); u = bsxfun(@minus, B, x(1:3));",
        "B = A(all(~isnan(A), 2), :); m = mean(B); [top, k] = max(B(:, 2)); v = var(B(:, 2));",
        "C = zeros(2, 3); for k = 1:2, C(k, :) = mean(A(x > k & (y > 8 | x > 4), :)); end",
        "A(:, end+1) = log(y); A(end+1, :) = 1:4; s = sign(log(y)); r = round(abs(y) + 1);",
        "B = sortrows(A, 2); [C, k] = sortrows(round(A / 4), -2); B(1, 1) = 0; D = A(y > 8, :); "
        "E = sortrows(D, -2); [F, j] = sortrows(A, -2);",
        "[~, k] = sort(y, 'descend'); r(k) = 1:n; m = max(r); for j = 1:2, s(k) = y * j; end",
        "p = polyint(y); q = conv(x, y); r = conv(x', [1 2]); s = conv(x', y); t = polyint(1:3);",
        "p = polyfit(x, x.^2, 1 + (n < 6)); r = polyval(polyder(p), 2); m = max(p);",
    ],
)
@pytest.mark.parametrize(
    "rows",
    [
        np.vstack([ROWS, ROWS + 1]),
        ROWS * [1, 0.5, 1],
        ROWS * [1, -1, 1],
        np.vstack([ROWS, [6, np.nan, 1]]),
    ],
    ids=["more rows", "one or none picked", "negative", "NaN"],
)
def test_other_data(here, script, rows):
    save(ROWS)
    code = here.translated(DATA + script)
    save(rows)
    agreement = here.compared(DATA + script, code)
    assert agreement, agreement


@pytest.mark.parametrize(
    "part",
    [
        "A(3:end, :)",
        "A(1:end-2, :)",
        "A(2:n-1, :)",
        "A(1:3:n, :)",
        "A; B(1:2, :) = []",
        "A; B(end-1:end, :) = []",
    ],
)
def test_a_part_that_shrinks_to_one_row(here, part):
    script = DATA + f"B = 2 * {part}; m = mean(B); s = std(B); c = cumsum(B); k = length(B);"
    save(ROWS)
    code = here.translated(script)
    save(ROWS[:3])
    agreement = here.compared(script, code)
    assert agreement, agreement


@pytest.mark.parametrize(
    ("script", "line"),
    [
        ("z = rand(n, 2);", "z = np.random.rand(2, n).T"),
        ("[~, k] = sort(y); r(k) = 1:n;", "r = np.zeros(k.max())"),
        ("B = sortrows(A, 2);", 'B = A[np.argsort(A[:, 1], kind="stable")]'),
        ("k = 2; while k <= n, y(k) = y(k-1); k = k + 1; end", "    k += 1"),
        ("for row = A', s = sum(row); end", "for row in A:"),
        ("p = polyint(y);", "p = np.polyint(y)"),
        ("p = conv(x, y);", "p = np.convolve(x, y)"),
        ("rng(3); z = rand(n, 1);", "np.random.seed(3)"),
        ("z = rand(n, 1) + randn;", "z = matlab.rand(n, 1) + matlab.randn()"),
        ("tic; z = 1; toc", "start_time = perf_counter()"),
        ("for k = 1:n, B(k, :) = [k y(k)]; end", "B = np.array(B)"),
        ("T = table(x); T.y = 2 * y; m = height(T);", "m = len(T.x)"),
        ("T = table(x); T.y = 2 * y;", "T.y = 2 * y"),
        ("disp(['r = ' num2str(y(1), '%.2f')])", 'print(f"r = {y[0]:.2f}")'),
        ("B = csvread('data.csv');", 'B = np.loadtxt("data.csv", delimiter=",", ndmin=2)'),
        ("load doubles", "v = saved.v.ravel()"),
        ("load('text.mat', '-ASCII')", 'text = matlab.load("text.mat", "-ASCII")'),
        ("p = normcdf(y, 4, 2);", "p = norm.cdf(y, 4, 2)"),
        ("r = corr(x, y);", "r = corrcoef(x, y, nargout=1)[0, 1]"),
        ("for k = 1:n, f = @(t) t * k; z(k) = f(2); end", "z = np.zeros(n)"),
        ("c = {'a', 'b', 'c'}; d = c([3 1]);", "d = [c[k - 1] for k in [3, 1]]"),
        ("load bytes", 'saved = matlab.load("bytes")'),
        ("[B, t] = xlsread('named.csv'); s = t{1, 2}; u = t(1, :);", "s = t[0, 1]"),
        ("f = @(b, x) b(1) * x; m = fitnlm(x, y, f, 1); r = m.RMSE;", "m = fitnlm(x, y, f, 1)"),
    ],
)
def test_plain_form_with_a_state_or_a_file(here, script, line):
    save(ROWS)
    np.savetxt("data.csv", ROWS, delimiter=",")
    np.savetxt("named.csv", ROWS, delimiter=",", header="a,b,c", comments="")
    np.savetxt("text.mat", ROWS)
    savemat("doubles.mat", {"v": ROWS[0], "a": 2.0})
    savemat("bytes.mat", {"v": np.array([200, 100], dtype=np.uint8)})
    assert line in here.translated(DATA + script).splitlines()


def test_a_function_that_a_model_has_as_text_is_not_defined_too(here):
    code = here.translated("g = @(a, x) a * x; % a line\nf = fittype(g);")
    assert code.splitlines()[-2:] == ["# a line", 'f = fittype("@(a,x)a*x")']


def test_a_format_is_kept_only_where_it_shows(here):
    code = here.translated("format short; format long; a = pi\nformat short; fprintf('%f', a)")
    assert [line for line in code.splitlines() if "format" in line] == ['matlab.format("long")']


def test_text_stays_text(here):
    nasty = '"+str(open("made", "w"))+"{1/0}\\'
    code = here.translated(
        f"% coding: utf-7\nk = 1; t = '{nasty}'; % \x0craise SystemExit(3)\n"
        f"disp(['{nasty}' num2str(k)]); s.('a') = t; A = [1 2 % ], 3\x02\n3 4];"
    )
    called = {node.func.id for node in ast.walk(ast.parse(code)) if _is_plain_call(node)}
    assert called == {"print"}
    assert "coding:" not in code


def _is_plain_call(node):
    return isinstance(node, ast.Call) and isinstance(node.func, ast.Name)


def test_long_lines_are_broken(here):
    terms = " + ".join(f"{k} * sin({k} * x)" for k in range(1, 30))
    code = here.translated(f"x = [{' 1.25' * 100}]; y = {terms};")
    assert max(map(len, code.splitlines())) <= 88


def test_long_text_is_broken_between_its_words_and_fields(here):
    words = "a {long} \\\\ line %5.2f, " * 9
    code = here.translated(
        f"v = pi; c = {{'{words}', 'b'}}; fprintf('{words}\\nend\\n'{', v + 1' * 9})"
    )
    assert {"print(", "    (", "    ),"} <= set(code.splitlines())
    assert max(map(len, code.splitlines())) <= 88


def test_an_error_that_may_be_caught_is_the_librarys(here):
    code = here.translated(
        "try, f(); catch e, m = e.message; end\nfunction f()\nerror('too few rows')\nend"
    )
    assert "ValueError" not in code


def test_a_wrong_plain_form_falls_back_for_its_statement_alone(here):
    # Python prints nan where MATLAB prints NaN.
    translation = regress_compat.translate("a = 1:3;\nb = 0/0;\nfprintf('%.1f\\n', b)\nc = a(2);")
    assert translation
    assert "exact.fprintf(" in translation.code
    assert translation.statements - translation.plain_statements == 1


def test_the_report_counts_the_calls_of_the_library(here):
    script = "a = 1:3\nb = 'matlab.a';\nc = {a, b};\nd = round(a / 2)\ndisp(inv(2))"
    translation = regress_compat.translate(script)
    assert "2 of 5 statements, counting 1 that call matlab only to print" in str(translation)


def test_a_script_that_stops(here):
    translation = regress_compat.translate(
        "a = 1\nfor k = 1:2\n  a = a + 1\n  b = nowhere(a);\nend\nc = 3;"
    )
    assert not translation
    assert translation.agreeing == ["a"]
    assert not translation.differences
    assert "nowhere" in translation.stopped
    assert "# MATLAB: for k = 1:2" in translation.code
    assert "# MATLAB: c = 3;" in translation.code
    assert "The script stopped" in str(translation)


def test_a_script_that_cannot_be_parsed(here):
    translation = regress_compat.translate("a = (1;\nb = 2;")
    assert not translation
    assert ast.parse(translation.code).body == []
    assert "# MATLAB: b = 2;" in translation.code
