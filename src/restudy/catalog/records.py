"""``record.json``: what one run found. The book's recorded results are the same, without provenance."""

import json
import math
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict, JsonValue, ValidationError

from restudy.catalog.papers import Evidence
from restudy.errors import InputError

Outcome = Literal["agrees", "differs", "inconclusive", "not comparable", "not tested"]
OUTCOMES: tuple[Outcome, ...] = ("agrees", "differs", "inconclusive", "not comparable", "not tested")
RECORD_FILE = "record.json"
DEFAULT_TOLERANCE = 1e-6

# The line that `Study.finish` prints when nothing has moved, and that validation looks for.
MATCHES_RECORDED = "Every result matches the recorded run."


class _Strict(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False)


class Headline(_Strict):
    name: str
    value: float
    baseline: float
    baseline_name: str
    better: Literal["higher", "lower"]
    method: str

    @property
    def label(self) -> str:
        return f"{self.title} ({self.better} is better)"

    @property
    def title(self) -> str:
        return self.name[:1].upper() + self.name[1:]


class Verdict(_Strict):
    id: str
    paper: JsonValue
    measured: JsonValue
    outcome: Outcome
    evidence: Evidence
    interval: tuple[float, float] | None = None
    note: str = ""


class Record(_Strict):
    format: Literal[1] = 1
    chapter: str
    parameters: dict[str, JsonValue]
    evidence: Evidence
    headline: Headline | None = None
    #: The run's finding, in a sentence or two.
    answer: str = ""
    results: dict[str, float] = {}
    intervals: dict[str, tuple[float, float]] = {}
    claims: list[Verdict] = []
    #: The table behind the main figure: data set, then method, then value and interval.
    scores: dict[str, dict[str, tuple[float, float | None, float | None]]] = {}
    #: Small tables of results, by column, from which an offline page draws its figures of real data.
    tables: dict[str, dict[str, list[str | int | float | None]]] = {}
    #: How far a result or a claim's measurement may move, where that is not the default.
    tolerances: dict[str, float] = {}
    provenance: dict[str, Any] = {}

    @classmethod
    def read(cls, path: Path) -> Self:
        """Read a record from its file, or from the run folder that holds it."""
        file = path / RECORD_FILE if path.is_dir() else path
        try:
            return cls.model_validate_json(file.read_bytes())
        except (OSError, ValidationError):
            raise InputError(f"{path} is not a run folder: it has no readable {RECORD_FILE}.") from None

    def to_json(self, *, provenance: bool = True) -> str:
        content = self.model_dump(mode="json", exclude=None if provenance else {"provenance"})
        return json.dumps(content, indent=1, ensure_ascii=False, allow_nan=False) + "\n"

    def scores_in_words(self) -> str:
        """Read the main figure aloud, for its alt text."""
        assert self.headline is not None
        panels = [
            (f"{panel}: " if panel else "")
            + ", ".join(f"{name} {score[0]:.3g}" for name, score in row.items())
            for panel, row in self.scores.items()
        ]
        return f"{self.headline.name} by method, {self.headline.better} being better. {'. '.join(panels)}."

    def moved_from(self, recorded: "Record") -> dict[str, tuple[Any, Any]]:
        """Return the old and new value of all that differs from a recorded run beyond its tolerance."""
        old, new = recorded.facts(), self.facts()
        moved = {}
        for kind, name in dict.fromkeys([*old, *new]):
            before, after = old.get((kind, name)), new.get((kind, name))
            if not _close(before, after, recorded.tolerances.get(name, 0)):
                moved[f"{kind} {name}"] = (before, after)
        return moved

    def facts(self) -> dict[tuple[str, str], Any]:
        """List what validation compares, by kind and by the name that carries its tolerance."""
        facts: dict[tuple[str, str], Any] = {("evidence", "kind"): self.evidence}
        facts |= {("parameter", name): value for name, value in self.parameters.items()}
        facts |= {("result", name): value for name, value in self.results.items()}
        facts |= {("interval of", name): value for name, value in self.intervals.items()}
        for claim in self.claims:
            facts["outcome of", claim.id] = [claim.outcome, claim.evidence]
            facts["paper's value for", claim.id] = claim.paper
            facts["measurement for", claim.id] = claim.measured
            facts["interval for", claim.id] = claim.interval
        for panel, scores in self.scores.items():
            facts |= {("score", score_name(panel, method)): score for method, score in scores.items()}
        facts |= {("table", name): list(columns.items()) for name, columns in self.tables.items()}
        if self.headline:
            panel = next(iter(self.scores), "")
            facts["headline", score_name(panel, self.headline.method)] = self.headline.value
            facts["baseline", score_name(panel, self.headline.baseline_name)] = self.headline.baseline
        return facts


def score_name(panel: str, method: str) -> str:
    """Name the result that holds one method's score on one data set."""
    return "_".join("".join(c if c.isalnum() else " " for c in f"{panel} {method}".lower()).split())


def _close(old: Any, new: Any, tolerance: float) -> bool:
    if isinstance(old, list | tuple) and isinstance(new, list | tuple):
        return len(old) == len(new) and all(_close(a, b, tolerance) for a, b in zip(old, new, strict=True))
    if isinstance(old, float) and isinstance(new, int | float):
        return math.isclose(old, new, rel_tol=DEFAULT_TOLERANCE, abs_tol=max(tolerance, 1e-9))
    return bool(old == new)
