"""The library: solvers."""

NAMES: dict[str, list[str]] = {
    "interpolation": ["griddata", "interp1", "interp2"],
    "linear_programs": ["linprog"],
    "minima": ["fminbnd", "fminsearch"],
    "odes.options": ["odeset"],
    "odes.solvers": ["deval", "ode15s", "ode23", "ode23s", "ode45"],
    "piecewise": ["fnder", "fnval", "mkpp", "ppval", "unmkpp"],
    "quadrature": ["dblquad", "integral", "integral2", "quad", "quadgk", "quadl"],
    "splines": ["csape", "csaps", "makima", "pchip", "spline"],
    "zeros": ["fzero"],
    "equations": ["fsolve"],
}
"""MATLAB's names, by the module of this folder that declares each."""
