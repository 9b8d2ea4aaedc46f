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
    if len(word) < 3:
        return ()
    if len(word) > 5 and word.endswith(("ed", "ing")):
        return (word + "s",)
    last = word[-1]
    if last == "e":
        return word + "s", word + "d", (word if word.endswith("ee") else word[:-1]) + "ing"
    if last == "y" and word[-2] not in "aeiou":
        return word[:-1] + "ies", word[:-1] + "ied", word + "ing"
    if last in "sxh":
        return word + "es", word + "s", word + "ed", word + "ing"
    stem = word + last if len(word) < 7 and _SHORT_SYLLABLE.search(word) else word
    return word + "s", stem + "ed", stem + "ing"


class Vocabulary:
    """Known words. An answer maps each entry that fits, such as "stab", to its form that does, "stabbed"."""

    def __init__(self, words: Iterable[str]) -> None:
        self._entries = dict.fromkeys(words)
        self._roots = {form: word for word in self._entries for form in _inflections(word)}
        self._forms = list(self._entries | self._roots)
        self._lines = "\n".join(["", *self._forms, ""])

    def exact(self, typed: str) -> dict[str, str]:
        if found := self._entries_of([typed]):
            return found
        root = _ENDING.sub("", typed)
        if root == typed:
            return {}
        return {entry: typed for entry in (root, root + "ed", root + "ing") if entry in self._entries}

    def unglued(self, typed: str) -> list[str]:
        """The two words of "deadbody"; any other word as it is."""
        for cut in range(3, min(len(typed) - 3, 12)):
            if self._entries_of([typed[:cut]]) and self._entries_of([typed[cut:]]):
                return [typed[:cut], typed[cut:]]
        return [typed]

    def completions(self, typed: str) -> dict[str, str]:
        forms = []
        start = 0
        while start := self._lines.find("\n" + typed, start) + 1:
            forms.append(self._lines[start : self._lines.index("\n", start)])
        return self._entries_of(form for form in forms if form != typed)

    def corrections(self, typed: str) -> dict[str, str]:
        """The nearest words: one slip away, or two in a long word."""
        if not 3 <= len(typed) <= 30:
            return {}
        # Imported here because most queries have no typo, and start-up should not pay for it.
        from rapidfuzz.distance import OSA
        from rapidfuzz.process import extract

        allowed = 1 if len(typed) < 8 else 2
        near = extract(typed, self._forms, scorer=OSA.distance, score_cutoff=allowed, limit=None)
        likely = [(form, slips) for form, slips, _ in near if _is_likely_slip(typed, form, slips)]
        if likely or len(typed) < 5:
            return self._entries_of(form for form, slips in likely if slips == likely[0][1])
        # A slip in a word that is only half typed, such as "haluc".
        return {
            entry: form
            for entry, form in self.completions(typed[:3]).items()
            if len(form) > len(typed) + 1 and OSA.distance(typed, form[: len(typed) + 1]) == 1
        }

    def _entries_of(self, forms: Iterable[str]) -> dict[str, str]:
        found: dict[str, str] = {}
        for form in forms:
            if form in self._entries:
                found[form] = form
            if form in self._roots:
                found.setdefault(self._roots[form], form)
        return found


def _is_likely_slip(typed: str, form: str, slips: float) -> bool:
    """A short word is one letter from many others, so it gets less benefit of the doubt."""
    if sorted(typed) == sorted(form):
        return len(typed) > 3 or typed[0] == form[0]
    if len(typed) == 3:
        return len(form) == 4 and typed[0] == form[0]
    if slips > 1:
        return typed[0] == form[0] and len(form) >= 7 and len(set(typed) ^ set(form)) <= 1
    return len(form) > 3 and (typed[0] == form[0] or len(form) > 6)
