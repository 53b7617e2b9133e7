"""The three checks: of a form (gate 1), of its data (gate 2) and of an answer (gate 3)."""
