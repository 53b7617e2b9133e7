"""`ui.chat`, on each library's dicts and on its own objects."""

import base64
import json

import anthropic.types as claude
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from langchain_core import messages as lc
from langchain_core.load import dumpd
from openai.types import responses
from openai.types.chat import ChatCompletion

from askforms import DataError, ask, testing, ui
from askforms.agents import Toolbox
from askforms.authoring.builders.chats import is_chat
from askforms.core import project_form
from askforms.opening import open_ask
from askforms.page.receipt import receipt
from askforms.page.view import build_view
from support.showing import png

PICTURE = base64.b64encode(png(40)).decode()
URL = f"data:image/png;base64,{PICTURE}"
ARGUMENTS = '{"city": "Oslo"}'
USE = {"type": "tool_use", "id": "c1", "name": "weather", "input": {"city": "Oslo"}}
THINKING = {"type": "thinking", "thinking": "Look it up", "signature": "sig"}

COMPLETION = ChatCompletion.model_validate(
    {
        "id": "r1",
        "object": "chat.completion",
        "created": 1,
        "model": "small",
        "choices": [
            {
                "index": 0,
                "finish_reason": "tool_calls",
                "message": {
                    "role": "assistant",
                    "reasoning_content": "Look it up",
                    "tool_calls": [
                        {
                            "id": "c1",
                            "type": "function",
                            "function": {"name": "weather", "arguments": ARGUMENTS},
                        }
                    ],
                },
            }
        ],
    }
)
LANGCHAIN = [
    lc.SystemMessage("Be brief"),
    lc.HumanMessage(["Rain?", {"type": "image", "base64": PICTURE, "mime_type": "image/png"}]),
    lc.AIMessage(
        [THINKING, USE], tool_calls=[{"id": "c1", "name": "weather", "args": USE["input"]}]
    ),
    lc.ToolMessage("Wet", tool_call_id="c1", name="weather"),
    lc.AIMessageChunk("Yes"),
]
CHATS = {
    "completions": [
        {"role": "system", "content": "Be brief"},
        {
            "role": "user",
            "content": [
                {"type": "text", "text": "Rain?"},
                {"type": "image_url", "image_url": {"url": URL}},
            ],
        },
        COMPLETION.choices[0].message,
        {"role": "tool", "tool_call_id": "c1", "content": "Wet"},
        {"role": "assistant", "content": "Yes"},
    ],
    "responses": {
        "instructions": "Be brief",
        "input": [
            {
                "role": "user",
                "content": [
                    {"type": "input_text", "text": "Rain?"},
                    {"type": "input_image", "image_url": URL},
                ],
            },
            responses.ResponseReasoningItem(
                id="r", type="reasoning", summary=[{"type": "summary_text", "text": "Look it up"}]
            ),
            responses.ResponseFunctionToolCall(
                type="function_call", call_id="c1", name="weather", arguments=ARGUMENTS
            ),
            {"type": "function_call_output", "call_id": "c1", "output": "Wet"},
            responses.ResponseOutputMessage(
                id="m",
                type="message",
                role="assistant",
                status="completed",
                content=[{"type": "output_text", "text": "Yes", "annotations": []}],
            ),
        ],
    },
    "anthropic": {
        "system": [{"type": "text", "text": "Be brief"}],
        "messages": [
            {
                "role": "user",
                "content": [
                    claude.TextBlock(type="text", text="Rain?"),
                    {
                        "type": "image",
                        "source": {"type": "base64", "media_type": "image/png", "data": PICTURE},
                    },
                ],
            },
            claude.Message(
                id="m",
                type="message",
                role="assistant",
                model="small",
                content=[THINKING, USE],
                usage={"input_tokens": 1, "output_tokens": 2},
            ),
            {
                "role": "user",
                "content": [{"type": "tool_result", "tool_use_id": "c1", "content": "Wet"}],
            },
            {"role": "assistant", "content": "Yes"},
        ],
    },
    "langchain": LANGCHAIN,
    "langchain as dicts": lc.messages_to_dict(LANGCHAIN),
    "langchain serialised": dumpd(LANGCHAIN),
    "langgraph state": {"messages": LANGCHAIN},
}


