"""A poll: one ask that many people each answer once."""
