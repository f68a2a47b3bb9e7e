import pytest

from restudy.errors import InputError
from restudy.toolkit.documents import read_document


def test_yaml_values_stay_text(tmp_path):
    (tmp_path / "a.yml").write_text("no: [007, on]")
    assert read_document(tmp_path / "a.yml") == {"no": ["007", "on"]}


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.yml", "a: &x [1]\nb: *x", "aliases"),
        ("a.yml", "a: 1\na: 2", "given twice"),
        ("a.yml", "[" * 5000, "too deeply"),
        ("a.json", "[" * 500_000, "too deeply"),
        ("a.json", "{", "cannot be read"),
    ],
    ids=["alias", "twice", "deep-yaml", "deep-json", "cut"],
)
def test_bad_documents_are_refused(tmp_path, name, text, message):
    (tmp_path / name).write_text(text)
    with pytest.raises(InputError, match=message):
        read_document(tmp_path / name)
