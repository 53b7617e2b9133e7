"""pydantic-ai: forms as tools, and a form for each tool call that needs approval."""

import json
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from askforms.agents.approval import Decision, approval
from askforms.agents.editors import Widgets, widgets_named_in
from askforms.agents.extras import needs
from askforms.agents.preview import as_json
from askforms.agents.questions import ask_all_async, every
from askforms.agents.tool_call import ToolCall
from askforms.agents.toolbox import Toolbox
from askforms.asking import Unattended
from askforms.core.messages.locales import find_locale
from askforms.surfaces.remote.audience import Audience, Notify, To

with needs("pydantic-ai"):
    from pydantic import ValidationError
    from pydantic_ai import (
        DeferredToolRequests,
        DeferredToolResults,
        RunContext,
        Tool,
        ToolApproved,
        ToolDenied,
    )
    from pydantic_ai.capabilities import HandleDeferredToolCalls
    from pydantic_ai.exceptions import ModelRetry, ToolFailed
    from pydantic_ai.messages import ToolCallPart

__all__ = ["approvals", "tools"]


def tools(toolbox: Toolbox) -> list[Tool[Any]]:
    """The toolbox's forms as tools.

    Example::

        agent = Agent(model, tools=tools(Toolbox("forms.json")))
    """
    return [_tool(toolbox, spec) for spec in toolbox.specs("portable")]


def approvals(
    *,
    agent: str | None = None,
    timeout: float | None = None,
    unattended: Unattended | None = None,
    locale: str | None = None,
    to: To | None = None,
    notify: Notify | None = None,
) -> HandleDeferredToolCalls[Any]:
    """A capability that lets the person approve, edit or reject each call that needs approval.

    Example::

        agent = Agent(model, tools=[Tool(send, requires_approval=True)], capabilities=[approvals()])
    """
    language, audience = find_locale(locale), Audience.of(to, notify)

    async def handle(
        context: RunContext[Any], requests: DeferredToolRequests
    ) -> DeferredToolResults | None:
        if not requests.approvals:
            return None
        name = agent or (context.agent.name if context.agent else None)
        calls = [
            await _call(context, part, requests.metadata.get(part.tool_call_id, {}))
            for part in requests.approvals
        ]
        questions = [
            approval(
                call,
                agent=name,
                timeout=timeout,
                unattended=unattended,
                locale=language,
                audience=audience,
            )
            for call in calls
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

    return Tool.from_schema(call, spec["name"], spec["description"], spec["parameters"])


async def _call(
    context: RunContext[Any], part: ToolCallPart, metadata: Mapping[str, Any]
) -> ToolCall:
    manager = context.tool_manager
    assert manager and manager.tools
    tool = manager.tools[part.tool_name]

    def validate(arguments: dict[str, Any]) -> object:
        validator = tool.args_validator
        return _as_sent(
            tool, validator.validate_python(arguments, context=context.validation_context)
        )

    async def run_hooks(arguments: str | dict[str, Any] | None) -> object:
        call = replace(part, args=arguments)
        try:
            checked = await manager.validate_tool_call(call, wrap_validation_errors=False)
        except (ValidationError, ModelRetry, ToolFailed):  # the model is told, and nothing runs
            return None
        return _as_sent(tool, checked.validated_args or {})

    reason = metadata.get("reason") if isinstance(metadata.get("reason"), str) else None
    details = {key: value for key, value in metadata.items() if key != "reason" or reason is None}
    return ToolCall(
        part.tool_name,
        part.args_as_dict(),
        ("approve", "edit", "reject"),
        tool.tool_def.parameters_json_schema,
        tool.tool_def.description,
        validate,
        reason=reason,
        details=as_json(details),
        validated=await run_hooks(part.args),
        run_hooks=run_hooks,
        widgets=_widgets(tool),
    )


def _function_schema(tool: object) -> Any:
    """`None` for a tool that was not made from a function."""
    while hasattr(tool, "source_tool"):  # each toolset that combines others wraps their tools
        tool = tool.source_tool
    return getattr(getattr(tool, "call_func", None), "__self__", None)


def _widgets(tool: object) -> Widgets:
    if (function := getattr(schema := _function_schema(tool), "function", None)) is None:
        return {}
    # The fields of a lone model are the arguments.
    skipped = 1 if schema.single_arg_name else 0
    named = widgets_named_in(function).items()
    return {(path[skipped:], is_list): using for (path, is_list), using in named}


def _as_sent(tool: object, validated: dict[str, Any]) -> object:
    """Validated arguments under the model's names for them, where the function has others."""
    function = _function_schema(tool)
    if (single := getattr(function, "single_arg_name", None)) in validated:
        return validated[single]
    aliases = {name: alias for alias, name in getattr(function, "parameter_names", {}).items()}
    return {aliases.get(name, name): value for name, value in validated.items()}


def _result(decision: Decision) -> ToolApproved | ToolDenied:
    if decision.choice == "reject":
        return ToolDenied(decision.message)
    return ToolApproved(override_args=decision.arguments)
