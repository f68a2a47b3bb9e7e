"""One run of one chapter: what it reads, shows, records and writes."""

from __future__ import annotations

import math
import os
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from restudy.catalog.chapters import Chapter
from restudy.catalog.datasets import find_dataset
from restudy.catalog.hashes import digest, hash_path
from restudy.catalog.papers import Evidence
from restudy.catalog.places import OUTPUT_VARIABLE, unused_run_folder
from restudy.catalog.records import MATCHES_RECORDED, RECORD_FILE, Headline, Record, Verdict, score_name
from restudy.errors import InputError
from restudy.study import page
from restudy.study.claims import Interval, judge
from restudy.study.inputs import data_kind, find_role
from restudy.study.provenance import provenance

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

    from restudy.toolkit.saved import SavedModel

MAX_RECORDED_CELLS = 1000


class Study:
    """One run of a chapter, opened by :func:`restudy.start`.

    Wherever a number is recorded, an :class:`~restudy.toolkit.intervals.Estimate` may stand in its
    place and brings its interval along.

    Attributes
    ----------
    data_kind
        ``embedded``, ``public`` or ``own``.
    of_paper
        Whether this run studies the paper. It is false when the user brings files, and only the job is done.
    evidence
        What this run's data can show: ``paper``, ``real``, ``simulated`` or ``own``.
    """

    def __init__(self, chapter: Chapter, parameters: dict[str, Any], paths: Sequence[str]) -> None:
        self._started = time.perf_counter()
        self._chapter = chapter
        self.data_kind = kind = data_kind(chapter, parameters, paths)
        self.of_paper = kind != "own" and not parameters.get("apply_to")
        self.evidence: Evidence = "own" if kind == "own" else chapter.paper.evidence[kind]
        self._record = Record(chapter=chapter.slug, parameters=parameters, evidence=self.evidence)
        self._verdicts: dict[str, Verdict] = {}
        self._read: dict[str, dict[str, str]] = {}
        self._written: dict[str, str] = {}
        self._timings: dict[str, float] = {}

    @cached_property
    def _folder(self) -> Path:
        if chosen := os.environ.get(OUTPUT_VARIABLE):
            Path(chosen).mkdir(parents=True, exist_ok=True)
            return Path(chosen)
        # Making the folder is what claims it, since other notebooks may be running here too.
        while True:
            with suppress(FileExistsError):
                (folder := unused_run_folder(self._chapter.slug).absolute()).mkdir(parents=True)
                return folder

    def dataset(self, name: str) -> Path:
        """Fetch a public data set, show its credit and licence, and return its folder."""
        from restudy.study.downloads import fetch_dataset

        if self.data_kind != "public" or name not in self._chapter.paper.datasets:
            raise RuntimeError(f"{name!r} must be in the paper file's datasets, and read only on public data")
        dataset = find_dataset(name)
        folder = fetch_dataset(name, dataset)
        if name not in self._read:
            self._read[name] = {"name": dataset.title, "sha256": digest(dataset.files)}
            page.show_text(f"Data: {dataset.attribution}", "credit")
        return folder

    def printed(self, name: str) -> Path:
        """Return the path of a file of figures that the paper prints, from ``data/tables/<slug>/``."""
        return self._chapter.tables_folder / name

    def optional_input(self, role: str) -> Path | None:
        """Return the user's file or folder for a role, or None if there is none."""
        path = find_role(self._chapter, self._record.parameters, role)
        if path is not None and role not in self._read:
            self._read[role] = {"name": path.resolve().name, "sha256": hash_path(path)}
        return path

    def input(self, role: str) -> Path:
        """Return the user's file or folder for a role, or refuse the run and say what is missing."""
        path = self.optional_input(role)
        if path is None:
            name = role if role in self._record.parameters else "data"
            raise InputError(
                f"This job also needs {role}: {self._chapter.paper.inputs[role]} Give it as -p {name}=PATH."
            )
        return path

    def result(self, name: str, value: Any, *, tolerance: float | None = None) -> None:
        """Record a number. Validation lets it move by ``tolerance``, or by a millionth of itself."""
        number, interval = _split(value)
        if not math.isfinite(number):
            raise ValueError(f"the result {name!r} is {number}; record only what could be measured")
        self._record.results[name] = float(number)
        if interval:
            self._record.intervals[name] = interval
        if tolerance is not None:
            self._record.tolerances[name] = tolerance

    def headline(
        self,
        name: str,
        scores: Mapping[str, Any],
        *,
        method: str,
        baseline: str,
        better: Literal["higher", "lower"],
        tolerance: float | None = None,
    ) -> None:
        """Record and draw the scores that say how well the job was done.

        ``scores`` maps each method to its score, or each data set to such a mapping. The headline is
        the score of ``method`` beside that of ``baseline``, on the first data set.
        """
        from restudy.toolkit.plots import plot_scores

        panels = scores if isinstance(next(iter(scores.values())), Mapping) else {"": scores}
        for panel, by_method in panels.items():
            row = self._record.scores[panel] = {}
            for label, score in by_method.items():
                self.result(score_name(panel, label), score, tolerance=tolerance)
                number, interval = _split(score)
                row[label] = (float(number), *interval) if interval else (float(number), None, None)
        first = next(iter(self._record.scores.values()))
        self._record.headline = Headline(
            name=name,
            value=first[method][0],
            baseline=first[baseline][0],
            baseline_name=baseline,
            better=better,
            method=method,
        )
        label = self._record.headline.label
        figure = plot_scores(self._record.scores, label=label, highlight=method, baseline=baseline)
        self.figure(figure, alt=self._record.scores_in_words())

    def record_table(self, name: str, table: pd.DataFrame, *, tolerance: float | None = None) -> None:
        """Record a small table of results, so that the offline page can show it by :meth:`recorded_table`."""
        if table.size > MAX_RECORDED_CELLS:
            raise ValueError(
                f"a recorded table holds results, at most {MAX_RECORDED_CELLS} cells, never data"
            )
        cells = table.astype(object).where(table.notna(), None)
        self._record.tables[name] = {str(name): column for name, column in cells.to_dict("list").items()}
        if tolerance is not None:
            self._record.tolerances[name] = tolerance

    def recorded_table(self, name: str) -> pd.DataFrame:
        """Return a table of results on public data: this run's if it made one, or else the recorded run's."""
        import pandas as pd

        record = self._record if name in self._record.tables else self._chapter.recorded("public")
        if record is None or name not in record.tables:
            raise KeyError(
                f"no table {name!r} is recorded: first run restudy validate --data public --update"
            )
        if record is not self._record:
            page.show_text("Recorded on public data, with the default settings", "kicker")
        return pd.DataFrame(record.tables[name])

    def long_study(self, name: str, command: str) -> pd.DataFrame:
        """Return ``data/recorded/<slug>/<name>.csv``: the summary of a sweep too long for every build."""
        import pandas as pd

        page.show_text(f"Recorded from a longer study. To remake it: `{command}`", "credit")
        return pd.read_csv(self._chapter.recorded_file("embedded").with_name(f"{name}.csv"))

    def claimed(self, id: str) -> Any:
        """Return the paper's value for a claim, or its cells by name."""
        claim = next(claim for claim in self._chapter.paper.claims if claim.id == id)
        return claim.cells or claim.paper

    def timing(self, name: str, seconds: float) -> None:
        """Keep a time with the record. It is never validated."""
        self._timings[name] = round(seconds, 4)

    def claim(
        self, id: str, measured: Any, *, evidence: Evidence | None = None, tolerance: float | None = None
    ) -> Verdict:
        """Judge a claim of the paper file, or its cell ``id.cell``, and record the verdict.

        For an ordering, ``measured`` is the margin in the claim's favour. ``evidence`` is needed where it
        is not the run's, as for the paper's printed inputs. ``tolerance`` is validation's, not the verdict's.
        """
        claims = {part: claim for claim in self._chapter.paper.claims for part, _ in claim.parts()}
        if id not in claims:
            raise KeyError(f"{id!r} is not among the claims of the paper file: {', '.join(claims)}")
        value, interval = _split(measured)
        verdict = judge(claims[id], id, value, interval, evidence or self.evidence, self._record.parameters)
        self._verdicts[id] = verdict
        if tolerance is not None:
            self._record.tolerances[id] = tolerance
        return verdict

    def say(self, text: str) -> None:
        """Show a sentence that is produced from results. Only ``**bold**`` and backquotes are markup."""
        page.show_text(text)

    def answer(self, text: str) -> None:
        """Show the run's finding, in a sentence or two that stand alone. It opens the report and the page."""
        self._record.answer = text
        page.show_text(text, "answer")

    def figure(self, figure: Figure, *, alt: str, caption: str = "", cover: bool = False) -> None:
        """Show a figure. The one marked ``cover`` stands for the chapter in the gallery."""
        page.show_figure(figure, alt, caption, cover)

    def audio(self, samples: Any, rate: float, *, caption: str) -> None:
        """Offer a player for at most 30 s of mono sound, at a comfortable volume, above a caption."""
        from restudy.study.media import show_audio

        show_audio(samples, rate, caption)

    def clip(self, frames: Iterable[Any], fps: float, *, alt: str, caption: str = "") -> None:
        """Show at most 300 RGB frames as a short video that the reader can pause and step through."""
        from restudy.study.media import show_clip

        show_clip(frames, fps, alt, caption)

    def table(self, table: pd.DataFrame, caption: str = "", formats: str | Mapping[str, str] = ".3f") -> None:
        """Show a table's columns, not its index. ``formats`` styles all its fractions, or each column's."""
        page.show_table(table, caption, formats)

    def show_claims(self) -> None:
        """Show every claim with its outcome."""
        page.show_claims(self._chapter, self._all_verdicts())

    def show_errata(self) -> None:
        """Show the errors that the paper file lists."""
        page.show_errata(self._chapter)

    def show_usage(self) -> None:
        """Show the input formats and the commands for the reader's own files."""
        page.show_usage(self._chapter)

    def save(self, name: str, table: pd.DataFrame, about: str) -> None:
        """Write a table's columns to ``<name>.csv`` in the run's folder. ``about`` says what a row is."""
        from restudy.toolkit.tables import write_table

        self.save_file(f"{name}.csv", lambda path: write_table(table, path), about)

    def save_model(self, model: SavedModel) -> None:
        """Write ``model.json`` for a later run's ``model``, unless it was fitted to a simulation."""
        if self.evidence != "simulated":
            self.save_file("model.json", model.save, "The fitted model. Give it to a later run as `model`.")

    def save_file(self, name: str, write: Callable[[Path], object], about: str) -> None:
        """Have ``write`` make a file of any other kind in the run's folder."""
        if Path(name).name != name:
            raise ValueError(f"{name!r} must be a plain file name")
        write(self._folder / name)
        self._written[name] = about

    def finish(self) -> None:
        """Write the record and compare it with the recorded run. A run that never gets here has failed."""
        record = self._record
        record.claims = self._all_verdicts()
        record.provenance = provenance() | {
            "data": self._read,
            "written": dict(self._written),
            "timings": self._timings,
            "seconds": round(time.perf_counter() - self._started, 3),
        }
        self.save_file(RECORD_FILE, lambda path: path.write_text(record.to_json(), encoding="utf-8"), "")
        if OUTPUT_VARIABLE not in os.environ:
            page.show_text(f"The files of this run are in {self._folder}.", "credit")
        recorded = self._chapter.recorded(self.data_kind)
        if recorded is None or recorded.parameters != record.parameters:
            print("These settings have no recorded run to compare with.")
        elif moved := record.moved_from(recorded):
            print(f"Moved from the recorded run: {', '.join(moved)}.")
        else:
            print(MATCHES_RECORDED)

    def _all_verdicts(self) -> list[Verdict]:
        if not self.of_paper:
            skipped = "The paper's study is skipped on your own files."
        elif self.data_kind == "embedded" and self._chapter.paper.datasets:
            skipped = "This is measured on public data."
        else:
            skipped = ""
        verdicts = []
        for claim in self._chapter.paper.claims:
            for part, paper in claim.parts():
                note = claim.untested if part not in self._verdicts and claim.untested else skipped
                unmeasured = Verdict(
                    id=part,
                    paper=paper,
                    measured=None,
                    outcome="not tested",
                    evidence=self.evidence,
                    note=note or "This run did not measure it.",
                )
                verdicts.append(self._verdicts.get(part, unmeasured))
        return verdicts


def _split(value: Any) -> tuple[Any, Interval | None]:
    """Take an estimate apart. It is known by its fields, so that a study need not load NumPy."""
    if not hasattr(value, "low"):
        return value, None
    return value.value, None if math.isnan(value.low) else (float(value.low), float(value.high))
