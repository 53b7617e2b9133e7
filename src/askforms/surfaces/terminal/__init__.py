"""The terminal: the same ask as a dialogue, one field at a time."""

from askforms.surfaces.terminal.surface import TerminalSurface

__all__ = ["TerminalSurface"]
