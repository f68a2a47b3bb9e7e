"""Sentences and their triples, and the one tag a word that stands for their entities."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

import pandas as pd

from restudy.toolkit.names import fold

MAX_WORDS = 150
OUTSIDE, BEGIN, INSIDE, END, SINGLE = range(5)
#: The first word and the one after the last, or the same for characters.
Span = tuple[int, int]
Fact = tuple[str, str, str]
_TOKEN = re.compile(r"(?:[^\W\u3041-\u9fff]|[\u0300-\u036f])+|\S")


class Triple(NamedTuple):
    """A relation from one span of words to another, and how sure of it the extractor is."""

    subject: Span
    relation: str
    object: Span
    score: float = 1.0


@dataclass(frozen=True)
class Sentence:
    """A text, the ``places`` of its words in it, and its ``triples``, which are None if it is unlabelled.

    ``heads`` may give each word's parent in a parse, counted from 1, with 0 for the root.
    """

    text: str
    places: tuple[Span, ...]
    triples: tuple[Triple, ...] | None = None
    heads: tuple[int, ...] = ()

    @classmethod
    def of(cls, text: str) -> Self:
        """Cut a text into words and marks, keeping their case. A Chinese character is a word."""
        return cls(text, tuple(found.span() for found in _TOKEN.finditer(text)))

    @cached_property
    def words(self) -> tuple[str, ...]:
        """The words as written."""
        return tuple(self.text[start:end] for start, end in self.places)

    def characters(self, span: Span) -> Span:
        """Return where a span of words lies in the text."""
        return self.places[span[0]][0], self.places[span[1] - 1][1]

    def name(self, span: Span) -> str:
        """Return the text of a span of words."""
        return self.text[slice(*self.characters(span))]

    def find(self, name: str) -> list[Span]:
        """List the spans that spell a name, whatever its case and spacing."""
        wanted, found = "".join(fold(name).split()), []
        folded = list(map(fold, self.words))
        for start in range(len(folded)):
            spelt, end = "", start
            while end < len(folded) and wanted.startswith(spelt + folded[end]):
                spelt, end = spelt + folded[end], end + 1
            found += [(start, end)] * (spelt == wanted != "")
        return found

    def facts(self, triples: Iterable[Triple] | None = None) -> set[Fact]:
        """Return these triples, or its own, by name and not by place."""
        chosen = (self.triples or ()) if triples is None else triples
        return {(self.name(one.subject), one.relation, self.name(one.object)) for one in chosen}

    def pieces(self) -> list[tuple[int, Self]]:
        """Cut a long text at its full stops. Return each piece after the number of its first word."""
        if len(self.places) <= MAX_WORDS:
            return [(0, self)] if self.places else []
        starts = [0]
        for at, word in enumerate(self.words[:-1], 1):
            if at - starts[-1] == MAX_WORDS or (
                word in ".!?。！？" and len(self.words[at - 2]) + (word > "~") > 1
            ):
                starts.append(at)
        ends = [*starts[1:], len(self.places)]
        return [
            (a, replace(self, places=self.places[a:b], heads=())) for a, b in zip(starts, ends, strict=True)
        ]


def tags_of(sentence: Sentence) -> tuple[list[int], dict[tuple[int, int], str]]:
    """Tag the words, and key the relations by their entities' last words.

    Of overlapping entities the longest is kept, and of two relations between one pair the first.
    """
    tags, kept = [OUTSIDE] * len(sentence.places), set()
    spans = {span for triple in sentence.triples or () for span in (triple.subject, triple.object)}
    for start, end in sorted(spans, key=lambda span: (span[0] - span[1], span)):
        if not any(tags[start:end]):
            tags[start:end] = [SINGLE] if end - start == 1 else [BEGIN, *[INSIDE] * (end - start - 2), END]
            kept.add((start, end))
    triples = [one for one in sentence.triples or () if {one.subject, one.object} <= kept]
    return tags, {(one.subject[1] - 1, one.object[1] - 1): one.relation for one in reversed(triples)}


def spans_of(tags: Sequence[int]) -> dict[int, Span]:
    """Read entities off tags, keyed by their last word.

    >>> spans_of([BEGIN, END, OUTSIDE, SINGLE])
    {1: (0, 2), 3: (3, 4)}
    """
    spans, start = {}, 0
    for at, tag in enumerate(tags):
        start = at if tag in (BEGIN, SINGLE) else start
        if tag in (END, SINGLE):
            spans[at] = (start, at + 1)
        start = start if tag in (BEGIN, INSIDE) else at + 1
    return spans


def triple_table(sentences: Sequence[Sentence], found: Sequence[Sequence[Triple]]) -> pd.DataFrame:
    """Tabulate triples, with the number of their text and their places in it, in characters."""
    rows = [
        (
            number,
            text.name(subject),
            relation,
            text.name(target),
            round(score, 3),
            *text.characters(subject),
            *text.characters(target),
        )
        for number, (text, triples) in enumerate(zip(sentences, found, strict=True), 1)
        for subject, relation, target, score in triples
    ]
    places = ["subject_start", "subject_end", "object_start", "object_end"]
    return pd.DataFrame(rows, columns=["text", "subject", "relation", "object", "score", *places])
