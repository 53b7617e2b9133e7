from askforms import ask, ui
from support.showing import png
from support.terminals import in_thread

TEXT = "😀 Ada met Alan in Oslo, Norway.\x1b[2J Ada left."


def test_spans_are_added_relabelled_moved_and_deleted(person):
    found = [(2, 5, "place"), (6, 9, "place"), (10, 12, "person")]
    answer = in_thread(ask, [ui.spans("names", TEXT, labels=["person", "place"], default=found)])
    opening = person.prompt()
    assert "😀 [Ada|place] [met|place] [Al|person]an in Oslo, Norway.\\x1b[2J" in opening
    assert "3 person: “Al” (10-12)" in opening
    person.type("Ada: person")
    assert "Give its place: 2-5 or 36-39" in person.prompt()
    person.type(":delete 4")
    assert "from 1 to 3" in person.prompt()
    person.type(":label 1 person", ":move 3 Alan", ":delete 1", ":undo", ":delete 2")
    person.type("Oslo, Norway: place", "")
    assert answer.result()["names"] == [
        {"start": 2, "end": 5, "label": "person", "text": "Ada"},
        {"start": 10, "end": 14, "label": "person", "text": "Alan"},
        {"start": 18, "end": 30, "label": "place", "text": "Oslo, Norway"},
    ]


def test_boxes_are_typed_as_numbers_and_an_optional_field_stays_unanswered(person):
    items = [ui.boxes("cats", png(200, 100), labels=["cat"]), ui.spans("why", TEXT, required=False)]
    answer = in_thread(ask, items)
    assert "200×100 pixels" in person.prompt()
    person.type("150 0 60 10")
    assert "Box 1 must lie within the image" in person.prompt()
    person.type("10, 20, 30.5, 40", "", ":back")
    assert "1 cat: 30.5×40 at 10, 20" in person.prompt()
    person.type("", "")
    assert answer.result() == {
        "cats": [{"x": 10, "y": 20, "width": 30.5, "height": 40, "label": "cat"}]
    }
