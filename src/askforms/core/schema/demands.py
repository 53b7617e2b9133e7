"""What a fault asks of its value, as a message that has yet to be given the value's name."""

from askforms.core.messages.locales import Locale
from askforms.core.messages.message import Message, must_be, say, some
from askforms.core.schema.paths import Schema
from askforms.core.schema.patterns import UNDECIDED
from askforms.core.schema.validation import Fault, find_faults
from askforms.core.values.numbers import why_not_held
from askforms.core.values.text import trim

_LIMITS = {
    "min": "minimum",
    "max": "maximum",
    "multiple": "multipleOf",
    **{code: code for code in ("minLength", "maxLength", "minItems", "maxItems")},
}


def demand(fault: Fault) -> Message:
    """Such as "must be 500 or less". It never holds the value itself, which may be a secret."""
    code, node = fault.code, fault.node
    if code in _LIMITS:
        return say(code, limit=node[_LIMITS[code]])
    match code:
        case "type" | "format":
            return must_be(node[code])
        case "required":
            return say("missing" if fault.value is None else "empty")
        case "pattern":
            return say(UNDECIDED) if fault.timed_out else pattern_demand(node)
        case "enum":
            members = node["enum"]
            return say("enum", values=some(members, len(members))) if members else say("enum.empty")
        case "unknown-key" | "unique":
            return say(code)
    return say("no-type")


def pattern_demand(node: Schema) -> Message:
    """For text that misses the node's pattern: an example, since few people read patterns."""
    from askforms.core.schema.pattern_example import example_for

    pattern = node["pattern"]
    example = example_for(pattern, node.get("minLength", 1), node.get("maxLength", float("inf")))
    if example is None:
        return say("pattern", pattern=pattern)
    return say("pattern.example", pattern=pattern, example=example)


def ambiguity(typed: str, locale: Locale, *, is_whole: bool = False) -> Message:
    """For a number such as `1,234`, whose mark may group its digits or begin its fraction."""
    whole, fraction = locale.notation.readings(typed[:60])
    key = "number.ambiguous.whole" if is_whole else "number.ambiguous"
    return say(key, whole=whole, fraction=fraction)


def number_demand(node: Schema, typed: str, locale: Locale | None = None) -> Message:
    """For text that was typed where the node wants a number, and that gave none."""
    plain = locale.notation.canonical(typed) if locale else trim(typed)
    if locale and plain is None:
        return ambiguity(typed, locale, is_whole=node["type"] == "integer")
    reason = why_not_held(plain or "")
    if reason and (node["type"] == "number" or reason == "too-large"):
        return say(f"number.{reason}")
    bounds = [node[key] for key in ("minimum", "multipleOf", "maximum") if key in node]
    examples = [number for number in (12, 0.5) if not find_faults(node, number)]
    examples = examples or [number for number in bounds if not find_faults(node, number)][:1]
    wanted = must_be(node["type"])
    return say("type.example", **wanted.params, examples=tuple(examples)) if examples else wanted
