"""The database, and the update that leaves it as a fresh one would be."""

import hashlib
import sqlite3
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from contextlib import closing
from pathlib import Path

import pandas as pd

from restudy.errors import InputError
from restudy.methods.software.code_index.graph import reach, reversed_graph
from restudy.methods.software.code_index.parsing import COMPUTED, parse
from restudy.methods.software.code_index.sources import Command, Resolver, source_files
from restudy.toolkit.files import read_bytes
from restudy.toolkit.progress import progress

INDEX_FILE = "index.sqlite"
_FILES_A_COMMIT = 100
_SCHEMA = """
PRAGMA user_version = 1;
CREATE TABLE files (file TEXT PRIMARY KEY, hash BLOB, bytes INTEGER, linked INTEGER);
CREATE TABLE spellings (file TEXT, spelt TEXT, PRIMARY KEY (file, spelt)) WITHOUT ROWID;
CREATE TABLE includes (file TEXT, target TEXT, PRIMARY KEY (file, target)) WITHOUT ROWID;
CREATE TABLE symbols (file TEXT, name TEXT, kind TEXT, line INTEGER);
CREATE TABLE calls (file TEXT, name TEXT, line INTEGER, declared_in TEXT);
CREATE INDEX symbols_by_file ON symbols (file);
CREATE INDEX symbols_by_name ON symbols (name, file);
CREATE INDEX calls_by_file ON calls (file, name);
"""
TABLES = ("files", "spellings", "includes", "symbols", "calls")


