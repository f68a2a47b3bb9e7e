"""Figures of a script being chosen."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from restudy.methods.sound.reading_script.corpus import transcribe
from restudy.methods.sound.reading_script.phones import letters
from restudy.methods.sound.reading_script.selection import choose_script
from restudy.methods.sound.reading_script.units import SIZES, Units
from restudy.toolkit.plots import BLUE, GREY, RED, new_figure


def choice_at_work(sentences: Sequence[str]) -> Figure:
    """Set sentences in the order chosen, with a mark under each pair of letters that is new."""
    corpus = transcribe(sentences, letters)
    units = Units(corpus.phones)
    figure, axis = new_figure(height=0.5 + 0.4 * len(units))
    heard: set[int] = set()
    for row, sentence in enumerate(choose_script(units, weights=units.sizes == 2)):
        text = corpus.text[sentence]
        places = [-1, *(at for at, letter in enumerate(text) if letter.isalpha()), len(text) - 1]
        before = len(heard)
        for at, unit in enumerate(units.of_sentence(sentence, 2)):
            if unit not in heard:
                axis.plot(
                    [places[at] + 0.17, places[at + 1] - 0.17], [row + 0.3] * 2, color=RED, linewidth=2.5
                )
            heard.add(unit)
        for at, letter in enumerate(text):
            axis.text(at, row, letter, family="monospace", size=12, ha="center", va="center")
        axis.text(46, row, f"{len(heard) - before} new in {units.lengths[sentence]} letters", ha="right")
    axis.set(xlim=(-1.5, 46), ylim=(len(units) - 0.4, -0.5), xticks=[], ylabel="Order of choice")
    axis.set_yticks(range(len(units)), map(str, range(1, len(units) + 1)))
    axis.spines[["left", "bottom"]].set_visible(False)
    return figure


def beside_random(chosen: pd.DataFrame, drawn: Sequence[pd.DataFrame], pace: float) -> pd.DataFrame:
    """Sample the coverage curves of a script and the mean of random ones at forty common lengths."""
    phones = np.linspace(0, chosen["phones"].iloc[-1], 41)

    def sampled(curve: pd.DataFrame, name: str) -> np.ndarray:
        return np.interp(phones, [0, *curve["phones"]], [0, *curve[name]])

    table = {"minutes": phones / pace / 60}
    for name in SIZES:
        table[name] = sampled(chosen, name)
        table[f"random {name}"] = np.mean([sampled(curve, name) for curve in drawn], axis=0)
    return pd.DataFrame(table)


def coverage_curves(table: pd.DataFrame) -> Figure:
    """Draw the table of :func:`beside_random`."""
    figure, axes = new_figure(1, len(SIZES), height=2.8, sharey=True)
    for axis, name in zip(axes, SIZES, strict=True):
        axis.plot(table["minutes"], table[name], color=BLUE, label="Chosen")
        axis.plot(table["minutes"], table[f"random {name}"], color=GREY, label="Drawn by lot")
        axis.set(title=name.capitalize(), xlabel="Minutes of speech", ylim=(0, 1.02))
        axis.grid(axis="y")
    axes[0].set_ylabel("Share of the corpus's units")
    axes[0].yaxis.set_major_formatter(PercentFormatter(1))
    axes[0].legend(loc="lower right")
    return figure
