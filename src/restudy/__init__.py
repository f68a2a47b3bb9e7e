"""A book of research papers that you can run."""

from __future__ import annotations

from typing import TYPE_CHECKING

from restudy.errors import InputError

if TYPE_CHECKING:
    from restudy.study import Study

__all__ = ["InputError", "start"]


def start(slug: str) -> Study:
    """Check and convert the calling notebook's parameters, and open its study."""
    from restudy.study import open_study

    return open_study(slug)
