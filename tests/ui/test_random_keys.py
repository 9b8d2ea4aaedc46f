"""No key, click or size crashes any screen, or draws outside it."""

import os
from random import Random

import pytest
from rich.cells import cell_len

from keeper_tui.storage.campaign import Campaign
from keeper_tui.ui.commands import commands_of
from keeper_tui.ui.desk import Desk
from keeper_tui.ui.views.campaigns import StartView
from tests.playing import PARTIES, SETTINGS
from tests.support import ALL_SYSTEMS, keys

NAMES = ["Ann [/x]", "[redacted]", "Zoë 李小龍", "👩‍👩‍👧 e\u0301\x1b[31m\x07", "W" * 200]
KEYS = keys("⏎⏎⏎⏎⏎⏎⇥⇥↑↓↓←→⌫⎋<shift+tab><home><end><pagedown><delete><ctrl+w>0112233456789+-*!#$@][=/. abcxyzé李")
SIZES = [(120, 36), (80, 24), (20, 5), (200, 60), (21, 30), (100, 6), (45, 12), (1, 1)]
ROUNDS = int(os.environ.get("KEEPER_TEST_ROUNDS", "3"))


@pytest.mark.parametrize("system", ALL_SYSTEMS)
@pytest.mark.parametrize("seed", range(ROUNDS))
def test_random_keys_and_sizes(evening, tmp_path, monkeypatch, system, seed):
    monkeypatch.chdir(tmp_path)
    random = Random(f"{system}{seed}")
    people = [[*PARTIES[system], *({"name": name} for name in NAMES)], [], PARTIES[system]][seed % 3]
    e = evening(system, *people, **SETTINGS.get(system, {}))
    desk, openers = e.desk, [command for command in commands_of(e.journal.system) if command.key != "q"]
    for command in random.sample(openers * 2, 2 * len(openers)):
        if desk.campaign.path != e.path:
            desk.open(e.path)
        e.type("⎋" * 5 + random.choice(["", "/gho⏎*⏎", "/2⏎*⏎", "→"]))
        desk.attempt(lambda command=command: desk.views[0].run(command))
        for _ in range(random.randrange(14)):
            width, height = random.choice(SIZES)
            message, canvas = desk.message, desk.draw(width, height)
            assert desk.message == message, "drawing was refused"
            drawn = ["".join(glyphs) for glyphs, _, _ in canvas.rows]
            assert [cell_len(line) for line in drawn] == [width] * height
            assert not any(character < " " for line in drawn for character in line)
            key, chance = random.choice(KEYS), random.random()
            if chance < 0.1:
                desk.click(random.randrange(width), random.randrange(height))
            elif chance < 0.13:
                desk.paste(random.choice(NAMES))
            elif key != "/" or len(desk.views) == 1:  # a path typed at random stays in the test's folder
                desk.press(key)
            desk.finished = False
        assert Campaign(desk.campaign.path).journal.state == desk.journal.state


def test_the_start_screen_at_every_size():
    desk = Desk()
    desk.show(StartView(desk))
    for key in keys("↓↑⎋nx⇥⇥⇥⎋"):
        desk.press(key)
        assert [len(desk.draw(*size).rows) for size in SIZES] == [height for _, height in SIZES]
