"""Pauses from `interrupt_before` and `interrupt_after`, which bring no question of their own."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Any

from langgraph.prebuilt import ToolNode
from langgraph.types import PregelTask, StateSnapshot

from askforms import ui
from askforms.agents.langgraph.graph_tools import with_tool
from askforms.agents.preview import as_json, preview_of
from askforms.agents.preview_items import preview_items
from askforms.agents.showing import as_title
from askforms.agents.tool_call import ToolCall
from askforms.core.messages.message import Message, say


@dataclass(frozen=True)
class Breakpoint:
    """A graph or a subgraph, the nodes that it runs next, and its state."""

    graph: Any
    nodes: list[str]
    values: Any


def breakpoints(
    graph: Any, state: StateSnapshot, options: Mapping[str, Any]
) -> Iterator[Breakpoint]:
    """Where a thread waits with no `interrupt()`. `options` are those of `graph.invoke`."""
    waiting = [task for task in state.tasks if task.name in state.next and task.result is None]
    before = options.get("interrupt_before") or graph.interrupt_before_nodes
    after = options.get("interrupt_after") or graph.interrupt_after_nodes
    # A checkpoint does not say why it is the last: a node may just as well have been stopped.
    begun = any(task.interrupts or _in_subgraph(task) for task in state.tasks)
    names = list(dict.fromkeys(task.name for task in waiting))
    if names and not begun and (after or before == "*" or set(before) & set(names)):
        yield Breakpoint(graph, names, state.values)
    for task in waiting:
        if isinstance(task.state, StateSnapshot):
            for subgraph in graph.nodes[task.name].subgraphs[:1]:
                yield from breakpoints(subgraph, task.state, {})


def breakpoint_form(paused: Sequence[Breakpoint]) -> tuple[str, list[Any]]:
    """The title and the items of the form that asks whether to go on."""
    names = dict.fromkeys(name for one in paused for name in one.nodes)
    items = [ui.callout(say("graph.paused").text())]
    for one in paused:
        for call in _tool_calls(one):
            items.append(ui.group(preview_items(preview_of(call)), title=as_title(call.name)))
        items.append(ui.json(as_json(one.values), label=say("graph.state").text()))
    items.append(ui.toggle("continue", label=say("graph.continue").text()))
    return as_title(say("graph.continue-with", nodes=tuple(names)).text()), items


def must_agree(answer: Mapping[str, Any]) -> dict[str, Message] | None:
    return None if answer["continue"] else {"continue": say("graph.must-agree")}


def _tool_calls(paused: Breakpoint) -> list[ToolCall]:
    """The calls that are about to run, which is what most breakpoints are for."""
    if not any(isinstance(paused.graph.nodes[name].bound, ToolNode) for name in paused.nodes):
        return []
    values = paused.values
    messages = values.get("messages", ()) if isinstance(values, Mapping) else values
    recent = list(reversed(messages))
    last = next((one for one in recent if hasattr(one, "tool_calls")), None)
    done = {getattr(one, "tool_call_id", "") for one in takewhile(lambda m: m is not last, recent)}
    calls = [call for call in last.tool_calls if call["id"] not in done] if last else []
    return [with_tool(ToolCall(call["name"], call["args"], ()), paused.graph) for call in calls]


def _in_subgraph(task: PregelTask) -> bool:
    return isinstance(task.state, StateSnapshot) and task.state.created_at is not None
