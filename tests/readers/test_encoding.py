"""Names and scripts come out as they were written."""

import pytest
from hypothesis import given, strategies as st

from regress_compat import FileWarning, readtable
from regress_compat._files.text.encoding import decoded

SCRIPT = "% 拟合直线\r\nx = 1:3; % 时间\r\nxlabel('时间 (s)'); ylabel('温度')\r\n"


def names_in(path, **options):
    return list(readtable(path, VariableNamingRule="preserve", **options))


@pytest.mark.parametrize(
    ("encoding", "header"),
    [
        *(("cp1252", each) for each in ["°C;°F", "t;I (µA)", "élève;mês", "pää;y", "AÇÃO;y"]),
        ("cp1252", "h [W/(m²·K)];y"),
        *(("gbk", each) for each in ["时间;y", "时间;水位", "温度;pH值", "地區;y", "x轴;y轴"]),
        *(("utf-8", each) for each in ["λ;y", "y;ŷ", "y;ȳ", "t;˚C", "қала;кең", "Łódź;y"]),
    ],
)
def test_a_short_header(saved, encoding, header):
    assert names_in(saved(header + "\n1;2.5\n", encoding=encoding)) == header.split(";")


@pytest.mark.parametrize(("encoding", "label"), [("gbk", "北京"), ("cp1252", "Köln")])
def test_one_label_on_every_row(saved, encoding, label):
    path = saved("city;y\n" + f"{label};2.5\n" * 200, encoding=encoding)
    assert set(readtable(path).city) == {label}


@pytest.mark.parametrize(
    ("encoding", "name"), [("gbk", "水位"), ("gbk", "時間"), ("cp1252", "cm³·g")]
)
def test_the_option_settles_bytes_that_are_a_word_in_two_encodings(saved, encoding, name):
    path = saved(f"{name};y\n1;2.5\n", encoding=encoding)
    assert names_in(path, Encoding=encoding) == [name, "y"]


def test_symbols_that_are_also_chinese_come_with_a_warning(saved):
    with pytest.warns(FileWarning, match="read as GBK.*could be Windows-1252"):
        names_in(saved("cm³·g;y\n1;2.5\n", encoding="cp1252"))


@pytest.mark.parametrize("encoding", ["gbk", "utf-8", "utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize("copies", [1, 3000])
def test_a_script(encoding, copies):
    assert decoded((SCRIPT * copies).encode(encoding)) == SCRIPT * copies


@given(st.text(st.characters(min_codepoint=0x100, codec="utf-8"), min_size=1))
def test_utf_8_is_always_read_so(text):
    assert decoded(f"% {text}".encode()) == f"% {text}"
