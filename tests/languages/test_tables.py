"""Every sentence has all its translations, and every translation has a sentence."""

import ast
import json
import re
from pathlib import Path

import babel
import pytest

import askforms
from askforms.core.messages.locales import LANGUAGES, find_locale
from askforms.core.messages.templates import FUNCTIONS, JOINS, parsed, table

SOURCE = Path(askforms.__file__).parent
ENGLISH = table("en")
OTHERS = [code for code in LANGUAGES if code != "en"]
#: Parameters that only ever hold English, which a translation does without.
ONLY_ENGLISH = {
    "json": "reason",
    "answer.past-limit": "reason",
    "again.doubt": "what",
    "again.old-doubt": "what",
}
#: What is written alike in every script.
NAMES = {"JSON", "PDF", "Markdown", "UUID", "null"}


def forms_of(entry):
    return list(entry.values()) if isinstance(entry, dict) else [entry]


def slots(entry):
    return [(name, how) for form in forms_of(entry) for _, name, how in parsed(form) if name]


def parameters(entry):
    return {name for name, _ in slots(entry)}


def words_in(entry):
    return " ".join(text for form in forms_of(entry) for text, _, _ in parsed(form))


def has_words(entry):
    return any(map(str.isalpha, words_in(entry)))


@pytest.fixture(scope="module")
def nodes():
    trees = (ast.parse(path.read_text("utf-8")) for path in SOURCE.rglob("*.py"))
    return [node for tree in trees for node in ast.walk(tree)]


def calls_of_say(nodes):
    return [n for n in nodes if isinstance(n, ast.Call) and getattr(n.func, "id", "") == "say"]


def test_whatever_is_said_is_in_the_table_with_its_parameters(nodes):
    checked = 0
    for call in calls_of_say(nodes):
        first = call.args[0]
        given = {keyword.arg for keyword in call.keywords}
        for key in [first.body, first.orelse] if isinstance(first, ast.IfExp) else [first]:
            if isinstance(key, ast.Constant):
                checked += 1
                assert key.value in ENGLISH, ast.unparse(call)
                wanted = parameters(ENGLISH[key.value]) - {"name"}
                assert None in given or wanted <= given, ast.unparse(call)
    assert checked > 400


def test_no_sentence_is_left_over(nodes):
    texts = {n.value for n in nodes if isinstance(n, ast.Constant) and isinstance(n.value, str)}
    written = [
        "".join(re.escape(p.value) if isinstance(p, ast.Constant) else ".+" for p in node.values)
        for node in nodes
        if isinstance(node, ast.JoinedStr)
    ]
    computed = re.compile("|".join(p for p in written if re.search(r"[a-z]\\\.|\\\.[a-z]", p)))
    assert [key for key in ENGLISH if key not in texts and not computed.fullmatch(key)] == []


def test_nothing_is_worded_at_import(nodes):
    """It would stay in the language of whichever ask came first."""
    statements = (line for node in nodes if isinstance(node, ast.Module) for line in node.body)
    constants = [ast.unparse(s) for s in statements if isinstance(s, ast.Assign | ast.AnnAssign)]
    assert [code for code in constants if ".text()" in code and "lambda" not in code] == []


@pytest.mark.parametrize("code", OTHERS)
def test_every_sentence_is_translated(code):
    own = table(code)
    assert [key for key, entry in ENGLISH.items() if has_words(entry) and key not in own] == []
    assert [key for key in own if key not in ENGLISH] == []
    for key, entry in own.items():
        assert parameters(entry) == parameters(ENGLISH[key]) - {ONLY_ENGLISH.get(key)}, key
        if len(words_in(entry).split()) > 3 and has_words(entry):
            assert entry != ENGLISH[key], key
        commands = set(re.findall(r"(?<!\w):[a-z]{2,}", words_in(ENGLISH[key])))
        assert [command for command in commands if command not in words_in(entry)] == [], key


@pytest.mark.parametrize("code", ["ja", "zh", "ar"])
def test_a_translation_is_in_its_own_script(code):
    latin = [k for k, v in table(code).items() if has_words(v) and words_in(v).isascii()]
    assert [key for key in latin if table(code)[key] not in NAMES] == []


@pytest.mark.parametrize("code", LANGUAGES)
def test_a_table_is_sorted_and_sound(code):
    path = SOURCE / f"core/messages/tables/{code}.json"
    keys = [key for key, _ in json.loads(path.read_bytes(), object_pairs_hook=list)]
    assert keys == sorted(set(keys))
    categories = {LANGUAGES[code].plural(count) for count in range(200)}
    for key, entry in table(code).items():
        if isinstance(entry, dict):
            assert entry.keys() == categories, key
            assert "count" in parameters(entry), key
        for name in (name for _, how in slots(entry) for name in how):
            assert name in FUNCTIONS or name in JOINS or f"count.{name}" in ENGLISH, key
        lists = {name for name, how in slots(ENGLISH[key]) if how and how[-1] in JOINS}
        assert {name for name, how in slots(entry) if how and how[-1] in JOINS} == lists, key


def test_plurals_and_decimal_marks_are_those_of_unicode():
    for code, language in LANGUAGES.items():
        rule = babel.Locale(code).plural_form
        assert [n for n in range(1200) if language.plural(n) != rule(n)] == []
    for name in babel.localedata.locale_identifiers():
        if name.partition("_")[0] in OTHERS:
            symbols = babel.Locale.parse(name).number_symbols["latn"]
            assert find_locale(name).notation.decimal == symbols["decimal"], name
