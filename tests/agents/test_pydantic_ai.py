import asyncio
from typing import Annotated

from pydantic import AfterValidator
from pydantic_ai import Agent, ApprovalRequired, RunContext, Tool

from askforms.agents import Toolbox
from askforms.agents.pydantic_ai import approvals, tools
from support.agent_forms import GO, PLAN
from support.person import declines, give, is_away, person, text_of
from support.scripted_agents import RESIZE, pydantic_model, resize


def gated(*calls, tool=resize, **options):
    return Agent(
        pydantic_model(calls),
        name="Cleaner",
        tools=[Tool(tool, requires_approval=True)],
        capabilities=[approvals(**options)],
    )


def test_a_model_mends_its_data_as_often_as_it_needs_and_then_gets_the_answer():
    steps = [*[[("check-plan", {"rows": 0})]] * 3, [("check-plan", '{"plan": "x", "rows": null}')]]
    with person({"verdict": "go"}) as shown:
        result = asyncio.run(Agent(pydantic_model(*steps), tools=tools(Toolbox(PLAN))).run("Go"))
    assert result.output == str(GO) and len(shown.seen) == 1
    refusal = result.all_messages()[2].parts[0].content
    assert "data.plan" in refusal and "data.rows" in refusal


def test_calls_are_approved_edited_and_rejected(ran):
    edit = {"decision": "edit", "arguments": {"rows": 3}}
    as_text = ("resize", '{"table": "users", "rows": 10}')
    with person({"decision": "approve"}, edit, declines("Too few")) as shown:
        result = asyncio.run(gated(RESIZE, as_text, RESIZE).run("Go"))
    assert sorted((call["table"], call["rows"]) for call in ran) == [("orders", 10), ("users", 3)]
    assert "Their reason: Too few" in result.output
    ask = shown.seen[0].ask
    assert ask.agent == "Cleaner"
    assert ask.answer_schema["properties"]["decision"]["enum"] == ["approve", "edit", "reject"]


def test_the_tools_own_validator_refuses_an_edit_in_the_form():
    def even(number):
        if number % 2:
            raise ValueError("Enter an even number")
        return number

    def halve(rows: Annotated[int, AfterValidator(even)]) -> int:
        return rows // 2

    def edits(pending):
        [problem] = give(pending, {"decision": "edit", "arguments": {"rows": 3}})
        assert problem.message == "Enter an even number" and problem.path.endswith("rows")
        give(pending, {"decision": "edit", "arguments": {"rows": 8}})

    with person(edits):
        assert asyncio.run(gated(("halve", {"rows": 2}), tool=halve).run("Go")).output == "4"


def test_unattended_nothing_runs(ran):
    with person(is_away):
        assert "Nobody was there" in asyncio.run(gated(RESIZE, unattended="auto").run("Go")).output
    assert ran == []


def test_the_reason_for_an_approval_is_shown_with_whatever_else_the_tool_attached():
    def refund(context: RunContext, amount: int) -> str:
        """Pay a customer back."""
        if not context.tool_call_approved:
            raise ApprovalRequired({"reason": "Above the limit", "limit": 500, "by": object()})
        return "Paid"

    model = pydantic_model([("refund", {"amount": 900})])
    with person({"decision": "approve"}) as shown:
        result = asyncio.run(Agent(model, tools=[refund], capabilities=[approvals()]).run("Go"))
    assert result.output == "Paid"
    for part in ["Pay a customer back.", "Above the limit", "900", "limit", "500"]:
        assert part in text_of(shown.seen[0])
