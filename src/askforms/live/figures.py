"""Keep the pyplot figures that a live function opens apart from those of the cell.

pyplot has one list of open figures. In it, the function would draw on the cell's figure, and a
notebook would show and close the function's, half drawn, whenever a widget sends a message.
"""

import contextlib
import sys
import threading
from collections import OrderedDict
from collections.abc import Iterator
from contextvars import ContextVar
from typing import Any

_Figures = OrderedDict[int, Any]

_own: ContextVar[_Figures | None] = ContextVar("askforms_figures", default=None)
_lock = threading.Lock()


class _ByCaller:
    """Stands in for pyplot's list while any live function runs."""

    def __init__(self, usual: _Figures) -> None:
        self.usual, self.users = usual, 0

    def __get__(self, instance: object, owner: type) -> _Figures:
        own = _own.get()
        return self.usual if own is None else own


@contextlib.contextmanager
def own_figures() -> Iterator[None]:
    """In the block, pyplot starts with no figure. Those that it opens are closed at the end."""
    if (registry := _registry()) is None:
        try:
            yield
        finally:
            if (registry := _registry()) is not None:  # The block imported it.
                _close_all(registry)
        return
    with _lock:
        if not isinstance(stand_in := vars(registry)["figs"], _ByCaller):
            stand_in = registry.figs = _ByCaller(stand_in)
        stand_in.users += 1
    token = _own.set(OrderedDict())
    try:
        yield
    finally:
        try:
            _close_all(registry)
        finally:
            _own.reset(token)
            with _lock:
                stand_in.users -= 1
                if not stand_in.users:
                    registry.figs = stand_in.usual


def _registry() -> Any:
    return getattr(sys.modules.get("matplotlib._pylab_helpers"), "Gcf", None)


def _close_all(registry: Any) -> None:
    registry.destroy_all()
    # The inline backend holds every new figure until the cell ends, closed or not.
    show = getattr(sys.modules.get("matplotlib_inline.backend_inline"), "show", None)
    usual = vars(registry)["figs"]
    still_open = [m.canvas.figure for m in list(getattr(usual, "usual", usual).values())]
    for figure in list(waiting := getattr(show, "_to_draw", [])):
        if figure not in still_open:
            with contextlib.suppress(ValueError):
                waiting.remove(figure)
