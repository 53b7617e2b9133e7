"""The widgets, the kinds of answer that they give, and layouts of them."""
