"""Seeded and quick. For a long random run, set ASKFORMS_FUZZ to the number of examples."""

import contextlib
import copy
import os

import jsonschema
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from askforms import core
from askforms.core.files.media_types import SUFFIXES, binary_type, text_type
from askforms.core.files.roots import NotFound, split_rel
from askforms.core.widgets.tokens import split
from support.definitions import BOOLEAN, CALLS, INTEGER, NUMBER, ROWS, TEXT, TREES, array, form

FUZZ = int(os.environ.get("ASKFORMS_FUZZ", "0"))
seeded = settings(
    max_examples=FUZZ or 120,
    derandomize=not FUZZ,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)

ROWS_BIND = {"bind": "data.rows"}
FORM = form(
    {
        "on": {**BOOLEAN, "default": True},
        "n": {**INTEGER, "minimum": 0, "multipleOf": 2},
        "rate": {**NUMBER, "enum": [0.5, 2.0]},
        "name": {**TEXT, "pattern": "^a", "maxLength": 5, "defaultFrom": "data.raw.a"},
        "some": array({**TEXT, "enumFrom": "data.rows[].id"}, uniqueItems=True),
        "order": array(TEXT, defaultFrom="data.raw.rows"),
        "calls": CALLS,
    },
    [
        {"widget": "toggle", "field": "on"},
        {"widget": "number", "field": "n", "when": {"on": True}},
        {
            "widget": "group",
            "when": {"n": [0, 2]},
            "children": [{"widget": "select", "field": "rate", "labels": {"2": "Two"}}],
        },
        {"widget": "text", "field": "name"},
        {"widget": "multiselect", "field": "some", "options": {"from": "data.rows"}},
        {"widget": "rank", "field": "order", **ROWS_BIND},
        {"widget": "review-list", "field": "calls", **ROWS_BIND},
        {"widget": "table", "bind": "data.raw.rows", "columns": [{"key": "id", "unit": "%"}]},
        {"widget": "tabs", "tabs": [{"label": "A", "children": [{"widget": "json", **ROWS_BIND}]}]},
        {"widget": "gallery", "bind": "data.raw.rows"},
    ],
    data={"rows": ROWS, "raw": {"type": "object"}, "chart": {"type": "file"}},
    example={**TREES, "raw": {"a": "ab", "rows": ["cedar", {"id": "x"}]}, "chart": "a.png"},
)
ASK = core.prepare(FORM, FORM["example"], snapshot=False)


class Hostile:
    """Raises whatever is done with it."""

    def refuse(self, *_):
        raise RuntimeError("touched")

    __eq__ = __bool__ = __len__ = __iter__ = __str__ = refuse
    __hash__ = object.__hash__


def made_of(*pieces):
    return st.lists(st.sampled_from(pieces), max_size=12).map(pieces[0][:0].join)


WORDS = [*core.CATALOG, *core.KEYWORDS, *core.COMMON_KEYS, *ASK.inputs, "id", "verdict", "from"]
WORDS += ["", "ash", "keep", "data.rows", "data.raw.a", "array", "object", "string", "\ud800", "😀"]
words = st.sampled_from(WORDS)
json_scalars = st.none() | st.booleans() | st.integers() | st.floats() | words | st.text(max_size=5)
python_scalars = json_scalars | st.sampled_from(range(5)).map(
    lambda n: [b"a", {1}, Hostile(), 10**400, {None: 1}][n]
)
anything = st.recursive(
    python_scalars,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(words, inner, max_size=3),
    max_leaves=6,
)


def containers(value):
    if isinstance(value, dict | list):
        yield value
        for inner in value.values() if isinstance(value, dict) else value:
            yield from containers(inner)


@st.composite
def damaged(draw, original):
    """A copy of `original` with a few entries replaced, added or removed."""
    value = copy.deepcopy(original)
    for _ in range(draw(st.integers(0, 3))):
        places = list(containers(value))
        place = places[draw(st.integers(0, len(places) - 1))]
        keys = list(place) if isinstance(place, dict) else range(len(place))
        action = draw(st.sampled_from(["replace", "remove", "add"])) if keys else "add"
        if action == "remove":
            del place[draw(st.sampled_from(keys))]
        elif action == "replace":
            place[draw(st.sampled_from(keys))] = draw(anything)
        elif isinstance(place, dict):
            place[draw(words)] = draw(anything)
        else:
            place.append(draw(anything))
    return value


def assert_readable(problems):
    assert all(p.code and 0 < len(p.message) < 700 for p in problems)


@seeded
@given(damaged(FORM), damaged(FORM["example"]))
def test_the_gates_and_the_projection_never_raise(definition, data):
    problems = core.check_form(definition)
    data_problems = core.check_data(definition, data)
    assert_readable(problems + data_problems)
    if all(problem.code == "bad-auto" for problem in problems):
        with contextlib.suppress(core.DataError):
            ask = core.prepare(definition, data, snapshot=False)
            assert core.project_form(ask, ref="r", max_chars=200).startswith(ask.title[0])
            refused = core.collect_answer(ask, core.auto_answer(ask)).problems
            assert len(refused) == len(data_problems)


