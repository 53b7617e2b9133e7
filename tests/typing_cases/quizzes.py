"""What `quiz` takes and returns, to a type checker. mypy checks this file, and nothing runs it."""

from pathlib import Path
from typing import assert_type

from askforms import quiz, ui


def results() -> None:
    assert_type(quiz("Sum?", [0, 1], correct=1, feedback={0: "More."}, tries=2).score, float)
    assert_type(quiz([ui.markdown("Even?")], correct=lambda text: text == "2").correct, bool)
    assert_type(quiz(Path("week.yaml"), remember="w", locale="de").attempts[0]["correct"], bool)
    assert_type(quiz([{"question": "Sum?", "correct": 1}], wait=False).total, float)
