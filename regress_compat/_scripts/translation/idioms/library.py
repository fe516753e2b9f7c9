"""Calls of `regress_compat.matlab` on plain values, for functions that NumPy has no match for."""

from dataclasses import replace
from itertools import permutations

from regress_compat._runtime.library import EXPAND_THEIR_ARRAYS
from regress_compat._scripts.translation.code import PythonCode, bare, call, names_in, quoted
from regress_compat._scripts.translation.general import (
    OutputForm,
    as_argument,
    attribute_or_none,
    trusted_kinds,
    with_outputs,
)
from regress_compat._scripts.translation.idioms.indexing import length_of
from regress_compat._scripts.translation.idioms.rules import NOTHING, CallSite
from regress_compat._scripts.translation.kinds import ANY, ValueKind, whole_number
from regress_compat.matlab._index import MODULE_OF_BUILTIN, find_builtin

_ANY_ORIENTATION = names_in(
    """sum prod mean median mode max min std var range iqr mad rms skewness kurtosis geomean
    harmmean nanmax nanmean nanmedian nanmin nanstd nansum nanvar cumsum cumprod cummax cummin diff
    gradient trapz cumtrapz dot sort unique nonzeros any all nnz zscore normalize rescale detrend
    smooth movmax movmean movmedian movmin movstd movsum tiedrank prctile quantile roots poly
    polyder polyint conv poly2str interp1 spline pchip makima corrcoef round roundn mod rem find
    ismember setdiff union intersect fprintf sprintf hist histcounts tabulate normfit ttest ttest2
    meshgrid ndgrid perms diag norm randi rand randn zeros ones fzero fminbnd fminsearch fsolve
    ode15s ode23 ode23s ode45 arrayfun integral quad quadl quadgk normpdf normcdf norminv tpdf tcdf
    tinv fpdf fcdf finv chi2pdf chi2cdf chi2inv factorial gamma erf asin acos sind cosd tand nthroot
    real imag"""
)
"""If all their arrays are vectors that lie the same way, which way does not change the numbers."""

_TAKE_NO_DIMENSION = names_in(
    """round roundn mod rem find randi interp1 norm nthroot diag smooth normpdf normcdf norminv tpdf
    tcdf tinv fpdf fcdf finv chi2pdf chi2cdf chi2inv"""
)
_POSITION_OF_SIZE = {"rand": 0, "randn": 0, "randi": 1, "normrnd": 2, "unifrnd": 2}
_DRAW_VECTORS = names_in(
    """plot plot3 semilogx semilogy loglog line stem stem3 stairs bar barh area pie hist histogram
    histfit errorbar normplot qqplot cdfplot fplot ezplot axis xlim ylim zlim xticks yticks zticks
    xticklabels yticklabels view figure text legend title xlabel ylabel zlabel xline yline set"""
)

_SOLVERS = names_in(
    """fzero fminbnd fminsearch fsolve ode15s ode23 ode23s ode45 integral quad quadl quadgk"""
)
"""These may be given a Python function, and they give it 1-D vectors."""

_NEVER_NEGATIVE = dict.fromkeys(names_in("rand norm nanstd nanvar normpdf factorial pdist"), 0)
_NEVER_NEGATIVE["pcacov"] = 1
"""The first of the outputs that are never negative, so that their roots are real."""

_COUNTS = ("size", "numel", "length", "height", "width")
_NEED_A_SCRIPT = names_in(
    """save input table array2table cell2table addvars celldisp display func2str str2func str2num
    inline exist who whos clear clearvars nargin nargout narginchk nargoutchk mfilename run addpath
    genpath cd throw rethrow throwAsCaller MException feval cellfun structfun class isa"""
)


def group_of(name: str) -> str:
    """The library's folder for a function, such as "_drawing", or ""."""
    return MODULE_OF_BUILTIN[name].split(".")[2] if name in MODULE_OF_BUILTIN else ""


def library_call(site: CallSite) -> PythonCode | None:
    declared = find_builtin(site.name)
    if declared is None or site.name in _NEED_A_SCRIPT or not _takes_plain_values(site):
        return None
    kinds = trusted_kinds(site.name, site.arguments, site.seen)
    site = with_size_spelt_out(site)
    is_flat = _takes_flat_rows(site)
    outputs = _outputs(site, kinds, is_flat)
    if outputs is None:
        return None
    for each in site.arguments:
        site.scope.functions.pass_on(each)

    # Some functions print or draw only when no output is wanted.
    count = site.nargout or len(site.seen)
    says_count = count > 1 or (site.nargout == 0 and declared.takes_nargout)
    keywords = [f"nargout={site.nargout}"] if says_count and not _is_same_for_none(site) else []
    if keywords and site.nargout == 0 and site.seen:
        return None
    texts = [_argument(each, is_flat) for each in site.arguments]
    if site.name in ("fprintf", "sprintf") and texts:
        texts[0] = _as_format(site.arguments[0]) or texts[0]
    text = call(f"matlab.{attribute_or_none(site.name)}", *texts, *keywords).text
    return with_outputs(text, outputs)


