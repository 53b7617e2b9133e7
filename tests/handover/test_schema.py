"""`to_schema` against jsonschema. ASKFORMS_TEST_ROUNDS=20 makes the walks 20 times as many."""

import dataclasses
import datetime as dt
import json
import os
import random
import re
from decimal import Decimal
from typing import Literal

import ipywidgets
import pandas as pd
import pytest
from authoring.builders.test_ui import one_of_each
from jsonschema import Draft202012Validator
from pydantic import BaseModel, Field, SecretStr, TypeAdapter

from askforms import AnswerError, DataError, Form, examples, ui
from askforms.core.schema.pattern_engine import compile_pattern
from askforms.handover.schema.patterns import portable
from askforms.opening import open_ask
from support.authored import answered
from support.mutations import as_json, conditional_items, first_answer, judged, mutated

ROUNDS = int(os.environ.get("ASKFORMS_TEST_ROUNDS", "1"))
OURS = ("enumFrom", "defaultFrom", "patternHint", '"accept":', '"x-', '"type": "file"')
#: The words of the rule that would explain a problem with this code.
EXPLAINS = {
    "minLength": "UTF-16",
    "maxLength": "UTF-16",
    "multiple": "multiple of",
    "unique": "no two entries",
    "place": "each span|each box",
    "file-path": "uploaded",
}
#: Rules under which gate 3 may also mend a value, or refuse it with any code.
BROAD = "patch is that|cell|stay as they are"


def validator(form, data=None):
    schema = form.to_schema(data)
    Draft202012Validator.check_schema(schema)
    assert not [word for word in OURS if word in json.dumps(schema, allow_nan=False)]
    return Draft202012Validator(schema, format_checker=Draft202012Validator.FORMAT_CHECKER)


def rules_of(schema, field):
    lines = schema["description"].splitlines()
    return " ".join(line for line in lines if re.match(rf'- "{field}["\[]', line))


def walk(form, data, seed, steps, given=None):
    """Returns how many of the changed answers were valid, and how many were not."""
    checker, rng, pending = validator(form, data), random.Random(seed), open_ask(form, data)
    schema, shape = checker.schema, form._definition.shape
    known, refused = [first_answer(pending, rng, schema, shape, given)], 0
    checker.validate(known[0])
    for _ in range(steps):
        values = mutated(rng, rng.choice(known), schema)
        answer, problems = judged(pending, shape, values)
        if answer is not None:
            checker.validate(answer)
            known.append(answer)
        if not checker.is_valid(values):
            refused += 1
            continue
        changed = (
            [(k, "") for k in {*values, *answer} if values.get(k, ...) != answer.get(k, ...)]
            if answer is not None
            else []
        )
        for field, code in problems + changed:
            words = "|".join(filter(None, [BROAD, EXPLAINS.get(code)]))
            assert re.search(words, rules_of(schema, field)), (field, code, values, answer, schema)
    pending.ask.discard()
    return len(known), refused


@pytest.mark.parametrize("name", examples.names())
def test_an_examples_schema_agrees_with_gate_3(name, among_examples):
    form, data = Form.load(examples.path(name)), examples.definition(name)["example"]
    assert form.to_schema() == form.to_schema(data)
    given = None
    if name == "upload":
        picture = next(among_examples.glob("*.png"))
        pending = open_ask(form, data)
        paths = {"photos": [picture], "log": "docks.csv"}
        given = {key: pending.ask.inputs[key].from_script(path) for key, path in paths.items()}
    has_fields = bool(form.to_schema()["properties"])
    valid, refused = walk(form, data, name, 120 * ROUNDS if has_fields else 1, given)
    assert not has_fields or (valid > 1 and refused)


def test_the_schema_of_every_widget_agrees_with_gate_3():
    assert min(walk(*ui.form(one_of_each()), 1, 250 * ROUNDS)) > 20


@pytest.mark.parametrize("batch", range(4))
def test_schemas_with_conditions_agree_with_gate_3(batch):
    for seed in range(batch, 60 * ROUNDS, 4):
        form, data = ui.form(conditional_items(random.Random(seed)))
        assert min(walk(form, data, seed, 60)) > 1


