import networkx as nx
import numpy as np
import pandas as pd
import pytest

from restudy.errors import InputError
from restudy.methods.markets import displays
from restudy.methods.markets.displays import experiment, planner, plots
from restudy.toolkit.plots import to_png

SCORES = "user,item,score\n1,10,4\n1,11,2\n2,11,3\n3,12,1\n"
FRIENDS = "user,friend\n1,2\n"


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


@pytest.fixture(scope="module")
def shop():
    return displays.Shop(*displays.simulate_tables(130, rng=0))


@pytest.mark.parametrize(
    "files",
    [
        {"preferences.csv": SCORES, "friends.csv": FRIENDS},
        {"scores.csv": SCORES.replace(",", ";"), "friendships.csv": "Source;Target\n2;1\n1;2\n3;3\n"},
        {
            "a/user_artist.dat": "1\t10\t4\n1\t11\t2\n2\t11\t3\n3\t12\t1\n",
            "a/user_user(original).dat": "1\t2\n",
        },
        {
            "r/ratings_0.txt": "1 10 4\n1 11 2\n",
            "r/ratings_1.txt": "2 11 3\n3 12 1\n",
            "trust.txt": "2 1 1\n",
        },
        {
            "user_artists.dat": SCORES.replace("user,item,score", "userID,artistID,weight").replace(
                ",", "\t"
            ),
            "user_friends.dat": "userID\tfriendID\n1\t2\n",
        },
    ],
    ids=["plain", "spreadsheet", "lastfm", "filmtrust", "hetrec"],
)
def test_every_layout_gives_the_same_group(files, tmp_path):
    group = displays.read_shop(write(tmp_path, files)).group([0, 1, 2], slots=2)
    assert group.taste.tolist() == [[1, 0.5, 0], [0, 1, 0], [0, 0, 1]]
    assert (group.friends.tolist(), group.people, group.items) == ([[0, 1]], tuple("123"), ("10", "11", "12"))


def test_counts_add_up_and_names_match_across_files(tmp_path):
    scores = "user,item,plays\nU a,x,3\nU a,x,4\nU a,y,1\nU b,y,0\n"
    write(tmp_path, {"plays.csv": scores, "friends.csv": "user,friend\nu A,U  B\nU a,U c\n"})
    shop = displays.read_shop(tmp_path, counts=True)
    assert shop.group([0, 1], slots=1).taste == pytest.approx(np.array([[1, 1 / 3], [0, 0]]), abs=1e-6)
    assert (shop.friendships, shop.strangers) == (1, ["U c"])


@pytest.mark.parametrize(
    ("scores", "friends", "message"),
    [
        (SCORES + "3,10,-1\n", FRIENDS, "preferences.csv, row 6.*below the least"),
        ("1 10 -1\n2 10 1\n", FRIENDS, "0 or more"),
        ("user,item,score\n1,10,0\n", FRIENDS, "not all 0"),
        ("who,what\n1,2\n", FRIENDS, "lacks these columns"),
        ("", FRIENDS, "empty"),
        (SCORES, "user,friend\n7,8\n", "No friendship joins"),
        (SCORES, "1 2\n3\n", "friends.csv, row 2: expected 2 cells"),
        (SCORES, "left,right\n1,2\n", "lacks these columns"),
        (SCORES, SCORES, "lacks these columns"),
    ],
)
def test_bad_files_are_refused(scores, friends, message, tmp_path):
    with pytest.raises(InputError, match=message):
        displays.read_shop(write(tmp_path, {"preferences.csv": scores, "friends.csv": friends}))


def test_people_who_know_few_items_are_shown_best_sellers(tmp_path):
    shop = displays.read_shop(write(tmp_path, {"preferences.csv": SCORES, "friends.csv": FRIENDS}))
    assert set(displays.plan_display(shop.group([2], slots=3), rng=0).views()["item"]) == {"10", "11", "12"}


def test_walks_give_connected_groups(shop):
    for members in shop.walks(9, 10, rng=0):
        graph = nx.from_numpy_array(shop.group(members).adjacency)
        assert len(graph) == 9 and nx.is_connected(graph)
    with pytest.raises(InputError, match="Lower group_size"):
        shop.walks(131, 1, rng=0)


def test_a_large_shop_is_split_along_friendships(shop):
    parties = shop.parties(12).values()
    assert sorted(person for party in parties for person in party) == list(range(130))
    assert max(map(len, parties)) == 12
    # A split at random would keep 11 in 129 friendships.
    assert sum(len(shop.group(party).friends) for party in parties) > 0.4 * shop.friendships


def test_the_example_is_planned_group_by_group(tmp_path):
    displays.write_example(tmp_path)
    shop = displays.read_shop(tmp_path, tags=tmp_path / "tags.csv")
    assert shop.tags["tent"] == {"camping"}
    parties = shop.parties(12, displays.read_groups(tmp_path / "outings.csv"))
    plans = {name: displays.plan_display(shop.group(party, cap=3), rng=0) for name, party in parties.items()}
    views, subgroups = (
        planner.stack(plans, table) for table in (displays.Plan.views, displays.Plan.subgroups)
    )
    assert views.groupby("group")["user"].nunique().to_dict() == {"Friday": 7, "Saturday": 5}
    assert subgroups["people"].sum() == len(views) == 60 and subgroups["people"].max() == 3
    assert views["taste"].sum() / 2 == pytest.approx(
        sum(plan.measures["personal"] for plan in plans.values())
    )
    assert views["friends_watching"].sum() == 2 * sum(p.group.shared(p.display).sum() for p in plans.values())
    with pytest.raises(InputError, match="'Shopper 99' is in a group"):
        shop.parties(12, pd.DataFrame({"user": ["Shopper 99"], "group": "1"}))


def test_the_lead_is_over_the_better_list():
    pair = displays.Group([[1, 0.8, 0, 1], [0, 0.8, 1, 0]], [(0, 1)], slots=2)
    results = experiment.compare_methods([pair, pair], ["personal", "group", "exact"], rng=0)
    results = results.rename(columns={"exact": "avg"})
    # Alone they earn 1 + 0.9. One list earns 1.6 + 0.5, and sharing just the common item earns 1.6 + 1.
    assert results["score"].mean().tolist() == pytest.approx([1.9, 2.1, 2.6])
    assert experiment.lead(results, "avg", rng=0).value == pytest.approx(2.6 / 2.1 - 1)
    assert experiment.balance(results, rng=0).value == pytest.approx(0.5 / 2.6)


def test_no_lead_passes_the_bound_and_the_sweep_draws(shop):
    sweep = experiment.sweep(shop, 2, 6, rng=0, slots=2, social_weight=0.5).assign(data="Simulated")
    assert (sweep[["avg", "avg-d"]].max(axis=1) <= sweep["bound"] + 1e-6).all()
    assert to_png(plots.leads(sweep, 0.3)).startswith(b"\x89PNG")
