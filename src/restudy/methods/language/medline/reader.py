"""PubMed's exports, and the MeSH tree."""

import re
from collections.abc import Iterator
from pathlib import Path

import pandas as pd

from restudy.errors import InputError
from restudy.methods.language.medline.xml_records import stream_xml
from restudy.toolkit.files import list_files, read_text
from restudy.toolkit.progress import progress
from restudy.toolkit.tables import TABLE_SUFFIXES, Column, read_table
from restudy.toolkit.text import JSON_SUFFIXES, read_texts

_ALIASES = {
    "id": ("pmid",),
    "title": ("article title", "question"),
    "abstract": ("text", "contexts", "body"),
    "conclusion": ("long answer",),
    "journal": ("journal/book", "source"),
    "year": ("publication year", "date"),
    "headings": ("mesh", "meshes", "mesh terms", "mesh headings"),
}
_TAGS = {"id": "PMID", "title": "TI", "abstract": "AB", "journal": "JT", "year": "DP", "headings": "MH"}
_XML = (".xml", ".gz")


def read_records(path: str | Path) -> pd.DataFrame:
    """Read XML, gzipped XML, .nbib, a table or JSON, or a folder of them.

    The columns are ``id``, ``title``, ``abstract``, ``text`` (both), ``journal``, ``year`` and ``headings``,
    a list without qualifiers. Of records with one id, the last is kept.
    """
    path = Path(path)
    files = list_files(path, (*_XML, ".nbib", *TABLE_SUFFIXES, *JSON_SUFFIXES)) if path.is_dir() else [path]
    tables = [_read_file(file) for file in files if file == path or file.stem.casefold() != "tree"]
    if not sum(map(len, tables)):
        raise InputError(f"{path.name} holds no PubMed records.")
    table = pd.concat(tables, ignore_index=True).reindex(columns=list(_ALIASES)).astype(object)
    table = table.where(table.notna(), "")
    table = table[(table["id"] == "") | ~table["id"].duplicated(keep="last")].reset_index(drop=True)
    table["id"] = table["id"].where(table["id"] != "", [f"record {row + 1}" for row in table.index])
    table["abstract"] = (table["abstract"] + " " + table.pop("conclusion")).str.strip()
    table["text"] = (table["title"] + " " + table["abstract"]).str.strip()
    table["year"] = pd.to_numeric(table["year"].str.extract(r"\b((?:1[6-9]|20)\d\d)\b")[0]).astype("Int64")
    table["headings"] = table["headings"].map(_headings)
    return table


def _headings(cell: str) -> list[str]:
    names = (part.partition("/")[0].strip(" *") for part in re.split(r"[;|\n]", cell))
    return list(dict.fromkeys(filter(None, names)))


def _read_file(path: Path) -> pd.DataFrame:
    suffix = path.suffix.lower()
    if suffix in _XML:
        return pd.DataFrame(progress(stream_xml(path), label=f"Reading {path.name}", unit="record"))
    content = read_text(path) if suffix in (".nbib", ".txt") else ""
    if suffix == ".nbib" or content.lstrip().startswith("PMID-"):
        return pd.DataFrame(_tagged_records(content))

    def read(needed: str) -> pd.DataFrame:
        return read_texts(
            path, [Column(name, "text", also, name == needed, True) for name, also in _ALIASES.items()]
        )

    try:
        return read("abstract")
    except InputError as error:
        try:
            return read("title")  # PubMed's own CSV has no abstracts
        except InputError:
            raise error from None


def _tagged_records(content: str) -> Iterator[dict[str, str]]:
    unfolded = re.sub(r"[ \t]*\n {6}", " ", re.sub(r"\r\n?", "\n", content))
    for record in re.split(r"(?m)^(?=PMID-)", unfolded)[1:]:
        lines = re.findall(r"(?m)^(\w+) *- (.*)", record)
        yield {
            name: "; ".join(value.strip() for its, value in lines if its == tag)
            for name, tag in _TAGS.items()
        }


def read_mesh(path: str | Path) -> dict[str, str]:
    """Read the heading at each tree number, from a table or from the NLM's ``mtrees`` file.

    :meth:`~restudy.toolkit.text.Taxonomy.from_positions` makes a tree of them.
    """
    if Path(path).suffix.lower() in (".bin", ".txt"):
        pairs = re.findall(r"(?m)^(.+);([A-Z]\d[\d.]*)\s*$", read_text(path))
        if pairs:
            return {number: name for name, number in pairs}
    heading = Column("heading", aliases=("mesh name", "name", "descriptor", "term"))
    table = read_table(path, [heading, Column("tree number", aliases=("mesh tree number",), blank=True)])
    return {number: name for name, cell in table.to_numpy() for number in re.findall(r"[^\s;|,]+", cell)}
