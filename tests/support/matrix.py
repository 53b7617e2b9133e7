"""What must hold on every ipykernel release. The files in tests/kernel/ give it their kernels."""

import contextlib

import pytest

from support.callers import SETUP, STYLES
from support.front import VIEW, start_kernel
from support.neighbours import BesideAForm

styles = pytest.mark.parametrize("style", STYLES.values(), ids=STYLES)
STOPPED = ("KeyboardInterrupt", "CancelledError")


@contextlib.contextmanager
def prepared_kernel(version, **options):
    with start_kernel(version, **options) as front:
        front.do(f"{SETUP}; import ipywidgets; from askforms import AskWidget\n%xmode Plain")
        yield front


@contextlib.contextmanager
def leaving_no_trace(front):
    """One test's turn on a shared kernel, which it must leave as it found it."""
    front.forget()
    front.greets = True
    before = front.value("traces()")
    try:
        yield front
    finally:
        front.use_subshell(False)
        if front.forms():  # the test has failed, and must not take the others with it
            front.interrupt()
            for form in front.forms():
                form.post({"kind": "decline"})
            front.run("").finish()
    assert front.value("traces()") == before


def name(text):
    return {"name": text}


def shows_receipts(cell):
    return all(VIEW not in data and "text/html" in data for data in cell.outputs)


