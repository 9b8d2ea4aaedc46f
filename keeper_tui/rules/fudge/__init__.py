"""Fudge: insanity pools and sanity wounds, on one ladder."""
