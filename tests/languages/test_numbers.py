"""A number is read as its locale writes it, or refused. It is never taken for another."""

import json
import random
import re
import struct
from decimal import Decimal
from pathlib import Path

import pandas as pd
import pydantic
import pytest

from askforms import AnswerError, ask, edit, ui
from askforms.core import collect_answer
from askforms.core.messages.locales import LANGUAGES, find_locale
from askforms.core.values.numbers import as_written, is_number, parse_number
from askforms.core.widgets.regions.boxes import Boxes
from askforms.opening import open_ask
from askforms.page.receipt import receipt
from askforms.page.view import build_view, held_draft, read_answer
from askforms.testing import answering
from support.person import person

CASES = json.loads((Path(__file__).parents[1] / "cases/numbers.json").read_text("utf-8"))
TAGS = [*LANGUAGES, "de-CH", "es-MX", "pt-PT", "ar-MA"]


def in_a_box(tag, text, **rules):
    asked = open_ask([ui.number("n", **rules)], locale=tag).ask
    result = collect_answer(asked, read_answer(asked, {"n": {"typed": text}}))
    return [problem.text(asked.locale) for problem in result.problems] or result.values["n"]


def some_numbers(count):
    chance = random.Random(7)
    for _ in range(count):
        yield round(chance.uniform(-2000, 2000), chance.randrange(5))
        yield chance.randrange(-(10 ** chance.randrange(1, 30)), 10**6)
        if is_number(number := struct.unpack("d", chance.randbytes(8))[0]):
            yield number


def test_the_cases_that_the_page_runs_too():
    for tag, decimal, text, canonical in CASES:
        assert find_locale(tag).notation.decimal == decimal
        found = in_a_box(tag, text)
        if canonical is None:
            assert isinstance(found, list), (tag, text)
        else:
            assert found == parse_number(canonical), (tag, text)


def test_the_table_in_the_manual():
    page = (Path(__file__).parents[2] / "docs/guides/languages.md").read_text("utf-8")
    head, _, *rows = re.search(r"\| Typed .*?\n\n", page, re.DOTALL)[0].strip().splitlines()
    columns = [re.findall("`(.+?)`", cell) for cell in head.split("|")[2:-1]]
    for row in rows:
        typed, *cells = (cell.strip(" `") for cell in row.split("|")[1:-1])
        for tags, cell in zip(columns, cells, strict=True):
            for found in (in_a_box(tag, typed) for tag in tags):
                assert isinstance(found, list) if "refused" in cell else found == float(cell), row


def test_a_refusal_shows_how_to_write_it():
    assert in_a_box("de", "1.234") == [
        "„N“ lässt sich auf zwei Arten lesen. Schreiben Sie 1234 oder 1,234, je nachdem, was Sie "
        "meinen"
    ]
    assert in_a_box("en", "1,234") == [
        "N could be read in two ways. Write 1234 or 1.234, whichever you mean"
    ]
    assert "comme 1234" in in_a_box("fr", "1.234", integer=True)[0]
    assert in_a_box("es", "1,2,3") == ["«N» debe ser un número, como 12 o 0,5"]
    assert "perto demais de 0" in in_a_box("pt", "1,5e-400")[0]


@pytest.mark.parametrize("tag", TAGS)
def test_what_is_shown_reads_back_the_same(tag):
    numbers = list(some_numbers(25))
    items = [ui.number(f"n{n}", default=x, minimum=x) for n, x in enumerate(numbers)]
    pending = open_ask(items, locale=tag)
    shown = build_view(pending.ask)["items"]
    entry = open_ask([ui.number("n")], locale=tag).ask.inputs["n"]
    for item, number in zip(shown, numbers, strict=True):
        for text in (item["start"], entry.to_page(number)):
            assert as_written(entry.from_page({"typed": text})) == as_written(number), text
        assert entry.to_page(number).removesuffix(".0").removesuffix(",0") in item["range"]
    assert pending.submit({f"n{n}": x for n, x in enumerate(numbers)}) == []
    lines = receipt(pending)["text/plain"].splitlines()[1:51]
    read = [entry.from_page({"typed": line.split()[-1]}) for line in lines]
    assert list(map(as_written, read)) == list(map(as_written, numbers[:50]))


def test_only_east_asia_reads_a_text_as_another_number_than_elsewhere():
    """There `1,234` is a thousand. Whatever else two locales both read, they read alike."""
    chance = random.Random(3)
    notations = {find_locale(tag).notation for tag in TAGS if tag not in ("ja", "zh")}
    differing = []
    for _ in range(5000):
        pieces = chance.choices(["1", "12", "123", "0", ",", ".", " "], k=chance.randrange(1, 7))
        read = {parse_number(n.canonical("".join(pieces)) or "") for n in notations} - {None}
        differing += ["".join(pieces)] * (len(read) > 1)
    assert differing == []


