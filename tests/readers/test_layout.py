"""No row of data is lost, no name or value changes its column, and a doubt gets a message."""

import contextlib
import warnings

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st
from numpy import nan
from numpy.testing import assert_array_equal

from regress_compat import FileError, FileWarning, load, readmatrix, readtable, textread

GAP = [nan, nan]


def expecting(message):
    """Any warning is an error in these tests, unless it is expected here."""
    return pytest.warns(FileWarning, match=message) if message else contextlib.nullcontext()


@pytest.mark.parametrize(
    ("content", "expected", "message"),
    [
        ("A,1,\nB,2,\nC,x,y\nD,4,8\nE,5,9\n", [[1, nan], [2, nan], GAP, [4, 8], [5, 9]], "'x'"),
        ("site,a,b\nRome,1,\nOslo,wet,dry\nBern,4,8\n", [[1, nan], GAP, [4, 8]], "'wet'"),
        ("1,2\n\nwet,wet\n3,4\n5,6\n", [[1, 2], GAP, [3, 4], [5, 6]], "'wet'"),
        ("1\n2\n\nagain\n3\n4\n5\n", [[1], [2], [nan], [3], [4], [5]], "'again'"),
        ("id,a,b\nS1,wet,dry\nS2,1,2\nS3,3,4\n", [GAP, [1, 2], [3, 4]], "'wet'"),
        ("S1,wet,dry\nS2,1,2\nS3,3,4\n", [GAP, [1, 2], [3, 4]], "'wet'"),
        ("site,a,b\nRome,lost,failed\nOslo,1,2\n", [GAP, [1, 2]], "'lost'"),
        ("1,wet\n2,3\n4,5\n", [[1, nan], [2, 3], [4, 5]], "'wet'"),
        ("<0.1,ND\n2,3\n4,5\n", [GAP, [2, 3], [4, 5]], "'<0.1'"),
        ("x\n1\n2\nND\n", [[1], [2], [nan]], "'ND'"),
        ("id,a\nS1,1\nS2,2\n\nS3,wet\n", [[1], [2], [nan]], "'wet'"),
        ("name,ok,v\nAl,yes,big\nCy,no,3\nDi,yes,4\n", [[nan], [3], [4]], "'big'"),
        ("t,v\nRun A,1\nRun B,void\nRun C,2\nRun D,3\n", [[1], [nan], [2], [3]], "'void'"),
        ("At: top,1\nAt: side,bad\nAt: rim,2\nAt: base,3\n", [[1], [nan], [2], [3]], "'bad'"),
        ("g,a,b\nAl,low,1\nBo,wet,dry\nCy,3,4\nDi,5,6\n", [[nan, 1], GAP, [3, 4], [5, 6]], "'low'"),
        ("Al,low,0.5\nBo,wet,dry\nCy,3,4\nDi,5,6\n", [[nan, 0.5], GAP, [3, 4], [5, 6]], "'low'"),
        ("k,v\nTemp,1\nGain,void\nRate,2\nMass,3\n", [[1], [nan], [2], [3]], "'void'"),
        ("mix,v\nA:B,1\nA:C,void\nB:C,2\nB:D,3\n", [[1], [nan], [2], [3]], "'void'"),
        ("pH=3,1,2\npH=5,wet,dry\nair,3,4\nvac,5,6\n", [[1, 2], GAP, [3, 4], [5, 6]], "'wet'"),
        ("Al,1,low\nBo,3,4\nCy,5,6\n", [[1, nan], [3, 4], [5, 6]], "'low'"),
        ("1,2,low\nx,y,z\n3,4,5\n6,7,8\n", [[1, 2, nan], [nan] * 3, [3, 4, 5], [6, 7, 8]], "'low'"),
        (
            "京,1.5,暂缺\n津,暂缺,暂缺\n冀,3,4\n晋,5,6\n",
            [[1.5, nan], GAP, [3, 4], [5, 6]],
            "'暂缺'",
        ),
        ("Isle of Man   87\nChad          74\nPeru          12\n", [[87], [74], [12]], None),
        ("k,v\nWashed with care,1\nRaw,2\nHeated in air,\n", [[1], [2], [nan]], "could be notes"),
        ("key      v\nLee K    81\nKim S    68\n", [[81], [68]], None),
        ("Lamp,off\n,\n2.5,\n3.5,\n", [[2.5], [3.5]], None),
        ("k,v\nRome,1\nOslo,2\n\nConfidential\n", [[1], [2]], None),
        ("k,v\nRome,1\nOslo,2\n\nBern,\n", [[1], [2], [nan]], "line 5 and those after it"),
        ("NA,NA\n2,3\n", [GAP, [2, 3]], None),
        ("year,2019,2020\nprice,1.5,2.5\n", [[2019, 2020], [1.5, 2.5]], None),
        ("2019 2020\n1.5 2.5\n", [[2019, 2020], [1.5, 2.5]], None),
        ("Ann,1990,1995\nBob,1985,1999\n", [[1990, 1995], [1985, 1999]], None),
        ("China,1900,2000\nPeru,33,50\n", [[1900, 2000], [33, 50]], None),
        ("left:,1,2\nright:,3,4\n", [[1, 2], [3, 4]], None),
    ],
)
def test_every_record_is_kept(saved, content, expected, message):
    with expecting(message):
        assert_array_equal(readmatrix(saved(content)), expected)


