"""`Form.to_html`: the front end in one file, over a channel that leads nowhere."""
