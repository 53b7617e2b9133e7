"""Dataclasses, typed dicts and functions, read from their type hints and with no pydantic."""
