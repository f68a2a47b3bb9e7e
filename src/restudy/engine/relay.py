"""A kernel's progress bars, passed on to the user and kept out of the stored notebook."""

import re
import sys
import time
from typing import Any

SECONDS_BETWEEN_LINES = 15
# A bar redraws itself after a carriage return, and is wiped with spaces at its end.
_BAR = re.compile(r"\r([^\r\n]*\[\d[\d:]+[^\r\n]*\] *| *(?=\r|\n|$))(?:\x1b\[A)?")


class ProgressRelay:
    """Takes a kernel's standard error. A terminal gets its bars, and a log a line now and then."""

    def __init__(self) -> None:
        self._last_line = -float("inf")

    def write(self, text: str) -> None:
        for bar in _BAR.findall(text):
            if sys.stderr.isatty():
                sys.stderr.write(f"\r{bar.rstrip()}\x1b[K")
            elif bar.strip() and time.monotonic() - self._last_line >= SECONDS_BETWEEN_LINES:
                self._last_line = time.monotonic()
                print(re.sub(r"\|.*\|", "", bar).strip(), file=sys.stderr)

    def flush(self) -> None:
        sys.stderr.flush()


def without_bars(outputs: list[Any]) -> list[Any]:
    errors = [output for output in outputs if output.get("name") == "stderr"]
    for output in errors:
        output["text"] = _BAR.sub("", output["text"]).replace("\x1b[A", "")
    return [output for output in outputs if output.get("name") != "stderr" or output["text"].strip()]
