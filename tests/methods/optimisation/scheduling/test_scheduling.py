import heapq
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from restudy import InputError
from restudy.methods.optimisation import scheduling
from restudy.methods.optimisation.scheduling.searching import ibea_survivors

FACTORY = scheduling.simulate_factory(25, rng=1)


@settings(max_examples=10)
@given(st.integers(1, 20), st.integers(0, 99))
def test_every_schedule_passes_the_checker_with_the_same_objectives(size, seed):
    factory = scheduling.simulate_factory(size, rng=seed)
    front = scheduling.find_schedules(factory, evaluations=2000, rng=seed)[:3]
    for design, objectives in zip(front.designs, front.objectives, strict=True):
        assert scheduling.check_schedule(factory, factory.timetable(design)) == tuple(objectives)


@pytest.mark.parametrize(
    "fault", [lambda t: t[1:], lambda t: t.assign(start=0), lambda t: t.assign(line="Line 1")]
)
def test_the_checker_refuses_a_broken_timetable(fault):
    with pytest.raises(ValueError, match=r"once|too little time|does not make"):
        scheduling.check_schedule(FACTORY, fault(FACTORY.timetable(scheduling.by_due_date(FACTORY))))


@pytest.mark.parametrize("seed", range(3))
def test_the_search_finds_the_exact_front(seed):
    factory = scheduling.simulate_factory(6, rng=seed)
    fronts = scheduling.exact_front(factory), scheduling.find_schedules(factory, evaluations=100_000, rng=0)
    np.testing.assert_array_equal(*(scheduling.choose(front).objectives for front in fronts))


def test_one_line_reaches_moore_and_hodgsons_fewest_late_orders():
    lines = pd.DataFrame({"line": "a", "product": FACTORY.changeovers.index, "rate": 240, "workers": 1})
    factory, on_time = replace(FACTORY, lines=lines, changeovers=0 * FACTORY.changeovers), []
    for order in factory.orders.sort_values("due").itertuples():
        heapq.heappush(on_time, -np.ceil(order.quantity / 4))
        if -sum(on_time) > 480 * order.due:
            heapq.heappop(on_time)
    assert (
        scheduling.find_schedules(factory, evaluations=50_000, rng=0).objectives[0, 0]
        == 25 - len(on_time)
        > 0
    )


def test_ibea_drops_the_dominated_and_then_the_crowded():
    assert set(ibea_survivors(np.array([[0, 10], [5, 5], [6, 6], [10, 0], [9.9, 0.2]]), 3)) == {0, 1, 3}


def test_fixed_orders_stay_and_a_quote_delays_nobody():
    before = FACTORY.timetable(scheduling.by_due_date(FACTORY))
    factory = scheduling.fix_start(FACTORY, before, 1)
    design = scheduling.choose(scheduling.find_schedules(factory, evaluations=9000, rng=0)).designs[0]
    plan, offer = factory.timetable(design), scheduling.quote(factory, design, "P2", 100)
    early = before[before["start"] < 480]
    assert 0 < len(early) == len(early.merge(plan)) == len(early.merge(offer)) < len(before)
    wider = replace(factory, orders=offer[list(factory.orders)])
    assert scheduling.check_schedule(wider, offer)[::2] == scheduling.check_schedule(factory, plan)[::2]
    with pytest.raises(InputError, match="The least of each is"):
        scheduling.choose(scheduling.find_schedules(factory, evaluations=100, rng=0), [99, 1])


TABLES = {
    "orders": "Order;Product;Qty;Due date\n1;Hob;50;08.03.2027\n2;HOB;30;02.03.2027\n3;oven;5;06.03.2027\n",
    "lines": "line,product,rate,workers\nA,hob,10,2\nA,Oven,1.5,2\n",
    "changeovers": "from,to,minutes\nhob,oven,45\n*,*,10\n",
    "stock": "product,quantity\nhob,40\n",
}


def read(folder, **changed):
    for name, text in (TABLES | changed).items():
        (folder / f"{name}.csv").write_text(text)
    return scheduling.read_factory(*(folder / f"{name}.csv" for name in TABLES), start="2027-03-01")


def test_stock_dates_and_wildcards_by_hand(tmp_path):
    factory = read(tmp_path)
    assert factory.orders.to_numpy().tolist() == [["1", "hob", 40, 6], ["3", "Oven", 5, 5]]
    assert factory.changeovers.to_numpy().tolist() == [[0, 45], [10, 0]]


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("orders", "oven", "grill", "row 4: no line makes"),
        ("orders", ";50;", ";-50;", "row 2.*below the least"),
        ("changeovers", "*,*,10", "", "from 'Oven' to 'hob'"),
    ],
)
def test_a_faulty_table_is_refused_by_its_cause(name, old, new, message, tmp_path):
    with pytest.raises(InputError, match=message):
        read(tmp_path, **{name: TABLES[name].replace(old, new)})
