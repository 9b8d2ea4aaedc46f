"""State and action in; new state and journal entry out."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, Self

from keeper_tui.engine.action import Action
from keeper_tui.engine.changes import Change, apply, difference
from keeper_tui.engine.entry import Entry, Line
from keeper_tui.engine.errors import Refusal
from keeper_tui.engine.model import State
from keeper_tui.engine.party import ImportParty
from keeper_tui.engine.prompts import Values
from keeper_tui.engine.step import TABLE, Step, Wanted
from keeper_tui.engine.system import System

_PREVIEW_SERIAL = -1  # no entry has it, so a preview's ids meet none that exist


@dataclass(frozen=True)
class Position:
    """A valid state beside its plain form, from which copies are made. Neither is ever changed."""

    system: System
    state: State[Any]
    plain: Values

    @classmethod
    def read(cls, system: System, plain: Any) -> Self:
        state = system.state.build(plain)
        return cls(system, state, state.model_dump())

    def moved(self, changes: list[Change], backward: bool = False) -> "Position":
        plain = self.state.model_dump()
        try:
            apply(plain, changes, backward)
            return Position.read(self.system, plain)
        except (LookupError, TypeError, ValueError, AttributeError):
            raise Refusal("The journal doesn't fit the party at this entry: was the file edited by hand?") from None


def opening(system: System, title: str, settings: Values, people: list[Values]) -> Position:
    """Where a new campaign starts."""
    empty = Position.read(system, {"title": title, "settings": settings})
    return finish(dry_run(empty, ImportParty(people=people), serial=0))


def dry_run(position: Position, action: Action, serial: int = _PREVIEW_SERIAL) -> Step[Any]:
    """The real rules on a copy. Rows that want a die or are refused are marked as held."""
    system = position.system
    step = Step(system, position.state, system.state.model_validate(position.plain), serial, action.dice)
    step.fires_rules = action.fires_rules
    action.apply(step)
    system.after(step)
    step.announce_statuses()
    return step


def finish(step: Step[Any]) -> Position:
    """Refuses unless every row is whole and every number within its bounds."""
    for account in step.accounts.values():
        if isinstance(account.held, Wanted):
            owner = step.accounts.get(account.held.roll.who)
            raise Refusal(f"{owner.name if owner and owner.name else 'The first row'} {account.held}")
        if account.held:
            raise Refusal(f"{account.name}: {account.held}" if account.name else str(account.held))
    plain = step.state.model_dump(warnings=False)
    return Position(step.system, step.system.state.build(plain), plain)


def lines_of(step: Step[Any]) -> list[Line]:
    severities = {who.id: step.state.severity(who) for who in step.state.party}
    seats = {key: seat for seat, key in enumerate([TABLE, *severities])}
    return [
        Line(account.name, ", ".join(account.phrases), severities.get(key, 0))
        for key, account in sorted(step.accounts.items(), key=lambda item: seats.get(item[0], 0))
        if account.phrases
    ]


def perform(
    position: Position, action: Action, serial: int, time: datetime, scene_began: datetime | None = None
) -> tuple[Position, Entry]:
    step = dry_run(position, action, serial)
    reached = finish(step)
    before, after = position.state, reached.state
    used: dict[str, dict[str, int]] = {}
    for roll in step.rolls.values():
        if roll.face is not None:
            used.setdefault(roll.who, {})[roll.name] = roll.face
    same_scene = (before.session, before.scene) == (after.session, after.scene)
    entry = Entry(
        serial=serial,
        time=time,
        scene_began=scene_began if scene_began and same_scene else time,
        session=before.session,
        scene=before.scene,
        scene_name=after.scene_name if same_scene else before.scene_name,
        headline=step.headline,
        lines=lines_of(step),
        action={**action.record(), "dice": used},
        changes=list(difference(position.plain, reached.plain)),
    )
    earlier = {who.id: who for who in before.party}
    for who in after.party:
        was = earlier.get(who.id)
        levels = (before.level(was) if was else None, after.level(who))
        if levels[0] != levels[1]:
            entry.levels[who.id] = levels
        if (turn := step.account(who).turn) and after.severity(who) < 3:
            entry.turns[who.id] = (turn, 2)
        elif was and after.severity(who) > before.severity(was):
            entry.turns[who.id] = (after.status_word(who), after.severity(who))
    return reached, entry
