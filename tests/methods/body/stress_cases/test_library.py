import json

import numpy as np
import pandas as pd
import pytest

from restudy import InputError
from restudy.methods.body.stress_cases import (
    TITLES,
    CaseLibrary,
    balanced_accuracy,
    plots,
    read_cases,
    simulate_people,
    write_example,
)
from restudy.toolkit.plots import to_png
from restudy.toolkit.tables import write_table

FRUIT = "id;weight;skin;Kind\n" + "".join(
    f"a{n};{150 + n},5;smooth;apple\nk{n};{'?' if n == 2 else 70 + n};hairy;kiwi\n" for n in range(6)
)


@pytest.fixture(scope="module")
def example(tmp_path_factory):
    folder = tmp_path_factory.mktemp("example")
    write_example(folder)
    return folder


@pytest.fixture(scope="module")
def source(example):
    return read_cases(example / "labelled")


def table(folder, text, name="cases.csv"):
    (folder / name).write_text(text, encoding="utf-8")
    return folder / name


def test_a_new_recording_gets_its_planted_stages(example, source):
    library = CaseLibrary.build(source, per_person=True)
    answers, similar = consultation = library.consult(library.read_new(example / "new.csv"))
    assert consultation.overview()["Similarity"].tolist() == answers.best_similarity.tolist()
    assert source.in_words().endswith("from 8 people (P03, P04, P05, …): 48 relaxed, 32 stressed")
    planted = np.repeat([span.label for span in simulate_people(10, rng=0)[0].spans], 2)
    assert balanced_accuracy(planted, answers.suggested_label) >= 0.9
    assert balanced_accuracy(planted, answers["vote of heart rate"]) >= 0.8
    np.testing.assert_allclose(similar.filter(like="contribution of").sum(axis=1), similar.similarity)
    for figure in (
        plots.plot_reasons(similar.head(9), library.reasoner().weights_, library.classes),
        plots.plot_timeline(answers, 120, library.classes),
    ):
        assert to_png(figure).startswith(b"\x89PNG")


@pytest.mark.parametrize("method", TITLES)
def test_a_correction_is_retained_saved_reloaded_and_retrieved(example, source, tmp_path, method):
    library = CaseLibrary.build(source, method=method)
    new = library.read_new(example / "new.csv")
    answers = library.consult(new).answers
    (opposite,) = set(library.classes) - {answers.suggested_label[3]}
    answers.loc[3, "label"] = opposite.upper()
    write_table(answers.round(9), tmp_path / "answers.csv")
    corrections = library.read_corrections(tmp_path / "answers.csv")
    library.retain(corrections).retain(corrections).save(tmp_path / "model.json")

    reloaded = CaseLibrary.load(tmp_path)
    again, similar = reloaded.consult(new)
    best = similar[similar.case == answers.case[3]].iloc[0]
    assert len(reloaded.cases) == len(library.cases) + 1
    assert (best.stored_case, best.label, again.suggested_label[3]) == (answers.case[3], opposite, opposite)
    assert best.similarity == pytest.approx(1)


def test_stored_people_are_never_scored(example, source):
    library = CaseLibrary.build(source)
    assert not library.is_unseen(library.read_new(example / "labelled")).any()
    assert library.is_unseen(library.read_corrections(example / "reviewed.csv")).all()


def test_written_cases_read_back_with_no_hint_of_time(source, tmp_path):
    write_table(source.cases.to_table(), tmp_path / "cases.csv")
    pd.testing.assert_frame_equal(read_cases(tmp_path / "cases.csv").cases.features, source.cases.features)


def test_any_table_of_cases(tmp_path):
    library = CaseLibrary.build(read_cases(table(tmp_path, FRUIT), label="kind"))
    new = library.read_new(table(tmp_path, "Skin,Weight,note\nHAIRY,,x\n,153,y\nscaly,9000,z\n", "new.csv"))
    assert library.features == {"weight": "number", "skin": "category"}
    assert library.consult(new).answers.suggested_label.tolist() == ["kiwi", "apple", ""]
    with pytest.raises(InputError, match="lacks the column 'skin'"):
        library.read_new(table(tmp_path, "weight\n70\n"))
    with pytest.raises(InputError, match="labelled 'kiwy'"):
        library.retain(library.read_corrections(table(tmp_path, "weight,skin,label\n70,hairy,kiwy\n")))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (FRUIT, "no labels in a column"),
        ("x,label\n1,a\n", "two or more classes"),
        ("x,label\n" + "".join(f"{n},{n / 3}\n" for n in range(30)), "must be a class"),
        ("label\na\nb\n", "no column that is a feature"),
        ("HR,label\n" + "".join(f"{60 + n / 10},{n // 100}\n" for n in range(200)), "give the sampling rate"),
    ],
    ids=["no labels", "one case", "a measure", "no features", "samples with no rate"],
)
def test_bad_tables_are_refused(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        CaseLibrary.build(read_cases(table(tmp_path, text)))


def test_a_short_recording_and_a_spoilt_model_are_refused(source, tmp_path):
    library = CaseLibrary.build(source)
    with pytest.raises(InputError, match="lasts 3 s"):
        library.read_new(table(tmp_path, "time,hr\n0,60\n1,61\n2,62\n"))
    spoilt = library.model_dump()
    spoilt["cases"][0]["values"].pop()
    with pytest.raises(InputError, match="not a model"):
        CaseLibrary.load(table(tmp_path, json.dumps(spoilt), "model.json"))
