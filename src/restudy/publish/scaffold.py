"""``restudy new``: a small working chapter for an author to rewrite."""

import keyword
import re
from pathlib import Path

import yaml

from restudy.catalog.chapters import PARTS, Chapter, chapters
from restudy.catalog.places import PACKAGE, ROOT, require_checkout
from restudy.engine.validation import validate
from restudy.errors import InputError, RunError, nearest
from restudy.publish.rendering import TEMPLATES

MAX_SLUG_LENGTH = 40


def new_chapter(slug: str, part: str) -> list[Path]:
    """Write a chapter with its paper file, method and test, run it and record it. Return the new files."""
    require_checkout("restudy new")
    if part not in PARTS:
        raise InputError(f"There is no part {part!r}. Did you mean {nearest(part, PARTS)!r}?")
    package = slug.replace("-", "_")
    if (
        not re.fullmatch(r"[a-z]+(-[a-z0-9]+)*", slug)
        or len(slug) > MAX_SLUG_LENGTH
        or keyword.iskeyword(slug)
    ):
        raise InputError(
            f"{slug!r} is not a slug: use a few lower-case words and hyphens, like river-levels."
        )
    chapter = Chapter(slug, part)
    methods = PACKAGE / "methods" / part
    files = {
        chapter.notebook_file: "notebook.json",
        chapter.paper_file: "paper.yml",
        methods / package / "__init__.py": "method.py.txt",
        ROOT / "tests" / "methods" / part / package / f"test_{package}.py": "test.py.txt",
    }
    for file in files:
        if file.exists():
            raise InputError(f"{file.relative_to(ROOT)} exists already. Choose another slug.")
    of_part = {
        methods / "__init__.py": "part.py.txt",
        ROOT / "book" / "reference" / f"{part}.md": "reference.md",
    }
    files |= {file: template for file, template in of_part.items() if not file.exists()}
    words = {"SLUG": slug, "PART": part, "PACKAGE": package, "CAPTION": PARTS[part]}
    for file, template in files.items():
        text = (TEMPLATES / "new" / template).read_text(encoding="utf-8")
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(re.sub(r"@(\w+)@", lambda word: words[word[1]], text), encoding="utf-8")
    (ROOT / "_toc.yml").write_text(table_of_contents(), encoding="utf-8")
    report, passed = validate([slug], "embedded", update=True)
    if not passed:
        raise RunError(report)
    return [file.relative_to(ROOT) for file in [*files, chapter.recorded_file("embedded")]]


def table_of_contents() -> str:
    """Return ``_toc.yml`` with an entry for each part that has chapters. Sphinx refuses an empty one."""
    contents = yaml.safe_load((ROOT / "_toc.yml").read_bytes())
    present = {chapter.part for chapter in chapters()}
    first, *rest = (entry for entry in contents["parts"] if entry["caption"] not in PARTS.values())
    parts = [
        {"caption": caption, "chapters": [*_introduction(part), {"glob": f"notebooks/{part}/*"}]}
        for part, caption in PARTS.items()
        if part in present
    ]
    return yaml.safe_dump(contents | {"parts": [first, *parts, *rest]}, sort_keys=False)


def _introduction(part: str) -> list[dict[str, str]]:
    return [{"file": f"book/parts/{part}"}] if (ROOT / "book" / "parts" / f"{part}.md").exists() else []
