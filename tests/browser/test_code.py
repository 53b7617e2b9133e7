import ast

from playwright.sync_api import expect

from askforms import examples
from support.row_pages import press

PATCH = examples.definition("diff-review")["example"]["patch"]
CLEAN = "forecast/clean.py"
SAMPLES = {
    "sql": "select 'a'",
    "python": "def f(): return 'a'",
    "json": '["a"]',
    "yaml": 'k: "a"',
    "js": "const a = 'a'",
    "TypeScript": "let a: string = 'a'",
    "bash": "echo 'a'",
    "markdown": "Run `a`",
}


def show(nb, items):
    nb.start(f"from askforms import ask, ui\nanswer = ask({items}, title='Mend')")
    return nb.form("Mend")


def answer(nb):
    nb.wait_done()
    assert nb.errors == []
    return ast.literal_eval(nb.evaluate("dict(answer)"))


def test_an_edit_changes_only_what_is_typed_and_tab_leaves_the_editor(nb):
    mixed, odd = "if a:\r\n\tb  \nc\r\nend", "\ufeffa\rb\u202e\0\ud800\r\n"
    form = show(
        nb,
        f"[ui.code_edit('mixed', {mixed!r}), ui.code_edit('odd', {odd!r}), "
        "ui.code_edit('emptied', 'x'), ui.code_edit('reset', 'a\\r\\nb\\n'), "
        "ui.code_edit('marked', 'A\\r\\nb\\r\\nC\\r\\n', before='a\\nb\\nc\\n'), "
        f"*(ui.code_edit(lang, text, lang=lang) for lang, text in {SAMPLES!r}.items()), "
        "ui.code_edit('unknown', '\"a\"', lang='cobol')]",
    )

    def box(name):
        return form.get_by_role("textbox", name=name, exact=True)

    box("Mixed").focus()
    press(nb, "ArrowDown", "End", "Enter", "(", "Control+]", "Tab")
    expect(form.get_by_role("button", name="Reset Mixed")).to_be_focused()
    press(nb, "Tab")
    expect(box("Odd")).to_be_focused()
    expect(box("Odd")).to_have_text("a‹U+000D›b‹U+202E›‹U+0000›\ufffd")
    for name in ("Emptied", "Reset"):
        box(name).click()
        press(nb, "Control+a", "Backspace")
    form.get_by_role("button", name="Reset Reset").click()
    expect(box("Marked").locator(".cm-changedLine")).to_have_text(["A", "C"])
    form.get_by_role("button", name="Revert").last.press("Enter")
    expect(box("Marked").locator(".cm-changedLine")).to_have_text(["A"])
    expect(form.locator(".cm-line:has(.tok-string)")).to_have_text(list(SAMPLES.values()))
    press(nb, "Control+Enter")
    assert answer(nb) == {
        "mixed": "if a:\r\n\tb  \n\t\t(\nc\r\nend",
        "odd": odd,
        "emptied": "",
        "reset": "a\r\nb\n",
        "marked": "A\r\nb\r\nc\r\n",
        **SAMPLES,
        "unknown": '"a"',
    }


def test_a_review_by_mouse_and_an_edit_outlast_a_reload(lab):
    items = (
        f"[ui.diff_review('r', {PATCH!r}), ui.code_edit('t', 'a\\r\\n'), ui.code_edit('e', 'x')]"
    )
    with lab.notebook([""], own_page=True) as nb:
        form = show(nb, items)
        form.get_by_role("button", name=f"Accept file {CLEAN}").click()
        form.get_by_role("button", name=f"Reject hunk 2 of {CLEAN}").click()
        form.get_by_role("button", name=f"Comment on old line 32 of {CLEAN}").click()
        nb.page.keyboard.type("Not any day")
        form.get_by_role("textbox", name="T", exact=True).press("b")
        form.get_by_role("textbox", name="E", exact=True).press("Delete")
        form.get_by_role("button", name="Submit").click()
        form.get_by_role("link", name="Accept or reject hunk 1 of tests/test_clean.py").click()
        expect(form.get_by_role("listitem").filter(has_text="@@ -0,0")).to_be_focused()
        nb.save()
        nb.page.reload()
        form = nb.page.get_by_role("form", name="Mend")
        expect(form.get_by_role("textbox", name="Comment on")).to_have_value("Not any day")
        expect(form.get_by_role("textbox", name="T", exact=True)).to_have_text("ba")
        form.get_by_role("button", name="Accept the rest").click()
        form.get_by_role("button", name="Submit").click()
        expect(nb.page.get_by_text("Hunks accepted: 2 of 3").first).to_be_visible()
        got = answer(nb.ready())
    assert (got["t"], got["e"]) == ("ba\r\n", "")
    assert [hunk["verdict"] for hunk in got["r"]["hunks"]] == ["accept", "reject", "accept"]
    comment = {"file": CLEAN, "line": 32, "side": "old", "text": "Not any day"}
    assert got["r"]["comments"] == [comment]


def test_a_long_review_by_keyboard_draws_only_what_is_near(nb):
    lines = "''.join(f'{{n}}{}\\n' for n in range(20_000))"
    before, after = lines.format(""), lines.format('{"!" * (n % 10 == 0)}')
    form = show(nb, f"[ui.diff_review('r', {before}, {after})]")
    expect(form.get_by_text("0 of 2,000 hunks decided")).to_be_visible()
    form.get_by_role("button", name="Reject all").focus()
    press(nb, "Tab", "y", "n", "y", "u", "k", "y", "j", "n", "End", "ArrowUp", "c")
    nb.page.keyboard.type("and yet")
    press(nb, "Escape", "n")
    expect(form.get_by_text("4 of 2,000 hunks decided")).to_be_visible()
    assert form.get_by_role("listitem").count() < 100
    form.get_by_role("button", name="Reject the rest").press("Enter")
    press(nb, "Control+Enter")
    review = answer(nb)["r"]
    assert [hunk["index"] for hunk in review["hunks"] if hunk["verdict"] == "accept"] == [0, 1]
    assert review["comments"] == [{"file": "text", "line": 19993, "side": "new", "text": "and yet"}]
