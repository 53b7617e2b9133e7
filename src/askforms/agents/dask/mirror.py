"""In the notebook: a copy of a worker's ask, which leaves every decision to the original."""

from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, wait
from typing import Any

from askforms.agents.dask.messages import WORKER_GONE, Opening, Outcome
from askforms.agents.dask.uploads import Courier
from askforms.answer import Source
from askforms.core import Ask, AskError, Problem
from askforms.core.files.uploads.held import Refused
from askforms.pending import TOO_LATE, Pending


class Mirror(Pending):
    """`send(action, *arguments)` reaches the worker. `ended` gets the outcome that it reports."""

    def __init__(
        self,
        opening: Opening,
        files: list[bytes],
        send: Callable[..., Future[Any]],
        ended: Future[Outcome],
    ) -> None:
        super().__init__(Ask.from_dict(opening.envelope, contents=files))
        self.draft, self.dismissable = opening.draft, opening.dismissable
        self.limit(opening.time_left)
        self._send, self._ended = send, ended
        self._courier = Courier(self._call)
        ended.add_done_callback(lambda done: self._follow(done.result()))
        self.on_settled(self._report)
        self._told_of_entries = False
        self.on_draft(self._report_entries)

    def submit(self, values: object, *, source: Source = "person") -> list[Problem]:
        if self.status != "open":
            return [TOO_LATE]
        try:
            values = self._courier.deliver(values)
        except Refused as refused:
            return [Problem.of((), refused.code, refused.wording)]
        reply = self._call("submit", values, source)
        if reply is None:
            return [TOO_LATE]
        problems, outcome = reply
        if outcome is not None:
            self._follow(outcome)
        return list(problems)

    def give_up(self, error: AskError) -> None:
        # Only the worker knows whether the automatic answer is allowed.
        if self.status == "open" and (outcome := self._call("end", error)) is not None:
            self._follow(outcome)

    def _call(self, *request: Any) -> Any:
        """The worker's reply; or `None` if its ask is over, and then so is this one."""
        reply = self._send(*request)
        wait([reply, self._ended], return_when=FIRST_COMPLETED)
        # A worker reports an accepted answer by both ways at once, and either may be first.
        wait([reply], timeout=2)
        if reply.done() and reply.exception() is None and reply.result() is not None:
            return reply.result()
        wait([self._ended], timeout=2)
        self._follow(self._ended.result() if self._ended.done() else WORKER_GONE)
        return None

    def _report_entries(self, _: Pending) -> None:
        # The worker keeps the time, and must not take the automatic answer over a person's.
        if not self._told_of_entries and self.has_entries():
            self._told_of_entries = True
            self._send("entered")

    def _follow(self, outcome: Outcome) -> None:
        self._settle(outcome.status, outcome.answer, outcome.error)

    def _report(self, _: Pending) -> None:
        """Pass on an ending that began here: Decline, Cancel, Stop or a fault in the surface."""
        if self.error is None or self._ended.done():
            return
        error = self.error
        if not isinstance(error, AskError):
            # Not the error itself: a KeyboardInterrupt in a task would stop its worker.
            error = AskError(f"The form was closed in the notebook by {error!r}.")
        self._send("end", error)
