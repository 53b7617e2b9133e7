import json
import unicodedata
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from askforms.core.values.display import column_texts, remark_texts

CASES = json.loads((Path(__file__).parents[2] / "cases/cells.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("case", CASES)
def test_numbers_read_as_they_do_in_the_page(case):
    assert column_texts(case["cells"]) == case["texts"]


@pytest.mark.parametrize(
    ("cells", "texts"),
    [
        (["Oslo ", "Bergen\n"], ["Oslo ", "Bergen\n"]),
        (["Oslo ", "Oslo", "Oslo"], ['"Oslo "', "Oslo", "Oslo"]),
        (["", " ", None, "—"], ['""', '" "', "—", '"—"']),
        (["a b", "a  b", "a\xa0b"], ["a b", '"a \\u0020b"', '"a\\u00a0b"']),
        (["é", "e\u0301"], ["é", '"e\\u0301"']),
        ([1, "1", True, "true", [1], "[1]"], ["1", '"1"', "true", '"true"', "[1]", '"[1]"']),
    ],
)
def test_only_what_could_be_mistaken_is_quoted(cells, texts):
    assert column_texts(cells) == texts


def test_empty_remark_is_marked_only_beside_a_missing_one():
    assert remark_texts(["a", ""]) == ["a", ""]
    assert remark_texts(["a", "", None]) == ["a", '""', ""]


texts = st.text(' \t\n\xa0"\\—1e\u0301é', max_size=3)
cells = st.none() | st.booleans() | st.integers(0, 1) | texts | st.lists(texts, max_size=1)


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(st.lists(cells, max_size=8))
def test_values_that_differ_look_different(column):
    looks = [" ".join(unicodedata.normalize("NFC", t).split()) for t in column_texts(column)]
    assert all(looks) and len(set(looks)) == len(set(map(repr, column)))
