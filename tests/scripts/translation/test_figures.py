"""A translation draws what its script draws. The check of a translation does not look at that."""

import warnings

import numpy as np
import pytest
from matplotlib import pyplot

from regress_compat import run_script
from regress_compat._runtime.session import Session, running
from regress_compat.matlab._drawing.showing import discarding_figures

DATA = "x = (1:5)'; y = [2.5 4.5 5 8.5 9]'; [X, Y] = meshgrid(1:3, 1:4);\n"


def drawn(run):
    """The lines and labels of each set of axes that has lines, figure by figure."""
    with discarding_figures(), running(Session()), warnings.catch_warnings(action="ignore"):
        run()
        figures = [pyplot.figure(number) for number in pyplot.get_fignums()]
        for figure in figures:
            figure.canvas.draw()
        return [[contents(axes) for axes in figure.axes if axes.lines] for figure in figures]


def points_of(line):
    """The x and y of a line in space depend on the view."""
    return line.get_data_3d() if hasattr(line, "get_data_3d") else line.get_xydata()


def contents(axes):
    legend = axes.get_legend()
    return {
        "lines": [np.round(points_of(line), 9).tolist() for line in axes.lines],
        "labels": [axes.get_title(), axes.get_xlabel(), axes.get_ylabel()],
        "legend": [text.get_text() for text in legend.get_texts()] if legend else [],
        "scales": [axes.get_xscale(), axes.get_yscale()],
    }


@pytest.mark.parametrize(
    "script",
    [
        "close all; plot(x, y); title('old'); plot(y, x)",
        "plot(y); hold on; plot(x, [y, 2 * y], 'r--', 'Color', 'k'); legend('a', 'b', 'c', 2)",
        "for k = 1:2, plot(x, k * y), hold on, end",
        "for k = 1:2, figure, plot(x, k * y), title(['Run ' num2str(k)]), end",
        "for k = 1:3, subplot(1, 3, k), plot(x, k * y), end",
        "subplot(211), semilogy(x, y), subplot(212), plot(x, y), line([1 5], [3 3])",
        "plot(x, y); figure(2); plot(y, x); clf; plot(x, x); close all; plot(y, y)",
        "figure('Name', 'A'); plot(x, y); set(gca, 'YScale', 'log', 'FontSize', 9); box off",
        "a = plot(x, y); hold on; plot(x, x); b = plot(y, x); legend([a b], 'up', 'down')",
        "name = 'Sales'; plot(x, y); xlabel(name, 'FontSize', 12); ylabel('US$')",
        "figure(1); plot(x, y); hold on; figure(2); plot(y, x); figure(1); plot(x, x)",
        "figure; plot(x, y); hold on; figure(1); plot(x, x)",
        "plot(x, y); figure(2); plot(y, x); hold on; figure(1); plot(x, x); figure(2); plot(y, y)",
        "for k = 1:2, figure(1), plot(x, k * y), hold on, figure(2), plot(y, k * x), end",
        "for k = 1:2, figure(k), plot(x, k * y), end",
        "semilogy(x, y); hold on; semilogy(x, x); plot(y, y); semilogx(y, x)",
        "figure; axes('FontSize', 9); hold on; plot(x, y); set(gca, 'Box', 'on'); plot(y, x)",
        "plot(x, y); draw(x); close all; draw(y);\nfunction draw(v)\nplot(v)\nend",
        "for k = 1:2, subplot(1, 2, k), draw(k * y), title('t'), end\n"
        "function draw(v)\nplot(v); hold on; plot(2 * v)\nend",
        "subplot(121); draw(x); subplot(122); draw(y); plot(x, x)\n"
        "function draw(v)\nplot(v); hold on\nend",
        "plot(x, y); hold on; outer(x); outer(y); plot(x, x)\nfunction outer(v)\ndraw(v)\nend\n"
        "function draw(v)\nfigure; plot(v)\nend",
        "plot(x, y); hold on; close; plot(y, x); plot(x, x)",
        "hold on; loglog(x, y)",
        "for k = 1:2, semilogx(x, k * y), hold on, end",
        "f = figure; h = plot(x, y); t = title({'Sales', 'by week'}, 'FontName', 'Arial');",
        "f = figure; h = plot(x, y); set(h, 'LineWidth', 2); set(f, 'Color', 'w')",
        "plot(x, y, 'DisplayName', 'a'); hold on; plot(x, x, 'DisplayName', 'b'); legend show",
        "plot(x, y); xlim([0 6]); refline(2, 1); grid minor; pause(0.001)",
        "plot(x, y); hold; plot(y, x); pause; hold; figure; plot(x, x); hold; hold; plot(y, y)",
        "subplot(1, 2, 1, 'FontSize', 9); plot(x, y); subplot(122); plot3(x, y, y); zlabel('z')",
        "f = @(t) y(1) * t + 1; plot(x, y); hold on; fplot(f, [0 6], 'k--'); legend('a', 'b')",
        "plot(x, y); fplot(@(t) exp(-t), [0 y(2)], 'LineWidth', 2); fplot(@(t) 3, [0 1])",
        "plot(x, y); legend('a', 'Location', 'eastoutside')",
        "m = {'ro', '--'}; for k = 1:2, plot(x, k * y, m{k}, 'LineWidth', 2), hold on, end",
        "for k = 1:2, plot(x, k * y), hold on, c{k} = sprintf('k = %d', k); end; legend(c)",
    ],
)
def test_pyplot_draws_the_same(here, script):
    code = here.translated(DATA + script)
    assert "matlab" not in code
    assert drawn(lambda: exec(code, {})) == drawn(lambda: run_script(DATA + script))


