import pytest

from askforms import AskTimeout, Declined, NobodyThere
from askforms.agents.approval import approval
from askforms.agents.tool_call import ToolCall
from support.person import declines, give, is_away, person, text_of

ALL = ("approve", "edit", "reject", "respond")
SCHEMA = {
    "type": "object",
    "properties": {
        "table": {"type": "string"},
        "rows": {"type": "integer", "minimum": 1},
        "ratio": {"type": "number", "default": 0.5},
    },
    "required": ["table", "rows"],
}
CALL = ToolCall("resize", {"table": "orders", "rows": 10}, ALL, SCHEMA)


def decide(call=CALL, timeout=None, unattended=None):
    return approval(call, agent=None, timeout=timeout, unattended=unattended).ask()


def edit(**arguments):
    return {"decision": "edit", "arguments": arguments}


def test_the_form_shows_the_whole_call_and_preselects_nothing():
    query = "DELETE FROM orders\nWHERE id > 0"
    arguments = {"table": "orders\u202e", "rows": 10, "query": query, "tags": list(range(40))}

    def looks(pending):
        assert [problem.path for problem in give(pending, {})] == ["decision"]
        pending.submit({"decision": "approve"})

    with person(looks) as shown:
        assert decide(ToolCall("resize", arguments, ALL, SCHEMA)).choice == "approve"
    text = text_of(shown.seen[0])
    for part in ["Run resize?", r"orders\u202e", "10", "ratio (default)", "WHERE id > 0", "tags"]:
        assert part in text


def test_only_the_frameworks_choices_are_offered():
    with person({"decision": "approve"}) as shown:
        decide(ToolCall("resize", {}, ("approve", "reject")))
    fields = shown.seen[0].ask.answer_schema["properties"]
    assert fields["decision"]["enum"] == ["approve", "reject"]


def test_an_edit_is_checked_against_the_schema():
    def edits(pending):
        assert [p.message for p in give(pending, edit(rows=0))] == ["Rows must be 1 or more"]
        assert give(pending, edit(rows=3)) == []

    with person(edits):
        assert decide().arguments == {"table": "orders", "rows": 3}


@pytest.mark.parametrize("with_schema", [False, True])
def test_untouched_arguments_come_back_identical(with_schema):
    arguments = {"empty": "", "none": None, "whole": 2.0, "huge": 10**30, "digits": "007"}
    arguments |= {"off": False, "zero": 0, "lines": " a\r\nb\n", "list": [], "decision": "x"}
    arguments |= {"nested": {"a": [1, None, {"b": ""}]}, "odd.name [0]": 1, "rows": 10}
    kinds = {"empty": "string", "whole": "number", "digits": "string", "list": "array"}
    schema = {"properties": {name: {"type": kind} for name, kind in kinds.items()}}
    with person(edit(rows=3)):
        edited = decide(ToolCall("t", arguments, ALL, schema if with_schema else {})).arguments
    assert repr(sorted(edited.items())) == repr(sorted({**arguments, "rows": 3}.items()))


def test_a_wrong_argument_from_the_model_must_be_mended_in_an_edit():
    def edits(pending):
        assert [p.message for p in give(pending, edit())] == ["Rows must be a whole number"]
        assert give(pending, edit(rows=10)) == []

    with person(edits):
        assert decide(ToolCall("t", {"table": "a", "rows": "ten"}, ALL, SCHEMA)).choice == "edit"


def test_a_tool_with_a_broken_schema_can_still_be_edited():
    schema = {"properties": {"rows": {"type": "int", "required": True}, "x": {"$ref": "#/gone"}}}
    with person(edit(rows=3)):
        assert decide(ToolCall("t", {"rows": 1}, ALL, schema)).arguments == {"rows": 3}


def test_a_rejection_a_decline_and_a_response_are_for_the_model_to_read():
    rejects = {"decision": "reject", "reason": "Too few"}
    with person(rejects, declines("Too few"), declines(), {"decision": "respond", "response": "7"}):
        rejected, declined, silent, responded = decide(), decide(), decide(), decide()
    assert rejected == declined
    assert rejected.choice == silent.choice == "reject"
    assert rejected.message == f"{silent.message} Their reason: Too few"
    assert (responded.choice, responded.message) == ("respond", "7")


@pytest.mark.parametrize("by_environment", [False, True])
def test_unattended_a_call_is_rejected(monkeypatch, by_environment):
    if by_environment:
        monkeypatch.setenv("ASKFORMS_UNATTENDED", "auto")
    unattended = None if by_environment else "auto"
    only_approve = ToolCall("resize", {}, ["approve"])
    with person(is_away, is_away):
        assert decide(unattended=unattended).choice == "reject"
        with pytest.raises(NobodyThere):
            decide(only_approve, unattended=unattended)
        assert decide(timeout=0, unattended=unattended).choice == "reject"
        with pytest.raises(AskTimeout):
            decide(only_approve, timeout=0, unattended=unattended)


def test_no_decision_raises_where_it_cannot_be_a_rejection():
    with person(is_away, declines()):
        with pytest.raises(NobodyThere):
            decide()
        with pytest.raises(Declined):
            decide(ToolCall("resize", {}, ["approve", "edit"]))
