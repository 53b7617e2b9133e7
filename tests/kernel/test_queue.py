"""Many asks at once."""

import random

from support.front import VIEW
from support.matrix import STOPPED, name

GATHER = "print(await asyncio.gather(*(get_async(f't{{n}}') for n in range({}))))"


def queue_of(front, count):
    """The form in front, once its queue lists `count` asks."""

    def listing():
        return [f for f in front.forms() if len(f.state["queue"].get("asks", [])) == count]

    (form,) = front.until(listing, f"a queue of {count}")
    return form


def test_fourth_ask_folds_them_into_one_queue_with_one_form(front):
    cell = front.run(
        "print(await asyncio.gather(*(get_async(t, agent=f'bot {t}') for t in 'abcd')))"
    )
    form = queue_of(front, 4)
    assert [model for model in front.models.values() if "view" in model.state] == [form]
    assert [(ask["title"], ask["agent"]) for ask in form.state["queue"]["asks"]] == [
        (title, f"bot {title}") for title in "abcd"
    ]
    for title in "cadb":
        front.form(title).submit(name(f"<{title}>"))
    assert cell.finish().text == "['<a>', '<b>', '<c>', '<d>']"
    (record,) = (data for data in cell.outputs if data.get("text/plain"))
    assert VIEW not in record
    assert all(f"<{title}>" in record["text/plain"] for title in "abcd")
    assert all(f"&lt;{title}&gt;" in record["text/html"] for title in "abcd")


def test_next_ask_comes_up_and_a_draft_waits_for_its_turn(front):
    cell = front.run(GATHER.format(5))
    queue_of(front, 5).update(draft=name("half"))
    front.form("t2").submit(name("2"))
    for expected in ("3", "4", "0", "1"):
        form = front.form()
        assert form.title == f"t{expected}"
        assert (form.state["draft"] == name("half")) == (expected == "0")
        form.submit(name(expected))
    assert cell.finish().text == "['0', '1', '2', '3', '4']"


def test_submit_to_a_form_that_was_put_away_reaches_its_own_ask(front):
    cell = front.run(GATHER.format(4))
    first = queue_of(front, 4)
    second = front.form("t1")
    first.submit(name("0"))
    assert queue_of(front, 3) is second
    first.submit(name("again"))
    for number in "123":
        front.form(f"t{number}").submit(name(number))
    assert cell.finish().text == "['0', '1', '2', '3']"


def test_form_being_filled_in_stays_in_front_when_the_queue_forms(front):
    earlier = front.run("tasks = [asyncio.create_task(get_async(t)) for t in 'abc']").finish()
    busy = front.form("b")
    busy.update(draft=name("half"))
    cell = front.run("print(get('d'), *await asyncio.gather(*tasks))")
    assert queue_of(front, 4) is busy
    assert [VIEW in data for data in cell.outputs] == [True]
    assert not any(VIEW in data for data in earlier.outputs)
    for title in "abcd":
        front.form(title).submit(name(title))
    assert cell.finish().text == "d a b c"


def test_timeout_and_cancellation_reach_asks_that_are_not_in_front(front):
    front.do("tasks = [asyncio.create_task(get_async(t)) for t in 'abcd']")
    form = queue_of(front, 4)
    assert front.run("await get_async('e', timeout=0.05)").finish().error == "AskTimeout"
    front.do("tasks[2].cancel()")
    assert queue_of(front, 3) is form
    front.do("tasks[0].cancel()")
    assert queue_of(front, 2).title == "b"
    front.do("[task.cancel() for task in tasks]; await asyncio.wait(tasks)")


def test_queue_that_no_page_draws_ends_every_ask(front):
    front.greets = False
    printed = front.do(
        "os.environ['ASKFORMS_GRACE'] = '0.2'\n"
        "ends = await asyncio.gather(*map(get_async, 'abcdef'), return_exceptions=True)\n"
        "del os.environ['ASKFORMS_GRACE']; print({type(end).__name__ for end in ends})"
    )
    assert printed == "{'NobodyThere'}"


def test_stop_closes_the_whole_queue(front):
    cell = front.run("with ThreadPoolExecutor(6) as pool: list(pool.map(get, 'abcdef'))")
    queue_of(front, 6)
    front.interrupt()
    assert cell.finish().error in STOPPED
    assert not front.models


def test_blocked_caller_in_front_does_not_hold_up_the_others(front):
    cell = front.run(
        "tasks = [asyncio.create_task(get_async(t)) for t in 'abc']; await asyncio.sleep(0)\n"
        "print(in_pool('d'), *await asyncio.gather(*tasks))"
    )
    assert queue_of(front, 4).title == "a"
    for title in "dabc":
        front.form(title).submit(name(title))
    assert cell.finish().text == "d a b c"


def test_hundred_asks_on_another_threads_loop_while_the_cell_is_blocked(front):
    cell = front.run(
        "async def many(): return await asyncio.gather(*(get_async(f't{n}') for n in range(100)))\n"
        "print(in_thread(lambda: asyncio.run(many())))"
    )
    queue_of(front, 100)
    assert len(front.models) == 3  # a box, its layout and one form
    for number in random.Random(0).sample(range(100), 5):
        front.form(f"t{number}").submit(name(f"t{number}"))
    for _ in range(95):
        form = front.form()
        form.submit(name(form.title))
    assert cell.finish().text == str([f"t{n}" for n in range(100)])


def test_asks_with_one_title_are_listed_with_what_tells_them_apart(front):
    cell = front.run(
        "from askforms import ask_async, ui\n"
        "def approval(path, width):\n"
        "    rows = [{'argument': k, 'value': v} for k, v in\n"
        "            {'format': 'png', 'path': 'long/' * 30 + path, 'width': width}.items()]\n"
        "    items = [ui.callout('Resizes an image.'), ui.table(rows), ui.toggle('go')]\n"
        "    return ask_async(items, title='Run resize?')\n"
        "asks = [*map(approval, ['dock.png', 'pier.png', 'pier.png'], '889'), get_async('alone')]\n"
        "await asyncio.gather(*asks, return_exceptions=True)"
    )
    first, second, third, alone = queue_of(front, 4).state["queue"]["asks"]
    assert "dock.png" in first["detail"] and "pier.png" in second["detail"]
    assert second["detail"].endswith("8") and third["detail"].endswith("9")
    assert "Resizes" not in first["detail"] and "format" not in first["detail"]
    assert "detail" not in alone
    for left in (4, 3, 2, 1):
        queue_of(front, left).decline()
    (record,) = (data["text/html"] for data in cell.finish().outputs if "text/html" in data)
    assert "dock.png" in record.split("</summary>")[0]
