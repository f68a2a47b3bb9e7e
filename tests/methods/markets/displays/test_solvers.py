from collections import Counter
from dataclasses import replace
from itertools import combinations, permutations, product

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import linprog

from restudy.errors import InputError
from restudy.methods.markets import displays
from restudy.methods.markets.displays import Group, search
from restudy.methods.markets.displays.baselines import communities
from restudy.methods.markets.displays.filling import fill
from restudy.methods.markets.displays.ordering import slot_affinity
from restudy.methods.markets.displays.planner import METHODS, choose_display


def random_group(seed, people, items, slots, weight=0.5, cap=0):
    generator = np.random.default_rng(seed)
    taste = generator.random((people, items)) * (generator.random((people, items)) < 0.7)
    friends = [pair for pair in combinations(range(people), 2) if generator.random() < 0.6]
    return Group(taste, friends, slots, weight, cap)


def plain_score(group, display):
    total = sum((1 - group.social_weight) * group.taste[u, c] for u, row in enumerate(display) for c in row)
    for u, v in [*group.friends, *group.friends[:, ::-1]]:
        for mine, theirs in zip(display[u], display[v], strict=True):
            if mine == theirs:
                total += group.social_weight * min(group.taste[u, mine], group.taste[v, mine])
    return total


def is_allowed(group, display):
    stock = set(range(group.taste.shape[1]))
    full = len(display) == len(group.taste) and all(len(set(row) & stock) == group.slots for row in display)
    crowd = max(max(Counter(column).values()) for column in zip(*display, strict=True))
    return full and (not group.cap or crowd <= group.cap)


@pytest.mark.parametrize(("seed", "cap"), list(product(range(3), [0, 1, 2])))
def test_the_integer_optimum_is_that_of_enumeration(seed, cap):
    group = random_group(seed, 3, 4, 2, weight=[0.2, 0.5, 0.9][seed], cap=cap)
    every = product(permutations(range(4), 2), repeat=3)
    best = max(plain_score(group, display) for display in every if is_allowed(group, display))
    assert plain_score(group, displays.exact_display(group)) == pytest.approx(best)


@pytest.mark.parametrize("cap", [0, 2])
def test_the_shortlist_loses_nothing(cap):
    for seed in range(4):
        group, whole = (random_group(seed, 4, 12, 2, weight=0.3, cap=cap) for _ in range(2))
        vars(whole)["shortlist"] = np.ones((4, 12), bool)
        assert not group.shortlist.all()
        short, long = (plain_score(each, displays.exact_display(each)) for each in (group, whole))
        assert short == pytest.approx(long)


@pytest.mark.parametrize("seed", range(4))
def test_the_relaxation_without_slots_equals_the_full_one(seed):
    group = random_group(seed, 5, 7, 3)
    x = np.arange(5 * 7 * 3).reshape(5, 7, 3)
    y = x.size + np.arange(len(group.friends) * 7 * 3).reshape(-1, 7, 3)
    unit, values = np.eye(x.size + y.size), np.zeros(x.size + y.size)
    values[x] = group.taste[..., None] / 2
    values[y] = np.minimum(*group.taste[group.friends.T])[..., None]
    once = unit[x].sum(axis=2).reshape(-1, len(unit))
    both = np.concatenate([unit[y] - unit[x[end]] for end in group.friends.T]).reshape(-1, len(unit))
    filled = unit[x].sum(axis=1).reshape(-1, len(unit))
    full = linprog(-values, np.vstack([once, both]), [1] * len(once) + [0] * len(both), filled, [1] * 15)
    relaxed = displays.relax(group)
    assert relaxed.bound == pytest.approx(-full.fun)
    assert relaxed.shares.sum(axis=1) == pytest.approx(3, abs=1e-5)


