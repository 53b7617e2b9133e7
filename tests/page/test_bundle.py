"""What every form carries, and what loads on demand."""

import pytest

from askforms import examples
from askforms.opening import open_ask
from askforms.page.bundle import STATIC
from askforms.page.session import PageSession

#: Under a tenth more than the 132,942 bytes of release 0.1.0.
MOST_BYTES = 145_700
PLAIN = ["text", "textarea", "number", "slider", "toggle", "date", "select", "multiselect"]


def modules_of(name):
    form = examples.definition(name)
    return list(PageSession(open_ask(form, form["example"])).snapshot()["modules"])


def test_the_bundle_that_every_form_carries_does_not_grow():
    size = len(STATIC.joinpath("form.js").read_bytes())
    assert size <= MOST_BYTES, "Move a heavy widget's component to view.tsx, to load on demand."


@pytest.mark.parametrize("name", [*PLAIN, "review-list"])
def test_plain_inputs_and_a_review_are_drawn_with_no_round_trip(name):
    assert modules_of(name) == []


def test_a_form_is_offered_the_views_of_its_own_widgets():
    assert modules_of("rank") == ["rank-view"]
