"""The files of a source tree, the flags that they are compiled with, and where an include leads."""

import os
import posixpath
import re
import shlex
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from pydantic import BaseModel, TypeAdapter, ValidationError

from restudy.errors import InputError
from restudy.toolkit.files import list_files, read_bytes, read_text

SUFFIXES = {".c", ".cc", ".cpp", ".cxx", ".c++", ".cu", ".h", ".hh", ".hpp", ".hxx", ".h++", ".cuh"}
SUFFIXES |= {".inc", ".inl", ".ipp", ".tcc", ".tpp", ".def"}
_DIRECTIVE = re.compile(rb"^#\s*(?:include\s*[\"<]|pragma once|ifndef \w+\s*#\s*define)", re.MULTILINE)
# In the order in which a compiler searches them; the last names a header that it reads first of all.
_PATH_FLAGS = ("-iquote", "-I", "-isystem", "-idirafter", "-include")


class Command(NamedTuple):
    """How a source is compiled: its search path and forced headers within the tree, and all its words."""

    search: tuple[str, ...]
    forced: tuple[str, ...] = ()
    words: str = ""


class _Entry(BaseModel):
    directory: str
    file: str
    command: str = ""
    arguments: list[str] = []


def source_files(tree: Path) -> dict[str, Path]:
    """Find the C and C++ files by their paths from the root, headers without a suffix included."""
    files = {
        str(file)[len(str(tree / "_")) - 1 :].replace(os.sep, "/"): file
        for file in list_files(tree, {*SUFFIXES, ""}, nested=True)
        if file.suffix or (file.stat().st_size < 10**6 and _DIRECTIVE.search(read_bytes(file)))
    }
    if not files:
        raise InputError(f"{tree.name} is not a folder that holds C or C++ files.")
    return files


def read_commands(path: str | Path, tree: str | Path) -> dict[str, Command]:
    """Read a ``compile_commands.json``, and keep what it says of the files in a tree."""
    root, commands = os.path.realpath(tree), dict[str, Command]()
    try:
        entries = TypeAdapter(list[_Entry]).validate_json(read_text(path))
        split = [entry.arguments or shlex.split(entry.command, posix=os.name != "nt") for entry in entries]
    except (ValidationError, ValueError):
        raise InputError(
            f"{Path(path).name} is not a list of compile commands, as CMake writes it."
        ) from None

    def inside(entry: _Entry, name: str) -> str:
        return Path(os.path.relpath(os.path.realpath(Path(root, entry.directory, name)), root)).as_posix()

    for entry, words in zip(entries, split, strict=True):
        given = {
            flag: [
                word[len(flag) :] or after
                for word, after in zip(words, [*words[1:], ""], strict=True)
                if word.startswith(flag)
            ]
            for flag in _PATH_FLAGS
        }
        forced = [name for each in given.pop("-include") for name in (each, inside(entry, each))]
        search = [inside(entry, folder) for folders in given.values() for folder in folders]
        commands[inside(entry, entry.file)] = Command(tuple(search), tuple(forced), " ".join(words))
    if all(name.startswith("../") for name in commands):
        raise InputError(f"{Path(path).name} names no file inside {Path(root).name}. Generate it again.")
    return commands


class Resolver:
    """Says which files an include may mean. Where that is in doubt it names them all, and so misses none."""

    def __init__(
        self, files: Collection[str], commands: Mapping[str, Command], search: Sequence[str]
    ) -> None:
        self._files, self._commands = files, commands
        self._every = tuple({command.search for command in commands.values()} or [tuple(search)])
        self._known: dict[tuple[object, ...], frozenset[str]] = {}
        self._by_name = defaultdict(list)
        for file in files:
            self._by_name[posixpath.basename(file).lower()].append(file)

    def targets(self, file: str, spelt: str) -> frozenset[str]:
        """Resolve ``"name`` or ``<name``. A header may be read under the search path of any source."""
        own = self._commands.get(file)
        key = (file.rpartition("/")[0], spelt, own and own.search)
        if key not in self._known:
            name = spelt[1:].replace("\\", "/")
            found: set[str] = set()
            for search in [own.search] if own else self._every:
                folders = [file.rpartition("/")[0], *search] if spelt[0] == '"' else search
                places = (posixpath.normpath(posixpath.join(folder, name)) for folder in folders)
                first = next((place for place in places if place in self._files), None)
                found.update([first] if first else self._ending_in(name))
            self._known[key] = frozenset(found)
        return self._known[key]

    def _ending_in(self, name: str) -> list[str]:
        ending = "/" + posixpath.normpath(name).rpartition("../")[2].lower()
        alike = self._by_name.get(posixpath.basename(ending), [])
        return [
            file
            for file in alike
            if f"/{file}".lower().endswith(ending) or ending.endswith(f"/{file}".lower())
        ]
