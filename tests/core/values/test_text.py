import pickle

import pytest

from askforms import core
from askforms.core.values.text import cut, length, trim


@pytest.mark.parametrize(
    ("number", "text"),
    [
        (2.0, "2"),
        (-0.0, "0"),
        (0.1, "0.1"),
        (1e-6, "0.000001"),
        (1.5e-7, "1.5e-7"),
        (1e20, "100000000000000000000"),
        (1.5e21, "1.5e+21"),
        (2**64 + 1, "18446744073709551617"),
    ],
)
def test_numbers_are_written_as_javascript_writes_them(number, text):
    assert core.scalar_text(number) == text


@pytest.mark.parametrize(
    ("text", "number"),
    [("007", 7), ("5.", 5.0), (".5", 0.5), ("-1E3", -1000.0), ("0b11", 3), ("0XfF", 255)]
    + [(text, 2**53 + 1) for text in ("9007199254740993", "9007199254740993.0")],
)
def test_numbers_are_read_exactly(text, number):
    assert repr(core.parse_number(text)) == repr(number)


@pytest.mark.parametrize("text", ["", ".", "1_000", "1,5", "-0x1", "nan", "1e999", "١", "1\n"])
def test_other_spellings_are_not_numbers(text):
    assert core.parse_number(text) is None


def test_integers_longer_than_python_will_print_go_both_ways():
    number, text = -(7 * 10**9000 + 42), "-7" + "0" * 8998 + "42"
    assert core.json_text([number]) == f"[{text}]"
    assert core.parse_number(text) - number == 0


def test_json_text_escapes_only_what_it_must():
    assert core.json_text({"é": '\ud800\n\x01"\x7f'}) == '{"é":"\\ud800\\n\\u0001\\"\x7f"}'


def test_an_emoji_counts_twice_and_is_never_split():
    assert length("a😀") == 3
    assert [cut("a😀bc", limit) for limit in (3, 4, 5)] == ["a…", "a😀…", "a😀bc"]


def test_whitespace_is_javascripts():
    assert trim("\ufeff\u00a0\x1fx\x85 ") == "\x1fx\x85"


@pytest.mark.parametrize("kind", [core.FormError, core.DataError, core.AnswerError])
def test_errors_list_their_problems_and_survive_pickling(kind):
    problems = [
        core.Problem("E", "required", "Enter a value"),
        core.Problem("b", "max", "b is big"),
    ]
    error = pickle.loads(pickle.dumps(kind(problems)))
    assert isinstance(error, kind) and isinstance(error, core.AskError | ValueError)
    assert error.problems == problems
    assert str(error).splitlines()[1:] == ["  - E: Enter a value", "  - b is big"]
