import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from restudy.errors import InputError
from restudy.methods.optimisation import next_experiment as lab
from restudy.methods.optimisation.next_experiment import plots, replay, reports, simulate


def furnace(seed):
    campaign = lab.Campaign(simulate.FURNACE, np.empty((0, 4)), np.empty(0))
    designs = campaign.propose(7, seed=seed)
    return campaign.plus(designs, simulate.hardness(designs))


def read(tmp_path, text, *given, **options):
    (tmp_path / "tests.csv").write_text(text)
    return lab.read_campaign(tmp_path / "tests.csv", *given, **options)[0]


@settings(max_examples=5, derandomize=True, deadline=None)
@given(st.integers(0, 999))
def test_proposals_respect_types_and_bounds_and_repeat_nothing(seed):
    campaign = furnace(seed)
    campaign = campaign.plus(campaign.propose(2, seed=seed))
    table = campaign.settings.table(campaign.plus(campaign.propose(2, seed=seed)).designs)
    assert len(table.drop_duplicates()) == 11
    assert set(table["temperature"]) <= set(range(750, 951, 5)) and set(table["minutes"]) <= set(
        range(10, 91)
    )
    assert table["carbon"].between(0.6, 1.2).all() and set(table["quench"]) == {"air", "oil", "water"}


def test_the_script_and_a_resumed_study_propose_the_same():
    campaign = furnace(0).plus(np.array([[700, 20, 0.7, 0]]), np.inf)
    assert replay.round_trip(campaign, seed=3) == (True, True)


def test_known_optima():
    assert simulate.branin(np.array([[np.pi, 2.275]])) == pytest.approx(0.397887, abs=1e-5)
    best = np.array([[0.20169, 0.150011, 0.476874, 0.275332, 0.311652, 0.6573]])
    assert simulate.hartmann(best) == pytest.approx(-3.32237, abs=1e-4)
    assert simulate.branin_campaign(35, seed=0).results.min() < 0.5


def test_the_model_needs_fewer_tests_than_chance_does_on_average():
    campaigns = {"Branin": simulate.simulated_campaigns(rng=0)["Branin"]}
    tests = replay.compare(campaigns, {"Kriging": replay.by_model}, runs=6, rng=0)["tests"]
    assert tests.mean() < replay.expected_by_chance(campaigns["Branin"]) == 401 / 21


def test_replicates_failures_blanks_and_notes(tmp_path):
    campaign = read(
        tmp_path, "Run;dose;oil;Yield;notes\n1;1,5;a;2;\n2;1,5;A;4;\n3;2;b;Failed;leak\n4;3;b;;\n"
    )
    assert (campaign.settings.names, campaign.response) == (["dose", "oil"], "Yield")
    assert [part.tolist() for part in campaign.losses] == [[[1.5, 0], [2, 1]], [-3, -2]]


def test_a_constant_response_spreads_tests_until_none_is_left(tmp_path):
    campaign = read(tmp_path, "n,y\n" + "".join(f"{n},0.1\n" for n in (1, 2, 3, 4, 8)))
    proposals = campaign.propose(9)
    assert proposals.ravel().tolist() in ([6, 5, 7], [6, 7, 5])
    assert "Widen" in reports.summarise(campaign, campaign.plus(proposals).propose())


def test_a_mixture_keeps_its_total(tmp_path):
    rows = "1,0,0,1\n0,1,0,2\n0,0,1,3\n.5,.5,0,5\n0,.5,.5,4\n.5,0,.5,2\n"
    campaign = read(tmp_path, "a,b,c,y\n" + rows)
    proposals = campaign.propose(3)
    assert proposals.sum(axis=1) == pytest.approx([1, 1, 1])
    impossible = plots.response(campaign, proposals).axes[0].collections[0].get_array().mask
    assert impossible.mean() == pytest.approx(0.5, abs=0.02)


def test_a_batch_spreads_out_although_results_are_noisy():
    generator = np.random.default_rng(0)
    designs = generator.random((80, 1))
    results = generator.normal(-((designs[:, 0] - 0.5) ** 2), 0.1)
    campaign = lab.Campaign(lab.Settings((lab.Setting("x", 0, 1),)), designs, results)
    assert np.ptp(campaign.propose(3)) > 0.03


def test_one_setting_can_be_drawn(tmp_path):
    campaign = read(tmp_path, "x,y\n1,1\n2.5,4\n4,5\n6,4\n9,0\n")
    assert len(plots.response(campaign, campaign.propose()).axes[0].lines) == 3


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("800,20,1,brine,3", "row 2.*one of air, oil, water"),
        ("800,,1,oil,3", "minutes is empty"),
        ("800,20,1,oil,4o", "row 2, column 'y'"),
    ],
)
def test_a_bad_row_is_named(tmp_path, row, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, f"temperature,minutes,carbon,quench,y\n{row}\n", simulate.FURNACE)


def test_reversed_bounds_are_refused(tmp_path):
    (tmp_path / "s.csv").write_text("Name,Min,Max\nheat,9,1\n")
    with pytest.raises(InputError, match=r"row 2.*low one first"):
        lab.read_settings(tmp_path / "s.csv")
