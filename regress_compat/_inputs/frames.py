"""Data frames and series of any library: pandas, polars, Arrow and the others that narwhals reads.

Nothing here imports one of those libraries, and narwhals is imported only when an argument is
neither a NumPy array nor one of Python's own types.
"""

import sys
from collections.abc import Hashable, Mapping, Sequence
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from regress_compat._numerics.floats import Floats, Mask

_NO_FRAMES = (np.ndarray, np.generic, list, tuple, range, dict, str, int, float, type(None))

_PANDAS_INDEX = "__index_level_"
"""Arrow and Parquet keep the unnamed index of a pandas frame as a column of such a name."""

LARGEST_EXACT_INTEGER = 2**53
"""Beyond this, neighbouring integers round to the same float."""


class Categories(NamedTuple):
    """A categorical column. Each code is a position in `levels`, or NaN for a missing value."""

    codes: Floats
    levels: list[Any]


class CategoricalColumn(np.ndarray[Any, Any]):
    """A `Table`'s categorical column: each row's level, or None, and the order of the levels."""

    levels: Sequence[Any]
    is_ordinal: bool

    @classmethod
    def of(cls, labels: NDArray[Any], levels: Sequence[Any], is_ordinal: bool = False) -> Self:
        column = labels.view(cls)
        column.levels = levels
        column.is_ordinal = is_ordinal
        return column

    def __array_finalize__(self, source: Any) -> None:
        self.levels = getattr(source, "levels", ())
        self.is_ordinal = getattr(source, "is_ordinal", False)

    def __array_wrap__(self, result: Any, context: Any = None, return_scalar: bool = False) -> Any:
        """What is computed from it, such as a mask, is a plain array."""
        return np.asarray(result)[()] if return_scalar else np.asarray(result)

    def __reduce__(self) -> Any:
        return np.asarray(self).__reduce__()

    def coded(self) -> Categories:
        """A label that was set later becomes a further level."""
        labels = self.ravel().tolist()
        levels = [level for level in dict.fromkeys([*self.levels, *labels]) if level is not None]
        code_of = {level: float(code) for code, level in enumerate(levels)}
        return Categories(np.array([code_of.get(label, np.nan) for label in labels]), levels)


def labels_of_rows(categories: Categories) -> NDArray[Any]:
    """Each row's level, or None where it is missing."""
    labels = np.fromiter([*categories.levels, None], object)
    return labels[np.nan_to_num(categories.codes, nan=-1).astype(np.intp)]


def is_pandas(value: object) -> bool:
    """Whether this is a pandas Series or DataFrame, whose rows carry an index."""
    pandas = sys.modules.get("pandas")
    return pandas is not None and isinstance(value, pandas.Series | pandas.DataFrame)


def is_missing_item(item: Any) -> bool:
    """Whether an item of a column of objects is a gap, in any of the ways that Python has."""
    if item is None or item is np.ma.masked:
        return True
    if item is getattr(sys.modules.get("pandas"), "NA", None):
        return True
    if isinstance(item, str):
        return not item
    if isinstance(item, list | tuple | Mapping):
        return False
    return np.ndim(item) == 0 and bool(item != item)  # NaN, or pandas' NaT


def is_dask(value: object) -> bool:
    """Whether this is a Dask array, DataFrame or Series."""
    return type(value) is not np.ndarray and type(value).__module__.startswith("dask")


def has_index(value: object) -> bool:
    """Whether this is a Series or a DataFrame of pandas or of Dask."""
    if type(value) is np.ndarray:
        return False
    return is_pandas(value) or (is_dask(value) and hasattr(value, "index"))


def is_frame(value: Any) -> bool:
    """Whether this is a data frame, of any library, lazy or not."""
    if has_index(value):
        return bool(value.ndim == 2)
    return hasattr(_wrapped(value), "collect_schema")


def is_table(value: Any) -> bool:
    """Whether this is a data frame, or a mapping of names to columns."""
    return isinstance(value, Mapping) or is_frame(value)


def is_series(value: Any) -> bool:
    """Whether this is one column of a data frame, of any library, or a categorical column."""
    if isinstance(value, CategoricalColumn):
        return value.dtype == object and value.size in (1, *value.shape)
    if has_index(value):
        return bool(value.ndim == 1)
    return hasattr(_wrapped(value), "is_null")


def in_memory(value: Any) -> Any:
    """A lazy frame or series, computed. Anything else is returned as it is."""
    if has_index(value):
        return value.compute() if is_dask(value) else value
    wrapped = _wrapped(value)
    return wrapped.collect().to_native() if hasattr(wrapped, "collect") else value


def frame_labels(frame: Any) -> list[Hashable]:
    """The labels of a frame's columns. Those of pandas may repeat, and need not be text."""
    if has_index(frame):
        return list(frame.columns)
    return list(_wrapped(frame).collect_schema().names())


def frame_columns(frame: Any) -> list[tuple[Hashable, Any]]:
    """Each column's label, and the column as a series of the frame's own library.

    A mapping gives its own items.
    """
    if isinstance(frame, Mapping):
        return [(label, _rows_as_text(in_memory(column))) for label, column in frame.items()]
    frame = in_memory(frame)
    if is_pandas(frame):
        return list(frame.items())
    return [(column.name, column.to_native()) for column in _wrapped(frame).iter_columns()]


