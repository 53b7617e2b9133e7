"""Checkpoints, breakpoints, answers that outlast a Stop, and Agent Inbox's requests."""

import asyncio
import datetime as dt

import pytest
from langchain.agents import create_agent
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.checkpoint.sqlite import SqliteSaver
from langgraph.checkpoint.sqlite.aio import AsyncSqliteSaver
from langgraph.func import entrypoint, task
from langgraph.graph import START, StateGraph
from langgraph.types import Command, interrupt

from askforms import Declined, NobodyThere
from askforms.agents.langgraph import run, run_async
from askforms.agents.langgraph.kept_answers import KeptAnswers
from support.graphs import THREAD, State, graph_of
from support.person import declines, is_away, person, text_of
from support.scripted_agents import RESIZE, langchain_agent, langchain_model, resize

TOPIC = {"topic": "orders"}
CHAT = {"messages": [("user", "Go")]}
GO_ON = {"continue": True}


@pytest.fixture(params=["sync", "async"])
def drive(request):
    def drive(graph, input=TOPIC, config=THREAD, **options):
        if request.param == "sync":
            return run(graph, input, config, **options)
        return asyncio.run(run_async(graph, input, config, **options))

    return drive


def chain(saver=True, breaks=None, **nodes):
    """The nodes in turn. Each is a graph, or a function whose result is kept under its name."""
    builder, before = StateGraph(State), START
    for name, node in nodes.items():
        kept = lambda state, name=name, node=node: {"got": {name: node()}}  # noqa: E731
        builder.add_node(name, node if hasattr(node, "nodes") else kept).add_edge(before, name)
        before = name
    return builder.compile(checkpointer=InMemorySaver() if saver else None, **breaks or {})


def titles(shown):
    return [pending.ask.title for pending in shown.seen]


def answers(*texts):
    return [{"answer": text} for text in texts]


def twice():
    return interrupt("First?") + interrupt("Second?")


def test_the_config_of_the_latest_checkpoint_asks_each_question_once(drive):
    graph = chain(a=twice, b=lambda: interrupt("B?"))
    with person(*answers("1"), declines()), pytest.raises(Declined):
        drive(graph)
    with person(*answers("2", "3")) as shown:
        assert drive(graph, None, graph.get_state(THREAD).config)["got"] == {"a": "12", "b": "3"}
    assert titles(shown) == ["Second?", "B?"]


def test_an_earlier_checkpoint_is_replayed_with_each_question_once(drive):
    graph = chain(a=lambda: interrupt("A?"), b=twice, c=lambda: interrupt("C?"))
    with person(*answers(*"1234")):
        drive(graph)
    [before_b] = [state for state in graph.get_state_history(THREAD) if state.next == ("b",)]
    with person(*answers(*"xyz")) as shown:
        assert drive(graph, None, before_b.config)["got"] == {"a": "1", "b": "xy", "c": "z"}
    assert titles(shown) == ["First?", "Second?", "C?"]


def test_the_config_from_update_state_and_that_of_a_subgraph_ask_once(drive):
    def paused():
        inner = chain(saver=False, a=lambda: interrupt("A?"), b=lambda: interrupt("B?"))
        graph = chain(inner=inner, c=lambda: interrupt("C?"))
        graph.invoke(TOPIC, THREAD)
        return graph

    updated, nested = paused(), paused()
    for graph, config in [
        (updated, updated.update_state(THREAD, {"topic": "users"})),
        (nested, nested.get_state(THREAD, subgraphs=True).tasks[0].state.config),
    ]:
        with person(*answers(*"123")):
            assert drive(graph, None, config)["got"] == {"a": "1", "b": "2", "c": "3"}


def test_a_command_at_a_checkpoint_is_followed_by_the_next_questions(drive):
    graph = chain(a=twice, b=lambda: interrupt("B?"))
    graph.invoke(TOPIC, THREAD)
    with person(*answers("2", "3")):
        state = drive(graph, Command(resume="1"), graph.get_state(THREAD).config)
    assert state["got"] == {"a": "12", "b": "3"}


