"""The person reads their language, and the model goes on reading English."""

from typing import TypedDict

from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, StateGraph
from langgraph.types import interrupt
from pydantic_ai import Agent, Tool
from pydantic_ai.models.test import TestModel

from askforms import ui
from askforms.agents import Toolbox, langgraph, pydantic_ai
from support.person import person


def test_a_toolbox_asks_in_its_locale_and_refuses_in_english():
    form, _ = ui.form([ui.number("n")], id="count")
    toolbox = Toolbox([form], locale="fr")
    with person({"n": 1.5}) as asked:
        assert toolbox.call("count")["values"] == {"n": 1.5}
    assert asked.seen[0].ask.title == "Votre réponse est attendue"
    assert "is not a key" in toolbox.call("count", {"x": 1})["problems"][0]["message"]


def test_a_rejection_in_german_reaches_the_model_in_english():
    def send(to: str) -> str:
        return to

    tools, approvals = [Tool(send, requires_approval=True)], pydantic_ai.approvals(locale="de")
    with person({"decision": "reject"}) as asked:
        result = Agent(TestModel(), tools=tools, capabilities=[approvals]).run_sync("Go")
    ask = asked.seen[0].ask
    assert (ask.title, ask.inputs["decision"].label) == ("send ausführen?", "Entscheidung")
    assert "The person rejected this tool call" in result.output


def test_an_interrupt_is_asked_in_the_locale_of_the_run():
    class State(TypedDict):
        said: str

    builder = StateGraph(State).add_node("ask", lambda _: {"said": interrupt(None)})
    graph = builder.add_edge(START, "ask").compile(checkpointer=InMemorySaver())
    with person({"answer": "好"}) as asked:
        state = langgraph.run(
            graph, {"said": ""}, {"configurable": {"thread_id": "1"}}, locale="zh"
        )
    assert (asked.seen[0].ask.title, state) == ("图需要您的回答", {"said": "好"})
