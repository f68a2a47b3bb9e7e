"""Invented Slovene towns that all answer the same questions, and an invented table of waiting times."""

from itertools import product
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from restudy.methods.language.assistants.reader import OUT_OF_SCOPE, complete
from restudy.toolkit.tables import write_table

_ROOTS = """
Brezov Javorov Lipov Gabrov Hrastov Borov Tisov Jelov Vrbov Orehov Drenov Leskov Jesenov Topolov Cerov Bukov
Klenov Slivov Trnov Makov
"""
#: Each ending of a name, and its form after "in".
_ENDINGS = "nik/niku ica/ici išče/išču ščak/ščaku ina/ini grad/gradu dol/dolu polje/polju brod/brodu ec/cu"
#: A stored question, its answer, and other ways to ask it.
_TOPICS = [
    (
        "Kdo je župan?",
        "Župana občine {} najdete v sobi {}.",
        "Kje najdem župana|Kako se piše župan|Kdo vodi občino",
    ),
    (
        "Kdaj je odprta knjižnica?",
        "Knjižnica {} je odprta do {}. ure.",
        "Do kdaj so v knjižnici|Urnik knjižnice",
    ),
    (
        "Kdaj je odvoz odpadkov?",
        "Odpadke v kraju {} odpeljejo {}. v mesecu.",
        "Kdaj odpeljejo odpadke|Odvoz smeti",
    ),
    ("Koliko stane vrtec?", "Vrtec {} stane {} evrov na dan.", "Kakšna je cena vrtca|Koliko plačam za vrtec"),
    (
        "Kje lahko parkiram?",
        "Parkirišče {} ima {} mest.",
        "Kje je parkirišče|Ali lahko parkiramo|Kam z avtom",
    ),
]
_ELSEWHERE = [
    "Koliko stane vlak",
    "Kdaj je odprt bazen",
    "Kakšno bo vreme",
    "Kje lahko kupim kruh",
    "Kdo je zmagal",
]


class Towns(NamedTuple):
    """The towns' stored questions, and new ones. ``named`` marks those that say which town is meant."""

    faq: pd.DataFrame
    questions: pd.DataFrame


def simulate_towns(size: int = 200, questions: int = 600, *, rng: int) -> Towns:
    """Make up to 200 towns. One new question in ten names no town, and one in ten is off the topics."""
    generator = np.random.default_rng(rng)
    towns = [
        [root + form for form in ending.split("/")] for ending in _ENDINGS.split() for root in _ROOTS.split()
    ][:size]
    answers = {
        (name, at): topic[1].format(name, generator.integers(10, 21))
        for name, _ in towns
        for at, topic in enumerate(_TOPICS)
    }
    stored = [(name, _TOPICS[at][0], answer) for (name, at), answer in answers.items()]
    rows = []
    for kind in generator.random(questions):
        (name, inflected), at = towns[generator.integers(len(towns))], int(generator.integers(len(_TOPICS)))
        wording = generator.choice(_ELSEWHERE if kind < 0.1 else _TOPICS[at][2].split("|"))
        question = f"{wording} v {inflected}?" if kind < 0.9 else f"{wording}?"
        rows.append((question, OUT_OF_SCOPE if kind < 0.1 else answers[name, at], kind < 0.9))
    faq = complete(pd.DataFrame(stored, columns=["assistant", "question", "answer"]))
    return Towns(faq, pd.DataFrame(rows, columns=["question", "answer", "named"]))


def simulate_waits(*, rng: int) -> pd.DataFrame:
    """Draw the days that six invented clinics in each region keep a patient waiting."""
    urgencies = {"routine": 120, "urgent": 30, "very urgent": 8}
    cells = product(
        ["knee surgery", "hip surgery", "eye test"], urgencies, ["north", "south", "coast"], "ABCDEF"
    )
    table = pd.DataFrame(cells, columns=["procedure", "urgency", "region", "provider"])
    days = 2 + np.random.default_rng(rng).gamma(4, table["urgency"].map(urgencies) / 4).astype(int)
    return table.assign(provider=table["region"].str.title() + " clinic " + table["provider"], days=days)


def write_example(folder: Path) -> None:
    """Write twenty invented towns' answers, and questions to test them with."""
    faq, questions = simulate_towns(20, 60, rng=1)
    write_table(faq[["assistant", "question", "answer"]], folder / "faq.csv")
    write_table(questions[questions["named"]][["question", "answer"]], folder / "questions.csv")
