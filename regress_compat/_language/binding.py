"""A function on fixed data, as a fit uses it: its values and its Jacobian, call after call."""

from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np

from regress_compat._errors import InputError
from regress_compat._language.compiler import Evaluate, Frame
from regress_compat._language.program import (
    FREE,
    FREE_SCALAR,
    Definition,
    jacobian_for,
    kinds_of,
    program_for,
)
from regress_compat._language.reuse import Reevaluator
from regress_compat._numerics.floats import Floats
from regress_compat._values.forms import Value, from_array

_shape_of = attrgetter("shape")
_FEW_VALUES = 1000
"""On no more data than this, looking for parts to reuse takes longer than computing them."""


class BoundModel(NamedTuple):
    """Functions of the coefficients. The Jacobian is None if there are no exact derivatives."""

    values: Callable[..., Any]
    jacobian: Callable[..., Floats] | None


def bind_definition(
    definition: Definition,
    free_count: int,
    fixed: list[Value],
    miscounted: Callable[[int], InputError],
) -> BoundModel:
    """The function of its first `free_count` arguments.

    A fit wants the Jacobian at the point that it has just evaluated, so the two share their parts.
    """
    fixed_kinds = kinds_of(fixed)
    program = program_for(definition, (FREE,) * free_count + fixed_kinds)
    evaluate: Evaluate = program.value_as_double
    reevaluator = None
    if any(value.size > _FEW_VALUES for value in fixed) and program.reusable_parts.uses:
        evaluate = reevaluator = Reevaluator(program.reusable_parts, free_count)
    for_all_calls: dict[Any, Value] = {}

    def values(*first: Any) -> Any:
        if len(first) != free_count:
            raise miscounted(len(first))
        if free_count == 1:
            return evaluate([from_array(first[0]), *fixed, {}, for_all_calls])
        return evaluate([*first, *fixed, {}, for_all_calls])

    def jacobian(*first: Any) -> Floats:
        if len(first) != free_count:
            raise miscounted(len(first))
        if free_count == 1:
            first = (from_array(first[0]),)
        frame: Frame = [*first, *fixed, {}, for_all_calls]
        if reevaluator:
            reevaluator.recall(frame)
        return jacobian_for(definition, tuple(map(_shape_of, first)), fixed_kinds)(frame)

    # The coefficients' sizes are not known yet. Scalars are the case that allows the most.
    if not program.is_differentiable:
        program = program_for(definition, (FREE_SCALAR,) * free_count + fixed_kinds)
    return BoundModel(values, jacobian if program.is_differentiable else None)


def for_each_row(
    bound: BoundModel, row_count: int, as_arguments: Callable[[Floats], Iterable[Any]]
) -> BoundModel:
    """The model as a function of one vector, with a result for each row even if it is constant."""
    evaluate, differentiate = bound

    def values(coefficients: Floats) -> Any:
        result = evaluate(*as_arguments(coefficients))
        return result if np.ndim(result) else np.full(row_count, result)

    if differentiate is None:
        return BoundModel(values, None)

    def jacobian(coefficients: Floats) -> Floats:
        rows = differentiate(*as_arguments(coefficients))
        return rows.repeat(row_count, axis=1) if rows.shape[1] == 1 else rows

    return BoundModel(values, jacobian)
