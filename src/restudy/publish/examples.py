"""``restudy example``: input files that a chapter's commands work on."""

import pkgutil
import shutil
import tempfile
from pathlib import Path

from restudy.catalog.chapters import find_chapter
from restudy.catalog.usage import commands
from restudy.errors import InputError


def write_example(slug: str, folder: Path) -> str:
    """Write a chapter's example files, none over a file that is there. Return what to do next."""
    chapter = find_chapter(slug)
    with tempfile.TemporaryDirectory() as scratch:
        pkgutil.resolve_name(chapter.paper.example)(Path(scratch))
        made = sorted(Path(scratch).iterdir())
        for path in made:
            if (folder / path.name).exists():
                raise InputError(f"{folder / path.name} exists already. Choose another folder.")
        try:
            folder.mkdir(parents=True, exist_ok=True)
            for path in made:
                shutil.move(path, folder)
        except OSError as error:
            raise InputError(f"Cannot write {folder}: {error.strerror}.") from None
    steps = [f"# {job}\n{command}" for job, command in commands(chapter, str(folder))]
    return "\n\n".join([f"Wrote {', '.join(path.name for path in made)} to {folder}.", *steps])
