"""The ipykernel releases that the tests run on."""

import os
import sys
from pathlib import Path

# scripts/setup puts each older release in a folder of its own, to be laid over this environment.
OVERLAYS = Path(sys.prefix, "kernels")
OLDER = ["6.29", "6.31", "7.1", "7.2", "7.3"]
NEWEST = "newest"
EVERY = [*OLDER, NEWEST]
#: The lowest version of ipykernel, IPython and each of askforms' own dependencies.
LOWEST = "lowest"
#: The versions in colab-pins.txt.
COLAB = "colab"
ENDS = [COLAB, LOWEST, OLDER[0], NEWEST]
#: The newest of everything, but for the oldest anywidget.
OLD_ANYWIDGET = "anywidget"

TESTS = Path(__file__).parents[1]


def kernel_spec(version=NEWEST, python=sys.executable):
    """The kernel.json of one release. Its kernels can import `support`."""
    path = [str(TESTS)]
    if version != NEWEST:
        assert (OVERLAYS / version).is_dir(), f"ipykernel {version} is missing: run scripts/setup"
        path.insert(0, str(OVERLAYS / version))
    return {
        "argv": [str(python), "-m", "ipykernel_launcher", "-f", "{connection_file}"],
        "display_name": f"ipykernel {version}",
        "language": "python",
        "env": {"PYTHONPATH": os.pathsep.join(path)},
    }
