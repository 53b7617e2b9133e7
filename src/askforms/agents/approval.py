"""The one form on which a person approves a tool call, whichever framework made it."""

import copy
from collections.abc import Awaitable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from askforms import ui
from askforms.agents.editors import editor_for
from askforms.agents.preview import Preview, preview_of
from askforms.agents.preview_items import preview_items
from askforms.agents.questions import Question
from askforms.agents.showing import as_title, complaints
from askforms.agents.tool_call import Choice, ToolCall
from askforms.answer import Answer
from askforms.asking import Unattended
from askforms.authoring.definition import Compiled
from askforms.authoring.schemas.forms import compile_schema, relocated
from askforms.authoring.schemas.guessing import schema_like
from askforms.core import AskError, FormError
from askforms.core.messages.locales import ENGLISH, Locale, speaking
from askforms.core.messages.message import say
from askforms.errors import AskTimeout, Declined, NobodyThere
from askforms.opening import open_ask
from askforms.pending import allows_auto
from askforms.surfaces.remote.audience import ANYONE, Audience

REJECTED = "The person rejected this tool call, so it did not run."
UNANSWERED = "Nobody was there to approve this tool call, so it did not run."
TIMED_OUT = "The person did not approve this tool call in time, so it did not run."

ARGUMENTS = "#/$defs/arguments"
CHOICES: tuple[Choice, ...] = ("approve", "edit", "reject", "respond")


@dataclass(frozen=True)
class Decision:
    """`arguments` belongs to an edit. `message`, for the model, to a rejection or a response."""

    choice: Choice
    arguments: dict[str, Any] | None = None
    message: str = ""


Next = Decision | Question[Decision]


def approval(
    call: ToolCall,
    *,
    agent: str | None,
    timeout: float | None,
    unattended: Unattended | None,
    locale: Locale = ENGLISH,
    audience: Audience = ANYONE,
) -> Question[Decision]:
    """Open the form. It never takes an automatic answer: unattended, the call is rejected."""
    approver = _Approver(agent, timeout, allows_auto(unattended), locale, audience)
    return approver.open(call, approver.preview(call))


@dataclass(frozen=True)
class _Approver:
    agent: str | None
    timeout: float | None
    auto: bool
    locale: Locale
    audience: Audience

    def preview(self, call: ToolCall) -> Preview:
        with speaking(self.locale):
            return preview_of(call)

    def open(self, call: ToolCall, shown: Preview) -> Question[Decision]:
        with speaking(self.locale):
            try:
                form = _form(call, shown, call.schema)
            except FormError:  # a tool whose schema is broken can still be called
                form = _form(call, shown, {})
        check = partial(_problems, call)
        pending = open_ask(form, agent=self.agent, check=check, locale=self.locale.tag)
        read, otherwise = partial(self._read, call, shown), partial(self._otherwise, call)
        return Question(pending, read, otherwise, self.timeout, "raise", self.audience)

    def _read(self, call: ToolCall, shown: Preview, answer: Answer) -> Next | Awaitable[Next]:
        decision = _decision(answer)
        if decision.choice == "approve" and call.edited:
            return Decision("edit", call.arguments)
        # A script looks at no form, and has one answer for each call.
        if decision.arguments is None or answer.source == "script":
            return decision
        choices: set[Choice] = {"approve", *call.choices}
        edit = replace(call, arguments=decision.arguments, choices=choices, edited=True)

        def confirmed(validated: object) -> Next:
            again = replace(edit, validated=validated)
            now = self.preview(again)
            return self.open(again, now) if now.adds_to(shown) else decision

        async def confirmed_after(validating: Awaitable[object]) -> Next:
            return confirmed(await validating)

        if call.run_hooks is None:
            return confirmed(None)
        return confirmed_after(call.run_hooks(edit.arguments))

    def _otherwise(self, call: ToolCall, error: AskError) -> Decision:
        if "reject" in call.choices:
            if isinstance(error, Declined):
                return _rejection(error.reason)
            if isinstance(error, AskTimeout):
                return Decision("reject", message=TIMED_OUT)
            if isinstance(error, NobodyThere) and self.auto:
                return Decision("reject", message=UNANSWERED)
        raise error


