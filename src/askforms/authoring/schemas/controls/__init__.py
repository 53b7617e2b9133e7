"""The control for one node of a JSON Schema: a widget, its field's schema and its codec."""
