"""Other widgets beside a waiting form, on every ipykernel release."""

import pytest

from support.callers import STYLES

WIDGETS = """
log = []
text, button, out = ipywidgets.Text(), ipywidgets.Button(), ipywidgets.Output()
def on_text(change):
    log.append((change.new, threading.current_thread() is threading.main_thread()))
    print('typed', change.new)
    if change.new == 'fail': raise ValueError('in a callback')
    if change.new == 'exit': sys.exit(1)
text.observe(on_text, 'value')
def on_click(_):
    with out: print('captured')
    log.append(get('inner'))
button.on_click(on_click)
text.on_msg(lambda _, content, buffers: log.append((content, bytes(buffers[0]))))
def on_open(comm, message):
    comm.on_msg(lambda message: comm.send({'echo': message['content']['data']}))
    comm.on_close(lambda _: log.append('closed'))
get_ipython().kernel.comm_manager.register_target('own', on_open)
def close_all():
    for one in (text, text.style, button, button.style, out): one.close()
    for one in (text, button, out): one.layout.close()
print(text.model_id, button.model_id, out.model_id)
"""
#: The styles in which the main thread is blocked in the caller's own code.
IN_A_WORKER = ("thread_result", "loop_in_thread")


def widgets(front):
    return [front.models[id] for id in front.do(WIDGETS).split()]


def printed(front, message):
    return "".join(stream["text"] for stream in front.messages(message, "stream"))


class BesideAForm:
    @pytest.mark.parametrize("style", ["sync", "async", *IN_A_WORKER])
    def test_other_widgets_are_heard_during_a_wait(self, front, style):
        text, button, out = widgets(front)
        asking = STYLES[style].format("'a', check=lambda _: log.append(text.value)")
        cell = front.run(f"print('before'); print({asking})")
        queued = front.run("print(text.value)")
        form = front.form("a")

        typed = [text.post_update(value=value) for value in ("a", "fail", "exit", "b")]
        custom = {"comm_id": text.id, "data": {"method": "custom", "content": "raw"}}
        front.send("comm_msg", custom, buffers=[b"\0\1"])
        front.send("comm_open", {"comm_id": "c", "target_name": "own", "data": {}})
        echoed = front.send("comm_msg", {"comm_id": "c", "data": {"n": 1}})
        text.wait(front.send("comm_close", {"comm_id": "c", "data": {}}))
        assert front.messages(echoed, "comm_msg")[0]["data"] == {"echo": {"n": 1}}
        assert printed(front, typed[0]) == "typed a\n"
        assert front.messages(typed[1], "error")[0]["evalue"] == "in a callback"
        states = [[s["execution_state"] for s in front.messages(one, "status")] for one in typed]
        assert states == [["busy", "idle"]] * 4

        click = button.post({"event": "click"})
        inner = front.form("inner")
        text.update(value="c")
        inner.submit({"name": "nested"})
        button.wait(click)
        assert printed(front, click) == "captured\n"
        captures = [
            m["data"]["state"] for m in front.messages(click, "comm_msg") if m["comm_id"] == out.id
        ]
        assert captures == [{"msg_id": click}, {"msg_id": ""}]
        assert not queued.has_started

        text.post_update(value="last")  # and no time for it before the submit
        form.submit({"name": "done"})
        assert (cell.finish().text, queued.finish().text) == ("before\ndone", "last")
        main = style not in IN_A_WORKER
        assert front.value("log") == [
            *((value, main) for value in ("a", "fail", "exit", "b")),
            *(("raw", b"\0\1"), "closed", ("c", main), "nested", ("last", main), "last"),
        ]
        front.do("close_all()")

    def test_message_from_before_the_wait_comes_first_and_once(self, front):
        text, *_ = widgets(front)
        cell = front.run("print('busy', flush=True); hold('go'); get('a')")
        queued = front.run("print([value for value, _ in log])")
        front.until(lambda: cell.text)
        early = text.post_update(value="early")
        front.listen()
        (front.folder / "go").touch()
        text.wait(early)
        text.update(value="late")
        front.form("a").submit({"name": "x"})
        assert queued.finish().text == "['early', 'late']"
        front.do("close_all()")

    def test_stop_ends_the_cell_and_the_ask_of_a_callback(self, front):
        _, button, _ = widgets(front)
        for style in ("sync", "async"):
            cell = front.run(STYLES[style].format("'a'"))
            front.form("a")
            click = button.post({"event": "click"})
            front.form("inner").update(draft={"name": "half"})
            front.interrupt()
            assert cell.finish().error in ("KeyboardInterrupt", "CancelledError")
            button.wait(click)
            assert front.forms() == []
        front.do("close_all()")
