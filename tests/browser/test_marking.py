"""Spans and boxes, by mouse, keys and touch."""

import pytest
from playwright.sync_api import expect

from support.marking import drag, edges, middle, on_picture, show, submit, swipe
from support.photos import photo, red_in
from support.row_pages import press

TEXT = "👩‍👩‍👧 Zoe\u0308 met\u200b Ada\r\nat the Port of Bergen 😀 on Monday.\r\nThen they left."
SPANS = f"ui.spans('marks', {TEXT!r}, labels=['person', 'place'], default=%r)"
SIZE = (2400, 3200)
CAT = {"x": 200.125, "y": 2000.0, "width": 800.5, "height": 600.25, "label": "cat"}
DOG = {"x": -3.5, "y": 0.1 + 0.2, "width": 300.0, "height": 200, "label": "dog"}
BOXES = f"ui.boxes('marks', 'photo.jpg', labels=['cat', 'dog'], default={[CAT, DOG]})"


def span(words, label):
    start = TEXT.index(words)
    return {"start": start, "end": start + len(words), "label": label, "text": words}


def box(x, y, width, height, label, within):
    return pytest.approx(dict(zip(CAT, (x, y, width, height, label), strict=True)), abs=within)


def rows(form):
    return form.get_by_role("list", name="Marks").get_by_role("listitem")


def show_photo(nb):
    (nb.folder / "photo.jpg").write_bytes(photo(SIZE, (1200, 400, 800, 1000), orientation=6))
    return show(nb, BOXES)


def test_spans_by_mouse(nb):
    form, text = show(nb, SPANS % [span("Then", "person"), span("Port of", "person")])
    page = nb.page
    drag(page, *edges(text, "Ada\nat"))
    form.get_by_role("radio", name="place").check()
    drag(page, *reversed(edges(text, " Bergen ")))
    page.mouse.dblclick(*edges(text, "nd")[0])
    expect(rows(form)).to_have_count(5)

    page.mouse.click(*edges(text, "rt")[0])
    form.get_by_role("radio", name="place").click()
    drag(page, middle(text.locator("[data-edge='1']")), edges(text, "Bergen")[1])
    page.mouse.click(*middle(text.locator("[data-name='person']").last))
    press(nb, "Delete")
    form.get_by_role("button", name="Delete place: Monday").click()
    form.get_by_role("button", name="Undo").click()
    assert nb.violations(form) == []
    assert submit(nb) == [
        span("Ada\r\nat", "person"),
        span("Port of Bergen", "place"),
        span("Bergen", "place"),
        span("Monday", "place"),
    ]
    assert nb.errors == []


def test_spans_by_keyboard(nb):
    form, text = show(nb, SPANS % [span("left", "place")])
    text.focus()
    press(nb, "Shift+ArrowRight", "Enter", "ArrowRight", *["Shift+ArrowRight"] * 3, "2")
    press(nb, "ArrowDown", "Home", "Control+ArrowRight", "Enter")
    press(nb, "Enter", "Control+Shift+ArrowRight", "1", "Escape")
    press(nb, "Control+End", "Control+Shift+ArrowLeft", "Enter", "Control+z", "Control+Shift+z")
    expect(rows(form)).to_have_count(5)
    press(nb, "Tab", "End", "Delete")
    form.get_by_role("textbox", name="Start").press("ArrowUp")
    assert submit(nb) == [
        span("👩‍👩‍👧", "person"),
        span("Zoe\u0308", "place"),
        span("at the", "person"),
        span("eft", "place"),
    ]


def test_a_long_text_keeps_its_offsets_across_blocks(nb):
    text = "''.join(f'😀 line {n}.\\r\\n' for n in range(8000))"
    form, _ = show(nb, f"ui.spans('marks', text := {text}, default=[{{'text': 'line 7990'}}])")
    rows(form).get_by_role("button").first.click()
    expect(form.locator("mark")).to_be_in_viewport()
    drag(nb.page, *edges(form.get_by_role("application"), "7991.\n😀 line"))
    found = submit(nb)
    assert [one["text"] for one in found] == ["line 7990", "7991.\r\n😀 line"]
    assert nb.evaluate("text.index('7991')") == str(found[1]["start"])


