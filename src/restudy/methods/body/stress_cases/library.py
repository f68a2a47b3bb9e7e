"""The case library: it answers new cases, retains corrected ones, and is saved as plain JSON."""

from collections.abc import Collection, Mapping
from math import isclose
from pathlib import Path
from typing import Any, Literal, NamedTuple, Self

import numpy as np
import pandas as pd
from pydantic import BaseModel, FiniteFloat, PositiveFloat, PositiveInt, model_validator

from restudy.errors import InputError
from restudy.methods.body.stress_cases.body import usual_states
from restudy.methods.body.stress_cases.cases import Cases, count_in_words, label_column, read_case_table
from restudy.methods.body.stress_cases.describe import Recipe, cut_cases
from restudy.methods.body.stress_cases.methods import Method, features_for, reasoner_for
from restudy.methods.body.stress_cases.reader import IGNORED, Source, tidy
from restudy.methods.body.stress_cases.reasoner import CaseReasoner
from restudy.toolkit.names import fold
from restudy.toolkit.saved import SavedModel
from restudy.toolkit.signals import person_key, read_recordings
from restudy.toolkit.tables import Column

ANSWER, SHARE = "suggested_label", "vote_share"


class Consultation(NamedTuple):
    """The library's answers, and the reasons for them.

    Attributes
    ----------
    answers
        A row for each case: the suggested label, empty where no stored case is at all alike, its share of
        the vote, each signal's own vote, and the features. Fill in ``label`` to confirm or correct it.
    similar
        A row for each case and each stored case retrieved for it, with every feature's ``similarity``
        and its ``contribution`` to their overall similarity.
    """

    answers: pd.DataFrame
    similar: pd.DataFrame

    def in_words(self) -> str:
        """Count the cases that got each answer."""
        return count_in_words(self.answers[ANSWER].replace("", "like no stored case"))

    def overview(self) -> pd.DataFrame:
        """Tabulate each answer beside the most similar stored case."""
        best = self.similar[self.similar["rank"] == 1].reset_index(drop=True)
        nearest = (best["stored_case"] + " (" + best["label"] + ")").where(best["similarity"] > 0)
        table = self.answers[["case", ANSWER, SHARE]].set_axis(["Case", "Answer", "Share of vote"], axis=1)
        return table.assign(**{"Most similar case": nearest, "Similarity": best["similarity"]})


class StoredCase(BaseModel):
    """One case of a library. It is ``reviewed`` if it came in as a confirmed or corrected answer."""

    case: str
    person: str
    label: str
    values: list[FiniteFloat | str | None]
    reviewed: bool = False

    def is_same(self, other: Self | None) -> bool:
        """Whether a case of this name has these values too, but for a spreadsheet's rounding."""
        return other is not None and all(
            isclose(a, b, rel_tol=1e-4, abs_tol=1e-8)
            if isinstance(a, float) and isinstance(b, float)
            else a == b
            for a, b in zip(self.values, other.values, strict=True)
        )


