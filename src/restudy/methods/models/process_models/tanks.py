"""The paper's first study: two water tanks, one above the other, fed by a pump."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.io import loadmat

from restudy.methods.models.process_models.kernel import Floats
from restudy.methods.models.process_models.language import parse_library, parse_model
from restudy.methods.models.process_models.search import ModelSearch
from restudy.methods.models.process_models.space import Candidate, ModelSpace
from restudy.methods.models.process_models.system import System
from restudy.methods.models.process_models.task import Series, Task
from restudy.toolkit.tables import write_table

# Tables 3, 4 and 6 of the paper, with the library's slips of syntax mended.
LIBRARY = """\
library WaterTanksLibrary;

template entity Tank {
  vars: height {aggregation: sum, range: <0, 500>};
  consts: area {range: <1.0E-3, 30>}, ca {range: <1.0E-3, 30>};
}
template entity Pump {
  vars: v {aggregation: sum, range: <-15, 15>};
  consts: k {range: <0.2, 1E6>};
}

template process Flow (t1: Tank, t2: Tank) { consts: G {range: <0, 50>}; }
template process FlowSQRT : Flow {
  equations:
    td(t1.height) = -(G * pow(t1.height, 1/2) * t1.ca) / t1.area,
    td(t2.height) = (G * pow(t1.height, 1/2) * t1.ca) / t2.area;
}
template process FlowLINEAR : Flow {
  equations:
    td(t1.height) = -(G * t1.height * t1.ca) / t1.area,
    td(t2.height) = (G * t1.height * t1.ca) / t2.area;
}
template process FlowEXP : Flow {
  equations:
    td(t1.height) = -(G * exp(t1.height) * t1.ca) / t1.area,
    td(t2.height) = (G * exp(t1.height) * t1.ca) / t2.area;
}

template process Outflow (t: Tank) { consts: G {range: <0, 50>}; }
template process OutflowSQRT : Outflow {
  equations: td(t.height) = -G * pow(t.height, 1/2) * t.ca / t.area;
}
template process OutflowLINEAR : Outflow {
  equations: td(t.height) = -G * t.height * t.ca / t.area;
}
template process OutflowEXP : Outflow {
  equations: td(t.height) = -G * exp(t.height) * t.ca / t.area;
}

template process Inflow (p: Pump, t: Tank) {
  equations: td(t.height) = p.k * p.v / t.area;
}
"""
INCOMPLETE = """\
incomplete model WaterTanksIncomplete : WaterTanksLibrary;

entity tank1 : Tank {
  vars: height {role: endogenous; initial: 0.20508;};
  consts: area = null, ca = null;
}
entity tank2 : Tank {
  vars: height {role: endogenous; initial: 0.38086;};
  consts: area = null, ca = null;
}
entity pump1 : Pump {
  vars: v {role: exogenous;};
  consts: k = null;
}

process flow (tank1, tank2) : Flow { consts: G = 4.429; }
process outflow1 (tank2) : Outflow { consts: G = 4.429; }
process inflow1 (pump1, tank1) : Inflow {}
"""
# Our addition: the paper's pump, one that needs some voltage to start, and one that never quite stops.
PUMPS = """
template process Inflow (p: Pump, t: Tank) {}
template process PumpLINEAR : Inflow {
  equations: td(t.height) = p.k * p.v / t.area;
}
template process PumpTHRESHOLD : Inflow {
  consts: v0 {range: <0, 2>};
  equations: td(t.height) = p.k * max(p.v - v0, 0) / t.area;
}
template process PumpOFFSET : Inflow {
  consts: v0 {range: <0, 2>};
  equations: td(t.height) = p.k * (p.v + v0) / t.area;
}
"""
PRINTED = {
    "tank1.area": 19.944,
    "tank1.ca": 1.087,
    "tank2.area": 23.051,
    "tank2.ca": 3.066,
    "pump1.k": 20.305,
}
PHYSICAL = {"flow": "FlowSQRT", "outflow1": "OutflowSQRT", "inflow1": "Inflow"}
TEST_SHARE = 0.4
_SECONDS_PER_SAMPLE = 4.0
_HELD_ROWS = 25


def tank_space() -> ModelSpace:
    """Return the nine models of the paper's tanks."""
    return ModelSpace(parse_library(LIBRARY), parse_model(INCOMPLETE))


