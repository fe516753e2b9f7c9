"""Files that look like something else are read as a person would, or get a message."""

import numpy as np
import pytest
from numpy import nan
from numpy.testing import assert_array_equal

from regress_compat import FileError, FileWarning, load, matlab, readmatrix, readtable, xlsread

CITIES = "Rome,1.5\nOslo,3.5\nLima,2.5\n"


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("Site  Mass\nS1     2,5\nS2     3,7\n", [[2.5], [3.7]]),
        ("S1 2,5 1,25\nS2 3,7 8,5\n", [[2.5, 1.25], [3.7, 8.5]]),
        ("Site      Mass\nS1     1,002.5\nS2     3,000.7\n", [[1002.5], [3000.7]]),
        ("Clock  Site      Dose\n08:30  Sample 1   0.3\n09:30  Sample 2   0.5\n", [[0.3], [0.5]]),
        ("0.5  -9.1  Sample 1\n0.2  -6.0  Sample 2\n", [[0.5, -9.1], [0.2, -6]]),
        ("site,mass\nPlot 1,5\nPlot 2,7\n", [[5], [7]]),
        ('y\n1.0\n""\n3.0\n', [[1], [nan], [3]]),
        ('y\n""\n1.0\n3.0\n""\n', [[nan], [1], [3], [nan]]),
        ("Mass\n--\n1.5\n2.5\n--\n", [[nan], [1.5], [2.5], [nan]]),
        ("Mass\n---\n1.5\n2.5\n---\n", [[1.5], [2.5]]),
        ("a    b\nInf  NaN\n1.5  2.5\n", [[np.inf, nan], [1.5, 2.5]]),
        ("site  a    b\nRome  NaN  NaN\nOslo  1.5  2.5\n", [[nan, nan], [1.5, 2.5]]),
        ("Mass\n----\n1.5\n2.5\n", [[1.5], [2.5]]),
        (
            "          pH   Mass\nSample 1  7.1  19.1\nSample 2  6.8  53.0\n",
            [[7.1, 19.1], [6.8, 53]],
        ),
        (
            "      n/a  -7.1\n 0.4  1.4  -6.5\n0.41  9.0   0.5\n",
            [[nan, nan, -7.1], [0.4, 1.4, -6.5], [0.41, 9, 0.5]],
        ),
        (
            "Operator,Kim\nLamp,UV-1800\nDate,2021-03-04\nDose,Mass\n36.6,1.2\n21.6,9.9\n",
            [[36.6, 1.2], [21.6, 9.9]],
        ),
    ],
)
@pytest.mark.filterwarnings("ignore:.*has no numbers")
def test_values_stay_whole_and_in_place(saved, content, expected):
    assert_array_equal(readmatrix(saved(content)), expected)