@pytest.mark.parametrize("header", ["", "id,x,y\n"])
@pytest.mark.parametrize("count", [2, 60, 500])
def test_a_summary_below_does_not_replace_the_data(saved, header, count):
    rows = "".join(f"s{i},{i},{2 * i}\n" for i in range(count))
    path = saved(header + rows + "\n,slope,intercept,R2\nfit,2,0,1\nrobust,2,0,1\n")
    with expecting("header of another table"), expecting("'slope'"):
        assert readmatrix(path)[:count, 1].tolist() == list(range(0, 2 * count, 2))


@pytest.mark.parametrize("gap", ["", "NA", "ND"])
@pytest.mark.parametrize("count", [3, 150, 450])
def test_records_before_the_first_number(saved, gap, count):
    path = saved("Survey\nsite,v\n" + f"Rome,{gap}\n" * count + "Oslo,2\n" * 500)
    with expecting("'ND'" if gap == "ND" else None):
        assert_array_equal(readtable(path).v, [nan] * count + [2] * 500)


@pytest.mark.parametrize("label", ["#", "pH="])
def test_labels_that_look_like_keys_are_not_notes(saved, label):
    path = saved("".join(f"{label}{i},{i}\n" for i in range(5)) + "\nlow,high\n0,4\n")
    with warnings.catch_warnings(action="ignore", category=FileWarning):
        assert readmatrix(path)[:5, -1].tolist() == [0, 1, 2, 3, 4]


def test_side_notes_do_not_hide_the_table(workbook):
    rows = [["t", "v"], [1, 2.5, None, "gain"], [], [None, None, None, 7, 8], [*[None] * 3, 9, 9]]
    with expecting("'gain'"):
        table = readtable(workbook(Sheet=rows))
    assert [table.t[0], table.v[0]] == [1, 2.5]


def test_a_table_of_text_whose_first_number_comes_late(saved):
    words = ["red", "green", "blue", "grey", "pink", "7"]
    table = readtable(saved("Survey\n\nname,answer\n" + "".join(f"Li,{w}\n" for w in words)))
    assert table.answer.tolist() == words


@pytest.mark.parametrize(
    ("heading", "message"),
    [
        ("Gain:,1.5\nOffset:,2\nLow:,3\nHigh:,4\nRate:,5\n", None),
        ("Exported by the logger, version two, in May\n", None),
        ("# run,first,morning\n", None),
        ("Samples,20\n\n", None),
        ("Batch,20\nVial,3\n\n", "'20' in line 1, column 2 is left out"),
        ("Range,400,800\n\n", "'400' in line 1"),
    ],
)
def test_notes_above_the_header(saved, heading, message):
    path = saved(heading + "site,a,b\n,mV,°C\nS1,1,2\nS2,3,4\n")
    with expecting(message):
        table = readtable(path)
    assert list(table) == ["site", "a", "b"]
    assert table.b.tolist() == [2, 4]


