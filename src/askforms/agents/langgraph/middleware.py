"""Read the two shapes of `HumanInTheLoopMiddleware`'s interrupts, and write their decisions."""

from collections.abc import Iterator, Mapping
from typing import Any

from langchain_core.tools import BaseTool
from langgraph.prebuilt import ToolNode
from langgraph.types import Interrupt
from pydantic import BaseModel

from askforms.agents.approval import Decision, ToolCall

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


def reply(interrupt: Interrupt[Any], calls: list[ToolCall], decisions: list[Decision]) -> Any:
    """The value that resumes the interrupt."""
    written = [_written(call, decision) for call, decision in zip(calls, decisions, strict=True)]
    return {"decisions": written} if _is_batch(interrupt.value) else written[0]


def _is_batch(value: Mapping[str, Any]) -> bool:
    return "action_requests" in value and "review_configs" in value


def _written(call: ToolCall, decision: Decision) -> dict[str, Any]:
    if decision.choice == "approve":
        return {"type": "approve"}
    if decision.choice == "edit":
        return {"type": "edit", "edited_action": {"name": call.name, "args": decision.arguments}}
    return {"type": decision.choice, "message": decision.message}


def _call(action: Mapping[str, Any], review: Mapping[str, Any], graph: Any) -> ToolCall:
    name, arguments = action["name"], action["args"]
    schema, description, validate = review.get("args_schema", {}), None, None
    said = action.get("description", "").removesuffix(f"\n\nTool: {name}\nArgs: {arguments}")
    note = None if said == STOCK_DESCRIPTION else said
    # A batch carries no schemas, and no schema carries the tool's validators.
    if tool := next((tool for tool in _tools_of(graph) if tool.name == name), None):
        description = tool.description
        shown, own = tool.tool_call_schema, tool.args_schema
        if isinstance(shown, dict):
            schema = schema or shown
        elif issubclass(shown, BaseModel):
            schema = schema or shown.model_json_schema()
            # The tool's own model has its validators, but may also want injected arguments.
            whole = getattr(own, "model_fields", {}).keys() == shown.model_fields.keys()
            validate = getattr(own if whole else shown, "model_validate", None)
    return ToolCall(
        name, arguments, review["allowed_decisions"], schema, description, validate, note
    )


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


def _tools_of(graph: Any) -> Iterator[BaseTool]:
    for node in getattr(graph, "nodes", {}).values():
        if isinstance(node.bound, ToolNode):
            yield from node.bound.tools_by_name.values()
        for subgraph in node.subgraphs:
            yield from _tools_of(subgraph)
