"""The widgets that show rows: review-list, table-select, table and rank."""

from askforms.surfaces.notebook.view.drawing import Drawing

ROWS: dict[str, Drawing] = {}
