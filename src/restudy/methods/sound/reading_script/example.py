"""Made-up English sentences: a few to look at, and a grammar that yields as many as are wanted."""

from pathlib import Path

import numpy as np

SAMPLE = (
    "The rain in the hills is thin.",
    "Then the rain is in the inn.",
    "Is the train in the hills?",
    "Six lazy foxes jump the wall.",
    "The thin fox is in the rain.",
    "Bring my quick jumper back!",
    "The lazy trainer will jump in.",
    "Six thin walls bring the rain in.",
)
_WORDS = {
    "N": "child farmer river teacher window garden doctor horse village letter bridge market sailor engine "
    "kitchen mountain neighbour basket judge piano lantern thief orchard squirrel museum blanket wizard "
    "journey yacht oxygen rhythm puzzle sphinx giraffe volcano jigsaw kayak zebra gnome vacuum fjord banjo",
    "V": "found saw moved watched carried painted followed opened crossed bought fixed dropped praised "
    "weighed sketched squeezed juggled whispered vexed amazed hijacked subdued obeyed enjoyed unpacked",
    "A": "old small green quiet heavy bright young strange wooden frozen lucky gloomy fragile anxious "
    "awkward dizzy jovial oblique exotic dwarfish smug",
    "P": "near behind under beyond beside without above opposite throughout amid",
    "T": "today again slowly yesterday twice gladly upstairs anyway exactly abruptly overnight",
}
_SHAPES = {
    "the N V the N.": 20,
    "the A N V my N T.": 20,
    "T the N V that A N P the N.": 20,
    "our N V the A N, and the A N P her N V his N T.": 15,
    "when the A N V the N P the A N, every N V some A N and V the N T.": 10,
    "who V the A N?": 2,
    "was the N P your N A?": 2,
    "look P the A N!": 2,
}


def simulate_sentences(count: int, *, rng: int | np.random.Generator) -> list[str]:
    """Fill sentence shapes with words, of which a few are common and most are rare."""
    generator = np.random.default_rng(rng)

    def draw(choices: list[str], weights: np.ndarray, size: int) -> list[str]:
        return generator.choice(choices, size, p=weights / weights.sum()).tolist()

    shapes = draw(list(_SHAPES), np.array(list(_SHAPES.values())), count)
    supply = {
        slot: draw(words.split(), np.arange(1.0, len(words.split()) + 1) ** -2, "".join(shapes).count(slot))
        for slot, words in _WORDS.items()
    }
    return ["".join(supply[c].pop() if c in supply else c for c in shape).capitalize() for shape in shapes]


def write_example(folder: Path) -> None:
    """Write ``corpus.txt``, a sentence on each line."""
    (folder / "corpus.txt").write_text("\n".join(simulate_sentences(800, rng=0)) + "\n", encoding="utf-8")
