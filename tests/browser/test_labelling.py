"""`annotate` in JupyterLab."""

import json

import pytest
from playwright.sync_api import expect

from support.labelling import DELAY

SETUP = """
import itertools, pandas as pd
from PIL import Image
from askforms import annotate, forget, load_answers, ui
texts = {n: f"Mail {n}: " + ("win a prize" if n % 10 == 0 else "lunch") for n in range(1, 201)}
forget("k")
"""
MAILS = 'done = annotate("Spam?", texts, ["spam", "fine"], remember="k", by="first")'
PAIRS = "[(row['id'], row['label']) for row in done]"


def button(form, name):
    return form.get_by_role("button", name=name, exact=True)


def shows(form, text):
    expect(form.locator(".labelling-stage")).to_contain_text(text)


def start(nb, source, title, text):
    nb.start(source)
    form = nb.form(title)
    shows(form, text)
    form.locator(".labelling-stage").focus()
    return form


def lines(nb):
    """Other files' tests share the notebook, and so its store."""
    stored = map(json.loads, (nb.folder / "askforms-answers.jsonl").read_text().splitlines())
    return [line for line in stored if line["key"] == "k"]


@pytest.fixture
def nb(nb):
    yield nb
    nb.js(DELAY, 0)
    assert nb.errors == []


def test_keys_back_skip_flag_jump_the_list_and_resuming(nb):
    keys = nb.page.keyboard
    form = start(nb, SETUP + MAILS, "Spam?", "Mail 1:")
    expect(button(form, "List")).to_have_attribute("aria-expanded", "false")
    keys.press("1")
    button(form, "spam").click()
    shows(form, "Mail 3:")
    keys.press("ArrowLeft")
    expect(button(form, "spam")).to_have_attribute("aria-pressed", "true")
    keys.type("2s")
    shows(form, "Mail 4:")
    keys.type("f")
    form.get_by_label("Note").fill("1 is <b>odd</b>")
    keys.press("Enter")
    expect(form.get_by_text("Flagged: 1 is <b>odd</b>")).to_be_visible()
    keys.press("2")
    expect(form.get_by_text("3 of 200 done")).to_be_visible()
    expect(form.get_by_text("left")).to_be_visible()
    assert [line["id"] for line in lines(nb)] == [1, 2, 2, 3, 4, 4]
    counts = form.get_by_role("list", name="Counts").get_by_role("listitem")
    expect(counts).to_have_text(["fine 2", "spam 1", "Skipped 1", "Flagged 1"])

    form.get_by_label("Go to item").fill("150")
    keys.press("Enter")
    shows(form, "Mail 150:")
    button(form, "List").click()
    rows = form.get_by_role("region", name="Items").get_by_role("listitem")
    expect(rows).to_have_count(50)
    form.get_by_role("searchbox").fill("PRIZE")
    form.get_by_label("Select all 20", exact=True).check()
    form.get_by_label("Label for the selected items").select_option("spam")
    button(form, "Label 20 items").click()
    expect(form.get_by_text("23 of 200 done")).to_be_visible()
    shows(form, "Mail 151:")
    assert nb.violations(form) == []
    button(form, "Undo").click()
    expect(form.get_by_text("3 of 200 done", exact=False).first).to_have_text("3 of 200 done")
    form.get_by_role("searchbox").fill("")
    form.get_by_label("Show", exact=True).select_option("Skipped")
    expect(rows).to_have_count(1)
    rows.get_by_role("button").click()
    shows(form, "Mail 3:")
    button(form, "Finish later").click()
    assert nb.evaluate(PAIRS) == "[(1, 'spam'), (2, 'fine'), (4, 'fine')]"
    expect(nb.panel.locator(".askforms-receipt")).to_contain_text("3 of 200 done, by first")

    form = start(nb, MAILS, "Spam?", "Mail 3:")
    keys.press("1")
    shows(form, "Mail 5:")
    expect(form.get_by_text("4 of 200 done")).to_be_visible()
    nb.interrupt()
    assert nb.evaluate("len(done)") == "4"
    assert "KeyboardInterrupt" not in nb.cells()[0][1]


def test_on_a_slow_and_lossy_link_each_key_labels_the_painted_item_or_is_visibly_ignored(nb):
    form = start(nb, SETUP + MAILS, "Spam?", "Mail 1:")
    ignored = form.get_by_text("that key was ignored")
    nb.js(DELAY, 300)
    expected = []
    for number in range(1, 61):
        shows(form, f"Mail {number}:")
        nb.page.keyboard.press("2" if number % 3 else "1")
        expected.append((number, "fine" if number % 3 else "spam"))
    expect(form.get_by_text("60 of 200 done")).to_be_visible()
    expect(ignored).to_have_count(0)

    # Two keys that a busy page hears of together were both pressed on one item.
    form.evaluate("""form => {
        const keys = [..."12"].map(key => new KeyboardEvent("keydown", {key, bubbles: true}));
        const stage = form.querySelector(".labelling-stage");
        stage.dispatchEvent(keys[0]);
        return new Promise(done => setTimeout(() => done(stage.dispatchEvent(keys[1])), 50));
    }""")
    expected.append((61, "fine"))
    expect(form.get_by_text("61 of 200 done")).to_be_visible()

    nb.js(DELAY, None)
    nb.page.keyboard.press("1")
    expected.append((62, "spam"))
    form.get_by_label("Go to item").fill("199")
    nb.page.keyboard.press("Enter")
    nb.page.keyboard.press("1")
    expect(ignored).to_be_visible()
    expect(form.get_by_text("Saving…")).to_be_visible()
    nb.js(DELAY, 0)
    shows(form, "Mail 199:")
    button(form, "Finish later").click()
    assert nb.evaluate(PAIRS) == repr(expected)


