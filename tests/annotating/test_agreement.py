import itertools
import math
import random

import pytest
from bs4 import BeautifulSoup
from sklearn.metrics import cohen_kappa_score, confusion_matrix

from askforms import agreement

_ = None
#: The example with missing values in K. Krippendorff, "Computing Krippendorff's Alpha-Reliability".
PUBLISHED = {
    "A": [1, 2, 3, 3, 2, 1, 4, 1, 2, _, _, _],
    "B": [1, 2, 3, 3, 2, 2, 4, 1, 2, 5, _, 3],
    "C": [_, 3, 3, 3, 2, 3, 4, 2, 2, 5, 1, _],
    "D": [1, 2, 3, 3, 2, 4, 4, 1, 2, 5, 1, _],
}
WORDS = ["never", "rarely", "sometimes", "often", "always"]


@pytest.mark.parametrize(
    ("level", "alpha"), [("nominal", 0.743), ("ordinal", 0.815), ("interval", 0.849)]
)
def test_alpha_of_the_published_table(store, level, alpha):
    for person, labels in PUBLISHED.items():
        store(person, labels)
    found = agreement("spam", level=level)
    assert round(found.alpha, 3) == alpha
    assert found.disputed == [1, 5, 7]


def test_ordinal_words_have_the_order_of_their_choices(store):
    for person, labels in PUBLISHED.items():
        for id, number in enumerate(labels):
            if number:
                store(person, {id: WORDS[number - 1]}, positions={"label": number - 1})
    assert round(agreement("spam", level="ordinal").alpha, 3) == 0.815
    store("E", ["never"], positions={"label": 4})
    with pytest.raises(ValueError, match="offered in the same order"):
        agreement("spam", level="ordinal")
    with pytest.raises(ValueError, match=r'"never".* is not a number'):
        agreement("spam", level="interval")


@pytest.mark.parametrize("seed", range(5))
def test_kappa_is_that_of_scikit_learn_on_the_shared_items(store, seed):
    dice = random.Random(seed)
    truth = dice.choices("abc", k=60)
    given = {p: [dice.choice([t, t, t, "a", "d", None]) for t in truth] for p in ("x", "y", "z")}
    for person, labels in given.items():
        store(person, labels)
    expected = {}
    for first, second in itertools.combinations(given, 2):
        both = [pair for pair in zip(given[first], given[second], strict=True) if None not in pair]
        expected[first, second] = cohen_kappa_score(*zip(*both, strict=True))
    assert agreement("spam").kappa == pytest.approx(expected)


def test_values_are_compared_as_json(store):
    store("x", [1, True, [{"a": 1, "b": 2}], "1", False])
    store("y", [1.0, 1, [{"b": 2, "a": 1}], 1, False])
    assert agreement("spam").disputed == [1, 3]


def test_what_is_not_defined_is_nan(store):
    store("x", ["a", "a"])
    alone = agreement("spam")
    assert math.isnan(alone.alpha) and alone.kappa == {} and "two people" in alone._repr_html_()
    store("y", ["a", "a"])
    same = agreement("spam")
    assert math.isnan(same.alpha) and math.isnan(same.kappa["x", "y"]) and same.disputed == []


def test_the_matrix_counts_as_scikit_learn_does_and_labels_stay_text(store):
    first, second = ["<b>", "<b>", "ok", "ok", "ok"], ["<b>", "ok", "ok", "ok", "ok"]
    store("<i>", first)
    store("y", second)
    page = BeautifulSoup(agreement("spam")._repr_html_(), "html.parser")
    rows = [[cell.text for cell in row] for row in page.table.find_all("tr")]
    assert rows[0] == ["", "<b>", "ok"] and page.caption.text == "Rows: <i>. Columns: y."
    counts = [list(map(int, row[1:])) for row in rows[1:]]
    assert counts == confusion_matrix(first, second).tolist()


def test_many_labels_and_people_make_a_small_picture(store):
    for person in range(8):
        store(str(person), [item + person % 2 / 2 for item in range(300)])
    html = agreement("spam", level="interval")._repr_html_()
    assert "commonest 15 of 600 labels" in html and "15 of 28 pairs" in html


def test_items_whose_content_differed_are_reported(store):
    store("x", ["a", "b"])
    store("y", ["a"], content="edited")
    with pytest.warns(RuntimeWarning, match="different content for 1 id: 0"):
        agreement("spam")


def test_a_wrong_key_field_or_level_names_the_fix(store):
    store("x", ["a"])
    with pytest.raises(ValueError, match='Did you mean "spam"'):
        agreement("spma")
    with pytest.raises(ValueError, match='Pass "label"'):
        agreement("spam", "winner")
    with pytest.raises(ValueError, match='"nominal", "ordinal" or "interval"'):
        agreement("spam", level="ratio")
