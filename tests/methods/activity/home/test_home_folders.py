from restudy.methods.activity.home import read_homes, write_example


def test_hidden_folders_and_earlier_runs_are_not_homes(tmp_path):
    home = tmp_path / "mine"
    home.mkdir()
    write_example(home)
    expected = [each.name for each in read_homes(home)]
    for name in (".backup", "runs/home-activities-1"):
        (home / name).mkdir(parents=True)
        write_example(home / name)
    (home / "runs/home-activities-1/record.json").write_text("{}")
    assert [each.name for each in read_homes(home)] == expected
