"""The lowest version of each dependency that pyproject.toml allows is enough."""

import os
import subprocess
import sys
import tomllib
from importlib.metadata import distributions
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version

from support.front import start_kernel
from support.kernels import LOWEST, OVERLAYS

ROOT = Path(__file__).parents[1]
#: Quick tests that between them use every dependency, except the widget's. Of these, the
#: property tests, named `test_any_...`, are left out for their time.
USES = [
    *("core/files", "core/render", "core/schema", "core/widgets/test_display_views.py"),
    *("loading/test_files.py", "authoring/builders", "authoring/schemas/test_json_schemas.py"),
    "core/patches/test_diffing.py",
    "store/test_remembering.py",
    "surfaces/terminal/test_dialogue.py::test_wrong_entries_are_explained_and_asked_again",
]
ASK = """
import regress
from askforms import Form, ask
code = {"type": "string", "pattern": "(?i)^ab$"}
print(ask(Form.from_schema({"type": "object", "properties": {"code": code}}), title="Lowest"))
"""


def test_no_dependency_comes_from_the_newer_environment_beneath():
    found = distributions(path=[str(OVERLAYS / LOWEST)])
    installed = {canonicalize_name(one.name): Version(one.version) for one in found}
    declared = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    for needed in map(Requirement, declared):
        version = installed.get(canonicalize_name(needed.name))
        assert version and version in needed.specifier, f"{needed} is missing: run scripts/setup"


def test_the_core_passes_its_tests():
    command = [
        sys.executable,
        "-m",
        "pytest",
        "-q",
        "-p",
        "no:cacheprovider",
        "-k",
        "not test_any_",
    ]
    done = subprocess.run(
        [*command, *(f"tests/{path}" for path in USES)],
        cwd=ROOT,
        env={**os.environ, "PYTHONPATH": str(OVERLAYS / LOWEST)},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout[-5000:] + done.stderr


def test_a_kernel_asks_and_is_answered():
    with start_kernel(LOWEST) as front:
        cell = front.run(ASK)
        form = front.form("Lowest")
        assert form.submit({"code": "abc"})
        assert form.submit({"code": "AB"}) == []
        assert cell.finish().text == "{'code': 'AB'}"
        assert Path(front.value("regress.__file__")).is_relative_to(OVERLAYS / LOWEST)
