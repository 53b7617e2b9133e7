"""What VS Code does differently, against a stand-in that support/vscode.py describes."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from support.notebook import violations
from support.pdfs import colour_at, document
from support.showing import png
from support.vscode import HEIGHT, THEMES, start_vscode

NAME = "print(ask([ui.text('name')]))"


@pytest.fixture(scope="module")
def editor(browser):
    with start_vscode(browser) as editor:
        editor.front.do("from askforms import AskWidget, ask, ui")
        yield editor


@pytest.fixture
def code(editor):
    yield editor
    if any(model.state.get("waiting") for model in editor.front.models.values()):
        editor.front.interrupt()
        editor.front.run("").finish()


def answer(code, form, text):
    form.get_by_label("Name").focus()
    code.page.keyboard.type(text)
    code.page.keyboard.press("Enter")
    return code.finish()


def test_a_receipt_takes_the_place_of_the_form_on_a_rerun(code):
    assert answer(code, code.run(NAME), "x") == "{'name': 'x'}"
    expect(code.frame.locator(".output > .askforms-receipt")).to_contain_text("Answered")
    expect(code.frame.locator(".askforms")).to_have_count(0)


@pytest.mark.parametrize(
    "source", [NAME, "widget = AskWidget([ui.text('name')]); display(widget); print(widget.wait())"]
)
def test_a_cleared_form_comes_back_with_what_was_typed(code, source):
    form = code.run(source)
    form.get_by_label("Name").fill("kept")
    if source == NAME:
        code.frame.evaluate("drawLate()")
    for _ in range(2):
        code.clear()
        expect(code.shown(code.frame.locator(".output").get_by_role("form"))).to_have_count(1)
    form.get_by_label("Name").press("Enter")
    assert code.finish() == "{'name': 'kept'}"
    expect(code.frame.locator(".output > .askforms-receipt")).to_have_count(1)


def test_all_that_opens_grows_or_takes_the_focus_can_be_seen(code):
    (code.front.folder / "wide.png").write_bytes(png(600, 100))
    form = code.run("""print(ask([
        ui.image("wide.png"), ui.code("line\\n" * 3000), ui.select("name", [*map(str, range(90))])
    ]))""")
    keys, lines = code.page.keyboard, code.shown(form.locator(".lines"))
    code.shown(form.get_by_role("button", name="Enlarge")).click()
    lightbox = code.shown(form.get_by_role("dialog"))
    code.until(lambda: code.is_in_view(lightbox))
    assert lightbox.bounding_box()["height"] > 0.9 * HEIGHT
    expect(lightbox.get_by_role("link", name="Open")).to_have_count(0)
    keys.press("Escape")

    form.get_by_role("button", name="Taller").press("Enter")
    code.until(lambda: lines.bounding_box()["height"] > 420)
    assert lines.bounding_box()["height"] < HEIGHT
    keys.press("Tab")
    code.until(lambda: code.is_in_view(lines))
    before = code.scroll()
    lines.hover()
    code.page.mouse.wheel(0, 100)
    code.until(lambda: lines.evaluate("box => box.scrollTop"))
    assert code.scroll() == before

    keys.press("Control+Enter")
    summary = code.shown(form.locator(".summary"))
    code.until(lambda: code.is_in_view(summary))
    form.get_by_role("combobox").press("ArrowDown")
    code.until(lambda: code.is_in_view(form.get_by_role("listbox")))
    form.get_by_role("option", name="5", exact=True).click()
    keys.press("Control+Enter")
    assert code.finish() == "{'name': '5'}"


def test_no_style_measures_by_the_window_unless_it_knows_of_frames():
    sources = Path(__file__).parents[2] / "js/src"
    pattern = re.compile(r"\d[dsl]?v(h|min|max)\b|position: ?fixed|innerHeight")
    found = {
        path.name
        for path in sources.rglob("*.*")
        if not path.is_relative_to(sources / "hosts/inbox")  # which cannot be framed
        and pattern.search(path.read_text(encoding="utf-8"))
    }
    never_in_a_frame = {"attention.tsx", "floating.tsx", "waiting.css"}
    knowing = {"screen.ts", "tokens.css", "vscode.ts", "combobox.tsx", "pictures.css", "painted.ts"}
    assert found - never_in_a_frame - knowing == set(), "See js/src/form/screen.ts."


def test_a_pdf_is_drawn_in_the_sandbox(code):
    (code.front.folder / "red.pdf").write_bytes(document("1 0 0 rg 0 0 200 100 re f"))
    form = code.run("ask([ui.pdf('red.pdf')])")
    assert colour_at(code.shown(form.locator("canvas")), 0.5, 0.5) == [255, 0, 0]


def test_the_form_follows_each_theme_as_it_changes(code):
    form = code.run("ask([ui.text('name', help='In full.'), ui.callout('Late.')])")
    for kind, colours in THEMES.items():
        code.theme(kind)
        rgb = {name: f"rgb{(*bytes.fromhex(value[1:]),)}" for name, value in colours.items()}
        expect(form).to_have_css("background-color", rgb["editor-background"])
        if "contrastBorder" in rgb:
            expect(form).to_have_css("border-color", rgb["contrastBorder"])
        for ground in code.frame.locator(".cell-output-ipywidget-background").all():
            expect(ground).to_have_css("background-color", "rgba(0, 0, 0, 0)")
        assert violations(code.frame, form) == [], kind


def test_the_editor_hears_its_own_keys_and_none_that_changes_a_cell(code):
    form, keys = code.run(NAME), code.page.keyboard
    code.frame.evaluate("keys.length = 0")
    for control in (form.get_by_label("Name"), form.get_by_role("button", name="Decline")):
        control.focus()
        for key in ("d", "d", "Delete", "Meta+Backspace", "Alt+ArrowUp", "Shift+Enter"):
            if key != "Shift+Enter" or control.get_attribute("type") == "text":
                keys.press(key)
        for key in ("Control+x", "Control+z", "Meta+x", "Meta+z", "F1", "Meta+Shift+P", "Meta+s"):
            keys.press(key)
    assert code.frame.evaluate("keys") == ["F1", "P", "s"] * 2


def test_the_clipboard_keys_of_macos_work_without_a_menu(code):
    form, keys = code.run(NAME), code.page.keyboard
    name = form.get_by_label("Name")
    name.press_sequentially("first")
    for key, left in [("a", "first"), ("x", ""), ("z", "first"), ("Shift+z", "")]:
        keys.press(f"Meta+{key}")
        expect(name).to_have_value(left)
    assert code.page.evaluate("navigator.clipboard.readText()") == "first"
    keys.type("second")
    keys.press("Meta+a")
    keys.press("Meta+c")
    assert code.page.evaluate("navigator.clipboard.readText()") == "second"
    # A browser lets no script paste. Electron does, which is how VS Code itself pastes.
    code.frame.evaluate("document.execCommand = (command) => window.asked = command; 0")
    keys.press("Meta+v")
    assert code.frame.evaluate("delete document.execCommand, asked") == "paste"
