import csv

import numpy as np
import pytest
from numpy import nan
from numpy.testing import assert_array_equal

from regress_compat import FileError, FileWarning, Table, readmatrix, readtable
from regress_compat._files.readers.readtable import read_columns
from regress_compat._files.readers.request import Request
from regress_compat._files.text import reading

ROWS = [
    ["Survey"],
    [],
    ["name", "x", "y"],
    ["Ann Lee", 1.5, 2],
    [],
    [None, None, 4],
    ["007", 5, 6],
    ["Cy", 7, 8],
]


@pytest.fixture(params=[",", ";", "\t", "sheet"])
def survey(request, saved, workbook):
    if request.param == "sheet":
        return workbook(Sheet=ROWS)
    return saved("\n".join(request.param.join(str(cell or "") for cell in row) for row in ROWS))


def test_columns_and_their_lines(survey):
    table = readtable(survey)
    assert isinstance(table, Table) and list(table) == ["name", "x", "y"]
    assert_array_equal(table.name, np.array(["Ann Lee", "", "007", "Cy"], object), strict=True)
    assert_array_equal(table.x, np.array([1.5, nan, 5, 7]), strict=True)
    assert read_columns(survey, Request()).lines.tolist() == [4, 6, 7, 8]


def test_placing_the_table(survey):
    assert readtable(survey, Range="B3:C4").y.tolist() == [2]
    assert list(readtable(survey, NumHeaderLines=2)) == ["name", "x", "y"]
    assert readtable(survey, NumHeaderLines=6).Var3.tolist() == [6, 8]
    assert readtable(survey, ReadVariableNames=False).Var3.tolist() == [2, 4, 6, 8]
    table = readtable(survey, "ReadRowNames", True)
    assert list(table) == ["x", "y"] and table.RowNames == ["Ann Lee", "", "007", "Cy"]


@pytest.mark.parametrize(
    ("heading", "names"),
    [
        ("", "Var1 Var2 Var3"),
        ("Title\n", "Var1 Var2 Var3"),
        ("Column 1,par_3 (kg/L),1st order\n", "Column1 par_3_kg_L_ x1stOrder"),
        ("x,x,x_1\n", "x x_2 x_1"),
        (",a,b\n", "Var1 a b"),
        ("a,b,c,unused\n", "a b c unused"),
        ("Inputs,,Output\na,b,c\nm,s,kg\n", "a b c"),
        ('"a\n(m)",b,温度\n', "a_m_ b 温度"),
    ],
)
def test_names(saved, heading, names):
    table = readtable(saved(heading + "1,2,3\n4,5,6\n"))
    assert list(table) == names.split()
    assert table[names.split()[2]].tolist() == [3, 6]


@pytest.mark.parametrize(
    ("content", "names"),
    [
        ("Two words\nt (s) v\n1 2\n", ["t_s_", "v"]),
        ("# t v\n1 2\n", ["t", "v"]),
        ("Body mass\n1\n2\n", ["BodyMass"]),
    ],
)
def test_names_between_blanks(saved, content, names):
    assert list(readtable(saved(content))) == names


def test_names_as_written(saved):
    path = saved("city,2019,2020\nRome,1,2\n")
    assert list(readtable(path, ReadVariableNames=True)) == ["city", "x2019", "x2020"]
    for rule in {"VariableNamingRule": "preserve"}, {"PreserveVariableNames": True}:
        assert readtable(path, ReadVariableNames=True, **rule)["2020"].tolist() == [2]


def test_a_column_is_what_most_of_it_is(saved):
    with pytest.warns(FileWarning, match="'<5' in line 3, column 2"):
        table = readtable(saved("id,x\nA1,1\n02,<5\nB3,3\n"))
    assert table.id.tolist() == ["A1", "02", "B3"]
    assert_array_equal(table.x, [1, nan, 3])


def test_last_rows_with_only_a_label_are_data_but_notes_are_not(saved):
    for ending in "", "```\n", "\nSource: a survey\n":
        assert readtable(saved("a,b\nx,1\ny,\nz,\n" + ending)).a.tolist() == ["x", "y", "z"]


