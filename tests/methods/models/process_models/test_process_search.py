from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.integrate import solve_ivp
from sklearn.base import clone

from restudy import InputError
from restudy.methods.models import process_models as pm
from restudy.methods.models.process_models import plots, silverbox, tanks
from restudy.methods.models.process_models.optimisers import descend, evolve
from restudy.toolkit.plots import to_png

SHAPES = {"SQRT": np.sqrt, "LINEAR": lambda h: h, "EXP": np.exp}
PLANTED = {"growth": "Growth", "limit1": "Squared", "limit2": "Monod", "loss": "Crowded"}
CONSTANTS = {"alga.rate": 1.2, "p.half": 0.8, "loss.k": 0.3}


def tank_rates(series, upper, lower):
    def rates(t, h):
        flow, out = 4.429 * 1.087 * SHAPES[upper](h[0]), 4.429 * 3.066 * SHAPES[lower](h[1])
        pumped = 20.305 * np.interp(t, series.time, series.inputs["pump1.v"])
        return np.array([(pumped - flow) / 19.944, (flow - out) / 23.051])

    return rates


def solved(rates, series, start):
    span = series.time[[0, -1]]
    return solve_ivp(rates, span, start, t_eval=series.time, rtol=1e-7, atol=1e-9, max_step=0.5).y


@pytest.fixture(scope="module")
def search():
    return pm.ModelSearch().fit(pm.simulate_tanks(noise=0.02, rng=1))


@pytest.fixture
def planted(pond):
    task = pond()
    return pond(observed=pm.System(task, PLANTED).simulate(task.series[0], CONSTANTS))


@pytest.mark.parametrize("upper", SHAPES)
@pytest.mark.parametrize("lower", SHAPES)
def test_tanks_agree_with_scipy(upper, lower):
    forms = tanks.PHYSICAL | {"flow": f"Flow{upper}", "outflow1": f"Outflow{lower}"}
    (series,) = pm.simulate_tanks(forms, rows=60, noise=0).series
    exact = solved(tank_rates(series, upper, lower), series, [0.20508, 0.38086])[1]
    np.testing.assert_allclose(series.observed[:, 0], exact, atol=1e-3 * exact.std())


def test_the_kernel_is_plain_runge_kutta_in_every_lane():
    task = pm.simulate_tanks(rows=30)
    series, system = task.series[0], pm.System(task, tanks.PHYSICAL)
    rates, state, levels = tank_rates(series, "SQRT", "SQRT"), np.array([0.20508, 0.38086]), []
    for t in np.arange(0, 30, 0.5):
        levels.append(state[1])
        k1 = rates(t, state)
        k2 = rates(t + 0.25, state + 0.25 * k1)
        k3 = rates(t + 0.25, state + 0.25 * k2)
        state = state + (k1 + 2 * k2 + 2 * k3 + rates(t + 0.5, state + 0.5 * k3)) / 12
    printed = [tanks.PRINTED[name] for name in system.unknown]
    lanes = system.run(series, np.array([np.ones(5), printed]), 2)[:, 0]
    np.testing.assert_allclose(lanes[:, 1], levels[::2], rtol=1e-12)
    assert not np.allclose(lanes[:, 0], lanes[:, 1])


def test_nested_processes_multiply_and_inputs_are_not_moved(planted):
    (series,) = planted.series

    def rate(t, alga):
        n, p = (np.interp(t, series.time, series.inputs[name]) for name in ("n.conc", "p.conc"))
        return 1.2 * n**2 / (n**2 + 1.5) * p / (p + 0.8) * alga - 0.3 * alga**2

    np.testing.assert_allclose(series.observed.T, solved(rate, series, [0.5]), atol=1e-3)


def test_a_rate_may_be_another_state():
    space = pm.ModelSpace(pm.parse_library(silverbox.LIBRARY), pm.parse_model(silverbox.INCOMPLETE))
    time = np.linspace(0, 10, 40) ** 1.2
    series = pm.Series("s", time, {"box.force": 0 * time}, time[:, None], {"box.position": 1.0}).split(0.3)
    system = pm.System(
        pm.Task(space, {"y": "box.position"}, [series]), {"motion": "Motion", "spring": "Simple"}
    )
    swing = system.simulate(series, {"spring.m": 1, "spring.a": 4})
    np.testing.assert_allclose(swing[:, 0], np.cos(2 * time), atol=1e-3)


@settings(max_examples=20, derandomize=True, deadline=None)
@given(st.floats(0.01, 100))
def test_only_ratios_of_tank_constants_matter(factor):
    scaled = {name: factor * value for name, value in tanks.PRINTED.items()}
    first, second = (pm.simulate_tanks(values=v, rows=50).series[0].observed for v in (tanks.PRINTED, scaled))
    np.testing.assert_allclose(first, second, rtol=1e-9)