@pytest.mark.parametrize(
    ("header", "labels"),
    [
        ("city,2019,2020", "AB"),
        ("city,2020,2015", ["Rome", "Oslo"]),
        ("id,2019,2020", "12"),
        (",0.1,10", "AB"),
        (",0,1", "01"),
    ],
)
def test_headers_of_numbers(saved, header, labels):
    path = saved(f"{header}\n{labels[0]},1.5,2.5\n{labels[1]},3.5,4.5\n")
    with expecting("taken for a heading.*HeaderLines=0"):
        table = readtable(path, VariableNamingRule="preserve")
    assert table[header.split(",")[2]].tolist() == [2.5, 4.5]
    with warnings.catch_warnings(action="ignore", category=FileWarning):
        assert len(readtable(path, HeaderLines=0).Var3) == 3


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("0,1,2\n1.5,2.5,3.5\n4.5,5.5,6.5\n", "a title or a header of numbers"),
        ("dose,10,20,30\nRome,1,2,4\nOslo,2,3,7\n", "a title or a header of numbers"),
        ("Rome,1\nOslo,2\n\nx,y\n1,2\n3,4\n5,6\n", "'1' in line 1.* taken for a note"),
        ("1 2 3\n 4 5\n", "line 2 do not line up"),
        ("wet,wet\n1,2\n", "line 1 has no numbers.*HeaderLines=0"),
        ("Inputs,Output\nflow,yield\n1,2\n", "line 2 could hold them too"),
        ("a\tb\n1.5\t2\t3\n2.5\t4\t5\n", "has 2 names, but the rows have more"),
        ("body mass height\n1 2\n3 4\n", "3 words, but there are 2 columns"),
        ("a b c\n10.5 2 3\n4      6\n7 80.25 9\n", "line 3 do not line up"),
    ],
)
def test_ambiguities_are_named(saved, content, message):
    with expecting(message):
        readtable(saved(content))


@pytest.mark.parametrize("separator", [" ", "\t", ";", ","])
@pytest.mark.parametrize("quote", ['"', ""])
def test_a_header_that_leaves_out_the_row_names(saved, separator, quote):
    content = "'x' 'y'\n'7' 2.5 10\n'2' NA 20\n'3' 4.5 31\n"
    path = saved(content.replace(" ", separator).replace("'", quote))
    with expecting(None if quote else "taken for row names"):
        table = readtable(path, ReadRowNames=True)
    assert table.y.tolist() == [10, 20, 31]
    assert table.RowNames == ["7", "2", "3"]


def test_one_name_beside_row_names(saved):
    assert readtable(saved('"y"\n"1" 2.5\n"2" 3.5\n')).y.tolist() == [2.5, 3.5]


@pytest.mark.parametrize("rows", ["1,1,200.5\n2,3,400.5\n", "1,2,5\n2,3,75\n"])
def test_commas_in_numbers_are_not_taken_for_row_names(saved, rows):
    with pytest.raises(FileError, match="more fields"):
        readtable(saved("x,y\n" + rows))


@pytest.mark.parametrize(
    "content",
    [
        "site     a     b\nRome  10.1  20.2\nOslo        20.4\nBern  10.5\n",
        "site      a     b\nRome      10.1  20.2\nNew York        20.4\nBern      10.5\n",
        "    site     a     b\n    Rome  10.1  20.2\nNew York        20.4\n     Ely  10.5\n",
        "site     a     b\nSite 1   10.1  20.2\nControl        20.4\nSite 3   10.5\n",
        "地区       a     b\n北京    10.1  20.2\n黑龙江        20.4\n上海    10.5\n",
        "地区        a     b\n北京     10.1  20.2\n内蒙古自治区       20.4\n上海     10.5\n",
        "         a     b\nRome  10.1  20.2\nOslo        20.4\nBern  10.5\n",
        "              a    b\nPlot 4 a   10.1 20.2\nGreenhouse      20.4\nLower beds 10.5\n",
        "site a b\nRome 10.1 20.2\nAmsterdam  20.4\nBern 10.5 \n",
        "site a b\nRome 10.1 20.2\nSan Luis Obispo NA 20.4\nBern 10.5\n",
    ],
)
def test_blanks_do_not_move_values(saved, content):
    path = saved(content)
    expected = [[10.1, 20.2], [nan, 20.4], [10.5, nan]]
    assert_array_equal(readmatrix(path), expected)
    assert_array_equal(np.asarray(readtable(path)[:, ["a", "b"]]), expected)


