import asyncio
import json

from agents import Agent, RunContextWrapper, SQLiteSession, function_tool

from askforms.agents import Toolbox
from askforms.agents.openai_agents import run, tools
from support.agent_forms import GO, PLAN
from support.person import declines, is_away, person, text_of
from support.scripted_agents import RESIZE, openai_model, openai_outputs, resize


def gated(*calls, tool=resize):
    gate = function_tool(tool, needs_approval=True)
    return Agent("Cleaner", model=openai_model(*calls), tools=[gate])


def test_forms_are_strict_tools_whose_results_the_model_reads():
    good = ("check-plan", {"plan": "x", "rows": None})
    model = openai_model(good, ("check-plan", {"plan": 1, "rows": 0}), good)
    agent = Agent("Cleaner", model=model, tools=tools(Toolbox(PLAN, write_forms=True)))
    with person({"verdict": "go"}, declines()):
        assert asyncio.run(run(agent, "Go")).final_output == "Done"
    answered, refused, declined = map(json.loads, openai_outputs(model))
    assert (answered, len(refused["problems"]), declined["error"]) == (GO, 2, "declined")
    assert all(tool.strict_json_schema for tool in agent.tools)


def test_calls_are_approved_or_rejected_but_not_edited(ran):
    agent = gated(("resize", {"table": "users", "rows": 1}), RESIZE)
    with person({"decision": "reject", "reason": "Too few"}, {"decision": "approve"}) as shown:
        asyncio.run(run(agent, "Go"))
    assert [call["table"] for call in ran] == ["orders"]
    assert "Their reason: Too few" in openai_outputs(agent.model)[0]
    ask = shown.seen[0].ask
    assert ask.agent == "Cleaner" and "users" in text_of(shown.seen[0])
    assert ask.answer_schema["properties"]["decision"]["enum"] == ["approve", "reject"]


def test_the_runners_options_hold_after_an_approval():
    def note(context: RunContextWrapper[list]) -> None:
        context.context.append("ran")

    notes, session = [], SQLiteSession("s")
    with person({"decision": "approve"}):
        asyncio.run(run(gated(("note", {}), tool=note), "Go", context=notes, session=session))
    assert notes == ["ran"]
    assert len(asyncio.run(session.get_items())) == 4
    session.close()


def test_unattended_nothing_runs(ran):
    agent = gated(RESIZE)
    with person(is_away):
        asyncio.run(run(agent, "Go", unattended="auto"))
    assert ran == [] and "Nobody was there" in openai_outputs(agent.model)[0]
