"""askforms as a wheel in npm's Pyodide: under Deno, and in a JupyterLite site."""

import hashlib
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
HOME = Path(sys.prefix, "pyodide")  # made by scripts/setup_pyodide.py
INTERPRETER = HOME / "node_modules/pyodide"

RUNNER = """
const [interpreter, source, ...wheels] = Deno.args;
const { loadPyodide } = await import(`file://${interpreter}/pyodide.mjs`);
const pyodide = await loadPyodide({ indexURL: interpreter });
for (const wheel of wheels) pyodide.unpackArchive(Deno.readFileSync(wheel).buffer, "wheel", {
  extractDir: pyodide.runPython("import site; site.getsitepackages()[0]"),
});
pyodide.mountNodeFS("/folder", Deno.cwd());
await pyodide.runPythonAsync(Deno.readTextFileSync(source));
"""


def run(*command, cwd=None, **env):
    done = subprocess.run(
        command, cwd=cwd, env={**os.environ, **env}, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def wheels(folder):
    """The wheel of askforms, with the front end as it was last built, and those that it needs."""
    build = ["build", "--target=wheel", "--no-hooks", f"--directory={folder}"]
    run(sys.executable, "-m", "hatchling", *build, cwd=ROOT)
    return [*folder.glob("askforms-*.whl"), *HOME.glob("wheels/*.whl")]


def run_in_pyodide(source, folder):
    """What `source` prints. It may use `await`, and finds `folder` at /folder."""
    (folder / "runner.mjs").write_text(RUNNER)
    (folder / "source.py").write_text(source, encoding="utf-8")
    deno = Path(sys.executable).with_name("deno")
    arguments = [INTERPRETER.resolve(), "source.py", *wheels(folder)]
    return run(deno, "run", "--allow-all", "runner.mjs", *arguments, cwd=folder, NO_COLOR="1")


def build_site(folder):
    """A JupyterLite site that fetches nothing from elsewhere. Returns its folder."""
    (folder / "pypi").mkdir()
    interpreter = shutil.copytree(
        INTERPRETER, folder / "static/pyodide", ignore=shutil.ignore_patterns("node_modules")
    )
    for wheel in wheels(folder):
        shutil.copy(wheel, interpreter if wheel.name.startswith("micropip") else folder / "pypi")
    # Of the packages that Pyodide lists, only its installer is here. The rest are in pypi/.
    lock = json.loads((interpreter / "pyodide-lock.json").read_text())
    [micropip] = interpreter.glob("micropip-*.whl")
    digest = hashlib.sha256(micropip.read_bytes()).hexdigest()
    lock["packages"] = {"micropip": {**lock["packages"]["micropip"], "sha256": digest}}
    (interpreter / "pyodide-lock.json").write_text(json.dumps(lock))
    kernel = {"@jupyterlite/pyodide-kernel-extension:kernel": {"disablePyPIFallback": True}}
    config = {"exposeAppInBrowser": True, "litePluginSettings": kernel}
    (folder / "jupyter-lite.json").write_text(
        json.dumps({"jupyter-lite-schema-version": 0, "jupyter-config-data": config})
    )
    extensions = [
        *HOME.glob("lite/share/jupyter/labextensions/@jupyterlite/*"),
        Path(sys.prefix, "share/jupyter/labextensions/anywidget"),
        Path(sys.prefix, "share/jupyter/labextensions/@jupyter-widgets/jupyterlab-manager"),
    ]
    run(
        *(sys.executable, "-m", "jupyterlite_core", "build", "--apps=lab", "--no-sourcemaps"),
        "--ignore-sys-prefix",
        *(f"--LiteBuildConfig.federated_extensions={extension}" for extension in extensions),
        cwd=folder,
        PYTHONPATH=str(HOME / "lite"),
    )
    return folder / "_output"