@seeded
@given(anything | damaged(FORM["answer"]), anything)
def test_the_checks_take_any_python_value(schema, value):
    assert_readable(core.check_form(value) + core.check_data(value, schema))
    assert_readable(core.check_dialect(schema, side="answer") + core.validate(schema, value))
    assert_readable(core.collect_answer(ASK, value).problems)
    assert isinstance(core.resolve_answer_schema(schema, value), dict)
    assert isinstance(core.schema_at_path("data.calls[].id", schema), dict | None)


@seeded
@given(damaged({**core.auto_answer(ASK), "n": 2.0, "rate": 2, "some": ["ash"]}))
def test_collecting_an_accepted_answer_again_changes_nothing(values):
    first = core.collect_answer(ASK, values)
    assert_readable(first.problems)
    if not first.problems:
        second = core.collect_answer(ASK, first.values)
        assert (repr(second.values), second.problems) == (repr(first.values), [])


def node(kind, **keywords):
    return st.fixed_dictionaries({"type": st.just(kind)}, optional=keywords)


# The dialects differ on null and "" as properties, on astral characters and on decimal steps.
small = st.integers(0, 3)
numbers = small | st.sampled_from([-1, 0.5, 2.0, 2**70])
texts = st.text("ab", min_size=1, max_size=4)
keys = st.sampled_from("xyz")
bounds = {"minimum": numbers, "maximum": numbers, "multipleOf": st.integers(1, 3)}
schemas = st.recursive(
    node("boolean", enum=st.lists(st.booleans(), min_size=1))
    | node("integer", enum=st.lists(small, min_size=1), **bounds)
    | node("number", enum=st.lists(numbers, min_size=1), **bounds)
    | node("string", minLength=small, maxLength=small, pattern=st.sampled_from(["^a", "b+$"])),
    lambda inner: (
        st.builds(
            lambda base, items: {**base, "items": items},
            node("array", minItems=small, maxItems=small),
            inner,
        )
        | st.builds(
            lambda properties, n: {
                "type": "object",
                "properties": properties,
                "required": list(properties)[:n],
                "additionalProperties": False,
            },
            st.dictionaries(keys, inner),
            small,
        )
    ),
    max_leaves=4,
)


@st.composite
def near(draw, schema):
    """A value that mostly has the schema's shape."""
    kind = schema["type"] if draw(st.integers(0, 15)) else "other"
    if kind == "array":
        return draw(st.lists(near(schema["items"]), max_size=3)) * draw(st.sampled_from([1, 9]))
    if kind == "object":
        inner = {key: near(value) for key, value in schema["properties"].items()}
        return draw(st.fixed_dictionaries({}, optional={"z": numbers, **inner}))
    by_kind = {"string": texts, "boolean": st.booleans(), "other": texts | st.booleans() | small}
    return draw(by_kind.get(kind, numbers))


@seeded
@given(schemas.flatmap(lambda schema: st.tuples(st.just(schema), near(schema))))
def test_validation_agrees_with_jsonschema(case):
    schema, value = case
    expected = jsonschema.Draft202012Validator(schema).is_valid(value)
    assert (core.validate(schema, value) == []) is expected


@seeded
@given(st.text() | made_of(*ASK.inputs, *"=|,:\\ 120.e-x\ud800²", "ash", "keep", "calls=", "n="))
def test_the_line_parser_never_raises(line):
    result = core.parse_answer_line(line, ASK, bare_field="calls")
    assert_readable(result.problems + core.collect_answer(ASK, result.values).problems)
    assert result.values.keys() <= ASK.inputs.keys()
    assert all(mark.join(split(line, mark)) == line for mark in "=|,:")


@seeded
@given(st.text() | made_of("data", ".rows", ".id", ".raw", "[]", *"./\\:[]0\n\0 ", "..", "C"))
def test_the_path_parsers_never_raise(path):
    if core.resolve_path(path, ASK.data) is not None or core.schema_at_path(path, FORM["data"]):
        assert core.is_valid_path(path)
    assert_readable(core.check_form({**FORM, "layout": [{"widget": "json", "bind": path}]}))
    with contextlib.suppress(NotFound):
        assert os.path.normpath("/".join(["/root", *split_rel(path), "x"])).startswith("/root/")


@seeded
@given(
    st.binary()
    | made_of(
        *(b"<", b">", b"<svg", b"<?xml", b"?>", b"<!--", b"-->", b"<!DOCTYPE svg", b"[", b"]"),
        *(b"\xff", b"\xfe", b"\xd8", b"\xef\xbb\xbf", b"%PDF-", b"RIFF", b"ftyp", b"\n", b"1"),
    )
)
def test_any_content_has_a_known_type(content):
    assert (binary_type(content) or text_type(content)) in SUFFIXES


@seeded
@given(st.floats(allow_nan=False, allow_infinity=False) | st.integers())
def test_a_number_reads_back_from_its_text(number):
    assert type(number)(core.parse_number(core.scalar_text(number))) == number
