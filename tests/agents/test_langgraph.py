import asyncio
import datetime
import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from langchain.agents import create_agent
from langchain_core.tools import tool
from pydantic import BaseModel, field_validator

from askforms import AnswerError, AskTimeout, DataError, Declined, NobodyThere, ui
from askforms.agents import Toolbox
from askforms.agents.langgraph import run, run_async, tools
from askforms.testing import answering
from support.agent_forms import GO, LOGIN, PLAN, TEXT, form, record
from support.graphs import THREAD, graph_of
from support.person import PATIENCE, declines, give, is_away, person, text_of
from support.reacting import places
from support.scripted_agents import RESIZE, langchain_agent, langchain_model

START = {"topic": "orders"}
CHAT = {"messages": [("user", "Go")]}
both_modes = pytest.mark.parametrize("mode", ["batched", "per_call"])


@pytest.fixture(params=["sync", "async"])
def drive(request):
    def drive(graph, input=START, **options):
        if request.param == "sync":
            return run(graph, input, THREAD, **options)
        return asyncio.run(run_async(graph, input, THREAD, **options))

    return drive


class Cut(BaseModel):
    rows: int

    @field_validator("rows")
    @classmethod
    def even(cls, rows):
        if rows % 2:
            raise ValueError("Enter an even number")
        return rows


def told(state):
    return [message for message in state["messages"] if message.type == "tool"]


def test_every_kind_of_interrupt_is_asked(drive):
    graph = graph_of(
        in_turn=True,
        text=("Which table?", None),
        by_id=({"form": "check-plan", "data": {"plan": "x"}, "title": "Fine?"}, None),
        inline=({"form": PLAN.to_dict(), "data": {"plan": "y"}}, None),
        model=("How many?", Cut),
        scalar=({"question": "Sure?", "since": datetime.date(2027, 3, 1)}, bool),
        schema=([1, 2], {"type": "object", "properties": {"value": {"type": "integer"}}}),
    )
    answers = [{"answer": "orders"}, {"verdict": "go"}, {"verdict": "stop"}, {"rows": 2}]
    with person(*answers, {"value": False}, {"value": 0}) as shown:
        got = drive(graph, forms=[PLAN])["got"]
    assert list(got.values()) == ["orders", *answers[1:3], Cut(rows=2), False, {"value": 0}]
    assert type(got["by_id"]) is dict
    titles = [pending.ask.title for pending in shown.seen]
    assert titles[:5] == ["Which table?", "Fine?", "About check-plan", "How many?", "Sure?"]
    assert "2027-03-01" in text_of(shown.seen[4])


@pytest.mark.parametrize("answer", [{}, {"a" * 32: "x"}])
def test_an_empty_answer_or_a_key_like_an_id_resumes_the_graph(drive, answer):
    field = "a" * 32
    optional = form(
        "f", record({}), record({field: TEXT}), [{"widget": "text", "field": field}], {}
    )
    with person(answer):
        state = drive(graph_of(node=({"form": "f"}, None)), forms=optional)
    assert state["got"] == {"node": answer}


def test_parallel_interrupts_are_open_together_and_answered_in_any_order(drive):
    graph = graph_of(**{name: (name, None) for name in "abc"})
    with person() as shown, ThreadPoolExecutor() as pool:
        running = pool.submit(drive, graph)
        for pending in reversed([shown.next() for _ in "abc"]):
            pending.submit({"answer": pending.ask.title.upper()})
        assert running.result(PATIENCE)["got"] == {"a": "A", "b": "B", "c": "C"}


def test_a_decline_keeps_the_other_answers_and_the_thread_goes_on_later(drive):
    graph = graph_of(a=("A?", None), b=("B?", None))

    def only_a(pending):
        pending.submit({"answer": "1"}) if pending.ask.title == "A?" else pending.decline("Later")

    with person(only_a, only_a), pytest.raises(Declined, match="Later"):
        drive(graph)
    with person({"answer": "2"}):
        assert drive(graph, None)["got"] == {"a": "1", "b": "2"}


def test_the_same_input_goes_on_and_a_new_one_starts_over(drive):
    graph = graph_of(in_turn=True, a=("A?", None), b=("B?", None))
    with person({"answer": "1"}, declines(), declines(), declines(), declines()) as shown:
        for input in [START, None, START, {"topic": "users"}]:
            with pytest.raises(Declined):
                drive(graph, input)
    assert [pending.ask.title for pending in shown.seen] == ["A?", "B?", "B?", "B?", "A?"]


def test_an_answer_that_the_models_validator_refuses_is_asked_again(drive):
    graph = graph_of(cut=("How many?", Cut), other=("Why?", None))

    def first(pending):
        pending.submit({"rows": 3} if pending.ask.title == "How many?" else {"answer": "Space"})

    with person(first, first, {"rows": 5}, {"rows": 4}) as shown:
        assert drive(graph)["got"] == {"cut": Cut(rows=4), "other": "Space"}
    again = shown.seen[2]
    assert "Enter an even number" in text_of(again)
    assert again.ask.answer_schema["properties"]["rows"]["default"] == 3


