"""Where the book's files and the user's cache are. No other code locates them."""

import os
from pathlib import Path

import platformdirs

from restudy.errors import InputError

PACKAGE = Path(__file__).resolve().parents[1]
_IN_WHEEL = (PACKAGE / "_book").is_dir()
ROOT = PACKAGE / "_book" if _IN_WHEEL else PACKAGE.parents[1]
DATA = ROOT / "data"
NOTEBOOKS = ROOT / "notebooks"
BENCHMARKS = DATA / "benchmarks.json"

# How the engine and the tests tell a notebook's study where to write its files.
OUTPUT_VARIABLE = "RESTUDY_OUTPUT"


def require_checkout(action: str) -> None:
    """Refuse to change the book inside an installed package."""
    if _IN_WHEEL:
        raise InputError(f"{action} changes the book's own files. Run it in a clone of the repository.")


def cache_folder() -> Path:
    """Return the folder for downloads and cached runs."""
    chosen = os.environ.get("RESTUDY_CACHE")
    return Path(chosen).expanduser().absolute() if chosen else platformdirs.user_cache_path("restudy")


def mirror_folder() -> Path | None:
    """Return the folder that stands in for the network, if the user has named one."""
    chosen = os.environ.get("RESTUDY_DATA_MIRROR")
    return Path(chosen).expanduser().absolute() if chosen else None


def unused_run_folder(slug: str) -> Path:
    """Return the first of ``runs/<slug>-1``, ``runs/<slug>-2``, ... that does not exist."""
    number = 1
    while os.path.lexists(folder := Path("runs", f"{slug}-{number}")):
        number += 1
    return folder