def test_a_tree_is_checked_at_every_depth():
    kids = ui.repeat("kids", like="node", required=False, when={"kind": 1})
    form, data = ui.form([ui.repeat("tree", [ui.select("kind", [1, None]), kids], anchor="node")])
    checker = validator(form)
    deep = lambda leaf: {"tree": [{"kind": 1, "kids": [{"kind": 1, "kids": [leaf]}]}]}  # noqa: E731
    assert checker.is_valid(deep({"kind": None}))
    assert not checker.is_valid(deep({"kind": "None"}))
    assert not checker.is_valid(deep({"kind": None, "kids": []}))
    walk(form, data, 0, 200 * ROUNDS)


def test_only_the_rules_that_apply_are_listed():
    plain = ui.form([ui.text("name"), ui.number("n", integer=True, multiple_of=2)])[0].to_schema()
    assert plain["description"] == "An answer to this form."
    checker = validator(ui.form([ui.text("name"), ui.slider("p", maximum=1, multiple_of=0.1)])[0])
    assert checker.schema["description"].splitlines()[2:] == [
        '- "p": it is a multiple of 0.1, give or take the rounding of floats.'
    ]
    assert checker.is_valid({"name": "x", "p": 0.3})


def test_the_size_follows_that_of_the_form():
    def size(count):
        rows = [f"row {n:05}" for n in range(20 * count)]
        chain = [ui.toggle(f"t{n}", when={f"t{n - 1}": True} if n else None) for n in range(count)]
        form, _ = ui.form([ui.rank("order", rows), ui.review_list("calls", rows), *chain])
        return len(json.dumps(form.to_schema()))

    assert size(200) < 10.5 * size(20) < 10.5 * 20_000


def test_ids_are_the_callers_own_however_long():
    ids = [f"{n:04}" + "x" * 4500 for n in range(2000)]
    form, data = ui.form([ui.rank("order", ids)])
    assert form._definition.shape.long_ids
    assert (
        form.to_schema()["properties"]["order"]["items"]["enum"]
        == answered(form, {}, data)["order"]
    )


def test_a_frames_rows_are_the_answer():
    frame = pd.DataFrame({"n": [1, 2], "x": [0.5, None], "day": pd.to_datetime(["2027-03-01"] * 2)})
    form, data = ui.form([ui.table_edit("rows", frame, add=False)])
    checker, answer = validator(form), as_json(answered(form, {}, data))
    checker.validate(answer)
    assert not checker.is_valid({"rows": answer["rows"] * 2})
    assert not checker.is_valid({"rows": [{"n": "one"}]})


def test_what_cannot_be_known_is_said():
    items = [ui.text("a"), ui.live(lambda values: []), ui.embed(ipywidgets.IntSlider(), field="n")]
    checker = validator(ui.form(items)[0])
    assert "ui.live" in checker.schema["description"]
    assert "embedded widget" in rules_of(checker.schema, "n")
    assert checker.is_valid({"a": "x", "n": 3, "more": 1})
    assert not checker.is_valid({"a": "x", "n": None})


