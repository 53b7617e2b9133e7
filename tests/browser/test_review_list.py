import pytest
from playwright.sync_api import expect

from support.input_method import compose
from support.row_forms import AWKWARD, review_form
from support.row_pages import answer, calls, press, show, submit, tab_to

VERDICTS = ["keep", "drop"]


def row(form, number):
    return form.get_by_role("listitem", name=f"Call {number},")


def choice(form, number, verdict):
    return row(form, number).get_by_role("radio", name=verdict)


def verdicts(given):
    return [entry["verdict"] for entry in given]


def test_by_mouse_with_a_note_on_any_verdict(nb):
    form = show(nb, review_form(VERDICTS), calls(2))
    expect(form.get_by_text("0 of 2 decided")).to_be_visible()
    expect(form.get_by_role("radio", checked=True)).to_have_count(0)
    choice(form, 1, "keep").click()
    expect(row(form, 2)).to_be_focused()
    choice(form, 2, "drop").click()
    row(form, 1).get_by_role("button", name="Add a note").click()
    nb.page.keyboard.type("1 or 2, junk")
    assert submit(nb) == [
        {"id": "r1", "verdict": "keep", "note": "1 or 2, junk"},
        {"id": "r2", "verdict": "drop"},
    ]


def test_by_keyboard_alone(nb):
    form = show(nb, review_form(VERDICTS), calls(4))
    tab_to(nb, row(form, 1))
    press(nb, "1", "Shift+Digit2", "o", "k", "Enter", "2", "u")
    expect(row(form, 3)).to_be_focused()
    expect(form.get_by_text("2 of 4 decided")).to_be_visible()
    press(nb, "End", "2", "ArrowUp", "1", "Home", "Backspace", "n", "x", "Escape", "2")
    press(nb, "b", "d", "d", "Control+Enter")
    assert answer(nb) == [
        {"id": "r1", "verdict": "drop", "note": "x"},
        {"id": "r2", "verdict": "drop", "note": "ok"},
        {"id": "r3", "verdict": "keep"},
        {"id": "r4", "verdict": "drop"},
    ]
    assert len(nb.cells()) == 1


@pytest.mark.parametrize(
    ("members", "keys"),
    [([True, False], "12"), ([0, 1], "01"), ([0.5, 2**64 + 1], "12"), (["1", "0"], "10")],
)
def test_verdicts_keep_their_type_and_a_digit_is_its_own_key(nb, members, keys):
    form = show(nb, review_form(members, note=None), calls(2))
    expect(form.get_by_role("button", name="Add a note")).to_have_count(0)
    row(form, 1).focus()
    press(nb, *keys)
    assert repr(verdicts(submit(nb))) == repr(members)


def test_key_held_down_decides_one_row(nb):
    form = show(nb, review_form(VERDICTS), calls(3))
    row(form, 1).focus()
    for _ in range(3):
        nb.page.keyboard.down("1")
    nb.page.keyboard.up("1")
    press(nb, "2", "2")
    assert verdicts(submit(nb)) == ["keep", "drop", "drop"]


def test_problems_lead_to_their_rows(nb):
    default = [{"id": f"r{n}", "verdict": "keep"} for n in range(1, 201) if n != 150]
    note = {"type": "string", "maxLength": 3}
    form = show(nb, review_form(VERDICTS, default=default, note=note), calls(200))
    expect(form.get_by_text("199 of 200 decided")).to_be_visible()

    def follow_the_problem():
        form.get_by_role("button", name="Submit").click()
        form.get_by_role("alert").get_by_role("link").click()

    row(form, 1).focus()
    press(nb, "End", "n", "l", "o", "n", "g", "Escape", "Home")
    follow_the_problem()
    expect(form.get_by_role("textbox", name="Note on Call 200")).to_be_focused()
    press(nb, "End", "Backspace")
    follow_the_problem()
    expect(row(form, 150)).to_be_focused()
    expect(row(form, 150)).to_be_in_viewport()
    press(nb, "2")
    given = submit(nb)
    assert given[149]["verdict"] == "drop" and given[199]["note"] == "lon"


def test_filter_and_a_verdict_for_the_rest_with_undo(nb):
    form = show(nb, review_form(VERDICTS, default=[{"id": "r2", "verdict": "drop"}]), calls(5))
    form.get_by_role("checkbox", name="Undecided only").check()
    expect(row(form, 2)).to_have_count(0)
    choice(form, 1, "drop").click()
    expect(row(form, 3)).to_be_focused()
    form.get_by_role("button", name="Mark the remaining as drop").click()
    expect(form.get_by_text("5 of 5 decided")).to_be_visible()
    form.get_by_role("button", name="Undo").click()
    expect(form.get_by_text("2 of 5 decided")).to_be_visible()
    form.get_by_role("button", name="Mark the remaining as keep").click()
    assert verdicts(submit(nb)) == ["drop", "drop", "keep", "keep", "keep"]


