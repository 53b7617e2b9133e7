import pytest

from askforms import core
from support.definitions import BOOLEAN, FILE, INTEGER, NUMBER, OPAQUE, TEXT, array, pairs, record

DATA = {"a": [{"t": [1, 2]}, {"t": None}, 3, {"t": [4]}], "n": 0}


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("data.n", 0),
        ("data.a[].t", [[1, 2], None, [4]]),
        ("data.a[].t[]", [1, 2, 4]),
        ("data.gone[].t", []),
        *((path, "absent") for path in ("data.gone", "data", "data.a[0]", "data.n\n", 7)),
    ],
)
def test_reading_a_path(path, value):
    assert core.resolve_path(path, DATA, default="absent") == value


def test_finding_the_schema_of_a_path():
    schema = record({"rows": array(record({"id": TEXT})), "raw": OPAQUE})
    paths = ["data.rows[].id", "data.raw.any[].thing", "data.rows.id", "data.raw[]"]
    assert [core.schema_at_path(path, schema) for path in paths] == [TEXT, {}, None, None]


@pytest.mark.parametrize(
    ("schema", "side", "words"),
    [
        ({"type": "int"}, "data", 'Did you mean "integer"?'),
        ({**TEXT, "maxlength": 3}, "data", 'Did you mean "maxLength"?'),
        ({**NUMBER, "max": 3}, "data", 'Did you mean "maximum"?'),
        ({**TEXT, "format": "datetime"}, "data", 'Did you mean "date-time"?'),
        ({**TEXT, "required": True}, "data", "the object around it"),
        ({**TEXT, "pattern": "(?P<n>a)"}, "data", "write (?<name>…)"),
        ({**TEXT, "enumFrom": "data.a"}, "data", "answer schema only"),
        ({**TEXT, "enumFrom": "data.a[0].id"}, "answer", 'Did you mean "data.a[].id"?'),
        ({**TEXT, "enum": ["a"], "enumFrom": "data.a"}, "answer", "not both"),
        ({**INTEGER, "enum": [1, True]}, "data", "true in"),
        ({**INTEGER, "minimum": 2, "default": 1}, "data", "default must be 2 or more"),
        ({**NUMBER, "multipleOf": 0}, "data", "above 0"),
        ({**NUMBER, "minimum": float("nan")}, "data", "must be a number"),
        (FILE, "answer", "cannot hold a file"),
        ({"type": "array"}, "data", 'needs "items"'),
        (record({"name": TEXT}, ["nmae"]), "data", 'Did you mean "name"?'),
        (record({"__proto__": TEXT}), "data", "__proto__"),
        (record({"raw": OPAQUE}), "answer", 'raw: This object needs "properties"'),
        (array(array(array(record()))), "data", "[][][]: An object may be nested 2"),
        (array(array(array(array(array(TEXT))))), "data", "nested 4"),
    ],
)
def test_a_schema_outside_the_dialect_is_told_how_to_mend(schema, side, words):
    [problem] = core.check_dialect(schema, side=side)
    assert problem.code == "dialect" and words in problem.message


@pytest.mark.parametrize(
    ("schema", "good", "bad", "code"),
    [
        (NUMBER, [0, 1.5, 10**400], [True, "1", None, float("inf")], "type"),
        (INTEGER, [3.0], [3.5], "type"),
        (FILE, ["a"], [" ", "a\0"], "type"),
        ({**NUMBER, "multipleOf": 0.01}, [0.07, 12345678.91], [0.075], "multiple"),
        ({**INTEGER, "multipleOf": 2}, [2**70], [2**70 + 1], "multiple"),
        ({**INTEGER, "maximum": 2**53}, [2**53], [2**53 + 1], "max"),
        ({**INTEGER, "minimum": 1e30}, [10**30], [10**30 - 1], "min"),
        ({**NUMBER, "enum": [True, 2]}, [2.0], [1], "enum"),
        ({**BOOLEAN, "enum": [1, False]}, [False], [True], "enum"),
        ({**TEXT, "enum": []}, [], ["a"], "enum"),
        ({**TEXT, "maxLength": 1}, ["é"], ["😀"], "maxLength"),
        ({**TEXT, "minLength": 2}, ["😀"], ["é"], "minLength"),
        ({**TEXT, "pattern": r"^\d+$"}, ["12"], ["12\n", "١", "\ud800"], "pattern"),
        ({**TEXT, "format": "date"}, ["0000-02-29"], ["1900-02-29", "2027-1-1"], "format"),
        ({**TEXT, "format": "date-time"}, ["2027-01-01T09:00Z"], ["2027-01-01T09:00"], "format"),
        ({**TEXT, "format": "email"}, ["a@b.c"], ["a@.c", "a@b.", "a b@c.d"], "format"),
        ({**TEXT, "format": "uri"}, ["s3://b"], ["b", "a: b"], "format"),
        (array(NUMBER, uniqueItems=True), [[1, 2]], [[1, 1.0]], "unique"),
        (array(NUMBER, minItems=1), [[1]], [[]], "minItems"),
        (array(NUMBER, maxItems=1), [[1]], [[1, 2]], "maxItems"),
    ],
)
def test_each_rule_holds_alone_and_down_a_long_list(schema, good, bad, code):
    assert core.validate(array(schema), good * 20) == []
    for value in good:
        assert core.validate(schema, value) == []
    for value in bad:
        assert pairs(core.validate(schema, value)) == [("", code)]
        assert pairs(core.validate(array(schema), [value, *good * 20])) == [("[0]", code)]


def test_only_null_and_empty_text_are_missing():
    schema = array(record({"n": NUMBER, "s": TEXT}, ["n"]))
    rows = [{"n": 0, "s": None}, {"n": ""}, {"n": 1, "other": None}]
    assert pairs(core.validate(schema, rows)) == [
        ("[1].n", "required"),
        ("[2].other", "unknown-key"),
    ]


def test_resolving_takes_falsy_defaults_and_keeps_the_declared_one_otherwise():
    node = {**INTEGER, "default": 7, "defaultFrom": "data.n"}
    found = [core.resolve_answer_schema(node, {"n": n})["default"] for n in (0, None, [1])]
    assert found == [0, 7, 7]
