"""pydantic-ai: forms as tools, and a form for each tool call that needs approval."""

import json
from typing import Any

from askforms.agents.approval import Decision, ToolCall, approval
from askforms.agents.extras import needs
from askforms.agents.questions import ask_all_async, every
from askforms.agents.toolbox import Toolbox
from askforms.asking import Unattended

with needs("pydantic-ai"):
    from pydantic_ai import (
        DeferredToolRequests,
        DeferredToolResults,
        RunContext,
        Tool,
        ToolApproved,
        ToolDenied,
    )
    from pydantic_ai.capabilities import HandleDeferredToolCalls
    from pydantic_ai.exceptions import ToolFailed
    from pydantic_ai.messages import ToolCallPart

__all__ = ["approvals", "tools"]


def tools(toolbox: Toolbox) -> list[Tool[Any]]:
    """The toolbox's forms as tools.

    Example::

        agent = Agent(model, tools=tools(Toolbox("forms.json")))
    """
    return [_tool(toolbox, spec) for spec in toolbox.specs("anthropic")]


def approvals(
    *, agent: str | None = None, timeout: float | None = None, unattended: Unattended | None = None
) -> HandleDeferredToolCalls[Any]:
    """A capability that lets the person approve, edit or reject each call that needs approval.

    Example::

        agent = Agent(model, tools=[Tool(send, requires_approval=True)], capabilities=[approvals()])
    """

    async def handle(
        context: RunContext[Any], requests: DeferredToolRequests
    ) -> DeferredToolResults | None:
        if not requests.approvals:
            return None
        name = agent or (context.agent.name if context.agent else None)
        questions = [
            approval(_call(context, part), agent=name, timeout=timeout, unattended=unattended)
            for part in requests.approvals
        ]
        decided = zip(requests.approvals, every(await ask_all_async(questions)), strict=True)
        return requests.build_results(
            approvals={part.tool_call_id: _result(decision) for part, decision in decided}
        )

    return HandleDeferredToolCalls(handle)


def _tool(toolbox: Toolbox, spec: dict[str, Any]) -> Tool[Any]:
    async def call(**arguments: Any) -> dict[str, Any]:
        result = await toolbox.call_async(spec["name"], arguments)
        if "problems" in result:
            # Not ModelRetry, which ends the run at a second mistake.
            raise ToolFailed(json.dumps(result, ensure_ascii=False))
        return result

    return Tool.from_schema(call, spec["name"], spec["description"], spec["input_schema"])


def _call(context: RunContext[Any], part: ToolCallPart) -> ToolCall:
    assert context.tool_manager and context.tool_manager.tools
    tool = context.tool_manager.tools[part.tool_name]
    return ToolCall(
        part.tool_name,
        part.args_as_dict(),
        ("approve", "edit", "reject"),
        tool.tool_def.parameters_json_schema,
        tool.tool_def.description,
        lambda edited: tool.args_validator.validate_python(
            edited, context=context.validation_context
        ),
    )


def _result(decision: Decision) -> ToolApproved | ToolDenied:
    if decision.choice == "reject":
        return ToolDenied(decision.message)
    return ToolApproved(override_args=decision.arguments)