def test_boxes_on_a_turned_photo_at_any_zoom(nb):
    form, picture = show_photo(nb)
    page = nb.page
    (width, height), red = red_in(form.get_by_role("img").screenshot())
    seen = [red[0] / width, red[1] / height, red[2] / width, red[3] / height]
    assert seen == pytest.approx([1 / 2, 1 / 8, 5 / 6, 7 / 16], abs=0.01)
    drag(page, *on_picture(form, SIZE, (2000, 1400), (1200, 400)))
    drag(page, *on_picture(form, SIZE, (600, 2300), (900, 2300)))
    press(nb, "Escape", "2")

    form.evaluate("form => form.getRootNode().host.style.scale = 0.8")
    page.mouse.move(*on_picture(form, SIZE, (2200, 1800))[0])
    page.keyboard.down("Control")
    for _ in range(6):
        page.mouse.wheel(0, -100)
    page.keyboard.up("Control")
    expect(picture.locator("img").last).to_have_js_property("naturalWidth", SIZE[0])
    drag(page, *on_picture(form, SIZE, (2180, 1780), (2230, 1820)))
    page.mouse.click(*on_picture(form, SIZE, (2200, 1800))[0])
    drag(page, *on_picture(form, SIZE, (2230, 1820), (2250, 1850)))
    assert nb.violations(form) == []

    cat, dog, drawn, small = submit(nb)
    assert repr(dog) == repr(DOG)
    assert cat == CAT | {"x": pytest.approx(500, abs=7)}
    assert drawn == box(1200, 400, 800, 1000, "cat", within=7)
    assert small == box(2180, 1780, 70, 70, "dog", within=1)
    assert nb.errors == []


def test_boxes_by_keyboard(nb):
    form, picture = show_photo(nb)
    picture.focus()
    press(nb, "Enter", "Control+ArrowRight", "Control+Shift+ArrowDown", "2")
    press(nb, "Tab", "Home", "Delete", "1", "ArrowDown", "Enter", "ArrowLeft", "Control+z")
    form.get_by_role("textbox", name="Width").fill("9999")
    press(nb, "Enter")
    expect(form.get_by_role("textbox", name="Width")).to_have_value("1439")
    assert submit(nb) == [DOG | {"label": "cat"}, box(961, 1280, 1439, 641, "dog", within=0)]


def test_each_entry_of_a_repeat_has_marks_of_its_own(nb):
    inner = SPANS % [span("Then", "person")]
    nb.start(
        f"from askforms import ask, ui\nanswer = ask([ui.repeat('marks', [{inner}], min_items=2)])"
    )
    first, second = (nb.form().get_by_role("application").nth(n) for n in (0, 1))
    second.press("Control+Shift+ArrowRight")
    press(nb, "2")
    first.press("Enter")
    press(nb, "Control+z", "Control+End", "Control+ArrowLeft", "Enter")
    assert submit(nb) == [
        {"marks": [span("Then", "person"), span("left", "person")]},
        {"marks": [span("👩‍👩‍👧 Zoe\u0308", "place"), span("Then", "person")]},
    ]


def test_by_touch_on_a_phone_and_across_a_reload(lab):
    context = lab.new_context(has_touch=True, device_scale_factor=2)
    with context, lab.notebook([""], context=context) as nb:
        page, narrow = nb.page, "form => form.getRootNode().host.style.width = '360px'"
        form, text = show(nb, SPANS % [span("Then", "place")])
        form.evaluate(narrow)
        swipe(page, edges(text, "he Po"))
        expect(rows(form).first).to_contain_text("person the Port")
        page.touchscreen.tap(*edges(text, "ort")[0])
        form.get_by_role("radio", name="place").tap()
        swipe(page, (middle(text.locator("[data-edge='0']")), edges(text, "Port")[0]))
        expect(rows(form).first).to_contain_text("place Port")
        nb.save()
        page.reload()
        nb.until("true")
        expect(rows(nb.form())).to_have_count(2)
        assert submit(nb) == [span("Port", "place"), span("Then", "place")]

        form, _ = show_photo(nb)
        form.evaluate(narrow)
        swipe(page, *(on_picture(form, SIZE, (1600, y), (1600, 2 * y - 900)) for y in (600, 1200)))
        assert form.get_by_role("img").first.bounding_box()["width"] > 500
        swipe(page, on_picture(form, SIZE, (1400, 700), (1800, 1100)))
        assert submit(nb) == [CAT, DOG, box(1400, 700, 400, 400, "cat", within=5)]
