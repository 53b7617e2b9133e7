import json

from playwright.sync_api import expect

from askforms import examples
from askforms.editor.starters import starter
from askforms.editor.writing import write
from support.playgrounds import Playground, open_playground

YAML = "# Keep this comment.\n" + write(starter("approval"), "yaml")
TITLE = "Apply this change?"


def test_edit_break_mend_and_save(nb):
    path = nb.folder / "patch.yaml"
    path.write_text(YAML)
    play = open_playground(nb, "'patch.yaml'")
    play.shows(TITLE)
    expect(play.host.get_by_text("Saved", exact=True)).to_be_visible()

    play.retype("Apply this change", "Merge it")
    play.shows("Merge it?")
    expect(play.host.get_by_text("Not saved")).to_be_visible()

    play.retype("textarea", "textarae")
    line = YAML[: YAML.index("textarea")].count("\n") + 1
    problem = play.host.get_by_role("list", name="Problems")
    expect(problem).to_contain_text(f'Line {line} layout#3 (field "why"): "textarae" is not')
    expect(play.host.locator(".cm-lintRange-error")).to_have_text("widget: textarae")
    expect(play.host.get_by_text("Last working version")).to_be_visible()
    play.role("radio", "Reject").check()

    play.retype("textarae", "text")
    expect(play.status).to_have_text("No problems")
    expect(play.form.locator("input[type=text]")).to_have_accessible_name("What is wrong?")
    play.keys.press("Control+s")
    expect(play.host.get_by_text("Saved", exact=True)).to_be_visible()
    edited = YAML.replace("Apply this change", "Merge it").replace("textarea", "text")
    assert path.read_text() == edited
    assert nb.evaluate("editor.form.to_dict()['title']") == "'Merge it?'"

    path.write_text("theirs")
    play.press("Save")
    expect(play.alert).to_contain_text("patch.yaml has changed")
    play.press("Cancel")
    assert path.read_text() == "theirs"
    play.press("Save")
    play.press("Overwrite")
    expect(play.alert).to_have_text("Saved patch.yaml.")
    assert path.read_text() == edited

    play.host.get_by_label("File name").fill("patch.json")
    play.press("Save")
    expect(play.alert).to_contain_text("The editor holds YAML")
    assert not path.with_suffix(".json").exists()
    assert nb.errors == []


def test_tabs_show_what_python_would_get(nb):
    play = open_playground(nb)
    assert len(play.refusal()) == 1
    play.role("radio", "Reject").check()
    play.form.get_by_role("textbox").fill("Too slow")
    play.submit()
    expect(play.panel).to_contain_text("{'verdict': 'reject', 'why': 'Too slow'}")
    expect(play.host.get_by_role("tab", name="Answer")).to_be_focused()

    play.keys.press("ArrowRight")
    expect(play.panel).to_contain_text("1. Verdict {verdict}")
    play.panel.get_by_label("Typed answer").fill("verdict=maybe")
    expect(play.panel).to_contain_text("This line is refused")
    play.panel.get_by_label("Typed answer").fill("verdict=2 | why=late")
    expect(play.panel).to_contain_text("{'verdict': 'reject', 'why': 'late'}")
    play.tab("Automatic")
    expect(play.panel).to_contain_text("{'verdict': 'apply'}")

    play.tab("Form")
    expect(play.form.get_by_role("textbox")).to_have_value("Too slow")
    play.press("Reset")
    expect(play.role("radio", "Reject")).not_to_be_checked()

    play.tab("Schema")
    expect(play.panel).to_contain_text("https://json-schema.org/draft/2020-12/schema")
    play.keys.press("ArrowLeft")
    expect(play.panel.locator(".tok-keyword").first).to_have_text("from")
    play.retype("textarea", "textarae")
    expect(play.panel).to_have_text("This appears once the form has no problems.")
    play.press("Save page")
    expect(play.alert).to_contain_text("Mend the form's problems first")
    play.retype("textarae", "text")
    expect(play.panel).to_contain_text("ui.text(")
    play.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    play.press("Copy")
    expect(play.panel).to_contain_text("Copied")
    copied = play.page.evaluate("navigator.clipboard.readText()")
    assert repr(copied) == nb.evaluate("editor.form.to_python()")

    (page := nb.folder / "form.html").write_text("theirs")
    play.press("Save page")
    expect(play.alert).to_contain_text("form.html already exists")
    play.press("Overwrite")
    expect(play.alert).to_contain_text(f"Saved the page as {page.resolve()}.")
    assert f"<title>{TITLE} (preview)" in page.read_text()
    assert nb.errors == []


