import json

import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from restudy.errors import InputError
from restudy.methods.language import triples
from restudy.methods.language.triples import evaluation, network
from restudy.methods.language.triples.sentences import Sentence, Triple

TRAIN, TEST = triples.simulate_sentences(270, rng=0), triples.simulate_sentences(45, rng=1)


@pytest.fixture(scope="module")
def model():
    return triples.GraphRel(epochs=5, rng=0).fit(TRAIN).model_


def test_phase_two_equals_a_plain_loop():
    torch.manual_seed(0)
    graphs, nodes, chances = (
        network.RelationGraphs(3),
        torch.randn(1, 4, network.WIDTH),
        torch.rand(1, 4, 4, 3),
    )
    bases = graphs.bases.weight.view(network.WIDTH, 2, network.BASES, network.WIDTH)
    for i in range(4):
        total = graphs.bases.bias
        for r in range(3):
            out, back = (
                sum(graphs.mix[r, b] * bases[:, way, b] for b in range(network.BASES)) for way in (0, 1)
            )
            for j in range(4):
                total = total + (chances[0, i, j, r] * out + chances[0, j, i, r] * back) @ nodes[0, j]
        assert torch.allclose(graphs(nodes, chances)[0, i], total.relu(), atol=1e-5)


def test_it_reads_new_names_where_a_dictionary_cannot(model):
    found = {"network": model.predict(TEST), "dictionary": triples.Dictionary().fit(TRAIN).predict(TEST)}
    scorer = evaluation.Scorer(TRAIN, TEST, found, rng=0)
    assert scorer.count("Known facts") == 0
    assert scorer.scores("network", "New facts")["f1"].value >= 0.9
    assert scorer.scores("dictionary")["f1"].value == 0
    assert scorer.lead("network", "dictionary").low > 0.8


def test_padding_order_and_saving_change_nothing(model, tmp_path):
    model.save(tmp_path / "model.json")
    together = triples.TripleModel.load(tmp_path).predict([Sentence.of("word " * 90), *TEST[:9]][::-1])[::-1][
        1:
    ]
    for sentence, found in zip(TEST, together, strict=False):
        alone = model.predict([sentence])[0]
        assert [one[:3] for one in alone] == [one[:3] for one in found]
        assert [one.score for one in alone] == pytest.approx([one.score for one in found], abs=1e-4)


def test_empty_and_very_long_texts(model):
    long = Sentence.of(" ".join(one.text for one in TEST * 10))
    empty, found = model.predict([Sentence.of(""), long])
    assert empty == []
    assert long.facts(found) == set().union(*map(Sentence.facts, TEST, model.predict(TEST)))


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.integers(0, 2), st.integers(1, 4)), min_size=2, max_size=6))
def test_gold_tags_give_back_their_triples(layout):
    spans, end = [], 0
    for gap, length in layout:
        spans.append((end + gap, end := end + gap + length))
    wanted = tuple(Triple(spans[0], f"r{n}", span) for n, span in enumerate(spans[1:]))
    sentence = Sentence.of("w " * end)
    assert set(evaluation.expressible(Sentence(sentence.text, sentence.places, wanted))) == set(wanted)


@pytest.mark.parametrize(
    ("text", "fact"),
    [
        ("Škofja Loka leži ob Sori.", ("Škofja Loka", "ob", "Sori")),
        ("L'Aÿ coule à Saint-Étienne.", ("Aÿ", "à", "Saint-Étienne")),
        ("台北位於台灣北部。", ("台北", "位於", "台灣")),
    ],
)
def test_json_and_tables_agree_in_any_script(tmp_path, text, fact):
    (tmp_path / "a.json").write_text(
        "\ufeff" + json.dumps([{"text": text, "triples": [fact]}]), encoding="utf-8"
    )
    (tmp_path / "a.csv").write_text(
        f"text;subject;relation;object\n{text};{';'.join(fact)}", encoding="utf-8"
    )
    assert triples.read_sentences(tmp_path / "a.json") == triples.read_sentences(tmp_path / "a.csv")
    assert triples.read_sentences(tmp_path / "a.csv")[0].facts() == {fact}


@pytest.mark.parametrize(
    ("record", "message"),
    [
        ({"tokens": ["a", "b"], "spo_details": [[0, 1, "", "r", 1, 9, ""]]}, "outside"),
        ({"text": "a b", "triples": [["a", "r", "c"]]}, "not in the sentence"),
        ({"text": "a b " * 99, "triples": []}, "at most 150"),
        ({"text": "a b", "heads": [0, 7]}, "heads"),
        ({"text": "a b", "triples": [3]}, "a triple needs"),
        ({"title": "a"}, "needs a text"),
    ],
)
def test_bad_records_are_named(tmp_path, record, message):
    (tmp_path / "a.json").write_text(json.dumps([record]))
    with pytest.raises(InputError, match=f"entry 1: .*{message}"):
        triples.read_sentences(tmp_path / "a.json")