def _form(call: ToolCall, shown: Preview, schema: Mapping[str, Any]) -> Compiled:
    arguments = relocated(_arguments_schema(call.arguments, schema), ARGUMENTS)
    variants = [_variant(call, choice) for choice in CHOICES if choice in call.choices]
    # The rest of a tool's description is for the model, and would push the arguments out of view.
    said = call.note or (call.description or "").strip().partition("\n\n")[0]
    above = [ui.callout(said)] if said else []
    if call.reason:
        above.append(ui.callout(call.reason, label=say("approval.why").text(), tone="warn"))
    if call.edited:
        text, title = say("approval.not-as-entered").text(), say("approval.not-yet").text()
        above = [ui.callout(text, title=title, tone="warn")]
    above += preview_items(shown)
    if call.details:
        above.append(ui.json(call.details, label=say("approval.about").text()))
    return compile_schema(
        {"oneOf": variants, "$defs": {"arguments": arguments}},
        {"arguments": call.arguments},
        title=as_title(say("approval.title", tool=call.name).text()),
        above=above,
        id="approve-tool-call",
        as_given=True,
        suggest=partial(editor_for, call.arguments, call.widgets if schema else {}),
    )


def _details(choice: Choice) -> dict[str, Any]:
    """The fields that come with a choice."""
    if choice == "edit":
        return {"arguments": {"$ref": ARGUMENTS, "title": say("approval.new-arguments").text()}}
    if choice == "approve":
        return {}
    name = "reason" if choice == "reject" else "response"
    title, description = say(f"approval.{name}").text(), say(f"approval.{name}.help").text()
    return {name: {"type": "string", "title": title, "description": description}}


def _variant(call: ToolCall, choice: Choice) -> dict[str, Any]:
    details = {} if choice == "reject" and not call.takes_reason else _details(choice)
    # A lone `const` would get no field, and Submit alone would then approve.
    tag: dict[str, Any] = {"const": choice} if len(set(call.choices)) > 1 else {"enum": [choice]}
    tag["title"] = say("approval.decision").text()
    variant = {
        "type": "object",
        "title": say(f"approval.{choice}").text(),
        "properties": {"decision": tag, **details},
        "required": ["decision", *(name for name in details if name != "reason")],
    }
    if {"approve", "edit"} <= set(call.choices):  # then there are two sets of arguments
        variant["description"] = say(f"approval.{choice}.effect").text()
    return variant


def _arguments_schema(arguments: dict[str, Any], schema: Mapping[str, Any]) -> dict[str, Any]:
    """The tool's schema, with a field for each argument that it does not mention."""
    known = schema.get("properties", {})
    if not known and {"$ref", "oneOf", "anyOf", "allOf"} & schema.keys():
        return dict(schema)
    extra = {name: schema_like(value) for name, value in arguments.items() if name not in known}
    return {"type": "object", **schema, "properties": {**known, **extra}}


def _problems(call: ToolCall, answer: Mapping[str, Any]) -> dict[str, str] | None:
    if answer["decision"] != "edit" or call.validate is None:
        return None
    from pydantic import ValidationError

    try:
        call.validate(copy.deepcopy(answer["arguments"]))
    except ValidationError as error:
        return {".".join(map(str, ["arguments", *at])): text for at, text in complaints(error)}
    except Exception:  # such as a request to retry, which the framework passes to the model
        return None
    return None


def _decision(answer: Mapping[str, Any]) -> Decision:
    if answer["decision"] == "reject":
        return _rejection(answer.get("reason"))
    return Decision(answer["decision"], answer.get("arguments"), answer.get("response", ""))


def _rejection(reason: str | None) -> Decision:
    return Decision("reject", message=f"{REJECTED} Their reason: {reason}" if reason else REJECTED)
