"""What to ask and what to give a graph next. It does no waiting, so both drivers share it."""

import hashlib
from collections.abc import Mapping, Sequence
from typing import Any

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import BaseCheckpointSaver, CheckpointTuple
from langgraph.errors import is_invalid_resume
from langgraph.types import Command, Interrupt, StateSnapshot
from pydantic import ValidationError
from pydantic_core import to_jsonable_python

from askforms.agents.langgraph.breakpoints import Breakpoint, breakpoints
from askforms.agents.langgraph.interrupts import Asked, Asker, Refusal
from askforms.agents.langgraph.kept_answers import KeptAnswers, Write
from askforms.agents.questions import Question
from askforms.agents.showing import complaints
from askforms.core import AskError
from askforms.core.messages.locales import speaking

MARK = "askforms_input"
#: The keys of a config that name one checkpoint of a thread.
PINS = ("checkpoint_id", "checkpoint_ns", "checkpoint_map")
#: In place of an interrupt's id.
BREAKPOINT = "breakpoint"


class Progress:
    def __init__(self, asker: Asker, config: RunnableConfig, options: Mapping[str, Any]) -> None:
        if not isinstance(asker.graph.checkpointer, BaseCheckpointSaver):
            raise ValueError(
                "A graph can pause only with a checkpointer: compile(checkpointer=InMemorySaver())."
            )
        given = config.get("configurable", {})
        if "thread_id" not in given:
            raise ValueError('config needs a thread: {"configurable": {"thread_id": "1"}}.')
        self.input: Any = None
        self.config = config
        unpinned = {key: value for key, value in given.items() if key not in PINS}
        #: The config of the thread's latest checkpoint, whichever that is.
        self.thread: RunnableConfig = {**config, "configurable": unpinned}
        pin = given.get("checkpoint_map", {}).get("") or given.get("checkpoint_id")
        #: Whether the caller named a checkpoint; and its config, or its outermost graph's.
        self.replays = pin is not None
        self.root: RunnableConfig = {**config, "configurable": {**unpinned, "checkpoint_id": pin}}
        #: Whether answers to the current questions may have to wait for others.
        self.keeps = False
        self._asker, self._options = asker, options
        self._latest: RunnableConfig = {}
        self._kept = KeptAnswers()
        self._interrupts: Sequence[Interrupt[Any]] = ()
        self._breakpoints: list[Breakpoint] = []
        self._asked: dict[str, Asked] = {}
        #: By interrupt, the key of each question. And which questions the person is being asked.
        self._keys: dict[str, list[str]] = {}
        self._open: list[tuple[str, int]] = []
        self._sent: dict[str, Any] = {}
        #: Answers that were refused together, to be sent again one by one.
        self._suspects: dict[str, Any] = {}
        self._refusals: dict[str, Refusal] = {}
        self._unanswered: AskError | None = None

    def start(
        self, input: Any, state: StateSnapshot, latest: StateSnapshot, saved: CheckpointTuple | None
    ) -> None:
        """`state` is where the caller starts from, and `saved` the thread's latest checkpoint."""
        self._latest, self._kept = latest.config, KeptAnswers(saved)
        paused = list(breakpoints(self._asker.graph, state, self._options))
        # Each checkpoint notes which input began the run, so that running the same cell after a
        # restart goes on with the pending ask, while a new message still starts a new turn.
        mark = before = (state.metadata or {}).get(MARK)
        if input is not None and not isinstance(input, Command):
            mark = _digest(input)
            if (state.interrupts or paused) and mark == before:
                input = None
        self.input = input
        # LangGraph takes `None` as leave to pass a breakpoint, which the person has not given.
        self._breakpoints = paused if input is None else []
        self.config = {**self.config, "metadata": {**self.config.get("metadata", {}), MARK: mark}}
        # Named by its id, even the latest checkpoint is replayed, and its answers are forgotten.
        in_subgraph = self.config["configurable"].get("checkpoint_ns")
        if _id(state.config) == _id(latest.config) and not in_subgraph:
            self._unpin()

    def paused(self, interrupts: Sequence[Interrupt[Any]], latest: StateSnapshot) -> bool:
        """Take note of where `invoke` stopped. False if that was the end."""
        if _id(latest.config) != _id(self._latest):
            self._latest = latest.config
            self._unpin()
        # In the order of the nodes, and not that in which their threads happened to end.
        places = {one.id: at for at, one in enumerate(latest.interrupts)}
        self._interrupts = sorted(interrupts, key=lambda one: places.get(one.id, len(places)))
        self._breakpoints = list(breakpoints(self._asker.graph, latest, self._options))
        if latest.next and not interrupts and not self._breakpoints:  # in a graph that a node calls
            self._breakpoints = [Breakpoint(self._asker.graph, list(latest.next), latest.values)]
        return bool(interrupts or self._breakpoints)

    def questions(self) -> list[Question[Any]]:
        """The questions of the current pause that have no answer yet."""
        self._asked, self._open = {}, []
        if self._suspects:
            return []
        if self._unanswered is not None and (self._interrupts or self._breakpoints):
            raise self._unanswered
        for one in self._interrupts:
            self._asked[one.id] = self._asker.open(one, self._refusals.pop(one.id, None))
        if self._breakpoints:
            self._asked[BREAKPOINT] = self._asker.at_breakpoint(self._breakpoints)
        for id, asked in self._asked.items():
            self._keys[id] = [_key(id, *numbered) for numbered in enumerate(asked.questions)]
            for at, key in enumerate(self._keys[id]):
                if key in self._kept.answers:
                    asked.questions[at].pending.ask.discard()
                else:
                    self._open.append((id, at))
        self.keeps = len(self._open) > 1
        return [self._asked[id].questions[at] for id, at in self._open]

    def kept(self, position: int, answer: Any) -> Write:
        """What to store of the answer to one of `questions`."""
        id, at = self._open[position]
        return self._kept.add(self._latest, self._keys[id][at], self._asked[id].written(at, answer))

    def answered(self, outcomes: list[Any]) -> Write | None:
        """Make the next input of the outcomes of `questions`. Returns what to store first."""
        if not self._asked and not self._suspects:
            return None
        given = dict(self._kept.answers)
        for (id, at), outcome in zip(self._open, outcomes, strict=True):
            if isinstance(outcome, AskError):
                self._unanswered = self._unanswered or outcome
            else:
                given[self._keys[id][at]] = self._asked[id].written(at, outcome)
        replies = {
            id: asked.reply([given[key] for key in self._keys[id]])
            for id, asked in self._asked.items()
            if all(key in given for key in self._keys[id])
        }
        # Any resume would also pass the breakpoint.
        blocked = not replies or (BREAKPOINT in self._asked and BREAKPOINT not in replies)
        if self._unanswered is not None and blocked and not self._suspects:
            raise self._unanswered
        self._send({id: reply for id, reply in replies.items() if id != BREAKPOINT})
        return self._kept.drop(self._latest, [key for id in replies for key in self._keys[id]])

    def refused(self, error: ValidationError) -> None:
        """A `response_schema` has validators that its JSON Schema lacks: ask that one again."""
        if not is_invalid_resume(error) or not self._sent:
            raise error
        if len(self._sent) > 1:  # the error does not say which answer it is about
            self._suspects = self._sent
        else:
            [(id, value)] = self._sent.items()
            with speaking(self._asker.locale):
                lines = [": ".join([*map(str, place), text]) for place, text in complaints(error)]
            self._refusals[id] = Refusal(value, "\n".join(lines))
        self._interrupts, self._breakpoints, self._sent, self.input = (), [], {}, None

    def _send(self, replies: dict[str, Any]) -> None:
        self._sent = dict([self._suspects.popitem()]) if self._suspects else replies
        # By id even for one: bare, an empty answer is ignored and other keys may pass for ids.
        self.input = Command(resume=self._sent) if self._sent else None

    def _unpin(self) -> None:
        self.config = {**self.config, "configurable": self.thread["configurable"]}


def _id(config: RunnableConfig) -> object:
    return config.get("configurable", {}).get("checkpoint_id")


def _key(id: str, position: int, question: Question[Any]) -> str:
    """A node runs again from its top, so under the same id it may ask something else."""
    ask = question.pending.ask
    return _digest([id, position, ask.title, ask.data, ask.layout, ask.answer_schema])


def _digest(value: object) -> str:
    plain = to_jsonable_python(value, fallback=repr, bytes_mode="hex")
    return hashlib.sha256(repr(plain).encode()).hexdigest()
