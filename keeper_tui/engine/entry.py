"""A journal entry, as the campaign file keeps it."""

from typing import Any, NamedTuple

from pydantic import AwareDatetime, ConfigDict

from keeper_tui.engine.model import Model


class Line(NamedTuple):
    name: str
    text: str
    severity: int  # of the character afterwards

    def __str__(self) -> str:
        return f"{self.name} {self.text}".strip()


class Summary(Model):
    """The part that the log, the chart and the recap read."""

    model_config = ConfigDict(extra="ignore")

    time: AwareDatetime
    session: int
    scene: int
    scene_name: str = ""
    headline: str
    lines: list[Line] = []
    levels: dict[str, tuple[float | None, float]] = {}  # character id -> before (None on joining), after
    turns: dict[str, tuple[str, int]] = {}  # character id -> the worse status reached, and its severity
    corrected: bool = False

    def brief(self) -> str:
        """The headline, with the outcome if it concerns one character."""
        return f"{self.headline}: {self.lines[0]}" if len(self.lines) == 1 else self.headline

    def searchable(self) -> str:
        said = " ".join(f"{name} {text}" for name, text, _ in self.lines)
        return f"{self.scene_name} {self.headline} {said}"


class Entry(Summary):
    serial: int  # seeds the ids that its action makes, and is kept when it is replayed
    scene_began: AwareDatetime
    action: dict[str, Any] = {}
    changes: list[list[Any]] = []
    supersedes: int = 0  # of a correction: how many of the latest entries it replaces
    replayed: list["Entry"] = []  # and with what

    def record(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_defaults=True)
