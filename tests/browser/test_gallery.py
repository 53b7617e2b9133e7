from PIL import Image
from playwright.sync_api import expect

from askforms import examples
from support.showing import png, show, submit


def gallery(nb, count=5, *, several=False, required=True, field=True, files=None, **schema):
    """Image number n is 100 + n pixels wide. Rows past `files` have none."""
    form = examples.definition("gallery")
    form["data"]["properties"]["fits"]["items"]["required"] = ["id"]
    if several:
        form["answer"]["properties"]["fit"] = {"type": "array", "items": {"type": "string"}}
    form["answer"]["properties"]["fit"] |= schema
    if not (required and field):
        del form["answer"]["required"]
    if not field:
        del form["layout"][0]["field"]
    rows = [{"id": f"id{n}", "caption": f"Photo {n}"} for n in range(count)]
    for n, row in enumerate(rows[:files]):
        row["file"] = f"{n}.png"
        (nb.folder / row["file"]).write_bytes(png(100 + n))
    return show(nb, form, {"fits": rows})


def press(nb, *keys):
    for key in keys:
        nb.page.keyboard.press(key)


def test_one_image_is_picked_by_a_click_on_it(nb):
    form = gallery(nb)
    expect(form.locator("img")).to_have_count(5)
    form.get_by_role("button", name="Submit").click()
    expect(form.get_by_role("radiogroup")).to_have_attribute("aria-invalid", "true")
    form.locator("img").nth(1).click()
    form.locator("img").nth(3).click()
    assert submit(nb, form) == {"fit": "id3"}


def test_one_image_is_picked_by_keyboard_and_no_key_reaches_the_notebook(nb):
    form = gallery(nb)
    form.get_by_role("radio").first.focus()
    press(nb, "b", "d", "d", "End", "ArrowLeft")
    expect(form.get_by_role("radio", name="Photo 3")).to_be_focused()
    press(nb, "Tab", "Tab")
    expect(form.get_by_role("button", name="Submit")).to_be_focused()
    press(nb, "Enter")
    nb.wait_done()
    assert nb.evaluate("dict(answer)") == "{'fit': 'id3'}"
    assert len(nb.cells()) == 1


def test_several_images_come_in_row_order_by_mouse_and_keyboard(nb):
    form = gallery(nb, several=True)
    for caption in ("Photo 4", "Photo 1", "Photo 2"):
        form.get_by_text(caption).click()
    press(nb, "ArrowLeft", "Space", "Home", "Space")
    expect(form).to_contain_text("3 of 5 picked")
    assert submit(nb, form) == {"fit": ["id0", "id2", "id4"]}


def test_default_is_in_view_and_is_returned_untouched(nb):
    form = gallery(nb, 300, files=0, default="id250")
    form.scroll_into_view_if_needed()
    expect(form.get_by_role("radio", name="Photo 250", checked=True)).to_be_in_viewport()
    assert submit(nb, form) == {"fit": "id250"}


def test_optional_choice_can_be_cleared(nb):
    form = gallery(nb, required=False)
    form.get_by_role("radio", name="Photo 2").check()
    form.get_by_role("button", name="Clear").click()
    expect(form.get_by_role("radio", checked=True)).to_have_count(0)
    assert submit(nb, form) == {}


def test_enlarged_images_are_browsed_and_picked(nb):
    form = gallery(nb)
    form.get_by_role("button", name="Enlarge Photo 1").click()
    dialog = form.get_by_role("dialog")
    dialog.get_by_role("button", name="Next").click()
    press(nb, "ArrowRight", "ArrowRight", "ArrowRight", "Control+Enter")
    dialog.get_by_role("button", name="Previous").click()
    expect(dialog.get_by_role("img", name="Photo 3")).to_have_js_property("naturalWidth", 103)
    expect(dialog).to_contain_text("4 of 5")
    assert nb.violations(dialog) == []
    expect(form.get_by_role("radio", checked=True)).to_have_count(0)
    dialog.get_by_role("button", name="Pick").click()
    press(nb, "Escape")
    expect(form.get_by_role("radio", name="Photo 3")).to_be_focused()
    assert submit(nb, form) == {"fit": "id3"}


def test_gallery_with_no_field_only_enlarges(nb):
    form = gallery(nb, field=False)
    expect(form.locator("input")).to_have_count(0)
    form.get_by_role("button", name="Enlarge Photo 0").focus()
    press(nb, "ArrowRight", "Enter")
    expect(form.get_by_role("dialog", name="Photo 1")).to_be_visible()
    assert nb.violations(form) == []


def test_500_photos_are_fetched_only_when_near(nb):
    nb.js("""p.fetched = new Set();
        k.anyMessage.connect((_, {msg}) => {
          const request = msg.content.data?.content;
          if (request?.kind === 'file') p.fetched.add(request.index);
        })""")
    form = gallery(nb, 500)
    expect(form.locator("img").first).to_have_js_property("naturalWidth", 100)
    form.get_by_role("radio").first.press("End")
    expect(form.locator(".tile:has(:checked) img")).to_have_js_property("naturalWidth", 599)
    assert 2 <= nb.js("return p.fetched.size") < 100
    assert submit(nb, form) == {"fit": "id499"}


def test_20000_tiles_draw_only_those_in_view(nb):
    form = gallery(nb, 20_000, several=True, files=3)
    form.get_by_role("checkbox").first.press("End")
    expect(form.get_by_role("checkbox", name="Photo 19999")).to_be_focused()
    press(nb, "Space")
    assert form.get_by_role("checkbox").count() < 100
    assert form.bounding_box()["height"] < 900
    assert submit(nb, form) == {"fit": ["id19999"]}


def test_the_arrows_of_an_enlarged_image_go_on_working_after_download(nb):
    form = gallery(nb)
    form.get_by_role("button", name="Enlarge Photo 0").dblclick()
    with nb.page.expect_download():
        form.get_by_role("dialog").get_by_role("button", name="Download").click()
    for number in (1, 2):
        press(nb, "ArrowRight")
        expect(form.get_by_role("dialog", name=f"Photo {number}")).to_be_visible()
    press(nb, "Escape", "Enter")
    assert submit(nb, form) == {"fit": "id2"}


def test_a_tile_is_a_thumbnail_and_the_original_comes_when_enlarged(nb):
    Image.new("RGB", (4000, 3000), "teal").save(nb.folder / "photo.jpg")
    Image.new("F", (500, 100), 0.5).save(nb.folder / "scan.tif")
    rows = [{"id": name, "file": name} for name in ("photo.jpg", "scan.tif")]
    form = show(nb, "gallery", {"fits": rows})
    for at, width in enumerate((4000, 500)):
        expect(form.locator(".tile img").nth(at)).to_have_js_property("naturalWidth", 440)
        form.get_by_role("button", name=f"Enlarge {rows[at]['id']}").click()
        dialog = form.get_by_role("dialog")
        expect(dialog.locator("img")).to_have_js_property("naturalWidth", width)
        with nb.page.expect_download() as download:
            dialog.get_by_role("button", name="Download").click()
        assert download.value.path().read_bytes() == (nb.folder / rows[at]["file"]).read_bytes()
        dialog.get_by_role("button", name="Close").click()
