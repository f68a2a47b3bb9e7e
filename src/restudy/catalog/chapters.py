"""The chapters: one notebook and one paper file each."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from restudy.catalog.papers import Paper
from restudy.catalog.places import DATA, NOTEBOOKS
from restudy.catalog.records import Record
from restudy.errors import InputError, nearest
from restudy.parameters import Parameter

PARTS = {
    "sound": "Sound",
    "vision": "Vision",
    "body": "Body signals",
    "activity": "Daily activity",
    "language": "Language",
    "models": "Models and decisions",
    "games": "Games and sport",
    "markets": "Markets",
    "optimisation": "Optimisation",
    "control": "Control",
    "software": "Software",
}


@dataclass(frozen=True)
class Chapter:
    slug: str
    part: str

    @property
    def notebook_file(self) -> Path:
        return NOTEBOOKS / self.part / f"{self.slug}.ipynb"

    @property
    def paper_file(self) -> Path:
        return DATA / "papers" / f"{self.slug}.yml"

    @property
    def tables_folder(self) -> Path:
        return DATA / "tables" / self.slug

    def recorded_file(self, data: str) -> Path:
        return DATA / "recorded" / self.slug / f"{data}.json"

    def recorded(self, data: str) -> Record | None:
        file = self.recorded_file(data)
        return Record.read(file) if file.exists() else None

    @cached_property
    def paper(self) -> Paper:
        return Paper.read(self.paper_file)

    @cached_property
    def _notebook_text(self) -> str:
        return self.notebook_file.read_text(encoding="utf-8")

    def notebook(self) -> dict[str, Any]:
        """Return a fresh copy of the notebook, with each cell's source as one string."""
        notebook = json.loads(self._notebook_text)
        for cell in notebook["cells"]:
            cell["source"] = "".join(cell["source"])
        return notebook

    @cached_property
    def title(self) -> str:
        return self.notebook()["cells"][0]["source"].partition("\n")[0].removeprefix("# ")

    @cached_property
    def parameters(self) -> dict[str, Parameter]:
        """The parameters as a kernel will see them, from running the cells that declare them."""
        namespace: dict[str, Any] = {}
        for cell in code_cells(self.notebook()):
            exec(cell["source"], namespace)  # noqa: S102 - the book's own notebook, never a user's file
            if has_tag(cell, "parameters"):
                meanings = dict(re.findall(r"^(\w+):.*  # (.*)$", cell["source"], re.MULTILINE))
                return {
                    name: Parameter(name, annotation, namespace[name], meanings.get(name, ""))
                    for name, annotation in namespace["__annotations__"].items()
                }
        raise InputError(f"{self.notebook_file.name} has no cell tagged 'parameters'.")

    def best_data(self, wanted: str) -> str:
        """Return ``wanted``, or ``embedded`` for a chapter that has no public data."""
        return wanted if self.paper.datasets else "embedded"


def code_cells(notebook: dict[str, Any]) -> list[dict[str, Any]]:
    return [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]


def has_tag(cell: dict[str, Any], tag: str) -> bool:
    return tag in cell["metadata"].get("tags", [])


def chapters() -> list[Chapter]:
    """Return every chapter, in the book's order."""
    return [Chapter(file.stem, part) for part in PARTS for file in sorted(NOTEBOOKS.glob(f"{part}/*.ipynb"))]


def select_chapters(slugs: Sequence[str]) -> list[Chapter]:
    """Return the named chapters, or all if none is named."""
    return [find_chapter(slug) for slug in dict.fromkeys(slugs)] or chapters()


def find_chapter(slug: str) -> Chapter:
    by_slug = {chapter.slug: chapter for chapter in chapters()}
    if slug not in by_slug:
        raise InputError(
            f"There is no chapter {slug!r}. Did you mean {nearest(slug, by_slug)!r}? See `restudy list`."
        )
    return by_slug[slug]
