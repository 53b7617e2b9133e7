"""How a wait ends, and what goes on around it."""

import pytest

from support.front import VIEW
from support.matrix import STOPPED, name, shows_receipts


def test_receipt_takes_the_place_of_the_form(front):
    cell = front.run("print('before'); get('Name the table'); print('after')")
    form = front.form()
    assert "Name the table" in cell.outputs[0]["text/plain"]
    form.submit(name("sales-raw"))
    (receipt,) = cell.finish().outputs
    assert VIEW not in receipt
    assert "sales-raw" in receipt["text/html"]
    assert "sales-raw" in receipt["text/plain"]
    assert form.is_closed
    kinds = [message["msg_type"] for message in front.heard[cell.id]]
    assert [k for k in kinds if k in ("stream", "display_data")][:2] == ["stream", "display_data"]


def test_decline_raises_with_the_reason(front):
    cell = front.run("get('a')")
    front.form().decline("not today")
    assert cell.finish().error == "Declined"
    assert "not today" in cell.message
    assert "not today" in cell.outputs[0]["text/plain"]


def test_remembered_answer_leaves_a_receipt_and_no_form(front):
    cell = front.run("get('a', remember='table')")
    front.form().submit(name("kept"))
    cell.finish()
    again = front.run("print(get('a', remember='table'))", allow_stdin=False).finish()
    assert again.text == "kept"
    assert "emembered" in again.outputs[0]["text/plain"]
    assert not front.messages(again.id, "comm_open")
    front.do("askforms.forget('table')")


def test_timeout_takes_the_automatic_answer_if_allowed(front):
    cell = front.run("print(askforms.ask(form('a'), timeout=0.05, unattended='auto').source)")
    assert cell.finish().text == "auto"
    assert "utomatic" in cell.outputs[0]["text/plain"]


def test_exception_in_check_reaches_the_caller(front):
    cell = front.run("get('a', check=lambda values: 1 / 0)")
    front.form().submit(name("x"))
    assert cell.finish().error == "ZeroDivisionError"
    assert shows_receipts(cell)


def test_check_runs_in_the_callers_thread(front):
    front.do("same = lambda me: lambda _: None if threading.get_ident() == me else 'Elsewhere'")
    for call in ("{}", "in_thread(lambda: {})"):
        cell = front.run(call.format("get('a', check=same(threading.get_ident()))"))
        assert front.form().submit(name("x")) == []
        assert cell.finish().status == "ok"


def test_check_can_ask(front):
    cell = front.run("print(get('a', check=lambda _: None if get('sure?') == 'yes' else 'No'))")
    front.form("a").post_update(answer=name("x"), attempt=1)
    front.form("sure?").submit(name("yes"))
    assert cell.finish().text == "x"


def test_stop_ends_a_check_that_never_returns(front):
    cell = front.run("get('a', check=lambda _: print('checking', flush=True) or hold('never'))")
    form = front.form()
    submit = form.post_update(answer=name("x"), attempt=1)
    front.until(lambda: cell.text)
    front.interrupt()
    assert cell.finish().error == "KeyboardInterrupt"
    form.wait(submit)


@pytest.mark.parametrize(
    "code",
    [
        "await asyncio.sleep(0); in_pool('a')",
        "await asyncio.gather(tool('a'), tool('b'))",
        "with ThreadPoolExecutor(1) as p: [f.result() for f in [p.submit(get, t) for t in 'ab']]",
        "with ThreadPoolExecutor() as p: await asyncio.wrap_future(p.submit(get, 'a'))",
    ],
    ids=["loop_blocked_by_thread", "loop_blocked_twice", "work_queued", "pool_in_async_cell"],
)
def test_stop_gets_through_a_blocked_main_thread(front, code):
    cell = front.run(code)
    front.form("a").update(draft=name("half"))
    front.interrupt()
    assert cell.finish().error in STOPPED
    assert shows_receipts(cell)


def test_stop_ends_an_awaited_ask_though_its_signal_does_not_wake_the_loop(front):
    cell = front.run("""
import signal, threading
def stop_from_here():
    hold('drawn')
    signal.pthread_kill(threading.get_ident(), signal.SIGINT)
threading.Thread(target=stop_from_here).start()
await get_async('a')""")
    front.form("a").update(draft=name("half"))
    (front.folder / "drawn").touch()
    assert cell.finish().error in STOPPED


def test_cell_can_ask_again_after_stop(front):
    cell = front.run("try: get('a')\nexcept KeyboardInterrupt: print(in_pool('b'))")
    front.form("a").update(draft=name("half"))
    front.interrupt()
    front.form("b").submit(name("saved"))
    assert cell.finish().text == "saved"


def test_stop_spares_the_ask_of_an_earlier_cell(front):
    front.do("task = asyncio.create_task(get_async('earlier')); await asyncio.sleep(0)")
    cell = front.run("get('now')")
    front.form("now").update(draft=name("half"))
    front.interrupt()
    assert cell.finish().error == "KeyboardInterrupt"
    front.form("earlier").submit(name("kept"))
    assert front.do("print(await task)") == "kept"


