"""Sentences with two entities, from tables, JSON and SemEval's text files."""

import re
from pathlib import Path

import pandas as pd

from restudy.errors import InputError
from restudy.methods.language.false_negatives.classifier import NONE
from restudy.toolkit.files import read_text
from restudy.toolkit.names import fold, usual_spellings
from restudy.toolkit.tables import Column, refuse_rows
from restudy.toolkit.text import read_texts

_OFFSETS = ("head_start", "head_end", "tail_start", "tail_end")
_COLUMNS = (
    Column("sentence", "text", ("text",), blank=True),
    Column("label", "text", ("relation", "class"), False, True),
    Column("head", "text", ("subject", "e1", "entity1"), False, True),
    Column("tail", "text", ("object", "e2", "entity2"), False, True),
    *(Column(name, "text", (), False, True) for name in _OFFSETS),
)
_NO_RELATION = ("na", "n/a", "other", "none", "no relation", "no_relation")


def read_sentences(path: str | Path) -> pd.DataFrame:
    """Read ``row``, ``sentence`` with ``<e1>`` and ``<e2>`` marks, and ``label``, which may be empty.

    In place of marks, a table may name ``head`` and ``tail``, whose first occurrences are taken, or give
    their offsets in characters. Rows with an empty sentence are passed over.
    """
    path = Path(path)
    table = _read_semeval(path) if path.suffix.lower() == ".txt" else read_texts(path, _COLUMNS)
    table = table[table["sentence"].str.strip() != ""]
    if table.empty:
        raise InputError(f"{path.name} holds no sentences.")
    marked = [_mark(row) for row in table.to_dict("records")]
    orders = ("<e1></e1><e2></e2>", "<e2></e2><e1></e1>")
    refuse_rows(
        table,
        ["".join(re.findall("</?e[12]>", sentence)) not in orders for sentence in marked],
        "two entities are needed that do not overlap. Mark them <e1>so</e1> and <e2>so</e2>, or name them "
        "as they are spelt in the columns head and tail",
    )
    given = list(table["label"]) if "label" in table else [""] * len(table)
    usual = usual_spellings(given)
    labels = [NONE if fold(label) in _NO_RELATION else usual[label] for label in given]
    return pd.DataFrame({"row": table.index, "sentence": marked, "label": labels})


def _mark(row: dict[str, str]) -> str:
    sentence = row["sentence"]
    if "<e1>" in sentence or "<e2>" in sentence:
        return sentence
    if all(re.fullmatch(r"[0-9]{1,9}(\.0)?", row.get(name, "")) for name in _OFFSETS):
        a, b, c, d = (int(float(row[name])) for name in _OFFSETS)
        pairs = [((a, b), (c, d))]
    else:
        heads, tails = (_places(row.get(name, "").strip(), sentence) for name in ("head", "tail"))
        pairs = [(head, tail) for head in heads for tail in tails]
    for head, tail in pairs:
        ((a, b), first), ((c, d), second) = sorted([(head, "e1"), (tail, "e2")])
        if a < b <= c < d <= len(sentence):
            one, other = f"<{first}>{sentence[a:b]}</{first}>", f"<{second}>{sentence[c:d]}</{second}>"
            return sentence[:a] + one + sentence[b:c] + other + sentence[d:]
    return sentence


def _places(name: str, sentence: str) -> list[tuple[int, int]]:
    """Find a name as a whole word or, failing that, anywhere: Chinese has no spaces, and Slovene inflects."""
    for pattern in (rf"(?<!\w){re.escape(name)}(?!\w)", re.escape(name)):
        if name and (found := [match.span() for match in re.finditer(pattern, sentence, re.IGNORECASE)]):
            return found[:20]
    return []


def _read_semeval(path: Path) -> pd.DataFrame:
    records: dict[int, list[str]] = {}
    for number, line in enumerate(read_text(path).lstrip("\ufeff").splitlines(), 1):
        if found := re.fullmatch(r'\d+\s+"(.*)"', line.strip()):
            last = records[number] = [found[1], ""]
        elif line.strip() and not line.startswith("Comment"):
            if not records or last[1]:
                raise InputError(
                    f"{path.name}, line {number}: expected a number and a quoted sentence, as in SemEval. "
                    "Save a table as .csv."
                )
            last[1] = line.strip()
    table = pd.DataFrame(records.values(), index=list(records), columns=["sentence", "label"], dtype=str)
    table.attrs["source"] = path.name
    return table
