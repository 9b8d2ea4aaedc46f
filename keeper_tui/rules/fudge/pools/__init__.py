"""Insanity pools: counters in place of checks."""
