"""Percentile sanity, kept across jumps, weeks and shore leave."""
