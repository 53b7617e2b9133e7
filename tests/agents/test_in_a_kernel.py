"""Each adapter's round trip through a real kernel."""

import pytest

from support.front import start_kernel
from support.kernels import NEWEST, OLDER

SETUP = """
from askforms.agents import Toolbox
from support.agent_forms import PLAN
from support.scripted_agents import *
"""
GO = "{'form': 'check-plan', 'version': 2, 'values': {'verdict': 'go'}}"
PLAN_TITLE = "About check-plan"


@pytest.fixture(scope="module")
def front():
    with start_kernel() as front:
        front.do(SETUP)
        yield front


def printed(cell):
    assert cell.finish().status == "ok", cell.traceback
    return cell.text


@pytest.mark.parametrize("call", ["run", "await run_async"])
def test_langgraph(front, call):
    cell = front.run(f"""
from askforms.agents.langgraph import run, run_async
from support.graphs import THREAD, graph_of
state = {call}(graph_of(a=("A?", None), b=("B?", int)), {{"topic": "t"}}, THREAD)
print(sorted(state["got"].items()))""")
    assert front.form("B?").submit({"value": "many"})
    assert front.form("B?").submit({"value": 0}) == []
    assert front.form("A?").submit({"answer": "yes"}) == []
    assert printed(cell) == "[('a', 'yes'), ('b', 0)]"


@pytest.mark.parametrize("call", ["run", "await run_async"])
def test_stop_closes_the_parallel_forms_of_a_graph_and_keeps_their_answers(front, call):
    front.do("""
from askforms.agents.langgraph import run, run_async
from support.graphs import THREAD, graph_of
graph = graph_of(a=("A?", None), b=("B?", None), c=("C?", None))""")
    source = f"print(sorted(({call}(graph, {{'topic': 't'}}, THREAD))['got'].items()))"
    cell = front.run(source)
    assert front.form("B?").submit({"answer": "before"}) == []
    front.interrupt()
    assert cell.finish().error in ("KeyboardInterrupt", "CancelledError")
    front.until(lambda: not front.forms())
    cell = front.run(source)
    for title in ["A?", "C?"]:
        assert front.form(title).submit({"answer": "after"}) == []
    assert printed(cell) == "[('a', 'after'), ('b', 'before'), ('c', 'after')]"


def test_a_pending_ask_survives_a_kernel_restart(tmp_path):
    source = """
from langgraph.checkpoint.sqlite import SqliteSaver
from askforms.agents.langgraph import run
from support.graphs import THREAD, graph_of
with SqliteSaver.from_conn_string("threads.db") as saver:
    graph = graph_of(in_turn=True, saver=saver, a=("A?", None), b=("B?", None))
    print(run(graph, {"topic": "t"}, THREAD)["got"])"""
    with start_kernel(cwd=tmp_path) as front:
        front.run(source)
        front.form("A?").submit({"answer": "before"})
        front.form("B?")
    with start_kernel(cwd=tmp_path) as front:
        cell = front.run(source)
        assert front.form().title == "B?"
        front.form().submit({"answer": "after"})
        assert printed(cell) == "{'a': 'before', 'b': 'after'}"


def test_pydantic_ai(front):
    cell = front.run("""
from pydantic_ai import Agent, Tool
from askforms.agents.pydantic_ai import approvals, tools
model = pydantic_model([("check-plan", {"plan": "x"}), RESIZE])
own = Tool(resize, requires_approval=True)
agent = Agent(model, tools=[*tools(Toolbox(PLAN)), own], capabilities=[approvals()])
print((await agent.run("Go")).output)""")
    front.form(PLAN_TITLE).submit({"verdict": "go"})
    assert front.form("Run resize?").submit({"decision": "approve"}) == []
    assert printed(cell) == f"{GO}\nResized"


def test_openai_agents(front):
    cell = front.run("""
from agents import Agent, function_tool
from askforms.agents.openai_agents import run, tools
model = openai_model(("check-plan", {"plan": "x", "rows": None}), RESIZE)
own = function_tool(resize, needs_approval=True)
await run(Agent("Cleaner", model=model, tools=[*tools(Toolbox(PLAN)), own]), "Go")
print(*openai_outputs(model))""")
    front.form(PLAN_TITLE).submit({"verdict": "go"})
    front.form("Run resize?").decline("Too few")
    text = printed(cell)
    assert '"verdict": "go"' in text and text.endswith("Their reason: Too few")


def test_smolagents(front):
    cell = front.run("""
from smolagents import CodeAgent
from askforms.agents.smolagents import add_tools
model = smolagents_model("<code>final_answer(check_plan(plan='x'))</code>")
print(add_tools(CodeAgent([], model, verbosity_level=-1), Toolbox(PLAN)).run("Go"))""")
    front.form(PLAN_TITLE).submit({"verdict": "go"})
    assert printed(cell) == GO


def test_mcp(front):
    cell = front.run("""
from mcp import Client
from askforms.agents.mcp import elicitation
from support.mcp_server import BOOKING, over_stdio
async with Client(over_stdio(), elicitation_callback=elicitation()) as client:
    for _ in range(2):
        print((await client.call_tool("elicit", {"request": BOOKING})).content[0].text)""")
    assert front.form().submit({"room": "a", "seats": 2}) == []
    front.form().send({"kind": "dismiss"})
    accepted, cancelled = printed(cell).splitlines()
    assert '"accept"' in accepted and '"seats":2' in accepted
    assert cancelled == '{"action":"cancel"}'


@pytest.fixture(scope="module")
def scheduler():
    from support.dask_tasks import local_cluster

    with local_cluster(workers=2) as cluster:
        yield cluster.scheduler_address


@pytest.mark.parametrize(("version", "asks"), [(OLDER[0], 10), (NEWEST, 100)])
def test_dask(scheduler, version, asks):
    with start_kernel(version) as front:
        front.do(f"""
from distributed import Client
from askforms.agents.dask import connect
from support import dask_tasks as tasks
client = Client({scheduler!r})
connect(client)""")
        cell = front.run(f"print(client.gather(client.map(tasks.count, range({asks}))))")
        front.until(lambda: any(len(queued(form)) == asks for form in front.shown()), "all asks")
        assert len(front.forms()) == 1 and cell.outputs
        assert front.form("Batch 7").submit({"count": 7}) == []
        for _ in range(asks - 1):
            form = front.form()
            assert form.submit({"count": int(form.title.split()[1])}) == []
        assert printed(cell) == str(list(range(asks)))

        cell = front.run("print(client.submit(tasks.span, pure=False).result())")
        assert front.form().submit({"low": 2, "high": 1}) == ["Low is above high"]
        assert front.form().submit({"low": 1, "high": 2}) == []
        assert printed(cell) == "low=1 high=2"

        headless = front.run("client.submit(tasks.count, -1).result()", allow_stdin=False)
        assert headless.finish().error == "NobodyThere"

        cell = front.run("stopped = client.submit(tasks.count, -2); stopped.result()")
        front.form()
        front.interrupt()
        assert cell.finish().error == "KeyboardInterrupt"
        assert front.value("type(stopped.exception()).__name__") == "AskError"

        cell = front.run("print(client.submit(tasks.count, -3).result())")
        front.form("Batch -3").submit({"count": 3})
        assert printed(cell) == "3"
        front.do("client.close()")


def queued(form):
    return (form.state.get("queue") or {}).get("asks", [])
