"""Agents ask in real JupyterLab."""

from pathlib import Path

from playwright.sync_api import expect

NOTEBOOK = Path(__file__).parents[2] / "notebooks/07-agent-cleans-a-table.ipynb"


def press(form, name):
    form.get_by_role("button", name=name, exact=True).click()


def choose(form, name):
    form.get_by_role("radio", name=name, exact=True).check()


def printed(nb, cell=0):
    nb.wait_done()
    return nb.cells()[cell][1][-1]


def test_langgraph_runs_a_tool_with_edited_arguments(nb):
    nb.start("""
from askforms.agents.langgraph import run
from support.graphs import THREAD
from support.scripted_agents import RESIZE, langchain_agent, ran
run(langchain_agent(RESIZE), {"messages": [("user", "Go")]}, THREAD)
print(ran.pop())""")
    form = nb.form("Run resize?")
    expect(form.get_by_role("cell", name='"orders"')).to_be_visible()
    expect(form.get_by_role("radio", checked=True)).to_have_count(0)
    choose(form, "Edit")
    assert nb.violations(form) == []
    form.get_by_label("Rows").fill("0")
    press(form, "Submit")
    expect(form).to_contain_text("Rows must be 1 or more")
    form.get_by_label("Rows").fill("3")
    press(form, "Submit")
    assert printed(nb) == "{'table': 'orders', 'rows': 3, 'ratio': 0.5}"


def test_approve_after_an_edit_runs_what_the_form_says(nb):
    nb.start("""
from askforms.agents.langgraph import run
from support.graphs import THREAD
from support.scripted_agents import RESIZE, langchain_agent, ran
run(langchain_agent(RESIZE), {"messages": [("user", "Go")]}, THREAD)
print(ran.pop()["rows"])""")
    form = nb.form("Run resize?")
    choose(form, "Edit")
    form.get_by_label("Rows").fill("3")
    choose(form, "Approve")
    expect(form.get_by_role("radio", checked=True)).to_have_accessible_description(
        "Run it with the arguments above, without any change made under Edit."
    )
    expect(form.get_by_role("cell", name="10", exact=True)).to_be_visible()
    press(form, "Submit")
    assert printed(nb) == "10"


def test_mcp_accepts_cancels_and_asks_for_consent(nb):
    url = f"{nb.lab.url}/sign-in?state={'x' * 200}&end=1"
    requested = []
    nb.page.on("request", note := lambda request: requested.append(request.url))
    nb.start(f"""
from mcp import Client
from askforms.agents.mcp import elicitation
from support.mcp_server import BOOKING, over_stdio
again = {{**BOOKING, "message": "<b>Another</b> room?"}}
visit = {{"mode": "url", "message": "Sign in", "url": {url!r}}}
async with Client(over_stdio(), elicitation_callback=elicitation()) as client:
    results = [await client.call_tool("elicit", {{"request": r}}) for r in (BOOKING, again, visit)]
print(*(result.content[0].text for result in results))""")
    form = nb.form("Which room should be booked?")
    expect(form).to_contain_text("Room booking")
    choose(form, "Cellar")
    form.get_by_label("Seats").fill("4")
    press(form, "Submit")
    press(nb.form("<b>Another</b> room?"), "Cancel")
    form = nb.form("Open this address?")
    address = form.get_by_text(url)
    expect(address).to_be_visible()
    assert address.bounding_box()["width"] <= form.bounding_box()["width"]
    expect(form.get_by_role("link")).to_have_count(0)
    form.get_by_label("I agree to open this address").check()
    press(form, "Submit")
    assert printed(nb) == (
        '{"action":"accept","content":{"room":"c","seats":4,"projector":false}} '
        '{"action":"cancel"} {"action":"accept"}'
    )
    nb.page.remove_listener("request", note)
    assert [address for address in requested if "sign-in" in address] == []


def test_dask_tasks_show_their_files_while_the_cell_gathers(nb):
    nb.start("""
from distributed import Client
from askforms.agents.dask import connect
from support import dask_tasks as tasks
with tasks.local_cluster(workers=2) as cluster, Client(cluster) as client:
    connect(client)
    answers = client.gather(client.map(tasks.with_a_picture, range(6)))
print(answers)""")
    expect(nb.panel.get_by_role("group", name="Waiting forms")).to_contain_text("6 forms")
    for _ in range(6):
        title = nb.form().first.get_by_role("heading", name="Picture").inner_text()
        form = nb.form(title)
        expect(form.get_by_role("img", name="Tile")).to_have_js_property("naturalWidth", 40)
        form.get_by_label("Count").fill(title.split()[1])
        press(form, "Submit")
        expect(form).to_have_count(0)
    assert printed(nb) == "[0, 1, 2, 3, 4, 5]"


def test_the_agent_cleans_the_table(lab):
    with lab.notebook(NOTEBOOK) as nb:
        nb.run_all()
        form = nb.form("Is this cleaning right?")
        form.get_by_role("gridcell", name="0.21", exact=True).click()
        press(form, "Revert cell")
        form.get_by_role("gridcell", name="p7", exact=True).click()
        press(form, "Restore row")
        press(form, "1 problem")
        nb.page.keyboard.type("18.5\n")
        press(form, "Submit")
        form = nb.form("Run save_table?")
        choose(form, "Edit")
        form.get_by_role("textbox", name="Name").fill("clean.csv")
        press(form, "Submit")
        path = Path(printed(nb, -2).removeprefix("Saved 7 rows to "))
        assert path.is_absolute() and path.name == "clean.csv"
        saved = nb.evaluate(f"pd.read_csv({str(path)!r}).kg.tolist()")
        assert saved == "[1.4, 12.5, 5.2, 0.9, 18.5, 12.5, 210.0]"