def test_tables_without_numbers(saved):
    assert readtable(saved("a,b\nup,down\n")).b.tolist() == ["down"]
    assert {name: len(column) for name, column in readtable(saved("a,b\n")).items()} == {
        "a": 0,
        "b": 0,
    }
    with pytest.raises(FileError, match="no data"):
        readtable(saved(",,\n"))


def test_quoted_text_across_blocks(saved, monkeypatch):
    monkeypatch.setattr(reading, "_BLOCK_LENGTH", 40)
    path = saved("note,x\n" + '"a, ""b""\nc",1.5\n' * 30)
    table = readtable(path)
    assert table.note.tolist() == ['a, "b"\nc'] * 30 and table.x.tolist() == [1.5] * 30
    assert read_columns(path, Request()).lines.tolist() == list(range(2, 62, 2))


@pytest.mark.parametrize("word", ["<0.01", "ND", "n.d.", "未检出", "5%", "0.01L"])
def test_leading_rows_without_plain_numbers_are_data(saved, workbook, word):
    rows = [["id", "y"], ["A", word], ["B", word], ["C", 0.5], ["D", 0.9], ["E", 1.3]]
    for path in saved("".join(f"{label},{value}\n" for label, value in rows)), workbook(Sheet=rows):
        with pytest.warns(FileWarning, match="is not a number, so it is NaN"):
            table = readtable(path)
        assert table.id.tolist() == list("ABCDE")
        assert_array_equal(table.y, [np.nan, np.nan, 0.5, 0.9, 1.3])


def test_a_heading_row_that_looks_like_a_record_is_reported(saved):
    with pytest.warns(FileWarning, match="line 2 has no numbers"):
        assert readtable(saved("id,y\nRome,m\nOslo,0.5\nBern,0.9\n")).y.tolist() == [0.5, 0.9]


def test_older_options(saved):
    table = readtable(saved("1,2,3\nid,y\nA,1\nB,2\n"), "HeaderLines", 1, "TextType", "string")
    assert table.id.tolist() == ["A", "B"]


@pytest.mark.parametrize(
    "notes", ["Instrument,UV-1800\nWavelength,540\nTemp,25\n\n", "Operator,Li\n", "Run:,B\n"]
)
def test_notes_as_wide_as_the_header_are_not_the_names(saved, notes):
    assert list(readtable(saved(notes + "conc,abs\n1,0.1\n2,0.2\n3,0.3\n"))) == ["conc", "abs"]


def test_a_yearbook(saved):
    path = saved(
        "Region,GDP,,Pop,\n,2019,2020,2019,2020\n合  计,4,5,70,72\nA,1.5,2,30,31\nB,2.5,3,40,41\n"
    )
    with (
        pytest.warns(FileWarning, match="taken for a heading"),
        pytest.warns(FileWarning, match="line 3 .* summary"),
    ):
        assert readtable(path).GDP.tolist() == [4, 1.5, 2.5]


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        (["100000000000000001", "-9007199254740993"], [100000000000000001, -9007199254740993]),
        (["89860012345678901234", "89860012345678901235"], None),
        (["110105194912310021", "", "11010519491231002X", "110105194912310023"], None),
        (["602214076000000000000000", "1e20"], [6.02214076e23, 1e20]),
    ],
)
def test_long_identifiers_keep_their_digits(saved, workbook, written, expected):
    rows = [["id", "v"], *([text, "1"] for text in written)]
    for path in saved("\n".join(map(",".join, rows))), workbook(Sheet=rows):
        assert readtable(path).id.tolist() == (expected or written)


def test_a_matrix_cannot_hold_long_identifiers(saved):
    with pytest.warns(FileWarning, match="'100000000000000001' in line 1, column 1 has more"):
        readmatrix(saved("100000000000000001,2\n"))


