"""A folder of clips, each with a label and the person who is heard in it."""

import re
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, TypeVar

import pandas as pd

from restudy.errors import InputError
from restudy.toolkit.audio.reader import AUDIO_SUFFIXES, list_audio
from restudy.toolkit.files import list_files
from restudy.toolkit.names import fold, usual_spellings
from restudy.toolkit.progress import progress
from restudy.toolkit.signals.people import named_person
from restudy.toolkit.tables import (
    TABLE_SUFFIXES,
    Column,
    MissingColumnsError,
    read_table,
    refuse_rows,
)

Description = TypeVar("Description")

_FILE = ("filename", "path", "filepath", "recording", "record", "clip", "audio", "wav", "fname")
_LABEL = ("emotion", "outcome", "diagnosis", "class", "category", "condition", "status")
_WHO = ("speaker", "patient", "subject", "participant", "actor")
_COLUMNS = (
    Column("file", aliases=_FILE, required=False),
    Column("label", "category", _LABEL, blank=True),
    Column("person", "category", (*_WHO, *(f"{who} id" for who in ("person", *_WHO))), False, blank=True),
    Column("site", "category", required=False, blank=True),
    Column("age", required=False, blank=True),
)
_NO_LABEL = ("", "?", "-", "na", "n/a", "nan", "unknown", "unlabelled", "unlabeled")


class ClipName(NamedTuple):
    """What a corpus writes into its files' names."""

    label: str
    person: str


def list_clips(path: str | Path) -> pd.DataFrame:
    """List a sound file or a folder of them: each one's ``file``, as a user would name it, and ``path``."""
    root, files = Path(path), list_audio(path)
    names = [file.relative_to(root).as_posix() if root.is_dir() else file.name for file in files]
    return pd.DataFrame({"file": names, "path": files})


def read_clips(
    folder: str | Path,
    labels: str | Path | None = None,
    *,
    parse_name: Callable[[str], ClipName | None] = lambda stem: None,
) -> pd.DataFrame:
    """List a folder's clips with ``label`` and ``person``, and ``site`` and ``age`` if a table has them.

    The labels come from the first of these that has any:

    1. The table ``labels``, with a ``label`` for each ``file`` or for each ``person``.
    2. The files' names, as ``parse_name`` reads them.
    3. Such tables in the folder, or PhysioNet's ``REFERENCE.csv``.
    4. The names of the subfolders.

    A clip without a label has an empty one. Where nobody is named, ``person`` is a name such as ``S02`` in
    the clip's path, or else its ``file``: it then counts as a person of its own.
    """
    folder = Path(folder)
    if not folder.is_dir():
        raise InputError(
            f"{folder.name} is one file. Give the folder that holds the recordings and their labels."
        )
    clips = list_clips(folder).assign(label="", person="")
    names = [parse_name(path.stem) or ClipName("", "") for path in clips["path"]]
    clips["person"] = [name.person for name in names]
    if labels is not None:
        _apply_table(clips, read_table(labels, _COLUMNS))
    elif any(name.label for name in names):
        clips["label"] = [name.label for name in names]
    elif tables := _tables_in(folder):
        for table in tables:
            _apply_table(clips, table)
    else:
        clips["label"] = _subfolder_labels(clips["file"])
    clips.loc[clips["label"].map(fold).isin(_NO_LABEL), "label"] = ""
    if not clips["label"].any():
        raise InputError(
            f"No recording in {folder.name} has a label. Add a labels.csv with the columns file, label and "
            "person, or sort the files into a folder for each label."
        )
    clips["person"] = [
        who or named_person(Path(file)) or file for who, file in clips[["person", "file"]].values
    ]
    for column in ("label", "person"):
        clips[column] = clips[column].map(usual_spellings(clips[column]))
    return clips


def describe_clips(
    clips: pd.DataFrame, describe: Callable[[Path], Description]
) -> tuple[pd.DataFrame, list[Description]]:
    """Describe each clip, and let no single bad file stop the rest.

    Returns
    -------
    pandas.DataFrame
        The clips with a ``problem``, which is empty where all went well.
    list
        The descriptions of the clips that have no problem.
    """
    problems, descriptions = [], []
    for path in progress(list(clips["path"]), label="Listening", unit="file"):
        try:
            descriptions.append(describe(path))
            problems.append("")
        except InputError as error:
            problems.append(str(error))
    if not descriptions:
        file, problem = clips["path"].iloc[0].name, problems[0]
        raise InputError(
            f"No recording could be used. {problem if file in problem else f'{file}: {problem}'}"
        )
    return clips.assign(problem=problems), descriptions


