"""The search's data: which words have which senses, and which senses point to which row."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from keeper_tui.resources import load
from keeper_tui.shocks.spelling import split

Term = tuple[str, ...]  # a word, or the words of a phrase

_TYPICAL_TERMS = 6
_TYPICAL_CREATURES = 12


@dataclass(frozen=True)
class Cue:
    score: int
    needs: tuple[frozenset[str], ...]  # one sense of each set, each from a different word


class Lexicon:
    def __init__(self) -> None:
        self.senses: dict[Term, list[str]] = {}
        self.typical: set[str] = set()  # the first words of each list, which win a shared prefix
        self.horrors: dict[Term, str] = {}
        self.seniority = {"": 0}  # of the horrors' names, which settles a tie; a nameless monster is first
        self.cues: dict[str, list[Cue]] = {}
        self.phrases_from: dict[str, list[Term]] = {}  # by first word

        words = load("words")
        self.grammar = frozenset(words["grammar"].split())
        self.determiners = frozenset(words["determiners"].split())
        self.ignored = self.grammar.union(words["scenery"].split())
        for sense, terms in words["senses"].items():
            self._add(terms, sense)
        for size, creatures in load("creatures").items():
            self._add_creatures(creatures, size)
        for file in ("shocks", "traveller"):
            for group in load(file)["group"]:
                for row in group["row"]:
                    self._add_row(row)
        for term in self.senses:
            if len(term) > 1:
                self.phrases_from.setdefault(term[0], []).append(term)
        self.words = [*(word for term in self.senses for word in term), *sorted(self.ignored)]

    def _add(self, listed: str, *senses: str, typical: int = _TYPICAL_TERMS) -> list[Term]:
        terms = [tuple(words) for term in listed.split(",") if (words := term.split())]
        for term in terms:
            self.senses.setdefault(term, []).extend(senses)
        self.typical.update(term[0] for term in terms[:typical] if len(term) == 1)
        return terms

    def _add_creatures(self, creatures: str, size: str) -> None:
        for place, line in enumerate(creatures.strip().splitlines()):
            name, _, aliases = line.partition(":")
            self.seniority[name] = len(self.seniority)
            listed = f"{' '.join(split(name))}, {aliases}"
            for term in self._add(listed, "monster", size, typical=1 if place < _TYPICAL_CREATURES else 0):
                self.horrors.setdefault(term, name)

    def _add_row(self, row: dict[str, Any]) -> None:
        own_sense = f"alias:{row['id']}"
        self._add(row.get("aliases", ""), own_sense)
        lines = (line.split() for line in row["cues"].replace("alias", own_sense).strip().splitlines())
        self.cues[row["id"]] = [
            Cue(int(score), tuple(frozenset(need.split("|")) for need in needs)) for score, *needs in lines
        ]


@cache
def lexicon() -> Lexicon:
    return Lexicon()
