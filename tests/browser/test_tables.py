import pytest
from playwright.sync_api import expect

from support.row_forms import AWKWARD, TEXT, rows_form, table_form
from support.row_pages import answer, calls, press, show, submit, tab_to


def tick(form, number, role="checkbox"):
    return form.get_by_role(role, name=f"Call {number}", exact=True)


def column(form, number):
    return form.locator(f"tbody td:nth-child({number})")


def test_search_picks_the_right_row_among_sixty_columns(nb):
    rows = [row | {f"c{n}": f"{row['id']}-{n}" for n in range(58)} for row in calls(3)]
    form = show(nb, rows_form("table-select", TEXT), rows)
    form.get_by_role("searchbox").fill("r3-57")
    expect(form.get_by_role("radio")).to_have_count(1)
    form.get_by_role("cell", name="r3-57").click()
    expect(form.get_by_role("radio")).to_be_in_viewport()
    expect(form.get_by_role("cell", name="r3-0")).not_to_be_in_viewport()
    assert submit(nb) == "r3"


def test_edge_is_shaded_only_while_more_columns_lie_beyond_it(nb):
    def wait_for_shade(grid, opacity):
        nb.page.wait_for_function(
            "([grid, opacity]) => getComputedStyle(grid, '::after').opacity === opacity",
            arg=[grid.element_handle(), opacity],
        )

    rows = [row | {f"c{n}": n for n in range(30)} for row in calls(3)]
    grid = show(nb, rows_form("table-select", TEXT), rows).locator(".grid")
    wait_for_shade(grid, "1")
    grid.locator(".sheet-rows").evaluate("rows => rows.scrollTo(rows.scrollWidth, 0)")
    wait_for_shade(grid, "0")
    grid.locator(".sheet-rows").evaluate("rows => rows.scrollTo(0, 0)")
    wait_for_shade(grid, "1")
    grid.evaluate("grid => grid.style.width = '9000px'")
    wait_for_shade(grid, "0")


def test_heading_with_the_keyboards_focus_is_wholly_in_view(nb):
    rows = [row | {f"c{n}": n for n in range(4)} for row in calls(3)]
    form = show(nb, rows_form("table-select", TEXT), rows)
    form.evaluate("form => form.getRootNode().host.style.width = '360px'")
    headings = form.locator("th button").all()
    tab_to(nb, headings[0])
    for key, following in [("ArrowRight", headings[1:]), ("ArrowLeft", headings[-2::-1])]:
        for heading in following:
            nb.page.keyboard.press(key)
            expect(heading).to_be_focused()
            expect(heading).to_be_in_viewport(ratio=0.99)
            pick = form.locator("th.grid-pick").bounding_box()
            assert heading.bounding_box()["x"] >= pick["x"] + pick["width"] - 1


def test_searching_and_sorting_keep_the_selection(nb):
    form = show(nb, rows_form("table-select"), calls(5))
    tick(form, 1).click()
    form.get_by_role("searchbox").fill("call 3")
    expect(form.get_by_text("1 selected (1 not shown)")).to_be_visible()
    form.get_by_role("cell", name="r3").click()
    form.get_by_role("searchbox").fill("")
    form.get_by_role("button", name="title").dblclick()
    expect(column(form, 2)).to_have_text(["r5", "r4", "r3", "r2", "r1"])
    column(form, 2).first.click()
    assert submit(nb) == ["r1", "r3", "r5"]


def test_select_all_takes_what_is_shown_though_it_is_not_drawn(nb):
    form = show(nb, rows_form("table-select", default=["r2"]), calls(20_000))
    form.get_by_role("searchbox").fill("99")
    form.get_by_role("checkbox", name="Select all shown").check()
    assert form.get_by_role("row").count() < 40
    assert submit(nb) == ["r2", *(f"r{n}" for n in range(20_001) if "99" in str(n))]


def test_shift_click_picks_a_range(nb):
    form = show(nb, rows_form("table-select"), calls(5))
    tick(form, 4).click()
    tick(form, 2).click(modifiers=["Shift"])
    assert submit(nb) == ["r2", "r3", "r4"]


def test_several_by_keyboard_alone(nb):
    form = show(nb, rows_form("table-select"), calls(300))
    tab_to(nb, tick(form, 1))
    press(nb, "ArrowDown", "Space", "End", "Space")
    expect(tick(form, 300)).to_be_in_viewport()
    press(nb, "Control+Enter")
    assert answer(nb) == ["r2", "r300"]