def with_more_pumps(task: Task) -> Task:
    """Give a tank task a library in which the pump, too, has several forms."""
    library = LIBRARY.partition("template process Inflow")[0] + PUMPS
    return replace(task, space=ModelSpace(parse_library(library), task.space.model))


def read_tanks(folder: Path) -> Task:
    """Read the public laboratory record. As in the paper, only the lower tank's level is used.

    The file does not name its two levels. The second turns sharply at each jump of the pump and the first
    follows it smoothly, so the first is the lower tank.
    """
    record = loadmat(folder / "Tank2.mat")
    voltage = record["u"][0]
    return _task(_SECONDS_PER_SAMPLE * np.arange(len(voltage), dtype=np.float64), voltage, record["y"][0])


def simulate_tanks(
    candidate: Candidate = PHYSICAL,
    values: dict[str, float] = PRINTED,
    *,
    rows: int = 1000,
    noise: float = 0.05,
    rng: int | np.random.Generator = 0,
) -> Task:
    """Make a task with a known answer, which is by default the model that the paper prints.

    The pump's voltage jumps at random. ``noise`` is relative to the standard deviation of the level.
    """
    generator = np.random.default_rng(rng)
    time = np.arange(float(rows))
    voltage = np.repeat(generator.uniform(0.1, 2.4, rows // _HELD_ROWS + 1), _HELD_ROWS)[:rows]
    unmeasured = _task(time, voltage, time)
    level = System(unmeasured, candidate).simulate(unmeasured.series[0], values)
    observed = level + noise * level.std() * generator.standard_normal(level.shape)
    return replace(unmeasured, series=[replace(unmeasured.series[0], observed=observed)])


def recovery(tasks: int, *, noise: float, rng: int | np.random.Generator) -> pd.DataFrame:
    """Plant a random candidate in each task and seek it. Constants are within 1.5 times the paper's."""
    generator, space, rows = np.random.default_rng(rng), tank_space(), []
    for _ in range(tasks):
        planted = space.draw(generator)
        values = {name: value * 1.5 ** generator.uniform(-1, 1) for name, value in PRINTED.items()}
        task = simulate_tanks(planted, values, noise=noise, rng=generator)
        rows.append((space.label(planted), ModelSearch(rng=generator).fit(task).best_.label))
    return pd.DataFrame(rows, columns=["planted", "found"])


def ratios(values: dict[str, float]) -> dict[str, float]:
    """Return the four ratios through which alone the five constants enter the equations."""
    upper_area, upper_hole, lower_area, lower_hole, pump = (values[name] for name in PRINTED)
    return {
        "k / A1": pump / upper_area,
        "a1 / A1": upper_hole / upper_area,
        "a1 / A2": upper_hole / lower_area,
        "a2 / A2": lower_hole / lower_area,
    }


def write_example(folder: Path) -> None:
    """Write the paper's library and incomplete model, and a simulated record of its tanks."""
    series = simulate_tanks(rows=600).series[0]
    table = pd.DataFrame({"time": series.time, **series.inputs, "tank2.height": series.observed[:, 0]})
    write_table(table.round(4), folder / "levels.csv")
    (folder / "tanks.pbl").write_text(LIBRARY, encoding="utf-8")
    (folder / "tanks.pbm").write_text(INCOMPLETE, encoding="utf-8")


def _task(time: Floats, voltage: Floats, level: Floats) -> Task:
    series = Series("tanks", time, {"pump1.v": voltage}, level[:, None]).split(TEST_SHARE)
    return Task(tank_space(), {"lower level": "tank2.height"}, [series])