def test_aligned_columns_in_the_other_readers(saved):
    path = saved("1.0  0.5  0.2\n     1.0  0.4\n          1.0\n")
    assert textread(path).tolist() == [[1, 0.5, 0.2], [0, 1, 0.4], [0, 0, 1]]
    assert readmatrix(path, Range="C:C").tolist() == [[0.2], [0.4], [1]]
    with pytest.raises(FileError, match="line 2 has 2 numbers"):
        load(path)


def test_a_wholly_empty_column_between_aligned_ones(saved):
    table = readtable(saved("a   b   c\n1       3\n4       6\n"))
    assert table.c.tolist() == [3, 6]


def test_an_empty_column_beyond_the_labels_is_left_out(saved):
    assert readmatrix(saved("note,site,a\n,Rome,1\n,Oslo,2\n")).tolist() == [[1], [2]]


LABELS = {
    "codes": [f"S{i}" for i in range(12)],
    "dates": [f"2024-03-{i + 1:02}" for i in range(12)],
    "words": [f"{start}{end}" for start in ("North", "South", "East") for end in "abcd"],
}


@settings(max_examples=150)
@given(
    seed=st.integers(0, 9999),
    separator=st.sampled_from([",", "\t", ";", "aligned"]),
    labels=st.sampled_from(list(LABELS)),
    above=st.sampled_from([[], [["Results"], []], [["Gain:", "1.5"]], [["Operator", "Li"], []]]),
    units=st.sampled_from([[], [["-", "kg", "m/s", "(K)"]]]),
    below=st.sampled_from([[], [["Source:", "x"]], [[], ["fit", "p", "q"], ["all", "2", "7"]]]),
)
def test_messy_files_keep_every_value_under_its_name(
    saved, seed, separator, labels, above, units, below
):
    rng = np.random.default_rng(seed)
    values = rng.integers(10, 9999, (12, 3)) / 8
    cells = values.astype(str)
    for i in rng.choice(12, 2, replace=False):
        cells[i, rng.integers(3)] = ""
    cells[rng.integers(1, 12)] = rng.choice(["wet", "dry", "ND", "<0.01"], 3)
    values[cells != values.astype(str)] = nan

    records = [[label, *row] for label, row in zip(LABELS[labels], cells, strict=True)]
    rows = [*above, ["site", "a", "b", "c"], *units, *records, *below]
    if separator == "aligned":
        lines = ["".join(cell.rjust(12) for cell in row) for row in rows]
    else:
        lines = [separator.join(row) for row in rows]
    with warnings.catch_warnings(action="ignore", category=FileWarning):
        table = readtable(saved("\n".join(lines)))
    assert table.site[:12].tolist() == LABELS[labels]
    assert_array_equal(np.asarray(table[:12, ["a", "b", "c"]]), values)


@pytest.mark.parametrize(
    ("content", "names"),
    [
        ("t\tU\tI\ns\tV\tmA\n\tcell A\tcell A\n1\t2\t3\n4\t5\t6\n", ["t", "U", "I"]),
        ("time\tload\ns\tN\nfirst\tsecond\n1\t2\n4\t5\n", ["time", "load"]),
        ("酒样,甲,乙\n,分数,分数\n色调,1,2\n香气,4,5\n", ["酒样", "甲", "乙"]),
        ("地区,牛,羊\n单位,万头,万头\n区1,1,2\n区2,4,5\n", ["地区", "牛", "羊"]),
        ("Station,Oslo\nUnits,mm\ndate,rain\nMay 1,1\nMay 2,4\n", ["date", "rain"]),
        ("% Model: a.mph\n% Version: Solver 6.0\n% Nodes: 2\n% x   T\n1   2\n4   5\n", ["x", "T"]),
        ("# run 12 on 3 May\n# gain 2.5\n# t v\n1 2\n4 5\n", ["t", "v"]),
        (
            "TOA5,Hill,CR1000,12345\nTIMESTAMP,Wind,RH,Rain\nTS,m/s,%,mm\n,Avg,Smp,Tot\n"
            "2024-01-01 01:00,1,88,0.2\n2024-01-01 02:00,4,89,0\n",
            ["TIMESTAMP", "Wind", "RH", "Rain"],
        ),
    ],
)
def test_remarks_around_a_header_are_neither_names_nor_data(saved, content, names):
    path = saved(content)
    assert list(readtable(path)) == names
    assert readmatrix(path)[:, 0].tolist() == [1, 4]


