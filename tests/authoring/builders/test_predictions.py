"""What `ui.spans` and `ui.boxes` make of a model's predictions."""

import re

import numpy as np
import pandas as pd
import pytest

from askforms import DataError, FormError, ask, testing, ui
from askforms.core import check_form, prepare
from support.authored import answered
from support.showing import png

TEXT = "👩‍👩‍👧 Zoe\u0308 left\r\nBergen for Bergenfield, then Bergen."
IMAGE = png(200, 100)
LABELS = ["person", "place"]


def span(words, label, after=0):
    start = TEXT.index(words, after)
    return {"start": start, "end": start + len(words), "label": label, "text": words}


def spans(default, labels=LABELS):
    return answered([ui.spans("marks", TEXT, labels=labels, default=default)], {})["marks"]


def boxes(default, labels=LABELS):
    return answered([ui.boxes("marks", IMAGE, labels=labels, default=default)], {})["marks"]


def box(x, y, width, height, label="place"):
    return {"x": x, "y": y, "width": width, "height": height, "label": label}


@pytest.mark.parametrize(
    "default",
    [
        [(6, 10, "person")],
        [{"start": np.int64(6), "end": 10.0, "label": np.str_("person"), "vector": object()}],
        [{"entity_group": "person", "score": np.float32(0.9), "word": "x", "start": 6, "end": 10}],
        pd.DataFrame({"start": [6], "end": [10], "label": ["person"], "score": [np.nan]}),
        ({"text": "Zoe\u0308", "label": "person"} for _ in range(1)),
    ],
)
def test_spans_come_in_the_shapes_that_models_give(default):
    assert repr(spans(default)) == repr([span("Zoe\u0308", "person")])


def test_mentions_with_no_offsets_take_whole_words_in_order():
    found = spans([{"text": "Bergen", "label": "place"}] * 2 + [{"text": "field"}], ["place"])
    assert found == [span("Bergen", "place"), span("Bergen", "place", 40), span("field", "place")]


def test_untouched_boxes_come_back_exactly():
    given = [
        box(0.1 + 0.2, 5.0, 7, 1e-3),
        box(-2.5, 90, 30, 10.75),
        box(1, 1, 2, 2),
        box(1, 1, 2, 2),
    ]
    assert repr(boxes([one | {"score": 0.5} for one in given])) == repr(given)
    numbers = np.array([10.1, 20.2, 30.3, 40.4], np.float32)
    assert boxes([box(*numbers)]) == [box(*numbers.tolist())]
    corners = {"xmin": 10, "ymin": 20, "xmax": 15, "ymax": 50}
    assert boxes([{"box": corners, "label": "place"}]) == [box(10, 20, 5, 30)]


def test_labels_may_be_numbers_with_names_or_be_left_out():
    assert spans([(6, 10, np.int64(0))], {0: "person", 1: "place"}) == [span("Zoe\u0308", 0)]
    assert spans([(6, 10, "PER")], None) == [span("Zoe\u0308", "PER")]
    assert spans([(6, 10)], None) == [{"start": 6, "end": 10, "text": "Zoe\u0308"}]
    assert spans(None) == boxes([]) == []


@pytest.mark.parametrize(
    ("mark", "default", "said"),
    [
        (spans, [(6, 10, "persn")], "default[0] has 'persn', which is not among the choices"),
        (spans, [(6, 10, "person"), (6, 99, "place")], "default[1] must lie within the text"),
        (spans, [(-3, 2, "place")], "default[0] must lie within the text"),
        (spans, [(6, 6, "place")], "default[0] must end after its start"),
        (spans, [(6.5, 9, "place")], "default[0].start must be a whole number"),
        (spans, [(6, 10)], "default[0].label is missing"),
        (spans, [span("left", "place") | {"start": 14, "end": 18}], "not bytes, UTF-16 units"),
        (spans, [{"text": "Oslo", "label": "place"}], 'has the text "Oslo", which does not occur'),
        (spans, ["Bergen"], "default[0] has the type str. Give a dict"),
        (spans, span("left", "place"), "and not one dict"),
        (spans, [(0, 1, "place")] * 10_001, "10,001 marks, which is over the limit of 10,000"),
        (boxes, [box(200, 0, 5, 5)], "default[0] must lie within the image, which is 200 by 100"),
        (boxes, [box(5, 5, -1, 5)], "default[0] must have a width and a height"),
        (boxes, [box(5, np.nan, 1, 5)], "default[0].y is missing"),
        (boxes, [box(0.5, 0.5, 0.2, 0.1)], "seems to be in fractions of the image"),
        (boxes, np.ones((1, 4)), "Give a dict of x, y, width, height and label"),
    ],
)
def test_a_prediction_that_cannot_be_right_is_named_before_anything_is_shown(mark, default, said):
    with pytest.raises((FormError, DataError), match=re.escape(said)) as raised:
        mark(default)
    assert f'ui.{mark.__name__}("marks")' in str(raised.value)


def test_a_text_file_keeps_its_line_endings_and_loses_its_byte_order_mark(tmp_path):
    (path := tmp_path / "text.txt").write_bytes(TEXT.encode("utf-16"))
    expected = [span("left\r\nBergen", "place")]
    assert answered([ui.spans("marks", path, default=expected)], {}) == {"marks": expected}


def test_a_text_past_the_limit_is_refused():
    with pytest.raises(DataError, match="over the limit of 1,000,000"):
        answered([ui.spans("marks", "x" * 1_000_001)], {})


def test_the_example_of_a_long_text_can_be_shown():
    form, _ = ui.form([ui.spans("marks", "word " * 500, default=[(2000, 2004, "noun")])])
    definition = form.to_dict()
    assert check_form(definition) == []
    assert prepare(definition, definition["example"]).inputs["marks"].untouched() == []


def test_marks_are_remembered_until_the_predictions_change(tmp_path, monkeypatch):
    monkeypatch.setenv("ASKFORMS_ANSWERS", str(tmp_path / "answers.jsonl"))

    def asked(x):
        found = [box(np.float32(x), -1.5, 10, 10)]
        items = [ui.boxes("objects", IMAGE, default=found), ui.spans("names", TEXT, labels=LABELS)]
        return ask(items, remember="marks")

    with testing.answering({"names": [{"text": "left", "label": "place"}]}, {}):
        first, again, other = asked(0.1), asked(0.1), asked(0.2)
    assert (again, again.source) == (first, "remembered")
    assert (first["names"], other["names"]) == ([span("left", "place")], [])