class Order(pydantic.BaseModel):
    price: Decimal
    weights: list[float]
    limit: float | str
    code: int | str


FORMS = {
    "box": ([ui.number("n")], "n", ()),
    "entry": ([ui.repeat("n", [ui.number("x")])], "n", ("n-1", "x")),
    "cell": ([ui.table_edit("n", [{"x": 0.5}])], "n", ("0", "0")),
    "text": (Order, "price", ()),
}


@pytest.mark.parametrize("where", FORMS)
@pytest.mark.parametrize(
    ("first", "typed", "second", "shown"),
    [
        ("de", "1,234", "ja", "1.234"),
        ("ja", "1,234", "de", "1234"),
        ("de", "1.234,50", "en", "1234.50"),
        ("en", "1.234", "de", {"entry": "1.234", "": "1,234"}),  # which German refuses
        ("de", "1.234", "en", None),
        ("de", "1.234", "de", "1.234"),
        ("de", "1.234", "ja", None),
        ("de", "1.5", "de", "1.5"),
    ],
)
def test_a_draft_is_never_misread_in_another_locale(where, first, typed, second, shown):
    form, field, path = FORMS[where]
    draft = open_ask(form, locale=first).ask.inputs[field].from_parts({path: typed})
    asked = open_ask(form, locale=second).ask
    held = held_draft(asked, {field: json.loads(json.dumps(draft))})[field]
    wanted = shown.get(where, shown[""]) if isinstance(shown, dict) else shown
    assert (asked.inputs[field].to_parts(held).get(path) or None) == wanted


def test_text_that_holds_numbers_is_typed_by_locale_and_answered_with_a_point():
    start = {"price": Decimal("1.250"), "weights": [0.125], "limit": 1.5, "code": "1.234"}
    pending = open_ask(Order, start, locale="de")
    drafts = held_draft(pending.ask, {k: e.default() for k, e in pending.ask.inputs.items()})
    assert drafts == {"price": "1,250", "weights": "0,125", "limit": "1,5", "code": "1.234"}

    problems = pending.submit(read_answer(pending.ask, {**drafts, "weights": "2\n1.000"}))
    assert "Schreiben Sie 1000 oder 1,000" in problems[0].text(pending.ask.locale)
    typed = {"price": "1.234,10", "weights": "2\n1,234", "limit": "2,5", "code": "1,5"}
    assert pending.submit(read_answer(pending.ask, typed)) == []
    assert pending.result() == Order(price="1234.10", weights=[2, 1.234], limit=2.5, code="1,5")
    assert "1234,10" in receipt(pending)["text/plain"]


def test_a_comma_in_a_typed_box_does_not_part_two_numbers():
    german = find_locale("de")
    assert Boxes.read_place("10,5 20 80", german) is None
    assert Boxes.read_place("10,5 20 80 60", german)["x"] == 10.5


def test_cells_are_shown_and_typed_by_locale():
    frame = pd.DataFrame({"kg": [1.234, 2.5], "n": [1, 2], "ok": [True, True], "id": ["1.5", "x"]})

    def correct(pending):
        columns = build_view(pending.ask)["items"][0]["columns"]
        assert [c["cells"][0] for c in columns] == ["1,234", "1", "true", "1.5"]
        doubtful = read_answer(pending.ask, {"value": {"0": {"1": "2.500"}}})
        [problem] = pending.submit(doubtful)
        assert "Schreiben Sie 2500 oder 2,500" in problem.text(pending.ask.locale)
        typed = {"0": {"1": "1.000,25"}, "1": {"0": "1.000.000"}, "2": {"0": "FALSCH"}}
        assert (
            pending.submit(read_answer(pending.ask, {"value": typed | {"3": {"1": "1,5"}}})) == []
        )
        assert "2,5 → 1000,25" in receipt(pending)["text/plain"]

    with person(correct):
        fixed = edit("Stimmt das?", frame, locale="de")
    assert fixed.to_dict("list") == {
        "kg": [1.234, 1000.25],
        "n": [1_000_000, 2],
        "ok": [False, True],
        "id": ["1.5", "1,5"],
    }


@pytest.mark.parametrize("tag", ["de", "ja"])
def test_a_script_is_read_alike_in_every_locale(tag):
    with answering("n=1.234", {"price": "1.234", "weights": "1.234", "limit": 1.5, "code": 1}):
        assert ask([ui.number("n")], locale=tag) == {"n": 1.234}
        order = ask(Order, locale=tag)
    assert (order.price, order.weights) == (Decimal("1.234"), [1.234])
    with answering("n=1,234"), pytest.raises(AnswerError, match="N must be a number"):
        ask([ui.number("n")], locale=tag)
