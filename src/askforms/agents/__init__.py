"""Let agents ask through forms: `Toolbox` for any model API, and a module per framework."""

from askforms.agents.toolbox import Toolbox

__all__ = ["Toolbox"]
