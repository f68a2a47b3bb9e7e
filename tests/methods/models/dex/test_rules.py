"""The algorithms against the pseudo-code run literally, and the cover against exhaustive search."""

import itertools
import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from restudy.errors import InputError
from restudy.methods.models import dex
from restudy.methods.models.dex import Rule, boxes, cover

CAR = np.array([[0, 0, 0, 0], [0, 1, 2, 3], [0, 2, 3, 3]])
TABLE_5 = [
    (0, (0, 0), (0, 3)),
    (0, (0, 0), (2, 0)),
    (1, (1, 1), (1, 1)),
    (2, (1, 2), (1, 2)),
    (2, (2, 1), (2, 1)),
    (3, (1, 3), (2, 3)),
    (3, (2, 2), (2, 3)),
]
tables = arrays(np.int64, array_shapes(max_dims=3, max_side=3), elements=st.integers(0, 2))
quick = settings(max_examples=50, derandomize=True, deadline=None)


def cells_of(low, high):
    return set(itertools.product(*(range(a, b + 1) for a, b in zip(low, high, strict=True))))


def moved(corner, axis, step):
    return tuple(place + step * (i == axis) for i, place in enumerate(corner))


def literal_dex_rule(table):
    rules, checks = set(), []

    def grow(low, high, output):
        checks.append((output, low, high))
        if any(table[cell] != output for cell in cells_of(low, high)):
            return False
        larger = [(low, moved(high, i, 1)) for i in range(table.ndim) if high[i] < table.shape[i] - 1]
        larger += [(moved(low, i, -1), high) for i in range(table.ndim) if low[i] > 0]
        if not sum(grow(*box, output) for box in larger):
            rules.add((output, low, high))
        return True

    for cell in np.ndindex(table.shape):
        if not any(cell in cells_of(low, high) for _, low, high in rules):
            grow(cell, cell, table[cell])
    return sorted(rules), (len(checks), len(set(checks)))


def literal_jrule(table):
    rules, checks = [], 0
    for output in np.unique(table):
        rows = [cell for cell in np.ndindex(table.shape) if table[cell] == output]
        floor = np.min(rows, axis=0)
        for high in reversed(rows):
            if not any(high in cells_of(*rule[1:]) for rule in rules):
                for low in sorted(cells_of(floor, high)):
                    checks += 1
                    if cells_of(low, high) <= set(rows):
                        rules.append((output, low, high))
                        break
    return sorted(rules), checks


def all_maximal(cells):
    true = set(map(tuple, np.argwhere(cells)))
    valid = {(a, b): cells_of(a, b) for a in true for b in true if set() < cells_of(a, b) <= true}
    return {
        box: inside for box, inside in valid.items() if not any(inside < other for other in valid.values())
    }


def test_the_papers_tables_come_out_rule_for_rule():
    assert dex.dex_rule(CAR) == dex.dex_rule_first(CAR) == TABLE_5
    assert dex.jrule(CAR) == [*TABLE_5[:6], (3, (2, 2), (2, 2))]


@quick
@given(tables)
def test_rules_and_work_equal_those_of_the_pseudo_code(table):
    assert (dex.dex_rule(table), dex.dex_rule_checks(table)) == literal_dex_rule(table)
    assert (dex.jrule(table), dex.jrule_checks(table)) == literal_jrule(table)


@quick
@given(arrays(np.int64, array_shapes(max_dims=4, max_side=4), elements=st.integers(0, 2)))
def test_rules_expand_back_to_their_table(table):
    fewest = dex.fewest_rules(table).rules
    for rules in (dex.dex_rule(table), dex.dex_rule_first(table), dex.jrule(table), fewest):
        painted = {(cell, rule.output) for rule in rules for cell in cells_of(rule.low, rule.high)}
        assert painted == set(np.ndenumerate(table))
        assert len(fewest) <= len(rules)


@pytest.mark.parametrize("seed", range(12))
def test_the_fewest_rules_equal_an_exhaustive_search(seed):
    cells = np.random.default_rng(seed).random((2, 3, 3)) < 0.75
    maximal = all_maximal(cells)
    assert dex.maximal_boxes(cells) == sorted(maximal)
    least = next(
        count
        for count in itertools.count(1)
        for some in itertools.combinations(maximal.values(), count)
        if len(set().union(*some)) == cells.sum()
    )
    found = dex.fewest_rules(cells)
    assert found.proven and sum(rule.output for rule in found.rules) == least


def test_boxes_painted_apart_on_a_large_table_are_found_again():
    table = np.zeros((10,) * 5, dtype=int)
    planted = [Rule(1, (3 * n, 1, n, 0, 2), (3 * n + 1, 8, 6 + n, 9, 5)) for n in range(3)]
    for rule in planted:
        table[boxes.slices(rule.low, rule.high)] = 1
    assert [rule for rule in dex.jrule(table) if rule.output] == planted
    assert dex.maximal_boxes(table == 1) == [rule[1:] for rule in planted]


def test_a_greedy_cover_is_right_but_not_called_proven(monkeypatch):
    table = dex.monotone_table((3, 4, 4, 6), 3, rng=0)
    exact = dex.fewest_rules(table)
    monkeypatch.setattr(cover, "MAX_EXACT_BOXES", 0)
    greedy = dex.fewest_rules(table)
    assert exact.proven and not greedy.proven and dex.says_the_same(greedy.rules, table)
    assert len(exact.rules) <= len(greedy.rules) < len(dex.jrule(table))


def test_the_printed_recursion_counts_lattice_paths():
    printed, distinct = dex.dex_rule_checks(np.zeros((11, 11), dtype=int))
    assert (printed, distinct) == (math.comb(22, 11) - 1, 121)


def test_a_missing_or_a_wrong_rule_is_caught():
    rules = [Rule(*rule) for rule in TABLE_5]
    assert dex.says_the_same(rules, CAR)
    assert not dex.says_the_same(rules[1:], CAR)
    assert not dex.says_the_same([Rule(0, (0, 0), (1, 1)), *rules], CAR)


def test_limits_and_wrong_tables_are_refused(monkeypatch):
    with pytest.raises(InputError, match="whole numbers"):
        dex.jrule([[0.5]])
    monkeypatch.setattr(boxes, "MAX_BOXES", 2)
    with pytest.raises(InputError, match="Use jRule"):
        dex.fewest_rules(CAR)
