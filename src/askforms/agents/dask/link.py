"""In the notebook: hear of the workers' asks, and wait for all of them on one thread."""

import asyncio
import contextlib
import contextvars
import functools
import pickle
from collections.abc import Callable, Coroutine
from concurrent.futures import Future
from typing import Any

from askforms.agents.dask.messages import CLIENT_CLOSED, WORKER_GONE, Outcome
from askforms.agents.dask.mirror import Mirror
from askforms.asking import wait_for_async
from askforms.core import AskError
from askforms.threads import background_thread


class Link:
    """Lives as long as its client. Messages use the client's event loop, and forms their own."""

    def __init__(self, client: Any) -> None:
        self._client_id = client.id
        self._scheduler = client.scheduler
        self._dask_loop = client.loop.asyncio_loop
        self._ended: dict[str, Future[Outcome]] = {}

    def start(self) -> None:
        """Start to listen, unless this client has a link already."""
        if self._on_dask_loop(self._scheduler.askforms_listen(client=self._client_id)).result():
            background_thread(self._run, "askforms-dask").start()

    def _run(self) -> None:
        asyncio.run(self._show_all())

    async def _show_all(self) -> None:
        loop = asyncio.get_running_loop()
        showing: set[asyncio.Task[None]] = set()

        def show(id: str, worker: str, ended: Future[Outcome]) -> None:
            # An empty context, so that the form appears in the cell that is running by then.
            task = loop.create_task(self._show(id, worker, ended), context=contextvars.Context())
            showing.add(task)
            task.add_done_callback(showing.discard)

        listening = self._on_dask_loop(
            self._listen(lambda *opened: loop.call_soon_threadsafe(show, *opened))
        )
        listening.add_done_callback(self._end_all)
        await asyncio.wait([asyncio.wrap_future(listening)])
        await asyncio.gather(*showing, return_exceptions=True)

    async def _listen(self, show: Callable[..., object]) -> None:
        # On Dask's loop, so that a form that is waiting for its worker hears of that one's death.
        with contextlib.suppress(OSError, RuntimeError):  # the client or its scheduler has closed
            while news := await self._scheduler.askforms_news(client=self._client_id):
                for item in news:
                    if "worker" in item:
                        ended = self._ended[item["id"]] = Future()
                        show(item["id"], item["worker"], ended)
                    else:
                        outcome = pickle.loads(item["outcome"]) if item["outcome"] else WORKER_GONE
                        self._ended.pop(item["id"]).set_result(outcome)

    def _end_all(self, _: object) -> None:
        while self._ended:
            self._ended.popitem()[1].set_result(CLIENT_CLOSED)

    async def _show(self, id: str, worker: str, ended: Future[Outcome]) -> None:
        send = functools.partial(self._send, id, worker)
        try:
            mirror = await self._fetch(send, ended)
        except Exception as error:
            send("end", AskError(f"The form did not reach the notebook: {error!r}"))
            return
        if mirror is not None:
            # Whatever ends the wait has closed the mirror, which tells the task.
            with contextlib.suppress(Exception, KeyboardInterrupt):
                # With no audience, since the worker posts the original to the inbox.
                left = mirror.time_left()
                await wait_for_async(mirror, timeout=left, unattended="raise", audience=None)

    @staticmethod
    async def _fetch(send: Callable[..., Future[Any]], ended: Future[Outcome]) -> Mirror | None:
        """The ask with its files, or `None` if it is over already."""
        if (opening := await asyncio.wrap_future(send("open"))) is None:
            return None
        files: list[bytes] = []
        while len(files) < len(opening.envelope["files"]):
            if (batch := await asyncio.wrap_future(send("files", len(files)))) is None:
                return None
            files += batch
        return None if ended.done() else Mirror(opening, files, send, ended)

    def _send(self, id: str, worker: str, action: str, *arguments: Any) -> Future[Any]:
        async def call() -> Any:
            message = {"op": "askforms", "id": id, "request": pickle.dumps((action, arguments))}
            return pickle.loads(await self._scheduler.proxy(msg=message, worker=worker))

        return self._on_dask_loop(call())

    def _on_dask_loop(self, work: Coroutine[Any, Any, Any]) -> Future[Any]:
        try:
            return asyncio.run_coroutine_threadsafe(work, self._dask_loop)
        except RuntimeError as error:  # the loop has closed with the client
            work.close()
            failed: Future[Any] = Future()
            failed.set_exception(error)
            return failed
