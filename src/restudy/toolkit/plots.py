"""The book's one figure style, and the charts that many chapters need."""

from collections.abc import Mapping, Sequence
from functools import cache
from io import BytesIO
from typing import Any

import numpy as np
import seaborn
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

__all__ = ["PALETTE", "new_figure", "plot_confusion", "plot_scores", "to_png"]

# Okabe and Ito's colours, which stay apart under the common kinds of colour blindness.
PALETTE = ("#0072B2", "#D55E00", "#009E73", "#E69F00", "#CC79A7", "#56B4E9", "#222222", "#F0E442")
BLUE, RED, GREEN, ORANGE, PINK, SKY, BLACK, YELLOW = PALETTE
GREY = "#8A8F98"
SEQUENTIAL = "mako_r"
DIVERGING = "vlag"
PAGE_WIDTH = 7.5
DOTS_PER_INCH = 150


@cache
def _use_style() -> None:
    seaborn.set_theme(
        style="ticks",
        palette=list(PALETTE),
        font="DejaVu Sans",
        font_scale=0.85,
        rc={
            "axes.spines.top": False,
            "axes.spines.right": False,
            "axes.linewidth": 0.8,
            "axes.titlelocation": "left",
            "axes.titleweight": "bold",
            "xtick.major.width": 0.8,
            "ytick.major.width": 0.8,
            "grid.color": "#E6E8EB",
            "legend.frameon": False,
            "text.parse_math": False,  # a user's dollar sign is text; so give log axes plain tick labels
        },
    )


def new_figure(
    rows: int = 1, columns: int = 1, *, height: float = 3.2, width: float = PAGE_WIDTH, **subplots: Any
) -> tuple[Figure, Any]:
    """Return a figure in the book's style and its axes, as ``pyplot.subplots`` would. Sizes are inches."""
    _use_style()
    figure = Figure(figsize=(width, height), dpi=DOTS_PER_INCH, layout="constrained")
    FigureCanvasAgg(figure)
    return figure, figure.subplots(rows, columns, **subplots)


def to_png(figure: Figure) -> bytes:
    """Draw a figure as PNG."""
    buffer = BytesIO()
    # savefig would draw everything twice, once just to lay it out.
    FigureCanvasAgg(figure).print_png(buffer, pil_kwargs={"compress_level": 3})
    return buffer.getvalue()


def plot_scores(
    panels: Mapping[str, Mapping[str, Sequence[float | None]]], *, label: str, highlight: str, baseline: str
) -> Figure:
    """Draw each method's score as a dot on its interval, one panel for each data set.

    ``panels`` maps a title to each method's value, low end and high end.
    """
    methods = list(dict.fromkeys(method for scores in panels.values() for method in scores))
    figure, axes = new_figure(
        1, len(panels), height=1.0 + 0.36 * len(methods), sharex=True, sharey=True, squeeze=False
    )
    for axis, (title, scores) in zip(axes[0], panels.items(), strict=True):
        are_counts = all(score[0] is not None and score[0] % 1 == 0 for score in scores.values())
        for method, score in scores.items():
            value, low, high = np.array(score, dtype=float)
            place = methods.index(method)
            colour = RED if method == highlight else GREY if method == baseline else BLUE
            axis.plot([low, high], [place, place], color=colour, linewidth=3, alpha=0.4)
            axis.plot(value, place, "o", color=colour)
            text = f"{value:,.0f}" if abs(value) >= 100 or are_counts else f"{value:#.3g}"
            axis.annotate(text, (value, place), (0, 5), textcoords="offset points", ha="center", size=8)
        axis.set_title(title)
        axis.margins(x=0.1)
        axis.grid(axis="x")
    axes[0, 0].set_yticks(range(len(methods)), methods)
    axes[0, 0].set_ylim(len(methods) - 0.5, -0.8)
    if len(panels) == 1:
        axes[0, 0].set_xlabel(label)
    else:
        figure.supxlabel(label, size="medium")
    return figure


def plot_confusion(true: Any, predicted: Any, classes: Sequence[Any] | None = None) -> Figure:
    """Count how each true class was labelled, shaded by its share of the row."""
    true, predicted = np.asarray(true), np.asarray(predicted)
    names = list(np.union1d(true, predicted) if classes is None else classes)
    counts = np.array([[np.sum(predicted[true == row] == column) for column in names] for row in names])
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    side = min(6.5, 2.2 + 0.3 * len(names))
    figure, axis = new_figure(height=side, width=side + 0.6)
    axis.imshow(shares, cmap="Blues", vmin=0, vmax=1)
    for (row, column), count in np.ndenumerate(counts if len(names) <= 20 else counts[:0]):
        colour = "white" if shares[row, column] > 0.55 else BLACK
        axis.text(column, row, str(count or ""), ha="center", va="center", size=8, color=colour)
    labels = [str(name)[:24] for name in names]
    axis.set_xticks(range(len(names)), labels, rotation=40, ha="right", rotation_mode="anchor")
    axis.set_yticks(range(len(names)), labels)
    axis.set(xlabel="Predicted", ylabel="True")
    return figure
