import math
import random
import time

import pytest
import regress

from askforms.core.schema.pattern_positions import search_by_positions
from support.patterns import random_text, safe_pattern


def search(pattern, text, flags=""):
    return search_by_positions(pattern, flags, text, math.inf)


@pytest.mark.parametrize("flags", ["", "u"])
def test_it_agrees_with_regress(flags):
    dice, outcomes = random.Random(3), []
    for _ in range(1500):
        pattern = dice.choice(["{}", "^(?:{})$"]).format(safe_pattern(dice))
        for text in (random_text(dice) for _ in range(3)):
            outcomes.append(regress.Regex(pattern, flags).find(text) is not None)
            assert search(pattern, text, flags) is outcomes[-1], (pattern, text)
    assert 0.2 < sum(outcomes) / len(outcomes) < 0.8


@pytest.mark.parametrize(
    ("pattern", "flags", "text", "found"),
    [
        ("^(a+)+$", "", "a" * 500 + "!", False),
        ("(?:a?){40}a{40}", "", "a" * 40, True),
        (r"^\p{L}+$", "u", "Größe", True),
        (r"^\p{L}$", "", "p{L}", True),
        (r"^\u{2}$", "", "uu", True),
        ("^a{,3}$", "", "a{,3}", True),
        (r"^(?<year>\d{4})(?i:Q[1-4])$", "", "2026q3", True),
        (r"^(a)\1$", "", "aa", None),
        (r"\01", "", "\x01", None),
        ("(?m:^b)", "", "a\nb", None),
    ],
)
def test_known_cases(pattern, flags, text, found):
    assert search(pattern, text, flags) is found


def test_it_gives_up_at_the_deadline():
    assert search_by_positions("(?:a?){999999999999}", "", "aaa", time.thread_time() + 0.05) is None
