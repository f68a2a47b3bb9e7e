"""The paper's variants side by side, and the price of declining."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from rapidfuzz.distance import Jaro
from rapidfuzz.process import cdist

from restudy.methods.language.assistants.reader import OUT_OF_SCOPE
from restudy.methods.language.assistants.society import Offers, Society, select
from restudy.methods.language.assistants.wording import LEMMA, RAW, STEM, Language, forms, likeness
from restudy.toolkit import text
from restudy.toolkit.files import read_text
from restudy.toolkit.intervals import Estimate, paired_difference, share_interval
from restudy.toolkit.names import fold

PAPER, COSINE, LEARNED = "Shared words", "Tf-idf cosine", "Learned (SVM)"
_JARO_MATCH = 0.9


class Outcome(NamedTuple):
    """For each question: whether the best offer is right, its weight, and the number of assistants asked."""

    right: NDArray[np.bool_]
    weight: NDArray[Any]
    asked: NDArray[np.intp]


def unseen(faq: pd.DataFrame, questions: pd.DataFrame) -> pd.DataFrame:
    """Drop the questions that have the very words of a stored one."""
    groups = text.duplicate_groups([*faq["question"], *questions["question"]], similarity=1)
    return questions[~np.isin(groups[len(faq) :], groups[: len(faq)])]


def hold_out(faq: pd.DataFrame, *, rng: int) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Set a fifth of the stored questions aside, as far as their answers stay stored under other words."""
    groups = text.duplicate_groups(faq["question"], similarity=1)
    if groups.max() < 4:
        return faq, faq[:0]
    train, test = text.stratified_folds(faq["answer"], groups, rng=rng)[0]
    return faq.iloc[train], faq.iloc[test][faq["answer"].iloc[test].isin(faq["answer"].iloc[train])]


def judge(
    society: Society, questions: pd.DataFrame, offers: Offers, titles: NDArray[Any] | None = None
) -> Outcome:
    """Take the heaviest offer, the first of a tie. With ``titles``, select and weigh by them too."""
    titles = np.zeros(offers.weight.shape) if titles is None else titles
    asked = select(titles)
    best = np.where(asked, offers.weight + titles, -np.inf).round(6).argmax(axis=1)[:, None]
    entry, weight = (np.take_along_axis(part, best, 1)[:, 0] for part in offers)
    return Outcome(
        society.faq["answer"].to_numpy()[entry] == questions["answer"].to_numpy(), weight, asked.sum(axis=1)
    )


def rankers(
    societies: Mapping[str, Society], questions: pd.DataFrame, pretrained: str = "", *, by_title: bool = False
) -> dict[str, Outcome]:
    """Weigh offers by shared words and by each society's ranker. All are asked, unless ``by_title``."""
    asked, plain = list(questions["question"]), societies[COSINE]
    offers = {name: society.offers(asked) for name, society in societies.items()}
    offers = {PAPER: plain.by_overlap(asked, offers[COSINE]), **offers}
    if pretrained:
        stored, vectors = text.embed(plain.faq["question"], pretrained), text.embed(asked, pretrained)
        parts = [plain.best_entries(part @ stored.T) for part in np.array_split(vectors, 20)]
        offers["Pretrained"] = Offers(*map(np.concatenate, zip(*parts, strict=True)))
    titles = plain.title_weights(asked) if by_title else None
    return {name: judge(plain, questions, its, titles) for name, its in offers.items()}


def variants(society: Society, questions: pd.DataFrame, *, rng: int) -> pd.DataFrame:
    """Tabulate the nine variants of the paper, each with its paired ``gain`` over shared words."""
    asked = list(questions["question"])
    offers = society.by_overlap(asked, society.offers(asked))
    sides = (
        [" ".join(w for w in text.words(one) if w not in text.STOP_WORDS) for one in side]
        for side in (asked, society.faq["wording"])
    )
    outcomes = {PAPER: judge(society, questions, offers)}
    for name, weights in likeness(next(sides), next(sides), offers.entry).items():
        outcomes[name] = judge(society, questions, Offers(offers.entry, weights))
    for name, titles in {
        "Titles by Jaro": _jaro_weights(asked, society.titles),
        "Titles by stems, lemmas": society.title_weights(asked),
        "Titles by those and raw": society.title_weights(asked, (RAW, LEMMA, STEM)),
    }.items():
        outcomes[name] = judge(society, questions, offers, titles)
    base = outcomes[PAPER].right
    rows = [
        (n, o.right.mean(), o.asked.mean(), *paired_difference(o.right, base, rng=rng))
        for n, o in outcomes.items()
    ]
    return pd.DataFrame(rows, columns=["variant", "right", "asked", "gain", "low", "high"])


def _jaro_weights(questions: Sequence[str], titles: Sequence[str]) -> NDArray[np.float64]:
    used, terms = text.count_terms(map(text.plain_words, questions))
    alike = cdist(
        terms, [" ".join(text.plain_words(title)) for title in titles], scorer=Jaro.similarity
    ).round(5)
    best = np.array([alike[row].max(axis=0, initial=0) for row in np.split(used.indices, used.indptr[1:-1])])
    return np.asarray(best * (best >= _JARO_MATCH))


def declining(tuning: Outcome, test: Outcome, in_scope: NDArray[np.bool_]) -> dict[str, Estimate]:
    """Set the threshold that keeps 95% of the right answers in tuning, and score it on the test."""
    speaks = test.weight >= np.quantile(tuning.weight[tuning.right], 0.05, method="lower")
    shares = {
        "answered": speaks[in_scope],
        "right_when_answered": test.right[speaks],
        "out_of_scope_declined": ~speaks[~in_scope],
    }
    return {name: share_interval(int(hits.sum()), len(hits)) for name, hits in shares.items()}


def curves(outcomes: Mapping[str, Outcome]) -> pd.DataFrame:
    """Tabulate each ranker's accuracy against the share answered."""
    # Ties keep the order of the questions, so that order must not follow their topics.
    order = np.random.default_rng(0).permutation(len(outcomes[PAPER].right))
    return pd.concat(
        [text.coverage_curve(o.right[order], o.weight[order]).assign(ranker=n) for n, o in outcomes.items()]
    )


def marked(replies: pd.DataFrame, questions: pd.DataFrame) -> pd.Series:
    """Tell for each question with a known answer whether the reply is right. For ``oos`` it must decline."""
    wanted, given = questions["answer"].map(fold).to_numpy(), replies["answer"].map(fold)
    return ((given == wanted) | ((wanted == OUT_OF_SCOPE) & (replies["status"] == "unknown")))[wanted != ""]


def lemma_accuracy(treebank: Path, language: Language) -> Estimate:
    """Estimate the share of a CoNLL-U file's nouns, verbs and adjectives that get their true lemma."""
    rows = (line.split("\t") for line in read_text(treebank).splitlines() if line[:1].isdigit())
    pairs = [(row[1], row[2]) for row in rows if row[3] in ("NOUN", "VERB", "ADJ")]
    hits = sum([forms(word.lower(), language)[LEMMA]] == text.plain_words(lemma) for word, lemma in pairs)
    return share_interval(hits, len(pairs))
