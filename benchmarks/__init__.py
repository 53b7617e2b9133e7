"""askforms beside its peers, in one run. Start it with scripts/bench."""
