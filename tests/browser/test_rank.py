from playwright.sync_api import expect

from support.row_forms import rows_form
from support.row_pages import answer, calls, press, show, submit, tab_to


def row(form, number):
    return form.get_by_role("listitem", name=f"Call {number}", exact=True)


def drag(nb, source, target, below=0):
    """Press on one row and move to another, without letting go."""
    source.hover()
    box = target.bounding_box()
    nb.page.mouse.down()
    nb.page.mouse.move(box["x"] + 200, box["y"] + box["height"] / 2 + below, steps=4)


def test_by_dragging_and_buttons(nb):
    form = show(nb, rows_form("rank", default=["r2"]), calls(4))
    drag(nb, row(form, 2), row(form, 3))
    nb.page.mouse.up()
    expect(nb.panel.get_by_role("status").filter(has_text="Call 2, 3 of 4")).to_be_attached()
    up = row(form, 4).get_by_role("button", name="Move up")
    up.click()
    expect(up).to_be_focused()
    assert submit(nb) == ["r1", "r3", "r4", "r2"]


def test_by_keyboard_alone(nb):
    form = show(nb, rows_form("rank"), calls(4))
    tab_to(nb, row(form, 1))
    press(nb, "Alt+ArrowUp", "Alt+ArrowDown", "Alt+ArrowDown")
    expect(row(form, 1)).to_be_focused()
    press(nb, "ArrowDown", "Alt+Home", "Tab", "Tab", "Enter", "Control+Enter")
    assert answer(nb) == ["r2", "r4", "r3", "r1"]


def test_long_list_takes_a_typed_position_and_escape_ends_a_drag(nb):
    form = show(nb, rows_form("rank"), calls(2000))
    drag(nb, row(form, 1), form.get_by_role("list"), below=260)
    expect(row(form, 3)).to_have_count(0)  # the list has scrolled on
    press(nb, "Escape")
    nb.page.mouse.up()
    press(nb, "Home")
    row(form, 2).get_by_role("textbox").fill("1500")
    press(nb, "Enter")
    expect(row(form, 2)).to_be_focused()
    expect(row(form, 2)).to_be_in_viewport()
    order = [f"r{n}" for n in (1, *range(3, 1501), 2, *range(1501, 2001))]
    assert submit(nb) == order


def test_optional_ranking_is_unanswered_until_it_is_used(nb):
    show(nb, rows_form("rank", required=False), calls(2))
    assert submit(nb) is None
    form = show(nb, rows_form("rank", required=False), calls(2))
    form.get_by_role("button", name="Use this order").click()
    assert submit(nb) == ["r1", "r2"]


def test_a_double_click_on_an_arrow_moves_one_row_one_place(nb):
    form = show(nb, rows_form("rank"), calls(4))
    row(form, 3).get_by_role("button", name="Move up").dblclick(delay=60)
    assert submit(nb) == ["r1", "r3", "r2", "r4"]


def test_positions_follow_a_drag_and_the_focus_goes_to_the_box_that_is_clicked(nb):
    form = show(nb, rows_form("rank"), calls(12))
    boxes = {number: row(form, number).get_by_role("textbox") for number in range(1, 7)}
    drag(nb, row(form, 1), row(form, 3))
    for number, position in [(1, "3"), (2, "1"), (3, "2"), (4, "4")]:
        expect(boxes[number]).to_have_value(position)
    nb.page.mouse.up()
    boxes[2].fill("6")
    boxes[5].click()
    expect(boxes[5]).to_be_focused()
    expect(boxes[5]).to_have_value("4")
    press(nb, "1", "Enter")
    assert submit(nb)[:6] == ["r5", "r3", "r1", "r4", "r6", "r2"]
