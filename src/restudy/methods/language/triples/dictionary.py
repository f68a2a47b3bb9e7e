"""The baseline that understands nothing: it repeats facts that it has seen."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Self

from restudy.methods.language.triples.sentences import Sentence, Span, Triple

Name = tuple[str, ...]


class Dictionary:
    """Whenever both names of a training pair occur in a sentence, emit that pair's commonest relation."""

    def fit(self, sentences: Sequence[Sentence]) -> Self:
        """Remember the pairs of names."""
        seen: dict[tuple[Name, Name], Counter[str]] = defaultdict(Counter)
        for sentence in sentences:
            for subject, relation, target, _ in sentence.triples or ():
                seen[sentence.words[slice(*subject)], sentence.words[slice(*target)]][relation] += 1
        self.relations_ = {pair: counts.most_common(1)[0][0] for pair, counts in seen.items()}
        return self

    def predict(self, sentences: Sequence[Sentence]) -> list[list[Triple]]:
        """Return each sentence's triples."""
        names = {name for pair in self.relations_ for name in pair}
        longest, found = max(map(len, names), default=0), []
        for sentence in sentences:
            words = sentence.words
            spans = (
                (a, b) for a in range(len(words)) for b in range(a + 1, min(a + longest, len(words)) + 1)
            )
            met: dict[Name, Span] = {words[a:b]: (a, b) for a, b in spans if words[a:b] in names}
            pairs = ((a, b) for a in met for b in met if (a, b) in self.relations_)
            found.append([Triple(met[a], self.relations_[a, b], met[b]) for a, b in pairs])
        return found
