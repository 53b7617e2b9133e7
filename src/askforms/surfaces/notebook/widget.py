"""One open ask as one anywidget, which carries a `PageSession` in traits and custom messages."""

import sys
import uuid
from typing import Any, Self

from anywidget import AnyWidget
from ipywidgets import Layout, widget_serialization
from ipywidgets.widgets.trait_types import InstanceDict
from traitlets import Bool, Bunch, Dict, HasTraits, Unicode

from askforms.answer import Answer
from askforms.core import AnswerError, project_form
from askforms.errors import away_from_kernel
from askforms.page.bundle import loader, script
from askforms.page.messages import ToPage
from askforms.page.session import PageSession, session_for
from askforms.page.view import pack_view, sendable
from askforms.pending import Pending, Status
from askforms.surfaces.notebook.embedding.shown import ShownObjects
from askforms.surfaces.notebook.hosts import is_unseen
from askforms.surfaces.notebook.traits import Live

#: The length to which the text beside an open form is cut, since it is saved with the notebook.
PROJECTION_CHARS = 4000


def _answer_for_page(_values: object, widget: "FormWidget") -> Any:
    if (answer := widget._pending.answer) is None:
        return None
    try:
        return sendable(widget._pending.ask.concealed(answer))
    except ValueError:  # An integer too long for `json`. The page shows the receipt anyway.
        return {}


