"""Have a scripted model call a tool that needs approval, in each framework."""

import asyncio

import pytest

from support.graphs import THREAD
from support.scripted_agents import langchain_agent, openai_model, pydantic_model


def in_langchain(mode):
    def call(tool, arguments):
        from askforms.agents.langgraph import run

        name = getattr(tool, "__name__", None) or tool.name
        agent = langchain_agent((name, arguments), tool=tool, mode=mode)
        run(agent, {"messages": [("user", "Go")]}, THREAD)

    return call


def in_pydantic_ai(tool, arguments, *capabilities):
    from pydantic_ai import Agent, Tool

    from askforms.agents.pydantic_ai import approvals

    agent = Agent(
        pydantic_model([(tool.__name__, arguments)]),
        tools=[Tool(tool, requires_approval=True)],
        capabilities=[*capabilities, approvals()],
    )
    asyncio.run(agent.run("Go"))


def in_openai_agents(tool, arguments):
    from agents import Agent, function_tool

    from askforms.agents.openai_agents import run

    gate = function_tool(tool, needs_approval=True, strict_mode=False)
    model = openai_model((tool.__name__, arguments))
    asyncio.run(run(Agent("Buyer", model=model, tools=[gate]), "Go"))


WITH_EDIT = {
    "batched": in_langchain("batched"),
    "per-call": in_langchain("per_call"),
    "pydantic-ai": in_pydantic_ai,
}
ALL = {**WITH_EDIT, "openai-agents": in_openai_agents}
everywhere = pytest.mark.parametrize("call", ALL.values(), ids=ALL)
with_edit = pytest.mark.parametrize("call", WITH_EDIT.values(), ids=WITH_EDIT)
