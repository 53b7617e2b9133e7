"""The words in which problems are told."""
