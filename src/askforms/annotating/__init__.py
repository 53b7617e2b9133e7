"""Label a data set, read everybody's labels back, and measure how far they agree."""
