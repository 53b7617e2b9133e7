"""Any form that is shown can be submitted, and no form that could be is refused.

The person here knows nothing of how gate 2 decides. They try what the controls let them give.
"""

import datetime as dt
import itertools
import random

import pytest

from askforms import DataError, Form, FormError, ask, choose, rank, review, ui
from askforms.core import collect_answer, limits, prepare
from askforms.core.gates import data_check
from askforms.core.widgets.kinds.per_row import PerRow
from askforms.surfaces.select import providers
from support.plain_forms import ROWS, TEXT, form_of, item, review_form

DAY = dt.date(2027, 3, 1).isoformat()
TEXTS = [*("x" * n for n in range(1, 13)), DAY, *(f"{'a' * n}@b.c" for n in range(1, 9))]
NUMBERS = [n / 20 for n in range(-40, 141)]
WORDS = ["", "a", "bb", "ccc", "Oslo", "Oslo ", "1", "2", "😀", "a,b"]


def attempts(entry):
    """The values that a person could give, the smaller ones first."""
    options = [option.value for option in entry.options()]
    if isinstance(entry, PerRow):
        for verdict, note in itertools.product(entry.verdicts, [{}, {"note": "x"}]):
            yield [{"id": id, "verdict": verdict.value, **note} for id in options]
    elif entry.covers_rows:
        yield options
    elif entry.is_list:
        offered = options if entry.row_values is not None or options else TEXTS[:4]
        for size in range(len(offered) + 1):
            yield from map(list, itertools.combinations(offered, size))
    elif entry.row_values is not None or options:
        yield from options
    else:
        yield from {"string": TEXTS, "boolean": [True, False]}.get(entry.schema["type"], NUMBERS)


def some_answer(ask):
    def fits(name, value):
        problems = collect_answer(ask, {**ask.inputs[name].when, name: value}).problems
        return not any(problem.location[:1] in ((name,), ()) for problem in problems)

    values = {}
    for name, entry in ask.inputs.items():
        values[name] = next((value for value in attempts(entry) if fits(name, value)), None)
    answers = [values | {"go": go} for go in (True, False)] if "go" in values else [values]
    return next((answer for answer in answers if not collect_answer(ask, answer).problems), None)


def some(chance, **keywords):
    return {name: chance.choice(of) for name, of in keywords.items() if chance.random() < 0.35}


def text_node(chance):
    return TEXT | some(chance, minLength=range(6), maxLength=range(12), format=["date", "email"])


def bounds(chance):
    ends = [0, 0.2, 0.8, 1, 2.5, 5]
    return some(chance, multipleOf=[0.3, 0.5, 2]) | {
        "minimum": chance.choice(ends[:4]),
        "maximum": chance.choice(ends),
    }


def listing(chance, items):
    return {"type": "array", "items": items} | some(chance, minItems=range(4), maxItems=range(4))


def an_input(chance, field):
    words = (
        TEXT | {"enum": chance.sample(WORDS, chance.randint(1, 3))} | some(chance, minLength=[2])
    )
    id = TEXT | some(chance, maxLength=[1, 3], pattern=["^[a-c]"], enum=[["a", "bb"]])
    parts = {"id": id, "verdict": words, "note": TEXT | some(chance, maxLength=[0, 3]), "n": TEXT}
    required = ["id", "verdict", *some(chance, note="x", n="x")]
    call = {"type": "object", "required": required, "properties": parts}
    number = {"type": chance.choice(["number", "integer"])} | bounds(chance)
    rows, options = {"bind": "data.rows"}, {"options": {"from": "data.rows"}}
    widget, schema, keys = chance.choice(
        [
            ("text", text_node(chance), {}),
            ("number", number, {}),
            ("slider", number, {}),
            ("select", words, {}),
            ("select", chance.choice([id, number]), options),
            ("multiselect", listing(chance, words), {}),
            ("multiselect", listing(chance, id), options),
            (
                "table-select",
                chance.choice([id, listing(chance, id), listing(chance, number)]),
                rows,
            ),
            ("rank", listing(chance, id), rows),
            ("review-list", listing(chance, call), rows),
        ]
    )
    return item(widget, field, schema, **keys, **some(chance, when=[{"go": True}, {"go": False}]))


