"""Model files and their evaluation, against DEXiPy, the method's own library."""

import numpy as np
import pandas as pd
import pytest
from dexipy.parse import read_dexi_from_string
from dexipy.tests import testdata
from hypothesis import given, settings
from hypothesis import strategies as st

from restudy.errors import InputError
from restudy.methods.models import dex
from restudy.methods.models.dex import model as model_module
from restudy.methods.models.dex import plots, report

SAMPLES = ["CAR", "CAR2", "CONTINUOUS_OLD", "CONTINUOUS_NEW", "CONTINUOUS_NEW_NO_ALT", "DOZEN"]
SCALE = "<SCALE><SCALEVALUE><NAME>no</NAME></SCALEVALUE><SCALEVALUE><NAME>yes</NAME></SCALEVALUE></SCALE>"


def node(name, low="", *children):
    function = f"<FUNCTION><LOW>{low}</LOW></FUNCTION>" if low else ""
    return f"<ATTRIBUTE><NAME>{name}</NAME>{SCALE}{function}{''.join(children)}</ATTRIBUTE>"


def document(*nodes, linking=False):
    return f"<DEXi><SETTINGS><LINKING>{linking}</LINKING></SETTINGS>{''.join(nodes)}</DEXi>"


def as_set(code):
    return {place for place in range(60) if code >> place & 1} or None


def as_code(value):
    return 0 if value is None else sum(1 << place for place in ({value} if isinstance(value, int) else value))


@pytest.mark.parametrize(
    "text",
    [*(getattr(testdata, f"{name}_XML") for name in SAMPLES), dex.simulate_dxi(12, rng=0)],
    ids=[*SAMPLES, "simulated"],
)
def test_evaluation_equals_dexipy_with_sets_and_missing_inputs(text, monkeypatch):
    monkeypatch.setattr(model_module, "_COMBINATIONS_AT_ONCE", 50)
    ours, theirs = dex.parse_dxi(text), read_dexi_from_string(text)
    generator = np.random.default_rng(0)
    cases, asked = {}, [{} for _ in range(60)]
    for attribute in ours.inputs:
        if attribute.scale.continuous:
            cases[attribute.name] = values = generator.choice([-2, -1, 0, 0.5, 1, np.nan], 60)
            values = [None if np.isnan(value) else float(value) for value in values]
        else:
            single = 1 << generator.integers(len(attribute.scale.words), size=60)
            several = generator.integers(attribute.scale.anything + 1, size=60)
            cases[attribute.name] = np.where(generator.random(60) < 0.7, single, several)
            values = map(as_set, cases[attribute.name].tolist())
        for alternative, value in zip(asked, values, strict=True):
            alternative[attribute.name.replace(" (2)", "_1")] = value
    result, expected = ours.evaluate(pd.DataFrame(cases)), theirs.evaluate(asked)
    assert theirs.aggregate
    for attribute in theirs.aggregate:
        assert result[attribute.id.replace("_1", " (2)")].tolist() == [
            as_code(row[attribute.id]) for row in expected
        ]


@pytest.mark.parametrize("name", ["CAR", "CAR2", "LINKED", "DOZEN"])
def test_saved_results_are_reproduced(name):
    same, saved = report.stored_agreement(dex.parse_dxi(getattr(testdata, f"{name}_XML")))
    assert same == saved > 0


def test_a_leaf_links_to_the_aggregate_of_its_name():
    nodes = node("Top", "0110", node("Both", "0001", node("A"), node("B")), node("Not", "10", node("Both")))
    linked, plain = dex.parse_dxi(document(nodes, linking=True)), dex.parse_dxi(document(nodes))
    assert [attribute.name for attribute in plain.inputs] == ["A", "B", "Both (2)"]
    assert [attribute.name for attribute in linked.inputs] == ["A", "B"]
    assert linked.flatten("Top").tolist() == [[2, 2], [2, 2]]


def test_no_link_closes_a_circle():
    model = dex.parse_dxi(document(node("A", "01", node("B")), node("B", "10", node("A")), linking=True))
    assert len(model.inputs) == 1


def test_an_attribute_without_a_table_is_undefined():
    model = dex.parse_dxi(document(node("Top", "01", node("Middle", "", node("A")))))
    assert model.in_words(model.evaluate(pd.DataFrame({"A": [1]}))).iloc[0].tolist() == ["undefined"] * 2 + [
        "no"
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (document(node("Top", "011", node("A"))), "'Top'.* 3 cells"),
        (document(node("Top", "02", node("A"))), "'Top'.*value 2 is not on its scale"),
        (document(node("Top", "0", *[node("A")] * 20)), "'Top'.*limit"),
        ("<DEXi>\n<ATTRIBUTE></DEXi>", "line 2, column 13"),
        ('<!DOCTYPE DEXi [<!ENTITY a "b">]><DEXi>&a;</DEXi>', "plain XML"),
        (document("<ATTRIBUTE>" * 5000 + "</ATTRIBUTE>" * 5000), "100 levels"),
        ("<html/>", "not a DEXi model"),
        ("", "no element found"),
    ],
    ids=["length", "value", "size", "malformed", "entity", "depth", "other", "empty"],
)
def test_a_faulty_model_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        dex.parse_dxi(text)


@settings(max_examples=60, derandomize=True)
@given(st.integers(0, 31), st.sampled_from(["ascending", "descending", "none"]))
def test_any_set_of_words_reads_back_from_its_spelling(code, order):
    scale = dex.Scale(("a", "b b", "3-4", "none", "e"), order)
    assert scale.parse(scale.spell(code)) == code


def test_better_follows_the_direction_of_the_scale():
    assert dex.Scale(("low", "mid", "high"), "descending").spell(3) == ">=mid"
    assert dex.Scale(("red", "green", "blue"), "none").spell(3) == "red;green"


def test_the_written_rules_give_the_models_verdicts():
    model = dex.parse_dxi(dex.simulate_dxi(6, rng=1))
    rules = dex.restate({"m": model}).rules
    generator = np.random.default_rng(0)
    cases = {a.name: 1 << generator.integers(len(a.scale.words), size=20) for a in model.inputs}
    for _, row in model.evaluate(pd.DataFrame(cases)).iterrows():
        fired = set()
        for _, name, conditions, outcome in rules.to_numpy():
            clauses = [clause.split(" is ") for clause in conditions.split(" and ")]
            if all(model.attributes[child].scale.parse(text) & row[child] for child, text in clauses):
                fired.add((name, model.attributes[name].scale.parse(outcome)))
        assert fired == {(attribute.name, row[attribute.name]) for attribute in model.aggregates}


def test_the_figures_show_every_box_and_table():
    model = dex.parse_dxi(testdata.CAR_XML)
    figure = plots.boxes_in_words(model, {"jRule": dex.jrule(model.attributes["CAR"].table)})
    assert len(figure.axes[0].patches) == 7
    work = report.count_work({"car": model}, largest=200)
    assert sorted(work["rows"]) == [9, 9, 12, 36, 108]
    assert len(plots.work_by_size(work).axes[0].collections) == 3
