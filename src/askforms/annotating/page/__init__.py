"""A run in a page: one ask, whose session carries the items. js/src/labelling is the other side."""
