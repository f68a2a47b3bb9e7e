import nbformat
import pytest

from tests.sandbox import START

NOTEBOOK = "notebooks/games/probe.ipynb"


@pytest.fixture
def recorded(sandbox):
    sandbox.restudy("validate", "probe", "--update")
    return sandbox


def nbval(sandbox, status):
    return sandbox.python("-m", "pytest", "--nbval", NOTEBOOK, cwd=sandbox.root, status=status).stdout


def book_files(sandbox):
    files = [*sandbox.root.glob("data/**/*.*"), *sandbox.root.glob("notebooks/*/*.ipynb")]
    return {file: file.read_bytes() for file in files}


def test_with_nothing_changed_all_passes_and_recording_anew_changes_no_file(recorded):
    before = book_files(recorded)
    assert "nothing moved" in recorded.restudy("validate", "probe").stdout
    assert "7 passed" in nbval(recorded, 0)
    recorded.restudy("validate", "probe", "--update")
    assert book_files(recorded) == before


@pytest.mark.parametrize(
    ("file", "old", "new", "moved"),
    [
        ("data/recorded/probe/embedded.json", '"scaled": 3.0', '"scaled": 3.1', "result scaled: 3.1 -> 3"),
        ("src/restudy/methods/games/probe.py", "FACTOR = 2", "FACTOR = 3", "result scaled: 3 -> 4"),
        (NOTEBOOK, "loud: bool = True", "loud: bool = False", "parameter loud: true -> false"),
    ],
    ids=["recorded number", "library constant", "default"],
)
def test_a_change_turns_validation_red(recorded, file, old, new, moved):
    recorded.edit(file, old, new)
    assert moved in recorded.restudy("validate", "probe", status=1).stdout
    assert "1 failed" in nbval(recorded, 1)
    assert moved in recorded.restudy("validate", "probe", "--update").stdout
    recorded.restudy("validate", "probe")


def test_a_notebook_stripped_of_outputs_turns_validation_red(recorded):
    notebook = nbformat.read(recorded.root / NOTEBOOK, 4)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.update(outputs=[], execution_count=None)
    nbformat.write(notebook, recorded.root / NOTEBOOK)
    assert "lacks the outputs" in recorded.restudy("validate", "probe", status=1).stdout
    assert "lacks the outputs" in nbval(recorded, 1)


def test_nbval_notices_a_dead_kernel(sandbox):
    sandbox.add_chapter("probe", [START, "os.kill(os.getpid(), 9)"])
    assert "The kernel died" in nbval(sandbox, 1)
