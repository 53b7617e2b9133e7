"""The widgets that one form's embedded items are drawn with, for as long as it is on a page."""

import contextlib
import threading
from collections.abc import Callable
from functools import partial
from typing import Any

from askforms.core.widgets.embedded import find_embedded
from askforms.core.widgets.kinds.widget_value import WidgetValue
from askforms.core.widgets.layout import all_items
from askforms.live.pending import LivePending
from askforms.page.session import PageSession

_Stop = Callable[[], None]


class ShownObjects:
    """It also keeps the draft at each embedded input's value, for conditions and live parts.

    `announce` is called when a live part has changed `models`.
    """

    def __init__(self, session: PageSession, announce: Callable[[], None]) -> None:
        self._session, self._announce = session, announce
        live = self._live = session.pending if isinstance(session.pending, LivePending) else None
        self._lock = live.steady if live else threading.RLock()
        self._closed = False
        #: By token, the ids of the model to draw and of any other whose updates Submit waits for.
        #: With none, the page draws the item's image or text.
        self.models: dict[str, list[str]] = {}
        self._release: dict[str, contextlib.ExitStack] = {}
        self._unwatch: dict[tuple[str, str], _Stop] = {}
        with self._lock:
            self._update()
            if live is not None:
                live.on_revised(self._revised)

    def close(self) -> None:
        """Free our own widgets, and leave the caller's as they are."""
        # Not under the lock: a queue closes this while a `check` may be holding that.
        self._closed = True
        with contextlib.suppress(KeyError):
            while True:
                self._unwatch.popitem()[1]()
        with contextlib.suppress(KeyError):
            while True:
                self._release.popitem()[1].close()

    def _revised(self, _fields: list[str]) -> None:
        before = self.models
        if not self._closed:
            self._update()
        if self._closed:
            self.close()
        elif self.models != before:
            self._announce()

    def _update(self) -> None:
        ask = self._session.pending.ask
        tokens = dict.fromkeys(item["object"] for item in all_items(ask.layout) if "object" in item)
        inputs = {
            (name, entry.embedded.token): entry
            for name, entry in ask.inputs.items()
            if isinstance(entry, WidgetValue)
        }
        if tokens.keys() != self.models.keys():
            # Those of the revision before are still on the page, until it has drawn this one.
            for token in self._release.keys() - tokens.keys() - self.models.keys():
                self._release.pop(token, contextlib.ExitStack()).close()
            self.models = {
                token: self.models[token] if token in self.models else self._opened(token)
                for token in tokens
            }
        for key in self._unwatch.keys() - inputs.keys():
            self._unwatch.pop(key, lambda: None)()
        for key in inputs.keys() - self._unwatch.keys():
            entry = inputs[key]
            self._unwatch[key] = entry.embedded.watch(partial(self._changed, entry))
            if entry.field in self._session.pending.draft:  # It may be older than the widget.
                self._session.draft.put(entry.field, entry.default())

    def _opened(self, token: str) -> list[str]:
        from ipywidgets import Output, Widget

        from askforms.surfaces.notebook.embedding.objects import Outputs, WidgetObject

        embedded = find_embedded(token)
        self._release.pop(token, contextlib.ExitStack()).close()
        stack = self._release[token] = contextlib.ExitStack()
        widgets: list[Any] = []
        if isinstance(embedded, WidgetObject):
            widgets = [one for one in (embedded.widget, embedded.owner) if isinstance(one, Widget)]
            if self._live is not None:  # whose parts are identified only once they are answered
                stack.enter_context(embedded.known_as_now())
        elif isinstance(embedded, Outputs) and embedded.outputs:
            output = Output(outputs=tuple(embedded.outputs))
            stack.callback(output.layout.close)
            stack.callback(output.close)
            widgets = [output]
        return [one._model_id for one in widgets if one._model_id]

    def _changed(self, entry: WidgetValue) -> None:
        with self._lock:
            # Its automatic answer is whatever it holds, so the draft cannot tell it was touched.
            self._session.pending.has_hidden_entries = True
            self._session.draft.put(entry.field, entry.default())
