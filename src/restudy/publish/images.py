"""The pictures of a built book, each written once under the hash of what it shows."""

import base64
from collections.abc import Callable
from pathlib import Path

from restudy.catalog.hashes import digest, hash_path
from restudy.catalog.places import PACKAGE
from restudy.catalog.records import Record

FOLDER = "_images/runs"


class Images:
    """Methods return an address from the book's root."""

    def __init__(self, site: Path) -> None:
        self._site = site
        self._used: set[Path] = set()
        self._style = hash_path(PACKAGE / "toolkit" / "plots.py")

    def of_output(self, encoded: str) -> str:
        return self._keep(digest(encoded), lambda: base64.b64decode(encoded))

    def of_scores(self, record: Record) -> str:
        headline = record.headline
        assert headline is not None

        def draw() -> bytes:
            from restudy.toolkit.plots import plot_scores, to_png

            roles = {"highlight": headline.method, "baseline": headline.baseline_name}
            return to_png(plot_scores(record.scores, label=headline.label, **roles))

        return self._keep(digest([repr(record.scores), repr(headline), self._style]), draw)

    def remove_unused(self) -> None:
        for file in set((self._site / FOLDER).glob("*.png")) - self._used:
            file.unlink()

    def _keep(self, key: str, content: Callable[[], bytes]) -> str:
        address = f"{FOLDER}/{key[:20]}.png"
        file = self._site / address
        if not file.exists():
            file.parent.mkdir(parents=True, exist_ok=True)
            staged = file.with_suffix(".partial")
            staged.write_bytes(content())
            staged.replace(file)
        self._used.add(file)
        return address
