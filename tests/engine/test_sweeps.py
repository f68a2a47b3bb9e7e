import csv
import os
import random
import signal

import pytest

from restudy import InputError
from restudy.engine.settings import read_grid, read_settings
from restudy.parameters import Parameter
from tests.sandbox import wait_until


def summary(sandbox, folder="out"):
    with (sandbox.work / folder / "summary.csv").open() as file:
        return list(csv.DictReader(file))


def processes_of(sandbox, runs):
    return [sandbox.record(f"out/run-{run}")["provenance"]["timings"]["process"] for run in runs]


def gated_sweep(sandbox, *more):
    gate = sandbox.work / "gate"
    return ["sweep", "probe", "-p", "seed=1..5", "-p", f"gate={gate}", "--out", "out", *more]


class Chapter:
    parameters = {  # noqa: RUF012
        name: Parameter(name, kind) for name, kind in {"seed": int, "name": str, "sizes": list[int]}.items()
    }


@pytest.mark.parametrize(
    ("name", "given", "values"),
    [
        ("seed", "1..3, 7,2", [1, 2, 3, 7]),
        ("seed", ["1..2", "9"], [1, 2, 9]),
        ("name", '007,"a,b",1..3', ["007", "a,b", "1..3"]),
        ("sizes", "[1,2],[3]", [[1, 2], [3]]),
        ("sizes", "[1,2]", [[1, 2]]),
        ("sizes", ["1", "2"], [[1, 2]]),
    ],
)
def test_a_grid_is_read_by_the_declared_types(name, given, values):
    assert read_grid(Chapter, {name: given}) == {name: values}


@pytest.mark.parametrize("text", ["seed: 1\nseed: 2", "a: &x [1]\nb: *x", "- 1", "a: [1", "a: " + "[" * 5000])
def test_a_bad_settings_file_is_refused(tmp_path, text):
    (tmp_path / "settings.yml").write_text(text)
    with pytest.raises(InputError, match=r"settings\.yml"):
        read_settings([], tmp_path / "settings.yml")


def test_200_runs_8_at_a_time_all_start_and_leak_nothing(sandbox):
    sandbox.restudy("sweep", "probe", "-p", "seed=1..200", "--jobs", "8", "--out", "out")
    rows = summary(sandbox)
    draws = [random.Random(seed).random() for seed in range(1, 201)]
    assert [float(row["draw"]) for row in rows] == draws
    assert {(row["status"], float(row["leaked"])) for row in rows} == {("ok", 0)}
    timings = [sandbox.record(f"out/{row['run']}")["provenance"]["timings"] for row in rows]
    assert len({each["unseeded"] for each in timings}) == 200
    report = (sandbox.work / "out/report.html").read_text()
    assert f"agrees&nbsp;×{sum(draw < 0.5 for draw in draws)}<" in report and "draw against seed" in report
    assert not sandbox.processes()


def test_one_failed_run_does_not_lose_the_others(sandbox):
    command = ["sweep", "probe", "-p", "fault=none,die,raise", "-p", "label==1+1,b", "--out", "out"]
    assert "4 of 6 runs failed" in sandbox.restudy(*command, status=1).stderr
    rows = summary(sandbox)
    assert [row["status"] for row in rows] == ["ok"] * 2 + ["failed"] * 4
    assert rows[0]["label"] == "'=1+1"
    assert sorted(path.name for path in sandbox.work.glob("out/run-*")) == ["run-1", "run-2"]
    assert "ZeroDivisionError" in (sandbox.work / "out/report.html").read_text()


@pytest.mark.parametrize("blow", ["ctrl-c", "kill client", "kill kernel", "kill server"])
def test_after_a_blow_nothing_is_left_and_the_same_command_finishes_the_rest(sandbox, blow):
    command = gated_sweep(sandbox, "--no-cache", "--jobs", "2")
    client = sandbox.start("-m", "restudy", *command)
    wait_until(lambda: len(sandbox.waiting_kernels()) == 2 and len(list(sandbox.work.glob("out/run-*"))) == 2)
    before, kernel = processes_of(sandbox, [1, 2]), sandbox.waiting_kernels()[0]
    if blow in ("ctrl-c", "kill client"):
        client.send_signal(signal.SIGINT if blow == "ctrl-c" else signal.SIGKILL)
    else:
        server = next(process.ppid() for process in sandbox.processes() if process.pid == kernel)
        # Kernels die with the server, but what they started is the server's to end.
        strays = [process.pid for process in sandbox.processes() if process.name() == "sleep"]
        for pid in [kernel] if blow == "kill kernel" else [server, *strays]:
            os.kill(pid, signal.SIGKILL)
        wait_until(lambda: len(sandbox.waiting_kernels()) == 3)
        (sandbox.work / "gate").touch()
    assert "Traceback" not in client.communicate(timeout=60)[1]
    assert client.returncode == {"ctrl-c": 130, "kill client": -9}.get(blow, 1)
    wait_until(lambda: not sandbox.processes(), 10)
    for folder in sandbox.work.glob("out/*run-*"):
        assert {file.name for file in folder.iterdir()} == {"notebook.ipynb", "record.json", "report.html"}

    (sandbox.work / "gate").touch()
    sandbox.restudy(*command)
    assert [row["status"] for row in summary(sandbox)] == ["ok"] * 5
    assert processes_of(sandbox, [1, 2]) == before


