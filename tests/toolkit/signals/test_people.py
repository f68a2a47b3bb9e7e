import pytest

from restudy import InputError
from restudy.toolkit.signals import read_recordings


def write_logs(folder, names):
    for name in names:
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text("time,pulse\n0,60\n1,61\n2,62\n")


def test_a_person_who_may_be_the_folder_or_the_file_is_asked_for(tmp_path):
    write_logs(tmp_path, ["anna/rest.csv", "bo/rest.csv"])
    with pytest.raises(InputError, match="is the person 'anna' or 'rest'"):
        read_recordings(tmp_path)
    (tmp_path / "labels.csv").write_text("recording,person,label\nanna/rest,anna,calm\nbo/rest,bo,calm\n")
    assert [one.person for one in read_recordings(tmp_path)] == ["anna", "bo"]


@pytest.mark.parametrize("names", [["S1/rest.csv", "S2/rest.csv"], ["anna/anna_rest.csv", "bo/bo_rest.csv"]])
def test_a_folder_per_person_is_read_where_the_names_settle_it(tmp_path, names):
    write_logs(tmp_path, names)
    assert [one.person for one in read_recordings(tmp_path)] == [name.partition("/")[0] for name in names]
