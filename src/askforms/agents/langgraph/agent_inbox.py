"""Read interrupts in Agent Inbox's shape, and write its responses.

The shapes are those of https://github.com/langchain-ai/agent-inbox#interrupts. The reply is always
a list, though a node may pass one request or a list of them.
"""

from collections.abc import Mapping
from typing import Any

from langgraph.types import Interrupt

from askforms.agents.approval import Decision
from askforms.agents.langgraph.graph_tools import with_tool
from askforms.agents.tool_call import Choice, ToolCall

CHOICES: dict[str, Choice] = {
    "allow_accept": "approve",
    "allow_edit": "edit",
    "allow_ignore": "reject",
    "allow_respond": "respond",
}


def tool_calls(interrupt: Interrupt[Any], graph: Any) -> list[ToolCall] | None:
    """The actions that an interrupt wants reviewed, or `None` if it is of another kind."""
    value = interrupt.value
    requests = value if isinstance(value, list | tuple) else [value]
    if interrupt.response_schema is not None or not requests or not all(map(_is_request, requests)):
        return None
    return [with_tool(_call(request), graph) for request in requests]


def written(call: ToolCall, decision: Decision) -> dict[str, Any]:
    """One decision as a `HumanResponse`."""
    match decision.choice:
        case "approve":
            return {"type": "accept", "args": {"action": call.name, "args": call.arguments}}
        case "edit":
            return {"type": "edit", "args": {"action": call.name, "args": decision.arguments}}
        case "respond":
            return {"type": "response", "args": decision.message}
    return {"type": "ignore", "args": None}


def _is_request(value: object) -> bool:
    return (
        isinstance(value, Mapping)
        and isinstance(value.get("config"), Mapping)
        and isinstance(action := value.get("action_request"), Mapping)
        and isinstance(action.get("action"), str)
        and isinstance(action.get("args", {}), Mapping)
    )


def _call(request: Mapping[str, Any]) -> ToolCall:
    action = request["action_request"]
    choices = [choice for key, choice in CHOICES.items() if request["config"].get(key)]
    if not choices:
        raise ValueError(
            f"The interrupt for {action['action']!r} allows no response. "
            f"In its config, set one of these to True: {', '.join(CHOICES)}."
        )
    arguments, note = dict(action.get("args", {})), request.get("description")
    return ToolCall(action["action"], arguments, choices, note=note, takes_reason=False)
