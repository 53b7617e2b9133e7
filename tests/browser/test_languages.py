"""Forms in other languages, and from right to left, in JupyterLab."""

import ast
import itertools
import json
import re

from playwright.sync_api import expect

from askforms import examples
from support.input_method import compose
from support.marking import drag, edges, on_picture
from support.showing import example_folder, png, wait_for_files

#: Everything under a form's shadow root that is shown or spoken.
SAID = """form => [...form.getRootNode().querySelectorAll('*')].flatMap(element => [
    ...[...element.childNodes].filter(node => node.nodeType === 3).map(node => node.data),
    ...['aria-label', 'aria-description', 'aria-valuetext', 'title', 'placeholder', 'alt', 'abbr']
        .map(name => element.getAttribute(name) ?? ''),
].filter(() => !element.closest('style, .pdf-text, code, math')))"""
#: Names of keys, formats, units and programs, which no language changes.
NAMES = {"alt", "ctrl", "delete", "enter", "esc", "home", "shift", "tab", "json", "pdf", "utc"}
NAMES |= {"python", "mib", "true", "false", "null"}

BUSIEST = ["boxes", "diff-review", "review-list", "spans", "table-edit", "upload"]
#: What is wider than its form at 360 pixels, or is cut off within a button.
TOO_WIDE = """async form => {
    form.getRootNode().host.style.width = '360px';
    for (const _ of '12') await new Promise(requestAnimationFrame);
    const {left, right} = form.getBoundingClientRect();
    const parts = form.querySelectorAll('.button, .pill, .progress, .field-aside, kbd');
    return [...parts].filter(one => {
        const box = one.getBoundingClientRect();
        return one.checkVisibility() && !one.closest('table, .edit-canvas')
            && (box.left < left || box.right > right || one.scrollWidth > one.clientWidth + 2);
    }).map(one => one.textContent);
}"""


def words_in(text):
    return set(re.findall(r"[a-z]{3,}", text.lower()))


def english_in(form, own):
    """The texts with a word in Latin letters that is not the author's own."""
    known = words_in(own) | NAMES
    return sorted({text for text in form.evaluate(SAID) if words_in(text) - known})


def text_of(name):
    """An example's layout and data with the text of its files, less what only describes it."""
    form = examples.definition(name)
    own = json.dumps({**form, "description": ""}, ensure_ascii=False).replace("\\n", " ")
    for file in sorted(example_folder().rglob("*.*")):
        if file.name in own and file.suffix not in (".png", ".jpg", ".pdf", ".wav"):
            own += file.read_text(errors="ignore")
    return own


def show_all(nb, names, locales):
    """These examples. A check refuses every answer, so that each can be shown with its errors."""
    shown = list(itertools.product(names, locales))
    nb.start(
        "import askforms\nfrom askforms import examples\n"
        f"for name, locale in {shown!r}:\n"
        "    form = examples.definition(name)\n"
        "    display(askforms.AskWidget(form, form['example'], locale=locale,\n"
        f"        root={str(example_folder())!r}, agent='1', check=lambda answer: '2'))"
    )
    nb.wait_done()
    expect(nb.form()).to_have_count(len(shown))
    for (name, _), form in zip(shown, nb.form().all(), strict=True):
        wait_for_files(form)
        yield name, form


def press(nb, *keys):
    for key in keys:
        nb.page.keyboard.press(key)


def answer_of(nb, form, expression="dict(answer)"):
    form.locator("[type=submit]").click()
    nb.wait_done()
    assert nb.errors == []
    return ast.literal_eval(nb.evaluate(expression))


def test_no_example_in_arabic_has_an_english_word_of_ours(nb):
    found = {}
    for name, form in show_all(nb, examples.names(), ["ar"]):
        form.evaluate("form => form.requestSubmit()")
        form.locator(".summary, .steps-trail [data-done]").wait_for()
        found[name] = english_in(form, text_of(name)) + form.evaluate(TOO_WIDE)
    assert {name: texts for name, texts in found.items() if texts} == {}
    assert nb.errors == []


def test_german_and_french_words_fit_a_phone(nb):
    forms = show_all(nb, BUSIEST, ["de", "fr"])
    assert [text for _, form in forms for text in form.evaluate(TOO_WIDE)] == []


