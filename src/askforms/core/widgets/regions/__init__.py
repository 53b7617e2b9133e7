"""The kinds of answer that mark regions: spans of a text, and boxes on an image."""
