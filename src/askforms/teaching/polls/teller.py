"""Answers the voters' pages, in a thread of its own."""

import contextlib
import queue
import traceback
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any

from askforms.core import Problem
from askforms.core.messages.locales import speaking
from askforms.core.messages.message import say
from askforms.inbox.limits import MAX_CHANGES, MAX_VOTE_BYTES, MAX_VOTERS
from askforms.page import messages
from askforms.page.maths import maths_view
from askforms.page.problems import placed_problems
from askforms.page.receipt.answers import answer_entries
from askforms.page.session import PageSession
from askforms.page.view import held_draft, read_answer, sendable
from askforms.pending import Pending
from askforms.surfaces.remote import stderr
from askforms.teaching.polls.ballot import Ballot
from askforms.teaching.polls.board import Board
from askforms.teaching.polls.box import Box
from askforms.threads import background_thread

#: Sends the answer to one request, with its buffers.
Reply = Callable[[dict[str, Any], list[bytes]], None]
Request = tuple[str, dict[str, Any], Reply]


class Teller:
    """Votes that arrive together are stored together, so a slow disk is waited for once."""

    def __init__(self, ballot: Ballot, box: Box, board: Board) -> None:
        self._ballot, self._box, self._board = ballot, box, board
        #: It serves the form and its files, and never gets a draft or an answer.
        self._blank = PageSession(ballot.blank())
        self._requests: queue.SimpleQueue[Request | None] = queue.SimpleQueue()
        self._changes: Counter[str] = Counter()

    def snapshot(self) -> dict[str, Any]:
        snapshot = self._blank.snapshot()
        limit = {"bytes": MAX_VOTE_BYTES, "text": f"{MAX_VOTE_BYTES // 1024} KiB"}
        snapshot["view"] |= {"limit": limit, "declinable": False}
        return snapshot

    def take(self, voter: str, message: dict[str, Any], reply: Reply) -> None:
        self._requests.put((voter, message, reply))

    @contextlib.contextmanager
    def working(self) -> Iterator[None]:
        """By its end the box is closed, and each vote in it has been confirmed."""
        thread = background_thread(self._work, "askforms-poll")
        thread.start()
        try:
            yield
        finally:
            self._box.close()
            self._requests.put(None)
            thread.join()

    def _work(self) -> None:
        while True:
            batch = [self._requests.get()]
            batch += [self._requests.get() for _ in range(self._requests.qsize())]
            with speaking(self._ballot.ask.locale):
                self._serve([request for request in batch if request is not None])
            if None in batch:
                return

    def _serve(self, batch: list[Request]) -> None:
        votes: dict[str, Pending] = {}
        accepted: list[Request] = []
        for request in batch:
            if request[1].get("kind") == "submit":
                with _carrying_on():
                    accepted += [request] * self._accepts(votes, *request)
        with _carrying_on():
            if not self._box.put(votes):
                return
            self._board.changed()
            for voter, _, reply in accepted:
                reply({"kind": "counted", "vote": self._vote_view(voter)}, [])
        for request in batch:
            if request[1].get("kind") != "submit":
                with _carrying_on():
                    self._respond(*request)

    def _accepts(
        self, votes: dict[str, Pending], voter: str, message: dict[str, Any], reply: Reply
    ) -> bool:
        vote, ask = self._ballot.blank(), self._ballot.ask
        if self._box.vote_of(voter) is None and len(self._box) + len(votes) >= MAX_VOTERS:
            problems = [Problem.of((), "too-many", say("poll.full"))]
        elif self._changes[voter] > MAX_CHANGES:
            problems = [Problem.of((), "too-many", say("poll.too-often"))]
        else:
            problems = vote.submit(read_answer(ask, message.get("answer")))
        if problems:
            asked = messages.request_id(message)
            reply({"kind": "reply", "id": asked, "problems": placed_problems(ask, problems)}, [])
        else:
            votes[voter] = vote
            self._changes[voter] += 1
        return not problems

    def _respond(self, voter: str, message: dict[str, Any], reply: Reply) -> None:
        asked = messages.request_id(message)
        match messages.parse(message):
            case messages.Hello():
                state = {"kind": "state", "id": asked, "status": "open", "version": 0}
                left = self._board.pending.time_left()
                reply(state | {"time_left": left, "vote": self._vote_view(voter)}, [])
            case messages.FileRequest() | messages.WidgetRequest():
                response, buffers = self._blank.responses_to(message)[0]
                reply(dict(response), buffers)
            case _:
                reply({"kind": "response", "id": asked, "error": "This link can only vote."}, [])

    def _vote_view(self, voter: str) -> Any:
        """A voter's own vote: in words, and as the draft from which to change it."""
        vote, ask = self._box.vote_of(voter), self._ballot.ask
        if vote is None or vote.answer is None:
            return None
        entries = [entry for entry in answer_entries(ask, vote.answer) if entry.label]
        said = [
            {"label": entry.label, "text": "\n".join([*entry.lines, entry.more]).strip()}
            | maths_view(entry.label, list(entry.prose))
            for entry in entries
        ]
        return sendable({"said": said, "draft": held_draft(ask, vote.answer)})


@contextlib.contextmanager
def _carrying_on() -> Iterator[None]:
    """One page's message must not cost the others their votes. The error could quote a vote."""
    try:
        yield
    except Exception as error:
        frames = "".join(traceback.format_tb(error.__traceback__))
        stderr.warn(f"The poll carried on after {type(error).__name__} in: {frames}")