def test_a_refusal_among_parallel_answers_costs_none_of_the_others(drive):
    graph = graph_of(**{name: (name, Cut) for name in "abcd"})
    rows = {"a": [1, 2], "b": [4], "c": [3, 6], "d": [8]}
    with person(*[lambda pending: pending.submit({"rows": rows[pending.ask.title].pop(0)})] * 6):
        got = drive(graph)["got"]
    assert {name: cut.rows for name, cut in got.items()} == {"a": 2, "b": 4, "c": 6, "d": 8}


def test_options_reach_the_asks(drive):
    def graph():
        return graph_of(node=({"form": "check-plan", "data": {"plan": "x"}}, None))

    with person(is_away) as shown:
        state = drive(graph(), forms=PLAN, unattended="auto", agent="Planner")
        with pytest.raises(AskTimeout):
            drive(graph(), forms=PLAN, timeout=0)
    assert state["got"] == {"node": {"verdict": "go"}} and shown.seen[0].ask.agent == "Planner"


def test_mistakes_name_the_fix(drive):
    with pytest.raises(ValueError, match="That has: check-plan"):
        drive(graph_of(node=({"form": "plan"}, None)), forms=PLAN)
    with pytest.raises(DataError, match="plan"):
        drive(graph_of(node=({"form": "check-plan"}, None)), forms=PLAN)
    with pytest.raises(ValueError, match="stored in the checkpoint"):
        drive(graph_of(node=({"form": "login"}, None)), forms=LOGIN)
    with pytest.raises(ValueError, match="checkpointer"):
        drive(graph_of(node=("A?", None)).builder.compile())


@both_modes
def test_each_call_gets_its_own_decision(drive, mode, ran):
    decisions = {
        "north": {"decision": "approve"},
        "south": {"decision": "edit", "arguments": {"rows": 3}},
        "east": {"decision": "reject", "reason": "Too few"},
        "west": {"decision": "respond", "response": "Done by hand"},
    }

    def decides(pending):
        [values] = [values for table, values in decisions.items() if table in text_of(pending)]
        assert give(pending, {"decision": "edit", "arguments": {"rows": 0}})
        assert give(pending, values) == []

    calls = [("resize", {"table": table, "rows": 10}) for table in decisions]
    with person(*[decides] * 4):
        state = drive(langchain_agent(*calls, mode=mode), CHAT)
    assert sorted((call["table"], call["rows"]) for call in ran) == [("north", 10), ("south", 3)]
    by_id = {message.tool_call_id: message.content for message in told(state)}
    assert "Too few" in by_id["c2"] and by_id["c3"] == "Done by hand"


@both_modes
@pytest.mark.parametrize("allowed", [["approve", "reject"], ["edit", "reject"], ["approve"]])
def test_only_the_allowed_decisions_are_offered(mode, allowed, ran):
    with person({"decision": allowed[0]}) as shown:
        run(langchain_agent(RESIZE, allowed=allowed, mode=mode), CHAT, THREAD)
    assert shown.seen[0].ask.answer_schema["properties"]["decision"]["enum"] == allowed
    assert len(ran) == 1


@both_modes
def test_the_tools_own_validator_refuses_an_edit_before_anything_runs(mode):
    halve = tool("halve", args_schema=Cut, description="Halve a table.")(lambda rows: rows // 2)

    def edits(pending):
        [problem] = give(pending, {"decision": "edit", "arguments": {"rows": 3}})
        assert problem.message == "Enter an even number"
        give(pending, {"decision": "edit", "arguments": {"rows": 8}})

    with person(edits):
        state = run(langchain_agent(("halve", {"rows": 2}), tool=halve, mode=mode), CHAT, THREAD)
    assert told(state)[0].content.endswith("4")


@both_modes
def test_unattended_nothing_runs(mode, ran):
    with person(is_away, is_away):
        state = run(langchain_agent(RESIZE, mode=mode), CHAT, THREAD, unattended="auto")
        with pytest.raises(NobodyThere):
            run(langchain_agent(RESIZE, mode=mode), CHAT, THREAD)
    assert ran == [] and "Nobody was there" in told(state)[0].content


@pytest.mark.parametrize("is_async", [False, True])
def test_forms_are_tools(is_async):
    model = langchain_model(
        ("check-plan", {"plan": "x", "rows": None}), ("check-plan", {"rows": 0})
    )
    agent = create_agent(model, tools(Toolbox(PLAN)))
    with person({"verdict": "go"}):
        answered, refused = told(
            asyncio.run(agent.ainvoke(CHAT)) if is_async else agent.invoke(CHAT)
        )
    assert json.loads(answered.content) == GO
    assert refused.status == "error" and len(json.loads(refused.content)["problems"]) == 2


def test_a_named_form_can_have_live_parts_but_no_secret_in_them(drive):
    graph, given = graph_of(a=({"form": "live"}, None)), {"country": "Norway", "city": "Oslo"}
    with answering(given):
        state = drive(graph, forms=ui.form(places()[:2], id="live")[0])
    assert state["got"] == {"a": given}
    secret, _ = ui.form(
        [ui.live(lambda _: ui.text("token", secret=True, required=False))], id="live"
    )
    with answering({}), pytest.raises(AnswerError, match="stored in the checkpoint"):
        drive(graph_of(a=({"form": "live"}, None)), forms=secret)
