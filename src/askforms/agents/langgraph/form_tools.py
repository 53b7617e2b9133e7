"""Forms as LangChain tools."""

import json
from typing import Any

from langchain_core.tools import BaseTool, StructuredTool, ToolException

from askforms.agents.toolbox import Toolbox


def tools(toolbox: Toolbox) -> list[BaseTool]:
    """The toolbox's forms as tools. They ask at once, so they need no checkpointer.

    Example::

        agent = create_agent(model, tools=tools(Toolbox("forms.json")))
    """
    return [_tool(toolbox, spec) for spec in toolbox.specs("portable")]


class _FormTool(StructuredTool):
    """Passes on every argument. The base class keeps `self`, `config` and `run_manager`."""

    def _run(self, /, **arguments: Any) -> Any:  # type: ignore[override]
        assert self.func is not None
        return self.func(**arguments)

    async def _arun(self, /, **arguments: Any) -> Any:  # type: ignore[override]
        assert self.coroutine is not None
        return await self.coroutine(**arguments)


def _tool(toolbox: Toolbox, spec: dict[str, Any]) -> BaseTool:
    def call(**arguments: Any) -> str:
        return _content(toolbox.call(spec["name"], arguments))

    async def call_async(**arguments: Any) -> str:
        return _content(await toolbox.call_async(spec["name"], arguments))

    return _FormTool(
        name=spec["name"],
        description=spec["description"],
        args_schema=spec["parameters"],
        func=call,
        coroutine=call_async,
        handle_tool_error=True,
    )


def _content(result: dict[str, Any]) -> str:
    text = json.dumps(result, ensure_ascii=False)
    if "problems" in result:
        raise ToolException(text)
    return text
