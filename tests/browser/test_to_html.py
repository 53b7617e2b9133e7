"""A form's page, opened from the disk with no Python behind it."""

import contextlib
import json

from playwright.sync_api import expect

from askforms import Form, examples, ui
from support.notebook import violations
from support.showing import example_folder, png, wait_for_files

AWKWARD = "</script><!--<script>window.ran=1</script> \u2028 é 😀"


@contextlib.contextmanager
def opened(browser, folder):
    """Yields what opens a page's text. Nothing may be fetched, nor go wrong in the console."""
    with browser.new_context(
        offline=True, permissions=["clipboard-read", "clipboard-write"]
    ) as own:
        page, faults = own.new_page(), []
        page.on(
            "request", lambda r: r.url.startswith(("file:", "blob:", "data:")) or faults.append(r)
        )
        page.on("console", lambda entry: entry.type == "error" and faults.append(entry.text))
        page.on("pageerror", lambda error: faults.append(error))

        def visit(html):
            (folder / "form.html").write_text(html, encoding="ascii")
            page.goto((folder / "form.html").as_uri())
            return page

        yield visit
        assert faults == []


def submitted(page):
    page.get_by_role("button", name="Submit").click()
    return json.loads(page.get_by_role("region", name="The values").locator("pre").inner_text())


def test_reviewer_fills_in_sees_every_branch_and_copies_comments(browser, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "plot.png").write_bytes(png(300, 60))
    items = [
        ui.code(AWKWARD),
        ui.image("plot.png"),
        ui.multiselect("sizes", [1, 2, "Other"]),
        ui.text("other", default="unseen", when={"sizes": {"contains": "Other"}}),
        ui.number("rate"),
        ui.text("token", secret=True),
        ui.repeat("stops", [ui.number("days", default=2)], min_items=1),
        ui.upload("scan", required=False),
        ui.live(lambda values: ui.markdown("hush")),
    ]
    form, data = ui.form(items, title=AWKWARD)
    with opened(browser, tmp_path) as visit:
        page = visit(form.to_html(data))
        expect(page.get_by_text("Python has not checked")).to_be_visible()
        expect(page.get_by_text("needs Python")).to_have_count(2)
        expect(page.locator("img")).to_have_js_property("naturalWidth", 300)
        expect(page.get_by_role("heading").first).to_contain_text("</script><!--<script>")
        assert page.evaluate("window.ran") is None
        page.get_by_role("checkbox", name="2").check()
        page.get_by_role("textbox", name="Rate", exact=True).fill("0.50")
        page.get_by_label("Token", exact=True).fill("hunter2")
        other = page.get_by_role("textbox", name="Other", exact=True)
        expect(other).to_have_count(0)
        page.get_by_role("switch", name="Show every branch").check()
        expect(other).to_be_visible()
        expect(page.get_by_text("Shown when “Sizes” includes Other")).to_be_visible()
        values = {"sizes": [2], "rate": 0.5, "token": "••••••", "stops": [{"days": 2}]}
        assert submitted(page) == values

        page.get_by_role("button", name="Comment on Rate").click()
        page.keyboard.type("Per <b>what</b>?\nSay so.")
        assert violations(page, page.locator("main")) == []
        page.reload()
        page.get_by_role("button", name="Copy comments").click()
        expect(page.get_by_text("Copied.")).to_be_visible()
        copied = page.evaluate("navigator.clipboard.readText()")
        assert copied.endswith("\n\n- Rate (rate): Per <b>what</b>?\n  Say so.\n")


def test_page_works_in_a_sandboxed_frame(browser, tmp_path):
    items = [ui.markdown("Be **brief**."), ui.text("name"), ui.text("why", when={"name": "x"})]
    form, data = ui.form(items)
    (tmp_path / "inner.html").write_text(form.to_html(data))
    with opened(browser, tmp_path) as visit:
        page = visit("<iframe sandbox=allow-scripts src=inner.html width=700 height=700></iframe>")
        frame = page.frame_locator("iframe")
        banner, switch = (frame.locator(part).bounding_box() for part in (".banner", ".switch"))
        assert banner["y"] < switch["y"] < banner["y"] + banner["height"]
        frame.get_by_role("textbox", name="Name", exact=True).fill("first")
        page.keyboard.press("Enter")
        expect(frame.get_by_role("region", name="The values")).to_contain_text('"first"')
        frame.get_by_role("button", name="Comment on markdown").click()
        page.keyboard.type("Why?")
        expect(frame.get_by_text("- markdown 1 (“Be brief.”): Why?")).to_be_visible()


def test_every_example_is_drawn_with_its_files(browser, tmp_path, monkeypatch):
    monkeypatch.chdir(example_folder())
    with opened(browser, tmp_path) as visit:
        for name in examples.names():
            page = visit(Form.load(examples.path(name)).to_html())
            form = page.get_by_role("form")
            expect(form.locator(".items > :not(.comment)").first).to_be_visible()
            wait_for_files(form)
            expect(form.locator("[aria-busy=true], .why"), name).to_have_count(0)
            expect(form, name).not_to_contain_text("could not be")
            if name == "pdf":
                expect(form.locator("canvas").first).to_be_visible()


def test_steps_are_walked_and_a_long_table_is_whole(browser, tmp_path):
    rows = 30_000
    table = ui.table_edit("rows", [{"n": f"row-{n}"} for n in range(rows)])
    form, data = ui.form([ui.steps({"Name": [ui.text("name")], "Rows": [table]})])
    with opened(browser, tmp_path) as visit:
        page = visit(form.to_html(data))
        page.get_by_role("textbox", name="Name", exact=True).fill("first")
        page.get_by_role("button", name="Next").click()
        page.get_by_role("searchbox").fill(f"row-{rows - 1}")
        expect(page.get_by_role("gridcell", name=f"row-{rows - 1}")).to_be_visible()
        page.get_by_role("button", name="Next").click()
        assert submitted(page)["name"] == "first"
