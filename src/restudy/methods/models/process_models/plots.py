"""Figures of fitted process models."""

import textwrap
from collections import Counter
from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from restudy.methods.models.process_models.fitting import Fit
from restudy.methods.models.process_models.kernel import Floats
from restudy.methods.models.process_models.task import PARTS, TEST, Task
from restudy.toolkit.plots import BLACK, BLUE, GREEN, GREY, ORANGE, RED, SKY, new_figure

MAX_OUTPUTS = 4
MAX_RANKED = 12
_LONGEST_LABEL = 45


def candidates_at_work(fits: Sequence[Fit], rows: int = 400) -> Figure:
    """Draw nine fits in their order of rank, each against the first test rows of the first output."""
    figure, axes = new_figure(3, 3, height=4.8, sharex=True, sharey=True)
    task = fits[0].system.task
    series = task.series[0]
    shown = np.flatnonzero(series.part == TEST)[:rows]
    for rank, (axis, fit) in enumerate(zip(axes.flat, fits, strict=False), 1):
        axis.plot(series.time[shown], series.observed[shown, 0], color=GREY, linewidth=2.2, alpha=0.6)
        axis.plot(
            series.time[shown], fit.simulate()[0][shown, 0], color=BLUE if rank > 1 else RED, linewidth=1.1
        )
        axis.set_title(f"{rank}. {fit.label}", size=8)
        axis.locator_params(nbins=4)
    figure.supxlabel("Time", size="medium")
    figure.supylabel(next(iter(task.outputs)).capitalize(), size="medium")
    return figure


def simulation(task: Task, simulated: Sequence[Floats]) -> Figure:
    """Draw the outputs as measured and as simulated, and their errors, in the last series with test rows."""
    series, values = [pair for pair in zip(task.series, simulated, strict=True) if TEST in pair[0].part][-1]
    outputs = list(task.outputs)[:MAX_OUTPUTS]
    heights = [2, 1] * len(outputs)
    figure, axes = new_figure(
        len(heights), height=0.8 + 2.2 * len(outputs), sharex=True, height_ratios=heights
    )
    size = 4 if len(series.time) < 200 else 1.5
    for place, (output, level, error) in enumerate(zip(outputs, axes[::2], axes[1::2], strict=True)):
        measured = series.observed[:, place]
        level.plot(series.time, measured, "o", color=GREY, markersize=size, label="measured")
        level.plot(series.time, values[:, place], color=RED, linewidth=0.9, label="simulated")
        level.set_ylabel(output)
        error.plot(series.time, values[:, place] - measured, "o", color=BLUE, markersize=size)
        error.axhline(0, color=BLACK, linewidth=0.6)
        error.set_ylabel("error")
    for part in np.unique(series.part):
        first, last = series.time[series.part == part][[0, -1]]
        axes[0].text(
            (first + last) / 2, 1.02, PARTS[part], ha="center", transform=axes[0].get_xaxis_transform()
        )
        for axis in axes:
            axis.axvspan(first, last, color=SKY, alpha=0.12 * (part % 2), linewidth=0)
    axes[-1].set_xlabel(f"Time in {series.name}" if len(task.series) > 1 else "Time")
    figure.legend(*axes[0].get_legend_handles_labels(), loc="outside lower right", ncols=2, markerscale=2)
    return figure


def ranking(table: pd.DataFrame) -> Figure:
    """Draw the best candidates' errors on each part."""
    top = table.head(MAX_RANKED)
    if top["model"].str.len().max() > _LONGEST_LABEL:
        top = top.assign(model=[f"Rank {rank}" for rank in range(1, len(top) + 1)])
    figure, axis = new_figure(height=1.2 + 0.27 * len(top))
    _dots(axis, top, {"train": (GREY, "o"), "validation": (BLUE, "D"), "test": (RED, "o")})
    axis.set_xlabel("RRMSE (lower is better)")
    figure.legend(loc="outside upper right", ncols=3)
    return figure


