import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import linprog

from restudy import InputError
from restudy.methods.body import clock_sync
from restudy.methods.body.clock_sync import Packets, read_packets, simulate_logs, synchronise

COUNTERS = 14.0 * np.arange(1500)
TRUE = COUNTERS / 125.3
JITTER = np.random.default_rng(0).uniform(0, 0.03, COUNTERS.size)


def times(counters, arrivals, method="envelope", **options):
    return synchronise(Packets.tidy("A", counters, arrivals), method, **options).times[:, 0]


@pytest.mark.parametrize("method", ["envelope", "paper", "least-squares"])
@pytest.mark.parametrize("origin", [0, 1.7e9])
def test_a_constant_delay_gives_the_true_times(method, origin):
    packets = Packets.tidy("A", COUNTERS, origin + TRUE + 0.02, {"ecg": np.zeros((1500, 14))})
    timing = synchronise(packets, method)
    assert timing.times.ravel() - origin - 0.02 == pytest.approx(np.arange(-13, 20987) / 125.3, abs=1e-6)
    assert timing.rate == pytest.approx(125.3)


def test_the_envelope_of_one_block_solves_the_linear_programme():
    design = np.column_stack([np.ones(1500), COUNTERS])
    line = linprog(-design.sum(axis=0), design, TRUE + JITTER, bounds=(None, None)).x
    assert times(COUNTERS, TRUE + JITTER, block=600) == pytest.approx(design @ line, abs=1e-7)


def test_the_papers_fit_of_one_block_equals_a_plain_loop():
    arrivals, kept = TRUE + JITTER, np.ones(1500, dtype=bool)
    for _ in range(4):
        line = np.polyval(np.polyfit(COUNTERS[kept], arrivals[kept], 1), COUNTERS)
        kept &= arrivals <= line
    assert times(COUNTERS, arrivals, "paper", block=600) == pytest.approx(
        line + (arrivals - line).min(), abs=1e-7
    )


def test_joining_blocks_breaks_the_papers_bound_and_is_listed():
    timing = synchronise(Packets.tidy("A", COUNTERS, TRUE + JITTER), "paper", block=10)
    assert "dated after arrival" in set(timing.doubts()["reason"])


def test_simulated_sensors_agree_within_a_millisecond():
    apart = clock_sync.peak_differences([log.packets() for log in simulate_logs(rng=1)]).mean()
    for method in ("The paper's fit", "Lower envelope"):
        assert apart[method] < min(1, apart["Arrival times"] / 10, apart["Least squares"])


@settings(max_examples=60, deadline=None, derandomize=True)
@given(
    st.integers(0, 10**6), st.integers(2, 400), st.sampled_from([1, 5, 60]), st.sampled_from([0.01, 0.3, 3])
)
def test_times_rise_and_never_pass_an_arrival(seed, count, block, stall):
    generator = np.random.default_rng(seed)
    counters = 14 * generator.choice([1, 2, 600], count, p=[0.9, 0.09, 0.01]).cumsum()
    arrivals = np.maximum.accumulate(
        counters / 125 + generator.exponential(stall, count) * (generator.random(count) < 0.2)
    )
    arrivals[-1] += 0.001
    timing = synchronise(Packets.tidy("A", counters, arrivals), block=block)
    assert (np.diff(timing.times.ravel()) > 0).all()
    assert timing.delays.min() > -1e-9


@pytest.mark.parametrize(
    ("counters", "rows"),
    [
        (COUNTERS % 4096, np.arange(1500)),
        (COUNTERS % 4096, np.r_[0:400, 1100:1500]),
        (COUNTERS % 4096, np.random.default_rng(0).permutation(1500)),
        (COUNTERS / 14 % 256, np.arange(1500)),
        (COUNTERS, np.r_[0:700, 690:1500]),
        (np.r_[COUNTERS[:700] + 20_000, COUNTERS[:800]], np.arange(1500)),
        (np.r_[COUNTERS[:700], 0, COUNTERS[:799]], np.r_[0:700, 720, 760:1500]),
        (np.r_[COUNTERS[:800], COUNTERS[700:1400]], np.r_[0:700, 800:1500]),
    ],
    ids=["wrap", "outage of wraps", "shuffled", "8 bits", "repeats", "restart", "lone packet", "pause"],
)
def test_a_damaged_counter_gives_the_same_times(counters, rows):
    assert times(counters[rows], (TRUE + JITTER)[rows]) == pytest.approx(TRUE[np.unique(rows)], abs=0.031)
    assert np.median(np.abs(times(counters[rows], (TRUE + JITTER)[rows]) - TRUE[np.unique(rows)])) < 5e-4


