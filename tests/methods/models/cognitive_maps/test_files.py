import numpy as np
import pandas as pd
import pytest

from restudy import InputError
from restudy.methods.models import cognitive_maps as maps
from restudy.methods.models.cognitive_maps import plots
from restudy.toolkit.plots import to_png
from restudy.toolkit.tables import write_table

WEIGHTS = [[0, 0.5, 0], [0, 0, -0.75], [0.25, 0, 0]]
MATRIX = ",rain,crop,price\nrain,0,0.5,0\ncrop,0,0,-0.75\nprice,0.25,0,0\n"
LAYOUTS = {
    "matrix": MATRIX,
    "titled, with margins": "Farm map,2024\n\n"
    + "".join(f",{line},,\n" for line in MATRIX.split())
    + ",Drawn in May\n",
    "continental": MATRIX.replace(",", ";").replace(".", ","),
    "shuffled and blank": "x,rain,crop,price\nPRICE,0.25\ncrop ,,,-.75\nrain,,+0.5,\n",
    "no corner, as R writes": MATRIX[1:],
    "names on top only": "rain,crop,price\n0,0.5,0\n0,0,-0.75\n0.25,0,0\n",
    "no names": "0,0.5,0\n0,0,-0.75\n0.25,0,0\n",
    "numbered": ",0,1,2\n0,0,0.5,0\n1,0,0,-0.75\n2,0.25,0,0\n",
    "matrix of words": ",rain,crop,price\nrain,,medium,\ncrop,,,-strong\nprice,weak,,\n",
    "edges": "From,To,Strength\nrain,crop,0.5\ncrop,price,-0.75\nprice,rain,0.25\n",
    "edges, mixed": "source\ttarget\tweight\nrain\tcrop\t+medium\nCrop\tprice\t-0,75\nprice\train\tWeak\n",
}


def read(folder, text, **options):
    (folder / "map.csv").write_text(text, encoding="utf-8")
    return maps.read_panel(folder / "map.csv", **options)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_map(tmp_path, layout):
    np.testing.assert_allclose(maps.merge(read(tmp_path, LAYOUTS[layout])).map.weights, WEIGHTS, atol=1e-8)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "is empty"),
        ("Dear all,\nhere is my map.\n", "holds no map"),
        ("0,1,0\n1,0,0\n0,0,1\n0,1,1\n1,1,1\n", "3 columns and more rows"),
        (",a,b\na,0,0\nb,0,0\n", "no map with an arrow"),
        (MATRIX.replace("\nprice", "\ncost"), "row 4: the concept 'cost' has no column"),
        (MATRIX.replace("price,0.25,0,0\n", ""), "the column 'price' has no row"),
        (MATRIX + "rain,0,1,0\n", "row 5: the concept 'rain' comes twice"),
        (MATRIX.replace("0.5", "0,5"), "row 2: 4 weights for 3 concepts"),
        (MATRIX.replace("0.5", "5.0"), "row 2, 'rain' acting on 'crop': 5.0 is outside -1 to 1"),
        (MATRIX.replace("0.25", "huge"), "row 4, 'price' acting on 'rain': 'huge' is not a number"),
        (LAYOUTS["edges"] + "RAIN,crop,1\n", "row 5, .* rated twice"),
    ],
)
def test_bad_maps_are_refused_by_cell(tmp_path, text, message):
    with pytest.raises(InputError, match=f"map.csv.*{message}"):
        read(tmp_path, text)


def test_other_scales(tmp_path):
    text = MATRIX.replace("0.5", "3")
    assert read(tmp_path, text, strongest=3).ratings["weight"].tolist() == [1, -0.25, 0.25 / 3]
    panel = read(tmp_path, text, out_of_range="skip")
    assert len(panel.ratings) == 2 and "3 is outside" in panel.skipped[0]


def test_a_workbook_holds_an_expert_on_each_sheet(tmp_path):
    fcm = maps.CognitiveMap(["rain", "crop", "price"], np.array(WEIGHTS))
    with pd.ExcelWriter(tmp_path / "panel.xlsx") as book:
        pd.DataFrame({"Notes": ["see the other sheets"]}).to_excel(book, sheet_name="about", index=False)
        fcm.matrix().to_excel(book, sheet_name="first", startrow=2, startcol=1)
        fcm.edges().to_excel(book, sheet_name="second", index=False)
        fcm.matrix().to_excel(book, sheet_name="Summary")
    panel = maps.read_panel(tmp_path, leave_out=["summary"])
    assert panel.table().to_dict("list") == {"first": [0.5, -0.75, 0.25], "second": [0.5, -0.75, 0.25]}
    assert panel.skipped == ["panel.xlsx, sheet 'about' holds no map"]


