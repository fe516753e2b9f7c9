"""Which link of a generalised model the left side of an equation or a formula states."""

import re

import numpy as np

from regress_compat._numerics.floats import Floats
from regress_compat._numerics.glm.links import LINKS, Link
from regress_compat._verification.reading.equation_parser import read_expression
from regress_compat._verification.reading.expressions import PrintedName, evaluate, variables_in

_SPELLINGS = {
    "logit": r"logit|(?:ln|log)[-_(\[]?odds|(?:ln|log)[(\[](\w+)/1-\1[)\]]",
    "probit": r"probit|normit|norminv|(?:φ|\\?phi)\^[({]?-1",
    "comploglog": r"c(?:omp)?log-?log",
    "loglog": r"log-?log",
    "reciprocal": r"reciprocal",
    "identity": r"(?:p|pr|prob|probability|pi|π|mu|μ|µ)$",  # the names of the mean itself
}
"""How a left side starts, in small letters and without spaces. Papers write ln(p/1-p) too."""

_OF_THE_MEAN = re.compile(r"(?:P|Pr|p|E|π|μ) ?[(\[][\w|, ]*[)\]]")

_MEANS = np.array([0.2, 0.4, 0.7])
"""Every link is defined at these, and no two agree at all three."""


def states_link(left: str, link: Link) -> bool | None:
    """Whether a left side is this link. None if it is only a name, such as y, η or g(μ)."""
    values = _at_means(left)
    if values is None:
        return None
    return bool(np.allclose(values, link.forward(_MEANS)))


def is_mean(left: str) -> bool:
    """Whether a left side is a probability or an expectation, such as p(x) or E(y|x)."""
    return _OF_THE_MEAN.fullmatch(left.strip()) is not None


def name_of_link(link: Link) -> str:
    for name, known in LINKS.items():
        if np.allclose(known.forward(_MEANS), link.forward(_MEANS)):
            return f"the {name} link"
    return "another link"


def _at_means(left: str) -> Floats | None:
    spelling = left.lower().replace(" ", "")
    for name, pattern in _SPELLINGS.items():
        if re.match(pattern, spelling):
            return LINKS[name].forward(_MEANS)

    tree = read_expression(left)
    if tree is None or isinstance(tree, PrintedName):
        return None
    names = variables_in(tree)
    if len(names) != 1:
        return None
    values: Floats = evaluate(tree, {names[0]: _MEANS}, {})
    return values
