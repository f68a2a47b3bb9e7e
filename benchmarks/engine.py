"""Sweeps, builds and repeated runs beside plain papermill and Jupyter Book, in a copy of the project."""

import itertools
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.timing import Comparison, compare
from restudy.catalog.chapters import chapters
from restudy.catalog.places import ROOT
from restudy.engine.local import cores
from restudy.engine.warm import kernel_environment

BIN = Path(sys.executable).parent
SEEDS = 32
LARGE_BOOK = 30
# What a user would write: a pool of processes, each calling papermill.
POOL = """
import concurrent.futures, json, sys, papermill
def execute(task):
    try:
        papermill.execute_notebook(*task, progress_bar=False)
    except RuntimeError:  # a kernel that fails to start or dies should not void a long benchmark
        papermill.execute_notebook(*task, progress_bar=False)
with concurrent.futures.ProcessPoolExecutor(int(sys.argv[1])) as pool:
    list(pool.map(execute, json.loads(sys.argv[2])))
"""


class Project:
    def __init__(self, folder: Path) -> None:
        self.root = folder / "project"
        shutil.copytree(ROOT, self.root, ignore=shutil.ignore_patterns(".*", "_build", "runs"))
        self._cache = folder / "cache"
        self._outs = (folder / f"out-{number}" for number in itertools.count())
        self._variables = {"PYTHONPATH": str(self.root / "src"), "RESTUDY_CACHE": str(self._cache)}

    def call(self, *command: object, **variables: str) -> None:
        environment = os.environ | self._variables | variables
        done = subprocess.run([*map(str, command)], cwd=self.root, env=environment, capture_output=True)
        if done.returncode:
            raise RuntimeError(done.stderr.decode()[-3000:])

    def restudy(self, *arguments: object, out: Path | None = None) -> None:
        self.call(BIN / "restudy", *arguments, "--out", out or next(self._outs))

    def papermill(self, runs: list[tuple[Path, dict]]) -> None:
        out = next(self._outs)
        out.mkdir()
        tasks = [(str(notebook), str(out / f"{n}.ipynb"), given) for n, (notebook, given) in enumerate(runs)]
        # The same cap on threads as ours, or the peer's workers would fight over the cores.
        self.call(sys.executable, "-c", POOL, cores(), json.dumps(tasks), **kernel_environment(1))

    def execute_all(self) -> None:
        self.papermill([(notebook, {}) for notebook in sorted(self.root.glob("notebooks/*/*.ipynb"))])

    def grow(self, count: int) -> None:
        """Copy chapters under new names until there are ``count``. None of them uses the edited method."""
        originals = itertools.cycle(each for each in chapters() if each.slug != "match-forecast")
        for number, chapter in zip(range(count - len(chapters())), originals, strict=False):
            old, new = chapter.slug, f"copy-{number}"
            text = chapter.notebook_file.read_text().replace(f'start(\\"{old}\\")', f'start(\\"{new}\\")')
            (self.root / f"notebooks/{chapter.part}/{new}.ipynb").write_text(text)
            for path in [*self.root.glob(f"data/*/{old}"), self.root / f"data/papers/{old}.yml"]:
                (shutil.copytree if path.is_dir() else shutil.copy)(path, path.with_stem(new))

    def plain_build(self) -> None:
        """Execute every notebook with papermill, then run Jupyter Book, which finds their outputs ready."""
        self.execute_all()
        self.call(BIN / "jupyter-book", "build", ".", "--path-output", next(self._outs))

    def cold_build(self) -> None:
        shutil.rmtree(self._cache / "results", ignore_errors=True)
        self.restudy("build")

    def edit_and_rebuild(self) -> None:
        with (self.root / "src/restudy/methods/games/football/poisson.py").open("a") as module:
            module.write("# edited\n")
        self.restudy("build", out=self.root / "_build")


def comparisons() -> Iterator[Comparison]:
    with tempfile.TemporaryDirectory() as scratch:
        project = Project(Path(scratch))
        plain, once = "papermill, then jupyter-book", {"repeats": 1, "warm_up": False}
        # Both sides start with numba's kernels compiled.
        project.cold_build()
        project.execute_all()
        size = f"{len(chapters())} chapters"
        yield compare(
            "Cold build of the book", size, plain, ours=project.cold_build, theirs=project.plain_build, **once
        )
        project.grow(LARGE_BOOK)
        project.edit_and_rebuild()
        yield compare(
            "Rebuild after editing one method",
            f"{max(LARGE_BOOK, len(chapters()))} chapters, with copies to make up the number",
            plain,
            ours=project.edit_and_rebuild,
            theirs=project.plain_build,
            aim=10,
            **once,
        )
        yield compare(
            "A repeated run",
            "match-forecast",
            "its first run",
            ours=partial(project.restudy, "run", "match-forecast"),
            theirs=partial(project.restudy, "run", "match-forecast", "--no-cache"),
            aim=5,
        )
        project.call(BIN / "restudy", "new", "short", "--part", "games")
        for slug, label in [("short", "the one-figure template"), ("match-forecast", "match-forecast")]:
            notebook = project.root / f"notebooks/games/{slug}.ipynb"
            yield compare(
                "Sweep with the cache off",
                f"{SEEDS} runs of {label}",
                "a pool of papermill calls",
                ours=partial(project.restudy, "sweep", slug, "-p", f"seed=1..{SEEDS}", "--no-cache"),
                theirs=partial(project.papermill, [(notebook, {"seed": n}) for n in range(1, SEEDS + 1)]),
                aim=4,
                **once,
            )
