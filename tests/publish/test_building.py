"""Building and extending a toy book."""

import pytest


@pytest.fixture
def book(sandbox):
    sandbox.add_book()
    return sandbox


def page(book, name):
    return (book.work / f"_build/html/{name}.html").read_text()


@pytest.mark.parametrize("fault", ["raise", "exit", "die"])
def test_a_failing_chapter_fails_the_build_and_does_not_stop_the_others(book, fault):
    book.edit("notebooks/games/probe.ipynb", r"Fault = \"none\"", rf"Fault = \"{fault}\"")
    stderr = book.restudy("build", status=1).stderr
    assert "probe, code cell 4" in stderr and "bystander: done" in stderr


def test_plain_jupyter_book_fails_on_a_failing_chapter_too(book):
    book.edit("notebooks/games/probe.ipynb", r"Fault = \"none\"", r"Fault = \"raise\"")
    done = book.python("-c", "from jupyter_book.cli.main import main; main()", "build", book.root, status=1)
    assert "probe, code cell 4" in done.stderr


def test_a_rebuild_shows_what_changed_and_a_warning_fails_it(book):
    book.edit("notebooks/games/probe.ipynb", "Label {label}", "Scaled {probe.scaled(size)}")
    book.restudy("build", env={"RESTUDY_REPOSITORY": "https://github.com/example/book"})
    assert "Scaled 3" in page(book, "notebooks/games/probe")
    assert "mybinder.org/v2/gh/example/book/main" in page(book, "notebooks/games/probe")
    assert "github.com/example/book/blob/main/notebooks/games/probe.ipynb" in page(
        book, "notebooks/games/probe"
    )

    book.edit("src/restudy/methods/games/probe.py", "FACTOR = 2", "FACTOR = 4")
    stderr = book.restudy("build").stderr
    assert "probe: done" in stderr and "bystander: cached" in stderr
    assert "Scaled 5" in page(book, "notebooks/games/probe")

    book.write("book/guide/speed.md", "# Speed\n\n[A broken link](absent.md)\n")
    for _ in range(2):
        assert "absent" in book.restudy("build", status=1).stderr


def test_a_new_chapter_passes_the_tests_and_appears_in_the_book(book):
    book.write("tests/sandbox.py", "Sandbox = None\n")
    book.restudy("new", "river-levels", "--part", "control")
    new = ["src/restudy/methods/control", "tests/methods", "notebooks/control"]
    for tool in (["ruff", "check"], ["ruff", "format", "--check"]):
        book.python("-m", *tool, *new, cwd=book.root)
    tests = book.python(
        "-m", "pytest", "--nbval", "-k", "river", "tests/test_chapters.py", *new, cwd=book.root
    )
    assert " passed" in tests.stdout and "skipped" not in tests.stdout
    book.restudy("build")
    assert "The line misses by" in page(book, "notebooks/control/river-levels")
    for name in ("index", "scoreboard", "appendix", "execution", "bibliography"):
        assert 'notebooks/control/river-levels.html"' in page(book, f"book/{name}").partition("<article")[2]
    assert "held_out_errors" in page(book, "book/reference/control")