def test_undo_takes_back_a_starter_and_an_insertion(nb):
    play = open_playground(nb)
    play.retype("Apply this change", "Mine")
    mine = play.text()
    play.choose("Insert widget", "slider")
    expect(play.role("slider", "Alarm threshold")).to_be_visible()
    inserted = play.text()
    play.choose("Starters", "Blank")
    play.shows("Untitled")
    play.keys.press("Control+z")
    assert play.text() == inserted
    expect(play.role("slider", "Alarm threshold")).to_be_visible()
    play.press("Undo")
    assert play.text() == mine
    play.shows("Mine?")
    expect(play.role("slider", "Alarm threshold")).to_be_hidden()
    play.press("Redo")
    assert play.text() == inserted
    expect(play.role("slider", "Alarm threshold")).to_be_visible()

    tabs = write(examples.definition("tabs") | {"title": "🚲" * 60}, "json")
    nb.evaluate(f"setattr(editor, 'text', {tabs!r})")
    play.shows("🚲" * 60)
    play.select("data.summary")
    play.choose("Insert widget", "toggle")
    expect(play.role("switch", "Remove rider ids")).to_be_visible()
    once, menu = play.text(), play.host.get_by_role("button", name="Insert widget")
    expect(play.code).to_be_focused()
    offers = play.host.locator(".earlier").get_by_role("button").count()  # from other tests' runs
    for _ in range(10 + offers):  # Back through the links, the file's name and the history.
        play.keys.press("Shift+Tab")
    expect(menu).to_be_focused()
    play.keys.press("Enter")
    expect(play.host.get_by_role("menuitem", name="date")).to_be_focused()
    play.keys.press("Enter")
    expect(play.code).to_be_focused()
    first = json.loads(play.text())["layout"][0]["tabs"][0]["children"]
    assert [item["widget"] for item in first] == ["markdown", "toggle", "date"]
    play.choose("Insert widget", "steps")
    expect(play.alert).to_contain_text('"steps" cannot be inside another item')
    play.keys.press("Control+z")
    assert play.text() == once
    assert nb.errors == []


def test_running_the_cell_again_offers_the_unsaved_edits(nb):
    play = open_playground(nb, "'again.json'")
    play.retype("Apply this change", "Mine")
    play.shows("Mine?")
    play = open_playground(nb, "'again.json'")
    play.shows(TITLE)
    play.retype("Apply this change", "A slip")
    play.shows("A slip?")
    play = open_playground(nb, "'again.json'")
    offers = play.host.locator(".earlier .notice")
    expect(offers).to_have_count(2)
    offers.first.get_by_role("button", name="Discard").click()
    expect(offers).to_have_count(1)
    play.press("Restore")
    play.shows("Mine?")
    expect(offers).to_have_count(0)
    play.press("Save")
    expect(play.alert).to_have_text("Saved again.json.")
    play = open_playground(nb, "'again.json'")
    play.shows("Mine?")
    expect(play.alert).to_be_empty()
    expect(play.host.locator(".earlier")).to_be_empty()
    play.tab("Call")
    expect(play.panel).to_contain_text("answer = ask('again.json', data)")


def test_late_replies_never_overwrite_newer_typing(nb):
    play = open_playground(nb)
    nb.evaluate(
        "setattr(editor, '_take', lambda *a, take=editor._take: "
        "__import__('time').sleep(0.5) or take(*a))"
    )
    play.select("Apply this change")
    play.keys.type("Go", delay=250)
    play.choose("Insert widget", "toggle")
    play.retype("Go?", "Go on?")
    expect(play.role("switch", "Remove rider ids")).to_be_visible()
    play.shows("Go on?")
    assert json.loads(play.text())["title"] == "Go on?"
    assert nb.evaluate("editor.text") == repr(play.text())


