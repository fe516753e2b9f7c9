"""Labels for pyplot, from text that a script computes."""

from typing import Any

from regress_compat._runtime.parameters import as_text
from regress_compat._values.kinds import Cell, StringArray
from regress_compat.exact._values import as_value


def typeset(label: Any, interpreter: str = "tex") -> str:
    """A label with MATLAB's TeX, as matplotlib must get it.

    >>> from regress_compat import exact
    >>> exact.typeset(r"\\alpha = 5")
    'α = 5'
    """
    from regress_compat.matlab._drawing.objects.labels import typeset_lines

    return typeset_lines(as_text(as_value(label), "the label"), interpreter)


def typeset_each(labels: Any, interpreter: str = "tex") -> list[str]:
    """The same for a list or a cell array of labels."""
    value = as_value(labels, copies=False)
    texts = value.elements() if isinstance(value, Cell | StringArray) else [value]
    return [typeset(each, interpreter) for each in texts]
