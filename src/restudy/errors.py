"""The two errors that users meet, and the wording that their messages share."""

import difflib
from collections.abc import Iterable


class InputError(ValueError):
    """The user's parameter or file was refused. The message says why and what to do."""

    def _render_traceback_(self) -> list[str]:
        # IPython shows these lines in place of a traceback.
        return [f"InputError: {self}"]


class RunError(Exception):
    """A chapter raised, exited early, ran out of time or lost its kernel. The message names the cell."""


def nearest(given: str, valid: Iterable[str]) -> str:
    """Return the valid name that is spelt most like the given one."""
    return max(valid, key=lambda name: difflib.SequenceMatcher(None, given.lower(), name.lower()).ratio())
