"""A module for each widget, whose `WIDGET` is its definition. No list needs to name it."""