def test_the_planted_tanks_are_found_and_their_constants_are_flagged(search):
    assert search.best_.system.candidate == tanks.PHYSICAL
    assert search.best_.errors["test"] < 0.04
    assert tanks.ratios(search.best_.values)["a2 / A2"] == pytest.approx(3.066 / 23.051, rel=0.05)
    assert search.best_.undetermined() == (1, list(tanks.PRINTED))
    assert search.ranking()["validation"].is_monotonic_increasing


def test_planted_structures_are_recovered_through_noise():
    found = tanks.recovery(3, noise=0.05, rng=5)
    assert found["planted"].tolist() == found["found"].tolist()


@pytest.mark.parametrize("max_fits", [18, 12], ids=["every candidate", "local search"])
def test_structure_and_constants_come_back(planted, max_fits):
    search = clone(pm.ModelSearch(max_fits, generations=10)).fit(planted)
    assert len(search.fits_) == max_fits
    assert search.best_.system.candidate == PLANTED
    assert search.best_.values == pytest.approx(CONSTANTS, rel=1e-3)
    assert search.best_.undetermined() == (0, [])
    np.testing.assert_allclose(search.predict(planted.series[0]), planted.series[0].observed, atol=1e-3)


def test_an_initial_value_is_fitted_when_none_is_known(pond, planted):
    task = pond(("initial: 0.5", "initial: null"), observed=planted.series[0].observed)
    assert pm.fit_system(pm.System(task, PLANTED)).values["alga.conc"] == pytest.approx(0.5, rel=1e-2)


def test_test_rows_sway_neither_fit_nor_choice(planted):
    (series,) = planted.series
    spoilt = replace(series, observed=np.where(series.part[:, None] == 2, -series.observed, series.observed))
    first, second = (pm.ModelSearch(4).fit(replace(planted, series=[one])) for one in (series, spoilt))
    assert [fit.values for fit in first.fits_] == [fit.values for fit in second.fits_]
    assert second.best_.errors["test"] > 1


def test_a_written_model_reads_back_as_the_same_model(planted):
    fit = pm.fit_system(pm.System(planted, PLANTED))
    space = pm.ModelSpace(planted.space.library, pm.parse_model(pm.model_text(fit)))
    again = pm.ModelSearch().fit(replace(planted, space=space))
    assert (space.count, again.best_.values) == (1, {})
    assert again.best_.equations() == fit.equations()
    np.testing.assert_allclose(again.best_.simulate(), fit.simulate())


def test_divergence_scores_infinity_and_is_refused_if_it_is_all_there_is(pond):
    change = ("-k * a.conc * a.conc", "(9 + k) * a.conc^2")
    assert pm.fit_system(pm.System(pond(change), PLANTED), generations=1).errors["train"] == np.inf
    with pytest.raises(InputError, match="Every candidate diverges"):
        pm.ModelSearch(1, generations=1).fit(pond(change, ("(alga) : Loss", "(alga) : Crowded")))


def test_rrmse_follows_its_definition(planted):
    (series,) = planted.series
    y, off, worse = series.observed[series.part == 2], [series.observed + 0.1], [series.observed + 0.3]
    expected = np.sqrt(len(y) * 0.01 / ((y - y.mean()) ** 2).sum())
    assert pm.rrmse(planted, off, 2) == pytest.approx(expected)
    assert pm.held_out_error(planted, off, rng=0) == pytest.approx((expected,) * 3)
    assert pm.held_out_lead(planted, off, worse, rng=0).value == pytest.approx(2 * expected)
    assert pm.rrmse(planted, pm.training_mean(planted), 0) == pytest.approx(1)


def test_narx_recovers_a_difference_equation():
    task = pm.simulate_tanks(rows=300)
    u, y = np.random.default_rng(0).uniform(-1, 1, 300), np.zeros(300)
    for t in range(2, 300):
        y[t] = 0.6 * y[t - 1] - 0.1 * y[t - 2] ** 3 + 0.5 * u[t - 1]
    task = replace(task, series=[replace(task.series[0], inputs={"pump1.v": u}, observed=y[:, None])])
    np.testing.assert_allclose(pm.polynomial_narx(task)[0][:, 0], y, atol=1e-8)


def test_optimisers_find_a_minimum_on_the_boundary():
    generator, target = np.random.default_rng(0), np.array([0.3, 1.4])
    evolved = evolve(lambda x: ((x - target) ** 2).sum(axis=1), generator.random((20, 2)), 60, generator)
    assert evolved[0] == pytest.approx([0.3, 1], abs=1e-3)
    assert descend(lambda x: (x - target).T, generator.random((3, 2))) == pytest.approx([0.3, 1], abs=1e-3)


def test_figures_name_what_they_show(search, planted):
    figure = plots.structure(pm.fit_system(pm.System(planted, PLANTED)))
    assert {"alga", "limit1\nSquared", "a kind of Limit"} <= {
        text.get_text() for text in figure.axes[0].texts
    }
    assert to_png(figure).startswith(b"\x89PNG")
    assert plots.candidates_at_work(search.fits_).axes[0].get_title("left") == f"1. {search.best_.label}"
