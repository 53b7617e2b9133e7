"""The format's dialect of JSON Schema, and paths into data."""