@pytest.mark.parametrize(
    ("content", "remedy", "expected"),
    [
        ("Sales\n35,739.36\n960.5\n", {"Delimiter": "space"}, [35739.36, 960.5]),
        ("2021年统计表\n压力\n31,93\n22,66\n", {"DecimalSeparator": ","}, [31.93, 22.66]),
        ("Mass\n26.450,55\n35.890,16\n", {"DecimalSeparator": ","}, [26450.55, 35890.16]),
        ("Depth, m\n0,925\n5,755\n", {"DecimalSeparator": ","}, [0.925, 5.755]),
        ("Site Mass\nS1 2,5\nS2 3,7\n", {"DecimalSeparator": ","}, [2.5, 3.7]),
    ],
)
def test_a_comma_that_may_be_in_a_number_is_refused_with_a_remedy(saved, content, remedy, expected):
    path = saved(content)
    ((name, value),) = remedy.items()
    for reader in readmatrix, load:
        with pytest.raises(FileError, match=f"one number or two.*{name}='{value}' for one"):
            reader(path)
    assert readmatrix(path, **remedy).ravel().tolist() == expected


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("Site,2018\n" + CITIES, {}, "header of numbers"),
        (",2018\n" + CITIES, {}, "header of numbers"),
        ("Site,2018\n" + CITIES, {"Range": "A1:B4"}, "ReadVariableNames"),
        ("Town,2018,2019\nRome,1.5,2\nOslo,3.5,4\n", {"Range": "A1:C3"}, "ReadVariableNames"),
        ("Date 2021-03-04\n0.9  0.22\n0.8  0.48\n", {}, "could be a title or a setting"),
        ("Druck\n3.9\n7.5\nn.b.\n", {}, "so it is NaN"),
        ("Druck\nk.A.\n3.9\n7.5\n", {}, "so it is NaN"),
        ("Durée;Côté\n;échec\n5.2;1.6\n0.7;1.5\n", {}, "line 2 has no numbers"),
        ("Länge   Zeit\n 6.23  10.87\n 6.08  59.27\n   --   n.b.\n", {}, "so it is NaN"),
        ("4,164\n6,902\n1,319\n", {}, "one number or two"),
        ("Ville,Débit\nLyon,échec\n,0.28\nPau,0.03\n,0.37\n", {}, "line 2 has no numbers"),
        ("Growth of seedlings\nSite   2018\nParis   1.1\nRiga    3.7\n", {}, "header of numbers"),
        ("  t      v   group\n10   3.5 far west\n11   6.5 far east\n", {}, "one name fewer"),
        (
            "Lamp UV-1800\nGain 2\nSite      Run 1  Yield %  Remark\nSample 1  -0.53      7.0\n"
            "Sample 2   0.99      8.4\nSample 3   0.18      6.8  check again\n",
            {},
            "under the wrong names",
        ),
        ("site    a    b\nPlot 1  wet  dry\nOslo    1.5  2.5\nLima    3.5  4.5\n", {}, "it is NaN"),
        ("24,258.06\n73,965.07\n-13,352.85\n", {}, "Delimiter='space' for one"),
        ("#DIV/0!,broken\n0.4,8.6\n7.9,9.9\n", {"Range": "A1:B3"}, "so it is NaN"),
        ("?,n.b.\n4.8,51.5\n6.5,81.5\n", {}, "so it is NaN"),
        ("Masse (g)\ndefekt\n1.5\n2.5\n", {}, "line 2 has no numbers"),
        ("12,5\n13,1\n12,8\n11,9\n13,2\n", {}, "one number or two"),
        (",Yield,\n2018,2019,Site\n6.2,2.5,Rome\n7.3,0.9,Oslo\n", {}, "header of numbers"),
        (
            "Water survey,,,Draft\nNew York,1.5,2\nLa Paz,3.5,4\nOslo,5,6\n",
            {},
            "line 1 has no numbers",
        ),
        ("t,Run,\n,1,2\n0,1.5,2.1\n10,3.3,4.1\n", {"Range": "A1:C4"}, "out of the Range"),
        ("Druck\n3.9\n7.5\nk.A.\n", {}, "so it is NaN"),
        ("Growth of beans\nTable 1\n" + CITIES.replace(",", "  4.5  "), {}, "a title"),
        ("Ort  Tag   v\nUlm  Mo  1.5\nAue  Di  2.5\nDaten vorläufig\n", {}, "could be notes"),
        ("Druck,Zeit\nn/a,n.b.\n4.8,51.5\n6.5,81.5\n", {}, "so it is NaN"),
        ("Growth,,,Draft\n9.5,43.1\n5.5,35.8\n", {}, "could be a title"),
        ("Druck,Zeit\n--,defekt\n4.8,51.5\n6.5,81.5\n", {}, "so it is NaN"),
        ("Druck\ndefekt\n1.5\n2.5\n", {}, "line 2 has no numbers"),
        ("Operator,Kim\n0.7,0.8\n0.3,0.6\n", {}, "could be a title or a setting"),
        ("Date,2021-03-04,\n0.4,2.6,8.7\n7.7,5.4,8.1\n", {}, "could be a title or a setting"),
        ("Ort,a,b\nBad Tölz,1,2\nKiel,3,4\nAlles ohne Gewähr,,\n", {}, "could be notes"),
    ],
)
def test_a_row_that_can_be_read_in_two_ways_is_named(saved, content, options, message):
    with pytest.warns(FileWarning, match=message):
        readtable(saved(content), **options)


def test_a_remark_does_not_hide_a_comma_within_a_number(saved):
    with pytest.raises(FileError, match="one number or two"):
        readmatrix(saved("     Time  Remark\n24,367.02  repeat\n40,045.17\n54,601.86\n"))


def test_the_number_of_a_table_says_nothing_of_the_decimal_mark(saved):
    path = saved("Table 2. Yield at 25 °C\nMass    Dose\n   0  29,957\n   1  31,913\n")
    with pytest.raises(FileError, match="decimals or thousands"):
        readmatrix(path)


