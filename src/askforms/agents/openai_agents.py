"""OpenAI Agents: forms as tools, and a runner that asks about each call that needs approval."""

import json
from typing import Any

from askforms.agents.approval import Choice, ToolCall, approval
from askforms.agents.extras import needs
from askforms.agents.questions import ask_all_async, every
from askforms.agents.strict import read_object
from askforms.agents.toolbox import Toolbox
from askforms.asking import Unattended
from askforms.core import Problem

with needs("openai-agents"):
    from agents import Agent, FunctionTool, Runner, RunResult, ToolApprovalItem

__all__ = ["run", "tools"]

CHOICES: tuple[Choice, ...] = ("approve", "reject")


def tools(toolbox: Toolbox) -> list[FunctionTool]:
    """The toolbox's forms as strict function tools.

    Example::

        agent = Agent("Cleaner", tools=tools(Toolbox("forms.json")))
    """
    return [_tool(toolbox, spec) for spec in toolbox.specs("openai-responses")]


async def run(
    agent: Agent[Any],
    input: Any,
    *,
    timeout: float | None = None,
    unattended: Unattended | None = None,
    **options: Any,
) -> RunResult:
    """`Runner.run` to the end, with the person approving or rejecting each `needs_approval` call.

    The framework cannot run a call with edited arguments, so the form offers no Edit.
    `options` go to `Runner.run`.

    Example::

        result = await run(agent, "Tidy the orders table")
    """
    result = await Runner.run(agent, input, **options)
    while items := result.interruptions:
        questions = [
            approval(_call(item), agent=item.agent.name, timeout=timeout, unattended=unattended)
            for item in items
        ]
        state = result.to_state()
        for item, decision in zip(items, every(await ask_all_async(questions)), strict=True):
            if decision.choice == "approve":
                state.approve(item)
            else:
                state.reject(item, rejection_message=decision.message)
        # The state carries the context, along with the decisions.
        options.pop("context", None)
        result = await Runner.run(agent, state, **options)
    return result


def _tool(toolbox: Toolbox, spec: dict[str, Any]) -> FunctionTool:
    async def call(_: object, arguments: str) -> str:
        return json.dumps(await toolbox.call_async(spec["name"], arguments), ensure_ascii=False)

    return FunctionTool(spec["name"], spec["description"], spec["parameters"], call)


def _call(item: ToolApprovalItem) -> ToolCall:
    name = item.qualified_name or "a tool"
    problems: list[Problem] = []
    arguments = read_object(item.arguments, "", problems)
    if problems:  # a shell or patch call, or arguments that are not JSON: show all there is
        raw = item.raw_item
        whole = raw if isinstance(raw, dict) else raw.model_dump(mode="json", exclude_none=True)
        arguments = {"input": item.arguments} if item.arguments else dict(whole)
    for tool in item.agent.tools:
        if isinstance(tool, FunctionTool) and tool.name == name:
            return ToolCall(name, arguments, CHOICES, tool.params_json_schema, tool.description)
    return ToolCall(name, arguments, CHOICES)
