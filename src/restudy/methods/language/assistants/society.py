"""The Summoner: choose whom to ask, weigh the answers, and decline when none is good enough."""

import re
import time
from collections.abc import Callable, Mapping, Sequence
from threading import Thread
from typing import Any, Literal, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from restudy.errors import InputError
from restudy.methods.language.assistants.wording import LEMMA, STEM, Language, shared_counts, stems, word_set
from restudy.toolkit.progress import progress
from restudy.toolkit.text import STOP_WORDS, TextClassifier, TextFeatures, count_terms, words

Ranker = Literal["auto", "overlap", "cosine", "learned"]
DONT_KNOW = "I don't know."
MOST_SELECTED = 10
THRESHOLDS = {"overlap": 1.0, "cosine": 0.4, "learned": 0.3}
_SEARCH_ENGINE = re.compile(
    r"\b(?:najdi\.si|duckduckgo\.com)\b|\b(?:google|bing|yahoo)\.[a-z.]+/search", re.I
)
_AT_ONCE = 250


class Offers(NamedTuple):
    """For each question (row), every assistant's best stored ``entry`` and its ``weight``."""

    entry: NDArray[np.intp]
    weight: NDArray[np.float64]


class Reply(NamedTuple):
    """An answer with its source, and the assistants that were ``skipped``, each with the reason."""

    answer: str
    assistant: str
    link: str
    weight: float
    skipped: dict[str, str]


def select(title_weights: NDArray[Any]) -> NDArray[np.bool_]:
    """Ask the assistants whose titles match, if they are one to ten, and otherwise all."""
    named = title_weights > 0
    return np.asarray(named | ~np.isin(named.sum(axis=1, keepdims=True), range(1, MOST_SELECTED + 1)))


