"""Many asks at once, in the page."""

import re

from playwright.sync_api import expect

from support.answering import refuse_then_accept, submit
from support.callers import SETUP


def start(nb, count):
    nb.start(
        f"{SETUP}; numbers = range(1, {count + 1})\n"
        "asks = [get_async(f'Table {n}', agent=f'worker-{n % 3}') for n in numbers]\n"
        "got = await asyncio.gather(*asks)"
    )
    queue = nb.panel.get_by_role("group", name="Waiting forms")
    expect(queue).to_contain_text(f"{count} forms are waiting")
    return queue


def test_any_ask_can_be_picked_and_the_next_one_takes_the_focus(nb):
    queue = start(nb, 4)
    expect(nb.page).to_have_title(re.compile("^● 4 forms are waiting"))
    nb.form("Table 1").get_by_role("textbox").fill("half")
    queue.get_by_role("button", name="Table 3").click()
    refuse_then_accept(nb.form("Table 3"), "three")

    expect(nb.form("Table 4").get_by_role("heading")).to_be_focused()
    expect(queue).to_contain_text("3 forms are waiting")
    nb.page.keyboard.press("Tab")
    nb.page.keyboard.type("four")
    nb.page.keyboard.press("Enter")

    expect(nb.form("Table 1").get_by_role("heading")).to_be_focused()
    expect(nb.form("Table 1").get_by_role("textbox")).to_have_value("half")
    for key in ("Shift+Tab", "ArrowDown", "Enter"):
        nb.page.keyboard.press(key)
    submit(nb.form("Table 2"), "two")
    submit(nb.form("Table 1"), "one")
    assert nb.evaluate("got") == "['one', 'two', 'three', 'four']"
    expect(nb.panel.get_by_text("4 forms: 4 answered")).to_be_visible()
    assert nb.violations(nb.panel.locator(".askforms-record")) == []
    expect(nb.page).not_to_have_title(re.compile("waiting"))
    assert nb.errors == []


def test_long_queue_is_searchable_and_accessible(nb):
    queue = start(nb, 100)
    expect(nb.form()).to_have_count(1)
    for theme in ("Dark", "Light"):
        nb.theme(theme)
        assert nb.violations(nb.panel.locator(".askforms")) == []
    queue.get_by_role("searchbox").fill("table 77")
    queue.get_by_role("button").click()
    nb.form("Table 77").get_by_role("button", name="Submit").dblclick(delay=120)
    expect(nb.form("Table 78")).to_be_visible()
    expect(queue).to_contain_text("99 forms are waiting")


def test_typing_goes_on_when_the_form_joins_a_queue(nb):
    nb.start(
        f"{SETUP}; first = asyncio.create_task(get_async('First'))\n"
        "await asyncio.to_thread(hold, 'more')\n"
        "await asyncio.gather(first, *map(get_async, 'abc'))"
    )
    box = nb.form("First").get_by_role("textbox")
    box.fill("half")
    (nb.folder / "more").touch()
    expect(nb.panel.get_by_text("4 forms are waiting")).to_be_visible()
    expect(box).to_be_focused()
    nb.page.keyboard.type(" done")
    expect(box).to_have_value("half done")
