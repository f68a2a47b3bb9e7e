"""What a study shows under its cells. Each thing goes out as HTML and as plain text."""

from __future__ import annotations

import base64
import re
from collections.abc import Mapping, Sequence
from html import escape
from typing import TYPE_CHECKING, Any

from IPython.display import display

from restudy.catalog import markup
from restudy.catalog.chapters import Chapter
from restudy.catalog.records import Verdict
from restudy.catalog.usage import commands

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

MAX_ROWS = 30


def show(html: str, text: str, role: str = "") -> None:
    # MathJax would take a dollar sign or a backslash in the user's text for a formula.
    wrapped = f'<div class="rs-output tex2jax_ignore mathjax_ignore">{html}</div>'
    display({"text/html": wrapped, "text/plain": text}, metadata={"restudy": {"role": role}}, raw=True)


def show_text(text: str, role: str = "") -> None:
    paragraphs = re.split(r"\n\s*\n", text.strip())
    style = f' class="rs-{role}"' if role else ""
    show("".join(f"<p{style}>{markup.prose(paragraph)}</p>" for paragraph in paragraphs), text, role)


def show_figure(figure: Figure, alt: str, caption: str, cover: bool) -> None:
    from restudy.toolkit.plots import to_png

    display(
        {"image/png": base64.b64encode(to_png(figure)).decode(), "text/plain": f"[Figure: {alt}]"},
        metadata={
            "image/png": {"alt": alt, "width": round(figure.get_figwidth() * 100)},
            "restudy": {"caption": caption, "cover": cover},
        },
        raw=True,
    )


def show_table(table: pd.DataFrame, caption: str, formats: str | Mapping[str, str]) -> None:
    shown = table.head(MAX_ROWS)
    if len(table) > MAX_ROWS:
        caption = f"{caption} The first {MAX_ROWS} of {len(table):,} rows.".strip()
    header = [str(name) for name in shown.columns]
    specs = [formats if isinstance(formats, str) else formats.get(name, ".3f") for name in header]
    rows = [
        [_cell_text(value, spec) for value, spec in zip(row, specs, strict=True)]
        for row in shown.itertuples(index=False)
    ]
    text = "\n".join([caption, *(" | ".join(row) for row in [header, *rows])]).strip()
    show(markup.table(header, ([escape(cell) for cell in row] for row in rows), caption), text)


def _cell_text(value: Any, spec: str) -> str:
    import pandas as pd

    if isinstance(value, tuple) and hasattr(value, "low"):
        return format(value, spec).replace("95% interval ", "")
    if pd.isna(value) is True:
        return "–"
    if isinstance(value, pd.Timestamp):
        return value.round("s").isoformat(" ").removesuffix(" 00:00:00")
    return format(value, spec) if pd.api.types.is_float(value) else str(value)


def show_claims(chapter: Chapter, verdicts: Sequence[Verdict]) -> None:
    text = "\n".join(f"{verdict.id}: {verdict.outcome}" for verdict in verdicts)
    show(markup.claim_list(chapter.paper.claims, verdicts, anchors=False), text, "claims")


def show_errata(chapter: Chapter) -> None:
    errata = chapter.paper.errata
    items = "".join(f"<li>{markup.prose(erratum)}</li>" for erratum in errata)
    show(f"<ul>{items}</ul>", "\n".join(f"- {erratum}" for erratum in errata))


def show_usage(chapter: Chapter) -> None:
    inputs = chapter.paper.inputs
    steps = [("Write example files to start from", f"restudy example {chapter.slug} example")]
    script = "\n\n".join(f"# {job}\n{command}" for job, command in steps + commands(chapter))
    rows = [[f"<code>{role}</code>", markup.prose(layout)] for role, layout in inputs.items()]
    html = markup.table(["Input", "Format"], rows)
    show(f'{html}<div class="highlight"><pre>{escape(script)}</pre></div>', script, "usage")
