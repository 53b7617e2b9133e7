import pytest
from playwright.sync_api import expect

from askforms import examples
from support.showing import bound_to_file, show, show_example

CONTRASTS = """spans => spans.map(span => {
  const pen = new OffscreenCanvas(1, 1).getContext('2d');
  const paint = colour => {
    pen.fillStyle = colour;
    pen.fillRect(0, 0, 1, 1);
    const [r, g, b] = [...pen.getImageData(0, 0, 1, 1).data]
      .map(byte => byte <= 10 ? byte / 3294.6 : ((byte / 255 + 0.055) / 1.055) ** 2.4);
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  const ground = paint(getComputedStyle(span.closest('pre')).backgroundColor);
  const ink = paint(getComputedStyle(span).color);
  return Math.max(ink / ground, ground / ink);
})"""


def copied(nb, form):
    form.get_by_role("button", name="Copy").click()
    expect(form.get_by_role("button", name="Copied")).to_be_visible()
    return nb.page.evaluate("navigator.clipboard.readText()")


def assert_short(form):
    assert form.bounding_box()["height"] < 760
    assert form.locator("*").count() < 600


def test_code_is_highlighted_and_copied_exactly(nb):
    text = "\n\tSELECT '<b>&amp;' -- \u202eevil\r\n\nFROM t  "
    form = show(nb, "code", {"query": text})
    expect(form.locator(".tok-keyword")).to_have_text(["SELECT", "FROM"])
    assert form.locator("code").all_text_contents() == [
        *("\n", "\tSELECT '<b>&amp;' -- ‹U+202E›evil\n", "\n", "FROM t  \n")
    ]
    assert copied(nb, form) == text


def test_copy_works_where_the_page_has_no_clipboard_api(nb):
    form = show(nb, "code", {"query": "the older way"})
    nb.page.evaluate("navigator.clipboard.writeText = undefined")
    try:
        assert copied(nb, form) == "the older way"
    finally:
        nb.page.evaluate("delete navigator.clipboard.writeText")


@pytest.mark.parametrize(
    ("name", "encoding", "line"),
    [("code", "cp1252", "café {}"), ("diff", "utf-16", "+café {}"), ("markdown", "utf-8", "é {}.")],
)
def test_long_file_scrolls_to_its_last_line_by_keyboard(nb, name, encoding, line):
    text = "".join(f"{line.format(n)} and so on\r\n" for n in range(20_000))
    (nb.folder / "long.txt").write_bytes(text.encode(encoding))
    form = show(nb, bound_to_file(name), {"file": "long.txt"})
    form.get_by_role("group", name="long.txt").press("End")
    expect(form.get_by_text(line.format(19_999).lstrip("+"))).to_be_in_viewport()
    assert_short(form)


def test_one_line_of_megabytes_is_drawn_in_part(nb):
    form = show(nb, "code", {"query": "x" * 3_000_000})
    expect(form).to_contain_text("1 line")
    assert_short(form)
    assert len(form.text_content()) < 200_000


def test_diff_has_file_headers_line_numbers_and_counts(nb):
    form = show_example(nb, "diff")
    tallies = [tally.get_attribute("aria-label") for tally in form.get_by_role("img").all()]
    assert tallies == ["5 added, 2 removed", "3 added, 2 removed", "2 added, 0 removed"]
    expect(form).to_contain_text("tests/test_clean.py (new)")
    gutters = form.locator(".line", has_text="return filled").locator(".gutter").all()
    assert [gutter.get_attribute("data-number") for gutter in gutters] == ["16", "17"]
    expect(form.locator("mark")).to_have_text([", longest=3"])


def test_json_is_exact_and_folds_by_mouse_and_keyboard(nb):
    form = show(nb, "json", {"settings": {"b": [10**30 + 1, None], "2": False, "1": {}}})
    rows = form.get_by_role("treeitem")
    unfolded = ["b: [] 2 items", f"0: {10**30 + 1}", "1: null", '"2": false', '"1": {}']
    expect(rows).to_have_text(unfolded)
    rows.first.click()
    expect(rows).to_have_text([unfolded[0], *unfolded[3:]])
    nb.page.keyboard.press("ArrowRight")
    expect(rows).to_have_text(unfolded)
    for key, focused in [("ArrowDown", 1), ("ArrowDown", 2), ("ArrowLeft", 0), ("End", 4)]:
        nb.page.keyboard.press(key)
        expect(rows.nth(focused)).to_be_focused()
    nb.page.keyboard.press("Tab")
    expect(form.get_by_role("button", name="Submit")).to_be_focused()


def test_large_json_draws_only_what_is_near(nb):
    form = show(nb, "json", {"settings": {"values": list(range(20_000))}})
    form.get_by_role("treeitem").first.press("End")
    expect(form.get_by_role("treeitem", name="19999: 19999")).to_be_focused()
    assert_short(form)


def test_file_that_is_not_json_says_so_and_shows_its_text(nb):
    (nb.folder / "broken.json").write_text('{"rate": NaN}')
    form = show(nb, bound_to_file("json"), {"file": "broken.json"})
    expect(form).to_contain_text("This is not JSON")
    expect(form.locator("code")).to_have_text('{"rate": NaN}')


def test_long_markdown_scrolls_and_its_file_opens_as_text(nb):
    (nb.folder / "plan.md").write_text("<b>é</b>\n\n" + "**Step**\n\n" * 100, encoding="utf-16")
    form = show(nb, bound_to_file("markdown"), {"file": "plan.md"})
    expect(form.locator("strong")).to_have_count(100)
    expect(form.get_by_role("group", name="Text")).to_have_attribute("tabindex", "0")
    assert_short(form)
    with nb.page.context.expect_page() as opened:
        form.get_by_role("link", name="Open plan.md").click()
    with opened.value as tab:
        expect(tab.locator("body")).to_contain_text("<b>é</b>")


def test_callout_names_its_level_and_prefers_the_bound_value(nb):
    form = examples.definition("callout")
    form["data"]["properties"]["finding"] = {"type": "integer"}
    form["example"] = {"finding": 0}
    form["layout"][0]["text"] = "unused"
    form["layout"][3]["tone"] = "purple"
    notes = show(nb, form).get_by_role("note").all_text_contents()
    assert notes[0] == "Warning: Gaps found. 0"
    assert [note.split()[0] for note in notes[1:]] == ["Success:", "Problem:", "The"]


def test_every_token_colour_has_enough_contrast_in_both_themes(nb):
    python = "```python\n# why\ndef go(): return len('a') + 1\n```\n```diff\n-a\n+b\n```"
    form = show(nb, "markdown", {"plan": python})
    classes = form.locator("pre span").evaluate_all("all => all.map(one => one.className)")
    assert len(set(classes)) == 7
    for theme in ("Light", "Dark"):
        nb.theme(theme)
        assert min(form.locator("pre span").evaluate_all(CONTRASTS)) >= 4.5


def test_a_diff_that_changes_only_line_ends_names_them(nb):
    diff = "ui.diff('one\\ntwo\\n', 'one\\r\\ntwo\\n')"
    nb.start(f"from askforms import AskWidget, ui\nAskWidget([{diff}], title='Ends')")
    expect(nb.form("Ends").locator(".line[data-tone]")).to_have_text(["-one LF", "+one CRLF"])
