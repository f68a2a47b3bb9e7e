"""Our stand-in for the paper's plant, whose sizes and flows it does not print."""

from pathlib import Path

import numpy as np
import pandas as pd
import yaml

from restudy.methods.control.compressed_air.plant import Plant
from restudy.toolkit.tables import write_table

_PLANT = """\
# Pressures are in bar above the atmosphere, and flows in litres of free air a second.
# A conductance, leak or vent is the choked flow for each bar of absolute pressure (ISO 6358).
vessels:  # tanks and stretches of pipe, each with a sensor
  tank 1: {litres: 100, goal: 6.3, safety: 10, leak: 0.02}
  pipe 1: {litres: 30, goal: 5.0, leak: 0.02}
  pipe 2: {litres: 30, goal: 5.0, leak: 0.02}
  tank 2: {litres: 100, goal: 6.3, safety: 10, leak: 0.02}
compressors:
  compressor 1: {into: tank 1, flow: 8}
  compressor 2: {into: tank 2, flow: 8}
valves:
  valve 1: {between: [tank 1, pipe 1], conductance: 1.5, sensors: [pipe 1]}
  valve 2: {between: [pipe 1, pipe 2], conductance: 1.5, sensors: [pipe 1, pipe 2]}
  valve 3: {between: [pipe 2, tank 2], conductance: 1.5, sensors: [pipe 2]}
consumers:  # on for 1 to 4 s and off for 30 to 40 s, unless you give `on: [1, 4], off: [30, 40]` or a log
  drill: {at: pipe 1, conductance: 1}
  press: {at: pipe 1, conductance: 1}
  spray: {at: pipe 2, conductance: 1}
  hoist: {at: pipe 2, conductance: 1}
fault: {compressor: compressor 1, starts: [1700, 2200, 2700, 3200, 3700], lasts: 200, vent: 1}
seconds: 4000
# To try links of your own beside the paper's five schemes:
# links: [[compressor 1, valve 1], [compressor 2, valve 3]]
"""


def example_plant(tank_litres: float = 100) -> Plant:
    """Return two tanks joined by three valves, with four consumers and the paper's five faults."""
    return Plant.model_validate(yaml.safe_load(_PLANT.replace("litres: 100", f"litres: {tank_litres}")))


def write_example(folder: Path) -> None:
    """Write a network with a log of its demand, and a pressure log with its fault."""
    (folder / "network.yml").write_text(_PLANT, encoding="utf-8")
    plant, time = example_plant(), np.arange(600)
    demand = pd.DataFrame(plant.draw_demand(0)[time].astype(int), columns=list(plant.consumers))
    demand.insert(0, "time", time)
    write_table(demand, folder / "demand.csv")
    sunk = 3 * np.clip((time - 200) / 100, 0, 1) * np.exp(-np.maximum(0, time - 300) / 40)
    write_table(pd.DataFrame({"time": time, "pressure": (6.3 - sunk).round(2)}), folder / "pressure.csv")
    write_table(pd.DataFrame({"start": [200], "end": [300]}), folder / "faults.csv")
