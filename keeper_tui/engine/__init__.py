"""Dice, actions, the journal and odds. Knows no particular game, and does no input or output."""
