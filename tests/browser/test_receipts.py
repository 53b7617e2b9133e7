import nbformat
import pytest
from nbconvert import HTMLExporter
from playwright.sync_api import expect

from askforms import examples
from askforms.opening import open_ask
from askforms.page.receipt import receipt

PRICES = r"$5 and $6, \(\unknown\)"


@pytest.fixture
def bundle(tmp_path):
    examples.make_files(tmp_path)
    form = examples.definition("gallery")
    pending = open_ask(form, form["example"], title=PRICES, root=tmp_path)
    pending.auto = True
    pending.give_up(None)
    return receipt(pending)


def saved(bundle):
    output = nbformat.v4.new_output("display_data", bundle)
    return nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell("", outputs=[output])])


def assert_reads_well(shown):
    expect(shown).to_contain_text(PRICES)
    expect(shown.get_by_text("Automatic answer")).to_have_css(
        "background-color", "rgb(150, 96, 10)"
    )
    expect(shown.locator("img").first).not_to_have_js_property("naturalWidth", 0)


def test_receipt_is_not_typeset_and_is_legible_in_both_themes(nb, bundle):
    bundle["text/html"] += "<p>$y$</p>"  # once this is typeset, MathJax has been past
    nb.start(f"display({bundle!r}, raw=True)")
    expect(nb.panel.locator("mjx-container")).to_have_count(1)
    shown = nb.panel.locator(".askforms-receipt")
    assert_reads_well(shown)
    for theme in ("Dark", "Light"):
        nb.theme(theme)
        assert nb.violations(shown) == []


def test_receipt_keeps_its_looks_in_an_untrusted_notebook(lab, bundle, tmp_path):
    nbformat.write(saved(bundle), tmp_path / "saved.ipynb")
    with lab.notebook(tmp_path / "saved.ipynb") as nb:
        assert not nb.js("return p.content.model.cells.get(0).trusted")
        shown = nb.panel.locator(".askforms-receipt")
        assert_reads_well(shown)
        kept = shown.evaluate("""element => [element, ...element.querySelectorAll('*')]
            .flatMap(part => (part.getAttribute('style') ?? '').split(';')).filter(Boolean)""")
        written = bundle["text/html"].split("style='")[1:]
        assert kept == [rule for style in written for rule in style.split("'")[0].split(";")]


def test_receipt_reads_well_in_an_html_export(browser, bundle):
    html, _ = HTMLExporter().from_notebook_node(saved(bundle))
    with browser.new_context(offline=True, java_script_enabled=False) as context:
        page = context.new_page()
        page.route("**/*", lambda route: route.abort())
        page.set_content(html)
        assert_reads_well(page.locator(".askforms-receipt"))
