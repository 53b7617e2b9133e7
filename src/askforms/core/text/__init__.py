"""An ask as plain text: the projection going out, and a typed line coming back."""