def test_an_expert_column_and_explicit_zeros(tmp_path):
    panel = read(tmp_path, "expert,cause,effect,weight\nA,x,y,zero\nB,x,y,strong\nC,x,y,\n")
    assert panel.in_words and panel.ratings["weight"].tolist() == [0, 0.75]


def test_tuples_beside_their_names(tmp_path):
    (tmp_path / "farm-fcm.csv").write_text("(1, 2, 0.5),\n(2, 3, -0.75),\n(3, 1, 0.25)")
    (tmp_path / "farm-verts.csv").write_text('{1:"rain", 2:"crop", 3:"price"}')
    np.testing.assert_allclose(maps.merge(maps.read_panel(tmp_path)).map.weights, WEIGHTS)


def test_cases_as_a_clinic_types_them(tmp_path):
    path = tmp_path / "cases.csv"
    path.write_text("Patient;Temp;Cough;Rash;Disease\nP1;38,5;Yes;none;Flu\nP2;?;no;arms;\nP3;37;;NA;flu\n")
    cases = maps.read_cases(path)
    np.testing.assert_array_equal(cases.findings[["Temp", "Cough"]], [[38.5, 1], [np.nan, 0], [37, np.nan]])
    assert cases.findings["Rash"].fillna("blank").tolist() == ["none", "arms", "blank"]
    assert cases.diagnosed().diagnoses.to_dict() == {"P1": "Flu", "P3": "Flu"}
    path.write_text(path.read_text().replace("?", "3x"))
    with pytest.raises(InputError, match="row 3, column 'Temp': '3x' is not a number"):
        maps.read_cases(path)


def test_arff(tmp_path):
    path = tmp_path / "cases.arff"
    path.write_text(
        "@relation r\n@attribute itch {0,1,2}\n@attribute age REAL\n@attribute y {a,b}\n@data\n2,?,a\n?,7,b\n"
    )
    cases = maps.read_cases(path)
    np.testing.assert_array_equal(cases.findings, [[2, np.nan], [np.nan, 7]])
    assert cases.diagnoses.tolist() == ["a", "b"]
    path.write_text("not a table")
    with pytest.raises(InputError, match="cannot be read as ARFF"):
        maps.read_cases(path)


def test_the_example_files_do_the_whole_job(tmp_path):
    maps.write_example(tmp_path)
    panel, truth = maps.read_panel(tmp_path / "maps"), maps.example_map()
    merged = maps.merge(panel)
    fcm, order = merged.map, merged.map.places(truth.concepts)
    assert np.abs(fcm.weights[np.ix_(order, order)] - truth.weights).sum() / len(truth.edges()) < 0.2
    assert merged.experts.nsmallest(1, "accepted")["expert"].item() == "contrary"
    assert f"On {merged.edges['contested'].sum()} arrows" in maps.describe_merge(merged)
    tuned = maps.tune(fcm, maps.read_targets(tmp_path / "targets.csv", fcm))
    assert tuned.reached and tuned.change > 0
    cases = maps.read_cases(tmp_path / "cases.csv")
    winners = maps.rank_diagnoses(fcm, cases.findings).drop_duplicates("case")["diagnosis"]
    assert (winners.to_numpy() == cases.diagnoses).mean() > 0.7
    write_table(fcm.matrix().reset_index(), tmp_path / "merged.csv")
    np.testing.assert_allclose(maps.merge(maps.read_panel(tmp_path / "merged.csv")).map.weights, fcm.weights)
    changes = maps.what_if(fcm, maps.read_scenarios(tmp_path / "scenarios.csv", fcm))
    for figure in (plots.plot_map(fcm), plots.plot_ratings(panel), plots.plot_changes(changes)):
        assert to_png(figure).startswith(b"\x89PNG")


def test_a_path_is_known_for_maps_or_cases(tmp_path):
    maps.write_example(tmp_path)
    assert maps.maps_or_cases(tmp_path / "cases.csv") == (None, tmp_path / "cases.csv")
    assert maps.maps_or_cases(tmp_path) == (tmp_path / "maps", None)
    path = tmp_path / "map.csv"
    for text in (MATRIX.replace("crop", "disease"), LAYOUTS["edges, mixed"] + "price\tcrop\t1\n"):
        path.write_text(text)
        assert maps.maps_or_cases(path) == (path, None)


def test_a_misspelt_concept_is_pointed_out(tmp_path):
    panel = read(tmp_path, "cause,effect,weight\nrainfall,field 1,1\nrainfal,field 11,1\n")
    assert maps.describe_reading(panel) == ["Check the spelling: `rainfal` and `rainfall` count as two."]
