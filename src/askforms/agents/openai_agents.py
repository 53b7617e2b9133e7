"""OpenAI Agents: forms as tools, and a runner that asks about each call that needs approval."""

import inspect
import json
from collections.abc import Callable
from typing import Any

from askforms.agents.approval import approval
from askforms.agents.arguments import read_object
from askforms.agents.extras import needs
from askforms.agents.questions import ask_all_async, every
from askforms.agents.tool_call import Choice, ToolCall
from askforms.agents.toolbox import Toolbox
from askforms.asking import Unattended
from askforms.core import Problem
from askforms.core.messages.locales import find_locale
from askforms.surfaces.remote.audience import Audience, Notify, To

with needs("openai-agents"):
    from agents import Agent, FunctionTool, Runner, RunResult, ToolApprovalItem
    from agents.function_schema import function_schema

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
    locale: str | None = None,
    to: To | None = None,
    notify: Notify | None = None,
    **options: Any,
) -> RunResult:
    """`Runner.run` to the end, with the person approving or rejecting each `needs_approval` call.

    The framework cannot run a call with edited arguments, so the form offers no Edit.
    `options` go to `Runner.run`.

    Example::

        result = await run(agent, "Tidy the orders table")
    """
    language, audience = find_locale(locale), Audience.of(to, notify)
    result = await Runner.run(agent, input, **options)
    while items := result.interruptions:
        questions = [
            approval(
                _call(item),
                agent=item.agent.name,
                timeout=timeout,
                unattended=unattended,
                locale=language,
                audience=audience,
            )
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

    return FunctionTool(
        spec["name"],
        spec["description"],
        spec["parameters"],
        call,
        strict_json_schema=spec["strict"],
    )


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
            schema, validate = tool.params_json_schema, None if problems else _validator(tool)
            return ToolCall(name, arguments, CHOICES, schema, tool.description, validate)
    return ToolCall(name, arguments, CHOICES)


def _validator(tool: FunctionTool) -> Callable[[dict[str, Any]], object] | None:
    """A tool made from a function keeps its model of the arguments private, so make it again."""
    function = getattr(tool, "__wrapped__", None)
    if function is None:
        return None

    def validate(arguments: dict[str, Any]) -> object:
        called = function if inspect.isroutine(function) else function.__call__
        schema = function_schema(called, use_docstring_info=False, strict_json_schema=False)
        return schema.params_pydantic_model.model_validate(arguments, strict=False)

    return validate
