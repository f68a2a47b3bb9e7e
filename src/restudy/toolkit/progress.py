"""The one progress bar, for work that may keep a user waiting."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from tqdm import tqdm

__all__ = ["progress"]

Item = TypeVar("Item")
QUIET_SECONDS = 2


def progress(
    items: Iterable[Item], *, total: float | None = None, label: str = "", unit: str = "step"
) -> Iterator[Item]:
    """Yield the items, with a bar on standard error once they have taken two seconds.

    ``restudy run`` passes the bar on to its own terminal or log.
    """
    yield from tqdm(
        items, label, total, unit=unit, leave=False, delay=QUIET_SECONDS, mininterval=0.5, ncols=79
    )
