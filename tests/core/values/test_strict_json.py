import math

import pytest

from askforms.core.values.strict_json import is_json, parse_json
from askforms.core.values.syntax import ParseError


@pytest.mark.parametrize("constant", ["NaN", "Infinity", "-Infinity"])
def test_nan_and_infinity_are_refused_at_their_place_unless_allowed(constant):
    text = f'{{"NaN": "NaN",\n "a": {constant}}}'
    with pytest.raises(ParseError, match="line 2, column 7: JSON has no NaN"):
        parse_json(text)
    assert not is_json(text)
    assert not math.isfinite(parse_json(text, allow_nan=True)["a"])


@pytest.mark.parametrize("text", ['{"a": 1, "a": 2}', "[1e999]", "[" * 300 + "]" * 300])
def test_json_whose_value_cannot_be_held_is_json_but_is_not_read(text):
    assert is_json(text)
    with pytest.raises(ParseError):
        parse_json(text)


def test_integers_are_exact_at_any_size():
    assert parse_json(f"[1{'0' * 5000}]") == [10**5000]
