"""The list of problems above a form that was refused."""

from support.definitions import TEXT, definition
from support.forms import show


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
