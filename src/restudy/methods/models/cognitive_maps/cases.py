"""Tables of cases: a row for each patient, a column for each finding, and perhaps a diagnosis."""

import io
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from restudy.errors import InputError
from restudy.methods.models.cognitive_maps.diagnosis import Finding
from restudy.methods.models.cognitive_maps.files import map_files
from restudy.methods.models.cognitive_maps.layouts import EDGE_COLUMNS
from restudy.toolkit.files import read_text
from restudy.toolkit.names import fold
from restudy.toolkit.tables import Column, read_table
from restudy.toolkit.tables.cells import TRUTH, is_missing
from restudy.toolkit.tables.headers import Kind

MAX_LEVELS = 20
MAX_DIAGNOSES = 200
_LABELS = ("class", "disease", "prognosis", "label", "condition", "outcome", "target")
_NAME = Column("case", aliases=("id", "patient", "patient id", "case id", "name"), required=False, blank=True)


class Cases(NamedTuple):
    """Cases as read.

    Attributes
    ----------
    findings
        Indexed by each case's name or, without one, its row in the file.
    diagnoses
        NaN where unknown.
    ignored
        Columns of free text, which are no use as findings.
    """

    findings: pd.DataFrame
    diagnoses: pd.Series
    ignored: Sequence[str] = ()

    def diagnosed(self) -> "Cases":
        """Keep the cases whose diagnosis is known."""
        known = self.diagnoses.notna().to_numpy()
        return Cases(self.findings[known], self.diagnoses[known], self.ignored)

    @property
    def can_be_scored(self) -> bool:
        """Whether two diagnoses have two cases each, so that some can be held out."""
        return bool((self.diagnoses[~self.diagnoses.index.duplicated()].value_counts() > 1).sum() > 1)


def read_cases(path: str | Path, *, label: str = "", like: Sequence[Finding] = ()) -> Cases:
    """Read cases from CSV, Excel or ARFF. Findings are numbers, yes or no, or up to 20 categories.

    Parameters
    ----------
    label
        The column of diagnoses, unless it is called ``diagnosis``, ``class`` or the like, or is absent.
    like
        The findings of a fitted map, so that its categories are read as categories again.
    """
    path = Path(path)
    if path.suffix.lower() == ".arff":
        table = _read_arff(path, label)
    else:
        declared = [_NAME, _label_column(label)]
        texts = read_table(path, declared, others="category").drop(
            columns=["case", "diagnosis"], errors="ignore"
        )
        categories = {fold(finding.column) for finding in like if finding.level is not None}
        kinds = {name: "category" if fold(name) in categories else _kind(texts[name]) for name in texts}
        table = read_table(
            path, [*declared, *(Column(name, kind, blank=True) for name, kind in kinds.items())]
        )
    for name in table.select_dtypes(object):
        # "None" is an answer in a column of words.
        table[name] = table[name].mask(
            table[name].map(lambda cell: is_missing(cell) and fold(cell) != "none")
        )
    names = table.pop("case") if "case" in table else pd.Series(index=table.index, dtype=object)
    table.index = pd.Index(
        [f"row {row}" if pd.isna(name) else name for row, name in names.items()], name="case"
    )
    diagnoses = table.pop("diagnosis") if "diagnosis" in table else pd.Series(index=table.index, dtype=object)
    if diagnoses.nunique() > MAX_DIAGNOSES:
        raise InputError(
            f"{path.name} has {diagnoses.nunique():,} different diagnoses. The limit is {MAX_DIAGNOSES}."
        )
    ignored = [name for name in table.select_dtypes(object) if table[name].nunique() > MAX_LEVELS]
    if len(ignored) == table.shape[1]:
        raise InputError(f"{path.name} has no findings. Add a column for each symptom or measurement.")
    return Cases(table.drop(columns=ignored), diagnoses, ignored)


def maps_or_cases(path: Path | None, label: str = "") -> tuple[Path | None, Path | None]:
    """Tell whether a path holds experts' maps or a table of diagnosed cases. Returns it as one or the other.

    A folder that holds nothing but one other folder is looked into.
    """
    if path is None:
        return None, None
    files = map_files(path)
    if not files and len(inner := [item for item in path.iterdir() if item.is_dir()]) == 1:
        path, files = inner[0], map_files(inner[0])
    if len(files) == 1 and _holds_cases(files[0], label):
        return None, files[0]
    return path if files else None, None


def _holds_cases(path: Path, label: str) -> bool:
    if path.suffix.lower() == ".arff":
        return True
    cause = replace(EDGE_COLUMNS[0], required=False, blank=True)
    try:
        table = read_table(path, [replace(_label_column(label), required=True), cause], others="text")
    except InputError:
        return False
    # A list of arrows has a "target", and a square matrix may have a concept called "disease".
    return "cause" not in table and len(table) > table.shape[1]


def _label_column(label: str) -> Column:
    return Column("diagnosis", "category", (label,) if label else _LABELS, required=bool(label), blank=True)


def _kind(cells: pd.Series) -> Kind:
    """Choose by most of the cells, so that a slip in a column of numbers is refused, not made a category."""
    filled = cells[~cells.map(is_missing).astype(bool)]
    if filled.str.lower().isin(TRUTH).all():
        return "boolean"
    return "number" if filled.str.fullmatch(r"[+\-−]?[\d.,' ]*\d([eE][+-]?\d+)?").mean() > 0.5 else "category"


def _read_arff(path: Path, label: str) -> pd.DataFrame:
    from scipy.io import arff

    text = read_text(path)
    try:
        table = pd.DataFrame(arff.loadarff(io.StringIO(text))[0])
    except Exception as error:  # scipy passes on whatever its parser meets
        raise InputError(f"{path.name} cannot be read as ARFF ({error!r}). Save it as CSV.") from None
    if table.empty or (label or table.columns[-1]) not in table:
        raise InputError(f"{path.name} has no cases" + (f" with a column {label!r}." if label else "."))
    table = table.map(lambda cell: cell.decode() if isinstance(cell, bytes) else cell)
    diagnoses = table.pop(label or table.columns[-1]).astype(str)
    for name in table.select_dtypes(object):
        if _kind(table[name]) != "category":
            table[name] = (
                table[name].str.lower().map(TRUTH).fillna(pd.to_numeric(table[name], errors="coerce"))
            )
    return table.assign(diagnosis=diagnoses).set_axis(range(1, len(table) + 1))
