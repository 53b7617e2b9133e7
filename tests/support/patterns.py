"""Random ECMAScript patterns that compile, and short texts to search."""

from askforms.core.schema.pattern_cost import nests_repeated_groups

ATOMS = [
    *("a", "b", "A", "-", "é", "😀", ".", r"\.", r"\d", r"\w", r"\W", r"\s", r"\n", r"\x61"),
    *("[ab]", "[^a]", "[a-z0-9]", r"[\]-]", "[^]", "[]", "[😀é]", r"\u00e9", r"\ud83d\ude00"),
]
ANCHORS = ["^", "$", r"\b", r"\B"]
GROUPS = ["(", "(", "(?:", "(?:", "(?i:", "(?s:"]
LOOKS = ["(?=", "(?!", "(?<=", "(?<!"]
REPEATS = ["", "", "", "*", "+", "?", "*?", "{2}", "{0,2}", "{2,}", "{1,3}?", "{0}"]


def random_pattern(dice, depth=2):
    def term():
        roll = dice.random()
        if roll < 0.15:
            return dice.choice(ANCHORS)
        if depth and roll < 0.25:
            return f"{dice.choice(LOOKS)}{random_pattern(dice, depth - 1)})"
        if depth and roll < 0.5:
            return f"{dice.choice(GROUPS)}{random_pattern(dice, depth - 1)}){dice.choice(REPEATS)}"
        return dice.choice(ATOMS) + dice.choice(REPEATS)

    branches = range(dice.choice([1, 1, 1, 2]))
    return "|".join("".join(term() for _ in range(dice.randint(1, 3))) for _ in branches)


def safe_pattern(dice):
    """One that regress can be asked about."""
    while nests_repeated_groups(pattern := random_pattern(dice)):
        pass
    return pattern


def random_text(dice):
    return "".join(dice.choices("aaabbAB1-. \né😀", k=dice.randint(0, 6)))
