"""Pictures of cars on their way, and of the trade-off between waiting and stopping."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from restudy.methods.control.elevators import ring
from restudy.methods.control.elevators.building import Building
from restudy.methods.control.elevators.tuning import RULES, Front
from restudy.toolkit.plots import BLACK, GREY, RED, new_figure

_SETTLE, _SHOWN = 20_000, 220


def car_paths(building: Building, *, rng: Any) -> Figure:
    """Draw each car's floor over time under the two rules, once the group has settled."""
    figure, axes = new_figure(len(RULES), height=4, sharex=True)
    gaps, places = ring.draw_gaps(building, _SETTLE, rng), np.zeros((_SETTLE, building.cars), np.int64)
    for axis, (name, rule) in zip(axes, RULES.items(), strict=True):
        ring.run(building, rule(building), gaps, _SETTLE, places)
        axis.plot(np.minimum(places, building.sites - places)[-_SHOWN:], linewidth=1.4)
        axis.set(title=name, ylabel="Floor")
    axes[-1].set_xlabel("Time (cycles)")
    return figure


def trade_offs(buildings: Sequence[Building], fronts: Mapping[tuple[str, str], Front], method: str) -> Figure:
    """Draw a method's controllers and the two rules, on the line where every controller must lie."""
    figure, axes = new_figure(1, len(buildings), height=3.1, squeeze=False)
    for axis, building in zip(axes[0], buildings, strict=True):
        shares = {name: fronts[building.name, name].shares for name in (method, *RULES)}
        line = np.array([max(0, min(own[:, 0].min() for own in shares.values()) - 0.03), 1])
        axis.plot(line, building.stops_at(line), color=GREY, linewidth=0.8, label="One stop for each call")
        axis.plot(*shares[method].T, ".", label=method)
        for name, marker, colour in zip(RULES, "sD", (BLACK, RED), strict=True):
            axis.plot(*shares[name].T, marker, color=colour, fillstyle="none", label=name)
        axis.set(title=building.name, xlabel="Share of sites waiting")
    axes[0, 0].set_ylabel("Share of time stopped")
    figure.legend(*axes[0, 0].get_legend_handles_labels(), loc="outside upper center", ncols=4)
    return figure


def by_cars(fronts: Sequence[Front]) -> Figure:
    """Draw the fronts of one building with several numbers of cars: for each car, and in all."""
    figure, (each, total) = new_figure(1, 2, sharex=True)
    for front in fronts:
        waiting, stops = front.shares.T
        each.plot(waiting, stops, ".", label=f"{front.building.cars} cars")
        total.plot(waiting, stops * front.building.cars, ".")
    each.set(
        title="As the paper counts", xlabel="Share of sites waiting", ylabel="Stops a cycle, for each car"
    )
    total.set(title="For the whole group", xlabel="Share of sites waiting", ylabel="Stops a cycle, in all")
    each.legend()
    return figure
