import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from askforms.loading import ParseError, parse_data, parse_form


@pytest.mark.parametrize(
    ("text", "line", "column", "cause"),
    [
        ('{"a": 1,\n "b": [2,],\n}', 2, 9, "trailing comma"),
        ('{"a": 1,\n}', 1, 8, "trailing comma"),
        ('{\n  // why\n  "a": 1}', 2, 3, "comments"),
        ('{"a": 1 /* why */}', 1, 9, "comments"),
        ("{“a”: 1}", 1, 2, "curly quote"),
        ('{"a": "b”,\n "c": 1}', 1, 11, "closing quote"),
        ("{'a': 1}", 1, 2, "single quotes"),
        ('{"a": True}', 1, 7, "lower case"),
        ('{"a": 007}', 1, 7, "leading zero"),
        ('{"a":\u00a01}', 1, 6, "no-break space"),
        ('{"a": "C:\\users"}', 1, 11, "backslash"),
        ('{"a": 1\r\n "b": 2}', 2, 2, "comma"),
        ('{"a": [1', 1, 9, "ends too early"),
        ("```json\n{}\n```", 1, 1, "code fence"),
        ("{\n<<<<<<< HEAD\n", 2, 1, "git conflict"),
        ('{"a": {"a": 1},\n "\\u0061": 2}', 2, 2, '"a" is already on line 1'),
        ('{"a": 1e999}', 1, 7, "too large"),
        pytest.param("[" * 100_000, 1, 257, "more than 256 deep", id="deep"),
    ],
)
def test_json_fault_has_a_place_and_a_cause(text, line, column, cause):
    with pytest.raises(ParseError, match=cause) as caught:
        parse_form(text, syntax="json")
    assert (caught.value.line, caught.value.column) == (line, column)


@pytest.mark.parametrize(
    ("text", "line", "column", "cause"),
    [
        ("a: 1\nb: 2\na: 3", 3, 1, '"a" is already on line 1'),
        ("labels:\n  1: x\n  1.0: y", 3, 3, '"1" is already on line 2'),
        ("a:\n\tb: 1", 2, 1, "tab"),
        ("a:\n\u00a0\u00a0b: 1", 2, 1, "no-break space"),
        ("a:\u00a01\nb: 2", 1, 3, "no-break space"),
        ("a:\n- b:\u00a01", 2, 5, "no-break space"),
        ("```yaml\na: 1\n```", 1, 1, "code fence"),
        ("a: 1\r\nb: Note: this", 2, 8, "colon"),
        ("a: [“x”, y]", 1, 5, "curly quotes"),
        ("a: [1, 2\nb: 3", 2, 2, "starts on line 1"),
        ("a: 1\n---\nb: 2", 3, 1, "second YAML document"),
        ("a: &x [*x]", 1, 8, "contains it"),
        ("a: *bold*", 1, 4, "No anchor"),
        ("a: !!python/name:len", 1, 4, "tag"),
        ("a: {{name}}", 1, 5, "key must be plain text"),
        ("a: \x07", 1, 4, "U\\+0007"),
        ("a: 1\n<<<<<<< HEAD\nb: 2", 2, 1, "git conflict"),
        pytest.param("- " * 100_000, 1, 513, "more than 256 deep", id="deep"),
    ],
)
def test_yaml_fault_has_a_place_and_a_cause(text, line, column, cause):
    with pytest.raises(ParseError, match=cause) as caught:
        parse_form(text, syntax="yaml")
    assert (caught.value.line, caught.value.column) == (line, column)


@pytest.mark.parametrize("header", ["", "%YAML 1.1\n---\n"])
@pytest.mark.parametrize(
    "word",
    ["on", "no", "yes", "Off", "y", "2027-03-01", "2027-03-01T12:00:00Z", "12:30", "007", "1_000"],
)
def test_yaml_leaves_text_as_text(word, header):
    assert parse_data(f"{header}{word}:\n- {word}", syntax="yaml") == {word: [word]}


def test_yaml_scalars_keep_their_types():
    values = parse_data("[0, -3, 0.5, 1e-3, 0x10, true, FALSE, ~, '8', !!str 8]", syntax="yaml")
    assert repr(values) == "[0, -3, 0.5, 0.001, 16, True, False, None, '8', '8']"


def test_label_keys_become_the_text_of_their_value():
    text = "labels: {8: a, 0.50: b, 1e-3: c, True: d, '1.10': e, no: f}"
    assert list(parse_form(text, syntax="yaml")["labels"]) == [
        "8",
        "0.5",
        "0.001",
        "true",
        "1.10",
        "no",
    ]
    assert list(parse_data(text, syntax="yaml")["labels"])[1] == "0.50"


@pytest.mark.parametrize("syntax", ["json", "yaml"])
def test_huge_integers_are_exact(syntax):
    assert parse_data(f"[9007199254740993, 1{'0' * 5000}]", syntax=syntax) == [2**53 + 1, 10**5000]


def test_aliases_and_merges_are_written_out():
    text = "base: &b {type: string, title: A}\nsame: *b\nother: {title: B, <<: *b}"
    values = parse_form(text, syntax="yaml")
    assert values["same"] == values["base"]
    assert values["other"] == {"type": "string", "title": "B"}


def test_aliases_that_multiply_are_refused():
    levels = [f"l{n}: &l{n} [{', '.join([f'*l{n - 1}'] * 9)}]" for n in range(1, 40)]
    with pytest.raises(ParseError, match="Aliases expand"):
        parse_form("\n".join(["l0: &l0 x", *levels]), syntax="yaml")


def test_aliases_count_towards_nesting():
    levels = [f"l{n}: &l{n} [*l{n - 1}]" for n in range(1, 300)]
    with pytest.raises(ParseError, match="256 deep"):
        parse_form("\n".join(["l0: &l0 x", *levels]), syntax="yaml")


@pytest.mark.parametrize("syntax", ["json", "yaml"])
def test_nesting_at_the_limit_is_read(syntax):
    text = "[" * 256 + "]" * 256
    assert parse_form(text, syntax=syntax) == json.loads(text)


PIECES = [*"{}[]:,\"'\\\n\t &*!|>-?#%0a.e", "<<", "---", "\\U", "FFFFFFFF", "YAML 1.", "\u2028"]


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES)).map("".join), st.sampled_from(["json", "yaml"]))
def test_any_text_gives_json_values_or_a_place_inside_it(text, syntax):
    try:
        json.dumps(parse_form(text, syntax=syntax))
    except ParseError as error:
        assert 1 <= error.line <= text.count("\n") + 1
