"""Read the two shapes of `HumanInTheLoopMiddleware`'s interrupts, and write their decisions."""

from collections.abc import Mapping
from typing import Any

from langgraph.types import Interrupt

from askforms.agents.approval import Decision
from askforms.agents.langgraph.graph_tools import with_tool
from askforms.agents.tool_call import ToolCall

# The middleware's own description only repeats the name and the arguments.
STOCK_DESCRIPTION = "Tool execution requires approval"


def tool_calls(interrupt: Interrupt[Any], graph: Any) -> list[ToolCall] | None:
    """The calls that an interrupt wants approved, or `None` if it is of another kind."""
    value, schema = interrupt.value, interrupt.response_schema
    if not isinstance(value, Mapping):
        return None
    if _is_batch(value):
        reviews = {review["action_name"]: review for review in value["review_configs"]}
        return [
            _call(action, reviews[action["name"]], graph) for action in value["action_requests"]
        ]
    if value.get("type") == "tool_approval" and isinstance(schema, dict):
        return [_call(value, _review_in(schema), graph)]
    return None


def reply(interrupt: Interrupt[Any], decisions: list[Any]) -> Any:
    """The value that resumes the interrupt, from its written decisions."""
    return {"decisions": decisions} if _is_batch(interrupt.value) else decisions[0]


def _is_batch(value: Mapping[str, Any]) -> bool:
    return "action_requests" in value and "review_configs" in value


def written(call: ToolCall, decision: Decision) -> dict[str, Any]:
    """One decision in the middleware's words."""
    if decision.choice == "approve":
        return {"type": "approve"}
    if decision.choice == "edit":
        return {"type": "edit", "edited_action": {"name": call.name, "args": decision.arguments}}
    return {"type": decision.choice, "message": decision.message}


def _call(action: Mapping[str, Any], review: Mapping[str, Any], graph: Any) -> ToolCall:
    name, arguments = action["name"], action["args"]
    said = action.get("description", "").removesuffix(f"\n\nTool: {name}\nArgs: {arguments}")
    note = None if said == STOCK_DESCRIPTION else said
    call = ToolCall(
        name, arguments, review["allowed_decisions"], review.get("args_schema", {}), note=note
    )
    # A batch carries no schemas, and no schema carries the tool's validators.
    return with_tool(call, graph)


def _review_in(schema: dict[str, Any]) -> dict[str, Any]:
    """A batch's review settings, read from the schema of one call's decision."""
    definitions = schema.get("$defs", {})

    def resolved(node: dict[str, Any]) -> Any:
        return definitions[node["$ref"].rpartition("/")[2]] if "$ref" in node else node

    variants = [resolved(node)["properties"] for node in schema.get("oneOf", [schema])]
    review: dict[str, Any] = {"allowed_decisions": [v["type"]["const"] for v in variants]}
    for variant in variants:
        if "edited_action" in variant:
            arguments = resolved(resolved(variant["edited_action"])["properties"]["args"])
            review["args_schema"] = {**arguments, "$defs": definitions}
    return review
