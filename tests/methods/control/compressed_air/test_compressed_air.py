import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.integrate import solve_ivp
from sklearn.tree import DecisionTreeRegressor

from restudy.errors import InputError
from restudy.methods.control import compressed_air as air
from restudy.methods.control.compressed_air import experiment, forest, kernel

PLANT = air.example_plant()
quick = settings(max_examples=6, deadline=None, derandomize=True)


def test_filling_and_choked_venting_follow_their_closed_forms():
    plant = air.Plant(
        vessels={"t": {"litres": 200, "goal": 9, "safety": 8}},
        compressors={"c": {"into": "t", "flow": 4}},
        consumers={"u": {"at": "t", "conductance": 1}},
        fault={"compressor": "c", "starts": [100], "lasts": 150, "vent": 1},
    )
    pressure = air.simulate(plant, "thresholds", demand=np.zeros((4000, 1)), rng=0).pressure[:, 0]
    np.testing.assert_allclose(pressure[100:251], 9 * np.exp(-np.arange(151) / 200) - 1, rtol=0.001)
    np.testing.assert_allclose(pressure[250:400], pressure[250] + np.arange(150) * 4 / 200)
    assert pressure.max() == 8


def test_the_plant_follows_its_differential_equations():
    demand = PLANT.draw_demand(1)
    run = air.simulate(PLANT, "thresholds", demand=demand, rng=0)

    def orifice(conductance, a, b):
        ratio = (min(a, b) + 1) / (max(a, b) + 1)
        return np.sign(a - b) * conductance * (max(a, b) + 1) * np.sqrt(1 - max(0, (ratio - 0.3) / 0.7) ** 2)

    def slope(_, p, second):
        on, uses = run.actions[second], demand[second]
        onward = [orifice(1.5 * on[2 + n], p[n], p[n + 1]) for n in range(3)]
        outlets = 0.02 + np.array([second >= 1700, uses[:2].sum(), uses[2:].sum(), 0])
        net = -np.diff([8 * on[0], *onward, -8 * on[1]]) - [
            orifice(*end, 0) for end in zip(outlets, p, strict=True)
        ]
        return net / [100, 30, 30, 100]

    pressure = run.pressure[1660]
    for second in range(1660, 1760):
        pressure = solve_ivp(slope, (0, 1), pressure, args=(second,), rtol=1e-5).y[:, -1]
        np.testing.assert_allclose(run.pressure[second + 1], pressure, rtol=0.01)


@quick
@given(st.integers(0, 99), st.sampled_from(["random", "thresholds", []]))
def test_air_is_conserved(seed, control):
    run = air.simulate(PLANT, control, trees=1, rng=seed)
    stored = (run.pressure[-1] - run.pressure[0]) @ [100, 30, 30, 100]
    assert run.supplied == pytest.approx(8 * run.actions[:, :2].sum())
    assert run.supplied - run.released == pytest.approx(stored, abs=1e-6)


@quick
@given(st.integers(0, 99))
def test_the_forest_equals_scikit_learns_trees_on_the_same_samples(seed):
    generator = np.random.default_rng(seed)
    rows = generator.integers(10, size=(600, 4)).astype(float)
    targets, weights = rows[:, 0] * rows[:, 1] + generator.normal(size=600), generator.poisson(1, (2, 600))
    feature, number = forest.fit_forest(rows, targets, weights)
    trees = [
        DecisionTreeRegressor(max_depth=7, min_samples_leaf=3).fit(
            rows.repeat(times, 0), targets.repeat(times)
        )
        for times in weights
    ]
    seen = rows[weights.all(axis=0)]
    ours = [kernel.predict(feature, number, row) for row in seen]
    np.testing.assert_allclose(ours, np.mean([tree.predict(seen) for tree in trees], axis=0))


