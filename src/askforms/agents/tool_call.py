"""A tool call that waits for approval, in terms that suit every framework."""

from collections.abc import Awaitable, Callable, Collection, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from askforms.agents.editors import Widgets

Choice = Literal["approve", "edit", "reject", "respond"]


@dataclass(frozen=True)
class ToolCall:
    name: str
    arguments: dict[str, Any]
    choices: Collection[Choice]
    schema: Mapping[str, Any] = field(default_factory=dict)
    description: str | None = None
    #: The tool's own validation. It returns what the tool will get, or raises pydantic's error.
    validate: Callable[[dict[str, Any]], object] | None = None
    #: What the program wants the person to know about this call, in place of the description.
    note: str | None = None
    #: Why the program wants this call approved, and whatever else it attached, as JSON.
    reason: str | None = None
    details: Mapping[str, Any] = field(default_factory=dict)
    #: Where a framework's hooks can change arguments: what they made of these, and the hooks.
    validated: object = None
    run_hooks: Callable[[dict[str, Any]], Awaitable[object]] | None = None
    #: The widgets that the tool's type hints name.
    widgets: Widgets = field(default_factory=dict)
    #: Whether the framework can pass on the reason for a rejection.
    takes_reason: bool = True
    #: Whether the arguments are the person's and not the model's.
    edited: bool = False
