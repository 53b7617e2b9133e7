import json
import time

import pytest
from smolagents import CodeAgent, ToolCallingAgent, tool

from askforms.agents import Toolbox
from askforms.agents.own_form import EXAMPLE_DATA, EXAMPLE_FORM
from askforms.agents.smolagents import add_tools
from support.agent_forms import GO, PLAN
from support.person import person
from support.scripted_agents import smolagents_model


def code_agent(code, **options):
    model = smolagents_model(f"<code>{code}</code>", "<code>final_answer('Lost')</code>")
    return CodeAgent(tools=[], model=model, verbosity_level=-1, **options)


def test_an_answer_that_comes_after_the_step_limit_is_kept():
    def answers_late(pending):
        time.sleep(0.3)
        pending.submit({"verdict": "go"})

    agent = code_agent("final_answer(check_plan('x'))", executor_kwargs={"timeout_seconds": 0.05})
    with person(answers_late):
        assert add_tools(agent, Toolbox(PLAN)).run("Go") == GO
    assert "def check_plan(plan: string, rows: integer)" in agent.system_prompt


def test_a_code_agent_writes_a_form_as_a_dict():
    agent = code_agent(f"final_answer(write_form(form={EXAMPLE_FORM})['values'])")
    with person({"unit": "kg"}):
        assert add_tools(agent, Toolbox(write_forms=True)).run("Go") == {"unit": "kg"}


@pytest.mark.parametrize("written", [lambda value: value, json.dumps], ids=["object", "text"])
def test_a_tool_calling_agent_writes_a_form_as_an_object_or_as_text(written):
    arguments = {"form": written(EXAMPLE_FORM), "data": written(EXAMPLE_DATA)}
    calls = [("write_form", arguments), ("final_answer", {"answer": "Done"})]
    model = smolagents_model(*(json.dumps({"name": n, "arguments": a}) for n, a in calls))
    agent = ToolCallingAgent(tools=[], model=model, verbosity_level=-1)
    with person({"unit": "kg"}) as shown:
        add_tools(agent, Toolbox(write_forms=True)).run("Go")
    assert shown.seen[0].ask.data == EXAMPLE_DATA


def test_a_tool_calling_agent_reads_the_problems_and_then_the_answer():
    calls = [("check_plan", {"plan": "x", "rows": 0}), ("check_plan", {"plan": "x", "rows": None})]
    calls.append(("final_answer", {"answer": "Done"}))
    model = smolagents_model(*(json.dumps({"name": n, "arguments": a}) for n, a in calls))
    agent = add_tools(ToolCallingAgent(tools=[], model=model, verbosity_level=-1), Toolbox(PLAN))
    with person({"verdict": "go"}):
        assert agent.run("Go") == "Done"
    refused, answered = (step.observations for step in agent.memory.steps[1:3])
    assert "data.rows" in refused and answered == str(GO)


def test_a_form_does_not_replace_a_tool_of_the_same_name():
    @tool
    def check_plan() -> str:
        """Check the plan."""
        return "Fine"

    with pytest.raises(ValueError, match="already has a tool 'check_plan'"):
        add_tools(ToolCallingAgent([check_plan], smolagents_model()), Toolbox(PLAN))
