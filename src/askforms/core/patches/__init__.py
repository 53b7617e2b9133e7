"""Unified diffs: making them, reading them, and writing a choice of their hunks."""