def test_a_backlog_is_not_taken_for_a_pause():
    arrivals = np.where((TRUE > 50) & (TRUE < 70), 70, TRUE) + JITTER / 100
    timing = synchronise(Packets.tidy("A", COUNTERS, np.maximum.accumulate(arrivals)))
    assert timing.times[:, 0] == pytest.approx(TRUE, abs=1e-3)
    assert timing.doubts()["reason"].tolist() == ["late packets"]


def test_a_phone_clock_that_steps_back_is_refused():
    with pytest.raises(InputError, match=r"steps back by 2.* after packet 700"):
        Packets.tidy("A", COUNTERS, TRUE - 2.2 * (np.arange(1500) >= 700))


def test_a_spell_of_late_stamps_is_no_step_of_the_clock():
    assert times(COUNTERS, TRUE + 0.9 * (np.abs(TRUE - 50) < 1)) == pytest.approx(TRUE, abs=1e-6)


def test_the_grid_leaves_even_one_lost_sample_blank():
    counters = np.delete(np.arange(100.0), 50)
    timing = synchronise(Packets.tidy("A", counters, counters / 10 + 0.05, {"x": counters}))
    grid = clock_sync.on_one_grid([timing]).set_index("time")["A x"]
    assert grid[grid.isna()].index.tolist() == pytest.approx([5.0, 5.1])
    assert grid.dropna().to_numpy() == pytest.approx(10 * grid.dropna().index - 0.5)
    assert timing.doubts().values.tolist() == [
        ["A", pytest.approx(4.95), pytest.approx(5.15), "lost packets"]
    ]


VALUES = np.arange(60.0).reshape(20, 3)
ARRIVALS = 1_700_000_000 + (3 * np.arange(20) + 2) / 100
WIDE = {f"v{n}": VALUES[:, n] for n in range(3)}


@pytest.mark.parametrize(
    ("columns", "options"),
    [
        ({"counter": 3 * np.arange(20), "arrival_s": ARRIVALS, **WIDE}, {}),
        ({"seq": np.arange(20), "timestamp": (1000 * ARRIVALS).round(), **WIDE}, {"packet_samples": 3}),
        ({"packet": np.arange(20), "arrival": ARRIVALS, "v": [str(row) for row in VALUES.tolist()]}, {}),
        (
            {"Sample No": np.arange(60), "time_us": (1e6 * ARRIVALS.repeat(3)).round(), "v": VALUES.ravel()},
            {},
        ),
        (
            {
                "time": pd.to_datetime(ARRIVALS.repeat(3), unit="s", utc=True)
                .round("ms")
                .tz_convert("Etc/GMT-2"),
                "v": VALUES.ravel(),
            },
            {},
        ),
    ],
)
def test_every_layout_gives_the_same_samples(tmp_path, columns, options):
    pd.DataFrame(columns).to_csv(tmp_path / "a.csv", index=False)
    (packets,) = read_packets(tmp_path / "a.csv", **options)
    samples = synchronise(packets).samples()
    assert samples["v"].tolist() == list(range(60))
    assert samples["time"].to_numpy() - 1_700_000_000 == pytest.approx(np.arange(60) / 100, abs=2e-6)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("counter,arrival,v\n0,100,1\n1,108,2\n", "no stated unit"),
        ("counter,arrival_s,v1,v2,v3,v4\n0,1,1,1,1,1\n1,2,1,1,1,1\n", "packet_samples=4"),
        ("counter,v\n0,1\n", "arrival times"),
        ("counter,arrival_s\n0,1\n", "two or more packets"),
        ("counter,arrival_s\n3,1\n2,2\n1,3\n", "does not rise"),
        ("counter,arrival_s,samples\n0,1,1 200\n2,2,1 200 300\n", "row 3"),
    ],
)
def test_doubtful_logs_are_refused(tmp_path, text, message):
    (tmp_path / "a.csv").write_text(text)
    with pytest.raises(InputError, match=message):
        read_packets(tmp_path / "a.csv")
