"""On the scheduler: tell the right client that an ask has opened or ended."""

import asyncio
from dataclasses import dataclass, field
from typing import Any

from distributed import Scheduler, SchedulerPlugin


@dataclass
class Inbox:
    """The news that one client has not collected yet."""

    news: list[dict[str, Any]] = field(default_factory=list)
    changed: asyncio.Event = field(default_factory=asyncio.Event)

    def put(self, **item: Any) -> None:
        self.news.append(item)
        self.changed.set()


class Relay(SchedulerPlugin):
    """Knows which client shows which worker's ask, and tells each when the other has gone."""

    name = "askforms"
    idempotent = True

    async def start(self, scheduler: Scheduler) -> None:
        self._scheduler = scheduler
        self._inboxes: dict[str, Inbox] = {}
        self._routes: dict[str, tuple[str, str]] = {}  # an ask's id: its worker and its client
        scheduler.handlers.update(
            askforms_listen=self.listen,
            askforms_news=self.news,
            askforms_opened=self.opened,
            askforms_ended=self.ended,
        )

    def listen(self, client: str) -> bool:
        """Send asks to `client`. False if it gets them already."""
        if client in self._inboxes:
            return False
        self._inboxes[client] = Inbox()
        return True

    async def news(self, client: str) -> list[dict[str, Any]]:
        """Wait for news. There is none once the client has left."""
        if (inbox := self._inboxes.get(client)) is None:
            return []
        await inbox.changed.wait()
        inbox.changed.clear()
        news, inbox.news = inbox.news, []
        return news

    def opened(self, id: str, worker: str, key: Any) -> bool:
        """Pass on a new ask. False if no client is listening."""
        if not self._inboxes or worker not in self._scheduler.workers:
            return False
        client = self._client_for(key)
        self._routes[id] = worker, client
        self._inboxes[client].put(id=id, worker=worker)
        return True

    def ended(self, id: str, outcome: bytes | None) -> None:
        """Pass on how an ask ended. It has no outcome if its worker died."""
        if route := self._routes.pop(id, None):
            self._inboxes[route[1]].put(id=id, outcome=outcome)

    def remove_worker(self, scheduler: Scheduler, worker: str, **_: Any) -> None:
        for id in [id for id, route in self._routes.items() if route[0] == worker]:
            self.ended(id, None)

    def remove_client(self, scheduler: Scheduler, client: str) -> None:
        if (inbox := self._inboxes.pop(client, None)) is None:
            return
        inbox.changed.set()
        for id in [id for id, route in self._routes.items() if route[1] == client]:
            worker, _ = self._routes.pop(id)
            scheduler.worker_send(worker, {"op": "askforms-abandoned", "id": id})

    def _client_for(self, key: Any) -> str:
        """The listener that is waiting for this task's result, else the newest listener."""
        task = self._scheduler.tasks.get(key)
        todo = [task] if task is not None and len(self._inboxes) > 1 else []
        seen = set(todo)
        while todo:
            task = todo.pop()
            for wanting in task.who_wants or ():
                if wanting.client_key in self._inboxes:
                    return wanting.client_key
            todo.extend(task.dependents - seen)
            seen.update(task.dependents)
        return next(reversed(self._inboxes))