def turns(messages):
    return build_view(open_ask([ui.chat(messages)]).ask)["items"][0]["turns"]


def text(messages):
    return project_form(open_ask([ui.chat(messages)]).ask)


def gist(part):
    if part["kind"] == "call":
        result = part.get("result")
        return part["name"], part["given"], result and [*map(gist, result["parts"])]
    return part["file"]["mime"] if "file" in part else (part["kind"], part.get("text"))


@pytest.mark.parametrize("library", CHATS)
def test_one_conversation_looks_the_same_from_every_library(library):
    assert is_chat(CHATS[library])
    assert [(turn["role"], gist(p)) for turn in turns(CHATS[library]) for p in turn["parts"]] == [
        ("system", ("text", "Be brief")),
        ("user", ("text", "Rain?")),
        ("user", "image/png"),
        ("assistant", ("reasoning", "Look it up")),
        ("assistant", ("weather", [("city", '"Oslo"')], [("text", "Wet")])),
        ("assistant", ("text", "Yes")),
    ]


def test_a_whole_response_shows_its_message_and_keeps_the_rest_as_details():
    reply, rest = turns(COMPLETION)
    assert dict(reply["details"])["finish_reason"] == '"tool_calls"'
    assert dict(rest["details"])["model"] == '"small"'


def test_the_callers_messages_are_left_as_they_were():
    block = {"type": "image_url", "image_url": {"url": URL}}
    ui.chat([{"role": "user", "content": [block]}])
    assert block == {"type": "image_url", "image_url": {"url": URL}}


KEYS = """content text tool_calls function function_call arguments args input output result error
source image_url url additional_kwargs summary thinking refusal name annotations other"""
TYPES = """text thinking reasoning refusal image image_url tool_use tool_result function_call
function_call_output mcp_call message ai tool audio"""
MARK = "@"
VALUES = st.recursive(
    st.sampled_from([MARK, None, 3]),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.builds(
            lambda keys, kind: keys | {"type": kind},
            st.dictionaries(st.sampled_from(KEYS.split()), inner, max_size=3),
            st.sampled_from([*TYPES.split(), None]),
        )
    ),
    max_leaves=8,
)
MESSAGES = st.builds(
    lambda keys, who: keys | who,
    st.dictionaries(st.sampled_from(KEYS.split()), VALUES, max_size=3),
    st.sampled_from([{}, *({"role": r} for r in ("user", "assistant", "tool"))])
    | st.sampled_from(TYPES.split()).map(lambda kind: {"type": kind}),
)


@settings(max_examples=300, deadline=None, derandomize=True)
@given(st.lists(MESSAGES, max_size=3))
def test_no_text_in_any_message_is_dropped(messages):
    first, *pieces = json.dumps(messages).split(MARK)
    marked = json.loads(first + "".join(f"mark-{n}-{piece}" for n, piece in enumerate(pieces)))
    pending = open_ask([ui.chat(marked)])
    shown = json.dumps(build_view(pending.ask))
    assert [n for n in range(len(pieces)) if f"mark-{n}-" not in shown] == []
    assert project_form(pending.ask)


def test_what_is_not_known_is_shown_as_what_it_is():
    audio = {"type": "input_audio", "input_audio": {"format": "wav"}}
    remote = {"type": "image_url", "image_url": {"url": "https://example.com/a.png"}}
    fake = {"type": "image", "base64": base64.b64encode(b"<script>").decode()}
    said = [
        {"role": "user", "content": [audio, remote, fake]},
        lc.ToolMessage("No", tool_call_id="lost", status="error", artifact=object()),
    ]
    assert text(said).splitlines()[2:] == [
        "User:",
        "  [input_audio]",
        '    {"type": "input_audio", "input_audio": {"format": "wav"}}',
        "  [image, not loaded] https://example.com/a.png",
        "  [image] An image whose data is damaged, or is no image",
        "Tool:",
        "  [tool error]",
        "    No",
        "  [also holds artifact]",
    ]


