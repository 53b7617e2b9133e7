"""Forms written in Python: `ui` items, models and schemas, and notebook values as data."""
