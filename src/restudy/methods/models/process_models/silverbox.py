"""The paper's second study: SilverBox, a circuit that behaves like a mass on a stiffening spring."""

from pathlib import Path

import numpy as np

from restudy.methods.models.process_models.language import parse_library, parse_model
from restudy.methods.models.process_models.space import ModelSpace
from restudy.methods.models.process_models.task import TEST, Series, Task
from restudy.toolkit.tables import Column, read_table

# The paper names these four forms and prints only Duffing's, so the other three are our readings.
# Time is counted in samples.
LIBRARY = """\
library Oscillators;

template entity Oscillator { vars: force, position, velocity; }

template process Motion (o: Oscillator) { equations: td(o.position) = o.velocity; }
template process Spring (o: Oscillator) {}
template process Duffing : Spring {
  consts: m {range: <0.1, 100>}, d {range: <0.001, 10>}, a {range: <0.01, 100>}, b {range: <0.01, 100>};
  equations: td(o.velocity) = (o.force - d * o.velocity - (a + b * pow(o.position, 2)) * o.position) / m;
}
template process Harmonic : Spring {
  consts: m {range: <0.1, 100>}, d {range: <0.001, 10>}, a {range: <0.01, 100>};
  equations: td(o.velocity) = (o.force - d * o.velocity - a * o.position) / m;
}
template process Universal : Spring {
  consts: d {range: <0.001, 10>};
  equations: td(o.velocity) = o.force - d * o.velocity - o.position;
}
template process Simple : Spring {
  consts: m {range: <0.1, 100>}, a {range: <0.01, 100>};
  equations: td(o.velocity) = (o.force - a * o.position) / m;
}
"""
INCOMPLETE = """\
incomplete model SilverBox : Oscillators;
entity box : Oscillator {
  vars: force {role: exogenous}, position {role: endogenous}, velocity {role: endogenous; initial: 0};
}
process motion (box) : Motion {}
process spring (box) : Spring {}
"""
# The test column of Table 2.
PRINTED_ERRORS = {"Duffing": 0.2741, "Harmonic": 0.9327, "Universal": 0.8796, "Simple": np.inf}
TEST_ROWS = 40_000
KNOWN_ROWS = 90_000


def read_silverbox(folder: Path) -> Task:
    """Read the public record. Its first 40,000 samples test, as is usual, and the next 90,000 fit and choose.

    Both voltages carry an offset, so their means over those 90,000 samples are taken off.
    """
    table = read_table(
        folder / "data/Silverbox/SNLS80mV.csv", [Column("V1", "number"), Column("V2", "number")]
    )
    known = slice(TEST_ROWS, TEST_ROWS + KNOWN_ROWS)
    volts = table.to_numpy() - table.to_numpy()[known].mean(axis=0)

    def series(name: str, rows: slice) -> Series:
        force, position = volts[rows].T
        time = np.arange(float(len(force)))
        return Series(name, time, {"box.force": force}, position[:, None], {"box.position": position[0]})

    space = ModelSpace(parse_library(LIBRARY), parse_model(INCOMPLETE))
    parts = [series("multisines", known).split(0), series("rising noise", slice(TEST_ROWS)).whole(TEST)]
    return Task(space, {"output": "box.position"}, parts)
