"""All that knows ipykernel. docs/waiting.md explains how the parts work together."""

from askforms.surfaces.notebook.kernel.farewells import Farewells
from askforms.surfaces.notebook.kernel.host import Host, Message, Output, find_kernel, id_of
from askforms.surfaces.notebook.kernel.neighbours import Neighbours
from askforms.surfaces.notebook.kernel.pump import Pump
from askforms.surfaces.notebook.kernel.stop import Interrupts, StopWatch
from askforms.surfaces.notebook.kernel.subshells import IdleStop, in_subshell_handler
from askforms.surfaces.notebook.kernel.tap import Tap

__all__ = [
    "Farewells",
    "Host",
    "IdleStop",
    "Interrupts",
    "Message",
    "Neighbours",
    "Output",
    "Pump",
    "StopWatch",
    "Tap",
    "find_kernel",
    "id_of",
    "in_subshell_handler",
]
