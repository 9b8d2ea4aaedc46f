"""Finds the rows that a Keeper means. docs/search.md describes the matching."""

from collections.abc import Sequence
from dataclasses import dataclass

from keeper_tui.engine.row import Row
from keeper_tui.engine.text import fold
from keeper_tui.shocks.lexicon import lexicon
from keeper_tui.shocks.reading import Reading, Word, guessed, recognise
from keeper_tui.shocks.spelling import Vocabulary, split
from keeper_tui.shocks.table import standard_rows, traveller_rows

MAX_QUERY = 200

# On the scale of the cues in data/, which stay under 150.
_BY_ID = 2000
_BY_FULL_NAME = 1000
_BY_OWN_WORDS = 200
_BY_SHIPPED_WORDS = 20
_LESSER_CUES = 0.01  # they only break ties
_WEAKEST_SHOWN = 0.4  # of the best score, or of a strong cue's if that is less
_STRONG_CUE = 80


@dataclass(frozen=True)
class Match:
    row: Row
    horror: str = ""


@dataclass(frozen=True, eq=False)
class _Name:
    """A row's label, id or alias."""

    row: int
    length: int
    worth: int


class Index:
    def __init__(self, rows: Sequence[Row]) -> None:
        self._rows = tuple(rows)
        self._full_names: dict[str, dict[int, int]] = {}
        self._names_with: dict[str, list[_Name]] = {}
        shipped = {row.id: row.label for row in standard_rows() + traveller_rows()}
        for number, row in enumerate(self._rows):
            self._add_name(number, row.label, _BY_SHIPPED_WORDS if shipped.get(row.id) == row.label else _BY_OWN_WORDS)
            for alias in row.aliases:
                self._add_name(number, alias, _BY_OWN_WORDS)
            if row.id in shipped:
                self._add_name(number, row.id, _BY_SHIPPED_WORDS)
        self._ids = {fold(row.id): number for number, row in enumerate(self._rows)}
        self._vocabulary = Vocabulary([*lexicon().words, *self._names_with])
        self._name_vocabulary = Vocabulary(self._names_with)

    def search(self, query: str) -> list[Match]:
        """Best first. An empty query gives every row, and nonsense none."""
        query = query[:MAX_QUERY].strip()
        if not query:
            return [Match(row) for row in self._rows]
        scores: dict[int, float] = dict(self._full_names.get(_key(query), {}))
        if (number := self._ids.get(fold(query))) is not None:
            scores[number] = _BY_ID
        horrors: dict[int, str] = {}
        if words := self._recognise(split(query)):
            cued, horrors = self._score_cues(Reading(words))
            for part in (cued, self._score_names(words)):
                for number, score in part.items():
                    scores[number] = scores.get(number, 0) + score
        floor = _WEAKEST_SHOWN * min(max(scores.values(), default=0), _STRONG_CUE)
        ranked = sorted(scores, key=lambda number: (-scores[number], number))
        return [Match(self._rows[number], horrors.get(number, "")) for number in ranked if scores[number] >= floor]

    def _add_name(self, row: int, text: str, worth: int) -> None:
        self._full_names.setdefault(_key(text), {})[row] = _BY_FULL_NAME + worth
        words = dict.fromkeys(_meaningful(split(text)))
        name = _Name(row, len(words), worth)
        for word in words:
            self._names_with.setdefault(word, []).append(name)

    def _recognise(self, typed: list[str]) -> list[Word]:
        """No words at all if they are mostly unknown and the rest are wild guesses."""
        known = {word: recognise(word, self._vocabulary, unfinished=word == typed[-1]) for word in set(typed)}
        if len(typed) == 1 and typed[0] in lexicon().ignored and typed[0] not in self._names_with:
            # Alone, "can" is on its way to "cannibal".
            return [guessed(typed[0], self._vocabulary.completions(typed[0]))]
        telling = [known[word] for word in typed if word not in lexicon().ignored]
        unknown = sum(not word.meanings for word in telling)
        if not any(word.sure for word in telling) and unknown * 2 > len(telling):
            return []
        return [known[word] for word in typed]

    def _score_cues(self, reading: Reading) -> tuple[dict[int, float], dict[int, str]]:
        horror, spelt_out = reading.horror()
        scores: dict[int, float] = {}
        horrors: dict[int, str] = {}
        for number, row in enumerate(self._rows):
            met = [(score, cue) for cue in lexicon().cues.get(row.id, ()) if (score := reading.score(cue))]
            if met:
                best, cue = max(met, key=lambda scored: scored[0])
                scores[number] = best + _LESSER_CUES * sum(score for score, _ in met)
                # A prefix that was taken for another word here must not name a monster too.
                if horror and any(not need.isdisjoint(("monster", "large", "vast")) for need in cue.needs):
                    horrors[number] = horror
            if spelt_out:
                horrors[number] = horror
        return scores, horrors

    def _score_names(self, words: list[Word]) -> dict[int, float]:
        """Mostly by how much of the query a name explains, then by how much of the name was typed."""
        meaningful = _meaningful([word.typed for word in words])
        telling = {word.typed: word for word in words if word.meanings and word.typed in meaningful}
        hits: dict[_Name, list[float]] = {}
        for word in telling.values():
            entries = dict.fromkeys(word.meanings, 1.0 if word.exact else 0.95)
            if word.exact:
                # "car" offers a row named "Carnival", though after the car crash.
                longer = self._name_vocabulary.completions(word.typed).values()
                inflected = self._name_vocabulary.exact(word.typed).values()
                entries = dict.fromkeys(longer, 0.55) | dict.fromkeys(inflected, 0.95) | entries
            best: dict[_Name, float] = {}
            for entry, trust in entries.items():
                for name in self._names_with.get(entry, ()):
                    best[name] = max(trust, best.get(name, 0))
            for name, trust in best.items():
                hits.setdefault(name, []).append(trust)
        scores: dict[int, float] = {}
        for name, trusts in hits.items():
            explained = sum(trusts) / len(telling)
            typed = min(sum(trusts) / name.length, 1)
            if name.worth == _BY_OWN_WORDS or explained > 0.9:
                score = name.worth * (0.8 * explained**3 + 0.3 * typed**3)
                scores[name.row] = max(score, scores.get(name.row, 0))
        return scores


def mentions(query: str, text: str) -> bool:
    """Whether every meaningful word of the query is in the text, if only as a prefix or with a typo."""
    wanted = [word for word in split(query[:MAX_QUERY]) if word not in lexicon().grammar]
    vocabulary = Vocabulary(split(text))
    return bool(wanted) and all(
        vocabulary.exact(word)
        or vocabulary.completions(word)
        or (not _is_listed(word) and vocabulary.corrections(word))
        for word in wanted
    )


def _is_listed(word: str) -> bool:
    """A word that the search knows is no typo: "father" does not mention "feather"."""
    return (word,) in lexicon().senses


def _meaningful(words: list[str]) -> list[str]:
    return [word for word in words if word not in lexicon().grammar] or words


def _key(text: str) -> str:
    return " ".join(sorted(split(text))) or fold(text).strip()
