"""Keeper: a sanity tracker for the table. The public interface is the `keeper` command alone."""