def _rows_as_text(column: Any) -> Any:
    """A script's matrix of characters is a text for each row. Any other column stays as it is."""
    if type(column) is np.ndarray and column.ndim == 2 and column.dtype == "U1":
        return np.array(["".join(row).rstrip() for row in column], object)
    return column


def select_columns(frame: Any, labels: list[Any]) -> Any:
    """A frame of the same library with these columns, in this order."""
    if is_pandas(frame):
        return frame[labels]
    return _wrapped(frame).select(labels).to_native()


def select_rows(value: Any, wanted: Mask) -> Any:
    """A frame or a series of the same library, with the rows that a mask marks."""
    value = in_memory(value)
    if is_pandas(value):
        return value.iloc[wanted]
    if isinstance(value, CategoricalColumn):
        return value[wanted]
    return _wrapped(value).filter(wanted.tolist()).to_native()


def series_name(series: Any) -> Hashable:
    """The name of a series, or None if it has none."""
    if isinstance(series, CategoricalColumn):
        return None
    return series.name if has_index(series) else _wrapped(series).name or None


def read_column(column: Any) -> NDArray[Any] | Categories:
    """A series as NumPy holds it, with nothing lost.

    Numbers and booleans keep their type if none is missing. Otherwise they become floats with NaN,
    except that booleans, and integers that floats would round, become objects with None. Text is
    objects, with None for a missing value. The result may share the column's memory.
    """
    if isinstance(column, CategoricalColumn):
        return column.coded()
    column = _as_series(in_memory(column))
    dtype = column.dtype if is_pandas(column) else None
    if isinstance(dtype, np.dtype):
        if dtype.kind == "O":
            return column.to_numpy(object, na_value=None)
        return column.to_numpy()
    if dtype is not None and dtype.name == "category":
        codes = np.asarray(column.cat.codes)
        return Categories(np.where(codes < 0, np.nan, codes), list(column.cat.categories))
    return _read_wrapped(_wrapped(column))


def _read_wrapped(series: Any) -> NDArray[Any] | Categories:
    import narwhals

    dtype = series.dtype
    if dtype in (narwhals.Categorical, narwhals.Enum):
        return _read_categories(series)
    if dtype == narwhals.Unknown or dtype.is_temporal():  # pandas' sparse columns are Unknown
        return series.to_numpy()

    missing = series.is_null().to_numpy()
    is_beyond_numpy = dtype in (narwhals.Int128, narwhals.UInt128)
    if dtype.is_float() or (dtype.is_integer() and not is_beyond_numpy):
        numbers = series.fill_null(0).to_numpy()
        if not missing.any():
            return numbers
        if dtype.is_float() or fits_floats(numbers):
            return np.where(missing, np.nan, numbers)
    if dtype == narwhals.Boolean and not missing.any():
        return series.to_numpy().astype(bool)
    values = np.fromiter(series.to_list(), object, len(series))
    values[missing] = None
    return values


def fits_floats(integers: NDArray[Any]) -> bool:
    """Whether floats hold these integers exactly, so that no two of them become equal."""
    if not integers.size:
        return True
    return max(int(integers.max()), -int(integers.min())) <= LARGEST_EXACT_INTEGER


def _read_categories(series: Any) -> Categories:
    import narwhals

    values = series.to_list()
    missing = series.is_null().to_numpy()
    present = {value for value, is_missing in zip(values, missing, strict=True) if not is_missing}
    if series.dtype == narwhals.Enum:
        levels = list(series.dtype.categories)
    elif series.implementation.is_polars():
        levels = sorted(present)  # polars gives such a column no order of its own
    else:
        levels = series.to_arrow().dictionary.to_pylist()

    code_of = {level: float(code) for code, level in enumerate(levels) if level in present}
    return Categories(np.array([code_of.get(value, np.nan) for value in values]), levels)


def _as_series(value: Any) -> Any:
    """pandas' index or bare array as a Series with no name. Anything else is returned as it is."""
    pandas = sys.modules.get("pandas")
    if pandas and isinstance(value, pandas.Index | pandas.api.extensions.ExtensionArray):
        return pandas.Series(value).rename(None)
    return value


def _wrapped(value: Any) -> Any:
    """A frame or a series behind narwhals' interface, or None if this is neither."""
    if isinstance(value, _NO_FRAMES) or callable(value):
        return None
    if type(value).__module__.startswith("regress_compat"):
        return None
    import narwhals

    # narwhals reads Arrow's chunked containers only, so the single-chunk ones are put in those.
    pyarrow = sys.modules.get("pyarrow")
    if pyarrow and isinstance(value, pyarrow.Array):
        value = pyarrow.chunked_array([value])
    elif pyarrow and isinstance(value, pyarrow.RecordBatch):
        value = pyarrow.Table.from_batches([value])

    wrapped = narwhals.from_native(_as_series(value), allow_series=True, pass_through=True)
    if isinstance(wrapped, narwhals.DataFrame | narwhals.LazyFrame):
        names = wrapped.collect_schema().names()
        return wrapped.drop([name for name in names if str(name).startswith(_PANDAS_INDEX)])
    return wrapped if isinstance(wrapped, narwhals.Series) else None
