"""Running maps beside fcmpy, and fuzzy control beside scikit-fuzzy."""

import io
import operator
import warnings
from collections.abc import Iterator
from contextlib import redirect_stdout
from functools import partial, reduce
from pathlib import Path

import numpy as np
import pandas as pd
from fcmpy import FcmSimulator
from fcmpy.ml.hebbian.update_weight import NhlWeightUpdate
from skfuzzy import control

from benchmarks.timing import Comparison, compare
from restudy.methods.models.cognitive_maps import CognitiveMap, Dynamics, hebbian_step, random_map
from restudy.methods.models.fuzzy import Controller, read_controller

TABLES = Path(__file__).parents[1] / "data/tables/cognitive-maps"


def comparisons() -> Iterator[Comparison]:
    yield _runs(concepts=8, starts=1, aim=2)
    yield _runs(concepts=8, starts=500, aim=100)
    yield _runs(concepts=100, starts=100, aim=100)
    yield _hebbian_step(concepts=30)
    drug = read_controller(TABLES / "drug-sets.csv", TABLES / "drug-rules.csv")
    yield _control(drug, rows=1, aim=2)
    yield _control(drug, rows=2000, aim=100)


def _runs(concepts: int, starts: int, aim: float) -> Comparison:
    fcm = random_map(concepts, density=min(0.4, 5 / concepts), rng=0)
    states = np.random.default_rng(0).random((starts, concepts))
    matrix = fcm.matrix()
    # fcmpy holds every concept that nothing acts on.
    held = ~fcm.weights.any(axis=0)

    def ours() -> np.ndarray:
        return Dynamics(tolerance=1e-3).settle(fcm, states, held).states

    def theirs() -> np.ndarray:
        run = partial(
            FcmSimulator.simulate, weight_matrix=matrix, transfer="sigmoid", inference="mKosko", l=1
        )
        with redirect_stdout(io.StringIO()):
            return np.array([run(initial_state=_named(fcm, state)).iloc[-1] for state in states])

    np.testing.assert_allclose(ours(), theirs(), atol=1e-9)
    size = f"{concepts} concepts, {starts} start{'s' * (starts > 1)}"
    return compare(
        "Run a cognitive map to rest", size, "fcmpy", ours=ours, theirs=theirs, aim=aim, warm_up=False
    )


def _hebbian_step(concepts: int) -> Comparison:
    fcm, state = random_map(concepts, rng=0), np.random.default_rng(0).random(concepts)
    matrix = pd.DataFrame(fcm.weights, fcm.concepts, fcm.concepts)
    ours = partial(hebbian_step, fcm.weights, state, rate=0.04, decay=0.98)
    theirs = partial(
        NhlWeightUpdate.update, initial_state=_named(fcm, state), weight_matrix=matrix, eta=0.04, gamma=0.98
    )
    np.testing.assert_allclose(ours(), theirs(), atol=1e-12)
    return compare(
        "One nonlinear Hebbian step", f"{concepts} concepts", "fcmpy", ours=ours, theirs=theirs, repeats=101
    )


def _control(controller: Controller, rows: int, aim: float) -> Comparison:
    generator = np.random.default_rng(0)
    cases = {variable.name: generator.uniform(*variable.range, rows) for variable in controller.inputs}
    simulation = control.ControlSystemSimulation(_peer_system(controller), cache=False)

    def theirs() -> np.ndarray:
        # Whole arrays are scikit-fuzzy's own fastest way through a batch.
        with warnings.catch_warnings(action="ignore"):
            simulation.inputs({name: values if rows > 1 else values[0] for name, values in cases.items()})
            simulation.compute()
        return simulation.output[controller.output.name]

    ours = partial(controller.evaluate, cases)
    np.testing.assert_allclose(ours(), theirs(), atol=1e-3 * np.ptp(controller.output.range))
    size = f"{len(controller.rules)} rules, {rows} measurement{'s' * (rows > 1)}"
    return compare("Mamdani control", size, "scikit-fuzzy", ours=ours, theirs=theirs, aim=aim, repeats=5)


def _peer_system(controller: Controller) -> control.ControlSystem:
    peers = {}
    for variable in [*controller.inputs, controller.output]:
        kind = control.Consequent if variable is controller.output else control.Antecedent
        # A coarse grid that holds every corner: the peer's best case at this accuracy.
        peers[variable.name] = peer = kind(np.linspace(*variable.range, 101), variable.name)
        for name, term in variable.terms.items():
            peer[name] = term(peer.universe)
    return control.ControlSystem(
        [
            control.Rule(
                reduce(operator.and_, (peers[name][term] for name, term in rule.when.items())),
                peers[controller.output.name][rule.then],
            )
            for rule in controller.rules
        ]
    )


def _named(fcm: CognitiveMap, state: np.ndarray) -> dict[str, float]:
    return dict(zip(fcm.concepts, state, strict=True))
