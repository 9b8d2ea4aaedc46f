"""The search's data: which words have which senses, and which senses point to which row."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from keeper_tui.resources import load

Term = tuple[str, ...]  # a word, or the words of a phrase

_TYPICAL_TERMS = 6


@dataclass(frozen=True)
class Cue:
    score: int
    needs: tuple[frozenset[str], ...]  # one sense of each set, each from a different word


class Lexicon:
    def __init__(self) -> None:
        self.senses: dict[Term, list[str]] = {}
        self.typical: set[str] = set()  # the first words of each list, which win a shared prefix
        self.horrors: dict[Term, str] = {}
        self.cues: dict[str, list[Cue]] = {}
        self.phrases_with: dict[str, list[Term]] = {}

        words = load("words")
        self.grammar = frozenset(words["grammar"].split())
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
                for word in term:
                    self.phrases_with.setdefault(word, []).append(term)
        self.words = [*(word for term in self.senses for word in term), *sorted(self.ignored)]

    def _add(self, listed: str, *senses: str) -> list[Term]:
        terms = [tuple(words) for term in listed.split(",") if (words := term.split())]
        for term in terms:
            self.senses.setdefault(term, []).extend(senses)
        self.typical.update(term[0] for term in terms[:_TYPICAL_TERMS] if len(term) == 1)
        return terms

    def _add_creatures(self, creatures: str, size: str) -> None:
        lines = creatures.strip().splitlines()
        for place, line in enumerate(lines):
            name, _, aliases = line.partition(":")
            listed = f"{name.lower().replace('-', ' ')}, {aliases}"
            terms = [tuple(words) for term in listed.split(",") if (words := term.split())]
            for term in terms:
                self.senses.setdefault(term, []).extend(("monster", size))
                self.horrors.setdefault(term, name)
            if place < _TYPICAL_TERMS * 2 and len(terms[0]) == 1:
                self.typical.add(terms[0][0])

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
