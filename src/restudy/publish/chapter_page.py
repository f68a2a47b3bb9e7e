"""A chapter's notebook as Sphinx gets it: led by its result on real data, with the code folded away."""

import copy
import json
from typing import Any

from restudy.catalog import markup
from restudy.catalog.chapters import code_cells, has_tag
from restudy.catalog.datasets import find_dataset
from restudy.publish.book import Page
from restudy.publish.images import Images
from restudy.publish.rendering import note_of, output_html, render

_TO_ROOT = "../../"


def chapter_source(page: Page, images: Images) -> str:
    notebook = copy.deepcopy(page.notebook)
    for cell in code_cells(notebook):
        # The page's opening credits all its data in one place.
        cell["outputs"] = [
            each
            for each in cell["outputs"]
            if each.get("name") != "stderr" and note_of(each, "role") != "credit"
        ]
    notebook["cells"] = _join_silent_cells(notebook["cells"])
    for number, cell in enumerate(code_cells(notebook)):
        label = "Code" if number else "Settings and set-up"
        cell["outputs"] = [_as_html(_html(output, page, images)) for output in cell["outputs"]]
        if page.lead and not page.live and "study.show_claims()" in cell["source"]:
            # A committed notebook has its claims as plain text, without the scoreboard's anchors.
            claims = markup.claim_list(page.chapter.paper.claims, page.lead.claims, anchors=True)
            cell["outputs"] = [_as_html(claims)]
        cell["metadata"] = {
            "tags": ["hide-input"],
            "mystnb": {"code_prompt_show": label, "code_prompt_hide": label},
        }
    notebook["cells"].insert(1, _raw_cell("lead", _lead(page, images)))
    notebook["cells"].append(_raw_cell("footer", render("footer.html", page=page, root=_TO_ROOT)))
    notebook["metadata"].pop("papermill", None)
    return json.dumps(notebook)


def cover_address(page: Page, images: Images) -> str:
    """Return the chapter's picture for the gallery: the figure marked as cover, or else its first."""
    outputs = [output for cell in code_cells(page.notebook) for output in cell["outputs"]]
    figures = [output for output in outputs if "image/png" in output.get("data", {})]
    if figures:
        cover = max(figures, key=lambda figure: bool(note_of(figure, "cover")))
        return images.of_output(cover["data"]["image/png"])
    return images.of_scores(page.lead) if page.lead and page.lead.headline else ""


def _join_silent_cells(cells: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Join each code cell that shows nothing to the code before it, so that links to code never pile up."""
    joined: list[dict[str, Any]] = []
    last_code = None
    for cell in cells:
        if has_tag(cell, "injected-parameters"):
            continue
        if last_code and cell.get("outputs") == []:
            last_code["source"] += f"\n\n{cell['source']}"
            continue
        joined.append(cell)
        last_code = cell if cell["cell_type"] == "code" else last_code
    return joined


def _html(output: dict[str, Any], page: Page, images: Images) -> str:
    if note_of(output, "role") == "claims" and page.live and not page.is_recorded:
        return markup.claim_list(page.chapter.paper.claims, page.live.claims, anchors=True)
    if note_of(output, "role") == "claims" and page.lead:
        recorded = markup.claim_list(page.chapter.paper.claims, page.lead.claims, anchors=True)
        return render("claims.html", recorded=recorded, live=output["data"]["text/html"], page=page)
    if note_of(output, "role") == "answer" and page.live and page.lead and page.is_recorded:
        return render("answer.html", page=page)
    return output_html(output, lambda png: _TO_ROOT + images.of_output(png))


def _lead(page: Page, images: Images) -> str:
    lead = page.lead
    chart = _TO_ROOT + images.of_scores(lead) if lead and lead.headline and page.is_recorded else ""
    datasets = [find_dataset(name) for name in page.chapter.paper.datasets]
    return render("lead.html", page=page, chart=chart, datasets=datasets)


def _as_html(html: str) -> dict[str, Any]:
    return {"output_type": "display_data", "data": {"text/html": html}, "metadata": {}}


def _raw_cell(name: str, html: str) -> dict[str, Any]:
    return {"cell_type": "markdown", "id": name, "metadata": {}, "source": raw_html(html)}


def raw_html(html: str) -> str:
    """Wrap HTML so that MyST leaves it as it is."""
    return f"``````{{raw}} html\n{html}\n``````" if html.strip() else ""
