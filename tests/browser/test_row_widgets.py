"""What holds for all the row widgets together."""

from playwright.sync_api import expect

from askforms import examples
from support import forms
from support.row_pages import press

NAMES = ["review-list", "table-select", "rank"]


def all_three():
    parts = [examples.definition(name) for name in NAMES]

    def merged(side):
        return {key: node for part in parts for key, node in part[side]["properties"].items()}

    layout = [part["layout"][0] for part in parts]
    form = forms.definition(layout, merged("answer"), merged("answer"), merged("data"))
    return form, {key: rows for part in parts for key, rows in part["example"].items()}


def fill(form):
    form.role("listitem", "Brakes, undecided").focus()
    press(form.nb, "1", "Shift+Digit2", "x", "Enter", "3", "1")
    form.form.get_by_role("checkbox", name="run-11").click()
    form.role("button", "Move down: Add the rain radar as a feature").click()


FILLED = {
    "labels": [
        {"id": "r1", "verdict": "right"},
        {"id": "r2", "verdict": "wrong", "note": "x"},
        {"id": "r3", "verdict": "unsure"},
        {"id": "r4", "verdict": "right"},
    ],
    "runs": ["run-11"],
    "order": ["district", "rain", "events", "history"],
}


def drawn_again(nb, draft):
    """A new widget for the same ask, as after a restart."""
    nb.start(
        "from askforms.opening import open_ask\n"
        f"pending = open_ask(form, data); pending.keep_draft({draft})\n"
        "w.close(); w = AskWidget._of(pending)\nw"
    )
    return forms.shown(nb)


def test_in_use_they_are_accessible_and_their_draft_restores(nb):
    form = forms.show(nb, *all_three())
    fill(form)
    form.role("button", "Gain").click()
    assert form.violations("Dark") == form.violations("Light") == []
    assert form.overflow(360) == 0
    form.role("searchbox").focus()  # leaving a control sends the draft
    assert drawn_again(nb, "w._pending.draft").answer() == FILLED


def test_draft_may_be_a_plain_answer_or_damaged(nb):
    forms.show(nb, *all_three())
    damaged = {"labels": {"marks": "9999"}, "runs": {"marks": 5}, "order": [0, 0, 1, 2]}
    form = drawn_again(nb, damaged)
    expect(form.form.get_by_text("0 of 4 decided")).to_be_visible()
    expect(form.form.locator(".rank-row").nth(1)).to_contain_text("district")
    assert drawn_again(nb, FILLED).answer() == FILLED
