"""Two advisers that hold a dialogue: one on waiting times, and one on health records."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Literal

import pandas as pd
from rapidfuzz import fuzz, process

from restudy.errors import InputError
from restudy.methods.language.assistants.wording import Language, stems
from restudy.toolkit.files import list_files
from restudy.toolkit.text import TextClassifier, read_json

SLOTS = ("procedure", "urgency", "region")
_ASKING = {
    "Condition": ["which conditions or diseases", "what diagnoses", "illnesses and health problems"],
    "MedicationRequest": [
        "which medicines or drugs",
        "what medication is prescribed",
        "pills and prescriptions",
    ],
    "AllergyIntolerance": ["which allergies", "allergic to anything", "any intolerance or allergy"],
}


class WaitingAdviser:
    """Find short waits in a table of ``procedure``, ``urgency``, ``region``, ``provider`` and ``days``."""

    def __init__(self, waits: pd.DataFrame, language: Language = "en") -> None:
        self.waits, self.language = waits, language
        self.slots: dict[str, str] = {}

    def reply(self, message: str) -> str:
        """Keep the details that the message gives. Ask for those still missing, or list five providers."""
        said = set(stems(message, self.language).split())
        for slot in SLOTS:
            names = {name: set(stems(name, self.language).split()) for name in self.waits[slot].unique()}
            if found := [name for name, needed in names.items() if needed and needed <= said]:
                self.slots[slot] = max(found, key=lambda name: len(names[name]))
        if missing := [slot for slot in SLOTS if slot not in self.slots]:
            known = [name for slot in missing for name in self.waits[slot].unique()]
            near = process.extract(
                message, known, scorer=fuzz.partial_ratio, processor=str.lower, score_cutoff=75, limit=3
            )
            guess = f" Did you mean {' or '.join(name for name, _, _ in near)}?" if near else ""
            return f"Please tell me the {' and the '.join(missing)}.{guess}"
        rows = self.waits[(self.waits[list(self.slots)] == pd.Series(self.slots)).all(axis=1)]
        self.slots = {}
        best = [f"{row.provider} ({row.days} days)" for row in rows.nsmallest(5, "days").itertuples()]
        return f"The shortest waits: {', '.join(best)}." if best else "No provider offers that."


class RecordsAdviser:
    """Answer from a FHIR bulk export. A patient sees their own records, and a doctor those of their patients.

    A doctor's patients are those for whom they have prescribed. The caller must have verified who is asking.
    """

    def __init__(self, folder: str | Path) -> None:
        self.entries: dict[tuple[str, str], set[str]] = defaultdict(set)
        self.patients_of: dict[str, set[str]] = defaultdict(set)
        for file in list_files(folder, (".ndjson",)):
            try:
                self._add(read_json(file))
            except (KeyError, TypeError, AttributeError):
                raise InputError(f"{file.name} does not hold FHIR resources, one on each line.") from None
        asked = [(wording, kind) for kind, wordings in _ASKING.items() for wording in wordings]
        self._intents = TextClassifier(["stems"]).fit(*zip(*asked, strict=True)).model_

    def _add(self, resources: Iterable[dict]) -> None:
        for resource in resources:
            if resource["resourceType"] in _ASKING:
                patient = (resource.get("subject") or resource["patient"])["reference"].rpartition("/")[2]
                code = resource.get("code") or resource.get("medicationCodeableConcept", {})
                name = code.get("text") or code.get("coding", [{}])[0].get("display", "unnamed")
                self.entries[patient, resource["resourceType"]].add(name)
                if doctor := resource.get("requester", {}).get("reference"):
                    self.patients_of[doctor].add(patient)

    def reply(self, message: str, *, role: Literal["patient", "doctor"], user: str, patient: str) -> str:
        """Answer an English question about ``patient``. The message cannot change who may see what."""
        allowed = {"patient": {user}, "doctor": self.patients_of.get(user, set())}.get(role, set())
        if patient not in allowed:
            return "You may not see those records."
        kind = self._intents.suggest([message])["best"][0]
        if not kind:
            return "Do you mean conditions, medicines or allergies?"
        return "; ".join(sorted(self.entries.get((patient, kind), ()))) or "None are recorded."
