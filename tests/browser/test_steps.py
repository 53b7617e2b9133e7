"""Steps, conditions beyond equality and `submit=`, in JupyterLab."""

import ast

from playwright.sync_api import expect

from support.answering import form_in
from support.labelling import DELAY

TEAM = """
from askforms import AskWidget, annotate, ask, forget, ui
def check(values):
    if values["name"] == "taken":
        return {"name": "That name is taken"}
    return "Try once more" if values["size"] == 5 else None
team = [
    ui.callout("This takes a minute."),
    ui.steps({
        "Team": [ui.text("name"), ui.number("size", integer=True, minimum=1)],
        "Lead": [ui.group([ui.text("lead"), ui.text("pin", secret=True)],
                          when={"size": {"above": 3}})],
        "Tools": [ui.multiselect("tools", {"g": "Git", "o": "Other"}),
                  ui.text("other", when={"tools": {"contains": "o"}})],
    }),
    ui.text("signature"),
]
"""
KINDS = """
from askforms import ask, ui
rows = [{"id": "a", "title": "Roof"}, {"id": "b", "title": "Cellar"}]
answer = ask(ui.steps({
    "Stops": ui.repeat("stops", [ui.text("city")], min_items=1),
    "File": ui.upload("file"),
    "Table": ui.table_edit("cells", [{"lost": 2.5}]),
    "Review": [ui.review_list("calls", rows), ui.table_select("picks", rows, many=True),
               ui.text("why", when={"picks": {"contains": "b"}})],
}))"""
LIVE = """
import time
from askforms import ask, ui
cities = {"France": ["Paris", "Lyon"], "Norway": ["Oslo", "Bergen"], "Monaco": []}
def city(values):
    time.sleep(0.2)
    return ui.select("city", own) if (own := cities.get(values.get("country"))) else None
answer = ask([
    ui.steps({"Country": ui.select("country", list(cities)), "City": ui.live(city)}),
    ui.live(lambda values: ui.markdown(f"Off to {values.get('city')}")),
])"""
#: While `window.losing` holds, no request whose name is `arg` reaches the kernel.
LOSE = """const send = k.plainSend ??= k.sendShellMessage.bind(k);
window.losing = true;
k.sendShellMessage = (message, ...rest) => {
  const copy = structuredClone(message), content = copy.content.data?.content;
  if (window.losing && content?.name === arg) content.kind = 'lost';
  return send(copy, ...rest);
}"""


def button(form, name):
    return form.get_by_role("button", name=name, exact=True)


def box(form, name):
    return form.get_by_role("textbox", name=name, exact=True)


def heading(form):
    return form.locator(".steps-heading")


def arrives(form, text):
    expect(heading(form)).to_have_text(text)
    expect(heading(form)).to_be_focused()


def lists(form, *values):
    arrives(form, "Check your answers")
    expect(form.locator(".steps-value")).to_have_text(values)


def result(nb, expression="dict(answer)"):
    nb.wait_done()
    assert nb.errors == []
    return ast.literal_eval(nb.evaluate(expression))


