"""The paper's experiment on the core of PyTorch, whose C++ headers are installed with it."""

import shutil
import time
from importlib.metadata import distribution
from pathlib import Path

import numpy as np
import pandas as pd

from restudy.methods.software.code_index.graph import Graph, reach, reversed_graph
from restudy.methods.software.code_index.index import CodeIndex

SHARES = (0.01, 0.05, 0.1)
LEAVES, ANY = "Files that nothing includes", "Any files"


def copy_torch_core(tree: Path) -> None:
    """Copy the headers of ``c10`` that do not depend on an accelerator."""
    headers = Path(str(distribution("torch").locate_file("torch/include")))
    for part in ("c10/core", "c10/util", "c10/macros"):
        shutil.copytree(headers / part, tree / part)


def draw_change(includes: Graph, kind: str, share: float, generator: np.random.Generator) -> list[str]:
    """Draw a share of all files, from the leaves alone or from all."""
    pool = sorted(set(includes) - set(reversed_graph(includes)) if kind == LEAVES else includes)
    return generator.choice(
        pool, min(len(pool), max(1, round(share * len(includes)))), replace=False
    ).tolist()


def work_left(index: CodeIndex, kind: str, share: float, *, reparse: bool, rng: int) -> list[float]:
    """For 200 random changes, give the share of the tree's bytes that must be parsed again."""
    includes, sizes = index.includes(), index.table("files").set_index("file")["bytes"].to_dict()
    generator, includers = np.random.default_rng(rng), reversed_graph(includes) if reparse else {}
    reached = (reach(includers, draw_change(includes, kind, share, generator)) for _ in range(200))
    return [sum(sizes[file] for file in files) / sum(sizes.values()) for files in reached]


def time_updates(index: CodeIndex, tree: Path, *, rng: int) -> pd.DataFrame:
    """Edit files of a scratch tree, and time the update in each of the paper's ways and in ours."""
    generator, rows = np.random.default_rng(rng), list[tuple]()
    ways = {"One transaction": (True, False), "One a file": (True, True), "Only link again": (False, False)}
    for kind in (LEAVES, ANY):
        for share in SHARES:
            edited = draw_change(index.includes(), kind, share, generator)
            for way, (reparse, per_file) in ways.items():
                for name in edited:
                    with (tree / name).open("a") as file:
                        file.write(f"\nint edit_{len(rows)}();\n")
                started = time.perf_counter()
                index.update(tree, reparse=reparse, per_file=per_file)
                rows.append((kind, share, way, time.perf_counter() - started))
    return pd.DataFrame(rows, columns=["changed", "share", "way", "seconds"])
