"""From a pydantic instance to a form's values and back, by way of the model's core schema."""
