import numpy as np
import pytest

from restudy.methods.models import process_models as pm

POND = """
library Ponds;
template entity Thing { vars: conc {aggregation: sum; unit: "mg/l"; range: <0, 20>}; }
template entity Alga : Thing { vars: limit {aggregation: product}; consts: rate {range: <0.1, 3>}; }
template entity Food : Thing { consts: half {range: <0, 5>}; }
/* Growth nests one limit
   for each food. */
template process Growth(a: Alga, fs: Food<1, inf>) {
  processes: Limit(a, <f:fs>);
  equations: td(a.conc) = a.rate * a.limit * a.conc, td(<f:fs>.conc) = -f.half * a.conc;
}
template process Limit(a: Alga, f: Food) {}
template process Monod : Limit { equations: a.limit = f.conc / (f.conc + f.half); }
template process Curved : Limit {}
template process Squared : Curved { equations: a.limit = f.conc^2 / (f.conc^2 + f.half); }
template process Saturating : Curved { equations: a.limit = 1 - exp(-f.half * f.conc); }
template process Loss(a: Alga) { consts: k {range: <0.01, 2>}; }
template process Linear : Loss { equations: td(a.conc) = -k * a.conc; } // no crowding
template process Crowded : Loss { equations: td(a.conc) = -k * a.conc * a.conc; }
"""
POND_MODEL = """
incomplete model Pond : Ponds;
entity alga : Alga { vars: conc {role: endogenous; initial: 0.5}; consts: rate; }
entity n : Food { vars: conc; consts: half = 1.5; }
entity p : Food { vars: conc; consts: half {fit_range: <0.1, 2>}; }
process growth(alga, [n, p]) : Growth { processes: Limit, Limit; }
process loss(alga) : Loss {}
"""


@pytest.fixture
def pond():
    """Make a task on nested processes and sets of entities, with any changes to its two texts."""

    def make(*changes, observed=None):
        library, model = POND, POND_MODEL
        for old, new in changes:
            assert old in library + model
            library, model = library.replace(old, new), model.replace(old, new)
        space = pm.ModelSpace(pm.parse_library(library, "pond.pbl"), pm.parse_model(model, "pond.pbm"))
        time = np.linspace(0, 60, 241)
        inputs = {"n.conc": 2.1 + 2 * np.sin(time / 2), "p.conc": 1.6 + 1.5 * np.cos(time / 1.3)}
        series = pm.Series("pond", time, inputs, time[:, None] if observed is None else observed)
        return pm.Task(space, {"alga": "alga.conc"}, [series.split(0.3)])

    return make
