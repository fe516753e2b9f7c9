"""pandas of any backend, polars and Arrow are read alike, and matched by name."""

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import regress_compat as rc
from regress_compat._inputs.frames import frame_columns, read_column

FRAMES = {
    "pandas": pd.DataFrame,
    "nullable pandas": lambda data: pd.DataFrame({k: pd.array(v) for k, v in data.items()}),
    "pandas on Arrow": lambda data: pa.table(data).to_pandas(types_mapper=pd.ArrowDtype),
    "polars": pl.DataFrame,
    "lazy polars": pl.LazyFrame,
    "Arrow": pa.table,
    "Arrow batch": pa.record_batch,
}
each_frame = pytest.mark.parametrize("make", FRAMES.values(), ids=FRAMES)

RANDOM = np.random.default_rng(3)
A = RANDOM.normal(size=12)
B = RANDOM.normal(size=12)
Y = 1 + 2 * A - 5 * B


def only_column(frame):
    return frame_columns(frame)[0][1]


@each_frame
def test_a_missing_number_drops_its_row(make):
    X = make({"one": [1] * 5, "x": [1, 2, None, 4, 5]})
    y = only_column(make({"y": [3.0, 5.0, 100.0, None, 11.0]}))
    result = rc.regress(y, X)
    assert_allclose(result.b, [1, 2])
    assert np.isnan(result.r).tolist() == [False, False, True, True, False]


@pytest.mark.parametrize("make", [*FRAMES.values(), rc.Table, dict], ids=[*FRAMES, "Table", "dict"])
def test_new_data_go_by_name(make):
    surface = rc.fit(make({"a": A, "b": B}), Y, "poly11", nargout=1)
    assert_allclose(surface(make({"b": B, "other": Y, "a": A})), Y)
    with pytest.raises(rc.InputError, match="do not match"):
        surface(make({"b": B, "c": A}))


def test_integer_labels_go_by_name():
    frame = pd.DataFrame(np.column_stack([A, B]))
    surface = rc.fit(frame, Y, "poly11", nargout=1)
    assert_allclose(surface(frame[[1, 0]]), Y)


@each_frame
def test_text_is_refused_by_the_name_of_its_column(make):
    with pytest.raises(rc.InputTypeError, match=r"X\['site'\] must hold real numbers.*text"):
        rc.regress([1, 2], make({"x": [1, 2], "site": ["1", "2"]}))


@each_frame
def test_missing_text_is_none(make):
    assert read_column(only_column(make({"g": ["a", None, "b"]}))).tolist() == ["a", None, "b"]


@pytest.mark.parametrize("name", list(FRAMES)[1:])
def test_long_integers_beside_a_missing_one_keep_their_digits(name):
    values = [2**60 + 1, None, 2**60 + 2]
    assert read_column(only_column(FRAMES[name]({"id": values}))).tolist() == values


@pytest.mark.parametrize(
    "column",
    [
        pd.Categorical(["low", None, "high"], ["low", "high"]),
        pd.Series(pd.Categorical(["low", None, "high"], ["low", "high"], ordered=True)),
        pl.Series(["low", None, "high"], dtype=pl.Enum(["low", "high"])),
        pa.DictionaryArray.from_arrays([0, None, 1], ["low", "high"]),
        pd.Series(
            pd.arrays.ArrowExtensionArray(
                pa.DictionaryArray.from_arrays([0, None, 1], ["low", "high"])
            )
        ),
    ],
)
def test_categories_keep_their_order(column):
    categories = read_column(column)
    assert categories.levels == ["low", "high"]
    assert_array_equal(categories.codes, [0, np.nan, 1])
    with pytest.raises(rc.InputTypeError, match="categories"):
        rc.regress([1, 2, 3], column)


def test_polars_categories_do_not_depend_on_other_columns():
    pl.Series(["z", "b"], dtype=pl.Categorical)
    assert read_column(pl.Series(["b", "a", "b"], dtype=pl.Categorical)).levels == ["a", "b"]


@pytest.mark.parametrize("dtype", [float, bool, int])
def test_sparse_dummies(dtype):
    dummies = pd.get_dummies(list("aabb"), sparse=True, dtype=dtype)
    assert_allclose(rc.regress([1, 3, 6, 8], dummies).b, [2, 7])


@each_frame
def test_float32_columns_are_dependent_up_to_their_rounding(make):
    x = A.astype(np.float32)
    with pytest.warns(rc.RankDeficientWarning):
        rc.regress(Y, make({"one": np.ones(12), "x": x, "seventh": x / 7}))