def test_each_form_in_a_page_has_its_own_language(nb):
    nb.start(
        "from askforms import AskWidget, ui\n"
        "for locale in ['ar', 'en', 'pt-BR']:\n"
        "    display(AskWidget([ui.rank('x', ['a', 'b'])], title=locale, locale=locale))"
    )
    wanted = {"ar": "نقل لأسفل: a", "en": "Move down: a", "pt-BR": "Mover para baixo: a"}
    for tag, name in wanted.items():
        expect(nb.form(tag).get_by_role("button", name=name)).to_be_visible()
        host = nb.form(tag).evaluate("({parentNode: {host}}) => [host.lang, host.dir]")
        assert host == [tag, "rtl" if tag == "ar" else "ltr"]
    assert english_in(nb.form("ar"), "") == []
    assert {"Submit", "Move down: a", "to the top"} <= set(english_in(nb.form("en"), ""))


def test_german_numbers_and_dates_arrive_as_they_were_shown(nb):
    nb.start("""
import pandas as pd
from askforms import ask, ui
answer = ask([
    ui.slider("half", maximum=10, multiple_of=0.5, default=1),
    ui.slider("large", maximum=5000, integer=True, default=1233),
    ui.slider("fine", maximum=2, multiple_of=0.001, default=1.233),
    ui.number("kept", default=1.234),
    ui.number("typed"),
    ui.text("why", when={"typed": {"above": 1000}}, required=False),
    ui.select("rate", [1.234, 2.5]),
    ui.text("cheap", when={"rate": {"below": 2}}, required=False),
    ui.table(pd.DataFrame({"kg": [10.25, 9.5]})),
    ui.date("from", default="2027-03-01"),
    ui.date("until"),
], locale="de")""")
    form = nb.form()
    for name, shown in {"half": "1,5", "large": "1234", "fine": "1,234"}.items():
        form.get_by_role("slider", name=name).press("ArrowRight")
        expect(form.get_by_role("slider", name=name)).to_have_attribute("aria-valuetext", shown)
    expect(form.get_by_label("kept")).to_have_value("1,234")
    for text, is_large in {"1,234": 0, "1.234,5": 1, "1.234": 0}.items():
        form.get_by_label("typed").fill(text)
        expect(form.get_by_label("why")).to_have_count(is_large)
    form.get_by_role("radio", name="1,234").check()
    expect(form.get_by_label("cheap")).to_be_visible()
    form.get_by_role("button", name="kg").click()
    expect(form.get_by_role("cell")).to_have_text(["9,5", "10,25"])

    expect(form.get_by_label("from")).to_have_value("01.03.2027")
    form.get_by_label("until").fill("2.3.27")
    form.get_by_role("button", name="Absenden").click()
    expect(form.locator(".summary li")).to_have_count(2)  # Neither is guessed at.
    form.get_by_label("typed").fill("1.234,5")
    form.get_by_label("until").fill("31.1.2027")
    expect(form).to_contain_text("Sonntag, 31. Januar 2027")
    press(nb, "Tab", "Enter", "PageDown", "ArrowUp", "ArrowRight")
    expect(form.get_by_role("grid", name="Februar 2027")).to_be_visible()
    assert nb.violations(form) == []
    press(nb, "Enter")
    expect(form.get_by_label("until")).to_be_focused()
    assert answer_of(nb, form) == {
        "half": 1.5,
        "large": 1234,
        "fine": 1.234,
        "kept": 1.234,
        "typed": 1234.5,
        "rate": 1.234,
        "from": "2027-03-01",
        "until": "2027-02-22",
    }


def test_a_japanese_date_and_time_is_composed_and_no_time_is_made_up(nb):
    nb.start("""
from askforms import ask, ui
answer = ask([ui.live(lambda values: ui.text("at", format="date-time"))], locale="ja")""")
    form = nb.form()
    box = form.get_by_role("textbox")
    box.focus()
    compose(nb.page, "２０２７年３月１日　９：０５")
    expect(form).to_contain_text("2027年3月1日月曜日")
    form.get_by_role("button", name="カレンダー").click()
    form.get_by_role("button", name="2027年3月15日月曜日").click()
    expect(box).to_have_value("2027/03/15 9:05")
    assert answer_of(nb, form, "answer['at'][:19]") == "2027-03-15T09:05:00"


