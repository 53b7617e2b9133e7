"""Lists, dicts, tuples, unions and values that hold their own kind, drawn with real controls."""
