"""Files that a person gives as an answer."""