def _takes_plain_values(site: CallSite) -> bool:
    kinds = site.kinds
    if site.name in _SOLVERS:
        kinds = [kind for kind in kinds if kind.element != "function" and kind.shape != "options"]
    if site.name in EXPAND_THEIR_ARRAYS and _may_have_column_beside_matrix(kinds):
        return False
    elements = {kind.element for kind in kinds}
    return elements.isdisjoint({"function", "result", "string", "strings", "list"})


def _may_have_column_beside_matrix(kinds: list[ValueKind]) -> bool:
    """The library refuses a 1-D array beside a matrix that happens to be square."""
    shapes = [kind.shape for kind in kinds if kind.is_array or kind.element == "any"]
    return any(
        a in ("matrix", "any") and b in ("column", "any") for a, b in permutations(shapes, 2)
    )


def _outputs(site: CallSite, kinds: list[ValueKind], is_flat: bool) -> list[OutputForm] | None:
    """How each output is held, or None if one has no plain form."""
    if site.name in _COUNTS and all(kind.is_number for kind in kinds):
        varies = any(kind.varies for kind in site.kinds[:1])
        return [(whole_number(least=0, varies=varies), "int({})")] * len(kinds)
    if site.name in _NEVER_NEGATIVE:
        first = _NEVER_NEGATIVE[site.name]
        kinds[first:] = [replace(kind, least=0) if kind.is_real else kind for kind in kinds[first:]]
    may_be_2d = any(_may_be_2d_vector(kind, is_flat) for kind in site.kinds)
    gives_objects = group_of(site.name) == "_drawing" or site.name.endswith("ImportOptions")
    outputs = [_output(kind, may_be_2d, gives_objects) for kind in kinds]
    return None if None in outputs else list(filter(None, outputs))


def _may_be_2d_vector(kind: ValueKind, is_flat: bool) -> bool:
    """The library gives 2-D vectors to a caller who gave it one."""
    is_2d_row = kind.is_array and kind.shape == "row" and not is_flat
    return kind.element == "any" or is_2d_row or (kind.is_matrix and kind.varies)


def with_size_spelt_out(site: CallSite) -> CallSite:
    """`randn(size(x))` as `randn(len(x), 1)`."""
    *others, last = site.arguments or [NOTHING]
    if last.form != "size" or _POSITION_OF_SIZE.get(site.name) != len(others):
        return site
    lengths = [length_of(last.parts[0], axis) for axis in (0, 1)]
    return replace(site, arguments=[*others, *filter(None, lengths)])


def _takes_flat_rows(site: CallSite) -> bool:
    """Whether it is all the same to a function that the library reads a 1-D row as a column."""
    if site.name in _SOLVERS or site.name in ("fprintf", "sprintf"):
        return True
    shapes = {kind.shape for kind in site.kinds if kind.is_array}
    if site.name in ("scatter", "scatter3"):  # A row of three numbers would be a colour.
        return not any(kind.is_array for kind in site.kinds[3:])
    if site.name in _DRAW_VECTORS:
        return "matrix" not in shapes
    has_dimension = any(each.literal in (1, 2) for each in site.arguments[1:])
    if site.name == "find" and site.nargout > 1:
        return False
    if has_dimension and site.name not in _TAKE_NO_DIMENSION:
        return False
    has_unknown = any(kind.element == "any" for kind in site.kinds)
    return site.name in _ANY_ORIENTATION and len(shapes) <= 1 and not has_unknown


def _is_same_for_none(site: CallSite) -> bool:
    """Whether a bare statement does what a call for one output does."""
    if site.nargout:
        return False
    if group_of(site.name) == "_drawing":
        return site.name not in _DRAW_ONLY_WITHOUT_OUTPUTS and not site.seen
    return site.name in ("fprintf", "rng", "warning", "xlswrite") or bool(site.seen)


_DRAW_ONLY_WITHOUT_OUTPUTS = frozenset(["hist", "peaks", "stairs", "fplot", "axis", "xlim", "ylim"])


def _as_format(code: PythonCode) -> str:
    """A format with Python's own line breaks and tabs, or "" if it has other escapes."""
    text = str(code.literal).replace("\\n", "\n").replace("\\t", "\t")
    return quoted(text).text if isinstance(code.literal, str) and "\\" not in text else ""


def _argument(code: PythonCode, is_flat: bool) -> str:
    kind = code.kind
    is_as_it_is = kind.element == "function" or (is_flat and kind.shape == "row")
    return bare(code) if is_as_it_is else as_argument(code)


def _output(kind: ValueKind, may_be_2d: bool, may_be_object: bool) -> OutputForm | None:
    if kind.element in ("text", "table") or (kind.is_numeric and kind.shape == "scalar"):
        return kind, "{}"
    if kind.is_numeric and kind.shape == "matrix":
        return kind, "np.atleast_2d({})" if kind.varies else "{}"
    if kind.is_numeric and kind.varies:
        return kind, "np.ravel({})"
    if kind.is_numeric:
        return kind, "{}.ravel()" if may_be_2d else "{}"
    if kind.element == "texts" and not (may_be_2d or kind.varies):
        return kind, "{}"
    return (ANY, "{}") if may_be_object and replace(kind, varies=False) == ANY else None