def test_a_finished_sweep_reruns_only_if_outdated_or_asked(sandbox):
    command = ["sweep", "probe", "-p", "size=1,2", "--out", "out"]
    sandbox.restudy(*command)
    first = processes_of(sandbox, [1, 2])
    assert not sandbox.restudy(*command).stderr
    sandbox.restudy(*command, "--no-cache")
    assert not set(first) & set(processes_of(sandbox, [1, 2]))
    sandbox.edit("src/restudy/methods/games/probe.py", "FACTOR = 2", "FACTOR = 3")
    sandbox.restudy(*command)
    assert [row["scaled"] for row in summary(sandbox)] == ["4.0", "7.0"]
    assert (
        "another sweep" in sandbox.restudy("sweep", "probe", "-p", "size=3", "--out", "out", status=2).stderr
    )
    (sandbox.work / "out/summary.csv").write_text("my edits")
    assert "has been changed" in sandbox.restudy(*command, status=2).stderr


@pytest.fixture
def cluster(sandbox):
    """A real scheduler and two workers on loopback, each in a folder and with a cache of its own."""
    address_file = sandbox.work.with_name("scheduler.json")
    loopback = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    common = [*loopback, "--scheduler-file", address_file]
    quiet = {"DASK_LOGGING__DISTRIBUTED": "error"}
    sandbox.start("-m", "dask", "scheduler", "--port", "0", *common, env=quiet)
    workers = []
    for name in ("first", "second"):
        folder = sandbox.work.with_name(name)
        folder.mkdir()
        options = ["--no-nanny", "--nthreads", "1", "--local-directory", folder]
        env = quiet | {"RESTUDY_CACHE": str(folder / "cache")}
        workers.append(sandbox.start("-m", "dask", "worker", *common, *options, cwd=folder, env=env))
    from distributed import Client

    with Client(scheduler_file=address_file, timeout=120) as client:
        client.wait_for_workers(2, timeout=120)
        address = client.scheduler.address
    return address, workers


def test_a_dask_sweep_equals_a_local_one(sandbox, cluster):
    (sandbox.work / "mine/deep").mkdir(parents=True)
    (sandbox.work / "mine/deep/a.txt").write_text("4")
    (sandbox.work / "b.txt").write_text("7")
    command = ["sweep", "probe", "-p", "data=mine,b.txt", "-p", "seed=1..4"]
    sandbox.restudy(*command, "--out", "remote", "--scheduler", cluster[0])
    assert not list(sandbox.cache.glob("results/*"))
    assert all(list(sandbox.work.with_name(name).glob("cache/results/*")) for name in ("first", "second"))
    sandbox.restudy(*command, "--out", "out")
    assert summary(sandbox, "remote") == summary(sandbox)
    assert [row["read"] for row in summary(sandbox)] == ["4.0"] * 4 + ["7.0"] * 4
    remote, local = (sandbox.record(f"{name}/run-1") | {"provenance": {}} for name in ("remote", "out"))
    assert remote == local
    # The workers read copies, and kept none.
    assert str(sandbox.work.with_name("first")) in "".join(map(str, notebooks_of(sandbox, "remote")))
    assert not list(sandbox.work.with_name("first").rglob("*.txt"))


def notebooks_of(sandbox, folder):
    return [file.read_text() for file in sandbox.work.glob(f"{folder}/run-*/notebook.ipynb")]


def test_a_killed_worker_or_client_leaves_no_kernel_and_the_sweep_goes_on(sandbox, cluster):
    address, workers = cluster
    command = gated_sweep(sandbox, "--scheduler", address)
    client = sandbox.start("-m", "restudy", *command)
    wait_until(lambda: len(sandbox.waiting_kernels()) == 2)
    client.kill()
    wait_until(lambda: len(sandbox.processes()) == 3, 30)

    client = sandbox.start("-m", "restudy", *command)
    wait_until(lambda: len(sandbox.waiting_kernels()) == 4)
    workers[0].kill()
    (sandbox.work / "gate").touch()
    stderr = client.communicate(timeout=120)[1]
    assert client.returncode == 0, stderr
    assert [row["status"] for row in summary(sandbox)] == ["ok"] * 5
    wait_until(lambda: len(sandbox.processes()) == 2, 30)
