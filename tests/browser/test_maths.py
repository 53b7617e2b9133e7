"""Formulas in the form and in its receipt."""

import nbformat
from playwright.sync_api import expect

from askforms import ui
from askforms.opening import open_ask
from askforms.page.receipt import receipt

CELL = r"""
from askforms import ask, ui
answer = ask([
    ui.markdown(r"$5 or $6 buys $a*b*c$, and $$\int_0^1 2x\,dx$$"),
    ui.select("half", [r"$\frac{1}{2}$", r"$\frac{1}{3}$", "$$"], style="dropdown"),
    ui.rank("order", ["$n^2$", r"$n \log n$"]),
    ui.number("root", label=r"Root of $x^2 = 4$", help=r"With \(x > 0\)"),
    ui.text("odd", label=r"$\text{<img src=x onerror=window.ran=1>}$", required=False),
    ui.table([{"command": "echo $a^b$"}]),
], title=r"About $\pi$")
"""


def test_formulas_are_drawn_wherever_the_author_speaks_and_the_answer_keeps_its_tex(nb):
    nb.start(CELL)
    form = nb.form()
    expect(form.locator(".prose")).to_contain_text("$5 or $6 buys a*b*c")
    expect(form.locator(".prose math[display=block]")).to_be_visible()
    for place, count in {"h2": 1, ".choice": 2, ".row-title": 2, ".label": 2, ".hint": 1}.items():
        expect(form.locator(f"{place} math")).to_have_count(count)
    expect(form.get_by_text("echo $a^b$")).to_be_visible()
    expect(form.get_by_role("radio", name="$$")).to_have_count(1)
    assert form.locator("img").count() == 0

    form.get_by_role("button", name="Submit").click()
    expect(form.locator(".summary msup")).to_be_visible()
    expect(form.locator(".error msup")).to_be_visible()
    assert nb.violations(form) == []
    form.get_by_role("radio").first.check()
    form.get_by_role("textbox", name="Root of").fill("2")
    form.get_by_role("button", name="Submit").click()
    nb.wait_done()
    assert nb.evaluate(r"answer['half'] == r'$\frac{1}{2}$'") == "True"
    shown = nb.panel.locator(".askforms-receipt")
    expect(shown.locator("mfrac")).to_be_visible()
    assert "frac" not in shown.inner_text()


def test_untrusted_notebook_shows_a_formula_as_tex_and_never_as_its_bare_digits(lab, tmp_path):
    pending = open_ask([ui.select("half", [r"$\frac{1}{2}$"])])
    assert pending.submit({"half": r"$\frac{1}{2}$"}) == []
    output = nbformat.v4.new_output("display_data", receipt(pending))
    pending.ask.discard()
    cells = [nbformat.v4.new_code_cell("", outputs=[output])]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), tmp_path / "saved.ipynb")
    with lab.notebook(tmp_path / "saved.ipynb") as nb:
        source = nb.panel.get_by_text(r"$\frac{1}{2}$", exact=True)
        expect(source).to_have_css("font-size", "13px")
        expect(source.locator("..")).to_have_text(r"12$\frac{1}{2}$")
        expect(source.locator("..")).to_have_css("font-size", "0px")
