"""Reloads, second tabs and restarts, during a wait."""

import re

from playwright.sync_api import expect

from support.answering import form_in, refuse_then_accept, submit
from support.callers import SETUP
from support.kernels import OLDER


def type_a_draft(nb, title, text):
    """Returns once the kernel has the draft."""
    nb.js("""k.iopubMessage.connect((_, {parent_header, content}) => {
          if (parent_header.msg_id === p.draft && content.execution_state === 'idle') p.kept = true;
        });
        k.anyMessage.connect((_, {msg, direction}) => {
          if (direction === 'send' && msg.content.data?.content?.changes?.length)
            p.draft = msg.header.msg_id;
        })""")
    nb.form(title).get_by_role("textbox").fill(text)
    nb.until("p.kept")


def test_unsaved_form_comes_back_after_a_reload_and_so_do_later_asks(lab):
    cells = [SETUP, "got = [get('first'), get('later')]"]
    with lab.notebook(cells, OLDER[0], own_page=True) as nb:
        nb.run_all()
        type_a_draft(nb, "first", "half")
        nb.page.reload()
        form = form_in(nb.page, "first")
        expect(form.get_by_role("textbox")).to_have_value("half")
        expect(nb.page).to_have_title(re.compile("^● A form is waiting"))
        refuse_then_accept(form, "1")
        submit(form_in(nb.page, "later"), "2")
        assert nb.evaluate("got") == "['1', '2']"


def test_saved_form_survives_a_reload_and_a_second_tab_can_answer_it(lab):
    with lab.notebook([SETUP, "got = get('shared')"], own_page=True) as nb:
        nb.run_all()
        type_a_draft(nb, "shared", "half")
        nb.save()
        nb.page.reload()
        nb.until("true")
        expect(nb.form("shared").get_by_role("textbox")).to_have_value("half")

        other = lab.tab(nb.path)
        try:
            other.until("true")
            expect(other.form("shared").get_by_role("textbox")).to_have_value("half")
            refuse_then_accept(other.form("shared"), "second-tab")
            for tab in (other, nb):
                expect(tab.panel.get_by_text("second-tab", exact=True)).to_be_visible()
                expect(form_in(tab.page, "shared")).to_have_count(0)
        finally:
            other.page.close()
        assert nb.evaluate("got") == "'second-tab'"
        expect(nb.page).not_to_have_title(re.compile("waiting"))
        saved = nb.save().read_text()
        assert "second-tab" in saved
        assert "widget-view" not in saved


def test_form_says_that_it_is_dead_after_a_restart(lab):
    with lab.notebook([SETUP, "task = asyncio.create_task(get_async('dead'))"]) as nb:
        nb.run_all()
        form = nb.form("dead")
        form.get_by_role("textbox").fill("half")
        nb.until("document.title.includes('waiting')")
        nb.js("await p.sessionContext.restartKernel()")
        expect(form.get_by_role("alert")).to_contain_text("can no longer be answered")
        expect(form.get_by_role("textbox")).to_have_value("half")
        expect(nb.page).not_to_have_title(re.compile("waiting"))
