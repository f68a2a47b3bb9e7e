"""Problems from tables, JSON, plain text and ASDiv's XML."""

import re
import unicodedata
from contextlib import suppress
from pathlib import Path

import numpy as np
import pandas as pd
from defusedxml import DefusedXmlException, ElementTree

from restudy.errors import InputError
from restudy.methods.language.word_problems.formulas import UnsolvedError, evaluate, parse_formula
from restudy.methods.language.word_problems.numerals import NUMBER, value_of
from restudy.toolkit.files import read_bytes, read_text
from restudy.toolkit.tables import CellError, Column, parse_numbers
from restudy.toolkit.text import read_texts, table_of_records

_COLUMNS = (
    Column("text", "text", ("problem", "body", "story", "original_text", "squestion"), False, True),
    Column("question", "text", (), False, True),
    Column("answer", "text", ("ans", "result"), False, True),
    Column("formula", "text", ("equation", "expression"), False, True),
    Column("type", "text", ("solution type", "kind"), False, True),
    Column("id", "text", (), False, True),
)


def read_problems(path: str | Path) -> pd.DataFrame:
    """Read ``id``, ``text``, ``answer``, ``formula`` and ``type``. A separate question is joined to its text.

    A text file holds a problem in each paragraph or, if it has no blank lines, in each line. A missing
    answer is worked out from the formula, or else is NaN. So is one that is not a single number.
    """
    path = Path(path)
    if path.suffix.lower() == ".xml":
        try:
            found = ElementTree.fromstring(read_bytes(path)).iter("Problem")
        except (ElementTree.ParseError, DefusedXmlException) as error:
            raise InputError(f"{path.name} cannot be read as XML: {error}.") from None
        records = [problem.attrib | {part.tag: part.text for part in problem} for problem in found]
        table = table_of_records(records, _COLUMNS, path.name)
    elif path.suffix.lower() == ".txt":
        lines = "\n".join(line.strip() for line in read_text(path).lstrip("\ufeff").strip().splitlines())
        parts = re.split(r"\n\n+" if "\n\n" in lines else r"\n", lines)
        table = pd.DataFrame({"text": [re.sub(r"^\d+[.)]\s", "", part) for part in parts]})
        table.index += 1
    else:
        table = read_texts(path, _COLUMNS)
    table = table.reindex(columns=[column.name for column in _COLUMNS], fill_value="")
    table["text"] = (table["text"] + " " + table.pop("question")).str.strip()
    if not (table["text"] != "").any():
        raise InputError(f"{path.name} holds no problems. A table needs the column text or question.")
    table["id"] = table["id"].where(table["id"] != "", table.index.astype(str))
    table["answer"] = list(map(_answer, table["answer"], table["formula"]))
    return table[["id", "text", "answer", "formula", "type"]].reset_index(drop=True)


def _answer(written: str, formula: str) -> float:
    written = unicodedata.normalize("NFKC", written)
    if written.strip() and "%" not in written:
        with suppress(CellError):
            return float(parse_numbers([written])[0])
    with suppress(InputError, UnsolvedError):
        if not written.strip():
            return float(evaluate(parse_formula(formula)))
        found = NUMBER.findall(re.sub(r"\([^\d]*\)", "", written))
        if len(found) == 1:
            return float(value_of(found[0])) * (-1 if written.lstrip("( ").startswith(("-", "−")) else 1)
    return np.nan
