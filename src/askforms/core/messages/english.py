"""All that the answering person is told about an answer, in English.

A language is a module like this one. In a template, `{label:subject}` passes a parameter through
the function of that name in `GRAMMAR`. Of a list, `{options:quoted or}` passes each entry through
the first function and all of them through the second. `{name}` is what the sentence is about.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from askforms.core.messages import labels
from askforms.core.messages.wording import count, show

TEXTS = {
    # What a sentence can be about.
    "name.field": "{label:subject}",
    "name.row": "{row:capital}",
    "name.row-key": "The {key} for {row}",
    "name.within": "{outer}, {step}",
    "name.part": "Part {number} of the line",
    "name.typed": "{typed:json}",
    "row": "{label:short}",
    "row.numbered": "{label:short} (row {number})",
    "entry": "entry {number}",
    "entry.of": "entry {number} of {label:quoted}",
    "more": "{count:grouped} more",
    # Sorts of value.
    "kind.string": "text",
    "kind.number": "a number",
    "kind.integer": "a whole number",
    "kind.boolean": "true or false",
    "kind.array": "a list",
    "kind.object": "an object",
    "kind.file": "a file",
    "kind.null": "null",
    "kind.yes-or-no": "yes or no",
    "kind.json": "JSON",
    "kind.date": "a real date, like 2027-03-31",
    "kind.date-time": "a date and time with its zone, like 2027-03-31T09:30Z",
    "kind.local-date-time": "a real date and time, like 2027-03-31 09:30",
    "kind.time": "a time such as 14:30:00",
    "kind.duration": "a duration such as PT45M",
    "kind.email": "an email address, like name@example.com",
    "kind.uri": "a link, like https://example.com",
    "kind.uuid": "a UUID",
    "kind.ip": "an IPv4 or IPv6 address",
    "kind.ipv4": "an IPv4 address",
    "kind.ipv6": "an IPv6 address",
    # A value that breaks a rule.
    "type": "{name} must be {kinds:or}",
    "type.example": "{name} must be {kinds:or}, like {examples:or}",
    "number.too-large": "{name} is too large a number to be kept",
    "number.too-small": "{name} is too close to 0 to be kept. Enter 0, or a number further from it",
    "number.too-precise": "{name} has more digits than can be kept. Round it to 15 digits or fewer",
    "missing": "{name} is missing",
    "empty": "{name} must not be empty",
    "unknown-key": "{name} is not a key that the form expects",
    "unexpected": "{name} is not expected",
    "min": "{name} must be {limit} or more",
    "max": "{name} must be {limit} or less",
    "above": "{name} must be more than {limit}",
    "below": "{name} must be less than {limit}",
    "multiple": "{name} must be a multiple of {limit}",
    "finite": "{name} must be a finite number",
    "digits": "{name} must have at most {limit:digits} in total",
    "digits.whole": "{name} must have at most {limit:digits} before the decimal point",
    "digits.decimal": "{name} must have at most {limit:digits} after the decimal point",
    "minLength": "{name} must be {limit:characters} or more",
    "maxLength": "{name} must be {limit:characters} or fewer",
    "minItems": "{name} must have at least {limit:entries}",
    "maxItems": "{name} must have at most {limit:entries}",
    "extra-items": "{name} has too many entries",
    "unique": "{name} must not have the same entry twice",
    "pattern": "{name} is not in the expected format",
    "pattern.example": "{name} must be in the expected format, like {example}",
    "pattern.slow": "{name} could not be checked: matching it to its format took too long",
    "enum": "{name} must be {values:json or}",
    "enum.empty": "{name} has no allowed values",
    "yes": "{name} must be yes",
    "no": "{name} must be no",
    "date.unfinished": "{name} must be a real date, with a day, a month and a year",
    "date-time.unfinished": "{name} must be a real date, with a time",
    "past": "{name} must be in the past",
    "future": "{name} must be in the future",
    "zone": "{name} must have a time zone, such as Z or +01:00",
    "no-zone": "{name} must not have a time zone",
    "scheme": "{name} must be a link that starts with {schemes}",
    "json": "{name} must be JSON. At line {line}, column {column}: {reason}",
    "lines": "{name} must have {kind} on each line, and not {line:json}",
    "needs": "{name} is incomplete: {given:json} needs {missing:json and}",
    "union": "{name} must take one of the forms that it allows",
    "not-allowed": "{name} is not among the values that are allowed",
    "not-accepted": "{name} was not accepted",
    "too-deep": "{name} is nested too deeply to be checked",
    "no-type": "{name} has a schema with no known type",
    # Options and rows.
    "option": "{name} must be {options:short or}",
    "option.not": "{name} must be {options:short or}, not {typed:short}",
    "option.near": "{name} must be {options:short or}, not {typed:short}. "
    "Did you mean {near:short}?",
    "option.unlisted": "{name} must be one of the allowed options",
    "option.entry": "{name} must be one of the options",
    "option.none": "{name} has no options to select from",
    "option.ambiguous": "{typed:json} could mean {options:json or}. Type the one that you mean",
    "options.fewest": "Select at least {limit:options} for {label:quoted}",
    "options.most": "Select at most {limit:options} for {label:quoted}",
    "rows.verdicts": "Select a verdict for {rows:and}",
    "rows.left-out": "{name} must also include {rows:and}",
    # A field that was left out.
    "request.value": "Enter {label:value}",
    "request.date": "Enter {label:date}",
    "request.date-time": "Enter {label:date-time}",
    "request.verdicts": "Select a verdict for each row of {label:quoted}",
    "request.order": "Put the rows of {label:quoted} in order",
    "request.yes-or-no": "Select yes or no for {label:quoted}",
    "request.option": "Select an option for {label:quoted}",
    "request.options": "Select from the options for {label:quoted}",
    "request.row-key": "Enter {key:noun} for {row}",
    # What an author or a validator wrote, which no table can translate.
    "own": "{text}",
    "own.sentence": "{text:sentence}",
    "own.predicate": "{name} {text}",
    "own.within": "{name}: {text}",
    # Sentences together, and advice after one.
    "sentences": "{sentences:stops}",
    "advice.near": "{problem}. Did you mean {near:json}?",
    "advice.names": "{problem}. Use {names:json or}",
    # A typed line.
    "line.name-fields": "Name each field, as in {example}",
    "line.no-fields": "This form has no fields",
    "line.no-value": "{name} must be written as field=value. For a | in a value, write \\|",
    "line.unknown-field": "{name} does not name a field",
    "line.repeated-field": "Give {field:json} only once",
    "line.unknown-row": "{typed:json} is not a row of {label:json}",
    "line.in-row": "Row {row:json}: {problem}",
    # The answer as a whole.
    "answer.too-big": "The answer is larger than the limit of {limit}",
    "answer.closed": "This form is no longer open, so the answer was not sent",
    # What a field takes, said before anything is typed.
    "range.between": "{low} to {high}",
    "range.min": "{limit} or more",
    "range.max": "{limit} or less",
    "range.above": "more than {limit}",
    "range.below": "less than {limit}",
    "hint.all": "{parts:and}",
    "hint.any": "{parts:or}",
    "hint.sentence": "{hint:capital}",
    "hint.between": "{kind} from {range}",
    "hint.range": "{kind}, {range}",
    "hint.step": "{hint}, in steps of {step}",
    "hint.unit": "{hint} ({unit})",
}


def _joined(conjunction: str, words: Sequence[str]) -> str:
    return f" {conjunction} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


GRAMMAR: dict[str, Callable[[Any], str]] = {
    "subject": labels.subject,
    "sentence": labels.sentence_case,
    "quoted": labels.quoted,
    "short": partial(labels.in_quotes, limit=40),
    "value": labels.value_for,
    "date": partial(labels.moment_for, "a date"),
    "date-time": partial(labels.moment_for, "a date and time"),
    "noun": lambda key: labels.noun_phrase(key) or f"the {key}",
    "capital": lambda text: text[:1].upper() + text[1:],
    "json": show,
    "grouped": "{:,}".format,
    "characters": partial(count, noun="character"),
    "digits": partial(count, noun="digit"),
    "entries": partial(count, noun="entry", plural="entries"),
    "options": partial(count, noun="option"),
    "and": partial(_joined, "and"),
    "or": partial(_joined, "or"),
    "stops": ". ".join,
}
