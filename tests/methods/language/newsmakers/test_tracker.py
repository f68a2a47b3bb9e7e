import json
from itertools import combinations

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from restudy.errors import InputError
from restudy.methods.language import newsmakers as news
from restudy.methods.language.newsmakers import relations, simulate

NEWS = news.simulate_events(rng=0)


def events_of(casts, articles=None):
    rows = zip(casts, articles or [1] * len(casts), strict=True)
    return news.Events.of([news.Event("2024-01-01", "", n, dict.fromkeys(cast, 1), {}) for cast, n in rows])


def test_five_events_by_hand():
    events = events_of(["AB", "AC", "A", "BC", "D"], [1, 2, 3, 4, 5])
    idf = np.log(6 / np.array([4, 3, 3, 2])) + 1
    a, b, c, d = idf * [3 * 6, 2 * 5, 2 * 6, 1 * 5]
    assert news.importance(events) == pytest.approx([a - (b + c) / 2, b - (a + c) / 2, c - (a + b) / 2, d])
    assert news.importance(events, "sum", 0) == pytest.approx(idf * [6, 5, 6, 5])


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.lists(st.sets(st.sampled_from("ABCDE"), min_size=2), min_size=1, max_size=8))
def test_links_equal_networkx_and_linked_scores_sum_to_zero(casts):
    events = events_of(casts)
    graph = nx.Graph((n, name) for n, cast in enumerate(casts) for name in cast)
    graph = nx.bipartite.weighted_projected_graph(graph, list(events.names))
    wanted = {
        pair: graph.edges[pair]["weight"] for pair in combinations(events.names, 2) if pair in graph.edges
    }
    assert {
        (row.first, row.second): row.events for row in news.links(events, events.names).itertuples()
    } == wanted
    assert news.importance(events).sum() == pytest.approx(0, abs=1e-8)


def test_planted_topics_leaders_and_change_of_theme():
    topics = news.find_topics(NEWS, 3, rng=0)
    for word, planted in simulate.LEADERS.items():
        events = relations.select(NEWS, topics, word, "", "")
        assert len(events) == len(NEWS.about(word))
        assert set(news.leaders(events, 5, strength=0)["entity"]) == set(planted)
    flow = news.concept_stream(NEWS.mentioning(*simulate.PAIR), "month")
    assert flow.index[flow["lawsuit"] > flow["contract"]][0] == simulate.CHANGE


def test_empty_windows_and_unknown_names():
    assert news.leaders(NEWS.between("2030-01-01")).empty
    with pytest.raises(InputError, match="run from 2024-01-01"):
        relations.select(NEWS, [], "", "2030-01-01", "")
    with pytest.raises(InputError, match="Did you mean 'Treasury'"):
        NEWS.mentioning("Tresury")
    with pytest.raises(InputError, match="not a date"):
        NEWS.between("soon")
    assert list(news.find_topics(events_of(["AB"]), 5, rng=0)) == [relations.NO_TOPIC]


def test_a_table_and_event_registry_json_agree(tmp_path):
    table = "\ufeffdate,title,articles,organisations,concepts\n"
    table += "20240325101500,Té,7,聯合國: 80; Reuters: 9,thé: 50\n"
    (tmp_path / "a.csv").write_text(table, encoding="utf-8")
    parts = [("聯合國", "org", 80), ("Reuters", "org", 9), ("Paris", "loc", 70), ("thé", "wiki", 50)]
    concepts = [{"label": {"eng": name}, "type": kind, "score": score} for name, kind, score in parts]
    event = {"eventDate": "2024-03-25", "title": {"fra": "Té"}, "totalArticleCount": 7, "concepts": concepts}
    (tmp_path / "a.json").write_text(json.dumps({"events": {"results": [event]}}))
    for name in ("a.csv", "a.json"):
        events = news.read_events(tmp_path / name)
        assert news.leaders(events).values.tolist() == [[1, "聯合國", "organisation", 560, 1]]
        assert (relations.theme(events), events.table["title"][0]) == ("thé", "Té")


def test_plain_texts_empty_and_very_long(tmp_path):
    texts = ["Včeraj je Občina Črnomelj odprla šolo.", "", "Hier, Électricité Verte a fermé. " * 20_000]
    (tmp_path / "a.jsonl").write_text("\n".join(json.dumps({"date": "25.3.2024", "text": t}) for t in texts))
    events = news.read_events(tmp_path / "a.jsonl")
    assert list(events.names) == ["Občina Črnomelj", "Électricité Verte"]
    assert len(events.about("šolo")) == 1


def test_a_bad_date_names_its_row(tmp_path):
    (tmp_path / "a.csv").write_text("date,entities\n2024-01-31,A\n2024-02-31,B\n")
    with pytest.raises(InputError, match="row 3"):
        news.read_events(tmp_path / "a.csv")
