import pytest

from askforms.core.render.csv_numbers import numbers_in


@pytest.mark.parametrize(
    "cells",
    [
        ["1234.5", "-2", ""],
        ["1,234.5", "−２", "NA"],
        ["1.234,5", "2-", "-"],
        ["1\xa0234,5 €", "(2)", "n/a"],
        ["$1'234.5", "-2%", "NaN"],
    ],
)
def test_notations_give_the_same_numbers(cells):
    assert numbers_in(cells) == ["1234.5", "-2", None]


def test_the_whole_column_decides_what_a_comma_means():
    assert numbers_in(["1,250", "7.5"]) == ["1250", "7.5"]
    assert numbers_in(["1,250", "7,5"]) == ["1.250", "7.5"]


@pytest.mark.parametrize(
    "cells", [["1", "x"], ["31.01.2024"], ["2024-01-31"], ["1,5", "2.5"], [""]]
)
def test_other_columns_are_text(cells):
    assert numbers_in(cells) is None
