"""The widgets that one form's embedded items are drawn with, for as long as it is on a page."""

import threading
from collections.abc import Callable
from functools import partial
from typing import Any

from askforms.core.widgets.embedded import Embedded, find_embedded
from askforms.core.widgets.kinds.widget_value import WidgetValue
from askforms.core.widgets.layout import all_items
from askforms.page.session import PageSession


class ShownObjects:
    """It also keeps the draft at each embedded input's value, for conditions and live parts."""

    def __init__(self, session: PageSession) -> None:
        self._session = session
        self._lock = threading.RLock()
        self._closed = False
        #: By token, the ids of the model to draw and of any other whose updates Submit waits for.
        self.models: dict[str, list[str]] = {}
        self._own: dict[str, Any] = {}
        self._unwatch: dict[tuple[str, str], Callable[[], None]] = {}

    def update(self) -> bool:
        """Follow the ask as it is now. Returns whether `models` has changed."""
        ask = self._session.pending.ask
        found = (find_embedded(item.get("object")) for item in all_items(ask.layout))
        inputs = (entry for entry in ask.inputs.values() if isinstance(entry, WidgetValue))
        return self._keep_only(
            {one.token: one for one in found if one is not None},
            {(entry.field, entry.embedded.token): entry for entry in inputs},
        )

    def close(self) -> None:
        """Free our own widgets, and leave the caller's as they are."""
        self._keep_only({}, {})
        self._closed = True

    def _keep_only(
        self, objects: dict[str, Embedded], inputs: dict[tuple[str, str], WidgetValue]
    ) -> bool:
        with self._lock:
            if self._closed:
                return False
            for token in self._own.keys() - objects.keys():
                output = self._own.pop(token)
                output.close()
                output.layout.close()
            for key in self._unwatch.keys() - inputs.keys():
                self._unwatch.pop(key)()
            new = [entry for key, entry in inputs.items() if key not in self._unwatch]
            for entry in new:
                stop = entry.embedded.watch(partial(self._changed, entry))
                self._unwatch[entry.field, entry.embedded.token] = stop
            before = self.models
            self.models = {
                token: ids for token, one in objects.items() if (ids := self._ids_for(one))
            }
        for entry in new:
            if entry.field in self._session.pending.draft:  # from before the widget last changed
                self._session.draft.put(entry.field, entry.default())
        return self.models != before

    def _ids_for(self, embedded: Embedded) -> list[str]:
        from ipywidgets import Output, Widget

        from askforms.surfaces.notebook.embedding.objects import Outputs, WidgetObject

        if isinstance(embedded, WidgetObject):
            widgets = [one for one in (embedded.widget, embedded.owner) if isinstance(one, Widget)]
            return [one._model_id for one in widgets if one._model_id]
        if not isinstance(embedded, Outputs) or not embedded.outputs:
            return []
        if embedded.token not in self._own:
            self._own[embedded.token] = Output(outputs=tuple(embedded.outputs))
        return [self._own[embedded.token].model_id]

    def _changed(self, entry: WidgetValue) -> None:
        # Its automatic answer is whatever it holds, so the draft cannot tell that it was touched.
        self._session.pending.has_hidden_entries = True
        self._session.draft.put(entry.field, entry.default())
