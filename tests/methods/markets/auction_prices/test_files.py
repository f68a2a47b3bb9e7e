import json

import numpy as np
import pandas as pd
import pytest

from restudy import InputError
from restudy.methods.markets.auction_prices import (
    OneHotFeatures,
    PriceForecaster,
    hide_prices,
    learn_prices,
    read_log,
    read_requests,
    simulate_auctions,
    write_example,
)

INF = np.inf


def read(tmp_path, text, **options):
    (tmp_path / "log.csv").write_text(text)
    return read_log(tmp_path / "log.csv", **options)


@pytest.mark.parametrize(
    ("text", "auction", "bounds"),
    [
        ("bid,won,price\n5,1,3\n4,0,", "second", [[3, 3], [4, INF]]),
        ("Bid Price;Outcome;Pay Price\n5,5;Won;3\n4;LOST;0", "second", [[3, 3], [4, INF]]),
        ("bid,price\n5,3\n4,\n4,6", "second", [[3, 3], [4, INF], [6, 6]]),
        ("bid,won\n5,yes\n4,no", "first", [[0, 5], [4, INF]]),
        ("bid,won,cost\n5,1,5\n4,0,0", "first", [[0, 5], [4, INF]]),
        ("bid,won,price\n5,1,3\n4,1,", "second", [[3, 3], [0, 4]]),
        ("market_price,site\n3,a\n8,b", "second", [[3, 3], [8, 8]]),
        ("0 3 0:1 7:1\r\n\r\n1\t8 0:1", "second", [[3, 3], [8, 8]]),
    ],
)
def test_layouts_give_the_right_bounds(tmp_path, text, auction, bounds):
    log = read(tmp_path, text)
    assert (log.auction, log.bounds.tolist()) == (auction, bounds)


def test_a_first_price_log_may_report_the_rivals_bid(tmp_path):
    log = read(tmp_path, "bid,won,price\n5,1,3\n4,0,6", auction="first")
    assert (log.prices.tolist(), log.paid.tolist()) == ([3, 6], [5, 0])


def test_what_follows_the_auction_is_no_feature(tmp_path):
    log = read(
        tmp_path, "site;floor;Click;seen_for;bid;won;price;cost\na;0,5;1;3;5;1;3;3", ignore=["Seen for"]
    )
    assert log.features.to_dict("list") == {"site": ["a"], "floor": [0.5]}
    with pytest.raises(InputError, match="Did you mean 'site'"):
        read(tmp_path, "site,price\na,1", ignore=["sight"])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("bid,won,price\n5,1,3\n4,1,6", "row 3: the price is above the bid"),
        ("bid,won,price\n5,0,3", "row 2: the price is below the bid"),
        ("bid,won\n5,maybe", "row 2: the outcome"),
        ("bid,won\n0,1", "cannot win"),
        ("bid,won\n-1,1", "row 2, column 'bid'"),
        ("site,price\na,", "every row needs a price"),
        ("site,bid\na,1", "needs the columns"),
        pytest.param("bid,won,cpm\n" + "5,1,3\n4,0,\n" * 20, "'cpm' gives away", id="misnamed price"),
        ("0 3 0:1\n0 x 0:1", "row 2"),
    ],
)
def test_contradictions_are_refused(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, text)


def test_unseen_values_are_passed_over_and_numbers_fall_in_their_tenth():
    encoder = OneHotFeatures(min_count=2).fit(pd.DataFrame({"site": ["a"] * 20, "size": np.arange(20.0)}))
    X = encoder.transform(pd.DataFrame({"site": [" A", "new"], "size": [18.5, np.nan]}))
    assert [encoder.names_[place] for place in X.indices] == ["site=a", "size~9"]
    assert X.sum(axis=1).tolist() == [2, 0]
    with pytest.raises(InputError, match="size"):
        encoder.transform(pd.DataFrame({"site": ["a"]}))


@pytest.mark.parametrize("method", ["bins", "deep"])
def test_a_saved_model_gives_the_same_advice(tmp_path, method):
    write_example(tmp_path)
    learnt = learn_prices(read_log(tmp_path / "first-price-log.csv"), method)
    learnt.forecaster.save(tmp_path / "model.json")
    loaded = PriceForecaster.load(tmp_path)
    requests = read_requests(tmp_path / "requests.csv", loaded.encoder)
    before, after = (each.advise(requests, spend=20).forecasts for each in (learnt.forecaster, loaded))
    pd.testing.assert_frame_equal(before, after)
    assert 19 < after["plan_expected_cost"].mean() <= 20
    assert learnt.losses[loaded.label].mean() < 0.85 * learnt.losses["No features"].mean()

    content = json.loads((tmp_path / "model.json").read_text())
    (tmp_path / "model.json").write_text(json.dumps(content | {"weights": content["weights"][1:]}))
    with pytest.raises(InputError, match="do not fit"):
        PriceForecaster.load(tmp_path)


def test_a_log_sorted_by_outcome_with_a_free_win_is_still_learnt():
    requests, prices = simulate_auctions(600)
    prices[:5] = 0
    log = hide_prices(requests, prices, np.random.default_rng(1).uniform(1, 80, 600), "second")
    learnt = learn_prices(log[np.argsort(log.won, kind="stable")])
    assert list(learnt.losses) == ["No features", "Price bins", "Normal", "Gumbel"]
    assert learnt.chances["win_chance"].mean() == pytest.approx(learnt.chances["won"].mean(), abs=0.08)
