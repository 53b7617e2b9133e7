"""`confirm`, `choose`, `rank` and `review`: the commonest asks, in one call each."""