def test_a_label_may_look_like_a_setting(saved):
    assert_array_equal(readmatrix(saved("pH=7,1,2\nblank,3,4\n")), [[1, 2], [3, 4]])
    with expecting("'bad'"):
        assert_array_equal(readmatrix(saved("s,a,b\npH=7,1,bad\nblank,3,4\n")), [[1, nan], [3, 4]])


def test_a_title_above_the_header_is_not_taken_for_short_names(saved):
    with expecting("has 4 words"):
        table = readtable(saved('"Step" "and others"\n("Time Step" "cd" "t")\n1 2.5 3\n2 4.5 6\n'))
    assert list(table) == ["Var1", "Var2", "Var3"]


def test_a_side_note_does_not_make_its_row_a_summary(saved):
    assert readtable(saved("x,y,\n1,2,mean\n2,4,\n3,6,\n")).y.tolist() == [2, 4, 6]


@pytest.mark.parametrize("line_end", ["\n", "\r\r\n"])
@pytest.mark.parametrize(
    "top",
    [
        "name,a,b\nAnn,sick,away\n",
        "name,a,b\nAnn,sick,\n",
        "name,a,b\n,kg,m\nAnn,sick,away\n",
        "Results\n\nname,a,b\n\nAnn,sick,away\n",
        "name, a, b\nAnn, sick, away\n",
    ],
)
def test_a_labelled_row_of_words_under_the_header_is_a_record(saved, top, line_end):
    content = top + "Bob,1,2\nCy,3,4\nDi,5,6\nEd,late,ill\n"
    with expecting("'sick'"):
        table = readtable(saved(content.replace("\n", line_end)))
    assert list(table) == ["name", "a", "b"]
    assert_array_equal(table.a, [nan, 1, 3, 5, nan])


PREAMBLES = {
    "without a header": "Title,a\nOrigin,lab\nStep,-1\nUnits,nm\nFirst,800\nPoints,6\nXYDATA\n",
    "in two parts": (
        "Logger\nWriter,2\nSeparator,comma\n***End***\n\nChannels,2\nSamples,6,6\n"
        "Unit,Volts,Amps\nStart,0,0\nStep,0.5,0.5\n***End***\nx,y\n"
    ),
    "with a row of results": "Results\n,Width,Depth\n,(mm),(mm)\n1,10.5,2\n\nx,y\n(s),(mm)\n",
    "with a range": "[Setup]\nAnode,Cu\nVoltage,40\nMode,step\nRange,10,80\n[Points]\nx,y\n",
}


@pytest.mark.parametrize("separator", [",", "\t"])
@pytest.mark.parametrize("kind", PREAMBLES)
def test_an_instruments_preamble(saved, kind, separator):
    content = PREAMBLES[kind] + "".join(f"{i}.5,{2 * i}\n" for i in range(6))
    with expecting(None if "XYDATA" in content else "taken for a note above the table"):
        table = readtable(saved(content.replace(",", separator)))
    assert list(table) == (["Var1", "Var2"] if kind == "without a header" else ["x", "y"])
    assert np.asarray(table).tolist() == [[i + 0.5, 2 * i] for i in range(6)]


def test_settings_below_the_data(saved):
    content = "Gain:,2\nx,y\n1,2\n3,4\n5,6\n\n[Comments]\nSample,a\nScans,8\n"
    with expecting("line 7 and those after it are left out"):
        assert readmatrix(saved(content)).tolist() == [[1, 2], [3, 4], [5, 6]]


