"""The error that users can mend themselves, and the wording that its messages share."""

import difflib
from collections.abc import Iterable


class InputError(ValueError):
    """The user's parameter or file was refused. The message says why and what to do."""

    def _render_traceback_(self) -> list[str]:
        # IPython shows these lines in place of a traceback.
        return [f"InputError: {self}"]


def nearest(given: str, valid: Iterable[str]) -> str:
    """Return the valid name that is spelt most like the given one."""
    return max(valid, key=lambda name: difflib.SequenceMatcher(None, given.lower(), name.lower()).ratio())
