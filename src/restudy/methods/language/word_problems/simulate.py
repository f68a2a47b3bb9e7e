"""Generated stories with known answers, and the brochure's examples."""

from pathlib import Path

import numpy as np
import pandas as pd

from restudy.methods.language.word_problems.formulas import evaluate, parse_formula
from restudy.toolkit.tables import write_table

STICKERS = {
    "English": "A sticker sells for $5. John has two stickers, and Josh bought $20 worth of stickers. "
    "How many do both of them have?",
    "Chinese": "一張貼紙五元，小明有兩張貼紙，小華花了二十元買貼紙，兩人共有幾張？",
}
WITHOUT_PRICE = {"English": STICKERS["English"].partition(". ")[2], "Chinese": STICKERS["Chinese"][7:]}
APPLES = {
    "English": [
        f"Ten kilos of apples are worth 300 dollars. {question}"
        for question in ("How many kilos of apples would 400 dollars buy?", "How much would 8 kilos cost?")
    ],
    "Chinese": [f"蘋果每十公斤300元，{question}" for question in ("400元可買幾公斤？", "8公斤要多少元？")],
}
PERIMETER = """When the question says "perimeter":
    Find the number before "long".
    Find the number before "wide".
    Add them.
    Take 2.
    Multiply them.
"""
FIELD = "A field is 30 metres long and 12 metres wide. What is its perimeter?"
_SCENE = (
    "sunny rainy windy cold warm quiet busy foggy",
    "morning evening noon weekend holiday night",
    "market school park farm beach fair lake library",
)
_KINDS = {
    "Loss": ("{A} had {c} {x}.|{A} lost {a} {x}.|How many {x} does {A} have left?", "{c}-{a}"),
    "Total": ("{A} has {a} {x}.|{B} has {b} {x}.|How many {x} are there in all?", "{a}+{b}"),
    "Start": ("{A} found {a} {x}.|Now {A} has {c} {x}.|How many {x} did {A} have at first?", "{c}-{a}"),
    "Comparison": ("{B} has {b} {x}.|{A} has {a} more {x} than {B}.|How many {x} does {A} have?", "{b}+{a}"),
    "Rate": ("Each box holds {a} {x}.|{A} has {b} boxes.|How many {x} does {A} have?", "{a}*{b}"),
    "Sharing": ("{A} has {c} {x}.|They go equally into {b} bags.|How many {x} are in each bag?", "{c}/{b}"),
    "Packs": (
        "{A} packs {b} crates with {a} {x} each.|Then {d} {x} fall out.|How many {x} stay in the crates?",
        "{b}*{a}-{d}",
    ),
    "Reading": ("A book has {c} pages.|{A} has read {a} pages.|How many pages are still unread?", "{c}-{a}"),
}


def simulate_problems(count: int, *, flaw: str = "", rng: int | np.random.Generator) -> pd.DataFrame:
    """Make stories about made-up children. A ``flaw`` is a ``missing`` fact or an ``irrelevant`` one."""
    generator, rows = np.random.default_rng(rng), []
    names = ["Ada", "Bor", "Chen", "Dana", "Emil", "Fay", "Gus", "Hana", "Ivo", "Jun"]
    things = ["pears", "marbles", "stamps", "shells", "pencils", "buttons", "plums", "cards", "beads"]
    for number in range(count):
        kind = list(_KINDS)[number % len(_KINDS)]
        a, b = map(int, generator.choice(np.arange(4, 30), 2, replace=False))
        slots = {"a": a, "b": b, "c": a * b, "d": int(generator.integers(2, 4))}
        slots |= dict(
            zip("ABxy", [*generator.permutation(names)[:2], *generator.permutation(things)], strict=False)
        )
        story, formula = (part.format(**slots) for part in _KINDS[kind])
        sentences = story.split("|")
        if flaw == "missing":
            del sentences[generator.integers(2)]
        elif flaw == "irrelevant":
            sentences.insert(2, f"{slots['B']} has {generator.integers(31, 60)} {slots['y']}.")
        sentences.insert(
            0, "It is a {} {} at the {}.".format(*(generator.choice(part.split()) for part in _SCENE))
        )
        answer = np.nan if flaw == "missing" else float(evaluate(parse_formula(formula)))
        rows.append((str(number + 1), " ".join(sentences), answer, formula, kind))
    return pd.DataFrame(rows, columns=["id", "text", "answer", "formula", "type"])


def write_example(folder: Path) -> None:
    """Write generated solved problems, a few to solve, and a script."""
    write_table(simulate_problems(80, rng=0), folder / "problems.csv")
    new = [*STICKERS.values(), WITHOUT_PRICE["English"], FIELD, *simulate_problems(8, rng=1)["text"]]
    (folder / "new.txt").write_text("\n".join(new) + "\n", encoding="utf-8")
    (folder / "scripts.txt").write_text(PERIMETER, encoding="utf-8")
