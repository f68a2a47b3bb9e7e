"""Samples and verdicts in SQLite, laid out as in the paper: a table for each sensor."""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from itertools import repeat
from pathlib import Path

import numpy as np

from restudy.errors import InputError
from restudy.methods.body.stress_cases.body import is_body_signal
from restudy.methods.body.stress_context.monitor import Verdict
from restudy.methods.body.stress_context.windows import AXES, LEVEL, Chunk
from restudy.toolkit.signals import Channel, Recording

_OUTPUTS = "activity, lab, corrected, score, verdict, reason, features"


class Store:
    """A database of one or more devices, with times in seconds. What it already holds is not written twice.

    After a restart, feed a new monitor from :meth:`chunks`, and it goes on as if it had never stopped.
    """

    def __init__(self, path: str | Path) -> None:
        self._database = sqlite3.connect(path)

    def close(self) -> None:
        """Close the file."""
        self._database.close()

    def add_samples(self, device: str, chunk: Chunk) -> None:
        """Keep a chunk's samples."""
        for name, channel in chunk.items():
            if not (is_body_signal(name) or name in (*AXES, LEVEL)):
                raise InputError(f"{name!r} is not a signal that the monitor knows.")
            self._insert(name, "value", zip(channel.times.tolist(), repeat(device), channel.values.tolist()))

    def add_verdicts(self, device: str, verdicts: Iterable[Verdict]) -> None:
        """Keep verdicts, with their features as a JSON list."""
        rows = (
            (one.time, device, *one[1:-1], json.dumps(one.features).replace("NaN", "null"))
            for one in verdicts
        )
        self._insert("verdicts", _OUTPUTS, rows)

    def chunks(self, device: str, signals: Sequence[str], *, start: float, end: float) -> Iterator[Chunk]:
        """Yield a device's stored samples between two times, an hour at a time."""
        tables = [
            name for (name,) in self._database.execute("SELECT name FROM sqlite_master") if name in signals
        ]
        for first in np.arange(start, end, 3600).tolist():
            chunk = {}
            for name in tables:
                query = f'SELECT timestamp, value FROM "{name}" WHERE device_id = ?'
                query += " AND timestamp >= ? AND timestamp < ?"
                rows = self._database.execute(query, (device, first, min(first + 3600, end))).fetchall()
                times, values = np.reshape(rows, (-1, 2)).T
                chunk[name] = Channel(times, values, 1)
            yield chunk

    def _insert(self, table: str, columns: str, rows: Iterable[tuple[object, ...]]) -> None:
        keys = "id INTEGER PRIMARY KEY, timestamp REAL, device_id TEXT"
        marks = "?, ?" + ", ?" * len(columns.split(","))
        with self._database as database:
            database.execute(
                f'CREATE TABLE IF NOT EXISTS "{table}" ({keys}, {columns}, UNIQUE (device_id, timestamp))'
            )
            database.executemany(
                f'INSERT OR IGNORE INTO "{table}" (timestamp, device_id, {columns}) VALUES ({marks})', rows
            )


def write_database(path: Path, verdicts: Mapping[Recording, Sequence[Verdict]], *, samples: bool) -> None:
    """Write each recording's verdicts and, if asked, its samples."""
    with closing(Store(path)) as store:
        for recording, its_verdicts in verdicts.items():
            store.add_verdicts(recording.name, its_verdicts)
            store.add_samples(recording.name, recording.channels if samples else {})