class CodeIndex:
    """An SQLite file of a tree's ``symbols``, ``includes`` and ``calls``, made if it does not exist.

    A call is *linked* to the file that declares its name: the caller's own, or else the first in
    alphabetical order among those that it includes, however indirectly.
    """

    def __init__(self, path: str | Path) -> None:
        shape = "SELECT sql FROM sqlite_master WHERE sql IS NOT NULL ORDER BY name"
        try:
            self._database = sqlite3.connect(path)
            if not self._rows(shape):
                self._database.executescript(f"BEGIN; {_SCHEMA} COMMIT;")
            with closing(sqlite3.connect(":memory:")) as fresh:
                is_ours = fresh.executescript(_SCHEMA).execute(shape).fetchall() == self._rows(shape)
        except sqlite3.Error:
            is_ours = False
        if not is_ours:
            raise InputError(
                f"{Path(path).name} is not an index of code. Give an earlier run's {INDEX_FILE}."
            )

    def update(
        self,
        tree: str | Path,
        *,
        commands: Mapping[str, Command] | None = None,
        search: Sequence[str] = (),
        reparse: bool = False,
        per_file: bool = False,
    ) -> dict[str, str]:
        """Bring the index up to date, or resume an update that was stopped. Return what became of each file.

        Parameters
        ----------
        commands, search
            How each source is compiled, or else the folders of the tree in which includes are looked for.
        reparse
            Whether a file that only includes a change is parsed again, as in the paper, and not just linked.
        per_file
            Whether each file's old records are erased in a transaction of their own.
        """
        files, commands = source_files(Path(tree)), commands or {}
        hashes = {name: _hash(read_bytes(file), commands.get(name)) for name, file in files.items()}
        stored = dict(self._rows("SELECT file, hash FROM files"))
        changes = {name: "deleted" for name in stored if name not in files}
        changes |= {n: "modified" if n in stored else "added" for n in files if hashes[n] != stored.get(n)}
        # A new, lost or newly searched header can change what an untouched line means.
        resolver, includes = Resolver(files, commands, search), self.includes()
        now = self._resolved(resolver)
        changes = {n: "includes another file" for n in stored if now[n] != includes[n]} | changes
        computed = [name for (name,) in self._rows("SELECT file FROM spellings WHERE spelt = ?", COMPUTED)]
        changes = dict.fromkeys(computed if changes else [], "has a computed include") | changes
        changes = dict.fromkeys(reach(reversed_graph(includes), changes), "includes a change") | changes
        # Marked first and at once, so that no stop can leave an includer looking current.
        with self._database:
            self._database.executemany("UPDATE files SET linked = 0 WHERE file = ?", zip(changes))
        self._erase([n for n in changes if n in stored and (reparse or hashes.get(n) != stored[n])], per_file)
        kept = {name for (name,) in self._rows("SELECT file FROM files")}
        self._parse({name: file for name, file in files.items() if name not in kept}, commands)
        self._link(resolver)
        return dict(sorted(changes.items()))

    def includes(self) -> dict[str, set[str]]:
        """Map each file to the files that it includes."""
        graph: dict[str, set[str]] = {
            name: set() for (name,) in self._rows("SELECT file FROM files ORDER BY 1")
        }
        for name, target in self._rows("SELECT * FROM includes"):
            graph[name].add(target)
        return graph

    def table(self, name: str) -> pd.DataFrame:
        """Return ``files``, ``spellings``, ``includes``, ``symbols`` or ``calls``, in a fixed order."""
        table = pd.read_sql(f"SELECT * FROM {TABLES[TABLES.index(name)]}", self._database)
        return table.sort_values(list(table), ignore_index=True)

    def copy_to(self, path: str | Path) -> None:
        """Write the whole index to another file."""
        with closing(sqlite3.connect(path)) as copy:
            self._database.backup(copy)

    def close(self) -> None:
        """Let go of the file."""
        self._database.close()

    def _rows(self, query: str, *values: object) -> list:
        return self._database.execute(query, values).fetchall()

    def _resolved(self, resolver: Resolver) -> dict[str, set[str]]:
        graph: dict[str, set[str]] = defaultdict(set)
        for name, spelt in self._rows("SELECT * FROM spellings WHERE spelt != ?", COMPUTED):
            graph[name] |= resolver.targets(name, spelt)
        return graph

    def _erase(self, names: Collection[str], per_file: bool) -> None:
        for batch in [[name] for name in names] if per_file else [names]:
            with self._database:
                for table in TABLES:
                    self._database.executemany(f"DELETE FROM {table} WHERE file = ?", zip(batch))

    def _parse(self, files: Mapping[str, Path], commands: Mapping[str, Command]) -> None:
        insert = self._database.executemany
        with self._database:
            for number, name in enumerate(progress(files, label="Parsing", unit="file"), 1):
                source, command = read_bytes(files[name]), commands.get(name)
                spellings, names = parse(source)
                spellings |= {f"<{forced}" for forced in (command.forced if command else ())}
                insert("INSERT INTO files VALUES (?, ?, ?, 0)", [(name, _hash(source, command), len(source))])
                insert("INSERT INTO spellings VALUES (?, ?)", [(name, spelt) for spelt in spellings])
                insert(
                    "INSERT INTO symbols VALUES (?, ?, ?, ?)", [(name, *n) for n in names if n[1] != "call"]
                )
                insert(
                    "INSERT INTO calls VALUES (?, ?, ?, NULL)",
                    [(name, *n[::2]) for n in names if n[1] == "call"],
                )
                if number % _FILES_A_COMMIT == 0:
                    self._database.commit()

    def _link(self, resolver: Resolver) -> None:
        waiting = [name for (name,) in self._rows("SELECT file FROM files WHERE NOT linked")]
        if not waiting:
            return
        includes = self._resolved(resolver)
        declarers: dict[str, set[str]] = {}
        with self._database as database:
            for name in progress(waiting, label="Linking", unit="file"):
                visible, links = reach(includes, [name]), []
                for (called,) in self._rows("SELECT DISTINCT name FROM calls WHERE file = ?", name):
                    if called not in declarers:
                        declarers[called] = {
                            f for (f,) in self._rows("SELECT file FROM symbols WHERE name = ?", called)
                        }
                    found = declarers[called] & visible
                    links.append((name if name in found else min(found, default=None), name, called))
                database.executemany("UPDATE calls SET declared_in = ? WHERE file = ? AND name = ?", links)
                database.execute("DELETE FROM includes WHERE file = ?", [name])
                database.executemany(
                    "INSERT INTO includes VALUES (?, ?)", [(name, to) for to in includes[name]]
                )
                database.execute("UPDATE files SET linked = 1 WHERE file = ?", [name])


def _hash(source: bytes, command: Command | None) -> bytes:
    return hashlib.sha256(source + (command.words.encode() if command else b"")).digest()