def test_next_back_change_and_a_refusal_at_the_end(nb):
    nb.start(TEAM + 'answer = ask(team, check=check, submit="<b>Join</b>")')
    form, keys = nb.form(), nb.page.keyboard
    expect(heading(form)).to_have_text("Step 1 of 2 Team")
    expect(form.locator(".form-foot button")).to_have_text(["Next", "Decline"])
    expect(box(form, "Signature")).to_be_hidden()
    box(form, "Size").fill("0")
    keys.press("Enter")
    expect(form.locator(".summary")).to_be_focused()
    expect(form.get_by_role("link")).to_have_text(["Enter a name", "Size must be 1 or more"])
    box(form, "Name").fill("taken")
    box(form, "Size").fill("3")
    keys.press("Enter")
    arrives(form, "Step 2 of 2 Tools")
    expect(form.get_by_text("This takes a minute.")).to_be_visible()

    form.get_by_role("checkbox", name="Other").check()
    button(form, "Next").click()
    expect(form.get_by_role("link")).to_have_count(1)
    button(form, "Back").click()
    arrives(form, "Step 1 of 2 Team")
    expect(form.locator(".summary")).to_have_count(0)
    keys.press("Control+Enter")
    box(form, "Other").fill("Make")
    keys.press("Enter")
    lists(form, "taken", "3", "Other", "Make")
    assert nb.violations(form) == []

    # The change brings up a step, which is on the way back. The step after that is not.
    form.get_by_role("link", name="Change Size").click()
    expect(box(form, "Size")).to_be_focused()
    box(form, "Size").fill("5")
    keys.press("Enter")
    arrives(form, "Step 2 of 3 Lead")
    expect(form.locator(".summary")).to_have_count(0)
    box(form, "Lead").fill("Ops")
    form.get_by_label("Pin", exact=True).fill("4711")
    keys.press("Enter")
    lists(form, "taken", "5", "Ops", "••••••", "Other", "Make")

    button(form, "<b>Join</b>").click()
    expect(form.get_by_role("link", name="Enter a signature")).to_be_visible()
    box(form, "Signature").fill("x")
    button(form, "<b>Join</b>").click()
    expect(heading(form)).to_have_text("Step 1 of 3 Team")
    expect(form.locator(".summary")).to_be_focused()
    box(form, "Name").fill("free")
    keys.press("Enter")
    arrives(form, "Check your answers")
    button(form, "<b>Join</b>").click()
    expect(form.locator(".summary")).to_contain_text("Try once more")
    button(form, "Team").click()
    box(form, "Size").fill("2")
    button(form, "Your answers").click()
    lists(form, "free", "2", "Other", "Make")
    button(form, "<b>Join</b>").click()
    wanted = {"name": "free", "size": 2, "tools": ["o"], "other": "Make", "signature": "x"}
    assert result(nb) == wanted


def test_lists_files_tables_and_reviews_in_steps(nb):
    nb.start(KINDS)
    form = nb.form()
    button(form, "Next").click()
    form.locator(".summary").get_by_role("link").click()
    expect(box(form, "City")).to_be_focused()
    box(form, "City").fill("Oslo")
    button(form, "Next").click()
    arrives(form, "Step 2 of 4 File")

    nb.js(LOSE, "chunk")
    upload = {"name": "a.txt", "mimeType": "text/plain", "buffer": b"abc"}
    form.locator("input[type=file]").set_input_files(upload)
    button(form, "Next").click()
    expect(form).to_contain_text("The next step will open as soon as the files have arrived.")
    nb.js("window.losing = false")
    arrives(form, "Step 3 of 4 Table")

    for typed in ("x", "7"):
        form.get_by_role("gridcell").first.click(force=True)
        nb.page.keyboard.type(f"{typed}\n")
        button(form, "Next").click()
        expect(form.locator(".summary")).to_have_count(int(typed == "x"))
    arrives(form, "Step 4 of 4 Review")
    for row in ("Roof", "Cellar"):
        form.get_by_role("listitem", name=f"{row}, undecided").press("1")
    form.get_by_role("checkbox", name="Cellar").check()
    box(form, "Why").fill("Damp")
    # A double click on Next does not go on to press Submit.
    button(form, "Next").dblclick(delay=150)
    expect(form.locator(".steps-value")).to_contain_text(["Oslo", "a.txt", "7", "Roof", "Cellar"])
    for label in ("Stops", "File", "Cells", "Calls", "Picks"):
        form.get_by_role("link", name=f"Change {label}").click()
        expect(form.locator(".field:focus-within").first).to_contain_text(label)
        button(form, "Next").click()
    button(form, "Submit").click()
    got = result(nb)
    assert (got["cells"], got["file"]["size"], got["why"]) == ([{"lost": 7}], 3, "Damp")


