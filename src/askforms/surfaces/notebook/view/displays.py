"""The widgets that show text, code and files."""

from askforms.surfaces.notebook.view.drawing import Drawing

DISPLAYS: dict[str, Drawing] = {}
