"""The one form on which a person approves a tool call, whichever framework made it."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from askforms import ui
from askforms.agents.questions import Question
from askforms.agents.showing import argument_items, as_title, complaints
from askforms.asking import Unattended
from askforms.authoring.definition import Compiled
from askforms.authoring.schemas.forms import compile_schema, relocated
from askforms.core import AskError, FormError
from askforms.errors import AskTimeout, Declined, NobodyThere
from askforms.opening import open_ask
from askforms.pending import allows_auto

Choice = Literal["approve", "edit", "reject", "respond"]

REJECTED = "The person rejected this tool call, so it did not run."
UNANSWERED = "Nobody was there to approve this tool call, so it did not run."
TIMED_OUT = "The person did not approve this tool call in time, so it did not run."

ARGUMENTS = "#/$defs/arguments"
DETAILS: dict[Choice, dict[str, Any]] = {
    "approve": {},
    "edit": {"arguments": {"$ref": ARGUMENTS, "title": "Run it with these arguments"}},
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
    #: What the program wants the person to know about this call, in place of the description.
    note: str | None = None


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

    try:
        form = _form(call, _arguments_schema(call.arguments, call.schema))
    except FormError:  # a tool whose schema is broken can still be called
        form = _form(call, _arguments_schema(call.arguments, {}))
    pending = open_ask(form, agent=agent, check=lambda answer: _problems(call, answer))
    return Question(pending, _decision, otherwise, timeout, "raise")


def _form(call: ToolCall, arguments_schema: dict[str, Any]) -> Compiled:
    def tag(choice: Choice) -> dict[str, Any]:
        # A lone `const` would get no field, and Submit alone would then approve.
        return {"const": choice} if len(set(call.choices)) > 1 else {"enum": [choice]}

    variants = [
        {
            "type": "object",
            "title": choice.capitalize(),
            "properties": {"decision": tag(choice), **details},
            "required": ["decision", *(name for name in details if name != "reason")],
        }
        for choice, details in DETAILS.items()
        if choice in call.choices
    ]
    # The rest of a tool's description is for the model, and would push the arguments out of view.
    said = call.note or (call.description or "").strip().partition("\n\n")[0]
    purpose = [ui.callout(said)] if said else []
    return compile_schema(
        {"oneOf": variants, "$defs": {"arguments": relocated(arguments_schema, ARGUMENTS)}},
        {"arguments": call.arguments},
        title=as_title(f"Run {call.name}?"),
        above=[*purpose, *argument_items(call.arguments, call.schema)],
        id="approve-tool-call",
        as_given=True,
    )


def _arguments_schema(arguments: dict[str, Any], schema: Mapping[str, Any]) -> dict[str, Any]:
    """The tool's schema, with a field for each argument that it does not mention."""
    known = schema.get("properties", {})
    if not known and {"$ref", "oneOf", "anyOf", "allOf"} & schema.keys():
        return dict(schema)
    extra = {name: _like(value) for name, value in arguments.items() if name not in known}
    return {"type": "object", **schema, "properties": {**known, **extra}}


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
        return {".".join(map(str, ["arguments", *at])): text for at, text in complaints(error)}
    return None


def _decision(answer: Mapping[str, Any]) -> Decision:
    if answer["decision"] == "reject":
        return _rejection(answer.get("reason"))
    return Decision(answer["decision"], answer.get("arguments"), answer.get("response", ""))


def _rejection(reason: str | None) -> Decision:
    return Decision("reject", message=f"{REJECTED} Their reason: {reason}" if reason else REJECTED)