def test_a_live_step_follows_an_earlier_one(nb):
    nb.start(LIVE)
    form = nb.form()
    # Next does not wait for the function, and must not overtake it.
    form.get_by_role("radio", name="France").check()
    button(form, "Next").click()
    arrives(form, "Step 2 of 2 City")
    form.get_by_role("radio", name="Lyon").check()
    button(form, "Next").click()
    lists(form, "France", "Lyon")
    expect(form.get_by_text("Off to Lyon")).to_be_visible()
    for country in ("Monaco", "Norway"):
        form.get_by_role("link", name="Change Country").click()
        form.get_by_role("radio", name=country).check()
        button(form, "Next").click()
        if country == "Monaco":
            lists(form, "Monaco")
    arrives(form, "Step 2 of 2 City")
    form.get_by_role("radio", name="Oslo").check()
    button(form, "Next").click()
    lists(form, "Norway", "Oslo")
    expect(form.get_by_text("Off to Oslo")).to_be_visible()
    button(form, "Submit").click()
    assert result(nb) == {"country": "Norway", "city": "Oslo"}


def test_a_silent_kernel_holds_nobody_up(nb):
    nb.start(TEAM + "widget = AskWidget(team)\nwidget")
    nb.wait_done()
    form = nb.form()
    box(form, "Name").fill("a")
    box(form, "Size").fill("lots")
    nb.js(DELAY, None)
    try:
        button(form, "Next").click()
        button(form, "Go on, and check at the end").click()
        form.get_by_role("checkbox", name="Git").check()
        button(form, "Next").click()
        lists(form, "a", "lots", "Git")
        box(form, "Signature").fill("x")
        button(form, "Submit").click()
    finally:
        nb.js(DELAY, 0)
    button(form, "Submit").click()
    expect(heading(form)).to_have_text("Step 1 of 2 Team")
    expect(form.locator(".summary")).to_contain_text("Size must be")


def test_each_item_of_a_labelling_run_has_its_own_steps(nb):
    steps = '{"One": ui.select("a", ["x", "y"]), "Two": ui.select("b", ["p", "q"])}'
    form_of = f"lambda text: [ui.markdown(text), ui.steps({steps})]"
    nb.start(f'{TEAM}done = annotate("Which?", ["A", "B"], {form_of}, remember="s", by="me")')
    form, keys = nb.form(), nb.page.keyboard
    for first, second in ("12", "21"):
        expect(heading(form)).to_have_text("Step 1 of 2 One")
        form.locator(".labelling-stage").focus()
        keys.type(f"{first}\n")
        arrives(form, "Step 2 of 2 Two")
        keys.type(f"{second}\n")
        arrives(form, "Check your answers")
        keys.press("Enter")
    assert result(nb, "[row['a'] + row['b'] for row in done]") == ["xq", "yp"]


def test_a_reload_returns_to_the_step_and_asks_for_its_secret_again(lab):
    with lab.notebook([TEAM + 'answer = ask(team, title="Join")'], own_page=True) as nb:
        nb.run_all()
        form = nb.form()
        box(form, "Name").fill("a")
        box(form, "Size").fill("4")
        button(form, "Next").click()
        box(form, "Lead").fill("Ops")
        form.get_by_label("Pin", exact=True).fill("4711")
        button(form, "Next").click()
        form.get_by_role("checkbox", name="Git").check()
        nb.page.reload()
        form = form_in(nb.page, "Join")
        expect(heading(form)).to_have_text("Step 3 of 3 Tools")
        expect(form.get_by_role("checkbox", name="Git")).to_be_checked()
        button(form, "Next").click()
        arrives(form, "Step 2 of 3 Lead")
        form.get_by_label("Pin", exact=True).fill("4711")
        button(form, "Next").click()
        lists(form, "a", "4", "Ops", "••••••", "Git")


def test_a_plain_form_names_its_button_and_each_entry_has_its_own_conditions(nb):
    entry = '[ui.number("n"), ui.text("why", when={"n": {"above": 2.5}})]'
    rows = f'ui.repeat("rows", {entry}, default=[{{"n": 1}}, {{"n": 2}}])'
    nb.start(
        f'from askforms import ask, ui\nanswer = ask([{rows}], submit="<i>Los</i>", locale="de")'
    )
    form = nb.form()
    box(form, "N").last.fill("2,6")
    box(form, "Why").fill("x")
    button(form, "<i>Los</i>").click()
    assert result(nb) == {"rows": [{"n": 1}, {"n": 2.6, "why": "x"}]}
