"""Train the network on labelled sentences, and turn its scores into triples."""

import zlib
from collections import Counter
from collections.abc import Sequence
from typing import Annotated, Any, Literal, Self

import numpy as np
import torch
from numpy.typing import NDArray
from pydantic import Field
from sklearn.base import BaseEstimator

from restudy.errors import InputError
from restudy.methods.language.triples.network import ENDINGS, SHAPES, UNKNOWN, Network
from restudy.methods.language.triples.sentences import Sentence, Triple, spans_of, tags_of
from restudy.toolkit.networks import load_weights, train_network, weights_of
from restudy.toolkit.progress import progress
from restudy.toolkit.saved import Array, SavedModel
from restudy.toolkit.text import duplicate_groups, stratified_folds

MAX_NODES, MAX_RELATIONS = 40, 2000
Variant = Literal["full", "first-phase", "sequence"]


class TripleModel(SavedModel):
    """A trained extractor."""

    kind: Literal["triple-extractor"] = "triple-extractor"
    variant: Variant
    words: list[str]
    relations: Annotated[list[str], Field(min_length=1, max_length=MAX_RELATIONS)]
    nodes: Annotated[int, Field(ge=1, le=MAX_NODES)]
    threshold: float = 0.0
    weights: dict[str, Array] = Field(default_factory=dict)

    def build(self) -> Any:
        """Make a network of the right shape."""
        return Network(len(self.words) + 2, len(self.relations), self.nodes, self.variant)

    def encode(self, sentences: Sequence[Sentence]) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
        """Number each word, its shape and its ending, and give each word's head."""
        known, size = {word: at for at, word in enumerate(self.words, 2)}, len(self.words) + 2
        codes = {}
        for word in {word for sentence in sentences for word in sentence.words}:
            shape = (
                word[0].isupper()
                + 2 * any(map(str.isdigit, word))
                + 4 * (word.isupper() or not word[0].isalnum())
            )
            ending = zlib.crc32(word[-3:].lower().encode()) % ENDINGS
            codes[word] = known.get(word.lower(), UNKNOWN), size + shape, size + SHAPES + ending
        words = np.zeros((len(sentences), max((len(s.places) for s in sentences), default=1), 3), np.int32)
        heads = np.zeros(words.shape[:2], np.int32)
        for row, sentence in enumerate(sentences):
            words[row, : len(sentence.words)] = [codes[word] for word in sentence.words]
            heads[row, : len(sentence.heads)] = sentence.heads
        return words, heads

    def predict(self, sentences: Sequence[Sentence]) -> list[list[Triple]]:
        """Return each text's triples. One of over 150 words is read a sentence at a time."""
        network: Any = load_weights(self.build(), self.weights)
        pieces = [(row, *piece) for row, sentence in enumerate(sentences) for piece in sentence.pieces()]
        pieces.sort(key=lambda piece: len(piece[2].places))
        words, heads = map(torch.as_tensor, self.encode([piece[2] for piece in pieces]))
        found: list[list[Triple]] = [[] for _ in sentences]
        for at in progress(range(0, len(pieces), 64), label="Extracting", unit="batch"):
            batch = pieces[at : at + 64]
            part = slice(at, at + 64), slice(len(batch[-1][2].places))
            with torch.no_grad():
                readings, chosen, _ = network.read(words[part], heads[part])
            scores, best = (x.numpy() for x in readings[-1].relations.softmax(dim=-1)[..., 1:].max(dim=-1))
            tags = readings[-1].tags.argmax(dim=-1).tolist()
            for n, (row, first, piece) in enumerate(batch):
                spans = spans_of(tags[n][: len(piece.places)])
                ends = enumerate(chosen[n].tolist())
                nodes = {i: (first + spans[end][0], first + end + 1) for i, end in ends if end in spans}
                found[row] += [
                    Triple(nodes[i], self.relations[best[n, i, j]], nodes[j], float(scores[n, i, j]))
                    for i in nodes
                    for j in nodes
                    if i != j and scores[n, i, j] > self.threshold
                ]
        return [sorted(triples) for triples in found]


