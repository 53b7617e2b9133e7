"""On a worker: know which task is asking, and lend its slot to other tasks while it waits."""

import contextlib
import contextvars
import threading
from collections.abc import Iterator
from typing import Any

from distributed import Worker, threadpoolexecutor
from distributed.worker import thread_state  # type: ignore[attr-defined]
from distributed.worker_state_machine import SecedeEvent

_task: contextvars.ContextVar[Any] = contextvars.ContextVar("askforms_task", default=None)
_thread = threading.local()


def track_tasks(worker: Worker) -> None:
    """Make `current_task` work in coroutines too: Dask records a task's key only for threads."""
    execute = worker.execute

    async def execute_tracked(key: Any, **options: Any) -> Any:
        _task.set(key)
        return await execute(key, **options)

    worker.execute = execute_tracked  # type: ignore[method-assign]


def current_task() -> Any:
    """The key of the task that this code is part of, if that is known."""
    return getattr(thread_state, "key", _task.get())


@contextlib.contextmanager
def slot_lent(worker: Worker, key: Any) -> Iterator[None]:
    """Let the worker run another task in this one's place, until the block ends."""
    if threading.get_ident() == worker.thread_id:  # a coroutine, which holds no thread
        worker.loop.add_callback(_mark_long_running, worker, key)
        yield
        return
    # One thread may wait for several asks, and comes back only after the last.
    _thread.waits = getattr(_thread, "waits", 0) + 1
    if _thread.waits == 1:
        _thread.seceded = _leave_pool()
        if _thread.seceded:
            worker.loop.add_callback(_mark_long_running, worker, key)
    try:
        yield
    finally:
        _thread.waits -= 1
        if _thread.waits == 0 and _thread.seceded:
            with contextlib.suppress(RuntimeError):  # the pool has shut down with its worker
                threadpoolexecutor.rejoin()  # type: ignore[no-untyped-call]


def _leave_pool() -> bool:
    if not hasattr(threadpoolexecutor.thread_state, "executor"):
        return False  # a thread that the task started
    try:
        threadpoolexecutor.secede()  # type: ignore[no-untyped-call]
    except KeyError:
        return False  # the task has seceded by itself
    return True


def _mark_long_running(worker: Worker, key: Any) -> None:
    task = worker.state.tasks.get(key)
    if task in worker.state.executing:
        event = SecedeEvent(key=key, compute_duration=0.0, stimulus_id=f"askforms-{key}")
        worker.handle_stimulus(event)
