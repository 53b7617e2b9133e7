import datetime as dt

import pytest

from askforms.core.render.csv_order import orders_of


def order_of(cells):
    return orders_of([cells])[0]


def in_order(cells):
    keys = dict(zip(cells, order_of(cells).keys, strict=True))
    return sorted(cells, key=lambda cell: (keys[cell] is None, float(keys[cell] or 0)))


@pytest.mark.parametrize(
    "cells",
    [
        ["1234.5", "-2", ""],
        ["1,234.5", "−２", "NA"],
        ["1.234,5", "2-", "-"],
        ["1\xa0234,5 €", "(2)", "n/a"],
        ["$1'234.5", "-2%", "NaN"],
        ["1,234.5", "-2", "#DIV/0!"],
    ],
)
def test_notations_give_the_same_numbers(cells):
    assert order_of(cells) == (["1234.5", "-2", None], True, None)


def test_the_whole_column_decides_what_a_comma_means():
    assert order_of(["1,250", "7.5"]) == (["1250", "7.5"], True, None)
    assert order_of(["1,250", "7,5"]) == (["1.250", "7.5"], True, None)


@pytest.mark.parametrize(
    "cells", [["1", "x"], ["1,5", "2.5"], [""], ["1.2.10", "1.10.3"], ["13/01/2024", "01/13/2024"]]
)
def test_other_columns_are_text(cells):
    assert order_of(cells) is None


@pytest.mark.parametrize(
    "style",
    [
        *("%Y-%m-%d", "%Y/%m/%d", "%d.%m.%Y", "%d.%m.%y", "%d/%m/%Y", "%m/%d/%Y", "%m/%d/%y"),
        *("%d-%b-%y", "%d %B %Y", "%b %d, %Y", "%A, %B %d, %Y", "%b %Y", "%Y年%m月%d日"),
        *("%m/%d/%Y %I:%M %p", "%d.%m.%Y %H:%M:%S", "%Y-%m-%dT%H:%M:%S.%fZ"),
    ],
)
def test_dates_sort_by_value(style):
    days = [(2023, 12, 5), (2024, 1, 31), (2024, 2, 14), (2024, 10, 2)]
    cells = [dt.datetime(*day, 9).strftime(style) for day in days]
    assert in_order(["", *reversed(cells)]) == [*cells, ""]
    assert order_of(cells)[1:] == (False, None)


@pytest.mark.parametrize(
    "cells",
    [
        ["1/31/2024 12:05 AM", "1/31/2024 9:00 am", "1/31/2024 12:00 PM", "1/31/2024 1:00 PM"],
        ["2024-01-31T10:00+05:30", "2024-01-31 05:00 UTC", "2024-01-31T05:00:00-00:30"],
        ["5 Dec 2023", "2024-01-31", "14/02/2024", "March 2nd, 2024", "Total"],
        ["-inf", "2,5", "1.000,5", "inf", "EUR"],
    ],
)
def test_times_zones_mixed_styles_and_a_stray_word_sort_by_value(cells):
    assert in_order(cells[::-1]) == cells


def test_a_reading_that_changes_the_order_is_named():
    assert "month/day/year" in order_of(["01/02/2024", "02/01/2024"]).doubt
    assert "decimal point" in order_of(["1.200", "87"]).doubt
    for cells in (["01/02/2024", "01/03/2024"], ["01.02.2024", "02.01.2024"], ["1.200", "1.300"]):
        assert order_of(cells).doubt is None


def test_other_columns_settle_a_doubt():
    trips, _, due, _ = orders_of(
        [["1.200", "87"], ["2,5", "1"], ["01/02/1970", "02/01/1970"], ["01/31/1970", ""]]
    )
    assert (trips, due) == ((["1200", "87"], True, None), ([86400, 31 * 86400], False, None))
