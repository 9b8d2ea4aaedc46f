"""Exact odds, from dry runs of the real action down every branch of the dice still wanted."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from keeper_tui.engine.action import Group
from keeper_tui.engine.dice import ways
from keeper_tui.engine.model import Model
from keeper_tui.engine.play import Position, dry_run
from keeper_tui.engine.prompts import Prompt
from keeper_tui.engine.step import TABLE, Roll, Step, Wanted

MOST_TOTALS = 41  # a roll with more totals than this is not followed: the chance to pass stays exact, the loss unknown
MOST_SPENDS = 8


@dataclass(frozen=True)
class Branch:
    chance: Fraction
    passed: bool | None
    whole: bool  # False where the cap ended the branch
    level: float
    severity: int
    status: str
    phrases: list[str]  # what follows the verdict


@dataclass(frozen=True)
class Odds:
    level: float  # before the shock
    branches: list[Branch]

    @property
    def to_pass(self) -> Fraction | None:
        if all(branch.passed is None for branch in self.branches):
            return None
        return sum((branch.chance for branch in self.branches if branch.passed), Fraction())

    @property
    def whole(self) -> bool:
        return all(branch.whole for branch in self.branches)

    @property
    def expected_loss(self) -> Fraction:
        return sum((branch.chance * Fraction(self.level - branch.level) for branch in self.branches), Fraction())

    @property
    def of_trouble(self) -> Fraction:
        return sum((branch.chance for branch in self.branches if branch.severity), Fraction())

    @property
    def failures(self) -> list[Branch]:
        """Mildest first."""
        failed = [branch for branch in self.branches if not branch.passed and branch.whole]
        return sorted(failed, key=lambda branch: (-branch.level, len(branch.phrases)))


def percent(chance: Fraction) -> str:
    """Rounded half up; only certainty reads as 0% or 100%."""
    whole = int(chance * 100 + Fraction(1, 2))
    return f"{whole if chance in (0, 1) else min(max(whole, 1), 99)}%"


def odds(position: Position, action: Group, character_id: str, row: Model | None = None) -> Odds | None:
    """For one character's row, or for that row filled in otherwise. None if the rules refuse it."""
    seat = [who.id for who in position.state.party].index(character_id)
    plain = {**position.plain, "party": [position.plain["party"][seat]], "owed": [], "horrors": []}
    alone = Position(position.system, position.state, plain)
    dice = {key: action.dice.get(key, {}) for key in (character_id, TABLE)}
    own = action.model_copy(update={"rows": {character_id: row or action.rows[character_id]}, "dice": dice})
    branches = list(_branches(alone, own, character_id, Fraction(1)))
    return Odds(position.state.level(position.state.party[seat]), branches) if branches else None


def compare_spends(position: Position, action: Group, character_id: str, spend: Prompt) -> dict[int, Odds]:
    """Each spend that is allowed, up to the first that makes the roll certain."""
    unrolled = action.model_copy(update={"dice": {TABLE: action.dice.get(TABLE, {})}})
    table: dict[int, Odds] = {}
    for amount in range(MOST_SPENDS + 1):
        row = action.rows[character_id].model_copy(update={spend.path[-1]: amount})
        found = odds(position, unrolled, character_id, row)
        if found is None or found.to_pass is None:
            break
        table[amount] = found
        if found.to_pass == 1:
            break
    return table


def _faces(roll: Roll) -> list[tuple[int, Fraction]]:
    every = ways(roll.dice)
    total = sum(every.values())
    groups: dict[object, list[int]] = {}
    for face in every:
        groups.setdefault(roll.passes(face) if roll.passes else face, []).append(face)
    return [(faces[0], Fraction(sum(every[face] for face in faces), total)) for faces in groups.values()]


def _branches(position: Position, action: Group, character_id: str, chance: Fraction) -> Iterator[Branch]:
    step: Step[Any] = dry_run(position, action)
    who = step.state.party[0]
    account = step.account(who)
    if account.held and not isinstance(account.held, Wanted):
        return
    roll = account.held.roll if isinstance(account.held, Wanted) else None
    if roll and (roll.passes or len(roll.dice.totals) <= MOST_TOTALS):
        for face, share in _faces(roll):
            dice = {**action.dice, roll.who: {**action.dice[roll.who], roll.name: face}}
            yield from _branches(position, action.model_copy(update={"dice": dice}), character_id, chance * share)
        return
    said = account.phrases[account.passed is not None :]
    state = step.state
    yield Branch(chance, account.passed, not roll, state.level(who), state.severity(who), state.status_word(who), said)
