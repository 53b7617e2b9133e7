"""Forms from pydantic models and JSON Schemas."""
