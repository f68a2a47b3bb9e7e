"""Figures of a decision, a tournament and a table of cards."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from restudy.methods.games.briscola.cards import card_name
from restudy.methods.games.briscola.positions import Position
from restudy.methods.games.briscola.sight import Picture, Sighting
from restudy.toolkit.plots import BLACK, BLUE, RED, YELLOW, new_figure


def decision(position: Position, advice: pd.DataFrame, faces: Sequence[Picture]) -> Figure:
    """Show the cards in view, with the expected lead under each card of the hand."""
    table = [("Trump", position.trump), *([] if position.led is None else [("Led", position.led)])]
    shown = [*table, ("", -1), *(("In hand", card) for card in position.hand)]
    figure, axes = new_figure(
        1, len(shown), height=2.5, width_ratios=[1 if title else 0.3 for title, _ in shown]
    )
    leads = advice.set_index("card")["expected lead"]
    for axis, (title, card) in zip(axes, shown, strict=True):
        axis.set_axis_off()
        if title:
            axis.imshow(faces[card])
            axis.set_title(title, loc="center")
        if title == "In hand":
            lead = leads[card_name(card)]
            axis.text(
                75, 255, f"{lead:+.1f} points", ha="center", color=RED if lead == leads.max() else BLACK
            )
    return figure


def beside_paper(pairs: pd.DataFrame) -> Figure:
    """Draw each pair's share of wins with its interval, and the paper's."""
    figure, axis = new_figure(height=3.4)
    names, (won, low, high) = (
        pairs["agent"] + " against " + pairs["rival"],
        100 * pairs[["won", "low", "high"]].T.to_numpy(),
    )
    axis.errorbar(won, names, xerr=[won - low, high - won], fmt="o", color=BLUE, label="Our agents")
    axis.plot(100 * pairs["paper"], names, "x", color=RED, label="The paper's Table 1")
    axis.axvline(50, color=BLACK, linewidth=0.8)
    axis.set(xlabel="Games won (%), a draw counting half", xlim=(40, 100))
    axis.invert_yaxis()
    axis.grid(axis="y")
    axis.legend(loc="lower right")
    return figure


def sightings(tables: Sequence[tuple[Picture, Sequence[Sighting]]]) -> Figure:
    """Outline and name the cards that were read in each picture."""
    figure, axes = new_figure(1, len(tables), height=2.9, squeeze=False)
    for axis, (photo, seen) in zip(axes[0], tables, strict=True):
        axis.imshow(photo)
        axis.set_axis_off()
        for each in seen:
            axis.plot(
                *np.vstack([each.corners, each.corners[:1]]).T, color=YELLOW, scalex=False, scaley=False
            )
            style = {"facecolor": YELLOW, "edgecolor": "none", "pad": 1.5}
            axis.text(*each.corners.mean(axis=0), card_name(each.card), ha="center", size=8, bbox=style)
    return figure
