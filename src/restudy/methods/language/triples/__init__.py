"""Extract entities and their overlapping relations from sentences in one network (GraphRel).

>>> sentences = simulate_sentences(20, rng=0)
>>> found = Dictionary().fit(sentences).predict(sentences[:1])[0]
>>> sentences[0].facts(found) == sentences[0].facts()
True
>>> len(GraphRel(epochs=1, rng=0).fit(sentences).predict(sentences))
20
"""

from restudy.methods.language.triples.dictionary import Dictionary
from restudy.methods.language.triples.extractor import GraphRel, TripleModel
from restudy.methods.language.triples.reader import read_sentences
from restudy.methods.language.triples.sentences import Sentence, Triple, triple_table
from restudy.methods.language.triples.simulate import simulate_sentences, write_example

__all__ = [
    "Dictionary",
    "GraphRel",
    "Sentence",
    "Triple",
    "TripleModel",
    "read_sentences",
    "simulate_sentences",
    "triple_table",
    "write_example",
]