def test_a_preamble_takes_no_record_with_it(saved):
    preamble = "Mode,auto\nScans,8\nLamp,on\nSlit,2\nDelay,3\n[Data]\n"
    records = "name,a,b\nAnn,1,2\nBob,3,\nCy,sick,away\nDi,5,6\nEd,7,8\n"
    with expecting("'sick'"):
        assert readtable(saved(preamble + records)).name.tolist() == [
            "Ann",
            "Bob",
            "Cy",
            "Di",
            "Ed",
        ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("smeared,914\nredo,cloudy\n1,2\n3,4\n", "'914' in line 1.* taken for a note"),
        ("Lamp,2\nVial,7\n\nRome,1,2\nOslo,3,4\n", "'2' in line 1.* taken for a note"),
        ("Lamp,2\nVial,7\n\nRome,1\nOslo,3\n", "rows above line 4.*HeaderLines=3"),
        ("id,before,,after,\n,h,w,h,w\n1,2,3,4,5\n", "line 2 could hold them too"),
    ],
)
def test_rows_that_could_be_either_are_named(saved, content, message):
    with expecting(message):
        readtable(saved(content))


def test_a_key_and_its_value_are_not_names(saved):
    assert list(readtable(saved("Mode:,auto\n\n1,2\n3,4\n"))) == ["Var1", "Var2"]


@pytest.mark.parametrize(
    ("content", "first_column", "line"),
    [
        ("Rome,1,\nOslo,2,\nBern,x,y\nLima,4,8\nRiga,5,9\n", [1, 2, nan, 4, 5], 3),
        ("Al,1\nBo,2\n\nname,v\nCy,3\nDi,4\nEd,5\n", [1, 2, nan, 3, 4, 5], 4),
        ("Lamp,29\n\nLima,4\nOslo,5\nRiga,wet\nBern,6\n", [29, 4, 5, nan, 6], 3),
        ("Mode,auto\nScans,8\n\nLima,4\nOslo,5\nRiga,wet\nBern,6\n", [8, 4, 5, nan, 6], 4),
        ("Lamp,9\n[Data]\nAl,1,\nBo,2,\n\nCy,3,4\nDi,5,wet\nEd,7,8\n", [1, 2, 3, 5, 7], 6),
    ],
)
def test_rows_that_may_be_settings_are_kept_and_named(saved, content, first_column, line):
    with expecting("is not a number"), expecting(f"rows above line {line} .*Lines={line - 1}"):
        assert_array_equal(readmatrix(saved(content))[:, 0], first_column)


@pytest.mark.parametrize("separator", [",", "\t", " ", "sheet"])
@pytest.mark.parametrize("first", ["P{}", "Plot{}x", "Rome", "{}"])
@pytest.mark.parametrize("mark", ["[Data]", "XYDATA", ">>>>>Begin Data<<<<<", "Data:"])
@pytest.mark.parametrize(
    "settings", [["Pressure,4", "Delay,6"], ["Lamp,off"], ["Mode,auto", "Scans,8", "Lamp,off"]]
)
def test_all_above_a_mark_of_data_is_left_out(saved, workbook, settings, mark, first, separator):
    lines = [*settings, mark, *(f"{first.format(i)},{i}.5" for i in range(4)), "[End]"]
    if separator == "sheet":
        path = workbook(Sheet=[line.split(",") for line in lines])
    else:
        path = saved("\n".join(lines).replace(",", separator))
    table = readtable(path)
    assert list(table) == ["Var1", "Var2"]
    assert table.Var2.tolist() == [0.5, 1.5, 2.5, 3.5]


@pytest.mark.parametrize(
    ("top", "label", "message"),
    [
        ("Lamp,2\nVial,7\n\n", "Rome", "'2' in line 1"),
        ("Lamp,off\nVial,7\n\n", "Rome", "'7' in line 2"),
        ("Vial,7\n\n", "S1", "'7' in line 1"),
        ("Vial,7\n\n", "400", "'7' in line 1"),
        ("Vial,7\nSecond run\n", "Rome", "'7' in line 1"),
        ("Lamp,off\n\n", "Rome", None),
    ],
)
def test_settings_above_a_break_with_no_header(saved, top, label, message):
    with expecting(message):
        table = readtable(saved(top + "".join(f"{label},{i}.5,1\n" for i in range(5))))
    assert list(table) == ["Var1", "Var2", "Var3"]
    assert table.Var2.tolist() == [0.5, 1.5, 2.5, 3.5, 4.5]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("Lamp,off\n\n1,2.5\n3,4.5\n", "line 1, but it could be a title or a setting"),
        ("Second run\n1 2.5\n3 4.5\n", "line 1, but it could be a title or a setting"),
        ("Experiment 4\n\nDry weight\n[kg]\n2\n4\n5\n7\n", "line 4, but line 3 could hold them"),
        ("Length\nm\n2.5\n4.5\n", "line 2, but line 1 could hold them too"),
        ("Vial,7\nP1,2.5\nP2,4.5\nP3,5\n", "line 1 is read as data, but it could be a setting"),
        ("id,a,b\nS1,1,2\nS2,3,4\n\nElapsed,12\n", "line 5 and those after it are read as data"),
        ("x,y\n\n1,2.5\n3,4.5\n", None),
        ("Name,Score\nBlank,2.5\nStd1,\nStd2,4.5\n", None),
        ("Name,Error\nAnn,2.5\nBob,\nCy,NA\nDi,4.5\n", None),
        ("data\n2.5\n4.5\n", None),
    ],
)
def test_only_a_doubtful_top_or_end_gets_a_warning(saved, content, message):
    with expecting(message):
        readtable(saved(content))


