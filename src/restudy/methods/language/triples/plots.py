"""A sentence with its triples as arrows."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from restudy.methods.language.triples.sentences import Sentence, Triple
from restudy.toolkit.plots import BLUE, GREY, PALETTE, RED, new_figure


def arrows(sentence: Sentence, triples: Sequence[Triple]) -> Figure:
    """Draw an arrow from each subject to its object, the longer ones higher up."""
    figure, axis = new_figure(height=1.2 + 0.45 * len(triples))
    size = min(12, 760 / len(sentence.text))
    for place, word in zip(sentence.places, sentence.words, strict=True):
        axis.text(place[0], 0, word, family="DejaVu Sans Mono", size=size, va="center")
    ordered = sorted(triples, key=lambda one: abs(one.subject[0] - one.object[0]))
    for level, triple in enumerate(ordered, 1):
        ends = [sentence.characters(span) for span in (triple.subject, triple.object)]
        start, end = np.mean(ends, axis=1) + np.array([-0.8, 0.8]) * level / 2
        colour = PALETTE[level % len(PALETTE)]
        for left, right in ends:
            axis.plot([left, right], [-0.35, -0.35], color=BLUE, linewidth=3, solid_capstyle="butt")
        axis.plot([start, start, end], [0.3, level, level], color=colour)
        axis.annotate(
            "",
            (end, 0.25),
            (end, level),
            arrowprops={"arrowstyle": "-|>", "color": colour, "shrinkA": 0, "lw": 1.5},
        )
        axis.text(
            (start + end) / 2,
            level + 0.1,
            f"{triple.relation} ({triple.score:.0%})",
            ha="center",
            color=colour,
        )
    axis.set(xlim=(0, len(sentence.text)), ylim=(-0.7, len(triples) + 0.7))
    axis.set_axis_off()
    return figure


def by_part(table: pd.DataFrame) -> Figure:
    """Draw each method's F1 and its interval, in a panel for each part of the test."""
    figure, axes = new_figure(2, 3, height=4.2, sharex=True, sharey=True)
    for axis, (part, rows) in zip(axes.flat, table.groupby("part", sort=False), strict=False):
        for place, row in enumerate(rows.itertuples()):
            colour = {"GraphRel": RED, "Dictionary": GREY}.get(row.method, BLUE)
            axis.plot([row.low, row.high], [place, place], color=colour, linewidth=3, alpha=0.4)
            axis.plot(row.f1, place, "o", color=colour, markersize=4, clip_on=False)
            axis.annotate(
                f"{row.f1:.2f}", (row.f1, place), (0, 4), textcoords="offset points", ha="center", size=8
            )
        axis.set_yticks(range(len(rows)), rows["method"])
        axis.set(title=part, xlim=(-0.1, 1.05), ylim=(len(rows) - 0.5, -0.8))
        axis.grid(axis="x")
    figure.supxlabel("F1", size="medium")
    return figure
