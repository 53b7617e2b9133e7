"""For any model, the stored answer means what the person gave. ASKFORMS_SEEDS tries more."""

import json

import pytest
from authoring.schemas.test_model_laws import SEEDS, exact, generated, nested, places

from askforms import ask
from askforms.testing import answering


@pytest.mark.parametrize("seed", SEEDS[::4])
def test_remembered_result_is_the_one_that_was_given(seed, store):
    rng, kind, _, instance = generated(seed)
    for number, (path, field) in enumerate(places(kind)):
        with answering(nested(path, field.make(rng))):
            given = ask(kind.hint, instance, remember=f"k{number}")
        assert b"hunter" not in store.read_bytes()  # as each generated secret starts
        if "withheld" not in json.loads(store.read_bytes().splitlines()[-1]):
            with answering():
                assert exact(ask(kind.hint, instance, remember=f"k{number}")) == exact(given)
