"""The list of problems above a form that was refused."""

from playwright.sync_api import expect

from support.definitions import TEXT, definition
from support.forms import form_of, one_field, show


def test_equal_messages_say_which_group_or_tab_is_meant(nb):
    def name(field):
        return [{"widget": "text", "field": field, "label": "Name"}]

    def group(title, field):
        return {"widget": "group", "title": title, "children": name(field)}

    tabs = {"widget": "tabs", "tabs": [{"label": "Later", "children": [group("Courier", "c")]}]}
    layout = [group("Sender", "a"), group("Recipient", "b"), tabs, {"widget": "text", "field": "d"}]
    form = show(nb, definition(layout, dict.fromkeys("abcd", TEXT), list("abcd")))
    *named, other = form.refusal()
    places = ["Sender", "Recipient", "Later › Courier"]
    assert named == [f"{place}: Enter a name" for place in places]
    assert ":" not in other


def test_what_a_check_said_goes_when_another_field_may_have_mended_it(nb):
    fields = form_of(**dict.fromkeys("abc", ({"widget": "text"}, {**TEXT, "default": "x"})))
    said = [
        {"b": "B must follow A"},
        "A and B clash",
        {"a": "Swap them", "b": "Swap them", "c": "C is taken"},
    ]
    form = show(nb, fields, setup=f"said = iter({said})", options="check=lambda _: next(said)")
    summary = form.form.locator(".summary")
    for _ in range(2):
        assert len(form.refusal()) == 1
        form.label("a").press("y")
        expect(summary).to_have_count(0)
        expect(form.form.locator(".error")).to_have_count(0)
    assert len(form.refusal()) == 3
    form.label("a").press_sequentially("yz")
    expect(summary.get_by_role("listitem")).to_have_text(["C is taken"])


def test_a_long_list_of_problems_ends_with_a_count_of_the_rest(nb):
    entries = {"type": "array", "items": {**TEXT, "maxLength": 5}}
    form = show(nb, one_field({"widget": "multiselect"}, entries))
    form.role("textbox").evaluate("""box => {
        const clipboardData = new DataTransfer();
        clipboardData.setData('text', [...Array(621).keys()].map(n => `entry ${n}`).join('\\n'));
        box.dispatchEvent(new ClipboardEvent('paste', {clipboardData}));
    }""")
    messages = form.refusal()
    assert (len(messages), messages[-1]) == (5, "and 617 more")
