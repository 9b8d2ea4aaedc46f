"""What a query says: the senses of its words and phrases, and who does what to whom."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from keeper_tui.shocks.lexicon import Cue, Term, lexicon
from keeper_tui.shocks.spelling import Vocabulary

# How far each kind of match is trusted; an exact one is 1.
_TYPICAL_GUESS = 0.9
_OTHER_GUESS = 0.65
_LONG_GUESS = 0.85
_HALF_PHRASE = 0.55
_SURE_LENGTH = 6  # a guess from this many letters is seldom an accident

_ACTS = ("attack", "lethal", "kill", "mangle", "torture", "eat")
_PARTIES = ("dear", "monster", "foe", "person", "you")


@dataclass(frozen=True)
class Word:
    typed: str
    meanings: dict[str, float]  # the vocabulary's entries that it may stand for, and how surely
    exact: bool
    past: bool

    @property
    def sure(self) -> bool:
        return self.exact or (bool(self.meanings) and len(self.typed) >= _SURE_LENGTH)


def recognise(typed: str, vocabulary: Vocabulary, *, unfinished: bool) -> Word:
    """An unfinished word is completed from its first letter; any other needs three."""
    if forms := vocabulary.exact(typed):
        return Word(typed, {forms[typed]: 1.0}, exact=True, past=typed.endswith("ed"))
    if unfinished or len(typed) >= 3:
        forms = vocabulary.completions(typed) or vocabulary.corrections(typed)
    return guessed(typed, forms)


def guessed(typed: str, forms: dict[str, str]) -> Word:
    typical = lexicon().typical
    unusual = _LONG_GUESS if len(typed) >= _SURE_LENGTH or typical.isdisjoint(forms.values()) else _OTHER_GUESS
    meanings = {entry: _TYPICAL_GUESS if entry in typical else unusual for entry in forms.values()}
    return Word(typed, meanings, exact=False, past=bool(forms) and all(form.endswith("ed") for form in forms))


class Reading:
    def __init__(self, words: Sequence[Word]) -> None:
        self._words = words
        self._places: dict[str, dict[int, float]] = {}  # sense: where in the query, and how surely
        self._monsters: list[tuple[float, str]] = []
        in_phrases = self._read_phrases()
        for place, word in enumerate(words):
            if place not in in_phrases:
                for entry, trust in word.meanings.items():
                    self._note((entry,), place, trust)
        self._read_half_phrase()
        self._read_roles()

    def score(self, cue: Cue) -> float:
        """The cue's score, less for guessed words; 0 unless all its needs are met."""
        used: set[int] = set()
        total = 0.0
        for senses in cue.needs:
            if self._places.keys().isdisjoint(senses):
                return 0
            free = [
                (trust, place)
                for sense in senses
                for place, trust in self._places.get(sense, {}).items()
                if place not in used
            ]
            if not free:
                return 0
            trust, place = max(free)
            used.add(place)
            total += trust
        return cue.score * total / len(cue.needs)

    def horror(self) -> tuple[str, bool]:
        """The monster named, if any, and whether it was spelt out."""
        if not self._monsters:
            return "", False
        trust, name = max(self._monsters, key=lambda monster: monster[0])
        return name, trust == 1

    def _note(self, term: Term, place: int, trust: float) -> None:
        for sense in lexicon().senses.get(term, ()):
            places = self._places.setdefault(sense, {})
            places[place] = max(trust, places.get(place, 0))
            # "cre" may become "creature" and so names nothing, but a finished "creature" hides no other word's name.
            if sense == "monster" and (term in lexicon().horrors or not self._words[place].sure):
                self._monsters.append((trust, lexicon().horrors.get(term, "")))

    def _read_phrases(self) -> set[int]:
        """Neighbouring words that make a phrase, in any order, lose their separate senses."""
        found = []
        for place, word in enumerate(self._words):
            for entry, trust in word.meanings.items():
                for phrase in lexicon().phrases_with.get(entry, ()):
                    if len(window := self._words[place : place + len(phrase)]) == len(phrase) and (
                        fit := _fit(window, phrase)
                    ):
                        found.append((phrase, place, min(fit, trust)))
        taken: set[int] = set()
        for phrase, start, trust in sorted(found, key=lambda match: (-len(match[0]), -match[2])):
            if taken.isdisjoint(span := range(start, start + len(phrase))):
                taken.update(span)
                self._note(phrase, start, trust)
        return taken

    def _read_half_phrase(self) -> None:
        """The whole query may be the start of a phrase: "deep", "king in"."""
        for entry in self._words[0].meanings:
            for phrase in lexicon().phrases_with.get(entry, ()):
                if len(phrase) > len(self._words) and (fit := _fit(self._words, phrase[: len(self._words)])):
                    self._note(phrase, 0, fit * _HALF_PHRASE)

    def _read_roles(self) -> None:
        """Order counts only in a sentence, where it tells "she kills her son" from "her son kills her"."""
        acts = self._where(_ACTS)
        if not acts:
            return
        act = max(acts)
        past = self._words[act].past or act in self._where(["participle"])
        if past:
            self._imply("past")
        if not any(word.typed in lexicon().grammar or not word.meanings for word in self._words):
            return
        parties = {place: party for party in reversed(_PARTIES) for place in self._where([party]) if place != act}
        before = [parties[place] for place in sorted(parties) if place < act]
        after = [parties[place] for place in sorted(parties) if place > act]
        doer, victim = before[-1] if before else "you", after[0] if after else "you"
        if past and (not after or self._where(["by"]) - set(range(act)) or act - 1 in self._where(["be"])):
            doer, victim = after[0] if after and self._where(["by"]) else "", doer
        if doer != victim:
            self._imply(f"by-{doer}")
            self._imply(f"to-{victim}")

    def _where(self, senses: Iterable[str]) -> set[int]:
        return {
            place for sense in senses for place, trust in self._places.get(sense, {}).items() if trust > _OTHER_GUESS
        }

    def _imply(self, sense: str) -> None:
        # No one word carries it, so it gets a place of its own outside the query.
        self._places[sense] = {-len(self._places): 1.0}


def _fit(words: Sequence[Word], phrase: Term) -> float:
    """How surely the words are the phrase's. Grammar words must stay in order: "on fire" is not "fire on"."""
    left = list(phrase)
    trust = 1.0
    for word in words:
        part = next((part for part in left if part in word.meanings), None)
        if part is None:
            return 0
        left.remove(part)
        trust = min(trust, word.meanings[part])
    in_order = all(part in word.meanings for part, word in zip(phrase, words, strict=True))
    return trust if in_order or lexicon().grammar.isdisjoint(phrase) or len(phrase) > 2 else 0
