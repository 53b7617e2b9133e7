"""JSON values as the format reads, writes, compares and copies them."""