@pytest.mark.parametrize(
    ("content", "labels"),
    [
        ("Vial:,7\n\nitem,a,b\nBlank,redo,spilt\nStd1,1,2\nStd2,3,4\n", "Blank Std1 Std2"),
        ("Vial:,7\nwell,a\nA1,1\nA2,2\nA3,void\nB1,3\nB2,4\nB3,5\n", "A1 A2 A3 B1 B2 B3"),
        ("Lamp,off\n[Data]\nJan,OVRFLW\nFeb,1\nMar,2\n", "Jan Feb Mar"),
        ("name,a,b\nAl,1,2\nBo,3,4\n\nCy,sick,away\n", "Al Bo Cy"),
        ("Lamp,9\n[Data]\nAl,,1,2\n\nBo,3,4,5\nCy,6,7,wet\nDi,8,9,1\n", "Al Bo Cy Di"),
    ],
)
def test_rows_of_words_near_a_break_are_records(saved, content, labels):
    with pytest.warns(FileWarning):
        table = readtable(saved(content))
    assert next(iter(table.values())).tolist() == labels.split()


def test_a_unit_in_an_aligned_header_is_no_column(saved):
    content = "id  mass  tilt (deg)  time\nA1  17    36          13\nA2  52    11          57\n"
    assert readtable(saved(content)).time.tolist() == [13, 57]


def test_a_first_label_of_two_words_between_blanks(saved):
    path = saved("New York  788\nOhio      97\nTexas     24\n")
    with warnings.catch_warnings(action="ignore", category=FileWarning):
        assert readmatrix(path).tolist() == [[788], [97], [24]]


@pytest.mark.parametrize("separator", [",", " ", "      "])
@pytest.mark.parametrize(
    "footnote",
    [
        "* estimated",
        "(c) 2022 Acme",
        "End of file",
        "Exported by Logger 4.2",
        "n = 12",
        "Note: 3 runs",
    ],
)
def test_a_footnote_is_no_record(saved, separator, footnote):
    table = readtable(saved("site,a\nRome,1\nOslo,2\n".replace(",", separator) + footnote))
    assert {name: column.tolist() for name, column in table.items()} == {
        "site": ["Rome", "Oslo"],
        "a": [1, 2],
    }


def test_a_last_label_unlike_the_others_is_kept_and_named(saved):
    with expecting("line 4 and those after it are read as data"):
        assert readtable(saved("site,a\nPeru,1\nChad,2\nIsle of Man\n")).site[2] == "Isle of Man"


@pytest.mark.parametrize("line", ["Delay: {}", "# gain {}", "Gain: {},5", "# gain {},5"])
def test_many_notes_do_not_choose_the_separator(saved, line):
    notes = "".join(line.format(i) + "\n" for i in range(15))
    assert readtable(saved(notes + "x;y\n1;2.5\n3;4.5\n")).y.tolist() == [2.5, 4.5]