def test_files_that_are_absent_narrow_nothing(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    form, _ = ui.form([ui.spans("names", tmp_path / "a.txt", labels=["x"])])
    data = {"names": "a.txt"}
    answer = {"names": [{"start": 4, "end": 9, "label": "x", "text": "there"}]}
    assert validator(form, data).is_valid(answer)
    (tmp_path / "a.txt").write_text("short")
    assert not validator(form, data).is_valid(answer)


def test_a_span_with_empty_text_gets_its_own():
    form, data = ui.form([ui.spans("names", "Ada left")])
    answer = answered(form, {"names": [{"start": 0, "end": 3, "text": ""}]}, data)
    assert answer == {"names": [{"start": 0, "end": 3, "text": "Ada"}]}


def test_bad_data_is_refused():
    with pytest.raises(DataError, match="ideas"):
        Form.load(examples.path("rank")).to_schema({"ideas": 3})


PATTERNS = [
    r"^\d+$",
    r"^\w-\W?$",
    r"^\s*\S$",
    r"\bb\B",
    r"^.$",
    r"[\w-.]$",
    r"^[^]\_",
    r"a{,2}}",
    r"^[[\-]",
]


@pytest.mark.parametrize("pattern", PATTERNS)
def test_a_pattern_means_the_same_in_both_dialects(pattern):
    written, rng = portable(pattern), random.Random(0)
    texts = ["".join(rng.choices("ab1٣é_-.[ \n\r\x1c\ufeff😀", k=n % 4)) for n in range(800)]
    for text in [*texts, "a{,2}}"]:
        found = compile_pattern(pattern, "")(text)
        assert found == bool(re.search(written, text)) == compile_pattern(written, "u")(text), text


def test_a_pattern_that_cannot_is_listed():
    schema = ui.form([ui.text("twice", pattern=r"(.)\1")])[0].to_schema()
    assert "JavaScript pattern" in rules_of(schema, "twice")


class Cat(BaseModel):
    kind: Literal["cat"] = "cat"
    lives: int = Field(9, ge=1, le=9)


class Dog(BaseModel):
    kind: Literal["dog"] = "dog"
    name: str = Field("Rex", pattern=r"^\w+$")


class Home(BaseModel):
    pet: Cat | Dog = Field(Cat(), discriminator="kind")
    share: float = Field(0.3, multiple_of=0.1)
    rent: Decimal = Decimal("1.5")
    since: dt.datetime | None = None
    key: SecretStr = Field(SecretStr("hunter2-hunter2"), min_length=12)
    others: list[Dog] = []
    floor: int = None


@dataclasses.dataclass
class Run:
    epochs: int = 3
    day: dt.date | None = None
    tags: list[str] = dataclasses.field(default_factory=list)
    pair: tuple[int, str] = (1, "a")


SCHEMA = {
    "type": "object",
    "properties": {
        "name": {"type": "string", "pattern": r"^\w+$", "default": "a", "x-note": {"a": 1}},
        "rate": {"type": "number", "multipleOf": 0.1, "exclusiveMinimum": 0},
        "mode": {"enum": ["a", "b", 3]},
        "at": {"type": "string", "format": "date-time"},
        "proxy": {"$ref": "#/$defs/proxy"},
        "hops": {"type": "array", "items": {"$ref": "#/$defs/proxy"}},
        "free": {"type": "object"},
    },
    "required": ["name"],
    "dependentRequired": {"at": ["rate"]},
    "if": {"properties": {"mode": {"const": "b"}}, "required": ["mode"]},
    "then": {"required": ["rate"]},
    "$defs": {"proxy": {"type": "object", "properties": {"port": {"type": "integer"}}}},
}


@pytest.mark.parametrize("source", [Home, Run, SCHEMA, {"type": "integer", "default": 3}])
def test_a_nested_answer_validates(source):
    is_schema = isinstance(source, dict)
    form = Form.from_schema(source) if is_schema else Form.from_model(source)
    checker, rng, known = validator(form), random.Random(0), [{}]
    assert "hunter2" not in json.dumps(checker.schema)
    for _ in range(70 * ROUNDS):
        values = mutated(rng, rng.choice(known), checker.schema)
        try:
            result = answered(form, values)
        except AnswerError:
            continue
        answer = dict(result) if is_schema else TypeAdapter(source).dump_python(result, mode="json")
        checker.validate(answer)
        assert not checker.is_valid(answer | {"stranger": 1})
        known.append(values)
    assert len(known) > 10


def test_a_json_schemas_own_rules_stay():
    checker = validator(Form.from_schema(SCHEMA))
    assert checker.is_valid({"name": "a", "mode": "b", "rate": 0.3, "proxy": {"port": 1}})
    for wrong in (
        {"name": "é"},
        {"mode": "b"},
        {"rate": 0},
        {"at": "2027-03-01T10:00Z"},
        {"proxy": {"host": "x"}},
        {"hops": [{"port": "x"}]},
    ):
        assert not checker.is_valid({"name": "a"} | wrong), wrong
