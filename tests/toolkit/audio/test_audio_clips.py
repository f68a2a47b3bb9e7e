import pytest

from restudy.errors import InputError
from restudy.toolkit.audio import ClipName, clip_warnings, describe_labelled, read_clips


def folder(root, files, **tables):
    for name in files.split():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).touch()
    for name, text in tables.items():
        (root / f"{name}.csv").write_text(text)
    return root


def rows(clips):
    return clips[["label", "person"]].to_numpy().tolist()


def test_a_table_names_files_as_people_do(tmp_path):
    table = "Filename;Emotion;Speaker ID\nA;sad;Ann\nC:\\my\\x\\b.WAV;Sad;ann\ny/b;glad;Bo\nd.1.mp3;;Bo\n"
    clips = read_clips(folder(tmp_path, "a.wav x/b.wav y/b.flac d.1.mp3 e.wav", notes=table))
    assert rows(clips) == [["sad", "Ann"], ["", "Bo"], ["", "e.wav"], ["sad", "Ann"], ["glad", "Bo"]]


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("file,label\na,x\nq,y\n", "row 3: the folder has no sound file"),
        ("file,label\nb,x\n", "row 2: several files"),
        ("file,label\na,x\na.wav,y\n", "row 3: this recording is listed above"),
        ("take,label\na,x\n", "column named file"),
        ("file,label\na,\n", "has a label"),
    ],
)
def test_a_doubtful_table_is_refused(tmp_path, table, message):
    folder(tmp_path, "a.wav x/b.wav y/b.wav", labels=table)
    with pytest.raises(InputError, match=message):
        read_clips(tmp_path, tmp_path / "labels.csv")


def test_labels_may_be_given_by_person(tmp_path):
    folder(
        tmp_path,
        "25_AV.wav 25_MV.wav 253_AV.wav",
        data="Patient ID,Outcome\n25,Normal\n253,Abnormal\n9,Normal\n",
    )
    assert rows(read_clips(tmp_path)) == [["Normal", "25"], ["Normal", "25"], ["Abnormal", "253"]]


def test_physionet_references_have_no_header(tmp_path):
    folder(tmp_path, "a0001.wav a0002.wav", REFERENCE="a0001,1\na0002,-1\n")
    assert read_clips(tmp_path)["label"].tolist() == ["1", "-1"]


def test_subfolders_give_labels_and_people(tmp_path):
    folder(tmp_path, "test/sad/S2/a.wav train/glad/S1/b.wav")
    assert rows(read_clips(tmp_path)) == [["sad", "S2"], ["glad", "S1"]]


def test_names_give_labels_and_bad_files_are_listed(tmp_path):
    def describe(path):
        if path.stem == "y-bo":
            raise InputError("It is silent.")
        return path.stem

    folder(tmp_path, "x-ann.wav y-bo.wav z.wav")
    clips = read_clips(tmp_path, parse_name=lambda stem: ClipName(*stem.split("-")) if "-" in stem else None)
    kept, descriptions, left_out = describe_labelled(clips, describe)
    assert (rows(kept), descriptions) == ([["x", "ann"]], ["x-ann"])
    assert left_out["file"].tolist() == ["y-bo.wav", "z.wav"]
    assert "left out: 2" in clip_warnings(kept, left_out)
    with pytest.raises(InputError, match=r"y-bo\.wav: It is silent"):
        describe_labelled(clips[1:], describe)
