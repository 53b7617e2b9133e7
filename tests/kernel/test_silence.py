"""A page that says nothing: slow, closed, or in a host that lets no message through."""

import pytest

from support.front import VIEW
from support.matrix import leaving_no_trace, name, prepared_kernel

LINE = "widget = askforms.AskWidget(form, data); display(widget)"
#: Shorter times, and a kernel that has heard no page yet.
AFRESH = """
from askforms.surfaces.notebook import silence, surface
silence.SHORT_GRACE, silence.LONG_GRACE = 0.3, 600
os.environ.pop('DATABRICKS_RUNTIME_VERSION', None); surface._coordinators.clear()
"""
DATABRICKS = "os.environ['DATABRICKS_RUNTIME_VERSION'] = '16.4'"


@pytest.fixture(scope="module")
def kernel():
    with prepared_kernel("newest") as front:
        yield front


@pytest.fixture
def front(kernel):
    with leaving_no_trace(kernel):
        kernel.do(AFRESH)
        kernel.greets = False
        yield kernel


def notices(cell):
    return [data for data in cell.outputs if LINE in data.get("text/plain", "")]


def test_a_slow_page_gets_a_note_which_goes_when_it_responds(front):
    cell = front.run("print(await asyncio.gather(get_async('a'), get_async('b')))")
    front.until(lambda: notices(cell))
    front.form("a").send({"kind": "hello"})
    front.until(lambda: not notices(cell))
    for title in "ab":
        front.form(title).submit(name(title))
    assert cell.finish().text == "['a', 'b']"
    assert len(cell.outputs) == 3  # one note for the cell, now blank


def test_a_host_that_never_responds_ends_with_the_line_to_use(front):
    cell = front.run("silence.LONG_GRACE = 1.5; get('a')").finish()
    assert cell.error == "NobodyThere"
    assert LINE in cell.message
    assert notices(cell)

    front.do(f"data = None; {LINE.replace('(form,', '(form(str(1)),')}")
    front.form("1").submit(name("later"))
    assert front.do("print(widget.answer); widget.close()") == "{'name': 'later'}"


def test_a_closed_tab_is_not_blamed_on_a_host_that_has_worked(front):
    front.do(DATABRICKS)
    cell = front.run("silence.SHORT_GRACE = 600; get('earlier'); silence.SHORT_GRACE = 0.3")
    front.form("earlier").submit(name("x"))
    cell.finish()
    cell = front.run("silence.LONG_GRACE = 1; get('a')").finish()
    assert "within 1 s. The notebook may be closed" in cell.message
    assert "AskWidget" not in cell.message
    assert len(cell.outputs) == 1


def test_databricks_says_so_after_the_short_time(front):
    cell = front.run(f"{DATABRICKS}; get('a')").finish()
    assert cell.error == "NobodyThere"
    assert "Databricks" in cell.message and LINE in cell.message
    assert front.do("print(get('a', unattended='auto'))") == "unnamed"


def test_a_widget_that_was_drawn_earlier_does_not_hang_a_cell_on_databricks(front):
    front.do(f"{DATABRICKS}; w = AskWidget(form('a')); w")
    front.form("a").send({"kind": "hello"})
    assert "Databricks" in front.run("try: w.wait()\nfinally: w.close()").finish().message


def test_elsewhere_it_gets_the_note_and_waits_for_its_page(front):
    front.do("silence.LONG_GRACE = 0.1; w = AskWidget(form('a')); w")
    form = front.form("a")
    form.send({"kind": "hello"})
    cell = front.run("print(w.wait()); w.close()")
    front.until(lambda: notices(cell))
    form.submit(name("x"))
    assert cell.finish().text == "{'name': 'x'}"
    assert not notices(cell)


def test_a_page_with_no_widget_manager_closes_the_comm_and_so_ends_the_wait(front):
    cell = front.run("get('a')")
    front.send("comm_close", {"comm_id": front.form("a").id, "data": {}})
    assert "cannot draw widgets" in cell.finish().message
    assert not any(VIEW in data for data in cell.outputs)
