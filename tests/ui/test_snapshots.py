import pytest

from keeper_tui.ui.app import KeeperApp
from keeper_tui.ui.desk import Desk
from keeper_tui.ui.views.campaigns import StartView
from tests.support import ALL_SYSTEMS, keys, sample_desk

pytestmark = pytest.mark.parametrize("size", [(120, 36), (80, 24)], ids=["120x36", "80x24"])

FORMS = {
    "trail-merged": "n/gho⏎32!++",
    "trail-classic": "n/gho⏎126",
    "fudge-pools": "n/2⏎012",
    "fudge-wounds": "/legendary+1⏎-1-12",
    "traveller": "/1d6+2⏎245",
}
SCREENS = {
    **{f"table-{system}": (system, "") for system in ALL_SYSTEMS},
    **{f"form-{system}": (system, FORMS.get(system, "/gho⏎")) for system in ALL_SYSTEMS},
    "search": ("trail-merged", "/mother"),
    "sheet": ("trail-classic", "2⏎→"),
    "driver": ("trail-classic", "d3⇥"),
    "review": ("trail-classic", "ei⇥⇥y"),
    "overflow": ("fudge-pools", "n/2⏎1021⏎v1"),
    "help": ("trail-merged", "?"),
    "palette": ("traveller", "<ctrl+p>ju"),
    "log": ("trail-merged", "l↑"),
    "correction": ("trail-merged", "l⏎c5⏎"),
    "chart": ("trail-merged", "g"),
    "rows": ("trail-merged", "T↓⏎"),
    "players": ("fudge-pools", "h"),
    "light": ("trail-merged", "Ln/gho⏎32"),
}
NAMES = ["Ada", "Ann [/x]", "Zoë Ñandú", "李小龍", "Bartholomew Fitzgerald", "[redacted]", *"GHIJKL"]


def compare(snap_compare, desk, typed, size):
    for key in keys(typed):
        desk.press(key)
    try:
        return snap_compare(KeeperApp(desk), terminal_size=size)
    finally:
        desk.close()


@pytest.mark.parametrize("screen", SCREENS)
def test_screen(snap_compare, screen, size):
    system, typed = SCREENS[screen]
    assert compare(snap_compare, sample_desk(system), typed, size)


@pytest.mark.parametrize("count", [6, 12])
def test_large_party(snap_compare, evening, count, size):
    people = [{"name": name, "sanity": 4 + seat % 7, "drive": "Curiosity"} for seat, name in enumerate(NAMES[:count])]
    assert compare(snap_compare, evening("trail-merged", *people).desk, "/7m⏎!162++13⏎3", size)


def test_start(snap_compare, size):
    desk = Desk()
    desk.show(StartView(desk))
    assert compare(snap_compare, desk, "", size)
