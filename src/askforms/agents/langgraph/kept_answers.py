"""Answers that wait for others before the graph gets them, kept in the thread's checkpointer.

They are pending writes of a task that the graph does not have, so LangGraph passes over them, and
they are deleted with their thread. A write cannot be changed, so each adds to a numbered log.
"""

import uuid
from typing import Any

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import CheckpointTuple

CHANNEL = "askforms_answers"

#: The arguments of a checkpointer's `put_writes`.
Write = tuple[RunnableConfig, list[tuple[str, Any]], str]


class KeptAnswers:
    def __init__(self, saved: CheckpointTuple | None = None) -> None:
        self.answers: dict[str, Any] = {}
        writes = saved.pending_writes or [] if saved else []
        log = [entry for _, channel, entry in writes if channel == CHANNEL]
        self._number = 0
        for entry in sorted(log, key=lambda entry: entry["number"]):
            self._apply(entry)

    def add(self, checkpoint: RunnableConfig, key: str, answer: Any) -> Write:
        return self._write(checkpoint, {key: answer}, [])

    def drop(self, checkpoint: RunnableConfig, keys: list[str]) -> Write | None:
        """An answer counts once: an approval must not run its tool again after a Stop."""
        keys = [key for key in keys if key in self.answers]
        return self._write(checkpoint, {}, keys) if keys else None

    def _write(self, checkpoint: RunnableConfig, add: dict[str, Any], drop: list[str]) -> Write:
        entry = {"number": self._number + 1, "add": add, "drop": drop}
        self._apply(entry)
        return checkpoint, [(CHANNEL, entry)], str(uuid.uuid4())

    def _apply(self, entry: dict[str, Any]) -> None:
        self._number = entry["number"]
        self.answers |= entry["add"]
        for key in entry["drop"]:
            self.answers.pop(key, None)
