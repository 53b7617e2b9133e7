"""The session of an ask with live parts. Its functions run in the background."""

import dataclasses
import threading
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from askforms.authoring.definition import Compiled
from askforms.checking import Check
from askforms.core import Ask, Problem
from askforms.live.entered import Known
from askforms.live.pending import LivePending
from askforms.live.revision import Revision
from askforms.live.seeing import read_by_slots
from askforms.page import messages
from askforms.page.files import Chunk
from askforms.page.live.latest import Latest
from askforms.page.live.views import part_view, usual_id, with_slots
from askforms.page.session import BEHIND, PageSession
from askforms.page.view import held_draft, read_answer, sendable
from askforms.pending import Pending

#: Seconds for which a form is held back, so that it is first drawn with its live parts.
FIRST_WAIT = 0.3


def open_live(ask: Ask, compiled: Compiled, roots: Sequence[Path], check: Check | None) -> Pending:
    """An open ask with live parts, which pages reach through a `LiveSession`."""
    pending = LivePending(ask, compiled, roots, check)
    pending.own_session = lambda: LiveSession(pending)
    return pending


@dataclasses.dataclass(frozen=True)
class _Current:
    """A revision, with all that pages are told beside it."""

    revision: Revision
    known: Mapping[str, Known]
    #: By field, the draft's clock when it got its meaning. A later edit was not carried over.
    clocks: Mapping[str, int]


class LiveSession(PageSession):
    """Answers a `revise` from another thread, and so not before `receive` has returned."""

    pending: LivePending

    def __init__(self, pending: LivePending) -> None:
        super().__init__(pending)
        self._work = Latest()
        self._lock = threading.Lock()
        #: By request that waits for a function, the revision that its page has.
        self._waiting: dict[int | None, int] = {}
        with pending.steady:
            first = pending.revision
            first = first if pending.is_started else Revision(first.base, {}, 0)
            self._current = _Current(first, pending.fields.known, {})
            pending.on_revised(self._take)
        if not pending.is_started:
            self._work.run(lambda: pending.revise(pending.drafted))
            self._work.join(FIRST_WAIT)

    def header(self, *, with_modules: bool = False) -> dict[str, Any]:
        live = self._revision_for(0) | {"busy": self._work.is_busy}
        return super().header(with_modules=with_modules) | {"live": live}

    def view(self) -> dict[str, Any]:
        view = super().view()
        return view | {"items": with_slots(view["items"], self._current.revision.base)}

    def _drawn(self) -> Ask:
        return self._current.revision.base.ask

    @property
    def _modules(self) -> list[str]:
        return [*super()._modules, "live-view"]

    def _sync(self, asked: int | None, message: messages.Sync) -> None:
        with self.pending.steady:
            super()._sync(asked, dataclasses.replace(message, changes=self._meant(message.changes)))

    def _revise(self, asked: int | None, message: messages.Revise) -> None:
        pending = self.pending
        with pending.steady:
            is_newest = self.draft.admits(message.origin)
            self.draft.merge(message.origin.page, self._meant(message.changes))
        if pending.status != "open":
            self._send(self._state(asked))
        elif not is_newest:
            self._answer(asked, message.revision, behind=True)
        else:
            with self._lock:
                self._waiting[asked] = message.revision
                waiting = dict(self._waiting)
            self._work.run(lambda: self._follow(message, waiting))

    def _follow(self, message: messages.Revise, waiting: Mapping[int | None, int]) -> None:
        try:
            self.pending.revise(lambda revision: self._values(revision, message))
        finally:
            with self._lock:
                unanswered = [asked for asked in waiting if asked in self._waiting]
                for asked in unanswered:
                    del self._waiting[asked]
            for asked in unanswered if self.pending.status == "open" else ():
                self._answer(asked, waiting[asked])

    def _values(self, revision: Revision, message: messages.Revise) -> dict[str, Any]:
        """The page's own values, but for fields that it has yet to see as they now are."""
        pending, values = self.pending, {}
        sent: Any = read_answer(revision.ask, message.values)
        for name, part in revision.owners.items():
            known = pending.fields.known.get(name)
            if part.number <= message.revision or (
                name in sent
                and name in pending.draft
                and known is not None
                and known.since <= message.revision
                and pending.fields.is_unchanged(name, revision)
            ):
                values[name] = sent.get(name)
            else:
                values[name] = pending.drafted_value(name, revision)
        return values

    def _meant(self, changes: tuple[messages.Change, ...]) -> tuple[messages.Change, ...]:
        """Less the changes to a live field that were made while its values meant something else."""
        revision, known = self._current.revision, self._current.known
        since = {name: known[name].since for name in revision.meanings}
        return tuple(change for change in changes if change.of == since.get(change.path[0]))

    def _take(self, changed: list[str]) -> None:
        pending, clock = self.pending, self.draft.forget(set(changed))
        known = pending.fields.known
        clocks = {name: at for name, at in self._current.clocks.items() if name in known}
        self._current = _Current(pending.revision, known, clocks | dict.fromkeys(changed, clock))

    def _answer(self, asked: int | None, seen: int, *, behind: bool = False) -> None:
        with self.pending.steady:
            revision = self._revision_for(seen) | {"modules": self._module_sources()}
        self._send({"kind": "revision", "id": asked, "behind": behind, "revision": revision})

    def _revision_for(self, seen: int) -> dict[str, Any]:
        """The current revision, for a page that has the one numbered `seen`."""
        version, current, draft = self.draft.version, self._current, self.pending.draft
        revision, known = current.revision, current.known
        news = {key: part for key, part in revision.parts.items() if part.number > seen}
        fields = [name for part in news.values() for name in part.inputs]
        return {
            "number": revision.number,
            "parts": dict.fromkeys(revision.parts)
            | {key: part_view(part, known) for key, part in news.items()},
            "version": version,
            "draft": held_draft(revision.ask, {n: draft[n] for n in fields if n in draft}),
            **sendable(
                {
                    "clocks": {name: current.clocks.get(name, 0) for name in fields},
                    "lost": [name for name in fields if known[name].lost],
                    "reads": read_by_slots(revision),
                }
            ),
        }

    def _judge(self, message: messages.Ending) -> list[Problem]:
        pending = self.pending
        if not isinstance(message, messages.Submit) or message.revision is None:
            return super()._judge(message)
        with pending.steady:
            values = read_answer(pending.ask, message.answer)
            if pending.status == "open" and not (
                message.revision == pending.revision.number
                and (not isinstance(values, dict) or pending.fits(values))
            ):
                return [BEHIND]
            return super()._judge(message)

    def _read(self, request: messages.Request) -> bytes | Chunk:
        with self.pending.steady:
            if isinstance(request, messages.WidgetRequest):
                item = usual_id(self.pending.revision, request.item)
                request = dataclasses.replace(request, item=item)
            return super()._read(request)
