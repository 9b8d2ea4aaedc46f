"""Through the Textual app itself."""

import asyncio

import pytest

from keeper_tui.ui.app import KeeperApp
from tests.support import FOUR, keys


def play(e, script, size=(120, 36)):
    """Returns what the terminal would show."""

    async def run():
        app = KeeperApp(e.desk)
        async with app.run_test(size=size, notifications=True) as pilot:
            await (pilot.press(*keys(script)) if isinstance(script, str) else script(pilot))
            await pilot.pause()
            surface = app.query_one("Surface")
            return "\n".join(surface.render_line(y).text for y in range(surface.size.height))

    return asyncio.run(run())


def test_a_shock_its_lore_and_an_undo(evening):
    e = evening("trail-merged", *FOUR)
    screen = play(e, "/gho⏎3255⏎o⏎⏎⎋nu")
    assert [(who.sanity, who.sanity_points, who.lore) for who in e.state.party] == [
        (3, -1, 1),
        (3, -1, 0),
        (4, 4, 0),
        (4, 4, 0),
    ]
    assert "Owed: Bram may take 1 Lore" in screen
    assert "Undid: Scene 2 begins" in screen


@pytest.mark.parametrize("name", ["Ann [/x]", "[redacted]", "[b]$x \\", "Zoë Ñandú", "李小龍"])
@pytest.mark.parametrize("typed", ["", "/gho⏎", "/gho⏎1⏎o", "⏎", "-u", "-l", "g", "h"])
def test_a_name_is_shown_as_it_was_typed(evening, name, typed):
    assert name in play(evening("trail-merged", {"name": name}), typed)


def test_the_mouse(evening):
    e = evening("trail-merged", *FOUR)

    async def clicks(pilot):
        await pilot.click(offset=(35, 3))
        await pilot.press("-")
        line = next(y for y, text in enumerate(e.screen().splitlines()) if "dangerous crash" in text)
        await pilot.click(offset=(15, line))
        await pilot.press("1")
        await pilot.click(offset=(e.screen().splitlines()[-1].index("enter"), 35))

    play(e, clicks)
    assert [who.sanity_points for who in e.state.party] == [2, 3, 4, 4]


def test_resizing_is_live_and_keeps_the_form(evening):
    async def resize(pilot):
        await pilot.press(*keys("/gho⏎32"))
        await pilot.resize_terminal(20, 5)
        await pilot.resize_terminal(80, 24)

    screen = play(evening("trail-merged", *FOUR), resize)
    assert [len(line) for line in screen.splitlines()] == [80] * 24
    assert "fails (2 vs 5)" in screen
