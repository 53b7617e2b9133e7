"""What a type checker makes of a user's code. The cases are in typing_cases/."""

import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_results_have_their_exact_static_types():
    # With the source, so that this finds the cache that scripts/check has left.
    command = [sys.executable, "-m", "mypy", "src", "hatch_build.py", "tests/typing_cases"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
