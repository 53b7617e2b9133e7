"""A quiz in JupyterLab, and in a publication."""

import nbformat
from nbclient import NotebookClient
from nbconvert import HTMLExporter
from playwright.sync_api import expect

from support.showing import png
from support.terminals import in_thread

WEEK = r"""
- question: What is $\int_0^1 2x\,dx$?
  options: [0, 1, 2]
  correct: 1
  feedback: {2: That is the **height**., 0: hush-zero}
  explain: hush-area
- {question: Capital of Peru?, correct: hush-lima}
"""
START = "from pathlib import Path\nfrom askforms import quiz, ui\n"


def submit(form):
    form.get_by_role("button", name="Submit").click()


def test_tries_are_marked_in_place_and_the_key_stays_in_python(lab):
    cell = START + "result = quiz(Path('week.yaml'), tries=3, remember='w', by='s1')"
    with lab.notebook([cell], own_page=True) as nb:
        (nb.folder / "week.yaml").write_text(WEEK)
        nb.js("p.heard = ''; k.anyMessage.connect((_, {msg}) => p.heard += JSON.stringify(msg))")
        nb.run_all()
        form = nb.form()
        submit(form)
        expect(form.get_by_text("There is a problem")).to_be_visible()
        form.get_by_role("radio", name="2").check()
        form.get_by_role("button", name="Submit").dblclick(delay=150)
        expect(form.locator(".marked")).to_have_text("Not quiteThat is the height.")
        expect(form.get_by_text("Question 1 of 2 · 2 tries left")).to_be_visible()
        expect(form.get_by_text("There is a problem")).to_have_count(0)
        assert nb.violations(form) == []
        assert "hush" not in nb.js("return p.heard") + nb.save().read_text()

        nb.interrupt()
        nb.wait_done()
        nb.run_all()
        expect(form.get_by_text("Question 1 of 2 · 2 tries left")).to_be_visible()
        form.get_by_role("radio", name="1").check()
        submit(form)
        first = nb.panel.locator(".askforms-receipt").first
        expect(first).to_contain_text("hush-area")
        nb.form("Capital of Peru?").get_by_role("button", name="Skip").click()
        nb.wait_done()
        expect(nb.panel.locator(".askforms-receipt").last).to_contain_text("hush-lima")
        assert nb.evaluate("(result.score, len(result.attempts))") == "(1, 2)"


def test_without_waiting_the_result_fills_in_and_the_receipt_is_saved(lab):
    with lab.notebook([START + "result = quiz(Path('week.yaml'), tries=1, wait=False)"]) as nb:
        (nb.folder / "week.yaml").write_text(WEEK)
        nb.run_all()
        nb.wait_done()
        assert "hush" not in nb.save().read_text()
        form = nb.form("Capital of Peru?")
        form.get_by_role("textbox").fill("HUSH-Lima ")
        form.get_by_role("textbox").press("Enter")
        expect(nb.panel.locator(".askforms-receipt")).to_contain_text("Correct")
        assert nb.evaluate("(result.score, result.correct)") == "(1, False)"
        nb.until("JSON.stringify(p.content.model.toJSON().cells).includes('HUSH-Lima')")
        assert "hush-area" not in nb.save().read_text()


def test_publication_shows_blank_questions_even_where_its_author_has_answered(browser, tmp_path):
    (tmp_path / "week.yaml").write_text(WEEK)
    (tmp_path / "plot.png").write_bytes(png(500, 300))
    cells = [
        START + "from askforms.testing import answering",
        "with answering({'answer': 1}, {'answer': 'x'}):\n"
        "    quiz(Path('week.yaml'), tries=1, remember='w')",
        "result = quiz(Path('week.yaml'), remember='w')",
        "shown = [ui.live(lambda _: ui.image('plot.png')), ui.table([{'x': '<i>', 'y': 4}])]",
        "quiz([ui.markdown('Its **slope**?'), *shown], correct=3, wait=False)",
        "print('carried on with', result.score)",
    ]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    client = NotebookClient(notebook, resources={"metadata": {"path": str(tmp_path)}})
    in_thread(client.execute).result(120)  # Playwright has this thread's event loop
    html, _ = HTMLExporter(exclude_input=True).from_notebook_node(notebook)
    assert "hush" not in html
    with browser.new_context(offline=True, java_script_enabled=False) as context:
        page = context.new_page()
        page.route("**/*", lambda route: route.abort())
        page.set_content(html)
        sheets = page.locator(".askforms-receipt")
        expect(sheets.first.locator("math")).to_be_visible()
        expect(sheets.first).to_contain_text("○ 2")
        expect(sheets.last.locator("strong")).to_have_text("slope")
        assert sheets.last.locator("img").bounding_box()["width"] == 500
        expect(sheets.last.locator("td")).to_have_text(["<i>", "4"])
        expect(page.get_by_text("carried on with 0")).to_be_visible()
