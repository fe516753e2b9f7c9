"""Each trap's name, and what to do about it."""

ADVICE = {
    "all outputs": "Python gets all the outputs as a tuple. Add nargout=1, or unpack it.",
    "too few outputs": "Python unpacks the first output itself. Say how many, as in nargout=2.",
    "whole array": "NumPy takes the whole array, and MATLAB each column. Add axis=0.",
    "whole array and n": (
        "NumPy takes the whole array and divides by n. MATLAB takes each column and divides by "
        "n − 1. Add axis=0 and ddof=1."
    ),
    "wrong axis": (
        "the port works along the other axis. MATLAB's dimension 1, down the columns, is axis=0."
    ),
    "n for n - 1": "NumPy and SciPy divide by n, and MATLAB by n − 1. Add ddof=1.",
    "n - 1 for n": "the script divides by n here, and the port by n − 1. Use ddof=0.",
    "NaN kept": "MATLAB's max and min skip NaN, and NumPy's do not. Use np.nanmax or np.nanmin.",
    "NaN skipped": "the port skips NaN, as pandas does, where MATLAB gives NaN.",
    "rows as variables": (
        "np.corrcoef and np.cov take the rows as the variables, and MATLAB the columns. Add "
        "rowvar=False."
    ),
    "order by rows": (
        'NumPy goes by rows, and MATLAB down the columns. Use order="F", or vec(A) for A(:).'
    ),
    "transpose": "the port has the transpose. Remember that .T does nothing to a 1-D array.",
    "position from 0": (
        "an index off by one: Python's positions count from 0, and MATLAB's from 1. Add 1, and "
        "use x[k - 1]. If the port uses it only as x[k], no harm follows."
    ),
    "index off by one": (
        "an index off by one. Python counts from 0: b(1) is b[0], and x(2:4) is x[1:4]."
    ),
    "range end": (
        "a range that lost its end. np.arange, range and slices leave out the last value. "
        "a:s:b is colon(a, s, b)."
    ),
    "first row lost": (
        "the port lacks the first row. pandas takes it for a heading unless header=None, and "
        "x(1:n) is x[0:n]."
    ),
    "exclusive or": "^ is exclusive or in Python. A power is x**2.",
    "overflow": "powers and products of integer arrays overflow. Use floats, as in x**2.0.",
    "integer array": "the fractions are cut off, as in an array of integers. Make it of floats.",
    "elementwise product": "* is elementwise in NumPy. A*B is A @ B, and u*v' is np.outer(u, v).",
    "inner product": "u @ v of two 1-D arrays is one number. u*v' is np.outer(u, v).",
    "matrix product": ".* is elementwise, and so is * in NumPy. The port has a matrix product.",
    "broadcasting": (
        "a 1-D array broadcasts as a row, and with a column it makes a matrix. Make it a column "
        "with r[:, None], or make both 1-D."
    ),
    "shortest solution": (
        "the columns are dependent, and lstsq and pinv then give the shortest solution, not "
        "MATLAB's. Use mldivide(A, b) or regress."
    ),
    "interpolation": (
        "np.interp takes its arguments in another order, and repeats the end values outside the "
        "range. Use np.interp(q, x, y, left=np.nan, right=np.nan), or matlab.interp1."
    ),
    "halves to even": "Python rounds halves to even, and MATLAB away from 0. Use matlab.round.",
    "remainder": "mod is %, and rem is np.fmod. They differ in sign for negative numbers.",
    "percentile rule": 'NumPy has another rule for percentiles. Add method="hazen" and axis=0.',
    "length": "length(A) is max(A.shape), numel(A) is A.size, and size(A,1) is len(A).",
    "random numbers": (
        "NumPy's random numbers are another stream, in another order. The rand, randn and rng of "
        "regress_compat.matlab give MATLAB's."
    ),
    "load": (
        'load as a command makes variables unseen. Name each: data = load("data.txt"), or '
        'S = load("data.mat") and then x = S.x.'
    ),
    "reversed": "the entries are in the reverse order. polyfit puts the highest power first.",
    "other order": "the same numbers are in another order.",
    "sign": "whole columns have the other sign, as eigenvectors and components may.",
    "factor": "each entry is off by the same factor. Look at the units and the constants.",
    "no constant": "a coefficient is missing. statsmodels has no constant without add_constant.",
    "solver": (
        "another solver stops at another point, or takes other steps. Use the function of the "
        "same name in regress_compat or regress_compat.matlab."
    ),
    "few digits": (
        "the values agree in their first digits. Look for a rounded constant, float32 or other "
        "degrees of freedom, or allow it with a larger tolerance."
    ),
    "shared array": (
        "the port had this value, but changed it through another name. B = A and slices share "
        "their numbers in Python, and MATLAB copies. Use A.copy()."
    ),
    "changed later": (
        "the port had this value, but then set the variable again. If that is meant, give the new "
        "value another name."
    ),
}