def test_cancelled_task_closes_its_form_and_a_late_submit_delivers_nothing(front):
    front.do("task = asyncio.create_task(get_async('a'))")
    form = front.form("a")
    cell = front.run("task.cancel(); await asyncio.wait([task]); print(get('b'))")
    following = front.form("b")
    assert form.state["status"] == "closed"
    assert form.is_closed
    form.submit(name("late"))  # returns only once it has its idle status
    following.submit(name("own"))
    assert cell.finish().text == "own"
    assert front.value("task.cancelled()")


@pytest.mark.parametrize("wait", ["wait_for(p)", "await wait_for_async(p)"])
def test_wait_ends_when_another_thread_settles_the_ask(front, wait):
    cell = front.run(
        "from askforms.asking import open_ask, wait_for, wait_for_async\n"
        "p = open_ask(form('a'))\n"
        "t = threading.Thread(target=lambda: (hold('go'), p.submit({'name': 'aside'})))\n"
        f"t.start(); print({wait}); t.join()"
    )
    front.form("a")
    (front.folder / "go").touch()
    assert cell.finish().text == "{'name': 'aside'}"
    assert "aside" in cell.outputs[0]["text/plain"]


def test_answers_do_not_cross(front):
    cell = front.run("for _ in range(20): print(*await asyncio.gather(*map(get_async, 'ab')))")
    for turn in range(20):
        first, second = front.form("a"), front.form("b")
        second.submit(name(f"b{turn}"))
        first.submit(name(f"a{turn}"))
    assert cell.finish().text.splitlines() == [f"a{turn} b{turn}" for turn in range(20)]


def test_form_of_a_task_is_served_while_a_blocking_ask_holds_its_loop(front):
    cell = front.run("print(await asyncio.gather(get_async('task'), tool('blocking')))")
    blocking = front.form("blocking")
    assert front.form("task").submit(name("bad")) == ["Choose another name"]
    front.form("task").submit(name("1"))
    blocking.submit(name("2"))
    assert cell.finish().text == "['1', '2']"


def test_malformed_messages_do_not_end_the_wait(front):
    cell = front.run("print(get('a'))")
    form = front.form()
    for data in ({}, None, {"method": "update", "state": 3}, {"method": "custom", "content": 3}):
        form.wait(form.post_data(data))
    form.send({"kind": "pick", "number": [1]})
    form.update(status="answered", waiting=False)
    form.submit(name("real"))
    assert cell.finish().text.endswith("real")


def test_messages_do_not_fire_the_hooks_that_end_a_cell(front):
    cell = front.run(
        "fired = []; hook = lambda: fired.append(1)\n"
        "get_ipython().events.register('post_execute', hook); get('a')\n"
        "get_ipython().events.unregister('post_execute', hook); print(fired)"
    )
    front.form().submit(name("x"))
    assert cell.finish().text == "[]"


def test_captured_cell_still_shows_its_form(front):
    cell = front.run("%%capture\ngot = get('a')")
    front.form("a").submit(name("seen"))
    cell.finish()
    assert front.value("got") == "seen"


@pytest.mark.parametrize("wait", ["w.wait()", "await w"])
@pytest.mark.parametrize("show", ["pass", "display(w)", "display(box := ipywidgets.VBox([w]))"])
def test_waiting_for_a_widget_shows_it_once(front, wait, show):
    cell = front.run(f"box = None; w = AskWidget(form('a')); {show}; print({wait}, {wait})")
    form = front.until(lambda: [m for m in front.models.values() if m.state.get("waiting")])[0]
    form.submit(name("x"))
    assert cell.finish().text == "{'name': 'x'} {'name': 'x'}"
    assert len(cell.outputs) == 1
    assert not form.state["waiting"]
    front.do("w.close()\nif box: box.close(); box.layout.close()")


def test_awaited_widget_was_touched_while_its_cell_was_busy(front):
    cell = front.run(
        "w = AskWidget(form('a')); display(w); await asyncio.to_thread(hold, 'go'); print(await w)"
    )
    form = front.form("a")
    typed = form.post_update(draft=name("half"))
    (front.folder / "go").touch()
    form.wait(typed)
    form.submit(name("whole"))
    assert cell.finish().text == "{'name': 'whole'}"
    front.do("w.close()")


def test_file_is_served_during_the_wait_and_removed_after_it(front):
    (front.folder / "notes.txt").write_text("checked twice")
    cell = front.run(
        "from askforms import ui\n"
        "askforms.ask([ui.file_list([Path('notes.txt')]), ui.text('name')], title='a')"
    )
    form = front.form("a")
    form.send({"kind": "file", "id": 1, "index": 0, "offset": 8, "length": 5})
    ((buffer,),) = (buffers for message, buffers in form.inbox if message["kind"] == "response")
    assert bytes(buffer) == b"twice"
    form.submit(name("x"))
    assert cell.finish().status == "ok"
