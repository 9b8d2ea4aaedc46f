"""Sanity wounds and psychic attacks."""