def hold_out(sentences: Sequence[Sentence], folds: int, *, rng: int) -> tuple[list[Sentence], list[Sentence]]:
    """Split off one of so many folds. Near copies of a sentence stay on one side."""
    if len(sentences) < folds:
        raise InputError("There are too few labelled sentences. Give each some triples, or give a model.")
    groups = duplicate_groups([sentence.text for sentence in sentences], similarity=0.9)
    train, test = stratified_folds(np.zeros(len(groups)), groups, folds=folds, rng=rng)[0]
    return [sentences[row] for row in train], [sentences[row] for row in test]


class GraphRel(BaseEstimator):
    """Learn to extract triples. After ``fit``, ``model_`` is a :class:`TripleModel` that can be saved.

    Parameters
    ----------
    variant
        ``full``; ``first-phase``, which lacks the relation graphs; or ``sequence``, with no graph at all.
    epochs
        Passes over nine tenths of the sentences. The other tenth chooses the threshold.
    device
        Where to train: ``cpu``, or a torch device such as ``cuda``.
    """

    def __init__(self, variant: Variant = "full", epochs: int = 30, device: str = "cpu", *, rng: int) -> None:
        self.variant, self.epochs, self.device, self.rng = variant, epochs, device, rng

    def fit(self, sentences: Sequence[Sentence]) -> Self:
        """Learn from the labelled sentences."""
        labelled = [sentence for sentence in sentences if sentence.triples is not None and sentence.places]
        relations = sorted({triple.relation for one in labelled for triple in one.triples or ()})
        if len(labelled) < 10 or not 0 < len(relations) <= MAX_RELATIONS:
            raise InputError(
                f"Training needs at least 10 labelled sentences, and 1 to {MAX_RELATIONS:,} relations."
            )
        train, validation = hold_out(labelled, 10, rng=self.rng)
        counts = Counter(word.lower() for sentence in train for word in sentence.words)
        tagged = list(map(tags_of, train))
        model = TripleModel(
            variant=self.variant,
            words=sorted(word for word, count in counts.items() if count > 1),
            relations=relations,
            nodes=min(max(len(spans_of(tags)) for tags, _ in tagged) + 1, MAX_NODES),
        )
        words, heads = model.encode(train)
        tags = np.zeros_like(heads)
        links = np.zeros((len(train), max(len(pairs) for _, pairs in tagged) + 1, 3), np.int32)
        for row, (marks, pairs) in enumerate(tagged):
            tags[row, : len(marks)] = marks
            for place, (pair, relation) in enumerate(pairs.items()):
                links[row, place] = *pair, relations.index(relation) + 1
        trained = train_network(
            model.build,
            (words, heads, tags, links),
            np.zeros(len(train)),
            loss=lambda losses, _: losses.mean(),
            epochs=self.epochs,
            batch_size=min(32, max(8, len(train) // 30)),
            learning_rate=0.01,
            weight_decay=0.05,
            one_cycle=True,
            device=self.device,
            rng=self.rng,
        )
        model.weights = weights_of(trained.network)
        model.threshold = _best_threshold(validation, model.predict(validation))
        self.model_ = model
        return self

    def predict(self, sentences: Sequence[Sentence]) -> list[list[Triple]]:
        """Return each sentence's triples."""
        return self.model_.predict(sentences)


def _best_threshold(sentences: Sequence[Sentence], found: Sequence[Sequence[Triple]]) -> float:
    def f1(threshold: float) -> float:
        pairs = zip(sentences, found, strict=True)
        facts = [(s.facts(), s.facts(one for one in said if one.score > threshold)) for s, said in pairs]
        return sum(len(a & b) for a, b in facts) / max(sum(len(a) + len(b) for a, b in facts), 1)

    return max((0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8, 0.1), key=f1)
