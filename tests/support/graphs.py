"""Small LangGraph graphs whose nodes interrupt."""

import operator
from typing import Annotated, TypedDict

from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, StateGraph
from langgraph.types import interrupt

THREAD = {"configurable": {"thread_id": "1"}}


class State(TypedDict, total=False):
    topic: str
    got: Annotated[dict, operator.or_]


def graph_of(*, in_turn=False, saver=None, **nodes):
    """Each node is `(value, response_schema)`, and keeps its answer in `got` under its name."""

    def node(name, value, schema):
        return lambda state: {"got": {name: interrupt(value, response_schema=schema)}}

    builder, before = StateGraph(State), START
    for name, (value, schema) in nodes.items():
        builder.add_node(name, node(name, value, schema))
        builder.add_edge(before, name)
        before = name if in_turn else START
    return builder.compile(checkpointer=saver or InMemorySaver())