def holds_for_a_definition(seed):
    chance = random.Random(seed)
    inputs = [an_input(chance, field) for field in "ab"]
    optional = list(some(chance, a="x", b="x"))
    go = item("toggle", "go", {"type": "boolean"})
    form = Form(form_of(go, *inputs, optional=optional, data={"rows": ROWS})).to_dict()
    data = {"rows": [{"id": id} for id in chance.sample(WORDS[1:], chance.randrange(4))]}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(data_check, "answer_obstacles", lambda inputs: [])
        answer = some_answer(prepare(form, data))
    if answer is None:
        with pytest.raises(DataError, match="nobody could answer"):
            prepare(form, data)
    else:
        prepare(form, data)
    return answer is not None


def test_a_definition_is_shown_if_and_only_if_it_can_be_submitted():
    shown = [holds_for_a_definition(seed) for seed in range(250)]
    assert 50 < sum(shown) < 200


class Trying:
    """Submits some answer to each form that it is shown."""

    shown = 0

    def wait(self, pending):
        self.shown += 1
        assert (answer := some_answer(pending.ask)) is not None
        assert pending.submit(answer) == []


def a_call(chance):
    cells = chance.choices([*WORDS, None, 1, 2.0, True, b"x", (1, 2)], k=chance.randrange(5))
    rows = chance.choice([cells, [{"id": c, "n": [c]} for c in cells], dict(enumerate(cells))])
    counts = some(chance, min_items=range(4), max_items=range(4))
    numbers = {"multiple_of" if k == "multipleOf" else k: v for k, v in bounds(chance).items()}
    lengths = some(chance, min_length=range(6), max_length=range(12), format=["date", "email"])
    return chance.choice(
        [
            lambda: ask([ui.text("x", **lengths)]),
            lambda: ask([ui.number("x", integer=chance.random() < 0.5, **numbers)]),
            lambda: ask([ui.slider("x", **numbers)]),
            lambda: ask([ui.select("x", rows)]),
            lambda: ask([ui.multiselect("x", rows, **counts)]),
            lambda: ask([ui.table_select("x", rows, many=True, **counts)]),
            lambda: ask([ui.rank("x", rows)]),
            lambda: ask([ui.review_list("x", rows, verdicts=cells)]),
            lambda: choose("Which?", rows, many=chance.random() < 0.5),
            lambda: rank("Order?", rows),
            lambda: review("Keep?", rows, verdicts=cells),
        ]
    )


def calls_shown(seeds):
    person = Trying()
    providers.append(provide := lambda: person)
    try:
        for seed in seeds:
            before = person.shown
            try:
                a_call(random.Random(seed))()
            except (FormError, DataError):
                assert person.shown == before, seed
    finally:
        providers.remove(provide)
    return person.shown


def test_items_and_shortcuts_that_are_shown_can_be_submitted():
    assert calls_shown(range(400)) > 200


def rows_taking(size, form_entry):
    """Two rows whose smallest answer is `size` bytes, given that with no ids it is `form_entry`."""
    letters = size - len(form_entry) - len("é".encode())
    return {"rows": [{"id": "é"}, {"id": "x" * letters}]}


@pytest.mark.parametrize(
    ("form", "smallest"),
    [
        (review_form(), '{"calls":[{"id":"","verdict":"keep"},{"id":"","verdict":"keep"}]}'),
        (
            form_of(
                item("rank", "r", {"type": "array", "items": TEXT}, bind="data.rows"),
                data={"rows": ROWS},
            ),
            '{"r":["",""]}',
        ),
    ],
)
def test_a_form_is_refused_once_its_smallest_answer_is_past_the_limit(form, smallest):
    assert some_answer(prepare(form, rows_taking(limits.MAX_ANSWER_BYTES, smallest)))
    with pytest.raises(DataError, match=r"over the limit of 8 MiB\. Give the rows shorter ids"):
        prepare(form, rows_taking(limits.MAX_ANSWER_BYTES + 1, smallest))


def test_fields_count_together_and_so_does_one_that_could_be_left_out():
    long = TEXT | {"minLength": 5 * limits.MIB}
    for optional in ((), ("b",)):
        form = form_of(item("text", "a", long), item("text", "b", long), optional=optional)
        with pytest.raises(DataError, match=r"takes 10\.0 MiB"):
            prepare(form, {})