@pytest.mark.parametrize("count", [2, 500, 20_000])
@pytest.mark.parametrize(
    ("encoding", "header"),
    [
        ("cp1252", "T (°C);d (µm)"),
        ("cp1252", "año;niño"),
        ("cp1252", "Körpergröße;Höhe"),
        ("cp1252", "élève;Prix €"),
        ("cp1252", "name;Größe"),
        ("gbk", "浓度(mg/L);温度(℃)"),
        ("gbk", "t;量"),
        ("gbk", "二噁英;硚口区"),
        ("gbk", "溫度;壓力"),
        ("gbk", "t;T(℃)"),
        ("gbk", "λ/nm;A"),
        ("cp1252", "t;°C"),
        ("utf-8", "Fläche m²;± €"),
        ("utf-32", "µ;量"),
    ],
)
def test_names_in_any_encoding(saved, encoding, header, count):
    path = saved(header + "\r\n" + "1;2.5\r\n" * count, encoding=encoding)
    assert list(readtable(path, VariableNamingRule="preserve")) == header.split(";")


@pytest.mark.parametrize("encoding", ["utf-8", "gbk", "utf-16"])
@pytest.mark.parametrize("first", ["Rome", "北京"])
def test_letters_that_come_late(saved, encoding, first):
    path = saved("site,v\n" + f"{first},1\n" * 12_000 + "武汉硚口区,2\n", encoding=encoding)
    assert readtable(path).site[[0, -1]].tolist() == [first, "武汉硚口区"]


def test_texts_stay_with_their_rows_in_a_long_untidy_file(tmp_path):
    sites = [f"site {i % 11}" for i in range(30_000)]
    lines = [f"{i}, {site} ,{i / 4}" for i, site in enumerate(sites)]
    lines[12_000] = f'12000,"{sites[12_000]}",3000'  # its block is read field by field
    lines.insert(25_000, "")
    path = tmp_path / "long.csv"
    path.write_text("\n".join(["id,site,value", *lines]))
    assert readtable(path)["site"].tolist() == sites
    part = readtable(path, Range="B102:C201", ReadVariableNames=False)
    assert part["Var1"].tolist() == sites[100:200]


@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_NONNUMERIC, csv.QUOTE_ALL])
@pytest.mark.parametrize("has_holes", [False, True])
@pytest.mark.parametrize("odd_label", ["", "NA", "12", "Nancy", "a,b", 'a "b"', "two\nlines"])
def test_a_long_table_with_labels_keeps_every_cell(tmp_path, quoting, has_holes, odd_label):
    rng = np.random.default_rng(0)
    values = rng.normal(size=(6000, 4))
    if has_holes:
        values[rng.random(values.shape) < 0.01] = np.nan
    labels = [odd_label if i % 2500 == 7 else f"id{i}" for i in range(len(values))]
    with open(tmp_path / "long.csv", "w", newline="") as file:
        writer = csv.writer(file, quoting=quoting, lineterminator="\n")
        writer.writerow(["id", *"abcd"])
        for label, row in zip(labels, values.tolist(), strict=True):
            writer.writerow([label, *("" if np.isnan(value) else value for value in row)])
    table = readtable(tmp_path / "long.csv")
    assert table.id.tolist() == labels
    assert_array_equal(np.asarray(table[:, 1:]), values)


def test_two_dots_are_a_gap_however_many_there_are(tmp_path):
    path = tmp_path / "indicators.csv"
    path.write_text("year,x\n2000,..\n2001,..\n2002,..\n2003,7.5\n")
    np.testing.assert_array_equal(readtable(path).x, [np.nan, np.nan, np.nan, 7.5])


def test_two_ranges_stay_aligned_across_gaps(tmp_path):
    path = tmp_path / "gaps.csv"
    path.write_text("year,v\n2017,\n2018,1\n2019,\n\n2020,3\n2021,\n")
    assert readtable(path, Range="A:A").year.tolist() == [2017, 2018, 2019, 2020, 2021]
    np.testing.assert_array_equal(readtable(path, Range="B:B").v, [np.nan, 1, np.nan, 3, np.nan])
