"""smolagents: forms as tools, in an agent that waits as long as the person needs."""

import json
import keyword
import re
from collections.abc import Collection
from typing import Any, TypeVar

from askforms.agents.extras import needs
from askforms.agents.toolbox import Toolbox

with needs("smolagents"):
    from smolagents import LocalPythonExecutor, MultiStepAgent, Tool

__all__ = ["add_tools"]

Agent = TypeVar("Agent", bound=MultiStepAgent)

#: A `ToolCallingAgent` passes this to every tool, beside the model's arguments.
OWN_ARGUMENT = "sanitize_inputs_outputs"


def add_tools(agent: Agent, toolbox: Toolbox) -> Agent:
    """Give the agent the toolbox's forms as tools, and return it.

    A `CodeAgent` loses its time limit on a step. That limit does not stop a step: it waits for the
    end and then throws the result away, which here would be the person's answer.

    Example::

        agent = add_tools(CodeAgent(tools=[], model=model), Toolbox("forms.json"))
    """
    executor = getattr(agent, "python_executor", None)
    if executor is not None and not isinstance(executor, LocalPythonExecutor):
        raise ValueError('A remote executor cannot reach the person. Use executor_type="local".')
    added = [
        _FormTool(toolbox, spec, standard["inputSchema"], in_code=executor is not None)
        for spec, standard in zip(toolbox.specs("portable"), toolbox.specs("mcp"), strict=True)
    ]
    for tool in added:
        if tool.name in agent.tools and not isinstance(agent.tools[tool.name], _FormTool):
            raise ValueError(f"The agent already has a tool {tool.name!r}. Rename the form.")
    agent.tools.update({tool.name: tool for tool in added})
    if executor is not None:
        executor.timeout_seconds = None
    return agent


class _FormTool(Tool):  # type: ignore[misc]
    output_type = "object"
    skip_forward_signature_validation = True

    def __init__(
        self, toolbox: Toolbox, spec: dict[str, Any], standard: dict[str, Any], *, in_code: bool
    ) -> None:
        self._toolbox, self._form = toolbox, spec["name"]
        # The model calls it as a Python function.
        self.name = _parameter(spec["name"], (), in_code=True)
        self.description = spec["description"]
        self.inputs: dict[str, dict[str, Any]] = {}
        self._properties: dict[str, str] = {}
        properties = spec["parameters"]["properties"]
        for key, node in properties.items():
            name = _parameter(
                key, (properties.keys() - {key}) | self.inputs.keys(), in_code=in_code
            )
            self._properties[name] = key
            as_text = node["type"] != standard["properties"][key]["type"]
            self.inputs[name] = _input(node, key not in standard["required"], as_text)
            if name != key:
                self.inputs[name]["description"] += f" This is {json.dumps(key)} in the example."
        super().__init__()

    def __call__(self, /, *values: Any, **named: Any) -> dict[str, Any]:
        """As the base class's, whose signature leaves no room for an argument named `self`."""
        named.pop(OWN_ARGUMENT, None)
        known = {*self.inputs, *self._properties.values()}
        only = values[0] if len(values) == 1 and not named else None
        if isinstance(only, dict) and only.keys() <= known:
            return self.forward(**only)
        return self.forward(*values, **named)

    def forward(self, /, *values: Any, **named: Any) -> dict[str, Any]:
        if len(values) > len(self.inputs):
            raise TypeError(f"{self.name} takes these arguments: {', '.join(self.inputs)}")
        given = dict(zip(self.inputs, values, strict=False)) | named
        data = {self._properties.get(name, name): value for name, value in given.items()}
        return self._toolbox.call(self._form, data)


def _parameter(key: str, taken: Collection[str], *, in_code: bool) -> str:
    """A name that the agent can pass. In code, that has to be a Python name."""
    name = re.sub(r"\W|^(?=\d)|^$", "_", key) if in_code else key
    while name in taken or name == OWN_ARGUMENT or (in_code and keyword.iskeyword(name)):
        name += "_"
    return name


def _input(node: dict[str, Any], optional: bool, as_text: bool) -> dict[str, Any]:
    """A parameter in smolagents' words. A `CodeAgent` is shown only its type and description."""
    rules = {k: v for k, v in node.items() if k not in ("type", "title", "description")}
    words = [node.get("description") or node.get("title")]
    if rules:
        words.append(f"Schema: {json.dumps(rules)}")
    described = {**node, "description": " ".join(filter(None, words))}
    if as_text:  # smolagents tells the API that this is a string, and lets the value itself pass
        described["type"] = "any"
    return described | {"nullable": True} if optional else described
