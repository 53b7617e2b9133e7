"""A model can write every widget that came with version 2 of form files."""

import asyncio

import pytest
from pydantic_ai import Agent

from askforms import examples
from askforms.agents import Toolbox
from askforms.agents.pydantic_ai import tools
from askforms.core import CATALOG
from askforms.core.widgets.layout import all_items
from support.person import declines, person
from support.scripted_agents import pydantic_model


@pytest.mark.parametrize("name", [name for name, widget in CATALOG.items() if widget.since > 1])
def test_widget_is_in_the_guide_and_its_example_reaches_the_person(name, tmp_path, monkeypatch):
    monkeypatch.chdir(examples.make_files(tmp_path))
    toolbox, example = Toolbox(write_forms=True), examples.definition(name)
    guide = toolbox.specs("anthropic")[0]["description"]
    [line] = [line for line in guide.splitlines() if line.startswith(f"- {name}:")]
    assert [key for key in CATALOG[name].keys if key not in line] == []
    form = {key: example[key] for key in ("title", "data", "answer", "layout")}
    model = pydantic_model([("write_form", {"form": form, "data": example["example"]})])
    with person(declines("Not now")) as shown:
        result = asyncio.run(Agent(model, tools=tools(toolbox)).run("Go"))
    assert "Not now" in result.output
    assert name in [item["widget"] for item in all_items(shown.seen[0].ask.layout)]
