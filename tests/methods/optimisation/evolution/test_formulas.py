import numpy as np
import pytest

from restudy.errors import InputError
from restudy.methods.optimisation.evolution import read_formulas

HEAD = "a from 0 to 9\ntotal from -1 to 2*pi integer\n"
GOALS = "minimise a\nmaximise total\n"


def read(tmp_path, text, columns=None):
    (tmp_path / "p.txt").write_text(text, encoding="utf-8")
    return read_formulas(tmp_path / "p.txt", columns)


def test_formulas_mean_what_python_would(tmp_path):
    lines = "c = -a^2 + 2**-1 − 8/4/2 # note\nMinimize f = c × 2\nmaximise max(a, total)\n"
    lines += "subject to 1 ≤ a <= total"
    objectives, constraints = read(tmp_path, HEAD + lines)(np.array([[3.0, 5.0]]))
    assert objectives.tolist() == [[(-(3**2) + 2**-1 - 8 / 4 / 2) * 2, -5]]
    assert constraints.tolist() == [[-2, -2]]


def test_sums_over_items(tmp_path):
    columns = {"price": np.array([1.0, 10.0])}
    formulas = read(tmp_path, "maximise sum(price * x)\nminimise sum(x^2)", columns)
    assert formulas(np.array([[1, 2], [3, 0]]))[0].tolist() == [[-21, 5], [-3, 9]]
    with pytest.raises(InputError, match="sum"):
        read(tmp_path, "maximise price * x", columns)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("b = totl", "line 3.*nearest name is 'total'"),
        ("b = open(a)", "no function 'open'"),
        ("b = a.real", "cannot read"),
        ("b = 1,5", "cannot read"),
        ("a = 2", "defined already"),
        ("b from 3 to 1", "lower one first"),
        ("minimise a + 1", "It has 3"),
        ("b = " + "a+" * 3000 + "1", "2000 terms"),
    ],
    ids=lambda text: text[:14],
)
def test_a_bad_line_is_named(tmp_path, line, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, f"{HEAD}{line}\n{GOALS}")
