"""What a type checker says that asking returns. mypy checks this file, and nothing runs it."""

import dataclasses
from typing import Annotated, Any, TypedDict, assert_type

from pydantic import BaseModel

from askforms import Answer, AskWidget, Form, ask, ask_async, load_forms, ui


class Run(BaseModel):
    epochs: int = 10


@dataclasses.dataclass
class Settings:
    share: Annotated[float, ui.using(ui.slider, maximum=1)] = 0.5


class Options(TypedDict):
    depth: Annotated[int, ui.slider]


def train(epochs: int = 10) -> float:
    return 1 / epochs


async def other_models() -> None:
    assert_type(ask(Settings), Settings)
    assert_type(ask(Options, {"depth": 1}), Options)
    assert_type(ask(train), Answer)
    assert_type(await ask_async(train), Answer)
    assert_type(ask(Form.from_model(Settings)), Settings)
    assert_type(ask(Form.from_model(train)), Answer)
    assert_type(ask((ui.markdown("Hello"), Run)), Run)
    assert_type(ask([ui.markdown("Hello"), Run]), Any)
    assert_type(await ask_async((ui.markdown("Hello"), Settings, ui.callout("Bye"))), Settings)
    assert_type(ask([ui.markdown("Hello"), train]), Answer)
    assert_type(AskWidget((ui.markdown("Hello"), Options)).wait(), Options)
    assert_type(AskWidget(train).wait(), Answer)


async def forms(unknown: Form) -> None:
    assert_type(ask(Run), Run)
    assert_type(ask(Form.from_model(Run)), Run)
    assert_type(ask(Form.from_model(Run), Run(), remember="run"), Run)
    assert_type(await ask_async(Form.from_model(Run)), Run)
    assert_type(ask(Form({})), Answer)
    assert_type(ask(Form.from_schema({})), Answer)
    assert_type(ask(Form.load("form.json")), Answer)
    assert_type(ask(load_forms("forms.json")["ship"]), Answer)
    assert_type(ask(ui.form([ui.text("name")])), Answer)
    assert_type(ask([ui.text("name")]), Answer)
    assert_type(ask(unknown), Any)


async def widgets() -> None:
    assert_type(AskWidget(Run).wait(), Run)
    assert_type(await AskWidget(Run, title="Train"), Run)
    assert_type(AskWidget(Form.from_model(Run)).wait(), Run)
    assert_type(AskWidget([ui.text("name")]).wait(), Answer)
    assert_type(await AskWidget("form.json", {}), Answer)


def bare_annotations_take_any_form() -> tuple[Form, AskWidget]:
    return Form.from_model(Run), AskWidget(Run)
