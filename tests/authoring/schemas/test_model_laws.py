"""What holds for any model and any valid instance. ASKFORMS_SEEDS=5000 tries more of them."""

import dataclasses
import json
import os
import random
from functools import reduce
from typing import get_origin

import pytest
from pydantic import BaseModel, ValidationError

from askforms.authoring.schemas.dumping import input_key
from askforms.authoring.schemas.sources import model_of as engine_of
from askforms.core.widgets.layout import all_items
from askforms.opening import open_ask
from support.authored import answered, entered, refusals, untouched
from support.generated_classes import differences, record_of
from support.generated_models import model_of

SEEDS = range(int(os.environ.get("ASKFORMS_SEEDS", "40")))


def exact(value):
    """Tells apart what `==` does not, such as 1.10 from 1.1, or the same instant in two zones."""
    if isinstance(value, BaseModel):
        state = (vars(value), value.model_extra, value.__pydantic_private__)
        return type(value), exact(state), value.model_fields_set
    if dataclasses.is_dataclass(value):
        return type(value), exact(vars(value))
    if isinstance(value, dict):
        return [(exact(key), exact(one)) for key, one in value.items()]
    if isinstance(value, list | tuple):
        return type(value), [exact(one) for one in value]
    return value, None if isinstance(value, set | frozenset) else repr(value)


def generated(seed, wanted=bool):
    rng = random.Random(seed)
    while True:
        try:
            kind = model_of(rng)
            if wanted(kind):
                given = kind.make(rng)
                return rng, kind, given, kind.hint.model_validate_json(json.dumps(given))
        except (ValidationError, TypeError):  # pydantic does not take every mixture
            continue


def places(kind, path=()):
    """Each field that can be edited and holds no model, through the models that are nested."""
    for name, field in kind.fields.items():
        if not field.has_models:
            yield (*path, name), field
        elif field.fields:
            yield from places(field, (*path, name))


def typed(kind, rng):
    """A value that a person could enter: none has a line break within a line, or ticks twice."""
    while "\\n" in json.dumps(value := kind.make(rng)):
        pass
    is_set = get_origin(kind.hint) in (set, frozenset)
    return list({json.dumps(one): one for one in value}.values()) if is_set else value


def nested(path, value):
    return {path[0]: nested(path[1:], value)} if path else value


def assert_same_but_for(path, result, instance):
    if path:
        rest = [{k: v for k, v in vars(one).items() if k != path[0]} for one in (result, instance)]
        assert exact(rest[0]) == exact(rest[1])
        assert exact(result.model_extra) == exact(instance.model_extra)
        assert result.__pydantic_private__ == instance.__pydantic_private__
        assert_same_but_for(path[1:], getattr(result, path[0]), getattr(instance, path[0]))


def with_value(model, given, path, value):
    if not path:
        return value
    field = model.model_fields[path[0]]
    key = input_key(path[0], field)
    return given | {key: with_value(field.annotation, given[key], path[1:], value)}


@pytest.mark.parametrize("seed", SEEDS)
def test_an_untouched_form_gives_back_the_instance(seed):
    _, kind, _, instance = generated(seed)
    assert exact(answered(kind.hint, {}, instance)) == exact(instance)


@pytest.mark.parametrize("seed", SEEDS)
def test_an_edit_is_validated_as_the_model_would_and_changes_nothing_else(seed):
    rng, kind, given, instance = generated(seed)
    model, before = kind.hint, exact(instance)
    for path, field in places(kind):
        value = typed(field, rng)
        result = answered(model, nested(path, value), instance)
        own = model.model_validate_json(json.dumps(with_value(model, given, path, value)))
        assert reduce(getattr, path, result) == reduce(getattr, path, own)
        assert_same_but_for(path, result, instance)
    assert exact(instance) == before


@pytest.mark.parametrize("seed", SEEDS)
def test_a_new_entry_leaves_the_others_as_they_were(seed):
    rng, kind, _, instance = generated(
        seed, lambda kind: any(f.entry for f in kind.fields.values())
    )
    for name, field in kind.fields.items():
        if field.entry:
            shown = engine_of(kind.hint).start(instance).parts[name].json
            result = answered(kind.hint, {name: [*shown, typed(field.entry, rng)]}, instance)
            assert exact(getattr(result, name)[:-1]) == exact(getattr(instance, name))


@pytest.mark.parametrize("seed", SEEDS)
def test_a_form_can_be_submitted_with_what_the_model_accepts(seed):
    _, kind, given, _ = generated(seed)
    assert type(answered(kind.hint, {}, given)) is kind.hint


@pytest.mark.parametrize("seed", SEEDS)
def test_rules_across_fields_hold_whichever_field_is_edited(seed):
    _, kind, given, instance = generated(seed, lambda kind: "low" in kind.fields)
    defaults = {key: value for key, value in given.items() if key not in ("low", "high")}
    for start in (instance, defaults):
        for edit in ({"high": 3}, {"low": 99}):
            [message] = refusals(kind.hint, edit, start).values()
            assert message.startswith("Low must")  # a secret such as "b" is masked in the rest


def lists_in(fields):
    """The entries of each repeat, at any depth."""
    for value in fields.values():
        if isinstance(value, list) and value and isinstance(value[0], dict):
            yield value
            for entry in value:
                yield from lists_in(entry)


@pytest.mark.parametrize("seed", SEEDS)
def test_entries_that_a_person_moves_are_the_very_entries(seed):
    _, kind, _, instance = generated(
        seed, lambda kind: any(f.entry and f.has_models for f in kind.fields.values())
    )
    for name, field in kind.fields.items():
        pending = open_ask(kind.hint, instance)
        fields = untouched(pending)
        entries = fields.get(input_key(name, kind.hint.model_fields[name]).replace(".", "_"))
        if field.entry and isinstance(entries, list) and entries:
            entries[:] = [*entries[::-1], entries[0]]
            old = getattr(instance, name)
            result = entered(pending, fields)
            assert exact(getattr(result, name)) == exact([*old[::-1], old[0]])
            assert_same_but_for((name,), result, instance)


def sources(seed):
    """A dataclass, a typed dict or a function; and values to start it from."""
    rng = random.Random(seed)
    source, make = record_of(rng, 3, rng.choice(["dataclass", "typed dict", "function"]))
    return rng, source, make(rng)


@pytest.mark.parametrize("seed", SEEDS)
def test_any_class_or_function_has_real_controls_and_gives_back_its_start(seed):
    _, source, start = sources(seed)
    items = list(all_items(open_ask(source, start).ask.layout))
    assert not [item for item in items if "JSON" in item.get("help", "")]
    assert exact(answered(source, {}, start)) == exact(start)
    written = engine_of(source).start(start).json
    assert engine_of(source).start(answered(source, written)).json == written


@pytest.mark.parametrize("seed", SEEDS)
def test_one_edit_at_any_depth_changes_one_value(seed):
    rng, source, start = sources(seed)
    before = exact(start)
    for attempt in range(5):
        pending = open_ask(source, start)
        fields = untouched(pending)
        scopes = [fields, *(entry for entries in lists_in(fields) for entry in entries)]
        # Only a plain `int` starts as 7.
        if spots := [(s, name) for s in scopes for name, v in s.items() if repr(v) == "7"]:
            scope, name = rng.choice(spots)
            scope[name] = 100 + attempt
            assert list(differences(start, entered(pending, fields))) == [(7, 100 + attempt)]
    assert exact(start) == before
