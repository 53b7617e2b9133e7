"""Spans and boxes: their checks, their way to the page and back, and their text."""

import io
import json
import random
import re
from base64 import b64decode

import pytest
from PIL import Image

from askforms import AnswerError, examples, testing, ui
from askforms.agents import Toolbox
from askforms.core import project_form
from askforms.opening import open_ask
from askforms.page.files import read_chunk
from askforms.page.receipt import receipt
from askforms.page.view import build_view
from support.authored import answered
from support.photos import photo, red_in

TEXT = "😀 Ada met <Alan> at 10:30, and Ada left."
FOUND = [(2, 5, "person"), (11, 15, "time"), (35, 39, "time")]
IMAGE = photo((200, 100), (10, 10, 50, 50))
CAT = {"x": -1.5, "y": 10.25, "width": 50.0, "height": 50, "label": "cat"}


def items():
    return [
        ui.spans("names", TEXT, labels=["person", "time"], default=FOUND),
        ui.boxes("objects", IMAGE, labels=["cat", "dog"], default=[CAT]),
    ]


def test_a_typed_line_gives_marks_by_offsets_words_or_numbers():
    line = r"names=2-5:person, 10:30:time, <Alan>:1 | objects=0 0 200 100:dog"
    assert answered(items(), line) == {
        "names": [
            {"start": 2, "end": 5, "label": "person", "text": "Ada"},
            {"start": 20, "end": 25, "label": "time", "text": "10:30"},
            {"start": 10, "end": 16, "label": "person", "text": "<Alan>"},
        ],
        "objects": [{"x": 0, "y": 0, "width": 200, "height": 100, "label": "dog"}],
    }
    assert answered(items(), "names=, | objects=[]") == {"names": [], "objects": []}


@pytest.mark.parametrize(
    ("values", "said"),
    [
        ("names=Ada:person", "occurs more than once. Give its place: 2-5 or 31-34"),
        ("names=2-5", "Label must be “person” or “time”"),
        ("names=2-99:time", "Span 1 must lie within the text, which has 40 characters"),
        ({"names": [{"start": 3, "end": 6, "label": "time", "text": "Ada"}]}, 'there is "da "'),
        ({"names": [{"start": True, "end": 5, "label": "time"}]}, "must be a whole number"),
        ({"names": [None, 7, {}]}, "Entry 2"),
        ("objects=1 2 3:cat", "four numbers"),
        ("objects=190 0 11 5:cat", "Box 1 must lie within the image, which is 200 by 100"),
        ({"objects": [CAT | {"y": 10}]}, "Box 1 must lie within the image"),
        ({"objects": [CAT | {"x": 10**400}]}, "Box 1 must have a place"),
    ],
)
def test_a_mark_that_is_out_of_place_is_refused(values, said):
    with pytest.raises(AnswerError, match=re.escape(said)):
        answered(items(), values)


def test_spans_whose_texts_would_not_fit_an_answer_are_refused():
    whole = {"start": 0, "end": 100_000}
    with pytest.raises(AnswerError, match="larger than the limit of 8 MiB"):
        answered([ui.spans("all", "x" * 100_000)], {"all": [whole] * 5000})


