"""Finding the form that Python waits for, and what follows it."""

from playwright.sync_api import expect

from support.answering import submit
from support.callers import SETUP

TALL = "askforms.ask([askforms.ui.text(f'f{n}', required=False) for n in range(40)], title='Tall')"


def test_a_waiting_form_out_of_view_is_pointed_to_and_its_receipt_stays_in_view(lab):
    below = ["\n" * 30 + "pass"] * 6
    with lab.notebook([SETUP, f"{TALL}; hold('go')\nfor title in 'ab': get(title)", *below]) as nb:
        nb.run_all()
        pointer = nb.page.get_by_role("button", name="Python is waiting for “Tall”")
        nb.until("document.title.includes('waiting')")
        nb.js("await p.content.scrollToItem(7, 'end')")
        pointer.click()
        title = nb.form("Tall").get_by_role("heading", name="Tall")
        expect(title).to_be_in_viewport()
        expect(title).to_be_focused()
        expect(pointer).to_have_count(0)

        nb.form("Tall").get_by_role("button", name="Submit").click()
        nb.until("p.content.model.cells.get(1).outputs.get(0).data['text/html']")
        expect(nb.panel.get_by_text("Answered").first).to_be_in_viewport()
        (nb.folder / "go").touch()
        expect(nb.form("a").get_by_role("heading")).to_be_focused()
        nb.page.keyboard.press("Tab")
        nb.page.keyboard.type("by keyboard\n")
        expect(nb.form("b").get_by_role("heading")).to_be_focused()
        submit(nb.form("b"), "done")
        nb.wait_done()


def test_the_next_form_takes_no_focus_from_a_person_who_has_moved_on(lab):
    with lab.notebook([SETUP, "get('a'); hold('go'); get('b')", ""]) as nb:
        nb.run_all()
        submit(nb.form("a"), "done")
        expect(nb.form("a")).to_have_count(0)
        editor = nb.panel.locator(".cm-content").last
        editor.click()
        (nb.folder / "go").touch()
        expect(nb.form("b")).to_be_visible()
        nb.page.keyboard.type("mine")
        expect(editor).to_have_text("mine")
