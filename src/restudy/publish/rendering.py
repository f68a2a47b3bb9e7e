"""The templates, and the HTML for a notebook's outputs."""

from collections.abc import Callable
from functools import cache
from html import escape
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup

from restudy.catalog import markup

STATIC = Path(__file__).with_name("static")
TEMPLATES = Path(__file__).with_name("templates")


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader([TEMPLATES, STATIC]),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["value"] = markup.value_text
    environment.filters["prose"] = lambda text: Markup(markup.prose(text))
    environment.filters["badge"] = lambda *arguments: Markup(markup.badge(*arguments))
    environment.filters["tally"] = lambda verdicts: Markup(markup.tally(verdicts))
    environment.globals["EVIDENCE"] = markup.EVIDENCE
    return environment


def render(template: str, **values: Any) -> str:
    return _environment().get_template(template).render(values)


def note_of(output: dict[str, Any], name: str) -> Any:
    """Return what a study noted about one of its outputs: its ``role``, ``caption`` or ``cover``."""
    return output.get("metadata", {}).get("restudy", {}).get(name)


def output_html(output: dict[str, Any], image_address: Callable[[str], str]) -> str:
    """Show one output. ``image_address`` turns a PNG in base64 into what an ``img`` should load."""
    data = output.get("data", {})
    if "image/png" in data:
        image = output["metadata"].get("image/png", {})
        caption = note_of(output, "caption")
        return (
            f'<figure class="rs-figure"><img src="{image_address(data["image/png"])}" '
            f'alt="{escape(image.get("alt", ""))}" width="{image.get("width", 750)}">'
            + (f"<figcaption>{markup.prose(caption)}</figcaption>" if caption else "")
            + "</figure>"
        )
    if "text/html" in data:
        return "".join(data["text/html"])
    text = "".join(data.get("text/plain", output.get("text", "")))
    return f'<pre class="rs-printed">{escape(text)}</pre>'
