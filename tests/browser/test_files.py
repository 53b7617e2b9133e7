import struct

import pytest
from playwright.sync_api import expect

from askforms import examples
from support.showing import bound_to_file, png, show, show_example, submit, wait_for_files

RECORD = """async () => {
  const canvas = document.createElement('canvas'), pen = canvas.getContext('2d');
  const recorder = new MediaRecorder(canvas.captureStream(), {mimeType: 'video/webm'}), parts = [];
  recorder.ondataavailable = ({data}) => parts.push(data);
  recorder.start(100);
  for (let frame = 0; parts.filter(part => part.size > 50).length < 5; frame++) {
    pen.fillStyle = `hsl(${frame * 9} 70% 50%)`;
    pen.fillRect(0, 0, 300, 150);
    await new Promise(requestAnimationFrame);
  }
  await new Promise(stopped => { recorder.onstop = stopped; recorder.stop() });
  return [...new Uint8Array(await new Blob(parts).arrayBuffer())];
}"""


@pytest.fixture
def large_video(nb):
    """A real clip, with 100 MB of padding before its frames, so that it plays only when whole."""
    clip = bytes(nb.page.evaluate(RECORD))
    frames, size = clip.index(bytes.fromhex("1f43b675")), 100 * 10**6
    void = b"\xec" + struct.pack(">Q", 1 << 56 | size) + bytes(size)
    path = nb.folder / "large.webm"
    path.write_bytes(clip[:frames] + void + clip[frames:])
    yield path.name
    path.unlink()


def test_100_mb_video_plays_while_the_cell_waits(nb, large_video):
    video = show(nb, "media", {"sound": large_video}).locator("video")
    expect(video).to_have_js_property("readyState", 4, timeout=120_000)
    assert video.evaluate("video => video.paused && video.currentTime === 0")
    assert video.evaluate("""video => new Promise((played, failed) => {
        video.onended = () => played(video.getVideoPlaybackQuality().totalVideoFrames > 1);
        video.muted = true;
        video.play().catch(failed)})""")
    assert nb.errors == []


def test_submit_does_not_wait_for_a_transfer(nb, large_video):
    nb.js("""p.chunks = 0;
        const count = (_, {msg}) => {
          if (msg.content.data?.content?.kind !== 'file' || ++p.chunks !== 10) return;
          p.node.querySelector('.askforms').shadowRoot.querySelector('form').requestSubmit();
        };
        k.anyMessage.connect(count);
        p.stopCounting = () => k.anyMessage.disconnect(count)""")
    form = examples.definition("media")
    nb.start(f"import askforms; answer = askforms.ask({form}, {{'sound': {large_video!r}}})")
    nb.wait_done()
    assert 10 <= nb.js("p.stopCounting(); return p.chunks") < 30
    assert nb.evaluate("dict(answer)") == "{}"


def test_what_is_seen_cannot_change_and_is_released_with_the_form(nb):
    form = examples.definition("image")
    tabs = [{"label": "Front", "children": []}, {"label": "Back", "children": form["layout"]}]
    form["layout"] = [{"widget": "tabs", "tabs": tabs}]
    (nb.folder / "chart.png").write_bytes(png(111))
    form = show(nb, form, {"chart": "chart.png"})
    (nb.folder / "chart.png").write_bytes(png(222))
    expect(form.locator("img")).to_have_count(0)

    form.get_by_role("tab", name="Back").click()
    expect(form.locator("img")).to_have_js_property("naturalWidth", 111)
    address = form.locator("img").get_attribute("src")
    alive = "address => fetch(address).then(() => true, () => false)"
    assert nb.page.evaluate(alive, address)
    submit(nb, form)
    for _ in range(100):
        if not nb.page.evaluate(alive, address):
            break
        nb.page.evaluate("new Promise(requestAnimationFrame)")
    assert not nb.page.evaluate(alive, address)