@pytest.mark.parametrize("links", [[], [("c", "d")]])
def test_an_agent_knows_of_another_vessel_only_through_a_link(links):
    plant = air.Plant(
        vessels={name: {"litres": 100, "goal": 6} for name in "ab"},
        compressors={"c": {"into": "a", "flow": 8}, "d": {"into": "b", "flow": 8}},
        consumers={name: {"at": name, "conductance": 1} for name in "ab"},
    )
    demand = plant.draw_demand(0)
    one, other = (
        air.simulate(plant, links, demand=demand * [1, n], trees=2, rng=0).actions for n in (1, 0.5)
    )
    assert (one[:, 0] == other[:, 0]).all() == (not links)


def test_saved_agents_hold_the_pressure_on_new_demand(tmp_path):
    air.simulate(PLANT, [], trees=4, rng=0).team.save(tmp_path / "model.json")
    team = air.Team.load(tmp_path)
    assert np.abs(air.simulate(PLANT, team, rng=1).pressure[:1700] - [6.3, 5, 5, 6.3]).mean() < 0.25
    team.feature[..., -1] = 0
    with pytest.raises(InputError, match="damaged"):
        air.simulate(PLANT, team, rng=1)


@pytest.mark.parametrize("constant", [5, 37.5, 500])
def test_an_exponential_recovery_has_its_time_constant_or_is_censored(constant):
    time = np.arange(501)
    pressure = np.select([time < 100, time < 200], [6, 2], 6 - 4 * np.exp((200 - time) / constant))
    (row,) = air.score_faults(time, pressure, [(100, 200)]).itertuples()
    assert (row.robustness, row.recovery_s) == pytest.approx((1 / 3, min(constant, 300)), rel=0.001)
    assert row.censored == (constant > 300) == np.isnan(row.resilience)


def test_the_papers_story_planted_in_a_table_holds_in_every_claim():
    rows = [
        (scheme, run, n, 5 - n, n / 10, 5, 40 + (5 if scheme in "AB" else -5) * n)
        for n in range(1, 6)
        for scheme in "ECADB"
        for run in range(2)
    ]
    columns = ["scheme", "run", "fault", "drop_bar", "robustness", "bar_after_50_s", "recovery_s"]
    margins = experiment.claim_margins(pd.DataFrame(rows, columns=columns))
    assert min(margin.low for margin in margins.values()) > 0
    assert margins["C3"].value == 40


def test_the_schemes_and_the_warning_of_too_much_demand():
    assert [len(links) for links in PLANT.schemes().values()] == [0, 3, 4, 6, 10]
    assert "no controller" in experiment.capacity_note(PLANT, np.ones((4000, 4)))
    assert "no controller" not in experiment.capacity_note(PLANT, None)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("litres: 30", "litres: -30", "pipe 1, litres"),
        ("compressors:", "  spare: {litres: 5, goal: 1}\ncompressors:", "'spare' is not connected"),
        ("# links: [[compressor 1", "links: [[pump", "no compressor or valve 'pump'"),
        ("litres: 30", "litres: 0.03", "in litres"),
        ("lasts: 200", "lasts: 600", "must end before"),
    ],
)
def test_a_broken_network_is_refused(tmp_path, old, new, message):
    air.write_example(tmp_path)
    file = tmp_path / "network.yml"
    assert air.read_plant(file) == PLANT
    file.write_text(file.read_text().replace(old, new))
    with pytest.raises(InputError, match=message):
        air.read_plant(file)


def test_logs_may_be_timed_by_the_calendar(tmp_path):
    (tmp_path / "a.csv").write_text(
        "Timestamp;Bar\n" + "".join(f"2024-03-01 10:0{n}:00;6,{n}\n" for n in range(5))
    )
    (tmp_path / "b.csv").write_text("start,end\n2024-03-01 10:01,2024-03-01 10:02\n")
    time, pressure, faults = air.read_pressure_log(tmp_path / "a.csv", tmp_path / "b.csv")
    assert (time[-1], pressure[-1], faults) == (240, 6.4, [(60, 120)])
