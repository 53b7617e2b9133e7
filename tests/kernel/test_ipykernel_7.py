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


class TestWaiting(EveryRelease):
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
