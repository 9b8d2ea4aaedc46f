"""Keys as the desk wants them: a printable character, or a name such as `enter`."""

import re
from collections.abc import Iterable

from textual import events
from textual._xterm_parser import XTermParser
from textual.message import Message

# Not before what starts a real sequence, nor before the word keys (Alt+b, Alt+f, Alt+Backspace) of macOS terminals.
_ESCAPE_BEFORE_A_KEY = re.compile("\x1b(?=[^\\[Obf\x7f])")
_UNAMBIGUOUS_ESCAPE = "\x1b[27u"
# Some terminals report these as keys. Switching windows must not lift the players' view.
_MODIFIER_ALONE = re.compile(r"((left|right)_(shift|control|alt|super|hyper|meta)|_lock|iso_level\d_shift)$")
_feed = XTermParser.feed


def _feed_keeping_escapes(parser: XTermParser, data: str) -> Iterable[Message]:
    return _feed(parser, _ESCAPE_BEFORE_A_KEY.sub(_UNAMBIGUOUS_ESCAPE, data))


def keep_escapes() -> None:
    """Textual drops an Escape that arrives together with `/` or Enter, which would apply a form meant to be left.

    It offers no hook before its parser. A test in a real terminal holds this one in place.
    """
    XTermParser.feed = _feed_keeping_escapes  # type: ignore[method-assign, assignment]


def keys_of(event: events.Key) -> list[str]:
    if _MODIFIER_ALONE.search(event.key):
        return []
    if not (event.character and event.is_printable):
        return ["backspace" if event.key == "shift+backspace" else event.key]
    # Escape and then a quick letter reach us as Alt+letter.
    return ["escape", event.character] if event.key.startswith("alt+") else [event.character]
