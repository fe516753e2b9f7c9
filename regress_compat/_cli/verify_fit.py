"""`regress-compat verify` for a data file: one fit is held to the printout."""

from argparse import Namespace

from regress_compat._cli.selection import DataSelection
from regress_compat._cli.verify_call import choose_call, heading_of, refuse_other_models
from regress_compat._cli.verify_hints import with_flag_named
from regress_compat._errors import InputError
from regress_compat._verification.matching.equations import ANY_RESPONSE
from regress_compat._verification.reading.reader import read_printout
from regress_compat._verification.verify import verify


def verify_fit(options: Namespace, printed: str) -> bool:
    selection = DataSelection(options)
    if len(selection.responses) > 1:
        raise InputError(
            f"a printout is of one response, but --y names {len(selection.responses)}."
        )
    refuse_other_models(printed)
    _refuse_other_response(printed, selection)
    model = selection.fit(selection.responses[0])
    call = choose_call(printed, selection, model)
    result = verify(printed, call.function, *call.args, **call.kwargs)
    result = with_flag_named(result, printed, selection)

    fitted = f"Fitted with {call.name}: {model.Formula}"
    print(*selection.notes, *selection.describe_dropped_rows(model), fitted, result, sep="\n\n")
    if result.causes and selection.excluded.any():
        print("\nRows in a cause are counted without those of --exclude.")
    return bool(result)


def _refuse_other_response(printed: str, selection: DataSelection) -> None:
    """A paper may call any response y, but not by the name of another column of the file."""
    response = selection.responses[0]
    others = set(selection.file.columns) - {*ANY_RESPONSE, response, *selection.predictors}
    equations = [each for each in read_printout(printed).equations if not each.is_code]
    for left in (heading_of(printed).left, *(each.left for each in equations)):
        if left in others:
            raise InputError(
                f"the printout is of {left}, but the response is {response}. Name it with --y."
            )
