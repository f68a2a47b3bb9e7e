"""Generated sentences about made-up firms and towns, whose names never repeat, so no dictionary can help."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from restudy.methods.language.triples.sentences import Sentence, Triple

# A and B are firms, T and U towns, and Y a year.
_TEMPLATES = {
    "{A} is based in {T}.": "A based_in T",
    "{T} is the home of {A}.": "A based_in T",
    "{A} was bought by {B}.": "B owns A",
    "{A}, founded in {Y}, owns {B}.": "A founded Y, A owns B",
    "{A} of {T} bought {B} of {U}.": "A based_in T, A owns B, B based_in U",
    "In {Y}, {A} was founded in {T}, which lies near {U}.": "A founded Y, A based_in T, T near U",
    "{A} and {B} are both based in {T}.": "A based_in T, B based_in T",
    "{A} has never traded in {T}.": "",
    "{A}, which supplies {B}, is based in {T}.": "A supplies B, A based_in T",
}
_SYLLABLES = "ba do fi gu ka le mo nu pi ra so tu ve zi lor min dak"


def simulate_sentences(count: int, *, rng: Any) -> list[Sentence]:
    """Make labelled sentences in which triples share their entities."""
    generator, sentences = np.random.default_rng(rng), []
    for number in range(count):
        template, links = list(_TEMPLATES.items())[number % len(_TEMPLATES)]
        kinds = [*generator.choice([" Works", " Paper Mills", " Foods", ""], 2), "", ""]
        names = {
            k: "".join(generator.choice(_SYLLABLES.split(), 4)).title() + kind
            for k, kind in zip("ABTU", kinds, strict=True)
        }
        names["Y"] = str(generator.integers(1850, 2020))
        sentence = Sentence.of(template.format(**names))
        parts = [link.split() for link in links.split(",") if link]
        triples = [
            Triple(sentence.find(names[a])[0], kind, sentence.find(names[b])[0]) for a, kind, b in parts
        ]
        sentences.append(replace(sentence, triples=tuple(triples)))
    return sentences


def write_example(folder: Path) -> None:
    """Write generated sentences with their triples, and some more without."""
    lines = [
        json.dumps({"text": one.text, "triples": sorted(one.facts())})
        for one in simulate_sentences(150, rng=0)
    ]
    (folder / "sentences.jsonl").write_text("\n".join(lines) + "\n", encoding="utf-8")
    (folder / "new.txt").write_text(
        "\n".join(one.text for one in simulate_sentences(9, rng=1)) + "\n", encoding="utf-8"
    )
