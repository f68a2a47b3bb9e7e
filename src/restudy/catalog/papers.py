"""A chapter's paper file: what it is about, what its paper claims, and what it reads."""

from collections.abc import Iterator
from typing import Any, Literal, Self

from pydantic import ConfigDict, JsonValue, model_validator

from restudy.catalog.places import DATA
from restudy.catalog.schema import Entry, read_yaml

Evidence = Literal["paper", "real", "simulated", "own"]


class Citation(Entry):
    title: str
    english: str = ""
    authors: list[str]
    venue: str

    @property
    def byline(self) -> str:
        *others, last = self.authors
        return f"{', '.join(others)} and {last}" if others else last


class Source(Citation):
    """A paper that the book draws on, with its chapters or the reason why it has none."""

    chapters: list[str] = []
    reason: str = ""


class Claim(Entry):
    """What a paper says, declared before it is measured."""

    id: str
    statement: str
    where: str
    kind: Literal["value", "range", "ordering", "exact"]
    paper: JsonValue = None
    cells: dict[str, JsonValue] = {}
    tolerance: float | None = None
    tolerance_reason: str = ""
    settings: dict[str, JsonValue] = {}
    consistency: bool = False
    seed_sensitive: bool | list[str] = False
    untested: str = ""

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        if self.untested:
            return self
        if self.kind == "value" and (self.tolerance is None or not self.tolerance_reason):
            raise ValueError(f"claim {self.id} is a value, so it needs a tolerance and a tolerance_reason")
        if self.kind != "ordering" and self.paper is None and not self.cells:
            raise ValueError(f"claim {self.id} needs the paper's value, as paper or as cells")
        if "seed" in self.settings:
            raise ValueError(f"claim {self.id} may not depend on the seed")
        return self

    def parts(self) -> Iterator[tuple[str, Any]]:
        """Yield the id and the paper's value of each cell, or of the claim itself if it has no cells."""
        if not self.cells:
            yield self.id, self.paper
        for cell, value in self.cells.items():
            yield f"{self.id}.{cell}", value


class Usage(Entry):
    """One job on the user's own files, with a command that works on the files of ``restudy example``."""

    model_config = ConfigDict(coerce_numbers_to_str=True)

    job: str
    parameters: dict[str, str]


class Paper(Entry):
    job: str
    citations: list[Citation]
    evidence: dict[Literal["embedded", "public"], Evidence]
    datasets: list[str] = []
    inputs: dict[str, str]
    example: str
    usage: list[Usage]
    claims: list[Claim]
    errata: list[str] = []
    caution: str = ""

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        if set(self.evidence) != ({"embedded", "public"} if self.datasets else {"embedded"}):
            raise ValueError("evidence needs an entry for embedded, and for public if there are datasets")
        if len({claim.id for claim in self.claims}) < len(self.claims):
            raise ValueError("two claims have one id")
        return self


def sources() -> list[Source]:
    """Return every paper that the book draws on."""
    return [Source.model_validate(entry) for entry in read_yaml(DATA / "sources.yml")]