@each_frame
def test_dates_are_refused(make):
    days = np.arange(3).astype("datetime64[D]").astype("datetime64[ms]")
    with pytest.raises(rc.InputTypeError, match="dates"):
        rc.regress([1, 2, 3], make({"day": days}))


@pytest.mark.parametrize("mask", [pl.Series, pa.array, pd.Series])
def test_a_series_of_booleans_is_a_mask(mask):
    line = rc.fit([1, 2, 3], [2, 4, 100], "poly1", Exclude=mask([False, False, True]), nargout=1)
    assert_allclose(line.p1, 2)


def test_a_table_keeps_long_identifiers_apart():
    table = rc.Table({"id": [10**17 + 1, 10**17 + 2], "count": [1, 2]})
    assert table["id"].tolist() == [10**17 + 1, 10**17 + 2]
    assert table["count"].dtype == np.float64
    assert "100000000000000001" in repr(table)


LONG = [2**60 + k for k in (2, 0, 1)] * 4


@pytest.mark.parametrize(
    "column",
    [
        pd.Index(list("cab") * 4, name="site"),
        pd.array(list("cab") * 4, dtype="string"),
        pd.array([None, *LONG[1:]], dtype="Int64"),
        pl.Series(LONG, dtype=pl.Int128),
        pd.cut(pd.Series([3, 1, 2] * 4), 3),
        pd.Series(pd.to_datetime(["2020-03-01", "2020-01-01", "2020-02-01"] * 4), dtype="category"),
    ],
    ids=["index", "bare text", "bare identifiers", "128 bits", "intervals", "dates"],
)
def test_levels_of_any_kind_are_fitted_and_predicted(column):
    means = [5.0, 1.0, 2.0] * 4
    model = rc.fitlm({"g": column, "y": means}, CategoricalVars="g")
    assert_allclose(model.feval(column[1:]), means[1:])
    assert_allclose(model.feval(column[1]), 1)


@pytest.mark.parametrize("make", [*FRAMES.values(), dict, rc.Table], ids=[*FRAMES, "dict", "Table"])
def test_x2fx_keeps_long_identifiers_apart(make):
    design = rc.x2fx(make({"a": A, "id": LONG}), "linear", ["id"])
    assert design[:3, 2:].tolist() == [[0, 0], [1, 0], [0, 1]]


def test_long_identifiers_beside_floats_in_a_list():
    assert rc.x2fx([[0.5, each] for each in LONG], "linear", [2]).shape == (12, 4)
    assert rc.Table({"id": [*LONG, np.nan]}).id[:3].tolist() == LONG[:3]


@each_frame
def test_a_table_is_made_from_any_frame(make):
    table = rc.Table(make({"a": [1, 2], "b": [3, 4]}))
    assert table == rc.Table({"a": [1, 2], "b": [3, 4]})


@each_frame
def test_a_mask_may_be_a_frame_of_one_column(make):
    assert rc.fitlm(A, Y, Exclude=make({"out": [True] + [False] * 11})).NumObservations == 11
    with pytest.raises(rc.InputTypeError, match="only True and False"):
        rc.fitlm(A, Y, Exclude=make({"out": [True, None] * 6}))


def test_the_index_that_arrow_keeps_for_pandas_is_no_variable():
    frame = pd.DataFrame({"a": A, "b": B, "y": Y}).iloc[[0, 1, 3, 4, 7, 8, 11]]
    assert "__index_level_0__" in pa.table(frame).column_names
    assert_allclose(rc.fitlm(pa.table(frame)).Coefficients.Estimate, [1, 2, -5])


def test_a_models_columns_follow_y_by_key_too():
    y = (Y + A * B)[:, None]
    model = rc.fitlm(A, y)
    assert_allclose(y - model.Residuals["Raw"], model.Fitted)
    assert list(model.Residuals.to_pandas()) == list(model.Residuals)


@pytest.mark.parametrize("name", ["corr", "corrcoef", "cov", "trapz"])
def test_the_library_does_not_pair_rows_whose_indexes_disagree(name):
    frame = pd.DataFrame({"x": [1.0, 2, 3, 4], "y": [2.0, 4, 5, 9]})
    with pytest.raises(rc.InputError, match="indexes of x and y disagree"):
        getattr(rc.matlab, name)(frame.x[::-1], frame.y)


def test_a_column_of_calendar_dates_gets_the_remedy_for_dates():
    frame = pd.DataFrame({"x": pd.date_range("2024", periods=4).date, "y": [2.0, 4, 5, 9]})
    with pytest.raises(rc.InputTypeError, match="days since"):
        rc.fitlm(frame)
