"""The rest of the kernel works as it does without askforms."""

import shutil
from pathlib import Path

import pytest

import askforms
from support.callers import SETUP
from support.front import start_kernel
from support.kernels import ENDS
from support.matrix import STOPPED, name


def use_the_kernel(front):
    """Move another widget, answer `input()` and complete a name."""
    front.do("slider = ipywidgets.IntSlider(); slider")
    front.shown()[-1].update(value=7)
    assert front.value("slider.value") == 7
    front.do("slider.close(); slider.layout.close(); slider.style.close()")

    cell = front.run("print(input('Table?'))")
    front.until(lambda: front.messages(cell.id, "input_request"))
    front.client.input("sales")
    assert cell.finish().text == "sales"

    request = front.send("complete_request", {"code": "refuse_b", "cursor_pos": 8})
    (reply,) = front.until(lambda: front.messages(request, "complete_reply"))
    assert "refuse_bad" in reply["matches"]


def test_widgets_input_and_completion_work_during_and_after_an_ask(front):
    front.do("task = asyncio.create_task(get_async('a'))")
    form = front.form("a")
    use_the_kernel(front)
    form.submit(name("x"))
    assert front.do("print(await task)") == "x"
    use_the_kernel(front)


def test_nothing_is_left_in_place_for_the_rest_of_the_cell(front):
    cell = front.run("before = traces(); get('a'); print(traces() == before)")
    front.form().submit(name("x"))
    assert cell.finish().text == "True"


def test_users_own_signal_handler_is_called_and_kept(front):
    cell = front.run(
        "mine = lambda *_: print('mine'); signal.signal(signal.SIGINT, mine)\n"
        "try: get('a')\n"
        "except asyncio.CancelledError: print(signal.getsignal(signal.SIGINT) is mine)"
    )
    front.form().update(draft=name("half"))
    front.interrupt()
    assert cell.finish().text == "mine\nTrue"


@pytest.mark.parametrize("version", ENDS)
def test_first_use_in_a_worker_then_autoreload_of_askforms_itself(version, tmp_path):
    copy = tmp_path / "askforms"
    shutil.copytree(Path(askforms.__file__).parent, copy)
    with start_kernel(version, cwd=tmp_path) as front:
        cell = front.run(
            f"import sys; sys.path.insert(0, {str(tmp_path)!r})\n"
            "from concurrent.futures import ThreadPoolExecutor\n"
            "def work():\n"
            "    from support.callers import get\n"
            "    print(get('a'), flush=True); get('b')\n"
            "with ThreadPoolExecutor() as pool: pool.submit(work).result()"
        )
        front.form("a").submit(name("first"))
        front.form("b")
        front.interrupt()
        assert cell.finish().error in STOPPED
        assert cell.text == "first"

        front.do(f"{SETUP}; import ipywidgets\n%load_ext autoreload\n%autoreload 2")
        assert Path(front.value("askforms.__file__")).parent == copy
        before = front.value("traces()")
        front.do("task = asyncio.create_task(get_async('old'))")
        old = front.form("old")
        for path in (copy / "surfaces/notebook").rglob("*.py"):
            with path.open("a") as source:
                source.write("\nEDITED = True\n")

        cell = front.run("print(get('new'), await task)")
        new = front.form("new")
        old.post_update(answer=name("1"), attempt=1)
        new.submit(name("2"))
        assert cell.finish().text == "2 1"
        assert old.is_closed
        assert front.value("sys.modules['askforms.surfaces.notebook.coordinator'].EDITED")
        use_the_kernel(front)
        assert front.value("traces()") == before


def test_callback_that_plots_leaves_the_cells_unfinished_figure_alone():
    with start_kernel() as front:
        front.do(f"{SETUP}; import ipywidgets; import matplotlib.pyplot as plt")
        front.do(
            "def draw(n): plt.plot([0, n]); print(len(plt.gca().lines))\n"
            "box = ipywidgets.interactive(draw, n=1); box"
        )
        slider = next(model for model in front.shown() if "max" in model.state)
        cell = front.run(
            "plt.plot([1, 2]); get('a'); plt.plot([2, 1]); print(len(plt.gca().lines))"
        )
        form = front.form("a")
        slider.wait(moved := slider.post_update(value=2))
        assert front.messages(moved, "stream")[0]["text"] == "1\n"
        assert ["image/png" in m["data"] for m in front.messages(moved, "display_data")] == [True]
        form.submit(name("x"))
        assert cell.finish().text == "2"
        assert ["image/png" in data for data in cell.outputs] == [False, True]
