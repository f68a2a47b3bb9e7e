"""A made-up C++ project."""

from pathlib import Path

import numpy as np


def simulate_tree(folder: Path, files: int, *, rng: int | np.random.Generator) -> None:
    """Write pairs of a header and a source. Each leans on earlier headers, and most on the first few."""
    generator = np.random.default_rng(rng)
    for part in ("include", "src"):
        (folder / part).mkdir(parents=True, exist_ok=True)
    for number in range(files // 2):
        used = sorted(set((generator.random(2 * bool(number)) ** 3 * number).astype(int)))
        declared = "".join(f"int step_{number}_{k}(int value);\n" for k in range(12))
        includes = "".join(f"#include <part_{other}.h>\n" for other in used)
        (folder / "include" / f"part_{number}.h").write_text(f"#pragma once\n{includes}{declared}")
        calls = ["".join(f"  value += step_{other}_{k}(value);\n" for other in used) for k in range(12)]
        bodies = [f"int step_{number}_{k}(int value) {{\n{calls[k]}  return value;\n}}\n" for k in range(12)]
        (folder / "src" / f"part_{number}.cpp").write_text(f"#include <part_{number}.h>\n{''.join(bodies)}")


def write_example(folder: Path) -> None:
    """Write a project as ``monday/``, and as ``tuesday/`` with one header edited."""
    for day in ("monday", "tuesday"):
        simulate_tree(folder / day, 60, rng=0)
    with (folder / "tuesday" / "include" / "part_5.h").open("a") as header:
        header.write("int one_more_step();\n")
