"""Keep a widget's callback away from the figures that the waiting cell has not finished."""

import contextlib
import sys
from collections.abc import Iterator


@contextlib.contextmanager
def cell_figures_set_aside() -> Iterator[None]:
    """In the block, pyplot has no open figure, as between two cells.

    The inline backend would show them after the callback, where nobody sees, and close them.
    """
    show = getattr(sys.modules.get("matplotlib_inline.backend_inline"), "show", None)
    if show is None or not getattr(show, "_draw_called", False):
        yield
        return
    figures = sys.modules["matplotlib._pylab_helpers"].Gcf.figs
    unfinished, to_draw = dict(figures), show._to_draw
    figures.clear()
    show._to_draw, show._draw_called = [], False
    try:
        yield
    finally:
        figures.update(unfinished)
        show._to_draw, show._draw_called = [*to_draw, *show._to_draw], True
