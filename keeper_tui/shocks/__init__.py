"""The table of shocks and its search."""
