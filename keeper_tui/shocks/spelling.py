"""Which known words a typed word stands for, allowing for endings, prefixes and typos."""

import re
from collections.abc import Iterable

from keeper_tui.engine.text import fold

# Chinese and Japanese are written without spaces, so each of their characters counts as a word.
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(rf"[{_UNSPACED}]|[^\W_{_UNSPACED}]+")
_POSSESSIVE = re.compile(r"'s\b|'")
_ENDING = re.compile(r"(?<=...)(ing|ed|es|s)$")
_SHORT_SYLLABLE = re.compile(r"[^aeiou][aeiou][bdgmnpt]$")


def split(text: str) -> list[str]:
    return _WORD.findall(_POSSESSIVE.sub("", fold(text)))


def _inflections(word: str) -> tuple[str, ...]:
    if len(word) < 3 or word.endswith(("ed", "ing")):
        return ()
    last = word[-1]
    if last == "e":
        return word + "s", word + "d", word[:-1] + "ing"
    if last == "y" and word[-2] not in "aeiou":
        return word[:-1] + "ies", word[:-1] + "ied", word + "ing"
    if last in "sxh":
        return word + "es", word + "s", word + "ed", word + "ing"
    stem = word + last if len(word) < 7 and _SHORT_SYLLABLE.search(word) else word
    return word + "s", stem + "ed", stem + "ing"


class Vocabulary:
    """Known words. Answers map a form such as "stabbed" to its entry, "stab", earlier entries first."""

    def __init__(self, words: Iterable[str]) -> None:
        self._entries = {word: word for word in words}
        for word in list(self._entries):
            for form in _inflections(word):
                self._entries.setdefault(form, word)
        self._forms = list(self._entries)
        self._lines = "\n" + "\n".join(self._forms)

    def exact(self, typed: str) -> dict[str, str]:
        if typed in self._entries:
            return {typed: self._entries[typed]}
        root = _ENDING.sub("", typed)
        if root != typed:
            for form in (root, root + "ed", root + "ing"):
                if form in self._entries:
                    return {typed: self._entries[form]}
        return {}

    def completions(self, typed: str) -> dict[str, str]:
        return {form: self._entries[form] for form in re.findall(f"\n({re.escape(typed)}.+)", self._lines)}

    def corrections(self, typed: str) -> dict[str, str]:
        """The nearest words: one slip away, or two in a long word."""
        if not 3 <= len(typed) <= 30:
            return {}
        # Imported here because most queries have no typo, and start-up should not pay for it.
        from rapidfuzz.distance import OSA
        from rapidfuzz.process import extract

        allowed = 1 if len(typed) < 7 else 2
        near = extract(typed, self._forms, scorer=OSA.distance, score_cutoff=allowed, limit=None)
        likely = [(form, slips) for form, slips, _ in near if _is_likely_slip(typed, form, slips)]
        return {form: self._entries[form] for form, slips in likely if slips == likely[0][1]}


def _is_likely_slip(typed: str, form: str, slips: float) -> bool:
    """A short word is one letter from many others, so it gets less benefit of the doubt."""
    if sorted(typed) == sorted(form):
        return len(typed) > 3 or typed[0] == form[0]
    if len(typed) == 3:
        return False
    if slips > 1:
        return typed[0] == form[0] and len(form) >= 7 and len(set(typed) ^ set(form)) <= 2
    return len(form) > 3 and (typed[0] == form[0] or len(form) > 5)
