import random

import pytest

from askforms.core.patches.endings import for_editor, from_editor, plain, restored


def test_a_text_that_is_saved_as_it_was_handed_over_is_untouched():
    chance = random.Random(1)
    for _ in range(3000):
        pieces = ["a", "b", "\t", " ", "\n", "\r\n", "\r", "\ufeff", "\ud800", "\ufffd", "\u2028"]
        text = "".join(chance.choices(pieces, k=chance.randrange(9)))
        handed = for_editor(text)
        handed.encode()
        assert from_editor(text, handed) == text
        assert restored(text, plain(text)) == text
        assert restored(text, plain(text) + "!") == text + "!" or "\ud800" in text


@pytest.mark.parametrize(
    ("text", "saved", "meant"),
    [
        ("a", "b\n", "b"),
        ("a", "b", "b"),
        ("a", "a\n\n", "a\n"),
        ("a\n", "a", "a"),
        ("a\n", "", ""),
        ("", "a\n", "a\n"),
        ("a\r\nb", "a\r\nb\r\nc\r\n", "a\r\nb\r\nc"),
        ("a\r\nb\r\n", "a\nnew\nb\n", "a\r\nnew\r\nb\r\n"),
        ("a\r\nb\r\n", "a\nb\n", "a\nb\n"),
        ("a\nb", "a\r\nb\r\n", "a\r\nb"),
        ("a\nb\r\nc\n", "a\r\nB\r\nc\r\n", "a\nB\r\nc\n"),
        ("\ufeffa\n\tb\n", "A\n\tb\n", "\ufeffA\n\tb\n"),
        ("a\rb\r", "a\nc\n", "a\rc\r"),
        ("a\n", "\ufeffb\n", "b\n"),
        ("\ud800\nb\n", "\ufffd\nc\n", "\ud800\nc\n"),
    ],
)
def test_only_what_the_person_changed_changes(text, saved, meant):
    assert from_editor(text, saved) == meant
