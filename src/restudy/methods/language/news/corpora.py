"""The two public corpora, laid out for the grid."""

from pathlib import Path

import pandas as pd

from restudy.methods.language.news.reader import read_articles

LANGUAGES = {"eng": "English", "fra": "French", "slv": "Slovene"}
OPENING = 600


def read_sentences(folder: Path) -> tuple[pd.DataFrame, dict[str, list[str]]]:
    """Read SIB-200's sentences with their ``part``, and the training part alone as parallel text."""
    table = pd.concat(
        [
            read_articles(folder / f"data/annotated/{code}_Latn/{part}.tsv").assign(
                language=language, part=part
            )
            for code, language in LANGUAGES.items()
            for part in ("train", "dev", "test")
        ],
        ignore_index=True,
    )
    aligned = table[table["part"] == "train"].pivot(index="story", columns="language", values="text")
    return table, {language: list(aligned[language]) for language in aligned}


def read_bbc(folder: Path) -> pd.DataFrame:
    """Read the openings of MasakhaNEWS's English and French articles, on the topics that both have."""
    tables = [
        read_articles(folder / f"data/{code}/dev.tsv").assign(language=LANGUAGES[code])
        for code in ("eng", "fra")
    ]
    shared = set.intersection(*(set(table["topics"].str[0]) for table in tables))
    both = pd.concat(tables, ignore_index=True)
    return both.assign(text=both["text"].str[:OPENING])[both["topics"].str[0].isin(shared)]
