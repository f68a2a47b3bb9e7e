from collections import Counter
from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from restudy import InputError
from restudy.methods.sound import reading_script as reading
from restudy.methods.sound.reading_script import coverage
from restudy.methods.sound.reading_script.phones import phone_class

CORPORA = st.lists(st.text("aktsi", min_size=1, max_size=9), min_size=1, max_size=8)
quick = settings(derandomize=True, deadline=None, max_examples=60)


def units_in(sentence):
    phones = ("#", *sentence, "#")
    found = [phones[at : at + size] for size in (2, 3, 4) for at in range(len(phones) - size + 1)]
    long = [unit for unit in found if len(unit) > 2]
    found += [([phone_class(unit[0])], *unit[1:]) for unit in long]
    found += [(*unit[:-1], [phone_class(unit[-1])]) for unit in long]
    return [tuple(map(str, unit)) for unit in found]


@quick
@given(CORPORA)
def test_the_lazy_choice_is_the_naive_one(sentences):
    counts = Counter(unit for sentence in sentences for unit in units_in(sentence))
    left = {unit: count + (len(unit) == 2) * counts.total() for unit, count in counts.items()}
    naive = []
    while rest := [n for n in range(len(sentences)) if n not in naive]:
        gains = [Fraction(sum(left[u] for u in set(units_in(sentences[n]))), len(sentences[n])) for n in rest]
        naive.append(rest[gains.index(max(gains))])
        left |= dict.fromkeys(units_in(sentences[naive[-1]]), 0)
    assert reading.choose_script(reading.Units(sentences)).tolist() == naive
    assert reading.choose_script(reading.Units(list(map(list, sentences)))).tolist() == naive


@quick
@given(CORPORA)
def test_the_shortest_cover_is_that_of_trying_every_subset(sentences):
    def pairs(chosen):
        return {unit for sentence in chosen for unit in units_in(sentence) if len(unit) == 2}

    subsets = (subset for size in range(9) for subset in combinations(sentences, size))
    least = min(len("".join(subset)) for subset in subsets if pairs(subset) == pairs(sentences))
    units = reading.Units(sentences)
    assert units.lengths[reading.shortest_cover(units, range(len(units)))].sum() == least


def test_coverage_and_what_is_missing_by_hand():
    units = reading.Units(["ab", "abb"])
    assert coverage.curves(units, [0, 1], [0, 1])["diphones"].tolist() == [3 / 4, 1]
    assert coverage.heard_before(units, [np.array([0])], [1]).tolist() == [1 / 3]
    missing = coverage.missing_units(units, [0])
    assert missing.query("count > 0")["unit"].tolist() == ["b-b", "a-b-b", "b-b-#"]
    assert missing.query("count == 0")["unit"].tolist() == ["#-b", "a-#", "a-a", "b-a"]


def test_quotas_are_met_and_keep_the_lengths_of_the_corpus():
    corpus = reading.transcribe(reading.simulate_sentences(3000, rng=1), reading.letters)
    units, kinds = reading.Units(corpus.phones), corpus.kinds
    quotas = reading.quotas_for(units.lengths, kinds, questions=0.1, exclamations=0)
    script, free = (reading.choose_script(units, sentences=100, quotas=q) for q in (quotas, None))
    assert (kinds[script] == 1).sum() == pytest.approx(10, abs=1)
    gaps = [abs(units.lengths[s].mean() - units.lengths.mean()) for s in (script, free)]
    assert gaps[0] < gaps[1]
    assert sorted(reading.choose_script(units, sentences=10**6, quotas=quotas)) == list(range(len(units)))
    assert 950 < units.lengths[reading.choose_script(units, phones=1000)].sum() <= 1000


def test_doubtful_sentences_are_set_aside_and_counted():
    lines = ["Kdo je tam?«", "kdo  je TAM?«", "Ima 3 leta.", "To je EU.", "Pije whisky.", "...", "", "Pojdi!"]
    corpus = reading.transcribe(lines, reading.slovene)
    assert (corpus.phones, corpus.kinds.tolist()) == (["gdojetam", "pojdi"], [1, 2])
    assert list(corpus.set_aside.values()) == [1] * 5
    with pytest.raises(InputError, match="no usable sentence"):
        reading.transcribe(["12", ""], reading.letters)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "The cat.\r\n\r\nA cat’s hat\r\n"),
        ("a.conllu", "# sent_id = 1\n# text = The cat.\n1\tThe\n\n# text = A cat's hat\n"),
        ("a.csv", "Sentence;Phones\nThe cat.;DH AH K AE T\nA cat's hat;AH K AE T S HH AE T\n"),
    ],
)
@pytest.mark.parametrize("gap", ["  ", "\t", ",", ";"])
def test_every_layout_gives_the_same_phones(name, content, gap, tmp_path):
    entries = [
        ";;; note",
        "THE|DH AH0",
        "THE(2)|DH IY0",
        "a|AH0",
        "cat|K AE1 T",
        "cat's|K AE1 T S",
        'hat|"HH AE1 T"',
    ]
    (tmp_path / "words.dict").write_text("\n".join(entries).replace("|", gap))
    (tmp_path / name).write_bytes(content.encode("utf-16"))
    corpus = reading.read_corpus(tmp_path / name, reading.read_lexicon(tmp_path / "words.dict"))
    assert list(map(" ".join, corpus.phones)) == ["DH AH K AE T", "AH K AE T S HH AE T"]


def test_a_sentence_is_never_split_between_visits():
    assert reading.studio_visits([30, 10, 1, 39.5]).tolist() == [1, 1, 2, 3]
    assert reading.visits_needed(50 * 60) == 75