def beside_paper(table: pd.DataFrame) -> Figure:
    """Draw each model's test error, ``printed`` and ``ours``. Errors above 1 are drawn at 1."""
    figure, axis = new_figure(height=1.2 + 0.27 * len(table))
    capped = table.assign(printed=table["printed"].clip(upper=1), ours=table["ours"].clip(upper=1))
    _dots(axis, capped, {"printed": (GREY, "D"), "ours": (RED, "o")})
    axis.set_xticks(np.linspace(0, 1, 6), ["0", "0.2", "0.4", "0.6", "0.8", "1 or more"])
    axis.set(xlabel="Test RRMSE (lower is better)", xlim=(0, 1.05))
    figure.legend(loc="outside upper right", ncols=2)
    return figure


def structure(fit: Fit) -> Figure:
    """Draw a Sankey diagram: entities, the processes that join them, nested processes, and their families."""
    space = fit.system.task.space
    chosen = space.active(fit.system.candidate)
    columns: dict[str, int] = dict.fromkeys(space.model.entities, 0)
    texts, links = {}, []
    for process, form in chosen:
        if columns.setdefault(process.name, 1) == 1:
            links += [(entity, process.name) for group in process.arguments for entity in group]
        columns |= {inner.name: columns[process.name] + 1 for inner in form.nested}
        links += [(process.name, inner.name) for inner in form.nested]
        texts[process.name] = f"{process.name}\n{form.name}"
    last = max(columns.values()) + 1
    for process, form in chosen:
        if form.family != form.name:
            columns[family := f"a kind of {form.family}"] = last
            links.append((process.name, family))
    leaving, entering = (Counter(link[end] for link in links) for end in (0, 1))
    sizes = {node: max(leaving[node], entering[node], 1) for node in columns}
    tops, height = _stack(columns, sizes)
    figure, axis = new_figure(height=min(0.5 + 0.24 * height, 12))
    starts, ends, along = dict(tops), dict(tops), np.linspace(0, 1, 40)
    for source, target in sorted(links, key=lambda link: (tops[link[0]], tops[link[1]])):
        x = columns[source] + along * (columns[target] - columns[source])
        y = starts[source] + (ends[target] - starts[source]) * along**2 * (3 - 2 * along)
        colour = GREEN if columns[target] == last else ORANGE if columns[source] else SKY
        axis.fill_between(x, y + 0.04, y + 0.96, color=colour, alpha=0.28, linewidth=0)
        starts[source] += 1
        ends[target] += 1
    for node, column in columns.items():
        colour = GREEN if column == last else RED if column else BLUE
        axis.bar(column, sizes[node], 0.015 * last, tops[node], color=colour, linewidth=0)
        text = texts.get(node, textwrap.fill(node, 20, break_long_words=False))
        axis.text(
            column + 0.015 * last, tops[node] + sizes[node] / 2, text, va="center", size=9 if last < 3 else 6
        )
    axis.set(xlim=(-0.05, last + 0.5), ylim=(height, 0))
    axis.set_axis_off()
    return figure


def _stack(columns: dict[str, int], sizes: dict[str, int]) -> tuple[dict[str, float], float]:
    """Spread each column's nodes evenly over one height. Return their tops, and that height."""
    stacks = [[node for node in columns if columns[node] == column] for column in set(columns.values())]
    height = max(sum(sizes[node] + 1 for node in stack) for stack in stacks)
    tops = {}
    for stack in stacks:
        gap = (height - sum(sizes[node] for node in stack)) / len(stack)
        top = gap / 2
        for node in stack:
            tops[node] = top
            top += sizes[node] + gap
    return tops, height


def _dots(axis: Axes, table: pd.DataFrame, styles: dict[str, tuple[str, str]]) -> None:
    places, errors = np.arange(len(table)), table[list(styles)].replace(np.inf, np.nan)
    axis.hlines(places, errors.min(axis=1), errors.max(axis=1), color=GREY, alpha=0.35)
    for name, (colour, marker) in styles.items():
        axis.plot(errors[name], places, marker, color=colour, markersize=5.5, label=name)
    axis.set_yticks(places, table["model"])
    axis.set(ylim=(len(table) - 0.5, -0.5), xlim=(0, None))
    axis.grid(axis="x")
