"""Choose the surfaces that can reach a person from here."""

import contextlib
import sys
from collections.abc import Callable

from askforms.pending import Pending
from askforms.surfaces import Surface
from askforms.surfaces.remote.audience import Audience

#: Each is asked in turn, newest first, before the built-in surfaces. They are shared by all
#: threads, since some agent frameworks drop context variables on the way to a tool.
providers: list[Callable[[], Surface | None]] = []


def preload() -> None:
    """In a kernel, load what draws a form now, so that the first ask does not wait for that."""
    if "ipykernel" in sys.modules:
        with contextlib.suppress(Exception):  # The first ask meets the same fault, and reports it.
            from askforms.surfaces.notebook.surface import preload

            preload()


def choose_surface() -> Surface:
    """A registered surface if one applies, else the notebook's, else the terminal."""
    for provider in reversed(providers.copy()):
        if (surface := provider()) is not None:
            return surface
    if "IPython" in sys.modules or "marimo" in sys.modules:  # Not every kernel is ipykernel.
        from askforms.surfaces.notebook.surface import find_surface

        if (surface := find_surface()) is not None:
            return surface
    from askforms.surfaces.terminal import TerminalSurface

    return TerminalSurface()


def with_inbox(here: Surface, pending: Pending, audience: Audience | None) -> Surface:
    """`here` together with the inbox, if there is one. With no `audience`, the ask stays here."""
    if audience is None or pending.status != "open" or getattr(here, "is_scripted", False):
        return here
    from askforms.surfaces.remote.reach import reaching

    return reaching(audience, here, pending)