def test_one_by_keyboard_alone(nb):
    form = show(nb, rows_form("table-select", TEXT), calls(3))
    tab_to(nb, tick(form, 1, "radio"))
    press(nb, "Space", "ArrowDown", "ArrowRight", "Control+Enter")
    assert answer(nb) == "r2"


def test_optional_choice_can_be_cleared(nb):
    form = show(nb, rows_form("table-select", TEXT, required=False, default="r2"), calls(3))
    expect(tick(form, 2, "radio")).to_be_checked()
    form.get_by_role("button", name="Clear").click()
    assert submit(nb) is None


def test_cells_are_exact_text_and_sort_by_value(nb):
    numbers = [2**64 + 1, 0.1 + 0.2, 2**64, -1e-7]
    rows = [{"n": n, "text": text} for n, text in zip(numbers, AWKWARD, strict=True)]
    columns = [{"key": "n", "format": "delta", "unit": " ms"}, {"key": "text", "format": "pill"}]
    form = show(nb, table_form(columns=columns), rows)
    expect(column(form, 2)).to_have_text(AWKWARD)
    form.get_by_role("button", name="n", exact=True).click()
    exact = ["-1e-7", "+0.3", "+18446744073709551616", "+18446744073709551617"]
    expect(column(form, 1)).to_have_text([f"{text} ms" for text in exact])
    expect(column(form, 1).nth(1)).to_have_attribute("title", "Exactly 0.30000000000000004")
    submit(nb)


def test_csv_file_sorts_by_its_own_notation(nb):
    text = 'Dock;Cost\r\n"Café\nSquare";1.200,5\r\nMill;99,25\r\nQuay;99,5\r\n'
    (nb.folder / "docks.csv").write_bytes(text.encode("utf-16"))
    form = show(nb, table_form({"type": "file"}), "docks.csv")
    form.get_by_role("button", name="Cost").click()
    expect(form.get_by_role("cell")).to_have_text(
        ["Mill", "99,25", "Quay", "99,5", "Café Square", "1.200,5"]
    )
    submit(nb)


def test_long_table_in_a_tab_that_was_not_in_front_scrolls_to_its_end(nb):
    form = table_form()
    tabs = [{"label": "Empty", "children": []}, {"label": "All", "children": form["layout"]}]
    form = show(nb, form | {"layout": [{"widget": "tabs", "tabs": tabs}]}, calls(5000))
    form.get_by_role("tab", name="All").click()
    form.get_by_role("group", name="Calls").press("End")
    expect(form.get_by_role("cell", name="Call 5000")).to_be_in_viewport()
    submit(nb)


@pytest.mark.parametrize("untick", ["Select all shown", "Call 2"])
def test_a_range_never_starts_from_a_tick_that_has_gone(nb, untick):
    form = show(nb, rows_form("table-select"), calls(5))
    tick(form, 2).click()
    form.get_by_role("checkbox", name=untick).check()
    form.get_by_role("checkbox", name=untick).uncheck()
    tick(form, 5).click(modifiers=["Shift"])
    assert submit(nb) == ["r5"]


def test_enter_picks_a_row(nb):
    form = show(nb, rows_form("table-select"), calls(3))
    tick(form, 2).press("Enter")
    assert submit(nb) == ["r2"]


def test_any_cell_of_a_frame_can_be_sorted_and_searched(nb):
    nb.start("""
import math, pandas as pd
from askforms import choose
levels = ["low", "mid", "high"]
frame = pd.DataFrame({
    "took": pd.to_timedelta(["10D", "9h", "2D"]),
    "gain": [3.0, math.inf, -math.inf],
    "risk": pd.Categorical(["mid", "high", "low"], levels, ordered=True),
    "tags": [["roof"], {"where": "cellar"}, None],
})
row = choose("Which run?", frame)""")
    form = nb.form()
    for heading, number, ascending in [
        ("took", 2, ["0 days 09:00:00", "2 days 00:00:00", "10 days 00:00:00"]),
        ("gain", 3, ["-inf", "3", "inf"]),
        ("risk", 4, ["low", "mid", "high"]),
    ]:
        form.get_by_role("button", name=heading).click()
        expect(column(form, number)).to_have_text(ascending)
    form.get_by_role("searchbox").fill("cellar")
    expect(column(form, 5)).to_have_text(['{"where": "cellar"}'])
    form.get_by_role("radio", name="0 days 09:00:00 · inf").click()
    form.get_by_role("button", name="Submit").click()
    nb.wait_done()
    assert nb.evaluate("int(row.name)") == "1"
