"""Typing a die, which may take more than one key."""

from keeper_tui.engine.draft import Draft
from keeper_tui.engine.errors import Refusal
from keeper_tui.engine.step import Roll
from keeper_tui.ui.spans import Span

DIGITS = frozenset("0123456789")


class DiceEntry:
    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self.typed = ""

    def takes(self, roll: Roll, key: str) -> bool:
        return key in DIGITS or (key in ("+", "-") and roll.dice.lowest_face < 0)

    def press(self, roll: Roll, key: str) -> bool:
        """True once the die is whole."""
        typed, self.typed = (self.typed + key if key in DIGITS else key), ""
        total = roll.dice.read(typed)
        if total is None:
            self.typed = typed
        else:
            self._draft.enter(roll, total)
        return total is not None

    def erase(self, roll: Roll) -> bool:
        """False if there was nothing to erase."""
        if self.typed:
            self.typed = self.typed[:-1]
        elif roll.face is None:
            return False
        else:
            self._draft.enter(roll, None)
        return True

    def refuse_half_typed(self) -> None:
        if self.typed:
            raise Refusal(f"A die is half typed ({self.typed}): give all its digits, like 07")

    def span(self, roll: Roll, focused: bool) -> Span:
        if focused and self.typed:
            return self.typed + "_" * max(roll.dice.width - len(self.typed.lstrip("+-")), 1), "accent reverse"
        if roll.face is None:
            return "_" * roll.dice.width, "accent reverse" if focused else "faint"
        return roll.dice.show(roll.face), "accent reverse" if focused else "text bold"