def test_a_range_takes_no_missing_mark_for_a_name(saved):
    assert len(readtable(saved("#N/A,\n0.5,6.5\n0.7,7.5\n"), Range="A1:B3").Var1) == 3


def test_a_wide_gap_ends_a_label(saved):
    content = "Serial 48213\nOrt     Jahr  Zeit\nJena    2015   2.2\nUlm     2016   7.1\n"
    assert matlab.readcell(str(saved(content)))[2] == ["Jena", 2015, 2.2]


def test_numbered_replicates_are_part_of_the_header(workbook):
    rows = [["Time", "Replicate"], [None, 1, 2], [0, 1.5, 2.1], [10, 3.3, 4.1]]
    with pytest.warns(FileWarning, match="taken for a heading"):
        assert readmatrix(workbook(data=rows)).tolist() == rows[2:]


@pytest.mark.parametrize(
    ("content", "names"),
    [
        ("表1 实验数据\n温度（℃）\n0.22\n0.84\n", ["温度（℃）"]),
        ("       Yield  Remark\nRome    0.24\nCairo   0.13\n", ["Var1", "Yield"]),
        (
            "Run 1  Run 2\n   kg    m/s\n  0.5    6.5\n  4.5    7.5\n  2.5    1.5\n",
            ["Run 1", "Run 2"],
        ),
        (
            "      Dry  Mass\n        %    kg\nKyiv  0.5   5.5\nRome  1.5   3.5\n",
            ["Var1", "Dry", "Mass"],
        ),
        ("Site       Run 1\nCape Town   62.7\nLima        44.3\n", ["Site", "Run 1"]),
    ],
)
@pytest.mark.filterwarnings("ignore:.*taken for a heading")
def test_names_stand_above_their_columns(saved, content, names):
    assert list(readtable(saved(content), VariableNamingRule="preserve")) == names


