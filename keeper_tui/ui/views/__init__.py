"""One view for each thing that can take the keys."""