@pytest.mark.parametrize("where", ["compile", "run"])
@pytest.mark.parametrize("breaks", [{"interrupt_before": ["b"]}, {"interrupt_after": ["a", "b"]}])
def test_a_breakpoint_is_passed_only_when_the_person_says_so(drive, breaks, where):
    ran = []
    graph = chain(
        breaks=breaks if where == "compile" else None,
        a=lambda: ran.append("a") or "drafted",
        b=lambda: ran.append("b"),
    )
    options = breaks if where == "run" else {}

    def goes_on(pending):
        assert pending.submit({"continue": False}) and ran == ["a"]
        pending.submit(GO_ON)

    with person(declines(), declines(), is_away, goes_on) as shown:
        for input in [TOPIC, None]:
            with pytest.raises(Declined):
                drive(graph, input, **options)
        with pytest.raises(NobodyThere):
            drive(graph, unattended="auto", **options)
        assert drive(graph, **options)["got"] == {"a": "drafted", "b": None}
    assert ran == ["a", "b"] and set(titles(shown)) == {"Continue with b?"}
    assert "drafted" in text_of(shown.seen[0])


def test_breakpoints_and_interrupts_take_turns_in_a_subgraph_too(drive):
    every = {"interrupt_before": "*"}
    inner = chain(saver=False, breaks=every, a=twice, b=lambda: "b")
    graph = chain(breaks=every, inner=inner, c=lambda: "c")
    with person(GO_ON, GO_ON, *answers("1", "2"), declines(), GO_ON, GO_ON) as shown:
        with pytest.raises(Declined):
            drive(graph)
        assert drive(graph)["got"] == {"a": "12", "b": "b", "c": "c"}
    asked = [title.removeprefix("Continue with ") for title in titles(shown)]
    assert asked == ["inner?", "a?", "First?", "Second?", "b?", "b?", "c?"]


def test_answering_a_parallel_interrupt_does_not_pass_a_declined_breakpoint(drive):
    ran = []
    inner = chain(saver=False, breaks={"interrupt_before": ["b"]}, b=lambda: ran.append("b"))
    builder = StateGraph(State).add_node("inner", inner).add_edge(START, "inner")
    builder.add_node("a", lambda state: {"got": {"a": interrupt("A?")}}).add_edge(START, "a")
    graph = builder.compile(checkpointer=InMemorySaver())
    with person(*answers("1"), declines(), GO_ON):
        with pytest.raises(Declined):
            drive(graph)
        assert ran == []
        assert drive(graph)["got"] == {"a": "1", "b": None}


def test_a_breakpoint_in_a_graph_that_a_node_looks_up_is_asked_about(drive):
    graphs = {"inner": chain(saver=False, breaks={"interrupt_before": ["b"]}, b=lambda: "b")}
    with person(GO_ON):
        state = drive(chain(a=lambda: graphs["inner"].invoke(TOPIC)["got"]))
    assert state["got"] == {"a": {"b": "b"}}


def test_a_breakpoint_before_the_tools_shows_their_calls(drive, ran):
    agent = create_agent(
        langchain_model(RESIZE), [resize], checkpointer=InMemorySaver(), interrupt_before=["tools"]
    )
    with person(GO_ON) as shown:
        assert drive(agent, CHAT)["messages"][-1].content == "Done"
    assert len(ran) == 1 and "ratio (default)" in text_of(shown.seen[0])


def stops(pending):
    pending.close(asyncio.CancelledError())


def test_an_answer_outlasts_a_stop_while_a_parallel_form_is_open(drive):
    graph = graph_of(a=("A?", None), b=("B?", None), c=("C?", None))
    with person(*answers("1"), lambda pending: None, stops), pytest.raises(asyncio.CancelledError):
        drive(graph)
    with person(*answers("2"), stops), pytest.raises(asyncio.CancelledError):
        drive(graph)
    with person(*answers("3")) as shown:
        assert drive(graph)["got"] == {"a": "1", "b": "2", "c": "3"}
    assert titles(shown) == ["C?"]


def test_an_answer_given_just_before_a_cancellation_is_kept_on_disk(tmp_path):
    path = str(tmp_path / "threads.db")

    async def cancelled(shown):
        async with AsyncSqliteSaver.from_conn_string(path) as saver:
            graph = graph_of(saver=saver, a=("A?", int), b=("B?", int))
            running = asyncio.create_task(run_async(graph, TOPIC, THREAD))
            first, second = [await asyncio.to_thread(shown.next) for _ in "ab"]
            first.submit({"value": 1})
            running.cancel()
            await asyncio.wait([running])
            assert running.cancelled() and second.status == "closed"

    with person() as shown:
        asyncio.run(cancelled(shown))
    with SqliteSaver.from_conn_string(path) as saver, person({"value": 2}):
        graph = graph_of(saver=saver, a=("A?", int), b=("B?", int))
        assert run(graph, TOPIC, THREAD)["got"] == {"a": 1, "b": 2}