def test_keys_and_pointers_follow_the_form_from_right_to_left(nb):
    (nb.folder / "grey.png").write_bytes(png(400, 200))
    nb.start("""
from askforms import ask, ui
answer = ask([
    ui.tabs({"one": ui.slider("level", default=5, integer=True), "two": [], "three": []}),
    ui.gallery(["grey.png"] * 3, captions=["a", "b", "c"]),
    ui.json({"key": [1]}),
    ui.spans("words", "Ada met Alan."),
    ui.boxes("areas", "grey.png"),
], locale="ar")""")
    form = nb.form()
    wait_for_files(form)
    form.get_by_role("slider").press("ArrowLeft")
    form.get_by_role("tab", name="one").press("ArrowLeft")
    expect(form.get_by_role("tab", name="two")).to_be_focused()
    form.get_by_role("button", name="تكبير a").press("Enter")
    press(nb, "ArrowLeft")
    expect(form.get_by_role("dialog", name="b")).to_be_visible()
    press(nb, "Escape")
    # JSON and pictures keep their sides, and an English text its own.
    form.get_by_role("treeitem").first.press("ArrowLeft")
    expect(form.get_by_role("treeitem")).to_have_count(1)
    text, picture = form.get_by_role("application").all()
    text.scroll_into_view_if_needed()
    drag(nb.page, *edges(text, "Alan"))
    picture.scroll_into_view_if_needed()
    drag(nb.page, *on_picture(picture, (400, 200), (40, 20), (120, 100)))
    answer = answer_of(nb, form)
    assert (answer["level"], [(one["start"], one["end"]) for one in answer["words"]]) == (
        6,
        [(8, 12)],
    )
    [area] = answer["areas"]
    assert [round(area[key] / 10) for key in ("x", "y", "width", "height")] == [4, 2, 8, 8]


def test_a_wide_table_is_edited_from_right_to_left(nb):
    nb.start("""
import pandas as pd
from askforms import edit
before = pd.DataFrame({f"column {n}": [n + 0.5, -n] for n in range(40)})
answer = edit("Mend", before, locale="ar-MA")""")
    form = nb.form()

    def cell(column):
        return form.locator(f"[aria-rowindex='2'] [aria-colindex='{column + 2}']")

    cell(1).click()
    press(nb, "ArrowLeft", "7", ",", "5", "Enter")
    form.locator(".edit-scroller").evaluate("box => box.scrollLeft = -box.scrollWidth")
    expect(cell(38)).to_have_text("38,5")
    expect(cell(10)).to_have_count(0)
    cell(38).click()
    press(nb, "-", "1", "Enter")
    number, frame = form.get_by_role("rowheader").first, form.locator(".edit-scroller")
    ends = [one.evaluate("one => one.getBoundingClientRect().right") for one in (number, frame)]
    assert round(ends[0]) == round(ends[1])
    changed = "{name: v for name, v in answer.iloc[0].items() if v != before.iloc[0][name]}"
    assert answer_of(nb, form, changed) == {"column 2": 7.5, "column 38": -1}


def test_a_labelling_run_in_arabic(nb):
    nb.start("""
from askforms import annotate, forget
forget("ar")
done = annotate("؟", {n: f"بريد {n}" for n in range(4)}, ["نعم", "لا"], remember="ar", by="1",
                locale="ar")""")
    form = nb.form()
    stage = form.locator(".labelling-stage")
    expect(stage).to_contain_text("بريد 0")
    stage.focus()
    for key, number in [("1", 1), ("ArrowLeft", 2), ("ArrowRight", 1)]:
        press(nb, key)
        expect(stage).to_contain_text(f"بريد {number}")
    stage.dispatch_event("keydown", {"key": "س", "code": "KeyS"})  # Skip, on an Arabic keyboard
    expect(stage).to_contain_text("بريد 2")
    form.get_by_label("الانتقال إلى عنصر").fill("٤")
    press(nb, "Enter")
    expect(stage).to_contain_text("بريد 3")
    form.get_by_role("button", name="القائمة").click()
    expect(form.locator(".labelling-list li")).to_have_count(4)
    assert english_in(form, "") + form.evaluate(TOO_WIDE) == []
    form.get_by_role("button", name="الإكمال لاحقًا").click()
    nb.wait_done()
    assert nb.evaluate("[(row['id'], row['label']) for row in done]") == "[(0, 'نعم')]"
