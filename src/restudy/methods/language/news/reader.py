"""Articles, taxonomies, parallel texts and lexicons."""

import math
import re
from pathlib import Path

import pandas as pd

from restudy.errors import InputError, nearest
from restudy.toolkit import text
from restudy.toolkit.names import fold, usual_spellings
from restudy.toolkit.tables import Column, read_table, refuse_rows

_COLUMNS = [
    Column("text", "text", ("body", "article", "content"), blank=True),
    Column("title", "text", ("headline",), False, True),
    Column("topics", "text", ("topic", "category", "categories", "label", "labels"), False, True),
    Column("language", "category", ("lang",), False, True),
    Column("story", "text", ("story id", "index id"), False, True),
    Column("concepts", "text", ("annotations",), False, True),
    Column("id", "text", ("url",), False, True),
]
_TOPIC = Column("topic", aliases=("name", "name (en-GB)", "name (en-US)"))
_CODE = Column("code", "text", ("NewsCode-QCode (flat)", "qcode", "id"), False, True)
_PARENT = Column("parent", "text", ("broader",), False, True)
_LEVELS = [Column(f"Level{level}/NewsCode", "text", (), False, True) for level in range(1, 7)]


def _items(cell: str) -> list[str]:
    return [item for part in re.split(r"[;|]", cell) if (item := part.strip())]


def read_taxonomy(path: str | Path) -> tuple[text.Taxonomy, dict[str, str]]:
    """Read ``topic`` and ``parent``, or IPTC's columns of levels. Also map names and codes to topics."""
    table = text.read_texts(path, [_TOPIC, _CODE, _PARENT, *_LEVELS])
    levels = table.filter(like="Level")
    if "parent" not in table and levels.empty:
        raise InputError(f"{Path(path).name} needs a column 'parent', which is empty for a topic at the top.")
    codes = table.get("code", table["topic"])
    clash = table["topic"].duplicated() & ~codes.duplicated()
    topics = table["topic"].mask(clash, table["topic"] + " (" + codes + ")")
    meanings = {
        fold(key): topic for keys in (topics, codes) for key, topic in zip(keys, topics, strict=True) if key
    }
    parents: dict[str, list[str]] = {}
    for row, topic in topics.items():
        if "parent" in table:
            above = _items(table["parent"][row])
        else:
            above = [code for code in levels.loc[row] if code and code != codes[row]][-1:]
        parents.setdefault(meanings[fold(topic)], []).extend(meanings.setdefault(fold(p), p) for p in above)
    return text.Taxonomy.from_parents(parents), meanings


def read_articles(path: str | Path, meanings: dict[str, str] | None = None) -> pd.DataFrame:
    """Read ``text``, ``topics`` (a list), ``language``, ``story``, ``concepts`` (confidences) and ``id``.

    With ``meanings`` from :func:`read_taxonomy`, a topic that the taxonomy lacks is refused.
    """
    read = text.read_texts(path, _COLUMNS)
    table = read.reindex(columns=[column.name for column in _COLUMNS], fill_value="")
    table["text"] = (table.pop("title") + " " + table["text"]).str.strip()
    table["id"] = table["id"].where(table["id"] != "", [f"row {row}" for row in table.index])
    topics = table["topics"].map(_items)
    usual = usual_spellings(topics.explode().dropna())
    if meanings is not None:
        for name in (name for name in usual if fold(name) not in meanings):
            advice = f"Did you mean {nearest(name, meanings.values())!r}? Semicolons part several topics"
            refuse_rows(
                read, [name in its for its in topics], f"the taxonomy has no topic {name!r}. {advice}"
            )
        usual = {name: meanings[fold(name)] for name in usual}
    table["topics"] = [[usual[name] for name in its] for its in topics]
    table["concepts"] = table["concepts"].map(_concepts)
    bad = [not all(0 <= weight < math.inf for _, weight in its) for its in table["concepts"]]
    refuse_rows(read, bad, "a concept's confidence must be a number from 0 up")
    return table


def _concepts(cell: str) -> list[tuple[str, float]]:
    pairs = (re.fullmatch(r"(?s)(.*?)(?:\s*[:=]\s*(-?\d*[.,]?\d+))?", item) for item in _items(cell))
    return [(pair[1], float((pair[2] or "1").replace(",", "."))) for pair in pairs if pair]


def read_parallel(path: str | Path) -> dict[str, list[str]]:
    """Read translations: a column for each language, and the same passage across each row."""
    table = read_table(path, [Column("id", required=False, blank=True)], others="text")
    table = table.drop(columns="id", errors="ignore")
    table = table[(table != "").all(axis=1)]
    if table.shape[1] < 2 or len(table) < 10:
        raise InputError(
            f"{Path(path).name} needs a column for each of two or more languages, and ten full rows."
        )
    return {str(language): list(table[language]) for language in table}


def read_lexicon(path: str | Path) -> dict[str, str]:
    """Read the ``concept`` that each ``word`` or short phrase names, in any language."""
    table = read_table(path, [Column("word", aliases=("term", "phrase")), Column("concept")])
    return {" ".join(text.plain_words(word)): concept for word, concept in table.to_numpy()}