@pytest.mark.parametrize("mode", ["batched", "per_call"])
def test_a_decision_outlasts_a_stop_and_runs_nothing_until_then(drive, mode, ran):
    agent = langchain_agent(RESIZE, ("resize", {"table": "users", "rows": 1}), mode=mode)
    edit = {"decision": "edit", "arguments": {"rows": 3}}
    with person(edit, stops), pytest.raises(asyncio.CancelledError):
        drive(agent, CHAT)
    assert ran == []
    with person({"decision": "reject"}):
        drive(agent, CHAT)
    assert [call["rows"] for call in ran] == [3]


@pytest.mark.parametrize("durability", ["sync", "exit"])
def test_an_answer_to_one_of_an_entrypoints_tasks_outlasts_a_stop(drive, durability):
    @task
    def asks(question):
        return interrupt(question)

    @entrypoint(checkpointer=InMemorySaver())
    def both(_):
        return [future.result() for future in [asks("A?"), asks("B?")]]

    def only_a(pending):
        pending.submit({"answer": "1"}) if pending.ask.title == "A?" else stops(pending)

    with person(only_a, only_a), pytest.raises(asyncio.CancelledError):
        drive(both, durability=durability)
    with person(*answers("2")):
        assert drive(both, durability=durability) == ["1", "2"]


def test_a_kept_answer_is_for_the_same_question_only(drive):
    question = {"question": "Send this?", "draft": "one"}
    graph = graph_of(a=(question, None), b=("B?", None))
    with person(*answers("yes"), stops), pytest.raises(asyncio.CancelledError):
        drive(graph)
    question["draft"] = "two"
    with person(*answers("no", "2")):
        assert drive(graph)["got"] == {"a": "no", "b": "2"}


def test_a_kept_answer_is_delivered_once(drive):
    def fails_on_yes(state):
        if (answer := interrupt("A?")) == "yes":
            raise OSError("The disk is full")
        return {"got": {"a": answer}}

    builder = StateGraph(State).add_node("a", fails_on_yes).add_edge(START, "a")
    builder.add_node("b", lambda state: {"got": {"b": interrupt("B?")}}).add_edge(START, "b")
    graph = builder.compile(checkpointer=InMemorySaver())
    with person(*answers("yes", "2")), pytest.raises(OSError):
        drive(graph)
    saved = graph.checkpointer.get_tuple(THREAD)
    assert KeptAnswers(saved).answers == {}


def request(*allowed, action="send_mail", **arguments):
    config = {f"allow_{one}": one in allowed for one in ["accept", "edit", "ignore", "respond"]}
    asked = {"action": action, "args": arguments or {"to": "ops", "copies": 1}}
    return {"action_request": asked, "config": config, "description": "Check the address"}


@pytest.mark.parametrize("wrap", [lambda one: [one], lambda one: one], ids=["list", "bare"])
@pytest.mark.parametrize(
    ("act", "type", "args"),
    [
        ({"decision": "respond", "response": "Ask Finance"}, "response", "Ask Finance"),
        ({"decision": "approve"}, "accept", request()["action_request"]),
        (
            {"decision": "edit", "arguments": {"copies": 2}},
            "edit",
            request(to="ops", copies=2)["action_request"],
        ),
        ({"decision": "reject"}, "ignore", None),
        (declines(), "ignore", None),
    ],
)
def test_an_agent_inbox_request_gets_a_list_of_responses(wrap, act, type, args):
    asked = wrap(request("accept", "edit", "ignore", "respond"))
    with person(act) as shown:
        state = run(chain(a=lambda: interrupt(asked)[0]), TOPIC, THREAD)
    assert state["got"]["a"] == {"type": type, "args": args}
    assert "Check the address" in text_of(shown.seen[0])
    assert "reason" not in shown.seen[0].ask.inputs


def test_each_agent_inbox_request_offers_only_what_it_allows(drive):
    day = dt.date(2027, 3, 1)
    graph = graph_of(a=([request("accept", day=day), request("respond", "ignore")], None))
    with person({"decision": "approve"}, {"decision": "reject"}) as shown:
        accepted, ignored = drive(graph)["got"]["a"]
    assert (accepted["args"]["args"], ignored["type"]) == ({"day": day}, "ignore")
    offered = [one.ask.answer_schema["properties"]["decision"]["enum"] for one in shown.seen]
    assert offered == [["approve"], ["reject", "respond"]]
    with pytest.raises(ValueError, match="allow_accept"):
        drive(graph_of(a=([request()], None)))