@pytest.mark.parametrize(
    ("top", "names"),
    [
        ("Delay:,6\nSlit:,2\nGain:,3\nCycles:,4\n", "Var1 Var2 Var3"),
        ("Delay,6,ms\n\n", "Var1 Var2 Var3"),
        ("[Settings]\nDelay,6\n\n", "Var1 Var2 Var3"),
        ("Delay,6\nCycles,4\nid,2019,2020\n", "id x2019 x2020"),
        ("Delay:,6\n\nid,2019,2020\n\n", "id x2019 x2020"),
    ],
)
def test_settings_close_above_labelled_records(saved, top, names):
    with expecting("is left out"):
        table = readtable(saved(top + "Rome,1,2\nOslo,3,4\nBern,5,6\n"))
    assert list(table) == names.split()
    assert np.asarray(table[:, 1:]).tolist() == [[1, 2], [3, 4], [5, 6]]


@pytest.mark.parametrize(
    "header",
    [
        "id      Dry weight   time\n",
        "id      Dry weight   time\n\n",
        "id      Dry weight   time\n              [kg]    [s]\n",
        "id      Dry weight   time\n                 g      s\n",
        "",
    ],
)
def test_wide_gaps_keep_names_and_labels_whole(saved, header):
    rows = "Plot 1         2.5\nPlot 2         3.5     10\nPlot 3\nPlot 4         4.5     20\n"
    table = readtable(saved(header + rows))
    assert list(table) == (["id", "DryWeight", "time"] if header else ["Var1", "Var2", "Var3"])
    assert_array_equal(np.asarray(table[:, 1:]), [[2.5, nan], [3.5, 10], GAP, [4.5, 20]])


@pytest.mark.parametrize("top", ["site,pH\n,-\n", "site    pH\n       ppm\n"])
def test_a_lone_unit_is_neither_name_nor_record(saved, top):
    rows = "Rome,7.5\nOslo,6.5\n".replace(",", "," if "," in top else "   ")
    assert readtable(saved(top + rows)).pH.tolist() == [7.5, 6.5]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("Abs\nerror\n1\n2\nspilt\n", [nan, 1, 2, nan]),
        ("Malmo,<0.05\nOslo,3\nRome,4\n", [nan, 3, 4]),
        ("[Data]\nrye,n/a\nwheat,spilt\nmaize,9\noats,8\n", [nan, nan, 9, 8]),
    ],
)
def test_words_at_either_end_of_a_column_are_values(saved, content, expected):
    with expecting("is not a number"):
        assert_array_equal(readmatrix(saved(content)).ravel(), expected)


@pytest.mark.parametrize(
    "content",
    [
        "p\n9,925e+00\n3,032e+00\n",
        "Length, mm\n12,05\n13,5\n",
        "m\n[kg]\n7,5\n6,5\n",
        "Delay;15\n\n86,42\n28,95\n",
        "0,31\n0,16\n0,82\n",
    ],
)
def test_one_column_of_decimal_commas_is_not_split_silently(saved, content):
    with pytest.raises(FileError, match="one number or two"):
        readmatrix(saved(content))


def test_names_that_follow_a_mark_of_data_end_the_certified_values(saved):
    top = "Model:  Exponential\n\n  Starting values      Certified values\n"
    top += "  b1 =   1   100   213.8\n  b2 =   1   0.75  0.547\n\n"
    with warnings.catch_warnings(action="ignore", category=FileWarning):
        values = readmatrix(saved(top + "Data:   y    x\n      109    1\n      149    2\n"))
    assert values.tolist() == [[109, 1], [149, 2]]


def test_longer_labels_below_an_empty_line_lose_no_record(saved):
    top = "Treatment           Mean\nControl             380\nLow dose            49.5\n\n"
    rest = "Washed with water   582\nHeated in air       63.5\nDried at night      14\n"
    with warnings.catch_warnings(action="ignore", category=FileWarning):
        assert readtable(saved(top + rest)).Mean.tolist() == [380, 49.5, 582, 63.5, 14]


@pytest.mark.parametrize("top", ["#N/A,7\n\n", "Lamp,off\nRaw data\nRome,7\n\n"])
def test_a_first_record_above_an_empty_line_is_kept(saved, top):
    rest = "1,2,3\n4,5,6\n" if "N/A" in top else "Oslo,2,3,1\nBern,5,6,1\n"
    with warnings.catch_warnings(action="ignore", category=FileWarning):
        assert readtable(saved(top + rest)).Var2.tolist() == [7, 2, 5]
