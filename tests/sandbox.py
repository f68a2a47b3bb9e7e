"""A scratch copy of the project with two toy chapters, driven through the real command line."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import nbformat
import psutil

from restudy.catalog.places import ROOT

PAPER = """\
job: Probe the engine
citations: [{title: A toy paper, authors: [Nobody], venue: Nowhere}]
evidence: {embedded: paper}
inputs: {numbers: A text file that holds one number.}
example: restudy.methods.games.probe:unused
usage: []
claims:
  - {id: P1, statement: The draw is below a half, where: p. 1, kind: ordering, settings: {size: 1}}
"""
METHOD = """\
FACTOR = 2


def scaled(size):
    from restudy.methods.games.probe_helper import OFFSET

    return size * FACTOR + OFFSET
"""
TYPES = """\
from restudy.parameters import Data, Seed, between, one_of

Size = between(1, 9)
Fault = one_of("none", "raise", "exit", "die", "hang", "refuse")"""
PARAMETERS = """\
data: Data = "embedded"  # the numbers
size: Size = 1  # what is scaled
label: str = ""  # any text
loud: bool = True  # any switch
fault: Fault = "none"  # how to go wrong
gate: str = ""  # a file that seeds above 2 wait for
seed: Seed = 0  # the draw"""
START = """\
import os
import random
import subprocess
import sys
import time
from pathlib import Path

import restudy
from restudy.methods.games import probe

study = restudy.start("probe")"""
FAULTS = """\
if fault == "raise":
    raise ZeroDivisionError("planted")
if fault == "refuse":
    raise restudy.InputError("Mend your file.")
if fault == "exit":
    sys.exit(0)
if fault == "die":
    os.kill(os.getpid(), 9)
if fault == "hang" or (gate and seed > 2 and not Path(gate).exists()):
    subprocess.Popen(["sleep", "600"])
    if gate:
        Path(f"{gate}-waiting-{os.getpid()}").touch()
    while not (gate and Path(gate).exists()):
        time.sleep(0.05)"""
RESULTS = """\
draw = random.Random(seed).random()
study.result("scaled", probe.scaled(size))
study.result("draw", draw)
study.result("leaked", hasattr(os, "leak") + ("LEAK" in os.environ) + Path("leak").exists())
if "RESTUDY_OUTPUT" in os.environ:
    os.leak, os.environ["LEAK"], _ = True, "1", Path("leak").touch()
study.timing("process", os.getpid())
study.timing("unseeded", random.random() * 1e6)
if study.data_kind == "own":
    path = study.input("numbers")
    study.result("read", sum(float(each.read_text()) for each in [path, *path.rglob("*")] if each.is_file()))
study.claim("P1", 0.5 - draw)
study.answer(f"Label {label}, loud {loud!r}.")"""


class Sandbox:
    def __init__(self, folder):
        self.root, self.work, self.cache = folder / "project", folder / "work", folder / "cache"
        self.work.mkdir()
        self.env = os.environ | {
            "PYTHONPATH": str(self.root / "src"),
            "RESTUDY_CACHE": str(self.cache),
            "SANDBOX": str(folder),
        }
        ignore = shutil.ignore_patterns("__pycache__", "methods")
        shutil.copytree(ROOT / "src", self.root / "src", ignore=ignore)
        for name in ("pyproject.toml", "notebooks/conftest.py", "src/restudy/methods/__init__.py"):
            self.write(name, (ROOT / name).read_text())
        self.write("src/restudy/methods/games/__init__.py", "")
        self.write("src/restudy/methods/games/probe.py", METHOD)
        self.write("src/restudy/methods/games/probe_helper.py", "OFFSET = 1\n")
        self.add_chapter("probe", [START, FAULTS, RESULTS])
        self.add_chapter("bystander", ['import restudy\n\nstudy = restudy.start("bystander")'])

    def add_chapter(self, slug, cells):
        new = nbformat.v4
        notebook = new.new_notebook(
            cells=[
                new.new_markdown_cell(f"# The {slug}\n\nSome prose."),
                new.new_code_cell(TYPES),
                new.new_code_cell(PARAMETERS, metadata={"tags": ["parameters"]}),
                *map(new.new_code_cell, cells),
                new.new_markdown_cell("## Claims"),
                new.new_code_cell("study.show_claims()"),
                new.new_code_cell("study.finish()"),
            ],
            metadata={"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}},
        )
        self.write(f"notebooks/games/{slug}.ipynb", nbformat.writes(notebook))
        self.write(f"data/papers/{slug}.yml", PAPER)

    def add_book(self):
        shutil.copytree(
            ROOT / "book", self.root / "book", ignore=shutil.ignore_patterns("reference", "parts")
        )
        for name in (
            "_config.yml",
            "_toc.yml",
            "data/sources.yml",
            "tests/conftest.py",
            "tests/test_chapters.py",
        ):
            self.write(name, (ROOT / name).read_text())
        for name in ("games", "writing"):
            self.write(f"book/reference/{name}.md", (ROOT / f"book/reference/{name}.md").read_text())
        script = "from restudy.publish.scaffold import table_of_contents as t; print(t(), end='')"
        self.write("_toc.yml", self.python("-c", script).stdout)

    def write(self, name, text):
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_text(text)

    def edit(self, name, old, new):
        replace_unnoticed(self.root / name, old, new)

    def start(self, *arguments, cwd=None, env=None):
        return subprocess.Popen(
            [sys.executable, *map(str, arguments)],
            cwd=cwd or self.work,
            env=self.env | (env or {}),
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            # A shell's background job ignores Ctrl-C, and would pass that on.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )

    def python(self, *arguments, status=0, **how):
        process = self.start(*arguments, **how)
        stdout, stderr = process.communicate(timeout=900)
        assert process.returncode == status, stdout + stderr
        return subprocess.CompletedProcess(arguments, status, stdout, stderr)

    def restudy(self, *arguments, **how):
        return self.python("-m", "restudy", *arguments, **how)

    def record(self, folder):
        return json.loads((self.work / folder / "record.json").read_text())

    def run(self, *arguments, slug="probe", **how):
        """Run a chapter, and return its record and whether it came from the cache."""
        printed = self.restudy("run", slug, *arguments, "--out", "out", **how).stdout
        return self.record("out"), "from the cache" in printed

    def processes(self):
        """Find all that was started from here, by the variable that it inherits."""
        return [
            process
            for process in psutil.process_iter(["environ", "status"])
            if (process.info["environ"] or {}).get("SANDBOX") == self.env["SANDBOX"]
            and process.info["status"] != psutil.STATUS_ZOMBIE
        ]

    def waiting_kernels(self):
        return [int(file.name.rpartition("-")[2]) for file in self.work.glob("gate-waiting-*")]


def replace_unnoticed(file: Path, old, new):
    """Edit a file and put its date back, which is the hardest case for a cache."""
    before, text = file.stat(), file.read_text()
    assert old in text
    file.write_text(text.replace(old, new))
    os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.05)