def test_keys_stay_inside_and_tab_leaves(nb):
    play = open_playground(nb)
    before, cells = play.text(), nb.cells()
    play.code.focus()
    play.keys.press("Tab")
    expect(play.host.get_by_role("tab", name="Form")).to_be_focused()
    for key in ("b", "d", "d", "Shift+Enter", "Escape", "a"):
        play.keys.press(key)
    play.host.get_by_role("button", name="Insert widget").press("Enter")
    expect(play.host.get_by_role("menuitem", name="date")).to_be_focused()
    play.keys.press("t")
    expect(play.host.get_by_role("menuitem", name="text", exact=True)).to_be_focused()
    play.keys.press("Escape")
    expect(play.host.get_by_role("button", name="Insert widget")).to_be_focused()
    assert (play.text(), nb.cells()) == (before, cells)


def test_completion_offers_the_catalog(nb):
    play = open_playground(nb)
    options = play.host.get_by_role("option")
    play.retype("textarea", "slid")
    options.filter(has_text="slider").click()
    assert '"widget": "slider",\n' in play.text()
    play.keys.press("End")
    play.keys.type(' "minL')
    options.filter(has_text="The caption at the low end.").click()
    assert '"widget": "slider", "minLabel": \n' in play.text()


def test_a_set_shows_the_chosen_form_and_python_can_set_the_text(nb):
    play = open_playground(nb)
    forms = write({"forms": {"a": starter("blank"), "b": starter("settings")}}, "json")
    nb.evaluate(f"setattr(editor, 'text', {forms!r})")
    play.shows("Untitled")
    play.host.get_by_label("Form of the set").select_option("b")
    play.shows("Set up the training run")
    assert nb.evaluate("editor.form.id") == "'b'"
    play.press("Example")
    play.keys.type(" ")
    assert ' "example": {"name": "baseline-2"}' in play.text()
    assert play.text().index("baseline-2") == forms.index("baseline-2") + 1


def test_looks_right_in_both_themes_and_stacks_when_narrow(nb):
    play = open_playground(nb)
    play.retype("textarea", "textarae")
    play.keys.press("Escape")
    expect(play.status).to_have_text("1 problem")
    for theme, tab in (("Light", "Form"), ("Dark", "Text")):
        play.tab(tab)
        assert play.violations(theme) == []
    play.retype("textarae", "textarea")
    play.tab("Python")
    expect(play.panel.get_by_role("button", name="Copy")).to_be_enabled()
    play.press("Insert widget")
    assert play.violations() == []
    expect(play.host.get_by_role("listbox")).to_have_count(0)  # Completions went with the focus.
    assert play.overflow(360) == 0
    play.keys.press("Escape")
    with play.sized(360):
        source, panel = play.host.locator(".source").bounding_box(), play.panel.bounding_box()
    assert panel["y"] > source["y"] + source["height"]


def test_unsaved_text_outlasts_a_reload(lab):
    with lab.notebook([""], own_page=True) as nb:
        play = open_playground(nb)
        play.retype("Apply this change", "Still here")
        play.shows("Still here?")
        # JupyterLab looks for an output's model for 2 s, and not once more at the end. If the model
        # arrives in that last moment it is "not found" for good, so no output may wait for one.
        assert "widget-view" not in nb.save().read_text(encoding="utf-8")
        nb.page.reload()
        play = Playground(nb.ready())
        play.shows("Still here?")
        play.retype("Still here", "Back")
        play.shows("Back?")


def test_operators_are_completed_and_the_preview_stays_on_its_step(nb):
    play = open_playground(nb, repr(examples.definition("steps")))
    play.form.get_by_role("button", name="Training").click()
    play.retype("Set up a", "Plan a")
    play.shows("Plan a training run")
    expect(play.form.get_by_role("textbox", name="Epochs")).to_be_visible()
    top = play.panel.bounding_box()["y"]
    play.retype('"machine": "Cluster"', '"epochs": {"abo')  # on the last line in view
    expect(play.status).to_have_text("1 problem")
    expect(play.host.locator(".cm-activeLine")).to_be_in_viewport(ratio=0.5)
    assert play.panel.bounding_box()["y"] == top
    play.host.get_by_role("option").filter(has_text="above").click()
    assert '"epochs": {"above": ' in play.text()
