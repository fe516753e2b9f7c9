"""Scripts that use the whole language agree with their translations."""

import subprocess
import sys
from pathlib import Path

import pytest

import regress_compat
from regress_compat._scripts.translation.writer.facts import Decisions

PROGRAMS = sorted((Path(__file__).parent / "programs").glob("*.m"))
each_program = pytest.mark.parametrize("path", PROGRAMS, ids=lambda path: path.stem)


@each_program
def test_agrees_with_no_statement_written_again(here, path):
    translation = regress_compat.translate(path)
    assert translation, translation
    # Only the last bit of a power may need a second attempt.
    assert len(here.attempts) <= (2 if path.stem == "fits" else 1)


@each_program
def test_the_general_form_alone_agrees(here, path, monkeypatch):
    monkeypatch.setattr(
        "regress_compat._scripts.translation.writer.program.Decisions",
        lambda: Decisions(all_general=True),
    )
    translation = regress_compat.translate(path)
    assert translation, translation
    assert translation.plain_statements < translation.statements


def test_the_output_passes_ruff(here, tmp_path):
    pytest.importorskip("ruff")
    for path in PROGRAMS:
        code = regress_compat.translate(path).code
        (tmp_path / f"{path.stem}.py").write_text(code, encoding="utf-8")
    command = [sys.executable, "-m", "ruff", "check", "--isolated", "--no-cache", str(tmp_path)]
    # In the user's folder, this package is sorted among the others that are installed.
    result = subprocess.run(command, capture_output=True, text=True, check=False, cwd=tmp_path)
    assert result.returncode == 0, result.stdout


def test_files_beside_the_script_come_along(here, tmp_path):
    (tmp_path / "twice.m").write_text("function y = twice(x)\ny = 2 * x;\n")
    (tmp_path / "settings.m").write_text("level = 4;\n")
    (tmp_path / "line_of.m").write_text("function y = line_of(x, a)\ny = a * x;\n")
    (tmp_path / "Data.TXT").write_text("1 2\n3 5\n4 9\n")
    script = tmp_path / "main.m"
    script.write_text(
        "settings\nload data.txt\nz = twice(level);\nsave kept z\nclear z\nload kept\n"
        "A = load('D:\\work\\data.txt');\n"
        "curve = fit(A(:,1), A(:,2), fittype('line_of(x, a)'), 'StartPoint', 1);\n"
    )
    translation = regress_compat.translate(script)
    assert translation, translation
    assert "def twice(x):" in translation.code
    assert "level = 4" in translation.code
    assert 'A = load("Data.TXT")' in translation.code


def test_a_function_file_with_no_inputs_is_a_script(here, tmp_path):
    path = tmp_path / "study.m"
    path.write_text(
        "function out = study\nout = half(3);\nend\nfunction y = half(x)\ny = x/2;\nend"
    )
    assert "\nout = half(3)\n" in here.translated(path)


def test_in_a_fresh_process_no_file_is_written(tmp_path):
    script = tmp_path / "main.m"
    script.write_text("x = rand(1, 3)\ncsvwrite('out.csv', x);\ny = csvread('out.csv');\n")
    before = sorted(tmp_path.iterdir())
    translation = regress_compat.translate(script)
    assert translation.agreeing == ["x", "y"]
    assert sorted(tmp_path.iterdir()) == before


def test_a_group_of_one_row_in_other_data_fills_its_row(here, tmp_path):
    script = "D = load('d.txt');\nfor k = 1:2\n M(k, :) = mean(D(D(:, 1) == k, :));\nend"
    (tmp_path / "d.txt").write_text("1 2\n1 4\n2 5\n2 9\n")
    code = here.translated(script)
    (tmp_path / "d.txt").write_text("1 2\n1 4\n1 6\n2 9\n")
    assert here.compared(script, code)
