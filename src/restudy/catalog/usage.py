"""How to run a chapter on one's own files, in the words that the command line and the page share."""

import shlex

from restudy.catalog.chapters import Chapter


def commands(chapter: Chapter, folder: str = "example") -> list[tuple[str, str]]:
    """Return each job with its command, for example files that lie in ``folder``."""
    lines = []
    for usage in chapter.paper.usage:
        words = ["restudy", "run", chapter.slug]
        for name, value in usage.parameters.items():
            words += ["-p", f"{name}={value.replace('{example}', folder)}"]
        lines.append((usage.job, shlex.join(words)))
    return lines