def test_a_formula_that_was_never_computed_is_named(workbook):
    path = workbook(data=[["x", "y"], [1, "=A2*2"], [2, "=A3*2"]])
    for reader in xlsread, readmatrix:
        with pytest.warns(FileWarning, match="formula in B2 has no saved value"):
            assert np.array(reader(path))[:, 0].tolist() == [1, 2]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (
            "     Time  Temp  Remark\n1A   4.31  5.31\n2B   6.24  0.49  repeat\n3C  -2.65  7.13\n",
            {"Time": [4.31, 6.24, -2.65], "Temp": [5.31, 0.49, 7.13], "Remark": ["", "repeat", ""]},
        ),
        (
            "         pH   Dose\n        [V]     °C\nRiga   69.9   0.76\nKyiv  -12.1  -0.91\n",
            {"pH": [69.9, -12.1], "Dose": [0.76, -0.91]},
        ),
        ("pH\n7.33\n0.36\nValues are means of 3 runs\n", {"pH": [7.33, 0.36]}),
        (
            "Flow rate;Run 1\n23.9;42.0\n9.5;28.0\nValues are means of 3 runs\n",
            {"FlowRate": [23.9, 9.5], "Run1": [42, 28]},
        ),
        ("水质监测数据\n深度/m\n81.4\n75.9\n", {"深度_m": [81.4, 75.9]}),
        (
            "    产量  平均 速度   温度\n重庆  0.7  0.077  3.6\n天津  0.3  0.028  0.1\n",
            {"产量": [0.7, 0.3], "温度": [3.6, 0.1]},
        ),
        (
            "Water quality survey\nDepth, m  Run 1  Dry mass (g)\n"
            "    0.65    5.6          -0.9\n    0.38   -2.6          -0.5\n",
            {"Run1": [5.6, -2.6], "DryMass_g_": [-0.9, -0.5]},
        ),
        (
            "Water quality survey\nSample 1  0.4  6.8  5.4\nSample 2  0.2  2.8  9.9\n",
            {"Var1": ["Sample 1", "Sample 2"], "Var2": [0.4, 0.2]},
        ),
        ("   T (°C)  RH %\n0    90.8     7\n1    79.9     5\n", {"RH_": [7, 5]}),
        ("       x1     x2\n0  -645.2   18.3\n1  -722.4  112.5\n", {"x2": [18.3, 112.5]}),
        ("   时间/s\n0  1999\n1  2000\n", {"时间_s": [1999, 2000]}),
        (
            "Site       Yield %  CO2 [ppm]\nCape Town  80.47    11.6\nOslo       80.69    77.4\n",
            {"CO2_ppm_": [11.6, 77.4]},
        ),
        (
            "Site       Speed  Remark\nCape Town    9.5\nLima        10.4  repeat\n",
            {"Site": ["Cape Town", "Lima"], "Speed": [9.5, 10.4]},
        ),
        (
            "          Speed  Dose  Remark\nSample 1   35.2   6.1\nSample 2   41.4   7.9  again\n"
            "Sample 3   38.6   5.7\n",
            {"Speed": [35.2, 41.4, 38.6], "Dose": [6.1, 7.9, 5.7]},
        ),
        (
            "CO2  Site      Yield %\n0.7  Sample 1    37.39\n     Sample 2     4.73\n",
            {"Site": ["Sample 1", "Sample 2"], "Yield_": [37.39, 4.73]},
        ),
        (
            "Time  Mass  Remark\n m/s  (mm)\n0.45  5.53\n      1.66  check again\n0.73  3.75\n",
            {"Mass": [5.53, 1.66, 3.75]},
        ),
        (
            "site      note    v  w\nSample 1  北京上海  1.5  2\nSample 2  Rome  2.5  4\n",
            {"site": ["Sample 1", "Sample 2"], "w": [2, 4]},
        ),
        (
            "Growth of seedlings\nExperiment 3 results\n"
            "Yield %  Dry mass (g)  Depth, m  Run 1  Site\n"
            "   0.76          0.97    -65.84   37.5  Bern\n"
            "   0.11         -0.59     24.19   54.2  Oslo\n",
            {"DryMass_g_": [0.97, -0.59], "Run1": [37.5, 54.2]},
        ),
        (
            "Site  Clock     Dose  Mass\n                 m/s     s\n"
            "Rome  08:30:00  2.44  3.34\nOslo  09:30:00  2.59  8.14\n",
            {"Dose": [2.44, 2.59]},
        ),
        ("site      a\n1st plot  1.5\n2nd plot  3.5\n", {"site": ["1st plot", "2nd plot"]}),
        ("site    a\n#1 top  1.5\n#2 low  3.5\n", {"site": ["#1 top", "#2 low"]}),
        ("   a  RH % group\n0  1     3     M\n1  2     5     F\n", {"a": [1, 2], "RH_": [3, 5]}),
        ("a  RH % group\n1     3     M\n2     5     F\n", {"RH_": [3, 5], "group": ["M", "F"]}),
        ("Site,2018,2019\n,kg,kg\nA,1,2\nB,3,4\n", {"Site": ["A", "B"], "x2019": [2, 4]}),
        (
            "  Dry weight C/N       site\n1      273.4  65 Datsun 710\n"
            "2       40.4   8   Fiat 128\n",
            {"DryWeight": [273.4, 40.4], "site": ["Datsun 710", "Fiat 128"]},
        ),
        (
            "  site      Sample mass pH\n1 Mazda RX4 4           7\n2 Fiat 128  17          8\n",
            {"site": ["Mazda RX4", "Fiat 128"], "SampleMass": [4, 17], "pH": [7, 8]},
        ),
        ("   NPSH site    Q\n 75.277    c 1961\n172.451    a 1962\n", {"Q": [1961, 1962]}),
        ("   pH Sample mass\n 1974           0\n 1975           1\n", {"SampleMass": [0, 1]}),
        (
            " C/N Dry weight site\n   0       1997  Feb\n   7       1998  Jan\n",
            {"DryWeight": [1997, 1998]},
        ),
        (
            "  Sample mass C/N Dry weight\n1 -0.731      0    0.1\n2  0.073      1   -0.7\n",
            {"SampleMass": [-0.731, 0.073], "C_N": [0, 1]},
        ),
        (
            "             Date        Poids\nLyon         03/01/2021    3.8\n"
            "Le Havre     03/02/2021    6.1\nLe Grand Pau 03/03/2021    9.7\n"
            "La Rochelle  03/04/2021    8.5\n",
            {"Poids": [3.8, 6.1, 9.7, 8.5]},
        ),
        ('"Dose"\t"Site"\n"(mm)"\t\n"15"\t"Riga"\n"16"\t"Rome"\n', {"Dose": [15, 16]}),
        (
            "  f (Hz) gain (dB) V out\n1 0      1924      89.36\n2 1      1925      10.18\n",
            {"f_Hz_": [0, 1], "gain_dB_": [1924, 1925]},
        ),
        (
            "     平均 速度   深度/m   样品1    比例%\nA-1   9.09  65.47  21.4  0.728\n"
            "A-2         45.21  48.8  0.682\n",
            {"深度_m": [65.47, 45.21], "比例_": [0.728, 0.682]},
        ),
        ("监测数据\n比例%\n9.31\n5.48\n", {"比例_": [9.31, 5.48]}),
        ("Survey\nDepth/m\n81.4\n75.9\n", {"Depth_m": [81.4, 75.9]}),
        ("1,25\n2,91\n3,17\n4,64\n5,38\n", {"Var2": [25, 91, 17, 64, 38]}),
        ("172,65\n181,80\n165,58\n190,92\n158,51\n", {"Var2": [65, 80, 58, 92, 51]}),
    ],
)
@pytest.mark.filterwarnings("ignore:.*(taken for a heading|taken for a title)")
def test_each_name_goes_to_its_own_column(saved, content, expected):
    table = readtable(saved(content))
    assert {name: table[name].tolist() for name in expected} == expected


