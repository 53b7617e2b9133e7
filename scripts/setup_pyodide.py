"""Fetch what the tests need to run askforms in a browser's Python, into the environment in use.

That is JupyterLite, npm's Pyodide, and a wheel of each dependency. npm has the interpreter alone,
so the wheels come from PyPI, at the versions that Pyodide ships wherever those are pure Python.
"""

import json
import runpy
import subprocess
import sys
from pathlib import Path

BIN = Path(sys.executable).parent
HOME = Path(sys.prefix, "pyodide")
PROJECT = Path(__file__).resolve().parents[1] / "pyproject.toml"
#: What JupyterLite's kernel starts from. It brings its own stand-in for widgetsnbextension.
KERNEL_NEEDS = ["comm", "ipython", "jedi", "micropip"]


def run(*command: object, given: str = "") -> str:
    return subprocess.check_output(list(map(str, command)), cwd=HOME, input=given, text=True)


def fetch_interpreter() -> Path:
    # In a folder of its own, since JupyterLab would load its extension.
    lite = ["--python", sys.executable, "--target", "lite", "jupyterlite-pyodide-kernel==0.9.*"]
    run(BIN / "uv", "pip", "install", "--quiet", *lite)
    wanted = runpy.run_path(str(HOME / "lite/jupyterlite_pyodide_kernel/constants.py"))
    (HOME / "package.json").write_text(
        json.dumps({"dependencies": {"pyodide": wanted["PYODIDE_VERSION"]}})
    )
    run(BIN / "deno", "install", "--quiet", "--no-lock")
    return HOME / "node_modules/pyodide"


def fetch_wheels(interpreter: Path) -> None:
    lock = json.loads((interpreter / "pyodide-lock.json").read_text())
    (HOME / "shipped.txt").write_text(
        "".join(
            f"{name}=={package['version']}\n"
            for name, package in lock["packages"].items()
            if package["file_name"].endswith("-none-any.whl")
        )
    )
    python = lock["info"]["python"].rpartition(".")[0]
    platform = f"pyemscripten_{lock['info']['abi_version']}"
    pins = run(
        *(BIN / "uv", "pip", "compile", "--quiet", PROJECT, "-", "--constraint=shipped.txt"),
        *(f"--python-platform=wasm32-{platform}", f"--python-version={python}"),
        *("--only-binary=:all:", "--no-emit-package=widgetsnbextension"),
        given="\n".join(KERNEL_NEEDS),
    )
    (HOME / "pins.txt").write_text(pins)
    for old in HOME.glob("wheels/*.whl"):
        old.unlink()
    run(
        *(sys.executable, "-m", "pip", "download", "-qq", "--no-deps", "--dest=wheels"),
        *(f"--platform={platform}_wasm32", f"--python-version={python}", "--requirement=pins.txt"),
    )


def main() -> None:
    done = HOME / "made-for.toml"
    if not done.exists() or done.read_bytes() != PROJECT.read_bytes():
        HOME.mkdir(exist_ok=True)
        fetch_wheels(fetch_interpreter())
        done.write_bytes(PROJECT.read_bytes())


main()
