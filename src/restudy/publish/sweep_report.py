"""A sweep's summary table, and its report: how results move, and how often each claim holds."""

import io
import json
import statistics
from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from restudy.catalog.markup import value_text
from restudy.engine.sweeps import Summary
from restudy.publish.rendering import render

MAX_TICKS = 5


@dataclass(frozen=True)
class Mark:
    """The runs that share one value of a parameter. Positions are shares of the plot's width and height."""

    label: str
    x: float
    mean: float
    low: float
    high: float
    text: str


@dataclass(frozen=True)
class Plot:
    result: str
    parameter: str
    bottom: float
    top: float
    marks: list[Mark]
    is_joined: bool

    @property
    def ticks(self) -> list[Mark]:
        """Pick marks to label that are far enough apart."""
        chosen = self.marks[:1]
        for mark in self.marks[1:]:
            if mark.x - chosen[-1].x >= 0.9 / MAX_TICKS:
                chosen.append(mark)
        return chosen


def summary_files(summary: Summary) -> dict[str, bytes]:
    return {"summary.csv": _table(summary), "report.html": _report(summary)}


def _table(summary: Summary) -> bytes:
    import pandas as pd

    from restudy.toolkit.tables import write_table

    claims = [f"claim {claim}" for claim in summary.outcomes]
    columns = ["run", *summary.grid, "status", "evidence", *sorted(summary.results), *claims, "error"]
    buffer = io.BytesIO()
    write_table(pd.DataFrame(summary.rows, columns=columns), buffer)
    return buffer.getvalue()


def _report(summary: Summary) -> bytes:
    varied = [name for name, values in summary.grid.items() if len(values) > 1]
    values = {name: {row[name] for row in summary.rows if name in row} for name in summary.results}
    moving = [name for name in values if len(values[name]) > 1]
    statements = {
        part: claim.statement for claim in summary.chapter.paper.claims for part, _ in claim.parts()
    }
    untested = [
        id for id, counts in summary.outcomes.items() if {each for each, _ in counts} == {"not tested"}
    ]
    return render(
        "sweep.html",
        title=f"Sweep of {summary.chapter.slug}",
        summary=summary,
        statements=statements,
        tested={id: counts for id, counts in summary.outcomes.items() if id not in untested},
        untested=untested,
        plots={name: [_plot(summary, result, name) for result in moving] for name in varied},
        constant={name: next(iter(values[name])) for name in values if name not in moving},
    ).encode()


def _plot(summary: Summary, result: str, parameter: str) -> Plot:
    groups: dict[str, list[float]] = defaultdict(list)
    for row in summary.rows:
        if result in row:
            groups[json.dumps(row[parameter])].append(row[result])
    settings: list[Any] = [json.loads(key) for key in groups]
    is_number = all(type(setting) in (int, float) for setting in settings)
    places = settings if is_number else list(range(len(settings)))
    bottom, top = min(map(min, groups.values())), max(map(max, groups.values()))
    left, width = min(places), max(places) - min(places)
    marks = []
    for setting, place, scores in zip(settings, places, groups.values(), strict=True):
        spread = [statistics.fmean(scores), min(scores), max(scores)]
        mean, low, high = ((score - bottom) / (top - bottom) for score in spread)
        text = "mean {}, from {} to {}".format(*map(value_text, spread))
        marks.append(
            Mark(value_text(setting), (place - left) / width if width else 0.5, mean, low, high, text)
        )
    marks.sort(key=lambda mark: mark.x)
    return Plot(result, parameter, bottom, top, marks, is_joined=is_number and parameter != "seed")
