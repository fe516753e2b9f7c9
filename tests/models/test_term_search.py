"""`stepwiselm` and `anova` update one factorisation. Here every model is fitted afresh."""

from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, strategies as st
from numpy.testing import assert_allclose
from scipy import stats

from regress_compat import MatlabDiffersWarning, fitlm, stepwiselm

pytestmark = pytest.mark.filterwarnings("ignore::regress_compat.RegressCompatWarning")
NAMES = "abcg"
ALL_TERMS = [*NAMES, *map("".join, combinations(NAMES, 2))]


class Problem:
    """Three numbers and a category. A term is the letters of its variables, such as "ag"."""

    def __init__(self, seed, n, dependent, gaps):
        rng = np.random.default_rng(seed)
        a, b, c = rng.normal(size=(3, n))
        g = np.arange(n) % 3
        if dependent:
            c = np.where(g == 1, 1.0, 0.0) if seed % 2 else a + b
        self.weights = rng.uniform(0.5, 2, n)
        self.y = a + (g == 2) * (1 + b) + rng.normal(size=n) * n**0.5 / 6
        if gaps:
            b[:3] = np.nan
        self.columns = {"a": a[:, None], "b": b[:, None], "c": c[:, None], "g": np.eye(3)[g, 1:]}
        self.table = {"a": a, "b": b, "c": c, "g": g, "y": self.y}
        self.options = {"Weights": self.weights, "CategoricalVars": "g"}

    def fit(self, terms, needs_b=False):
        """SSE and the degrees of freedom. With `needs_b`, only the rows that have b are used."""
        blocks = [np.ones((len(self.y), 1))]
        for term in terms:
            second = self.columns[term[1]] if term[1:] else 1
            blocks.append(self.columns[term[0]] * second)
        data = np.column_stack([*blocks, self.y]) * np.sqrt(self.weights)[:, None]
        data = data[~(np.isnan(data).any(axis=1) | (needs_b & np.isnan(self.table["b"])))]
        b, _, rank, _ = np.linalg.lstsq(data[:, :-1], data[:, -1], rcond=1e-10)
        return np.sum((data[:, -1] - data[:, :-1] @ b) ** 2), len(data) - rank

    def p_value(self, terms, term, same_rows):
        sse, df = self.fit(terms | {term})
        smaller_sse, smaller_df = self.fit(terms - {term}, same_rows and "b" in term)
        if smaller_df == df:
            return 1.0
        return stats.f.sf((smaller_sse - sse) / (smaller_df - df) / (sse / df), smaller_df - df, df)

    def moves(self, terms, last, same_rows):
        """The p-values of the terms that may enter, and of those that may leave."""
        free = [term for term in ALL_TERMS if term != last]
        entering = [t for t in free if t not in terms and (len(t) == 1 or set(t) <= terms)]
        leaving = [t for t in free if t in terms and sum(t in other for other in terms) == 1]
        groups = (entering, leaving)
        return [{t: self.p_value(terms, t, same_rows) for t in group} for group in groups]


PROBLEMS = st.builds(
    Problem, st.integers(0, 999), st.sampled_from([30, 600]), st.booleans(), st.booleans()
)


@given(PROBLEMS, st.booleans())
def test_each_step_is_the_best_by_refits(problem, backward):
    start = "interactions" if backward else "constant"
    model = stepwiselm(problem.table, start, Verbose=0, **problem.options)
    matlabs = stepwiselm(problem.table, start, Verbose=0, as_matlab=True, **problem.options)
    assert_best_steps(problem, matlabs.Steps.History, backward, same_rows=False)
    differs = model.Formula.TermNames != matlabs.Formula.TermNames
    assert_best_steps(problem, model.Steps.History, backward, same_rows=differs)


def assert_best_steps(problem, history, backward, same_rows):
    terms = set(ALL_TERMS) if backward else set()
    last = None
    for name, p in zip(history.TermName[1:], history.pValue[1:], strict=True):
        entering, leaving = problem.moves(terms, last, same_rows)
        last = name.replace(":", "")
        best = min(entering.values(), default=1)
        expected = best if best < 0.05 else max(leaving.values())
        assert_allclose([p, (entering | leaving)[last]], expected, rtol=1e-6)
        terms ^= {last}

    entering, leaving = problem.moves(terms, last, same_rows)
    assert min(entering.values(), default=1) >= 0.05
    assert max(leaving.values(), default=0) <= 0.1


@pytest.mark.parametrize("criterion", ["sse", "aic", "bic"])
def test_noise_does_not_enter_by_dropping_an_outlier(criterion):
    rng = np.random.default_rng(0)
    x = np.arange(1.0, 21)
    y = x + rng.normal(size=20)
    y[7] += 12
    noise = rng.normal(size=20)
    noise[7] = np.nan
    X = np.column_stack([x, noise])
    assert fitlm(X, y).Coefficients.pValue[2] > 0.3

    options = {"Criterion": criterion, "Upper": "linear", "Verbose": 0}
    assert stepwiselm(X, y, as_matlab=True, **options).NumCoefficients == 3
    with pytest.warns(MatlabDiffersWarning, match="same rows"):
        assert stepwiselm(X, y, **options).CoefficientNames == ["(Intercept)", "x1"]
    with pytest.warns(MatlabDiffersWarning, match="same rows"):
        assert fitlm(X, y).step(**options).CoefficientNames == ["(Intercept)", "x1"]


@given(PROBLEMS, st.sampled_from(["h", 1]))
def test_anova_by_refits(problem, sstype):
    table = fitlm(problem.table, "interactions", **problem.options).anova("components", sstype)
    problem.y = np.where(np.isnan(problem.table["b"]), np.nan, problem.y)
    for row, term in enumerate(ALL_TERMS):
        others = ALL_TERMS[:row] if sstype == 1 else [t for t in ALL_TERMS if term not in t]
        gain = np.subtract(problem.fit(others), problem.fit([*others, term]))
        assert_allclose([table.SumSq[row], table.DF[row]], gain, rtol=1e-7, atol=1e-8)
