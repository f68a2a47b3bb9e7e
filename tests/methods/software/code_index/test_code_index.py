import json
import shutil
import subprocess

import numpy as np
import pytest

from restudy import InputError
from restudy.methods.software import code_index
from restudy.methods.software.code_index import graph
from restudy.methods.software.code_index import index as index_module
from restudy.methods.software.code_index.index import TABLES


def contents(index):
    return [sorted(map(repr, index._rows(f"SELECT * FROM {table}"))) for table in TABLES]


def fresh(tree, **how):
    index = code_index.CodeIndex(":memory:")
    index.update(tree, **how)
    return index


def write(tree, files):
    for name, text in files.items():
        (tree / name).parent.mkdir(exist_ok=True)
        (tree / name).write_bytes(text if isinstance(text, bytes) else text.encode())


def test_after_each_of_200_random_edits_the_index_equals_a_fresh_one(tmp_path):
    generator, index = np.random.default_rng(0), code_index.CodeIndex(":memory:")
    names = [f"{folder}/{name}" for folder in "xy" for name in ("a.h", "b.h", "c.h", "d.c")]
    write(tmp_path, {"main.c": '#include "a.h"\nint main() { f1(); f2(); }', "x/a.h": "", "y/a.h": ""})
    for step in range(200):
        name, other = (tmp_path / each for each in generator.choice(names, 2, replace=False))
        action, (declared, called) = generator.integers(4), generator.integers(3, size=2)
        if action == 0:
            name.unlink(missing_ok=True)
        elif action == 1 and name.exists():
            name.replace(other)
        else:
            name.write_text(f'#include "{other.name}"\nint f{declared}();\nint g() {{ return f{called}(); }}')
        search = tuple(generator.permutation(["x", "y"]).tolist()[: generator.integers(3)])
        how = {"commands": {"main.c": code_index.Command(search, words=str(search))}} if step % 3 else {}
        index.update(tmp_path, **how, reparse=step % 2 == 0, per_file=step % 5 == 0)
        assert contents(index) == contents(fresh(tmp_path, **how)), step


@pytest.mark.skipif(shutil.which("g++") is None, reason="g++ is the oracle")
def test_includes_are_those_that_the_compiler_follows_and_those_behind_an_if(tmp_path):
    code_index.simulate_tree(tmp_path, 12, rng=1)
    hidden = '#include <part_5.h>\n#if 0\n#include "never.h"\n#endif\n# include \\\n "near.h"'
    write(
        tmp_path,
        {"src/x.cpp": hidden, "first/part_2.h": "", "src/never.h": "", "src/near.h": "", "all.h": ""},
    )
    flags = ["-I", "first", "-Iinclude", "-include", "all.h"]
    entry = {"directory": str(tmp_path), "file": "src/x.cpp", "command": " ".join(["g++", *flags])}
    write(tmp_path, {"compile_commands.json": json.dumps([entry])})
    commands = code_index.read_commands(tmp_path / "compile_commands.json", tmp_path)
    listed = subprocess.run(["g++", "-MM", *flags, "src/x.cpp"], cwd=tmp_path, capture_output=True, text=True)
    oracle = set(listed.stdout.replace("\\", "").split()[1:])
    assert code_index.reach(fresh(tmp_path, commands=commands).includes(), ["src/x.cpp"]) == oracle | {
        "src/never.h"
    }


@pytest.mark.parametrize("stop_at", [1, 2, 3])
def test_a_stopped_update_resumes(stop_at, tmp_path, monkeypatch):
    code_index.simulate_tree(tmp_path, 12, rng=1)
    index, parse, calls = fresh(tmp_path), index_module.parse, iter(range(1, 99))
    write(tmp_path, {f"include/part_{n}.h": "int other();" for n in range(3)})
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(index_module, "_FILES_A_COMMIT", 1)
        patch.setattr(index_module, "parse", lambda source: 1 / (next(calls) - stop_at) and parse(source))
        index.update(tmp_path)
    index.update(tmp_path)
    assert contents(index) == contents(fresh(tmp_path))


def test_cycles_odd_bytes_and_macros_by_hand(tmp_path):
    files = {"a.h": b'// caf\xe9\n#include "b.h"\nint area();', "b.h": '#include "a.h"\n#include <gone.h>'}
    files |= {"c.cpp": '#include "b.h"\nint f() { return area() + lost(); }'.encode("utf-16")}
    write(tmp_path, files | {"m.c": "#include NAME", "Core": "#include <A.H>", "README": "no code"})
    index = fresh(tmp_path)
    assert index.table("calls").fillna("").to_numpy().tolist() == [
        ["c.cpp", "area", 2, "a.h"],
        ["c.cpp", "lost", 2, ""],
    ]
    assert code_index.dependents(index.includes()) == {"a.h": 3, "b.h": 3}
    assert list(graph.visits(index.includes(), ["a.h", "b.h"]).values()) == [11, 8, 5, 4]
    assert index.update(tmp_path) == {}
    write(tmp_path, {"c.cpp": ""})
    assert index.update(tmp_path) == {"c.cpp": "modified", "m.c": "has a computed include"}
    with pytest.raises(InputError, match="not an index"):
        code_index.CodeIndex(tmp_path / "a.h")
