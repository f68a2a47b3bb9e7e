"""Users' files as bytes and text, and the files of a folder."""

import os
from collections.abc import Collection
from pathlib import Path

import charset_normalizer

from restudy.errors import InputError

__all__ = ["list_files", "read_bytes", "read_text"]

MAX_FILE_BYTES = 500_000_000
_HIDDEN = (".", "~$", "__MACOSX")


def read_bytes(path: str | Path) -> bytes:
    """Read a whole file of at most 500 MB."""
    path = Path(path)
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise InputError(f"{path.name} is over the limit of {MAX_FILE_BYTES // 10**6} MB. Split it.")
        return path.read_bytes()
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from None


def read_text(path: str | Path) -> str:
    """Read a text file saved as UTF-8, UTF-16 or Windows-1252."""
    decoded = decode(read_bytes(path))
    if decoded is None:
        raise InputError(f"{Path(path).name} is not a text file in UTF-8, UTF-16 or Windows-1252.")
    return decoded[0]


def decode(content: bytes) -> tuple[str, str] | None:
    """Return the text in these bytes and its encoding, or None if they are no text."""
    matches = charset_normalizer.from_bytes(content, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=10)
    # Its own ranking can prefer Windows-1252 for valid UTF-8 that holds symbols such as a minus sign.
    match = max(matches, key=lambda match: "utf_8" in match.could_be_from_charset, default=None)
    if match is None or "\0" in str(match):
        return None
    return str(match), "utf-8-sig" if "utf_8" in match.could_be_from_charset else match.encoding


def list_files(folder: str | Path, suffixes: Collection[str], *, nested: bool = False) -> list[Path]:
    """List a folder's files with these lower-case suffixes, without hidden and Office lock files.

    With ``nested``, subfolders count too, except those that an earlier run wrote.
    """
    files = []
    for parent, folders, names in os.walk(folder):
        here = Path(parent)
        folders[:] = [name for name in folders if nested and not is_set_aside(here / name)]
        visible = (here / name for name in names if not name.startswith(_HIDDEN))
        files += [file for file in visible if file.suffix.lower() in suffixes]
    return sorted(filter(Path.is_file, files))


def is_set_aside(path: Path) -> bool:
    """Tell what lies among a user's data without being data: hidden and lock files, and restudy's output."""
    is_output = any((path / name).exists() for name in ("record.json", "sweep.json"))
    return is_output or path.name.startswith(_HIDDEN)
