"""smolagents: forms as tools, in an agent that waits as long as the person needs."""

import json
import keyword
from typing import Any, TypeVar

from askforms.agents.extras import needs
from askforms.agents.toolbox import Toolbox

with needs("smolagents"):
    from smolagents import LocalPythonExecutor, MultiStepAgent, Tool

__all__ = ["add_tools"]

Agent = TypeVar("Agent", bound=MultiStepAgent)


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
    added = [_FormTool(toolbox, spec) for spec in toolbox.specs("anthropic")]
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

    def __init__(self, toolbox: Toolbox, spec: dict[str, Any]) -> None:
        self._toolbox, self._form = toolbox, spec["name"]
        # The model calls it as a Python function.
        self.name = spec["name"].replace("-", "_") + "_" * keyword.iskeyword(spec["name"])
        self.description = spec["description"]
        self.inputs = {k: _input(node) for k, node in spec["input_schema"]["properties"].items()}
        super().__init__()

    def forward(self, /, *values: Any, **named: Any) -> dict[str, Any]:
        if len(values) > len(self.inputs):
            raise TypeError(f"{self.name} takes these arguments: {', '.join(self.inputs)}")
        return self._toolbox.call(self._form, dict(zip(self.inputs, values, strict=False)) | named)


def _input(node: dict[str, Any]) -> dict[str, Any]:
    """A parameter in smolagents' words. A `CodeAgent` is shown only its type and description."""
    rules = {k: v for k, v in node.items() if k not in ("type", "title", "description")}
    words = [node.get("description") or node.get("title")]
    if rules:
        words.append(f"Schema: {json.dumps(rules)}")
    described = {**node, "description": " ".join(filter(None, words))}
    if isinstance(node["type"], list):
        return {**described, "type": node["type"][0], "nullable": True}
    return described