def test_a_range_that_starts_with_a_record_of_missing_values_keeps_it(saved):
    table = readtable(saved("Cape Town,NA,\nBern,0.7,1.8\nOslo,0.1,9.0\n"), Range="A1:C3")
    assert table.Var1.tolist() == ["Cape Town", "Bern", "Oslo"]


@pytest.mark.parametrize("separator", ",;\t")
def test_settings_above_a_single_column_show_the_separator(saved, separator):
    path = saved(f"Operator{separator}Kim\nLength\n4.2\n6.3\n")
    assert matlab.readcell(path)[0] == ["Operator", "Kim"]
    path = saved(f"Operator{separator}Kim\nLength, mm\n4.2\n6.3\n")
    assert readmatrix(path).tolist() == [[4.2], [6.3]]


def test_numbered_replicates_stand_above_negative_whole_numbers(saved):
    with pytest.warns(FileWarning, match="taken for a heading"):
        data = readmatrix(saved("pH,Replicate,\n,1,2\n2,-90,135\n5,-64,74\n"))
    assert data.tolist() == [[2, -90, 135], [5, -64, 74]]


@pytest.mark.parametrize(
    "content",
    [
        "2,159\n7,38\n7,94\n7,396\n0,936\n1,631\n",
        "0,38\n1,0\n0,65\n0,44\n0,98\n",
        "12,14\n12,31\n12,25\n12,19\n",
    ],
)
def test_short_or_narrow_decimals_may_be_one_column(saved, content):
    with pytest.warns(FileWarning, match="may be one number or two"):
        readmatrix(saved(content))


def test_a_name_above_a_comment_may_head_one_column_of_decimal_commas(saved):
    with pytest.raises(FileError, match="may be one number or two"):
        load(saved("Dose\n%\n0,5\n52,27\n96,27\n"))


def test_a_numbered_name_above_units_is_not_dropped_in_silence(saved):
    with pytest.warns(FileWarning, match="'1' in line 1, column 2 is left out"):
        readtable(saved("Run 1\n1/min\n-0.6\n0.7\n0.2\n"))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("Instrument,UV\nOrt,2018\nKiel,1.23\nBonn,4.42\nUlm,3.68\n", "line 2 is read as data"),
        ("Instrument UV\nSerial 48\nOslo  1.4  8.6\nRome  3.2  6.4\n", "line 2 is read as data"),
        ("Gain;2\nSerial;48\n6.6;Rome;3.2\n5.3;Oslo;7.2\n3.3;Bern;5.4\n", "line 1 is read as data"),
        (
            "        Time    pH  Remark\nnot measured    NA  check again\n"
            "       41.88  6.57\n       46.66  5.74\n",
            "line 2 has no numbers",
        ),
    ],
)
def test_a_row_between_the_heading_and_the_data_is_named(saved, content, message):
    with pytest.warns(FileWarning) as caught:
        readmatrix(saved(content))
    assert message in str(caught[0].message)


def test_a_name_of_two_words_above_its_unit(saved):
    with pytest.warns(FileWarning, match="could be a title|taken for a heading"):
        table = readtable(saved("Table 1\nAir temp\n    mg/L\n  52.734\n  23.467\n"))
    assert list(table) == ["AirTemp"]


def test_a_limit_among_decimal_commas_does_not_make_two_columns(saved):
    with pytest.raises(FileError, match="may be one number or two"):
        matlab.readcell(saved("Mass\n9,0\n4,7\n<0.01\n3,3\n"))
