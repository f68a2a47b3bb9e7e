"""Public data: fetched once from a pinned address, and checked by SHA-256 at every use."""

import shutil
from collections.abc import Callable
from pathlib import Path
from urllib.parse import quote

import pooch

from restudy.catalog.datasets import Dataset
from restudy.catalog.places import cache_folder, mirror_folder
from restudy.errors import InputError

TIMEOUT_SECONDS = 30


def fetch_dataset(name: str, dataset: Dataset) -> Path:
    """Return the folder that holds the whole data set, fetching each file that is missing or damaged."""
    folder = cache_folder() / "data" / name
    mirror = mirror_folder()
    pooch.get_logger().setLevel("ERROR")
    for file, sha256 in dataset.files.items():
        target = folder / file
        url = f"{dataset.url.rstrip('/')}/{quote(file)}"
        origin = mirror / name / file if mirror else url
        downloader = _copy_from(Path(origin)) if mirror else pooch.HTTPDownloader(timeout=TIMEOUT_SECONDS)
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
            pooch.retrieve(url, f"sha256:{sha256}", target.name, target.parent, downloader=downloader)
        except ValueError:
            raise InputError(
                f"{origin} is cut or changed (its SHA-256 is not the pinned one) and was not kept. Try again."
            ) from None
        except OSError as error:
            advice = (
                "Mend or unset RESTUDY_DATA_MIRROR"
                if mirror
                else "Check the network, or set RESTUDY_DATA_MIRROR to a folder that holds a copy"
            )
            raise InputError(
                f"The public data set {name!r} could not be fetched from {origin} ({type(error).__name__}). "
                f"{advice}, or run with data=embedded."
            ) from None
    return folder


def _copy_from(source: Path) -> Callable[[str, str, object], object]:
    return lambda _url, target, _pooch: shutil.copyfile(source, target)
