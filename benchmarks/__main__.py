"""Run the named benchmarks, or all, and keep their rows for the book's page on speed."""

import importlib
import json
import platform
import sys
from dataclasses import asdict
from pathlib import Path

from threadpoolctl import threadpool_limits

from restudy.catalog.places import BENCHMARKS
from restudy.engine.local import cores


def main(names: list[str]) -> None:
    modules = sorted(file.stem for file in Path(__file__).parent.glob("[a-z]*.py") if file.stem != "timing")
    kept = json.loads(BENCHMARKS.read_bytes()) if BENCHMARKS.exists() else {}
    machine = f"{cores()} cores, {platform.system()} {platform.machine()}, Python {platform.python_version()}"
    for name in names or modules:
        rows = []
        comparisons = importlib.import_module(f"benchmarks.{name.replace('-', '_')}").comparisons
        with threadpool_limits(1):
            for row in comparisons():
                ratio = row.peer_seconds / row.our_seconds
                print(
                    f"{ratio:8.1f}x (aim {row.aim:g}x)  {row.job}, {row.size}, beside {row.peer}", flush=True
                )
                rows.append(
                    {k: float(f"{v:.4g}") if isinstance(v, float) else v for k, v in asdict(row).items()}
                )
        kept[name.replace("_", "-")] = {"machine": machine, "rows": rows}
        BENCHMARKS.write_text(json.dumps(dict(sorted(kept.items())), indent=1) + "\n")


if __name__ == "__main__":
    main(sys.argv[1:])
