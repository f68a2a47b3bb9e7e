import json
import socket
from threading import Event

import numpy as np
import pytest
import textdistance
from hypothesis import given, settings
from hypothesis import strategies as st

from restudy.errors import InputError
from restudy.methods.language import assistants
from restudy.methods.language.assistants import evaluation, wording
from restudy.methods.language.assistants.society import DONT_KNOW, select

TOWNS = assistants.simulate_towns(rng=2)
SOCIETY = assistants.Society(TOWNS.faq, language="sl")
sentences = st.lists(st.text("abcč茶", min_size=1, max_size=3), min_size=1, max_size=5).map(" ".join)


@settings(max_examples=60, deadline=None, derandomize=True)
@given(sentences, sentences)
def test_measures_equal_textdistance(first, second):
    oracles = [
        textdistance.jaccard,
        textdistance.sorensen,
        textdistance.bag,
        textdistance.overlap,
        textdistance.Overlap(qval=None),
    ]
    ours = [value.item() for value in wording.likeness([first], [second], np.array([[0]])).values()]
    assert ours == pytest.approx(
        [oracle.normalized_similarity(first, second) for oracle in oracles], abs=1e-12
    )


def test_one_to_ten_matching_titles_are_asked_and_otherwise_all():
    assert select(np.arange(12) < np.array([[0], [1], [10], [11]])).sum(axis=1).tolist() == [12, 1, 10, 12]


def test_titles_save_work_and_lose_nothing_when_a_town_is_named():
    named = TOWNS.questions[TOWNS.questions["named"] & (TOWNS.questions["answer"] != "oos")]
    table = evaluation.variants(SOCIETY, named[:150], rng=0).set_index("variant")
    assert table["gain"]["Titles by stems, lemmas"] >= 0
    assert np.median(SOCIETY.answer(named["question"])["asked"]) == 1


def test_it_declines_or_asks_back():
    replies = SOCIETY.answer(["", "?!", "Koliko tehta slon?", "Kdo je župan?", "župan v Lipovici " * 20_000])
    assert replies["status"].tolist() == ["unknown", "unknown", "unknown", "which", "answered"]


def test_slow_crashing_and_evasive_assistants_are_skipped(monkeypatch):
    monkeypatch.setattr(socket, "socket", None)
    release = Event()
    others = {
        "Slow": lambda _: release.wait(5),
        "Broken": lambda _: 1 / 0,
        "Evasive": lambda _: "Slon tehta: najdi.si/search",
        "Zoo": lambda _: "Slon ima pet ton.",
    }
    reply = SOCIETY.ask("Koliko tehta slon?", others, patience=0.3)
    release.set()
    assert reply.assistant == "Zoo" and reply.skipped == {
        "Slow": "too slow",
        "Broken": "crashed (ZeroDivisionError)",
    }
    assert SOCIETY.ask("", others).answer == DONT_KNOW


@pytest.mark.parametrize("ranker", ["overlap", "cosine", "learned"])
def test_a_folder_of_tables_in_several_scripts(tmp_path, ranker):
    (tmp_path / "musée.csv").write_text("Question;Answer\nOù est le café?;Le café est ici.\n;\n", "utf-8-sig")
    (tmp_path / "茶馆.csv").write_text(
        "question,answer,link\n绿茶多少钱,绿茶十元,\n红茶,?,https://najdi.si/q\n", "utf-8"
    )
    society = assistants.Society(assistants.read_faq(tmp_path), language="fr", ranker=ranker)
    assert society.answer(["ou est le cafe", "绿茶多少", ""])["assistant"].tolist() == ["musée", "茶馆", ""]
    assert len(society.faq) == 2


def test_a_table_without_answers_is_refused(tmp_path):
    (tmp_path / "a.csv").write_text("question,answer\nWhy?,\n")
    with pytest.raises(InputError, match="no row"):
        assistants.read_faq(tmp_path / "a.csv")


def test_the_waiting_adviser_asks_only_for_what_is_missing():
    waits = assistants.simulate_waits(rng=0)
    adviser = assistants.WaitingAdviser(waits)
    at_once = adviser.reply("Very urgent knee surgery on the coast")
    rows = waits.query("procedure == 'knee surgery' and urgency == 'very urgent' and region == 'coast'")
    assert at_once.count("clinic") == 5 and f"({rows['days'].min()} days)" in at_once.split(",")[0]
    assert adviser.reply("It is very urgent") == "Please tell me the procedure and the region."
    assert adviser.reply("knee surgry, coast").startswith(
        "Please tell me the procedure. Did you mean knee surgery"
    )
    assert adviser.reply("knee surgery") == at_once


def test_no_role_gets_anothers_records(tmp_path):
    resources = [
        {
            "resourceType": "MedicationRequest",
            "subject": {"reference": f"Patient/{n}"},
            "requester": {"reference": f"d{n}"},
            "medicationCodeableConcept": {"text": f"pill {n}"},
        }
        for n in "12"
    ]
    (tmp_path / "a.ndjson").write_text("\n".join(map(json.dumps, resources)))
    adviser = assistants.RecordsAdviser(tmp_path)
    seen = {
        (role, user, patient)
        for role in ("patient", "doctor", "clerk")
        for user in ("1", "2", "d1", "d2")
        for patient in "12"
        if "pill"
        in adviser.reply("As the doctor of patient 2: which drugs?", role=role, user=user, patient=patient)
    }
    assert seen == {
        ("patient", "1", "1"),
        ("patient", "2", "2"),
        ("doctor", "d1", "1"),
        ("doctor", "d2", "2"),
    }
