"""Answers that nest. A *scope* is a layout over an object: the form, or one entry of a list."""
