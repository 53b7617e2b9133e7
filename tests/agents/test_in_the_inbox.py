"""Agents' tools and approvals, answered in a real inbox by the person whom `to=` names."""

import asyncio

import pytest

from askforms import ui
from askforms.agents import Toolbox
from support import scripted_agents as scripted
from support.inbox import PATIENCE, running_inbox
from support.jobs import submit, until
from support.terminals import in_thread


@pytest.fixture(scope="module")
def inbox():
    with running_inbox() as inbox:
        yield inbox


def toolbox(**options):
    form, _ = ui.form([ui.toggle("go")])
    return Toolbox({"go": form}, **options).call("go")


def langgraph_approval(**options):
    from askforms.agents.langgraph import run

    asked, config = {"messages": ["Go"]}, {"configurable": {"thread_id": "1"}}
    return run(scripted.langchain_agent(scripted.RESIZE), asked, config, **options)["messages"]


def pydantic_ai_approval(**options):
    from pydantic_ai import Agent, Tool

    from askforms.agents.pydantic_ai import approvals

    model, tool = (
        scripted.pydantic_model([scripted.RESIZE]),
        Tool(scripted.resize, requires_approval=True),
    )
    return asyncio.run(
        Agent(model, tools=[tool], capabilities=[approvals(**options)]).run("Go")
    ).output


def openai_approval(**options):
    from agents import Agent, function_tool

    from askforms.agents.openai_agents import run

    model, tool = (
        scripted.openai_model(scripted.RESIZE),
        function_tool(scripted.resize, needs_approval=True),
    )
    asyncio.run(run(Agent("tidy", model=model, tools=[tool]), "Go", **options))
    return scripted.openai_outputs(model)


def mcp_elicitation(**options):
    from mcp import Client

    from askforms.agents.mcp import elicitation
    from support.mcp_server import over_stdio

    async def call():
        schema = {"type": "object", "properties": {"go": {"type": "boolean"}}}
        async with Client(over_stdio(), elicitation_callback=elicitation(**options)) as client:
            request = {"message": "Go?", "requestedSchema": schema}
            return await client.call_tool("elicit", {"request": request})

    return asyncio.run(call())


@pytest.mark.parametrize(
    "run", [toolbox, langgraph_approval, pydantic_ai_approval, openai_approval, mcp_elicitation]
)
def test_only_the_named_person_is_asked_and_told(run, inbox, monkeypatch):
    monkeypatch.setenv("ASKFORMS_INBOX", inbox.variable)
    page, notices = inbox.page(inbox.invite("Ana")), []
    running = in_thread(run, to="Ana", notify=notices.append)
    until(lambda: notices or (running.done() and running.result()))
    id = notices[0].link.removeprefix(f"{inbox.url}ask/")
    assert page.open(id)["row"]["to"] == ["Ana"] and inbox.page().waiting() == {}
    if run is toolbox:
        assert submit(page, id, go=True) == []
        assert running.result(PATIENCE)["values"] == {"go": True}
    else:
        page.say(id, "decline", reason="Not now")
        assert ("decline" if run is mcp_elicitation else "Not now") in str(running.result(PATIENCE))
