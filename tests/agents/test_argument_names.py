"""A data property reaches the form whatever a framework means by its name."""

import asyncio
import json

import pytest

from askforms.agents import Toolbox
from support import scripted_agents as scripted
from support.agent_forms import TEXT, form, record
from support.person import person

NAMES = [
    *("config", "run_manager", "self", "cls", "callbacks", "runtime", "state", "store", "func"),
    *("tool_call_id", "tool_input", "args", "kwargs", "arguments", "values", "named", "name"),
    *("ctx", "context", "title", "description", "type", "properties", "model_config", "_private"),
    *("from", "from_", "due-by", "2nd", "sanitize_inputs_outputs"),
]
DATA = {name: f"The {name}" for name in NAMES}
SCHEMA = record(dict.fromkeys(NAMES, TEXT))
FORM = form("show", SCHEMA, record({"note": TEXT}), [{"widget": "text", "field": "note"}], {})


def in_langchain(toolbox, invoke=lambda agent, chat: agent.invoke(chat)):
    from langchain.agents import create_agent
    from langchain_core.utils.function_calling import convert_to_openai_tool

    from askforms.agents.langgraph import tools

    [tool] = tools(toolbox)
    assert list(convert_to_openai_tool(tool)["function"]["parameters"]["properties"]) == NAMES
    agent = create_agent(scripted.langchain_model(("show", DATA)), [tool])
    invoke(agent, {"messages": [("user", "Go")]})


def in_langchain_async(toolbox):
    in_langchain(toolbox, lambda agent, chat: asyncio.run(agent.ainvoke(chat)))


def in_pydantic_ai(toolbox):
    from pydantic_ai import Agent

    from askforms.agents.pydantic_ai import tools

    asyncio.run(Agent(scripted.pydantic_model([("show", DATA)]), tools=tools(toolbox)).run("Go"))


def in_openai_agents(toolbox):
    from agents import Agent

    from askforms.agents.openai_agents import run, tools

    agent = Agent("A", model=scripted.openai_model(("show", DATA)), tools=tools(toolbox))
    asyncio.run(run(agent, "Go"))


def in_smolagents(toolbox, kind, replies):
    from askforms.agents.smolagents import add_tools

    agent = add_tools(kind([], scripted.smolagents_model(), verbosity_level=-1), toolbox)
    offered = dict(zip(agent.tools["show"].inputs, DATA.values(), strict=True))
    agent.model = scripted.smolagents_model(*replies(offered))
    agent.run("Go")


def in_smolagents_code(toolbox):
    from smolagents import CodeAgent

    def replies(offered):
        arguments = ", ".join(f"{name}={value!r}" for name, value in offered.items())
        return [f"<code>final_answer(show({arguments}))</code>"]

    in_smolagents(toolbox, CodeAgent, replies)


def in_smolagents_calls(toolbox):
    from smolagents import ToolCallingAgent

    def replies(offered):
        calls = [("show", offered), ("final_answer", {"answer": "Done"})]
        return [json.dumps({"name": name, "arguments": given}) for name, given in calls]

    in_smolagents(toolbox, ToolCallingAgent, replies)


@pytest.mark.parametrize(
    "call",
    [
        *(in_langchain, in_langchain_async, in_pydantic_ai, in_openai_agents),
        *(in_smolagents_code, in_smolagents_calls),
    ],
)
def test_every_property_reaches_the_form(call):
    with person({}) as shown:
        call(Toolbox(FORM))
    assert shown.seen[0].ask.data == DATA