def test_download_gives_the_exact_bytes_by_mouse_and_keyboard(nb):
    contents = {f"résumé {n}.txt": f"é {n}\r\n".encode("utf-16") for n in range(60)}
    for name, content in contents.items():
        (nb.folder / name).write_bytes(content)
    form = show(nb, "file-list", {"outputs": [{"file": name} for name in contents]})

    def assert_saves(name, act):
        with nb.page.expect_download() as download:
            act()
        assert download.value.suggested_filename == name
        assert download.value.path().read_bytes() == contents[name]

    for _ in range(2):
        assert_saves("résumé 1.txt", form.get_by_role("button", name="résumé 1.txt").click)
    nb.page.keyboard.press("End")
    expect(form.get_by_role("button", name="résumé 59.txt")).to_be_focused()
    assert_saves("résumé 59.txt", lambda: nb.page.keyboard.press("Enter"))
    nb.page.keyboard.press("Tab")
    expect(form.get_by_role("button", name="Submit")).to_be_focused()


def test_compare_divider_follows_mouse_and_keyboard(nb):
    form = show_example(nb, "compare")
    slider, before = form.get_by_role("slider"), form.get_by_role("img", name="Raw sonar")
    expect(slider).to_have_value("50")
    slider.click(position={"x": slider.bounding_box()["width"] / 4, "y": 20})
    expect(before).to_have_css("clip-path", "inset(0px 75% 0px 0px)")
    nb.page.keyboard.press("ArrowRight")
    expect(before).to_have_css("clip-path", "inset(0px 74% 0px 0px)")


@pytest.mark.parametrize(
    ("name", "content", "why"),
    [
        ("image", b"words", "This file is not an image: it holds text/plain."),
        ("image", png(10)[:20], "This image is damaged"),
        ("image", b"<svg><g></svg>", "This SVG is not well formed"),
        ("media", b"OggS" + bytes(100), "This file is damaged"),
        ("code", png(10), "This file is not text: it holds image/png."),
    ],
    ids=["wrong type", "damaged image", "damaged svg", "damaged audio", "binary as text"],
)
def test_file_that_cannot_be_shown_says_why(nb, name, content, why):
    (nb.folder / "odd.bin").write_bytes(content)
    form = show(nb, bound_to_file(name), {"file": "odd.bin"})
    expect(form).to_contain_text(why)
    expect(form.get_by_role("button", name="Download odd.bin")).to_be_visible()


def test_files_of_a_preview_are_neutral_tiles(nb):
    nb.start(f"import askforms; askforms.Form({examples.definition('compare')})")
    tiles = nb.form().locator(".placeholder")
    expect(tiles).to_have_text(["pngharbour-raw.png", "pngharbour-denoised.png"])
    assert nb.errors == []


def test_logs_other_encodings_and_any_download_are_shown(nb):
    (nb.folder / "empty.txt").touch()
    (nb.folder / "budget.xlsx").write_bytes(b"PK\x03\x04\0")
    nb.start("""from askforms import ask, ui
ask([
    ui.code(b"\\x1b[31mFAILED\\x1b[0m 1\\b"),
    ui.code(("Łódź\\n" * 20_000).encode("utf-32")),
    ui.markdown("Café".encode("cp1252")),
    ui.file_list(["empty.txt", "budget.xlsx"]),
])""")
    form = nb.form()
    expect(form.locator("code").first).to_have_text("FAILED 1‹U+0008›")
    expect(form.locator(".tok-deleted")).to_have_text("FAILED")
    wait_for_files(form)
    expect(form.locator("code").nth(1)).to_have_text("Łódź")
    expect(form.locator(".notice")).to_contain_text("read as Windows-1252")
    for name, content in {"empty.txt": b"", "budget.xlsx": b"PK\x03\x04\0"}.items():
        with nb.page.expect_download() as download:
            form.get_by_role("button", name=f"Download {name}").click()
        assert download.value.path().read_bytes() == content
    assert nb.violations(form) == []
