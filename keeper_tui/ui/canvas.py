"""A grid of cells that views draw on, and the places on it that can be clicked."""

from collections.abc import Callable

from textual.geometry import Region

from keeper_tui.ui.spans import Spans, cells, clip, width_of

_ROUND, _HEAVY = tuple("╭╮╰╯─│"), tuple("┏┓┗┛━┃")

CanvasRow = tuple[list[str], list[str], list[str]]  # glyphs, inks, grounds


class Canvas:
    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.rows: list[CanvasRow] = [([" "] * width, ["text"] * width, ["page"] * width) for _ in range(height)]
        self.hotspots: list[tuple[Region, Callable[[], object]]] = []
        # Where a dialog goes, so that it leaves the party in view.
        self.stage = self.body

    @property
    def body(self) -> Region:
        """All but the footer."""
        return Region(0, 0, self.width, max(self.height - 1, 0))

    def put(self, x: int, y: int, text: str, ink: str = "text", width: int | None = None) -> int:
        """Returns the column after the text."""
        if not 0 <= y < self.height or not 0 <= x < self.width:
            return x
        room = self.width - x if width is None else min(width, self.width - x)
        every = cells(text)
        if len(every) > room:
            every = cells(clip(text.rstrip(), room))
        if not every:
            return x
        glyphs, inks, _ = self.rows[y]
        end = x + len(every)
        # Half of a wide character can't stay.
        if not glyphs[x]:
            glyphs[x - 1] = " "
        if end < self.width and not glyphs[end]:
            glyphs[end] = " "
        glyphs[x:end] = every
        inks[x:end] = [ink] * len(every)
        return end

    def write(self, x: int, y: int, spans: Spans, width: int) -> int:
        end = x + width
        for place, (text, ink) in enumerate(spans):
            if len(cells(text)) >= end - x:
                rest = "".join(later for later, _ in spans[place : place + 3])
                return self.put(x, y, rest, ink, end - x)
            x = self.put(x, y, text, ink)
        return x

    def write_right(self, right: int, y: int, spans: Spans) -> int:
        """Returns the column where it starts."""
        size = width_of(spans)
        self.write(max(right - size, 0), y, spans, size)
        return right - size

    def shade(self, region: Region, ground: str) -> None:
        region = region.intersection(Region(0, 0, self.width, self.height))
        for y in region.line_range:
            self.rows[y][2][region.x : region.right] = [ground] * region.width

    def clear(self, region: Region, ground: str = "page") -> None:
        for y in region.line_range:
            self.put(region.x, y, " " * region.width)
        self.shade(region, ground)

    def recede(self, region: Region) -> None:
        """What lies behind a dialog."""
        for _, inks, grounds in self.rows[region.y : region.bottom]:
            inks[:] = ["line"] * self.width
            grounds[:] = ["page"] * self.width

    def box(self, region: Region, title: Spans = (), ink: str = "line", heavy: bool = False) -> Region:
        """Returns the space inside, with a margin of one cell left and right."""
        x, y, width, height = region
        if width < 2 or height < 2:
            return Region(x, y, 0, 0)
        top_left, top_right, bottom_left, bottom_right, across, down = _HEAVY if heavy else _ROUND
        self.put(x, y, top_left + across * (width - 2) + top_right, ink)
        for line in range(y + 1, y + height - 1):
            self.put(x, line, down, ink)
            self.put(x + width - 1, line, down, ink)
        self.put(x, y + height - 1, bottom_left + across * (width - 2) + bottom_right, ink)
        if title and width_of(title) <= width - 4:
            title = [(" ", ink), *title, (" ", ink)]
        self.write(x + 1, y, title, width - 2)
        return Region(x + 2, y + 1, max(width - 4, 0), height - 2)

    def dialog(self, title: str, width: int, lines: int) -> Region:
        """A box on the stage, growing upward if it must. Returns the space inside."""
        width, height = min(width, self.width), min(lines + 2, self.body.height)
        top = max(min(self.stage.y, self.body.height - height), 0)
        self.recede(self.stage)
        self.clear(Region(0, top, self.width, height))
        region = Region((self.width - width) // 2, top, width, height)
        self.shade(region, "panel")
        return self.box(region, [(title, "accent bold")], "accent")

    def highlight(self, area: Region, y: int, lines: int = 1) -> None:
        """The line under the cursor, out to the box's edges."""
        self.shade(Region(area.x - 1, y, area.width + 2, lines), "chosen")
        self.put(area.x - 1, y, "▸", "accent bold")

    def more(self, area: Region, above: bool, below: bool) -> None:
        """Arrows on a box's edge where its content goes on."""
        for y, arrow in [(area.y, "↑")] * above + [(area.bottom - 1, "↓")] * below:
            self.put(area.right + 1, y, arrow, "accent bold")

    def on_click(self, region: Region, react: Callable[[], object]) -> None:
        self.hotspots.append((region, react))

    def text(self) -> str:
        return "\n".join("".join(glyphs).rstrip() for glyphs, _, _ in self.rows)
