"""Tables of questions and answers."""

from pathlib import Path

import pandas as pd

from restudy.errors import InputError
from restudy.toolkit.files import list_files
from restudy.toolkit.tables import TABLE_SUFFIXES, Column
from restudy.toolkit.text import JSON_SUFFIXES, optional, read_json, read_texts

#: Marks a question that no assistant should answer.
OUT_OF_SCOPE = "oos"
_QUESTION = Column("question", aliases=("text", "query", "utterance", "q"), blank=True)
_ANSWER = Column("answer", aliases=("response", "reply", "intent", "category", "a"), blank=True)
_EXTRAS = [
    Column("assistant", "category", ("agent", "domain"), False, True),
    Column("title", "text", (), False, True),
    Column("link", "text", ("url",), False, True),
]


def complete(faq: pd.DataFrame) -> pd.DataFrame:
    """Fill in ``title`` and ``link``, and the ``wording`` to weigh: the answer, unless it is a label."""
    faq = faq.reindex(columns=["assistant", "title", "question", "answer", "link"], fill_value="")
    titles = faq["title"].mask(faq["title"] == "").groupby(faq["assistant"]).transform("first")
    are_labels = not faq["answer"].str.contains(r"\s|[^\x00-\x7f]").any()
    return faq.assign(
        title=titles.where(titles.notna(), faq["assistant"]),
        wording=faq["question" if are_labels else "answer"],
    )


def read_faq(path: str | Path) -> pd.DataFrame:
    """Read ``question`` and ``answer`` from a table or a folder of them. Rows that lack either are left out.

    Without a column ``assistant``, each file is one assistant, named as the file is.
    """
    path, tables = Path(path), []
    for file in list_files(path, TABLE_SUFFIXES + JSON_SUFFIXES) if path.is_dir() else [path]:
        table = read_texts(file, [_QUESTION, _ANSWER, *_EXTRAS])
        table = table.reindex(
            columns=[column.name for column in (_QUESTION, _ANSWER, *_EXTRAS)], fill_value=""
        )
        table["assistant"] = table["assistant"].replace("", file.stem)
        tables.append(table[(table["question"] != "") & (table["answer"] != "")])
    if not sum(map(len, tables)):
        raise InputError(f"{path.name} holds no row with both a question and an answer.")
    return complete(pd.concat(tables, ignore_index=True))


def read_questions(path: str | Path) -> pd.DataFrame:
    """Read each ``question``, and its right ``answer`` if known. ``oos`` says that there is none."""
    return read_texts(path, [_QUESTION, optional(_ANSWER)]).reindex(
        columns=["question", "answer"], fill_value=""
    )


def read_clinc(folder: Path) -> list[pd.DataFrame]:
    """Read CLINC150's stored, validation and test questions. Its ten domains are the assistants."""
    parts, domains = read_json(folder / "data/data_full.json"), read_json(folder / "data/domains.json")
    domain_of = {
        intent: domain.replace("_", " ") for domain, intents in domains.items() for intent in intents
    }
    rows = parts["train"], parts["val"], parts["test"] + parts["oos_test"]
    faq, validation, test = (pd.DataFrame(its, columns=["question", "answer"]) for its in rows)
    return [complete(faq.assign(assistant=faq["answer"].map(domain_of))), validation, test]
