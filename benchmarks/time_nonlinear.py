"""nlinfit, fitnlm, fit and the lsq functions"""

from functools import partial

import numpy as np
from harness import Race
from scipy import optimize

from regress_compat import fit, fitnlm, hougen, lsqcurvefit, lsqlin, lsqnonlin, lsqnonneg, nlinfit

REACTANTS = np.array(
    [
        [470, 285, 470, 470, 470, 100, 100, 470, 100, 100, 100, 285, 285],
        [300, 80, 300, 80, 80, 190, 80, 190, 300, 300, 80, 300, 190],
        [10, 10, 120, 120, 10, 10, 65, 65, 54, 120, 120, 10, 120.0],
    ]
).T
RATE = np.array([8.55, 3.79, 4.82, 0.02, 2.75, 14.39, 2.54, 4.35, 13.0, 8.5, 0.05, 11.32, 3.13])


def peak(x, height, centre, width):
    return height * np.exp(-(((x - centre) / width) ** 2))


MODELS = {
    "decay": (lambda b, x: b[0] + b[1] * np.exp(-b[2] * x), [1, 3, 0.5]),
    "rational": (lambda b, x: (b[0] + b[1] * x) / (1 + x * (b[2] + b[3] * x)), [1, 4, 0.5, 0.2]),
    "peak on a line": (lambda b, x: b[0] + b[1] * x + peak(x, *b[2:]), [1, 0.2, 3, 5, 1]),
    "two peaks on a decay": (
        lambda b, x: b[0] * np.exp(-b[1] * x) + peak(x, *b[2:5]) + peak(x, *b[5:]),
        [3, 0.3, 2, 3, 0.8, 1.5, 7, 1],
    ),
}


GOMPERTZ = "b1*exp(-b2*exp(-b3*x))"

TWO_PEAKS = "b1*exp(-b2*x) + b3*exp(-((x - b4)/b5)^2) + b6*exp(-((x - b7)/b8)^2)"


def gompertz(b, x):
    return b[0] * np.exp(-b[1] * np.exp(-b[2] * x))


def problem(name, n):
    return noisy_problem(*MODELS[name], n)


def noisy_problem(model, truth, n):
    rng = np.random.default_rng(n)
    x = rng.uniform(0, 10, n)
    return (
        x,
        model(truth, x) + rng.normal(0, 0.05, n),
        model,
        truth * rng.uniform(0.9, 1.1, len(truth)),
    )


def curve_fit(x, y, model, start, **options):
    return {
        "`curve_fit`": partial(
            optimize.curve_fit, lambda x, *b: model(b, x), x, y, start, **options
        )
    }


def free_fits(n, lsq_target=2, nlinfit_target=2, fit_target=2):
    """One growth curve through each function, as a lambda and as text.

    `leastsq` is the routine inside `curve_fit`. It is the peer where no covariance is returned.
    """
    x, y, _, start = case = noisy_problem(gompertz, [6, 4, 0.6], n)

    def residuals(b):
        return gompertz(b, x) - y

    peers = curve_fit(*case)
    bare_peers = peers | {"`leastsq`": partial(optimize.leastsq, residuals, start)}
    work = f"{n:,} points, growth"
    ours = partial(lsqnonlin, residuals, start)
    yield Race(f"`lsqnonlin`, {work}", ours, bare_peers, lsq_target)
    for kind, model in ("a lambda", gompertz), ("text", GOMPERTZ):
        ours = partial(lsqcurvefit, model, start, x, y)
        yield Race(f"`lsqcurvefit`, {work}, {kind}", ours, bare_peers, lsq_target)
        for function in nlinfit, fitnlm:
            ours = partial(function, x, y, model, start)
            yield Race(f"`{function.__name__}`, {work}, {kind}", ours, peers, nlinfit_target)
    ours = partial(fit, x, y, GOMPERTZ, StartPoint=start)
    yield Race(f"`fit`, {work}, text", ours, peers, fit_target)


def bounded_fits(n):
    x, y, _, start = case = noisy_problem(gompertz, [6, 4, 0.6], n)
    for kind, upper in ("idle bounds", [20, 20, 5]), ("a bound that holds", [20, 20, 0.58]):
        bounds = [0, 0, 0], upper
        inside = np.minimum(start, 0.95 * np.array(upper))
        yield Race(
            f"`lsqcurvefit`, {n:,} points, growth, {kind}",
            partial(lsqcurvefit, gompertz, inside, x, y, *bounds),
            curve_fit(*case[:3], inside, bounds=bounds),
        )


def races():
    yield from free_fits(40, lsq_target=0.5, nlinfit_target=0.67, fit_target=0.33)
    yield from bounded_fits(40)
    yield from free_fits(200_000)
    for name, (_, truth) in MODELS.items():
        case = problem(name, 200_000)
        yield Race(
            f"`nlinfit`, 200,000 points, {name}, {len(truth)} coefficients",
            partial(nlinfit, *case),
            curve_fit(*case),
        )
    x, y, _, start = case = problem("two peaks on a decay", 200_000)
    work = "`nlinfit`, 200,000 points, two peaks on a decay, text"
    yield Race(work, partial(nlinfit, x, y, TWO_PEAKS, start), curve_fit(*case))
    case = REACTANTS, RATE, hougen, [1, 0.05, 0.02, 0.1, 2]
    yield Race("`nlinfit`, Hougen's 13 points", partial(nlinfit, *case), curve_fit(*case), 1 / 1.5)
    for n in 50, 200_000:
        x, y, model, start = case = problem("decay", n)
        bounds = [0, 0, 0], [9, 9, 9]
        yield Race(
            f"`lsqcurvefit`, {n:,} points, bounds",
            partial(lsqcurvefit, model, start, x, y, *bounds),
            curve_fit(*case, bounds=bounds),
        )
        rng = np.random.default_rng(n)
        C = rng.normal(size=(n, 10))
        d = C @ rng.normal(size=10) + rng.normal(size=n)
        yield Race(
            f"`lsqnonneg`, {n:,} × 10",
            partial(lsqnonneg, C, d),
            {"`nnls`": partial(optimize.nnls, C, d)},
        )
        peers = {
            f"`lsq_linear`, {m}": partial(optimize.lsq_linear, C, d, (-0.5, 0.5), m)
            for m in ("trf", "bvls")
        }
        yield Race(
            f"`lsqlin`, {n:,} × 10, bounds",
            partial(lsqlin, C, d, lb=[-0.5] * 10, ub=[0.5] * 10),
            peers,
        )
