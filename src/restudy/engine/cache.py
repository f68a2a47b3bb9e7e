"""The run cache: one zip file for each run, which appears whole and is checked when it is read."""

import os
import shutil
import tempfile
import time
import zipfile
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from restudy.catalog.places import cache_folder
from restudy.errors import InputError

DEFAULT_LIMIT_MB = 2000
MAX_COMPILED_FOLDERS = 200
_ABANDONED_SECONDS = 3600


def limit_bytes() -> int:
    text = os.environ.get("RESTUDY_CACHE_MB") or str(DEFAULT_LIMIT_MB)
    if not text.isdecimal():
        raise InputError(f"RESTUDY_CACHE_MB must be a whole number of megabytes, not {text!r}.")
    return int(text) * 10**6


def load(key: str) -> dict[str, bytes] | None:
    """Return a cached run's files, or None if the entry is absent or damaged."""
    entry = _runs() / f"{key}.zip"
    try:
        with zipfile.ZipFile(entry) as archive:
            files = {name: archive.read(name) for name in archive.namelist()}
    except (OSError, EOFError, ValueError, RuntimeError, zipfile.BadZipFile):
        return None
    with suppress(OSError):
        os.utime(entry)
    return files


def store(key: str, files: dict[str, bytes]) -> None:
    """Keep a run's files, and drop the least recently used runs that no longer fit."""
    limit = limit_bytes()
    if sum(map(len, files.values())) > limit:
        return
    # A full or read-only cache must not cost the user a finished run.
    with suppress(OSError):
        _runs().mkdir(parents=True, exist_ok=True)
        handle, partial = tempfile.mkstemp(suffix=".partial", dir=_runs())
        with os.fdopen(handle, "wb") as file, zipfile.ZipFile(file, "w") as archive:
            for name, content in files.items():
                archive.writestr(name, content)
        Path(partial).replace(_runs() / f"{key}.zip")
        _evict(limit)


def compiled_folder(key: str) -> Path:
    """Return the folder for numba's machine code of one state of the source."""
    folder = cache_folder() / "compiled" / key[:32]
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        os.utime(folder)
        for old, _ in _newest_first(folder.parent.iterdir())[MAX_COMPILED_FOLDERS:]:
            shutil.rmtree(old, ignore_errors=True)
    return folder


def describe() -> str:
    """Say what the cache holds."""
    counts: Counter[str] = Counter()
    sizes: Counter[str] = Counter()
    for entry, stat in _newest_first(_runs().glob("*.zip")):
        slug = entry.stem.rpartition("-")[0]
        counts[slug] += 1
        sizes[slug] += stat.st_size
    lines = [
        f"Cache: {cache_folder()}",
        f"Runs: {counts.total()}, {sizes.total() / 1e6:.1f} MB of at most {limit_bytes() / 1e6:.0f} MB",
        *(f"  {slug}: {counts[slug]}, {sizes[slug] / 1e6:.1f} MB" for slug in sorted(counts)),
    ]
    for label, name in [("Compiled code", "compiled"), ("Public data", "data")]:
        files = _newest_first(file for file in (cache_folder() / name).rglob("*") if file.is_file())
        lines.append(f"{label}: {sum(stat.st_size for _, stat in files) / 1e6:.1f} MB")
    return "\n".join(lines)


def clear(datasets: Iterable[str] = ()) -> None:
    """Remove cached runs, compiled code and the named downloads: only what restudy itself puts there."""
    hexadecimal = "[0-9a-f]"
    for entry in [*_runs().glob(f"*-{hexadecimal * 64}.zip"), *_runs().glob("tmp*.partial")]:
        entry.unlink(missing_ok=True)
    downloads = [cache_folder() / "data" / name for name in datasets]
    for folder in [*cache_folder().glob(f"compiled/{hexadecimal * 32}"), *downloads]:
        shutil.rmtree(folder, ignore_errors=True)


def _runs() -> Path:
    return cache_folder() / "results"


def _newest_first(paths: Iterable[Path]) -> list[tuple[Path, os.stat_result]]:
    stats = []
    for path in paths:
        with suppress(FileNotFoundError):  # another process may be evicting too
            stats.append((path, path.stat()))
    return sorted(stats, key=lambda item: -item[1].st_mtime_ns)


def _evict(limit: int) -> None:
    total = 0
    for entry, stat in _newest_first(_runs().glob("*.zip")):
        total += stat.st_size
        if total > limit:
            entry.unlink(missing_ok=True)
    for partial, stat in _newest_first(_runs().glob("tmp*.partial")):
        if time.time() - stat.st_mtime > _ABANDONED_SECONDS:
            partial.unlink(missing_ok=True)
