"""`pause`. A script waits for Enter only if someone sits at a terminal."""

from regress_compat._scripts.translation.code import PythonCode, call
from regress_compat._scripts.translation.idioms.rules import CallSite
from regress_compat._scripts.translation.idioms.streams import PAUSES


def pause(site: CallSite, *, shows_figure: bool) -> PythonCode | None:
    """With `shows_figure`, pyplot brings its figure up to date first."""
    if PAUSES in site.scope.decisions.library_states:
        return None
    if not site.arguments:
        steps = [*["plt.pause(0.1)"] * shows_figure, 'input("Press Enter to go on.")']
        return PythonCode("\n\t".join(["if sys.stdin.isatty():", *steps]))
    # To pyplot, 0 seconds is for ever.
    is_timed = len(site.kinds) == 1 and site.kinds[0].is_number and site.kinds[0].least > 0
    return call("plt.pause" if shows_figure else "sleep", *site.arguments) if is_timed else None
