"""The Textual app: one widget that shows the desk, and input handed to the desk in the order it came."""

import gc
from itertools import groupby

from rich.segment import Segment
from textual import events
from textual.app import App, ComposeResult
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from keeper_tui.ui.canvas import CanvasRow
from keeper_tui.ui.desk import Desk
from keeper_tui.ui.keyboard import keep_escapes, keys_of
from keeper_tui.ui.theme import style, textual_theme


class Surface(Widget):
    """Redraws only the lines that changed."""

    ALLOW_SELECT = False

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._rows: list[CanvasRow] = []
        self._light = desk.preferences.light

    def repaint(self) -> None:
        width, height = self.size
        earlier, self._rows = self._rows, self._desk.draw(width, height).rows
        if len(earlier) != height or self._light != self._desk.preferences.light:
            self._light = self._desk.preferences.light
            self.refresh()
        elif changed := [Region(0, y, width, 1) for y in range(height) if earlier[y] != self._rows[y]]:
            self.refresh(*changed)

    def on_resize(self) -> None:
        self.repaint()

    def render_line(self, y: int) -> Strip:
        if y >= len(self._rows):
            return Strip.blank(self.size.width, style(self._light, "text", "page"))
        glyphs, inks, grounds = self._rows[y]
        segments, start = [], 0
        for (ink, ground), run in groupby(zip(inks, grounds, strict=True)):
            end = start + len(list(run))
            segments.append(Segment("".join(glyphs[start:end]), style(self._light, ink, ground)))
            start = end
        return Strip(segments, len(glyphs))


class KeeperApp(App[None], inherit_bindings=False):
    TITLE = "Keeper"
    CSS_PATH = "keeper.tcss"
    ENABLE_COMMAND_PALETTE = False  # Ctrl+P is a view like any other, so that type-ahead holds there too

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        keep_escapes()
        self.desk = desk
        self._surface = Surface(desk)
        self._repaint_due = False
        for light in (False, True):
            self.register_theme(textual_theme(light))
        self.theme = textual_theme(desk.preferences.light).name

    def compose(self) -> ComposeResult:
        yield self._surface

    def on_mount(self) -> None:
        self.set_interval(self.desk.views[0].tick_seconds, self._tick)
        self.call_after_refresh(self._settle_in)

    def _settle_in(self) -> None:
        # What start-up made stays for good: there is no garbage to look for in it, now or later.
        if not gc.isenabled():
            gc.freeze()
            gc.enable()
        self.set_timer(0.05, self.desk.views[0].warm_up)

    def _tick(self) -> None:
        self.desk.views[0].tick()
        self._repaint()

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key):
            for key in keys_of(event):
                self.desk.press(key)
        elif isinstance(event, events.Paste):
            self.desk.paste(event.text)
        elif isinstance(event, events.MouseScrollUp | events.MouseScrollDown):
            self.desk.scroll("up" if isinstance(event, events.MouseScrollUp) else "down")
        else:
            await super().on_event(event)
            return
        self._after_input()

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self.desk.click(event.screen_x, event.screen_y)
        self._after_input()

    def _after_input(self) -> None:
        if self.desk.finished:
            self.exit()
        elif not self._repaint_due:
            # Queued behind the keys that are waiting, so a burst is drawn once.
            self._repaint_due = True
            self.call_later(self._repaint)

    def _repaint(self) -> None:
        self._repaint_due = False
        self.theme = textual_theme(self.desk.preferences.light).name
        self._surface.repaint()
