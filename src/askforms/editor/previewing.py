"""The working form beside the editor: a real `FormWidget`, replaced whenever the form changes."""

from collections.abc import Callable
from typing import Any

from askforms.core import Ask
from askforms.core.widgets.kinds.base import Input
from askforms.pending import Pending
from askforms.surfaces.notebook.widget import FormWidget


class Preview:
    """Holds the last good ask, and its files. `on_settled` hears of each Submit and Decline."""

    def __init__(self, on_settled: Callable[[Pending], None]) -> None:
        self.ask: Ask | None = None
        self._on_settled = on_settled
        # The page shows the one before the last until it has drawn the last.
        self._widgets: list[FormWidget] = []

    @property
    def widget(self) -> FormWidget | None:
        return self._widgets[-1] if self._widgets else None

    def show(self, ask: Ask, *, afresh: bool = False) -> None:
        """Draw `ask`. What was entered stays in the fields that have not changed."""
        pending = Pending(ask)
        if self.widget is not None and not afresh:
            pending.keep_draft(_carried_over(self.widget._pending, ask))
        widget = FormWidget._of(pending, preview=True)
        widget._owns_ask = False  # The files must outlast an answer, for the next try.
        pending.on_settled(self._settled)
        self._widgets.append(widget)
        self.ask = ask
        self._keep(2)

    def close(self) -> None:
        self._keep(0)

    def _settled(self, pending: Pending) -> None:
        if pending.status != "closed":
            self._on_settled(pending)

    def _keep(self, count: int) -> None:
        while len(self._widgets) > count:
            oldest = self._widgets.pop(0)
            oldest.close()
            if all(widget._pending.ask is not oldest._pending.ask for widget in self._widgets):
                oldest._pending.ask.discard()


def _carried_over(before: Pending, ask: Ask) -> dict[str, Any]:
    entered, old = before.answer or before.draft, before.ask.inputs
    return {
        name: entered[name]
        for name, entry in ask.inputs.items()
        if name in entered and name in old and _essence(entry) == _essence(old[name])
    }


def _essence(entry: Input) -> tuple[Any, ...]:
    return entry.item["widget"], entry.schema, entry.row_values
