"""The parts of the book's own pages that are made from the catalog and the records.

A page asks for one with a line such as ``<!-- restudy: gallery -->``.
"""

import ast
import json
import re
from collections import Counter, defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import Any

from restudy.catalog import markup
from restudy.catalog.chapters import PARTS
from restudy.catalog.datasets import find_dataset
from restudy.catalog.papers import Source, sources
from restudy.catalog.places import BENCHMARKS, PACKAGE
from restudy.catalog.records import OUTCOMES
from restudy.publish.book import Page
from restudy.publish.chapter_page import cover_address, raw_html
from restudy.publish.images import Images
from restudy.publish.rendering import render

_MARKER = re.compile(r"^<!-- restudy: (\w+)(.*?) -->$", re.MULTILINE)


class Sections:
    def __init__(self, pages: list[Page], images: Images) -> None:
        self._pages = {page.chapter.slug: page for page in pages}
        self._images = images

    def fill(self, source: str, document: str) -> str:
        """Replace each marker in a page's source."""
        root = "../" * document.count("/")

        def section(marker: re.Match[str]) -> str:
            name, arguments = marker[1], marker[2].split()
            if name == "reference":
                return _reference(*arguments)
            values: Callable[..., dict[str, object]] = getattr(self, f"_{name}")
            return raw_html(render(f"{name}.html", root=root, pages=self._pages, **values(*arguments)))

        return _MARKER.sub(section, source)

    def _findings(self, *slugs: str) -> dict[str, object]:
        return {"featured": [self._pages[slug] for slug in slugs if slug in self._pages]}

    def _gallery(self, *parts: str) -> dict[str, object]:
        shown = {slug: page for slug, page in self._pages.items() if page.chapter.part in (parts or PARTS)}
        return {
            "covers": {slug: cover_address(page, self._images) for slug, page in shown.items()},
            "parts": PARTS,
        }

    def _execution(self) -> dict[str, object]:
        return {}

    def _benchmarks(self) -> dict[str, object]:
        return {"benchmarks": json.loads(BENCHMARKS.read_bytes()) if BENCHMARKS.exists() else {}}

    def _bibliography(self) -> dict[str, object]:
        names = {name for page in self._pages.values() for name in page.chapter.paper.datasets}
        return {"datasets": [find_dataset(name) for name in sorted(names)]}

    def _scoreboard(self) -> dict[str, object]:
        counts: dict[str, Counter[str]] = defaultdict(Counter)
        rows = defaultdict(list)
        for slug, page in self._pages.items():
            for claim in page.chapter.paper.claims:
                verdicts = markup.verdicts_of(claim, page.lead.claims if page.lead else [])
                for verdict in verdicts:
                    counts[markup.evidence_text(claim, verdict)][verdict.outcome] += 1
                evidence = dict.fromkeys(markup.evidence_text(claim, verdict) for verdict in verdicts)
                if len(evidence) > 1:
                    evidence.pop("none", None)
                if verdicts:
                    rows[slug].append((claim, ", ".join(evidence), markup.outcome_badges(verdicts)))
        order = [*markup.EVIDENCE.values(), "none", markup.CONSISTENCY]
        totals = {evidence: counts[evidence] for evidence in order if evidence in counts}
        return {"totals": totals, "rows": rows, "outcomes": OUTCOMES, "apart": markup.CONSISTENCY}

    def _tally(self) -> dict[str, object]:
        sums, tests, others = (list[tuple[str, set[Any]]]() for _ in range(3))
        for slug, page in self._pages.items():
            for claim in page.chapter.paper.claims:
                outcomes = {
                    v.outcome for v in markup.verdicts_of(claim, page.lead.claims if page.lead else [])
                }
                is_judged = outcomes & {"agrees", "differs", "inconclusive"}
                (others if not is_judged else sums if claim.consistency else tests).append((slug, outcomes))
        total = len(sums) + len(tests) + len(others)

        def count(claims: list[Any], outcome: str) -> tuple[int, int]:
            return sum(outcome in outcomes for _, outcomes in claims), len(claims)

        slips = {slug for slug, outcomes in sums if "differs" in outcomes}
        counts = {
            "Claims that we could not judge, for lack of the data or the means": (len(others), total),
            "Claims that we measured and that differ, wholly or in some cell": count(tests, "differs"),
            "Claims that we measured and that chance leaves open, wholly or in part": count(
                tests, "inconclusive"
            ),
            "Statements that do not follow from their paper's own figures": count(sums, "differs"),
            "Chapters with such a statement, of those with figures to check": (len(slips), len(dict(sums))),
        }
        return {"counts": counts}

    def _appendix(self, state: str) -> dict[str, object]:
        papers = sources()
        listed = {slug for paper in papers for slug in paper.chapters}
        papers += [
            Source(**citation.model_dump(), chapters=[slug])
            for slug, page in self._pages.items()
            if slug not in listed
            for citation in page.chapter.paper.citations
        ]
        return {"papers": [paper for paper in papers if self._state(paper) == state]}

    def _state(self, paper: Source) -> str:
        if not paper.chapters:
            return "nothing"
        return "rebuilt" if any(slug in self._pages for slug in paper.chapters) else "waiting"


def documented_modules(source: str) -> list[str]:
    """Name the modules whose reference a page asks for."""
    packages = [package.strip() for name, package in _MARKER.findall(source) if name == "reference"]
    return [module for package in packages for module in _public_modules(package)]


def _reference(package: str) -> str:
    return "\n\n".join(
        f"## `{module}`\n\n```{{eval-rst}}\n.. automodule:: {module}\n   :members:\n```"
        for module in _public_modules(package)
    )


def _public_modules(package: str) -> list[str]:
    """Name each module or package right inside a package that declares ``__all__``."""
    paths = sorted(PACKAGE.joinpath(*package.split(".")[1:]).iterdir())
    files = {path.stem: path / "__init__.py" if path.is_dir() else path for path in paths}
    sources = {name: file for name, file in files.items() if file.suffix == ".py" and file.exists()}
    return [f"{package}.{name}" for name, file in sources.items() if _declares_api(file)]


def _declares_api(file: Path) -> bool:
    statements = ast.parse(file.read_bytes()).body
    return any(
        isinstance(each, ast.Assign) and ast.unparse(each.targets[0]) == "__all__" for each in statements
    )
