"""What users are told when a linear fit drops columns, or keeps others than MATLAB would."""

from regress_compat._display.positions import list_numbers
from regress_compat._errors import MatlabDiffersWarning, RankDeficientWarning, warn
from regress_compat._inputs.missing import check_in_range
from regress_compat._numerics.floats import EPS, Floats
from regress_compat._numerics.least_squares.rows import Rows
from regress_compat._numerics.least_squares.solution import LinearFit, solve
from regress_compat._numerics.least_squares.solving.rank import Columns


def fit_linear(
    rows: Rows,
    identifier: str,
    *,
    name: str = "X",
    as_matlab: bool = False,
    precision: Floats | float = EPS,
    leverages: bool = False,
    full_rank: int = 0,
    about_zero: Floats | None = None,
) -> LinearFit:
    """`solve`, then refuse coefficients that are out of range, then `warn_of_rank`.

    If the columns were made about other origins, `about_zero` has those that MATLAB would make.
    """
    fit = solve(rows, as_matlab=as_matlab, precision=precision, leverages=leverages)
    check_in_range(fit.coefficients)
    columns = fit.columns if about_zero is None else _beside_matlab(fit.columns, rows, about_zero)
    warn_of_rank(name, columns, rows.width, identifier, full_rank)
    return fit


def _beside_matlab(columns: Columns, rows: Rows, about_zero: Floats) -> Columns:
    """The columns, with those that MATLAB would keep of its own. Only fewer of them matter."""
    matlabs = solve(Rows(about_zero, rows.Y, rows.weights, rows.used), as_matlab=True).columns
    if len(matlabs.kept) >= len(columns.kept):
        return columns._replace(kept_by_matlab=columns.kept)
    return columns._replace(kept_by_matlab=sorted({*matlabs.kept} & {*columns.kept}))


def warn_of_rank(
    name: str, columns: Columns, width: int, identifier: str, full_rank: int = 0
) -> None:
    """Warn if columns of the matrix `name` were dropped, and if MATLAB would choose others.

    `identifier` is MATLAB's for the first warning. `full_rank` is the rank that needs no warning,
    if that is less than `width`.
    """
    rank = len(columns.kept)
    if rank == len(columns.kept_by_matlab) == width:
        return
    kept = set(columns.kept)
    kept_by_matlab = set(columns.kept_by_matlab)

    if rank < (full_rank or width):
        dropped = list_numbers("column", set(range(width)) - kept)
        message = (
            f"{name} is rank deficient to within machine precision (rank = {rank}, "
            f"tol = {columns.tolerance:.6e}), so the coefficient is set to 0 for {dropped}."
        )
        if columns.noise:
            noise = list_numbers("column", set(columns.noise))
            message += f" There is only rounding noise in {noise}, as in sin(pi*k)."
        warn(RankDeficientWarning(message, identifier))

    if kept - kept_by_matlab:
        rescued = list_numbers("column", kept - kept_by_matlab)
        message = (
            f"MATLAB would give a coefficient of 0 for {rescued} of {name}, only because the "
            "columns differ so much in scale. This is the true least-squares solution; pass "
            "as_matlab=True for MATLAB's."
        )
        warn(MatlabDiffersWarning(message))

    if kept_by_matlab - kept:
        noise = list_numbers("column", kept_by_matlab - kept)
        message = (
            f"MATLAB would fit a huge coefficient to the rounding noise in {noise} of {name}. "
            "Here it is 0; pass as_matlab=True for MATLAB's solution."
        )
        warn(MatlabDiffersWarning(message))


def warn_of_unused_columns(name: str, columns: Columns, width: int) -> None:
    """The warning for functions that return no coefficients, and need only the span of a design."""
    unused = set(range(width)) - set(columns.kept)
    if unused:
        message = (
            f"{name} is rank deficient to within machine precision (rank = {len(columns.kept)}), "
            f"so the result is computed without {list_numbers('column', unused)}."
        )
        warn(RankDeficientWarning(message, "MATLAB:rankDeficientMatrix"))
