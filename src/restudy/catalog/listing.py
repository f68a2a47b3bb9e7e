"""The catalog as text for a terminal."""

import json
import textwrap

from restudy.catalog.chapters import PARTS, chapters, find_chapter
from restudy.catalog.usage import commands


def overview() -> str:
    """List every chapter with its job."""
    found = chapters()
    width = max(len(chapter.slug) for chapter in found)
    lines = []
    for part, caption in PARTS.items():
        members = [f"  {each.slug:{width}}  {each.paper.job}" for each in found if each.part == part]
        lines += [caption, *members] if members else []
    return "\n".join(lines)


def describe(slug: str) -> str:
    """Show one chapter's parameters, input formats, commands and claims."""
    chapter = find_chapter(slug)
    paper = chapter.paper
    lines = [f"{slug}: {paper.job}"]
    lines += [_wrap(f"From: {each.title}. {each.byline}. {each.venue}.", 0) for each in paper.citations]
    lines += ["", "Parameters"]
    for name, parameter in chapter.parameters.items():
        meaning = parameter.meaning if name == "data" else f"{parameter.meaning} ({parameter.allowed})"
        lines += [f"  {name}={json.dumps(parameter.default)}", _wrap(meaning, 6)]
    lines += ["", "Inputs"]
    for role, layout in paper.inputs.items():
        lines += [f"  {role}", _wrap(layout, 6)]
    lines += ["", f"Commands, after `restudy example {slug} example`"]
    for job, command in commands(chapter):
        lines += [f"  # {job}", f"  {command}"]
    lines += ["", "Claims", *(_wrap(f"{claim.id}: {claim.statement}", 2) for claim in paper.claims)]
    return "\n".join(lines)


def _wrap(text: str, indent: int) -> str:
    return textwrap.fill(text, 100, initial_indent=" " * indent, subsequent_indent=" " * 6)
