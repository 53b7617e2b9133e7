"""Lists of entries, in JupyterLab."""

import ast

from playwright.sync_api import expect

from askforms import examples
from support.repeats import servers
from support.showing import show, submit

IMPORTS = "from askforms import ask, ui\n"


def entry(scope, name):
    return scope.get_by_role("group", name=name, exact=True)


def box(scope, name):
    return scope.get_by_role("textbox", name=name, exact=True)


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def start(nb, items):
    nb.start(f"{IMPORTS}answer = ask([{items}])")
    return nb.form()


def result(nb):
    nb.wait_done()
    assert nb.errors == []
    return ast.literal_eval(nb.evaluate("dict(answer)"))


def test_by_mouse(nb):
    form = show(nb, "repeat")
    expect(box(entry(form, "Stage 2"), "Frozen layers")).to_have_count(0)
    box(entry(form, "Stage 1"), "Frozen layers").fill("30")
    press(form, "Duplicate: Stage 1")
    expect(box(entry(form, "Stage 2"), "Name")).to_be_focused()
    press(form, "Add stage")
    press(form, "Remove: Stage 1")
    expect(form.get_by_text("Removed Stage 1: Warm-up")).to_be_visible()
    press(form, "Undo")
    press(form, "Close all")
    press(form, "Submit")
    links = form.get_by_role("alert").get_by_role("link")
    expect(links).to_have_text(
        ["Stage 2: Name must not be the same as in Stage 1", "Stage 4: Enter a name"]
    )
    expect(entry(form, "Stage 4").get_by_text("Enter a name")).to_be_visible()
    assert nb.violations(form) == []
    press(form, "Close all")
    for name in ("Second", "Last"):
        links.first.click()
        expect(form.locator("input:focus")).to_have_attribute("aria-invalid", "true")
        nb.page.keyboard.press("Control+a")
        nb.page.keyboard.type(name)
    press(form, "Close all")
    entry(form, "Stage 4").locator(".entry-grip").drag_to(entry(form, "Stage 1"))
    press(form, "Move down: Stage 2")
    stages = submit(nb, form)["stages"]
    assert [(stage["name"], stage.get("layers")) for stage in stages] == [
        ("Last", None),
        ("Second", 30),
        ("Warm-up", 30),
        ("Fine-tuning", None),
    ]
    expect(nb.panel.get_by_text("4 entries: 1 changed")).to_be_visible()


def test_a_tree_and_a_long_list_by_keyboard(nb):
    def keys(*names):
        for name in names:
            nb.page.keyboard.press(name)

    items = "[ui.text('name'), ui.repeat('kids', like='n', entry_label='Kid')]"
    form = start(nb, f"ui.repeat('nodes', {items}, anchor='n', entry_label='Node')")
    form.get_by_role("button", name="Add node").focus()
    keys("Enter", "a", "Tab", "Enter", "b", "Tab", "Tab", "Enter", "c")
    keys("Shift+Tab", "Alt+ArrowUp", "Enter")
    expect(form.get_by_role("button", name="Undo")).to_be_focused()
    keys("Control+z", "Control+Enter")
    leaves = [{"name": name, "kids": []} for name in "cb"]
    assert result(nb) == {"nodes": [{"name": "a", "kids": leaves}]}

    rows = "[{'n': n} for n in range(500)]"
    form = start(nb, f"ui.repeat('l', ui.number('n', maximum=498), default={rows})")
    form.get_by_role("button", name="Move down: Entry 1", exact=True).focus()
    expect(form.get_by_role("textbox")).to_have_count(100)
    keys("Alt+End")
    expect(form.get_by_role("button", name="Move down: Entry 500")).to_be_focused()
    keys("Control+Enter")
    expect(form.get_by_role("alert")).to_be_focused()
    keys("Tab", "Enter")
    expect(box(entry(form, "Entry 499"), "N")).to_be_focused()
    keys("Control+a", "7", "Control+Enter")
    assert [row["n"] for row in result(nb)["l"]] == [*range(1, 499), 7, 0]


def test_inputs_in_two_entries_keep_apart_and_a_link_opens_their_tab(nb):
    layout, fields, data, example = [], {}, {}, {}
    for name in ("review-list", "rank", "select", "multiselect", "date", "slider"):
        flat = examples.definition(name)
        assert not data.keys() & flat["example"].keys()
        fields[name] = {"type": "array", "minItems": 2, "items": flat["answer"]}
        item = {"widget": "repeat", "field": name, "children": flat["layout"], "entryLabel": name}
        layout.append({"label": name, "children": [item]})
        data, example = data | flat["data"]["properties"], example | flat["example"]
    definition = flat | {
        "askforms": 2,
        "data": {"type": "object", "properties": data},
        "answer": {"type": "object", "properties": fields, "required": list(fields)},
        "layout": [{"widget": "tabs", "tabs": layout}],
        "example": example,
    }
    form = show(nb, definition)
    form.get_by_role("tab", name="select", exact=True).click()
    entry(form, "select 2").get_by_role("radio").nth(1).check()
    expect(entry(form, "select 1").get_by_role("radio").nth(1)).not_to_be_checked()
    press(form, "Submit")
    form.get_by_role("link", name="review-list 2 › Rider reports: Select a verdict").click()
    expect(entry(form, "review-list 2").locator(":focus")).to_be_visible()
    ids = form.evaluate("form => [...form.querySelectorAll('[id]')].map(one => one.id)")
    assert len(ids) == len(set(ids)) and nb.errors == []
    nb.interrupt()
    nb.wait_done()


def test_entries_outlast_a_reload_and_two_tabs_merge_but_secrets_stay_put(lab):
    with lab.notebook([f"{IMPORTS}answer = ask({servers()!r})"], own_page=True) as nb:
        nb.run_all()
        press(nb.form(), "Add server")
        box(entry(nb.form(), "Server 3"), "Host").fill("c")
        entry(nb.form(), "Server 3").get_by_label("Key", exact=True).fill("third-secret")
        nb.save()
        other = lab.tab(nb.path)
        try:
            other.until("true")
            expect(box(entry(other.form(), "Server 3"), "Host")).to_have_value("c")
            press(other.form(), "Move up: Server 2")
            nb.page.bring_to_front()
            expect(box(entry(nb.form(), "Server 1"), "Host")).to_have_value("b")
            box(entry(nb.form(), "Server 2"), "Host").fill("z")
            other.page.bring_to_front()
            expect(box(entry(other.form(), "Server 2"), "Host")).to_have_value("z")
        finally:
            other.page.close()
        nb.page.reload()
        nb.until("true")
        press(nb.form(), "Submit")
        nb.form().get_by_role("link", name="Server 3: Key: What was typed").click()
        expect(entry(nb.form(), "Server 3").get_by_label("Key", exact=True)).to_be_focused()
        nb.page.keyboard.type("third-secret\n")
        nb.form().wait_for(state="detached")
        assert ast.literal_eval(nb.evaluate("[tuple(s.values()) for s in answer['servers']]")) == [
            ("b", "second-secret"),
            ("z", "first-secret"),
            ("c", "third-secret"),
        ]
        assert "third-secret" not in nb.save().read_text()
