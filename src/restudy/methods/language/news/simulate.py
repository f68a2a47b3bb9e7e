"""An invented news desk in two languages, whose articles are words drawn by topic."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from restudy.toolkit.tables import write_table
from restudy.toolkit.text import Taxonomy, mix_words

#: Each topic's parent, and its words as English/French.
_TOPICS = {
    "sport": ("", "team/équipe coach/entraîneur win/gagner player/joueur"),
    "football": ("sport", "goal/but keeper/gardien pitch/terrain ball/ballon penalty/penalty"),
    "cycling": ("sport", "bike/vélo stage/étape climb/montée jersey/maillot peloton/peloton"),
    "economy": ("", "price/prix growth/croissance money/argent firm/entreprise"),
    "banking": ("economy", "bank/banque loan/prêt rate/taux savings/épargne credit/crédit"),
    "farming": ("economy", "harvest/récolte wheat/blé farmer/agriculteur milk/lait tractor/tracteur"),
    "weather": ("", "forecast/prévision sky/ciel warning/alerte wind/vent"),
    "flood": ("weather", "rain/pluie river/fleuve dam/barrage mud/boue evacuation/évacuation"),
    "drought": ("weather", "heat/chaleur dry/sec well/puits fire/feu temperature/température"),
}
_COMMON = (
    "the/le of/de and/et says/dit today/aujourd'hui new/nouveau year/année town/ville people/gens after/après"
)
_FIGURES = " ".join(f"{number}/{number}" for number in range(300))
_LANGUAGES = ("English", "French")


class Desk(NamedTuple):
    """Articles, their taxonomy, and translated passages that are none of the articles."""

    articles: pd.DataFrame
    taxonomy: Taxonomy
    parallel: dict[str, list[str]]


def simulate_desk(size: int = 200, *, rng: int) -> Desk:
    """Draw ``size`` articles in each language. Their concepts come with false links, of lower confidence."""
    generator = np.random.default_rng(rng)
    leaves = [name for name, (parent, _) in _TOPICS.items() if parent]
    every = " ".join(words for _, words in _TOPICS.values())

    def draw() -> tuple[list[str], list[list[str]]]:
        topics = sorted(map(str, generator.choice(leaves, 1 + (generator.random() < 0.2), replace=False)))
        own, above = (
            " ".join(_TOPICS[t][1] for t in its) for its in (topics, [_TOPICS[t][0] for t in topics])
        )
        return topics, [
            pair.split("/")
            for pair in mix_words(
                {_COMMON: 8, own: 4, above: 3, every: 5, _FIGURES: 4}, 24, generator
            ).split()
        ]

    rows = []
    for number in range(2 * size):
        (topics, pairs), side = draw(), number % 2
        linked = [(pair[0], generator.uniform(0.4, 1)) for pair in pairs if "/".join(pair) in every.split()]
        wrong = [
            (pair.split("/")[0], generator.uniform(0, 0.5))
            for pair in mix_words({every: 1}, 5, generator).split()
        ]
        rows.append(
            (
                str(number),
                " ".join(pair[side] for pair in pairs),
                topics,
                _LANGUAGES[side],
                "",
                linked + wrong,
            )
        )
    passages = [draw()[1] for _ in range(150)]
    return Desk(
        pd.DataFrame(rows, columns=["id", "text", "topics", "language", "story", "concepts"]),
        Taxonomy.from_parents({name: [parent] if parent else [] for name, (parent, _) in _TOPICS.items()}),
        {
            name: [" ".join(pair[side] for pair in its) for its in passages]
            for side, name in enumerate(_LANGUAGES)
        },
    )


def write_example(folder: Path) -> None:
    """Write simulated English articles with topics, French ones without, translations and the taxonomy."""
    articles, _, parallel = simulate_desk(150, rng=1)
    english, french = articles[::2], articles[1:40:2]
    write_table(
        english[["id", "text"]].assign(topics=english["topics"].map("; ".join)), folder / "articles.csv"
    )
    write_table(french[["id", "text"]], folder / "french.csv")
    write_table(pd.DataFrame(parallel), folder / "parallel.csv")
    parents = [(name, parent) for name, (parent, _) in _TOPICS.items()]
    write_table(pd.DataFrame(parents, columns=["topic", "parent"]), folder / "taxonomy.csv")