@st.composite
def groups(draw):
    people, items = draw(st.integers(1, 5)), draw(st.integers(1, 6))
    cap = draw(st.sampled_from([0, *range(-(-people // items), people + 1)]))
    slots, weight = draw(st.integers(1, min(items, 3))), draw(st.sampled_from([0, 0.3, 0.5, 1]))
    return random_group(draw(st.integers(0, 999)), people, items, slots, weight, cap)


@settings(max_examples=40, deadline=None, derandomize=True)
@given(groups())
def test_every_method_is_feasible_and_below_the_optimum_and_the_bound(group):
    relaxed, scores = displays.relax(group), {}
    for method in METHODS:
        display = choose_display(group, relaxed, method, rng=0)
        assert is_allowed(group, display.tolist()), method
        scores[method] = plain_score(group, display)
        assert group.score(display).total == pytest.approx(scores[method])
    assert max(scores.values()) - 1e-5 <= scores["exact"] <= relaxed.bound + 1e-5
    assert scores["search"] >= max(scores[m] for m in ("avg-d", "personal", "group", "community")) - 1e-8
    assert scores["search"] >= 0.97 * scores["exact"]


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.integers(0, 999), st.integers(2, 6), st.integers(1, 3))
def test_a_shop_with_no_room_to_spare_is_still_filled(seed, items, cap):
    group = random_group(seed, items * cap, items, items, cap=cap)
    assert is_allowed(group, fill(group, np.full((group.size, items), -1)).tolist())


@pytest.mark.parametrize("method", ["avg", "avg-d", "search", "exact"])
def test_without_company_personal_lists_are_best(method):
    weightless = random_group(1, 6, 9, 3, weight=0)
    friendless = replace(weightless, friends=[], social_weight=0.5)
    favourites = np.sort(weightless.taste)[:, -3:].sum()
    for group, best in ((weightless, favourites), (friendless, favourites / 2)):
        assert displays.plan_display(group, method, rng=0).measures["score"] == pytest.approx(best)
        assert group.score(displays.personal_lists(group)).total == pytest.approx(best)


@pytest.mark.parametrize("method", ["avg", "avg-d", "search", "community"])
def test_planted_cliques_are_kept_together(method):
    group, best = displays.planted_cliques(3, 4, 3, rng=0)
    measures = displays.plan_display(group, method, rng=0).measures
    assert [measures["score"], measures["bound"], measures["views_shared"]] == pytest.approx([best, best, 1])


def test_avg_has_the_chances_of_its_plain_description():
    group = Group(np.ones((3, 3)), [(0, 1), (1, 2)], slots=2)
    shares = np.array([[1, 0.8, 0.2], [0.5, 0.5, 1], [0.3, 0.9, 0.8]])
    generator = np.random.default_rng(0)

    def plain():
        display = [[-1, -1] for _ in shares]
        while any(-1 in row for row in display):
            item, slot, threshold = generator.integers(3), generator.integers(2), generator.random()
            for row, share in zip(display, shares[:, item], strict=True):
                if share > threshold and row[slot] == -1 and item not in row:
                    row[slot] = item
        return np.array(display)

    def frequencies(draw):
        drawn = np.array([draw() for _ in range(1500)])
        seen = (drawn[..., None] == np.arange(3)).any(axis=2).mean(axis=0)
        return [*seen.ravel(), *(drawn[:, :2] == drawn[:, 1:]).mean(axis=(0, 2))]

    ours = frequencies(lambda: displays.round_at_random(group, shares, rng=generator))
    assert ours == pytest.approx(frequencies(plain), abs=0.06)


@pytest.mark.parametrize("seed", range(5))
def test_avg_d_follows_its_plain_description(seed):
    group = random_group(seed, 5, 4, 2)
    group = replace(group, taste=group.taste + np.random.default_rng(seed).random((5, 4)) / 10)
    shares = np.random.default_rng(seed).dirichlet([9] * 4, 5) * 2

    def merit(display):
        padded = np.where(display < 0, 4 + np.arange(5)[:, None], display)
        earned = plain_score(
            replace(group, taste=np.hstack([group.taste, np.zeros((5, 5))]), items=()), padded
        )
        empty = display < 0
        future = (empty.sum(axis=1) * (group.taste * shares).sum(axis=1)).sum() / 2
        for u, v in group.friends:
            bond = np.minimum(group.taste[u], group.taste[v]) @ np.minimum(shares[u], shares[v])
            future += (empty[u] & empty[v]).sum() * bond
        return round(earned + 0.25 * future / 2, 9)

    display = np.full((5, 2), -1)
    while (display < 0).any():
        moves = []
        for item, slot, person in product(range(4), range(2), range(5)):
            joins = (shares[:, item] >= shares[person, item]) & (display[:, slot] < 0)
            joins &= (display != item).all(axis=1)
            if joins.any():
                moves.append(display.copy())
                moves[-1][joins, slot] = item
        display = max(moves, key=merit)
    assert displays.round_greedily(group, shares).tolist() == display.tolist()


def test_rounding_and_search_come_close_to_the_optimum():
    ratios = []
    for seed in range(6):
        group = random_group(seed, 7, 8, 3)
        scores = [
            displays.plan_display(group, m, rng=0).measures["score"] for m in ("avg", "avg-d", "search")
        ]
        ratios.append(np.divide(scores, plain_score(group, displays.exact_display(group))))
    assert (np.mean(ratios, axis=0) >= [0.8, 0.95, 0.995]).all()


def test_the_compiled_search_equals_its_python_twin(monkeypatch):
    group = random_group(3, 6, 8, 3, cap=3)
    start = displays.personal_lists(group)
    compiled = displays.improve(group, start, effort=60, rng=0)
    monkeypatch.setattr(search, "_search", search._search.py_func)
    assert displays.improve(group, start, effort=60, rng=0).tolist() == compiled.tolist()
    assert plain_score(group, compiled) > plain_score(group, start)


def test_the_group_list_is_the_best_single_list():
    group = random_group(2, 5, 7, 3)
    best = max(plain_score(group, [items] * 5) for items in combinations(range(7), 3))
    assert plain_score(group, displays.group_list(group)) == pytest.approx(best)


def test_communities_are_those_of_networkx():
    graph = nx.Graph(nx.karate_club_graph().edges)
    labels = communities(Group(np.ones((34, 1)), list(graph.edges), slots=1))
    ours = {frozenset(np.flatnonzero(labels == label).tolist()) for label in labels}
    assert ours == set(nx.community.greedy_modularity_communities(graph))


@pytest.mark.parametrize("seed", range(4))
def test_slots_are_put_in_the_smoothest_order_at_no_cost(seed):
    group = random_group(seed, 8, 12, 5)
    tags = {name: {str(number % 3)} for number, name in enumerate(group.items)}
    display = displays.round_greedily(group, displays.relax(group).shares)
    ordered = displays.order_slots(group, display, tags)
    affinity = slot_affinity(group, display, tags)
    best = max(affinity[order[:-1], order[1:]].sum() for order in permutations(range(5)))
    assert np.trace(slot_affinity(group, ordered, tags), 1) == pytest.approx(best)
    assert plain_score(group, ordered) == pytest.approx(plain_score(group, display))


def test_related_items_end_up_side_by_side():
    group = Group([[4, 3, 2, 1]], [], slots=4, items=("tent", "sofa", "kayak", "lamp"))
    tags = {"tent": {"out"}, "kayak": {"out"}, "sofa": {"in"}, "lamp": {"in"}}
    shown = displays.plan_display(group, tags=tags, rng=0).views()["item"].tolist()
    assert {*shown[:2]} in ({"tent", "kayak"}, {"sofa", "lamp"})


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"slots": 9}, "9 slots need as many items, and there are 8"),
        ({"taste": np.ones((6, 2)), "slots": 2, "cap": 2}, "Raise cap to 3"),
        ({"taste": -np.ones((6, 8))}, "0 or more"),
        ({"friends": [(0, 1), (1, 0)]}, "each pair once"),
        ({"friends": [(0, 6)]}, "from 0 to 5"),
        ({"social_weight": 2}, "social_weight 0 to 1"),
    ],
)
def test_an_impossible_group_is_refused(change, message):
    with pytest.raises(InputError, match=message):
        replace(displays.furniture_trip(), **change)


def test_problems_past_the_limits_are_refused():
    with pytest.raises(InputError, match="too hard to solve exactly"):
        displays.exact_display(random_group(0, 30, 30, 5))
    with pytest.raises(InputError, match="likes in common"):
        displays.relax(random_group(0, 60, 200, 5))
