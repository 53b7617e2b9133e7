"""Forms written in Python: `ui` items, one-liners, models and schemas, and values as data."""
