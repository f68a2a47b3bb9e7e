import numpy as np
import pytest

from restudy.errors import InputError
from restudy.methods.markets.group_orders import parse_tariff, read_orders, read_tariff, write_example

RESOURCES = ["Power (kWh)", "hot water"]


@pytest.fixture
def saved(tmp_path):
    def save(text, name="mine.csv"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return save


def test_the_example_reads_back(tmp_path):
    write_example(tmp_path)
    orders = read_orders(tmp_path / "bundles.csv")
    cost = read_tariff(tmp_path / "tariff.csv", orders.resources)
    assert orders.bundles.shape == (8, 4, 2)
    assert cost(np.array([13.0, 9])) == 5 * 18 + 7 * 11 + 8 + 8 * 16 + 9


def test_bundles_as_a_spreadsheet_saves_them(saved):
    orders = read_orders(
        saved("Street\nHousehold;Level;Gas;Oil;Max price;Notes\nA;warm;2,5;1;9;ok\nB;1;;3;4\na;cool;1;;5")
    )
    assert (orders.buyers, orders.labels) == (["A", "B"], [["nothing", "cool", "warm"], ["nothing", "1"]])
    assert orders.bundles.tolist() == [[[0, 0], [1, 0], [2.5, 1]], [[0, 0], [0, 3], [0, 3]]]
    assert orders.limits.tolist() == [[0, 5, 9], [0, 4, 4]]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("A,1,-1,2,5", "row 2: an amount or a limit is negative"),
        ("A,1,2,0,5\nA,2,1,9,7", "row 3: each of a buyer's bundles must hold"),
        ("A,1,2,0,5\nA,2,2,0,7", "row 3: each of a buyer's bundles must hold"),
        ("A,1,1,1,5\nA,1,2,2,7", "row 3: this buyer has this level"),
        ("A,1,0,,5", "row 2: the bundle is empty"),
        ("A,1,1,1,", "row 2, column 'limit'"),
        ("\n".join(f"{n},1,1,1,1" for n in range(501)), "501 buyers"),
    ],
    ids=lambda text: text[:20],
)
def test_bad_bundles_are_refused(saved, rows, message):
    with pytest.raises(InputError, match=message):
        read_orders(saved(f"buyer,level,gas,oil,limit\n{rows}\n"))


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("-power^2 + 2^3^2 - hot_water / 2 / 2", -9 + 512 - 1),
        ("POWER_kWh ** .5e1 * sqrt(hot_water)  # a remark\n", 486),
        ("max(power, hot_water, 1) + tiers(power, 10, 1, 5, 2.5, 0)", 4 + 17.5),
    ],
)
def test_formulas(saved, formula, value):
    assert read_tariff(saved(formula, "tariff.txt"), RESOURCES)(np.array([3.0, 4.0])) == value


@pytest.mark.parametrize(
    ("formula", "message"),
    [
        ("power +\n 0,5 * hot_water", "line 2, column 3"),
        ("", "cannot be read"),
        ("power.real", "cannot be read"),
        ("power + hot_watr", "column 9.*Did you mean 'hot water'"),
        ("round(power) + hot_water", "no round of 1"),
        ("tiers(power, 1, 5) + hot_water", "no tiers of 3"),
        ("tiers(power, 1, 5, 2, 3, 4) + hot_water", "must rise"),
        ("power", "no price on 'hot water'"),
        ("-" * 500 + "power", "nested"),
        ("power+" * 999, "characters"),
    ],
    ids=lambda text: text[:20],
)
def test_bad_formulas_are_refused(formula, message):
    with pytest.raises(InputError, match=message):
        parse_tariff(formula, RESOURCES)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("resource,price,fee\ngas,1,20\n", "row 2: a fixed fee"),
        ("resource,from,price\ngas,5,1\n", "row 2: the first tier"),
        ("resource,price\ngas,1\ngas,2\n", "row 3: this resource has a price"),
        ("resource,up to,price\ngas,5,1\n", "where each tier ends"),
        ("resource,price\noil,1\n", "row 2: the bundles have no resource 'oil'"),
    ],
)
def test_bad_tables_of_tiers_are_refused(saved, text, message):
    with pytest.raises(InputError, match=message):
        read_tariff(saved(text), ["gas"])