def test_a_whole_form_with_suggestions_a_check_and_the_end_of_the_run(nb):
    source = """
frame = pd.DataFrame({"text": ["Ada wrote it", "Alan read it"]})
done = annotate("Who?", frame, lambda row: [
    ui.spans("names", row["text"], labels=["person"]),
    ui.select("tone", ["warm", "cold"]),
    ui.text("why", required=False),
], remember="k", by="first",
   suggest=lambda row: {"names": [{"text": row["text"].split()[0], "label": "person"}]},
   check=lambda v: {"why": "Say why"} if v["tone"] == "cold" and "why" not in v else None)"""
    form = start(nb, SETUP + source, "Who?", "wrote it")
    nb.page.keyboard.press("2")
    nb.page.keyboard.press("Enter")
    expect(form.get_by_role("alert")).to_contain_text("Say why")
    form.get_by_label("Why").fill("short")
    nb.page.keyboard.press("Enter")
    shows(form, "read it")
    button(form, "Back").click()
    expect(form.get_by_label("Why")).to_have_value("short")
    form.get_by_label("Why").fill("curt")
    button(form, "Submit").click()
    shows(form, "read it")
    nb.page.keyboard.press("1")
    nb.page.keyboard.press("Enter")
    assert nb.evaluate("(done.tone.tolist(), done.why[0], done.names[1][0]['text'])") == repr(
        (["cold", "warm"], "curt", "Alan")
    )
    assert [line["changed"] for line in lines(nb)] == [False] * 3

    # A rerun is the way back in. The page clicks, and Python is patient, on a busy machine too.
    nb.start(
        "from askforms.annotating.page import session, waiting\n"
        f"session.LINGER = waiting.LINGER = 60\n{source}"
    )
    nb.until("""[...p.node.querySelectorAll('.askforms')].some(({shadowRoot}) => {
        const stay = shadowRoot.querySelector('.labelling-end .link');
        return stay?.click(), stay?.textContent === 'Stay here';
    })""")
    shows(form, "All 2 items are done")
    button(form, "Back").click()
    form.get_by_label("Why").fill("later")
    button(form, "Submit").click()
    assert nb.evaluate("done.why.tolist()") == "['curt', 'later']"


def test_a_shared_login_a_steered_stream_of_pictures_and_a_reload(lab):
    source = """
import os; os.environ["LOGNAME"] = "jovyan"
told = []
def pictures():
    while True:
        yield {"n": len(told), "picture": Image.new("RGB", (200, 100), (60 * len(told), 0, 0))}
done = annotate("Red?", pictures(), [False, True], remember="k", id="n", suggest=lambda _: True,
                on_answer=lambda item, values: told.append(values["label"]))"""

    def ready(form, number):
        expect(form.get_by_label("Go to item")).to_have_value(str(number))
        expect(form.locator("img.picture")).to_have_js_property("naturalWidth", 200)

    with lab.notebook([SETUP + source], own_page=True) as nb:
        nb.run_all()
        nb.form("Who is labelling?").get_by_label("Your name").fill("second")
        nb.page.keyboard.press("Enter")
        form = nb.page.get_by_role("form", name="Red?")
        ready(form, 1)
        expect(form.locator(".labelling-stage")).to_be_focused()
        nb.page.keyboard.press("Enter")
        ready(form, 2)
        nb.js(DELAY, None)
        nb.page.keyboard.press("1")
        nb.page.reload()
        expect(form.get_by_text("2 done")).to_be_visible()
        ready(form, 3)
        button(form, "Finish later").click()
        nb.until("k?.connectionStatus === 'connected'")
        assert nb.evaluate(f"({PAIRS}, told)") == "([(0, True), (1, False)], [True, False])"
        assert [(line["by"], line["changed"]) for line in lines(nb)] == [
            ("second", False),
            ("second", True),
        ]


def test_a_refused_label_and_a_store_that_fails_are_told_and_nothing_is_lost(nb):
    check = ', check=lambda v: "Look again" if v["label"] == "spam" else None)'
    form = start(nb, SETUP + MAILS[:-1] + check, "Spam?", "Mail 1:")
    nb.page.keyboard.press("1")
    expect(form.get_by_role("alert")).to_contain_text("Item 1 was not labelled. Look again")
    button(form, "Go to it").click()
    store = nb.folder / "askforms-answers.jsonl"
    store.unlink(missing_ok=True)
    store.mkdir()
    nb.page.keyboard.press("2")
    expect(form.get_by_role("alert")).to_contain_text("Not saved: 1 item.")
    expect(form.get_by_text("0 of 200 done")).to_be_visible()
    expect(form.get_by_text("Saved", exact=True)).to_have_count(0)
    store.rmdir()
    button(form, "Try again").click()
    expect(form.get_by_text("Saved", exact=True)).to_be_visible()
    button(form, "Finish later").click()
    assert nb.evaluate(PAIRS) == "[(1, 'fine')]"