def test_optional_review_may_stay_unanswered(nb):
    form = show(nb, review_form(VERDICTS, required=False), calls(2))
    choice(form, 1, "keep").click()
    form.get_by_role("button", name="Submit").click()
    expect(form.get_by_role("alert")).to_be_visible()
    form.get_by_role("button", name="Clear").click()
    assert submit(nb) is None


def test_undo_brings_back_the_verdicts_and_notes_of_a_cleared_review(nb):
    form = show(nb, review_form(VERDICTS, required=False), calls(1))
    choice(form, 1, "drop").click()
    form.get_by_role("button", name="Add a note").click()
    nb.page.keyboard.type("junk")
    form.get_by_role("button", name="Clear").click()
    expect(form.get_by_text("0 of 1 decided")).to_be_visible()
    form.get_by_role("button", name="Undo").click()
    assert submit(nb) == [{"id": "r1", "verdict": "drop", "note": "junk"}]


def test_many_rows_cost_no_more_elements_and_no_more_comms(nb):
    comms = "return Object.keys((await k.requestCommInfo({})).content.comms).length"
    show(nb, review_form(VERDICTS, usual="keep"), calls(2))
    few = nb.js(comms)
    submit(nb)

    rows = [entry | {"body": "word " * (n % 7 * 20)} for n, entry in enumerate(calls(20_000))]
    form = show(nb, review_form(VERDICTS, usual="keep"), rows)
    assert nb.js(comms) == few
    assert form.bounding_box()["height"] < 800
    row(form, 1).focus()
    form.get_by_role("list").evaluate("list => list.scrollTop = list.scrollHeight")
    expect(row(form, 20_000)).to_be_in_viewport(ratio=0.9)
    expect(row(form, 1)).to_be_focused()
    press(nb, "2")
    expect(row(form, 2)).to_be_in_viewport(ratio=0.9)
    press(nb, "End", "2")
    assert form.get_by_role("listitem").count() < 30
    given = verdicts(submit(nb))
    assert given == ["drop", *["keep"] * 19_998, "drop"]


def test_content_stays_text_in_the_form_and_the_receipt(nb):
    rows = [{"id": text, "title": text, "body": text, "meta": text} for text in AWKWARD]
    form = show(nb, review_form(AWKWARD), rows)
    for text in AWKWARD:
        entry = form.get_by_role("listitem", name=f"{text}, ")
        expect(entry.get_by_text(text, exact=True)).to_have_count(4)
        entry.get_by_role("radio", name=text).click()
    expect(form.locator("img, style")).to_have_count(0)
    assert submit(nb) == [{"id": text, "verdict": text} for text in AWKWARD]
    for text in AWKWARD:
        expect(nb.panel.locator(".askforms-receipt")).to_contain_text(f"{text}: {text}")


@pytest.mark.parametrize("key", ["u", "Control+z"])
def test_a_verdict_for_the_rest_is_undone_from_anywhere_and_notes_stay(nb, key):
    form = show(nb, review_form(VERDICTS), calls(3))
    row(form, 1).get_by_role("button", name="Add a note").click()
    nb.page.keyboard.type("Refund 1500")
    places = [form.get_by_role("button", name="Undo"), form.get_by_label("Undecided only")]
    for place in places + ([] if key == "u" else [form.get_by_role("textbox")]):
        form.get_by_role("button", name="Mark the remaining as drop").click()
        place.press(key)
        expect(form.get_by_text("0 of 3 decided")).to_be_visible()
    form.get_by_role("button", name="Mark the remaining as keep").click()
    assert submit(nb)[0] == {"id": "r1", "verdict": "keep", "note": "Refund 1500"}


def test_a_double_click_on_the_bottom_row_decides_it_alone(nb):
    form = show(nb, review_form(VERDICTS), calls(30))
    row(form, 15).evaluate("row => row.scrollIntoView({block: 'end'})")
    choice(form, 15, "drop").dblclick(delay=60)
    expect(row(form, 16)).to_be_focused()
    form.get_by_role("button", name="Mark the remaining as keep").dblclick()
    assert verdicts(submit(nb)) == ["keep"] * 14 + ["drop"] + ["keep"] * 15


def test_a_note_goes_on_after_a_composed_word(nb):
    form = show(nb, review_form(VERDICTS, usual="keep"), calls(2))
    row(form, 1).get_by_role("button", name="Add a note").click()
    compose(nb.page, "雨")
    press(nb, "2")
    given = submit(nb)
    assert (given[0]["note"], verdicts(given)) == ("雨2", ["keep", "keep"])
