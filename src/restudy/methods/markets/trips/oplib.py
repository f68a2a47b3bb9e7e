"""The OPLib benchmark of orienteering problems: its files, and our tours beside its published ones."""

import re
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from restudy.errors import InputError
from restudy.methods.markets.trips.tours import MAX_STOPS, best_tour
from restudy.toolkit.files import list_files, read_text


class Orienteering(NamedTuple):
    """The arguments of :func:`best_tour`, with the depot as stop 0."""

    costs: NDArray[np.float64]
    prizes: NDArray[np.float64]
    budget: int


def read_oplib(path: str | Path) -> Orienteering:
    """Read an OPLib instance with ``EUC_2D``, ``CEIL_2D`` or ``ATT`` distances, rounded as in TSPLIB."""
    text, name = read_text(path), Path(path).name
    fields = _fields(text)
    try:
        points = _section(text, "NODE_COORD").reshape(-1, 3)[:, 1:]
        prizes = _section(text, "NODE_SCORE").reshape(len(points), 2)[:, 1]
        order = np.roll(np.arange(len(points)), 1 - int(_section(text, "DEPOT")[0]))
        budget, kind = int(float(fields["COST_LIMIT"])), fields["EDGE_WEIGHT_TYPE"]
    except (KeyError, IndexError, ValueError):
        raise InputError(
            f"{name} is not an OPLib file with coordinates, scores, a depot and a limit."
        ) from None
    if kind not in ("EUC_2D", "CEIL_2D", "ATT") or len(points) > MAX_STOPS:
        raise InputError(
            f"{name} has {len(points)} {kind} points. Up to {MAX_STOPS:,} in a plane can be read."
        )
    squares = ((points[order, None] - points[order]) ** 2).sum(axis=2)
    straight = np.sqrt(squares / 10 if kind == "ATT" else squares)
    return Orienteering(
        np.floor(straight + 0.5) if kind == "EUC_2D" else np.ceil(straight), prizes[order], budget
    )


def against_published(folder: Path, *, rng: int) -> pd.DataFrame:
    """Solve each instance, and give the greedy and the searched prize as shares of the published one."""
    solutions = {path.stem: path for path in list_files(folder, {".sol"}, nested=True)}
    rows = []
    for path in list_files(folder, {".oplib"}, nested=True):
        problem = read_oplib(path)
        published = float(_fields(read_text(solutions[path.stem]))["ROUTE_SCORE"])
        tours = best_tour(*problem, rounds=0), best_tour(*problem, rng=rng)
        rows.append(
            (path.stem, len(problem.prizes), *(problem.prizes[t.stops].sum() / published for t in tours))
        )
    return pd.DataFrame(rows, columns=["instance", "places", "greedy", "search"])


def _fields(text: str) -> dict[str, str]:
    return dict(re.findall(r"^(\w+)[ \t]*:[ \t]*(\S+)", text, re.MULTILINE))


def _section(text: str, name: str) -> NDArray[np.float64]:
    return np.array(re.findall(rf"{name}_SECTION([-+.\de\s]*)", text)[0].split(), dtype=float)
