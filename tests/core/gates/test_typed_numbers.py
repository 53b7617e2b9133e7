import random
import struct
from decimal import Decimal

import pytest
from pydantic import create_model

from askforms import AnswerError, ask, ui
from askforms.core import coerce_input, collect_answer, parse_answer_line, prepare, prompt_fields
from askforms.core.values.numbers import is_number, parse_typed_number
from askforms.testing import answering


def in_page(asked, text):
    return collect_answer(asked, {"n": asked.inputs["n"].from_page({"typed": text})})


def on_a_line(asked, text):
    read = parse_answer_line(f"n={text}", asked, exact=True)
    return read if read.problems else collect_answer(asked, read.values)


def at_a_prompt(asked, text):
    try:
        return collect_answer(asked, {"n": coerce_input(prompt_fields(asked)[0], text)})
    except AnswerError as error:
        return error


@pytest.fixture(params=[in_page, on_a_line, at_a_prompt])
def typed(request):
    def enter(text, **rules):
        form, data = ui.form([ui.number("n", label="Share", **rules)])
        result = request.param(prepare(form.to_dict(), data), text)
        return [(p.code, p.message) for p in result.problems] or result.values["n"]

    return enter


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("1e-400", "is too close to 0"),
        ("-0." + "0" * 400 + "1", "is too close to 0"),
        ("1.2345e-322", "is too close to 0"),
        ("1e-99999999999999999999", "is too close to 0"),
        ("9007199254740993.5", "has more digits"),
        ("9.007199254740993e15", "has more digits"),
        ("0.12345678901234567891", "has more digits"),
        ("1e999", "is too large"),
    ],
)
def test_a_number_that_cannot_be_held_is_refused(typed, text, why):
    [(code, message)] = typed(text)
    assert code == "type"
    assert message.startswith(f"Share {why}")


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("0.1", 0.1),
        ("0.10000000000000001", 0.1),
        ("0.5" + "0" * 30, 0.5),
        ("0e-400", 0),
        ("5e-324", 5e-324),
        ("1E30", 1e30),
        ("9007199254740993", 9007199254740993),
    ],
)
def test_a_number_that_can_be_held_is_taken(typed, text, number):
    assert typed(text) == number


def test_a_whole_number_is_exact_however_it_is_written(typed):
    assert typed("9.007199254740993e15", integer=True) == 9007199254740993
    for text in ("1e-400", "9007199254740993.5", "3.0000000000000000001"):
        assert typed(text, integer=True) == [("type", "Share must be a whole number, like 12")]


def test_every_float_is_taken_as_python_and_c_print_it():
    chance = random.Random(1)
    for _ in range(2000):
        [number] = struct.unpack("d", chance.randbytes(8))
        if is_number(number):
            for text in (repr(number), f"{number:.16e}", f"{Decimal(number):e}"):
                assert parse_typed_number(text) == number, text


@pytest.mark.parametrize("text", ["1/2", "50%", "1,5"])
@pytest.mark.parametrize(
    ("rules", "example"),
    [({}, "12 or 0.5"), ({"minimum": 0, "maximum": 1}, "0.5"), ({"minimum": 100}, "100")],
)
def test_what_is_no_number_gets_an_example_that_would_pass(typed, text, rules, example):
    assert typed(text, **rules) == [("type", f"Share must be a number, like {example}")]


@pytest.mark.parametrize(
    ("kind", "text"),
    [(list[float], "1\n1e-400"), (dict[str, float], '{"a": 1e-400}'), (float | bool, "1e-400")],
)
def test_nor_is_one_changed_inside_text(kind, text):
    with answering({"n": text}), pytest.raises(AnswerError, match="kept"):
        ask(create_model("Model", n=(kind, ...)))


def test_a_scripted_line_is_held_to_the_same_rule():
    with answering("n=1e-400"), pytest.raises(AnswerError, match="too close to 0"):
        ask([ui.number("n")])


def test_nor_does_one_pick_an_option():
    with answering("n=1e-400"), pytest.raises(AnswerError):
        ask([ui.select("n", [0.0, 0.5])])