def describe_labelled(
    clips: pd.DataFrame, describe: Callable[[Path], Description]
) -> tuple[pd.DataFrame, list[Description], pd.DataFrame]:
    """Return the clips to learn from, their descriptions, and each other ``file`` with its ``problem``."""
    labelled = clips["label"] != ""
    heard, descriptions = describe_clips(clips[labelled], describe)
    usable = heard["problem"] == ""
    left_out = pd.concat([heard[~usable], clips[~labelled].assign(problem="It has no label to learn from.")])
    kept = heard[usable].drop(columns=["path", "problem"]).reset_index(drop=True)
    return kept, descriptions, left_out[["file", "problem"]]


def clip_warnings(clips: pd.DataFrame, left_out: pd.DataFrame) -> str:
    """Say what may mislead in the result of :func:`describe_labelled`. Each sentence starts with a space."""
    text = ""
    if unnamed := int((clips["person"] == clips["file"]).sum()):
        text += (
            f" **No person is named for {unnamed} of the recordings**, so each counts as a person of its "
            "own. If anyone was recorded twice, the scores are too high: add a `person` column."
        )
    if len(left_out):
        file, problem = left_out.iloc[0]
        text += (
            f" Files left out: {len(left_out)}, listed in `left_out.csv`. The first is `{file}`: {problem}"
        )
    return text


def _tables_in(folder: Path) -> list[pd.DataFrame]:
    tables = []
    for path in list_files(folder, set(TABLE_SUFFIXES) - {".txt"}, nested=True):
        if path.name == "REFERENCE.csv":
            tables.append(
                read_table(path, [Column("file"), Column("label", "integer")], headerless=True).astype(str)
            )
        else:
            with suppress(MissingColumnsError):
                tables.append(read_table(path, _COLUMNS))
    return tables


def _subfolder_labels(files: pd.Series) -> list[str]:
    """Take the deepest level of folders that varies and names neither people nor a split."""
    places = [Path(file).parent.parts for file in files]
    for depth in reversed(range(max(map(len, places)))):
        names = [place[depth] if depth < len(place) else "" for place in places]
        kinds = {fold(name) for name in names} - {"", "train", "test", "val", "validation", "dev"}
        if len(kinds) > 1 and not all(named_person(Path(kind)) for kind in kinds):
            return names
    return [""] * len(places)


def _apply_table(clips: pd.DataFrame, table: pd.DataFrame) -> None:
    if "file" in table:
        matches = _match_files(clips, table)
    elif "person" in table:
        matches = _match_people(clips, table)
    else:
        raise InputError(f"{table.attrs['source']} needs a column named file, or one named person.")
    pairs = table.assign(clip=matches).explode("clip").dropna(subset="clip")
    pairs.attrs = table.attrs
    pairs = pairs.drop_duplicates([name for name in pairs if name != "file"])
    refuse_rows(pairs, pairs["clip"].duplicated(), "this recording is listed above with other details")
    for column in ("label", "person", "site", "age"):
        if column in pairs:
            clips[column] = clips.get(column, "")
            given = pairs[pairs[column] != ""]
            clips.loc[given["clip"].astype(int).to_numpy(), column] = given[column].to_numpy()


def _key(name: str) -> tuple[str, ...]:
    path = Path(fold(name).replace("\\", "/"))
    return (path.with_suffix("") if path.suffix in AUDIO_SUFFIXES else path).parts


def _match_files(clips: pd.DataFrame, table: pd.DataFrame) -> list[list[int]]:
    """Find each row's clip by as much of the end of its path as the two share."""
    by_ending = defaultdict(list)
    for clip, path in enumerate(clips["path"]):
        key = _key(str(path))
        for start in range(len(key)):
            by_ending[key[start:]].append(clip)
    files, matches = [fold(file) for file in clips["file"]], []
    for name in table["file"]:
        key, suffix = _key(name), Path(fold(name)).suffix
        found = next((by_ending[key[n:]] for n in range(len(key)) if key[n:] in by_ending), [])
        found = [clip for clip in found if _key(files[clip]) == key] or found
        matches.append([clip for clip in found if files[clip].endswith(suffix)] or found)
    labelled = (table["label"] != "").to_numpy()
    refuse_rows(
        table, labelled & [not found for found in matches], "the folder has no sound file of this name"
    )
    refuse_rows(
        table,
        [len(found) > 1 for found in matches],
        "several files have this name, so add its folder and suffix",
    )
    return matches


def _match_people(clips: pd.DataFrame, table: pd.DataFrame) -> list[list[int]]:
    """Find the clips that lie in a person's folder or begin with their name, as ``2530_AV.wav`` does."""
    by_person = defaultdict(list)
    for clip, file in enumerate(clips["file"]):
        *folders, stem = _key(file)
        for person in {*folders, stem, *(stem[: cut.start()] for cut in re.finditer(r"[-_ .]", stem))}:
            by_person[person].append(clip)
    return [by_person[fold(person)] for person in table["person"]]
