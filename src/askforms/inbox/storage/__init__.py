"""What the inbox keeps in its data folder."""