class EveryRelease(BesideAForm):
    @styles
    def test_run_all_keeps_its_order_and_aborts_after_an_error(self, front, style):
        a, b, c = (style.format(repr(title)) for title in "abc")
        first, second = front.run(f"print({a}); print({b})"), front.run("print('second')")
        form = front.form("a")
        form.update(draft=name("half"))
        assert form.submit(name("bad")) == ["Choose another name"]
        failing, aborted = front.run(f"{c}; 1 / 0"), front.run("print('never')")
        front.until(lambda: front.indicator == "busy")
        assert form.submit(name("1")) == []
        form = front.form("b")
        assert not second.has_started
        form.submit(name("2"))
        front.form("c").submit(name("3"))

        assert aborted.finish().status == "aborted"
        cells = [cell.finish() for cell in (first, second, failing)]
        assert [cell.text for cell in cells] == ["1\n2", "second", ""]
        assert failing.error == "ZeroDivisionError"
        (count,), *later = ([r["execution_count"] for r in cell.replies] for cell in cells)
        assert later == [[count + 1], [count + 2]]
        assert len(first.outputs) == 2
        assert shows_receipts(first)
        assert front.indicator == "idle"

    @styles
    def test_stop_closes_the_form_and_aborts_the_queue(self, front, style):
        cell, queued = front.run(style.format("'a'")), front.run("print('never')")
        form = front.form("a")
        form.update(draft=name("half"))
        front.interrupt()
        assert cell.finish().error in STOPPED
        assert queued.finish().status == "aborted"
        front.until(lambda: form.is_closed)
        assert shows_receipts(cell)

    @styles
    def test_timeout(self, front, style):
        cell = front.run(style.format("'a', timeout=0.05")).finish()
        assert cell.error == "AskTimeout"
        assert len(cell.outputs) == 1
        assert shows_receipts(cell)

    @pytest.mark.parametrize(
        "code",
        [
            "print(await asyncio.gather(*map(get_async, 'abc')))",
            "with ThreadPoolExecutor(3) as pool: print(list(pool.map(get, 'abc')))",
        ],
        ids=["gather", "map"],
    )
    def test_asks_at_once_are_answered_in_any_order(self, front, code):
        cell = front.run(code)
        front.until(lambda: len(front.forms()) == 3)
        for title in "cab":
            front.form(title).submit(name(title.upper()))
        assert cell.finish().text == "['A', 'B', 'C']"
        assert len(cell.outputs) == 3

    def test_ask_in_a_button_callback(self, front):
        front.do("got = []; b = ipywidgets.Button(); b.on_click(lambda _: got.append(get('a'))); b")
        (button,) = front.shown()
        click = button.post({"event": "click"})
        assert front.form("a").submit(name("bad"))
        front.form("a").submit(name("clicked"))
        button.wait(click)
        assert front.messages(click, "display_data")
        assert front.value("got") == ["clicked"]
        front.do("b.close(); b.layout.close(); b.style.close()")

    @pytest.mark.parametrize(
        ("options", "error"), [("", "KeyboardInterrupt"), ("timeout=0.05", "AskTimeout")]
    )
    def test_stop_and_timeout_end_an_ask_in_a_button_callback(self, front, options, error):
        front.do(f"ends = []; b = button_that_notes_its_end(ends, {options}); b")
        (button,) = front.shown()
        for _ in range(2):  # the shell that ran the first must still be alive
            click = button.post({"event": "click"})
            if not options:
                form = front.form()
                form.update(draft=name("half"))
                if form.title.startswith("subshell-"):  # 7.4 hands the click to the main shell
                    front.do("pass")  # the main shell runs cells meanwhile
                front.interrupt()
                front.until(lambda form=form: form.is_closed)
            button.wait(click)
        assert front.value("ends") == [error, error]
        front.do("b.close(); b.layout.close(); b.style.close()")

    def test_task_and_thread_outlive_their_cell(self, front):
        front.do(
            "task = asyncio.create_task(get_async('task'))\n"
            "pool = ThreadPoolExecutor(1); future = pool.submit(get, 'thread')"
        )
        forms = front.form("task"), front.form("thread")
        assert front.do("print('meanwhile')") == "meanwhile"
        for form in forms:
            assert form.submit(name("bad"))
            form.submit(name(form.title))
        assert front.do("pool.shutdown(); print(await task, future.result())") == "task thread"

    def test_widget_is_waited_for_in_a_later_cell(self, front):
        front.do("w = AskWidget(form('a'), check=refuse_bad); w")
        form = front.form("a")
        form.update(draft=name("half"))
        cell = front.run("print('busy', flush=True); hold('go'); print(w.wait())")
        front.until(lambda: cell.text)
        early = form.post_update(answer=name("bad"), attempt=100)
        (front.folder / "go").touch()
        form.wait(early)
        assert form.state["reply"]["problems"]
        form.update(answer=name("good"), attempt=101)
        assert cell.finish().text == "busy\n{'name': 'good'}"
        assert cell.outputs == []
        front.do("w.close()")

    def test_reloaded_page_is_served_during_a_wait(self, front):
        def kernel_info():
            request = front.send("kernel_info_request", {})
            front.until(lambda: front.is_idle(request))
            (reply,) = front.until(lambda: front.messages(request, "kernel_info_reply"))
            return {**reply, "banner": "its tip is random"}

        usual = kernel_info()
        cell = front.run("print(get('a'))")
        form = front.form("a")
        form.update(draft=name("half"))
        assert kernel_info() == usual

        control = {"comm_id": "control", "target_name": "jupyter.widget.control", "data": {}}
        front.send("comm_open", control, {"version": "1.0.0"})
        asked = front.send("comm_msg", {"comm_id": "control", "data": {"method": "request_states"}})
        front.until(lambda: front.is_idle(asked))
        (states,) = (
            message["content"]["data"]["states"]
            for messages in front.heard.values()
            for message in messages
            if message["msg_type"] == "comm_msg" and message["content"]["comm_id"] == "control"
        )
        assert states[form.id]["state"]["draft"] == name("half")

        listed = front.send("comm_info_request", {"target_name": "jupyter.widget"})
        (info,) = front.until(lambda: front.messages(listed, "comm_info_reply"))
        assert form.id in info["comms"]
        assert "control" not in info["comms"]
        asked = form.post_data({"method": "request_state"})
        form.wait(asked)
        assert front.messages(asked, "comm_msg")[0]["data"]["state"]["draft"] == name("half")

        closing = front.send("comm_close", {"comm_id": "control", "data": {}})
        form.submit(name("back"))
        assert cell.finish().text == "back"
        front.until(lambda: front.is_idle(closing))
