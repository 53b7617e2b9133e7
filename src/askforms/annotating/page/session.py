"""The session of a run. docs/protocol.md explains its three messages."""

import itertools
import json
import time
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from askforms.annotating.page.acts import LONGEST_NOTE, MOST_IN_BULK, Acts
from askforms.annotating.page.cards import Cards, mark_view
from askforms.annotating.page.listing import Listing
from askforms.annotating.run import Run
from askforms.core.messages.locales import speaking
from askforms.core.messages.message import say
from askforms.page import messages
from askforms.page.session import PageSession
from askforms.page.view import sendable
from askforms.pending import Pending

#: The items that a page holds beyond the one shown: more than anyone labels in a slow round trip.
#: Fewer where `on_answer` may be training what `suggest` asks.
AHEAD = 24
AHEAD_OF_A_LEARNER = 4
#: The seconds and the bytes after which a response leaves further items to the next.
_BUDGET = 0.05
_MOST_BYTES = 2**20
_MOST_COUNTS = 50
#: Seconds for which a run that was done already waits for its page. A page ends it sooner, unless
#: the person stays.
LINGER = 4.5


@dataclass(frozen=True)
class Place:
    """The item `at`, or with `past` the first after it that is not done."""

    at: int
    past: bool


class RunSession(PageSession):
    def __init__(self, pending: Pending, run: Run, cards: Cards) -> None:
        super().__init__(pending)
        self._run, self._cards = run, cards
        self._acts, self._listing = Acts(run, cards), Listing(run)
        #: Where a page that has just been loaded starts.
        self._place = Place(-1, past=True)
        self._fault: str | None = None

    def header(self, *, with_modules: bool = False) -> dict[str, Any]:
        return super().header(with_modules=True)

    def view(self) -> dict[str, Any]:
        limits = {"bulk": MOST_IN_BULK, "note": LONGEST_NOTE}
        own = {"widget": "labelling", "id": "run", "run": self._id, "by": self._run.by, **limits}
        return {**super().view(), "items": [own], "unframed": True}

    def receive(self, content: Mapping[str, Any]) -> None:
        asked, kind = messages.request_id(content), content.get("kind")
        if kind not in ("run", "list", "item"):
            super().receive(content)
        elif not self._cards.closed:
            try:
                with speaking(self.pending.ask.locale):
                    self._serve(asked, content)
            except Exception as error:  # of the caller's `check`, `on_answer` or iterator
                self._save()
                self.pending.close(error)

    @cached_property
    def _modules(self) -> list[str]:
        return ["labelling-view"]

    def _serve(self, asked: int | None, content: Mapping[str, Any]) -> None:
        is_open = self.pending.status == "open"
        if self.pending.time_left() is not None:
            is_greeting = content.get("kind") == "run" and "at" not in content
            self.pending.limit(LINGER if is_greeting else None)
        match content:
            # Like any message with an `answer`, it is delivered in the caller's own thread.
            case {"kind": "run", "page": int(page), "answer": list(acts)}:
                # Also those that were on their way at Stop.
                results = self._acts.take(page, acts)
                self._save()
                if is_open:
                    self._exchange(asked, page, content, results)
            case {"kind": "list"} if is_open:
                self._respond(asked, self._listing.page(content))
            case {
                "kind": "item",
                "position": int(at),
                "serial": int(serial),
                "message": dict(sent),
            }:
                card = self._cards.held(at, serial)
                self._pass_on(asked, card.session if card else None, sent)

    def _save(self) -> None:
        try:
            self._run.save()
            self._fault = None
        except OSError as error:
            path, reason = str(self._run.store.path), error.strerror or str(error)
            self._fault = say("labelling.unsaved", path=path, reason=reason).text()

    def _exchange(
        self, asked: int | None, page: int, content: Mapping[str, Any], results: Mapping[int, Any]
    ) -> None:
        finishes = self._acts.wants_to_finish
        near = {} if finishes else self._near(page, content)
        self._respond(asked, {**near, "results": results, "summary": self._summary()})
        self._run.tell()  # after the response, since it may take long
        if finishes:
            self.pending.submit({})

    def _near(self, page: int, content: Mapping[str, Any]) -> dict[str, Any]:
        """Where the page is, what comes next, and those cards for that which it lacks."""
        run, started = self._run, time.monotonic()
        at = self._arrive(content.get("at"), content.get("past") is True)
        have = dict(_pairs(content.get("have")))
        gone = [serial for held, serial in have.items() if not self._cards.held(held, serial)]
        number, flying = content.get("number"), content.get("flying") or ()
        queue: list[int] = []
        near: list[int] = []
        cards: list[str] = []
        more = False
        for position in self._wanted(at, content.get("back"), queue):
            card = self._cards.open_or_excuse(position)
            is_there = have.get(position) == card.serial or card.sent.get(page) in flying
            if not (is_there or position in near):
                card.sent[page] = number if type(number) is int else 0
                cards.append(json.dumps(card.view(), allow_nan=False))
                more = time.monotonic() - started > _BUDGET or sum(map(len, cards)) > _MOST_BYTES
            near.append(position)
            if more:
                break
        return {
            "at": at,
            "from": self._place.at,
            "queue": queue,
            "last": not (more or run.items.has_more) and len(queue) < self._ahead,
            "more": more,
            "near": near,
            "cards": cards,
            "gone": gone,
            "marks": {position: mark_view(run.ledger, position) for position in {*have, *near}},
        }

    def _arrive(self, at: object, past: bool) -> int | None:
        """The position that the page shows, or `None` past the last."""
        if type(at) is int and -past <= at < len(self._run.items):
            self._place = Place(at, past)
        if self._place.past:
            if (found := next(self._run.undone(self._place.at), None)) is None:
                return None
            self._place = Place(found, past=False)
        return self._place.at

    def _wanted(self, at: int | None, back: object, queue: list[int]) -> Iterator[int]:
        """The most pressing first. Those that are next to be done are also put in `queue`."""
        run = self._run
        if at is not None:
            yield at
            if run.ledger.is_done(at) and at + 1 < len(run.items):
                yield at + 1
        if type(back) is int and 0 <= back < len(run.items):
            yield back
        if at is not None:
            for position in itertools.islice(run.undone(at, pull=not run.is_steered), self._ahead):
                queue.append(position)
                yield position

    @property
    def _ahead(self) -> int:
        return AHEAD_OF_A_LEARNER if self._run.suggest and self._run.on_answer else AHEAD

    def _summary(self) -> dict[str, Any]:
        run, states = self._run, self._run.ledger.states
        counts = [entry for entry in run.ledger.labels.most_common(_MOST_COUNTS) if entry[1]]
        return {
            "total": len(run.items),
            "endless": run.items.has_more,
            **{name: states[name] for name in ("done", "skipped", "flagged", "outdated")},
            "counts": sorted(counts),
            "pace": self._acts.pace,
            "unsaved": len(run.ledger.unsaved),
            "fault": self._fault,
            "undoable": bool(self._acts.undoable),
        }

    def _pass_on(
        self, asked: int | None, session: PageSession | None, sent: dict[str, Any]
    ) -> None:
        """Have an item's own session answer a request, or take a change of its draft."""
        if session is None or not isinstance(
            messages.parse(sent), messages.Request | messages.Sync
        ):
            self._send({"kind": "response", "id": asked, "error": say("labelling.gone").text()})
            return
        for message, buffers in session.responses_to({**sent, "id": asked}):
            if message["kind"] == "response":
                self._send(message, buffers)
            else:  # which the run's own form must not take for news of itself
                self._respond(asked, sendable(message))

    def _respond(self, asked: int | None, body: object) -> None:
        self._send({"kind": "response", "id": asked}, [json.dumps(body).encode()])


def _pairs(sent: object) -> Iterator[tuple[int, int]]:
    for pair in sent if isinstance(sent, list) else ():
        match pair:
            case [int(position), int(serial)]:
                yield position, serial
