"""Bundle the front end and write the JSON Schema of form files, whenever a checkout is built."""

import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class BundleHook(BuildHookInterface):  # type: ignore[type-arg]
    """An sdist has no js/: it carries what this made."""

    @property
    def sources(self) -> Path:
        return Path(self.root, "js")

    def dependencies(self) -> list[str]:
        return ["deno>=2.9,<3"] if self.sources.is_dir() else []

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if not self.sources.is_dir():
            return
        # From PATH, because deno.find_deno_bin() fails inside pip's isolated build.
        deno = shutil.which("deno")
        if deno is None:
            raise RuntimeError("Building askforms needs Deno on PATH: run `pip install deno`.")
        subprocess.run([deno, "task", "--quiet", "build"], cwd=self.sources, check=True)
        command = [sys.executable, "-B", "-m", "askforms.editor.json_schema"]
        schema = subprocess.check_output(command, cwd=Path(self.root, "src"))
        Path(self.root, "src/askforms/form.schema.json").write_bytes(schema)
