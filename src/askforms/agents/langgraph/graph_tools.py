"""Find a call's tool in a graph, for its description, its schema and its validators."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from langchain_core.tools import BaseTool
from langgraph.prebuilt import ToolNode
from pydantic import BaseModel, create_model

from askforms.agents.editors import widgets_named_in
from askforms.agents.tool_call import ToolCall


def with_tool(call: ToolCall, graph: Any) -> ToolCall:
    """`call`, with what the graph's tool of that name adds, if it has one."""
    tool = next((tool for tool in _tools_of(graph) if tool.name == call.name), None)
    if tool is None:
        return call
    call, shown = replace(call, description=tool.description), tool.tool_call_schema
    if isinstance(shown, dict):
        return replace(call, schema=call.schema or shown)
    if not issubclass(shown, BaseModel):
        return call
    schema = call.schema or shown.model_json_schema()
    validate = _validator(tool.args_schema, shown)
    return replace(call, schema=schema, validate=validate, widgets=widgets_named_in(shown))


def _validator(own: object, shown: type[BaseModel]) -> Callable[[dict[str, Any]], object]:
    """Only the tool's `own` model has all its validators, but it also wants injected arguments."""
    if not (isinstance(own, type) and issubclass(own, BaseModel)):
        return shown.model_validate
    injected = own.model_fields.keys() - shown.model_fields.keys()
    if not injected:
        return own.model_validate
    optional: dict[str, Any] = dict.fromkeys(injected, (Any, None))
    lenient = create_model(own.__name__, __base__=own, **optional)

    def validate(arguments: dict[str, Any]) -> object:
        validated = lenient.model_validate(arguments)
        return shown.model_construct(**{k: v for k, v in validated if k not in injected})

    return validate


def _tools_of(graph: Any) -> Iterator[BaseTool]:
    for node in getattr(graph, "nodes", {}).values():
        if isinstance(node.bound, ToolNode):
            yield from node.bound.tools_by_name.values()
        for subgraph in node.subgraphs:
            yield from _tools_of(subgraph)
