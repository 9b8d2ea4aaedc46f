"""The two palettes. Views name an ink and a ground; only this module knows colours."""

from functools import cache

from rich.style import Style
from textual.color import Color
from textual.theme import Theme

# The grounds are close to grey, so that a terminal of 256 colours gives them a grey and no garish neighbour.
DARK = {
    "page": "#14161a",
    "panel": "#1c1f25",
    "chosen": "#2e333c",
    "text": "#dde1e8",
    "dim": "#9fa9ba",
    "faint": "#7f8a9e",
    "line": "#414b5e",
    "accent": "#7cc4d6",
    "mythos": "#bb9cf0",
    "good": "#8fcb9b",
    "warn": "#e8bd6d",
    "bad": "#f08a7a",
    "lost": "#e782b8",
}
LIGHT = {
    "page": "#f3f2ef",
    "panel": "#ffffff",
    "chosen": "#e7e5e0",
    "text": "#25282f",
    "dim": "#515866",
    "faint": "#6c717d",
    "line": "#b5b0a3",
    "accent": "#12657d",
    "mythos": "#5c2fa8",
    "good": "#26683a",
    "warn": "#704700",
    "bad": "#ad2e1f",
    "lost": "#9c2068",
}


def textual_theme(light: bool) -> Theme:
    colours = LIGHT if light else DARK
    return Theme(
        name="keeper-light" if light else "keeper-dark",
        primary=colours["accent"],
        foreground=colours["text"],
        background=colours["page"],
        dark=not light,
    )


def _colour(colours: dict[str, str], ink: str) -> str:
    name, *effects = ink.split()
    if "muted" in effects:
        return Color.parse(colours[name]).blend(Color.parse(colours["panel"]), 0.45).hex
    return colours[name]


@cache
def style(light: bool, ink: str, ground: str) -> Style:
    """An ink is a colour's name, then any of: bold, reverse, underline, muted."""
    colours = LIGHT if light else DARK
    effects = ink.split()[1:]
    return Style(
        color=_colour(colours, ink),
        bgcolor=_colour(colours, ground),
        bold="bold" in effects or None,
        reverse="reverse" in effects or None,
        underline="underline" in effects or None,
    )
