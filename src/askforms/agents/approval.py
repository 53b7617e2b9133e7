"""The one form on which a person approves a tool call, whichever framework made it."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from askforms import ui
from askforms.agents.questions import Question
from askforms.agents.showing import argument_items, as_title, visible
from askforms.asking import Unattended, allows_auto
from askforms.authoring.schema_forms import compile_schema, relocated
from askforms.core import AskError
from askforms.errors import AskTimeout, Declined, NobodyThere
from askforms.opening import open_ask

Choice = Literal["approve", "edit", "reject", "respond"]

REJECTED = "The person rejected this tool call, so it did not run."
UNANSWERED = "Nobody was there to approve this tool call, so it did not run."
TIMED_OUT = "The person did not approve this tool call in time, so it did not run."

LABELS = {"approve": "Approve", "edit": "Edit", "reject": "Reject", "respond": "Respond"}
DETAILS: dict[Choice, dict[str, Any]] = {
    "approve": {},
    "edit": {"arguments": {"$ref": "#/$defs/arguments", "title": "Run it with these arguments"}},
    "reject": {"reason": {"type": "string", "description": "The model reads this."}},
    "respond": {
        "response": {
            "type": "string",
            "description": "The tool does not run. The model gets this as its result.",
        }
    },
}


@dataclass(frozen=True)
class ToolCall:
    """`validate` is the tool's own test of its arguments, and raises pydantic's error."""

    name: str
    arguments: dict[str, Any]
    choices: Collection[Choice]
    schema: Mapping[str, Any] = field(default_factory=dict)
    description: str | None = None
    validate: Callable[[dict[str, Any]], object] | None = None


@dataclass(frozen=True)
class Decision:
    """`arguments` belongs to an edit. `message`, for the model, to a rejection or a response."""

    choice: Choice
    arguments: dict[str, Any] | None = None
    message: str = ""


def approval(
    call: ToolCall, *, agent: str | None, timeout: float | None, unattended: Unattended | None
) -> Question[Decision]:
    """Open the form. It never takes an automatic answer: unattended, the call is rejected."""
    auto = allows_auto(unattended)

    def otherwise(error: AskError) -> Decision:
        if "reject" in call.choices:
            if isinstance(error, Declined):
                return _rejection(error.reason)
            if isinstance(error, AskTimeout):
                return Decision("reject", message=TIMED_OUT)
            if isinstance(error, NobodyThere) and auto:
                return Decision("reject", message=UNANSWERED)
        raise error

    shown = [ui.callout(visible(call.description))] if call.description else []
    form = compile_schema(
        _schema(call),
        {"arguments": call.arguments},
        title=as_title(f"Run {call.name}?"),
        above=[*shown, *argument_items(call.arguments, call.schema)],
        id="approve-tool-call",
        as_given=True,
    )
    pending = open_ask(form, agent=agent, check=lambda answer: _problems(call, answer))
    return Question(pending, _decision, otherwise, timeout, "raise")


def _schema(call: ToolCall) -> dict[str, Any]:
    choices = [c for c in DETAILS if c in call.choices]
    return {
        "oneOf": [
            {
                "type": "object",
                "title": LABELS[choice],
                # Not `const`, which would need no field where there is only one choice.
                "properties": {"decision": {"enum": [choice]}, **DETAILS[choice]},
                "required": ["decision", *(name for name in DETAILS[choice] if name != "reason")],
            }
            for choice in choices
        ],
        "$defs": {"arguments": relocated(_arguments_schema(call), "#/$defs/arguments")},
    }


def _arguments_schema(call: ToolCall) -> dict[str, Any]:
    """The tool's schema, with a field for each argument that it does not mention."""
    known = call.schema.get("properties", {})
    if not known and {"$ref", "oneOf", "anyOf", "allOf"} & call.schema.keys():
        return dict(call.schema)
    extra = {name: _like(value) for name, value in call.arguments.items() if name not in known}
    return {"type": "object", **call.schema, "properties": {**known, **extra}}


def _like(value: object) -> dict[str, str]:
    kinds = {bool: "boolean", int: "integer", float: "number", str: "string"}
    kinds |= {list: "array", dict: "object"}
    return {"type": kinds[type(value)]} if type(value) in kinds else {}


def _problems(call: ToolCall, answer: Mapping[str, Any]) -> dict[str, str] | None:
    if answer["decision"] != "edit" or call.validate is None:
        return None
    from pydantic import ValidationError

    try:
        call.validate(answer["arguments"])
    except ValidationError as error:
        return {
            ".".join(map(str, ["arguments", *found["loc"]])): found["msg"].removeprefix(
                "Value error, "
            )
            for found in error.errors()
        }
    return None


def _decision(answer: Mapping[str, Any]) -> Decision:
    if answer["decision"] == "reject":
        return _rejection(answer.get("reason"))
    return Decision(answer["decision"], answer.get("arguments"), answer.get("response", ""))


def _rejection(reason: str | None) -> Decision:
    return Decision("reject", message=f"{REJECTED} Their reason: {reason}" if reason else REJECTED)
