"""An invented site, whose texts are words drawn from a known tree of topics."""

from pathlib import Path

import numpy as np
import pandas as pd

from restudy.toolkit.tables import write_table
from restudy.toolkit.text import mix_words

_COMMON = "the a says man asks day friend walks replies morning looks suddenly why never little old door home"
#: Each branch's shared words, and the words of each of its categories.
PLANTED = {
    "vet paws tail fur owner pet bowl collar whiskers basket": {
        "Cats": "cat kitten purrs mouse milk scratches yarn meow",
        "Dogs": "dog puppy barks bone leash fetch postman kennel",
    },
    "exam homework lesson question answer book grade pencil maths late": {
        "School": "teacher pupil classroom blackboard playground satchel bell headmaster",
        "University": "professor student lecture thesis campus degree seminar dean",
    },
    "match coach score team referee wins training fans ball trophy": {
        "Football": "goal striker penalty keeper offside pitch corner league",
        "Golf": "golfer caddie hole club swing bunker green putt",
    },
    "boss office meeting salary desk deadline colleague coffee client monday": {
        "Computers": "programmer bug code keyboard password server laptop restart",
        "Lawyers": "lawyer judge court witness contract jury fee verdict",
    },
}


def simulate_site(size: int = 600, *, rng: int) -> pd.DataFrame:
    """Draw texts of eight categories in four pairs. One in twenty retells an earlier one."""
    generator = np.random.default_rng(rng)
    topics = [(name, own, shared) for shared, pair in PLANTED.items() for name, own in pair.items()]
    stray = " ".join(own for _, own, _ in topics)
    rows: list[tuple[str, str]] = []
    for number in generator.choice(len(topics), size, p=np.array([5, 3, 3, 2, 3, 2, 4, 2]) / 24):
        name, own, shared = topics[number]
        story = mix_words(
            {_COMMON: 12, shared: 4, own: 2.5, stray: 1}, int(generator.integers(10, 30)), generator
        )
        if rows and generator.random() < 0.05:
            story, name = rows[generator.integers(len(rows))]
            story = f"so {story}"
        rows.append((story, name))
    return pd.DataFrame(rows, columns=["text", "category"])


def write_example(folder: Path) -> None:
    """Write simulated texts with categories, and some without."""
    write_table(simulate_site(300, rng=1), folder / "texts.csv")
    write_table(simulate_site(12, rng=2)[["text"]], folder / "new.csv")
