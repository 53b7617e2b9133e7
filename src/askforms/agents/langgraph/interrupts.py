"""Turn each kind of interrupt into questions, and their answers into the value that resumes it."""

import copy
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from langgraph.types import Interrupt

from askforms import ui
from askforms.agents.approval import Decision, approval
from askforms.agents.langgraph import agent_inbox, middleware
from askforms.agents.langgraph.breakpoints import Breakpoint, breakpoint_form, must_agree
from askforms.agents.preview import as_json
from askforms.agents.questions import Question
from askforms.agents.showing import headed
from askforms.agents.tool_call import ToolCall
from askforms.answer import Answer
from askforms.asking import Folder, Unattended
from askforms.authoring.schemas.forms import compile_schema
from askforms.core.messages.locales import ENGLISH, Locale, speaking
from askforms.core.messages.message import say
from askforms.form import Form
from askforms.live.pending import LivePending
from askforms.opening import open_ask
from askforms.pending import Pending
from askforms.surfaces.remote.audience import ANYONE, Audience

FALLBACK_TITLE = say("graph.title")
MESSAGE_KEYS = ("question", "message", "prompt", "title")

_NO_SECRET = "asks for a secret, and an interrupt's answer is stored in the checkpoint"


@dataclass(frozen=True)
class Asked:
    """The questions of one interrupt.

    `written` makes plain data of the answer at a position, and `reply` one value of them all.
    """

    questions: list[Question[Any]]
    reply: Callable[[list[Any]], Any] = lambda answers: answers[0]
    written: Callable[[int, Any], Any] = lambda _, answer: answer


@dataclass(frozen=True)
class Refusal:
    """An answer that the validators of a `response_schema` sent back."""

    value: Any
    message: str


@dataclass(frozen=True)
class Asker:
    """Opens the forms for a graph's interrupts, with the options of one run."""

    graph: Any
    forms: Mapping[str, Form]
    agent: str | None
    timeout: float | None
    unattended: Unattended | None
    root: Folder | None
    locale: Locale = ENGLISH
    audience: Audience = ANYONE

    def open(self, interrupt: Interrupt[Any], refusal: Refusal | None) -> Asked:
        with speaking(self.locale):
            return self._open(interrupt, refusal)

    def _open(self, interrupt: Interrupt[Any], refusal: Refusal | None) -> Asked:
        value, schema = interrupt.value, interrupt.response_schema
        above = []
        if refusal is not None:
            above.append(ui.callout(refusal.message, title=say("graph.refused").text(), tone="bad"))
        if (calls := middleware.tool_calls(interrupt, self.graph)) is not None:
            return self._approvals(calls, middleware.written, partial(middleware.reply, interrupt))
        if (calls := agent_inbox.tool_calls(interrupt, self.graph)) is not None:
            return self._approvals(calls, agent_inbox.written, list)
        if _is_form(value):
            form = self._form(value["form"])
            return self._asked(form, value.get("data"), value.get("title"), dict, refusal)
        title, shown = _shown(value)
        if not isinstance(schema, dict):
            items = [*shown, ui.textarea("answer", label=say("label.answer").text())]
            return self._asked(items, None, title, lambda answer: answer["answer"], refusal)
        start = None if refusal is None else refusal.value
        compiled = compile_schema(
            schema, start, title=title, above=[*shown, *above], id="interrupt"
        )
        read = (lambda answer: answer["value"]) if compiled.wrapped else dict
        return self._asked(compiled, None, None, read, refusal)

    def at_breakpoint(self, paused: Sequence[Breakpoint]) -> Asked:
        """Ask whether to go on. Like an approval, it takes no automatic answer."""
        with speaking(self.locale):
            title, items = breakpoint_form(paused)
        pending = open_ask(
            items, title=title, agent=self.agent, check=must_agree, locale=self.locale.tag
        )
        return Asked([self._question(pending, lambda _: True, "raise")])

    def _question(
        self, pending: Pending, read: Callable[[Answer], Any], unattended: Unattended | None
    ) -> Question[Any]:
        return Question(
            pending, read, timeout=self.timeout, unattended=unattended, audience=self.audience
        )

    def _approvals(
        self,
        calls: list[ToolCall],
        written: Callable[[ToolCall, Decision], Any],
        reply: Callable[[list[Any]], Any],
    ) -> Asked:
        questions = [
            approval(
                call,
                agent=self.agent,
                timeout=self.timeout,
                unattended=self.unattended,
                locale=self.locale,
                audience=self.audience,
            )
            for call in calls
        ]
        return Asked(questions, reply, lambda at, decision: written(calls[at], decision))

    def _form(self, form: object) -> Form:
        if isinstance(form, Mapping):
            return Form(form)
        if form not in self.forms:
            raise ValueError(
                f"An interrupt asks for the form {form!r}, which is not in forms=. "
                f"That has: {', '.join(self.forms) or 'none'}."
            )
        return self.forms[str(form)]

    def _asked(
        self,
        form: Any,
        data: object,
        title: str | None,
        read: Callable[[Answer], Any],
        refusal: Refusal | None,
    ) -> Asked:
        pending = open_ask(
            form, data, title=title, agent=self.agent, root=self.root, locale=self.locale.tag
        )
        if pending.ask.secret_fields:
            pending.ask.discard()
            raise ValueError(
                "An interrupt cannot ask for a secret, since its answer is stored in the "
                "checkpoint. Call ask() in the node that uses the secret."
            )
        if isinstance(pending, LivePending):
            pending.bar = lambda entry: _NO_SECRET if entry.holds_secret else None
        # A second automatic answer would only be refused again.
        unattended = self.unattended if refusal is None else "raise"
        return Asked([self._question(pending, lambda a: copy.deepcopy(read(a)), unattended)])


def _is_form(value: object) -> bool:
    return (
        isinstance(value, Mapping)
        and isinstance(value.get("form"), str | Mapping)
        and value.keys() <= {"form", "data", "title"}
    )


def _shown(value: object) -> tuple[str, list[Any]]:
    """A title and items that show the whole of an interrupt's value."""
    if value is None or isinstance(value, str):
        return headed(value or "", FALLBACK_TITLE.text())
    message = ""
    if isinstance(value, Mapping):
        key = next((key for key in MESSAGE_KEYS if isinstance(value.get(key), str)), None)
        if key is not None:
            message, value = value[key], {k: v for k, v in value.items() if k != key} or None
    title, items = headed(message, FALLBACK_TITLE.text())
    if value is None:
        return title, items
    return title, [*items, ui.json(as_json(value))]