class FormWidget(AnyWidget):
    """Draws an ask that someone else has opened. The public `AskWidget` opens its own."""

    _pending: Pending
    # That of ipywidgets 7 would be used in place of `_repr_mimebundle_`.
    _ipython_display_ = None

    _esm = Unicode(loader()).tag(sync=True)
    _bundle = Live(lambda _: script("form").packed)
    _bundle_hash = Live(lambda _: script("form").hash)
    layout = InstanceDict(Layout, allow_none=True).tag(sync=True, **widget_serialization)

    answer = Live[Answer | None](
        lambda self: self._pending.values, lambda self, values: self._assign(values)
    ).tag(to_json=_answer_for_page)
    status = Live[Status](lambda self: self._pending.status)

    # The rest are for the page. Traits are read in alphabetical order, so `_session` is read before
    # `draft`, as in `PageSession.snapshot`.
    _embedded = Live(lambda self: self._objects.models)
    _session = Live(lambda self: self._header())
    view = Live(lambda self: self._view).tag(to_json=lambda view, _: pack_view(view))
    draft = Live(lambda self: self._page.held_draft())
    time_left = Live(lambda self: self._pending.time_left())
    attempt = Live(lambda self: self._reply and self._reply["attempt"])
    reply = Live(lambda self: self._reply)
    receipt = Live(lambda self: self._receipt and self._receipt["text/html"])
    waiting = Bool(False).tag(sync=True)
    queue: "Dict[str, Any]" = Dict().tag(sync=True, to_json=lambda queue, _: sendable(queue))

    @classmethod
    def _of(
        cls,
        pending: Pending,
        *,
        model_id: str | None = None,
        waiting: bool = False,
        preview: bool = False,
        session: PageSession | None = None,
    ) -> Self:
        """The widget for an ask that is open already. With `waiting`, the waiter owns the ask."""
        widget = cls.__new__(cls)
        session = session or session_for(pending, preview=preview)
        widget._start(session, model_id=model_id, waiting=waiting, layout=None)
        return widget

    def _start(self, session: PageSession, **traits: Any) -> None:
        self._page, self._pending = session, session.pending
        self._view = session.view()
        self._objects = ShownObjects(session, self._send_objects)
        self._reply: dict[str, Any] | None = None
        #: The message that put a receipt in place of this widget's output.
        self._replacement: dict[str, Any] | None = None
        self._owns_ask = not traits.get("waiting")
        self._route: Any = None
        models = self._objects.models
        #: Whether a page has said hello, and whether the widget has been displayed.
        self._seen = self._shown = False
        super().__init__(**{**traits, "model_id": traits.get("model_id") or uuid.uuid4().hex})
        self._own_layout = self.layout
        if self._objects.models is not models:  # A live part came while the comm was opening.
            self._send_objects()
        session.listen(self._forward)
        self._pending.on_settled(self._show_outcome)

    @property
    def _receipt(self) -> dict[str, str] | None:
        return self._page.receipt

    def _header(self) -> dict[str, Any]:
        # With nobody waiting, a request would queue behind whatever cell runs next.
        header = self._page.header(with_modules=self._owns_ask)
        return header | {"widget": self._model_id, "in_browser": sys.platform == "emscripten"}

    def _send_objects(self) -> None:
        if hasattr(self, "_own_layout"):  # else the first state has yet to be sent
            self.send_state("_embedded")

    def close(self) -> None:
        """Take the form off the page. An ask that is still open ends without an answer."""
        self._pending.close()
        self._release()

    def _release(self) -> None:
        """Close the comm and leave the ask as it is. A late message still reaches the ask."""
        super().close()
        self._objects.close()
        self._view = {**self._view, "items": []}
        if self._own_layout is not None:
            self._own_layout.close()

    def _farewell(self) -> list[dict[str, Any]]:
        """What a page must hear before the comm closes."""
        update = {"method": "update", "state": self.get_state(["status", "receipt"])}
        custom = {"method": "custom", "content": self._replacement}
        return [update, custom] if self._replacement else [update]

    def __del__(self) -> None:
        """Unlike other widgets, this does not call `close`, which would end the ask."""

    def __repr__(self) -> str:
        return f"<AskWidget {self._pending.ask.title!r}, {self.status}>"

    def _repr_mimebundle_(self, **options: Any) -> Any:
        self._shown = True
        if self._receipt is not None:
            return self._receipt, {}
        # An export draws a widget only with scripts from the web, and then leaves out its text.
        data, metadata = (not is_unseen() and super()._repr_mimebundle_(**options)) or ({}, {})
        text = project_form(self._pending.ask, max_chars=PROJECTION_CHARS)
        return {**data, "text/plain": sendable(text[:PROJECTION_CHARS])}, metadata

    def _assign(self, values: object) -> None:
        pending = self._pending
        if values is pending.values:
            return
        was_open = pending.status == "open"
        if isinstance(values, dict):
            pending.follow(lambda so_far: so_far.fields_of(values))
        given = pending.fields_of(values) if isinstance(values, dict) else values
        if problems := pending.submit(given, source="script"):
            failed_check = was_open and pending.status == "closed"
            raise pending.error if failed_check and pending.error else AnswerError(problems)

    def _show_outcome(self, pending: Pending) -> None:
        if self._owns_ask:
            pending.ask.discard()
        # The page first, since an observer may take long. A waiter's widget is about to close,
        # so a long answer is not sent back to it.
        self.send_state(["status", "receipt", *(["answer"] if self._owns_ask else [])])
        self._objects.close()
        for name, old in (("status", "open"), ("answer", None)):
            if (new := getattr(self, name)) is not None:
                change = Bunch(name=name, old=old, new=new, owner=self, type="change")
                HasTraits.notify_change(self, change)

    def _forward(self, message: ToPage, buffers: list[bytes]) -> None:
        if message["kind"] == "reply":
            self._reply = {"attempt": message["id"], "problems": message["problems"]}
            self.send_state("reply")
        elif message["kind"] != "state" or message["id"] is not None:  # else see `_show_outcome`
            self.send(message, buffers)

    def _handle_msg(self, msg: Any) -> None:
        match msg["content"].get("data"):
            case {"method": "update", "state": dict(state)}:
                self.set_state(state)
            case {"method": "custom", "content": content}:
                self._handle_custom_msg(content, msg.get("buffers", []))
            case {"method": "request_state"}:
                self.send_state()

    def _handle_custom_msg(self, content: Any, buffers: list[Any]) -> None:
        if isinstance(content, dict):
            self._seen |= content.get("kind") == "hello"
            if content == {"kind": "hello"} and self.time_left is not None:
                self.send_state("time_left")
            if (
                content.get("kind") == "cannot-embed"
                and self.waiting
                and self._pending.ask.needs_kernel
            ):
                why = "this host has no widget manager that can draw it inside a form"
                self._pending.give_up(away_from_kernel(self._pending.ask, why))
            self._page.receive(content)
        super()._handle_custom_msg(content, buffers)

    def set_state(self, sync_data: dict[str, Any]) -> None:
        """Take an update, which may submit an answer or a whole draft, and sets no trait."""
        if isinstance(draft := sync_data.get("draft"), dict):
            self._page.draft.replace(draft)
        if (answer := sync_data.get("answer")) is not None:
            self._page.receive({"kind": "submit", "id": sync_data.get("attempt"), "answer": answer})
        if overwritten := (sync_data.keys() & self.keys) - {"answer", "attempt", "draft"}:
            self.send_state(overwritten)
