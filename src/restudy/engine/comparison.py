"""What differs between run folders."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from restudy.catalog.markup import value_text
from restudy.catalog.records import Record
from restudy.errors import InputError

_ABSENT = "-"


def compare(folders: Sequence[Path]) -> str:
    """Tabulate the parameters, data, versions, results and verdicts in which runs differ."""
    if len(folders) < 2:
        raise InputError("compare needs two or more run folders.")
    runs = [_sections(Record.read(folder)) for folder in folders]
    rows = [["", *map(str, folders)]]
    same = []
    for section in runs[0]:
        names = dict.fromkeys(name for run in runs for name in run[section])
        values = {name: [run[section].get(name, _ABSENT) for run in runs] for name in names}
        differing = [
            [f"  {name}", *_apart(row)] for name, row in values.items() if row.count(row[0]) < len(row)
        ]
        if differing:
            rows += [[section] + [""] * len(runs), *differing]
        else:
            same.append(section.lower())
    if len(rows) == 1:
        return f"No difference in {', '.join(same)}."
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
    return "\n".join(lines + ([f"\nThe same in: {', '.join(same)}."] if same else []))


def _sections(record: Record) -> dict[str, dict[str, Any]]:
    made = record.provenance
    data = {role: f"{file['name']} {file['sha256'][:12]}" for role, file in made.get("data", {}).items()}
    code = {"library code": made.get("code", "")[:12], "platform": made.get("platform", "")}
    return {
        "Parameters": {"chapter": record.chapter} | record.parameters,
        "Data": {"evidence": record.evidence} | data,
        "Versions": made.get("versions", {}) | code,
        "Results": record.results,
        "Verdicts": {claim.id: claim.outcome for claim in record.claims},
    }


def _apart(values: list[Any]) -> list[str]:
    """Write values briefly, or in full where they would then look alike."""
    brief = [value_text(value) for value in values]
    full = [str(value) for value in values]
    return brief if len(set(brief)) == len(set(full)) else full