@pytest.mark.parametrize(
    "script",
    [
        "for k = 1:2, figure, plot(x, k * y), end; figure(1); plot(x, x)",
        "plot(x, y); hold on; for k = 1:2, figure(k), plot(y, k * x), end",
        "figure(1); boxplot(y); hold on; figure(2); plot(y, x); figure(1); plot(x, x)",
        "autocorr(y); plot(x, y)",
        "plot(x, y); p = anova1([x, y]); title('Boxes')",
        "figure(2); plot(x, y); figure; plot(y, x); hold on; figure(1); plot(x, x)",
        "plot(x, y); hold on; plot(x, x, 'DisplayName', 'b'); legend show",
        "plot(x, y); set(gca, 'XTickLabel', {'a', 'b'})",
        "figure; plot(x, y); hold on; figure; plot(y, x); close; plot(x, x)",
        "subplot(211), plot(x, y), subplot(212), plot(y, x), subplot(211), plot(x, x)",
        "for k = 1:3, plot(x, k * y), if k > 1, hold on, end, end",
        "plot(x, y); figure; h = plot(y, x); h.YData = 2 * x; figure; plot(x, x)",
        "plot(x, y); hold on; fplot(@(t) t, [-1 1], 'o')",
        "subplot(121); if y(1) > 0, plot(x, y), else, plot3(x, y, y), end",
        "for k = 1:2, figure('Name', 'A'), plot(x, k * y), end",
        "plot(x, y); draw(x); hold on; draw(y);\nfunction draw(v)\nplot(v)\nend",
        "plot(x, y); hold on; arrayfun(@draw, 1:2); draw(3);\nfunction draw(k)\nplot([k 1])\nend",
        "f = @(v) draw(v); plot(x, y); f(x); f(y);\nfunction draw(v)\nplot(v)\nend",
        "draw(x); draw(y);\nfunction draw(v)\nfor k = 1:2, subplot(1, 2, k), plot(k * v), end\nend",
        "plot(x, y); z = fzero(@outer, 1);\nfunction z = outer(t)\ndraw(t); z = t;\nend\n"
        "function draw(t)\nplot([t 1])\nend",
    ],
)
def test_the_library_draws_what_pyplot_cannot(here, script):
    code = here.translated(DATA + script)
    assert "matlab.plot(" in code
    assert drawn(lambda: exec(code, {})) == drawn(lambda: run_script(DATA + script))


def test_a_label_is_left_to_the_library_by_itself(here):
    script = DATA + "name = 'x_1'; plot(x, y); title(name); hold on; plot(x, x); xlabel('t')"
    code = here.translated(script)
    assert [line for line in code.splitlines() if "matlab." in line] == ["matlab.title(name)"]
    assert drawn(lambda: exec(code, {})) == drawn(lambda: run_script(script))


@pytest.mark.parametrize(
    "script",
    [
        "t = sprintf('\\\\alpha = %d', 2); plot(x, y, x, x); legend('a', t)",
        "f = @(t) t^2 - y(1); fplot(f, [-1 1]); hold on; plot(x, y)",
        "t = '\\beta'; plot(x, y, 'DisplayName', t); legend show",
        "c = cell(2, 1); c{1} = '\\mu'; c{2} = 'b'; plot(x, y, x, x); legend(c)",
        "c = {y(y > 3)', 1}; c = c(y(1:2) > 0); plot(c{1}); xlabel('t')",
    ],
)
def test_pyplot_draws_values_of_the_general_form(here, script):
    code = here.translated(DATA + script)
    assert "matlab." not in code
    assert drawn(lambda: exec(code, {})) == drawn(lambda: run_script(DATA + script))


