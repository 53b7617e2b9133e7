"""Seeded walks through the answers of a form, and forms with conditions to walk through."""

import copy
import datetime as dt
import functools
import json

from askforms import AnswerError, ui
from askforms.answer import Answer
from askforms.authoring.shapes import Refused, Shape
from askforms.core import collect_answer

EDGES = [
    *(None, True, False, "", " ", "\u00a0", "\x1c", "a", "ab", "abc", "a\n", "A b", "٣", "x" * 201),
    *("😀", "😀😀", "a@b.c", "a@.c", "a@b", "a@..c", "x:y", "12", "1-2", [], {}, [[]], [{}]),
    *("2027-02-28", "2027-02-29", "2028-02-29", "2100-02-29", "2027-03-01", "2027-03-02"),
    *("2026-12-31", "2027-03-01T10:00Z", "2027-03-01T10:00", "2027-03-01\n"),
    *(-1, 0, 1, 2, 3, 3.0, 4, 5, 7, 10, 0.3, 0.1 + 0.2, 0.25, 2.5, 5.0000000001, 1000),
]


def as_json(value):
    return json.loads(json.dumps(value, default=str))


def judged(pending, shape, values):
    """What `ask` would return for exactly these values, and else the problems."""
    shape = shape or Shape()
    try:
        found = collect_answer(pending.ask, shape.flatten(copy.deepcopy(values)))
        if found.problems:
            return None, [(problem.location[0], problem.code) for problem in found.problems]
        return as_json(
            dict(shape.read(Answer(found.values, form="form", version=1, source="script")))
        ), []
    except Refused as refusal:
        return None, [(path.split("[")[0], "refused") for path in refusal.messages]
    except AnswerError as error:
        return None, [(problem.location[0], problem.code) for problem in error.problems]


def places(value):
    """Each container in a value, itself included."""
    if isinstance(value, dict | list):
        yield value
        for inner in value.values() if isinstance(value, dict) else value:
            yield from places(inner)


def sketch(rng, node, root, depth=0):
    """A value that is somewhat like those of a schema."""
    if not isinstance(node, dict) or depth > 6:
        return copy.deepcopy(rng.choice(EDGES))
    if "$ref" in node:
        target = functools.reduce(dict.get, node["$ref"].split("/")[1:], root)
        return sketch(rng, target, root, depth + 1)
    if "const" in node or node.get("enum"):
        return rng.choice(node.get("enum") or [node["const"]])
    if "type" not in node and (branches := node.get("anyOf") or node.get("oneOf")):
        return sketch(rng, rng.choice(branches), root, depth + 1)
    if "properties" in node:
        return {
            key: sketch(rng, inner, root, depth + 1)
            for key, inner in node["properties"].items()
            if key in node.get("required", ()) or rng.random() < 0.7
        }
    if "items" in node:
        return [sketch(rng, node["items"], root, depth + 2) for _ in range(rng.randrange(4))]
    kinds = {"string": (str,), "integer": (int,), "number": (int, float), "boolean": (bool,)}
    fitting = [one for one in EDGES if type(one) in kinds.get(str(node.get("type")), ())]
    return copy.deepcopy(rng.choice(fitting or EDGES))


def mutated(rng, answer, schema):
    answer = copy.deepcopy(answer)
    for _ in range(rng.choice([1, 1, 1, 2, 3])):
        place, way = rng.choice(list(places(answer))), rng.random()
        keys = list(place) if isinstance(place, dict) else range(len(place))
        if way < 0.45 or not keys:
            fresh = sketch(rng, schema, schema)
            if isinstance(fresh, dict) and fresh:
                key = rng.choice(list(fresh))
                answer[key] = fresh[key]
        elif way < 0.6:
            del place[rng.choice(keys)]
        elif way < 0.8:
            place[rng.choice(keys)] = copy.deepcopy(rng.choice(EDGES))
        elif isinstance(place, dict):
            place[rng.choice(["stranger", "note"])] = rng.choice(["x", "x" * 201])
        elif way < 0.9:
            place[rng.choice(keys)] = copy.deepcopy(rng.choice(place))
        else:
            rng.shuffle(place)
    return answer


def first_answer(pending, rng, schema, shape, given=None):
    """Some valid answer: the automatic one, with the fields that it gets wrong made up."""
    values = {name: entry.automatic() for name, entry in pending.ask.inputs.items()} | (given or {})
    for _ in range(400):
        answer, problems = judged(pending, shape, values)
        if answer is not None:
            return answer
        for field, _ in problems:
            values[field] = sketch(rng, schema["properties"][field], schema)
    raise AssertionError(f"no answer was found: {problems}")


def _sources(rng):
    """Inputs, each with conditions that could read it."""
    day = rng.choice([dt.date(2027, 3, 1), "2026-12-31", "2027-02-28"])
    bound = rng.choice(["minimum", "maximum", "above", "below"])
    rows = [{"id": 1, "title": "One"}, {"id": "b", "title": "Two"}]
    return [
        (ui.toggle, (), {}, [True, False]),
        (ui.select, (["a", "b", "c"],), {}, ["a", ["b", "c"]]),
        (ui.select, ([1, 2, 2.5],), {}, [2, {bound: 2}]),
        (ui.select, ([None, True, 3, "", "3"],), {}, [None, [True, "3"], 3, {"minimum": 2}]),
        (ui.multiselect, ([1, 2, 3],), {}, [{"contains": 2}, {"min_items": 2}, {"max_items": 1}]),
        (ui.multiselect, (["a", "b"],), {"min_items": 0}, [{"contains": ["a"]}, {"max_items": 1}]),
        (ui.number, (), {"integer": True, "maximum": 7}, [3, {bound: 3}, {"above": 0, "below": 5}]),
        (ui.slider, (), {"maximum": 3, "multiple_of": rng.choice([0.1, 1])}, [{bound: 1}]),
        (ui.date, (), {}, [{bound: day}, "2027-03-01"]),
        (ui.text, (), {"allow_blank": rng.random() < 0.5}, ["a", ["ab", "abc"]]),
        (ui.text, (), {"min_length": rng.choice([2, 3]), "max_length": 3}, []),
        (ui.text, (), {"pattern": rng.choice([r"^\w+$", r"^\d", r"^.$", r"\bb", r"[\s-]"])}, []),
        (ui.text, (), {"format": rng.choice(["email", "uri", "date-time"])}, []),
        (ui.table_select, (rows,), {}, [1, "b"]),
        (ui.rank, (rows,), {}, []),
        (ui.review_list, (rows,), {"verdicts": [True, 0], "default": 0}, []),
    ]


def conditional_items(rng, depth=0):
    items, readable = [], []

    def when():
        picked = rng.sample(readable, min(len(readable), rng.choice([0, 1, 1, 1, 2])))
        return {field: rng.choice(conditions) for field, conditions in picked} or None

    for number in range(rng.randint(2, 6 - 2 * depth)):
        field, outer = f"f{number}", when()
        common = {"when": when(), "required": rng.random() < 0.7}
        if depth < 2 and rng.random() < 0.15:
            item = ui.repeat(field, conditional_items(rng, depth + 1), max_items=2, **common)
        else:
            function, args, options, conditions = rng.choice(_sources(rng))
            item = function(field, *args, **options, **common)
            readable += [(field, conditions)] if conditions else []
        is_apart = not (outer or {}).keys() & (common["when"] or {}).keys()
        items.append(ui.group([item], when=outer) if is_apart and rng.random() < 0.3 else item)
    return (
        [ui.steps({"One": items[:1], "Two": items[1:]})]
        if depth == 0 and rng.random() < 0.2
        else items
    )
