"""A frame or a list of dicts as an editable table, and the same kind of table with its changes."""
