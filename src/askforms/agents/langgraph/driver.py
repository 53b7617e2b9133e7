"""Run a graph to its end, resuming each interrupt by its id."""

import hashlib
from collections.abc import Sequence
from typing import Any

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.errors import is_invalid_resume
from langgraph.types import Command, Interrupt, StateSnapshot
from pydantic import ValidationError
from pydantic_core import to_jsonable_python

from askforms.agents.langgraph.interrupts import Asked, Asker, Refusal
from askforms.agents.questions import Question, ask_all, ask_all_async
from askforms.agents.showing import complaints
from askforms.agents.toolbox import Forms, forms_by_id
from askforms.asking import Folder, Unattended
from askforms.core import AskError

MARK = "askforms_input"


def run(
    graph: Any,
    input: Any,
    config: RunnableConfig,
    *,
    forms: Forms = (),
    agent: str | None = None,
    timeout: float | None = None,
    unattended: Unattended | None = None,
    root: Folder | None = None,
    **options: Any,
) -> Any:
    """Invoke the graph, ask the person about every interrupt, and return its final value.

    A thread that is paused goes on from its pending asks if `input` is `None` or the same as
    before. If an ask gets no answer, the others are delivered, its error is raised, and the thread
    stays paused.

    Args:
        graph: A compiled graph with a checkpointer. `config` has its `thread_id`.
        forms: The forms that `interrupt({"form": id, "data": ...})` may name.
        agent, timeout, unattended, root: As for `ask`.
        options: Passed on to `graph.invoke`, such as `context`.

    Example::

        state = run(graph, {"table": "orders"}, {"configurable": {"thread_id": "1"}})
    """
    progress = _Run(Asker(graph, forms_by_id(forms), agent, timeout, unattended, root), config)
    progress.start(input, graph.get_state(config))
    while True:
        try:
            output = graph.invoke(progress.input, progress.config, version="v2", **options)
        except ValidationError as error:
            progress.refused(error)
            continue
        if not output.interrupts:
            return output.value
        progress.answered(ask_all(progress.questions(output.interrupts)))


async def run_async(
    graph: Any,
    input: Any,
    config: RunnableConfig,
    *,
    forms: Forms = (),
    agent: str | None = None,
    timeout: float | None = None,
    unattended: Unattended | None = None,
    root: Folder | None = None,
    **options: Any,
) -> Any:
    """Like `run`, through `graph.ainvoke`.

    Example::

        state = await run_async(graph, {"table": "orders"}, {"configurable": {"thread_id": "1"}})
    """
    progress = _Run(Asker(graph, forms_by_id(forms), agent, timeout, unattended, root), config)
    progress.start(input, await graph.aget_state(config))
    while True:
        try:
            output = await graph.ainvoke(progress.input, progress.config, version="v2", **options)
        except ValidationError as error:
            progress.refused(error)
            continue
        if not output.interrupts:
            return output.value
        progress.answered(await ask_all_async(progress.questions(output.interrupts)))


class _Run:
    """What to give the graph next. It does no waiting, so both drivers share it."""

    def __init__(self, asker: Asker, config: RunnableConfig) -> None:
        if not isinstance(asker.graph.checkpointer, BaseCheckpointSaver):
            raise ValueError(
                "A graph can pause only with a checkpointer: compile(checkpointer=InMemorySaver())."
            )
        if "thread_id" not in config.get("configurable", {}):
            raise ValueError('config needs a thread: {"configurable": {"thread_id": "1"}}.')
        self.input: Any = None
        self.config = config
        self._asker = asker
        self._asked: dict[str, Asked] = {}
        self._sent: dict[str, Any] = {}
        #: Answers that were refused together, to be sent again one by one.
        self._suspects: dict[str, Any] = {}
        self._refusals: dict[str, Refusal] = {}
        self._unanswered: AskError | None = None

    def start(self, input: Any, state: StateSnapshot) -> None:
        # Each checkpoint notes which input began the run, so that running the same cell after a
        # restart goes on with the pending ask, while a new message still starts a new turn.
        mark = before = (state.metadata or {}).get(MARK)
        if input is not None and not isinstance(input, Command):
            mark = hashlib.sha256(repr(_plain(input)).encode()).hexdigest()
            if state.interrupts and mark == before:
                input = None
        self.input = input
        self.config = {**self.config, "metadata": {**self.config.get("metadata", {}), MARK: mark}}

    def questions(self, interrupts: Sequence[Interrupt[Any]]) -> list[Question[Any]]:
        self._asked = {}
        if self._suspects:
            return []
        if self._unanswered is not None:
            raise self._unanswered
        for one in interrupts:
            self._asked[one.id] = self._asker.open(one, self._refusals.pop(one.id, None))
        return [question for asked in self._asked.values() for question in asked.questions]

    def answered(self, outcomes: list[Any]) -> None:
        remaining, replies = iter(outcomes), {}
        for id, asked in self._asked.items():
            answers = [next(remaining) for _ in asked.questions]
            if errors := [answer for answer in answers if isinstance(answer, AskError)]:
                self._unanswered = self._unanswered or errors[0]
            else:
                replies[id] = asked.reply(answers)
        if self._unanswered is not None and not replies and not self._suspects:
            raise self._unanswered
        self._send(replies)

    def refused(self, error: ValidationError) -> None:
        """A `response_schema` has validators that its JSON Schema lacks: ask that one again."""
        if not is_invalid_resume(error) or not self._sent:
            raise error
        if len(self._sent) > 1:  # the error does not say which answer it is about
            self._suspects = self._sent
        else:
            [(id, value)] = self._sent.items()
            lines = [": ".join([*map(str, place), text]) for place, text in complaints(error)]
            self._refusals[id] = Refusal(value, "\n".join(lines))
        self._send({})

    def _send(self, replies: dict[str, Any]) -> None:
        self._sent = dict([self._suspects.popitem()]) if self._suspects else replies
        # By id even for one: bare, an empty answer is ignored and other keys may pass for ids.
        self.input = Command(resume=self._sent) if self._sent else None


def _plain(input: object) -> object:
    return to_jsonable_python(input, fallback=repr, bytes_mode="hex")
