"""`quiz`: questions that are marked at once."""
