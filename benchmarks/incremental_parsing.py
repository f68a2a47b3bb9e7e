"""Updating an index of code, beside making it anew and beside ninja's check that nothing has changed."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.timing import Comparison, compare
from restudy.methods.software import code_index


def comparisons() -> Iterator[Comparison]:
    for size in (200, 2_000):
        with tempfile.TemporaryDirectory() as folder:
            tree, index = Path(folder), code_index.CodeIndex(":memory:")
            code_index.simulate_tree(tree, size, rng=0)
            ours, theirs = partial(_edit, index, tree, size // 100), partial(_anew, tree)
            yield compare(
                "Update after a 1% change", f"{size:,} files", "a full parse", ours=ours, theirs=theirs, aim=5
            )
            assert index.table("calls").equals(_anew(tree).table("calls"))
            includes = index.includes()
            sources = [file for file in includes if file.endswith(".cpp")]
            rules = [
                f"build {file}.o: mark {' '.join(code_index.reach(includes, [file]))}\n" for file in sources
            ]
            (tree / "build.ninja").write_text("rule mark\n  command = touch $out\n" + "".join(rules))
            ninja = partial(subprocess.check_output, [Path(sys.executable).with_name("ninja"), "-C", tree])
            ninja()
            assert b"no work to do" in ninja() and not index.update(tree)
            ours = partial(index.update, tree)
            yield compare("See that nothing changed", f"{size:,} files", "ninja", ours=ours, theirs=ninja)


def _edit(index: code_index.CodeIndex, tree: Path, files: int) -> None:
    for number in range(files):
        with (tree / "src" / f"part_{number}.cpp").open("a") as source:
            source.write("int more();\n")
    index.update(tree)


def _anew(tree: Path) -> code_index.CodeIndex:
    index = code_index.CodeIndex(":memory:")
    index.update(tree)
    return index
