"""An ask that nobody waits for, in the running cell, until its receipt takes its place."""

import enum
import sys
from typing import Any

from askforms.page.receipt import receipt
from askforms.pending import Pending


class Waiting(enum.Enum):
    """Whether a call can wait for a person here."""

    #: There is no notebook, so there is no other way.
    ALWAYS = enum.auto()
    BY_CHOICE = enum.auto()
    #: A page can draw a form, but no click reaches a running cell.
    NEVER = enum.auto()
    #: The notebook is being run with no page.
    NOBODY = enum.auto()


def waiting_here() -> Waiting:
    if "IPython" not in sys.modules and "marimo" not in sys.modules:
        return Waiting.ALWAYS
    from askforms.surfaces.notebook import hosts
    from askforms.surfaces.notebook.kernel import Host, find_kernel
    from askforms.surfaces.notebook.lite.surface import can_block, in_lite

    if in_lite():
        return Waiting.BY_CHOICE if can_block() else Waiting.NEVER
    if (kernel := find_kernel()) is None:
        return Waiting.NEVER if hosts.in_marimo() else Waiting.ALWAYS
    host = Host(kernel)
    if hosts.is_unseen() or host.is_forked():
        return Waiting.NOBODY
    cannot = hosts.obstacle(host) is not None or hosts.on_databricks(host)
    return Waiting.NEVER if cannot else Waiting.BY_CHOICE


def show_unwaited(pending: Pending) -> None:
    """Until it is answered, a page without widgets shows its receipt as it stands."""
    from askforms.surfaces.notebook.kernel import find_kernel
    from askforms.surfaces.notebook.surface import follow
    from askforms.surfaces.notebook.widget import FormWidget

    static = receipt(pending)
    widget = FormWidget._of(pending) if pending.status == "open" else None
    if widget is None:
        pending.ask.discard()
    if find_kernel() is None:
        import marimo

        marimo.output.append(marimo.Html(static["text/html"]) if widget is None else widget)
        return
    from IPython.display import display

    bundle: Any = widget._repr_mimebundle_() if widget else ({}, {})
    data, metadata = bundle
    output = display({**data, **static}, metadata=metadata, raw=True, display_id=True)  # type: ignore[no-untyped-call]
    if widget is not None:
        follow(widget)
        pending.on_settled(lambda _: output.update(widget._receipt, raw=True))
