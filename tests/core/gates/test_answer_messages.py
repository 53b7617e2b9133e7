import pytest

from askforms import AnswerError, ask, ui
from askforms.testing import answering


def said(item, given):
    with answering(given), pytest.raises(AnswerError) as refused:
        ask([item])
    [problem] = refused.value.problems
    return problem.message


@pytest.mark.parametrize(
    ("item", "message"),
    [
        (ui.date("start"), "Enter a date for “Start”"),
        (ui.date("start_date"), "Enter a start date"),
        (ui.text("due", format="date-time"), "Enter a date and time for “Due”"),
        (ui.number("start"), "Enter a value for “Start”"),
        (ui.number("max"), "Enter a value for “Max”"),
        (ui.text("expected"), "Enter a value for “Expected”"),
        (ui.number("seed"), "Enter a seed"),
        (ui.number("top_speed"), "Enter a top speed"),
    ],
)
def test_a_label_follows_enter_only_if_it_is_a_thing(item, message):
    assert said(item, {}) == message


@pytest.mark.parametrize(
    ("format", "message"),
    [
        ("date", "Due must be a real date, with a day, a month and a year"),
        ("date-time", "Due must be a real date, with a time"),
    ],
)
def test_a_half_filled_picker_is_asked_only_for_what_it_can_take(format, message):
    assert said(ui.text("due", format=format), {"due": "unfinished"}) == message


@pytest.mark.parametrize(
    ("pattern", "message"),
    [
        (r"^\d{5}$", "Zip must be in the expected format, like 12345"),
        (r"^(?=.*\d).{8,}$", "Zip is not in the expected format"),
    ],
)
def test_a_person_is_not_shown_a_pattern(pattern, message):
    assert said(ui.text("zip", pattern=pattern), {"zip": "x"}) == message


@pytest.mark.parametrize("spaces", ["   ", "\t\n", "\u00a0\u3000"])
@pytest.mark.parametrize(
    "item",
    [
        ui.text("name"),
        ui.text("name", min_length=5, pattern="a"),
        ui.textarea("name"),
        ui.select("name", suggest=["Ada"]),
    ],
)
def test_required_text_of_spaces_is_asked_for(item, spaces):
    assert said(item, {"name": spaces}) == "Enter a name"
    form, _ = ui.form([item])
    with answering({"name": spaces}), pytest.raises(AnswerError, match="Enter a name"):
        ask(form.to_dict())


def test_spaces_are_kept_around_text_in_a_secret_and_where_the_format_has_them_count():
    given = {"name": " a ", "pin": "  ", "indent": "  ", "separator": " "}
    with answering(given):
        items = [ui.text("name"), ui.text("pin", secret=True), ui.text("indent", required=False)]
        assert ask([*items, ui.text("separator", allow_blank=True)]) == given
    written = ui.form([ui.text("name")])[0].to_dict()
    del written["askforms"]
    written["layout"] = [{"widget": "text", "field": "name"}]
    with answering({"name": "   "}):
        assert ask(written) == {"name": "   "}


def test_rows_that_look_alike_go_by_their_number_on_screen():
    rows = [{"title": title} for title in ("Refund", "Other", "More", "Refund")]
    item = ui.review_list("calls", rows)
    _, data = ui.form([item])
    [ids] = ([row["id"] for row in value] for value in data.values())
    given = {"calls": [{"id": name, "verdict": "approve"} for name in ids[:3]]}
    assert said(item, given) == "Select a verdict for “Refund” (row 4)"
