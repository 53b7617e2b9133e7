import time

from playwright.sync_api import expect

SETUP = """from askforms import ask, testing
from support.plain_forms import SENSORS, form_of, item, review_form
"""


def verdict(form, row, label):
    return form.get_by_role("radiogroup", name=row).get_by_role("radio", name=label)


def wait_for_draft(nb, unlike=None):
    deadline = time.monotonic() + 60
    while time.monotonic() < deadline:
        for path in nb.folder.glob(".askforms/draft-*"):
            if (draft := path.read_text()) != unlike:
                return draft
        nb.page.wait_for_timeout(20)
    raise AssertionError("No new draft was saved.")


def restart_and_run_all(nb):
    nb.js("await p.sessionContext.restartKernel()")
    nb.ready()
    nb.js("for (const cell of p.content.model.cells) cell.clearExecution()")
    nb.run_all()


def test_review_survives_a_restart_half_done_and_is_then_remembered(lab):
    cells = [
        SETUP + "answer = ask(review_form(), SENSORS, remember='sensors')",
        "print(answer.source, *(call['verdict'] for call in answer['calls']))",
    ]
    with lab.notebook(cells) as nb:
        nb.run_all()
        verdict(nb.form(), "Roof", "drop").click()
        draft = wait_for_draft(nb)
        verdict(nb.form(), "Cellar", "keep").click()
        wait_for_draft(nb, unlike=draft)

        restart_and_run_all(nb)
        expect(nb.form()).to_contain_text("2 of 3 decided")
        verdict(nb.form(), "Porch", "drop").click()
        nb.form().get_by_role("button", name="Submit").click()
        nb.wait_done()
        assert nb.cells()[1][1] == ["person drop keep drop"]
        assert not list(nb.folder.glob(".askforms/draft-*"))

        restart_and_run_all(nb)
        nb.wait_done()
        assert nb.cells()[1][1] == ["remembered drop keep drop"]
        receipt = nb.panel.locator(".jp-OutputArea").first
        for text in ("Remembered", "askforms.forget(", "sensors", time.strftime("%Y")):
            expect(receipt).to_contain_text(text)


def test_answer_that_check_now_refuses_fills_the_form(nb):
    nb.start(f"""{SETUP}
review = review_form(note=True)
form = form_of(
    {{**review["layout"][0], "schema": review["answer"]["properties"]["calls"]}},
    item("rank", "order", {{"type": "array", "items": {{"type": "string"}}}}, bind="data.rows"),
    item("number", "days", {{"type": "integer"}}),
    data=review["data"]["properties"],
)
with testing.answering("calls=roof:keep, cellar:drop:damp | order=porch | days=0"):
    first = ask(form, SENSORS, remember="refused")
refusals = [None, "Look again"]
second = ask(form, SENSORS, remember="refused", check=lambda _: refusals.pop())""")
    expect(nb.form()).to_contain_text("3 of 3 decided")
    expect(nb.form()).to_contain_text("The remembered answer is not accepted now: Look again")
    nb.form().get_by_role("button", name="Submit").click()
    nb.wait_done()
    assert nb.evaluate("sorted(second.items())") == nb.evaluate("sorted(first.items())")
    assert nb.evaluate("second.source") == "'person'"
