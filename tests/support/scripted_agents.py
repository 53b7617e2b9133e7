"""Each framework's real agent, around a model that makes the tool calls it is given."""

from typing import Annotated

from pydantic import Field

#: The arguments of every call of `resize` that ran.
ran = []


def resize(table: str, rows: Annotated[int, Field(ge=1)], ratio: float = 0.5) -> str:
    """Cut a table down to a number of rows."""
    ran.append({"table": table, "rows": rows, "ratio": ratio})
    return "Resized"


RESIZE = ("resize", {"table": "orders", "rows": 10})


def langchain_model(*calls):
    from langchain_core.language_models.fake_chat_models import FakeMessagesListChatModel
    from langchain_core.messages import AIMessage

    class Scripted(FakeMessagesListChatModel):
        def bind_tools(self, tools, **options):
            return self

    made = [{"name": name, "args": args, "id": f"c{i}"} for i, (name, args) in enumerate(calls)]
    return Scripted(responses=[AIMessage("", tool_calls=made), AIMessage("Done")])


def langchain_agent(*calls, tool=resize, allowed=True, mode="batched"):
    from langchain.agents import create_agent
    from langchain.agents.middleware import HumanInTheLoopMiddleware
    from langgraph.checkpoint.memory import InMemorySaver

    review = allowed if allowed is True else {"allowed_decisions": allowed}
    gate = HumanInTheLoopMiddleware({calls[0][0]: review}, interrupt_mode=mode)
    model = langchain_model(*calls)
    return create_agent(model, [tool], middleware=[gate], checkpointer=InMemorySaver())


def pydantic_model(*steps):
    """Each step is a list of calls. The run's output is what the last step's calls returned."""
    from pydantic_ai import ModelResponse, TextPart, ToolCallPart
    from pydantic_ai.models.function import FunctionModel

    def reply(messages, info):
        if (step := len(messages) // 2) < len(steps):
            return ModelResponse([ToolCallPart(*call) for call in steps[step]])
        return ModelResponse([TextPart("\n".join(str(p.content) for p in messages[-1].parts))])

    return FunctionModel(reply)


def openai_model(*calls):
    from agents.testing import ScriptedModel, assistant_message, function_call

    made = [function_call(*call, call_id=f"c{i}") for i, call in enumerate(calls)]
    return ScriptedModel([made, [assistant_message("Done")]])


def openai_outputs(model):
    """What the model was told about its calls, in their order."""
    told = [item for item in model.last_call.input if item.get("type") == "function_call_output"]
    return [item["output"] for item in sorted(told, key=lambda item: item["call_id"])]


def smolagents_model(*replies):
    from smolagents import ChatMessage, Model

    class Scripted(Model):
        def generate(self, messages, **options):
            self.last_messages = messages
            return ChatMessage(role="assistant", content=next(remaining))

    remaining = iter(replies)
    return Scripted()
