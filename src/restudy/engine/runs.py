"""What is asked of the engine, and what it gives back."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from restudy.catalog.chapters import Chapter, code_cells, has_tag
from restudy.catalog.hashes import digest
from restudy.catalog.records import RECORD_FILE, Record
from restudy.engine.dependencies import ChapterCode, Snapshot, environment_digest
from restudy.errors import InputError, RunError
from restudy.parameters import DATA_KINDS, check_parameters

NOTEBOOK_FILE = "notebook.ipynb"


@dataclass(frozen=True)
class Request:
    """One run of a chapter, with checked parameters."""

    chapter: Chapter
    parameters: dict[str, Any]
    code: ChapterCode
    #: The content of each path parameter that names a file or folder.
    inputs: dict[str, Snapshot]
    timeout: float | None = None
    #: Where the inputs lie on this machine, if that is not where the user has them.
    copies: dict[str, str] = field(default_factory=dict)

    @property
    def fingerprint(self) -> str:
        """A hash of all that can change the results."""
        inputs = {name: snapshot.hashes for name, snapshot in self.inputs.items()}
        return digest([self.chapter.slug, self.code.digest, self.parameters, inputs, environment_digest()])

    def is_current(self) -> bool:
        return all(snapshot.is_current() for snapshot in [self.code.snapshot, *self.inputs.values()])


class Planner:
    """Makes requests for one chapter, reading its code and each of the user's files once."""

    def __init__(self, chapter: Chapter, timeout: float | None = None) -> None:
        self.chapter = chapter
        self.code = ChapterCode(chapter)
        self._timeout = timeout
        self._snapshots: dict[str, Snapshot] = {}

    def request(self, given: Mapping[str, Any]) -> Request:
        parameters = check_parameters(self.chapter.parameters, given)
        inputs = {}
        for name, value in parameters.items():
            if self.chapter.parameters[name].is_path and value not in ("", *DATA_KINDS):
                if value not in self._snapshots:
                    self._snapshots[value] = Snapshot([Path(value)])
                inputs[name] = self._snapshots[value]
        return Request(self.chapter, parameters, self.code, inputs, self._timeout)


@dataclass(frozen=True)
class Result:
    """The files that a run made, by name. The notebook among them holds only code cells."""

    files: dict[str, bytes]
    cached: bool = False

    @property
    def record(self) -> Record:
        return Record.model_validate_json(self.files[RECORD_FILE])

    def notebook(self, chapter: Chapter) -> dict[str, Any]:
        """Set the run's outputs into the chapter's present prose, which may be newer than the run."""
        executed = json.loads(self.files[NOTEBOOK_FILE])
        injected = [cell for cell in executed["cells"] if has_tag(cell, "injected-parameters")]
        ran = [cell for cell in executed["cells"] if cell not in injected]
        notebook = chapter.notebook()
        for cell, done in zip(code_cells(notebook), ran, strict=True):
            cell.update(outputs=done["outputs"], execution_count=done["execution_count"])
            cell["metadata"]["papermill"] = done["metadata"]["papermill"]
        after = next(i for i, cell in enumerate(notebook["cells"], 1) if has_tag(cell, "parameters"))
        notebook["cells"][after:after] = injected
        notebook["metadata"] = executed["metadata"]
        return notebook


Failure = RunError | InputError
