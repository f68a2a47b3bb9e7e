"""Content hashes. A name, size or date never stands in for what a file holds."""

import hashlib
import json
import os
from pathlib import Path

from restudy.errors import InputError

MAX_FILES = 200_000


def digest(content: object) -> str:
    """Hash anything that JSON can hold."""
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()


def files_below(folder: Path) -> list[Path]:
    """List the files in a folder and its subfolders, through links, leaving hidden ones out."""
    files: list[Path] = []
    for parent, folders, names in os.walk(folder, followlinks=True):
        here = Path(parent)
        folders[:] = [name for name in folders if not name.startswith(".") and not _loops(here / name)]
        files += [here / name for name in names if not name.startswith(".") and (here / name).is_file()]
        if len(files) > MAX_FILES:
            raise InputError(f"{folder} holds over {MAX_FILES:,} files. Name the folder with just the data.")
    return sorted(files)


def hash_path(path: Path) -> str:
    """Hash a file's content, or the names and contents of a folder's files."""
    if path.is_dir():
        return digest({file.relative_to(path).as_posix(): hash_path(file) for file in files_below(path)})
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None


def _loops(folder: Path) -> bool:
    return folder.is_symlink() and any(folder.samefile(parent) for parent in folder.parents)