def test_any_marks_survive_the_page_and_untouched_ones_keep_their_type():
    chance = random.Random(1)

    def box():
        numbers = [chance.choice([1, 2.0, 2.5]) for _ in range(4)]
        return dict(zip(CAT, [*numbers, chance.choice(["cat", "dog"])], strict=True))

    for _ in range(50):
        found = [box() for _ in range(chance.randrange(8))]
        ask = open_ask([ui.boxes("b", IMAGE, labels=["cat", "dog"], default=found)]).ask
        entry = ask.inputs["b"]
        assert entry.start() == ([[0, len(found)]] if found else [])
        assert repr(entry.from_page(entry.start())) == repr(found)
        marks = [*chance.sample(found, len(found) // 2), box(), box()]
        chance.shuffle(marks)
        assert entry.from_page(json.loads(json.dumps(entry.to_page(marks)))) == marks


@pytest.mark.parametrize("sent", [[[0, 9]], [[0, 3]] * 2, [[2, 5, 7]], [["2", 5, 0]], [[]], "x", 3])
def test_what_no_page_would_send_is_refused(sent):
    pending = open_ask(items())
    assert pending.submit({"names": pending.ask.inputs["names"].from_page(sent), "objects": []})


@pytest.mark.parametrize(
    ("orientation", "format"),
    [*((n, "JPEG") for n in range(1, 9)), (6, "PNG"), (8, "WEBP"), (6, "TIFF")],
)
def test_the_page_gets_an_upright_picture_and_the_size_of_the_original(orientation, format):
    ask = open_ask(
        [ui.boxes("b", photo((2000, 400), (200, 80, 400, 160), orientation, format))]
    ).ask
    assert build_view(ask)["items"][0]["size"] == [2000, 400]
    for rendition, scale in [("screen", 0.8), ("upright", 1)]:
        request = {"index": 0, "offset": 0, "length": 2**20, "rendition": rendition}
        content = read_chunk(ask, request).content
        assert Image.open(io.BytesIO(content)).getexif().get(0x0112, 1) == 1
        size, edges = red_in(content)
        assert size == (2000 * scale, 400 * scale)
        assert edges == pytest.approx([n * scale for n in (200, 80, 600, 240)], abs=2)


def test_the_projection_has_the_text_the_size_and_the_predictions():
    lines = project_form(open_ask(items()).ask).splitlines()
    assert lines[2:5] == ["[spans]", TEXT, "- person: “Ada” (2-5)"]
    assert "   list of START-END or TEXT, each with :LABEL of person/time" in lines
    assert lines[-4].endswith("200×100 pixels")
    assert lines[-3] == "- cat: 50×50 at -1.5, 10.2"


def test_the_receipt_shows_the_marks_and_what_changed():
    pending = open_ask(items())
    names = [(10, 16, "person"), (2, 5, "person"), (20, 25, "time")]
    names = [dict(zip(("start", "end", "label"), one, strict=True)) for one in names]
    moved = {"x": 100, "y": 20, "width": 60, "height": 60, "label": "dog"}
    assert pending.submit({"names": names, "objects": [moved]}) == []
    shown = receipt(pending)
    assert [line[11:] for line in shown["text/plain"].splitlines()[1:]] == [
        "3 spans: 1 added, 1 changed, 1 deleted",
        "Changed time: “Alan” (11-15) → person: “<Alan>” (10-16)",
        "Added time: “10:30” (20-25)",
        "Deleted time: “left” (35-39)",
        "person: “Ada” (2-5)",
        "1 box: 1 added, 1 deleted",
        "Added dog: 60×60 at 100, 20",
        "Deleted cat: 50×50 at -1.5, 10.2",
    ]
    assert re.search(r">&lt;Alan&gt;</span><b [^>]*><bdi>person<", shown["text/html"])
    [picture] = re.findall(r"base64,([^']*)", shown["text/html"])
    image = Image.open(io.BytesIO(b64decode(picture)))
    assert image.getpixel((130, 79))[2] < 150 < image.getpixel((130, 60))[2]


def test_the_receipt_says_so_when_every_prediction_is_deleted():
    pending = open_ask(items())
    assert pending.submit({"names": [], "objects": [CAT]}) == []
    text = receipt(pending)["text/plain"]
    assert "0 spans: 3 deleted" in text
    assert "1 box, with no change" in text


def test_a_model_writes_a_form_with_spans_and_is_told_of_a_wrong_one():
    form = examples.definition("spans")
    written = {key: form[key] for key in ("title", "data", "answer", "layout")}

    def call(words):
        data = {"notice": TEXT, "found": [{"text": words, "label": "date", "score": 0.5}]}
        return Toolbox(write_forms=True).call("write_form", {"form": written, "data": data})

    with testing.answering({}):
        found = call("10:30")["values"]
    assert found == {"names": [{"start": 20, "end": 25, "label": "date", "text": "10:30"}]}
    assert "does not occur" in call("noon")["problems"][0]["message"]
