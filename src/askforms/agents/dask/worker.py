"""On a worker: a surface that waits for the notebook, and judges what it sends."""

import asyncio
import contextlib
import os
import pickle
import socket
import threading
import uuid
from typing import Any

from distributed import Reschedule, Worker, WorkerPlugin, get_worker
from distributed.core import Status

from askforms.agents.dask.messages import TASK_CANCELLED, WORKER_GONE, Opening, Outcome
from askforms.agents.dask.slots import current_task, slot_lent, track_tasks
from askforms.agents.dask.uploads import take_batch
from askforms.core import AskError, Problem
from askforms.errors import AskTimeout, Declined, NobodyThere, away_from_kernel, nobody_there
from askforms.live.pending import LivePending
from askforms.pending import Pending
from askforms.surfaces import Surface
from askforms.surfaces.select import providers

FILE_BATCH = 32 * 2**20  # bytes, after which a reply takes no further file

_NOT_LIVE = (
    "A form with ui.live cannot be sent from a Dask worker to the notebook. Ask in two steps, use "
    "when= in its place, or answer in the inbox."
)


class AskPlugin(WorkerPlugin):
    """Makes the notebook the surface of every ask on this worker."""

    name = "askforms"
    idempotent = True

    def __init__(self) -> None:
        self._client_process = _this_process()

    def setup(self, worker: Worker) -> None:
        self._worker = worker
        self._open: dict[str, tuple[Pending, Any]] = {}  # an ask's id: the ask and its task's key
        self._own_process = _this_process() != self._client_process
        worker.handlers["askforms"] = self._serve
        worker.stream_handlers["askforms-abandoned"] = self._abandoned
        track_tasks(worker)
        providers.append(self._surface)

    def teardown(self, worker: Worker) -> None:
        providers.remove(self._surface)
        for id, (pending, _) in list(self._open.items()):
            if worker.status == Status.closing:
                pending.close(Reschedule())
            else:
                self._abandoned(id)

    def transition(self, key: Any, start: str, finish: str, **_: Any) -> None:
        if start in ("executing", "long-running"):
            for pending, task in list(self._open.values()):
                if task == key:
                    self._close_if_cancelled(pending, key)

    def wait(self, pending: Pending) -> None:
        if threading.get_ident() == self._worker.thread_id:
            raise RuntimeError("ask would freeze this worker. In an async task, await ask_async.")
        with self._offered(pending):
            while not pending.join(pending.time_left()):
                pending.expire_if_due()

    async def wait_async(self, pending: Pending) -> None:
        settled = _settled_event(pending)
        with self._offered(pending):
            while pending.status == "open":
                with contextlib.suppress(TimeoutError):
                    await asyncio.wait_for(settled.wait(), pending.time_left())
                pending.expire_if_due()

    def _surface(self) -> Surface | None:
        try:
            return self if get_worker() is self._worker else None
        except ValueError:
            # A thread that a task started, unless this process is also the notebook's.
            return self if self._own_process else None

    def _offered(self, pending: Pending) -> contextlib.AbstractContextManager[None]:
        if pending.status == "open" and pending.ask.needs_kernel:
            pending.give_up(away_from_kernel(pending.ask))
        if (is_live := isinstance(pending, LivePending)) and pending.status == "open":
            pending.reaches_nobody(NobodyThere(_NOT_LIVE))
        if pending.status != "open":
            return contextlib.nullcontext()
        key = current_task()
        if not is_live:  # which only the inbox can show
            self._worker.loop.add_callback(self._report, pending, key)
        return slot_lent(self._worker, key)

    async def _report(self, pending: Pending, key: Any) -> None:
        """Tell the scheduler that the ask has opened, and later how it ended."""
        id, scheduler = uuid.uuid4().hex, self._worker.scheduler
        self._close_if_cancelled(pending, key)
        if self._worker.status == Status.closing:
            pending.close(Reschedule())
        if pending.status != "open":
            return
        self._open[id] = pending, key
        try:
            if await scheduler.askforms_opened(id=id, worker=self._worker.address, key=key):
                await _settled_event(pending).wait()
                await scheduler.askforms_ended(id=id, outcome=pickle.dumps(_outcome(pending)))
            else:
                self._abandoned(id)
        except (OSError, RuntimeError):
            pending.reaches_nobody(nobody_there("this worker cannot reach its scheduler"))
        finally:
            del self._open[id]

    def _close_if_cancelled(self, pending: Pending, key: Any) -> None:
        task = self._worker.state.tasks.get(key)
        if task is not None and task.state in ("cancelled", "resumed"):
            pending.close(asyncio.CancelledError())

    def _abandoned(self, id: str) -> None:
        if id in self._open:
            cause = "no open Dask client has called askforms.agents.dask.connect"
            report = self._open[id][0].reaches_nobody
            asyncio.get_running_loop().run_in_executor(None, report, nobody_there(cause))

    async def _serve(self, id: str, request: bytes) -> bytes:
        """Act for the notebook. The reply is `None` if the ask is over."""
        reply = None
        if id in self._open:
            action, arguments = pickle.loads(request)
            # In a thread, since `check` and reading files may take a while.
            reply = await asyncio.to_thread(ACTIONS[action], self._open[id][0], *arguments)
        return pickle.dumps(reply)


def _files(pending: Pending, start: int) -> list[bytes] | None:
    batch: list[bytes] = []
    size = 0
    for index in range(start, len(pending.ask.files)):
        try:
            batch.append(pending.ask.read_file(index))
        except Exception:
            if pending.status == "open":
                raise
            return None  # the snapshot went with the ask
        if (size := size + len(batch[-1])) > FILE_BATCH:
            break
    return batch


def _submit(pending: Pending, values: object, source: Any) -> tuple[list[Problem], Outcome | None]:
    problems = pending.submit(values, source=source)
    return problems, None if pending.status == "open" else _outcome(pending)


def _entered(pending: Pending) -> None:
    pending.has_hidden_entries = True


def _end(pending: Pending, error: AskError) -> Outcome:
    if isinstance(error, Declined):
        pending.decline(error.reason)
    elif isinstance(error, AskTimeout) and pending.time_left() is not None:
        pending.join(pending.time_left())
        pending.expire_if_due()
    elif isinstance(error, NobodyThere):
        pending.reaches_nobody(error)
        if pending.status == "open":  # It is in the inbox too, so only the notebook's copy ends.
            return Outcome("closed", error=error)
    pending.close(error)
    return _outcome(pending)


ACTIONS: dict[str, Any] = {
    "open": Opening.of,
    "files": _files,
    "upload": take_batch,
    "submit": _submit,
    "entered": _entered,
    "end": _end,
}


def _outcome(pending: Pending) -> Outcome:
    if isinstance(pending.error, Reschedule):
        return WORKER_GONE
    if isinstance(pending.error, asyncio.CancelledError):
        return TASK_CANCELLED
    return Outcome.of(pending)


def _settled_event(pending: Pending) -> asyncio.Event:
    loop, event = asyncio.get_running_loop(), asyncio.Event()

    def wake(_: Pending) -> None:
        with contextlib.suppress(RuntimeError):  # the loop has closed, so nothing waits
            loop.call_soon_threadsafe(event.set)

    pending.on_settled(wake)
    return event


def _this_process() -> tuple[str, int]:
    return socket.gethostname(), os.getpid()
