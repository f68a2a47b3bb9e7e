import pytest

from restudy import InputError
from restudy.catalog.chapters import find_chapter
from restudy.study import Study

PATHS = ["data", "labels", "apply_to"]


def study(**given):
    parameters = {"data": "embedded", "labels": "", "apply_to": ""} | {k: str(v) for k, v in given.items()}
    return Study(find_chapter("match-forecast"), parameters, PATHS)


def test_roles_come_from_their_parameter_then_from_the_data_folder(tmp_path):
    for name in ("Results.CSV", "labels.csv", "other.csv"):
        (tmp_path / name).write_text(name)
    assert study(data=tmp_path).input("results").name == "Results.CSV"
    assert study(data=tmp_path).input("labels").name == "labels.csv"
    assert study(data=tmp_path, labels=tmp_path / "other.csv").input("labels").name == "other.csv"
    assert study(data=tmp_path / "other.csv").optional_input("labels") is None
    (tmp_path / "labels.xlsx").touch()
    with pytest.raises(InputError, match="both"):
        study(data=tmp_path).input("labels")


def test_notebooks_that_run_at_once_each_get_their_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    studies = [study(), study()]
    for number, each in enumerate(studies, 1):
        each.save_file("note.txt", lambda path, text=str(number): path.write_text(text), "")
    assert [(tmp_path / f"runs/match-forecast-{n}/note.txt").read_text() for n in (1, 2)] == ["1", "2"]


def test_a_missing_role_is_never_filled_from_embedded_data(tmp_path):
    with pytest.raises(InputError, match=r"also needs results.*-p data=PATH"):
        study(labels=tmp_path).input("results")


def test_a_model_of_a_simulation_refuses_real_files(tmp_path):
    with pytest.raises(InputError, match="simulation"):
        study(apply_to=tmp_path)


def test_public_data_is_not_mixed_with_the_users(tmp_path):
    with pytest.raises(InputError, match="cannot be mixed"):
        study(data="public", labels=tmp_path)
