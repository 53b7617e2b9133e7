import subprocess
import sys
from pathlib import Path

import pytest

RUNNER = Path(__file__).parents[2].parent / "shared" / "conformance" / "run.py"


@pytest.mark.skipif(not RUNNER.exists(), reason=f"the conformance suite is not at {RUNNER.parent}")
def test_every_conformance_case_passes():
    run = subprocess.run([sys.executable, "-B", RUNNER], capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
    assert run.stdout.endswith(" 0 failed\n")
