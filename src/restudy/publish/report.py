"""A run's own report: one HTML file that needs nothing else."""

import json
import re
from functools import cache
from typing import Any

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from restudy.catalog.chapters import Chapter, code_cells, has_tag
from restudy.engine.runs import NOTEBOOK_FILE, Result
from restudy.publish.rendering import note_of, output_html, render

REPORT_FILE = "report.html"
_CITATION = re.compile(r"\s*\{cite:p\}`[^`]*`")


def run_files(chapter: Chapter, result: Result) -> dict[str, bytes]:
    """Return all files of a run folder: the run's own, the executed notebook and the report."""
    notebook = result.notebook(chapter)
    return result.files | {
        NOTEBOOK_FILE: json.dumps(notebook, indent=1).encode(),
        REPORT_FILE: _report(chapter, result, notebook).encode(),
    }


def _report(chapter: Chapter, result: Result, notebook: dict[str, Any]) -> str:
    record = result.record
    is_job = record.evidence == "own" or bool(record.parameters.get("apply_to"))
    closing = code_cells(notebook)[-1]
    blocks = []
    for number, cell in enumerate(notebook["cells"]):
        if cell is closing or (is_job and (number == 0 or has_tag(cell, "paper"))):
            continue
        if cell["cell_type"] == "markdown":
            blocks.append(_prose(cell["source"].partition("\n")[2] if number == 0 else cell["source"]))
        blocks += [
            output_html(output, lambda png: f"data:image/png;base64,{png}")
            for output in cell.get("outputs", [])
            if output.get("name") != "stderr" and note_of(output, "role") != "answer"
        ]
    title = chapter.paper.job if is_job else chapter.title
    return render("report.html", title=title, chapter=chapter, record=record, blocks=blocks)


@cache
def _prose(source: str) -> str:
    parser = MarkdownIt("commonmark").enable("table").use(dollarmath_plugin, renderer=_formula)
    return parser.render(_CITATION.sub("", source))


def _formula(latex: str, options: dict[str, Any]) -> str:
    from latex2mathml.converter import convert

    return convert(latex, display="block" if options["display_mode"] else "inline")
