"""What an error leaves in the notebook."""

import json
import re

import pytest

from support.front import start_kernel


@pytest.fixture(scope="module")
def front():
    with start_kernel() as front:
        front.do("from askforms import AskWidget, ask, ask_async, ui")
        yield front


@pytest.mark.parametrize("call", ["ask", "await ask_async"])
@pytest.mark.parametrize("ending", ["decline", "stop", "timeout"])
def test_an_ending_shows_the_cell_and_the_message(front, call, ending):
    timeout = 0.2 if ending == "timeout" else None
    cell = front.run(f"{call}([ui.text('name')], timeout={timeout})")
    if ending == "decline":
        front.form().decline("not today")
    elif ending == "stop":
        front.form()
        front.interrupt()
    assert cell.finish().status == "error"
    assert "----> 1 " in cell.traceback
    assert "File " not in cell.traceback


@pytest.mark.parametrize("wait", ["widget.wait()", "await widget"])
def test_a_declined_widget_shows_the_cell_and_the_message(front, wait):
    cell = front.run(f"widget = AskWidget([ui.text('name')]); display(widget); {wait}")
    front.form().decline()
    assert cell.finish().error == "Declined"
    assert "File " not in cell.traceback


@pytest.mark.parametrize("mode", ["Verbose", "Context"])
def test_a_secret_is_not_in_the_traceback_of_a_check(front, mode):
    front.do(f"""%xmode {mode}
def number(text):
    try:
        return int(text)
    except ValueError:
        raise LookupError(text.upper())""")
    cell = front.run("ask([ui.text('pin', secret=True)], check=lambda v: number(v['pin']))")
    front.form().submit({"pin": "zq-hunter2"})
    assert cell.finish().error == "LookupError"
    assert "invalid literal for int()" in cell.traceback
    saved = [message["content"] for messages in front.heard.values() for message in messages]
    assert "hunter2" not in json.dumps(saved).lower()


def test_the_advice_on_a_remembered_receipt_works_after_the_manuals_imports(front):
    code = "ask([ui.text('name')], remember='it\\'s')"
    cell = front.run(code)
    front.form().submit({"name": "first"})
    cell.finish()
    receipt = front.run(f"{code};").finish().outputs[0]["text/plain"]
    front.do(re.search(r"import askforms.*\)", receipt)[0])
    cell = front.run(f"print({code})")
    front.form().submit({"name": "second"})
    assert "second" in cell.finish().text
