import pytest

from support.kernels import EVERY
from support.matrix import EveryRelease, leaving_no_trace, name, prepared_kernel


@pytest.fixture(scope="module", params=[v for v in EVERY if not v.startswith("6.")])
def kernel(request):
    with prepared_kernel(request.param) as front:
        yield front


@pytest.fixture(params=["main_shell", "subshell"])
def front(kernel, request):
    with leaving_no_trace(kernel):
        kernel.use_subshell(request.param == "subshell")
        yield kernel


STRAND_THE_NEXT_MESSAGE = """
from askforms import ask
def strand_the_next_message(values):
    if values["name"] == "bad":
        stream = get_ipython().kernel.shell_stream
        # Polling uses up the socket's signal and reads nothing, as a reply does before 7.4.
        stream.io_loop.add_callback(lambda: (open("polling", "w").close(), stream.socket.poll()))
        return "Again"
"""


class TestWaiting(EveryRelease):
    def test_submit_that_the_kernel_overlooks_still_arrives(self, front):
        front.do(STRAND_THE_NEXT_MESSAGE)
        cell = front.run("print(ask(form('a'), check=strand_the_next_message))")
        form = front.form("a")
        assert form.submit(name("bad")) == ["Again"]
        front.until((front.folder / "polling").exists)
        (front.folder / "polling").unlink()
        assert form.submit(name("late")) == []
        assert cell.finish().text == "{'name': 'late'}"

    def test_workers_form_stays_in_its_cell_after_a_click_on_another_widget(self, front):
        front.do("b = ipywidgets.Button(); b")
        (button,) = front.shown()
        cell = front.run("print(in_thread(lambda: get('a') + get('b')))")
        form = front.form("a")
        click = button.post({"event": "click"})
        form.submit(name("1"))
        front.form("b").submit(name("2"))
        assert cell.finish().text == "12"
        assert len(cell.outputs) == 2
        button.wait(click)
        front.do("b.close(); b.layout.close(); b.style.close()")