@pytest.mark.parametrize("script", ["plot(x, y)", "hold on; plot(x, y); close; plot(y, x)"])
def test_nothing_is_drawn_into_a_window(here, script):
    """At a prompt the window opens at once, and is then pyplot's current figure."""
    code = here.translated(f"{DATA}rstool(x, y); {script}")
    assert "matlab." not in code
    opened = code.replace("\nrstool(x, y)", "\nplt.figure()")
    assert drawn(lambda: exec(opened, {})) == [[], *drawn(lambda: run_script(DATA + script))]


@pytest.mark.parametrize(
    ("script", "line"),
    [
        ("plot(x, y); title('P_{CO} \\alpha')", 'plt.title("P$_{CO}$ α")'),
        ("plot(x, y); title(['R^2 = ' num2str(3)])", 'plt.title(f"R$^{{2}}$ = {3}")'),
        ("title('$\\bar{x}$', 'Interpreter', 'latex')", r'plt.title(r"$\bar{x}$")'),
        ("plot(x, y); title('销量')", 'plt.rcParams["axes.unicode_minus"] = False'),
        ("scatter(x, y, 20, 'r', 'filled')", 'plt.scatter(x, y, s=20, color="r")'),
        ("bar(y)", "plt.bar(np.arange(1, len(y) + 1), y)"),
        ("bar(y); hold on; plot(y); legend('a', 'b')", 'matlab.legend("a", "b")'),
        ("boxplot(y); figure; plot(x, y)", "plt.plot(x, y)"),
        (
            "scatter3(x, y, y); hold on; surf(X, Y, X); view(50, 10)",
            "ax.view_init(elev=10, azim=-40)",
        ),
        ("mesh(1:3, 1:4, X); zlabel('z')", 'ax.set_zlabel("z")'),
        ("f = fit(x, y, 'poly1'); plot(f, x, y)", "f.plot(x, y)"),
        ("m = fitlm(x, y); plot(m, 'LineWidth', 2)", "m.plot(linewidth=2)"),
        ("plot(x, y); yline(3, '--')", 'plt.axhline(3, color="k", linestyle="--")'),
        ("errorbar(x, y, x, 'ro')", 'plt.errorbar(x, y, yerr=x, capsize=3, fmt="ro")'),
        ("fill(x, y, 'r', 'FaceAlpha', 0.2)", 'plt.fill(x, y, facecolor="r", alpha=0.2)'),
        ("stem(x, y); figure; area(x, y)", "plt.fill_between(x, y)"),
        ("plot(x, y); axis([0 inf -inf 9])", "plt.axis([0, None, None, 9])"),
        ("figure('Position', [9 9 800 450])", "plt.figure(figsize=(8, 4.5))"),
        ("f = figure; plot(y); saveas(f, 'a.png')", 'f.savefig("a.png")'),
        (
            "bar(y(1:2)); set(gca, 'XTick', 1:2, 'XTickLabel', {'a', 'b'}, 'FontName', 'Arial')",
            'plt.gca().set_xticklabels(["a", "b"])',
        ),
        (
            "plot(x, y); legend('a', 'Box', 'off', 'NumColumns', 2)",
            'plt.legend(["a"], ncols=2, frameon=False)',
        ),
        ("surf(X, Y, X); shading interp; axis vis3d; xlim([0 4]); view(3)", "ax.view_init()"),
        (
            "h = plotResiduals(fitlm(x, y), 'fitted');",
            'plotResiduals(fitlm(x, y), "fitted", ax=plt.gca())',
        ),
        ("plot(y); hold on; fplot(@(t) sqrt(t), [-1 1])", "matlab.plot(y)"),
        ("bar(y, 0.5)", "plt.bar(np.arange(1, len(y) + 1), y, width=0.5)"),
        ("plot(y); print -dpng -r50 fit", 'plt.savefig("fit.png", dpi=50)'),
        ("plot(y); print('fit.eps', '-depsc')", 'plt.savefig("fit.eps")'),
        ("subplot(121); mesh(X, Y, X)", 'ax = plt.subplot(121, projection="3d")'),
        ("plot(y); pause", "    plt.pause(0.1)"),
        ("close all; rstool(x, y)", "rstool(x, y)"),
    ],
)
def test_plain_form(here, script, line):
    code = here.translated(DATA + script)
    assert line in code.splitlines()
    drawn(lambda: exec(code, {}))
