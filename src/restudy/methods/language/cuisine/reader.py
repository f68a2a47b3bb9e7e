"""Recipes from a table, from JSON, from a folder of Markdown, or from bare lists of ingredients."""

import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import numpy as np
import pandas as pd

from restudy.errors import InputError
from restudy.methods.language.cuisine.places import REGION_OF
from restudy.toolkit.files import list_files, read_text
from restudy.toolkit.names import fold
from restudy.toolkit.tables import CellError, Column, MissingColumnsError, parse_numbers, read_table
from restudy.toolkit.text import read_texts, words

TEXT_FIELDS = ("name", "ingredients", "instructions")
NUTRIENTS = ("calories", "fat", "saturates", "carbohydrate", "sugars", "protein", "fibre", "salt")
_ALIASES = {
    "id": (),
    "name": ("title", "recipe", "recipe name"),
    "ingredients": ("ingredient", "ingredient list", "recipeIngredient"),
    "instructions": ("directions", "method", "steps", "preparation", "recipeInstructions"),
    "minutes": ("time", "total time", "preparation time", "prep time", "cooking time"),
    "skill": ("skill level", "difficulty"),
    **dict.fromkeys(NUTRIENTS, ()),
    "calories": ("kcal",),
    "carbohydrate": ("carbs", "carbohydrates"),
    "fibre": ("fiber",),
}
_CUISINE = Column("cuisine", "category", ("recipeCuisine", "region", "category", "label"), False, True)
_SPAN = re.compile(r"(\d+(?:[.,]\d+)?)\s*([dhm])", re.IGNORECASE)


def read_recipes(path: str | Path) -> pd.DataFrame:
    """Read recipes with ``ingredients`` and whichever other fields the file has. ``cuisine`` may be empty."""
    path = Path(path)
    if path.is_dir():
        if not (files := list_files(path, (".md",), nested=True)):
            raise InputError(f"The folder {path.name} holds no recipes in Markdown (.md).")
        table = pd.DataFrame(map(_from_markdown, files), index=range(1, len(files) + 1))
    else:
        columns = [Column(name, "text", also, name == "ingredients", True) for name, also in _ALIASES.items()]
        try:
            table = read_texts(path, [*columns, _CUISINE])
        except MissingColumnsError:
            lists = _from_lists(path)
            if lists is None:
                raise
            table = lists
        for name in table.columns.intersection(["minutes", *NUTRIENTS]):
            table[name] = _amounts(table[name], path.name)
    table.attrs["source"] = path.name
    return table if "cuisine" in table else table.assign(cuisine="")


def read_regions(path: str | Path) -> dict[str, str]:
    """Read each ``cuisine``'s ``region``. Two columns parted by a tab need no header."""
    try:
        pairs = (
            read_table(path, [Column("cuisine"), Column("region", "category", blank=True)])
            .to_numpy()
            .tolist()
        )
    except MissingColumnsError:
        pairs = [line.split("\t") for line in read_text(path).splitlines() if line.strip()]
        if any(len(pair) != 2 for pair in pairs):
            raise
    return {fold(cuisine): re.sub("(?<=[a-z])(?=[A-Z])", " ", region.strip()) for cuisine, region in pairs}


def _from_lists(path: Path) -> pd.DataFrame | None:
    """Read lines of a cuisine and its ingredients, which are known by their tabs and uneven lengths."""
    with suppress(InputError):
        rows = [line.strip().split("\t") for line in read_text(path).splitlines() if line.strip()]
        if len({len(row) for row in rows if len(row) > 1}) > 2:
            lists = {"cuisine": [row[0] for row in rows], "ingredients": [", ".join(row[1:]) for row in rows]}
            return pd.DataFrame(lists, index=range(1, len(rows) + 1))
    return None


def _from_markdown(file: Path) -> dict[str, object]:
    content = "\n".join((read_text(file) if file.stat().st_size else "").splitlines())
    intro, *parts = re.split(r"(?im)^#+ *(ingredients|directions|instructions|method)\b.*$", content)
    sections = list(zip(map(str.lower, parts[::2]), parts[1::2], strict=True))

    def field(names: str) -> str:
        found = re.search(rf"(?im)^(?:{names}):(.*(?:\n *- .*)*)", intro)
        return found[1].strip().strip("\"'") if found else ""

    tagged = next((tag for tag in words(field("tags")) if tag in REGION_OF), "")
    return {
        "name": field("title") or file.stem,
        "ingredients": " ".join(body for head, body in sections if head == "ingredients"),
        "instructions": " ".join(body for head, body in sections if head != "ingredients"),
        "minutes": _minutes(re.findall(r"(?i)total time:(.*)", intro) or re.findall(r"(?i)time:(.*)", intro)),
        "cuisine": (field("cuisine") or tagged).title(),
    }


def _minutes(times: Iterable[str]) -> float:
    spans = [span for time in times for span in _SPAN.findall(time)]
    lengths = [float(n.replace(",", ".")) * {"d": 1440, "h": 60, "m": 1}[unit.lower()] for n, unit in spans]
    return sum(lengths) if lengths else np.nan


def _amounts(cells: pd.Series, source: str) -> pd.Series:
    """Read numbers that may carry a unit: ``12 g``, ``1 h 30 min``, ``PT45M``."""
    spans = cells.map(lambda cell: _minutes([cell]) if cells.name == "minutes" else np.nan)
    bare = cells.mask(spans.notna(), "").str.replace(r"(?i)(?<=\d)\s*(g|kcal|cal|calories)$", "", regex=True)
    try:
        return spans.where(spans.notna(), parse_numbers(list(bare)))
    except CellError as error:
        raise InputError(f"{source}, row {cells.index[error.position]}, {cells.name!r}: {error}.") from None
