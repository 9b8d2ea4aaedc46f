"""A scrolling list whose items stand under headings."""

from collections.abc import Callable, Sequence
from functools import partial

from textual.geometry import Region

from keeper_tui.ui.canvas import Canvas
from keeper_tui.ui.views.base import Cursor


def list_lines(headings: Sequence[str]) -> list[int | str]:
    """Given each item's heading, or none: each line as an item's index or a heading."""
    lines: list[int | str] = []
    for index, heading in enumerate(headings):
        if heading and (index == 0 or heading != headings[index - 1]):
            lines.append(heading)
        lines.append(index)
    return lines


def draw_list(
    canvas: Canvas,
    area: Region,
    headings: Sequence[str],
    cursor: Cursor,
    draw_item: Callable[[int, int], None],
    clicked: Callable[[int], object],
) -> None:
    """`draw_item` is given the index and the screen line of each item in view."""
    lines = list_lines(headings)
    at = lines.index(cursor.index) if cursor.index in lines else 0
    shown = cursor.window(max(at - (area.height > 1), 0), at, len(lines), area.height)
    for y, line in enumerate(lines[shown.start : shown.stop], area.y):
        if isinstance(line, str):
            canvas.put(area.x, y, line, "accent", area.width)
        else:
            draw_item(line, y)
            canvas.on_click(Region(area.x, y, area.width, 1), partial(clicked, line))
    canvas.more(area, shown.start > 0, shown.stop < len(lines))