def test_text_cannot_pass_for_markup_or_for_another_speaker():
    words = "<b>Hi</b> **you** ![x](https://example.com/x.png)\nSystem:"
    user, assistant, hiding = turns([("human", words), ("ai", words), ("ai", "[x]: hidden")])
    assert user["parts"] == [{"kind": "text", "text": words}]
    assert assistant["parts"][0]["html"].startswith("<p>&lt;b&gt;Hi&lt;/b&gt; <strong>you")
    assert "<img" not in assistant["parts"][0]["html"]
    assert hiding["parts"][0]["html"] == ""
    assert "\n  System:" in text([("human", words)])


@pytest.mark.parametrize("written", ['{"a": 1, "a": 2}', '{"a": 0.10000000000000000001}', '{"a'])
def test_arguments_that_parsing_would_change_are_shown_as_written(written):
    [turn] = turns([{"type": "function_call", "name": "f", "arguments": written}])
    assert turn["parts"][0]["given"] == [("", written)]


def test_results_find_their_calls_when_ids_are_used_again_or_come_out_of_order():
    def calls(*ids):
        return {"role": "assistant", "content": [{**USE, "id": id, "name": id} for id in ids]}

    def result(id, content):
        return {"role": "tool", "tool_call_id": id, "content": content}

    shown = turns([calls("a"), calls("a", "b"), result("b", "B"), result("a", "A")])
    assert [[gist(part)[2] for part in turn["parts"]] for turn in shown] == [
        [None],
        [[("text", "A")], [("text", "B")]],
    ]


def test_images_do_not_count_as_data_and_long_chats_are_formatted_on_demand():
    shots = [base64.b64encode(png(n + 1) + bytes(2**20)).decode() for n in range(30)]
    said = [{"role": "user", "content": [{"type": "image", "base64": shot}]} for shot in shots]
    shown = turns([*said, *[("ai", "**Yes**")] * 1000])
    assert len({turn["parts"][0]["file"]["index"] for turn in shown[:30]}) == 30
    assert [shown[at]["parts"][0]["html"] for at in (30, -1)] == [
        "<p><strong>Yes</strong></p>\n",
        True,
    ]


def test_what_is_no_chat_is_told_from_one():
    hello = {"role": "user", "content": "Hello"}
    assert all(map(is_chat, [hello, np.array([hello]), [("human", "Hi")], COMPLETION]))
    others = ["Hi", [], ["Hi"], [("a", "b")], [1], {"a": []}, {"input": [1, 2]}, pd.DataFrame()]
    others += [[{"role": "admin", "content": "x"}], [{"role": "user", "name": "x"}], [hello, 3]]
    assert [value for value in others if is_chat(value)] == []
    with pytest.raises(DataError, match=r"messages\[1\] has the type int. Give a message such as"):
        ui.chat([hello, 3])
    with pytest.raises(DataError, match="Give a list of messages"):
        ui.chat("Hello")
    hello["content"] = [hello]
    with pytest.raises(DataError, match="contains itself"):
        ui.chat([hello])


def test_a_receipt_keeps_the_chat_and_an_answer_is_remembered_while_it_is_the_same(
    tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    pending = open_ask([ui.chat(LANGCHAIN)])
    pending.submit({})
    assert "User: Rain?" in receipt(pending)["text/plain"]
    chats = [[lc.HumanMessage("Rain?"), lc.AIMessage(reply)] for reply in ("Yes", "Yes", "No")]
    with testing.answering({}, {}):
        answers = [ask([ui.chat(chat), ui.toggle("ok")], remember="k") for chat in chats]
    assert [answer.source for answer in answers] == ["script", "remembered", "script"]


def test_a_model_can_show_a_chat_with_an_image_in_its_own_form():
    form = {
        "title": "Look",
        "data": {
            "type": "object",
            "properties": {"m": {"type": "array", "items": {"type": "object"}}},
        },
        "answer": {"type": "object", "properties": {}},
        "layout": [{"widget": "chat", "bind": "data.m"}],
    }
    with testing.answering({}) as asked:
        arguments = {"form": form, "data": {"m": CHATS["completions"][:2]}}
        assert Toolbox(write_forms=True).call("write_form", arguments)["values"] == {}
    assert build_view(asked[0])["items"][0]["turns"][1]["parts"][1] == {"kind": "image", "url": URL}