class Society:
    """Assistants that answer from a table of :func:`read_faq`. Links to a search engine are dropped.

    Parameters
    ----------
    ranker
        ``overlap`` counts the lemmas and stems that a question shares with an answer, as in the paper.
        ``cosine`` compares it with the stored questions and answers by tf-idf. ``learned`` is an SVM over the
        answers, which ``auto`` takes if they have three wordings each on average and number at most 500.
    threshold
        The least weight worth an answer. By default 1, 0.4 and 0.3 for those three rankers.
    """

    def __init__(
        self,
        faq: pd.DataFrame,
        *,
        language: Language = "en",
        ranker: Ranker = "auto",
        threshold: float | None = None,
    ) -> None:
        faq = faq[[not _SEARCH_ENGINE.search(link) for link in faq["link"]]]
        if faq.empty:
            raise InputError("Every answer only links to a search engine.")
        self.faq, self.language = faq.sort_values("assistant", kind="stable", ignore_index=True), language
        firsts = self.faq.drop_duplicates("assistant")
        self.names, self.titles = list(firsts["assistant"]), list(firsts["title"])
        self._spans = list(zip(firsts.index, [*firsts.index[1:], len(faq)], strict=True))
        self._questions = self.faq["question"].map(lambda one: " ".join(words(one))).factorize()[0]
        self._answers = self.faq.groupby(["assistant", "answer"], sort=False).ngroup().to_numpy()
        if ranker == "auto":
            ranker = "learned" if 2 <= self._answers.max() + 1 <= min(500, len(faq) / 3) else "cosine"
        self.ranker, self.threshold = ranker, THRESHOLDS[ranker] if threshold is None else threshold
        if ranker == "learned":
            self._model = TextClassifier().fit(self.faq["question"], self._answers).model_
        else:
            fields = (
                ["question"] if self.faq["wording"].equals(self.faq["question"]) else ["question", "answer"]
            )
            self._indexes = [
                TextFeatures.fit(stems(one, language) for one in self.faq[field]) for field in fields
            ]

    def best_entries(self, scores: NDArray[Any]) -> Offers:
        """Let each assistant offer its best entry, given each question's score for every entry."""
        scores = scores.round(6)
        entry = np.column_stack([start + scores[:, start:end].argmax(axis=1) for start, end in self._spans])
        return Offers(entry, np.take_along_axis(scores, entry, 1))

    def offers(self, questions: Sequence[str]) -> Offers:
        """Put the questions to every assistant, and weigh what each offers."""
        starts = range(0, len(questions), _AT_ONCE)
        scores = self._learned(questions) if self.ranker == "learned" else self._cosines(questions)
        parts = [
            self.best_entries(scores(slice(at, at + _AT_ONCE))) for at in progress(starts, total=len(starts))
        ]
        offers = Offers(*map(np.concatenate, zip(*parts, strict=True)))
        return self.by_overlap(questions, offers) if self.ranker == "overlap" else offers

    def _learned(self, questions: Sequence[str]) -> Callable[[slice], NDArray[Any]]:
        rows = self._model.features.transform(questions)
        scores = (
            (rows @ self._model.weights + self._model.intercepts + 1)
            / 2
            * (np.diff(rows.indptr) > 0)[:, None]
        )
        return lambda part: scores[part][:, self._answers]

    def _cosines(self, questions: Sequence[str]) -> Callable[[slice], NDArray[Any]]:
        found = [words(stems(question, self.language)) for question in questions]
        titles = set(words(stems(" ".join(self.titles), self.language)))
        familiar = titles.union(STOP_WORDS, *(features.names for features, _ in self._indexes))
        (features, stored), *answers = self._indexes
        # A word that no assistant knows must count against a match, so it weighs like the rarest.
        strange = np.array([len(set(its) - familiar) for its in found]) * features.idf.max() ** 2
        known = count_terms(map(set, found), features.names)[0] @ features.idf**2 + 1
        pairs = [(features.transform(map(" ".join, found)), stored.T.tocsr())]
        # An assistant's answers all tend to hold its title, which so says nothing of the subject.
        subjects = [" ".join(w for w in its if w not in titles and w not in STOP_WORDS) for its in found]
        pairs += [(features.transform(subjects), stored.T.tocsr()) for features, stored in answers]

        def scores(part: slice) -> NDArray[Any]:
            best, *others = ((rows[part] @ stored).toarray() for rows, stored in pairs)
            for other in others:
                best += (1 - best) * other
            return np.asarray(best * np.sqrt(known / (known + strange))[part, None])

        return scores

    def by_overlap(self, questions: Sequence[str], offers: Offers) -> Offers:
        """Weigh the offers anew, by the lemmas and stems that they share with the question."""
        asked, offered = (
            [word_set(one, self.language, (LEMMA, STEM)) for one in side]
            for side in (questions, self.faq["wording"])
        )
        return Offers(offers.entry, shared_counts(asked, offered, offers.entry)[0])

    def title_weights(self, questions: Sequence[str], kinds: Sequence[int] = (LEMMA, STEM)) -> NDArray[Any]:
        """Count the forms that each question shares with each title, for each word of the title."""
        titles, terms = count_terms(word_set(title, self.language, kinds) for title in self.titles)
        asked, _ = count_terms((word_set(question, self.language, kinds) for question in questions), terms)
        return np.asarray((asked @ titles.T).toarray() / [max(len(words(title)), 1) for title in self.titles])

    def answer(self, questions: Sequence[str]) -> pd.DataFrame:
        """Tabulate each question's ``answer``, ``assistant``, ``link``, ``weight`` and number ``asked``.

        Assistants that the question names are asked first, and the rest only if those do not know. Where
        several answer the same stored question differently, the ``status`` is ``which``, and the answer asks
        back.
        """
        offers, titles = self.offers(questions), self.title_weights(questions)
        sure, asked = offers.weight >= self.threshold, select(titles)
        asked |= ~(asked & sure).any(axis=1, keepdims=True)
        # A title only settles near ties between likenesses, where the paper adds it to a count in full.
        totals = np.where(
            asked & sure, offers.weight + titles * (1 if self.ranker == "overlap" else 0.05), -np.inf
        )
        rows: list[tuple[Any, ...]] = []
        columns = self.faq[["answer", "assistant", "link"]].to_numpy()
        for entries, weights, total, named in zip(offers.entry, offers.weight, totals, titles, strict=True):
            best = total.argmax()
            alike = self._questions[entries] == self._questions[entries[best]]
            tied = entries[alike & np.isfinite(total) & (named == named[best])]
            if not np.isfinite(total.max()):
                rows.append(("unknown", DONT_KNOW, "", "", weights.max()))
            elif len(set(columns[tied, 0])) > 1:
                names = ", ".join(columns[tied[:5], 1]) + " or another" * (len(tied) > 5)
                rows.append(("which", f"Which do you mean: {names}?", "", "", weights.max()))
            else:
                rows.append(("answered", *columns[entries[best]], weights[best]))
        table = pd.DataFrame(rows, columns=["status", "answer", "assistant", "link", "weight"])
        table.insert(0, "question", list(questions))
        return table.assign(asked=asked.sum(axis=1))

    def ask(
        self,
        question: str,
        others: Mapping[str, Callable[[str], str | None]] | None = None,
        *,
        patience: float = 10,
    ) -> Reply:
        """Answer one question. ``others`` are functions by title, asked in threads for ``patience`` seconds.

        A function returns None if it does not know. Its answer must share a word with the question, and wins
        if the question names it or the tables have no answer.
        """
        own, wanted = self.answer([question]).iloc[0], set(word_set(question, self.language, (LEMMA, STEM)))

        def overlap(text: str) -> int:
            return len(wanted.intersection(word_set(text, self.language, (LEMMA, STEM))))

        others = others or {}
        named = {title: other for title, other in others.items() if overlap(title)}
        said, skipped = ask_all(
            named or (others if own["status"] == "unknown" and wanted else {}), question, patience
        )
        weights = {
            t: overlap(t) + overlap(one)
            for t, one in said.items()
            if overlap(one) and not _SEARCH_ENGINE.search(one)
        }
        if weights:
            title = max(weights, key=weights.__getitem__)
            return Reply(said[title], title, "", weights[title], skipped)
        return Reply(own["answer"], own["assistant"], own["link"], float(own["weight"]), skipped)


def ask_all(
    others: Mapping[str, Callable[[str], str | None]], question: str, patience: float
) -> tuple[dict[str, str], dict[str, str]]:
    """Return the answers that come in time, and why each slow or crashing assistant was skipped."""
    said: dict[str, str | None] = {}
    crashed: dict[str, str] = {}

    def put(title: str) -> None:
        try:
            said[title] = others[title](question)
        except Exception as error:  # another's code may raise anything
            crashed[title] = f"crashed ({type(error).__name__})"

    # Unlike a pool's workers, daemon threads that hang do not keep the program from ending.
    threads = [Thread(target=put, args=[title], daemon=True) for title in others]
    deadline = time.monotonic() + patience
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join(max(0, deadline - time.monotonic()))
    in_time = dict(said)
    answers = {title: str(in_time[title]) for title in others if in_time.get(title)}
    return answers, {title: crashed.get(title, "too slow") for title in others if title not in in_time}
