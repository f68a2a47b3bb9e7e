import json
import os

import papermill
import pytest

from restudy.catalog.chapters import find_chapter
from restudy.catalog.records import Record
from restudy.engine import warm
from restudy.engine.local import LocalRunner
from restudy.engine.runs import Planner
from tests.sandbox import START


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ("raise", "raised ZeroDivisionError: planted"),
        ("exit", "exited before study.finish()"),
        ("die", "lost its kernel"),
        ("hang", "time limit of 5 s"),
    ],
)
def test_a_failed_run_names_its_cell_and_leaves_nothing(sandbox, fault, message):
    limit = ["--timeout", "5"] if fault == "hang" else []
    stderr = sandbox.restudy("run", "probe", "-p", f"fault={fault}", *limit, status=1).stderr
    assert "probe, code cell 4" in stderr and message in stderr
    assert not sandbox.processes()
    assert not list(sandbox.work.iterdir()) and not list(sandbox.cache.glob("results/*"))


def test_a_chapter_that_never_finishes_has_failed(sandbox):
    sandbox.edit("notebooks/games/probe.ipynb", "study.finish()", "pass")
    assert "study.finish() was never called" in sandbox.restudy("run", "probe", status=1).stderr


def test_a_refusal_inside_the_kernel_is_one_plain_message(sandbox):
    assert (
        sandbox.restudy("run", "probe", "-p", "fault=refuse", status=2).stderr == "restudy: Mend your file.\n"
    )


def test_forked_kernels_load_only_what_is_needed_and_share_no_random_state(sandbox):
    cell = (
        "import numpy.random\n"
        "study.result('unseeded', numpy.random.random())\n"
        "study.result('unneeded', len({'torch', 'sklearn', 'numba'} & set(sys.modules)))"
    )
    sandbox.add_chapter("probe", [START, cell])
    sandbox.restudy("sweep", "probe", "-p", "seed=1,2", "--out", "out")
    first, second = (sandbox.record(f"out/run-{n}")["results"] for n in (1, 2))
    assert first["unseeded"] != second["unseeded"] and first["unneeded"] == 0


def test_warm_ordinary_and_bare_papermill_kernels_give_identical_results(tmp_path, monkeypatch):
    chapter = find_chapter("match-forecast")
    request = Planner(chapter).request({"seed": 5})
    records = []
    for available in (warm.AVAILABLE, False):
        monkeypatch.setattr(warm, "AVAILABLE", available)
        with LocalRunner(request.code.packages, threads=1, use_cache=False) as runner:
            records.append(runner.submit(request).result().record)
    monkeypatch.setattr(
        os, "environ", os.environ | warm.kernel_environment(1) | {"RESTUDY_OUTPUT": str(tmp_path)}
    )
    papermill.execute_notebook(chapter.notebook_file, tmp_path / "out.ipynb", {"seed": 5}, progress_bar=False)
    first, *others = (
        json.loads(each.to_json(provenance=False)) for each in [*records, Record.read(tmp_path)]
    )
    assert first["results"] and others == [first, first]
