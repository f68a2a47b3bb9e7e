"""The HTML that a notebook, a report and the book all show in the same way. Every text is escaped."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from html import escape
from typing import Any

from restudy.catalog.papers import Claim
from restudy.catalog.records import OUTCOMES, Verdict

EVIDENCE = {
    "paper": "the paper's own inputs",
    "real": "other real data",
    "simulated": "our simulator",
    "own": "your files",
}
CONSISTENCY = "the paper's own arithmetic"


def prose(text: str) -> str:
    """Escape a text, and keep its ``**bold**`` and its backquoted code."""
    bold = re.sub(r"\*\*(.+?)\*\*", r"<strong>\1</strong>", escape(text, quote=False), flags=re.DOTALL)
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", bold)


def value_text(value: Any) -> str:
    """Write a result, a parameter or a claimed value for reading."""
    if isinstance(value, list | tuple):
        return ", ".join(f"({value_text(x)})" if isinstance(x, list) else value_text(x) for x in value)
    if isinstance(value, dict):
        return "; ".join(f"{name}: {value_text(item)}" for name, item in value.items())
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return f"{value:,.0f}" if 1e5 <= abs(value) < 1e12 else f"{value:.5g}"
    return "" if value is None else str(value)


def table(header: Sequence[str], rows: Iterable[Sequence[str]], caption: str = "") -> str:
    """Lay out cells that are HTML already, under headers and a caption that are text."""
    head = "".join(f"<th>{escape(name)}</th>" for name in header)
    body = "".join("<tr>" + "".join(f"<td>{cell}</td>" for cell in row) + "</tr>" for row in rows)
    title = f"<caption>{prose(caption)}</caption>" if caption else ""
    return (
        f'<div class="rs-table"><table>{title}<thead><tr>{head}</tr></thead>'
        f"<tbody>{body}</tbody></table></div>"
    )


def badge(outcome: str, count: int | None = None) -> str:
    label = outcome if count is None else f"{outcome}&nbsp;×{count}"
    return f'<span class="rs-badge rs-{outcome.replace(" ", "-")}">{label}</span>'


def tally(verdicts: Iterable[Verdict]) -> str:
    counts = Counter(verdict.outcome for verdict in verdicts)
    return " ".join(badge(outcome, counts[outcome]) for outcome in OUTCOMES if counts[outcome])


def verdicts_of(claim: Claim, verdicts: Iterable[Verdict]) -> list[Verdict]:
    """Pick the verdicts on one claim: one for each of its cells."""
    ids = dict(claim.parts())
    return [verdict for verdict in verdicts if verdict.id in ids]


def evidence_text(claim: Claim, verdict: Verdict) -> str:
    if verdict.outcome == "not tested":
        return "none"
    return CONSISTENCY if claim.consistency else EVIDENCE[verdict.evidence]


def outcome_badges(verdicts: Sequence[Verdict]) -> str:
    return badge(verdicts[0].outcome) if len(verdicts) == 1 else tally(verdicts)


def claim_list(claims: Sequence[Claim], verdicts: Sequence[Verdict], *, anchors: bool) -> str:
    """Show each claim on one line that opens to the numbers behind its outcome."""
    items = []
    for claim in claims:
        own = verdicts_of(claim, verdicts)
        if not own:
            continue
        anchor = f' id="claim-{escape(claim.id)}"' if anchors else ""
        items.append(
            f'<details class="rs-claim"{anchor}><summary><span class="rs-id">{escape(claim.id)}</span> '
            f'<span class="rs-statement">{prose(claim.statement)}</span> '
            f'<span class="rs-outcome">{outcome_badges(own)}</span></summary>{_detail(claim, own)}</details>'
        )
    return f'<div class="rs-claims">{"".join(items)}</div>'


def _detail(claim: Claim, verdicts: Sequence[Verdict]) -> str:
    facts = [f"Printed in: {claim.where}.", *dict.fromkeys(verdict.note for verdict in verdicts)]
    measured = [verdict for verdict in verdicts if verdict.measured is not None]
    if not measured:
        return f"<p>{prose(' '.join(facts))}</p>"
    facts.append(f"Evidence: {evidence_text(claim, measured[0])}.")
    if claim.tolerance is not None:
        facts.append(f"Tolerance: ±{claim.tolerance:g} ({claim.tolerance_reason}).")
    header = ["", "Paper", "Margin in the claim's favour" if claim.kind == "ordering" else "Measured", ""]
    rows = [
        [
            escape(verdict.id.removeprefix(claim.id + ".")),
            escape(_claimed_text(claim, verdict)),
            escape(value_text(verdict.measured))
            + (" ({:.3g} to {:.3g})".format(*verdict.interval) if verdict.interval else ""),
            badge(verdict.outcome),
        ]
        for verdict in verdicts
    ]
    return f"{table(header, rows)}<p>{prose(' '.join(facts))}</p>"


def _claimed_text(claim: Claim, verdict: Verdict) -> str:
    if claim.kind == "range" and isinstance(verdict.paper, list):
        low, high = map(value_text, verdict.paper)
        return f"{low} to {high}" if low and high else f"at least {low}" if low else f"at most {high}"
    return value_text(verdict.paper) or "above 0"
