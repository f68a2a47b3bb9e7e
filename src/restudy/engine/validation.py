"""Compare fresh runs with the recorded ones, or record them anew."""

import json
import math
import re
from collections.abc import Sequence
from typing import Any

from restudy.catalog.chapters import Chapter, code_cells, has_tag, select_chapters
from restudy.catalog.markup import value_text
from restudy.catalog.places import require_checkout
from restudy.catalog.records import MATCHES_RECORDED, Record
from restudy.engine.batches import combine_failures, run_chapters
from restudy.engine.runs import Result
from restudy.errors import InputError

_LAST_OUTPUT = {"name": "stdout", "output_type": "stream", "text": [MATCHES_RECORDED + "\n"]}


def validate(slugs: Sequence[str], data: str, *, update: bool) -> tuple[str, bool]:
    """Run each chapter afresh on one thread. Return a report of what has moved, and whether all is well."""
    if update:
        require_checkout("--update")
    outcomes = run_chapters(select_chapters(slugs), data, threads=1, rerun=True)
    failure = combine_failures(outcomes.values())
    if isinstance(failure, InputError):
        raise failure
    lines, passed = [], failure is None
    for chapter, outcome in outcomes.items():
        if not isinstance(outcome, Result):
            lines.append(f"{chapter.slug}: FAILED\n  {outcome}")
            continue
        kind = chapter.best_data(data)
        moved = _moved(outcome.record, chapter.recorded(kind))
        problems = moved + stored_output_problems(chapter.notebook())
        if update:
            _record(chapter, kind, outcome, keep_numbers=not moved)
        state = "recorded anew" if update else "MOVED"
        lines.append("\n  ".join([f"{chapter.slug}: {state if problems else 'nothing moved'}", *problems]))
        passed = passed and (update or not problems)
    return "\n".join(lines), passed


def stored_output_problems(notebook: dict[str, Any]) -> list[str]:
    """Say why a committed notebook is not one that was run and recorded."""
    cells = code_cells(notebook)
    printed = "".join("".join(output.get("text", "")) for output in cells[-1]["outputs"])
    if printed.strip() != MATCHES_RECORDED or any(cell["execution_count"] is None for cell in cells):
        return ["the committed notebook lacks the outputs of a recorded run"]
    return []


def _moved(record: Record, recorded: Record | None) -> list[str]:
    if recorded is None:
        return ["there is no recorded run"]
    moved = [
        f"{name}: {_precisely(old)} -> {_precisely(new)}"
        for name, (old, new) in record.moved_from(recorded).items()
    ]
    # Its numbers may round another way on another processor, but its words must be the recorded ones.
    if re.sub(r"\d+", "", record.answer) != re.sub(r"\d+", "", recorded.answer):
        moved.append(f"answer: {recorded.answer!r} -> {record.answer!r}")
    old, new = recorded.tolerances, record.tolerances
    # A tolerance may be a share of its result, and so have that result's last digits.
    if old.keys() != new.keys() or not all(math.isclose(old[name], new[name], rel_tol=0.01) for name in old):
        moved.append("the tolerances are not the recorded ones")
    return moved


def _precisely(value: Any) -> str:
    return "absent" if value is None else f"{value:.9g}" if isinstance(value, float) else value_text(value)


def _record(chapter: Chapter, data: str, result: Result, *, keep_numbers: bool) -> None:
    record, recorded = result.record, chapter.recorded(data)
    # Last digits that differ within their tolerance would only clutter the diff.
    if not (keep_numbers and recorded and _wording(recorded) == _wording(record)):
        chapter.recorded_file(data).parent.mkdir(parents=True, exist_ok=True)
        chapter.recorded_file(data).write_text(record.to_json(provenance=False), encoding="utf-8")
    if data == "embedded":
        text = json.dumps(_for_commit(result.notebook(chapter)), indent=1, sort_keys=True, ensure_ascii=False)
        chapter.notebook_file.write_text(text + "\n", encoding="utf-8")


def _wording(record: Record) -> list[Any]:
    headline = record.headline and (
        record.headline.name,
        record.headline.method,
        record.headline.baseline_name,
    )
    return [record.answer, headline, [claim.note for claim in record.claims]]


def _for_commit(notebook: dict[str, Any]) -> dict[str, Any]:
    """Keep text outputs alone: no images, timings, warnings or paths."""
    notebook["cells"] = [cell for cell in notebook["cells"] if not has_tag(cell, "injected-parameters")]
    notebook["metadata"] = {
        "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
        "language_info": {"name": "python", "pygments_lexer": "ipython3"},
    }
    notebook["nbformat_minor"] = 5
    for number, cell in enumerate(notebook["cells"], 1):
        tags = cell["metadata"].get("tags")
        cell.update(
            id=f"cell-{number}", metadata={"tags": tags} if tags else {}, source=_lines(cell["source"])
        )
    for count, cell in enumerate(code_cells(notebook), 1):
        outputs = [_text_only(output) for output in cell["outputs"] if output.get("name") != "stderr"]
        cell.update(execution_count=count, outputs=outputs)
    # The run compared itself with the record that has just been replaced by its own.
    code_cells(notebook)[-1]["outputs"] = [_LAST_OUTPUT]
    return notebook


def _text_only(output: dict[str, Any]) -> dict[str, Any]:
    if output["output_type"] == "stream":
        return output | {"text": _lines(output["text"])}
    text = _lines(output["data"].get("text/plain", ""))
    return {"output_type": "display_data", "data": {"text/plain": text}, "metadata": {}}


def _lines(text: str) -> list[str]:
    return text.splitlines(keepends=True)
