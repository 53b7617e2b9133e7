"""One open ask, as any number of pages see it over any transport."""

import uuid
from collections.abc import Callable, Mapping
from typing import Any, assert_never

from askforms.core import Ask, Problem
from askforms.core.messages.locales import ENGLISH, speaking
from askforms.core.messages.message import say
from askforms.core.widgets.layout import all_items
from askforms.core.widgets.registry import context_of, widget_of
from askforms.errors import Dismissed
from askforms.page import messages
from askforms.page.bundle import module_source, read_module, view_module
from askforms.page.files import Chunk, read_chunk
from askforms.page.messages import ToPage
from askforms.page.problems import placed_problems
from askforms.page.receipt import receipt
from askforms.page.remarks import remark_view
from askforms.page.shared_draft import SharedDraft
from askforms.page.steps import CHECK, check_so_far
from askforms.page.view import build_view, find_item, held_draft, pack_view, read_answer, sendable
from askforms.pending import Pending

BEHIND = Problem.of((), "behind", say("answer.behind"))

#: Sends a message, with its binary buffers, to every page.
Send = Callable[[ToPage, list[bytes]], None]


class PageSession:
    """Gives a page the `snapshot` to start from, and receives its messages.

    Any message may be lost, repeated or late. Pages ask until they are answered, and a repeat
    changes nothing here, so a session needs no timer and does not know who is connected.
    """

    def __init__(self, pending: Pending, *, preview: bool = False) -> None:
        self.pending = pending
        self.draft = SharedDraft(pending)
        #: A MIME bundle, once the ask has settled.
        self.receipt: dict[str, str] | None = None
        self._id = uuid.uuid4().hex
        self._preview = preview
        self._listeners: list[Send] = []
        #: By attempt. `None` while it is being judged.
        self._judged: dict[tuple[object, int], list[dict[str, str]] | None] = {}
        pending.on_draft(self._announce_draft)
        pending.on_settled(self._announce_outcome)

    def listen(self, send: Send) -> None:
        """Have `send` carry all that is said from now on."""
        self._listeners.append(send)

    def snapshot(self, *, with_modules: bool = False) -> dict[str, Any]:
        """All that a page starts from. `with_modules` suits a page that may get no response."""
        # The version before the values, so that a change in between is fetched again, not missed.
        header = self.header(with_modules=with_modules)
        state = {key: value for key, value in self._state().items() if key not in ("kind", "id")}
        return {**state, **header, "view": pack_view(self.view()), "draft": self.held_draft()}

    def header(self, *, with_modules: bool = False) -> dict[str, Any]:
        """The part of a snapshot that is not the view, the draft's values or the state."""
        modules = self._module_sources(packed=with_modules)
        return {"session": self._id, **self.draft.snapshot(), "modules": modules}

    def view(self) -> dict[str, Any]:
        dismissable = self.pending.dismissable
        view = build_view(self._drawn(), dismissable=dismissable, preview=self._preview)
        return view | remark_view(self.pending)

    def held_draft(self) -> dict[str, Any]:
        return held_draft(self.pending.ask, self.pending.draft)

    def receive(self, content: Mapping[str, Any]) -> None:
        """Act on a message from a page, and answer it. What is not one of ours is ignored."""
        asked = messages.request_id(content)
        match message := messages.parse(content):
            case None:
                pass
            case messages.Hello():
                self._send(self._state(asked))
            case messages.Sync():
                self._sync(asked, message)
            case messages.Revise():
                self._revise(asked, message)
            case messages.Submit() | messages.Decline() | messages.Dismiss():
                if (problems := self._judge_once(asked, message)) is not None:
                    self._send({"kind": "reply", "id": asked, "problems": problems})
            case messages.FileRequest() | messages.ModuleRequest() | messages.WidgetRequest():
                with speaking(self.pending.ask.locale):
                    self._send(*respond(asked, lambda: self._read(message)))
            case _:
                assert_never(message)

    def responses_to(self, content: Mapping[str, Any]) -> list[tuple[ToPage, list[bytes]]]:
        """`receive`, for a session that has no pages of its own."""
        said: list[tuple[ToPage, list[bytes]]] = []
        self._listeners.append(lambda message, buffers: said.append((message, buffers)))
        try:
            self.receive(content)
        finally:
            self._listeners.pop()
        return [entry for entry in said if entry[0]["id"] == messages.request_id(content)]

    def _drawn(self) -> Ask:
        """The ask whose items are in the view."""
        return self.pending.ask

    def _revise(self, asked: int | None, message: messages.Revise) -> None:
        """Only a form with live parts has anything to say to this."""

    def _module_sources(self, *, packed: bool = False) -> dict[str, dict[str, str]]:
        return {name: module_source(name, packed=packed) for name in self._modules}

    @property
    def _modules(self) -> list[str]:
        widgets = list(map(widget_of, all_items(self.pending.ask.layout)))
        names = {name for widget in widgets for name in (widget.module, view_module(widget.name))}
        if self.pending.ask.locale != ENGLISH:
            names |= {widget.locale_module for widget in widgets}
        return sorted(filter(None, names))

    def _send(self, message: ToPage, buffers: list[bytes] | None = None) -> None:
        for send in self._listeners:
            send(message, buffers or [])

    def _state(self, asked: int | None = None) -> messages.State:
        state: messages.State = {
            "kind": "state",
            "id": asked,
            "status": self.pending.status,
            "time_left": self.pending.time_left(),
            "receipt": self.receipt["text/html"] if self.receipt else None,
            "version": self.draft.version,
        }
        if remark := remark_view(self.pending):
            state["remark"] = remark["remark"]
        return state

    def _sync(self, asked: int | None, message: messages.Sync) -> None:
        if self.pending.status != "open":
            self._send(self._state(asked))
            return
        self.draft.merge(message.page, message.changes)
        self._send(self.draft.since(message.seen, asked))

    def _announce_draft(self, _: Pending) -> None:
        before = self.draft.version
        self.draft.notice_others()
        if self.draft.version > before:
            self._send(self.draft.since(before))

    def _announce_outcome(self, pending: Pending) -> None:
        try:
            self.receipt = receipt(pending)
        finally:
            self._send(self._state())

    def _judge_once(
        self, attempt: int | None, message: messages.Ending
    ) -> list[dict[str, str]] | None:
        if attempt is None:
            return placed_problems(self.pending.ask, self._judge(message))
        # Two clients may count alike, so the attempt alone does not tell a repeat.
        key = (message.origin or hash(repr(vars(message))), attempt)
        if key not in self._judged:
            self._judged[key] = None
            try:
                self._judged[key] = placed_problems(self.pending.ask, self._judge(message))
            except BaseException:
                del self._judged[key]
                raise
        return self._judged[key]

    def _judge(self, message: messages.Ending) -> list[Problem]:
        pending = self.pending
        if pending.status == "open" and message.origin and not self.draft.admits(message.origin):
            return [BEHIND]
        if isinstance(message, messages.Submit):
            return pending.submit(read_answer(pending.ask, message.answer))
        if isinstance(message, messages.Decline):
            pending.decline(message.reason)
        elif pending.dismissable:
            pending.close(Dismissed("The person pressed Cancel."))
        return []

    def _read(self, request: messages.Request) -> bytes | Chunk:
        ask = self.pending.ask
        if isinstance(request, messages.FileRequest):
            return read_chunk(ask, request.arguments)
        if isinstance(request, messages.ModuleRequest):
            return read_module(request.hash, among=self._modules)
        found = find_item(ask, request.item)
        if found is not None and widget_of(found[1]).paged and request.name == CHECK:
            return check_so_far(ask, request.arguments)
        if found is None or (handler := widget_of(found[1]).requests.get(request.name)) is None:
            raise ValueError("This form takes no such request.")
        return handler(context_of(*found), request.arguments)


def session_for(pending: Pending, *, preview: bool = False) -> PageSession:
    """A new session, of the kind that the ask needs."""
    return pending.own_session() if pending.own_session else PageSession(pending, preview=preview)


def respond(
    asked: int | None, read: Callable[[], bytes | Chunk]
) -> tuple[messages.Response, list[bytes]]:
    """The response that carries what `read` returns, or the `ValueError` that says why not."""
    try:
        content = read()
    except ValueError as error:
        return {"kind": "response", "id": asked, "error": sendable(str(error))}, []
    response: messages.Response = {"kind": "response", "id": asked}
    chunk = content if isinstance(content, Chunk) else Chunk(content)
    if chunk.whole is not None:
        response["bytes"] = chunk.whole
    return response, [chunk.content]