class CaseLibrary(SavedModel):
    """Solved cases, with all that is needed to make new ones alike and compare them.

    Attributes
    ----------
    method
        ``scores`` and ``votes`` fuse the signals' decisions, and ``entropy`` fuses their data. ``features``
        compares all features at once, and ``blend`` averages that with a logistic regression.
    neighbours, width, weights
        As for :class:`CaseReasoner`.
    per_person
        Whether features are standardised within each person, which needs several cases from each.
    """

    kind: Literal["stress-cases"] = "stress-cases"
    method: Method = "blend"
    neighbours: PositiveInt = 9
    width: PositiveFloat = 2.0
    weights: Literal["learnt", "equal"] | dict[str, float] = "learnt"
    per_person: bool = False
    recipe: Recipe | None = None
    features: dict[str, Literal["number", "category"]]
    cases: list[StoredCase]

    @model_validator(mode="after")
    def _cases_fit_the_features(self) -> Self:
        types = [float if kind == "number" else str for kind in self.features.values()]
        for case in self.cases:
            if not all(v is None or isinstance(v, t) for v, t in zip(case.values, types, strict=True)):
                raise ValueError(f"the case {case.case!r} does not fit the features")
        return self

    @classmethod
    def build(
        cls, source: Source, *, method: Method = "blend", per_person: bool = False, **rest: Any
    ) -> Self:
        """Make a library of labelled cases. Any other field, such as ``neighbours``, may be given too."""
        cases = source.cases.per_person() if per_person else source.cases
        names = features_for(method, cases.features)
        kinds = {name: "number" if cases.features[name].dtype.kind in "fiu" else "category" for name in names}
        rest |= {"method": method, "per_person": per_person, "recipe": source.recipe, "features": kinds}
        library = cls(cases=_to_store(cases, kinds, reviewed=False), **rest)
        library.reasoner()  # refuses now what it could not reason with later
        return library

    @property
    def classes(self) -> list[str]:
        """The labels that its cases have."""
        return sorted({case.label for case in self.cases})

    def reasoner(self) -> CaseReasoner:
        """Return a reasoner fitted on the stored cases."""
        reasoner = reasoner_for(
            self.method, neighbours=self.neighbours, width=self.width, weights=self.weights
        )
        table = pd.DataFrame([case.values for case in self.cases], columns=list(self.features))
        types = {name: float if kind == "number" else object for name, kind in self.features.items()}
        return reasoner.fit(table.astype(types), [case.label for case in self.cases])

    def read_new(
        self,
        path: str | Path,
        *,
        rate: float | None = None,
        label: str = "",
        ignore: Collection[str] = IGNORED,
    ) -> Cases:
        """Read files to classify, as the stored cases were read. Recordings are cut from end to end."""
        if self.recipe is None:
            cases = self._read_table(path, label)
        else:
            recordings = read_recordings(path, rate=rate, label=label_column(label))
            cases = cut_cases(tidy(recordings, ignore, self.classes), self.recipe, timeline=True)
        return cases.per_person() if self.per_person else cases

    def read_corrections(self, path: str | Path) -> Cases:
        """Read a table of answers, and keep the rows whose ``label`` has been filled in."""
        cases = self._read_table(path, "")
        if not (cases.labels != "").any():
            raise InputError(f"{Path(path).name} has nothing in a column 'label'. Fill in the right answers.")
        return cases.take(cases.labels != "")

    def consult(self, cases: Cases) -> Consultation:
        """Retrieve and reuse: answer each case from the most similar stored ones.

        A case that has itself been reviewed and retained gets the reviewer's answer, not a vote.
        """
        reasoner, queries = self.reasoner(), cases.features.reindex(columns=list(self.features))
        scores = reasoner.class_scores(queries)
        answers = cases.about.assign(**{ANSWER: _winners(scores, reasoner), SHARE: scores.max(axis=1)})
        reviewed = {case.case: case for case in self.cases if case.reviewed}
        for row, case in enumerate(_to_store(cases, self.features, reviewed=False) if reviewed else []):
            if case.is_same(reviewed.get(case.case)):
                answers.loc[row, [ANSWER, SHARE]] = reviewed[case.case].label, np.nan
        found = reasoner.retrieve(queries)
        answers["best_similarity"] = found.similarities[:, 0]
        answers["label"] = answers.pop("label")
        if any(":" in name for name in self.features):
            for signal, own in reasoner.signal_scores(queries).items():
                answers[f"vote of {signal}"] = _winners(own, reasoner)
        stored = [self.cases[row] for row in found.cases.ravel()]
        similar = {
            "case": np.repeat(cases.about["case"].to_numpy(), found.cases.shape[1]),
            "rank": np.tile(np.arange(found.cases.shape[1]) + 1, len(cases)),
            "stored_case": [case.case for case in stored],
            "label": [case.label for case in stored],
            "similarity": found.similarities.ravel(),
        }
        for title, parts in zip(
            ("similarity", "contribution"), reasoner.explain(queries, found.cases), strict=True
        ):
            similar |= {f"{title} of {name}": parts[..., i].ravel() for i, name in enumerate(self.features)}
        return Consultation(pd.concat([answers, queries], axis=1), pd.DataFrame(similar))

    def retain(self, cases: Cases) -> Self:
        """Return the library with these reviewed cases in it. One that it already holds is replaced."""
        classes = self.classes
        for name, label in zip(cases.about["case"], cases.labels.tolist(), strict=True):
            if label not in classes:
                raise InputError(f"The case {name!r} is labelled {label!r}. Use one of {classes}.")
        new = _to_store(cases, self.features, reviewed=True)
        by_name = {case.case: case for case in new}
        kept = [case for case in self.cases if not case.is_same(by_name.get(case.case))]
        return self.model_copy(update={"cases": kept + new})

    def is_unseen(self, cases: Cases) -> np.ndarray:
        """Mark the cases that can fairly be scored: labelled, not stored, and from no stored person."""
        people = {person_key(case.person) for case in self.cases if case.person}
        stored, classes = {case.case: case for case in self.cases}, self.classes
        return np.array(
            [
                case.label in classes
                and person_key(case.person) not in people
                and not case.is_same(stored.get(case.case))
                for case in _to_store(cases, self.features, reviewed=False)
            ]
        )

    def _read_table(self, path: str | Path, label: str) -> Cases:
        columns = [Column(name, kind, required=False, blank=True) for name, kind in self.features.items()]
        cases = read_case_table(path, label=label_column(label), features=columns)
        for place, (name, kind) in enumerate(self.features.items()):
            if name not in cases.features:
                raise InputError(f"{Path(path).name} lacks the column {name!r}. Add it, empty if unknown.")
            if kind == "category":
                spelling = {fold(v): v for case in self.cases if isinstance(v := case.values[place], str)}
                cases.features[name] = [
                    spelling.get(fold(cell), cell) if isinstance(cell, str) else None
                    for cell in cases.features[name]
                ]
            elif cases.features[name].dtype.kind != "f":
                raise InputError(f"{Path(path).name} has text in the column {name!r}, which takes numbers.")
        return cases.relabelled(usual_states(cases.labels.tolist(), self.classes))


def _to_store(cases: Cases, features: Mapping[str, str], *, reviewed: bool) -> list[StoredCase]:
    table = cases.features.reindex(columns=list(features))
    types = [float if kind == "number" else str for kind in features.values()]
    return [
        StoredCase(
            case=about.case,
            person=about.person,
            label=about.label,
            values=[None if pd.isna(value) else kind(value) for kind, value in zip(types, row, strict=True)],
            reviewed=reviewed,
        )
        for about, row in zip(cases.about.itertuples(), table.to_numpy(dtype=object), strict=True)
    ]


def _winners(scores: np.ndarray, reasoner: CaseReasoner) -> np.ndarray:
    return np.where(scores.any(axis=1), reasoner.classes_[scores.argmax(axis=1)], "")
