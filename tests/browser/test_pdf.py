import pytest
from PIL import Image
from playwright.sync_api import expect

from support.pdfs import colour_at, document
from support.showing import show, submit

JAPANESE = (
    "/Font<</F<</Type/Font/Subtype/Type0/BaseFont/HeiseiMin-W3/Encoding/90ms-RKSJ-H"
    "/DescendantFonts[<</Type/Font/Subtype/CIDFontType0/BaseFont/HeiseiMin-W3"
    "/CIDSystemInfo<</Registry(Adobe)/Ordering(Japan1)/Supplement 2>>"
    "/FontDescriptor<</Type/FontDescriptor/FontName/HeiseiMin-W3/Flags 6>>>>]>>>>"
)
LOCK = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O({'o' * 32})/U({'u' * 32})>>/ID[(a)(a)]"


def words(text):
    return f"BT /F 12 Tf 20 50 Td {text} Tj ET"


def show_pdf(nb, content):
    (nb.folder / "paper.pdf").write_bytes(content)
    return show(nb, "pdf", {"report": "paper.pdf"})


def test_a_long_document_scrolls_and_zooms_by_keyboard_and_runs_no_script(nb):
    pages = [words(f"(Sheet {number})") for number in range(1, 1001)]
    script = "/OpenAction<</S/JavaScript/JS(app.alert(1))>>"
    requests = []
    nb.page.context.on("request", listener := lambda request: requests.append(request.url))
    form = show_pdf(nb, document(*pages, catalog=script))
    viewer = form.get_by_role("document", name="paper.pdf")
    first = viewer.get_by_text("Sheet 1", exact=True)
    first.dblclick(position={"x": 10, "y": 10})
    assert nb.page.evaluate("String(getSelection())").strip() == "Sheet"
    text, sheet = first.bounding_box(), viewer.locator("canvas").first.bounding_box()
    assert (text["x"] - sheet["x"]) / sheet["width"] == pytest.approx(0.1, abs=0.01)
    assert text["height"] / sheet["height"] == pytest.approx(0.12, abs=0.01)

    viewer.press("End")
    expect(viewer.get_by_text("Sheet 1000")).to_be_in_viewport()
    expect(form).to_contain_text("Page 1,000 of 1,000")
    assert viewer.locator("canvas").count() < 8
    form.get_by_role("button", name="Zoom in").press("Enter")
    last = viewer.get_by_role("group", name="Page 1,000").locator("canvas")
    expect(last).to_have_js_property("width", int(sheet["width"] * 1.5))
    expect(form).to_contain_text("Page 1,000 of 1,000")
    assert (submit(nb, form), nb.errors) == ({}, [])
    nb.page.context.remove_listener("request", listener)
    assert [url for url in requests if nb.lab.url not in url or "pdf" in url] == []


def test_scans_and_fonts_that_are_not_embedded_get_their_parts_from_the_kernel(nb):
    # Pillow writes these as JPEG 2000 and as a fax, each of which has a decoder of its own.
    Image.new("RGBA", (64, 32), "red").save(nb.folder / "photo.pdf")
    Image.new("1", (64, 32), 0).save(nb.folder / "fax.pdf")
    assert b"JPXDecode" in (nb.folder / "photo.pdf").read_bytes()
    assert b"CCITTFax" in (nb.folder / "fax.pdf").read_bytes()
    japanese = document(words(f"<{'日本語'.encode('shift_jis').hex()}>"), resources=JAPANESE)
    (nb.folder / "text.pdf").write_bytes(japanese)
    (nb.folder / "locked.pdf").write_bytes(document("", trailer=LOCK))
    (nb.folder / "torn.pdf").write_bytes(document("")[:30])
    nb.start("""from askforms import ask, ui
ask([ui.pdf(f"{name}.pdf") for name in ("photo", "fax", "text", "locked", "torn")])""")
    frames = nb.form().locator(".frame")
    for at, colour in enumerate([[255, 0, 0], [0, 0, 0]]):
        frames.nth(at).scroll_into_view_if_needed()
        assert colour_at(frames.nth(at).locator("canvas"), 0.5, 0.5) == colour
    for at, text in enumerate(["日本語", "needs a password", "This PDF is damaged."], 2):
        frames.nth(at).scroll_into_view_if_needed()
        expect(frames.nth(at)).to_contain_text(text)
        expect(frames.nth(at).get_by_role("button", name="Download")).to_be_visible()
