"""Indexing and searching simulated abstracts beside bm25s, with its numba backend."""

from collections.abc import Iterator

import bm25s
import numpy as np

from benchmarks.timing import Comparison, compare
from restudy.toolkit.text import SearchIndex

WORDS = np.array([f"w{number}" for number in range(50_000)], dtype=object)


def draw(count: int, length: int, rng: np.random.Generator) -> list[str]:
    """Draw words by Zipf's law, less the thirty commonest, which a search would drop as stop words."""
    ranks = (30 * (len(WORDS) / 30) ** rng.random((count, length))).astype(int)
    return [" ".join(row[: rng.integers(length // 2, length + 1)]) for row in WORDS[ranks]]


def race(size: int) -> Iterator[Comparison]:
    rng, built = np.random.default_rng(0), {}
    texts, queries = draw(size, 120, rng), draw(1000, 8, rng)
    queries = [" ".join(dict.fromkeys(query.split())) for query in queries]

    def index_ours() -> None:
        built["ours"] = SearchIndex(texts)

    def index_theirs() -> None:
        built["theirs"] = bm25s.BM25(backend="numba")
        built["theirs"].index(bm25s.tokenize(texts, stopwords=None, show_progress=False), show_progress=False)

    def ours() -> list[np.ndarray]:
        return [hits.scores for hits in built["ours"].search_each(queries, 10)]

    def theirs() -> np.ndarray:
        asked = bm25s.tokenize(queries, stopwords=None, return_ids=False, show_progress=False)
        return built["theirs"].retrieve(asked, k=10, show_progress=False, n_threads=1).scores

    label = f"{size:,} abstracts"
    yield compare(
        "Index for search",
        label,
        "bm25s",
        ours=index_ours,
        theirs=index_theirs,
        repeats=1,
        warm_up=size < 10_000,
    )
    yield compare("Answer 1,000 queries", label, "bm25s", ours=ours, theirs=theirs)
    for mine, other in zip(ours(), theirs(), strict=True):
        assert np.allclose(mine, other[: len(mine)], rtol=1e-4) and not other[len(mine) :].any()


def comparisons() -> Iterator[Comparison]:
    yield from race(2000)
    yield from race(100_000)
