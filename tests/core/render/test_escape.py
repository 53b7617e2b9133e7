import json
import re
from pathlib import Path

import pytest

from askforms.core.render.escape import escape_controls, escape_json, one_line, reveal

CASES = json.loads((Path(__file__).parents[2] / "cases/invisible.json").read_bytes())
each_case = pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])


def spelled(case, spell):
    """The cases are in the page's notation."""
    return re.sub(r"‹U\+(\w+)›", lambda code: spell(chr(int(code[1], 16)))[1:-1], case["revealed"])


@each_case
def test_what_cannot_be_seen_is_written_out_unless_it_is_spelling(case):
    assert reveal(case["text"]) == spelled(case, ascii)


@each_case
def test_escaped_json_means_the_same(case):
    escaped = escape_json(json.dumps(case["text"], ensure_ascii=False))
    assert json.loads(escaped) == case["text"]
    assert reveal(escaped) == escaped


def test_crlf_ends_a_line_except_where_a_value_is_shown_exactly():
    text = "a\r\nb\tc"
    assert (reveal(text), escape_controls(text)) == ("a\\r\nb\tc", "a\nb\tc")
    assert one_line(text) == "a\\nb c"
