import asyncio
import dataclasses
import json
import subprocess
import sys
import traceback

import pytest
from pydantic import BaseModel, SecretStr, TypeAdapter, field_validator

from askforms import (
    AskTimeout,
    Declined,
    NobodyThere,
    ask,
    ask_async,
    choose,
    confirm,
    rank,
    review,
    ui,
)
from askforms.testing import answering

PIN = "Zq7-horse battery\\staple-é-0123456789-abcdefghijklmnopqrstuvwxyz-ending"
ASKS = {
    "ask": lambda: ask([ui.text("name")]),
    "confirm": lambda: confirm("Go?"),
    "choose": lambda: choose("Which?", [1, 2]),
    "rank": lambda: rank("Order?", [1, 2]),
    "review": lambda: review("Keep?", [1, 2]),
    "ask_async": lambda: asyncio.run(ask_async([ui.text("name")])),
}


def printed(error):
    """As the most talkative of tracebacks, with the variables of every frame of the check."""
    frames = [
        f for f, _ in traceback.walk_tb(error.__traceback__) if "test_" not in f.f_code.co_name
    ]
    variables = [repr(frame.f_locals) for frame in frames]
    return "".join([*traceback.format_exception(error), repr(error), *variables])


@pytest.mark.parametrize("way", ASKS)
@pytest.mark.parametrize("ending", [Declined, AskTimeout, NobodyThere, KeyboardInterrupt])
def test_an_ending_shows_none_of_our_frames(way, ending):
    with answering(ending()), pytest.raises(ending) as caught:
        ASKS[way]()
    modules = [f.f_globals["__name__"] for f, _ in traceback.walk_tb(caught.tb)]
    assert __name__ in modules
    assert not [name for name in modules if name.startswith("askforms")]


def test_an_uncaught_ending_in_a_script_is_its_own_line_and_the_message():
    code = "from askforms import ask, ui\nask([ui.text('name')])"
    run = subprocess.run([sys.executable, "-c", code], input="", text=True, capture_output=True)
    _, *frames, message = run.stderr.splitlines()
    assert frames[0].strip() == 'File "<string>", line 2, in <module>'
    assert "askforms" not in "".join(frames)
    assert "NobodyThere: Nobody can answer" in message


def test_a_bug_keeps_its_traceback(monkeypatch):
    monkeypatch.setattr("askforms.pending.collect_answer", None)
    with answering("x"), pytest.raises(TypeError) as caught:
        ask([ui.text("name")])
    assert caught.traceback[-1].name == "submit"


def test_the_error_that_the_caller_was_handling_stays_the_context():
    with answering(Declined()), pytest.raises(Declined) as caught:
        try:
            raise OSError("disk full")
        except OSError:
            ask([ui.text("name")])
    assert "disk full" in printed(caught.value)


def chained(pin):
    try:
        float(pin)
    except ValueError as error:
        raise RuntimeError("no number") from error


def noted(pin):
    error = RuntimeError({"tried": [pin.upper()]})
    error.add_note(f"It was {pin}")
    raise error


def grouped(pin):
    errors = []
    for attempt in (int, TypeAdapter(int).validate_python):
        try:
            attempt(pin)
        except ValueError as error:
            errors.append(error)
    raise ExceptionGroup("none worked", errors)


class Refusal(Exception):
    def __init__(self, pin):
        self.pin = pin

    def __str__(self):
        return f"{self.pin} is wrong"


@dataclasses.dataclass(frozen=True)
class FrozenError(ValueError):
    pin: str


def frozen(pin):
    raise FrozenError(pin)


def own(pin):
    raise Refusal(pin)


@pytest.mark.parametrize(
    ("fail", "kind"),
    [
        (int, ValueError),
        (lambda pin: {}[pin], KeyError),
        (open, FileNotFoundError),
        (lambda pin: getattr(sys, pin), AttributeError),
        (lambda pin: pin.encode("ascii"), UnicodeEncodeError),
        (lambda pin: int(pin.encode()), ValueError),
        (lambda pin: compile(pin, "pin", "eval"), SyntaxError),
        (json.loads, json.JSONDecodeError),
        (TypeAdapter(int).validate_python, ValueError),
        (lambda pin: subprocess.run(["false", pin], check=True), subprocess.CalledProcessError),
        (chained, RuntimeError),
        (noted, RuntimeError),
        (grouped, Exception),
        (own, Refusal),
        (frozen, ValueError),
    ],
)
def test_a_secret_is_nowhere_in_what_a_check_raises(fail, kind):
    with answering({"pin": PIN}), pytest.raises(kind) as caught:
        ask([ui.text("pin", secret=True)], check=lambda values: fail(values["pin"]))
    text = printed(caught.value).lower()
    assert not [piece for piece in ("zq7", "horse", "staple", "wxyz-") if piece in text]
    assert caught.value.values == {"pin": PIN}


def test_a_secret_that_was_left_as_it_was_is_masked_in_what_a_validator_raises():
    class Login(BaseModel):
        user: str
        password: SecretStr

    start = Login(user="ada", password=PIN)
    with answering({"user": "bob"}), pytest.raises(KeyError) as caught:
        ask(Login, start, check=lambda login: {}[login.password.get_secret_value()])
    assert "horse" not in printed(caught.value)


def test_an_answer_is_stored_before_what_fails_after_submit(tmp_path, monkeypatch):
    monkeypatch.setenv("ASKFORMS_ANSWERS", str(tmp_path / "answers.jsonl"))
    broken = True

    class Run(BaseModel):
        epochs: int

        @field_validator("epochs")
        @classmethod
        def known(cls, epochs):
            return 1 // 0 if broken else epochs

    with answering({"epochs": 7}), pytest.raises(ZeroDivisionError) as caught:
        ask(Run, remember="run")
    assert caught.value.values == {"epochs": 7}
    with answering(), pytest.raises(ZeroDivisionError, match=r'askforms.forget\("run"\)'):
        ask(Run, remember="run")
    broken = False
    with answering():
        assert ask(Run, remember="run") == Run(epochs=7)


@pytest.mark.parametrize("fault", [OSError, KeyboardInterrupt])
def test_an_answer_rides_on_what_a_surface_raises_afterwards(monkeypatch, fault):
    class Breaking:
        def wait(self, pending):
            pending.submit({"name": "Ada"})
            raise fault

    monkeypatch.setattr("askforms.asking.choose_surface", Breaking)
    with pytest.raises(fault) as caught:
        ask([ui.text("name")])
    assert caught.value.values == {"name": "Ada"}
