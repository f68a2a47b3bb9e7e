"""The book's chapters as they ran, and ``restudy build``."""

from collections.abc import Sequence
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from restudy.catalog.chapters import Chapter, chapters, select_chapters
from restudy.catalog.places import ROOT
from restudy.catalog.records import Record
from restudy.engine.batches import combine_failures, run_chapters
from restudy.engine.local import cores
from restudy.engine.runs import Result
from restudy.errors import InputError, RunError

_MARK = ".restudy-book"


@dataclass(frozen=True)
class Page:
    """A chapter with its live run, if this build ran it."""

    chapter: Chapter
    result: Result | None

    @property
    def name(self) -> str:
        return f"notebooks/{self.chapter.part}/{self.chapter.slug}"

    @cached_property
    def live(self) -> Record | None:
        return self.result.record if self.result else None

    @cached_property
    def lead(self) -> Record | None:
        """The run that the page leads with: on real data where there is any, live or else recorded."""
        best = self.chapter.best_data("public")
        if self.live and self.live.parameters["data"] == best:
            return self.live
        return self.chapter.recorded(best) or self.live

    @property
    def is_recorded(self) -> bool:
        return self.lead is not self.live

    @cached_property
    def notebook(self) -> dict[str, Any]:
        return self.result.notebook(self.chapter) if self.result else self.chapter.notebook()


#: How `restudy build` hands its runs to the Sphinx extension, which otherwise makes its own.
prepared_pages: ContextVar[list[Page] | None] = ContextVar("prepared_pages", default=None)


def run_pages(slugs: Sequence[str] = (), data: str = "embedded", **how: Any) -> list[Page]:
    """Run the named chapters, or all. The others keep the text outputs that they were committed with."""
    outcomes = run_chapters(select_chapters(slugs), data, **how)
    if failure := combine_failures(outcomes.values()):
        raise failure
    results = {chapter: outcome for chapter, outcome in outcomes.items() if isinstance(outcome, Result)}
    return [Page(chapter, results.get(chapter)) for chapter in chapters()]


def build(slugs: Sequence[str], data: str, out: Path | None, **how: Any) -> Path:
    """Build the book into ``out/html``, with warnings as errors, and return its front page."""
    out = (out or Path("_build")).absolute()
    site = out / "html"
    is_ours = not site.exists() or any((site / mark).exists() for mark in (_MARK, ".buildinfo"))
    if out.is_file() or not (is_ours or (site.is_dir() and not any(site.iterdir()))):
        raise InputError(f"{site} holds files that are not a build of the book. Choose another --out.")
    token = prepared_pages.set(run_pages(slugs, data, **how))
    from jupyter_book.sphinx import build_sphinx

    try:
        site.mkdir(parents=True, exist_ok=True)
        (site / _MARK).touch()
        status = build_sphinx(
            ROOT,
            site,
            noconfig=True,
            path_config=ROOT / "_config.yml",
            confoverrides={
                "external_toc_path": (ROOT / "_toc.yml").as_posix(),
                "latex_individualpages": False,
            },
            warningiserror=True,
            keep_going=True,
            quiet=True,
            jobs=how.get("jobs") or cores(),
        )
    finally:
        prepared_pages.reset(token)
    if isinstance(status, KeyboardInterrupt):
        raise status
    if status:
        # Sphinx warns of a page only as it reads it, so the next build must read them all again.
        (out / ".doctrees" / "environment.pickle").unlink(missing_ok=True)
        raise RunError("The book has the warnings or errors above.")
    return site / "index.html"
