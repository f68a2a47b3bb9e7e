import os
import subprocess
import sys
import zipfile

from restudy.catalog.chapters import chapters
from restudy.catalog.places import ROOT


def test_the_wheel_carries_the_book_and_works_away_from_the_checkout(tmp_path):
    # By way of the sdist, as `build` does by default: a wheel made directly would take git-ignored files too.
    build = [sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, ROOT]
    subprocess.run(build, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        names = wheel.namelist()
        wheel.extractall(tmp_path / "site")
    assert {f"restudy/_book/notebooks/{each.part}/{each.slug}.ipynb" for each in chapters()} <= set(names)
    assert not [name for name in names if "__pycache__" in name or "/runs/" in name or "_build" in name]

    def restudy(*arguments):
        env = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
        command = [sys.executable, "-m", "restudy", *arguments]
        return subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)

    assert restudy("example", "match-forecast", "mine").returncode == 0
    assert "rates Team" in restudy("run", "match-forecast", "-p", "data=mine/results.csv").stdout
    assert "in a clone" in restudy("new", "toy", "--part", "games").stderr
