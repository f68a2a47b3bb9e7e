"""Scores of extracted triples: on all, on facts that training held, on new ones, and by sentence."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from restudy.methods.language.triples.sentences import Fact, Sentence, Triple, spans_of, tags_of
from restudy.toolkit.intervals import Estimate, bootstrap
from restudy.toolkit.text import duplicate_groups, set_scores

VARIANTS = {"sequence": "No graphs", "first-phase": "Phase 1", "full": "GraphRel"}
PARTS = ("All", "Known facts", "New facts", "One triple", "Several triples", "Last words")


def without_repeats(train: Sequence[Sentence], test: Sequence[Sentence]) -> list[Sentence]:
    """Drop the training sentences that are near copies of a test sentence."""
    groups = duplicate_groups([one.text for one in [*train, *test]], similarity=0.9)
    tested = set(groups[len(train) :])
    return [one for one, group in zip(train, groups, strict=False) if group not in tested]


def expressible(sentence: Sentence) -> list[Triple]:
    """Return the triples that survive the trip to one tag a word and one relation a pair, and back."""
    tags, pairs = tags_of(sentence)
    spans = spans_of(tags)
    return [Triple(spans[a], relation, spans[b]) for (a, b), relation in pairs.items()]


class Scorer:
    """Score methods' triples for the ``test`` sentences. A fact is known if a training sentence states it."""

    def __init__(
        self,
        train: Sequence[Sentence],
        test: Sequence[Sentence],
        found: Mapping[str, Sequence[Sequence[Triple]]],
        *,
        rng: int,
    ) -> None:
        self.known, self.rng = {fact for sentence in train for fact in sentence.facts()}, rng
        self.true = [sentence.facts() for sentence in test]
        self.said = {name: list(map(Sentence.facts, test, triples)) for name, triples in found.items()}

    def _part(self, facts: list[set[Fact]], part: str) -> list[set[Fact]]:
        if part.endswith("facts"):
            return [one & self.known if part == "Known facts" else one - self.known for one in facts]
        if "triple" in part:
            return [
                one if (len(true) > 1) == (part != "One triple") else set()
                for one, true in zip(facts, self.true, strict=True)
            ]
        if part == "Last words":
            return [{(a.rpartition(" ")[2], r, b.rpartition(" ")[2]) for a, r, b in one} for one in facts]
        return facts

    def count(self, part: str) -> int:
        """Count the true triples of a part."""
        return sum(map(len, self._part(self.true, part)))

    def _tallies(self, name: str, part: str) -> NDArray[np.int64]:
        pairs = zip(self._part(self.true, part), self._part(self.said[name], part), strict=True)
        return np.array([(len(true & said), len(true), len(said)) for true, said in pairs])

    def scores(self, name: str, part: str = "All") -> dict[str, Estimate]:
        """Estimate a method's ``precision``, ``recall`` and ``f1``."""
        return set_scores(self._part(self.true, part), self._part(self.said[name], part), rng=self.rng)

    def table(self) -> pd.DataFrame:
        """Tabulate every method on every part that has triples, with the 95% interval of F1."""
        rows = [
            (part, name, self.count(part), score["precision"].value, score["recall"].value, *score["f1"])
            for part in filter(self.count, PARTS)
            for name in self.said
            for score in [self.scores(name, part)]
        ]
        return pd.DataFrame(
            rows, columns=["part", "method", "triples", "precision", "recall", "f1", "low", "high"]
        )

    def lead(self, better: str, worse: str, part: str = "All", score: str = "f1") -> Estimate:
        """Estimate how much higher one method's ``f1`` or ``recall`` is, on the same sentences."""
        tallies = np.stack([self._tallies(name, part) for name in (better, worse)])

        def gap(rows: NDArray[np.intp]) -> float:
            hits, size, calls = tallies[:, rows].sum(axis=1).T
            return float(
                -np.diff(hits / np.maximum(size if score == "recall" else (size + calls) / 2, 0.5))[0]
            )

        return bootstrap(gap, range(len(self.true)), rng=self.rng, resamples=300)

    def leads(self) -> pd.DataFrame:
        """Tabulate the three leads over simpler networks that the brochure claims."""
        duels = [
            ("No graphs", "All", "recall"),
            ("No graphs", "Several triples", "f1"),
            ("Phase 1", "All", "f1"),
        ]
        rows = [(*duel, *self.lead("GraphRel", *duel)) for duel in duels]
        return pd.DataFrame(rows, columns=["over", "part", "score", "lead", "low", "high"])


def panels(table: pd.DataFrame, parts: Sequence[str] = PARTS[:3]) -> dict[str, dict[str, Estimate]]:
    """Pick each method's F1 on these parts out of :meth:`Scorer.table`."""
    return {
        part: {row.method: Estimate(row.f1, row.low, row.high) for row in rows.itertuples()}
        for part, rows in table.groupby("part", sort=False)
        if part in parts
    }


def in_words(f1: Mapping[str, Mapping[str, Estimate]]) -> str:
    """Finish a sentence whose subject is GraphRel."""
    if not f1:
        return " could not be scored, since the test sentences hold no triples."
    ours, theirs = (f1["All"][name].value for name in ("GraphRel", "Dictionary"))
    text = f" scores **{ours:.2f}** out of 1 (F1), against {theirs:.2f} for looking facts up in a dictionary."
    if "New facts" in f1:
        text += f" On facts that it has never seen, it scores **{f1['New facts']['GraphRel'].value:.2f}**."
    return text
