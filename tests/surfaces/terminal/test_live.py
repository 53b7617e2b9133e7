from askforms import ask, ui
from askforms.asking import wait_for
from askforms.opening import open_ask
from support.reacting import Spy, places
from support.terminals import in_thread, running


def test_parts_are_made_in_order_and_again_after_going_back(person):
    total = Spy(lambda values: ui.callout(f"You live in {values['street']}."))
    answer = in_thread(ask, [*places(), ui.live(total)])
    person.type("France", "Paris")
    assert "Paris Road" in person.prompt()
    person.type(":back", ":back", "Texas")
    assert "Enter keeps “Paris”" in person.prompt()
    person.type(":back", "Norway")
    assert "Bergen" in person.prompt() and "Enter keeps" not in person.prompt()
    person.type("Oslo", "1")
    assert "You live in Oslo Road." in person.prompt() and "to submit" in person.prompt()
    person.type("")
    assert answer.result() == {"country": "Norway", "city": "Oslo", "street": "Oslo Road"}
    assert total.calls == [answer.result()]


def test_a_fault_is_shown_and_a_secret_that_has_gone_is_in_no_draft(person):
    def token(values):
        return ui.text("token", secret=True) if values["n"] == 1 else 1 / (values["n"] - 2) and []

    pending, drafts = open_ask([ui.number("n"), ui.live(token), ui.text("last")]), []
    pending.on_draft(lambda pending: drafts.append(pending.draft))
    answer = in_thread(wait_for, pending)
    person.type("1", "hunter2", ":back", ":back", "2")
    assert "ZeroDivisionError" in person.prompt()
    person.type(":back", "3", "end")
    assert answer.result() == {"n": 3, "last": "end"}
    assert "hunter2" not in person.raw + repr(drafts)


def test_ctrl_c_stops_a_slow_function():
    source = (
        "import time; from askforms import ask, ui\n"
        "ask([ui.text('a'), ui.live(lambda _: print('Working') or time.sleep(600))])"
    )
    with running("-c", source) as person:
        person.type("x")
        person.sees("Working")
        person.child.send("\x03")
        person.sees("KeyboardInterrupt")
